using System;
using System.Collections;
using System.Collections.Generic;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A set of tiles, at one bit each. It lists them in (y, x) order.</summary>
    public sealed unsafe class TileMask : GridObject, IReadOnlyCollection<TilePos>
    {
        /// <summary>An empty set, or one of the tiles whose cell is true.</summary>
        public TileMask(TileGrid grid, Cells<bool> cells = default(Cells<bool>)) : base(grid)
        {
            tac_set* made;
            using (Call.Begin()) Check(tac_set_create(grid.Handle, &made));
            Own(made, grid.TileCount / 8);
            if (cells.IsGiven) Import(cells);
        }

        /// <summary>A set of these tiles, which must be on the grid.</summary>
        public TileMask(TileGrid grid, IEnumerable<TilePos> tiles) : this(grid)
        {
            foreach (TilePos at in Given(tiles, nameof(tiles))) Add(at);
        }

        internal TileMask(GridObject owner, tac_set* lent) : base(owner.Grid) => Borrow(lent, owner);

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_set* Handle => (tac_set*)Address;

        /// <summary>
        /// Whether a reach or a side owns the set. It then follows its owner and keeps it alive, and
        /// changing it is an InvalidOperationException.
        /// </summary>
        public bool IsReadOnly => IsBorrowed;

        /// <summary>The number of tiles, counted afresh each time.</summary>
        public int Count
        {
            get { using (Call.Begin()) return tac_set_count(Handle); }
        }

        internal tac_set* Writable => IsBorrowed
            ? throw new InvalidOperationException("The set is read-only: change a Copy() of it.")
            : Handle;

        /// <summary>Whether the set holds a tile, which may be off the grid.</summary>
        public bool Contains(TilePos at)
        {
            using (Call.Begin()) return tac_set_contains(Handle, at.Raw) != 0;
        }

        /// <summary>Adds a tile of the grid.</summary>
        public void Add(TilePos at)
        {
            using (Call.Begin()) Check(tac_set_add(Writable, at.Raw));
        }

        /// <summary>Adds all the tiles, or none if one is off the grid.</summary>
        public void Add(ReadOnlySpan<TilePos> tiles)
        {
            using (Call.Begin())
                fixed (TilePos* first = &GetReference(tiles))
                    Check(tac_set_add_all(Writable, (tac_pos*)first, (uint)tiles.Length));
        }

        /// <summary>Removes a tile of the grid, if it is there.</summary>
        public void Remove(TilePos at)
        {
            using (Call.Begin()) Check(tac_set_remove(Writable, at.Raw));
        }

        /// <summary>Removes every tile.</summary>
        public void Clear()
        {
            using (Call.Begin()) Check(tac_set_clear(Writable));
        }

        /// <summary>Whether both sets hold the same tiles.</summary>
        public bool SetEquals(TileMask other)
        {
            using (Call.Begin()) return Check(tac_set_equals(Handle, Other(other))) != 0;
        }

        /// <summary>A set of the same tiles.</summary>
        public TileMask Copy(TileMask into = null)
        {
            into = OrNew(into, Grid);
            using (Call.Begin()) Check(tac_set_copy(into.Writable, Handle));
            return into;
        }

        /// <summary>Adds the other set's tiles, and returns this set.</summary>
        public TileMask UnionWith(TileMask other)
        {
            using (Call.Begin()) return After(tac_set_union(Writable, Other(other)));
        }

        /// <summary>Keeps only the tiles that the other set has too, and returns this set.</summary>
        public TileMask IntersectWith(TileMask other)
        {
            using (Call.Begin()) return After(tac_set_intersect(Writable, Other(other)));
        }

        /// <summary>Removes the other set's tiles, and returns this set.</summary>
        public TileMask ExceptWith(TileMask other)
        {
            using (Call.Begin()) return After(tac_set_subtract(Writable, Other(other)));
        }

        /// <summary>Replaces the tiles with the rest of the grid, and returns this set.</summary>
        public TileMask Invert()
        {
            using (Call.Begin()) return After(tac_set_invert(Writable));
        }

        /// <summary>Adds every tile's neighbours, some times over, and returns this set.</summary>
        public TileMask Dilate(int steps = 1)
        {
            using (Call call = Call.Begin())
                return After(tac_set_dilate(call.Context, Writable, Natural(steps, nameof(steps))));
        }

        /// <summary>Removes the tiles on the set's rim, some times over, and returns this set.</summary>
        public TileMask Erode(int steps = 1)
        {
            using (Call call = Call.Begin())
                return After(tac_set_erode(call.Context, Writable, Natural(steps, nameof(steps))));
        }

        /// <summary>Every tile next to one of these, ready to be <see cref="Piece.Halts"/>.</summary>
        public TileMask ZoneOfControl(TileMask into = null)
        {
            into = OrNew(into, Grid);
            using (Call call = Call.Begin())
                return into.After(tac_set_zone_of_control(call.Context, into.Writable, Handle));
        }

        /// <summary>Replaces the set with the tiles whose cell is true.</summary>
        public void Import(Cells<bool> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(bool), nameof(cells));
            using (Call.Begin())
                fixed (bool* first = &GetReference(cells.Items))
                    Check(tac_set_import(Writable, (byte*)first, layout.Size, &layout.Strides));
        }

        /// <summary>Writes for every tile whether the set holds it.</summary>
        public void Export(Cells<bool> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(bool), nameof(into));
            using (Call.Begin())
                fixed (bool* first = &GetReference(into.Items))
                    Check(tac_set_export(Handle, (byte*)first, layout.Size, &layout.Strides));
        }

        /// <summary>For every tile, by rows, whether the set holds it.</summary>
        public bool[] Export()
        {
            var cells = new bool[Grid.TileCount];
            Export(cells);
            return cells;
        }

        /// <summary>All the tiles in one call, which is quicker than foreach.</summary>
        public List<TilePos> ToList(List<TilePos> into = null)
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(TilePos));
                while (list.Outgrown(
                    tac_set_list(Handle, (tac_pos*)list.Items, list.Capacity, &list.Count))) { }
                return list.ToList(into);
            }
        }

        /// <summary>Serves foreach without garbage. The set may change along the way.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<TilePos> IEnumerable<TilePos>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal static tac_set* Optional(TileMask set) => set == null ? null : set.Handle;

        internal static TileMask OrNew(TileMask into, TileGrid grid) =>
            into ?? new TileMask(grid.Living);

        internal TileMask After(int status)
        {
            Check(status);
            return this;
        }

        internal override void Destroy(void* released) => tac_set_destroy((tac_set*)released);

        private static tac_set* Other(TileMask other) => Given(other, nameof(other)).Handle;

        /// <summary>Walks a set in (y, x) order.</summary>
        public struct Enumerator : IEnumerator<TilePos>
        {
            private readonly TileMask set;

            internal Enumerator(TileMask set) : this()
            {
                this.set = set;
                Reset();
            }

            /// <inheritdoc/>
            public TilePos Current { get; private set; }

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                TilePos at = Current;
                int found;
                using (Call.Begin()) found = tac_set_next(set.Handle, (tac_pos*)&at);
                Current = at;
                return found != 0;
            }

            /// <inheritdoc/>
            public void Reset() => Current = new TilePos(-1, -1);

            /// <inheritdoc/>
            public void Dispose() { }
        }
    }
}
