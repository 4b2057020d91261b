/* The one place where queries are matched to kernels. A fast path runs only if one of its claims
 * holds all that the query needs, and otherwise the query's general method does. So a new rule gets
 * right answers as soon as the general method has it, and speed when a kernel claims it.
 *
 * A kernel may claim a rule that it can only notice, and hand on the queries that really meet it.
 */
#ifndef TAC_GRID_KERNELS_H
#define TAC_GRID_KERNELS_H

#include "base/portable.h"
#include "grid/needs.h"

enum kernel {
    /* One turn of a walk. The general method of these and of fields and routes is the tile search.
     */
    KERNEL_PATCH,       /* bitboards in one patch */
    KERNEL_BOARD,       /* in 2 x 2 patches on open ground, for any number of turns */
    KERNEL_WIDE_BOARD,  /* in as many patches as it comes to */
    KERNEL_GAIT_BOARDS, /* a board for each state of a gait */
    KERNEL_LANES,       /* a lane of 8 or 16 bits for each tile */
    KERNEL_TILE_PLANES, /* a search or a trace reads its steps from the planes */
    /* Fields. */
    KERNEL_SWEEPS,     /* blocks, by the cost of each tile */
    KERNEL_STEPPED,    /* blocks, by the cost of each step */
    KERNEL_BARE_FIELD, /* its best steps are found from its cells, without notes */
    KERNEL_BLOCK_REPAIR,
    KERNEL_TILE_REPAIR,
    KERNEL_TIGHT_STEPS, /* for owners, a block's steps on cheapest walks come from the planes */
    KERNEL_GATES,       /* for regions, so do the steps that are allowed */
    /* Routes. */
    KERNEL_LINE, /* no search where the goal is closed, or a line costs the least that could be */

    KERNEL_STAIRS, /* a way that never leads away from its goal */
    KERNEL_JUMPS,
    KERNEL_SHORT_ROUTE,
    KERNEL_STEERED,
    KERNEL_ATLAS,
    KERNEL_ENCLOSURE, /* a flood from the goal's side */
    KERNEL_MARCH,     /* a route in short turns, on bitboards */
    KERNEL_DEADLINE,  /* of a route in turns */
    KERNEL_FRONTIER,  /* a later turn starts only beside unexplored ground */
    KERNEL_STROKE,    /* straightening reads its steps from the planes */
    /* Threats. The general method fires each weapon in turn from a set of stops. */
    KERNEL_STAMP,  /* one shape from the start */
    KERNEL_LINKED, /* a patch about the start, and one about each exit of a link */
    KERNEL_RINGS,
    KERNEL_BOARD_STRIKE,
    KERNEL_PREPAID, /* weapons that cost the same come off the budget */
    KERNEL_NEARBY,  /* an update skips a threat that is far from each change */
    KERNEL_GHOSTS,  /* bitboards walk on across a seam */
    /* Areas and firing tiles. The general method tries each stop with each tile of the shape. */
    KERNEL_AREA_PATCH,
    KERNEL_WINDOWS,
    KERNEL_SPANS,
    KERNEL_SHARED_FIRE,
    KERNEL_CAST_FIRE, /* a view from each stop, or from the target */
    KERNEL_FIRING_PATCH,
    KERNEL_VANTAGE,     /* a byte for each target: how high it may stand and be struck */
    KERNEL_SIFTED_FIRE, /* shared lines, and then leaning and cover for the whole patch of stops */
    KERNEL_VIEWED_FIRE, /* a view from each stop, and then the weapon's rules for what is new */
    /* Views and sight. The general method traces the line to each tile. */
    KERNEL_CAST,
    KERNEL_HORIZON,        /* the steepest slope so far, along shared lines */
    KERNEL_WALLED_HORIZON, /* that and a cast, with a trace where a tile has two lines */
    KERNEL_LEANING_CAST,   /* a cast from each stance of the eye */
    KERNEL_EVEN_SIGHT,
    KERNEL_SHARED_SIGHT,
    /* Strikes, views and sight that come to a seam run on a flat copy of that part of the map. */
    KERNEL_UNROLLED,
    /* Ranking. The general method lists every choice. */
    KERNEL_RANK_LANES,
    KERNEL_COUNT
};

