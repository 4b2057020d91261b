/* Dice, contexts, and an allocator that counts and sometimes refuses. */
#include "compare.h"

#include <inttypes.h>
#include <stdio.h>

static const uint32_t FORCED[] = {0,
                                  TAC_METHOD_BUCKETS | TAC_METHOD_ROW_MASKS | TAC_METHOD_TRACING,
                                  TAC_METHOD_BLOCKS,
                                  TAC_METHOD_ROW_SHIFTS | TAC_METHOD_SHARED_LINES,
                                  TAC_METHOD_DILATION | TAC_METHOD_SHADOWCASTING,
                                  TAC_METHOD_SPANS | TAC_METHOD_ATLAS};

enum { MOST_CONTEXTS = TAC_TIER_AVX2 * COUNT_OF(FORCED) };
enum { MOST_SMALL_TILES = 64, MOST_SMALL_ROWS = 20 };

static struct {
    const char *name;
    uint64_t seed;
    tac_context *contexts[MOST_CONTEXTS];
    uint32_t forced[MOST_CONTEXTS], methods_run;
    int context_count, current;
    int refusal_odds;
    bool is_small;
    int choice, contexts_to_visit, contexts_visited; /* of a small case */
    struct dice refusals;
    int64_t grid_bytes; /* held by objects made from grids */
} harness = {.name = "fuzzer's input"};

struct inspector inspector;

_Noreturn void check_failed(const char *file, int line, const char *check) {
    fprintf(stderr, "%s:%d: failed: %s\n  in %s, seed %" PRIu64 ", tier %s, forced methods %#x\n",
            file, line, check, harness.name, harness.seed,
            tac_tier_name(tac_context_tier(harness.contexts[harness.current])),
            (unsigned)harness.forced[harness.current]);
    abort();
}

int noise(struct dice *dice, int sides) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    const uint32_t bits = (uint32_t)((dice->state ^ dice->state >> 29) >> 32);
    return (int)((uint64_t)bits * (uint64_t)sides >> 32);
}

int roll(struct dice *dice, int sides) {
    if (!dice->byte_count || sides > 256) return noise(dice, sides);
    dice->byte_count--;
    dice->state += *dice->bytes;
    return *dice->bytes++ % sides;
}

/* Memory comes back dirty, so that nothing can lean on zeros it did not write. */
static void *allocate_or_refuse(void *user, uint64_t size, uint32_t alignment) {
    if (harness.refusal_odds && !noise(&harness.refusals, harness.refusal_odds)) return NULL;
#if defined(_WIN32)
    void *memory = _aligned_malloc((size_t)size, alignment);
    CHECK(memory);
#else
    void *memory = NULL;
    CHECK(posix_memalign(&memory, alignment, (size_t)size) == 0);
#endif
    if (user) *(int64_t *)user += (int64_t)size;
    return memset(memory, 0xA5, (size_t)size);
}

static void release_counted(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)alignment;
    if (user) *(int64_t *)user -= (int64_t)size;
#if defined(_WIN32)
    _aligned_free(memory);
#else
    free(memory);
#endif
}

const tac_allocator dirty_allocator = {allocate_or_refuse, release_counted, NULL};

static void destroy_contexts(void) {
    while (harness.context_count) {
        tac_context *context = harness.contexts[--harness.context_count];
        if (inspector.context) inspector.context(context);
        tac_context_destroy(context);
    }
}

static void create_contexts(void) {
    for (tac_tier tier = TAC_TIER_PLAIN; tier <= TAC_TIER_AVX2; tier++) {
        for (int i = 0; i < COUNT_OF(FORCED); i++) {
            const tac_context_options options = {.size = sizeof options,
                                                 .tier = tier,
                                                 .methods = FORCED[i],
                                                 .allocator = &dirty_allocator};
            const tac_status status =
                RETRY(tac_context_create(&options, &harness.contexts[harness.context_count]));
            CHECK(status == TAC_OK || status == TAC_ERR_TIER);
            if (status == TAC_OK) harness.forced[harness.context_count++] = FORCED[i];
        }
    }
    CHECK(harness.context_count);
}

/* What is costly is left to noise, or the fuzzer would choose it for most of its inputs. */
void keep_case_small(struct dice *dice) {
    harness.is_small = true;
    harness.choice = roll(dice, 180); /* which every likely count of contexts divides */
    harness.contexts_to_visit = 1 + !noise(dice, 4);
}

int fewer(int count, int in_small_case) {
    return harness.is_small && count > in_small_case ? in_small_case : count;
}

bool next_context(tac_context **context, uint32_t methods) {
    if (!harness.context_count) create_contexts();
    if (*context) harness.methods_run |= (uint32_t)tac_context_take_methods(*context);
    harness.contexts_visited = *context ? harness.contexts_visited + 1 : 0;
    int wanted[MOST_CONTEXTS], count = 0;
    for (int i = *context ? harness.current + 1 : 0; i < harness.context_count; i++)
        if (!harness.forced[i] || harness.forced[i] & methods) wanted[count++] = i;
    if (!count || (harness.is_small && harness.contexts_visited == harness.contexts_to_visit))
        return false;
    harness.current = wanted[harness.choice % count];
    *context = harness.contexts[harness.current];
    return true;
}

