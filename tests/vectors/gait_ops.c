/* Gaits, and cases of the safest walk. */
#include "vectors.h"

tac_direction read_facing(struct vector *vector, const json_t *json) {
    if (!json || json_is_null(json)) return TAC_NO_DIRECTION;
    const tac_topology topology = tac_grid_topology(vector->grid);
    tac_pos to = position(vector, json);
    if (topology > TAC_SQUARE8)
        good(vector, tac_hex_from_axial(topology, (tac_axial){to.x, to.y}, &to));
    return good(vector, tac_step_direction(topology, (tac_pos){0, 0}, to));
}

const tac_gait *read_gait(struct vector *vector) {
    if (!optional(vector, "facing") && !optional(vector, "alternating")) return NULL;
    tac_gait *gait = vector_memory(vector, 1, sizeof *gait);
    *gait = (tac_gait){sizeof *gait, .facing = read_facing(vector, optional(vector, "facing"))};
    if (optional(vector, "facing")) gait->turn_cost = (uint32_t)NUMBER("turn_cost");
    if (optional(vector, "reverse_cost")) {
        gait->flags |= TAC_GAIT_REVERSES;
        gait->reverse_cost = (uint32_t)NUMBER("reverse_cost");
    }
    if (optional(vector, "alternating")) {
        gait->flags |= TAC_GAIT_ALTERNATES;
        gait->diagonals_made = (uint32_t)NUMBER("alternating");
    }
    return gait;
}

void expect_facings(struct vector *vector, const tac_reach *reach) {
    for (tac_pos at = {0, 0}; at.y < vector->height; at.y++) {
        const json_t *row = item(vector, FIELD("facings"), (size_t)at.y);
        for (at.x = 0; at.x < vector->width; at.x++) {
            int count = 0;
            for (tac_direction facing = TAC_NORTH; facing <= TAC_NORTH_WEST; facing++) {
                const int32_t cost = tac_reach_facing_cost(reach, at, facing);
                count += cost != TAC_ERR_DIRECTION && good(vector, cost) != TAC_UNREACHABLE;
            }
            EXPECT(count == integer(vector, item(vector, row, (size_t)at.x)),
                   "(%d, %d) is reached with %d facings", at.x, at.y, count);
        }
    }
}

/* Walks the path again, and returns its penalties. */
static int32_t penalty_along(struct vector *vector, tac_path *path, tac_piece piece,
                             const uint8_t *penalties) {
    const int32_t count = tac_path_count(path);
    piece.no_stop = NULL;
    good(vector, tac_path_cut_to_stop(path, &piece));
    EXPECT(tac_path_count(path) == count, "the piece gets only %d steps", tac_path_steps(path));
    int32_t sum = 0;
    tac_pos at;
    for (uint32_t i = 1; tac_path_get(path, i, &at) == TAC_OK; i++)
        sum += penalties[at.y * vector->width + at.x];
    return sum;
}

void run_safest(struct vector *vector) {
    const tac_piece piece = read_mover(vector);
    const size_t width = (size_t)vector->width, size = width * (size_t)vector->height;
    uint8_t *penalties = vector_memory(vector, size, 1);
    for (size_t i = 0; i < size; i++)
        penalties[i] = (uint8_t)integer(
            vector, item(vector, item(vector, FIELD("penalty"), i / width), i % width));
    tac_reach *reach = NULL;
    tac_path *path = empty_path(vector);
    good(vector, tac_reach_create(vector->grid, &reach));
    good(vector, tac_reach_compute_safest(vector->context, reach, &piece, penalties, size, NULL));
    for (size_t i = 0; i < length_of(vector, FIELD("goals")); i++) {
        const tac_pos goal = position(vector, item(vector, FIELD("goals"), i));
        const json_t *pair = item(vector, FIELD("expect"), i);
        const tac_pos expected = json_is_null(pair) ? (tac_pos){TAC_UNREACHABLE, TAC_UNREACHABLE}
                                                    : position(vector, pair);
        const int32_t penalty = tac_reach_penalty(reach, goal), cost = tac_reach_cost(reach, goal);
        EXPECT(penalty == expected.x && cost == expected.y, "goal %zu has penalty %d and cost %d",
               i, penalty, cost);
        if (json_is_null(pair)) continue;
        good(vector, tac_reach_path(reach, goal, path));
        EXPECT(penalty_along(vector, path, piece, penalties) == penalty,
               "the path to goal %zu has other penalties", i);
    }
}
