using System;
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
            foreach (Case scenario in Case.ReadAll(FileNamed("world_cases.txt")))
                Run($"world case {scenario.Number}", () => new WorldReplay(scenario).Run());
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
}
