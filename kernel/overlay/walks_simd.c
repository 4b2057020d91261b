/* The cheapest walks within one cell of an atlas. */
#include "grid/patch.h"
#include "overlay/atlas.h"
#include "simd/lanes32.h"

void TIERED(start_walks)(const struct mover *mover, tac_pos corner, struct cell_walks *walks) {
    const tac_costs *costs = mover->costs;
    vec open = costs->bits.open ? patch_cut((struct bitmap){costs->bits.open, costs->bits.pitch},
                                            corner.x, corner.y)
                                : patch_of_box(grid_box(&costs->grid), corner.x, corner.y);
    if (mover->blocked)
        open = vec_without(open, vec_without(patch_cut(mover->blocked->bits, corner.x, corner.y),
                                             patch_of_box(mover->exempt, corner.x, corner.y)));
    vec_store(walks->open, open);
    KEEP_IN_MEMORY(walks->open);

    /* The planes end with the last whole patch, so the steps of the lowest cells are read from
     * higher up. */
    const int32_t top = min32(corner.y, (patches_for(costs->grid.height) - 1) * PATCH);
    const struct mover back = {.costs = costs, .size = {1, 1}, .toward = !mover->toward};
    struct block_steps steps;
    TIERED(fill_block_steps)(&back, NULL, (tac_pos){corner.x, top}, false, &steps);
    walks->headings = costs->steps.headings[0] | costs->steps.headings[1];
    for (uint32_t left = walks->headings; left; left &= left - 1) {
        const int32_t heading = lowest_bit(left), dx = heading_offset(heading).x;
        const uint32_t leaving = dx < 0 ? 1 : dx ? 1U << CELL_PITCH : 0;
        for (int32_t y = 0; y < PATCH; y++) {
            const vec cost = vec_or(vec_load(steps.lines[heading][(y + corner.y - top) % PATCH]),
                                    vec_from_mask16(~(uint32_t)walks->open[y] | leaving));
            vec_store_joined(walks->steps[heading] + (ptrdiff_t)y * PATCH, cost,
                             vec_and(vec_equal16(cost, vec_ones()), vec_splat16(ATLAS_FAR >> 16)));
        }
    }
    for (ptrdiff_t i = 0; i < CELL_MARGIN + CELL_TILES + CELL_MARGIN; i += PATCH)
        row_store(walks->with_margins + i, row_splat(ATLAS_FAR));
    walks->seeded_rows = 0;
}

/* All of a round's rows are stored after it, since a load that straddles a fresh store would stall.
 */
ALWAYS_INLINE void spread_rows(struct cell_walks *walks, bool slanted) {
    int32_t *costs = walk_costs(walks), next[CELL_TILES];
    for (uint32_t changed = walks->seeded_rows; changed;) {
        const uint32_t near = (changed | changed << 1 | changed >> 1) & 0xFFFF;
        changed = 0;
        for (uint32_t rows = near; rows; rows &= rows - 1) {
            const ptrdiff_t first = (ptrdiff_t)lowest_bit(rows) * PATCH;
            const row32 before = row_load(costs + first);
            row32 after = before;
            UNROLL_IF_WIDE
            for (int32_t heading = 0; heading < HEADINGS; heading++)
                if (slanted || !is_slanted(heading))
                    after = row_min(after, row_add(row_load(costs + first + place_offset(heading)),
                                                   row_load(walks->steps[heading] + first)));
            row_store(next + first, after);
            changed |= (uint32_t)vec_any(
                           vec_or(vec_xor(before.low, after.low), vec_xor(before.high, after.high)))
                       << lowest_bit(rows);
        }
        for (uint32_t rows = changed; rows; rows &= rows - 1)
            row_store(costs + (ptrdiff_t)lowest_bit(rows) * PATCH,
                      row_load(next + (ptrdiff_t)lowest_bit(rows) * PATCH));
    }
}

static bool has_slants(const struct cell_walks *walks) { return walks->headings >> HEADING_NW & 1; }

void TIERED(spread_walks)(struct cell_walks *walks) {
    if (has_slants(walks)) spread_rows(walks, true);
    else spread_rows(walks, false);
}

/* From here on each place has a vector, with a lane for each of eight tiles that walks start from.
 */
ALWAYS_INLINE vec walks_by(const struct cell_walks *walks, const vec *costs, ptrdiff_t place,
                           int32_t heading) {
    return vec_add32(costs[place + place_offset(heading)],
                     vec_splat32(walks->steps[heading][place]));
}

