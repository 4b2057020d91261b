/* Storing a set as the next threat's area: its whole box, or only the parts that hold tiles. */
#ifndef TAC_THREAT_PARTS_H
#define TAC_THREAT_PARTS_H
#include "grid/context.h"
#include "threat/threats.h"

/* For a set whose tiles lie in some boxes. The set is left in any state. */
tac_status tac__store_scratch(tac_context *context, tac_threats *threats, tac_set *area,
                              const struct box *parts, uint32_t part_count);

tac_status tac__store_copy(tac_context *context, tac_threats *threats, const tac_set *area);

#endif
