/* One fixed scenario through the whole API, on every topology, that hashes to two numbers. */
#ifndef TAC_TESTS_SCENARIO_SCENARIO_H
#define TAC_TESTS_SCENARIO_SCENARIO_H

#include <stdbool.h>
#include <stddef.h>
#include <tacgrid/tacgrid.h>

/* A change to either is a change to some answer, and its commit must say which. The first covers
 * what release 1.0 had. The second covers what came later. */
#define SCENARIO_SIGNATURE UINT64_C(0xAABED17EB2FED5C2)
#define RULES_SIGNATURE UINT64_C(0xB1942130CA334FE1)

/* The inputs, which threads share and only read. */
struct scenario;

/* One thread's context and results. */
struct player;

/* Every call is repeated while it runs out of memory, and any other error aborts. The allocator is
 * optional, and borrowed. */
struct scenario *scenario_create(const tac_allocator *allocator);
void scenario_destroy(struct scenario *scenario);

/* Null if the tier is not available. */
struct player *player_create(const struct scenario *scenario, tac_tier tier);
void player_destroy(struct player *player);
uint64_t player_run(struct player *player);       /* gives SCENARIO_SIGNATURE */
uint64_t player_run_rules(struct player *player); /* gives RULES_SIGNATURE */

/* How many calls of this thread have returned TAC_ERR_NO_MEMORY. */
int scenario_refusals(void);

/* Optional. It is shown the text of each call, once that has returned. */
extern void (*scenario_watch)(const char *call);

#endif
