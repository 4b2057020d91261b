using System;
using static Tacgrid.Checks;

namespace Tacgrid
{
    /// <summary>
    /// Where a field starts. A tile, a tuple (x, y), an array or span of tiles, or a set converts to
    /// seeds that start at 0. Seeds off the grid are ignored.
    /// </summary>
    public ref struct Seeds
    {
        internal TilePos? Tile;
        internal ReadOnlySpan<TilePos> Tiles;
        internal ReadOnlySpan<int> Values;
        internal TileMask Set;
        internal Cells<int> Map;
        internal Cells<long> LongMap;

        /// <summary>One seed.</summary>
        public static implicit operator Seeds(TilePos seed) => new Seeds { Tile = seed };

        /// <summary>One seed.</summary>
        public static implicit operator Seeds((int X, int Y) seed) =>
            new Seeds { Tile = new TilePos(seed.X, seed.Y) };

        /// <summary>A list of seeds.</summary>
        public static implicit operator Seeds(TilePos[] seeds) =>
            new Seeds { Tiles = Given(seeds, nameof(seeds)) };

        /// <summary>A list of seeds.</summary>
        public static implicit operator Seeds(Span<TilePos> seeds) => new Seeds { Tiles = seeds };

        /// <summary>A list of seeds.</summary>
        public static implicit operator Seeds(ReadOnlySpan<TilePos> seeds) =>
            new Seeds { Tiles = seeds };

        /// <summary>A set of seeds.</summary>
        public static implicit operator Seeds(TileMask seeds) =>
            new Seeds { Set = Given(seeds, nameof(seeds)) };

        /// <summary>Seeds with a starting value each, which may be negative.</summary>
        public static Seeds WithValues(ReadOnlySpan<TilePos> tiles, ReadOnlySpan<int> values)
        {
            OnePerTile(values.Length, tiles.Length, nameof(values));
            return new Seeds { Tiles = tiles, Values = values };
        }

        /// <summary>
        /// A starting value within 1,000,000,000 of 0 for every tile, or Tac.Unreachable where there is
        /// no seed.
        /// </summary>
        public static Seeds FromCells(Cells<int> values)
        {
            Assigned(values.IsGiven, "The Cells", nameof(values));
            return new Seeds { Map = values };
        }

        /// <summary>
        /// A starting value within 1,000,000,000 of 0 for every tile, or at least Tac.Unreachable where
        /// there is no seed.
        /// </summary>
        public static Seeds FromCells(Cells<long> values)
        {
            Assigned(values.IsGiven, "The Cells", nameof(values));
            return new Seeds { LongMap = values };
        }
    }
}
