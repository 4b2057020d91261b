using System;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>Turns statuses and bad arguments into exceptions, thrown out of line.</summary>
    internal static class Checks
    {
        public static int Check(int status)
        {
            if (status < 0) ThrowStatus(status);
            return status;
        }

        /// <summary>As Check, but says what to do about one status.</summary>
        public static int Advised(int status, int cause, string advice)
        {
            if (status == cause) ThrowStatus(status, advice);
            return Check(status);
        }

        /// <summary>Refuses options that C would, but names them.</summary>
        public static void Supported(bool isSupported, string advice)
        {
            if (!isSupported) ThrowStatus(TAC_ERR_UNSUPPORTED, advice);
        }

        /// <summary>For an argument without which another one would be ignored.</summary>
        public static void Needed(bool isMissing, string name, string by)
        {
            if (isMissing) throw new ArgumentNullException(name, $"It is needed by {by}.");
        }

        /// <summary>As Check, but having no path is an ordinary outcome.</summary>
        public static bool Found(int status) => status != TAC_ERR_NO_PATH && Check(status) >= 0;

        public static T Given<T>(T value, string name) where T : class
        {
            if (value == null) ThrowNull(name);
            return value;
        }

        public static uint Within(int value, int least, int most, string name)
        {
            if (value < least || value > most) ThrowRange(value, least, most, name);
            return (uint)value;
        }

        public static uint Natural(int value, string name) => Within(value, 0, int.MaxValue, name);

        public static uint Positive(int value, string name) => Within(value, 1, int.MaxValue, name);

        /// <summary>For a limit that C reads as absent when it is 0.</summary>
        public static uint PositiveOrNone(int? value, string name) =>
            value.HasValue ? Positive(value.Value, name) : 0;

        public static void OnePerTile(int length, int tiles, string name) =>
            OnePer("tile", length, tiles, name);

        public static void OnePer(string each, int length, int wanted, string name)
        {
            if (length != wanted)
                throw new ArgumentException($"Expected {wanted}, one per {each}, but got {length}.", name);
        }

        /// <summary>For a struct whose default, as in a new array, would pass for a real value.</summary>
        public static void Assigned(bool isAssigned, string what, string name)
        {
            if (!isAssigned) ThrowUnassigned(what, name);
        }

        public static uint Flag(bool wanted, uint bit) => wanted ? bit : 0;

        private static void ThrowStatus(int status, string advice = null) =>
            throw new TacException((TacStatus)status, advice);

        private static void ThrowNull(string name) => throw new ArgumentNullException(name);

        private static void ThrowUnassigned(string what, string name) =>
            throw new ArgumentException($"{what} was never given a value.", name);

        private static void ThrowRange(int value, int least, int most, string name) =>
            throw new ArgumentOutOfRangeException(name, value, $"It must be from {least} to {most}.");
    }
}
