using System;
using System.Collections.Generic;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>After one round to warm up, a query leaves nothing for the collector.</summary>
    sealed class GarbageTests : Board
    {
        readonly TilePos[] tiles = Tiles((1, 0), (4, 2));
        readonly int[] cells = new int[15];
        readonly int[] weights = { 3 };
        readonly List<TilePos> listed = new List<TilePos>();
        readonly List<int> numbers = new List<int>();
        readonly TileMask set;
        readonly TilePath path;
        readonly Obstacles obstacles;

        public GarbageTests()
        {
            set = Set();
            path = new TilePath(grid);
            obstacles = new Obstacles(Set((2, 1)), new Walls(grid));
            piece.Blocked = obstacles.Opaque;
            piece.Weapons = new List<Weapon> { new Weapon(piece.Shape, obstacles: obstacles) };
        }

        static long Garbage(Action query)
        {
            query();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++) query();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        static void Clean(Action query) => Equal(0, Garbage(query), "bytes");

        public void TheCounterSeesGarbage() => True(Garbage(() => reach.Export()) >= 100 * 15 * 4);

        public void ReachesLeaveNone()
        {
            var stops = new List<ReachedTile>();
            var stopTiles = new TilePos[cells.Length];
            var strikes = new List<Strike>();
            Clean(() =>
            {
                reach.Compute(piece).Export(cells);
                reach.ToList(stops);
                reach.CopyTo(stopTiles, cells);
                reach.Strikes(piece, tiles, strikes);
                reach.AddInfluence(weights, cells);
                True(reach.PathTo((1, 0), path).Cost == reach.Cost((1, 0)));
            });
        }

        public void ThreatsLeaveNone()
        {
            var side = new List<Piece> { piece };
            Clean(() =>
            {
                threats.Add(piece);
                threats.Remove(piece.Id);
                threats.Add(side);
                threats.Replace(piece);
                threats.Update(side, tiles);
                threats.Area(piece.Id, set);
                threats.Ids(numbers);
                threats.Clear();
            });
        }

        public void DangerLeavesNone()
        {
            bool[] safe = new bool[2];
            long[] sums = new long[2];
            int[,] xy = new int[5, 3];
            threats.Add(piece);
            Clean(() =>
            {
                True(!threats.IsSafe((1, 0)));
                threats.AreSafe(tiles, safe);
                threats.Reaches((1, 0), numbers);
                threats.Weigh(tiles, weights, sums);
                threats.DangerMap(null, cells);
                threats.DangerMap(weights, Cells.XY(xy));
            });
        }

        public void FieldsLeaveNone()
        {
            var directions = new Direction[3, 5];
            Clean(() =>
            {
                field.Compute(costs, tiles, limit: 9, repair: true).Export(cells);
                field.Compute(costs, (4, 2), piece.Blocked).ExportDirections(directions);
                field.PathFrom((0, 0), path);
                True(field.Next((0, 0)).HasValue && field[0, 0] == 6);
            });
        }

        public void RoutesLeaveNone() => Clean(() =>
        {
            costs.Route((0, 0), (4, 2), blocked: piece.Blocked, into: path).ToList(listed);
            piece.Route((4, 2), nearest: true, into: path).CutToStop(piece).TurnEnds(numbers);
            True(piece.Route(piece.Blocked, into: path) == null);
        });

        public void ViewsLeaveNone() => Clean(() =>
        {
            obstacles.View(new Eye((0, 1), 9), litWalls: true, metric: Metric.Round, into: set);
            piece.Shape.Area(set, obstacles, into: set);
            True(!obstacles.Sees(new Eye((0, 1), 9), (4, 1)));
        });

        public void WalkingLeavesNone() => Clean(() =>
        {
            var cursor = new PathCursor();
            TilePos at = (0, 0);
            costs.Route(at, (4, 2), into: path);
            while (path.Follow(at, ref cursor, out at) == Following.Step) set.Add(at);
            int sum = 0;
            foreach (TilePos tile in path) sum += tile.X;
            foreach (TilePos tile in set) sum -= tile.X;
            True(sum == 0 && cursor.Index == 6);
            grid.Neighbours(at, listed);
        });
    }
}
