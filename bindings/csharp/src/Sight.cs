using System;
using Tacgrid.Raw;
using static Tacgrid.Checks;
using static Tacgrid.Raw.Native;

namespace Tacgrid
{
    /// <summary>
    /// What looking through one kind of terrain does to the sight that is left. The bonus is added
    /// first, for an eye that stands on that kind.
    /// </summary>
    public readonly struct SightRule
    {
        private readonly tac_sight_rule? raw;

        private SightRule(uint effect, int amount, int bonus) => raw = new tac_sight_rule
        {
            effect = effect,
            amount = Natural(amount, nameof(amount)),
            bonus = Natural(bonus, nameof(bonus)),
        };

        /// <summary>Takes an amount from it.</summary>
        public static SightRule Subtracts(int amount, int bonus = 0) =>
            new SightRule(TAC_SIGHT_SUBTRACTS, amount, bonus);

        /// <summary>Halves it, rounding down.</summary>
        public static SightRule Halves(int bonus = 0) => new SightRule(TAC_SIGHT_HALVES, 0, bonus);

        /// <summary>Ends it.</summary>
        public static SightRule Ends(int bonus = 0) => new SightRule(TAC_SIGHT_ENDS, 0, bonus);

        internal tac_sight_rule Raw(string name)
        {
            Assigned(raw.HasValue, "A SightRule", name);
            return raw.GetValueOrDefault();
        }
    }

    /// <summary>Sight across terrain that dims it. It builds its lines once, so keep it.</summary>
    public sealed unsafe class Sight : GridObject
    {
        private readonly int ruleCount;

        /// <summary>Sight with one rule per kind. No line is longer than a maxDistance.</summary>
        public Sight(TileGrid grid, ReadOnlySpan<SightRule> rules, int? maxDistance = null) : base(grid)
        {
            var options = new tac_sight_options
            {
                size = (uint)sizeof(tac_sight_options),
                max_distance = PositiveOrNone(maxDistance, nameof(maxDistance)),
            };
            tac_sight* made;
            using (Call call = Call.Begin())
            {
                var raw = (tac_sight_rule*)call.Scratch.Take(rules.Length, sizeof(tac_sight_rule));
                for (int i = 0; i < rules.Length; i++) raw[i] = rules[i].Raw(nameof(rules));
                Check(tac_sight_create(grid.Handle, raw, (uint)rules.Length, &options, &made));
            }
            Own(made);
            ruleCount = rules.Length;
        }

        /// <summary>For the raw layer. Keep this object alive while you use it.</summary>
        public tac_sight* Handle => (tac_sight*)Address;

        /// <summary>All that an eye sees.</summary>
        public TileMask View(TileTerrain terrain, Eye eye, TileMask into = null) =>
            View(terrain, new ReadOnlySpan<Eye>(&eye, 1), into);

        /// <summary>All that any of the eyes sees.</summary>
        public TileMask View(TileTerrain terrain, ReadOnlySpan<Eye> eyes, TileMask into = null)
        {
            CheckKinds(terrain);
            into = TileMask.OrNew(into, Grid);
            using (Call call = Call.Begin())
            {
                return into.After(tac_sight_visible(call.Context, Handle, terrain.Handle,
                    Eye.WriteAll(eyes, call), (uint)eyes.Length, into.Writable));
            }
        }

        /// <summary>Whether an eye sees a tile.</summary>
        public bool Sees(TileTerrain terrain, Eye eye, TilePos target)
        {
            CheckKinds(terrain);
            using (Call.Begin())
                return Check(tac_sight_sees(Handle, terrain.Handle, eye.Raw(nameof(eye)), target.Raw)) != 0;
        }

        internal override void Destroy(void* released) => tac_sight_destroy((tac_sight*)released);

        private void CheckKinds(TileTerrain terrain) =>
            OnePer("kind", ruleCount, Given(terrain, nameof(terrain)).KindCount, "rules");
    }
}
