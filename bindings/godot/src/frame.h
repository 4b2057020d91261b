/* Frames: where the cells of a layer lie on one of the library's grids.
 *
 * A cell has the layer's coordinates, and a tile the library's. The library stores hexes in stacked
 * rows or columns, and isometric tiles as a diamond. A region in any other layout is a slanted part
 * of its grid, and the tiles round it are padding, which no cell names. */
#ifndef TACGRID_GODOT_FRAME_H
#define TACGRID_GODOT_FRAME_H

#include <stdbool.h>
#include <tacgrid/tacgrid.h>

/* Within this, a cell's tile is within TAC_MAX_COORDINATE in every layout. */
enum { FARTHEST_CELL = 1 << 24 };

/* Godot's TileSet.TileShape and TileSet.TileLayout. */
enum tile_shape { SQUARE, ISOMETRIC, HALF_OFFSET_SQUARE, HEXAGON };
enum tile_layout {
    STACKED,
    STACKED_OFFSET,
    STAIRS_RIGHT,
    STAIRS_DOWN,
    DIAMOND_RIGHT,
    DIAMOND_DOWN
};

/* Tile sets whose cells are joined alike have equal lattices. */
struct lattice {
    enum tile_shape shape;
    enum tile_layout layout;
    bool vertical;
};

/* Godot's Rect2i. */
struct rect {
    int32_t x, y, width, height;
};

struct frame {
    struct lattice lattice;
    struct rect region;
    bool wraps_x, wraps_y;
    enum tile_layout stored;
    tac_pos origin; /* of the grid, in the stored layout */
    tac_topology topology;
    int32_t width, height;
    tac_grid *grid;
    tac_set *inside; /* the tiles that are cells; null if there is no padding */
};

struct lattice lattice_of(enum tile_shape shape, enum tile_layout layout, bool vertical);
struct lattice lattice_of_topology(tac_topology topology);
bool lattices_equal(struct lattice a, struct lattice b);
bool lattice_needs_padding(struct lattice lattice);

/* The region must not be empty, nor pass FARTHEST_CELL. */
tac_status frame_create(struct lattice lattice, struct rect region, bool diagonals, bool wraps_x,
                        bool wraps_y, struct frame **created);
void frame_destroy(struct frame *frame);
bool frames_equal(const struct frame *a, const struct frame *b);
/* The topology in the cells' own coordinates, or in the stored layout's if there is padding. */
tac_topology frame_topology(const struct frame *frame);

tac_pos frame_wrap(const struct frame *frame, tac_pos cell);
/* Of any cell in a map of the region, or -1. */
int32_t frame_index(const struct frame *frame, tac_pos cell);
tac_pos frame_cell_at(const struct frame *frame, int32_t index);
/* Of any cell; off the grid unless it is in the region. */
tac_pos frame_tile(const struct frame *frame, tac_pos cell);
/* These two are inverses on the endless plane, and neither wraps. */
tac_pos frame_place(const struct frame *frame, tac_pos cell);
tac_pos frame_cell(const struct frame *frame, tac_pos place);
bool frame_holds(const struct frame *frame, tac_pos place);

/* Scripts give and get directions as they look on the screen. */
tac_direction frame_direction_in(const struct frame *frame, tac_direction on_screen);
tac_direction frame_direction_out(const struct frame *frame, tac_direction direction);

#endif
