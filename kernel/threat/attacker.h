/* The plan of a threat: a piece's walk and its weapons, read once. */
#ifndef TAC_THREAT_ATTACKER_H
#define TAC_THREAT_ATTACKER_H

#include "area/shape.h"
#include "area/shots.h"
#include "base/digest.h"
#include "reach/board.h"
#include "threat/parts.h"
#include "threat/threats.h"
#include <tacgrid/reach.h>
#include <tacgrid/threats.h>

struct weapon {
    const struct stencil *stencil;
    need_bits needs;
    const tac_set *from; /* optional */
    uint32_t cost;
    /* Most weapons are spared filling these in. The first is set only if it needs ANY_LINE or
     * NEEDS_SHOTS, and the second only if it needs NEEDS_SHOTS. */
    struct obstacles obstacles;
    struct targeting targeting;
};

ALWAYS_INLINE void start_weapon(struct weapon *weapon, const struct stencil *stencil,
                                need_bits needs, const tac_set *from) {
    weapon->stencil = stencil;
    weapon->needs = needs;
    weapon->from = from;
    weapon->cost = 0;
}

static inline const struct obstacles *obstacles_of(const struct weapon *weapon) {
    static const struct obstacles none = {0};
    return weapon->needs & (ANY_LINE | NEEDS_SHOTS) ? &weapon->obstacles : &none;
}

/* For a weapon with NEEDS_SHOTS. */
static inline struct shot shot_of(const struct weapon *weapon) {
    return (struct shot){weapon->stencil, &weapon->obstacles, &weapon->targeting};
}

/* As tac__firing_tiles, under all the rules of a weapon that bear on a target. */
tac_status tac__weapon_firing_tiles(tac_context *context, const struct weapon *weapon,
                                    const tac_set *stops, tac_pos target, tac_set *firing);

enum { FEW_WEAPONS = 4 };

struct attacker {
    struct walk walk;
    need_bits needs;        /* of its weapons */
    struct weapon *weapons; /* `few`, or the context's pool */
    int32_t weapon_count;
    uint32_t id;
    uint32_t start;     /* packed, or NO_START unless it has one tile of the grid */
    bool has_shape;     /* the first weapon is the piece's own shape */
    bool moves;         /* some weapon fires from where it walks to */
    struct rings rings; /* of all that fire from every stop together, unless it needs ANY_SHAPE */
    uint64_t digest;    /* of the weapons */
    struct weapon few[FEW_WEAPONS];
};

ALWAYS_INLINE uint64_t with_address(uint64_t digest, const void *object) {
    return folded(digest, (uintptr_t)object);
}

/* Completes a weapon with what most lack, and returns its digest or a status. */
int64_t tac__read_weapon_rules(const tac_weapon *given, const tac_grid *grid,
                               struct weapon *weapon);

/* Several weapons that fire from every stop are one shape, if they are rings of one metric. */
ALWAYS_INLINE need_bits join_rings(struct rings *all, struct rings more) {
    const bool joins = more.distances && (!all->distances || all->metric == more.metric);
    *all = (struct rings){all->distances | more.distances, more.metric};
    return need_if(!joins, NEEDS_ANY_SHAPE);
}

/* Reads one weapon, and adds it to what the attacker says of them all. */
ALWAYS_INLINE tac_status read_weapon(const tac_weapon *given, const tac_grid *grid,
                                     struct attacker *attacker, struct weapon *weapon) {
    tac_weapon copy;
    EXTEND_SIZED(tac_weapon, opaque, given, &copy);
    REQUIRE_ON(grid, given->shape);
    const struct stencil *stencil = &given->shape->stencil;
    const tac_set *from = given->from;
    need_bits needs =
        stencil->needs | need_if((given->flags & TAC_WEAPON_FROM_START) != 0, NEEDS_STANDING);
    uint64_t digest = stencil->digest + given->flags;
    start_weapon(weapon, stencil, needs, from);
    if (UNLIKELY((uintptr_t)given->opaque | (uintptr_t)given->obstacles |
                 (uintptr_t)given->heights | (uintptr_t)given->cover |
                 (given->flags >> 1 | given->cost | given->reserved | given->above | given->below |
                  given->range_per | given->cover_limit))) {
        const int64_t rules = tac__read_weapon_rules(given, grid, weapon);
        if (rules < 0) return (tac_status)rules;
        digest += (uint64_t)rules;
        needs = weapon->needs;
    }
    if (from) {
        REQUIRE_ON(grid, from);
        weapon->needs = needs |= NEEDS_POSTS;
        digest = with_address(folded(digest, 0), from);
    }
    attacker->digest = folded(attacker->digest, digest);
    if (!(needs & NEEDS_STANDING)) {
        attacker->moves = true;
        if (!from) needs |= join_rings(&attacker->rings, stencil->rings);
    }
    attacker->needs |= needs;
    return TAC_OK;
}

