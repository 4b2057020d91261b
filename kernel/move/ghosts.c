#include "move/ghosts.h"

void tac__mirror_byte(const tac_grid *grid, uint8_t *bytes, tac_pos at) {
    const ptrdiff_t stride = ground_stride(grid);
    uint8_t *own = bytes + at.y * stride + at.x;
    EACH_COPY(grid, ring_round(at), by) own[by.y * stride + by.x] = *own;
}

void tac__mirror_bytes(const tac_grid *grid, uint8_t *bytes) {
    for (int32_t i = 0; grid->wraps && i < tac__edge_length(grid); i++)
        tac__mirror_byte(grid, bytes, tac__edge_tile(grid, i));
}

static void mirror_row(struct bitmap bits, int32_t width, int32_t y) {
    uint64_t laps = *bitmap_row(bits, 0, y) & low_bits(min32(width, PATCH));
    for (int32_t length = width; length < 2 * PATCH; length *= 2) laps |= laps << length;
    *bitmap_row(bits, -1, y) = (uint16_t)(width < PATCH ? laps >> (width - PATCH % width)
                                                        : bitmap_row_from(bits, width - PATCH, y));
    const uint32_t past = (uint32_t)(uint16_t)laps << width % PATCH;
    uint16_t *end = bitmap_row(bits, width, y);
    *end = (uint16_t)((*end & (column_bit(width) - 1U)) | past);
    end[bits.pitch] = (uint16_t)(past >> PATCH);
}

/* The strips that hold some columns. */
static void mirror_strips(const tac_grid *grid, struct bitmap bits, struct box box) {
    for (int32_t y = -PATCH; y < grid->height + PATCH; y = y == -1 ? grid->height : y + 1) {
        const int32_t source = tac__wrapped(grid, (tac_pos){0, y}).y;
        for (int32_t x = box.x0 & -PATCH; source >= box.y0 && source < box.y1 && x < box.x1;
             x += PATCH)
            *bitmap_row(bits, x, y) = *bitmap_row(bits, x, source);
    }
}

void tac__mirror_planes(const tac_costs *costs, struct box box) {
    const tac_grid *grid = &costs->grid;
    /* Dealing writes whole pairs of strips. */
    box.x0 &= -2 * PATCH;
    box.x1 = min32((box.x1 + 2 * PATCH - 1) & -2 * PATCH, grid->width);
    const bool sideways = crosses_seam(grid, (struct box){box.x0 - PATCH, 0, box.x1 + PATCH, 0}),
               upright = crosses_seam(grid, (struct box){0, box.y0 - PATCH, 0, box.y1 + PATCH});
    for (int32_t i = 0; (sideways || upright) && i < costs->bits.count; i++) {
        const struct bitmap bits = {costs->bits.all[i], costs->bits.pitch};
        for (int32_t y = box.y0; sideways && y < box.y1; y++) mirror_row(bits, grid->width, y);
        if (upright) mirror_strips(grid, bits, box);
        if (!upright || !sideways) continue;
        mirror_strips(grid, bits, (struct box){-PATCH, box.y0, 0, box.y1});
        mirror_strips(grid, bits, (struct box){grid->width, box.y0, grid->width + PATCH, box.y1});
    }
}
