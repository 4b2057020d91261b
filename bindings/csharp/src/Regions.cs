using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// Which tiles of a cost map are joined at all, by steps and links taken either way. Regions are
    /// numbered from 1 in the (y, x) order of their first tiles, so an update may renumber them. They
    /// stay valid whatever happens to their inputs.
    /// </summary>
    public sealed unsafe class Regions : GridObject
    {
        /// <summary>Regions with no tile in any, until the first update.</summary>
        public Regions(TileGrid grid) : base(grid)
        {
            tac_regions* made;
            using (Call.Begin()) Check(tac_regions_create(grid.Handle, &made));
            Own(made, 3L * grid.TileCount);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_regions* Handle => (tac_regions*)Address;

        /// <summary>The number of regions, which is also the last one's.</summary>
        public int Count
        {
            get { using (Call.Begin()) return tac_regions_count(Handle); }
        }

        /// <summary>The region of any tile, or 0 if it is in none.</summary>
        public int this[TilePos at]
        {
            get { using (Call.Begin()) return tac_regions_get(Handle, at.Raw); }
        }

        /// <summary>The region of any tile, or 0 if it is in none.</summary>
        public int this[int x, int y] => this[new TilePos(x, y)];

        /// <summary>
        /// Makes them the regions of a map, and returns them. It sees what has changed since the last
        /// update. Blocked tiles are in no region, and with a footprint the tiles are its anchors.
        /// </summary>
        public Regions Update(Costs costs, TileMask blocked = null, Footprint footprint = default(Footprint))
        {
            using (Call call = Call.Begin())
            {
                var query = new tac_regions_query
                {
                    size = (uint)sizeof(tac_regions_query),
                    costs = Given(costs, nameof(costs)).Handle,
                    blocked = TileMask.Optional(blocked),
                    width = (uint)footprint.Width,
                    height = (uint)footprint.Height,
                };
                Check(tac_regions_update(call.Context, Handle, &query));
                return this;
            }
        }

        /// <summary>
        /// Whether both tiles are in one region. Where every step can be taken back, that tells whether
        /// there is a route.
        /// </summary>
        public bool Joined(TilePos one, TilePos other)
        {
            using (Call.Begin()) return tac_regions_joined(Handle, one.Raw, other.Raw) != 0;
        }

        /// <summary>The number of tiles in a region, which is from 1 to Count.</summary>
        public int Size(int region)
        {
            using (Call.Begin()) return Numbered(tac_regions_size(Handle, unchecked((uint)region)));
        }

        /// <summary>The tiles of a region, which is from 1 to Count.</summary>
        public TileMask Tiles(int region, TileMask into = null)
        {
            into = TileMask.OrNew(into, Grid);
            using (Call.Begin()) Numbered(tac_regions_tiles(Handle, unchecked((uint)region), into.Writable));
            return into;
        }

        /// <summary>Writes every tile's region, or 0.</summary>
        public void Export(Cells<int> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (int* first = &GetReference(into.Items))
                    Check(tac_regions_export(Handle, first, layout.Size, &layout.Strides));
        }

        /// <summary>Every tile's region, or 0, by rows.</summary>
        public int[] Export()
        {
            var regions = new int[Grid.TileCount];
            Export(regions);
            return regions;
        }

        /// <summary>Equal regions, which are up to date for whatever these are.</summary>
        public Regions Copy(Regions into = null)
        {
            into = into ?? new Regions(Grid.Living);
            using (Call.Begin()) Check(tac_regions_copy(into.Handle, Handle));
            return into;
        }

        internal override void Destroy(void* released) => tac_regions_destroy((tac_regions*)released);

        private static int Numbered(int status) =>
            Advised(status, TAC_ERR_UNKNOWN_ID, "regions are numbered from 1 to Count, and 0 means none");
    }
}
