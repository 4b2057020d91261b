using System.Collections.Generic;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>What stops a line.</summary>
    public enum TraceCause
    {
        /// <summary>Nothing.</summary>
        Clear = TAC_TRACE_CLEAR,
        /// <summary>The tile At is opaque.</summary>
        Opaque = TAC_TRACE_OPAQUE,
        /// <summary>The top of the tile At is too high.</summary>
        Height = TAC_TRACE_HEIGHT,
        /// <summary>Walls stop the move from Before to At.</summary>
        Wall = TAC_TRACE_WALL,
        /// <summary>A sealed corner stops that move.</summary>
        Sealed = TAC_TRACE_SEALED,
        /// <summary>The tile At is off the grid.</summary>
        Outside = TAC_TRACE_OUTSIDE,
    }

    /// <summary>A line between two tiles, and the first thing that stops it.</summary>
    public readonly struct LineTrace
    {
        private readonly tac_trace raw;
        private readonly TileGrid grid;

        internal LineTrace(tac_trace raw, TileGrid grid)
        {
            this.raw = raw;
            this.grid = grid;
        }

        /// <summary>Whether nothing stops it.</summary>
        public bool IsClear => Cause == TraceCause.Clear;

        /// <summary>What stops it.</summary>
        public TraceCause Cause => (TraceCause)Traced.cause;

        /// <summary>Where it starts, which is the tile given unless it leans.</summary>
        public TilePos From => new TilePos(Traced.from);

        /// <summary>Where it ends. Across a seam an end may lie off the grid, so it is unbroken.</summary>
        public TilePos To => new TilePos(Traced.to);

        /// <summary>The last tile that it passes; its end if it is clear.</summary>
        public TilePos Before => new TilePos(Traced.before);

        /// <summary>The tile after that; its end if it is clear.</summary>
        public TilePos At => new TilePos(Traced.at);

        /// <summary>Which of the two lines between its ends it is: the one that rounds halves down.</summary>
        public bool HalvesDown => Traced.halves == TAC_LINE_HALVES_DOWN;

        // A default one would pass for a clear line.
        private tac_trace Traced
        {
            get
            {
                Assigned(grid != null, "The LineTrace", null);
                return raw;
            }
        }

        /// <summary>The tiles of the whole line, both ends included, stopped or not.</summary>
        public unsafe List<TilePos> Tiles(List<TilePos> into = null)
        {
            tac_trace line = Traced;
            using (Call call = Call.Begin())
            {
                var list = new Listing(call, sizeof(TilePos));
                while (list.Outgrown(tac_line((int)grid.Topology, line.from, line.to, line.halves,
                    (tac_pos*)list.Items, list.Capacity, &list.Count))) { }
                var tiles = (TilePos*)list.Items;
                for (int i = 0; i < list.Count; i++) tiles[i] = grid.Wrapped(tiles[i]);
                return list.ToList(into);
            }
        }
    }
}
