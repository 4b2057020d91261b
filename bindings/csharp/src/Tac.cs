using System;
using System.Runtime.InteropServices;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>The library's constants, and what is running.</summary>
    public static unsafe class Tac
    {
        /// <summary>The cost of a tile that cannot be entered.</summary>
        public const byte Blocked = TAC_BLOCKED;

        /// <summary>The cost or value of a tile that no walk reaches.</summary>
        public const int Unreachable = TAC_UNREACHABLE;

        /// <summary>The release of the C library that is loaded.</summary>
        public static Version Version
        {
            get
            {
                int number = tac_version();
                return new Version(number / 10000, number / 100 % 100, number % 100);
            }
        }

        /// <summary>The instruction set in use: "avx2", "simd128" or "plain".</summary>
        public static string Tier
        {
            get
            {
                using (Call call = Call.Begin())
                    return Text(tac_tier_name(tac_context_tier(call.Context)));
            }
        }

        internal static string Text(byte* text) => Marshal.PtrToStringAnsi((IntPtr)text);
    }

    /// <summary>A call that the C library refused, with its message.</summary>
    public sealed class TacException : Exception
    {
        internal unsafe TacException(TacStatus status, string advice = null)
            : base($"{Tac.Text(tac_status_message((int)status))} ({status})"
                + (advice == null ? "" : ": " + advice))
        {
            Status = status;
        }

        /// <summary>The cause.</summary>
        public TacStatus Status { get; }
    }
}
