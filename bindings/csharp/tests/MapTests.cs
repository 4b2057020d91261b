using System;
using System.Linq;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    sealed class MapTests : Board
    {
        public void GridsMeasure()
        {
            True(grid.Contains((4, 2)) && !grid.Contains((5, 0)) && !grid.Contains((0, -1)));
            Equal(6, grid.Distance((0, 0), (4, 2)));
            Equal(4, new TileGrid(5, 3, Topology.Square8).Distance((0, 0), (4, 2)));
            Listed("(1, 0) (0, 1)", grid.Neighbours((0, 0)));
            Equal(6, new TileGrid(5, 3, Topology.HexOddR).Neighbours((2, 1)).Count);
            Equal(new TilePos(0, -1), grid.Step((0, 0), Direction.North));
            True(grid.DirectionBetween((1, 1), (0, 1)) == Direction.West);
            True(grid.DirectionBetween((1, 1), (2, 2)) == null);
        }

        public void TilesAreValues()
        {
            True(new TilePos(1, 2) == (1, 2) && new TilePos(1, 2) != (2, 1));
            Equal(2, Tiles((1, 2), (2, 1), (1, 2)).Distinct().Count());
            new TilePos(3, 4).Deconstruct(out int x, out int y);
            Equal((3, 4), (x, y));
        }

        public void SetsHoldTiles()
        {
            var set = new TileMask(grid) { new TilePos(4, 2), new TilePos(1, 0), new TilePos(0, 1) };
            set.Remove((0, 1));
            Listed("(1, 0) (4, 2)", set);
            Same(set, set.ToList());
            True(set.Count == 2 && set.Contains((1, 0)) && !set.Contains((-1, 9)));
            set.Clear();
            Listed("", set);
        }

        public void SetsCombine()
        {
            TileMask left = Set((0, 0), (1, 0)), right = Set((1, 0), (2, 0));
            Listed("(0, 0) (1, 0) (2, 0)", left.Copy().UnionWith(right));
            Listed("(1, 0)", left.Copy().IntersectWith(right));
            Listed("(0, 0)", left.Copy().ExceptWith(right));
            Equal(13, left.Copy().Invert().Count);
            True(!left.SetEquals(right) && left.SetEquals(left.Copy(into: right)));
        }

        public void SetsGrowAndShrink()
        {
            Listed("(2, 0) (1, 1) (2, 1) (3, 1) (2, 2)", Set((2, 1)).Dilate());
            Listed("(2, 1)", Set((2, 1)).Dilate().Erode());
            Equal(11, Set((2, 1)).Dilate(2).Count);
            Listed("(1, 0) (0, 1)", Set((0, 0)).ZoneOfControl());
        }

        public void LongListsOutgrowTheScratch()
        {
            var wide = new TileGrid(700, 300);
            var everywhere = new Piece { At = (0, 0), Budget = 1000, Costs = new Costs(wide) };
            ReachedTile last = new Reach(wide).Compute(everywhere).ToList().Last();
            Equal((new TilePos(699, 299), 998, 1), (last.At, last.Cost, last.Turn));
            Equal(new TilePos(999, 999), new TileMask(new TileGrid(1000, 1000)).Invert().ToList().Last());
        }

        public void CellsComeInEveryOrder()
        {
            byte[] rows = Enumerable.Range(1, 15).Select(cost => (byte)cost).ToArray();
            byte[,] yx = new byte[3, 5], xy = new byte[5, 3];
            new Costs(grid, rows).Export(yx);
            new Costs(grid, yx).Export(Cells.XY(xy));
            Equal((9, 9), ((int)yx[1, 3], (int)xy[3, 1]));
            Same(rows, new Costs(grid, Cells.XY(xy)).Export());
            Same(rows, new Costs(grid, new ReadOnlySpan<byte>(rows)).Export());
        }

        public void WideCellsFillOnlyTheirSpan()
        {
            int[] padded = new int[17];
            int[,] xy = new int[5, 3];
            field.Compute(costs, (4, 0)).Export(new Span<int>(padded, 1, 15));
            Listed("0 4 3 2 1 0 5 4 3 2 1 6 5 4 3 2 0", padded);
            field.Export(Cells.XY(xy));
            Listed("4 5 6 3 4 5 2 3 4 1 2 3 0 1 2", xy);
        }

        public void CostsAreSetByTile()
        {
            costs[1, 0] = 7;
            costs[0, 1] = Tac.Blocked;
            Equal((7, 255), (costs[1, 0], costs[-1, 0]));
            Equal(7, costs.Step((0, 0), (1, 0)));
            Equal(null, costs.Step((0, 0), (0, 1)));
        }

        public void CostsFollowTerrain()
        {
            var terrain = new TileTerrain(grid, 2);
            Costs byKind = Costs.ByKind(terrain, new byte[] { 1, 5 });
            Costs byPair = Costs.ByPair(terrain, new byte[] { 1, 7, 3, 1 });
            terrain[1, 0] = 1;
            Equal((1, 1, 5), (terrain[1, 0], (int)terrain.Export()[1], byKind[1, 0]));
            Equal(7, byPair.Step((0, 0), (1, 0)));
            Equal(3, byPair.Step((1, 0), (0, 0)));
        }

        public void EdgesAreKept()
        {
            costs.SetEdge((0, 0), Direction.East, Edge.Set(4, drains: true).BothWays());
            Edge back = costs.GetEdge((1, 0), Direction.West);
            True(back.Amount == 4 && back.Replaces && back.Drains);
            var edges = new Edge[5, 3];
            edges[3, 1] = Edge.Closed;
            costs.ImportEdges(Direction.South, Cells.XY(edges));
            True(costs.GetEdge((3, 1), Direction.South) == Edge.Closed);
            True(costs.GetEdge((3, 2), Direction.North) == Edge.None);
        }

        public void LinksLeadToTheirExits()
        {
            costs.SetLink(-3, Tiles((0, 0)), 2, exits: Tiles((4, 2)), paysExit: true);
            Equal(3, costs.Route((0, 0), (4, 2)).Cost);
            Equal(6, costs.Route((4, 2), (0, 0)).Cost);
            Equal(Direction.ByLink, field.Compute(costs, (4, 2)).DirectionAt((0, 0)));
            costs.RemoveLink(-3);
            Equal(6, costs.Route((0, 0), (4, 2)).Cost);
        }

        public void WallsStopLines()
        {
            var walls = new Walls(grid);
            var east = new bool[3, 5];
            east[0, 1] = true;
            walls.Import(Direction.East, east);
            True(walls[(2, 0), Direction.West]);
            var obstacles = new Obstacles(walls: walls);
            True(!obstacles.Sees(new Eye((0, 0), 9), (3, 0)));
            walls[(2, 0), Direction.West] = false;
            True(obstacles.Sees(new Eye((0, 0), 9), (3, 0)));
        }

        public void ASecondLinkWithoutAnIdIsRefused()
        {
            costs.SetLink(0, Tiles((0, 0), (4, 2)), 2);
            Action second = () => costs.SetLink(0, Tiles((0, 2), (4, 0)), 3);
            Refused(TacStatus.DuplicateId, second);
            True(Throws<TacException>(second).Message.Contains("its own from 1 up"));
            Equal(2, costs.Route((0, 0), (4, 2)).Cost);
            costs.RemoveLink(0);
            second();
            Equal(6, costs.Route((0, 0), (4, 2)).Cost);
            Equal(3, costs.Step((0, 2), (4, 0)));
        }
    }
}