ALWAYS_INLINE tac_status read_weapons(tac_context *context, const tac_piece *piece,
                                      const tac_grid *grid, struct attacker *attacker) {
    uint32_t count = piece->weapon_count, stride = piece->weapon_stride;
    struct weapon *weapon = piece->shape ? attacker->few + 1 : attacker->few;
    if (UNLIKELY(count >= FEW_WEAPONS)) {
        REQUIRE(count <= TAC_MAX_WEAPONS, TAC_ERR_LIMIT);
        TRY(RESERVE_POOL(context, weapons, count + 1));
        attacker->weapons = context->pools.weapons.items;
        weapon = attacker->weapons;
        if (piece->shape)
            start_weapon(weapon++, attacker->few->stencil, attacker->few->needs, NULL);
    }
    TRY(check_stride(piece->weapons, 1, &stride));
    attacker->weapon_count += (int32_t)count;
    /* Written apart, the first is spared the setting up of a loop. */
    TRY(read_weapon(piece->weapons, grid, attacker, weapon));
    for (uint32_t i = 1; i < count; i++)
        TRY(read_weapon(element_at(piece->weapons, stride, i), grid, attacker, weapon + i));
    if (attacker->moves && !grows_by_steps(attacker->rings)) attacker->needs |= NEEDS_ANY_SHAPE;
    return TAC_OK;
}

/* Checks and reads a piece of any release. */
ALWAYS_INLINE tac_status read_attacker(tac_context *context, const tac_piece *piece,
                                       const tac_grid *grid, struct attacker *attacker) {
    tac_piece copy;
    EXTEND_PIECE(piece, &copy);
    TRY(read_walk(piece, grid, &attacker->walk));
    attacker->id = piece->id;
    attacker->start = UNLIKELY(attacker->walk.starts || !on_grid(grid, attacker->walk.at))
                          ? NO_START
                          : pack_tile(attacker->walk.at);
    attacker->weapons = attacker->few;
    if (piece->shape) {
        REQUIRE_ON(grid, piece->shape);
        const struct stencil *stencil = &piece->shape->stencil;
        start_weapon(attacker->few, stencil, stencil->needs, NULL);
        attacker->weapon_count = attacker->has_shape = attacker->moves = true;
        attacker->needs = stencil->lone_needs;
        attacker->rings = stencil->rings;
        attacker->digest = stencil->digest;
    } else {
        attacker->weapon_count = attacker->has_shape = attacker->moves = false;
        attacker->needs = grid->needs;
        attacker->rings = (struct rings){0, 0};
        attacker->digest = 0;
    }
    if (piece->weapon_count) TRY(read_weapons(context, piece, grid, attacker));
    if (UNLIKELY(piece->flags & TAC_PIECE_STRIKES_FROM_BODY) && is_big(attacker->walk.size))
        attacker->needs |= NEEDS_BODY;
    if (LIKELY(piece->costs)) return TAC_OK;
    attacker->moves = false;
    return piece->budget ? TAC_ERR_NULL : TAC_OK;
}

/* The same, out of line. */
tac_status tac__read_attacker(tac_context *context, const tac_piece *piece, const tac_grid *grid,
                              struct attacker *attacker);

static inline uint64_t gait_digest(struct gait gait) {
    uint32_t word;
    memcpy(&word, &gait, sizeof word);
    return folded(0, word);
}

/* Its digest is of all that the piece itself says. Its sets count by their address. */
ALWAYS_INLINE struct origin origin_without_heights(const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    uint64_t digest = with_address(folded(attacker->digest, walk->budget), walk->costs);
    digest = with_address(with_address(digest, walk->blocked), walk->no_stop);
    if (UNLIKELY(walk->needs)) {
        digest =
            folded(with_address(digest, walk->halts),
                   (walk->needs | attacker->needs) +
                       (uint64_t)(walk->size.width * 2 * TAC_MAX_FOOTPRINT + walk->size.height) *
                           DIGEST_FACTOR);
        if (walk->needs & ~(NEEDS_HALTS | NEEDS_FOOTPRINT))
            digest =
                folded(with_address(with_address(digest, walk->starts), walk->guards),
                       word_of_halves(walk->turns, walk->later_budget) + gait_digest(walk->gait));
    }
    if (UNLIKELY(!walk->costs))
        return (struct origin){digest + attacker->start, 0, attacker->start};
    return (struct origin){digest + attacker->start + walk->costs->digest,
                           (uint32_t)walk->costs->version, attacker->start};
}

/* An origin follows the logs of this many planes of heights. Any edit of another changes it. */
enum { FOLLOWED_HEIGHTS = 2 };

/* The latest edits of a plane. */
struct height_edits {
    const tac_heights *heights;
    uint32_t count;
};

/* These two are for an attacker with NEEDS_HEIGHTS. The first adds its planes to an origin. The
 * second finds their edits since an old origin, and returns the present one as it would be without
 * them; or as it is, with none, if the logs do not go back that far. */
