#include "overlay/lattice.h"

/* The cells that hold a tile are those that own it, or a tile just above or left of it. */
void tac__add_cells_near(tac_set *cells, struct footprint size, tac_pos at) {
    for (int32_t y = at.y - size.height - 1; y <= at.y + 1; y++) {
        for (int32_t x = at.x - size.width - 1; x <= at.x + 1; x++) {
            tac_pos near = {x, y};
            if (names_tile(&cells->grid, &near)) set_put(cells, cell_owning(near));
        }
    }
}

void tac__add_all_cells(tac_set *cells) {
    for (int32_t y = 0; y < cells_for(cells->grid.height); y++)
        for (int32_t x = 0; x < cells_for(cells->grid.width); x++) set_put(cells, (tac_pos){x, y});
}

bool tac__add_edited_cells(tac_set *cells, struct footprint size, struct map_stamp stamp,
                           const tac_costs *costs) {
    if (!has_logged_since(costs, stamp)) return false;
    while (stamp.version < costs->version)
        tac__add_cells_near(cells, size, edit_at(costs, ++stamp.version));
    return true;
}
