using System;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>The shape of the tiles, and which are neighbours. Hexes use offset coordinates.</summary>
    public enum Topology
    {
        /// <summary>Squares with four neighbours.</summary>
        Square4 = TAC_SQUARE4,
        /// <summary>Squares with eight neighbours.</summary>
        Square8 = TAC_SQUARE8,
        /// <summary>Hexes whose odd columns sit half a hex lower.</summary>
        HexOddQ = TAC_HEX_ODD_Q,
        /// <summary>Hexes whose even columns sit half a hex lower.</summary>
        HexEvenQ = TAC_HEX_EVEN_Q,
        /// <summary>Hexes whose odd rows sit half a hex to the right.</summary>
        HexOddR = TAC_HEX_ODD_R,
        /// <summary>Hexes whose even rows sit half a hex to the right.</summary>
        HexEvenR = TAC_HEX_EVEN_R,
    }

    /// <summary>The axes along which a map repeats without end.</summary>
    [Flags]
    public enum Wraps
    {
        /// <summary>Neither.</summary>
        None = 0,
        /// <summary>Its left and right sides meet.</summary>
        X = TAC_GRID_WRAPS_X,
        /// <summary>Its top and bottom meet.</summary>
        Y = TAC_GRID_WRAPS_Y,
        /// <summary>Both: a torus.</summary>
        Both = X | Y,
    }

    /// <summary>Hexes in columns lack east and west, and hexes in rows lack north and south.</summary>
    public enum Direction : byte
    {
        /// <summary>In a field: the walk ends here, or there is none.</summary>
        None = TAC_NO_DIRECTION,
        /// <summary>Up, toward lesser Y.</summary>
        North = TAC_NORTH,
        /// <summary>Up and right.</summary>
        NorthEast = TAC_NORTH_EAST,
        /// <summary>Right, toward greater X.</summary>
        East = TAC_EAST,
        /// <summary>Down and right.</summary>
        SouthEast = TAC_SOUTH_EAST,
        /// <summary>Down.</summary>
        South = TAC_SOUTH,
        /// <summary>Down and left.</summary>
        SouthWest = TAC_SOUTH_WEST,
        /// <summary>Left.</summary>
        West = TAC_WEST,
        /// <summary>Up and left.</summary>
        NorthWest = TAC_NORTH_WEST,
        /// <summary>In a field: the walk takes a link.</summary>
        ByLink = TAC_BY_LINK,
    }

    /// <summary>How a shape or a view measures distance. Hexes have only their own way.</summary>
    public enum Metric
    {
        /// <summary>The topology's own.</summary>
        OfGrid,
        /// <summary>A diamond.</summary>
        Manhattan,
        /// <summary>A square.</summary>
        Chebyshev,
        /// <summary>A circle, for views only.</summary>
        Round,
    }

    internal static class Metrics
    {
        public static uint ShapeFlag(Metric metric)
        {
            switch (metric)
            {
                case Metric.OfGrid: return 0;
                case Metric.Manhattan: return TAC_SHAPE_MANHATTAN;
                case Metric.Chebyshev: return TAC_SHAPE_CHEBYSHEV;
                default: throw new ArgumentOutOfRangeException(nameof(metric), metric, null);
            }
        }

        public static uint ViewFlag(Metric metric)
        {
            switch (metric)
            {
                case Metric.OfGrid: return 0;
                case Metric.Manhattan: return TAC_VIEW_MANHATTAN;
                case Metric.Chebyshev: return TAC_VIEW_CHEBYSHEV;
                case Metric.Round: return TAC_VIEW_ROUND;
                default: throw new ArgumentOutOfRangeException(nameof(metric), metric, null);
            }
        }
    }
}
