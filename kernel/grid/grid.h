/* The grid that every object carries, boxes on it, and callers' arrays over it. */
#ifndef TAC_GRID_GRID_H
#define TAC_GRID_GRID_H

#include "base/memory.h"
#include "grid/needs.h"
#include "grid/topology.h"
#include <tacgrid/grid.h>

struct tac_grid {
    int32_t width, height;
    tac_topology topology;
    uint32_t wraps;  /* TAC_GRID_WRAPS bits */
    uint64_t key;    /* the four above, so that one comparison tells grids apart */
    tac_pos period;  /* the sides that wrap, and 0 for the others */
    need_bits needs; /* of every query on it */
    tac_allocator allocator;
};

static inline bool on_grid(const tac_grid *grid, tac_pos at) {
    return (uint32_t)at.x < (uint32_t)grid->width && (uint32_t)at.y < (uint32_t)grid->height;
}

/* Of a tile of the grid. A seam is no edge. */
static inline bool on_edge(const tac_grid *grid, tac_pos at) {
    return (!grid->period.x && (at.x == 0 || at.x == grid->width - 1)) ||
           (!grid->period.y && (at.y == 0 || at.y == grid->height - 1));
}

/* Derives the rest of a grid from its size, topology and wrapping. */
void tac__complete_grid(tac_grid *grid);

/* The outer rows and columns as a loop, clockwise from (0, 0). On a grid one tile wide it is a line
 * instead. */
int32_t tac__edge_length(const tac_grid *grid);
tac_pos tac__edge_tile(const tac_grid *grid, int32_t index);
int32_t tac__edge_index(const tac_grid *grid, tac_pos at);

/* Returns from the caller unless an object is there and shares the grid. */
#define REQUIRE_ON(home, object)                                           \
    do {                                                                   \
        REQUIRE(object, TAC_ERR_NULL);                                     \
        REQUIRE((object)->grid.key == (home)->key, TAC_ERR_GRID_MISMATCH); \
    } while (0)

/* The same for an optional object. */
#define OPTIONAL_ON(home, object)             \
    do {                                      \
        if (object) REQUIRE_ON(home, object); \
    } while (0)

/* A tile of the grid in one word, which sorts by (y, x). */
static inline uint32_t pack_tile(tac_pos at) { return (uint32_t)at.y << 16 | (uint32_t)at.x; }
static inline tac_pos unpack_tile(uint32_t tile) {
    return (tac_pos){(int32_t)(tile & 0xFFFF), (int32_t)(tile >> 16)};
}

/* Columns [x0, x1) of rows [y0, y1). */
struct box {
    int32_t x0, y0, x1, y1;
};

/* The empty box that box_join ignores. */
#define NO_BOX ((struct box){TAC_MAX_SIDE, TAC_MAX_SIDE, 0, 0})

static inline struct box grid_box(const tac_grid *grid) {
    return (struct box){0, 0, grid->width, grid->height};
}
static inline struct box tile_box(tac_pos at) {
    return (struct box){at.x, at.y, at.x + 1, at.y + 1};
}
/* The box around some columns and rows, each a bit from a corner on. There must be some. */
static inline struct box box_of_bits(tac_pos corner, uint32_t columns, uint32_t rows) {
    return (struct box){corner.x + lowest_bit(columns), corner.y + lowest_bit(rows),
                        corner.x + highest_bit(columns) + 1, corner.y + highest_bit(rows) + 1};
}
static inline int32_t box_width(struct box box) { return box.x1 - box.x0; }
static inline int32_t box_height(struct box box) { return box.y1 - box.y0; }
static inline bool box_is_empty(struct box box) { return box.x0 >= box.x1 || box.y0 >= box.y1; }
static inline bool box_holds(struct box box, tac_pos at) {
    return at.x >= box.x0 && at.x < box.x1 && at.y >= box.y0 && at.y < box.y1;
}
static inline struct box box_grow(struct box box, int32_t dx, int32_t dy) {
    return (struct box){box.x0 - dx, box.y0 - dy, box.x1 + dx, box.y1 + dy};
}

static inline struct box box_moved(struct box box, tac_pos by) {
    return (struct box){box.x0 + by.x, box.y0 + by.y, box.x1 + by.x, box.y1 + by.y};
}

static inline struct box box_join(struct box a, struct box b) {
    return (struct box){min32(a.x0, b.x0), min32(a.y0, b.y0), max32(a.x1, b.x1), max32(a.y1, b.y1)};
}

static inline struct box box_meet(struct box a, struct box b) {
    const struct box both = {max32(a.x0, b.x0), max32(a.y0, b.y0), min32(a.x1, b.x1),
                             min32(a.y1, b.y1)};
    return box_is_empty(both) ? NO_BOX : both;
}

/* Clips a box that is known to touch the grid. */
static inline struct box box_clip(struct box box, const tac_grid *grid) {
    return (struct box){max32(box.x0, 0), max32(box.y0, 0), min32(box.x1, grid->width),
                        min32(box.y1, grid->height)};
}

/* Where each tile lies in a caller's array, counted in cells rather than bytes. */
struct layout {
    ptrdiff_t origin, x, y;
};

tac_status tac__layout(const tac_grid *grid, const void *cells, size_t cell_size, uint64_t size,
                       const tac_strides *strides, struct layout *layout);
#define READ_LAYOUT(grid, cells, size, strides, layout) \
    tac__layout(grid, cells, sizeof *(cells), size, strides, layout)

static inline ptrdiff_t layout_index(struct layout layout, int32_t x, int32_t y) {
    return layout.origin + x * layout.x + y * layout.y;
}

static inline ptrdiff_t packed_index(struct layout layout, uint32_t tile) {
    return layout_index(layout, unpack_tile(tile).x, unpack_tile(tile).y);
}

/* Inside a struct, {0, 0} stands for the null pointer. */
static inline const tac_strides *given_strides(const tac_strides *strides) {
    return strides->x || strides->y ? strides : NULL;
}

/* Copies one byte per tile between two arrays. */
void tac__copy_cells(const tac_grid *grid, uint8_t *to, struct layout to_layout,
                     const uint8_t *from, struct layout from_layout);

/* So many edits, and as many that undo them, fit in a cost map's log. */
enum { FEW_DIFFERENCES = 128 };

/* Lists the packed tiles at which two arrays of bytes by rows differ. Returns their count, or more
 * than FEW_DIFFERENCES. */
uint32_t tac__list_differences(const tac_grid *grid, const uint8_t *one, const uint8_t *other,
                               ptrdiff_t stride, uint32_t *tiles);

#endif
