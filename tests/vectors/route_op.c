/* Cases of routes, at once and in turns. */
#include "vectors.h"

static bool is_path(struct vector *vector, const tac_path *path, const json_t *tiles) {
    tac_pos at;
    for (uint32_t i = 0; i < length_of(vector, tiles); i++) {
        const tac_pos expected = position(vector, item(vector, tiles, i));
        if (tac_path_get(path, i, &at) < 0 || at.x != expected.x || at.y != expected.y)
            return false;
    }
    return (uint32_t)tac_path_count(path) == length_of(vector, tiles);
}

static tac_pos end_of(struct vector *vector, const tac_path *path) {
    tac_pos end = {0, 0};
    good(vector, tac_path_get(path, (uint32_t)tac_path_steps(path), &end));
    return end;
}

/* Walks the path again. It is legal if no cut shortens it. */
static void expect_legal(struct vector *vector, tac_path *path, const tac_piece *piece) {
    const int32_t count = tac_path_count(path);
    good(vector, tac_path_cut_to_stop(path, piece));
    EXPECT(tac_path_count(path) == count, "the piece gets only %d steps along its route",
           tac_path_steps(path));
}

static void expect_arrival(struct vector *vector, const tac_path *path,
                           const tac_route_query *query) {
    tac_pos goal = query->to;
    good(vector, tac_grid_nearest_copy(vector->grid, end_of(vector, path), goal, &goal));
    const int32_t distance =
        tac_distance(tac_grid_topology(vector->grid), end_of(vector, path), goal);
    EXPECT((uint32_t)distance <= query->range && !*query->shortfall, "the route ends %d away",
           distance);
}

static void run_in_turns(struct vector *vector, tac_route_query query, tac_piece piece) {
    tac_path *path = empty_path(vector);
    query.piece = &piece;
    const int32_t cost = tac_route_find(vector->context, &query, path);
    if (cost == TAC_ERR_NO_PATH && json_is_null(FIELD("expect"))) return;
    good(vector, cost);
    uint32_t turns = 0;
    tac_path_turn_ends(path, NULL, 0, &turns);
    const tac_pos expected = position(vector, FIELD("expect"));
    EXPECT((int32_t)turns == expected.x && cost == expected.y, "it arrives in turn %u at cost %d",
           turns, cost);
    expect_arrival(vector, path, &query);
    piece.turns = turns;
    expect_legal(vector, path, &piece);
}

/* Nothing drains on a route, so each step is walked as a turn of its own. */
static void expect_cost(struct vector *vector, tac_path *path, tac_piece piece, int32_t cost) {
    if (piece.width <= 1 && piece.height <= 1)
        EXPECT(tac_path_cost(path, piece.costs) == cost, "its steps cost %d",
               tac_path_cost(path, piece.costs));
    if (piece.gait && optional(vector, "end_facing")) {
        uint32_t count = (uint32_t)tac_path_count(path);
        uint8_t *facings = vector_memory(vector, count, 1);
        good(vector, tac_path_facings(path, facings, count, &count));
        EXPECT(facings[count - 1] == read_facing(vector, FIELD("end_facing")), "it ends facing %d",
               facings[count - 1]);
    }
    piece.gait = NULL;
    piece.budget = INT32_MAX;
    piece.turns = TAC_MAX_TURNS;
    expect_legal(vector, path, &piece);
}

/* The atlas is optional. */
static void expect_route(struct vector *vector, tac_piece piece, const tac_atlas *atlas) {
    uint32_t shortfall = 0;
    tac_route_query query = {.size = sizeof query,
                             .atlas = atlas,
                             .to = position(vector, FIELD("goal")),
                             .range = (uint32_t)NUMBER("range"),
                             .shortfall = &shortfall};
    query.extra = read_extra(vector, &query.extra_size);
    if (optional(vector, "budget")) {
        run_in_turns(vector, query, piece);
        return;
    }
    query.from = piece.at;
    query.costs = piece.costs;
    query.blocked = piece.blocked;
    query.width = piece.width;
    query.height = piece.height;
    query.gait = piece.gait;
    query.end_facing = read_facing(vector, optional(vector, "end_facing"));
    tac_path *path = empty_path(vector);
    int32_t cost = tac_route_find(vector->context, &query, path);
    if (json_is_null(FIELD("expect"))) {
        EXPECT(cost == TAC_ERR_NO_PATH, "there is a route, or the error %d", cost);
        if (!optional(vector, "nearest")) return;
        query.flags = TAC_ROUTE_NEAREST;
        cost = good(vector, tac_route_find(vector->context, &query, path));
        const tac_pos end = end_of(vector, path);
        const int32_t found[3] = {end.x, end.y, cost};
        for (size_t i = 0; i < 3; i++)
            EXPECT(shortfall && found[i] == integer(vector, item(vector, FIELD("nearest"), i)),
                   "the nearest is (%d, %d) at cost %d", end.x, end.y, cost);
    } else {
        EXPECT(good(vector, cost) == NUMBER("expect"), "the route costs %d", cost);
        expect_arrival(vector, path, &query);
    }
    bool is_listed = !optional(vector, "lines");
    for (size_t i = 0; i < json_array_size(optional(vector, "lines")); i++)
        is_listed |= is_path(vector, path, item(vector, FIELD("lines"), i));
    EXPECT(is_listed, "the route is no line");
    tac_pos at;
    for (uint32_t i = 1; query.extra && tac_path_get(path, i, &at) == TAC_OK; i++)
        cost -= query.extra[at.y * vector->width + at.x];
    expect_cost(vector, path, piece, cost);
}

/* Gives some tiles another cost, or with `undoes`, their own again. A map by pair takes no such
 * edit. */
static void edit_some_tiles(struct vector *vector, tac_costs *costs, bool undoes) {
    enum { APART = 37 };
    for (int i = 0; optional(vector, "cost") && i < vector->width * vector->height; i += APART) {
        const tac_pos at = {i % vector->width, i / vector->width};
        const int64_t own =
            integer(vector, item(vector, item(vector, FIELD("cost"), (size_t)at.y), (size_t)at.x));
        good(vector, tac_costs_set(costs, at, undoes ? (uint8_t)own : own < 0 ? 1 : TAC_BLOCKED));
    }
}

/* With no atlas; with a fresh one; with one that is behind; and with that one brought up to date.
 */
void run_route(struct vector *vector) {
    const tac_piece piece = read_mover(vector);
    tac_costs *costs = vector->costs;
    expect_route(vector, piece, NULL);

    tac_atlas *atlas = NULL;
    good(vector, tac_atlas_create(vector->grid, &atlas));
    good(vector, tac_atlas_update(vector->context, atlas, costs));
    expect_route(vector, piece, atlas);
    edit_some_tiles(vector, costs, false);
    good(vector, tac_atlas_update(vector->context, atlas, costs));
    edit_some_tiles(vector, costs, true);
    expect_route(vector, piece, atlas);
    good(vector, tac_atlas_update(vector->context, atlas, costs));
    expect_route(vector, piece, atlas);
}
