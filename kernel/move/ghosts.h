/* Ghosts: on a grid that wraps, the margins of a cost map repeat the other side. The ground has one
 * ring of them, so the step rule knows no seam. The bit planes have a patch of them all round, so
 * bitboards can walk the endless map, once a piece's masks have ghosts too. Byte planes of a map's
 * own, its blocks and its jump stops have none. */
#ifndef TAC_MOVE_GHOSTS_H
#define TAC_MOVE_GHOSTS_H
#include "move/costs.h"

/* EACH_COPY of this box moves a tile to each place that holds it in the ground, its own among them.
 */
static inline struct box ring_round(tac_pos at) { return box_grow(tile_box(at), 1, 1); }

/* Gives a tile's ghosts its byte, in an array that is laid out like the cells. */
void tac__mirror_byte(const tac_grid *grid, uint8_t *bytes, tac_pos at);

/* The same for every tile. O(width + height). */
void tac__mirror_bytes(const tac_grid *grid, uint8_t *bytes);

/* Mends the ghosts of the bit planes, after a box of the grid was dealt. */
void tac__mirror_planes(const tac_costs *costs, struct box box);

#endif
