/* Strikes that depend on the heights of a stop and a target alone. Each stop lays a stamp of bytes
 * that say how high a target may stand, the greatest byte stays, and one comparison ends it. */
#ifndef TAC_AREA_VANTAGE_H
#define TAC_AREA_VANTAGE_H
#include "area/shot.h"

/* A row of the stamp must leave a vector room for some columns of stops, and a byte must hold any
 * drop. */
enum { VANTAGE_RADIUS = PATCH - 1, VANTAGE_RELIEF = 127, VANTAGE_COLUMNS = 2 * PATCH };

/* The stops of one row lay this many rows of their stamps together, in registers. */
enum { ROWS_AT_ONCE = 8 };

struct vantage_memory {
    /* By form and row. Each row follows as many zeros, so that a load moves it to the right. */
    uint8_t stamps[2][2 * VANTAGE_RADIUS + ROWS_AT_ONCE][2 * VANTAGE_COLUMNS];
    uint8_t canvas[3 * PATCH][VANTAGE_COLUMNS];
    uint16_t struck[2][3 * PATCH];
};

/* Adds to the bits of `area`. `lowest` and `radius` bound all that the stops can strike. */
DECLARE_TIERED(void, strike_by_vantage,
               (const struct shot *shot, int32_t lowest, int32_t radius, const tac_set *stops,
                struct vantage_memory *memory, tac_set *area));

#endif
