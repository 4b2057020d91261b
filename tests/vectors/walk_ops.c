/* Cases of reach, fields and goal distance. */
#include "vectors.h"

static size_t tile_count(const struct vector *vector) {
    return (size_t)vector->width * (size_t)vector->height;
}

/* A tile without a value is null in a signed field, and -1 elsewhere. */
static void expect_values(struct vector *vector, const int32_t *values, bool is_signed) {
    EXPECT((int)length_of(vector, FIELD("expect")) == vector->height, "the wrong number of rows");
    for (int y = 0; y < vector->height; y++) {
        const json_t *row = item(vector, FIELD("expect"), (size_t)y);
        EXPECT((int)length_of(vector, row) == vector->width, "the wrong number of columns");
        for (int x = 0; x < vector->width; x++) {
            const json_t *cell = item(vector, row, (size_t)x);
            const bool none = is_signed ? json_is_null(cell) : integer(vector, cell) == -1;
            const int32_t value = values[y * vector->width + x];
            EXPECT(none ? value == TAC_UNREACHABLE : value == integer(vector, cell),
                   "the value at (%d, %d) is %d", x, y, value);
        }
    }
}

static int32_t *reach_costs(struct vector *vector, const tac_piece *piece, tac_reach **reach) {
    int32_t *values = vector_memory(vector, tile_count(vector), sizeof *values);
    good(vector, tac_reach_create(vector->grid, reach));
    good(vector, tac_reach_compute(vector->context, *reach, piece));
    good(vector, tac_reach_export(*reach, values, tile_count(vector) * sizeof *values, NULL));
    return values;
}

static void read_footprint(struct vector *vector, uint32_t *width, uint32_t *height) {
    if (!optional(vector, "footprint")) return;
    const tac_pos size = position(vector, FIELD("footprint"));
    *width = (uint32_t)size.x;
    *height = (uint32_t)size.y;
}

static void expect_turns(struct vector *vector, const tac_reach *reach) {
    for (int y = 0; y < vector->height; y++) {
        const json_t *row = item(vector, FIELD("turn"), (size_t)y);
        for (int x = 0; x < vector->width; x++) {
            const int32_t turn = tac_reach_turn(reach, (tac_pos){x, y});
            EXPECT(turn == integer(vector, item(vector, row, (size_t)x)),
                   "the turn at (%d, %d) is %d", x, y, turn);
        }
    }
}

tac_piece read_mover(struct vector *vector) {
    tac_piece piece = {.size = sizeof piece, .costs = make_ground(vector)};
    piece.at = position(vector, FIELD("start"));
    if (optional(vector, "budget")) piece.budget = (uint32_t)NUMBER("budget");
    piece.blocked = make_set(vector, optional(vector, "blocked"));
    piece.no_stop = make_set(vector, optional(vector, "no_stop"));
    piece.halts = make_set(vector, optional(vector, "halts"));
    piece.guards = make_set(vector, optional(vector, "guards"));
    read_footprint(vector, &piece.width, &piece.height);
    if (optional(vector, "overspend") && boolean(vector, FIELD("overspend")))
        piece.flags |= TAC_PIECE_OVERSPENDS;
    if (optional(vector, "turns")) piece.turns = (uint32_t)NUMBER("turns");
    if (optional(vector, "later_budget")) piece.later_budget = (uint32_t)NUMBER("later_budget");
    piece.gait = read_gait(vector);
    return piece;
}

void run_reach(struct vector *vector) {
    EXPECT(optional(vector, "budget"), "no budget");
    const tac_piece piece = read_mover(vector);
    tac_reach *reach = NULL;
    expect_values(vector, reach_costs(vector, &piece, &reach), false);
    if (optional(vector, "stops"))
        expect_set(vector, tac_reach_stops(reach), FIELD("stops"), "the stops");
    if (optional(vector, "turn")) expect_turns(vector, reach);
    if (optional(vector, "facings")) expect_facings(vector, reach);

    tac_path *path = empty_path(vector);
    tac_pos *tiles = vector_memory(vector, tile_count(vector), sizeof *tiles);
    for (size_t i = 0; i < json_array_size(optional(vector, "paths")); i++) {
        const json_t *wanted = item(vector, FIELD("paths"), i),
                     *expected = member(vector, wanted, "path");
        const tac_status status =
            tac_reach_path(reach, position(vector, member(vector, wanted, "to")), path);
        if (status == TAC_ERR_NO_PATH && !json_array_size(expected)) continue;
        uint32_t count = 0;
        good(vector, status);
        good(vector, tac_path_list(path, tiles, (uint32_t)tile_count(vector), &count));
        expect_tiles(vector, tiles, count, expected, "a path");
    }
}

void run_move(struct vector *vector) { run_reach(vector); }

