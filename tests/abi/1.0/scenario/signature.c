/* Prints the scenario's number, and fails unless every tier gives the one on record. */
#include "scenario.h"

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
    const char *platform = argc > 1 ? argv[1] : "host";
    struct scenario *scenario = scenario_create(NULL);
    uint64_t signature = 0;
    int wrong = 0;
    for (tac_tier tier = TAC_TIER_PLAIN; tier <= TAC_TIER_AVX2; tier++) {
        struct player *player = player_create(scenario, tier);
        if (!player) continue;
        signature = player_run(player);
        if (signature != SCENARIO_SIGNATURE)
            wrong++,
                printf("%s: %s gives %016" PRIx64 "\n", platform, tac_tier_name(tier), signature);
        player_destroy(player);
    }
    scenario_destroy(scenario);
    printf("%s: signature %016" PRIx64 "\n", platform, signature);
    return wrong || signature != SCENARIO_SIGNATURE;
}
