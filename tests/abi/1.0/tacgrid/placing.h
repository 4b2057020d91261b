/* Placing: where a side may put a new piece. */
#ifndef TACGRID_PLACING_H
#define TACGRID_PLACING_H

#include "set.h"

TAC_BEGIN_DECLS

enum { TAC_ROLE_ATTACKER = 0, TAC_ROLE_DEFENDER = 1 };

enum {
    TAC_PLACING_BASE = 1 << 0,  /* the piece is a base, and needs no sight */
    TAC_PLACING_LOCKED = 1 << 1 /* the side may not place now */
};

typedef struct tac_placing {
    uint32_t size;
    uint32_t flags;                 /* TAC_PLACING bits */
    uint32_t side_role, piece_role; /* TAC_ROLE constants */
    int64_t funds, price;
    const tac_set *occupied;
    const tac_set *visible; /* what the side sees; optional for a base */
} tac_placing;

/* The first rule that a placement breaks, in this order. */
typedef int32_t tac_verdict;
enum {
    TAC_VERDICT_ALLOWED = 0,
    TAC_VERDICT_OFF_GRID = 1,
    TAC_VERDICT_OCCUPIED = 2,
    TAC_VERDICT_UNSEEN = 3,
    TAC_VERDICT_TOO_DEAR = 4,
    TAC_VERDICT_WRONG_ROLE = 5,
    TAC_VERDICT_LOCKED = 6,
    TAC_VERDICT_ON_EDGE = 7
};

/* The verdict for any position. O(1). */
TAC_API tac_verdict tac_placing_check(const tac_placing *placing, tac_pos at);

/* Replaces `legal`, which must not be one of the inputs (TAC_ERR_UNSUPPORTED), with every tile
 * that is allowed. O(box of the visible tiles + width + height); O(tiles) for a base. */
TAC_API tac_status tac_placing_tiles(const tac_placing *placing, tac_set *legal);

/* A static sentence that names the rule behind any verdict. O(1). */
TAC_API const char *tac_verdict_message(tac_verdict verdict);

TAC_END_DECLS

#endif
