using System;
using System.Runtime.InteropServices;
using Tacgrid.Raw;

namespace Tacgrid
{
    /// <summary>A tile: X runs to the right and Y down. A tuple (x, y) converts to one.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct TilePos : IEquatable<TilePos>
    {
        /// <summary>The tile in a column and a row, which need not be on any grid.</summary>
        public TilePos(int x, int y)
        {
            X = x;
            Y = y;
        }

        internal TilePos(tac_pos raw) : this(raw.x, raw.y) { }

        /// <summary>The column.</summary>
        public int X { get; }

        /// <summary>The row.</summary>
        public int Y { get; }

        internal tac_pos Raw => new tac_pos { x = X, y = Y };

        /// <summary>The tile at (x, y).</summary>
        public static implicit operator TilePos((int X, int Y) at) => new TilePos(at.X, at.Y);

        /// <summary>Whether both are the same tile.</summary>
        public static bool operator ==(TilePos left, TilePos right) => left.Equals(right);

        /// <summary>Whether they are different tiles.</summary>
        public static bool operator !=(TilePos left, TilePos right) => !left.Equals(right);

        /// <summary>Serves <c>var (x, y) = tile</c>.</summary>
        public void Deconstruct(out int x, out int y)
        {
            x = X;
            y = Y;
        }

        /// <inheritdoc/>
        public bool Equals(TilePos other) => X == other.X && Y == other.Y;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is TilePos && Equals((TilePos)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => unchecked(Y * 65599 + X);

        /// <inheritdoc/>
        public override string ToString() => $"({X}, {Y})";
    }
}
