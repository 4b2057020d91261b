/* Paths as an origin, directions and the exits of jumps. */
#include "path/condensed.h"

static tac_status take_jump(const tac_grid *grid, const struct condensed *form, uint32_t jump,
                            tac_pos *at) {
    REQUIRE(jump < form->exit_count, TAC_ERR_ARGUMENT);
    const tac_pos exit = form->read_exit(form->exits, jump);
    REQUIRE(!same_tile(exit, *at), TAC_ERR_ARGUMENT);
    REQUIRE(!same_tile(wrapped(grid, exit), wrapped(grid, *at)),
            form->is_saved ? TAC_ERR_GRID_MISMATCH : TAC_ERR_ARGUMENT);
    REQUIRE(!form->is_saved || !tac__step_between(grid->topology, *at, exit), TAC_ERR_CORRUPT);
    *at = exit;
    return TAC_OK;
}

/* Moves *at along the codes, and writes each tile if there is somewhere to. */
static tac_status walk_codes(const tac_grid *grid, const struct condensed *form, tac_pos *at,
                             tac_pos *tiles) {
    uint32_t jumps = 0;
    for (uint32_t i = 0;; i++) {
        /* Whether saved bytes are sound does not depend on the grid. */
        if (!form->is_saved) *at = wrapped(grid, *at);
        REQUIRE(within_plane(*at), TAC_ERR_LIMIT);
        if (tiles) tiles[i] = wrapped(grid, *at);
        if (i == form->count) break;
        const uint8_t code = code_at(form, i);
        TRY(code == TAC_BY_LINK && form->read_exit ? take_jump(grid, form, jumps++, at)
                                                   : tac_step(grid->topology, *at, code, at));
    }
    return jumps == form->exit_count ? TAC_OK : TAC_ERR_ARGUMENT;
}

tac_status tac__expand_path(tac_path *path, tac_pos origin, const struct condensed *form) {
    REQUIRE(form->count < TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    tac_pos end = origin;
    TRY(walk_codes(&path->grid, form, &end, NULL));
    TRY(path_resize_walk(path, form->count + 1, 0));
    return walk_codes(&path->grid, form, &origin, path_tiles(path));
}

int32_t tac__count_jumps(const tac_path *path) {
    REQUIRE(path, TAC_ERR_NULL);
    int32_t jumps = 0;
    for (uint32_t i = 0; i < path_steps(path); i++)
        jumps += code_of_step(path, i, false) == TAC_BY_LINK;
    return jumps && !path->may_jump ? TAC_ERR_NOT_ADJACENT : jumps;
}

tac_status tac_path_condense(const tac_path *path, tac_pos *origin, uint8_t *directions,
                             uint32_t capacity, uint32_t *count) {
    REQUIRE(origin, TAC_ERR_NULL);
    TRY(tac__count_jumps(path));
    REQUIRE(path->count, TAC_ERR_EMPTY);
    TRY(check_room(directions, capacity, count, path_steps(path)));
    *origin = path_tiles(path)[0];
    for (uint32_t i = 0; i < path_steps(path); i++) directions[i] = code_of_step(path, i, false);
    return TAC_OK;
}

tac_status tac_path_exits(const tac_path *path, tac_pos *exits, uint32_t capacity,
                          uint32_t *count) {
    const int32_t jumps = tac__count_jumps(path);
    TRY(jumps);
    TRY(check_room(exits, capacity, count, (uint32_t)jumps));
    for (uint32_t i = 0, listed = 0; listed < (uint32_t)jumps; i++)
        if (code_of_step(path, i, false) == TAC_BY_LINK) exits[listed++] = path_tiles(path)[i + 1];
    return TAC_OK;
}

tac_status tac_path_expand_with_jumps(tac_path *path, tac_pos origin, const uint8_t *directions,
                                      uint32_t count, const tac_pos *exits, uint32_t exit_count) {
    REQUIRE(path && (directions || !count) && (exits || !exit_count), TAC_ERR_NULL);
    const struct condensed form = {.codes = directions,
                                   .count = count,
                                   .exit_count = exit_count,
                                   .exits = exits,
                                   .read_exit = read_plain_tile};
    return tac__expand_path(path, origin, &form);
}

tac_status tac_path_expand(tac_path *path, tac_pos origin, const uint8_t *directions,
                           uint32_t count) {
    REQUIRE(path && (directions || !count), TAC_ERR_NULL);
    return tac__expand_path(path, origin, &(struct condensed){.codes = directions, .count = count});
}

tac_status tac_condensed_get(tac_topology topology, tac_pos origin, const uint8_t *directions,
                             uint32_t count, uint32_t index, tac_pos *at) {
    REQUIRE(at && (directions || !count), TAC_ERR_NULL);
    REQUIRE(is_topology(topology), TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(index <= count, TAC_ERR_ARGUMENT);
    TRY(walk_codes(&(tac_grid){.topology = topology},
                   &(struct condensed){.codes = directions, .count = index}, &origin, NULL));
    *at = origin;
    return TAC_OK;
}
