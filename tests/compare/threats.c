/* Threats: a sequence of edits, with every way of reading them checked after each. */
#include "compare.h"

enum { MOST_THREATS = 200, IDS = 50, MOST_TILES = 600 };

struct side {
    struct arena arena;
    struct twin_map *map;
    ref_search *search;
    tac_threats *threats;
    ref_window areas[MOST_THREATS];
    uint32_t ids[MOST_THREATS];
    tac_forecast forecasts[MOST_THREATS];
    int count;
};

static int place_of(const struct side *side, uint32_t id) {
    int place = 0;
    while (place < side->count && side->ids[place] != id) place++;
    return place;
}

static tac_piece armed_piece(struct side *side, uint32_t id, ref_window *area) {
    struct twin_piece twin = random_piece(&side->arena, side->map);
    twin.piece.id = id;
    *area = arm_piece(&side->arena, side->search, &twin);
    return twin.piece;
}

static const tac_set *own_area(struct side *side, ref_window *area) {
    const struct twin_set set = random_set(&side->arena, 10);
    *area = whole_window(&side->arena);
    REF_EACH_TILE(side->arena.shape, at)
        area->tiles[at.y * area->width + at.x] = ref_has(side->arena.shape, set.bytes, at);
    return set.set;
}

static void add_batch(struct side *side, tac_context *context) {
    tac_piece pieces[2];
    const uint32_t first = (uint32_t)roll(side->arena.dice, IDS),
                   second = (uint32_t)roll(side->arena.dice, IDS);
    pieces[0] = armed_piece(side, side->ids[side->count] = first, &side->areas[side->count]);
    pieces[1] =
        armed_piece(side, side->ids[side->count + 1] = second, &side->areas[side->count + 1]);
    const bool fresh = first != second && place_of(side, first) == side->count &&
                       place_of(side, second) == side->count;
    CHECK(RETRY(tac_threats_add_all(context, side->threats, pieces, 2, 0)) ==
          (fresh ? TAC_OK : TAC_ERR_DUPLICATE_ID));
    if (fresh) side->count += 2;
}

enum edit { ADD, ADD_AREA, REPLACE, REPLACE_AREA, REMOVE, BATCH, CLEAR };

static void edit_threats(struct side *side, tac_context *context, enum edit edit) {
    struct dice *dice = side->arena.dice;
    if (side->count > MOST_THREATS - 3) edit = REMOVE;
    const bool adds = edit <= ADD_AREA;
    const uint32_t id = side->count && (adds ? one_in(dice, 8) : !one_in(dice, 8))
                            ? side->ids[roll(dice, side->count)]
                            : (uint32_t)roll(dice, IDS) << 8 * roll(dice, 4);
    const int place = place_of(side, id);
    const tac_status expected = adds == (place == side->count) ? TAC_OK
                                : adds                         ? TAC_ERR_DUPLICATE_ID
                                                               : TAC_ERR_UNKNOWN_ID;
    ref_window area = {0};
    if (edit == ADD || edit == REPLACE) {
        const tac_piece piece = armed_piece(side, id, &area);
        CHECK(RETRY((adds ? tac_threats_add : tac_threats_replace)(context, side->threats,
                                                                   &piece)) == expected);
    } else if (edit == ADD_AREA || edit == REPLACE_AREA) {
        const tac_set *set = own_area(side, &area);
        CHECK(RETRY((adds ? tac_threats_add_area : tac_threats_replace_area)(context, side->threats,
                                                                             id, set)) == expected);
    } else if (edit == REMOVE) {
        CHECK(tac_threats_remove(context, side->threats, id) == expected);
        side->count -= expected == TAC_OK;
        for (int i = place; i < side->count; i++)
            side->ids[i] = side->ids[i + 1], side->areas[i] = side->areas[i + 1];
    } else if (edit == BATCH) {
        add_batch(side, context);
    } else {
        MUST(tac_threats_clear(side->threats));
        side->count = 0;
    }
    if (area.tiles && expected == TAC_OK)
        side->ids[place] = id, side->areas[place] = area, side->count += adds;
}

/* Enough edits to pass the size at which a side starts to keep lists, either way. */
static void edit_crowd(struct side *side, tac_context *context) {
    struct dice *dice = side->arena.dice;
    const enum edit commonest =
        side->count < 30 ? ADD_AREA : PICK(dice, enum edit, REMOVE, REPLACE_AREA, ADD_AREA);
    for (int edits = roll(dice, 70); edits; edits--)
        edit_threats(side, context,
                     one_in(dice, 4) ? PICK(dice, enum edit, ADD_AREA, REPLACE_AREA, REMOVE)
                                     : commonest);
}

