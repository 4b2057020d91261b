using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;

namespace Tacgrid
{
    /// <summary>
    /// Terrain or heights: a byte for every tile, which cost maps can follow. Changing it changes those
    /// maps too.
    /// </summary>
    public abstract unsafe class GroundLayer : GridObject
    {
        internal GroundLayer(TileGrid grid, int greatest) : base(grid) => Greatest = greatest;

        internal int Greatest { get; }

        internal FollowerLock Followers { get; } = new FollowerLock();

        /// <summary>The kind or the height of a tile of the grid.</summary>
        public int this[TilePos at]
        {
            get { using (Call.Begin()) return Check(RawGet(at.Raw)); }
            set
            {
                uint cell = Within(value, 0, Greatest, nameof(value));
                using (Call.Begin())
                using (Followers.Hold()) Check(RawSet(at.Raw, cell));
            }
        }

        /// <summary>The kind or the height of a tile of the grid.</summary>
        public int this[int x, int y]
        {
            get => this[new TilePos(x, y)];
            set => this[new TilePos(x, y)] = value;
        }

        /// <summary>Sets every tile.</summary>
        public void Import(Cells<byte> cells)
        {
            CellLayout layout = cells.ToRead(Grid, sizeof(byte), nameof(cells));
            using (Call.Begin())
            using (Followers.Hold())
                fixed (byte* first = &GetReference(cells.Items))
                    Check(RawImport(first, layout.Size, &layout.Strides));
        }

        /// <summary>Writes every tile.</summary>
        public void Export(Cells<byte> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(byte), nameof(into));
            using (Call.Begin())
                fixed (byte* first = &GetReference(into.Items))
                    Check(RawExport(first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile, by rows.</summary>
        public byte[] Export()
        {
            var cells = new byte[Grid.TileCount];
            Export(cells);
            return cells;
        }

        internal abstract int RawGet(tac_pos at);

        internal abstract int RawSet(tac_pos at, uint cell);

        internal abstract int RawImport(byte* cells, ulong size, tac_strides* strides);

        internal abstract int RawExport(byte* cells, ulong size, tac_strides* strides);
    }
}
