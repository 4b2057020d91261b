using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A shape, with rules about where it fires from and what stops it.</summary>
    public sealed class Weapon
    {
        /// <summary>A weapon that keeps its shape, set and obstacles alive.</summary>
        public Weapon(Shape shape, bool fromStart = false, TileMask from = null,
            Obstacles obstacles = null, int cost = 0)
        {
            Shape = Given(shape, nameof(shape));
            FromStart = fromStart;
            From = from;
            Obstacles = obstacles;
            Cost = (int)Natural(cost, nameof(cost));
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

        internal unsafe tac_weapon Raw(Call call) => new tac_weapon
        {
            size = (uint)sizeof(tac_weapon),
            flags = Flag(FromStart, TAC_WEAPON_FROM_START),
            shape = Shape.Handle,
            @from = TileMask.Optional(From),
            obstacles = Obstacles.Optional(Obstacles, call),
            cost = (uint)Cost,
        };
    }
}
