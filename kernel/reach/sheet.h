/* A sheet holds what one walk found. It is made of panes, squares of tiles that exist only where
 * the walk came, so its work and memory follow the tiles searched. */
#ifndef TAC_REACH_SHEET_H
#define TAC_REACH_SHEET_H

#include "move/walk.h"

enum sheet_form {
    SHEET_EMPTY,
    SHEET_BOARD,  /* one struct kept_board, and no panes */
    SHEET_BYTES,  /* each pane is a struct lane_pane */
    SHEET_SHORTS, /* the same with 16-bit lanes */
    SHEET_CELLS   /* each pane is a struct cell_pane */
};

enum { SHEET_DIRECTORY, SHEET_PANES, SHEET_DETOURS, SHEET_BUFFERS };

/* What every pane begins with. It is at most 2 x 2 patches, as two strips. */
struct pane {
    _Alignas(64) uint16_t tiles[2][2 * PATCH];
    uint16_t stops[2][2 * PATCH];
    tac_pos corner;
    uint32_t entry; /* in the directory */
};

/* A cell is a cost above a tail, and all ones if the tile is not reached. */
struct cell_pane {
    struct pane pane;
    uint64_t cells[PATCH * PATCH];
    uint16_t halts[PATCH];
};
#define NO_CELL UINT64_MAX

static inline int32_t pane_shift_x(enum sheet_form form) { return form == SHEET_BYTES ? 5 : 4; }
static inline int32_t pane_shift_y(enum sheet_form form) { return form == SHEET_CELLS ? 4 : 5; }

/* The levels that a point of price takes, and the highest price whose levels fit a lane. */
struct lane_factor {
    int32_t levels, most_price;
};

/* A lane holds the levels of budget that are left, plus one, or 0 if the tile is not reached. */
struct sheet {
    /* The byte lanes of the whole walk, if they are one square. Otherwise `side` is 0. */
    const uint8_t *window;
    uint32_t side;
    tac_pos window_corner;
    tac_pos origin;    /* of the directory */
    int32_t top, unit; /* the lane of a start, and the cost of a level */
    enum sheet_form form;
    struct box box; /* on the grid, and around every tile reached */

    int32_t shift_x, shift_y; /* from a tile to its pane */
    ptrdiff_t pitch;          /* of the directory, which holds a pane's number plus one, or 0 */
    uint32_t count, pane_size;
    uint32_t notes_at; /* in a pane: a byte for each tile, in use if `has_notes` */
    uint32_t detour_count;
    uint32_t style;                /* the kernel's own */
    struct lane_factor factors[2]; /* of lanes: straight, then diagonal */
    bool has_notes, has_turns;
    uint32_t budget, later_budget; /* with turns */
    bool follows_search;           /* across free steps, the way back is the bucket search's own */

    const tac_grid *grid;
    const tac_allocator *allocator;
    struct buffer *memory; /* SHEET_BUFFERS of them; the directory is zero but for these panes */
};

/* Makes a sheet empty. One that borrows its memory must be emptied before it is dropped. */
void tac__empty_sheet(struct sheet *sheet);

/* Readies an empty sheet for panes that are `body_size` bytes without their notes. One of them
 * has `middle` in its middle. There is room for the panes of a walk of this radius, if it is small.
 */
tac_status tac__open_sheet(struct sheet *sheet, enum sheet_form form, size_t body_size,
                           tac_pos middle, int64_t radius);

/* Adds the pane of a tile that has none, and leaves its tiles, stops and body to fill.
 * The other panes may move. */
tac_status tac__add_pane(struct sheet *sheet, tac_pos at, struct pane **pane);

/* The same for a sheet of cells, none of them reached. */
tac_status tac__add_cell_pane(struct sheet *sheet, tac_pos at, struct pane **pane);

/* Gives a full sheet a window if it can have one, since reading is quickest from that. */
tac_status tac__open_window(struct sheet *sheet);

/* Sets the box of a sheet of cells from the tiles of its panes. */
void tac__bound_cells(struct sheet *sheet);

