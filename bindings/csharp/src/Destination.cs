using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>Where a route goes. A tile, a tuple (x, y) or a set of goals converts to it.</summary>
    public readonly struct Destination
    {
        private readonly TilePos? tile;
        private readonly TileMask goals;

        private Destination(TilePos? tile, TileMask goals)
        {
            this.tile = tile;
            this.goals = goals;
        }

        /// <summary>One tile.</summary>
        public static implicit operator Destination(TilePos to) => new Destination(to, null);

        /// <summary>One tile.</summary>
        public static implicit operator Destination((int X, int Y) to) =>
            new Destination(new TilePos(to.X, to.Y), null);

        /// <summary>Whichever of these tiles is cheapest to get to.</summary>
        public static implicit operator Destination(TileMask to) =>
            new Destination(null, Given(to, nameof(to)));

        internal unsafe tac_route_query Query(
            Call call, int range, bool nearest, int? workLimit, Obstacles obstacles, Regions regions)
        {
            Assigned(tile.HasValue || goals != null, "The Destination", "to");
            return new tac_route_query
            {
                size = (uint)sizeof(tac_route_query),
                flags = Flag(nearest, TAC_ROUTE_NEAREST),
                to = tile.GetValueOrDefault().Raw,
                goals = TileMask.Optional(goals),
                range = Natural(range, nameof(range)),
                work_limit = PositiveOrNone(workLimit, nameof(workLimit)),
                obstacles = Obstacles.Optional(obstacles, call),
                regions = regions == null ? null : regions.Handle,
            };
        }
    }
}
