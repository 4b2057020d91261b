using System.Linq;
using static Tacgrid.Raw.Native;

namespace Tacgrid.Tests
{
    /// <summary>Asks the questions of tests/bindings/cases.c, and expects C's answers.</summary>
    sealed class Replay
    {
        readonly Case given;
        readonly TileGrid grid;
        readonly Costs costs;
        readonly TileMask blocked;
        readonly Obstacles obstacles;
        readonly Piece[] pieces;

        public Replay(Case scenario)
        {
            given = scenario;
            grid = new TileGrid(given["grid"][0], given["grid"][1], (Topology)given["grid"][2]);
            costs = MakeCosts();
            foreach (int[] edge in given.Rows("edges", 4))
                costs.SetEdge((edge[0], edge[1]), (Direction)edge[2], EdgeOf(edge[3]));
            if (given.Has("link")) costs.SetLink(7, given.Tiles("link"), given["link_cost"][0]);
            blocked = Set("blocked");
            obstacles = new Obstacles(Set("opaque"), given.WallsOn(grid), isSealed: true);
            pieces = given.Rows("pieces", 6).Select(MakePiece).ToArray();
            var weapon = new Weapon(ShapeOf("far_range"), fromStart: given["from_start"][0] != 0,
                obstacles: obstacles, cost: given["weapon_cost"][0]);
            pieces[0].Weapons = new[] { weapon };
        }

        public void Run()
        {
            AskReach();
            AskThreats();
            AskField();
            AskRoutes();
            AskView();
            Expect.Listed("", given.Unread, "unread lines");
        }

        static Edge EdgeOf(int rule)
        {
            int amount = rule & TAC_EDGE_AMOUNT;
            bool drains = (rule & TAC_EDGE_DRAINS) != 0;
            Edge edge = Edge.Closed;
            if ((rule & TAC_EDGE_ADD) != 0) edge = Edge.Add(amount, drains);
            if ((rule & TAC_EDGE_SET) != 0) edge = Edge.Set(amount, drains);
            return (rule & TAC_EDGE_BOTH_WAYS) != 0 ? edge.BothWays() : edge;
        }

        Costs MakeCosts()
        {
            int[] rules = given["straight_diagonal_corners"];
            if (given.Has("costs"))
                return new Costs(grid, given.Bytes("costs"), rules[0], rules[1], (Corners)rules[2]);
            byte[] table = given.Bytes("table");
            var terrain = new TileTerrain(grid, table.Length, given.Bytes("kinds"));
            return Costs.ByKind(terrain, table, rules[0], rules[1], (Corners)rules[2]);
        }

        Piece MakePiece(int[] row) => new Piece
        {
            Id = row[0],
            At = (row[1], row[2]),
            Budget = row[3],
            Turns = row[4],
            Overspends = row[5] != 0,
            Costs = costs,
            Blocked = blocked,
            NoStop = Set("no_stop"),
            Halts = Set("halts"),
            Guards = Set("guards"),
            Shape = ShapeOf("range"),
        };

        TileMask Set(string name) => new TileMask(grid, given.Flags(name));

        Shape ShapeOf(string name) => new Shape(grid, given[name][0], given[name][1]);

        void AskReach()
        {
            Reach reach = new Reach(grid).Compute(pieces[0]);
            given.ExpectNumbers("reach", reach.Export());
            given.ExpectTiles("stops", reach.Stops);
            given.ExpectTiles("stops", reach.ToList().Select(stop => stop.At));
            given.ExpectNumbers("stop_costs", reach.ToList().Select(stop => stop.Cost));
            given.ExpectNumbers("stop_costs", reach.Stops.Select(reach.Cost));
            given.ExpectNumbers("stop_turns", reach.ToList().Select(stop => stop.Turn));
            given.ExpectNumbers("stop_turns", reach.Stops.Select(reach.Turn));
            var tiles = new TilePos[grid.Width * grid.Height];
            int[] spent = new int[tiles.Length], turns = new int[tiles.Length];
            int count = reach.CopyTo(tiles, spent, turns);
            given.ExpectTiles("stops", tiles.Take(count));
            given.ExpectNumbers("stop_costs", spent.Take(count));
            given.ExpectNumbers("stop_turns", turns.Take(count));
            given.ExpectTiles("reach_path", reach.PathTo(reach.Stops.Last()));
            TilePos[] targets = pieces.Skip(1).Select(piece => piece.At).ToArray();
            given.ExpectNumbers("strikes", reach.Strikes(pieces[0], targets).SelectMany(
                way => new[] { way.Stop.X, way.Stop.Y, way.Cost, way.Target, way.Weapon }));
        }

        void AskThreats()
        {
            var threats = new Threats(grid);
            threats.Add(pieces);
            given.ExpectSet("zone", threats.Zone);
            given.ExpectNumbers("danger", threats.DangerMap(given["weights"]));
            given.ExpectNumbers("reaching", threats.Reaches(pieces[0].At));
            TilePos before = pieces[2].At;
            pieces[2].At = given.Tiles("moved_to")[0];
            threats.Remove(pieces[1].Id);
            threats.Replace(pieces[2]);
            pieces[2].At = before;
            given.ExpectSet("later_zone", threats.Zone);
        }

        void AskField()
        {
            Seeds seeds = Seeds.WithValues(given.Tiles("seeds"), given["seed_values"]);
            Field field = new Field(grid).Compute(costs, seeds, blocked, repair: true);
            given.ExpectNumbers("field", field.Export());
            given.ExpectNumbers("directions", field.ExportDirections().Select(way => (int)way));
            given.ExpectTiles("field_path", field.PathFrom(pieces[0].At));
            blocked.Add(given.Tiles("newly_blocked"));
            given.ExpectNumbers("later_field", field.Compute(costs, seeds, blocked, repair: true).Export());
        }

        void AskRoutes()
        {
            TilePath route = costs.Route(pieces[0].At, pieces[1].At, given["route_range"][0], blocked);
            given.ExpectTiles("route", route);
            if (route != null)
            {
                given.ExpectNumbers("route_cost", new[] { route.Cost });
                given.ExpectNumbers("saved", route.Save());
                given.ExpectTiles("route", new TilePath(grid).Load(given.Bytes("saved")).ToList());
            }
            TilePath march = pieces[0].Route(pieces[2].At, nearest: true);
            given.ExpectTiles("march", march);
            given.ExpectNumbers("march_turn_ends", march.TurnEnds());
            given.ExpectNumbers("march_shortfall", new[] { march.Shortfall });
        }

        void AskView()
        {
            Eye[] eyes = pieces.Take(2).Select(piece => new Eye(piece.At, given["sight"][0])).ToArray();
            Metric metric = grid.Topology > Topology.Square8 ? Metric.OfGrid : Metric.Round;
            given.ExpectSet("view", obstacles.View(eyes, litWalls: true, metric: metric));
        }
    }
}
