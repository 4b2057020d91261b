using System;
using System.Runtime.InteropServices;
using Tacgrid.Raw;
using static Tacgrid.Raw.Native;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    sealed class BadInputTests : Board
    {
        public void NumbersOutOfRangeAreNamed()
        {
            OutOfRange("width", () => new TileGrid(0, 1));
            OutOfRange("height", () => new TileGrid(1, 8193));
            OutOfRange("kindCount", () => new TileTerrain(grid, 256));
            OutOfRange("value", () => costs[0, 0] = 300);
            OutOfRange("value", () => new TileTerrain(grid, 2)[0, 0] = 2);
            OutOfRange("diagonal", () => new Costs(grid, diagonal: 0));
            OutOfRange("straight", () => new Costs(grid, straight: 0));
            OutOfRange("diagonal", () => Costs.ByKind(new TileTerrain(grid, 1), new byte[1], diagonal: 0));
            OutOfRange("diagonal", () => Costs.ByPair(new TileTerrain(grid, 1), new byte[1], diagonal: 0));
            OutOfRange("cost", () => costs.SetLink(1, Tiles((0, 0)), -1));
            OutOfRange("cost", () => new Weapon(piece.Shape, cost: -1));
            OutOfRange("Budget", () => piece.Budget = -1);
            OutOfRange("Turns", () => piece.Turns = 0);
            OutOfRange("LaterBudget", () => piece.LaterBudget = 0);
            OutOfRange("Weapons", () => threats.Add(new Piece { At = (0, 0), Weapons = new Weapon[257] }));
            OutOfRange("width", () => piece.Footprint = (17, 1));
            OutOfRange("min", () => new Shape(grid, -1, 2));
            OutOfRange("sight", () => new Eye((0, 0), -1));
            OutOfRange("steps", () => Set().Dilate(-1));
            OutOfRange("range", () => costs.Route((0, 0), (1, 1), range: -1));
            OutOfRange("workLimit", () => piece.Route((1, 1), workLimit: 0));
            OutOfRange("budget", () => new TilePath(grid).Cut(costs, -1));
            OutOfRange("index", () => new TilePath(grid, Tiles((0, 0)))[1].ToString());
            OutOfRange("index", () => new TilePath(grid, Tiles((0, 0)))[-1].ToString());
        }

        public unsafe void EdgeAmountsOutOfRangeAreRefused()
        {
            costs.SetEdge((0, 0), Direction.East, Edge.Add(254));
            foreach (int amount in new[] { -1, 255, 256, 600, 65536 + 2 })
            {
                OutOfRange("amount", () => Edge.Add(amount));
                OutOfRange("amount", () => Edge.Set(amount));
                uint raw = tac_edge_adding(unchecked((uint)amount));
                Equal(TAC_ERR_ARGUMENT, tac_costs_set_edge(costs.Handle, new tac_pos(), TAC_EAST, raw));
                var cells = new ushort[15];
                cells[7] = unchecked((ushort)raw);
                Refused(TacStatus.Argument, () => costs.ImportEdges(
                    Direction.East, MemoryMarshal.Cast<ushort, Edge>(new Span<ushort>(cells))));
            }
            Equal(255, costs.Step((0, 0), (1, 0)));
        }

        public void UnknownOptionsAreRefused()
        {
            Refused(TacStatus.Direction, () => grid.Step((1, 1), Direction.NorthEast));
            Refused(TacStatus.UnknownOption, () => new TileGrid(1, 1, (Topology)9));
            Refused(TacStatus.UnknownOption, () => new Costs(grid, corners: (Corners)(-1)));
            Refused(TacStatus.Direction, () => costs.SetEdge((1, 1), (Direction)99, Edge.Closed));
            OutOfRange("metric", () => new Shape(grid, 1, 2, Metric.Round));
            OutOfRange("metric", () => new Obstacles(Set()).View(eye, metric: (Metric)9));
        }

        public void NullsAreNamed()
        {
            Missing("grid", () => new Reach(null));
            Missing("terrain", () => Costs.ByKind(null, new byte[1]));
            Missing("cells", () => costs.Import((byte[])null));
            Missing("cells", () => costs.Export((byte[,])null));
            Missing("other", () => Set().UnionWith(null));
            Missing("opaque", () => new Obstacles());
            Missing("shape", () => new Weapon(null));
            Missing("piece", () => reach.Compute(null));
            Missing("Costs", () => reach.Compute(new Piece { At = (0, 0) }));
            Missing("Costs", () => new Piece { At = (0, 0) }.Route((0, 0)));
            Missing("pieces", () => threats.Add(new[] { piece, null }));
            Missing("Weapons", () => threats.Add(new Piece { At = (0, 0), Weapons = new Weapon[1] }));
            Missing("costs", () => field.Compute(null, (0, 0)));
            Missing("seeds", () => field.Compute(costs, (TileMask)null));
            Missing("to", () => costs.Route((0, 0), (TileMask)null));
            Equal(0, threats.Count);
        }

        public void WhatWasNeverAssignedIsRefused()
        {
            var unplaced = new Piece { Budget = 1, Costs = costs };
            Misfit("At", () => reach.Compute(unplaced));
            Misfit("At", () => threats.Add(unplaced));
            unplaced.Starts = Set((4, 2));
            Equal(3, reach.Compute(unplaced).Stops.Count);
            Misfit("to", () => costs.Route((1, 1), default(Destination)));
            Misfit("values", () => Seeds.FromCells(default(Cells<int>)));
            Misfit("rules", () => new Sight(grid, new[] { SightRule.Ends(), default(SightRule) }));
            Eye[] eyes = { eye, default(Eye) };
            var open = new Obstacles(Set());
            Misfit("eyes", () => open.View(eyes));
            Misfit("eye", () => open.View(eyes[1]));
            Misfit("eye", () => open.Sees(eyes[1], (0, 0)));
            Misfit("eyes", () => new Sight(grid, oneRule).View(new TileTerrain(grid, 1), eyes));
            Misfit("eye", () => new Sight(grid, oneRule).Sees(new TileTerrain(grid, 1), eyes[1], (0, 0)));
        }

        public void ArraysMustFitTheGrid()
        {
            Misfit("cells", () => costs.Import(new byte[14]));
            Misfit("cells", () => costs.Import(new byte[16]));
            Misfit("cells", () => new Costs(grid, new byte[0]));
            Misfit("cells", () => new Costs(grid, new byte[0, 0]));
            Misfit("cells", () => costs.Import(Cells.XY(new byte[3, 5])));
            Misfit("into", () => reach.Export(default(Cells<int>)));
            Misfit("into", () => reach.Export(new ReadOnlySpan<int>(new int[15])));
            Misfit("seeds", () => field.Compute(costs, Seeds.FromCells(new int[3])));
            var shifted = (byte[,])Array.CreateInstance(typeof(byte), new[] { 3, 5 }, new[] { -2, 0 });
            Misfit("cells", () => costs.Export(shifted));
        }

        public void ATransposedArrayIsExplained() => True(
            Throws<ArgumentException>(() => costs.Import(new byte[5, 3])).Message.StartsWith(
                "Expected [y, x] to be [3, 5], but got [5, 3]. For [x, y], pass Cells.XY(array)."));

        public void ASquareArrayMustStateItsOrder()
        {
            var square = new Costs(new TileGrid(2, 2));
            byte[,] cells = { { 1, 2 }, { 3, 4 } };
            Says<ArgumentException>("Cells.YX(array) or Cells.XY(array)", () => square.Import(cells));
            Misfit("into", () => square.Export(cells));
            square.Import(Cells.YX(cells));
            Equal(2, square[1, 0]);
            square.Import(Cells.XY(cells));
            Equal(3, square[1, 0]);
        }

        public void ListsMustAgreeInLength()
        {
            threats.Add(piece);
            Misfit("values", () => Seeds.WithValues(Tiles((0, 0), (1, 1)), new int[1]));
            Misfit("into", () => threats.AreSafe(Tiles((0, 0)), new bool[0]));
            Misfit("into", () => threats.Weigh(Tiles((0, 0)), null, new long[2]));
            Misfit("weights", () => threats.Weigh(Tiles((0, 0)), new int[2]));
            Misfit("weights", () => threats.DangerMap(new int[0]));
            Misfit("table", () => Costs.ByPair(new TileTerrain(grid, 2), new byte[2]));
            Refused(TacStatus.Empty, () => costs.SetLink(1, Tiles((0, 0)), 1, exits: Tiles()));
            Misfit("costs", () => reach.CopyTo(new TilePos[9], new int[8]));
            Misfit("turns", () => reach.CopyTo(new TilePos[9], new int[9], new int[0]));
            Refused(TacStatus.Buffer, () => reach.Compute(piece).CopyTo(new TilePos[2], new int[2]));
            Refused(TacStatus.Buffer, () => new TilePath(grid).Save(new byte[3]));
        }

        public void GridsMustAgree()
        {
            var other = new TileGrid(3, 5, Topology.Square8);
            Refused(TacStatus.GridMismatch, () => new Reach(other).Compute(piece));
            Refused(TacStatus.GridMismatch, () => Set().SetEquals(new TileMask(other)));
            Refused(TacStatus.GridMismatch, () => field.Compute(costs, new TileMask(other)));
            Refused(TacStatus.GridMismatch, () => piece.Route((1, 1), into: new TilePath(other)));
            Equal(3, new Reach(new TileGrid(5, 3)).Compute(piece).Stops.Count);
        }

        public void RefusalsCarryTheLibrarysMessage()
        {
            Equal("the tile is outside the grid (Outside)",
                Throws<TacException>(() => costs[5, 0] = 1).Message);
            Refused(TacStatus.DuplicateId, () => threats.Add(new[] { piece, piece }));
            Refused(TacStatus.UnknownId, () => threats.Remove(piece.Id));
            Refused(TacStatus.NotAdjacent, () => costs.Step((0, 0), (2, 2)));
            Refused(TacStatus.Corrupt, () => new TilePath(grid).Load(new byte[20]));
        }

        public void RefusalsSayWhatToDo()
        {
            var terrain = new TileTerrain(grid, 2);
            Costs byPair = Costs.ByPair(terrain, new byte[4]);
            Says<TacException>("use Step", () => byPair[0, 0].ToString());
            Says<TacException>("use Step", () => byPair.Export());
            Says<TacException>("import the terrain", () => byPair[0, 0] = 1);
            Says<TacException>("import the terrain", () => byPair.Import(new byte[15]));
            Says<TacException>("ids default to 0", () => threats.Add(new[] { piece, piece }));
            Says<ArgumentException>("0, one per threat, but got 2", () => threats.DangerMap(new int[2]));
            Says<ArgumentException>("2, one per kind, but got 3", () => Costs.ByKind(terrain, new byte[3]));
            Says<ArgumentException>("2, one per kind, but got 1",
                () => new Sight(grid, oneRule).View(terrain, eye));
        }

        public void BorrowedSetsAreReadOnly()
        {
            True(reach.Stops.IsReadOnly && !reach.Stops.Copy().IsReadOnly);
            Action<TileMask>[] edits =
            {
                set => set.Add((0, 0)), set => set.Add(Tiles((0, 0))), set => set.Remove((0, 0)),
                set => set.Clear(), set => set.Invert(), set => set.Dilate(), set => set.Erode(),
                set => set.UnionWith(set), set => set.IntersectWith(set), set => set.ExceptWith(set),
                set => set.Import(new bool[15]), set => Set().Copy(set),
                set => Set().ZoneOfControl(set), set => threats.Area(0, set),
                set => piece.Shape.Area(Set(), into: set),
                set => piece.Shape.FiringTiles(Set(), (0, 0), into: set),
                set => new Obstacles(Set()).View(eye, into: set),
                set => new Sight(grid, oneRule).View(new TileTerrain(grid, 1), eye, set),
                set => new Weapon(piece.Shape).Area(Set(), set),
                set => new Weapon(piece.Shape).FiringTiles(Set(), (0, 0), set),
                set => new Regions(grid).Update(costs).Tiles(1, set),
            };
            foreach (Action<TileMask> edit in edits)
                Throws<InvalidOperationException>(() => edit(threats.Zone));
        }
    }
}
