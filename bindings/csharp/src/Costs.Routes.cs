using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;

namespace Tacgrid
{
    // Routes that know nothing of turns.
    public sealed unsafe partial class Costs
    {
        /// <summary>A cheapest path, or null if there is none.</summary>
        /// <param name="from">Where it starts.</param>
        /// <param name="to">A tile, or any in a set.</param>
        /// <param name="range">It ends on any tile this near.</param>
        /// <param name="blocked">Tiles that it cannot enter.</param>
        /// <param name="nearest">One that cannot arrive ends as near as it can.</param>
        /// <param name="workLimit">A search that touches more tiles throws TacStatus.WorkLimit.</param>
        /// <param name="footprint">Makes the tiles the anchors of a large piece.</param>
        /// <param name="into">A path to fill.</param>
        /// <param name="obstacles">It arrives only where it has a line of fire past these.</param>
        /// <param name="extra">What a step onto each tile also pays, after factors.</param>
        /// <param name="gait">It also pays for its turning, or its diagonals alternate.</param>
        /// <param name="endFacing">With a gait that faces, how it must end.</param>
        /// <param name="regions">These must be up to date. A goal in another takes no search.</param>
        /// <param name="atlas">Makes a long route quicker to find.</param>
        public TilePath Route(TilePos from, Destination to, int range = 0, TileMask blocked = null,
            bool nearest = false, int? workLimit = null, Footprint footprint = default(Footprint),
            TilePath into = null, Obstacles obstacles = null, Cells<byte> extra = default(Cells<byte>),
            Gait? gait = null, Direction? endFacing = null, Regions regions = null, Atlas atlas = null)
        {
            CellLayout layout = extra.ToReadIfGiven(Grid, sizeof(byte), nameof(extra));
            if (endFacing.GetValueOrDefault() != Direction.None)
            {
                Supported(gait.HasValue && !gait.Value.DiagonalsMade.HasValue && !nearest,
                    "an endFacing needs a gait from Gait.Faces, and cannot go with nearest");
            }
            using (Call call = Call.Begin())
                fixed (byte* firstExtra = &GetReference(extra.Items))
                {
                    tac_route_query query = to.Query(call, range, nearest, workLimit, obstacles, regions);
                    query.from = from.Raw;
                    query.costs = Handle;
                    query.blocked = TileMask.Optional(blocked);
                    query.width = (uint)footprint.Width;
                    query.height = (uint)footprint.Height;
                    query.extra = firstExtra;
                    query.extra_size = layout.Size;
                    query.extra_strides = layout.Strides;
                    if (gait.HasValue) query.gait = gait.Value.Write(call, this, nameof(gait));
                    query.end_facing = (int)endFacing.GetValueOrDefault();
                    query.atlas = atlas == null ? null : atlas.Handle;
                    return TilePath.Route(call, &query, Grid, into);
                }
        }
    }
}
