/* The ground of a case: its grid, and a cost map with its edges and links. */
#include "vectors.h"

static uint8_t *read_bytes(struct vector *vector, const json_t *rows, size_t width, size_t height) {
    uint8_t *cells = vector_memory(vector, width, height);
    for (size_t i = 0; i < width * height; i++) {
        const int64_t value =
            integer(vector, item(vector, item(vector, rows, i / width), i % width));
        EXPECT(value >= -1 && value < TAC_BLOCKED, "a cost is out of range");
        cells[i] = (uint8_t)value;
    }
    return cells;
}

static tac_costs *make_terrain_costs(struct vector *vector) {
    make_grid(vector, false);
    tac_costs_options options = {.size = sizeof options};
    if (optional(vector, "straight")) options.straight = (uint32_t)NUMBER("straight");
    if (optional(vector, "diagonal")) options.diagonal = (uint32_t)NUMBER("diagonal");
    static const char *const corner_rules[] = {"any", "one-open", "both-open"};
    while (optional(vector, "corners") && options.corners < 3 &&
           strcmp(string(vector, FIELD("corners")), corner_rules[options.corners]) != 0)
        options.corners++;

    const size_t width = (size_t)vector->width, height = (size_t)vector->height;
    tac_costs *costs = NULL;
    if (optional(vector, "cost")) {
        good(vector, tac_costs_create(vector->grid, &options, &costs));
        good(vector, tac_costs_import(costs, read_bytes(vector, FIELD("cost"), width, height),
                                      width * height, NULL));
        return costs;
    }
    const uint32_t kinds = length_of(vector, FIELD("pair_cost"));
    tac_terrain *terrain = NULL;
    good(vector, tac_terrain_create(vector->grid, kinds, &terrain));
    good(vector, tac_terrain_import(terrain, read_bytes(vector, FIELD("terrain"), width, height),
                                    width * height, NULL));
    good(vector,
         tac_costs_create_by_pair(terrain, read_bytes(vector, FIELD("pair_cost"), kinds, kinds),
                                  kinds * kinds, &options, &costs));
    return costs;
}

tac_direction direction_of_pair(struct vector *vector, const json_t *json) {
    tac_pos to = {(int32_t)integer(vector, item(vector, json, 2)),
                  (int32_t)integer(vector, item(vector, json, 3))};
    good(vector, tac_grid_nearest_copy(vector->grid, position(vector, json), to, &to));
    return good(vector,
                tac_step_direction(tac_grid_topology(vector->grid), position(vector, json), to));
}

/* [x, y, to x, to y, rule, amount, drains] */
static void add_edge(struct vector *vector, tac_costs *costs, const json_t *json) {
    const char *rule = string(vector, item(vector, json, 4));
    const int64_t amount = integer(vector, item(vector, json, 5));
    EXPECT(amount >= 0 && amount < TAC_BLOCKED, "an edge's amount is out of range");
    uint32_t edge = (uint32_t)amount;
    if (integer(vector, item(vector, json, 6))) edge |= TAC_EDGE_DRAINS;
    if (strcmp(rule, "closed") == 0) edge |= TAC_EDGE_CLOSED;
    else if (strcmp(rule, "add") == 0) edge |= TAC_EDGE_ADD;
    else if (strcmp(rule, "set") == 0) edge |= TAC_EDGE_SET;
    else vector_fail(vector, "unknown edge rule '%.40s'", rule);
    good(vector,
         tac_costs_set_edge(costs, position(vector, json), direction_of_pair(vector, json), edge));
}

static void add_link(struct vector *vector, tac_costs *costs, const json_t *json, uint32_t id) {
    const json_t *entries = member(vector, json, "entries");
    const json_t *exits = member(vector, json, "exits");
    const bool pays_exit = boolean(vector, member(vector, json, "pays_exit"));
    const tac_link link = {.size = sizeof link,
                           .flags = pays_exit ? TAC_LINK_PAYS_EXIT : 0,
                           .id = id,
                           .cost = (uint32_t)integer(vector, member(vector, json, "cost")),
                           .entries = positions(vector, entries),
                           .exits = positions(vector, exits),
                           .entry_count = length_of(vector, entries),
                           .exit_count = length_of(vector, exits)};
    good(vector, tac_costs_set_link(costs, &link));
}

tac_costs *make_ground(struct vector *vector) {
    tac_costs *costs = vector->costs = make_terrain_costs(vector);
    const json_t *edges = optional(vector, "edges");
    const json_t *links = optional(vector, "links");
    for (uint32_t i = 0; edges && i < length_of(vector, edges); i++)
        add_edge(vector, costs, item(vector, edges, i));
    for (uint32_t i = 0; links && i < length_of(vector, links); i++)
        add_link(vector, costs, item(vector, links, i), i);
    follow_heights(vector, costs);
    return costs;
}

uint8_t *read_extra(struct vector *vector, uint64_t *size) {
    if (!optional(vector, "extra")) return NULL;
    const size_t width = (size_t)vector->width, height = (size_t)vector->height;
    uint8_t *cells = vector_memory(vector, width, height);
    for (size_t i = 0; i < width * height; i++) {
        const int64_t value =
            integer(vector, item(vector, item(vector, FIELD("extra"), i / width), i % width));
        EXPECT(value >= 0 && value <= UINT8_MAX, "an extra cost is out of range");
        cells[i] = (uint8_t)value;
    }
    *size = width * height;
    return cells;
}
