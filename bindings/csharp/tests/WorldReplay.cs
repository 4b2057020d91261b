using System;
using System.Collections.Generic;
using System.Linq;

namespace Tacgrid.Tests
{
    /// <summary>Asks the questions of tests/bindings/world_cases.c, and expects C's answers.</summary>
    sealed class WorldReplay : World
    {
        readonly Reach reach;
        readonly Threats threats;
        readonly Field field;
        readonly Regions regions;
        readonly TileMask fences;
        readonly TilePos goal;
        readonly TilePos[] everyTile;

        public WorldReplay(Case scenario) : base(scenario)
        {
            reach = new Reach(grid);
            threats = new Threats(grid);
            field = new Field(grid);
            regions = new Regions(grid);
            fences = Set("fences");
            goal = given.Tiles("goal")[0];
            everyTile = new TileMask(grid).Invert().ToArray();
        }

        Eye[] Eyes => targets.Select(at => new Eye(at, given["sight"][0])).ToArray();

        TilePos[] Shooters => targets.Take(2).ToArray();

        public void Run()
        {
            given.ExpectTiles("tiles", targets.Select(grid.Tile));
            given.ExpectTiles("nearest_copies",
                given.Tiles("tiles").Select(tile => grid.NearestCopy(hero.At, tile)));
            AskLines();
            AskReach();
            if (given.Has("facing_gait")) AskFacing();
            AskDanger();
            AskRegions();
            AskAtlas();
            AskRank();
            AskCopies();
            Expect.Listed("", given.Unread, "unread lines");
        }

        static int[] Numbers(LineTrace line) => new[]
        {
            line.From.X, line.From.Y, line.To.X, line.To.Y, line.HalvesDown ? 1 : 0, (int)line.Cause,
            line.Before.X, line.Before.Y, line.At.X, line.At.Y,
        };

        static IEnumerable<int> Facings(TilePath path) =>
            path?.Facings().Select(facing => (int)facing) ?? new int[0];

        Field ComputeField() => field.Compute(costs, targets, blocked, occupied: true, owners: true);

        byte[] Danger() => threats.DangerBytes(given.Bytes("danger_weights"));

        void AskLines()
        {
            LineTrace[] lines = given.Tiles("trace_to").Select(to => obstacles.Trace(hero.At, to)).ToArray();
            given.ExpectNumbers("traces", lines.SelectMany(Numbers));
            foreach (LineTrace line in lines.Where(line => line.Cause != TraceCause.Outside))
                Expect.True(line.Tiles().Contains(line.Before) && line.Tiles().Contains(line.At));
            given.ExpectSet("view", obstacles.View(Eyes));
            var light = new int[everyTile.Length];
            obstacles.AddInfluence(Eyes, given["light_weights"], light);
            given.ExpectNumbers("light", light);
            given.ExpectNumbers("cover", cover.Map(Shooters));
            given.ExpectNumbers("cover", everyTile.Select(at => cover.Against(at, Shooters)));
        }

        void AskReach()
        {
            given.ExpectNumbers("reach", reach.Compute(hero).Export());
            given.ExpectTiles("reach_path", reach.PathTo(goal));
            given.ExpectSet("weapon_area", weapon.Area(reach.Stops));
            given.ExpectSet("firing_tiles", weapon.FiringTiles(reach.Stops, targets[0]));
        }

        void AskFacing()
        {
            var facing = (Direction)given["end_facing"][0];
            given.ExpectNumbers("facing_cost", new[] { reach.FacingCost(goal, facing) });
            TilePath path = reach.FacingPathTo(goal, facing);
            given.ExpectNumbers("facing_cost", new[] { path?.Cost ?? Tac.Unreachable });
            given.ExpectTiles("facing_path", path);
            given.ExpectNumbers("facings", Facings(path));
            path = costs.Route(hero.At, goal, blocked: blocked, gait: hero.Gait, endFacing: facing);
            given.ExpectTiles("facing_route", path);
            given.ExpectNumbers("route_facings", Facings(path));
        }

        void AskDanger()
        {
            threats.Add(enemies);
            byte[] danger = Danger();
            given.ExpectNumbers("danger", danger);
            given.ExpectNumbers("safest", reach.ComputeSafest(hero, danger).Export());
            given.ExpectNumbers("penalties", everyTile.Select(reach.Penalty));
            given.ExpectTiles("safest_path", reach.PathTo(goal));
            TilePath route = costs.Route(hero.At, goal, blocked: blocked, gait: hero.Gait, extra: danger);
            given.ExpectTiles("route", route);
            given.ExpectNumbers("route_cost", new[] { route.Cost });
            given.ExpectNumbers("extra_field", field.Compute(costs, targets, extra: danger).Export());
            given.ExpectNumbers("field", ComputeField().Export());
            given.ExpectNumbers("owners", field.ExportOwners());
            given.ExpectNumbers("owners", everyTile.Select(at => field.Owner(at) ?? Tac.Unreachable));
        }

