/* Walks on a board that grows by a row or a column of patches when they are about to step off it,
 * for KERNEL_WIDE_BOARD. */
#include "reach/wide_board.h"

/* With less room than this a side grows at once, since measuring costs about as much as a level. */
enum { LEAST_ROOM = 2 };

/* NOLINTBEGIN(bugprone-macro-parentheses): `patch` is declared here */
#define EACH_WIDE_PATCH(board, box, patch)                                                     \
    for (int32_t x = (box).x0; x < (box).x1; x++)                                              \
        for (int32_t y = (box).y0; y < (box).y1; y++)                                          \
            for (struct wide_patch *patch = wide_patch_at(board, style_of_board(board), x, y); \
                 patch; patch = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline enum flood_style style_of_board(const struct wide_board *board) {
    return flood_style_for(board->turn.needs);
}

static inline tac_pos wide_corner(const struct wide_board *board, int32_t x, int32_t y) {
    return (tac_pos){board->corner.x + x * PATCH, board->corner.y + y * PATCH};
}

static void still_patches(const struct wide_board *board, struct box box) {
    const bool has_steps = style_of_board(board) != FLOOD_OPEN;
    EACH_WIDE_PATCH(board, box, patch) {
        patch->moving[0] = patch->moving[1] = vec_zero();
        for (int32_t heading = 0; has_steps && heading < HEADINGS; heading++)
            patch->steps[heading] = vec_zero();
    }
}

static void cut_wide_patches(const struct wide_board *board, struct box box) {
    EACH_WIDE_PATCH(board, box, patch) {
        TIERED(cut_flood_patch)
        (&board->turn, wide_corner(board, x, y), &patch->state, &patch->ways,
         board->counts ? &patch->kept : NULL);
        patch->starts = patch->state.due = vec_zero();
        for (int32_t digit = 0; board->counts && digit < WIDE_LANE_DIGITS; digit++)
            patch->lanes[digit] = vec_zero();
    }
}

/* The patches of a board that hold a box of tiles. */
static struct box patches_over(const struct wide_board *board, struct box tiles) {
    return (struct box){(tiles.x0 - board->corner.x) >> 4, (tiles.y0 - board->corner.y) >> 4,
                        patches_for(tiles.x1 - board->corner.x),
                        patches_for(tiles.y1 - board->corner.y)};
}

/* The walk lies in the middle of as few patches as can hold it, and those are its distance map's
 * pages. */
static tac_status open_wide_board(tac_context *context, struct wide_board *board, int32_t radius,
                                  struct distance_map *map) {
    const struct walk *walk = board->turn.walk;
    const int32_t aside = patches_for(2 * radius + 1) % 2 ? 0 : PATCH / 2;
    const tac_pos middle = {walk->at.x - aside, walk->at.y - aside};
    TRY(tac__open_map(map, FORM_PATCHES,
                      board->counts ? sizeof(struct kept_page) : sizeof(struct page), middle,
                      radius));
    const struct box tiles = box_clip(box_grow(tile_box(walk->at), radius, radius), map->grid);
    board->corner = (tac_pos){tiles.x0 - ((tiles.x0 - map->origin.x) & 15),
                              tiles.y0 - ((tiles.y0 - map->origin.y) & 15)};
    board->bounds = patches_over(board, tiles);
    const ptrdiff_t size = wide_patch_size(style_of_board(board));
    board->pitch = (board->bounds.y1 + 2) * size;
    TRY(RESERVE_POOL(context, workspace, (board->bounds.x1 + 2) * board->pitch));
    board->memory = context->pools.workspace.items + board->pitch + size;

    board->in_use = patches_over(board, walk->starts ? walk->starts->box : tile_box(walk->at));
    still_patches(board, box_grow(board->in_use, 1, 1));
    cut_wide_patches(board, board->in_use);
    EACH_WIDE_PATCH(board, board->in_use, patch) {
        const tac_pos at = wide_corner(board, x, y);
        patch->starts = walk->starts ? patch_cut(walk->starts->bits, at.x, at.y)
                                     : patch_of_box(tile_box(walk->at), at.x, at.y);
        patch->moving[0] = patch->state.due = patch->starts;
        patch->lanes[lowest_bit((uint64_t)board->levels + 1)] = patch->starts;
    }
    return TAC_OK;
}

/* Adds a row or column of patches on one side if the next levels need it. Returns how many can
 * then be taken before a tile could step off that side. */
ALWAYS_INLINE int32_t make_room_toward(struct wide_board *board, int32_t dx, int32_t dy,
                                       int32_t wanted) {
    const struct box old = board->in_use;
    const struct box rim = {dx > 0 ? old.x1 - 1 : old.x0, dy > 0 ? old.y1 - 1 : old.y0,
                            dx < 0 ? old.x0 + 1 : old.x1, dy < 0 ? old.y0 + 1 : old.y1};
    const struct box added = {rim.x0 + dx, rim.y0 + dy, rim.x1 + dx, rim.y1 + dy};
    if (!box_holds(board->bounds, (tac_pos){added.x0, added.y0})) return INT32_MAX;
    const int32_t now = moving_after(style_of_board(board), board->level);
    vec moving = vec_zero();
    EACH_WIDE_PATCH(board, rim, patch) moving = vec_or(moving, patch->moving[now]);
    const uint32_t lines = dy ? lanes_in_use(true, moving) : columns_in_use(moving);
    const int32_t room = !lines        ? PATCH
                         : dx + dy < 0 ? lowest_bit(lines)
                                       : PATCH - 1 - highest_bit(lines);
    if (room >= min32(wanted, LEAST_ROOM)) return room;
    still_patches(board,
                  box_grow((struct box){added.x0 + dx, added.y0 + dy, added.x1 + dx, added.y1 + dy},
                           !dx, !dy));
    cut_wide_patches(board, added);
    board->in_use = box_join(old, added);
    return room + PATCH;
}

NEVER_INLINE int32_t widen_for(struct wide_board *board, int32_t wanted) {
    int32_t room = min32(wanted, make_room_toward(board, 0, -1, wanted));
    room = min32(room, make_room_toward(board, 0, 1, wanted));
    room = min32(room, make_room_toward(board, -1, 0, wanted));
    return min32(room, make_room_toward(board, 1, 0, wanted));
}

#define DEFINE_WIDE_FLOOD(name, style, slanted)                           \
    NEVER_INLINE void name(const struct wide_board *board, int32_t end) { \
        flood_wide_levels(board, style, slanted, end);                    \
    }
DEFINE_WIDE_FLOOD(open_four_wide, FLOOD_OPEN, false)
DEFINE_WIDE_FLOOD(open_eight_wide, FLOOD_OPEN, true)

DEFINE_WIDE_FLOOD(gated_wide, FLOOD_GATED, true)
DEFINE_WIDE_FLOOD(priced_four_wide, FLOOD_PRICED, false)
DEFINE_WIDE_FLOOD(priced_eight_wide, FLOOD_PRICED, true)

static void flood_wide_board(struct wide_board *board) {
    const bool four = board->turn.needs & NEEDS_FOUR_WAYS;
    const enum flood_style style = style_of_board(board);
    while (board->level < board->levels) {
        const int32_t end = board->level + widen_for(board, board->levels - board->level);
        (style == FLOOD_PRICED  ? four ? priced_four_wide : priced_eight_wide
         : style == FLOOD_GATED ? gated_wide
         : four                 ? open_four_wide
                                : open_eight_wide)(board, end);
        board->level = end;
    }
}

ALWAYS_INLINE vec tiles_of_wide_patch(const struct wide_patch *patch) {
    return vec_or(vec_and(patch->state.due, patch->state.open), patch->starts);
}

static bool meets_irregular(const struct wide_board *board) {
    vec met = vec_zero();
    EACH_WIDE_PATCH(board, board->in_use, patch)
    met = vec_or(met, vec_and(tiles_of_wide_patch(patch), patch->state.irregular));
    return vec_any(met);
}

/* Adds one step from every moving tile, whatever it costs. */
NEVER_INLINE void overspend_on_wide_board(struct wide_board *board) {
    widen_for(board, 1);
    EACH_WIDE_PATCH(board, board->in_use, patch) {
        patch->starts = tiles_of_wide_patch(patch);
        patch->state.due = vec_zero();
        TIERED(cut_last_steps)
        (&board->turn, wide_corner(board, x, y), patch->moving, patch->steps, &patch->state.open);
    }
    enter_wide_board(board, FLOOD_PRICED, true, NULL, 0);
}

/* Gives each patch that has tiles a page, and its lanes a place in one square. */
static tac_status keep_wide_board(const struct wide_board *board, struct distance_map *map) {
    const struct box box = board->in_use;
    const ptrdiff_t side = (ptrdiff_t)PATCH
                           << (highest_bit((uint64_t)(max32(box_width(box), box_height(box)) - 1) |
                                           1) +
                               1);
    uint8_t *window = NULL;
    if (board->counts) {
        /* The loads for the ways back begin a byte before the first row. */
        const ptrdiff_t size = CACHE_LINE + side * side;
        TRY(RESERVE(map->allocator, map->memory->window, size));
        map->window = window =
            (uint8_t *)memset(map->memory->window.items, 0, (size_t)size) + CACHE_LINE;
        map->window_corner = wide_corner(board, box.x0, box.y0);
        map->side = (uint32_t)side;
    }
    EACH_WIDE_PATCH(board, box, patch) {
        const vec tiles = tiles_of_wide_patch(patch);
        if (!vec_any(tiles)) continue;
        struct page *page = NULL;
        TRY(tac__add_page(map, wide_corner(board, x, y), &page));
        vec_store(page->tiles[0], tiles);
        if (!board->counts) continue;
        struct kept_patch *kept = &((struct kept_page *)page)->patch;
        if (board->turn.needs & NEEDS_GATES) *kept = patch->kept;
        else vec_store(kept->halts, vec_load(patch->kept.halts));
        vec digits[WIDE_LANE_DIGITS], binary = vec_zero();
        UNROLL
        for (int32_t digit = WIDE_LANE_DIGITS - 1; digit >= 0; digit--) {
            binary = vec_xor(binary, patch->lanes[digit]);
            digits[digit] = vec_and(binary, tiles);
        }
        write_lanes(digits, true, window + ((y - box.y0) * side + x - box.x0) * PATCH, side);
    }
    return TAC_OK;
}

int32_t TIERED(walk_on_wide_board)(tac_context *context, const struct walk *walk,
                                   const struct choice *choice, struct distance_map *map) {
    const uint32_t in_full = budget_in_full(choice->needs, walk->budget);
    struct wide_board board = {start_flood_turn(walk, choice, in_full), .levels = choice->levels,
                               .counts = choice->needs & NEEDS_TRAIL};
    TRY(open_wide_board(context, &board, walk->spread + choice->levels + (in_full < walk->budget),
                        map));
    flood_wide_board(&board);
    if (board.turn.has_irregular && meets_irregular(&board)) return false;
    if (in_full < walk->budget) overspend_on_wide_board(&board);
    TRY(keep_wide_board(&board, map));
    TIERED(finish_patches)(walk, map);
    describe_levels(map, walk, choice);
    return true;
}
