using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;
using Tacgrid.Raw;

namespace Tacgrid
{
    /// <summary>
    /// Marks a thread as inside the library, from Begin to Dispose, so that nothing is freed under it.
    /// That takes one atomic write, to the thread's own memory, however many objects the call uses.
    /// Calls nest when a game's own list, read during one, makes another.
    /// </summary>
    internal sealed unsafe class Call : IDisposable
    {
        [ThreadStatic] private static Call ofThread;

        private Progress progress;
        private volatile bool awaited;
        private Context context;

        public Scratch Scratch { get; } = new Scratch();

        public tac_context* Context => (tac_context*)(context ?? (context = new Context())).Address;

        /// <summary>The number of outermost calls that the thread has finished.</summary>
        public int Finished => Volatile.Read(ref progress.Finished);

        public bool IsRunning => Volatile.Read(ref progress.Depth) != 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Call Begin()
        {
            Call call = ofThread ?? First();
            // A full fence: either a thread that disposes sees this call, or this call sees it dispose.
            Interlocked.Increment(ref call.progress.Depth);
            return call;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Dispose()
        {
            if (progress.Depth == 1)
            {
                Scratch.Reset();
                Volatile.Write(ref progress.Finished, unchecked(progress.Finished + 1));
            }
            Volatile.Write(ref progress.Depth, progress.Depth - 1);
            if (awaited) Report();
        }

        /// <summary>
        /// Asks the thread to sweep when its call ends. If it is ending just now it may miss that, and
        /// the memory then goes with its next call or the next release of any object.
        /// </summary>
        public void Await() => awaited = true;

        private static Call First()
        {
            var call = new Call();
            Reclaimer.Watch(call);
            return ofThread = call;
        }

        private void Report()
        {
            if (IsRunning) return;
            awaited = false;
            Reclaimer.Sweep();
        }

        // Padded, or the collector could pack two threads' counters into one cache line.
        [StructLayout(LayoutKind.Sequential, Size = 128)]
        private struct Progress
        {
            public int Depth;
            public int Finished;
        }
    }
}
