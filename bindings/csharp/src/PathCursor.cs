using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>What a walker on a path should do.</summary>
    public enum Following
    {
        /// <summary>Nothing: it is at the end.</summary>
        Arrived = TAC_FOLLOW_ARRIVED,
        /// <summary>Go to the tile given.</summary>
        Step = TAC_FOLLOW_STEP,
        /// <summary>Find a new path: it is neither on this one nor beside it.</summary>
        OffPath = TAC_FOLLOW_OFF_PATH,
    }

    /// <summary>A walker's place on a path. A new one has not set out, and heads forward.</summary>
    public struct PathCursor
    {
        private int indexFromOne;

        /// <summary>The index of the tile that the walker was last sent to, or -1.</summary>
        public int Index
        {
            get => indexFromOne - 1;
            internal set => indexFromOne = value + 1;
        }

        /// <summary>Whether it heads for the path's first tile. Change it to turn round.</summary>
        public bool Backward { get; set; }
    }
}
