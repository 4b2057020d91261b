/* The inside of an atlas. Each cell has a table of the cheapest walks within it, from every open
 * tile of its rim to the whole rim. So a search need only price the lines that cells share.
 *
 * Landmarks steer it. Each gives the lines a potential p, with p(b) <= p(a) + the cost from a to b.
 * A rise in some cost leaves that true, and after a fall the potentials are lowered until it is. */
#ifndef TAC_OVERLAY_ATLAS_H
#define TAC_OVERLAY_ATLAS_H

#include "field/block.h"
#include "overlay/lattice.h"
#include <tacgrid/atlas.h>

/* No walk, or too dear a one. The sum of two costs cannot overflow. */
enum { ATLAS_FAR = (1 << 30) - 1 };

/* Every landmark has a potential as a goal, and the first few have one as a source too. */
enum { LANDMARKS = 12, SOURCE_LANDMARKS = 8, POTENTIALS = LANDMARKS + SOURCE_LANDMARKS };

enum { RIM_TILES = CELL_SIDES * PATCH };

/* The walks within a cell from one tile of its rim. */
struct table_row {
    int32_t costs[CELL_SIDES][PATCH];
    uint8_t ways[CELL_TILES / 2]; /* four bits for each place: the heading back toward that tile */
};

struct atlas_cell {
    POOL(struct table_row) rows; /* by side, and then along it; a corner has two */
    uint64_t digest;             /* of the steps that the rows were made from */
    uint16_t open[CELL_SIDES];
    uint8_t first_row[CELL_SIDES], row_count;
    bool is_new;   /* the potentials have yet to allow for its rows */
    uint16_t x, y; /* of its corner */
};

/* The potentials lie between other arrays, since a row may be loaded one lane off. */
struct atlas_line {
    int32_t from_before[PATCH]; /* the step onto each tile from the one before it */
    int32_t potentials[POTENTIALS][PATCH];
    int32_t from_after[PATCH];
};

/* Only the cells' rows are pointed to, and no cost map. */
struct tac_atlas {
    tac_grid grid;
    struct map_stamp stamp;
    /* The cells lie by rows in a margin of empty ones, and each has two lines: its top and left. */
    uint32_t cell_count;
    int32_t beside[CELL_SIDES]; /* from the index of a cell to that of each neighbour */
    POOL(struct atlas_cell) cells;
    POOL(struct atlas_line) lines;
};

static inline uint32_t atlas_index(const tac_atlas *atlas, tac_pos cell) {
    return (uint32_t)((cell.y + 1) * atlas->beside[RIM_BOTTOM] + cell.x);
}
static inline uint32_t cell_beside(const tac_atlas *atlas, uint32_t cell, int32_t side) {
    return cell + (uint32_t)atlas->beside[side];
}
static inline uint32_t line_of(const tac_atlas *atlas, uint32_t cell, int32_t side) {
    return 2 * (side >> 1 ? cell_beside(atlas, cell, side) : cell) + (side & 1);
}
static inline tac_pos corner_of_cell(const struct atlas_cell *cell) {
    return (tac_pos){cell->x, cell->y};
}

/* Of an open tile of the rim. */
static inline const struct table_row *row_from(const struct atlas_cell *cell, int32_t side,
                                               int32_t along) {
    return cell->rows.items + cell->first_row[side] +
           count_bits(cell->open[side] & ((1U << along) - 1));
}

static inline int32_t place_offset(int32_t heading) {
    return heading_offset(heading).y * PATCH + heading_offset(heading).x;
}

/* The planes hold a step in 16 bits. */
static inline need_bits atlas_needs(const tac_costs *costs) {
    return costs->needs | need_if(dearest_step(costs) >= LANE_NONE, NEEDS_WIDE_STEPS);
}

/* Past either end of a cell's places there is room for a step, and a row more to keep them aligned.
 */
enum { CELL_MARGIN = 2 * PATCH };

/* The cheapest walks within one cell, from some of its tiles or to them. */
struct cell_walks {
    /* What the search pays to come to each place from the neighbour in each heading. */
    _Alignas(64) int32_t steps[HEADINGS][CELL_TILES];
    int32_t with_margins[CELL_MARGIN + CELL_TILES + CELL_MARGIN];
    uint16_t open[PATCH];
    uint32_t headings; /* a bit for each that the grid has */
    uint32_t seeded_rows;
};

static inline int32_t *walk_costs(struct cell_walks *walks) {
    return walks->with_margins + CELL_MARGIN;
}

static inline void seed_walks(struct cell_walks *walks, int32_t place, int32_t cost) {
    walk_costs(walks)[place] = min32(walk_costs(walks)[place], cost);
    walks->seeded_rows |= 1U << place / PATCH;
}

static inline void read_rim(struct cell_walks *walks, int32_t (*costs)[PATCH]) {
    for (int32_t side = 0; side < CELL_SIDES; side++)
        for (int32_t i = 0; i < PATCH; i++) costs[side][i] = walk_costs(walks)[rim_place(side, i)];
}

/* Readies walks that have no seeds yet. They enter no tile of `blocked` but those that are exempt.
 */
DECLARE_TIERED(void, start_walks,
               (const struct mover *mover, tac_pos corner, struct cell_walks *walks));
DECLARE_TIERED(void, spread_walks, (struct cell_walks * walks));

/* Fills a cell's rows from its steps. `room` is for TABLE_ROOM bytes. */
enum { TABLE_ROOM = (CELL_MARGIN + CELL_TILES + CELL_MARGIN) * 32 };
DECLARE_TIERED(void, fill_table,
               (const struct cell_walks *walks, const struct atlas_cell *cell, void *room));

/* What a search knows of a cell. */
struct cell_marks {
    uint16_t fallen[CELL_SIDES];  /* tiles that another cell has lowered since the last visit */
    uint16_t sources[CELL_SIDES]; /* those that a visit has gone on from, and this cell not lowered
                                     since */
    uint16_t lowered[2]; /* of its own two lines, the tiles that it was the last to lower */
    uint32_t urgency;    /* ATLAS_FAR less the key with which it waits, or 0 */
    bool has_line[2];    /* whether the costs of each are in use */
    bool is_listed, minds_blocked;
    uint8_t goal; /* the number of its walks to the goal, or 0 */
};

static inline tac_status reserve_cell_marks(tac_context *context, const tac_atlas *atlas) {
    TRY(RESERVE_FILLED(&context->allocator, context->pools.cell_marks, atlas->cell_count, 0));
    return RESERVE_POOL(context, marked_cells, atlas->cell_count);
}

/* Lowers one potential until it is true of the first `count` of the context's marked cells, and
 * stays so of the rest. HEAP_PAGES must have room for every cell. */
DECLARE_TIERED(void, lower_potential,
               (tac_context * context, const tac_atlas *atlas, int32_t potential, uint32_t count));

/* Gives the lines potentials that are true wherever every step can be taken back. */
tac_status tac__place_landmarks(tac_context *context, const tac_atlas *atlas,
                                const tac_costs *costs);

#endif
