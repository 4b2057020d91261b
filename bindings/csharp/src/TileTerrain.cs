using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// A kind for every tile, which cost maps can follow. Changing it changes those maps too.
    /// </summary>
    public sealed unsafe class TileTerrain : GridObject
    {
        /// <summary>Terrain of 1 to 255 kinds. Without cells, every tile is of kind 0.</summary>
        public TileTerrain(TileGrid grid, int kindCount, Cells<byte> cells = default(Cells<byte>))
            : base(grid)
        {
            KindCount = (int)Within(kindCount, 1, TAC_MAX_KINDS, nameof(kindCount));
            tac_terrain* made;
            using (Call.Begin()) Check(tac_terrain_create(grid.Handle, (uint)kindCount, &made));
            Own(made, grid.TileCount);
            if (cells.IsGiven) Import(cells);
        }

        /// <summary>The kinds are 0 to one less than this.</summary>
        public int KindCount { get; }

        /// <summary>
        /// For the raw layer. Keep this object alive while you use it; to edit through it, keep the
        /// cost maps that follow it alive too.
        /// </summary>
        public tac_terrain* Handle => (tac_terrain*)Address;

        /// <summary>
        /// Held by all that touches C's list of the maps that follow the terrain, since another thread
        /// may destroy one of them, or the terrain, at any time.
        /// </summary>
        internal object Followers { get; } = new object();

        /// <summary>The kind of a tile of the grid.</summary>
        public int this[TilePos at]
        {
            get { using (Call.Begin()) return Check(tac_terrain_get(Handle, at.Raw)); }
            set
            {
                uint kind = Within(value, 0, KindCount - 1, nameof(value));
                using (Call.Begin())
                    lock (Followers) Check(tac_terrain_set(Handle, at.Raw, kind));
            }
        }

        /// <summary>The kind of a tile of the grid.</summary>
        public int this[int x, int y]
        {
            get => this[new TilePos(x, y)];
            set => this[new TilePos(x, y)] = value;
        }

        /// <summary>Sets every tile's kind.</summary>
        public void Import(Cells<byte> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(byte), nameof(cells));
            using (Call.Begin())
                fixed (byte* first = &GetReference(cells.Items))
                    lock (Followers)
                        Check(tac_terrain_import(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Writes every tile's kind.</summary>
        public void Export(Cells<byte> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(byte), nameof(into));
            using (Call.Begin())
                fixed (byte* first = &GetReference(into.Items))
                    Check(tac_terrain_export(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's kind, by rows.</summary>
        public byte[] Export()
        {
            var kinds = new byte[Grid.TileCount];
            Export(kinds);
            return kinds;
        }

        internal override void Destroy(void* released)
        {
            lock (Followers) tac_terrain_destroy((tac_terrain*)released);
        }
    }
}
