/* Eight threads on shared inputs give the single-threaded answers, and one thread stops another's
 * search. A program of its own, since Criterion does not run under ThreadSanitizer. */
#include "scenario/parts.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 8 };

struct worker {
    pthread_t thread;
    const struct scenario *scenario;
    tac_tier tier;
    bool agrees;
};

static void *play(void *argument) {
    struct worker *worker = argument;
    struct player *player = player_create(worker->scenario, worker->tier);
    if (!player) player = player_create(worker->scenario, TAC_TIER_BEST);
    worker->agrees =
        player_run(player) == SCENARIO_SIGNATURE && player_run_rules(player) == RULES_SIGNATURE;
    player_destroy(player);
    return NULL;
}

static void *stop_search(void *flag) { return tac_search_stop(flag), NULL; }

/* Without the flag this search would never end. */
static bool stops_from_another_thread(void) {
    int32_t heap[2] = {5000, TAC_WHITE}, stop = 0;
    const tac_game game = stones_game(heap);
    tac_search *search = NULL;
    tac_search_result result = {0};
    pthread_t stopper;
    RUN(tac_search_create(&game, NULL, &search));
    if (pthread_create(&stopper, NULL, stop_search, &stop) != 0) return false;
    RUN(tac_search_alpha_beta(search,
                              &(tac_search_query){.size = sizeof(tac_search_query),
                                                  .depth = TAC_MAX_DEPTH,
                                                  .stop = &stop},
                              &result));
    pthread_join(stopper, NULL);
    tac_search_destroy(search);
    return result.stopped && heap[0] == 5000 && heap[1] == TAC_WHITE;
}

int main(void) {
    struct scenario *scenario = scenario_create(NULL);
    struct worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (struct worker){.scenario = scenario, .tier = i % (TAC_TIER_AVX2 + 1)};
        if (pthread_create(&workers[i].thread, NULL, play, &workers[i]) != 0) return 1;
    }
    int passed = stops_from_another_thread();
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL), passed += workers[i].agrees;
    scenario_destroy(scenario);
    printf("%d passed, %d failed\n", passed, THREADS + 1 - passed);
    return passed != THREADS + 1;
}
