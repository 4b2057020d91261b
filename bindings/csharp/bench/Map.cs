using System;
using System.IO;
using System.Linq;

namespace Tacgrid.Bench
{
    /// <summary>A Moving AI map, or a seeded one if there is no such file.</summary>
    sealed class Map
    {
        public readonly string Name;
        public readonly TileGrid Grid;
        public readonly byte[] Cells;

        readonly Random random = new Random(1);

        public Map(string file)
        {
            bool found = File.Exists(file);
            string[] rows = found ? File.ReadAllLines(file).Skip(4).ToArray() : Generate(256);
            Name = found ? Path.GetFileNameWithoutExtension(file) : "a generated map";
            Grid = new TileGrid(rows[0].Length, rows.Length, Topology.Square8);
            Cells = string.Concat(rows).Select(cell => cell == '.' ? (byte)1 : Tac.Blocked).ToArray();
        }

        public TilePos[] OpenTiles(int count)
        {
            int[] open = Enumerable.Range(0, Cells.Length).Where(i => Cells[i] == 1).ToArray();
            return Enumerable.Range(0, count).Select(_ => open[random.Next(open.Length)])
                .Select(i => new TilePos(i % Grid.Width, i / Grid.Width)).ToArray();
        }

        string[] Generate(int side) => Enumerable.Range(0, side).Select(y => string.Concat(
            Enumerable.Range(0, side).Select(x => random.Next(10) == 0 ? '@' : '.'))).ToArray();
    }
}
