using System;
using System.Runtime.InteropServices;
using Tacgrid.Raw;
using static Tacgrid.Checks;

namespace Tacgrid
{
    /// <summary>
    /// Your own array with one cell per tile, passed without a copy. An array or a span converts to it
    /// and is read by rows, at y * width + x; a T[,] is read as [y, x]. On a square grid its shape
    /// cannot confirm that, so there it needs <see cref="Cells.YX{T}"/> or <see cref="Cells.XY{T}"/>.
    /// A size that is not the grid's is an ArgumentException.
    /// </summary>
    public readonly ref struct Cells<T> where T : struct
    {
        private readonly Span<T> items;
        private readonly CellOrder order;
        private readonly int outerLength;
        private readonly bool readOnly;

        internal Cells(T[,] cells, CellOrder order) : this()
        {
            if (Given(cells, nameof(cells)).GetLowerBound(0) != 0 || cells.GetLowerBound(1) != 0)
                throw new ArgumentException("The array's indices must start at 0.", nameof(cells));
            if (cells.Length != 0) items = MemoryMarshal.CreateSpan(ref cells[0, 0], cells.Length);
            this.order = order;
            outerLength = cells.GetLength(0);
        }

        private Cells(Span<T> cells, bool readOnly) : this()
        {
            items = cells;
            order = CellOrder.Rows;
            this.readOnly = readOnly;
        }

        internal bool IsGiven => order != CellOrder.Absent;

        internal Span<T> Items => items;

        /// <summary>Cells by rows.</summary>
        public static implicit operator Cells<T>(T[] cells) =>
            new Cells<T>(new Span<T>(Given(cells, nameof(cells))), false);

        /// <summary>Cells by rows.</summary>
        public static implicit operator Cells<T>(Span<T> cells) => new Cells<T>(cells, false);

        /// <summary>Cells by rows, for a call that only reads them.</summary>
        public static implicit operator Cells<T>(ReadOnlySpan<T> cells) => new Cells<T>(
            MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(cells), cells.Length), true);

        /// <summary>Cells as [y, x], for a grid that is not square.</summary>
        public static implicit operator Cells<T>(T[,] cells) => new Cells<T>(cells, CellOrder.Unstated);

        internal CellLayout ToRead(TileGrid grid, int cellSize, string name)
        {
            int outer = order == CellOrder.XY ? grid.Width : grid.Height;
            if (items.Length != grid.TileCount || (order != CellOrder.Rows && outerLength != outer))
                throw new ArgumentException(Misfit(grid), name);
            if (order == CellOrder.Unstated && grid.Width == grid.Height)
            {
                throw new ArgumentException("A square array could be [y, x] or [x, y]. "
                    + "Pass Cells.YX(array) or Cells.XY(array).", name);
            }
            tac_strides strides = order == CellOrder.XY
                ? new tac_strides { x = cellSize * grid.Height, y = cellSize }
                : new tac_strides { x = cellSize, y = cellSize * grid.Width };
            return new CellLayout { Size = (ulong)items.Length * (ulong)cellSize, Strides = strides };
        }

        internal CellLayout ToReadIfGiven(TileGrid grid, int cellSize, string name) =>
            IsGiven ? ToRead(grid, cellSize, name) : default(CellLayout);

        internal CellLayout ToWrite(TileGrid grid, int cellSize, string name)
        {
            if (readOnly) throw new ArgumentException("A ReadOnlySpan cannot be written to.", name);
            return ToRead(grid, cellSize, name);
        }

        private string Misfit(TileGrid grid)
        {
            if (order == CellOrder.Rows || order == CellOrder.Absent)
                return $"Expected {grid.Width} x {grid.Height} cells, but got {items.Length}.";
            string got = $"[{outerLength}, {items.Length / Math.Max(outerLength, 1)}]";
            return order == CellOrder.XY
                ? $"Expected [x, y] to be [{grid.Width}, {grid.Height}], but got {got}."
                : $"Expected [y, x] to be [{grid.Height}, {grid.Width}], but got {got}. "
                    + "For [x, y], pass Cells.XY(array).";
        }
    }

    /// <summary>Says in which order an array holds a map.</summary>
    public static class Cells
    {
        /// <summary>An array that is indexed as [x, y].</summary>
        public static Cells<T> XY<T>(T[,] cells) where T : struct => new Cells<T>(cells, CellOrder.XY);

        /// <summary>An array that is indexed as [y, x], as an initialiser looks on the page.</summary>
        public static Cells<T> YX<T>(T[,] cells) where T : struct => new Cells<T>(cells, CellOrder.YX);
    }

    internal enum CellOrder { Absent, Rows, Unstated, YX, XY }

    internal struct CellLayout
    {
        public ulong Size;
        public tac_strides Strides;
    }
}
