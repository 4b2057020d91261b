/* A distance map holds what one walk found. It is made of pages, squares of tiles that exist only
 * where the walk came, so its work and memory follow the tiles searched. */
#ifndef TAC_SEARCH_DISTANCE_MAP_H
#define TAC_SEARCH_DISTANCE_MAP_H

#include "move/mover.h"
#include "move/walk.h"

enum map_form {
    FORM_EMPTY,
    FORM_BOARD,   /* one struct kept_board, and no pages */
    FORM_PATCHES, /* each page is a struct kept_page, and the costs are in the window */
    FORM_BYTES,   /* each page is a struct lane_page */
    FORM_SHORTS,  /* the same with 16-bit lanes */
    FORM_CELLS    /* each page is a struct cell_page */
};

/* What every page begins with. It is at most 2 x 2 patches, as two strips. */
struct page {
    _Alignas(64) uint16_t tiles[2][2 * PATCH];
    uint16_t stops[2][2 * PATCH];
    tac_pos corner;
    uint32_t entry; /* in the directory */
};

/* A cell is a rank above a tail. */
struct cell_page {
    struct page page;
    uint64_t cells[PATCH * PATCH];
};

enum { RANK_SHIFT = 29 };
#define NO_CELL UINT64_MAX

static inline uint64_t cell_of(int64_t value) { return (uint64_t)rank_of(value) << RANK_SHIFT; }
static inline int64_t cell_value(uint64_t cell) {
    return (int64_t)(cell >> RANK_SHIFT) + INT32_MIN;
}

static inline int32_t page_shift_x(enum map_form form) { return form == FORM_BYTES ? 5 : 4; }
static inline int32_t page_shift_y(enum map_form form) {
    return form == FORM_BYTES || form == FORM_SHORTS ? 5 : 4;
}

/* The levels that a point of price takes, and the highest price whose levels fit a lane. */
struct lane_factor {
    int32_t levels, most_price;
};

/* A lane holds the levels of budget that are left, plus one, or 0 if the tile is not reached. */
struct distance_map {
    /* The byte lanes of the whole walk, if they are one square. Otherwise `side` is 0. */
    const uint8_t *window;
    uint32_t side;
    tac_pos window_corner;
    tac_pos origin;    /* of the directory */
    int32_t top, unit; /* the lane of a start, and the cost of a level */
    enum map_form form;
    struct box box; /* on the grid, and around every tile reached */

    int32_t shift_x, shift_y; /* from a tile to its page */
    ptrdiff_t pitch;          /* of the directory, which holds a page's number plus one, or 0 */
    uint32_t count, page_size;
    uint32_t notes_at; /* in a page: a byte for each tile, in use if `has_notes` */
    uint32_t detour_count;
    uint32_t style;                /* the kernel's own */
    struct lane_factor factors[2]; /* of lanes: straight, then diagonal */
    bool has_notes, has_turns;
    uint32_t budget, later_budget; /* with turns */
    uint32_t most_cost;            /* of cells: any other is not reached */
    struct gait gait;              /* each of its states has costs of its own */
    bool has_labels;               /* of the safest walks */
    const tac_grid *grid;
    const tac_allocator *allocator;
    struct map_memory *memory;
};

enum { MAP_BUFFERS = sizeof(struct map_memory) / sizeof(struct buffer) };

static inline struct buffer *map_buffer(struct map_memory *memory, int32_t index) {
    return (void *)((char *)memory + (size_t)index * sizeof(struct buffer));
}

/* Makes a distance map empty. One that borrows its memory must be emptied before it is dropped. */
void tac__empty_map(struct distance_map *map);

/* Readies an empty distance map for pages that are `body_size` bytes without their notes. One of
 * them has `middle` in its middle. There is room for the pages of a walk of this radius, if it is
 * small.
 */
tac_status tac__open_map(struct distance_map *map, enum map_form form, size_t body_size,
                         tac_pos middle, int64_t radius);

/* Adds the page of a tile that has none, and leaves its tiles, stops and body to fill.
 * The other pages may move. */
tac_status tac__add_page(struct distance_map *map, tac_pos at, struct page **page);

/* The same for a distance map of cells, each of them NO_CELL. */
tac_status tac__add_cell_page(struct distance_map *map, tac_pos at, struct page **page);

/* Whether its pages lie so far apart that work on its whole box would cost more than on each. */
static inline bool is_scattered(const struct distance_map *map) {
    const int32_t tiles_worth_a_page = 8192;
    return map->count > 1 &&
           box_width(map->box) * box_height(map->box) / tiles_worth_a_page > (int32_t)map->count;
}

static inline struct distance_map scratch_map(tac_context *context, const tac_grid *grid) {
    return (struct distance_map){.box = NO_BOX,
                                 .grid = grid,
                                 .allocator = &context->allocator,
                                 .memory = &context->pools.map};
}

static inline struct page *page_at(const struct distance_map *map, uint32_t number) {
    return (void *)(map->memory->pages.items + (size_t)number * map->page_size);
}

/* From here on a tile is at most one outside the grid. */
static inline uint32_t *directory_entry(const struct distance_map *map, tac_pos at) {
    return map->memory->directory.items + ((at.y - map->origin.y) >> map->shift_y) * map->pitch +
           ((at.x - map->origin.x) >> map->shift_x);
}

static inline struct page *page_of(const struct distance_map *map, tac_pos at) {
    const uint32_t entry = *directory_entry(map, at);
    return entry ? page_at(map, entry - 1) : NULL;
}

/* Where a tile lies in its page, counting by rows. */
static inline int32_t place_in(const struct distance_map *map, const struct page *page,
                               tac_pos at) {
    return ((at.y - page->corner.y) << map->shift_x) + at.x - page->corner.x;
}

static inline uint64_t *cell_in(struct page *page, tac_pos at) {
    return &((struct cell_page *)page)
                ->cells[(at.y - page->corner.y) * PATCH + at.x - page->corner.x];
}

static inline struct box page_box(const struct distance_map *map, const struct page *page) {
    return (struct box){page->corner.x, page->corner.y, page->corner.x + (1 << map->shift_x),
                        page->corner.y + (1 << map->shift_y)};
}

static inline int32_t cell_cost(const struct distance_map *map, uint64_t cell) {
    return (uint64_t)cell_value(cell) <= map->most_cost ? (int32_t)cell_value(cell)
                                                        : TAC_UNREACHABLE;
}

static inline int32_t lane_cost(const struct distance_map *map, int32_t lane) {
    return lane ? (map->top - lane) * map->unit : TAC_UNREACHABLE;
}

#endif
