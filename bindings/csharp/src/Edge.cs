using System;
using System.Runtime.InteropServices;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// The rule of one step. No edge opens a step that the terrain forbids. A diagonal with no rule of
    /// its own pays for the door or river that it passes.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Edge : IEquatable<Edge>
    {
        internal Edge(uint bits) => Bits = (ushort)bits;

        /// <summary>The terrain alone decides.</summary>
        public static Edge None => new Edge(TAC_EDGE_NONE);

        /// <summary>Forbidden: a wall, a cliff or a one-way door.</summary>
        public static Edge Closed => new Edge(TAC_EDGE_CLOSED);

        /// <summary>What the edge adds, or costs in place of the terrain.</summary>
        public int Amount => Bits & TAC_EDGE_AMOUNT;

        /// <summary>Whether the amount replaces the terrain's cost.</summary>
        public bool Replaces => (Bits & TAC_EDGE_SET) != 0;

        /// <summary>Whether the step uses up what is left of a budget.</summary>
        public bool Drains => (Bits & TAC_EDGE_DRAINS) != 0;

        internal ushort Bits { get; }

        /// <summary>Whether both are the same rule.</summary>
        public static bool operator ==(Edge left, Edge right) => left.Equals(right);

        /// <summary>Whether they are different rules.</summary>
        public static bool operator !=(Edge left, Edge right) => !left.Equals(right);

        /// <summary>Costs 0 to 254 more than the terrain: a door, a fence or a ford.</summary>
        public static Edge Add(int amount, bool drains = false) => Priced(TAC_EDGE_ADD, amount, drains);

        /// <summary>Costs 0 to 254 in place of the terrain: a road.</summary>
        public static Edge Set(int amount, bool drains = false) => Priced(TAC_EDGE_SET, amount, drains);

        /// <summary>The same rule, which the step back gets too when it is set.</summary>
        public Edge BothWays() => new Edge((uint)Bits | TAC_EDGE_BOTH_WAYS);

        /// <inheritdoc/>
        public bool Equals(Edge other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object obj) => obj is Edge && Equals((Edge)obj);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits;

        private static Edge Priced(uint rule, int amount, bool drains) => new Edge(
            rule | Within(amount, 0, TAC_BLOCKED - 1, nameof(amount)) | Flag(drains, TAC_EDGE_DRAINS));
    }
}
