/* Prints the scenario's numbers, and fails unless every tier gives those on record. */
#include "scenario.h"

#include <inttypes.h>
#include <stdio.h>

static bool agrees(const struct scenario *scenario, const char *platform, const char *name,
                   uint64_t (*run)(struct player *), uint64_t on_record) {
    uint64_t signature = 0;
    int wrong = 0;
    for (tac_tier tier = TAC_TIER_PLAIN; tier <= TAC_TIER_AVX2; tier++) {
        struct player *player = player_create(scenario, tier);
        if (!player) continue;
        signature = run(player);
        player_destroy(player);
        if (signature == on_record) continue;
        printf("%s: %s gives %016" PRIx64 "\n", platform, tac_tier_name(tier), signature);
        wrong++;
    }
    printf("%s: %s %016" PRIx64 "\n", platform, name, signature);
    return !wrong && signature == on_record;
}

int main(int argc, char **argv) {
    const char *platform = argc > 1 ? argv[1] : "host";
    struct scenario *scenario = scenario_create(NULL);
    const bool released = agrees(scenario, platform, "signature", player_run, SCENARIO_SIGNATURE);
    const bool rules = agrees(scenario, platform, "rules", player_run_rules, RULES_SIGNATURE);
    scenario_destroy(scenario);
    return !released || !rules;
}
