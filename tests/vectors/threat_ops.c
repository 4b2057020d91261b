/* Cases of areas, danger, sight and views. */
#include "vectors.h"

static tac_shape *make_shape(struct vector *vector, bool own_tiles) {
    make_grid(vector, false);
    uint32_t flags = own_tiles ? 0 : TAC_SHAPE_OMIT_OWN_TILES;
    tac_shape *shape = NULL;
    if (optional(vector, "offsets")) {
        good(vector,
             tac_shape_create_by_offsets(vector->grid, positions(vector, FIELD("offsets")),
                                         length_of(vector, FIELD("offsets")), flags, &shape));
        return shape;
    }
    if (optional(vector, "metric"))
        flags |= strcmp(string(vector, FIELD("metric")), "manhattan") == 0 ? TAC_SHAPE_MANHATTAN
                                                                           : TAC_SHAPE_CHEBYSHEV;
    const uint32_t count = length_of(vector, FIELD("ranges"));
    tac_range *ranges = vector_memory(vector, count, sizeof *ranges);
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = item(vector, FIELD("ranges"), i);
        ranges[i] = (tac_range){(uint32_t)integer(vector, item(vector, pair, 0)),
                                (uint32_t)integer(vector, item(vector, pair, 1))};
    }
    good(vector, tac_shape_create(vector->grid, ranges, count, flags, &shape));
    return shape;
}

/* A wall is [x, y, x, y]. */
static tac_obstacles read_obstacles(struct vector *vector) {
    tac_obstacles obstacles = {.size = sizeof obstacles,
                               .opaque = make_set(vector, optional(vector, "opaque"))};
    if (json_is_true(optional(vector, "sealed"))) obstacles.flags = TAC_OBSTACLES_SEALED;
    add_hills(vector, &obstacles);
    if (!optional(vector, "walls")) return obstacles;
    tac_walls *walls = NULL;
    good(vector, tac_walls_create(vector->grid, &walls));
    for (size_t i = 0; i < length_of(vector, FIELD("walls")); i++) {
        const json_t *wall = item(vector, FIELD("walls"), i);
        good(vector,
             tac_walls_set(walls, position(vector, wall), direction_of_pair(vector, wall), 1));
    }
    obstacles.walls = walls;
    return obstacles;
}

/* The firing tiles of each tile must tell the same. */
static void expect_weapon_area(struct vector *vector, const tac_weapon *weapon,
                               const tac_set *stops) {
    tac_set *area = empty_set(vector), *firing = empty_set(vector);
    good(vector, tac_weapon_area(vector->context, weapon, stops, area));
    expect_set(vector, area, FIELD("expect"), "the weapon's area");
    for (tac_pos at = {0, 0}; at.y < vector->height; at.y++) {
        for (at.x = 0; at.x < vector->width; at.x++) {
            good(vector, tac_weapon_firing_tiles(vector->context, weapon, stops, at, firing));
            EXPECT((tac_set_count(firing) > 0) == tac_set_contains(area, at),
                   "the firing tiles of (%d, %d) differ", at.x, at.y);
        }
    }
}

static void expect_area(struct vector *vector, const char *stops, bool own_tiles) {
    const tac_shape *shape = make_shape(vector, own_tiles);
    tac_set *area = empty_set(vector);
    const tac_set *from = make_set(vector, FIELD(stops));
    const tac_obstacles obstacles = read_obstacles(vector);
    const bool has_lines = obstacles.opaque || obstacles.walls || obstacles.heights;
    tac_weapon weapon = {
        .size = sizeof weapon, .shape = shape, .obstacles = has_lines ? &obstacles : NULL};
    add_targeting(vector, &weapon);
    expect_weapon_area(vector, &weapon, from);
    if (weapon.heights || weapon.cover) return;
    good(vector, obstacles.walls || obstacles.heights || (obstacles.opaque && obstacles.flags)
                     ? tac_shape_area_past(vector->context, shape, from, &obstacles, area)
                     : tac_shape_area(vector->context, shape, from, obstacles.opaque, area));
    expect_set(vector, area, FIELD("expect"), "the area");
}

void run_area(struct vector *vector) { expect_area(vector, "stops", true); }
void run_strike(struct vector *vector) {
    expect_area(vector, "from", json_is_true(FIELD("own_tiles")));
}

void run_area_from(struct vector *vector) {
    const tac_shape *shape = make_shape(vector, true);
    tac_set *area = empty_set(vector);
    good(vector,
         tac_shape_area_from(vector->context, shape, position(vector, FIELD("at")), NULL, area));
    expect_set(vector, area, FIELD("expect"), "the area");
}

void run_firing_tiles(struct vector *vector) {
    const tac_shape *shape = make_shape(vector, false);
    tac_set *firing = empty_set(vector);
    good(vector, tac_shape_firing_tiles(vector->context, shape, make_set(vector, FIELD("from")),
                                        position(vector, FIELD("target")),
                                        make_set(vector, optional(vector, "opaque")), firing));
    expect_set(vector, firing, FIELD("expect"), "the firing tiles");
}

