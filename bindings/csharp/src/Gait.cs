using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// Makes a step depend on the walk so far: a facing, or diagonals that alternate. It serves one
    /// turn of a piece, and <see cref="Costs.Route"/>.
    /// </summary>
    public readonly struct Gait
    {
        private const int MostCost = TAC_BLOCKED - 1;

        private readonly tac_gait raw;

        private unsafe Gait(tac_gait rules)
        {
            rules.size = (uint)sizeof(tac_gait);
            raw = rules;
        }

        /// <summary>The way that it faces at the start; null if any will do, or it has no facing.</summary>
        public Direction? Facing => raw.facing == TAC_NO_DIRECTION ? null : (Direction?)raw.facing;

        /// <summary>The cost of turning to the next direction either way.</summary>
        public int TurnCost => (int)raw.turn_cost;

        /// <summary>What a step straight back costs more, or null if it cannot take one.</summary>
        public int? ReverseCost => (raw.flags & TAC_GAIT_REVERSES) == 0 ? null : (int?)raw.reverse_cost;

        /// <summary>The diagonals made before this move, or null unless they alternate.</summary>
        public int? DiagonalsMade => IsAlternating ? (int?)raw.diagonals_made : null;

        private bool IsAlternating => (raw.flags & TAC_GAIT_ALTERNATES) != 0;

        /// <summary>The gait of a piece that steps only the way that it faces.</summary>
        /// <param name="facing">One of the topology's directions, or null for whichever suits.</param>
        /// <param name="turnCost">0 to 254, for each turn to the next direction. No factor applies.</param>
        /// <param name="reverseCost">Lets it step straight back, for 0 to 254 more.</param>
        public static Gait Faces(Direction? facing, int turnCost, int? reverseCost = null) =>
            new Gait(new tac_gait
            {
                flags = Flag(reverseCost.HasValue, TAC_GAIT_REVERSES),
                facing = (int)facing.GetValueOrDefault(),
                turn_cost = Within(turnCost, 0, MostCost, nameof(turnCost)),
                reverse_cost = Within(reverseCost ?? 0, 0, MostCost, nameof(reverseCost)),
            });

        /// <summary>
        /// On Square8, every second diagonal costs twice, as in the 5-10-5 rule. After an odd number of
        /// <paramref name="diagonalsMade"/>, the first one does.
        /// </summary>
        public static Gait Alternates(int diagonalsMade = 0) => new Gait(new tac_gait
        {
            flags = TAC_GAIT_ALTERNATES,
            diagonals_made = Natural(diagonalsMade, nameof(diagonalsMade)),
        });

        /// <summary>A piece that never moves may have no costs.</summary>
        internal unsafe tac_gait* Write(Call call, Costs costs, string name)
        {
            Assigned(raw.size != 0, "The Gait", name);
            Supported(!IsAlternating || costs == null || costs.Grid.Topology == Topology.Square8,
                "diagonals alternate only on Topology.Square8");
            var written = (tac_gait*)call.Scratch.Take(1, sizeof(tac_gait));
            *written = raw;
            return written;
        }
    }
}
