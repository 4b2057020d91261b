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
    const json_t *json;
    tac_context *context;
    struct allocation *allocations;
    tac_grid *grid;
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
tac_pos centred_position(struct vector *vector, const json_t *json);

/* From positions or from rows of 0 and 1; null for null. Positions off the grid are in no set. */
tac_set *make_set(struct vector *vector, const json_t *json);
tac_set *empty_set(struct vector *vector);
tac_path *empty_path(struct vector *vector);
tac_terrain *lettered_terrain(struct vector *vector);

void expect_set(struct vector *vector, const tac_set *set, const json_t *expected,
                const char *what);
void expect_tiles(struct vector *vector, const tac_pos *tiles, uint32_t count,
                  const json_t *expected, const char *what);

/* clang-format off */
#define VECTOR_OPS(X) \
    X(area) X(area_from) X(strike) X(firing_tiles) X(danger) X(sight) X(hex_sight) \
    X(reach) X(move) X(hex_reach) X(flow) X(field) X(goal_distance) \
    X(hex_coords) X(hex_distance) X(hex_line) X(order) \
    X(path_next) X(room_position) X(room_path) X(travel_time)
/* clang-format on */

#define DECLARE_OP(name) void run_##name(struct vector *vector);
VECTOR_OPS(DECLARE_OP)

#endif
