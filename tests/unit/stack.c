/* No call takes more stack than the manual says, on any tier. The calls run on a painted stack. */
#include "scenario/parts.h"
#include "unit.h"

#include <pthread.h>

enum { PROMISED = 16 * 1024, STACK_SIZE = 1024 * 1024, PAGE = 4096 };

/* A frame may leave much of itself unwritten, so the paint goes well past the promise. */
enum { WATCHED = 3 * PROMISED };

#define PAINT UINT64_C(0x5A5A5A5A5A5A5A5A)

static const char *too_deep;

/* The call that has just returned began at about this depth. */
static void check_paint(const char *call) {
    volatile uint64_t *const end = (uint64_t *)__builtin_frame_address(0) - PROMISED / sizeof *end;
    static uintptr_t painted_from = UINTPTR_MAX, painted_to;
    volatile uint64_t *word = end - (WATCHED - PROMISED) / sizeof *end;
    const uintptr_t from = (uintptr_t)word;
    for (; word < end; word++) {
        if (*word == PAINT) continue;
        if ((uintptr_t)word >= painted_from && (uintptr_t)word < painted_to) too_deep = call;
        *word = PAINT;
    }
    painted_from = from;
    painted_to = (uintptr_t)end;
}

/* What the scenario lacks: long moves with lines of fire, through links, read in batches. */
static void play_deep_calls(struct player *player, const struct board *board,
                            const struct results *own) {
    enum { PIECES = 40, ASKED = 64 };
    static tac_pos tiles[ASKED];
    static uint32_t ends[ASKED], ids[ASKED * PIECES], count;
    static tac_danger dangers[ASKED];
    static int32_t cells[TILES];
    const tac_costs *const maps[] = {board->linked, board->walled, board->costs[1]};
    RUN(tac_threats_clear(own->threats));
    for (uint32_t id = 0; id < PIECES; id++) {
        const tac_weapon gun = {
            .size = sizeof gun, .shape = board->shapes[id % SHAPES], .opaque = board->allies};
        const tac_piece piece = {.size = sizeof piece,
                                 .id = id,
                                 .at = random_tile(&player->random),
                                 .budget = id % 2 ? 7 : 20 * id,
                                 .costs = maps[id % 3],
                                 .weapons = &gun,
                                 .weapon_count = 1};
        RUN(tac_threats_add_all(player->context, own->threats, &piece, 1, 0));
        RUN(tac_reach_compute(player->context, own->reach, &piece));
        RUN(tac_reach_export(own->reach, cells, sizeof cells, NULL));
        RUN(tac_reach_add_influence(own->reach, &(int32_t){0}, 1, cells, sizeof cells, NULL));
    }
    for (int i = 0; i < ASKED; i++) tiles[i] = random_tile(&player->random);
    RUN(tac_threats_reaches_all(own->threats, tiles, ASKED, ends, ids, ASKED * PIECES, &count));
    static const tac_forecast forecasts[PIECES];
    RUN(tac_threats_danger_all(own->threats, tiles, ASKED, forecasts, PIECES, dangers));
}

static void *play_every_tier(void *unused) {
    struct scenario *scenario = scenario_create(NULL);
    for (tac_tier tier = TAC_TIER_BEST + 1; tier <= TAC_TIER_AVX2; tier++) {
        struct player *player = player_create(scenario, tier);
        if (!player) continue;
        player_run(player);
        player_run_rules(player);
        for (int i = 0; i < BOARDS; i++)
            play_deep_calls(player, &scenario->boards[i], &player->results[i]);
        player_destroy(player);
    }
    scenario_destroy(scenario);
    return unused;
}

Test(memory, no_call_takes_more_than_16_kb_of_stack) {
#if defined(TAC_SMALL_CODE) || !defined(__OPTIMIZE__)
    cr_skip_test("frames are larger under a sanitizer, or without full optimisation");
#endif
    /* Once before, since the dynamic linker binds a function on the stack of its first caller. */
    play_every_tier(NULL);
    void *stack = aligned_alloc(PAGE, STACK_SIZE);
    pthread_attr_t attributes;
    pthread_t thread;
    EQ(pthread_attr_init(&attributes), 0);
    EQ(pthread_attr_setstack(&attributes, stack, STACK_SIZE), 0);
    scenario_watch = check_paint;
    EQ(pthread_create(&thread, &attributes, play_every_tier, NULL), 0);
    EQ(pthread_join(thread, NULL), 0);
    scenario_watch = NULL;
    pthread_attr_destroy(&attributes);
    free(stack);
    cr_assert_null(too_deep, "%s", too_deep);
}
