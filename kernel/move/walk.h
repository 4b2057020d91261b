/* The plan of a walk: a piece's movement, read once, and what it means tile by tile. */
#ifndef TAC_MOVE_WALK_H
#define TAC_MOVE_WALK_H

#include "base/sized.h"
#include "grid/context.h"
#include "move/footprint.h"

struct walk {
    const tac_costs *costs; /* null for a piece that never moves */
    const tac_set *blocked, *no_stop, *halts, *guards;
    /* Optional. After tac__gather_starts, every start lies on the grid, `covered` holds the tiles
     * that are exempt from the masks, and no start is more than `spread` rows or columns from `at`.
     */
    const tac_set *starts, *covered;
    tac_pos at;
    struct footprint size;
    uint32_t budget, later_budget, turns;
    uint32_t needs; /* the NEEDS bits of the piece, without those of its map */
    int32_t spread;
};

static inline uint32_t later_budget_of(const tac_piece *piece) {
    return piece->size >= SIZE_THROUGH(tac_piece, later_budget) && piece->later_budget
               ? piece->later_budget
               : piece->budget;
}

/* The fields that came after the first release. They are read one by one: a copy of the whole
 * piece would stall on the caller's last stores to it. */
ALWAYS_INLINE tac_status read_later_fields(const tac_piece *piece, const tac_grid *grid,
                                           struct walk *walk) {
    walk->guards = piece->size >= SIZE_THROUGH(tac_piece, guards) ? piece->guards : NULL;
    walk->turns = piece->size >= SIZE_THROUGH(tac_piece, turns) ? piece->turns : 0;
    if (!UNLIKELY(walk->guards || walk->turns > 1)) return TAC_OK;
    OPTIONAL_ON(grid, walk->guards);
    REQUIRE(walk->turns <= TAC_MAX_TURNS, TAC_ERR_LIMIT);
    REQUIRE(!walk->guards || !is_big(walk->size), TAC_ERR_UNSUPPORTED);
    walk->later_budget = later_budget_of(piece);
    /* No two neighbours on TAC_SQUARE4 share a third. */
    if (grid->topology == TAC_SQUARE4) walk->guards = NULL;
    walk->needs |= (walk->guards ? NEEDS_GUARDS : 0U) | (walk->turns > 1 ? NEEDS_TURNS : 0U);
    return TAC_OK;
}

/* Checks and reads all of a piece but its id and its weapons. */
ALWAYS_INLINE tac_status read_walk(const tac_piece *piece, const tac_grid *grid,
                                   struct walk *walk) {
    TRY(check_sized(piece, SIZE_THROUGH(tac_piece, weapon_stride), sizeof *piece));
    REQUIRE(piece->flags < 2 * TAC_PIECE_OVERSPENDS, TAC_ERR_UNKNOWN_OPTION);
    walk->costs = piece->costs;
    walk->starts = piece->starts;
    walk->blocked = piece->blocked;
    walk->no_stop = piece->no_stop;
    walk->halts = piece->halts;
    OPTIONAL_ON(grid, walk->costs);
    OPTIONAL_ON(grid, walk->starts);
    OPTIONAL_ON(grid, walk->blocked);
    OPTIONAL_ON(grid, walk->no_stop);
    OPTIONAL_ON(grid, walk->halts);
    TRY(read_footprint(piece->width, piece->height, grid, walk->costs, &walk->size));
    walk->covered = NULL;
    walk->spread = 0;
    walk->at.x = piece->at.x;
    walk->at.y = piece->at.y;
    walk->budget = piece->budget;
    walk->needs = (walk->starts ? NEEDS_STARTS : 0U) | (is_big(walk->size) ? NEEDS_FOOTPRINT : 0U) |
                  (piece->flags & TAC_PIECE_OVERSPENDS ? NEEDS_OVERSPEND : 0U);
    return read_later_fields(piece, grid, walk);
}

static inline bool is_absent_or_on(const tac_set *set, const tac_grid *grid) {
    return !set || set->grid.key == grid->key;
}

/* Whether a piece has one start on the grid, one turn, no overspending or guards, and nothing that
 * read_walk would refuse, its footprint apart. Most have, and this is the quickest way to tell. */
ALWAYS_INLINE bool is_ordinary(const tac_piece *piece, const tac_grid *grid) {
    _Static_assert(SIZE_THROUGH(tac_piece, later_budget) == sizeof(tac_piece),
                   "a new field must be ruled out here");
    return piece &&
           (piece->size == sizeof *piece ? !piece->guards && piece->turns <= 1
                                         : piece->size == SIZE_THROUGH(tac_piece, weapon_stride)) &&
           piece->flags <= TAC_PIECE_STRIKES_FROM_BODY && !piece->starts &&
           on_grid(grid, piece->at) && (!piece->costs || piece->costs->grid.key == grid->key) &&
           is_absent_or_on(piece->blocked, grid) && is_absent_or_on(piece->no_stop, grid) &&
           is_absent_or_on(piece->halts, grid);
}

static inline bool has_footprint(const tac_piece *piece) {
    return (piece->width | piece->height) > 1;
}

/* The walk of an ordinary piece. Once inlined, nothing of it has to be stored. */
ALWAYS_INLINE struct walk ordinary_walk(const tac_piece *piece, uint32_t budget, bool big) {
    return (struct walk){piece->costs,
                         piece->blocked,
                         piece->no_stop,
                         piece->halts,
                         .at = {piece->at.x, piece->at.y},
                         .size = {big ? max32((int32_t)piece->width, 1) : 1,
                                  big ? max32((int32_t)piece->height, 1) : 1},
                         .budget = budget,
                         .needs = big ? NEEDS_FOOTPRINT : 0U};
}

/* read_walk for a call whose only grid is that of the piece's costs. */
static inline tac_status read_lone_walk(const tac_piece *piece, struct walk *walk) {
    TRY(check_sized(piece, SIZE_THROUGH(tac_piece, weapon_stride), sizeof *piece));
    REQUIRE(piece->costs, TAC_ERR_NULL);
    return read_walk(piece, &piece->costs->grid, walk);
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