void run_hex_reach(struct vector *vector) {
    /* From and to: field, hill, forest, river, mountain, village. */
    static const uint8_t steps[6][6] = {{1, 2, 2, 2, 3, 1}, {2, 1, 2, 2, 2, 2}, {1, 2, 1, 2, 3, 1},
                                        {2, 3, 3, 1, 4, 2}, {3, 3, 3, 3, 2, 3}, {1, 2, 2, 2, 3, 1}};
    make_grid(vector, true);
    tac_costs *costs = NULL;
    good(vector, tac_costs_create_by_pair(lettered_terrain(vector), (const uint8_t *)steps,
                                          sizeof steps, NULL, &costs));
    const tac_piece piece = {.size = sizeof piece,
                             .costs = costs,
                             .at = centred_position(vector, FIELD("from")),
                             .budget = (uint32_t)NUMBER("actions")};
    tac_reach *reach = NULL;
    int32_t *values = reach_costs(vector, &piece, &reach);
    for (size_t i = 0; i < tile_count(vector); i++)
        if (values[i] != TAC_UNREACHABLE) values[i] = (int32_t)piece.budget - values[i];
    expect_values(vector, values, false);
}

static const tac_field *expect_field(struct vector *vector, const tac_field_query *query,
                                     bool is_signed) {
    tac_field *field = NULL;
    int32_t *values = vector_memory(vector, tile_count(vector), sizeof *values);
    good(vector, tac_field_create(vector->grid, &field));
    good(vector, tac_field_compute(vector->context, field, query));
    good(vector, tac_field_export(field, values, tile_count(vector) * sizeof *values, NULL));
    expect_values(vector, values, is_signed);
    return field;
}

void run_flow(struct vector *vector) {
    const tac_field_query query = {.size = sizeof query,
                                   .costs = make_ground(vector),
                                   .seeds = positions(vector, FIELD("goals")),
                                   .seed_count = length_of(vector, FIELD("goals"))};
    expect_field(vector, &query, false);
}

static int64_t number_at(struct vector *vector, const char *key, tac_pos at) {
    return integer(vector, item(vector, item(vector, FIELD(key), (size_t)at.y), (size_t)at.x));
}

/* A case numbers them from 0. */
void run_regions(struct vector *vector) {
    tac_regions_query query = {.size = sizeof query, .costs = make_ground(vector)};
    query.blocked = make_set(vector, optional(vector, "blocked"));
    read_footprint(vector, &query.width, &query.height);
    tac_regions *regions = NULL;
    int32_t *values = vector_memory(vector, tile_count(vector), sizeof *values);
    good(vector, tac_regions_create(vector->grid, &regions));
    good(vector, tac_regions_update(vector->context, regions, &query));
    good(vector, tac_regions_export(regions, values, tile_count(vector) * sizeof *values, NULL));
    for (size_t i = 0; i < tile_count(vector); i++)
        values[i] = values[i] ? values[i] - 1 : TAC_UNREACHABLE;
    expect_values(vector, values, false);
}

void run_field(struct vector *vector) {
    tac_field_query query = {.size = sizeof query,
                             .costs = make_ground(vector),
                             .seeds = positions(vector, FIELD("seeds")),
                             .seed_count = length_of(vector, FIELD("seeds"))};
    int32_t *starts = vector_memory(vector, query.seed_count, sizeof *starts);
    for (size_t i = 0; i < query.seed_count; i++)
        starts[i] = (int32_t)integer(vector, item(vector, item(vector, FIELD("seeds"), i), 2));
    query.seed_values = starts;
    query.extra = read_extra(vector, &query.extra_size);
    read_footprint(vector, &query.width, &query.height);
    query.blocked = make_set(vector, optional(vector, "blocked"));
    query.flags =
        strcmp(string(vector, FIELD("direction")), "from") == 0 ? TAC_FIELD_FROM_SOURCES : 0;
    if (optional(vector, "occupied") && boolean(vector, FIELD("occupied")))
        query.flags |= TAC_FIELD_OCCUPIED;
    if (optional(vector, "owner")) query.flags |= TAC_FIELD_OWNERS;
    const tac_field *field = expect_field(vector, &query, true);
    for (int i = 0; optional(vector, "owner") && i < (int)tile_count(vector); i++) {
        const tac_pos at = {i % vector->width, i / vector->width};
        const int32_t owner = good(vector, tac_field_owner(field, at));
        EXPECT((owner == TAC_UNREACHABLE ? -1 : owner) == number_at(vector, "owner", at),
               "the owner of (%d, %d) is %d", at.x, at.y, owner);
    }
    for (size_t i = 0; i < json_array_size(optional(vector, "next")); i++) {
        const json_t *next = item(vector, FIELD("next"), i);
        tac_pos best[8];
        uint32_t count = 0;
        good(vector, tac_field_best_steps(field, position(vector, member(vector, next, "at")), best,
                                          8, &count));
        expect_tiles(vector, best, count, member(vector, next, "best"), "a list of best steps");
    }
}

void run_goal_distance(struct vector *vector) {
    const tac_costs *costs = make_ground(vector);
    tac_goals *goals = NULL;
    good(vector, tac_goals_create(vector->grid, &goals));
    good(vector, tac_goals_add_kind(goals, costs));
    good(vector, tac_goals_assign(goals, make_set(vector, FIELD("goals"))));
    int32_t *values = vector_memory(vector, tile_count(vector), sizeof *values);
    for (int i = 0; i < (int)tile_count(vector); i++)
        values[i] =
            good(vector, tac_goals_distance(vector->context, goals, 0,
                                            (tac_pos){i % vector->width, i / vector->width}));
    expect_values(vector, values, false);
}