static void forecast_by_id(void *user, uint32_t id, tac_pos at, tac_forecast *forecast) {
    const struct side *side = user;
    CHECK(ref_window_has(&side->areas[place_of(side, id)], at));
    *forecast = side->forecasts[place_of(side, id)];
}

static void check_tile(struct side *side, tac_pos at) {
    const tac_pos tile = ref_wrap(side->arena.shape, at);
    const tac_danger expected = ref_danger(side->areas, side->forecasts, side->count, tile);
    tac_danger dangers[2];
    uint32_t ids[MOST_THREATS], count, listed = 0;
    uint8_t safe;
    MUST(tac_threats_danger(side->threats, at, forecast_by_id, side, &dangers[0]));
    MUST(tac_threats_danger_all(side->threats, &at, 1, side->forecasts, (uint32_t)side->count,
                                &dangers[1]));
    CHECK(memcmp(&dangers[0], &expected, sizeof expected) == 0 &&
          memcmp(&dangers[1], &expected, sizeof expected) == 0);
    MUST(tac_threats_safe_all(side->threats, &at, 1, &safe));
    CHECK(safe == ref_safe(side->areas, side->count, tile) &&
          tac_threats_safe(side->threats, at) == safe);
    MUST(tac_threats_reaches(side->threats, at, ids, MOST_THREATS, &count));
    CHECK(count == expected.reaching);
    for (int i = 0; i < side->count; i++)
        if (ref_window_has(&side->areas[i], tile)) CHECK(ids[listed++] == side->ids[i]);
}

/* Tiles that lie together, as a reach's do, or anywhere. */
static uint32_t draw_tiles(struct arena *arena, tac_pos *tiles) {
    const tac_pos corner = grid_tile(arena);
    const int count = fewer(PICK(arena->dice, int, 40, 3, 12, 256, MOST_TILES), 40),
              spread = PICK(arena->dice, int, 11, 16, 17, 40, 300);
    for (int i = 0; i < count; i++)
        tiles[i] = (tac_pos){(corner.x + noise(arena->dice, spread)) % arena->shape.width,
                             (corner.y + noise(arena->dice, spread)) % arena->shape.height};
    if (one_in(arena->dice, 2)) tiles[count - 1] = any_tile(arena);
    return (uint32_t)count;
}

static void check_many_tiles(struct side *side, const int32_t *weights) {
    static tac_pos tiles[MOST_TILES];
    static tac_danger dangers[MOST_TILES];
    static int64_t sums[MOST_TILES];
    static uint32_t ends[MOST_TILES], ids[MOST_TILES * MOST_THREATS];
    const uint32_t count = draw_tiles(&side->arena, tiles), threats = (uint32_t)side->count;
    uint32_t id_count = 0, listed = 0;
    MUST(tac_threats_danger_all(side->threats, tiles, count, side->forecasts, threats, dangers));
    MUST(tac_threats_weigh_all(side->threats, tiles, count, weights, threats, sums));
    const tac_status asked =
        tac_threats_reaches_all(side->threats, tiles, count, ends, NULL, 0, &id_count);
    CHECK(asked == (id_count ? TAC_ERR_BUFFER : TAC_OK));
    MUST(tac_threats_reaches_all(side->threats, tiles, count, ends, ids,
                                 noise(side->arena.dice, 2) ? id_count : COUNT_OF(ids), &id_count));
    for (uint32_t tile = 0; tile < count; tile++) {
        tiles[tile] = ref_wrap(side->arena.shape, tiles[tile]);
        const tac_danger expected =
            ref_danger(side->areas, side->forecasts, side->count, tiles[tile]);
        CHECK(memcmp(&dangers[tile], &expected, sizeof expected) == 0);
        for (int i = 0; i < side->count; i++) {
            if (!ref_window_has(&side->areas[i], tiles[tile])) continue;
            sums[tile] -= weights[i];
            CHECK(ids[listed++] == side->ids[i]);
        }
        CHECK(!sums[tile] && ends[tile] == listed);
    }
    CHECK(id_count == listed);
}

/* The map must hold these sums, or be refused and left alone if one does not fit. */
static void check_narrow_map(struct side *side, const int32_t *weights, const int64_t *sums) {
    const ref_grid grid = side->arena.shape;
    int32_t *cells = arena_memory(&side->arena, ref_size(grid), sizeof *cells);
    bool fits = true;
    for (size_t i = 0; i < ref_size(grid); i++)
        fits &= sums[i] >= INT32_MIN && sums[i] <= INT32_MAX;
    CHECK(tac_threats_danger_map32(side->threats, weights, (uint32_t)side->count,
                                   AS_CELLS(grid, cells)) == (fits ? TAC_OK : TAC_ERR_OVERFLOW));
    for (size_t i = 0; i < ref_size(grid); i++) CHECK(cells[i] == (fits ? sums[i] : 0));
}

