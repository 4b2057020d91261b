/* The cells into which regions and atlases cut a map, and which of them its edits have reached.
 *
 * A cell is a patch that shares its last row and column with the next ones, so every step lies
 * within some cell. It owns the tiles that are not in that row or column. Before a seam, the last
 * cell ends with the line that lies across it. */
#ifndef TAC_OVERLAY_LATTICE_H
#define TAC_OVERLAY_LATTICE_H

#include "grid/context.h"
#include "move/footprint.h"

enum { CELL_PITCH = PATCH - 1, CELL_TILES = PATCH * PATCH };

/* The same line of the neighbouring cell is its side ^ 2. */
enum { RIM_TOP, RIM_LEFT, RIM_BOTTOM, RIM_RIGHT, CELL_SIDES };

/* Places in a cell count by rows. */
static inline int32_t rim_place(int32_t side, int32_t along) {
    const int32_t far = side >> 1 ? CELL_PITCH : 0;
    return side & 1 ? along * PATCH + far : far * PATCH + along;
}

static inline int32_t cells_for(int32_t tiles) { return (tiles + CELL_PITCH - 1) / CELL_PITCH; }

/* Cells are named by their column and row. */
static inline tac_pos cell_owning(tac_pos at) {
    return (tac_pos){at.x / CELL_PITCH, at.y / CELL_PITCH};
}
static inline tac_pos cell_corner(tac_pos cell) {
    return (tac_pos){cell.x * CELL_PITCH, cell.y * CELL_PITCH};
}
static inline int32_t place_in_cell(tac_pos at) {
    return at.y % CELL_PITCH * PATCH + at.x % CELL_PITCH;
}

static inline tac_pos tile_in_cell(tac_pos corner, uint32_t place) {
    return (tac_pos){corner.x + (int32_t)(place % PATCH), corner.y + (int32_t)(place / PATCH)};
}

/* Adds, to a set of cells, those that hold a step on which a change at a tile may bear. */
void tac__add_cells_near(tac_set *cells, struct footprint size, tac_pos at);

void tac__add_all_cells(tac_set *cells);

/* Adds the cells that a map's edits since a stamp bear on. Returns false, and adds none, if its log
 * cannot tell. */
bool tac__add_edited_cells(tac_set *cells, struct footprint size, struct map_stamp stamp,
                           const tac_costs *costs);

#endif
