/* Grids and maps from a TileMapLayer. */
#ifndef TACGRID_GODOT_LAYER_H
#define TACGRID_GODOT_LAYER_H

#include "call.h"

/* The kind of an empty cell, as scripts see it. */
enum { NO_KIND = 255 };

/* What the values of a custom data layer stand for. */
enum meaning { MEANS_COSTS, MEANS_KINDS, MEANS_HEIGHTS, MEANS_MEMBERS };

variant *read_layer(struct call *call, variant *value, const char *name);

/* Each writes a new grid, which becomes the call's. `region` is optional, or a null Variant. */
void write_grid(struct call *call, variant *to, const struct class *class, struct lattice lattice,
                struct rect region, bool diagonals, bool wraps_x, bool wraps_y);
void write_layer_grid(struct call *call, variant *to, const struct class *class, variant *layer,
                      variant *region, bool diagonals, bool wraps_x, bool wraps_y);

/* A byte for each tile of the call's grid; if it has none yet, of the layer's own. */
struct list layer_map(struct call *call, const struct class *grid_class, variant *layer,
                      variant *data, variant *legend, enum meaning meaning);

#endif
