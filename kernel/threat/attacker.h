/* The plan of a threat: a piece's walk and its weapons, read once. */
#ifndef TAC_THREAT_ATTACKER_H
#define TAC_THREAT_ATTACKER_H

#include "area/shape.h"
#include "base/digest.h"
#include "reach/board.h"
#include "threat/threats.h"
#include <tacgrid/reach.h>
#include <tacgrid/threats.h>

struct weapon {
    const struct stencil *stencil;
    const tac_set *from; /* optional */
    struct obstacles obstacles;
    bool from_start;
    uint32_t cost;
};

struct attacker {
    struct walk walk;
    uint32_t id;
    bool from_body;
    bool moves;         /* some weapon fires from where it walks to */
    bool spends;        /* some weapon has a cost */
    struct rings rings; /* of all weapons together, if each is whole rings about every stop */
    int32_t weapon_count;
    struct weapon weapons[TAC_MAX_WEAPONS + 1];
};

/* Several weapons that fire from every stop are one shape. */
ALWAYS_INLINE void add_weapon(struct attacker *attacker, struct weapon weapon) {
    const struct rings rings = weapon.stencil->rings, before = attacker->rings;
    const bool joins =
        rings.distances && !weapon.from && !stops_lines(&weapon.obstacles) && !weapon.from_start &&
        !attacker->from_body &&
        (!attacker->weapon_count || (before.distances && before.metric == rings.metric));
    attacker->rings = (struct rings){joins ? before.distances | rings.distances : 0, rings.metric};
    attacker->moves |= !weapon.from_start && attacker->walk.costs;
    attacker->spends |= weapon.cost != 0;
    attacker->weapons[attacker->weapon_count++] = weapon;
}

