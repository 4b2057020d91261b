#include "sight/unrolled_obstacles.h"
#include "sight/unrolled_planes.h"

tac_status tac__unroll_obstacles(tac_context *context, const struct unrolled *flat,
                                 const struct obstacles *obstacles,
                                 struct unrolled_obstacles *copy) {
    const struct box box = box_of_unrolled(flat);
    const tac_set *opaque = obstacles->opaque;
    const tac_walls *walls = obstacles->walls;
    tac_set *set;
    copy->obstacles = *obstacles;
    if (opaque) {
        TRY(tac__unroll_bits(context, flat, BORDERS, &opaque->grid, opaque->bits, box, &set));
        copy->obstacles.opaque = set;
    }
    if (obstacles->heights) {
        TRY(tac__unroll_heights(context, flat, UNROLLED_GROUND, &copy->obstacles.heights));
        if (obstacles->tops == obstacles->heights) copy->obstacles.tops = copy->obstacles.heights;
        else TRY(tac__unroll_heights(context, flat, UNROLLED_TOPS, &copy->obstacles.tops));
    }
    if (!walls) return TAC_OK;
    copy->walls = (tac_walls){.grid = flat->grid};
    for (int32_t which = 0; which < borders_per_tile(flat->grid.topology); which++) {
        TRY(tac__unroll_bits(context, flat, which, &walls->grid, walls->bits[which], box, &set));
        copy->walls.bits[which] = set->bits;
    }
    copy->obstacles.walls = &copy->walls;
    return TAC_OK;
}
