/* The inside of a reach. */
#ifndef TAC_REACH_REACH_H
#define TAC_REACH_REACH_H

#include "reach/sheet.h"
#include <tacgrid/reach.h>

/* A walk fills a second sheet, which then takes the place of the first. So one that fails changes
 * nothing, and one that succeeds copies nothing. */
struct tac_reach {
    struct sheet *sheet, *spare;
    tac_set tiles, stops;
    tac_tier tier; /* that last computed it */
    struct sheet sheets[2];
    struct buffer memory[2][SHEET_BUFFERS];
};

DECLARE_TIERED(tac_status, list_reach,
               (const tac_reach *reach, const tac_reach_lists *lists, uint32_t capacity,
                uint32_t *count));
DECLARE_TIERED(void, export_reach,
               (const struct sheet *sheet, int32_t *cells, struct layout layout));

#endif
