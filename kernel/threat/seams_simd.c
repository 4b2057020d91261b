/* Storing a board whose tiles lie on both sides of a seam. */
#include "threat/board_threat.h"

/* The corners of the grid's own patches under some places along an axis, in order. */
struct lines_of_patches {
    int32_t count, at[MOST_SEAM_LINES];
};

static void list_lines(struct lines_of_patches *lines, int32_t first, int32_t end, int32_t side,
                       int32_t period) {
    lines->count = 0;
    const int32_t lapped = period && end > side ? end - period : 0,
                  resumed = period && first < 0 ? first + period : side;
    for (int32_t at = 0; at < side; at += PATCH) {
        /* Skips to the next of the three spans. */
        if (at >= lapped) at = max32(at, (at < end ? min32(first, resumed) : resumed) & -PATCH);
        if (at < lapped || (at < min32(end, side) && at + PATCH > first) ||
            (resumed < side && at + PATCH > resumed))
            lines->at[lines->count++] = at;
    }
    ASSERT(lines->count <= MOST_SEAM_LINES);
}

bool TIERED(store_across_seams)(tac_threats *threats, tac_pos corner, int32_t size) {
    enum { FRAME = (LARGEST_BOARD + 2) * PATCH };
    const tac_grid *grid = &threats->zone.grid;
    _Alignas(32) uint16_t frame[FRAME / PATCH * FRAME];
    const struct bitmap board = {frame + FRAME + PATCH, FRAME};
    const uint16_t *given = patch_at(threats, threats->patch_count);
    struct box box = NO_BOX;
    for (int32_t i = 0; i < size * size; i++) {
        const vec tiles = vec_load(given + i * PATCH);
        if (vec_any(tiles))
            box = box_join(box,
                           bounds_of_patch((tac_pos){i / size * PATCH, i % size * PATCH}, tiles));
    }
    box = box_moved(box, corner);
    if (box_is_empty(box) || !crosses_seam(grid, box)) return false;

    for (int32_t x = -PATCH; x <= size * PATCH; x += PATCH)
        for (int32_t y = -PATCH; y <= size * PATCH; y += PATCH)
            vec_store(bitmap_row(board, x, y), (uint32_t)(x | y) < (uint32_t)size * PATCH
                                                   ? vec_load(given + x * size + y)
                                                   : vec_zero());
    struct lines_of_patches columns, rows;
    list_lines(&columns, box.x0, box.x1, grid->width, grid->period.x);
    list_lines(&rows, box.y0, box.y1, grid->height, grid->period.y);
    const uint32_t count = (uint32_t)(columns.count * rows.count);
    uint32_t *listed = (uint32_t *)patch_at(threats, threats->patch_count);
    uint16_t *patches = patch_at(threats, threats->patch_count + index_patches(count));
    for (uint32_t i = 0; i < count; i++) vec_store(patches + i * PATCH, vec_zero());
    EACH_COPY(grid, box, by) {
        const struct box piece = piece_of_box(grid, box, by);
        for (int32_t row = 0; row < rows.count; row++) {
            const int32_t y = rows.at[row];
            for (int32_t column = 0; y < piece.y1 && y + PATCH > piece.y0 && column < columns.count;
                 column++) {
                const int32_t x = columns.at[column];
                if (x >= piece.x1 || x + PATCH <= piece.x0) continue;
                const vec tiles = patch_clip(
                    patch_cut(board, x - by.x - corner.x, y - by.y - corner.y), grid, x, y);
                vec_merge(patches + (row * columns.count + column) * PATCH, tiles);
                vec_merge(bitmap_row(threats->zone.bits, x, y), tiles);
            }
        }
    }
    for (int32_t row = 0; row < rows.count; row++)
        for (int32_t column = 0; column < columns.count; column++)
            *listed++ = pack_tile((tac_pos){columns.at[column], rows.at[row]});
    claim_patches(threats, box_wrapped(grid, box), index_patches(count) + count);
    next_threat(threats)->listed = count;
    return true;
}