static void expect_danger(struct vector *vector, const tac_threats *threats,
                          const tac_forecast *forecasts, const json_t *query) {
    const uint32_t threat_count = (uint32_t)tac_threats_count(threats);
    const tac_pos at = position(vector, member(vector, query, "at"));
    const json_t *reaches = member(vector, query, "reaches");
    uint32_t *ids = vector_memory(vector, threat_count, sizeof *ids), count = 0;
    good(vector, tac_threats_reaches(threats, at, ids, threat_count, &count));
    EXPECT(count == length_of(vector, reaches), "%u threats reach (%d, %d)", count, at.x, at.y);
    for (size_t i = 0; i < count; i++)
        EXPECT(ids[i] == integer(vector, item(vector, reaches, i)), "other threats reach (%d, %d)",
               at.x, at.y);
    EXPECT(tac_threats_safe(threats, at) == json_is_true(member(vector, query, "safe")),
           "safe differs at (%d, %d)", at.x, at.y);
    tac_danger danger;
    good(vector, tac_threats_danger_all(threats, &at, 1, forecasts, threat_count, &danger));
    const int64_t sums[] = {danger.expected, danger.all_hit, danger.struck_back, danger.summed};
    for (size_t i = 0; i < 4; i++)
        EXPECT(sums[i] == integer(vector, item(vector, member(vector, query, "danger"), i)),
               "the danger differs at (%d, %d)", at.x, at.y);
}

void run_danger(struct vector *vector) {
    make_grid(vector, false);
    tac_threats *threats = NULL;
    good(vector, tac_threats_create(vector->grid, &threats));
    tac_forecast *forecasts =
        vector_memory(vector, length_of(vector, FIELD("threats")), sizeof *forecasts);
    for (size_t i = 0; i < length_of(vector, FIELD("threats")); i++) {
        const json_t *threat = item(vector, FIELD("threats"), i),
                     *strike = member(vector, threat, "strike");
        good(vector,
             tac_threats_add_area(vector->context, threats,
                                  (uint32_t)integer(vector, member(vector, threat, "piece")),
                                  make_set(vector, member(vector, threat, "area"))));
        if (json_is_null(strike)) forecasts[i].declined = 1;
        else
            forecasts[i] = (tac_forecast){integer(vector, item(vector, strike, 0)),
                                          integer(vector, item(vector, strike, 1)),
                                          integer(vector, item(vector, strike, 2)), 0};
    }
    for (size_t i = 0; i < length_of(vector, FIELD("queries")); i++)
        expect_danger(vector, threats, forecasts, item(vector, FIELD("queries"), i));
    expect_set(vector, tac_threats_zone(threats), FIELD("zone"), "the zone");
}

static void expect_sight(struct vector *vector, bool centred) {
    /* Field, hill, forest, river, mountain, village. */
    static const tac_sight_rule rules[] = {
        {.amount = 1}, {.effect = TAC_SIGHT_HALVES}, {.amount = 3},
        {.amount = 1}, {.effect = TAC_SIGHT_ENDS},   {.amount = 1}};
    make_grid(vector, centred);
    const tac_eye eye = {(centred ? centred_position : position)(vector, FIELD("from")),
                         (uint32_t)NUMBER("sight")};
    const tac_terrain *terrain = lettered_terrain(vector);
    tac_sight *sight = NULL;
    tac_set *visible = empty_set(vector);
    good(vector, tac_sight_create(vector->grid, rules, 6, NULL, &sight));
    good(vector, tac_sight_visible(vector->context, sight, terrain, &eye, 1, visible));
    expect_set(vector, visible, FIELD("expect"), "the visible set");
    for (tac_pos at = {0, 0}; at.y < vector->height; at.y++)
        for (at.x = 0; at.x < vector->width; at.x++)
            EXPECT(tac_sight_sees(sight, terrain, eye, at) == tac_set_contains(visible, at),
                   "the line to (%d, %d) differs", at.x, at.y);
}

void run_sight(struct vector *vector) { expect_sight(vector, false); }
void run_hex_sight(struct vector *vector) { expect_sight(vector, true); }

void run_view(struct vector *vector) {
    make_grid(vector, false);
    const tac_obstacles obstacles = read_obstacles(vector);
    const tac_eye eye = {position(vector, FIELD("from")), (uint32_t)NUMBER("radius")};
    uint32_t flags = json_is_true(optional(vector, "lit_walls")) ? TAC_VIEW_LIT_WALLS : 0;
    if (optional(vector, "metric")) {
        const char *metric = string(vector, FIELD("metric"));
        if (strcmp(metric, "round") == 0) flags |= TAC_VIEW_ROUND;
        else if (strcmp(metric, "manhattan") == 0) flags |= TAC_VIEW_MANHATTAN;
        else if (strcmp(metric, "chebyshev") == 0) flags |= TAC_VIEW_CHEBYSHEV;
        else vector_fail(vector, "unknown metric '%.40s'", metric);
    }
    tac_set *visible = empty_set(vector);
    good(vector, tac_view_visible(vector->context, &obstacles, &eye, 1, flags, visible));
    expect_set(vector, visible, FIELD("expect"), "the view");
    for (tac_pos at = {0, 0}; at.y < vector->height; at.y++)
        for (at.x = 0; at.x < vector->width; at.x++)
            EXPECT(tac_view_sees(&obstacles, eye, at, flags) == tac_set_contains(visible, at),
                   "the line to (%d, %d) differs", at.x, at.y);
}