static void check_byte_map(struct side *side) {
    const ref_grid grid = side->arena.shape;
    uint8_t weights[MOST_THREATS],
        *cells = memset(arena_memory(&side->arena, ref_size(grid), 1), 9, ref_size(grid));
    const int values = PICK(side->arena.dice, int, 10, 256);
    for (int i = 0; i < side->count; i++) weights[i] = (uint8_t)noise(side->arena.dice, values);
    MUST(tac_threats_danger_map8(side->threats, weights, (uint32_t)side->count,
                                 AS_CELLS(grid, cells)));
    REF_EACH_TILE(grid, at) {
        int sum = 0;
        for (int i = 0; i < side->count; i++)
            sum += weights[i] * ref_window_has(&side->areas[i], at);
        CHECK(cells[ref_index(grid, at)] == (sum < UINT8_MAX ? sum : UINT8_MAX));
    }
}

static void check_side(struct side *side, tac_context *context, tac_set *scratch) {
    struct arena *arena = &side->arena;
    const size_t size = ref_size(arena->shape);
    uint32_t ids[MOST_THREATS], count;
    int64_t weights[MOST_THREATS] = {0};
    int32_t narrow_weights[MOST_THREATS] = {0};
    const int large_percent = PICK(arena->dice, int, 0, 0, 5, 100);
    MUST(tac_threats_list(side->threats, ids, MOST_THREATS, &count));
    CHECK((int)count == side->count && tac_threats_count(side->threats) == side->count &&
          memcmp(ids, side->ids, count * sizeof *ids) == 0);
    for (int i = 0; i < side->count; i++) {
        MUST(tac_threats_area(context, side->threats, side->ids[i], scratch));
        check_window(arena, scratch, &side->areas[i]);
        const bool is_large = noise(arena->dice, 100) < large_percent;
        const int64_t big =
            (noise(arena->dice, 2) ? INT64_MAX - 5 : INT64_MIN + 5) / (is_large ? 1 : 1 << 22);
        side->forecasts[i] =
            (tac_forecast){noise(arena->dice, 900) - 100, big, big / 2, !noise(arena->dice, 5)};
        narrow_weights[i] = (int32_t)side->forecasts[i].expected * (is_large ? 1 << 21 : 1);
        weights[i] = narrow_weights[i];
    }
    uint8_t *zone = arena_memory(arena, size, 1);
    int64_t *counts = arena_memory(arena, 2 * size, sizeof *counts), *sums = counts + size;
    MUST(tac_threats_danger_map(side->threats, NULL, 0, AS_CELLS(arena->shape, counts)));
    MUST(tac_threats_danger_map(side->threats, weights, count, AS_CELLS(arena->shape, sums)));
    check_narrow_map(side, narrow_weights, sums);
    if (!noise(arena->dice, 4)) check_byte_map(side);
    check_many_tiles(side, narrow_weights);
    REF_EACH_TILE(arena->shape, at) {
        const int index = ref_index(arena->shape, at);
        for (int i = 0; i < side->count; i++)
            if (ref_window_has(&side->areas[i], at))
                zone[index] = 1, counts[index]--, sums[index] -= weights[i];
        CHECK(!counts[index] && !sums[index]);
    }
    check_set(arena, tac_threats_zone(side->threats), zone);
    for (int i = 0; i < 4; i++) check_tile(side, any_tile(arena));
}

void compare_threats(struct dice *dice) {
    struct side side = {0};
    arena_open(&side.arena, dice, one_in(dice, 8) ? 3000 : 600);
    side.map = random_map(&side.arena);
    side.search = new_search(&side.arena);
    tac_set *scratch = new_set(&side.arena);
    side.threats = new_threats(&side.arena);
    const bool is_crowded = one_in(dice, 5);
    EACH_CONTEXT(TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS) {
        if (is_crowded && one_in(dice, 2)) edit_crowd(&side, context);
        edit_threats(&side, context,
                     PICK(dice, enum edit, ADD, ADD, ADD, ADD, ADD_AREA, ADD_AREA, REPLACE, REPLACE,
                          REPLACE_AREA, REMOVE, REMOVE, BATCH, CLEAR));
        if (one_in(dice, 4)) edit_map(&side.arena, side.map, 1);
        check_side(&side, context, scratch);
    }
    arena_close(&side.arena);
}