#define ANY_GRID (NEEDS_FOUR_WAYS | NEEDS_EIGHT_WAYS | NEEDS_HEXES)
#define ANY_FACTORS (NEEDS_FACTORS | NEEDS_UNEQUAL_FACTORS | NEEDS_ODD_FACTORS)
#define BY_HEADING (NEEDS_GATES | NEEDS_PRICES)

/* A price for each tile, and what a map's byte planes hold. */
#define TILE_GROUND (ANY_GRID | NEEDS_VARIED_PRICES | ANY_FACTORS)
#define HEADED_GROUND (TILE_GROUND | BY_HEADING | NEEDS_BYTE_PRICES)
#define PLANE_GROUND (HEADED_GROUND | NEEDS_DRAINS)
#define ANY_GROUND (PLANE_GROUND | NEEDS_FREE_STEPS | NEEDS_TOP_PRICES | NEEDS_LINKS)

/* Bitboards notice free steps, odd prices and links. */
#define BIT_GROUND                                                                          \
    (ANY_GRID | NEEDS_VARIED_PRICES | NEEDS_FACTORS | NEEDS_FREE_STEPS | NEEDS_TOP_PRICES | \
     NEEDS_LINKS | NEEDS_HALTS)
#define BIT_BOARD (BIT_GROUND | NEEDS_BOARD | NEEDS_STARTS)
#define BIT_WIDE (BIT_BOARD | NEEDS_WIDE_BOARD)

/* What a threat's quickest flood serves. */
#define COMMON_WALK (BIT_GROUND & ~(NEEDS_EIGHT_WAYS | NEEDS_HEXES | NEEDS_LINKS))

#define ANY_PIECE (NEEDS_FOOTPRINT | NEEDS_STARTS | NEEDS_HALTS | NEEDS_GUARDS | NEEDS_OVERSPEND)
#define ANY_WALK (ANY_GROUND | ANY_PIECE | NEEDS_DETOURS | NEEDS_TURNS)
#define ANY_FIELD (NEEDS_TOWARD | NEEDS_MANY_SEEDS | NEEDS_OCCUPIED_GOALS | NEEDS_FEW_EDGES)
/* A sweep pays for the tile that it enters. Toward goals that will do if the prices or the factors
 * are all alike. */
#define SWEPT_GROUND (TILE_GROUND | NEEDS_OPEN_CORNERS)
#define SWEPT_CLAIMS(more)                                                                         \
    {                                                                                              \
        {(SWEPT_GROUND | (more)) & ~NEEDS_TOWARD, 0}, {(SWEPT_GROUND & ~ANY_FACTORS) | (more), 0}, \
        {                                                                                          \
            (SWEPT_GROUND & ~NEEDS_VARIED_PRICES) | (more), 0                                      \
        }                                                                                          \
    }
#define ANY_GOAL (NEEDS_RANGE | NEEDS_REGION | NEEDS_WORK_LIMIT)
#define ANY_LINE (NEEDS_OPAQUE | NEEDS_WALLS | NEEDS_SEALED)
#define ANY_SIZE_OF_SHAPE (NEEDS_WIDE_SHAPE | NEEDS_LONG_SHAPE)
#define ANY_WEAPON                                                                                \
    (ANY_GRID | ANY_LINE | ANY_SIZE_OF_SHAPE | NEEDS_POSTS | NEEDS_STANDING | NEEDS_WEAPON_COST | \
     NEEDS_BODY | NEEDS_ANY_SHAPE)

/* Under these rules, nothing beyond the steps that its budget pays for matters to a threat. */
#define WITHIN_BUDGET                                                                     \
    (PLANE_GROUND | NEEDS_TOP_PRICES | ANY_SIZE_OF_SHAPE | NEEDS_POSTS | NEEDS_STANDING | \
     NEEDS_ANY_SHAPE)

/* It holds for a query that needs nothing but `serves`, and all of `demands`. */
struct claim {
    need_bits serves, demands;
};

enum { MOST_CLAIMS = 4 };

