/* Strike areas and firing tiles for the shots that have any of NEEDS_SHOTS. */
#ifndef TAC_AREA_SHOTS_H
#define TAC_AREA_SHOTS_H
#include "area/shot.h"
#include "grid/context.h"

/* Adds what the stops strike to `area`, which must be none of the inputs. A failure may leave it
 * with some of that. */
tac_status tac__shoot(tac_context *context, const struct shot *shot, const tac_set *stops,
                      tac_set *area);

/* These replace their result, which may be any of the inputs, as tac__firing_tiles does. */
tac_status tac__area_of_shot(tac_context *context, const struct shot *shot, const tac_set *stops,
                             tac_set *area);
tac_status tac__firing_tiles_of_shot(tac_context *context, const struct shot *shot,
                                     const tac_set *stops, tac_pos target, tac_set *firing);

#endif