/* The open places by rows, from the left and from the right. */
struct sweep_orders {
    uint8_t places[2][CELL_TILES];
    int32_t count;
};

/* Sweeps from each corner in turn until nothing falls. */
ALWAYS_INLINE void sweep_table(const struct cell_walks *walks, bool slanted,
                               const struct sweep_orders *orders, vec *costs) {
    for (int32_t pass = 0;; pass++) {
        const ptrdiff_t onward = pass & 1 ? -1 : 1;
        const uint8_t *order = orders->places[pass >> 1 & 1] + (pass & 1 ? orders->count - 1 : 0);
        vec changes = vec_zero();
        for (ptrdiff_t i = 0; i < orders->count; i++) {
            const ptrdiff_t place = order[i * onward];
            vec least = costs[place];
            UNROLL_IF_WIDE
            for (int32_t heading = 0; heading < HEADINGS; heading++)
                if (heading_offset(heading).y && (slanted || !is_slanted(heading)))
                    least = vec_min32(least, walks_by(walks, costs, place, heading));
            /* These two wait for the last store. */
            least = vec_min32(least, vec_min32(walks_by(walks, costs, place, HEADING_W),
                                               walks_by(walks, costs, place, HEADING_E)));
            changes = vec_or(changes, vec_xor(least, costs[place]));
            costs[place] = least;
        }
        if (!vec_any(changes)) return;
    }
}

static void write_rows(const struct cell_walks *walks, const vec *costs, struct table_row *rows,
                       int32_t count) {
    enum { PLACES_PER_WORD = 8 };
    int32_t lanes[LANES32];
    for (int32_t i = 0; i < RIM_TILES; i++) {
        memcpy(lanes, costs + rim_place(i / PATCH, i % PATCH), sizeof lanes);
        for (int32_t lane = 0; lane < count; lane++)
            rows[lane].costs[i / PATCH][i % PATCH] = lanes[lane];
    }
    for (ptrdiff_t first = 0; first < CELL_TILES; first += PLACES_PER_WORD) {
        vec words = vec_zero();
        for (ptrdiff_t place = first + PLACES_PER_WORD; place-- > first;) {
            vec way = vec_zero();
            UNROLL_IF_WIDE
            for (int32_t heading = 1; heading < HEADINGS; heading++)
                if (walks->headings >> heading & 1)
                    way = vec_max32(way, vec_and(vec_equal32(walks_by(walks, costs, place, heading),
                                                             costs[place]),
                                                 vec_splat32(heading)));
            words = vec_or(vec_shl64(words, 4), way);
        }
        vec_store(lanes, words);
        for (int32_t lane = 0; lane < count; lane++)
            memcpy(rows[lane].ways + first / 2, lanes + lane, sizeof *lanes);
    }
}

void TIERED(fill_table)(const struct cell_walks *walks, const struct atlas_cell *cell, void *room) {
    struct sweep_orders orders = {.count = 0};
    for (int32_t place = 0, mirrored = 0; place < CELL_TILES; place++) {
        const uint32_t row = walks->open[place / PATCH];
        if (row >> place % PATCH & 1) orders.places[0][orders.count++] = (uint8_t)place;
        if (row >> (CELL_PITCH - place % PATCH) & 1)
            orders.places[1][mirrored++] = (uint8_t)(place ^ CELL_PITCH);
    }
    vec *costs = (vec *)room + CELL_MARGIN;
    uint64_t starts = load_word(cell->open);
    for (int32_t first = 0; first < cell->row_count; first += LANES32) {
        const int32_t count = min32(cell->row_count - first, LANES32);
        for (ptrdiff_t place = -CELL_MARGIN; place < CELL_TILES + CELL_MARGIN; place++)
            costs[place] = vec_splat32(ATLAS_FAR);
        for (int32_t lane = 0; lane < count; lane++, starts &= starts - 1) {
            vec *start = costs + rim_place(lowest_bit(starts) / PATCH, lowest_bit(starts) % PATCH);
            *start = vec_without(*start, row_from_mask(1U << lane).low);
        }
        if (has_slants(walks)) sweep_table(walks, true, &orders, costs);
        else sweep_table(walks, false, &orders, costs);
        write_rows(walks, costs, cell->rows.items + first, count);
    }
}
