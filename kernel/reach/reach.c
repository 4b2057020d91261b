/* A reach's life, and reading costs and paths out of it. */
#include "reach/reach.h"
#include "base/sized.h"
#include "path/path.h"

tac_status tac_reach_create(const tac_grid *grid, tac_reach **reach) {
    REQUIRE(grid && reach, TAC_ERR_NULL);
    tac_reach *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->tiles.grid.allocator = grid->allocator;
    if (tac__set_bind(&made->tiles, grid, &grid->allocator) < 0 ||
        tac__set_bind(&made->stops, grid, &grid->allocator) < 0) {
        tac_reach_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    *reach = made;
    return TAC_OK;
}

void tac_reach_destroy(tac_reach *reach) {
    if (!reach) return;
    const tac_allocator *allocator = &reach->tiles.grid.allocator;
    release_buffer(allocator, &reach->tiles.memory);
    release_buffer(allocator, &reach->stops.memory);
    release_buffer(allocator, &reach->detail);
    tac__release(allocator, reach, sizeof *reach);
}

const tac_set *tac_reach_tiles(const tac_reach *reach) { return reach ? &reach->tiles : NULL; }
const tac_set *tac_reach_stops(const tac_reach *reach) { return reach ? &reach->stops : NULL; }

static bool in_plane(const tac_reach *reach, int32_t plane, tac_pos at) {
    const int32_t x = at.x - reach->origin.x;
    const ptrdiff_t row = plane * reach->pitch + at.y - reach->origin.y;
    if (reach->form == REACH_PATCH)
        return reach->patch[row + (x < PATCH ? 0 : 2 * PATCH)] >> x % PATCH & 1;
    return ((const uint64_t *)reach->detail.data)[row] >> x & 1;
}

/* The first level that holds a reached tile. */
static int32_t level_of(const tac_reach *reach, tac_pos at) {
    int32_t level = 0;
    for (int32_t candidates = reach->levels + 1; candidates > 1; candidates -= candidates / 2)
        level += in_plane(reach, FIRST_LEVEL + level + candidates / 2 - 1, at) ? 0 : candidates / 2;
    return level;
}

static const struct reach_cell *cell_of(const tac_reach *reach, tac_pos at) {
    return (const struct reach_cell *)reach->detail.data + (at.y - reach->origin.y) * reach->pitch +
           at.x - reach->origin.x;
}

int32_t tac_reach_cost(const tac_reach *reach, tac_pos to) {
    REQUIRE(reach, TAC_ERR_NULL);
    if (!set_has(&reach->tiles, to)) return TAC_UNREACHABLE;
    return reach->form == REACH_CELLS ? cell_of(reach, to)->cost
                                      : level_of(reach, to) * reach->unit;
}

tac_status tac_reach_export(const tac_reach *reach, int32_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(reach, TAC_ERR_NULL);
    const tac_grid grid = reach->tiles.grid;
    struct layout layout;
    TRY(READ_LAYOUT(&grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++)
            cells[layout_index(layout, x, y)] = TAC_UNREACHABLE;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(&reach->tiles, &at);)
        cells[layout_index(layout, at.x, at.y)] = tac_reach_cost(reach, at);
    return TAC_OK;
}

/* The tile's own cost c is not kept, but need not be: a neighbour `gap` levels below, whose step
 * has factor f, has gap / f <= c, with equality just where it lies on a cheapest walk. */
static tac_direction back_through_levels(const tac_reach *reach, tac_pos at) {
    const int32_t level = level_of(reach, at);
    const struct steps *steps = steps_from(reach->tiles.grid.topology, at);
    tac_direction back = TAC_NO_DIRECTION;
    int32_t best_gap = 0, best_factor = 1;
    for (int32_t i = 0; i < steps->count; i++) {
        const struct step step = steps->step[i];
        const tac_pos from = after_step(at, step);
        if (!set_has(&reach->tiles, from) || in_plane(reach, PLANE_HALTS, from)) continue;
        if (step.diagonal && reach->corners &&
            !corner_allows(reach->corners, in_plane(reach, PLANE_OPEN, (tac_pos){from.x, at.y}),
                           in_plane(reach, PLANE_OPEN, (tac_pos){at.x, from.y})))
            continue;
        const int32_t gap = level - level_of(reach, from),
                      factor = step.diagonal ? reach->diagonal : reach->straight;
        const int32_t lead = gap * best_factor - best_gap * factor;
        if (lead > 0 || (lead == 0 && gap > best_gap))
            back = step.direction, best_gap = gap, best_factor = factor;
    }
    return back;
}

static tac_direction reach_marker(const void *trail, tac_pos at) {
    const tac_reach *reach = trail;
    return reach->form == REACH_CELLS ? cell_of(reach, at)->back : back_through_levels(reach, at);
}

tac_status tac_reach_path(const tac_reach *reach, tac_pos to, tac_path *path) {
    REQUIRE(reach, TAC_ERR_NULL);
    TRY(check_path(path, &reach->tiles.grid));
    REQUIRE(set_has(&reach->tiles, to), TAC_ERR_NO_PATH);
    return tac__path_trace(path, to, reach_marker, reach, true);
}

tac_status tac_reach_list(const tac_reach *reach, const tac_reach_lists *lists, uint32_t capacity,
                          uint32_t *count) {
    REQUIRE(reach, TAC_ERR_NULL);
    tac_reach_lists out;
    TRY(read_sized(lists, SIZE_THROUGH(tac_reach_lists, previous), &out, sizeof out));
    REQUIRE(out.flags <= TAC_REACH_ALL_TILES, TAC_ERR_UNKNOWN_OPTION);
    const tac_set *set = out.flags ? &reach->tiles : &reach->stops;
    TRY(check_room(lists, capacity, count, (uint32_t)tac_set_count(set)));
    uint32_t i = 0;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(set, &at); i++) {
        if (out.tiles) out.tiles[i] = at;
        if (out.costs) out.costs[i] = tac_reach_cost(reach, at);
        if (out.previous &&
            tac_step(set->grid.topology, at, reach_marker(reach, at), &out.previous[i]))
            out.previous[i] = at;
    }
    return TAC_OK;
}
