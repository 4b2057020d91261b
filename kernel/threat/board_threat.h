/* Whole threats on a board of at most 2 x 2 patches, which never leave the vector unit. */
#ifndef TAC_THREAT_BOARD_THREAT_H
#define TAC_THREAT_BOARD_THREAT_H

#include "reach/board.h"
#include "threat/attacker.h"

/* Where an area goes: to the patches of a board about the walk's `at`, and into the zone's bits. */
struct area_sink {
    tac_context *context;
    uint16_t *patches; /* room for 2 x 2 */
    const tac_set *zone;
};

/* All return the size of the board that they wrote, or one of these. */
enum { TOO_WIDE = 0, IN_DOUBT = -1 };

/* For an attacker that does not move. */
DECLARE_TIERED(int32_t, strike_from_start,
               (const struct attacker *attacker, const struct area_sink *sink));

DECLARE_TIERED(int32_t, strike_from_board,
               (const struct attacker *attacker, const struct board *board,
                const struct area_sink *sink));

/* Walks and strikes, for KERNEL_PATCH. If it is too wide, it leaves the stops on `board`. */
DECLARE_TIERED(int32_t, threat_from_patch,
               (const struct attacker *attacker, const struct choice *choice, struct board *board,
                const struct area_sink *sink));

#endif
