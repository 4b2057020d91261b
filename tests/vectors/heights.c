/* The heights and the cover of a case. */
#include "vectors.h"

static uint8_t byte_of(struct vector *vector, const json_t *json) {
    const int64_t value = integer(vector, json);
    EXPECT(value >= 0 && value <= UINT8_MAX, "a number is no byte");
    return (uint8_t)value;
}

static uint8_t *read_rows(struct vector *vector, const char *key) {
    const size_t width = (size_t)vector->width, height = (size_t)vector->height;
    uint8_t *cells = vector_memory(vector, width, height);
    for (size_t i = 0; i < width * height; i++)
        cells[i] = byte_of(vector, item(vector, item(vector, FIELD(key), i / width), i % width));
    return cells;
}

static uint64_t tiles_of(const struct vector *vector) {
    return (uint64_t)vector->width * (uint64_t)vector->height;
}

static tac_heights *make_heights(struct vector *vector, const char *key) {
    tac_heights *heights = NULL;
    good(vector, tac_heights_create(vector->grid, &heights));
    good(vector, tac_heights_import(heights, read_rows(vector, key), tiles_of(vector), NULL));
    return heights;
}

static const uint8_t *read_list(struct vector *vector, const json_t *list) {
    uint8_t *bytes = vector_memory(vector, length_of(vector, list), 1);
    for (size_t i = 0; i < length_of(vector, list); i++)
        bytes[i] = byte_of(vector, item(vector, list, i));
    return bytes;
}

void follow_heights(struct vector *vector, tac_costs *costs) {
    if (!optional(vector, "heights") && !optional(vector, "up") && !optional(vector, "down"))
        return;
    const json_t *up = FIELD("up"), *down = FIELD("down");
    good(vector, tac_costs_follow_heights(costs, make_heights(vector, "heights"),
                                          read_list(vector, up), length_of(vector, up),
                                          read_list(vector, down), length_of(vector, down)));
}

static uint32_t number_or_zero(struct vector *vector, const char *key) {
    return optional(vector, key) ? (uint32_t)NUMBER(key) : 0;
}

void add_hills(struct vector *vector, tac_obstacles *obstacles) {
    if (json_is_true(optional(vector, "lean"))) obstacles->flags |= TAC_OBSTACLES_LEAN;
    obstacles->eye_height = number_or_zero(vector, "eye_height");
    obstacles->target_height = number_or_zero(vector, "target_height");
    if (optional(vector, "tops")) obstacles->tops = make_heights(vector, "tops");
    if (!optional(vector, "line_rule")) return;
    const char *rule = string(vector, FIELD("line_rule"));
    if (strcmp(rule, "level") == 0) obstacles->flags |= TAC_OBSTACLES_LEVEL_RULE;
    else EXPECT(strcmp(rule, "slope") == 0, "unknown line rule '%.40s'", rule);
    obstacles->heights = make_heights(vector, "heights");
}

/* A side is [x, y, dx, dy, level], and its step is axial on hexes. */
static tac_cover *make_cover(struct vector *vector) {
    const tac_topology topology = tac_grid_topology(vector->grid);
    tac_cover *cover = NULL;
    good(vector, tac_cover_create(vector->grid, &cover));
    for (size_t i = 0; i < length_of(vector, FIELD("cover")); i++) {
        const json_t *side = item(vector, FIELD("cover"), i);
        tac_pos step = {(int32_t)integer(vector, item(vector, side, 2)),
                        (int32_t)integer(vector, item(vector, side, 3))};
        if (topology > TAC_SQUARE8)
            good(vector, tac_hex_from_axial(topology, (tac_axial){step.x, step.y}, &step));
        good(vector, tac_cover_set(cover, position(vector, side),
                                   tac_step_direction(topology, (tac_pos){0, 0}, step),
                                   byte_of(vector, item(vector, side, 4))));
    }
    return cover;
}

void add_targeting(struct vector *vector, tac_weapon *weapon) {
    if (optional(vector, "above")) weapon->flags |= TAC_WEAPON_LIMITS_ABOVE;
    if (optional(vector, "below")) weapon->flags |= TAC_WEAPON_LIMITS_BELOW;
    weapon->above = number_or_zero(vector, "above");
    weapon->below = number_or_zero(vector, "below");
    weapon->range_per = number_or_zero(vector, "range_per");
    if (weapon->flags || weapon->range_per) weapon->heights = make_heights(vector, "heights");
    weapon->cover_limit = number_or_zero(vector, "cover_limit");
    if (optional(vector, "cover")) weapon->cover = make_cover(vector);
}

void run_cover(struct vector *vector) {
    make_grid(vector, false);
    const tac_cover *cover = make_cover(vector);
    const tac_pos *shooters = positions(vector, FIELD("shooters"));
    const uint32_t count = length_of(vector, FIELD("shooters"));
    const uint8_t *expected = read_rows(vector, "expect");
    uint8_t *cells = vector_memory(vector, (size_t)tiles_of(vector), 1);
    good(vector, tac_cover_map(cover, shooters, count, cells, tiles_of(vector), NULL));
    for (int i = 0; i < vector->width * vector->height; i++) {
        const tac_pos at = {i % vector->width, i / vector->width};
        EXPECT(cells[i] == expected[i] && tac_cover_against(cover, at, shooters, count) == cells[i],
               "the cover of (%d, %d) differs", at.x, at.y);
    }
}
