using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Tacgrid.Raw;
using static Tacgrid.Raw.Native;
using static Tacgrid.Tests.Expect;

namespace Tacgrid.Tests
{
    /// <summary>The raw layer against the C compiler, and the package against its manual.</summary>
    sealed unsafe class PackageTests : Board
    {
        static readonly Type[] RawTypes = typeof(Native).Assembly.GetExportedTypes()
            .Where(type => type.Namespace == "Tacgrid.Raw" && !type.IsNested).ToArray();

        static readonly MethodInfo[] Functions =
            typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static);

        static void SameLines(string file, IEnumerable<string> lines)
        {
            string[] expected = File.ReadAllLines(Runner.FileNamed(file));
            Listed("", expected.Except(lines), "missing");
            Listed("", lines.Except(expected), "unexpected");
        }

        static int SizeOf(Type type) => type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type);

        static IEnumerable<string> Facts(Type type)
        {
            if (type.IsSubclassOf(typeof(Delegate)))
                yield return $"hook {type.Name} {type.GetMethod("Invoke").GetParameters().Length}";
            if (!type.IsValueType || type.GetFields().Length == 0) yield break;
            yield return $"size {type.Name} {SizeOf(type)}";
            foreach (FieldInfo member in type.GetFields())
            {
                yield return $"offset {type.Name}.{member.Name} {Marshal.OffsetOf(type, member.Name)}";
                yield return $"width {type.Name}.{member.Name} {SizeOf(member.FieldType)}";
            }
        }

        static bool IsBlittable(Type type) => type.IsPrimitive
            ? type != typeof(bool) && type != typeof(char)
            : type.IsPointer
                || (type.IsValueType && type.GetFields().All(member => IsBlittable(member.FieldType)));

        public void EveryExportIsImported()
        {
            SameLines("exports.txt", Functions.Select(function => function.Name));
            Marshal.PrelinkAll(typeof(Native));
        }

        public void LayoutsAndConstantsAreTheCompilers() => SameLines("layouts.txt", typeof(Native)
            .GetFields().Where(constant => constant.Name != nameof(Library))
            .Select(constant => $"constant {constant.Name} {constant.GetValue(null)}")
            .Concat(RawTypes.SelectMany(Facts)).ToList());

        public void NothingNeedsMarshalling() => Listed("", Functions
            .SelectMany(function => function.GetParameters().Append(function.ReturnParameter))
            .Select(parameter => parameter.ParameterType)
            .Concat(RawTypes.Where(type => type.IsValueType)).Where(type => !IsBlittable(type)));

        public void TheLibraryIsOfThisRelease()
        {
            Equal(new Version(TAC_VERSION_MAJOR, TAC_VERSION_MINOR, TAC_VERSION_PATCH), Tac.Version);
            True(new[] { "plain", "simd128", "avx2" }.Contains(Tac.Tier));
        }

        public void OnIosTheLibraryIsLinkedIn()
        {
            string built = Encoding.ASCII.GetString(File.ReadAllBytes(Runner.FileNamed("ios.bin")));
            True(built.Contains("\0__Internal\0") && !built.Contains("libtacgrid"));
        }

        public void TheManualPrintsWhatItShows() => Prints("Manual.txt", Manual.Run);

        public void TheRecipesPrintWhatTheyShow() => Prints("Recipes.txt", Recipes.Run);

        static void Prints(string file, Action page)
        {
            TextWriter console = Console.Out, printed = new StringWriter();
            Console.SetOut(printed);
            try { page(); }
            finally { Console.SetOut(console); }
            Equal(File.ReadAllText(Runner.FileNamed(file)), printed.ToString());
        }
    }
}