void tac__add_heights(const struct attacker *attacker, struct origin *origin);
struct origin tac__before_height_edits(const struct attacker *attacker, struct origin old,
                                       struct origin now, struct height_edits *edits);

ALWAYS_INLINE void find_origin(const struct attacker *attacker, struct origin *origin) {
    *origin = origin_without_heights(attacker);
    if (UNLIKELY(attacker->needs & NEEDS_HEIGHTS)) tac__add_heights(attacker, origin);
}

static inline bool reads_set(const struct attacker *attacker, const tac_set *set) {
    const struct walk *walk = &attacker->walk;
    if (walk->blocked == set || walk->no_stop == set) return true;
    if (walk->needs && (walk->starts == set || walk->halts == set || walk->guards == set))
        return true;
    if (LIKELY(!(attacker->needs & (NEEDS_POSTS | ANY_LINE | NEEDS_SHOTS)))) return false;
    for (int32_t i = 0; i < attacker->weapon_count; i++)
        if (attacker->weapons[i].from == set || obstacles_of(&attacker->weapons[i])->opaque == set)
            return true;
    return false;
}

static inline bool fires_from_start(const struct attacker *attacker, const struct weapon *weapon) {
    return weapon->needs & NEEDS_STANDING || !attacker->moves;
}

/* The most that a piece has left at a stop that it first reaches in some turn. */
static inline int64_t left_at_stop(const struct walk *walk, int32_t turn, int32_t spent) {
    if (!(walk->needs & NEEDS_TURNS)) return (int64_t)walk->budget - spent;
    const int64_t left = (int64_t)(turn > 1 ? walk->later_budget : walk->budget) - spent;
    return (uint32_t)turn < walk->turns ? max64(left, walk->later_budget) : left;
}

/* Adds what one weapon strikes from some stops, whatever it costs. */
tac_status tac__fire_weapon(tac_context *context, const struct attacker *attacker,
                            const struct weapon *weapon, const tac_set *stops, tac_set *area);

/* For weapons that have a cost. The first returns whether a smaller budget now says the same, and
 * the second stores the next threat's area if it does not. */
bool tac__prepay_weapons(tac_context *context, struct attacker *attacker);
tac_status tac__store_by_budget_left(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker);

/* For KERNEL_RINGS and KERNEL_BOARD_STRIKE. The board holds its stops, or is null if it does not
 * move. The pool must have room for a board. False means that nothing was stored. */
DECLARE_TIERED(bool, strike_from_board,
               (tac_context * context, tac_threats *threats, const struct attacker *attacker,
                const struct board *board));

/* Adds or replaces the threat of a piece. Given instead what read_attacker made of one, and room
 * for a board, it only stores the next threat's area. */
DECLARE_TIERED(tac_status, put_piece,
               (tac_context * context, tac_threats *threats, const tac_piece *piece, bool replaces,
                const struct attacker *read));

/* For a piece whose patch met a link or an odd price. Returns whether it stored the threat, or a
 * status. */
DECLARE_TIERED(int32_t, strike_through_links,
               (tac_context * context, tac_threats *threats, const struct attacker *attacker,
                const struct choice *choice));

/* An area that is struck a part at a time, so that nothing is spent on the ground between them. */
struct scattering {
    tac_set *area;
    uint32_t count; /* of the parts, whose boxes are in their pool */
};

/* Notes that a box of the grid is about to be struck. */
static inline tac_status note_part(tac_context *context, struct scattering *parts, struct box box) {
    parts->area->box = box_join(parts->area->box, box);
    TRY(RESERVE_POOL(context, parts, parts->count + (uint64_t)1));
    context->pools.parts.items[parts->count++] = box;
    return TAC_OK;
}

/* A long shape costs too much to lay once for each page. */
static inline bool strikes_by_pages(const struct attacker *attacker,
                                    const struct distance_map *map) {
    return is_scattered(map) && !(attacker->needs & NEEDS_LONG_SHAPE);
}

/* As tac__fire_weapon. */
tac_status tac__fire_part(tac_context *context, const struct attacker *attacker,
                          const struct weapon *weapon, const tac_set *stops,
                          struct scattering *parts);

/* Adds what some stops strike. The weapons that fire from the start go with the first part. */
tac_status tac__strike_part(tac_context *context, const struct attacker *attacker,
                            const tac_set *stops, struct scattering *parts);

/* Stores the next threat's area. */
static inline tac_status store_parts(tac_context *context, tac_threats *threats,
                                     const struct scattering *parts) {
    return tac__store_scratch(context, threats, parts->area, context->pools.parts.items,
                              parts->count);
}

/* Stores the next threat's area by way of sets, which serves any attacker. Its starts are gathered,
 * and the optional board holds its stops. */
tac_status tac__store_by_sets(tac_context *context, tac_threats *threats,
                              const struct attacker *attacker, const struct board *board);

#endif
