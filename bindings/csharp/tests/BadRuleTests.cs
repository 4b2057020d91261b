using System;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>Rules that are out of range, half given, or cannot go together.</summary>
    sealed class BadRuleTests : Board
    {
        readonly Gait tank = Gait.Faces(Direction.East, 1);

        static void Unsupported(string words, Action action) => Advises(TacStatus.Unsupported, words, action);

        public void GaitsAreChecked()
        {
            OutOfRange("turnCost", () => Gait.Faces(null, 255));
            OutOfRange("reverseCost", () => Gait.Faces(null, 1, -1));
            OutOfRange("diagonalsMade", () => Gait.Alternates(-1));
            Misfit("gait", () => costs.Route((0, 0), (1, 1), gait: default(Gait)));
            Unsupported("Square8", () => costs.Route((0, 0), (1, 1), gait: Gait.Alternates()));
            Unsupported("endFacing", () => costs.Route((0, 0), (1, 1), endFacing: Direction.East));
            Unsupported("nearest",
                () => costs.Route((0, 0), (1, 1), nearest: true, gait: tank, endFacing: Direction.East));
            piece.Gait = Gait.Faces(Direction.NorthEast, 1);
            Refused(TacStatus.Direction, () => reach.Compute(piece));
            piece.Gait = tank;
            Unsupported("Costs.Route", () => piece.Route((1, 1)));
            piece.Turns = 2;
            Unsupported("one turn", () => threats.Add(piece));
        }

        public void WhatWasNotComputedIsNotAnswered()
        {
            reach.Compute(piece);
            Unsupported("Gait.Faces", () => reach.FacingCost((1, 0), Direction.East));
            Unsupported("Gait.Faces", () => reach.FacingPathTo((1, 0), Direction.East));
            Unsupported("ComputeSafest", () => reach.Penalty((1, 0)));
            Advises(TacStatus.Empty, "Gait.Faces", () => reach.PathTo((1, 0)).Facings());
            Advises(TacStatus.NotBuilt, "owners: true", () => field.Compute(costs, (0, 0)).Owner((0, 0)));
            Advises(TacStatus.NotBuilt, "owners: true", () => field.ExportOwners());
            Unsupported("list", () => field.Compute(costs, Set((0, 0)), owners: true));
            Throws<ArgumentException>(() => default(LineTrace).IsClear.ToString());
        }

        public void SafestWalksAreChecked()
        {
            Misfit("penalties", () => reach.ComputeSafest(piece, new byte[14]));
            Misfit("weights", () => threats.DangerBytes(new byte[1]));
            TilePath safest = reach.ComputeSafest(piece, new byte[15]).PathTo((1, 0));
            Unsupported("safest", () => safest.Straighten(piece));
            piece.Turns = 2;
            Unsupported("one turn", () => reach.ComputeSafest(piece, new byte[15]));
            Equal(1, reach.Cost((1, 0)));
        }

        public void ExtrasMustFitTheGrid()
        {
            Misfit("extra", () => costs.Route((0, 0), (1, 1), extra: new byte[5, 3]));
            Misfit("extra", () => field.Compute(costs, (0, 0), extra: new byte[0]));
        }

        public void HeightsAndLinesAreChecked()
        {
            var heights = new Heights(grid);
            OutOfRange("value", () => heights[0, 0] = 256);
            Refused(TacStatus.Outside, () => heights[5, 0].ToString());
            Missing("heights", () => costs.FollowHeights(null, null, null));
            OutOfRange("down", () => costs.FollowHeights(heights, null, new byte[256]));
            Refused(TacStatus.GridMismatch,
                () => costs.FollowHeights(new Heights(new TileGrid(2, 2)), null, null));
            Equal(null, costs.Heights);
            Missing("heights", () => new Obstacles(Set(), tops: heights));
            Missing("heights", () => new Obstacles(Set(), eyeHeight: 1));
            Missing("heights", () => new Obstacles(Set(), targetHeight: 1));
            Missing("heights", () => new Obstacles(Set(), levelRule: true));
            OutOfRange("eyeHeight", () => new Obstacles(heights: heights, eyeHeight: 256));
            OutOfRange("targetHeight", () => new Obstacles(heights: heights, targetHeight: -1));
            Unsupported("litWalls", () => new Obstacles(heights: heights).View(eye, litWalls: true));
            Unsupported("squares",
                () => new Obstacles(new TileMask(new TileGrid(4, 4, Topology.HexOddQ)), lean: true));
            Misfit("cells", () => new Obstacles(Set()).AddInfluence(new[] { eye }, new[] { 1 }, new int[9]));
        }

        public void AWeaponsRuleIsNeverIgnored()
        {
            Shape shape = piece.Shape;
            var heights = new Heights(grid);
            Missing("heights", () => new Weapon(shape, above: 0));
            Misfit("heights", () => new Weapon(shape, heights: heights));
            OutOfRange("below", () => new Weapon(shape, heights: heights, below: -1));
            OutOfRange("rangePer", () => new Weapon(shape, heights: heights, rangePer: 0));
            Unsupported("ranges",
                () => new Weapon(Shape.ByOffsets(grid, Tiles((1, 0))), heights: heights, rangePer: 1));
            Missing("cover", () => new Weapon(shape, coverLimit: 0));
            Missing("coverLimit", () => new Weapon(shape, cover: new Cover(grid)));
            OutOfRange("coverLimit", () => new Weapon(shape, cover: new Cover(grid), coverLimit: 4));
            Unsupported("need a piece", () => new Weapon(shape, cost: 1).Area(Set()));
            Unsupported("need a piece", () => new Weapon(shape, fromStart: true).FiringTiles(Set(), (0, 0)));
        }

        public void CoverIsChecked()
        {
            var cover = new Cover(grid);
            var cells = new byte[15];
            cells[0] = 2;
            cover.Import(Direction.East, cells);
            cells[14] = 4;
            Advises(TacStatus.Argument, "0 to 3", () => cover.Import(Direction.East, cells));
            OutOfRange("value", () => cover[(0, 0), Direction.East] = 4);
            Refused(TacStatus.Direction, () => cover[(0, 0), Direction.NorthEast] = 1);
            Missing("level2", () => cover.Derive(new Obstacles(Set()), null, new Obstacles(Set())));
            Equal(2, cover[(0, 0), Direction.East]);
        }

        public void RegionsAreChecked()
        {
            Regions regions = new Regions(grid).Update(costs);
            Advises(TacStatus.UnknownId, "from 1", () => regions.Size(0));
            Advises(TacStatus.UnknownId, "from 1", () => regions.Tiles(-1));
            Missing("costs", () => regions.Update(null));
            Missing("costs", () => new Atlas(grid).Update(null));
            costs[2, 2] = Tac.Blocked;
            Advises(TacStatus.Stale, "update the", () => costs.Route((0, 0), (1, 1), regions: regions));
            Advises(TacStatus.Stale, "update the", () => piece.Route((1, 1), regions: regions));
        }

        public void RankingsAreChecked()
        {
            OutOfRange("most", () => reach.Rank(piece, 0));
            OutOfRange("most", () => reach.Rank(piece, int.MaxValue));
            Missing("Costs", () => reach.Rank(new Piece { At = (0, 0) }, 1));
            Misfit("values", () => reach.Rank(piece, 1, Tiles((1, 1))));
            Misfit("values", () => reach.Rank(piece, 1, Tiles((1, 1)), new int[2]));
            Misfit("threats", () => reach.Rank(piece, 1, threats: new ThreatTerm(threats, 1, new int[1])));
            Misfit("cells", () => reach.Rank(piece, 1, cells: new CellTerm(new int[5, 3], 1)));
            Misfit("fields", () => reach.Rank(piece, 1, fields: new FieldTerm[1]));
            OutOfRange("fields", () => reach.Rank(piece, 1, fields: new FieldTerm[17]));
            Missing("threats", () => new ThreatTerm(null, 1));
            Missing("cover", () => new CoverTerm(null, 1, null));
            Missing("field", () => new FieldTerm(null, 1));
        }

        public void ACopyMustAgreeWithWhatItsMapFollows()
        {
            var heights = new Heights(grid);
            Costs flat = costs.Copy(), saved = costs.FollowHeights(heights, null, null).Copy();
            heights[1, 0] = 1;
            Advises(TacStatus.Stale, "first", () => saved.Copy(costs));
            Unsupported("climbs", () => flat.Copy(costs));
            Equal(null, costs.Step((0, 0), (1, 0)));
            Advises(TacStatus.CountMismatch, "KindCount",
                () => new TileTerrain(grid, 2).Copy(new TileTerrain(grid, 3)));
        }
    }
}
