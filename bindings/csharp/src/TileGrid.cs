using System;
using System.Collections.Generic;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// A size, a topology and wrapping. Objects of grids that agree in these can be mixed, and they
    /// outlive the grid that they were made from.
    /// </summary>
    public sealed unsafe class TileGrid : NativeObject
    {
        /// <summary>
        /// A grid of 1 to 8,192 tiles a side. Along an axis that wraps, any coordinate names a tile, and
        /// every answer lies within the grid.
        /// </summary>
        public TileGrid(int width, int height, Topology topology = Topology.Square4, Wraps wraps = Wraps.None)
        {
            Width = (int)Within(width, 1, TAC_MAX_SIDE, nameof(width));
            Height = (int)Within(height, 1, TAC_MAX_SIDE, nameof(height));
            Topology = topology;
            if ((wraps & ~Wraps.Both) != 0) throw new ArgumentOutOfRangeException(nameof(wraps), wraps, null);
            Wraps = wraps;
            var options = new tac_grid_options { size = (uint)sizeof(tac_grid_options), flags = (uint)wraps };
            tac_grid* made;
            Advised(tac_grid_create(width, height, (int)topology, &options, &made), TAC_ERR_WRAP,
                "it must be 4 or more, and even for x in the Q layouts and for y in the R layouts");
            Own(made);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows.</summary>
        public int Height { get; }

        /// <summary>The shape of the tiles.</summary>
        public Topology Topology { get; }

        /// <summary>The axes along which it repeats.</summary>
        public Wraps Wraps { get; }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_grid* Handle => (tac_grid*)Address;

        internal int TileCount => Width * Height;

        /// <summary>A grid to make results from, for an object that may have outlived this one.</summary>
        internal TileGrid Living => IsDisposed ? new TileGrid(Width, Height, Topology, Wraps) : this;

        /// <summary>Whether a position names a tile of the grid.</summary>
        public bool Contains(TilePos at) => Tile(at).HasValue;

        /// <summary>The tile that a position names, or null. It differs only where the grid wraps.</summary>
        public TilePos? Tile(TilePos at)
        {
            at = Wrapped(at);
            return (uint)at.X < (uint)Width && (uint)at.Y < (uint)Height ? at : (TilePos?)null;
        }

        /// <summary>
        /// The copy of <paramref name="to"/> that is nearest <paramref name="from"/>, which may lie off
        /// the grid. Draw a path through each tile's copy nearest the last, and it has no break.
        /// </summary>
        public TilePos NearestCopy(TilePos from, TilePos to)
        {
            if (Wraps == Wraps.None) return to;
            TilePos copy;
            using (Call.Begin())
                Check(tac_grid_nearest_copy(Living.Handle, from.Raw, to.Raw, (tac_pos*)&copy));
            return copy;
        }

        /// <summary>The number of steps between two tiles on open ground, across any seam.</summary>
        public int Distance(TilePos from, TilePos to)
        {
            from = Wrapped(from);
            return Check(tac_distance((int)Topology, from.Raw, NearestCopy(from, Wrapped(to)).Raw));
        }

        /// <summary>The neighbours that are on the grid, clockwise from north.</summary>
        public List<TilePos> Neighbours(TilePos at, List<TilePos> into = null)
        {
            const int Most = 8;
            TilePos* around = stackalloc TilePos[Most];
            uint count;
            Check(tac_neighbours((int)Topology, Wrapped(at).Raw, (tac_pos*)around, Most, &count));
            List<TilePos> list = Listing.Emptied(into, count);
            for (int i = 0; i < count; i++)
            {
                if (Contains(around[i])) list.Add(Wrapped(around[i]));
            }
            return list;
        }

        /// <summary>The neighbour in a direction, which is off the grid past a side with no seam.</summary>
        public TilePos Step(TilePos from, Direction direction)
        {
            TilePos to;
            Check(tac_step((int)Topology, Wrapped(from).Raw, (int)direction, (tac_pos*)&to));
            return Wrapped(to);
        }

        /// <summary>The direction of a step, or null if the tiles are not neighbours.</summary>
        public Direction? DirectionBetween(TilePos from, TilePos to)
        {
            from = Wrapped(from);
            int direction = tac_step_direction((int)Topology, from.Raw, NearestCopy(from, Wrapped(to)).Raw);
            return direction == TAC_ERR_NOT_ADJACENT ? (Direction?)null : (Direction)Check(direction);
        }

        internal TilePos Wrapped(TilePos at) => new TilePos(
            (Wraps & Wraps.X) == 0 ? at.X : Modulo(at.X, Width),
            (Wraps & Wraps.Y) == 0 ? at.Y : Modulo(at.Y, Height));

        internal override void Destroy(void* released) => tac_grid_destroy((tac_grid*)released);

        private static int Modulo(int coordinate, int side) => (coordinate % side + side) % side;
    }

    /// <summary>An object that was made for a grid.</summary>
    public abstract class GridObject : NativeObject
    {
        internal GridObject(TileGrid grid) => Grid = Given(grid, nameof(grid));

        /// <summary>The grid that it was made for.</summary>
        public TileGrid Grid { get; }
    }
}
