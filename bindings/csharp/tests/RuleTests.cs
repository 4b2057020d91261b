using System.Linq;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>The options and layouts that the world's cases leave out.</summary>
    sealed class RuleTests : Board
    {
        public void AGaitTellsWhatItWasGiven()
        {
            Gait tank = Gait.Faces(Direction.West, 2, 0), turret = Gait.Faces(null, 1);
            True(tank.Facing == Direction.West && tank.TurnCost == 2 && tank.ReverseCost == 0);
            True(turret.Facing == null && turret.ReverseCost == null && turret.DiagonalsMade == null);
            Equal(3, Gait.Alternates(3).DiagonalsMade);
        }

        public void APathIsCutWithThePiecesGait()
        {
            piece.Budget = 3;
            piece.Gait = Gait.Faces(Direction.South, 1);
            TilePath path = costs.Route((0, 0), (4, 0)).CutToStop(piece);
            Listed("East East East", path.Facings());
            Equal(3, path.Straighten(piece).CostOn(costs));
        }

        public void MapsByColumnKeepTheirPlaces()
        {
            var bytes = new byte[5, 3];
            var numbers = new int[5, 3];
            bytes[1, 0] = 7;
            numbers[1, 0] = 5;
            Equal(8, costs.Route((0, 0), (1, 0), extra: Cells.XY(bytes)).Cost);
            Equal(8, field.Compute(costs, (1, 0), extra: Cells.XY(bytes))[0, 0]);
            Equal(7, reach.ComputeSafest(piece, Cells.XY(bytes)).Penalty((1, 0)));
            Equal(7, new Heights(grid, Cells.XY(bytes))[1, 0]);
            Choice best = reach.Rank(piece, 1, cells: new CellTerm(Cells.XY(numbers), 2))[0];
            True(best.Stop == new TilePos(1, 0) && best.Score == 10);
        }

        public void RegionsTakeAFootprint()
        {
            var regions = new Regions(grid);
            Equal(8, regions.Update(costs, footprint: (2, 2)).Size(1));
            Equal(2, regions.Update(costs, Set((2, 1)), (2, 2)).Count);
        }

        public void CoverHasThreeLevels()
        {
            Cover cover = new Cover(grid).Derive(
                new Obstacles(Set((1, 1))), new Obstacles(Set((2, 0))), new Obstacles(Set((3, 1))));
            Listed("1 2 3 0", Tiles((0, 1), (2, 0), (4, 1), (2, 2)).Select(by => cover.Against((2, 1), by)));
        }

        public void InfluenceTakesAViewsOptions()
        {
            var room = new Obstacles(Set((1, 0), (2, 0), (3, 0), (4, 0)));
            Eye[] lamp = { new Eye((0, 1), 4) };
            var light = new int[15];
            room.AddInfluence(lamp, new[] { 1, 1, 1, 1, 1 }, light, true, Metric.Chebyshev);
            Same(room.View(lamp, true, Metric.Chebyshev).Export(), light.Select(sum => sum == 1));
            True(light[4] == 1 && !room.Sees(lamp[0], (4, 0), false, Metric.Chebyshev));
        }

        public void AScoreHasSixtyFourBits()
        {
            Equal(3, reach.Rank(piece, 1 << 20).Count);
            Choice best = reach.Rank(piece, 1, fields: new[] { new FieldTerm(field, -1000) })[0];
            Equal(-1000L * Tac.Unreachable, best.Score);
        }

        public void ARouteUsesItsAtlas()
        {
            var wide = new TileGrid(90, 30);
            var map = new Costs(wide, Enumerable.Range(0, 2700).Select(i => (byte)(1 + i * i % 7)).ToArray());
            var atlas = new Atlas(wide);
            Equal(12, atlas.Update(map));
            Equal(map.Route((0, 0), (89, 29)).Cost, map.Route((0, 0), (89, 29), atlas: atlas).Cost);
            // Answers are the same with an atlas and without, but only one that C is given can mismatch.
            Refused(TacStatus.GridMismatch, () => costs.Route((0, 0), (1, 1), atlas: atlas));
        }
    }
}