/* Every query needs its grid, so the rows that are left empty hold for none. */
static inline const struct claim *claims_of(enum kernel kernel) {
    static const struct claim claims[KERNEL_COUNT][MOST_CLAIMS] = {
        /* Whoever overspends can afford any step that drains. */
        [KERNEL_PATCH] = {{BIT_GROUND | NEEDS_TRAIL, 0},
                          {BIT_GROUND | BY_HEADING, 0},
                          {BIT_GROUND | NEEDS_FOOTPRINT, 0},
                          {BIT_GROUND | BY_HEADING | NEEDS_CEILINGS, NEEDS_OVERSPEND}},
        [KERNEL_BOARD] = {{BIT_BOARD | NEEDS_TRAIL | NEEDS_FOOTPRINT, 0},
                          {BIT_BOARD | NEEDS_TURNS | NEEDS_FOOTPRINT, 0}},
        [KERNEL_WIDE_BOARD] = {{BIT_WIDE | NEEDS_TRAIL | NEEDS_FOOTPRINT, 0},
                               {BIT_WIDE | NEEDS_TRAIL | NEEDS_GATES, 0},
                               {BIT_WIDE | BY_HEADING, 0},
                               {BIT_WIDE | BY_HEADING | NEEDS_CEILINGS, NEEDS_OVERSPEND}},
        /* They notice a walk that is too long or too fine for them, or that turns for free. */
        [KERNEL_GAIT_BOARDS] = {{BIT_GROUND | NEEDS_BOARD | NEEDS_UNEQUAL_FACTORS | NEEDS_GATES |
                                     NEEDS_TRAIL | NEEDS_FACING,
                                 NEEDS_FACING},
                                {BIT_GROUND | NEEDS_BOARD | NEEDS_UNEQUAL_FACTORS | NEEDS_GATES |
                                     NEEDS_TRAIL | NEEDS_ALTERNATION,
                                 NEEDS_ALTERNATION}},
        /* They notice a walk that outgrows 16 bits, unless a step can jump to the budget. */
        [KERNEL_LANES] = {{ANY_GROUND | ANY_PIECE | NEEDS_TRAIL | NEEDS_SHORTS, 0},
                          {((ANY_GROUND | ANY_PIECE) & ~NEEDS_CEILINGS) | NEEDS_TRAIL |
                               NEEDS_SHORTS | NEEDS_LONGS,
                           0}},
        [KERNEL_TILE_PLANES] = {{HEADED_GROUND | NEEDS_FREE_STEPS | NEEDS_LINKS | NEEDS_STARTS |
                                     NEEDS_HALTS | NEEDS_TRAIL | NEEDS_SEAM | NEEDS_GAIT,
                                 0},
                                {PLANE_GROUND | NEEDS_FREE_STEPS | NEEDS_LINKS | NEEDS_NO_BUDGET |
                                     NEEDS_GAIT | NEEDS_SEAM,
                                 NEEDS_NO_BUDGET}},

        [KERNEL_SWEEPS] = SWEPT_CLAIMS(ANY_FIELD | NEEDS_SEAM),
        [KERNEL_STEPPED] = {{PLANE_GROUND | NEEDS_LINKS | NEEDS_FOOTPRINT | ANY_FIELD | NEEDS_EXTRA,
                             0},
                            {PLANE_GROUND | NEEDS_LINKS | NEEDS_SEAM | ANY_FIELD | NEEDS_EXTRA, 0}},
        [KERNEL_BARE_FIELD] = {{TILE_GROUND | NEEDS_OPEN_CORNERS | NEEDS_HALF_CORNERS |
                                    NEEDS_FREE_STEPS | NEEDS_WIDE_STEPS | ANY_FIELD | NEEDS_SEAM,
                                0}},
        [KERNEL_BLOCK_REPAIR] = SWEPT_CLAIMS(NEEDS_TOWARD | NEEDS_FEW_EDGES | NEEDS_SEAM),
        [KERNEL_TILE_REPAIR] = {{PLANE_GROUND | NEEDS_TOP_PRICES | NEEDS_FOOTPRINT | NEEDS_DETOURS |
                                     NEEDS_WIDE_STEPS | NEEDS_WIDE_VALUES | NEEDS_TOWARD |
                                     NEEDS_OCCUPIED_GOALS | NEEDS_FEW_EDGES | NEEDS_SEAM,
                                 0}},
        [KERNEL_TIGHT_STEPS] =
            {{PLANE_GROUND | NEEDS_LINKS | NEEDS_FOOTPRINT | ANY_FIELD | NEEDS_EXTRA, 0},
             {PLANE_GROUND | NEEDS_LINKS | NEEDS_SEAM | ANY_FIELD | NEEDS_EXTRA, 0}},
        [KERNEL_GATES] = {{ANY_GROUND | NEEDS_FOOTPRINT, 0}},

        [KERNEL_LINE] = {{ANY_GROUND | NEEDS_FOOTPRINT | NEEDS_DETOURS | NEEDS_WORK_LIMIT |
                              NEEDS_EXTRA | NEEDS_SEAM,
                          0}},
        [KERNEL_STAIRS] = {{NEEDS_FOUR_WAYS, 0}},
        [KERNEL_JUMPS] = {{NEEDS_EIGHT_WAYS | NEEDS_FACTORS | NEEDS_UNEQUAL_FACTORS |
                               NEEDS_OPEN_CORNERS | NEEDS_HALF_CORNERS | NEEDS_RANGE |
                               NEEDS_WORK_LIMIT,
                           0}},
        /* With unequal factors its reach has so many levels that steering is quicker. */
        [KERNEL_SHORT_ROUTE] = {{(HEADED_GROUND & ~(NEEDS_UNEQUAL_FACTORS | NEEDS_ODD_FACTORS)) |
                                     NEEDS_TOP_PRICES | NEEDS_LINKS | NEEDS_FOOTPRINT | ANY_GOAL |
                                     NEEDS_SEAM,
                                 0}},
        [KERNEL_STEERED] =
            {{PLANE_GROUND | NEEDS_FOOTPRINT | ANY_GOAL | NEEDS_NEAREST | NEEDS_EXTRA, 0},
             {PLANE_GROUND | NEEDS_SEAM | ANY_GOAL | NEEDS_NEAREST | NEEDS_EXTRA, 0}},
        [KERNEL_ATLAS] = {{PLANE_GROUND | NEEDS_RANGE | NEEDS_REGION, 0}},
        [KERNEL_ENCLOSURE] = {{ANY_GROUND | (ANY_PIECE & ~NEEDS_STARTS) | NEEDS_DETOURS | ANY_GOAL |
                                   NEEDS_EXTRA | NEEDS_SEAM | NEEDS_GAIT,
                               0}},
        [KERNEL_MARCH] = {{BIT_GROUND | NEEDS_SEAM | NEEDS_FOOTPRINT, 0},
                          {BIT_GROUND | NEEDS_SEAM | BY_HEADING, 0},
                          {BIT_GROUND | NEEDS_SEAM | BY_HEADING | NEEDS_CEILINGS, NEEDS_OVERSPEND}},
        [KERNEL_DEADLINE] = {{ANY_GROUND | ANY_PIECE | NEEDS_SEAM, 0}},
        [KERNEL_FRONTIER] = {{ANY_GROUND | ANY_PIECE | NEEDS_TRAIL | NEEDS_SEAM, 0}},
        [KERNEL_STROKE] = {{HEADED_GROUND | NEEDS_FREE_STEPS | NEEDS_LINKS | NEEDS_STARTS |
                                NEEDS_OVERSPEND | NEEDS_SEAM,
                            0},
                           {PLANE_GROUND | NEEDS_FREE_STEPS | NEEDS_LINKS | NEEDS_NO_BUDGET |
                                NEEDS_SEAM,
                            NEEDS_NO_BUDGET}},

        [KERNEL_STAMP] = {{ANY_GRID | NEEDS_SEAM | NEEDS_STANDING | NEEDS_ANY_SHAPE, 0}},
        [KERNEL_LINKED] = {{(BIT_GROUND & ~NEEDS_TOP_PRICES) | NEEDS_GATES, NEEDS_LINKS}},
        /* These two notice whether the piece comes to a post, and the second whether such a weapon
                   needs a line. */
        [KERNEL_RINGS] = {{ANY_GRID | NEEDS_SEAM | ANY_SIZE_OF_SHAPE | NEEDS_POSTS, 0}},
        [KERNEL_BOARD_STRIKE] = {{(ANY_WEAPON & ~NEEDS_WEAPON_COST) | NEEDS_SEAM, 0}},
        [KERNEL_PREPAID] = {{(ANY_GROUND & ~NEEDS_DRAINS) | NEEDS_FOOTPRINT | NEEDS_STARTS |
                                 NEEDS_HALTS | NEEDS_SEAM | NEEDS_GAIT,
                             0}},
        [KERNEL_NEARBY] = {{(ANY_WALK & ~NEEDS_STARTS) | ANY_WEAPON | NEEDS_SHOTS | NEEDS_SEAM |
                                NEEDS_GAIT,
                            0}},
        [KERNEL_GHOSTS] = {{(BIT_GROUND & ~NEEDS_LINKS) | BY_HEADING | NEEDS_CEILINGS |
                                NEEDS_BOARD | NEEDS_TURNS | NEEDS_SEAM,
                            NEEDS_SEAM}},

        [KERNEL_AREA_PATCH] = {{ANY_GRID, 0}},
        [KERNEL_WINDOWS] = {{ANY_GRID | NEEDS_WIDE_SHAPE, 0}},
        [KERNEL_SPANS] = {{ANY_GRID | ANY_SIZE_OF_SHAPE, 0}},
        [KERNEL_SHARED_FIRE] = {{ANY_GRID | ANY_LINE | NEEDS_WIDE_SHAPE, 0}},
        [KERNEL_CAST_FIRE] = {{ANY_GRID | ANY_LINE | ANY_SIZE_OF_SHAPE, 0}},
        [KERNEL_FIRING_PATCH] = {{ANY_GRID | NEEDS_POSTS, 0}},
        [KERNEL_VANTAGE] = {{ANY_GRID | NEEDS_WIDE_SHAPE | NEEDS_VANTAGE, NEEDS_VANTAGE}},
        [KERNEL_SIFTED_FIRE] = {{ANY_GRID | ANY_LINE | NEEDS_WIDE_SHAPE | NEEDS_LEANING |
                                     NEEDS_COVER,
                                 0}},
        /* It runs only where a kernel serves its views. */
        [KERNEL_VIEWED_FIRE] = {{ANY_GRID | ANY_LINE | ANY_SIZE_OF_SHAPE | NEEDS_SHOTS, 0}},

        /* It notices scores that lie too far apart for 16 bits. */
        [KERNEL_RANK_LANES] = {{ANY_GRID | NEEDS_SEAM | NEEDS_BOARD, 0}},
        [KERNEL_CAST] = {{ANY_GRID | ANY_LINE | NEEDS_LIT_WALLS, 0}},
        [KERNEL_HORIZON] = {{ANY_GRID | NEEDS_OPAQUE | NEEDS_HILLS, NEEDS_HILLS}},
        [KERNEL_WALLED_HORIZON] = {{ANY_GRID | ANY_LINE | NEEDS_HILLS, NEEDS_HILLS}},
        [KERNEL_LEANING_CAST] = {{NEEDS_FOUR_WAYS | NEEDS_EIGHT_WAYS | ANY_LINE | NEEDS_LEANING,
                                  NEEDS_LEANING}},
        [KERNEL_EVEN_SIGHT] = {{ANY_GRID | NEEDS_LONG_SIGHT, 0}},
        [KERNEL_SHARED_SIGHT] = {{ANY_GRID | NEEDS_DIMMING, 0}},

        [KERNEL_UNROLLED] = {{ANY_GRID | ANY_LINE | ANY_SIZE_OF_SHAPE | NEEDS_LIT_WALLS |
                                  NEEDS_SHOTS | NEEDS_SEAM,
                              NEEDS_SEAM}},
    };
    return claims[kernel];
}

ALWAYS_INLINE bool claim_holds(struct claim claim, need_bits needs) {
    return claim.serves && !(needs & ~claim.serves) && (needs & claim.demands) == claim.demands;
}

ALWAYS_INLINE bool kernel_serves(enum kernel kernel, need_bits needs) {
    const struct claim *claims = claims_of(kernel);
    _Static_assert(MOST_CLAIMS == 4, "written out, so that they fold into constants");
    return claim_holds(claims[0], needs) || claim_holds(claims[1], needs) ||
           claim_holds(claims[2], needs) || claim_holds(claims[3], needs);
}

#endif