        void AskRegions()
        {
            int[] numbers = given["regions"];
            given.ExpectNumbers("regions", regions.Update(costs, fences).Export());
            given.ExpectNumbers("regions", everyTile.Select(at => regions[at.X, at.Y]));
            Expect.Equal(numbers.Max(), regions.Count);
            for (int region = 1; region <= regions.Count; region++)
            {
                TilePos[] tiles = everyTile.Where((at, i) => numbers[i] == region).ToArray();
                Expect.Equal(tiles.Length, regions.Size(region));
                Expect.Same(tiles, regions.Tiles(region));
                Expect.Same(tiles, everyTile.Where(at => regions.Joined(tiles[0], at)));
            }
            given.ExpectTiles("region_route", costs.Route(hero.At, goal, blocked: fences, regions: regions));
        }

        void AskAtlas()
        {
            var atlas = new Atlas(grid);
            given.ExpectNumbers("atlas_cells", new[] { atlas.Update(costs) });
            given.ExpectTiles("atlas_route", costs.Route(hero.At, given.Tiles("far")[0], 1, atlas: atlas));
        }

        void AskRank()
        {
            int[] weights = given["rank_weights"];
            List<Choice> choices = reach.Rank(hero, given["most"][0], targets, given["values"], weights[0],
                new ThreatTerm(threats, weights[1], given["danger_weights"]),
                new CoverTerm(cover, weights[2], targets), new CellTerm(given["heights"], weights[3]),
                new[] { new FieldTerm(field, weights[4], given["fallback"][0]) });
            given.ExpectNumbers("choices", choices.SelectMany(choice => new[]
            {
                choice.Score, choice.Stop.X, choice.Stop.Y, choice.Cost,
                choice.Target ?? -1, choice.Weapon ?? -1,
            }));
        }

        void AskCopies()
        {
            var restorers = new[]
            {
                Saved(terrain, terrain.Copy(), (from, to) => from.Copy(to)),
                Saved(heights, heights.Copy(), (from, to) => from.Copy(to)),
                Saved(costs, costs.Copy(), (from, to) => from.Copy(to)),
                Saved(walls, walls.Copy(), (from, to) => from.Copy(to)),
                Saved(cover, cover.Copy(), (from, to) => from.Copy(to)),
                Saved(threats, threats.Copy(), (from, to) => from.Copy(to)),
                Saved(field, field.Copy(), (from, to) => from.Copy(to)),
                Saved(regions, regions.Copy(), (from, to) => from.Copy(to)),
            };
            TileMask zone = threats.Zone.Copy();
            BlastCrater(given["crater"]);
            foreach (Action restore in restorers) restore();
            Expect.True(zone.SetEquals(threats.Zone), "the zone follows a copy");
            given.ExpectNumbers("kinds", terrain.Export());
            given.ExpectNumbers("heights", heights.Export());
            given.ExpectNumbers("danger", Danger());
            given.ExpectNumbers("field", field.Export());
            given.ExpectNumbers("owners", field.ExportOwners());
            given.ExpectNumbers("regions", regions.Export());
            given.ExpectNumbers("cover", cover.Map(Shooters));
            given.ExpectNumbers("reach", reach.Compute(hero).Export());
            given.ExpectSet("view", obstacles.View(Eyes));
        }

        static Action Saved<T>(T live, T spare, Func<T, T, T> copy) =>
            () => Expect.Equal(live, copy(spare, live));

        void BlastCrater(int[] crater)
        {
            TilePos at = (crater[0], crater[1]);
            terrain[at] = crater[2];
            heights[at] = crater[3];
            walls[at, (Direction)crater[4]] = true;
            cover[at, (Direction)crater[4]] = 3;
            threats.Update(enemies, new[] { at });
            given.ExpectNumbers("later_danger", Danger());
            given.ExpectNumbers("later_field", ComputeField().Export());
            given.ExpectNumbers("later_regions", regions.Update(costs, fences).Export());
            given.ExpectNumbers("later_cover", cover.Map(Shooters));
        }
    }
}
