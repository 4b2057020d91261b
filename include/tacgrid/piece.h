/* A piece: one description of how it moves and strikes, for reach and for threats. */
#ifndef TACGRID_PIECE_H
#define TACGRID_PIECE_H

#include "costs.h"
#include "cover.h"
#include "shape.h"

TAC_BEGIN_DECLS

#define TAC_MAX_FOOTPRINT 16
#define TAC_MAX_WEAPONS 256
#define TAC_MAX_TURNS 4096

enum {
    /* Fires only from where the piece starts, like artillery that cannot move and fire. */
    TAC_WEAPON_FROM_START = 1 << 0,
    /* `above` or `below` applies, even if it is 0. */
    TAC_WEAPON_LIMITS_ABOVE = 1 << 1,
    TAC_WEAPON_LIMITS_BELOW = 1 << 2
};

/* TAC_ERR_NULL for a rule without its `heights` or `cover`. TAC_ERR_ARGUMENT for `above` or `below`
 * without its flag, for `heights` with no rule, or for a `cover_limit` over TAC_MAX_COVER.
 * TAC_ERR_UNSUPPORTED for `range_per` with a shape of offsets. */
typedef struct tac_weapon {
    uint32_t size;
    uint32_t flags; /* TAC_WEAPON bits */
    const tac_shape *shape;
    const tac_set *from;            /* optional: fires only from the stops in this set */
    const tac_set *opaque;          /* optional: needs a line of fire past these tiles */
    const tac_obstacles *obstacles; /* optional: or past these; both is TAC_ERR_UNSUPPORTED */
    uint32_t cost;     /* fires only from the stops where this much of a turn's budget is left */
    uint32_t reserved; /* 0 */
    const tac_heights *heights; /* optional: for the next three. Only `obstacles` stop a line */
    uint32_t above, below;  /* a target stands at most this much higher, or lower, than the stop */
    uint32_t range_per;     /* not 0: each such drop adds 1 to a range, and each rise takes 1 */
    uint32_t cover_limit;   /* the most cover that a target may have against the stop; 0 flanks */
    const tac_cover *cover; /* optional */
} tac_weapon;

/* tac_shape_area and tac_shape_firing_tiles, under all of a weapon's rules. TAC_ERR_UNSUPPORTED for
 * TAC_WEAPON_FROM_START or a `cost`, which need a piece. Each stop costs at most a line to each
 * tile in range. */
TAC_API tac_status tac_weapon_area(tac_context *context, const tac_weapon *weapon,
                                   const tac_set *stops, tac_set *area);
TAC_API tac_status tac_weapon_firing_tiles(tac_context *context, const tac_weapon *weapon,
                                           const tac_set *stops, tac_pos target, tac_set *firing);

enum {
    /* It may also step straight back, and keeps its facing. A `reverse_cost` implies this. */
    TAC_GAIT_REVERSES = 1 << 10,
    /* It has no facing; instead every second diagonal costs twice, as in the 5-10-5 rule. */
    TAC_GAIT_ALTERNATES = 1 << 11
};

/* Makes a step depend on the walk so far. By default the piece faces one of its topology's
 * directions, and steps only that way. TAC_ERR_DIRECTION for one that the topology lacks;
 * TAC_ERR_ARGUMENT for a cost over 254; TAC_ERR_UNSUPPORTED for several turns, for alternating off
 * TAC_SQUARE8, and for options of both kinds. */
typedef struct tac_gait {
    uint32_t size;
    uint32_t flags;          /* TAC_GAIT bits */
    tac_direction facing;    /* at the start; TAC_NO_DIRECTION means whichever suits */
    uint32_t turn_cost;      /* of turning to the next direction either way, with no factor */
    uint32_t reverse_cost;   /* added to a step back, after its factor */
    uint32_t diagonals_made; /* when alternating: after an odd number, the first costs twice */
} tac_gait;

enum {
    /* A piece with a footprint strikes from every tile that it covers, not only from its anchor. */
    TAC_PIECE_STRIKES_FROM_BODY = 1 << 0,
    /* Any step may be taken while some budget is left, and then costs at most what is left. */
    TAC_PIECE_OVERSPENDS = 1 << 1
};

/* The tiles that the piece covers at its start are exempt from `blocked`, `no_stop` and `halts`,
 * so the same sets serve a whole side. A footprint needs a square grid, one cost per tile, no links
 * and no guards, and is TAC_ERR_UNSUPPORTED otherwise. A footprint, or a count of weapons or turns,
 * past its limit is TAC_ERR_LIMIT, and a footprint as long as a side that wraps is TAC_ERR_WRAP. */
typedef struct tac_piece {
    uint32_t size;
    uint32_t flags;            /* TAC_PIECE bits */
    uint32_t id;               /* the game's own; names its threat */
    uint32_t budget;           /* movement points; any value */
    tac_pos at;                /* where it starts; the top-left tile of a footprint */
    uint32_t width, height;    /* its footprint; 0 means 1 */
    const tac_costs *costs;    /* optional for a threat with a budget of 0: it never moves */
    const tac_set *starts;     /* optional: starts on any of these tiles in place of `at` */
    const tac_set *blocked;    /* optional: cannot be entered */
    const tac_set *no_stop;    /* optional: can be crossed, but is not a stop */
    const tac_set *halts;      /* optional: entering it ends the move */
    const tac_shape *shape;    /* optional: a weapon that fires from every stop, through any wall */
    const tac_weapon *weapons; /* optional: more weapons */
    uint32_t weapon_count;
    uint32_t weapon_stride; /* bytes from one weapon to the next; 0 means their `size` */
    const tac_set *guards;  /* optional: a step between two neighbours of one uses up the budget */
    uint32_t turns;         /* each starts afresh from any stop of the one before; 0 means 1 */
    uint32_t later_budget;  /* of each turn after the first; 0 means `budget` */
    const tac_gait *gait;   /* optional: a facing, or diagonals that alternate */
} tac_piece;

TAC_END_DECLS

#endif
