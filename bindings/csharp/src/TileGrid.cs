using System.Collections.Generic;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// A size and a topology. Objects of grids that agree in both can be mixed, and they outlive the
    /// grid that they were made from.
    /// </summary>
    public sealed unsafe class TileGrid : NativeObject
    {
        /// <summary>A grid of 1 to 8,192 tiles a side.</summary>
        public TileGrid(int width, int height, Topology topology = Topology.Square4)
        {
            Width = (int)Within(width, 1, TAC_MAX_SIDE, nameof(width));
            Height = (int)Within(height, 1, TAC_MAX_SIDE, nameof(height));
            Topology = topology;
            tac_grid* made;
            Check(tac_grid_create(width, height, (int)topology, null, &made));
            Own(made);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>The shape of the tiles.</summary>
        public Topology Topology { get; }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_grid* Handle => (tac_grid*)Address;

        internal int TileCount => Width * Height;

        /// <summary>A grid to make results from, for an object that may have outlived this one.</summary>
        internal TileGrid Living => IsDisposed ? new TileGrid(Width, Height, Topology) : this;

        /// <summary>Whether a tile is on the grid.</summary>
        public bool Contains(TilePos at) => (uint)at.X < (uint)Width && (uint)at.Y < (uint)Height;

        /// <summary>The number of steps between two tiles on open ground.</summary>
        public int Distance(TilePos from, TilePos to) =>
            Check(tac_distance((int)Topology, from.Raw, to.Raw));

        /// <summary>The neighbours that are on the grid, clockwise from north.</summary>
        public List<TilePos> Neighbours(TilePos at, List<TilePos> into = null)
        {
            const int Most = 8;
            TilePos* around = stackalloc TilePos[Most];
            uint count;
            Check(tac_neighbours((int)Topology, at.Raw, (tac_pos*)around, Most, &count));
            List<TilePos> list = Listing.Emptied(into, count);
            for (int i = 0; i < count; i++)
            {
                if (Contains(around[i])) list.Add(around[i]);
            }
            return list;
        }

        /// <summary>The neighbour in a direction, on the grid or off it.</summary>
        public TilePos Step(TilePos from, Direction direction)
        {
            TilePos to;
            Check(tac_step((int)Topology, from.Raw, (int)direction, (tac_pos*)&to));
            return to;
        }

        /// <summary>The direction of a step, or null if the tiles are not neighbours.</summary>
        public Direction? DirectionBetween(TilePos from, TilePos to)
        {
            int direction = tac_step_direction((int)Topology, from.Raw, to.Raw);
            return direction == TAC_ERR_NOT_ADJACENT ? (Direction?)null : (Direction)Check(direction);
        }

        internal override void Destroy(void* released) => tac_grid_destroy((tac_grid*)released);
    }

    /// <summary>An object that was made for a grid.</summary>
    public abstract class GridObject : NativeObject
    {
        internal GridObject(TileGrid grid) => Grid = Given(grid, nameof(grid));

        /// <summary>The grid that it was made for.</summary>
        public TileGrid Grid { get; }
    }
}