bool is_refusing(void) { return harness.refusal_odds; }

uint32_t methods_run(void) { return harness.methods_run; }

struct owned {
    struct owned *next;
    void *object;
    void (*destroy)(void *object);
};

void arena_own(struct arena *arena, void *object, void (*destroy)(void *object)) {
    struct owned *owned = ref_allocate(1, sizeof *owned);
    *owned = (struct owned){arena->owned, object, destroy};
    arena->owned = owned;
}

void *arena_memory(struct arena *arena, size_t count, size_t size) {
    void *memory = ref_allocate(count, size);
    arena_own(arena, memory, free);
    return memory;
}

/* Sizes either side of every patch, word and window edge. */
static int random_side(struct dice *dice) {
    return one_in(dice, 2) ? 1 + roll(dice, 40)
                           : PICK(dice, int, 1, 2, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65,
                                  80, 127, 129, 300);
}

/* Makes a side one that can wrap. */
static bool may_wrap(int *side, bool alternates, bool grows) {
    if (*side < 4 && !grows) return false;
    if (*side < 4) *side += 4;
    *side -= alternates && *side % 2;
    return true;
}

static void choose_wrapping(ref_grid *shape, struct dice *dice, enum wrapping wrapping) {
    if (wrapping == NEVER_WRAPS || (wrapping == MAY_WRAP && !one_in(dice, 3))) return;
    const int axes = PICK(dice, int, 3, 1, 2, 3);
    const bool hexes = ref_is_hex(shape->topology), by_rows = shape->topology >= TAC_HEX_ODD_R;
    shape->wraps_x =
        axes & 1 && may_wrap(&shape->width, hexes && !by_rows, wrapping == ALWAYS_WRAPS);
    shape->wraps_y = axes & 2 && may_wrap(&shape->height, by_rows, wrapping == ALWAYS_WRAPS);
}

uint32_t grid_flags(ref_grid shape) {
    return (shape.wraps_x ? TAC_GRID_WRAPS_X : 0U) | (shape.wraps_y ? TAC_GRID_WRAPS_Y : 0U);
}

static void open_grid(struct arena *arena, struct dice *dice, int width, int height,
                      enum wrapping wrapping) {
    *arena = (struct arena){.dice = dice, .shape = {.width = width, .height = height}};
    ref_grid *shape = &arena->shape;
    shape->topology =
        PICK(dice, tac_topology, TAC_SQUARE4, TAC_SQUARE8, TAC_HEX_ODD_Q, TAC_HEX_EVEN_Q,
             TAC_HEX_ODD_R, TAC_HEX_EVEN_R, TAC_SQUARE4, TAC_SQUARE8, TAC_SQUARE8);
    choose_wrapping(shape, dice, wrapping);
    /* Fresh contexts have all their growing still to do, so they meet refusals too. */
    harness.refusal_odds = (harness.is_small ? !noise(dice, 128) : one_in(dice, 16)) ? 6 : 0;
    harness.refusals.state = dice->state;
    if (harness.refusal_odds) destroy_contexts();
    const tac_allocator allocator = {allocate_or_refuse, release_counted, &harness.grid_bytes};
    const tac_grid_options options = {sizeof options, grid_flags(*shape), &allocator};
    MUST(tac_grid_create(shape->width, shape->height, shape->topology, &options, &arena->grid));
    if (inspector.grid) inspector.grid(arena->grid);
}

void arena_open_as(struct arena *arena, struct dice *dice, int most_tiles, enum wrapping wrapping) {
    int width = random_side(dice);
    int height = random_side(dice);
    int *shrunk = one_in(dice, 2) ? &width : &height;
    while (width * height > most_tiles && *shrunk > 1) *shrunk /= 2;
    /* A cost map is derived row by row, however narrow. */
    while (harness.is_small && height > MOST_SMALL_ROWS) height /= 2;
    while (harness.is_small && width * height > MOST_SMALL_TILES)
        *(*shrunk > 4 ? shrunk : width > height ? &width : &height) /= 2;
    open_grid(arena, dice, width, height, wrapping);
}

void arena_open(struct arena *arena, struct dice *dice, int most_tiles) {
    arena_open_as(arena, dice, most_tiles, MAY_WRAP);
}

void arena_open_roomy(struct arena *arena, struct dice *dice) {
    if (harness.is_small) {
        arena_open(arena, dice, MOST_SMALL_TILES);
        return;
    }
    const int width = 33 + roll(dice, 48);
    const int height = 33 + roll(dice, 48);
    open_grid(arena, dice, width, height, MAY_WRAP);
}

void arena_close(struct arena *arena) {
    tac_grid_destroy(arena->grid);
    while (arena->owned) {
        struct owned *owned = arena->owned;
        arena->owned = owned->next;
        owned->destroy(owned->object);
        free(owned);
    }
    harness.refusal_odds = 0;
    CHECK(harness.grid_bytes == 0);
}

void compare_seeds(const char *name, void (*compare)(struct dice *), uint64_t first,
                   uint64_t count) {
    harness.name = name;
    for (harness.seed = first; harness.seed < first + count; harness.seed++)
        compare(&(struct dice){.state = harness.seed * 0x9E3779B97F4A7C15U});
    destroy_contexts();
}
