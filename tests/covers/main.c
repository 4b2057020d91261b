/* Fails unless the scenario, and then the comparisons, use every function, argument, member and
 * constant of the API. So none is left out of the signature, or dropped from the generators. */
#include "compare/compare.h"
#include "scenario/scenario.h"
#include "watchers.h"

#include <stdio.h>

/* Exemptions. A function's holds for its arguments, and a struct's for its members. */
static const char *const none[] = {NULL};
/* clang-format off */
static const char *const not_in_comparisons[] = {
    /* Forcing these changes nothing. */
    "TAC_METHOD_BITBOARDS", "TAC_METHOD_JUMP_POINTS", "TAC_METHOD_REPAIR",
    /* Layouts and allocators are no rules. */
    "tac_piece.weapon_stride", "tac_filter.cells_strides", "tac_order_query.piece_stride",
    "tac_rank_query.field_stride", "tac_screeps_world_create(allocator)",
    "tac_search_create(allocator)",
    /* These give back what they were given, or a formula of it that the unit tests pin. */
    "tac_version", "tac_context_tier", "tac_tier_name", "tac_verdict_message", "tac_grid_width",
    "tac_grid_height", "tac_grid_topology", "TAC_GRID_CENTRED", "tac_grid_from_centred",
    "tac_grid_to_centred", "tac_terrain_export", "tac_costs_export", "tac_edge_adding",
    "tac_edge_costing", "tac_goals_field(kind)", "tac_screeps_body", "tac_screeps_creep",
    /* It takes a second thread, which threads.c has. */
    "tac_search_stop", "tac_search_query.stop",
    NULL};
/* clang-format on */

static bool is_exempt(const char *name, const char *const *exempt) {
    for (; *exempt; exempt++)
        if (!strncmp(name, *exempt, strlen(*exempt)) && strchr("(.", name[strlen(*exempt)]))
            return true;
    return false;
}

struct demand {
    const char *user;
    const char *const *exempt;
    bool is_of_rules; /* it spares the functions that are never called, with their arguments */
};

static bool lacks(const struct demand *demand, const struct use *use) {
    return !use->is_seen && !is_exempt(use->name, demand->exempt) &&
           (!demand->is_of_rules || !use->call || use->call->is_seen);
}

static bool is_met(const struct demand *demand, bool reports) {
    int lacking = 0;
    for (const struct use *use = uses; use < uses + use_count; use++) {
        lacking += lacks(demand, use);
        if (reports && lacks(demand, use))
            printf("never used by %s: %s\n", demand->user, use->name);
    }
    return !lacking;
}

static bool scenario_meets(const struct demand *demand) {
    struct scenario *scenario = scenario_create(&dirty_allocator);
    struct player *player = player_create(scenario, TAC_TIER_PLAIN);
    player_run(player);
    player_run_rules(player);
    player_destroy(player);
    scenario_destroy(scenario);
    return is_met(demand, true);
}

/* They stop as soon as they can. It takes the reference to say what a rule means. */
static bool comparisons_meet(const struct demand *demand) {
    enum { SEEDS = 5, MOST_SEEDS = 100 };
    for (uint64_t first = 1; first < MOST_SEEDS && !is_met(demand, false); first += SEEDS)
        for (const struct comparison *it = comparisons; it->name; it++)
            if (it->has_reference || !demand->is_of_rules)
                compare_seeds(it->name, it->compare, first, SEEDS);
    return is_met(demand, true);
}

int main(void) {
    int passed = scenario_meets(&(struct demand){"the scenario", none, false});
    for (int i = 0; i < use_count; i++) uses[i].is_seen = false;
    passed += comparisons_meet(
        &(struct demand){"a comparison with the reference", not_in_comparisons, true});
    passed += comparisons_meet(&(struct demand){"a comparison", not_in_comparisons, false});
    printf("%d passed, %d failed\n", passed, 3 - passed);
    return passed != 3;
}
