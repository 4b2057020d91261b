using System;
using System.Runtime.InteropServices;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>Distances from Min to Max, both included. A tuple (min, max) converts to it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TileRange
    {
        /// <summary>Distances of 0 or more. It holds no tile if min is past max.</summary>
        public TileRange(int min, int max)
        {
            Min = (int)Natural(min, nameof(min));
            Max = (int)Natural(max, nameof(max));
        }

        /// <summary>The least distance.</summary>
        public int Min { get; }

        /// <summary>The greatest distance.</summary>
        public int Max { get; }

        /// <summary>The range (min, max).</summary>
        public static implicit operator TileRange((int Min, int Max) range) =>
            new TileRange(range.Min, range.Max);
    }

    /// <summary>
    /// The tiles that a weapon covers. Every stop counts as struck too, unless the shape omits its own
    /// tiles. It never changes.
    /// </summary>
    public sealed unsafe class Shape : GridObject
    {
        /// <summary>The tiles at a distance from min to max.</summary>
        public Shape(TileGrid grid, int min, int max, Metric metric = Metric.OfGrid,
            bool omitOwnTiles = false)
            : this(grid, new[] { new TileRange(min, max) }, metric, omitOwnTiles) { }

        /// <summary>The tiles within any of several ranges.</summary>
        public Shape(TileGrid grid, ReadOnlySpan<TileRange> ranges, Metric metric = Metric.OfGrid,
            bool omitOwnTiles = false) : base(grid)
        {
            uint flags = Metrics.ShapeFlag(metric) | Flag(omitOwnTiles, TAC_SHAPE_OMIT_OWN_TILES);
            tac_shape* made;
            using (Call.Begin())
                fixed (TileRange* first = &GetReference(ranges))
                {
                    Check(tac_shape_create(
                        grid.Handle, (tac_range*)first, (uint)ranges.Length, flags, &made));
                }
            Own(made);
        }

        private Shape(TileGrid grid) : base(grid) => IsByOffsets = true;

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_shape* Handle => (tac_shape*)Address;

        internal bool IsByOffsets { get; }

        /// <summary>The tiles at any offsets, which are axial (q, r) on hexes.</summary>
        public static Shape ByOffsets(TileGrid grid, ReadOnlySpan<TilePos> offsets,
            bool omitOwnTiles = false)
        {
            var shape = new Shape(grid);
            tac_shape* made;
            using (Call.Begin())
                fixed (TilePos* first = &GetReference(offsets))
                {
                    Check(tac_shape_create_by_offsets(grid.Handle, (tac_pos*)first,
                        (uint)offsets.Length, Flag(omitOwnTiles, TAC_SHAPE_OMIT_OWN_TILES), &made));
                }
            shape.Own(made);
            return shape;
        }

        /// <summary>The tiles struck from any of the stops, with a clear line past any obstacles.</summary>
        public TileMask Area(TileMask stops, Obstacles obstacles = null, TileMask into = null)
        {
            into = TileMask.OrNew(into, Grid);
            using (Call call = Call.Begin())
            {
                tac_set* origins = Given(stops, nameof(stops)).Handle;
                tac_obstacles* past = Obstacles.Optional(obstacles, call);
                return into.After(past == null
                    ? tac_shape_area(call.Context, Handle, origins, null, into.Writable)
                    : tac_shape_area_past(call.Context, Handle, origins, past, into.Writable));
            }
        }

        /// <summary>Those of the stops from which the target is struck.</summary>
        public TileMask FiringTiles(TileMask stops, TilePos target, Obstacles obstacles = null,
            TileMask into = null)
        {
            into = TileMask.OrNew(into, Grid);
            using (Call call = Call.Begin())
            {
                tac_set* origins = Given(stops, nameof(stops)).Handle;
                tac_set* firing = into.Writable;
                tac_obstacles* past = Obstacles.Optional(obstacles, call);
                return into.After(past == null
                    ? tac_shape_firing_tiles(call.Context, Handle, origins, target.Raw, null, firing)
                    : tac_shape_firing_tiles_past(
                        call.Context, Handle, origins, target.Raw, past, firing));
            }
        }

        internal override void Destroy(void* released) => tac_shape_destroy((tac_shape*)released);
    }
}
