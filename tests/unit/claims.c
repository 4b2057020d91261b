/* The selector's table against what its kernels really answer, each answer checked by the oracle.
 */
#include "unit.h"

#include "grid/context.h"

static need_bits served[KERNEL_COUNT];

static void gather_served(const tac_context *context) {
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) served[kernel] |= context->served[kernel];
}

static need_bits all_claimed(enum kernel kernel) {
    need_bits claimed = 0;
    for (int i = 0; i < MOST_CLAIMS; i++) claimed |= claims_of(kernel)[i].serves;
    return claimed;
}

/* Those that use kernels, and the seeds with which each comes to its rarest claim. */
static void compare_all(uint64_t share) {
    compare_seeds("reach", compare_reach, 1, 600 / share);
    compare_seeds("areas", compare_areas, 1, 200 / share);
    compare_seeds("weapons", compare_weapons, 1, 1000 / share);
    compare_seeds("strikes", compare_strikes, 1, 200 / share);
    compare_seeds("threats", compare_threats, 1, 400 / share);
    compare_seeds("threats", compare_threats, 544, 1);
    compare_seeds("updates", compare_updates, 1, 200 / share);
    compare_seeds("fields", compare_fields, 1, 600 / share);
    compare_seeds("repairs", compare_repairs, 1, 600 / share);
    compare_seeds("routes", compare_routes, 1, 1000 / share);
    compare_seeds("journeys", compare_journeys, 1, 3000 / share);
    compare_seeds("sight", compare_sight, 1, 200 / share);
    compare_seeds("views", compare_views, 1, 200 / share);
}

Test(claims, each_kernel_is_compared_under_all_that_it_claims_and_nothing_else) {
    inspector.context = gather_served;
    compare_all(1);
    for (int kernel = 0; kernel < KERNEL_COUNT; kernel++) {
        const need_bits claimed = all_claimed((enum kernel)kernel);
        for (int bit = 0; bit < 64; bit++)
            cr_expect_eq(
                served[kernel] >> bit & 1, claimed >> bit & 1, "kernel %d %s need %d", kernel,
                claimed >> bit & 1 ? "was never compared under" : "ran under the unclaimed", bit);
    }
}

static void add_unclaimed_rule(tac_grid *grid) { grid->needs |= NEEDS_UNCLAIMED; }

Test(claims, a_rule_that_no_kernel_claims_sends_every_query_to_its_general_method) {
    inspector = (struct inspector){add_unclaimed_rule, gather_served};
    compare_all(10);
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
