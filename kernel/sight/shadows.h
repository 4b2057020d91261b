/* The shadows of the squares near an eye, as a table. It is for the quadrant of rising x and y,
 * with the eye at the corner of a patch, and serves the others through mirrors. */
#ifndef TAC_SIGHT_SHADOWS_H
#define TAC_SIGHT_SHADOWS_H

#include "grid/context.h"
#include "sight/axes.h"

enum outline { OUTLINE_WHOLE, OUTLINE_DIAMOND, OUTLINE_ROUND, OUTLINES };

static inline bool within_outline(enum outline outline, int32_t radius, int32_t out,
                                  int32_t across) {
    return outline == OUTLINE_ROUND     ? out * out + across * across <= radius * radius
           : outline == OUTLINE_DIAMOND ? out + across <= radius
                                        : max32(out, across) <= radius;
}

/* From WHOLE_QUADRANT on, every outline holds all the tiles that the table does. */
enum { TABLE_DEPTH = PATCH - 1, WHOLE_QUADRANT = 2 * TABLE_DEPTH };

/* The borders of those tiles cut a wedge's slopes into rays, each of which is lit or dark whole. */
enum { WEDGE_RAYS = 96, RAY_WORDS = 2 };

/* What one opaque tile stops. */
struct shadow {
    uint16_t lines[2][PATCH];    /* the targets whose line it is on, with halves up or down */
    uint64_t rays[2][RAY_WORDS]; /* of the wedges that lie along AXIS_Y and AXIS_X */
};

/* A quadrant is four squares of 8 x 8 tiles, each one word, so a short radius needs only one. */
enum { SQUARE_SIDE = 8, QUADRANT_SQUARES = 4 };

/* A square's rows 0 to 3 are the even bytes of its word, and rows 4 to 7 the odd ones. */
static inline uint64_t square_of(const uint16_t *rows, int32_t square) {
    const uint64_t even_bytes = UINT64_C(0x00FF00FF00FF00FF);
    const uint16_t *top = rows + (ptrdiff_t)square / 2 * SQUARE_SIDE;
    const int32_t left = square % 2 * SQUARE_SIDE;
    return (load_word(top) >> left & even_bytes) | (load_word(top + 4) >> left & even_bytes) << 8;
}

struct shadow_table {
    struct shadow of[QUADRANT_SQUARES][SQUARE_SIDE * SQUARE_SIDE]; /* by the bits of square_of */
    uint16_t outlines[OUTLINES][WHOLE_QUADRANT + 1][PATCH];        /* by radius */
    int64_t slopes[WEDGE_RAYS + 1];                                /* where each ray starts */
};

/* Makes the table in its pool. */
tac_status tac__make_shadow_table(tac_context *context);

#endif
