/* Comparisons of the library with the reference, on cases drawn from a seed or from a fuzzer's
 * bytes. They need no framework, so they also run under emulators and sanitizers. */
#ifndef TAC_TESTS_COMPARE_COMPARE_H
#define TAC_TESTS_COMPARE_COMPARE_H

#include "comparisons.h"
#include "reference/reference.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

/* Choices come from the bytes while they last, and then from a generator that they have seeded. */
struct dice {
    const uint8_t *bytes;
    size_t byte_count;
    uint64_t state;
};

int roll(struct dice *dice, int sides);
int noise(struct dice *dice, int sides); /* for bulk data: never uses up bytes */
static inline bool one_in(struct dice *dice, int sides) { return roll(dice, sides) == sides - 1; }

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `type` is a type */
#define PICK(dice, type, ...) \
    ((const type[]){__VA_ARGS__})[roll(dice, COUNT_OF(((const type[]){__VA_ARGS__})))]

/* Prints the check, the case and the context in use, and aborts. */
_Noreturn void check_failed(const char *file, int line, const char *check);
#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

/* In some cases the allocator refuses now and then. A call must then succeed when it is repeated.
 */
#define RETRY(call)                           \
    __extension__({                           \
        int32_t retried;                      \
        do retried = (call);                  \
        while (retried == TAC_ERR_NO_MEMORY); \
        retried;                              \
    })
#define MUST(call) CHECK(RETRY(call) >= 0)

bool is_refusing(void);                     /* in this case */
extern const tac_allocator dirty_allocator; /* that one; it never refuses outside a case */

/* Steps through the contexts of every tier that force none of the methods, or some of `methods`.
 * Start from null. */
bool next_context(tac_context **context, uint32_t methods);
#define EACH_CONTEXT(methods) for (tac_context *context = NULL; next_context(&context, methods);)

/* For fuzzers, which want many cases a second: the next one gets a small grid, and only one or two
 * of the contexts that it asks for. */
void keep_case_small(struct dice *dice);

/* The count, or at most `in_small_case`. */
int fewer(int count, int in_small_case);

/* The TAC_METHOD bits that any context has run so far. */
uint32_t methods_run(void);

/* For a test that looks inside the library. It is shown each new grid, and each context that has
 * been used. */
struct inspector {
    void (*grid)(tac_grid *grid);
    void (*context)(const tac_context *context);
};

extern struct inspector inspector;

/* One case: a grid in both forms, and what was made for it. */
struct arena {
    struct dice *dice;
    ref_grid shape;
    tac_grid *grid;
    struct owned *owned;
};

enum wrapping { MAY_WRAP, NEVER_WRAPS, ALWAYS_WRAPS };

uint32_t grid_flags(ref_grid shape);
void arena_open_as(struct arena *arena, struct dice *dice, int most_tiles, enum wrapping wrapping);
void arena_open(struct arena *arena, struct dice *dice, int most_tiles);
void arena_open_roomy(struct arena *arena, struct dice *dice); /* wide and high, for long moves */
void arena_close(struct arena *arena);
void *arena_memory(struct arena *arena, size_t count, size_t size);

/* The arena frees whatever these make. */
tac_set *new_set(struct arena *arena);
tac_path *new_path(struct arena *arena);
tac_field *new_field(struct arena *arena);
tac_reach *new_reach(struct arena *arena);
tac_threats *new_threats(struct arena *arena);
tac_walls *new_walls(struct arena *arena);
tac_heights *new_heights(struct arena *arena);
tac_cover *new_cover(struct arena *arena);
tac_goals *new_goals(struct arena *arena);
tac_regions *new_regions(struct arena *arena);
tac_atlas *new_atlas(struct arena *arena);
void arena_own(struct arena *arena, void *object, void (*destroy)(void *object));

/* Mostly on the grid; sometimes just off it, or very far. Where the grid wraps, those name tiles
 * too. */
tac_pos any_tile(struct arena *arena);
tac_pos grid_tile(struct arena *arena);

