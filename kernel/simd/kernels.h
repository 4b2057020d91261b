/* The hot loops. Each is written once, compiled once per tier, and called through a table. */
#ifndef TAC_SIMD_KERNELS_H
#define TAC_SIMD_KERNELS_H

#include "grid/set.h"
#include "simd/block.h"
#include "simd/stencil.h"
#include <tacgrid/piece.h>

/* A window is up to 64 x 64 tiles, one word a row, and a vector holds four of its rows. */
enum { WINDOW = 64, VEC_ROWS = 4, MOST_LEVELS = 63 };

/* What a bitboard reach leaves behind: these planes, then one for each level from 0 up that holds
 * the tiles within that many units. */
enum { PLANE_HALTS, PLANE_OPEN, FIRST_LEVEL };

static inline bool has_footprint(const tac_piece *piece) {
    return (piece->width | piece->height) > 1;
}
static inline int32_t piece_width(const tac_piece *piece) {
    return max32((int32_t)piece->width, 1);
}
static inline int32_t piece_height(const tac_piece *piece) {
    return max32((int32_t)piece->height, 1);
}

struct window_reach {
    const tac_piece *piece;
    struct box box; /* on the grid, and around every tile that the piece can cover */
    int32_t levels;
    ptrdiff_t pitch;        /* rows per plane: the box's height in whole vectors */
    uint64_t *planes;       /* FIRST_LEVEL + levels + 1 planes, then room for PATCH more rows */
    uint64_t *spreads;      /* scratch of 2 * levels planes */
    tac_set *tiles, *stops; /* replaced; `tiles` is optional */
};

/* For the tiles that are plain, and those that are shifted: where each one reads from. */
struct gather {
    int32_t count;
    tac_pos offsets[2][9];
    bool needs_all; /* otherwise any one will do */
};

/* Lines from an eye, for one wedge of the plane. Each lane is a mirrored or turned copy of it. */
struct line_node {
    uint16_t parent, tile; /* node 0 is the eye */
};
struct line_ends {
    uint16_t up, down; /* the nodes just before a target */
};
enum { LOSS_HALF = 0x8000, LOSS_ALL = 0x7FFF };

struct look {
    const uint8_t *eye;     /* its kind, within the terrain */
    const uint16_t *losses; /* by kind */
    const int32_t *offsets; /* `lanes` for each tile of the wedge */
    const struct line_node *nodes;
    const struct line_ends *targets;
    int32_t lanes, tile_count, node_count, target_count;
    uint32_t sight;    /* at most LOSS_ALL */
    uint16_t *scratch; /* a line of 16 for each tile and each node */
    uint16_t *seen;    /* out: for each target, a bit per lane */
};

/* clang-format off */
#define KERNEL_LIST(KERNEL) \
    /* Reach within the patch around a piece. Replaces both sets; `tiles` is optional. */ \
    KERNEL(void, reach_patch, (const tac_piece *piece, int32_t levels, uint16_t *planes, \
                               tac_set *tiles, tac_set *stops)) \
    /* The same in the 2 x 2 patches around it, on a map without a corner rule. */ \
    KERNEL(void, reach_quad, (const tac_piece *piece, int32_t levels, uint16_t *planes, \
                              tac_set *tiles, tac_set *stops)) \
    /* Reach and area in one patch, written to `area` and merged into the zone's bits. */ \
    KERNEL(void, threat_patch, (const tac_piece *piece, int32_t levels, \
                                const struct stencil *stencil, bool dilates, uint16_t *area, \
                                const tac_set *zone)) \
    KERNEL(void, reach_window, (const struct window_reach *job)) \
    /* An area that fits one patch replaces `area`, which may be `stops`. */ \
    KERNEL(void, area_patch, (const struct stencil *stencil, bool dilates, const tac_set *stops, \
                              tac_set *area)) \
    /* These two add to the bits of `area`. The first returns the methods that it used. */ \
    KERNEL(uint32_t, area_windows, (const struct stencil *stencil, uint32_t forced, \
                                    const tac_set *stops, tac_set *area)) \
    KERNEL(void, area_of_fire, (const struct stencil *stencil, const tac_set *stops, \
                                const tac_set *opaque, tac_set *area)) \
    /* Fills the bits of a box in an empty set. */ \
    KERNEL(void, gather_set, (const struct gather *gather, const tac_set *from, struct box box, \
                              tac_set *to)) \
    /* A box as patches, column by column, and back into a set's bits. */ \
    KERNEL(void, cut_patches, (const tac_set *set, struct box box, uint16_t *patches)) \
    KERNEL(void, merge_patches, (const uint16_t *patches, struct box box, tac_set *set)) \
    KERNEL(void, relax_block, (const struct sweep_rules *rules, struct block_visit *visit)) \
    KERNEL(void, look_around, (const struct look *look))

/* NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declarator */
#define KERNEL_POINTER(result, name, parameters) result (*name) parameters;
/* clang-format on */

struct kernels {
    KERNEL_LIST(KERNEL_POINTER)
};

/* A build has the tiers whose TAC_HAS macro it defines. */
void tac__plain_kernels(struct kernels *kernels);
void tac__simd128_kernels(struct kernels *kernels);
void tac__avx2_kernels(struct kernels *kernels);

#endif
