using System;
using System.Collections.Generic;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// What one side can strike: an id and an area for each piece, in the order of adding. An area is
    /// a snapshot, so replace or update it after a move.
    /// </summary>
    public sealed unsafe partial class Threats : GridObject
    {
        /// <summary>A side with no threats.</summary>
        public Threats(TileGrid grid) : base(grid)
        {
            tac_threats* made;
            using (Call.Begin()) Check(tac_threats_create(grid.Handle, &made));
            Own(made, grid.TileCount / 4);
            Zone = new TileMask(this, tac_threats_zone(made));
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_threats* Handle => (tac_threats*)Address;

        /// <summary>The union of the areas: a read-only set that follows the side.</summary>
        public TileMask Zone { get; }

        /// <summary>The number of threats.</summary>
        public int Count
        {
            get { using (Call.Begin()) return tac_threats_count(Handle); }
        }

        /// <summary>Adds all that a piece can strike, or throws TacStatus.DuplicateId.</summary>
        public void Add(Piece piece)
        {
            using (Call call = Call.Begin())
                Added(tac_threats_add(call.Context, Handle, Armed(piece, call)));
        }

        /// <summary>Adds all of the pieces, or none if one fails.</summary>
        public void Add(IReadOnlyList<Piece> pieces)
        {
            using (Call call = Call.Begin())
            {
                tac_piece* raw = Piece.WriteAll(pieces, call, out uint count);
                Added(tac_threats_add_all(call.Context, Handle, raw, count, 0));
            }
        }

        /// <summary>Adds a copy of the game's own area.</summary>
        public void Add(int id, TileMask area)
        {
            Given(area, nameof(area));
            using (Call call = Call.Begin())
                Check(tac_threats_add_area(call.Context, Handle, unchecked((uint)id), area.Handle));
        }

        /// <summary>Recomputes the threat with the piece's id, or throws TacStatus.UnknownId.</summary>
        public void Replace(Piece piece)
        {
            using (Call call = Call.Begin())
                Check(tac_threats_replace(call.Context, Handle, Armed(piece, call)));
        }

        /// <summary>Replaces a threat with a copy of the game's own area.</summary>
        public void Replace(int id, TileMask area)
        {
            Given(area, nameof(area));
            using (Call call = Call.Begin())
                Check(tac_threats_replace_area(call.Context, Handle, unchecked((uint)id), area.Handle));
        }

        /// <summary>
        /// Brings the pieces' threats up to date, and returns how many it replaced. It sees which pieces,
        /// cost maps and heights have changed; <paramref name="changed"/> has the tiles at which a set,
        /// the walls or the cover that they use have.
        /// </summary>
        public int Update(IReadOnlyList<Piece> pieces, ReadOnlySpan<TilePos> changed)
        {
            using (Call call = Call.Begin())
                fixed (TilePos* first = &GetReference(changed))
                {
                    tac_piece* raw = Piece.WriteAll(pieces, call, out uint count);
                    return Check(tac_threats_update(
                        call.Context, Handle, raw, count, 0, (tac_pos*)first, (uint)changed.Length));
                }
        }

        /// <summary>Removes one threat, or throws TacStatus.UnknownId.</summary>
        public void Remove(int id)
        {
            using (Call call = Call.Begin())
                Check(tac_threats_remove(call.Context, Handle, unchecked((uint)id)));
        }

        /// <summary>Removes every threat, and keeps the memory.</summary>
        public void Clear()
        {
            using (Call.Begin()) Check(tac_threats_clear(Handle));
        }

        /// <summary>The ids, in order.</summary>
        public List<int> Ids(List<int> into = null)
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(int));
                while (list.Outgrown(
                    tac_threats_list(Handle, (uint*)list.Items, list.Capacity, &list.Count))) { }
                return list.ToList(into);
            }
        }

        /// <summary>One threat's area.</summary>
        public TileMask Area(int id, TileMask into = null)
        {
            into = TileMask.OrNew(into, Grid);
            using (Call call = Call.Begin())
                Check(tac_threats_area(call.Context, Handle, unchecked((uint)id), into.Writable));
            return into;
        }

        /// <summary>A side with the same threats, and all that Update knows of them.</summary>
        public Threats Copy(Threats into = null)
        {
            into = into ?? new Threats(Grid.Living);
            using (Call.Begin()) Check(tac_threats_copy(into.Handle, Handle));
            return into;
        }

        internal override void Destroy(void* released) => tac_threats_destroy((tac_threats*)released);

        private static void Added(int status) =>
            Advised(status, TAC_ERR_DUPLICATE_ID, "ids default to 0, so give each piece its own");

        private static tac_piece* Armed(Piece piece, Call call)
        {
            var raw = (tac_piece*)call.Scratch.Take(1, sizeof(tac_piece));
            Given(piece, nameof(piece)).WriteArmed(raw, call);
            return raw;
        }
    }
}
