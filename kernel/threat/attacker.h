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
    need_bits needs;
    const tac_set *from; /* optional */
    struct obstacles obstacles;
    uint32_t cost;
};

struct attacker {
    struct walk walk;
    need_bits needs;        /* of its weapons */
    struct weapon *weapons; /* in the context's pool */
    int32_t weapon_count;
    uint32_t id;
    bool has_shape;     /* the first weapon is the piece's own shape */
    bool moves;         /* some weapon fires from where it walks to */
    struct rings rings; /* of all weapons without posts together, unless it needs ANY_SHAPE */
    uint64_t digest;    /* of the weapons */
};

ALWAYS_INLINE uint64_t with_address(uint64_t digest, const void *object) {
    return folded(digest, (uintptr_t)object);
}

/* What most weapons lack. */
ALWAYS_INLINE tac_status read_weapon_rules(const tac_weapon *given, const tac_grid *grid,
                                           struct weapon *weapon, uint64_t *digest) {
    REQUIRE(given->flags <= TAC_WEAPON_FROM_START && !given->reserved, TAC_ERR_UNKNOWN_OPTION);
    OPTIONAL_ON(grid, given->from);
    weapon->from = given->from;
    weapon->cost = given->cost;
    weapon->needs |= need_if(given->from != NULL, NEEDS_POSTS) |
                     need_if(given->flags != 0, NEEDS_STANDING) |
                     need_if(given->cost != 0, NEEDS_WEAPON_COST);
    if (given->opaque || given->obstacles) {
        REQUIRE(!given->opaque || !given->obstacles, TAC_ERR_UNSUPPORTED);
        OPTIONAL_ON(grid, given->opaque);
        weapon->obstacles.opaque = given->opaque;
        if (given->obstacles) TRY(tac__read_obstacles(given->obstacles, grid, &weapon->obstacles));
        weapon->needs |= obstacle_needs(&weapon->obstacles);
        *digest =
            with_address(with_address(*digest, weapon->obstacles.opaque), weapon->obstacles.walls);
    }
    *digest = folded(with_address(*digest, weapon->from), weapon->needs + weapon->cost);
    return TAC_OK;
}

ALWAYS_INLINE tac_status read_weapon(const tac_weapon *given, const tac_grid *grid,
                                     struct attacker *attacker) {
    tac_weapon copy;
    EXTEND_SIZED(tac_weapon, opaque, given, &copy);
    REQUIRE_ON(grid, given->shape);
    const struct stencil *stencil = &given->shape->stencil;
    struct weapon *weapon = &attacker->weapons[attacker->weapon_count++];
    *weapon = (struct weapon){.stencil = stencil, .needs = stencil->needs};
    attacker->digest = folded(attacker->digest, stencil->digest);
    if ((uintptr_t)given->from | (uintptr_t)given->opaque | (uintptr_t)given->obstacles |
        given->flags | given->cost | given->reserved)
        TRY(read_weapon_rules(given, grid, weapon, &attacker->digest));
    attacker->needs |= weapon->needs;
    attacker->moves |= !(weapon->needs & NEEDS_STANDING);
    if (weapon->needs & NEEDS_POSTS) return TAC_OK;
    /* Several weapons that fire from every stop are one shape. */
    const struct rings rings = stencil->rings, before = attacker->rings;
    attacker->needs |= need_if(
        !rings.distances || (before.distances && before.metric != rings.metric), NEEDS_ANY_SHAPE);
    attacker->rings = (struct rings){before.distances | rings.distances, rings.metric};
    return TAC_OK;
}

/* Checks and reads a piece of any release. */
ALWAYS_INLINE tac_status read_attacker(tac_context *context, const tac_piece *piece,
                                       const tac_grid *grid, struct attacker *attacker) {
    tac_piece copy;
    EXTEND_PIECE(piece, &copy);
    TRY(read_walk(piece, grid, &attacker->walk));
    REQUIRE(piece->costs || !piece->budget, TAC_ERR_NULL);
    REQUIRE(piece->weapon_count <= TAC_MAX_WEAPONS, TAC_ERR_LIMIT);
    TRY(RESERVE_POOL(context, weapons, piece->weapon_count + 1));
    attacker->weapons = context->pools.weapons.items;
    attacker->id = piece->id;
    attacker->has_shape = attacker->moves = piece->shape;
    attacker->weapon_count = attacker->has_shape;
    attacker->needs = grid->needs;
    attacker->rings = (struct rings){0, 0};
    attacker->digest = 0;
    if (piece->shape) {
        REQUIRE_ON(grid, piece->shape);
        const struct stencil *stencil = &piece->shape->stencil;
        attacker->weapons[0] = (struct weapon){.stencil = stencil, .needs = stencil->needs};
        attacker->needs |= stencil->needs | need_if(!stencil->rings.distances, NEEDS_ANY_SHAPE);
        attacker->rings = stencil->rings;
        attacker->digest = stencil->digest;
    }
    uint32_t stride = piece->weapon_stride;
    TRY(check_stride(piece->weapons, piece->weapon_count, &stride));
    for (uint32_t i = 0; i < piece->weapon_count; i++)
        TRY(read_weapon(element_at(piece->weapons, stride, i), grid, attacker));
    attacker->moves &= piece->costs != NULL;
    if (UNLIKELY(attacker->walk.needs & NEEDS_FOOTPRINT) &&
        piece->flags & TAC_PIECE_STRIKES_FROM_BODY)
        attacker->needs |= NEEDS_BODY;
    attacker->needs |= need_if(!grows_by_steps(attacker->rings), NEEDS_ANY_SHAPE);
    return TAC_OK;
}

/* Its digest is of all that the piece itself says. Its sets count by their address. */
ALWAYS_INLINE struct origin origin_of(const struct attacker *attacker, const tac_grid *grid) {
    const struct walk *walk = &attacker->walk;
    uint64_t digest = folded(attacker->digest, walk->budget);
    digest =
        with_address(with_address(with_address(digest, walk->costs), walk->blocked), walk->no_stop);
    if (UNLIKELY(walk->needs)) {
        digest = with_address(with_address(with_address(digest, walk->halts), walk->starts),
                              walk->guards);
        digest =
            folded(digest, word_of_halves((uint32_t)walk->size.width, (uint32_t)walk->size.height));
        digest = folded(digest, word_of_halves(walk->turns, walk->later_budget));
        digest = folded(digest, walk->needs | attacker->needs);
    }
    const uint32_t start =
        !walk->starts && on_grid(grid, walk->at) ? pack_tile(walk->at) : NO_START;
    return (struct origin){digest + start + (walk->costs ? walk->costs->digest : 0),
                           walk->costs ? (uint32_t)walk->costs->version : 0, start};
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

/* Adds or replaces the threat of a piece. */
DECLARE_TIERED(tac_status, put_piece,
               (tac_context * context, tac_threats *threats, const tac_piece *piece,
                bool replaces));

/* Leaves a reach's strikes in their pool. */
DECLARE_TIERED(tac_status, list_strikes,
               (tac_context * context, const tac_reach *reach, const tac_piece *piece,
                const tac_pos *targets, uint32_t target_count, uint32_t *count));

/* Stores the next threat's area by way of sets, which serves any attacker. Its starts are gathered,
 * and the optional board holds its stops. */
tac_status tac__store_by_sets(tac_context *context, tac_threats *threats,
                              const struct attacker *attacker, const struct board *board);

#endif
