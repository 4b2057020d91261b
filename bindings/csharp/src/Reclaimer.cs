using System;
using System.Collections.Generic;

namespace Tacgrid
{
    /// <summary>
    /// Destroys a released object once every call that might have read its address has ended. A later
    /// call cannot get the address, so usually there is nothing to wait for.
    /// </summary>
    internal static unsafe class Reclaimer
    {
        private static readonly object Gate = new object();
        private static readonly List<WeakReference<Call>> Threads = new List<WeakReference<Call>>();
        private static readonly List<Retired> Waiting = new List<Retired>();

        public static void Watch(Call call)
        {
            lock (Gate)
            {
                Threads.RemoveAll(thread => !thread.TryGetTarget(out Call living));
                Threads.Add(new WeakReference<Call>(call));
            }
        }

        public static void Retire(NativeObject owner, IntPtr address)
        {
            lock (Gate)
            {
                Waiting.Add(new Retired { Owner = owner, Address = address, Users = RunningCalls() });
                Sweep();
            }
        }

        public static void Sweep()
        {
            lock (Gate)
            {
                int kept = 0;
                for (int i = 0; i < Waiting.Count; i++)
                {
                    Retired retired = Waiting[i];
                    if (AnyRunning(retired.Users)) Waiting[kept++] = retired;
                    else retired.Owner.Destroy((void*)retired.Address);
                }
                Waiting.RemoveRange(kept, Waiting.Count - kept);
            }
        }

        private static User RunningCalls()
        {
            User first = null;
            foreach (WeakReference<Call> thread in Threads)
            {
                if (!thread.TryGetTarget(out Call call)) continue;
                int finished = call.Finished;
                if (!call.IsRunning) continue;
                call.Await();
                first = new User { Call = call, Finished = finished, Next = first };
            }
            return first;
        }

        private static bool AnyRunning(User first)
        {
            for (User user = first; user != null; user = user.Next)
            {
                if (user.Call.IsRunning && user.Call.Finished == user.Finished) return true;
            }
            return false;
        }

        private struct Retired
        {
            public NativeObject Owner;
            public IntPtr Address;
            public User Users;
        }

        /// <summary>A call that was running when an object was released.</summary>
        private sealed class User
        {
            public Call Call;
            public int Finished;
            public User Next;
        }
    }
}
