using System;
using System.Diagnostics;
using System.Globalization;

namespace Tacgrid.Bench
{
    /// <summary>Times a job through both layers in turn, and checks that their answers agree.</summary>
    static class Race
    {
        // Long enough for .NET to have recompiled the hot methods.
        const double Seconds = 1.5;

        /// <summary>Prints name|native|raw. Each method makes call i and returns what it read.</summary>
        public static void Run(string name, int calls, Func<int, int> native, Func<int, int> raw)
        {
            double bestNative = double.MaxValue, bestRaw = double.MaxValue;
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < Seconds;)
            {
                bestNative = Math.Min(bestNative, Nanoseconds(native, calls, out long nativeSum));
                bestRaw = Math.Min(bestRaw, Nanoseconds(raw, calls, out long rawSum));
                if (nativeSum != rawSum) throw new Exception($"{name}: the answers differ");
            }
            Console.WriteLine($"{name}|{Text(bestNative)}|{Text(bestRaw)}");
        }

        static double Nanoseconds(Func<int, int> method, int calls, out long checksum)
        {
            long sum = 0, start = Stopwatch.GetTimestamp();
            for (int i = 0; i < calls; i++) sum = sum * 31 + method(i);
            checksum = sum;
            return (Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency / calls;
        }

        static string Text(double nanoseconds)
        {
            double amount = nanoseconds < 1000 ? nanoseconds : nanoseconds / 1000;
            return amount.ToString(amount < 100 ? "F1" : "F0", CultureInfo.InvariantCulture)
                + (nanoseconds < 1000 ? " ns" : " µs");
        }
    }
}
