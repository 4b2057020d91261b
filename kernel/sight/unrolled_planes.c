#include "sight/unrolled_planes.h"

/* Both arrays are packed by rows. */
static void unroll_cells(const struct unrolled *flat, const tac_grid *grid, const void *cells,
                         ptrdiff_t size, void *copy) {
    const struct box box = box_of_unrolled(flat);
    EACH_COPY(grid, box, by) {
        const struct box piece = piece_of_box(grid, box, by);
        for (int32_t y = piece.y0; y < piece.y1; y++) {
            const tac_pos to = unrolled_tile(flat, (tac_pos){piece.x0 - by.x, y - by.y});
            memcpy((char *)copy + ((ptrdiff_t)to.y * flat->grid.width + to.x) * size,
                   (const char *)cells + ((ptrdiff_t)y * grid->width + piece.x0) * size,
                   (size_t)(box_width(piece) * size));
        }
    }
}

tac_status tac__unroll_heights(tac_context *context, const struct unrolled *flat,
                               enum unrolled_heights which, const tac_heights **heights) {
    TRY(tac__reserve_filled(&context->allocator, &context->pools.unrolled_heights[which].buffer,
                            heights_size(&flat->grid), 0));
    tac_heights *copy = context->pools.unrolled_heights[which].items;
    copy->grid = flat->grid;
    copy->relief = (*heights)->relief;
    unroll_cells(flat, &(*heights)->grid, (*heights)->memory + HEIGHT_SLACK, 1,
                 copy->memory + HEIGHT_SLACK);
    *heights = copy;
    return TAC_OK;
}

tac_status tac__unroll_cover(tac_context *context, const struct unrolled *flat, int32_t limit,
                             const tac_cover **cover) {
    const tac_grid *grid = &(*cover)->grid;
    const int32_t sides = side_count(grid->topology);
    const size_t plane_size = bitmap_size(&flat->grid), all_planes = (size_t)sides * plane_size;
    TRY(reserve(&context->allocator, &context->pools.unrolled_cover.buffer,
                sizeof **cover + all_planes +
                    (uint64_t)flat->grid.width * (uint64_t)flat->grid.height * sizeof(uint16_t)));
    tac_cover *copy = context->pools.unrolled_cover.items;
    char *planes = memset(copy + 1, 0, all_planes);
    copy->grid = flat->grid;
    copy->levels = (void *)(planes + all_planes);
    unroll_cells(flat, grid, (*cover)->levels, sizeof(uint16_t), copy->levels);
    const struct box box = box_of_unrolled(flat);
    for (int32_t side = 0; side < sides; side++, planes += plane_size) {
        tac_set plane = {
            .grid = flat->grid, .bits = bitmap_over(planes, &flat->grid), .box = NO_BOX};
        EACH_COPY(grid, box, by) {
            const tac_pos move = unrolled_tile(flat, (tac_pos){-by.x, -by.y});
            ON_TIER(context->tier, add_moved_box)
            ((*cover)->over[limit][side], piece_of_box(grid, box, by), move, &plane);
        }
        copy->over[limit][side] = plane.bits;
    }
    *cover = copy;
    return TAC_OK;
}
