/* The candidate order: which of a bot's legal commands to try first. */
#ifndef TACGRID_ORDER_H
#define TACGRID_ORDER_H

#include "field.h"
#include "threats.h"

TAC_BEGIN_DECLS

#define TAC_MAX_COMMANDS (1 << 20)

enum {
    TAC_COMMAND_OTHER = 0,      /* tried late, in legal order */
    TAC_COMMAND_STRIKE = 1,     /* uses piece, target, way and value */
    TAC_COMMAND_EXTRA = 2,      /* uses group, value and once */
    TAC_COMMAND_STEP = 3,       /* uses piece and to */
    TAC_COMMAND_SPARE = 4,      /* listed only as the pick */
    TAC_COMMAND_SPARE_STEP = 5, /* uses piece and to; listed only as an advance, hold or pick */
    TAC_COMMAND_END = 6,        /* the end of the turn */
    TAC_COMMAND_DROPPED = 7     /* never listed */
};

enum {
    TAC_COMMAND_NO_TARGET = 1 << 0, /* a strike at nothing in particular */
    TAC_COMMAND_ONCE = 1 << 1       /* of the extras that share `once`, list only the first */
};

/* A legal command, as the game classes it. */
typedef struct tac_command {
    uint32_t kind;  /* TAC_COMMAND_OTHER to TAC_COMMAND_DROPPED */
    uint32_t flags; /* TAC_COMMAND_NO_TARGET and TAC_COMMAND_ONCE */
    uint32_t piece, target;
    uint32_t way;   /* of strikes equal in piece, target and way, only the best survives */
    uint32_t group; /* extras come by ascending group */
    tac_pos to;
    int64_t value[2]; /* compared first then second, higher first */
    uint64_t once;
} tac_command;

/* What the order needs to know of a piece that steps. */
typedef struct tac_order_piece {
    uint32_t size;
    uint32_t id;
    tac_pos at;                /* negative if it has no position */
    const tac_field *distance; /* optional: its goal distance, as from tac_goals_field */
} tac_order_piece;

/* The game's answers, on demand. Each hook is optional and overrides the matching array of the
 * query. Hooks may call the library with the same context, except for tac_order_commands. */
typedef struct tac_order_hooks {
    uint32_t size;
    uint32_t flags; /* none yet */
    void *user;
    /* Runs once, first. A negative status ends the call with that status. */
    tac_status (*prepare)(void *user);
    /* Fills in the zeroed command with this index. Runs once per command, in order. */
    void (*classify)(void *user, uint32_t index, tac_command *command);
    /* The index of the game's own pick, or TAC_NO_INDEX. */
    uint32_t (*pick)(void *user);
    /* Gives where a piece stands and returns 1, or returns 0 if it has no position. */
    int32_t (*position)(void *user, uint32_t piece, tac_pos *at);
    /* The piece's goal distance from a tile, or TAC_UNREACHABLE. */
    int32_t (*distance)(void *user, uint32_t piece, tac_pos from);
    /* Not 0 if the tile is safe. */
    int32_t (*safe)(void *user, tac_pos at);
} tac_order_hooks;

enum {
    /* Each piece leads with its one best strike; its other targets come after the steps. */
    TAC_ORDER_TARGETS_AFTER_STEPS = 1 << 0,
    /* `pick` is set. */
    TAC_ORDER_HAS_PICK = 1 << 1
};

/* Strides are in bytes, so commands and pieces may sit inside your own structs; 0 means packed. */
typedef struct tac_order_query {
    uint32_t size;
    uint32_t flags; /* TAC_ORDER bits */
    uint32_t cap;   /* the most commands to list; 0 counts as 1 */
    uint32_t pick;  /* the index of the game's own pick; needs TAC_ORDER_HAS_PICK */
    uint32_t command_count, command_stride;
    uint32_t piece_count, piece_stride;
    const tac_command *commands;   /* in legal order; optional with a classify hook */
    const tac_order_piece *pieces; /* optional: a piece that is not here has no distance */
    const tac_threats *threats;    /* optional: the other side's; without them all is safe */
    const tac_order_hooks *hooks;  /* optional */
} tac_order_query;

/* Lists the indices of the commands to try, best first; room for the cap, or for all commands, is
 * always enough. TAC_ERR_LIMIT past TAC_MAX_COMMANDS commands or pieces, TAC_ERR_DUPLICATE_ID for
 * a piece given twice, or TAC_ERR_ARGUMENT for a pick that is no command. O(n log n). */
TAC_API tac_status tac_order_commands(tac_context *context, const tac_order_query *query,
                                      uint32_t *indices, uint32_t capacity, uint32_t *count);

TAC_END_DECLS

#endif
