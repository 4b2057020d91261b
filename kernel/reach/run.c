#include "reach/run.h"
#include "reach/board.h"
#include "reach/gait_boards.h"
#include "reach/lanes.h"
#include "reach/trail.h"
#include "search/tile_search.h"

/* This and the next two return whether they finished the walk, or a status. This one adds to the
 * choice what the walk turned out to need. */
static int32_t try_board(tac_context *context, const struct walk *walk, struct choice *choice,
                         struct distance_map *map) {
    if (!may_run(context, KERNEL_BOARD, choice->needs)) return false;
    TRY(RESERVE(map->allocator, map->memory->pages, sizeof(struct kept_board)));
    struct board *board = &kept_board_of(map)->board;
    const need_bits lacks = ON_TIER(context->tier, walk_on_boards)(walk, choice, board);
    choice->needs |= lacks;
    if (lacks) return false;
    note_kernel(context, KERNEL_BOARD, choice->needs, TAC_METHOD_BITBOARDS);
    adopt_board(map, walk, choice, board->size);
    map->box = board_box(board, map->grid);
    return true;
}

static int32_t try_wide_board(tac_context *context, const struct walk *walk,
                              const struct choice *choice, struct distance_map *map) {
    if (!may_run(context, KERNEL_WIDE_BOARD, choice->needs)) return false;
    const int32_t finished = ON_TIER(context->tier, walk_on_wide_board)(context, walk, choice, map);
    if (finished > 0) note_kernel(context, KERNEL_WIDE_BOARD, choice->needs, TAC_METHOD_BITBOARDS);
    if (!finished) tac__empty_map(map);
    return finished;
}

static int32_t try_lanes(tac_context *context, const struct walk *walk, struct distance_map *map) {
    if (!may_run(context, KERNEL_LANES, walk_needs(walk) & ~NEEDS_SEAM)) return false;
    const uint32_t levels = in_units(walk->budget, lane_unit(walk));
    const need_bits needs = tac__needs_of_turn(walk) |
                            need_if(levels > MOST_BYTE_LEVELS, NEEDS_SHORTS) |
                            need_if(levels > MOST_SHORT_LEVELS, NEEDS_LONGS);
    if (!may_run(context, KERNEL_LANES, needs)) return false;
    const int32_t finished =
        ON_TIER(context->tier, walk_in_lanes)(context, walk, needs & NEEDS_SHORTS, map);
    if (!finished) tac__empty_map(map);
    if (finished <= 0) return finished;
    note_kernel(context, KERNEL_LANES, needs, TAC_METHOD_BLOCKS);
    if (needs & NEEDS_TRAIL) TRY(tac__open_window(map));
    return true;
}

static tac_status search_from_starts(struct tile_search *search, int64_t most) {
    const struct walk *walk = search->walk;
    if (!walk->starts) TRY(tac__seed_search(search, walk->at, 0));
    for (tac_pos at = BEFORE_FIRST_TILE; walk->starts && tac_set_next(walk->starts, &at);)
        TRY(tac__seed_search(search, at, 0));
    const int32_t outcome = tac__search_on(search, most + (most < INT64_MAX));
    return outcome == SEARCH_PAUSED ? TAC_ERR_WORK_LIMIT : outcome;
}

tac_status tac__walk_by_tiles(tac_context *context, const struct walk *walk, int64_t most,
                              struct distance_map *map) {
    const struct mover mover = {.costs = walk->costs, .size = walk->size};
    struct link_queue links;
    struct tile_search search;
    TRY(tac__start_link_queue(context, &mover, walk->budget, &links));
    plan_search(&search, &links, map, walk->budget);
    search.walk = walk;
    TRY(tac__start_search(&search, walk->at, 0));
    const tac_status status = search_from_starts(&search, most);
    stop_search(&search);
    stop_link_queue(&links);
    TRY(status);
    ON_TIER(context->tier, finish_patches)(walk, map);
    return TAC_OK;
}

static tac_status walk_in_gait(tac_context *context, const struct walk *walk,
                               const struct choice *choice, struct distance_map *map) {
    const int32_t finished = may_run(context, KERNEL_GAIT_BOARDS, choice->needs)
                                 ? ON_TIER(context->tier, walk_on_gait_boards)(walk, choice, map)
                                 : false;
    if (finished > 0) note_kernel(context, KERNEL_GAIT_BOARDS, choice->needs, TAC_METHOD_BITBOARDS);
    return finished ? min32(finished, TAC_OK) : tac__walk_by_tiles(context, walk, INT64_MAX, map);
}

tac_status tac__walk_as_chosen(tac_context *context, const struct walk *walk, struct choice *choice,
                               struct distance_map *map) {
    if (UNLIKELY(walk->gait.states)) return walk_in_gait(context, walk, choice, map);
    int32_t finished = try_board(context, walk, choice, map);
    if (!finished) finished = try_wide_board(context, walk, choice, map);
    if (finished) return min32(finished, TAC_OK);
    TRY(finished = try_lanes(context, walk, map));
    if (!finished) TRY(tac__walk_by_tiles(context, walk, INT64_MAX, map));
    const bool needs_notes =
        walk->needs & NEEDS_TRAIL && walk->costs->needs & (NEEDS_FREE_STEPS | NEEDS_LINKS);
    return needs_notes ? tac__note_trail(context, walk, map) : TAC_OK;
}

tac_status tac__walk_one_turn(tac_context *context, const struct walk *walk,
                              struct distance_map *map) {
    if (!has_start(walk, map->grid)) return TAC_OK;
    struct choice choice;
    choose_bitboards(walk, &choice);
    return tac__walk_as_chosen(context, walk, &choice, map);
}
