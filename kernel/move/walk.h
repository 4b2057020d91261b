/* The plan of a walk: a piece's movement, read once, and what it means tile by tile. */
#ifndef TAC_MOVE_WALK_H
#define TAC_MOVE_WALK_H

#include "base/sized.h"
#include "grid/context.h"
#include "move/extra.h"
#include "move/footprint.h"
#include "move/gait.h"

struct walk {
    const tac_costs *costs; /* null for a piece that never moves */
    const tac_set *blocked, *no_stop;
    tac_pos at;
    struct footprint size;
    uint32_t budget, later_budget;
    /* From here on, most pieces have zeros. */
    need_bits needs; /* of the piece, without those of its map */
    const tac_set *halts, *guards;
    /* Optional. After tac__gather_starts, every start lies on the grid, `covered` holds the tiles
     * that are exempt from the masks, and no start is more than `spread` rows or columns from `at`.
     */
    const tac_set *starts, *covered;
    int32_t spread;
    uint32_t turns;
    const struct extra *extra; /* optional, for the walk of a route */
    struct gait gait;
};

/* What most pieces lack. */
tac_status tac__read_rare_rules(const tac_piece *piece, const tac_grid *grid, struct walk *walk);

/* Checks and reads all but the id and the weapons of a piece that has this release's size. */
ALWAYS_INLINE tac_status read_walk(const tac_piece *piece, const tac_grid *grid,
                                   struct walk *walk) {
    walk->costs = piece->costs;
    walk->blocked = piece->blocked;
    walk->no_stop = piece->no_stop;
    OPTIONAL_ON(grid, walk->costs);
    OPTIONAL_ON(grid, walk->blocked);
    OPTIONAL_ON(grid, walk->no_stop);
    /* One by one: a wider load would stall on the caller's last stores to the piece. */
    walk->at.x = piece->at.x;
    walk->at.y = piece->at.y;
    walk->budget = piece->budget;
    walk->later_budget = piece->budget;
    walk->size = (struct footprint){1, 1};
    memset(&walk->needs, 0, sizeof *walk - offsetof(struct walk, needs));
    const uintptr_t rare = (uintptr_t)piece->starts | (uintptr_t)piece->halts |
                           (uintptr_t)piece->guards | (uintptr_t)piece->gait |
                           (grid->wraps | piece->flags | piece->later_budget |
                            (piece->width | piece->height | piece->turns) >> 1);
    return UNLIKELY(rare) ? tac__read_rare_rules(piece, grid, walk) : TAC_OK;
}

#define EXTEND_PIECE(piece, copy) EXTEND_SIZED(tac_piece, weapon_stride, piece, copy)

/* Reads a piece of any release, for a call whose only grid is that of its costs. */
tac_status tac__read_lone_walk(const tac_piece *piece, struct walk *walk);

/* Of a walk that has costs, anywhere on its map, and apart from the size of its board. */
static inline need_bits walk_needs(const struct walk *walk) {
    return with_detours((walk->needs & ~NEEDS_WIDE_BOARD) | walk->costs->needs);
}

/* Readies a walk that has a set of starts, with sets that it borrows from the context. */
tac_status tac__gather_starts(tac_context *context, struct walk *walk);

/* Gives a walk `covered` if it has none, since later turns start elsewhere. */
tac_status tac__keep_exemption(tac_context *context, struct walk *walk);

/* Makes a set, all of whose anchors lie on the grid, the starts of a walk that has `covered`. */
void tac__start_from(struct walk *walk, const tac_set *starts);

/* Grows a set of anchors to the tiles that a footprint covers at them. */
tac_status tac__cover_footprint(tac_context *context, struct footprint size, tac_set *set);

static inline bool has_start(const struct walk *walk, const tac_grid *grid) {
    return walk->starts ? !box_is_empty(walk->starts->box)
                        : lies_on_grid(walk->size, grid, walk->at);
}

/* Without a link, one turn takes the piece no further than this from `at`. */
static inline int64_t walk_radius(const struct walk *walk) {
    const struct ground *ground = &walk->costs->ground;
    const uint32_t cheapest =
        (uint32_t)(walk->costs->cheapest * min32(ground->straight, ground->diagonal));
    return cheapest ? (int64_t)(walk->budget / cheapest) + walk->spread +
                          !!(walk->needs & NEEDS_OVERSPEND)
                    : TAC_MAX_SIDE;
}

/* Around the tiles that bear on a walk which goes no further than a radius. */
static inline struct box box_of_walk(const struct walk *walk, int64_t radius) {
    const int32_t margin = (int32_t)min64(radius, TAC_MAX_SIDE) + (walk->guards != NULL);
    return box_grow(footprint_box(walk->size, walk->at), margin, margin);
}

/* walk_needs for one turn, without a seam that it cannot come to. */
need_bits tac__needs_of_turn(const struct walk *walk);

static inline bool is_start(const struct walk *walk, tac_pos anchor) {
    return walk->starts ? bitmap_get(walk->starts->bits, anchor) : same_tile(anchor, walk->at);
}

bool tac__walk_meets(const struct walk *walk, const tac_set *mask, tac_pos anchor);

/* Whether the footprint at an anchor meets an optional mask, outside the tiles that are exempt. */
static inline bool walk_meets(const struct walk *walk, const tac_set *mask, tac_pos anchor) {
    return mask && (is_big(walk->size) || bitmap_get(mask->bits, anchor)) &&
           tac__walk_meets(walk, mask, anchor);
}

static inline bool walk_halts_on(const struct walk *walk, tac_pos anchor) {
    return walk_meets(walk, walk->halts, anchor) && !is_start(walk, anchor);
}

/* A step under every rule of the map, the footprint and the guards. Masks play no part. */
struct fare tac__walk_step(const struct walk *walk, tac_pos from, struct step step);

/* The budget rule: what is spent after a step, or FORBIDDEN. */
static inline int64_t spend(const struct walk *walk, int64_t spent, struct fare fare) {
    const bool affordable =
        walk->needs & NEEDS_OVERSPEND ? spent < walk->budget : spent + fare.cost <= walk->budget;
    if (fare.cost == FORBIDDEN || !affordable) return FORBIDDEN;
    return fare.drains ? walk->budget : min64(spent + fare.cost, walk->budget);
}

static inline int64_t spend_on_link(const struct walk *walk, int64_t spent, const struct link *link,
                                    tac_pos exit) {
    return spend(walk, spent, (struct fare){link_cost(&walk->costs->ground, link, exit), false});
}

#endif
