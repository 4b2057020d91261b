using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// The tiles that a large piece covers, placed by the top-left one. The default is one tile, and a
    /// tuple (width, height) converts to it. It needs a square grid without links.
    /// </summary>
    public readonly struct Footprint
    {
        private readonly int extraWidth;
        private readonly int extraHeight;

        /// <summary>A footprint of 1 to 16 tiles a side.</summary>
        public Footprint(int width, int height)
        {
            extraWidth = (int)Within(width, 1, TAC_MAX_FOOTPRINT, nameof(width)) - 1;
            extraHeight = (int)Within(height, 1, TAC_MAX_FOOTPRINT, nameof(height)) - 1;
        }

        /// <summary>The number of columns.</summary>
        public int Width => extraWidth + 1;

        /// <summary>The number of rows.</summary>
        public int Height => extraHeight + 1;

        /// <summary>A footprint of (width, height).</summary>
        public static implicit operator Footprint((int Width, int Height) size) =>
            new Footprint(size.Width, size.Height);
    }
}
