using System;
using System.Collections.Generic;
using System.Linq;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>What the layer works out by itself on a grid that wraps, against C's walks.</summary>
    sealed class WrappingTests
    {
        static readonly IEnumerable<TileGrid> Grids =
            from topology in Enum.GetValues(typeof(Topology)).Cast<Topology>()
            from wraps in new[] { Wraps.X, Wraps.Y, Wraps.Both }
            select new TileGrid(8, 6, topology, wraps);

        readonly TileGrid globe = new TileGrid(6, 4, wraps: Wraps.X);

        static TilePos FarCopy(TileGrid grid, TilePos at) => (
            at.X - ((grid.Wraps & Wraps.X) == 0 ? 0 : 250000000 * grid.Width),
            at.Y + ((grid.Wraps & Wraps.Y) == 0 ? 0 : 250000000 * grid.Height));

        public void DistancesAreThoseOfAField()
        {
            foreach (TileGrid grid in Grids)
            {
                var costs = new Costs(grid);
                var field = new Field(grid);
                List<TilePos> all = new TileMask(grid).Invert().ToList();
                foreach (TilePos from in all)
                {
                    Same(field.Compute(costs, from).Export(),
                        all.Select(to => grid.Distance(FarCopy(grid, from), FarCopy(grid, to))));
                }
            }
        }

        public void NeighboursAreThoseOfASet()
        {
            foreach (TileGrid grid in Grids)
            {
                foreach (TilePos at in new TileMask(grid).Invert())
                {
                    TilePos far = FarCopy(grid, at);
                    Equal(at, grid.Tile(far));
                    List<TilePos> around = grid.Neighbours(far);
                    Same(new TileMask(grid, new[] { at }).ZoneOfControl(),
                        around.OrderBy(tile => tile.Y).ThenBy(tile => tile.X));
                    Same(around, around.Select(to => grid.Step(far, grid.DirectionBetween(far, to).Value)));
                }
            }
        }

        public void OnlyASideWithNoSeamHasAnOutside()
        {
            True(globe.Contains((int.MinValue, 3)) && globe.Contains((int.MaxValue, 0)));
            True(!globe.Contains((0, 4)) && globe.Tile((0, -1)) == null);
            Equal((5, -1), globe.Step((-1, 0), Direction.North));
            Equal(null, globe.DirectionBetween((0, 0), (4, 0)));
        }

        public void AWalkerCrossesTheSeam()
        {
            TilePath path = new Costs(globe).Route((1, 0), (-1, 0));
            Listed("(1, 0) (0, 0) (5, 0)", path);
            var cursor = new PathCursor();
            Equal(Following.Step, path.Follow((6, 0), ref cursor, out TilePos next));
            Equal((5, 0), next);
            Equal(Following.Arrived, path.Follow((-1, 0), ref cursor, out next));
            Equal((5, 0), next);
            Same(path, new TilePath(globe).Load(path.Save()));
        }

        public void ALineListsItsTilesWithinTheGrid()
        {
            LineTrace line = new Obstacles(new TileMask(globe)).Trace((1, 0), (5, 0));
            Listed("(1, 0) (0, 0) (5, 0)", line.Tiles());
            True(line.IsClear && line.To.X - line.From.X == -2);
        }

        public void WrappingOutlivesTheGrid()
        {
            var costs = new Costs(globe);
            globe.Dispose();
            Equal(1, globe.Distance((0, 0), (5, 0)));
            Equal(1, costs.Copy().Route((0, 0), (5, 0)).Cost);
        }

        public void WhatCannotWrapIsRefused()
        {
            Refused(TacStatus.Wrap, () => new TileGrid(3, 9, wraps: Wraps.X));
            Refused(TacStatus.Wrap, () => new TileGrid(8, 5, Topology.HexOddR, Wraps.Y));
            Blames<ArgumentOutOfRangeException>("wraps", () => new TileGrid(8, 8, wraps: (Wraps)1));
            Refused(TacStatus.GridMismatch, () => new Costs(globe).Copy(new Costs(new TileGrid(6, 4))));
        }
    }
}
