using System;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A shape, with rules about where it fires from and what stops it.</summary>
    public sealed unsafe class Weapon
    {
        /// <summary>
        /// A weapon that keeps alive what it names. Each option is the property of its name. Heights go
        /// with above, below or rangePer, and cover with a coverLimit.
        /// </summary>
        public Weapon(Shape shape, bool fromStart = false, TileMask from = null,
            Obstacles obstacles = null, int cost = 0, Heights heights = null, int? above = null,
            int? below = null, int? rangePer = null, Cover cover = null, int? coverLimit = null)
        {
            bool readsHeights = above.HasValue || below.HasValue || rangePer.HasValue;
            Needed(readsHeights && heights == null, nameof(heights), "above, below and rangePer");
            if (heights != null && !readsHeights)
            {
                throw new ArgumentException("Give above, below or rangePer too. For hills to stop a "
                    + "shot, give the heights to the obstacles.", nameof(heights));
            }
            Needed(coverLimit.HasValue && cover == null, nameof(cover), nameof(coverLimit));
            Needed(cover != null && !coverLimit.HasValue, nameof(coverLimit), nameof(cover));
            Shape = Given(shape, nameof(shape));
            FromStart = fromStart;
            From = from;
            Obstacles = obstacles;
            Cost = (int)Natural(cost, nameof(cost));
            Heights = heights;
            Above = WithinOrNone(above, 0, int.MaxValue, nameof(above));
            Below = WithinOrNone(below, 0, int.MaxValue, nameof(below));
            RangePer = WithinOrNone(rangePer, 1, int.MaxValue, nameof(rangePer));
            Cover = cover;
            CoverLimit = WithinOrNone(coverLimit, 0, TAC_MAX_COVER, nameof(coverLimit));
            Supported(!rangePer.HasValue || !shape.IsByOffsets, "rangePer needs a shape of ranges");
        }

        /// <summary>The tiles that it covers.</summary>
        public Shape Shape { get; }

        /// <summary>Whether it fires only from where the piece starts, like artillery.</summary>
        public bool FromStart { get; }

        /// <summary>If not null, it fires only from the stops in this set.</summary>
        public TileMask From { get; }

        /// <summary>If not null, it needs a line of fire past these.</summary>
        public Obstacles Obstacles { get; }

        /// <summary>It fires only from the stops where this much of a turn's budget is left.</summary>
        public int Cost { get; }

        /// <summary>What Above, Below and RangePer go by. Only Obstacles stop a line.</summary>
        public Heights Heights { get; }

        /// <summary>If not null, a target stands at most this much higher than the stop.</summary>
        public int? Above { get; }

        /// <summary>If not null, a target stands at most this much lower than the stop.</summary>
        public int? Below { get; }

        /// <summary>If not null, each such drop adds 1 to the range, and each such rise takes 1.</summary>
        public int? RangePer { get; }

        /// <summary>What CoverLimit goes by.</summary>
        public Cover Cover { get; }

        /// <summary>If not null, the most cover that a target may have against the stop; 0 flanks.</summary>
        public int? CoverLimit { get; }

        /// <summary>The tiles struck from any of the stops, under all the weapon's rules.</summary>
        public TileMask Area(TileMask stops, TileMask into = null)
        {
            into = TileMask.OrNew(into, Shape.Grid);
            using (Call call = Call.Begin())
            {
                tac_weapon raw = WithoutPiece(call);
                return into.After(
                    tac_weapon_area(call.Context, &raw, Given(stops, nameof(stops)).Handle, into.Writable));
            }
        }

        /// <summary>Those of the stops from which the target is struck, under all its rules.</summary>
        public TileMask FiringTiles(TileMask stops, TilePos target, TileMask into = null)
        {
            into = TileMask.OrNew(into, Shape.Grid);
            using (Call call = Call.Begin())
            {
                tac_weapon raw = WithoutPiece(call);
                return into.After(tac_weapon_firing_tiles(
                    call.Context, &raw, Given(stops, nameof(stops)).Handle, target.Raw, into.Writable));
            }
        }

        internal tac_weapon Raw(Call call) => new tac_weapon
        {
            size = (uint)sizeof(tac_weapon),
            flags = Flag(FromStart, TAC_WEAPON_FROM_START) | Flag(Above.HasValue, TAC_WEAPON_LIMITS_ABOVE)
                | Flag(Below.HasValue, TAC_WEAPON_LIMITS_BELOW),
            shape = Shape.Handle,
            @from = TileMask.Optional(From),
            obstacles = Obstacles.Optional(Obstacles, call),
            cost = (uint)Cost,
            heights = Heights.Optional(Heights),
            above = (uint)Above.GetValueOrDefault(),
            below = (uint)Below.GetValueOrDefault(),
            range_per = (uint)RangePer.GetValueOrDefault(),
            cover = Cover.Optional(Cover),
            cover_limit = (uint)CoverLimit.GetValueOrDefault(),
        };

        private static int? WithinOrNone(int? value, int least, int most, string name) =>
            value.HasValue ? (int?)Within(value.Value, least, most, name) : null;

        private tac_weapon WithoutPiece(Call call)
        {
            Supported(!FromStart && Cost == 0, "fromStart and cost need a piece, so use its strikes");
            return Raw(call);
        }
    }
}
