using System;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// C's totals are ints, of which Tac.Unreachable is the greatest. Games get them as longs, so that
    /// adding to that one cannot wrap it round to the best value on the map.
    /// </summary>
    internal static unsafe class Totals
    {
        // Tac.Unreachable that was negated, halved or lessened lies past this.
        private const long MostSeed = 1000000000;

        /// <summary>Spreads the ints that C wrote at the start of the cells over all of them.</summary>
        public static void Widen(long* cells, int count)
        {
            // From the end, so that each int is read before a long covers it.
            for (int i = count - 1; i >= 0; i--) cells[i] = ((int*)cells)[i];
        }

        /// <summary>The starting values as ints, which last until the end of the call.</summary>
        public static int* Narrowed(ReadOnlySpan<long> seeds, Call call)
        {
            var narrow = (int*)call.Scratch.Take(seeds.Length, sizeof(int));
            for (int i = 0; i < seeds.Length; i++) narrow[i] = (int)CheckSeed(seeds[i], nameof(seeds));
            return narrow;
        }

        /// <summary>A starting value, or Tac.Unreachable for any that is at least that.</summary>
        public static long CheckSeed(long value, string name)
        {
            if (value >= TAC_UNREACHABLE) return TAC_UNREACHABLE;
            if (value >= -MostSeed && value <= MostSeed) return value;
            throw new ArgumentOutOfRangeException(name, value,
                $"It must be from {-MostSeed} to {MostSeed}. Leave Tac.Unreachable as it is.");
        }
    }
}
