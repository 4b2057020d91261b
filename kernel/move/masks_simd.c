/* A piece's masks across a seam. */
#include "move/ghost_walk.h"
#include "move/masks.h"

vec TIERED(cut_mask_across)(const struct walk *walk, const tac_set *mask, int32_t x, int32_t y) {
    const tac_grid *grid = &mask->grid;
    const struct box start = footprint_box(walk->size, walk->at);
    vec meets = vec_zero();
    for (int32_t i = 0; i < walk->size.width * walk->size.height; i++) {
        const tac_pos at = {x + i % walk->size.width, y + i / walk->size.width};
        vec tiles = TIERED(cut_across)(grid, mask->bits, at.x, at.y);
        if (walk->covered) {
            tiles = vec_without(tiles, TIERED(cut_across)(grid, walk->covered->bits, at.x, at.y));
        } else {
            EACH_COPY(grid, patch_box(at), by)
            EACH_COPY(grid, start, own)
            tiles =
                vec_without(tiles, patch_of_box(box_moved(start, own), at.x + by.x, at.y + by.y));
        }
        meets = vec_or(meets, tiles);
    }
    return meets;
}

static void add_ghosts(const tac_set *mask, tac_pos corner, int32_t size, struct bitmap bits) {
    for (int32_t y = corner.y; y < corner.y + size * PATCH; y += PATCH) {
        uint16_t *rows = bitmap_row(bits, corner.x, y);
        vec spill = vec_zero();
        for (int32_t column = 0; column < size; column++, rows += bits.pitch) {
            const vec patch =
                TIERED(cut_across)(&mask->grid, mask->bits, corner.x + column * PATCH, y);
            vec_store(rows, vec_or(spill, vec_shl16(patch, corner.x & 15)));
            spill = patch_spill(patch, corner.x);
        }
        vec_store(rows, spill);
    }
}

tac_status TIERED(lend_ghost_walk)(tac_context *context, const struct walk *walk, tac_pos corner,
                                   int32_t size, const struct walk **copy) {
    const tac_grid *grid = &walk->costs->grid;
    TRY(RESERVE_POOL(context, ghost_walk, 1));
    TRY(RESERVE_FILLED(&context->allocator, context->pools.ghost_masks,
                       GHOST_MASKS * (uint64_t)bitmap_size(grid), 0));
    struct ghost_walk *ghost = context->pools.ghost_walk.items;
    ghost->walk = *walk;
    const tac_set **masks[GHOST_MASKS] = {&ghost->walk.blocked, &ghost->walk.no_stop,
                                          &ghost->walk.halts, &ghost->walk.guards,
                                          &ghost->walk.covered};
    for (size_t i = 0; i < GHOST_MASKS; i++) {
        if (!*masks[i]) continue;
        tac_set *own = &ghost->masks[i];
        own->bits = bitmap_over(context->pools.ghost_masks.items + i * bitmap_size(grid), grid);
        add_ghosts(*masks[i], corner, size, own->bits);
        *masks[i] = own;
    }
    *copy = &ghost->walk;
    return TAC_OK;
}