static inline bool is_on_edge(ref_grid shape, tac_pos at) {
    return !ref_inside(shape, (tac_pos){at.x - 1, at.y - 1}) ||
           !ref_inside(shape, (tac_pos){at.x + 1, at.y + 1});
}

struct twin_set {
    uint8_t *bytes;
    tac_set *set;
};

struct twin_set random_set(struct arena *arena, int most_percent);
struct twin_set optional_set(struct arena *arena, int most_percent); /* both null, half the time */
void check_set(struct arena *arena, const tac_set *set, const uint8_t *expected);
int list_bytes(const struct arena *arena, const uint8_t *bytes, tac_pos *tiles);

/* A reference array as the library's (cells, size, strides). */
#define AS_CELLS(shape, array)                                                                \
    (array) + ref_stride(shape) + 1,                                                          \
        (ref_size(shape) - (size_t)ref_stride(shape) - 1) * sizeof *(array), &(tac_strides) { \
        sizeof *(array), ref_stride(shape) * (int)sizeof *(array)                             \
    }

/* Extra costs, for the reference and for a query. All zero but for one case in four. */
struct twin_extra {
    const uint8_t *bytes, *cells;
    uint64_t size;
    tac_strides strides;
};

struct twin_extra optional_extra(struct arena *arena);

struct twin_heights {
    uint8_t *bytes;
    tac_heights *heights;
};

struct twin_heights random_heights(struct arena *arena);
void edit_height(struct arena *arena, struct twin_heights twin, tac_pos at);

enum { MOST_LINKS = 24 };

struct twin_map {
    ref_map map;
    tac_costs *costs;
    tac_terrain *terrain;        /* if the costs follow one */
    struct twin_heights heights; /* if they follow any */
    uint8_t table[36];
    tac_link links[MOST_LINKS];
    tac_pos focus; /* rare things and pieces gather here, so that they meet on a large grid */
    int unit;      /* of the common costs, before factors */
};

struct twin_map *random_map(struct arena *arena);
struct twin_map *even_map(struct arena *arena); /* square8, of one cost, for jump points */
void edit_map(struct arena *arena, struct twin_map *twin, int edits);
void edit_cells(struct arena *arena, struct twin_map *twin, int edits); /* and nothing else */
void add_edges_and_links(struct arena *arena, struct twin_map *twin);   /* or, often, none */
void set_random_link(struct arena *arena,
                     struct twin_map *twin); /* a new one, or one with the same id */
void edit_edges_and_links(struct arena *arena, struct twin_map *twin);
void add_climbs(struct arena *arena, struct twin_map *twin); /* in place of any that it has */
void edit_climbs(struct arena *arena, struct twin_map *twin, int edits);
tac_pos map_tile(struct arena *arena, const struct twin_map *twin, int near_percent);
ref_search *new_search(struct arena *arena);

/* Checks that a path joins two tiles by allowed steps, and returns what they cost. */
int64_t walked_cost(const ref_search *search, const ref_walk *walk, const tac_path *path,
                    tac_pos from, tac_pos to);

enum { MOST_WEAPONS = 5 };

/* A weapon as the reference has it. */
struct twin_arm {
    ref_shape shape;
    const uint8_t *anchors, *from;
    const ref_obstacles *obstacles;
};

struct twin_piece {
    tac_piece piece;
    ref_walk walk;
    struct twin_arm arms[MOST_WEAPONS + 1]; /* its shape, if it has one, and then its weapons */
    int arm_count;
};

/* Most often, and wherever the map allows none, it leaves both as they are. */
void random_footprint(struct arena *arena, const struct twin_map *map, uint32_t *width,
                      uint32_t *height);
struct twin_piece random_piece(struct arena *arena, const struct twin_map *map);
struct twin_piece slow_piece(struct arena *arena, const struct twin_map *map); /* as in a 4X game */
struct twin_piece piece_near_link(struct arena *arena, struct twin_map *map);  /* it sets one */

/* Its costs suit the map's. */
const tac_gait *random_gait(struct arena *arena, const struct twin_map *map);
void give_gait(struct arena *arena, const struct twin_map *map, struct twin_piece *twin);
tac_direction random_facing(struct arena *arena);