/* Replaces both sets with what a sheet holds. `tiles` is optional. */
DECLARE_TIERED(void, deliver_sheet, (const struct sheet *sheet, tac_set *tiles, tac_set *stops));

/* Replaces a set with the stops of one pane. */
DECLARE_TIERED(void, deliver_pane,
               (const struct sheet *sheet, const struct pane *pane, tac_set *stops));

/* Whether its panes lie so far apart that work on its whole box would cost more than on each. */
static inline bool is_scattered(const struct sheet *sheet) {
    const int32_t tiles_worth_a_pane = 8192;
    return sheet->count > 1 && box_width(sheet->box) * box_height(sheet->box) / tiles_worth_a_pane >
                                   (int32_t)sheet->count;
}

static inline struct sheet scratch_sheet(tac_context *context, const tac_grid *grid) {
    _Static_assert(SCRATCH_SHEET + SHEET_BUFFERS == SCRATCH_COUNT,
                   "a context has a sheet's buffers");
    return (struct sheet){.box = NO_BOX,
                          .grid = grid,
                          .allocator = &context->allocator,
                          .memory = &context->scratch[SCRATCH_SHEET]};
}

static inline struct pane *pane_at(const struct sheet *sheet, uint32_t number) {
    return (void *)((char *)sheet->memory[SHEET_PANES].data + (size_t)number * sheet->pane_size);
}

/* From here on a tile is at most one outside the grid. */
static inline uint32_t *directory_entry(const struct sheet *sheet, tac_pos at) {
    return (uint32_t *)sheet->memory[SHEET_DIRECTORY].data +
           ((at.y - sheet->origin.y) >> sheet->shift_y) * sheet->pitch +
           ((at.x - sheet->origin.x) >> sheet->shift_x);
}

static inline struct pane *pane_of(const struct sheet *sheet, tac_pos at) {
    const uint32_t entry = *directory_entry(sheet, at);
    return entry ? pane_at(sheet, entry - 1) : NULL;
}

/* pane_of for a tile that has a pane in a sheet of cells, with all its sizes known. */
static inline struct cell_pane *cell_pane_of(const struct sheet *sheet, tac_pos at) {
    const uint32_t *directory = sheet->memory[SHEET_DIRECTORY].data;
    return (struct cell_pane *)pane_at(sheet,
                                       directory[((at.y - sheet->origin.y) >> 4) * sheet->pitch +
                                                 ((at.x - sheet->origin.x) >> 4)] -
                                           1);
}

/* Where a tile lies in its pane, counting by rows. */
static inline int32_t place_in(const struct sheet *sheet, const struct pane *pane, tac_pos at) {
    return ((at.y - pane->corner.y) << sheet->shift_x) + at.x - pane->corner.x;
}

static inline uint64_t *cell_in(struct pane *pane, tac_pos at) {
    return &((struct cell_pane *)pane)
                ->cells[(at.y - pane->corner.y) * PATCH + at.x - pane->corner.x];
}

static inline struct box pane_box(const struct sheet *sheet, const struct pane *pane) {
    return (struct box){pane->corner.x, pane->corner.y, pane->corner.x + (1 << sheet->shift_x),
                        pane->corner.y + (1 << sheet->shift_y)};
}

static inline int32_t cell_cost(uint64_t cell) {
    return (int32_t)min64((int64_t)(cell >> 32), TAC_UNREACHABLE);
}

static inline int32_t lane_cost(const struct sheet *sheet, int32_t lane) {
    return lane ? (sheet->top - lane) * sheet->unit : TAC_UNREACHABLE;
}

/* The cost of any position, or TAC_UNREACHABLE. */
int32_t tac__pane_cost(const struct sheet *sheet, tac_pos at);

static inline int32_t sheet_cost(const struct sheet *sheet, tac_pos at) {
    const uint32_t x = (uint32_t)at.x - (uint32_t)sheet->window_corner.x,
                   y = (uint32_t)at.y - (uint32_t)sheet->window_corner.y;
    if (UNLIKELY((x | y) >= sheet->side)) return tac__pane_cost(sheet, at);
    return lane_cost(sheet, sheet->window[y * sheet->side + x]);
}

#endif
