using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Tacgrid.Tests
{
    /// <summary>One case from tests/bindings. It knows which lines nobody has read.</summary>
    sealed class Case
    {
        readonly Dictionary<string, int[]> lines = new Dictionary<string, int[]>();
        readonly HashSet<string> read = new HashSet<string>();

        public int Number => this["case"][0];

        public IEnumerable<string> Unread => lines.Keys.Except(read);

        public int[] this[string name]
        {
            get
            {
                read.Add(name);
                return lines[name];
            }
        }

        public static List<Case> ReadAll(string file)
        {
            var cases = new List<Case>();
            foreach (string[] words in File.ReadLines(file).Select(line => line.Split(' ')))
            {
                if (words[0] == "case") cases.Add(new Case());
                cases.Last().lines.Add(words[0], words.Skip(1).Select(int.Parse).ToArray());
            }
            Expect.True(cases.Count > 0, "there are no cases");
            return cases;
        }

        public bool Has(string name) => lines.ContainsKey(name);

        public byte[] Bytes(string name) => Array.ConvertAll(this[name], number => (byte)number);

        public bool[] Flags(string name) => Array.ConvertAll(this[name], number => number != 0);

        public TilePos[] Tiles(string name) =>
            Rows(name, 2).Select(row => new TilePos(row[0], row[1])).ToArray();

        public IEnumerable<int[]> Rows(string name, int length) => Enumerable
            .Range(0, this[name].Length / length)
            .Select(row => this[name].Skip(row * length).Take(length).ToArray());

        public Walls WallsOn(TileGrid grid)
        {
            var walls = new Walls(grid);
            foreach (int[] wall in Rows("walls", 3)) walls[(wall[0], wall[1]), (Direction)wall[2]] = true;
            return walls;
        }

        public void ExpectNumbers(string name, IEnumerable actual) => Expect.Same(this[name], actual, name);

        public void ExpectTiles(string name, IEnumerable actual) =>
            Expect.Same(Tiles(name), actual ?? new TilePos[0], name);

        public void ExpectSet(string name, TileMask set) => Expect.Same(Flags(name), set.Export(), name);
    }
}
