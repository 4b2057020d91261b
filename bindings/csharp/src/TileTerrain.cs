using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A kind for every tile, for cost maps and for sight.</summary>
    public sealed unsafe class TileTerrain : GroundLayer
    {
        /// <summary>Terrain of 1 to 255 kinds. Without cells, every tile is of kind 0.</summary>
        public TileTerrain(TileGrid grid, int kindCount, Cells<byte> cells = default(Cells<byte>))
            : base(grid, (int)Within(kindCount, 1, TAC_MAX_KINDS, nameof(kindCount)) - 1)
        {
            tac_terrain* made;
            using (Call.Begin()) Check(tac_terrain_create(grid.Handle, (uint)kindCount, &made));
            Own(made, grid.TileCount);
            if (cells.IsGiven) Import(cells);
        }

        /// <summary>The kinds are 0 to one less than this.</summary>
        public int KindCount => Greatest + 1;

        /// <summary>
        /// For the raw layer. Keep this object alive while you use it; to edit through it, keep the
        /// cost maps that follow it alive too.
        /// </summary>
        public tac_terrain* Handle => (tac_terrain*)Address;

        /// <summary>Equal terrain. Maps that follow <paramref name="into"/> take the changes.</summary>
        public TileTerrain Copy(TileTerrain into = null)
        {
            into = into ?? new TileTerrain(Grid.Living, KindCount);
            using (Call.Begin())
            using (into.Followers.Hold())
            {
                Advised(tac_terrain_copy(into.Handle, Handle), TAC_ERR_COUNT_MISMATCH,
                    "both terrains must have the same KindCount");
            }
            return into;
        }

        internal override int RawGet(tac_pos at) => tac_terrain_get(Handle, at);

        internal override int RawSet(tac_pos at, uint cell) => tac_terrain_set(Handle, at, cell);

        internal override int RawImport(byte* cells, ulong size, tac_strides* strides) =>
            tac_terrain_import(Handle, cells, size, strides);

        internal override int RawExport(byte* cells, ulong size, tac_strides* strides) =>
            tac_terrain_export(Handle, cells, size, strides);

        internal override void Destroy(void* released)
        {
            using (Followers.Hold()) tac_terrain_destroy((tac_terrain*)released);
        }
    }
}
