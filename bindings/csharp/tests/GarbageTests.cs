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

        public void GaitsAndSafeWalksLeaveNone()
        {
            var facings = new List<Direction>();
            var danger = new byte[15];
            threats.Add(piece);
            Clean(() =>
            {
                piece.Gait = Gait.Faces(Direction.East, 1, reverseCost: 2);
                reach.Compute(piece).FacingPathTo((1, 0), Direction.East, path).Facings(facings);
                threats.DangerBytes(null, danger);
                True(reach.ComputeSafest(piece, danger).Penalty((1, 0)) == 1);
                costs.Route((0, 0), (4, 2), into: path, extra: danger, gait: piece.Gait,
                    endFacing: Direction.North);
            });
        }

        public void HeightsAndCoverLeaveNone()
        {
            var heights = new Heights(grid);
            var cover = new Cover(grid);
            var hills = new Obstacles(heights: heights, eyeHeight: 1);
            var bow = new Weapon(piece.Shape, obstacles: hills, heights: heights, above: 1, rangePer: 1,
                cover: cover, coverLimit: 0);
            Eye[] eyes = { eye };
            byte[] levels = new byte[15], climbs = { 1 };
            Clean(() =>
            {
                costs.FollowHeights(heights, climbs, climbs);
                heights[2, 0] ^= 1;
                cover.Derive(hills, obstacles).Map(tiles, levels);
                True(cover.Against((1, 1), (4, 1)) == 2);
                bow.FiringTiles(bow.Area(piece.Blocked, set), (1, 1), set);
                hills.Trace((0, 0), (4, 2)).Tiles(listed);
                hills.AddInfluence(eyes, weights, cells);
            });
        }

        public void LargeMapsLeaveNone()
        {
            var regions = new Regions(grid);
            var atlas = new Atlas(grid);
            var globe = new TileGrid(4, 4, wraps: Wraps.Both);
            Clean(() =>
            {
                costs[3, 1] ^= 3;
                regions.Update(costs).Export(cells);
                True(regions.Joined((0, 0), (4, 2)) && regions.Tiles(1, set).Count == regions.Size(1));
                atlas.Update(costs);
                costs.Route((0, 0), (4, 2), into: path, regions: regions, atlas: atlas);
                field.Compute(costs, tiles, owners: true).ExportOwners(cells);
                True(field.Owner((4, 1)) == 1 && globe.Distance((0, 0), (3, 3)) == 2);
            });
        }

        public void RankingLeavesNone()
        {
            var cover = new Cover(grid);
            var choices = new List<Choice>();
            int[] values = { 5, 6 };
            FieldTerm[] fields = { new FieldTerm(field, -1, fallback: 0) };
            threats.Add(piece);
            Clean(() => reach.Rank(piece, 4, tiles, values, -1, new ThreatTerm(threats, -1, weights),
                new CoverTerm(cover, 1, tiles), new CellTerm(cells, 1), fields, choices));
        }

        public void CopiesLeaveNone()
        {
            CleanCopy(new TileTerrain(grid, 2), (from, into) => from.Copy(into));
            CleanCopy(new Heights(grid), (from, into) => from.Copy(into));
            CleanCopy(costs, (from, into) => from.Copy(into));
            CleanCopy(obstacles.Walls, (from, into) => from.Copy(into));
            CleanCopy(new Cover(grid), (from, into) => from.Copy(into));
            CleanCopy(threats, (from, into) => from.Copy(into));
            CleanCopy(field, (from, into) => from.Copy(into));
            CleanCopy(new Regions(grid), (from, into) => from.Copy(into));
        }

        static void CleanCopy<T>(T live, Func<T, T, T> copy) where T : class
        {
            T spare = copy(live, null);
            Clean(() => copy(copy(live, spare), live));
        }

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
