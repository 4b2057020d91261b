using System;
using System.Collections.Generic;
using System.Linq;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>The options and calls that the seeded cases leave out.</summary>
    sealed class QueryTests : Board
    {
        public void ShapesCoverRangesAndOffsets()
        {
            TileMask corner = Set((0, 0));
            TileRange[] ranges = { new TileRange(1, 1), new TileRange(6, 9) };
            Listed("(0, 0) (1, 0) (0, 1) (4, 2)", new Shape(grid, ranges).Area(corner));
            Listed("(1, 0) (0, 1) (1, 1)", new Shape(grid, 1, 1, Metric.Chebyshev, true).Area(corner));
            Listed("(2, 1)", Shape.ByOffsets(grid, Tiles((2, 1)), omitOwnTiles: true).Area(corner));
        }

        public void AFieldAddsItsInfluence()
        {
            int[] cells = Enumerable.Repeat(1, 15).ToArray();
            field.Compute(costs, (0, 0)).AddInfluence(new[] { 7, 3 }, cells);
            Listed("8 4 1 1 1 4 1", cells.Take(7));
        }

        public void APathCountsItsClearSteps() =>
            Equal(2, costs.Route((0, 0), (4, 0)).ClearSteps(Set((3, 0))));

        public void AChangedRouteHasNoCost()
        {
            Func<TilePath, TilePath>[] changes =
            {
                way => way.Reverse(), way => way.Cut(costs, 0), way => way.CutToStop(piece),
                way => way.Straighten(piece), way => way.Load(way.Save()),
                way => field.Compute(costs, (0, 0)).PathFrom((2, 0), way),
            };
            foreach (var change in changes) True(change(costs.Route((0, 0), (1, 0))).Cost == null);
        }

        public void ObstaclesStopFire()
        {
            var bow = new Shape(grid, 2, 2);
            var pillar = new Obstacles(Set((1, 0)));
            TileMask stops = Set((0, 0), (4, 0), (4, 2));
            Listed("(0, 0) (4, 0)", bow.FiringTiles(stops, (2, 0)));
            Listed("(4, 0)", bow.FiringTiles(stops, (2, 0), pillar));
            Listed("(0, 0) (1, 1) (0, 2)", bow.Area(Set((0, 0)), pillar));
        }

        public void ViewsTakeAMetric()
        {
            var open = new Obstacles(Set());
            Equal(5, open.View(new Eye((2, 1), 1)).Count);
            Equal(9, open.View(new Eye((2, 1), 1), metric: Metric.Chebyshev).Count);
        }

        public void TerrainDimsSight()
        {
            var terrain = new TileTerrain(grid, 3);
            SightRule[] rules = { SightRule.Subtracts(1), SightRule.Halves(6), SightRule.Ends() };
            var sight = new Sight(grid, rules);
            var eye = new Eye((0, 0), 2);
            True(sight.Sees(terrain, eye, (2, 0)) && !sight.Sees(terrain, eye, (3, 0)));
            terrain[0, 0] = 1;
            Equal(15, sight.View(terrain, eye).Count);
            Equal(3, new Sight(grid, rules, 2).View(terrain, eye).Count(at => at.Y == 0));
            terrain[1, 0] = 2;
            True(!sight.Sees(terrain, eye, (2, 0)));
        }

        public void AReachFollowsItsPiece()
        {
            TileMask stops = reach.Stops;
            piece.At = (4, 2);
            piece.NoStop = Set((3, 2));
            reach.Compute(piece);
            Listed("(4, 1) (4, 2)", stops);
            Listed("(4, 1) (3, 2) (4, 2)", reach.Tiles);
            Same(reach.Tiles, reach.ToList(allTiles: true).Select(tile => tile.At));
            Equal(((long)Tac.Unreachable, 0), (reach.Cost((0, 0)), reach.Turn((0, 0))));
            Equal(1, reach.PathTo((4, 1)).Cost);
            Equal(null, reach.PathTo((0, 0)));
        }

        public void PiecesHaveStartsAndLaterBudgets()
        {
            piece.Starts = Set((4, 0));
            piece.Turns = 2;
            piece.LaterBudget = 3;
            Equal((2, 3L), (reach.Compute(piece).Turn((0, 0)), reach.Cost((0, 0))));
        }

        public void FootprintsNeedRoom()
        {
            piece.Footprint = (2, 3);
            Listed("(0, 0) (1, 0)", reach.Compute(piece).Stops);
            threats.Add(piece);
            True(threats.IsSafe((3, 2)));
            piece.StrikesFromBody = true;
            threats.Replace(piece);
            True(!threats.IsSafe((3, 2)));
            True(costs.Route((0, 0), (3, 0), footprint: (2, 3)) != null);
            Equal(null, costs.Route((0, 0), (4, 0), footprint: (2, 3)));
            field.Compute(costs, (0, 0), footprint: (2, 3));
            Equal((3L, (long)Tac.Unreachable), (field[3, 0], field[0, 1]));
        }

        public void WeaponsFireFromTheirSet()
        {
            piece.Weapons = new List<Weapon> { new Weapon(piece.Shape, from: Set((0, 1))) };
            piece.Shape = null;
            Strike only = reach.Compute(piece).Strikes(piece, Tiles((4, 2), (1, 1))).Single();
            Equal((new TilePos(0, 1), 1, 1, 0), (only.Stop, only.Cost, only.Target, only.Weapon));
        }

        public void InfluenceAddsUp()
        {
            int[] cells = new int[15], weights = { 10, 3 };
            reach.Compute(piece).AddInfluence(weights, cells);
            reach.AddInfluence(weights, cells);
            Listed("20 6 0 0 0 6 0 0 0 0 0 0 0 0 0", cells);
        }

        public void ThreatsAreWeighed()
        {
            threats.Add(piece);
            threats.Add(-7, Set((1, 0), (4, 2)));
            TilePos[] tiles = Tiles((1, 0), (4, 2), (4, 0));
            Listed("0 -7", threats.Ids());
            Listed("False False True", threats.AreSafe(tiles));
            Listed("2 1 0", threats.Weigh(tiles));
            Listed("4294967294 2147483647 0", threats.Weigh(tiles, new[] { int.MaxValue, int.MaxValue }));
            Listed("1 2 1 0 0 1 1 0 0 0 1 0 0 0 1", threats.DangerMap());
        }

        public void ThreatsAreEdited()
        {
            threats.Add(piece);
            threats.Add(5, Set((4, 2)));
            threats.Replace(5, Set((4, 1)));
            Listed("(4, 1)", threats.Area(5));
            costs[1, 0] = Tac.Blocked;
            Equal(1, threats.Update(new[] { piece }, Tiles((1, 0))));
            True(threats.IsSafe((2, 0)) && threats.Count == 2);
            threats.Clear();
            Equal((0, 0), (threats.Count, threats.Zone.Count));
        }

        public void ALargeSideOutgrowsTheScratch()
        {
            Weapon[] weapons = Enumerable.Repeat(
                new Weapon(piece.Shape, obstacles: new Obstacles(Set())), 100).ToArray();
            threats.Add(Enumerable.Range(0, 2000).Select(
                id => new Piece { Id = id, At = (id % 5, 0), Weapons = weapons }).ToList());
            Equal(1200, threats.Reaches((2, 0)).Count);
        }

        public void FieldsTakeEveryKindOfSeed()
        {
            TilePos[] seeds = Tiles((0, 0), (4, 2));
            long[] expected = field.Compute(costs, seeds).Export();
            Listed("0 1 2 3 2 1 2 3 2 1 2 3 2 1 0", expected);
            Same(expected, new Field(grid).Compute(costs, Set(seeds)).Export());
            Same(expected, new Field(grid).Compute(costs, new Span<TilePos>(seeds)).Export());
            int[] starting = Array.ConvertAll(expected, value => value == 0 ? 0 : Tac.Unreachable);
            Same(expected, new Field(grid).Compute(costs, Seeds.FromCells(starting)).Export());
            Equal(null, field.Compute(costs, Tiles()).Next((0, 0)));
        }

        public void FieldsTakeOptions()
        {
            costs[1, 0] = 2;
            Equal(1, field.Compute(costs, (0, 0))[1, 0]);
            Equal(2, field.Compute(costs, (0, 0), fromSources: true)[1, 0]);
            Equal(new TilePos(0, 0), field.Next((0, 1)));
            Equal(null, field.Compute(costs, (0, 0), limit: 0).PathFrom((0, 1)));

            var eight = new Costs(new TileGrid(5, 3, Topology.Square8));
            Field flow = new Field(eight.Grid).Compute(eight, (0, 1));
            Equal(Direction.NorthWest, flow.DirectionAt((4, 1)));
            Equal(Direction.West, flow.Compute(eight, (0, 1), straight: true).DirectionAt((4, 1)));
        }

        public void RoutesTakeGoalsAndMayFindNothing()
        {
            var path = new TilePath(grid);
            True(path == costs.Route((0, 0), Set((4, 2), (2, 0)), into: path));
            TileMask fence = Set((2, 0), (2, 1), (2, 2));
            Equal(null, costs.Route((0, 0), (4, 0), blocked: fence, into: path));
            Listed("(0, 0) (1, 0) (2, 0)", path);
            Equal(3, costs.Route((0, 0), (4, 0), blocked: fence, nearest: true).Shortfall);
            Refused(TacStatus.WorkLimit, () => costs.Route((0, 0), (4, 0), 0, fence, workLimit: 1));
            Listed("1 2 3", piece.Route((4, 0), range: 1).TurnEnds());
        }

        public void PathsAreEdited()
        {
            TilePath path = costs.Route((0, 0), (4, 0));
            Equal((5, new TilePos(3, 0)), (path.Count, path[3]));
            Listed("(0, 0) (1, 0) (2, 0)", path.Cut(costs, 2));
            True(path.Cost == null && path.CostOn(costs) == 2);
            Listed("(1, 0) (0, 0)", path.CutToStop(piece).Reverse());
            costs[0, 0] = Tac.Blocked;
            Equal(null, path.CostOn(costs));
            byte[] saved = new byte[64];
            Same(path.Save(), saved.Take(path.Save(saved)));
        }

        public void PathsAreStraightened()
        {
            var eight = new TileGrid(5, 3, Topology.Square8);
            var bent = new TilePath(eight, Tiles((0, 0), (1, 1), (2, 0)));
            var walker = new Piece { At = (0, 0), Budget = 9, Costs = new Costs(eight) };
            Listed("(0, 0) (1, 0) (2, 0)", bent.Straighten(walker));
        }

        public void PathsAreFollowedBothWays()
        {
            TilePath path = costs.Route((0, 0), (2, 0));
            var cursor = new PathCursor();
            var visited = new List<TilePos>();
            TilePos at = (0, 0);
            while (path.Follow(at, ref cursor, out at) == Following.Step) visited.Add(at);
            cursor.Backward = true;
            while (path.Follow(at, ref cursor, out at) == Following.Step) visited.Add(at);
            Listed("(1, 0) (2, 0) (1, 0) (0, 0)", visited);
            Equal(Following.OffPath, path.Follow((4, 2), ref cursor, out at));
        }

        public void PiecesFollowAnOccupiedField()
        {
            TileMask pieces = Set((0, 0), (1, 0), (2, 0));
            True(field.Compute(costs, (0, 0), pieces)[2, 0] == Tac.Unreachable);
            field.Compute(costs, (0, 0), pieces, occupied: true);
            Listed("0 1 4 5 6", field.Export().Take(5));
            Equal(new TilePos(2, 1), field.Next((2, 0)));
        }

        public void ARouteEndsWithALineOfFire()
        {
            var wall = new Obstacles(Set((3, 0), (3, 1)));
            Equal(new TilePos(2, 0), costs.Route((0, 0), (4, 0), 2).Last());
            Equal(new TilePos(3, 0), costs.Route((0, 0), (4, 0), 2, obstacles: wall).Last());
            Equal(new TilePos(3, 0), piece.Route((4, 0), 2, obstacles: wall).Last());
            TileMask fence = Set((3, 0), (3, 1), (3, 2));
            Equal(null, costs.Route((0, 0), (4, 0), 2, fence, obstacles: wall));
            Equal(1, costs.Route((0, 0), (4, 0), 2, fence, nearest: true, obstacles: wall).Shortfall);
        }

        public void AnUpdateSeesThatAPieceMoved()
        {
            piece.Weapons = new[] { new Weapon(piece.Shape, obstacles: new Obstacles(Set())) };
            threats.Add(piece);
            Equal(0, threats.Update(new[] { piece }, null));
            piece.At = (4, 2);
            Equal(1, threats.Update(new[] { piece }, null));
            True(threats.IsSafe((0, 0)) && !threats.IsSafe((3, 2)));
        }

        public void UnreachableStaysTheWorstInSums()
        {
            costs[1, 0] = Tac.Blocked;
            field.Compute(costs, Seeds.WithValues(Tiles((0, 0)), new[] { -2 }));
            reach.Compute(piece);
            True(field[1, 0] + 1 > Tac.Unreachable && reach.Cost((1, 0)) * 10 > Tac.Unreachable);
            True(field.Export().Min(value => value + 1) == -1);
            True(reach.Export().Min(cost => cost + 1) == 1);
            long[,] wide = new long[5, 3];
            int[,] narrow = new int[5, 3];
            field.Export(Cells.XY(wide));
            field.Export(Cells.XY(narrow));
            Same(narrow, wide);
        }

        public void AFieldsValuesSeedAnother()
        {
            long[] values = field.Compute(costs, (0, 0), limit: 1).Export();
            field.Compute(costs, Seeds.FromCells(Array.ConvertAll(values, value => value * 2 + 1)));
            Listed("1 2 3 4 5", field.Export().Take(5));
            long[] negated = Array.ConvertAll(values, value => -value);
            Blames<ArgumentOutOfRangeException>(
                "seeds", () => field.Compute(costs, Seeds.FromCells(negated)));
            int[] wrapped = Array.ConvertAll(values, value => unchecked((int)value + 1));
            Blames<ArgumentOutOfRangeException>(
                "seeds", () => field.Compute(costs, Seeds.FromCells(wrapped)));
            Equal(1, field[0, 0]);
        }
    }
}
