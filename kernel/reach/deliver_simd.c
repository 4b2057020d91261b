/* From a distance map's patches to sets. */
#include "grid/boards.h"
#include "grid/listing.h"
#include "move/masks.h"
#include "reach/board.h"

ALWAYS_INLINE void merge_touching(tac_set *set, int32_t x, int32_t y, const uint16_t *patch) {
    if (patch_touches(&set->grid, x, y)) patch_merge(set->bits, x, y, vec_load(patch));
}

/* A board may have walked on ghosts. */
static void merge_across(tac_set *set, tac_pos corner, const uint16_t *patch) {
    EACH_COPY(&set->grid, patch_box(corner), by) {
        const tac_pos at = {corner.x + by.x, corner.y + by.y};
        if (patch_touches(&set->grid, at.x, at.y))
            patch_merge(set->bits, at.x, at.y, patch_clip(vec_load(patch), &set->grid, at.x, at.y));
    }
}

static void deliver_board(const struct board *board, const uint16_t (*patches)[PATCH],
                          struct box box, tac_set *set) {
    const tac_pos corner = board_corner(board->middle, board->size);
    set_clear(set);
    set->box = box;
    if (LIKELY(board->size == LARGEST_BOARD && !set->grid.wraps)) {
        vec tiles[BOARD_PATCHES];
        EACH_PATCH(i, LARGEST_BOARD) tiles[i] = vec_load(patches[i]);
        board_merge(set->bits, corner, LARGEST_BOARD, tiles);
        return;
    }
    for (int32_t column = 0; column < board->size; column++)
        for (int32_t row = 0; row < board->size; row++)
            merge_across(set, (tac_pos){corner.x + column * PATCH, corner.y + row * PATCH},
                         *patches++);
}

ALWAYS_INLINE void merge_page(const struct distance_map *map, const struct page *page,
                              const uint16_t (*strips)[2 * PATCH], tac_set *set) {
    const bool is_wide = 1 << map->shift_x > PATCH, is_tall = 1 << map->shift_y > PATCH;
    const tac_pos corner = page->corner;
    merge_touching(set, corner.x, corner.y, strips[0]);
    if (is_tall) merge_touching(set, corner.x, corner.y + PATCH, strips[0] + PATCH);
    if (is_wide) merge_touching(set, corner.x + PATCH, corner.y, strips[1]);
    if (is_wide) merge_touching(set, corner.x + PATCH, corner.y + PATCH, strips[1] + PATCH);
}

static void deliver_pages(const struct distance_map *map, bool stops, tac_set *set) {
    set_clear(set);
    set->box = map->box;
    for (uint32_t i = 0; i < map->count; i++) {
        const struct page *page = page_at(map, i);
        merge_page(map, page, stops ? page->stops : page->tiles, set);
    }
}

void TIERED(deliver_page)(const struct distance_map *map, const struct page *page, tac_set *stops) {
    set_clear(stops);
    merge_page(map, page, page->stops, stops);
    stops->box = box_meet(page_box(map, page), map->box);
    stops->box = tac__set_bounds(stops);
}

void TIERED(deliver_stops)(const struct board *board, tac_set *stops) {
    deliver_board(board, board->stops, board_box(board, &stops->grid), stops);
}

/* Whether all its tiles lie in one patch that starts in the first quarter of its only page. */
static bool is_patch_of_page(const struct distance_map *map) {
    if (map->form != FORM_BYTES || map->count != 1 || !fits_patch(map->box)) return false;
    const tac_pos corner = page_at(map, 0)->corner;
    return map->box.x0 - corner.x < PATCH && map->box.y0 - corner.y < PATCH;
}

ALWAYS_INLINE void deliver_patch(struct box box, tac_pos corner, uint16_t (*strips)[2 * PATCH],
                                 tac_set *set) {
    const vec patch = patch_cut((struct bitmap){(uint16_t *)strips, 2 * PATCH}, box.x0 - corner.x,
                                box.y0 - corner.y);
    patch_replace(set, box.x0, box.y0, patch, box);
}

void TIERED(deliver_map)(const struct distance_map *map, tac_set *tiles, tac_set *stops) {
    if (is_patch_of_page(map)) {
        struct page *page = page_at(map, 0);
        if (tiles) deliver_patch(map->box, page->corner, page->tiles, tiles);
        deliver_patch(map->box, page->corner, page->stops, stops);
        return;
    }
    if (map->form != FORM_BOARD) {
        if (tiles) deliver_pages(map, false, tiles);
        deliver_pages(map, true, stops);
        return;
    }
    const struct board *board = &kept_board_of(map)->board;
    if (board->size == 1) {
        const tac_pos corner = map->window_corner;
        if (tiles) patch_replace(tiles, corner.x, corner.y, vec_load(board->tiles[0]), map->box);
        patch_replace(stops, corner.x, corner.y, vec_load(board->stops[0]), map->box);
        return;
    }
    if (tiles) deliver_board(board, board->tiles, map->box, tiles);
    deliver_board(board, board->stops, map->box, stops);
}

void TIERED(finish_patches)(const struct walk *walk, struct distance_map *map) {
    for (uint32_t i = 0; i < map->count; i++) {
        struct page *page = page_at(map, i);
        vec tiles = vec_load(page->tiles[0]);
        if (vec_any(tiles)) {
            map->box = box_join(map->box, bounds_of_patch(page->corner, tiles));
            tiles =
                vec_without(tiles, cut_mask(walk, walk->no_stop, page->corner.x, page->corner.y));
        }
        vec_store(page->stops[0], tiles);
    }
}
