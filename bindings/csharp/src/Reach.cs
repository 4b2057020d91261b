using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A tile in the list of a reach.</summary>
    public readonly struct ReachedTile
    {
        internal ReachedTile(TilePos at, int cost, int turn)
        {
            At = at;
            Cost = cost;
            Turn = turn;
        }

        /// <summary>The tile.</summary>
        public TilePos At { get; }

        /// <summary>What the turn that gets there has spent by then.</summary>
        public int Cost { get; }

        /// <summary>The first turn that gets there, from 1.</summary>
        public int Turn { get; }
    }

    /// <summary>One way to strike a target.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Strike
    {
        /// <summary>Where the piece stands.</summary>
        public TilePos Stop { get; }

        /// <summary>The cost of getting there.</summary>
        public int Cost { get; }

        /// <summary>An index into the targets.</summary>
        public int Target { get; }

        /// <summary>An index into the piece's Weapons, or -1 for its Shape.</summary>
        public int Weapon { get; }
    }

    /// <summary>
    /// Where a piece can go, at what cost and by which path. Make it once and reuse it. It stays valid
    /// whatever happens to its inputs.
    /// </summary>
    public sealed unsafe partial class Reach : GridObject
    {
        /// <summary>A reach of no tiles.</summary>
        public Reach(TileGrid grid) : base(grid)
        {
            tac_reach* made;
            using (Call.Begin()) Check(tac_reach_create(grid.Handle, &made));
            Own(made, grid.TileCount / 4);
            Stops = new TileMask(this, tac_reach_stops(made));
            Tiles = new TileMask(this, tac_reach_tiles(made));
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_reach* Handle => (tac_reach*)Address;

        /// <summary>The tiles where the move may end: a read-only set that follows the reach.</summary>
        public TileMask Stops { get; }

        /// <summary>As Stops, with the tiles that can only be crossed.</summary>
        public TileMask Tiles { get; }

        /// <summary>Replaces the reach with that of a piece, and returns this reach.</summary>
        public Reach Compute(Piece piece)
        {
            using (Call call = Call.Begin())
            {
                tac_piece raw;
                Given(piece, nameof(piece)).WriteMover(&raw, call);
                Check(tac_reach_compute(call.Context, Handle, &raw));
                return this;
            }
        }

        /// <summary>
        /// As Compute for one turn, but keeps the safest walk to each tile: the one whose tiles have the
        /// least sum of penalties, and then the cheapest. Every cost and path is then that walk's.
        /// </summary>
        public Reach ComputeSafest(Piece piece, Cells<byte> penalties)
        {
            CellLayout layout = penalties.ToRead(Grid, sizeof(byte), nameof(penalties));
            Supported(Given(piece, nameof(piece)).Turns == 1, "a safest walk takes one turn");
            using (Call call = Call.Begin())
                fixed (byte* first = &GetReference(penalties.Items))
                {
                    tac_piece raw;
                    piece.WriteMover(&raw, call);
                    Check(tac_reach_compute_safest(
                        call.Context, Handle, &raw, first, layout.Size, &layout.Strides));
                    return this;
                }
        }

        /// <summary>What the first turn that gets to a tile spends, or Tac.Unreachable.</summary>
        public long Cost(TilePos to)
        {
            using (Call.Begin()) return tac_reach_cost(Handle, to.Raw);
        }

        /// <summary>As Cost, for a walk that ends with this facing.</summary>
        public long FacingCost(TilePos to, Direction facing)
        {
            using (Call.Begin())
            {
                return Advised(tac_reach_facing_cost(Handle, to.Raw, (int)facing), TAC_ERR_UNSUPPORTED,
                    "the piece had no facing, so give it a gait from Gait.Faces");
            }
        }

        /// <summary>The sum of the penalties on the safest walk to a tile, or Tac.Unreachable.</summary>
        public long Penalty(TilePos to)
        {
            using (Call.Begin())
            {
                return Advised(tac_reach_penalty(Handle, to.Raw), TAC_ERR_UNSUPPORTED,
                    "only a reach from ComputeSafest has penalties");
            }
        }

        /// <summary>The first turn that gets to a tile, from 1, or 0 if none does.</summary>
        public int Turn(TilePos to)
        {
            using (Call.Begin()) return tac_reach_turn(Handle, to.Raw);
        }

        /// <summary>The stops, or all the tiles, in (y, x) order with their costs and turns.</summary>
        public List<ReachedTile> ToList(List<ReachedTile> into = null, bool allTiles = false)
        {
            tac_reach_lists raw = Lists(allTiles);
            using (Call call = Call.Begin())
            {
                var room = new Listing(call, sizeof(ReachedTile));
                do
                {
                    raw.tiles = (tac_pos*)room.Items;
                    raw.costs = (int*)(raw.tiles + room.Capacity);
                    raw.turns = raw.costs + room.Capacity;
                } while (room.Outgrown(tac_reach_list(Handle, &raw, room.Capacity, &room.Count)));
                List<ReachedTile> list = Listing.Emptied(into, room.Count);
                for (int i = 0; i < room.Count; i++)
                    list.Add(new ReachedTile(((TilePos*)raw.tiles)[i], raw.costs[i], raw.turns[i]));
                return list;
            }
        }

        /// <summary>
        /// As ToList, but quicker: writes straight into your arrays, which must be of one length, and
        /// returns the count. TacStatus.Buffer if they are too short.
        /// </summary>
        public int CopyTo(Span<TilePos> tiles, Span<int> costs, Span<int> turns = default(Span<int>),
            bool allTiles = false)
        {
            OnePerTile(costs.Length, tiles.Length, nameof(costs));
            tac_reach_lists raw = Lists(allTiles);
            uint count;
            using (Call.Begin())
                fixed (TilePos* firstTile = &GetReference(tiles))
                fixed (int* firstCost = &GetReference(costs), firstTurn = &GetReference(turns))
                {
                    if (firstTurn != null) OnePerTile(turns.Length, tiles.Length, nameof(turns));
                    raw.tiles = (tac_pos*)firstTile;
                    raw.costs = firstCost;
                    raw.turns = firstTurn;
                    Check(tac_reach_list(Handle, &raw, (uint)tiles.Length, &count));
                }
            return (int)count;
        }

        /// <summary>Writes every tile's cost, or Tac.Unreachable.</summary>
        public void Export(Cells<long> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (long* first = &GetReference(into.Items))
                {
                    Check(tac_reach_export(Handle, (int*)first, layout.Size, &layout.Strides));
                    Totals.Widen(first, Grid.TileCount);
                }
        }

        /// <summary>The same in 32 bits, which is quicker. Tac.Unreachable is the greatest int.</summary>
        public void Export(Cells<int> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (int* first = &GetReference(into.Items))
                    Check(tac_reach_export(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's cost, or Tac.Unreachable, by rows.</summary>
        public long[] Export()
        {
            var costs = new long[Grid.TileCount];
            Export(costs);
            return costs;
        }

        /// <summary>
        /// Adds weights[c] to the cell of each tile reached at a cost c, which includes the whole budgets
        /// of the turns before. Sums saturate.
        /// </summary>
        public void AddInfluence(ReadOnlySpan<int> weights, Cells<int> cells)
        {
            CellLayout layout = cells.ToWrite(Grid, sizeof(int), nameof(cells));
            using (Call.Begin())
                fixed (int* table = &GetReference(weights), first = &GetReference(cells.Items))
                {
                    Check(tac_reach_add_influence(
                        Handle, table, (uint)weights.Length, first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>The cheapest or the safest walk to a tile, or null if it is not reached.</summary>
        public TilePath PathTo(TilePos to, TilePath into = null)
        {
            using (Call.Begin())
            {
                int cost = tac_reach_cost(Handle, to.Raw);
                if (cost == TAC_UNREACHABLE) return null;
                into = TilePath.OrNew(into, Grid);
                return into.Filled(tac_reach_path(Handle, to.Raw, into.Handle), cost);
            }
        }

        /// <summary>As PathTo, for a walk that ends with this facing.</summary>
        public TilePath FacingPathTo(TilePos to, Direction facing, TilePath into = null)
        {
            long cost = FacingCost(to, facing);
            if (cost == TAC_UNREACHABLE) return null;
            into = TilePath.OrNew(into, Grid);
            int status;
            using (Call.Begin()) status = tac_reach_facing_path(Handle, to.Raw, (int)facing, into.Handle);
            return into.Filled(status, (int)cost);
        }

        /// <summary>
        /// Every strike on the targets by the piece's weapons from these stops: by target, then by
        /// weapon with its Shape first, then by the stop's (y, x).
        /// </summary>
        public List<Strike> Strikes(Piece piece, ReadOnlySpan<TilePos> targets,
            List<Strike> into = null)
        {
            using (Call call = Call.Begin())
                fixed (TilePos* first = &GetReference(targets))
                {
                    tac_piece raw;
                    Given(piece, nameof(piece)).WriteArmed(&raw, call);
                    var list = new Listing(call, sizeof(Strike));
                    while (list.Outgrown(tac_reach_strikes(call.Context, Handle, &raw, (tac_pos*)first,
                        (uint)targets.Length, (tac_strike*)list.Items, list.Capacity, &list.Count))) { }
                    return list.ToList(into);
                }
        }

        internal override void Destroy(void* released) => tac_reach_destroy((tac_reach*)released);

        private static tac_reach_lists Lists(bool allTiles) => new tac_reach_lists
        {
            size = (uint)sizeof(tac_reach_lists),
            flags = Flag(allTiles, TAC_REACH_ALL_TILES),
        };
    }
}
