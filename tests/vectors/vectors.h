/* One case of a vector file on one tier, and helpers that read its JSON. */
#ifndef TAC_TESTS_VECTORS_VECTORS_H
#define TAC_TESTS_VECTORS_VECTORS_H

#include <jansson.h>
#include <setjmp.h>
#include <stdbool.h>
#include <string.h>
#include <tacgrid/tacgrid.h>

/* Everything that a case makes comes from its allocator, and is freed in one sweep. */
struct vector {
    json_t *json;
    tac_context *context;
    struct allocation *allocations;
    tac_grid *grid;
    tac_costs *costs; /* from make_ground */
    int width, height;
    jmp_buf failed;
    char reason[200];
};

/* Ends the case unless the condition holds, or the status is good. */
_Noreturn void vector_fail(struct vector *vector, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#define EXPECT(condition, ...) ((condition) ? (void)0 : vector_fail(vector, __VA_ARGS__))
int32_t good(struct vector *vector, int32_t status);

void *vector_memory(struct vector *vector, size_t count, size_t size);
void vector_sweep(struct vector *vector);

/* `member` and these readers end the case if the JSON is not what they need. */
const json_t *member(struct vector *vector, const json_t *object, const char *key);
const json_t *item(struct vector *vector, const json_t *array, size_t index);
uint32_t length_of(struct vector *vector, const json_t *array);
int64_t integer(struct vector *vector, const json_t *json);
bool boolean(struct vector *vector, const json_t *json);
const char *string(struct vector *vector, const json_t *json);
tac_pos position(struct vector *vector, const json_t *json);
tac_pos *positions(struct vector *vector, const json_t *array);

#define FIELD(key) member(vector, vector->json, key)
#define NUMBER(key) integer(vector, FIELD(key))
static inline const json_t *optional(const struct vector *vector, const char *key) {
    return json_object_get(vector->json, key);
}

/* Makes the case's grid. Without a topology it is square4, or with `centred`, odd-q. */
void make_grid(struct vector *vector, bool centred);
tac_costs *make_ground(struct vector *vector);    /* and its grid */
tac_piece read_mover(struct vector *vector);      /* with its ground */
const tac_gait *read_gait(struct vector *vector); /* null if the case has none */
tac_direction read_facing(struct vector *vector, const json_t *json); /* axial [dx, dy], or null */
void expect_facings(struct vector *vector, const tac_reach *reach);
tac_pos centred_position(struct vector *vector, const json_t *json);
tac_direction direction_of_pair(struct vector *vector, const json_t *json); /* [x, y, to x, to y] */

/* These add what the case says of heights, cover and leaning. */
void follow_heights(struct vector *vector, tac_costs *costs);
void add_hills(struct vector *vector, tac_obstacles *obstacles);
void add_targeting(struct vector *vector, tac_weapon *weapon);

/* From positions or from rows of 0 and 1; null for null. Positions off the grid are in no set. */
tac_set *make_set(struct vector *vector, const json_t *json);
uint8_t *read_extra(struct vector *vector, uint64_t *size); /* by rows; null if it has none */
tac_set *empty_set(struct vector *vector);
tac_path *empty_path(struct vector *vector);
tac_terrain *lettered_terrain(struct vector *vector);

void expect_set(struct vector *vector, const tac_set *set, const json_t *expected,
                const char *what);
void expect_tiles(struct vector *vector, const tac_pos *tiles, uint32_t count,
                  const json_t *expected, const char *what);

/* Ends the case if it has a key that is not among the words of `known`. A key of an object within
 * the case is named by its path, as in links.cost. */
void expect_known_keys(struct vector *vector, const char *known);

/* clang-format off */
#define GRID_KEYS "topology width height wrap "
#define HILL_KEYS "heights tops line_rule eye_height target_height lean "
#define SHAPE_KEYS GRID_KEYS "ranges offsets metric opaque "
#define GROUND_KEYS \
    GRID_KEYS "cost terrain pair_cost straight diagonal corners edges heights up down " \
    "links links.entries links.exits links.cost links.pays_exit "
#define GAIT_KEYS "facing turn_cost reverse_cost alternating "
#define MOVE_KEYS \
    GROUND_KEYS "start budget blocked no_stop halts guards footprint overspend turns " \
    "later_budget expect stops turn paths paths.to paths.path"

/* Each op with the keys that it knows, besides "op" and "name". */
#define VECTOR_OPS(X) \
    X(area, GRID_KEYS "stops ranges expect") \
    X(area_from, GRID_KEYS "at ranges expect") \
    X(strike, SHAPE_KEYS HILL_KEYS "from own_tiles walls sealed expect " \
              "above below range_per cover cover_limit") \
    X(cover, GRID_KEYS "cover shooters expect") \
    X(firing_tiles, SHAPE_KEYS "from target expect") \
    X(danger, GRID_KEYS "threats threats.piece threats.area threats.strike zone " \
              "queries queries.at queries.reaches queries.safe queries.danger") \
    X(sight, GRID_KEYS "terrain from sight expect") \
    X(hex_sight, GRID_KEYS "terrain from sight expect") \
    X(view, GRID_KEYS HILL_KEYS "opaque walls sealed lit_walls metric from radius expect") \
    X(reach, MOVE_KEYS) \
    X(move, GAIT_KEYS "facings " MOVE_KEYS) \
    X(safest, GROUND_KEYS "start budget blocked no_stop halts guards footprint overspend " \
              "penalty goals expect") \
    X(hex_reach, GRID_KEYS "terrain from actions expect") \
    X(flow, GROUND_KEYS "goals expect") \
    X(field, GROUND_KEYS "direction seeds blocked occupied footprint expect next next.at next.best " \
             "extra owner") \
    X(route, GROUND_KEYS "start goal range blocked footprint expect nearest lines budget " \
             GAIT_KEYS "end_facing later_budget no_stop halts guards overspend extra") \
    X(regions, GROUND_KEYS "blocked footprint expect") \
    X(goal_distance, GROUND_KEYS "goals expect") \
    X(hex_coords, "offset cubic axial neighbours") \
    X(hex_distance, "a b expect") \
    X(hex_line, "a b positive negative") \
    X(order, GRID_KEYS "commands commands.kind commands.piece commands.target commands.way " \
             "commands.value commands.group commands.once commands.dest commands.step " \
             "commands.step.piece commands.step.dest pieces pieces.id pieces.at " \
             "pieces.distance safe pick cap targets_after_steps expect") \
    X(path_next, GRID_KEYS "path at forward backward") \
    X(room_position, "room x y packed") \
    X(room_path, "path directions") \
    X(travel_time, "fatigue weight recovery arrival rested")
/* clang-format on */

#define DECLARE_OP(name, keys) void run_##name(struct vector *vector);
VECTOR_OPS(DECLARE_OP)

#endif
