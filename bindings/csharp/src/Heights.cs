using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A height of 0 to 255 for every tile, for cost maps, weapons and obstacles.</summary>
    public sealed unsafe class Heights : GroundLayer
    {
        /// <summary>Ground of these heights, or without cells all of height 0.</summary>
        public Heights(TileGrid grid, Cells<byte> cells = default(Cells<byte>)) : base(grid, TAC_MAX_HEIGHT)
        {
            tac_heights* made;
            using (Call.Begin()) Check(tac_heights_create(grid.Handle, &made));
            Own(made, grid.TileCount);
            if (cells.IsGiven) Import(cells);
        }

        /// <summary>For the raw layer, with the same care as <see cref="TileTerrain.Handle"/>.</summary>
        public tac_heights* Handle => (tac_heights*)Address;

        /// <summary>Equal heights. Maps that follow <paramref name="into"/> take the changes.</summary>
        public Heights Copy(Heights into = null)
        {
            into = into ?? new Heights(Grid.Living);
            using (Call.Begin())
            using (into.Followers.Hold()) Check(tac_heights_copy(into.Handle, Handle));
            return into;
        }

        internal static tac_heights* Optional(Heights heights) => heights == null ? null : heights.Handle;

        internal override int RawGet(tac_pos at) => tac_heights_get(Handle, at);

        internal override int RawSet(tac_pos at, uint cell) => tac_heights_set(Handle, at, cell);

        internal override int RawImport(byte* cells, ulong size, tac_strides* strides) =>
            tac_heights_import(Handle, cells, size, strides);

        internal override int RawExport(byte* cells, ulong size, tac_strides* strides) =>
            tac_heights_export(Handle, cells, size, strides);

        internal override void Destroy(void* released)
        {
            using (Followers.Hold()) tac_heights_destroy((tac_heights*)released);
        }
    }
}
