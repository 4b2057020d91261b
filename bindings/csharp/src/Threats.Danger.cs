using System;
using System.Collections.Generic;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    // How dangerous tiles are.
    public sealed unsafe partial class Threats
    {
        /// <summary>Whether no threat reaches a tile. One off the grid is safe.</summary>
        public bool IsSafe(TilePos at)
        {
            using (Call.Begin()) return tac_threats_safe(Handle, at.Raw) != 0;
        }

        /// <summary>Writes whether each of the tiles is safe, into as many cells.</summary>
        public void AreSafe(ReadOnlySpan<TilePos> tiles, Span<bool> into)
        {
            OnePerTile(into.Length, tiles.Length, nameof(into));
            using (Call.Begin())
                fixed (void* first = &GetReference(tiles), safe = &GetReference(into))
                    Check(tac_threats_safe_all(Handle, (tac_pos*)first, (uint)into.Length, (byte*)safe));
        }

        /// <summary>Whether each of the tiles is safe.</summary>
        public bool[] AreSafe(ReadOnlySpan<TilePos> tiles)
        {
            var safe = new bool[tiles.Length];
            AreSafe(tiles, safe);
            return safe;
        }

        /// <summary>The ids of the threats that reach a tile, in order.</summary>
        public List<int> Reaches(TilePos at, List<int> into = null)
        {
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(int));
                while (list.Outgrown(tac_threats_reaches(
                    Handle, at.Raw, (uint*)list.Items, list.Capacity, &list.Count))) { }
                return list.ToList(into);
            }
        }

        /// <summary>
        /// Writes, for each of the tiles, the sum of the weights of the threats that reach it. Give one
        /// weight per threat in order, or null to count them.
        /// </summary>
        public void Weigh(ReadOnlySpan<TilePos> tiles, ReadOnlySpan<int> weights, Span<long> into)
        {
            OnePerTile(into.Length, tiles.Length, nameof(into));
            using (Call.Begin())
                fixed (void* first = &GetReference(tiles), table = &GetReference(weights),
                    sums = &GetReference(into))
                {
                    Weighed(weights.Length, tac_threats_weigh_all(Handle, (tac_pos*)first,
                        (uint)tiles.Length, (int*)table, (uint)weights.Length, (long*)sums));
                }
        }

        /// <summary>For each of the tiles, the weight or the number of the threats there.</summary>
        public long[] Weigh(ReadOnlySpan<TilePos> tiles,
            ReadOnlySpan<int> weights = default(ReadOnlySpan<int>))
        {
            var sums = new long[tiles.Length];
            Weigh(tiles, weights, sums);
            return sums;
        }

        /// <summary>As Weigh, for every tile. A sum past an int is TacStatus.Overflow.</summary>
        public void DangerMap(ReadOnlySpan<int> weights, Cells<int> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(int), nameof(into));
            using (Call.Begin())
                fixed (int* table = &GetReference(weights), first = &GetReference(into.Items))
                {
                    Weighed(weights.Length, tac_threats_danger_map32(
                        Handle, table, (uint)weights.Length, first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>For every tile, by rows, the weight or the number of the threats there.</summary>
        public int[] DangerMap(ReadOnlySpan<int> weights = default(ReadOnlySpan<int>))
        {
            var sums = new int[Grid.TileCount];
            DangerMap(weights, sums);
            return sums;
        }

        /// <summary>
        /// As DangerMap in bytes, where a sum over 255 is 255. It is ready to be the <c>extra</c> of a
        /// field or a route, or the penalties of <see cref="Reach.ComputeSafest"/>.
        /// </summary>
        public void DangerBytes(ReadOnlySpan<byte> weights, Cells<byte> into)
        {
            CellLayout layout = into.ToWrite(Grid, sizeof(byte), nameof(into));
            using (Call.Begin())
                fixed (byte* table = &GetReference(weights), first = &GetReference(into.Items))
                {
                    Weighed(weights.Length, tac_threats_danger_map8(
                        Handle, table, (uint)weights.Length, first, layout.Size, &layout.Strides));
                }
        }

        /// <summary>For every tile, by rows, the weight or number of the threats, up to 255.</summary>
        public byte[] DangerBytes(ReadOnlySpan<byte> weights = default(ReadOnlySpan<byte>))
        {
            var sums = new byte[Grid.TileCount];
            DangerBytes(weights, sums);
            return sums;
        }

        private void Weighed(int weights, int status)
        {
            if (status == TAC_ERR_COUNT_MISMATCH) OnePer("threat", weights, Count, nameof(weights));
            Check(status);
        }
    }
}