/* Checks that a piece with a gait spends this much on a path by the facings that the path tells,
 * and that the last is `end` unless that is 0. Returns a hash of its tiles and facings. */
uint64_t check_gait_path(const ref_search *search, const ref_walk *walk, const tac_path *path,
                         tac_direction end, int64_t spent);

/* What the reference says of a piece's reach. */
struct expected_reach {
    const ref_search *search;
    const ref_walk *walk;
    ref_arrival *arrivals;
    uint8_t *tiles, *stops;
    bool overflowed;
};

struct expected_reach expect_reach(struct arena *arena, ref_search *search, const ref_walk *walk);

/* Checks that each turn of a path is a legal move, that all but the last end on a stop, and that it
 * arrives as soon as can be. Returns a hash of the turns' ends. */
uint64_t check_turn_ends(const struct expected_reach *expected, const tac_path *path);

/* One of a reach's own two sets, with what it should hold. */
struct lent_set {
    const uint8_t *bytes;
    const tac_set *set;
};

struct lent_set set_of_reach(struct arena *arena, const tac_reach *reach,
                             const struct expected_reach *expected);

/* Makes the set the piece's starts, or one of its masks. */
void lend_to_piece(struct arena *arena, struct twin_piece *twin, struct lent_set lent);

/* Checks all that a reach tells but its paths, and gives each tile's `previous`. */
void check_reach_readers(struct arena *arena, const tac_reach *reach,
                         const struct expected_reach *expected, tac_pos *previous);

struct twin_obstacles {
    tac_obstacles obstacles;
    ref_obstacles reference;
};

/* Any of opaque tiles, walls and heights, and at least one. */
struct twin_obstacles *random_obstacles(struct arena *arena);
void add_hills(struct arena *arena, struct twin_obstacles *twin);

struct twin_cover {
    ref_cover *levels;
    tac_cover *cover;
};

struct twin_cover random_cover(struct arena *arena);

static inline const ref_obstacles *reference_obstacles(const struct twin_obstacles *optional) {
    return optional ? &optional->reference : NULL;
}

/* Whether the calls that take only an opaque set say the same. */
static inline bool is_only_opaque(const struct twin_obstacles *twin) {
    return !twin->obstacles.walls && !twin->obstacles.flags && !twin->obstacles.heights;
}

struct twin_shape {
    ref_shape reference;
    tac_shape *shape;
};

struct twin_shape random_shape(struct arena *arena);
struct twin_shape small_shape(struct arena *arena);

/* Gives a weapon rules of height, of cover or of both, and its shape's twin the same. */
void add_targeting(struct arena *arena, tac_weapon *weapon, ref_shape *shape);

/* Gives the piece weapons, and returns all that it then strikes. */
ref_window arm_piece(struct arena *arena, ref_search *search, struct twin_piece *twin);

/* Lists its strikes, once it is armed, and returns their number. */
uint32_t expect_strikes(struct arena *arena, ref_search *search, const struct twin_piece *twin,
                        const tac_pos *targets, uint32_t target_count, tac_strike *strikes);

/* Adds a table of weights to random cells through `add`, and checks them against some distances. */
typedef tac_status influence_function(const void *source, const int32_t *weights, uint32_t count,
                                      int32_t *cells, uint64_t size, const tac_strides *strides);
void check_influence(struct arena *arena, influence_function *add, const void *source,
                     const int32_t *distances);

ref_window whole_window(struct arena *arena);
void check_window(struct arena *arena, const tac_set *set, const ref_window *expected);

#define DECLARE_COMPARISON(name, target, has_reference) void compare_##name(struct dice *dice);
COMPARISONS(DECLARE_COMPARISON)

struct comparison {
    const char *name, *target;
    void (*compare)(struct dice *dice);
    bool has_reference;
};

extern const struct comparison comparisons[]; /* ends with one that has no name */

/* Runs one comparison on seeds from `first` on. */
void compare_seeds(const char *name, void (*compare)(struct dice *), uint64_t first,
                   uint64_t count);

#endif
