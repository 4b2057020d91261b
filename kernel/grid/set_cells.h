/* Sets to and from rows of adjacent bytes, on grids at least a patch wide. */
#ifndef TAC_GRID_SET_CELLS_H
#define TAC_GRID_SET_CELLS_H

#include "grid/set.h"
#include "simd/tiers.h"

/* `cells` is at tile (0, 0), and `pitch` leads from one row to the next. Neither touches the box.
 */
DECLARE_TIERED(void, import_rows, (const tac_set *set, const uint8_t *cells, ptrdiff_t pitch));
DECLARE_TIERED(void, export_rows, (const tac_set *set, uint8_t *cells, ptrdiff_t pitch));

#endif
