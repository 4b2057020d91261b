using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// Tables of one cost map that make its long routes several times faster, in up to 125 bytes a tile.
    /// A route costs the same with it as without, and does without while the atlas is behind the map.
    /// </summary>
    public sealed unsafe class Atlas : GridObject
    {
        /// <summary>An atlas of no map, until the first update.</summary>
        public Atlas(TileGrid grid) : base(grid)
        {
            tac_atlas* made;
            using (Call.Begin()) Check(tac_atlas_create(grid.Handle, &made));
            Own(made, 60L * grid.TileCount);
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_atlas* Handle => (tac_atlas*)Address;

        /// <summary>
        /// Makes it the atlas of a map as that is now. Returns how many cells of 15 x 15 tiles it made
        /// anew, which is also 0 for a map that it cannot serve, such as one that wraps or has links.
        /// </summary>
        public int Update(Costs costs)
        {
            using (Call call = Call.Begin())
                return Check(tac_atlas_update(call.Context, Handle, Given(costs, nameof(costs)).Handle));
        }

        internal override void Destroy(void* released) => tac_atlas_destroy((tac_atlas*)released);
    }
}
