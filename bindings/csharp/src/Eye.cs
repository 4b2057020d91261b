using System;
using Tacgrid.Raw;
using static Tacgrid.Checks;

namespace Tacgrid
{
    /// <summary>A tile that looks, and how far. Off the grid it sees nothing.</summary>
    public readonly struct Eye
    {
        private readonly bool isAssigned;

        /// <summary>An eye whose sight is 0 or more.</summary>
        public Eye(TilePos at, int sight)
        {
            At = at;
            Sight = (int)Natural(sight, nameof(sight));
            isAssigned = true;
        }

        /// <summary>Where it stands.</summary>
        public TilePos At { get; }

        /// <summary>The radius of a view, or what a <see cref="Tacgrid.Sight"/> spends.</summary>
        public int Sight { get; }

        internal static unsafe tac_eye* WriteAll(ReadOnlySpan<Eye> eyes, Call call)
        {
            var raw = (tac_eye*)call.Scratch.Take(eyes.Length, sizeof(tac_eye));
            for (int i = 0; i < eyes.Length; i++) raw[i] = eyes[i].Raw(nameof(eyes));
            return raw;
        }

        internal tac_eye Raw(string name)
        {
            Assigned(isAssigned, "An Eye", name);
            return new tac_eye { at = At.Raw, sight = (uint)Sight };
        }
    }
}
