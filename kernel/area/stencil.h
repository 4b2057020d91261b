/* A shape as the area kernels read it. */
#ifndef TAC_AREA_STENCIL_H
#define TAC_AREA_STENCIL_H

#include "grid/bitmap.h"

/* The widest shape that has row masks: a 64-bit word still holds 16 columns of stops beside it. */
enum { MASK_RADIUS = 24, MASK_MARGIN = 4 };

enum { STAMP_RADIUS = PATCH - 1, STAMP_SIDE = 4 * PATCH };

/* `length` tiles of one row, from (dx, dy) rightward. */
struct run {
    int16_t dx, dy;
    int32_t length;
};

static inline struct box box_of_run(struct run run, tac_pos stop) {
    return box_moved((struct box){run.dx, run.dy, run.dx + run.length, run.dy + 1}, stop);
}

/* A shape that is made of whole rings, up to MASK_RADIUS. Any other has no distances here. */
struct rings {
    uint32_t distances; /* a bit for each */
    tac_topology metric;
};

/* Whether they are every distance from 1 up to some radius. The middle may be hollow. */
static inline bool fills_disc(struct rings rings) {
    return rings.distances > 1 && !((rings.distances | 1) & ((rings.distances | 1) + 1));
}

/* Whether they can be struck in as many steps as they reach. */
static inline bool grows_by_steps(struct rings rings) {
    return rings.metric == TAC_SQUARE4 ? rings.distances > 1 : fills_disc(rings);
}

/* A shape as its lines of fire see it. */
struct sighting {
    int32_t longest; /* of its lines. Only up to MASK_RADIUS is the rest filled in: */
    uint64_t targets[2 * MASK_RADIUS + 1]; /* in lying form, from (-longest, -longest) */
    int64_t steepest[MASK_RADIUS + 2]; /* the slope, in any wedge, of the targets from a depth on */
};

/* The ranges that hold a tile, as they were given, since heights change each one's `max`. */
struct range_list {
    const uint64_t *words; /* each a `min`, in order, above the greatest `max` so far; or null */
    uint32_t count;
    bool has_own_tile;
    uint64_t digest;
};

/* In offset coordinates a hex shape has two forms: [0] around a plain stop, [1] a shifted one. */
struct stencil {
    need_bits needs;          /* of its grid and its size */
    need_bits lone_needs;     /* those of a piece that has no other weapon */
    int32_t reach_x, reach_y; /* no tile lies further from the stop */
    int32_t radius;           /* the larger of the two */
    bool is_disc;             /* every tile within `radius` steps of `metric`, and no other */
    tac_topology metric;
    struct rings rings;
    int32_t tile_count; /* up to MASK_RADIUS */
    int32_t forms;
    uint64_t digest; /* of the runs, since a new shape may take the address of an old one */
    int32_t run_count[2];
    const struct run *runs[2]; /* by ascending length */
    /* Up to MASK_RADIUS: row dy is masks[MASK_MARGIN + reach_y + dy], and its bit 0 is -reach_x. */
    uint64_t masks[2][2 * MASK_RADIUS + 1 + 2 * MASK_MARGIN];
    /* Up to STAMP_RADIUS: as a bitmap of 2 x 2 patches inside a margin of one. */
    uint16_t stamps[2][STAMP_SIDE / PATCH * STAMP_SIDE];
    /* Up to half a patch: by a target's form, the stops that strike it, in the patch about it. */
    uint16_t firing[2][PATCH];
    struct sighting lines;
    struct range_list ranges;
};

/* Without a seam that is out of a shape's reach from a tile. */
static inline need_bits needs_about(const tac_grid *grid, const struct stencil *stencil,
                                    need_bits needs, tac_pos at) {
    if (!UNLIKELY(needs & NEEDS_SEAM)) return needs;
    return needs_within(grid, needs, box_grow(tile_box(at), stencil->radius, stencil->radius));
}

/* The stop is the tile (STAMP_RADIUS, STAMP_RADIUS). Only building a shape writes through this. */
static inline struct bitmap stamp_of(const struct stencil *stencil, int32_t form) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it only drops the const */
    return (struct bitmap){(uint16_t *)(uintptr_t)stencil->stamps[form] + STAMP_SIDE + PATCH,
                           STAMP_SIDE};
}

#endif
