/* The selector's table against what its kernels really answer, each answer checked by the oracle.
 */
#include "scenario/parts.h"
#include "unit.h"

#include "grid/context.h"

#define BIT(kernel) ((uint64_t)1 << KERNEL_##kernel)

/* The comparisons that use kernels, each with the seeds of one round. */
static struct trial {
    const char *name;
    void (*compare)(struct dice *);
    uint64_t seeds;
    uint64_t shared;  /* kernels that it must run, though other queries do too */
    uint64_t kernels; /* a bit for each that it has run */
} trials[] =
    {
        {"reach", compare_reach, .seeds = 60, .shared = BIT(PATCH) | BIT(BOARD) | BIT(FRONTIER)},
        {"areas", compare_areas, .seeds = 20, .shared = BIT(FIRING_PATCH)},
        {"weapons", compare_weapons, .seeds = 100, .shared = BIT(PATCH) | BIT(BOARD)},
        {"strikes", compare_strikes, .seeds = 20, .shared = BIT(FIRING_PATCH)},
        {"ranks", compare_ranks, .seeds = 40},
        {"threats", compare_threats, .seeds = 40},
        {"updates", compare_updates, .seeds = 20},
        {"fields", compare_fields, .seeds = 60},
        {"repairs", compare_repairs, .seeds = 60},
        {"routes", compare_routes, .seeds = 100, .shared = BIT(STROKE)},
        {"journeys", compare_journeys, .seeds = 300, .shared = BIT(STROKE) | BIT(FRONTIER)},
        {"sight", compare_sight, .seeds = 20, .shared = BIT(CAST) | BIT(UNROLLED)},
        {"views", compare_views, .seeds = 20, .shared = BIT(CAST) | BIT(UNROLLED)},
        {"shots", compare_shots, .seeds = 40},
        {"gaits", compare_gaits, .seeds = 40},
        {"gait_routes", compare_gait_routes, .seeds = 20},
        {"regions", compare_regions, .seeds = 30},
        {"atlases", compare_atlases, .seeds = 20},
},
  *running;

enum { MOST_ROUNDS = 100 };

static need_bits served[KERNEL_COUNT];

static void gather_served(const tac_context *context) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        served[kernel] |= context->served[kernel];
        running->kernels |= (uint64_t)(context->served[kernel] != 0) << kernel;
    }
}

static need_bits all_claimed(enum kernel kernel) {
    need_bits claimed = 0;
    for (int i = 0; i < MOST_CLAIMS; i++) claimed |= claims_of(kernel)[i].serves;
    return claimed;
}

/* Runs the comparisons that could add to a kernel which has yet to meet all that it claims, and
 * returns whether there is one. */
static bool compare_round(uint64_t round) {
    uint64_t lacking = 0;
    bool is_new = false;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        lacking |= (uint64_t)(served[kernel] != all_claimed((enum kernel)kernel)) << kernel;
        is_new |= !served[kernel];
    }
    for (running = trials; running < trials + COUNT_OF(trials); running++)
        lacking |= running->shared & ~running->kernels;
    for (running = trials; running < trials + COUNT_OF(trials); running++)
        if (is_new || (running->kernels | running->shared) & lacking)
            compare_seeds(running->name, running->compare, 1 + round * running->seeds,
                          running->seeds);
    return lacking;
}

Test(claims, each_kernel_is_compared_under_all_that_it_claims_and_nothing_else) {
    if (has_few_seeds()) cr_skip_test("it only counts what many seeds of the comparisons reach");
    inspector.context = gather_served;
    for (uint64_t round = 0; round < MOST_ROUNDS && compare_round(round);) round++;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const need_bits claimed = all_claimed((enum kernel)kernel);
        for (int bit = 0; bit < 64; bit++)
            cr_expect_eq(
                served[kernel] >> bit & 1, claimed >> bit & 1, "kernel %d %s need %d", kernel,
                claimed >> bit & 1 ? "was never compared under" : "ran under the unclaimed", bit);
    }
    for (running = trials; running < trials + COUNT_OF(trials); running++)
        cr_expect_eq(running->shared & ~running->kernels, 0, "%s lacks a kernel", running->name);
}

/* No comparison tells this from a shot, which is unrolled too. */
Test(claims, a_plain_area_on_a_seam_is_unrolled) {
    struct table table;
    table_open_round(&table, 40, 40, TAC_SQUARE4, TAC_GRID_WRAPS_X);
    OK(tac_set_add(table.set, (tac_pos){0, 20}));
    OK(tac_shape_area(table.context, table.shape, table.set, NULL, table.set));
    TRUE(table.context->served[KERNEL_UNROLLED]);
    table_close(&table);
}

/* So each is in the signature, which every platform must give. */
Test(claims, the_scenario_runs_every_kernel_and_meets_every_need) {
    struct scenario *scenario = scenario_create(NULL);
    struct player *player = player_create(scenario, TAC_TIER_BEST);
    player_run(player);
    player_run_rules(player);
    need_bits claimed = 0, met = 0;
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        need_bits own = player->context->served[kernel];
        for (int i = 0; i < FORCINGS; i++) own |= player->forcing[i]->served[kernel];
        cr_expect(own, "kernel %d never ran", kernel);
        claimed |= all_claimed((enum kernel)kernel);
        met |= own;
    }
    for (int bit = 0; bit < 64; bit++)
        cr_expect_eq(met >> bit & 1, claimed >> bit & 1, "no kernel ran under need %d", bit);
    player_destroy(player);
    scenario_destroy(scenario);
}

static void add_unclaimed_rule(tac_grid *grid) { grid->needs |= NEEDS_UNCLAIMED; }

Test(claims, a_rule_that_no_kernel_claims_sends_every_query_to_its_general_method) {
    inspector = (struct inspector){add_unclaimed_rule, gather_served};
    compare_round(0);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++)
        cr_expect_eq(served[kernel], 0, "kernel %d ran", kernel);
    EQ(methods_run(), TAC_METHOD_BUCKETS | TAC_METHOD_TRACING);
}

Test(claims, one_need_more_than_a_kernel_claims_rules_it_out) {
    for (int number = 0; number < KERNEL_COUNT; number++) {
        const enum kernel kernel = (enum kernel)number;
        for (int i = 0; i < MOST_CLAIMS && (!i || claims_of(kernel)[i].serves); i++) {
            const need_bits serves = claims_of(kernel)[i].serves;
            cr_expect(kernel_serves(kernel, serves), "claim %d of kernel %d never holds", i,
                      number);
            for (need_bits others = ~all_claimed(kernel); others; others &= others - 1)
                cr_expect_not(kernel_serves(kernel, serves | (others & (0 - others))));
        }
    }
}
