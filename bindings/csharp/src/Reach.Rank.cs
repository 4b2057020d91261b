using System;
using System.Collections.Generic;
using Tacgrid.Raw;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>A stop alone, or a strike from it.</summary>
    public readonly struct Choice
    {
        private readonly tac_choice raw;

        internal Choice(tac_choice raw) => this.raw = raw;

        /// <summary>The sum of the stop's terms, and the value of the strike.</summary>
        public long Score => raw.score;

        /// <summary>Where the piece stands.</summary>
        public TilePos Stop => new TilePos(raw.stop);

        /// <summary>The cost of getting there.</summary>
        public int Cost => raw.cost;

        /// <summary>An index into the targets, or null for no strike.</summary>
        public int? Target => raw.target == TAC_NO_INDEX ? null : (int?)raw.target;

        /// <summary>An index into the piece's Weapons, or null for its Shape or for no strike.</summary>
        public int? Weapon => raw.weapon == TAC_NO_INDEX ? null : (int?)raw.weapon;
    }

    // Ranking: a piece's best moves and strikes.
    public sealed unsafe partial class Reach
    {
        // Room for all that are asked for is set aside before C runs.
        private const int MostChoices = 1 << 20;

        /// <summary>
        /// A piece's choices with the highest scores, best first. A stop's score is the sum of its terms,
        /// so what it should avoid has a negative weight, and a strike adds its value. The reach becomes
        /// the piece's, and then has the path to each stop.
        /// </summary>
        /// <param name="piece">Who moves and strikes.</param>
        /// <param name="most">How many are wanted, from 1 to 1,048,576.</param>
        /// <param name="targets">The tiles that it may strike.</param>
        /// <param name="values">
        /// One for each target; or for each target in turn, one for each weapon, with any Shape first.
        /// </param>
        /// <param name="costWeight">Of the stop's cost, with the whole budgets of the turns before.</param>
        /// <param name="threats">The danger at the stop.</param>
        /// <param name="cover">The stop's cover.</param>
        /// <param name="cells">The game's own number for the stop.</param>
        /// <param name="fields">The stop's value in up to 16 fields.</param>
        /// <param name="into">A list to fill.</param>
        public List<Choice> Rank(Piece piece, int most,
            ReadOnlySpan<TilePos> targets = default(ReadOnlySpan<TilePos>),
            ReadOnlySpan<int> values = default(ReadOnlySpan<int>), int costWeight = 0,
            ThreatTerm threats = default(ThreatTerm), CoverTerm cover = default(CoverTerm),
            CellTerm cells = default(CellTerm),
            ReadOnlySpan<FieldTerm> fields = default(ReadOnlySpan<FieldTerm>), List<Choice> into = null)
        {
            uint room = Within(most, 1, MostChoices, nameof(most));
            CellLayout layout = cells.Cells.ToReadIfGiven(Grid, sizeof(int), nameof(cells));
            using (Call call = Call.Begin())
                fixed (TilePos* aims = &GetReference(targets), shooters = &GetReference(cover.Shooters))
                fixed (int* worth = &GetReference(values), weights = &GetReference(threats.Weights),
                    firstCell = &GetReference(cells.Cells.Items))
                {
                    tac_piece raw;
                    Given(piece, nameof(piece)).WriteArmed(&raw, call);
                    Given(piece.Costs, nameof(piece.Costs));
                    CheckValues(values.Length, targets.Length, &raw);
                    if (weights != null)
                        OnePer("threat", threats.Weights.Length, threats.Threats.Count, nameof(threats));
                    var query = new tac_rank_query
                    {
                        size = (uint)sizeof(tac_rank_query),
                        piece = &raw,
                        targets = (tac_pos*)aims,
                        target_count = (uint)targets.Length,
                        values = worth,
                        value_count = (uint)values.Length,
                        cost_weight = costWeight,
                        threats = threats.Threats == null ? null : threats.Threats.Handle,
                        threat_weight = threats.Weight,
                        threat_weights = weights,
                        threat_weight_count = (uint)threats.Weights.Length,
                        cover = Cover.Optional(cover.Cover),
                        cover_weight = cover.Weight,
                        shooters = (tac_pos*)shooters,
                        shooter_count = (uint)cover.Shooters.Length,
                        cells = firstCell,
                        cell_weight = cells.Weight,
                        cells_size = layout.Size,
                        cells_strides = layout.Strides,
                        fields = FieldTerm.WriteAll(fields, call),
                        field_count = (uint)fields.Length,
                    };
                    var best = (tac_choice*)call.Scratch.Take(most, sizeof(tac_choice));
                    int count = Check(tac_rank_choices(call.Context, Handle, &query, best, room));
                    List<Choice> list = Listing.Emptied(into, (uint)count);
                    for (int i = 0; i < count; i++) list.Add(new Choice(best[i]));
                    return list;
                }
        }

        private static void CheckValues(int values, int targets, tac_piece* piece)
        {
            long perWeapon = (long)targets * (piece->weapon_count + Flag(piece->shape != null, 1));
            if (values == targets || values == perWeapon) return;
            throw new ArgumentException($"Expected {targets}, one per target, or {perWeapon}, one per "
                + $"target and weapon, but got {values}.", nameof(values));
        }
    }
}
