using System;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>In a ranking: the threats that reach a stop, times a weight.</summary>
    public readonly ref struct ThreatTerm
    {
        internal readonly Threats Threats;
        internal readonly int Weight;
        internal readonly ReadOnlySpan<int> Weights;

        /// <summary>It sums <paramref name="weights"/>, one per threat in order, or else counts.</summary>
        public ThreatTerm(Threats threats, int weight, ReadOnlySpan<int> weights = default(ReadOnlySpan<int>))
        {
            Threats = Given(threats, nameof(threats));
            Weight = weight;
            Weights = weights;
        }
    }

    /// <summary>In a ranking: a stop's cover, times a weight.</summary>
    public readonly ref struct CoverTerm
    {
        internal readonly Cover Cover;
        internal readonly int Weight;
        internal readonly ReadOnlySpan<TilePos> Shooters;

        /// <summary>The cover is that against these shooters.</summary>
        public CoverTerm(Cover cover, int weight, ReadOnlySpan<TilePos> shooters)
        {
            Cover = Given(cover, nameof(cover));
            Weight = weight;
            Shooters = shooters;
        }
    }

    /// <summary>In a ranking: a stop's cell in your own array, times a weight.</summary>
    public readonly ref struct CellTerm
    {
        internal readonly Cells<int> Cells;
        internal readonly int Weight;

        /// <summary>The cells are read in place, during the ranking.</summary>
        public CellTerm(Cells<int> cells, int weight)
        {
            Assigned(cells.IsGiven, "The Cells", nameof(cells));
            Cells = cells;
            Weight = weight;
        }
    }

    /// <summary>In a ranking: a stop's value in a field, times a weight.</summary>
    public readonly struct FieldTerm
    {
        private readonly Field field;
        private readonly int weight;
        private readonly int? fallback;

        /// <summary>A stop with no value has the <paramref name="fallback"/>, or Tac.Unreachable.</summary>
        public FieldTerm(Field field, int weight, int? fallback = null)
        {
            this.field = Given(field, nameof(field));
            this.weight = weight;
            this.fallback = fallback;
        }

        internal static unsafe tac_field_term* WriteAll(ReadOnlySpan<FieldTerm> fields, Call call)
        {
            Within(fields.Length, 0, TAC_MAX_FIELD_TERMS, nameof(fields));
            var raw = (tac_field_term*)call.Scratch.Take(fields.Length, sizeof(tac_field_term));
            for (int i = 0; i < fields.Length; i++)
            {
                FieldTerm term = fields[i];
                Assigned(term.field != null, "A FieldTerm", nameof(fields));
                raw[i] = new tac_field_term
                {
                    size = (uint)sizeof(tac_field_term),
                    flags = Flag(term.fallback.HasValue, TAC_TERM_FALLS_BACK),
                    field = term.field.Handle,
                    weight = term.weight,
                    fallback = term.fallback.GetValueOrDefault(),
                };
            }
            return raw;
        }
    }
}
