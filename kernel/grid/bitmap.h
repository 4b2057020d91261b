/* One bit per tile, in strips 16 columns wide whose rows lie one after another. */
#ifndef TAC_GRID_BITMAP_H
#define TAC_GRID_BITMAP_H

#include "grid/seams.h"

/* A patch is any 16 x 16 tiles. In this layout it is two 256-bit loads and two shifts. */
enum { PATCH = 16 };

/* A board is 1 or 2 patches a side, column by column, about a tile just short of its middle. */
enum { LARGEST_BOARD = 2, BOARD_PATCHES = LARGEST_BOARD * LARGEST_BOARD };

static inline int32_t board_radius(int32_t size) { return size * PATCH / 2 - 1; }
static inline tac_pos board_corner(tac_pos middle, int32_t size) {
    return (tac_pos){middle.x - board_radius(size), middle.y - board_radius(size)};
}

/* A window is up to 64 x 64 tiles, one word a row, and a vector holds four of its rows. */
enum { WINDOW = 64, VEC_ROWS = 4 };

/* The rows of a strip that one 64-bit word holds. */
enum { WORD_ROWS = 4 };

/* A zero margin of one patch lies above and left of the grid, and of two below and right, so a
 * patch that touches or adjoins the grid needs no check, even a footprint's length further on.
 * Strip -1 and row -PATCH lie before `origin`. */
struct bitmap {
    uint16_t *origin;
    ptrdiff_t pitch; /* rows per strip */
};

static inline int32_t patches_for(int32_t tiles) { return (tiles + PATCH - 1) >> 4; }
static inline ptrdiff_t bitmap_pitch(const tac_grid *grid) {
    return ((ptrdiff_t)patches_for(grid->height) + 2) * PATCH;
}

static inline bool patch_touches(const tac_grid *grid, int32_t x, int32_t y) {
    return x > -PATCH && y > -PATCH && x < grid->width && y < grid->height;
}

static inline struct box patch_box(tac_pos corner) {
    return (struct box){corner.x, corner.y, corner.x + PATCH, corner.y + PATCH};
}

static inline size_t bitmap_size(const tac_grid *grid) {
    return (size_t)(bitmap_pitch(grid) * (patches_for(grid->width) + 3) + 2 * PATCH) *
           sizeof(uint16_t);
}

static inline struct bitmap bitmap_over(void *memory, const tac_grid *grid) {
    return (struct bitmap){(uint16_t *)memory + bitmap_pitch(grid) + PATCH, bitmap_pitch(grid)};
}

/* The 16 tiles of row y that include column x. */
static inline uint16_t *bitmap_row(struct bitmap bits, int32_t x, int32_t y) {
    return bits.origin + (x >> 4) * bits.pitch + y;
}
static inline uint16_t column_bit(int32_t x) { return (uint16_t)(1U << (x & 15)); }
static inline bool bitmap_get(struct bitmap bits, tac_pos at) {
    return *bitmap_row(bits, at.x, at.y) >> (at.x & 15) & 1;
}
static inline void bitmap_put(struct bitmap bits, tac_pos at) {
    *bitmap_row(bits, at.x, at.y) |= column_bit(at.x);
}
static inline void bitmap_drop(struct bitmap bits, tac_pos at) {
    *bitmap_row(bits, at.x, at.y) &= (uint16_t)~column_bit(at.x);
}

/* The 16 tiles of row y from column x on. */
static inline uint32_t bitmap_row_from(struct bitmap bits, int32_t x, int32_t y) {
    const uint16_t *row = bitmap_row(bits, x, y);
    return (uint16_t)((*row | (uint32_t)row[bits.pitch] << PATCH) >> (x & 15));
}

/* The bits of a row that starts at column x and that lie in [x0, x1). */
static inline uint16_t columns_between(int32_t x, int32_t x0, int32_t x1) {
    return (uint16_t)(0xFFFFU << min32(max32(x0 - x, 0), PATCH) &
                      ~(0xFFFFU << min32(max32(x1 - x, 0), PATCH)));
}

/* Whether the 16 rows from y on, of the strip that includes column x, have a tile. */
static inline bool bitmap_block_has(struct bitmap bits, int32_t x, int32_t y) {
    const uint16_t *rows = bitmap_row(bits, x, y);
    return load_word(rows) | load_word(rows + 4) | load_word(rows + 8) | load_word(rows + 12);
}

/* False only if a box of the grid has no tile. It reads up to three rows more. */
static inline bool bitmap_may_have(struct bitmap bits, struct box box) {
    uint64_t found = 0;
    for (int32_t x = box.x0 & -PATCH; x < box.x1 && !found; x += PATCH) {
        const uint64_t columns = columns_between(x, box.x0, box.x1) * UINT64_C(0x0001000100010001);
        for (int32_t y = box.y0; y < box.y1; y += WORD_ROWS)
            found |= load_word(bitmap_row(bits, x, y)) & columns;
    }
    return found;
}

/* The same for a box of the endless map. */
static inline bool map_may_have(const tac_grid *grid, struct bitmap bits, struct box box) {
    EACH_COPY(grid, box, by) if (bitmap_may_have(bits, piece_of_box(grid, box, by))) return true;
    return false;
}

/* Zeroes the patch at (x, y) and the rest of the two strips under it, without a branch. */
static inline void bitmap_wipe_patch(struct bitmap bits, int32_t x, int32_t y) {
    uint16_t *rows = bitmap_row(bits, x, y);
    memset(rows, 0, PATCH * sizeof *rows);
    memset(rows + bits.pitch, 0, PATCH * sizeof *rows);
}

/* Zeroes a box and some tiles around it. */
static inline void bitmap_wipe(struct bitmap bits, struct box box) {
    if (box_is_empty(box)) return;
    if (box_width(box) <= PATCH && box_height(box) <= PATCH) {
        bitmap_wipe_patch(bits, box.x0, box.y0);
    } else if (box_height(box) <= 4 * PATCH) {
        for (int32_t y = box.y0; y < box.y1; y += PATCH)
            for (int32_t x = box.x0; x < box.x1; x += PATCH) bitmap_wipe_patch(bits, x, y);
    } else {
        for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH)
            memset(bitmap_row(bits, x, box.y0), 0, (size_t)box_height(box) * sizeof(uint16_t));
    }
}

#endif