ALWAYS_INLINE tac_status read_weapons(const tac_piece *piece, const tac_grid *grid,
                                      struct attacker *attacker) {
    uint32_t stride = piece->weapon_stride;
    REQUIRE(piece->weapon_count <= TAC_MAX_WEAPONS, TAC_ERR_LIMIT);
    TRY(check_stride(piece->weapons, piece->weapon_count, &stride));
    for (uint32_t i = 0; i < piece->weapon_count; i++) {
        const tac_weapon *weapon = element_at(piece->weapons, stride, i);
        TRY(check_sized(weapon, SIZE_THROUGH(tac_weapon, opaque), sizeof *weapon));
        REQUIRE(weapon->flags <= TAC_WEAPON_FROM_START, TAC_ERR_UNKNOWN_OPTION);
        REQUIRE_ON(grid, weapon->shape);
        OPTIONAL_ON(grid, weapon->from);
        OPTIONAL_ON(grid, weapon->opaque);
        struct obstacles obstacles = {.opaque = weapon->opaque};
        if (weapon->size >= SIZE_THROUGH(tac_weapon, obstacles) && UNLIKELY(weapon->obstacles)) {
            REQUIRE(!weapon->opaque, TAC_ERR_UNSUPPORTED);
            TRY(tac__read_obstacles(weapon->obstacles, grid, &obstacles));
        }
        const bool has_cost = weapon->size >= SIZE_THROUGH(tac_weapon, reserved);
        REQUIRE(!has_cost || !weapon->reserved, TAC_ERR_UNKNOWN_OPTION);
        add_weapon(attacker, (struct weapon){&weapon->shape->stencil, weapon->from, obstacles,
                                             weapon->flags, has_cost ? weapon->cost : 0});
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status read_attacker(const tac_piece *piece, const tac_grid *grid,
                                       struct attacker *attacker) {
    TRY(read_walk(piece, grid, &attacker->walk));
    OPTIONAL_ON(grid, piece->shape);
    REQUIRE(attacker->walk.costs || !attacker->walk.budget, TAC_ERR_NULL);
    attacker->id = piece->id;
    attacker->from_body = piece->flags & TAC_PIECE_STRIKES_FROM_BODY && is_big(attacker->walk.size);
    attacker->moves = piece->shape && attacker->walk.costs;
    attacker->spends = false;
    attacker->weapon_count = piece->shape != NULL;
    attacker->rings =
        piece->shape && !attacker->from_body ? piece->shape->stencil.rings : (struct rings){0, 0};
    if (piece->shape) attacker->weapons[0] = (struct weapon){.stencil = &piece->shape->stencil};
    return piece->weapon_count ? read_weapons(piece, grid, attacker) : TAC_OK;
}

ALWAYS_INLINE uint64_t with_address(uint64_t digest, const void *object) {
    return folded(digest, (uintptr_t)object);
}

/* Of all that the piece itself says. Its sets count by their address. */
ALWAYS_INLINE uint64_t digest_of(const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    uint64_t digest = folded(1, word_of_halves((uint32_t)walk->at.x, (uint32_t)walk->at.y));
    digest = folded(digest, word_of_halves(walk->budget, walk->needs));
    digest = with_address(with_address(digest, walk->costs), walk->blocked);
    digest = with_address(with_address(digest, walk->no_stop), walk->halts);
    if (walk->needs) {
        digest = with_address(with_address(digest, walk->starts), walk->guards);
        digest =
            folded(digest, word_of_halves((uint32_t)walk->size.width << 1 | attacker->from_body,
                                          (uint32_t)walk->size.height));
        if (walk->needs & NEEDS_TURNS)
            digest = folded(digest, word_of_halves(walk->turns, walk->later_budget));
    }
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        digest = with_address(folded(digest, weapon->stencil->digest), weapon->from);
        digest =
            with_address(with_address(digest, weapon->obstacles.opaque), weapon->obstacles.walls);
        digest = folded(digest, word_of_halves(weapon->cost,
                                               weapon->from_start + 2U * weapon->obstacles.sealed));
    }
    return digest;
}

ALWAYS_INLINE struct origin origin_of(const struct attacker *attacker, const tac_grid *grid) {
    const struct walk *walk = &attacker->walk;
    return (struct origin){digest_of(attacker) + (walk->costs ? walk->costs->digest : 0),
                           walk->costs ? (uint32_t)walk->costs->version : 0,
                           !walk->starts && on_grid(grid, walk->at) ? pack_tile(walk->at)
                                                                    : NO_START};
}

static inline bool fires_from_start(const struct attacker *attacker, const struct weapon *weapon) {
    return weapon->from_start || !attacker->moves;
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

/* For an attacker that spends. The first returns whether a smaller budget now says the same, and
 * the second stores the next threat's area if it does not. */
bool tac__deduct_weapon_cost(struct attacker *attacker);
tac_status tac__store_by_budget_left(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker);

/* For an attacker that does not move, and for one whose stops are on a board. The pool must have
 * room for 2 x 2 patches. False means that nothing was stored. */
DECLARE_TIERED(bool, strike_from_start,
               (tac_context * context, tac_threats *threats, const struct attacker *attacker));
DECLARE_TIERED(bool, strike_from_board,
               (tac_context * context, tac_threats *threats, const struct attacker *attacker,
                const struct board *board));

/* Adds or replaces the threat of any piece. `in_doubt` says that a patch has failed to walk it. */
DECLARE_TIERED(tac_status, put_any_piece,
               (tac_context * context, tac_threats *threats, const tac_piece *piece, bool replaces,
                bool in_doubt));

/* The same for an ordinary piece whose stops are known. */
DECLARE_TIERED(tac_status, put_walked_piece,
               (tac_context * context, tac_threats *threats, const tac_piece *piece, bool replaces,
                const struct board *board));

/* For KERNEL_HOPS. Returns whether it stored the threat, or a status. */
DECLARE_TIERED(int32_t, strike_through_links,
               (tac_context * context, tac_threats *threats, const struct attacker *attacker));

/* Leaves a reach's strikes in SCRATCH_TRAIL. */
DECLARE_TIERED(tac_status, list_strikes,
               (tac_context * context, const tac_reach *reach, const tac_piece *piece,
                const tac_pos *targets, uint32_t target_count, uint32_t *count));

/* An area that is struck a part at a time, so that nothing is spent on the ground between them. */
struct scattering {
    tac_set *area;
    uint32_t count; /* of the parts, whose boxes are in SCRATCH_SEEDS */
};

/* Notes that a box of the grid is about to be struck. */
static inline tac_status note_part(tac_context *context, struct scattering *parts, struct box box) {
    parts->area->box = box_join(parts->area->box, box);
    TRY(reserve_scratch(context, SCRATCH_SEEDS, (parts->count + (uint64_t)1) * sizeof box));
    ((struct box *)context->scratch[SCRATCH_SEEDS].data)[parts->count++] = box;
    return TAC_OK;
}

/* Adds what some stops strike. The weapons that fire from the start go with the first part. */
tac_status tac__strike_part(tac_context *context, const struct attacker *attacker,
                            const tac_set *stops, struct scattering *parts);

/* Stores the next threat's area. */
tac_status tac__store_parts(tac_context *context, tac_threats *threats,
                            const struct scattering *parts);

/* Stores the next threat's area by way of sets, which serves any attacker. Its starts are gathered,
 * and the optional board holds its stops. */
tac_status tac__store_by_sets(tac_context *context, tac_threats *threats,
                              const struct attacker *attacker, const struct board *board);

#endif
