using System;
using System.Threading;

namespace Tacgrid
{
    /// <summary>
    /// Held by all that touches C's list of the cost maps that follow terrain or heights, since another
    /// thread may destroy a map, or what it follows, at any time. A map may follow both, and does so
    /// until it is destroyed, which can be long after the game let go of it. So their locks become one.
    /// </summary>
    internal sealed class FollowerLock : IDisposable
    {
        // Only a merge holds two locks, so taking merges in turn rules out a deadlock.
        private static readonly object Merging = new object();

        private volatile FollowerLock successor;
        private int depth;

        /// <summary>Dispose of the result to let go.</summary>
        public FollowerLock Hold()
        {
            for (FollowerLock held = this; ; held = held.successor)
            {
                Monitor.Enter(held);
                if (held.successor == null) return held;
                Monitor.Exit(held);
            }
        }

        public void Dispose() => Monitor.Exit(this);

        public void MergeWith(FollowerLock other)
        {
            lock (Merging)
                using (FollowerLock one = Hold(), another = other.Hold())
                {
                    if (one == another) return;
                    // The deeper one stays, so that chains are short.
                    FollowerLock kept = one.depth < another.depth ? another : one;
                    (kept == one ? another : one).successor = kept;
                    if (one.depth == another.depth) kept.depth++;
                }
        }
    }
}
