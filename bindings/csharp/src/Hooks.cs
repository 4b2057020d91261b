using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Tacgrid.Checks;

namespace Tacgrid.Raw
{
    /// <summary>Lets C call a game's methods, under the rules of a runtime without a JIT.</summary>
    public static class Hooks
    {
        // C's pointer dies with its delegate, so each is kept. There is one for each static method.
        private static readonly Dictionary<Delegate, IntPtr> Kept = new Dictionary<Delegate, IntPtr>();

        /// <summary>
        /// A pointer to a static method, which stays valid. T is the delegate type of the hook's name.
        /// What IL2CPP cannot call is an ArgumentException on every runtime: a lambda, an instance
        /// method and, in Unity, a method without [MonoPInvokeCallback].
        /// </summary>
        public static IntPtr PointerTo<T>(T hook) where T : class
        {
            Delegate callback = Given(hook as Delegate, nameof(hook));
            lock (Kept)
            {
                if (Kept.TryGetValue(callback, out IntPtr pointer)) return pointer;
                if (!IsStaticMethod(callback))
                {
                    throw new ArgumentException("A hook must be one static method, since IL2CPP can call "
                        + "nothing else. Pass its state through `user`.", nameof(hook));
                }
#if UNITY_5_3_OR_NEWER
                if (!Array.Exists(callback.Method.GetCustomAttributes(false),
                    mark => mark.GetType().Name == "MonoPInvokeCallbackAttribute"))
                {
                    throw new ArgumentException("IL2CPP needs [AOT.MonoPInvokeCallback(typeof("
                        + $"{typeof(T).Name}))] on {callback.Method.Name}.", nameof(hook));
                }
#endif
                return Kept[callback] = Marshal.GetFunctionPointerForDelegate(hook);
            }
        }

        // Some compilers make a lambda static, under a name that starts with a bracket.
        private static bool IsStaticMethod(Delegate callback) => callback.Target == null
            && callback.Method.IsStatic && callback.Method.Name[0] != '<'
            && callback.GetInvocationList().Length == 1;
    }
}
