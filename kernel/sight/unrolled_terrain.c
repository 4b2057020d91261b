#include "sight/unrolled_terrain.h"

_Static_assert((int)KIND_DIGITS <= (int)UNROLLED_SETS, "each digit has a set");

static void copy_kinds(const tac_terrain *terrain, struct box box, tac_pos by,
                       const tac_terrain *copy) {
    for (int32_t y = box.y0; y < box.y1; y++)
        memcpy(kind_at(copy, (tac_pos){box.x0 + by.x, y + by.y}),
               kind_at(terrain, (tac_pos){box.x0, y}), (size_t)box_width(box));
}

tac_status tac__unroll_terrain(tac_context *context, const struct unrolled *flat,
                               const tac_terrain *terrain, tac_terrain *copy) {
    const tac_grid *grid = &terrain->grid;
    const struct box box = box_of_unrolled(flat);
    const int64_t rows = flat->grid.height + 2 * TERRAIN_MARGIN;
    TRY(RESERVE_FILLED(&context->allocator, context->pools.unrolled_kinds,
                       (uint64_t)((rows + 1) * terrain->stride), NO_KIND));
    *copy = *terrain;
    copy->grid = flat->grid;
    copy->kinds = context->pools.unrolled_kinds.items + TERRAIN_MARGIN * (terrain->stride + 1);
    EACH_COPY(grid, box, by) {
        /* A line that leaves the map ends on the first tile of the margin. */
        struct box piece = piece_of_box(grid, box, by);
        piece = box_grow(piece, !grid->period.x, !grid->period.y);
        copy_kinds(terrain, piece, unrolled_tile(flat, (tac_pos){-by.x, -by.y}), copy);
    }
    for (int32_t digit = 0; digit < terrain->digit_count; digit++) {
        tac_set *set;
        TRY(tac__unroll_bits(context, flat, digit, grid, terrain->digits[digit], box, &set));
        copy->digits[digit] = set->bits;
    }
    return TAC_OK;
}
