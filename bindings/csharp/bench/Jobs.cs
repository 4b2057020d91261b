using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Tacgrid.Raw;
using static Tacgrid.Raw.Native;

namespace Tacgrid.Bench
{
    /// <summary>The cost of each kind of call, through the native layer and through the raw one.</summary>
    sealed unsafe class Jobs
    {
        const int Starts = 4096, Side = 16, MostStops = 256;

        readonly TileGrid grid;
        readonly TilePos[] starts;
        readonly tac_pos[] rawStarts;
        readonly Costs costs;
        readonly TileMask opaque;
        readonly Piece piece;
        readonly tac_piece* rawPiece = (tac_piece*)Marshal.AllocHGlobal(sizeof(tac_piece));
        readonly tac_context* context;
        readonly TilePos[] stopTiles = new TilePos[MostStops];
        readonly int[] stopCosts = new int[MostStops], stopTurns = new int[MostStops];

        Jobs(Map map)
        {
            grid = map.Grid;
            starts = map.OpenTiles(Starts);
            rawStarts = starts.Select(at => new tac_pos { x = at.X, y = at.Y }).ToArray();
            costs = new Costs(grid, map.Cells);
            opaque = new TileMask(grid, map.Cells.Select(cost => cost == Tac.Blocked).ToArray());
            piece = new Piece
            {
                Budget = 5,
                Costs = costs,
                Shape = new Shape(grid, 1, 2),
                Blocked = new TileMask(grid, map.OpenTiles(500)),
                NoStop = new TileMask(grid, map.OpenTiles(500)),
            };
            *rawPiece = new tac_piece
            {
                size = (uint)sizeof(tac_piece),
                budget = (uint)piece.Budget,
                costs = costs.Handle,
                shape = piece.Shape.Handle,
                blocked = piece.Blocked.Handle,
                no_stop = piece.NoStop.Handle,
            };
            tac_context* made;
            tac_context_create(null, &made);
            context = made;
        }

        static void Main(string[] arguments)
        {
            Console.OutputEncoding = new UTF8Encoding(false);
            var map = new Map(arguments[0]);
            Console.WriteLine($"On {map.Name}, {map.Grid.Width} × {map.Grid.Height} with eight "
                + $"neighbours, with {Tac.Tier}; the best round over seeded starts.");
            var jobs = new Jobs(map);
            jobs.TimeThreats();
            jobs.TimeReach();
            jobs.TimeView();
            jobs.TimeRoute();
            jobs.TimeField();
            tac_context_destroy(jobs.context);
            Marshal.FreeHGlobal((IntPtr)jobs.rawPiece);
        }

        // Counting a zone takes longer than adding a threat, so it is done for few sides.
        static bool IsProbed(int start) => start % 1024 == 1023;

        Piece PieceAt(int start)
        {
            piece.At = starts[start];
            piece.Id = start;
            return piece;
        }

        tac_piece* RawPieceAt(int start)
        {
            rawPiece->at = rawStarts[start];
            rawPiece->id = (uint)start;
            return rawPiece;
        }

        void TimeThreats()
        {
            using (var threats = new Threats(grid))
            {
                tac_threats* raw = threats.Handle;
                for (int i = 0; i < 100; i++) threats.Add(PieceAt(i));
                Race.Run("`IsSafe`", Starts, i => threats.IsSafe(starts[i]) ? 1 : 0,
                    i => tac_threats_safe(raw, rawStarts[i]));
                Race.Run("A piece's threat, move 5", Starts, i =>
                {
                    if (i % Side == 0) threats.Clear();
                    threats.Add(PieceAt(i));
                    return IsProbed(i) ? threats.Zone.Count : 0;
                }, i =>
                {
                    if (i % Side == 0) tac_threats_clear(raw);
                    tac_threats_add(context, raw, RawPieceAt(i));
                    return IsProbed(i) ? tac_set_count(tac_threats_zone(raw)) : 0;
                });
            }
        }

        void TimeReach()
        {
            using (var reach = new Reach(grid))
            {
                tac_reach* raw = reach.Handle;
                var stops = new List<ReachedTile>();
                Race.Run("A reach, move 5", Starts, i => reach.Compute(PieceAt(i)).Stops.Count,
                    i => tac_set_count(tac_reach_stops(RawReach(raw, i))));
                Race.Run("The same, with `CopyTo`", Starts,
                    i => stopCosts[reach.Compute(PieceAt(i)).CopyTo(stopTiles, stopCosts, stopTurns) - 1],
                    i => RawLastCost(RawReach(raw, i)));
                Race.Run("The same, with `ToList`", Starts,
                    i => reach.Compute(PieceAt(i)).ToList(stops)[stops.Count - 1].Cost,
                    i => RawLastCost(RawReach(raw, i)));
            }
        }

        tac_reach* RawReach(tac_reach* reach, int start)
        {
            tac_reach_compute(context, reach, RawPieceAt(start));
            return reach;
        }

        int RawLastCost(tac_reach* reach)
        {
            fixed (TilePos* tiles = stopTiles)
            fixed (int* spent = stopCosts, turns = stopTurns)
            {
                var lists = new tac_reach_lists
                {
                    size = (uint)sizeof(tac_reach_lists),
                    tiles = (tac_pos*)tiles,
                    costs = spent,
                    turns = turns,
                };
                uint count;
                tac_reach_list(reach, &lists, MostStops, &count);
                return spent[count - 1];
            }
        }

        void TimeView()
        {
            using (var seen = new TileMask(grid))
            {
                var obstacles = new Obstacles(opaque);
                tac_set* raw = seen.Handle, rawOpaque = opaque.Handle;
                Race.Run("A view, radius 12", Starts,
                    i => obstacles.View(new Eye(starts[i], 12), into: seen).Count, i =>
                    {
                        var past = new tac_obstacles { size = (uint)sizeof(tac_obstacles) };
                        past.opaque = rawOpaque;
                        var eye = new tac_eye { at = rawStarts[i], sight = 12 };
                        tac_view_visible(context, &past, &eye, 1, 0, raw);
                        return tac_set_count(raw);
                    });
            }
        }

        void TimeRoute()
        {
            using (var path = new TilePath(grid))
            {
                tac_path* raw = path.Handle;
                Race.Run("A route between random tiles", 256,
                    i => costs.Route(starts[i], starts[i + 1], into: path)?.Cost ?? TAC_ERR_NO_PATH, i =>
                    {
                        var query = new tac_route_query
                        {
                            size = (uint)sizeof(tac_route_query),
                            @from = rawStarts[i],
                            to = rawStarts[i + 1],
                            costs = rawPiece->costs,
                        };
                        return tac_route_find(context, &query, raw);
                    });
            }
        }

        void TimeField()
        {
            using (var field = new Field(grid))
            {
                tac_field* raw = field.Handle;
                var values = new int[grid.Width * grid.Height];
                int probe = starts[0].Y * grid.Width + starts[0].X;
                Race.Run("A field, as an array", 32, i =>
                {
                    field.Compute(costs, starts[i]).Export(values);
                    return values[probe];
                }, i =>
                {
                    tac_pos seed = rawStarts[i];
                    var query = new tac_field_query
                    {
                        size = (uint)sizeof(tac_field_query),
                        costs = rawPiece->costs,
                        seeds = &seed,
                        seed_count = 1,
                    };
                    tac_field_compute(context, raw, &query);
                    fixed (int* cells = values)
                        tac_field_export(raw, cells, (ulong)values.Length * sizeof(int), null);
                    return values[probe];
                });
            }
        }
    }
}
