using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Tacgrid.Tests
{
    static class Expect
    {
        public static void True(bool holds, string what = "expected true")
        {
            if (!holds) throw new Exception(what);
        }

        public static void Equal<T>(T expected, T actual, string what = "") => True(
            EqualityComparer<T>.Default.Equals(expected, actual),
            $"{what}: expected {expected}, got {actual}");

        /// <summary>Compares a sequence with its items as text, parted by spaces.</summary>
        public static void Listed(string expected, IEnumerable actual, string what = "") =>
            Equal(expected, Text(actual), what);

        public static void Same(IEnumerable expected, IEnumerable actual, string what = "") =>
            Listed(Text(expected), actual, what);

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                Equal(typeof(T), error.GetType());
                return error;
            }
            throw new Exception($"expected {typeof(T).Name}");
        }

        public static void Refused(TacStatus status, Action action) =>
            Equal(status, Throws<TacException>(action).Status);

        public static void Blames<T>(string name, Action action) where T : ArgumentException =>
            Equal(name, Throws<T>(action).ParamName);

        public static void OutOfRange(string name, Action action) =>
            Blames<ArgumentOutOfRangeException>(name, action);

        public static void Missing(string name, Action action) => Blames<ArgumentNullException>(name, action);

        public static void Misfit(string name, Action action) => Blames<ArgumentException>(name, action);

        public static void Says<T>(string words, Action action) where T : Exception =>
            True(Throws<T>(action).Message.Contains(words), words);

        public static void Advises(TacStatus status, string words, Action action)
        {
            TacException error = Throws<TacException>(action);
            True(error.Status == status && error.Message.Contains(words), error.Message);
        }

        static string Text(IEnumerable items) => string.Join(" ", items.Cast<object>());
    }
}
