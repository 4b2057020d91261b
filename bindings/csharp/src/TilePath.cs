using System;
using System.Collections;
using System.Collections.Generic;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// A list of tiles, both ends included. Tiles that follow each other are neighbours, except across
    /// a link. A query that finds no path leaves the one that you passed alone.
    /// </summary>
    public sealed unsafe class TilePath : GridObject, IReadOnlyList<TilePos>
    {
        /// <summary>A path of these tiles, or an empty one for queries to fill.</summary>
        public TilePath(TileGrid grid, ReadOnlySpan<TilePos> tiles = default(ReadOnlySpan<TilePos>))
            : base(grid)
        {
            tac_path* made;
            using (Call.Begin())
                fixed (TilePos* first = &GetReference(tiles))
                {
                    Check(tac_path_create(grid.Handle, &made));
                    Own(made);
                    if (tiles.IsEmpty) return;
                    Check(tac_path_assign_with_jumps(made, (tac_pos*)first, (uint)tiles.Length));
                }
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_path* Handle => (tac_path*)Address;

        /// <summary>The number of tiles.</summary>
        public int Count
        {
            get { using (Call.Begin()) return tac_path_count(Handle); }
        }

        /// <summary>
        /// The cost that a route or a reach found, which in turns is that of the last one. It is null
        /// for any other path, and once this one is changed: see <see cref="CostOn"/>.
        /// </summary>
        public int? Cost { get; private set; }

        /// <summary>
        /// How far out of range a route with <c>nearest</c> ended, or 1 if it lacks only a line of fire.
        /// Otherwise 0.
        /// </summary>
        public int Shortfall { get; private set; }

        /// <summary>One of the tiles.</summary>
        public TilePos this[int index] => TryGet(index, out TilePos at)
            ? at
            : throw new ArgumentOutOfRangeException(nameof(index), index, $"There are {Count} tiles.");

        /// <summary>All the tiles in one call, which is quicker than foreach.</summary>
        public List<TilePos> ToList(List<TilePos> into = null)
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(TilePos));
                while (list.Outgrown(
                    tac_path_list(Handle, (tac_pos*)list.Items, list.Capacity, &list.Count))) { }
                return list.ToList(into);
            }
        }

        /// <summary>For each turn, the index of the tile on which it ends.</summary>
        public List<int> TurnEnds(List<int> into = null)
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(int));
                while (list.Outgrown(
                    tac_path_turn_ends(Handle, (uint*)list.Items, list.Capacity, &list.Count))) { }
                return list.ToList(into);
            }
        }

        /// <summary>
        /// For each tile, the way that the piece faces as it leaves; for the last, as it ends. A step
        /// against that is in reverse. The path must have been found or cut with a gait that faces.
        /// </summary>
        public List<Direction> Facings(List<Direction> into = null)
        {
            using (Call call = Call.Begin())
            {
                int count = tac_path_count(Handle);
                var list = new Listing(call, sizeof(Direction), count);
                Advised(tac_path_facings(Handle, (byte*)list.Items, list.Capacity, &list.Count),
                    TAC_ERR_EMPTY, "only a path that was found or cut with Gait.Faces has facings");
                return list.ToList(into);
            }
        }

        /// <summary>The cost of walking it on a map, with any gait, or null if a step is forbidden.</summary>
        public int? CostOn(Costs costs)
        {
            int cost;
            using (Call.Begin()) cost = tac_path_cost(Handle, Given(costs, nameof(costs)).Handle);
            return Found(cost) ? cost : (int?)null;
        }

        /// <summary>The number of steps before the first that enters a blocked tile.</summary>
        public int ClearSteps(TileMask blocked)
        {
            Given(blocked, nameof(blocked));
            using (Call.Begin()) return Check(tac_path_clear_steps(Handle, blocked.Handle));
        }

        /// <summary>Reverses the path in place, makes it one turn, and returns it.</summary>
        public TilePath Reverse()
        {
            using (Call.Begin()) return Filled(tac_path_reverse(Handle));
        }

        /// <summary>Cuts the path before a step that is forbidden or over budget, and returns it.</summary>
        public TilePath Cut(Costs costs, int budget)
        {
            Given(costs, nameof(costs));
            using (Call.Begin())
                return Filled(tac_path_cut(Handle, costs.Handle, Natural(budget, nameof(budget))));
        }

        /// <summary>
        /// Cuts the path, which must begin where the piece does, at the furthest stop that the piece
        /// gets to under all its rules, and returns it.
        /// </summary>
        public TilePath CutToStop(Piece piece)
        {
            using (Call call = Call.Begin())
            {
                tac_piece raw;
                Given(piece, nameof(piece)).WriteMover(&raw, call);
                return Filled(tac_path_cut_to_stop(Handle, &raw));
            }
        }

        /// <summary>Pulls the piece's path toward the taut line at no more cost, and returns it.</summary>
        public TilePath Straighten(Piece piece)
        {
            using (Call call = Call.Begin())
            {
                tac_piece raw;
                Given(piece, nameof(piece)).WriteMover(&raw, call);
                return Filled(Advised(tac_path_straighten(Handle, &raw), TAC_ERR_UNSUPPORTED,
                    "the path is a safest walk, or the piece has a footprint that its rules do not allow"));
            }
        }

        /// <summary>Tells a walker on or beside the path where to go. Keep one cursor for each.</summary>
        public Following Follow(TilePos at, ref PathCursor cursor, out TilePos next)
        {
            var raw = new tac_cursor
            {
                index = unchecked((uint)cursor.Index),
                heading = (uint)(cursor.Backward ? TAC_BACKWARD : TAC_FORWARD),
            };
            TilePos to = Grid.Wrapped(at);
            int outcome;
            using (Call.Begin()) outcome = Check(tac_path_follow(Handle, at.Raw, &raw, (tac_pos*)&to));
            cursor.Index = unchecked((int)raw.index);
            next = to;
            return (Following)outcome;
        }

        /// <summary>The tiles in a compact form, which every later release reads on any machine.</summary>
        public byte[] Save()
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(byte));
                while (list.Outgrown(
                    tac_path_save(Handle, (byte*)list.Items, list.Capacity, &list.Count))) { }
                return new Span<byte>(list.Items, (int)list.Count).ToArray();
            }
        }

        /// <summary>Writes the saved form and returns its length, or throws TacStatus.Buffer.</summary>
        public int Save(Span<byte> into)
        {
            uint count;
            using (Call.Begin())
                fixed (byte* first = &GetReference(into))
                    Check(tac_path_save(Handle, first, (uint)into.Length, &count));
            return (int)count;
        }

        /// <summary>Replaces the path with a saved one of the same topology, and returns it.</summary>
        public TilePath Load(ReadOnlySpan<byte> saved)
        {
            using (Call.Begin())
                fixed (byte* first = &GetReference(saved))
                    return Filled(tac_path_load(Handle, first, (uint)saved.Length));
        }

        /// <summary>Serves foreach without garbage.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<TilePos> IEnumerable<TilePos>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static TilePath OrNew(TilePath into, TileGrid grid) =>
            into ?? new TilePath(grid.Living);

        internal static TilePath Route(Call call, tac_route_query* query, TileGrid grid, TilePath into)
        {
            TilePath path = OrNew(into, grid);
            uint shortfall;
            query->shortfall = &shortfall;
            int cost = tac_route_find(call.Context, query, path.Handle);
            if (cost < 0 && into == null) path.Dispose();
            if (cost == TAC_ERR_STALE)
            {
                throw new TacException(TacStatus.Stale,
                    "update the regions with these costs, this footprint and no other blocked tiles");
            }
            return Found(cost) ? path.Filled(TAC_OK, cost, (int)shortfall) : null;
        }

        internal TilePath Filled(int status, int? cost = null, int shortfall = 0)
        {
            Check(status);
            Cost = cost;
            Shortfall = shortfall;
            return this;
        }

        internal override void Destroy(void* released) => tac_path_destroy((tac_path*)released);

        private bool TryGet(int index, out TilePos at)
        {
            var found = default(TilePos);
            int status;
            using (Call.Begin()) status = tac_path_get(Handle, unchecked((uint)index), (tac_pos*)&found);
            at = found;
            return status == TAC_OK;
        }

        /// <summary>Walks a path from its first tile.</summary>
        public struct Enumerator : IEnumerator<TilePos>
        {
            private readonly TilePath path;
            private int next;
            private TilePos current;

            internal Enumerator(TilePath path) : this() => this.path = path;

            /// <inheritdoc/>
            public TilePos Current => current;

            object IEnumerator.Current => current;

            /// <inheritdoc/>
            public bool MoveNext() => path.TryGet(next++, out current);

            /// <inheritdoc/>
            public void Reset() => next = 0;

            /// <inheritdoc/>
            public void Dispose() { }
        }
    }
}
