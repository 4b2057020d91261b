using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Tacgrid.Tests
{
    /// <summary>Runs every public method of the classes whose names end in Tests.</summary>
    static class Runner
    {
        static int passed, failed;

        /// <summary>Holds what steps.sh wrote for the tests to compare with.</summary>
        static string folder;

        public static string FileNamed(string name) => Path.Combine(folder, name);

        static int Main(string[] arguments)
        {
            folder = arguments[0];
            foreach (Case scenario in Case.ReadAll(FileNamed("cases.txt")))
                Run($"case {scenario.Number}", () => new Replay(scenario).Run());
            var tests = typeof(Runner).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
                .SelectMany(type => type.GetMethods().Where(test => test.DeclaringType == type));
            foreach (MethodInfo test in tests)
                Run(test.Name, () => test.Invoke(Activator.CreateInstance(test.DeclaringType), null));
            Console.WriteLine($"{passed} passed, {failed} failed");
            return failed == 0 ? 0 : 1;
        }

        static void Run(string name, Action test)
        {
            try
            {
                test();
                passed++;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {name}: {error.GetBaseException()}");
                failed++;
            }
        }
    }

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

        static string Text(IEnumerable items) => string.Join(" ", items.Cast<object>());
    }
}
