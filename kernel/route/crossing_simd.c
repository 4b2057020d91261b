/* The search across an atlas's cells. */
#include "overlay/tables.h"
#include "route/crossing.h"

/* So many visits take several times as long as flooding a patch from the goal's side. */
enum { CROSSINGS_PER_FLOOD = 48 };

/* The least that a potential can be on the goals of one cell. */
ALWAYS_INLINE row32 potential_on_goals(const struct crossing *crossing, uint32_t goal,
                                       int32_t potential) {
    const tac_atlas *atlas = crossing->atlas;
    row32 least = row_splat(ATLAS_FAR);
    UNROLL_IF_WIDE
    for (int32_t side = 0; side < CELL_SIDES; side++) {
        const struct atlas_line *line =
            atlas->lines.items + line_of(atlas, crossing->goal_cells[goal], side);
        least = row_min(least, row_add(row_load(crossing->to_goal[goal][side]),
                                       row_load(line->potentials[potential])));
    }
    return least;
}

/* Potentials are judged where the start's cell is soonest left. */
void TIERED(steer_crossing)(struct crossing *crossing) {
    const tac_atlas *atlas = crossing->atlas;
    int32_t side = 0, least = ATLAS_FAR;
    for (int32_t i = 0; i < CELL_SIDES; i++) {
        const int32_t own = row_least(row_load(crossing->from_start[i]));
        side = own < least ? i : side;
        least = min32(own, least);
    }
    const int32_t along =
        lowest_bit(row_mask(row_equal(row_load(crossing->from_start[side]), row_splat(least))));
    const struct atlas_line *near = atlas->lines.items + line_of(atlas, crossing->first_cell, side);
    int32_t at_goal[POTENTIALS], promises[POTENTIALS];
    for (int32_t i = 0; i < POTENTIALS; i++) {
        row32 on_goals = row_splat(ATLAS_FAR);
        for (uint32_t goal = 0; goal < crossing->goal_count; goal++)
            on_goals = row_min(on_goals, potential_on_goals(crossing, goal, i));
        at_goal[i] = row_least(on_goals);
        promises[i] = at_goal[i] - near->potentials[i][along];
    }
    for (int32_t chosen = 0; chosen < STEERING; chosen++) {
        int32_t best = 0;
        for (int32_t i = 0, most = INT32_MIN; i < POTENTIALS; i++) {
            best = promises[i] > most ? i : best;
            most = max32(most, promises[i]);
        }
        crossing->potentials[chosen] = best;
        crossing->at_goal[chosen] = at_goal[best];
        promises[best] = INT32_MIN;
    }
}

static void open_line(struct crossing *crossing, uint32_t line) {
    const tac_atlas *atlas = crossing->atlas;
    const struct aim *aim = &crossing->route->aim;
    const tac_pos first = corner_of_cell(atlas->cells.items + line / 2);
    /* Along a line, no axial coordinate turns back. */
    const struct extent a = tile_extent(aim->topology, first),
                        b = tile_extent(aim->topology,
                                        tile_in_cell(first, (uint32_t)rim_place((int32_t)(line % 2),
                                                                                CELL_PITCH)));
    const struct extent extent = {
        {min32(a.least[0], b.least[0]), min32(a.least[1], b.least[1]), a.least[2]},
        {max32(a.least[0], b.least[0]), max32(a.least[1], b.least[1]), b.least[2]}};
    row32 estimates = row_splat((int32_t)min64(estimate_from(aim, &extent), ATLAS_FAR));
    UNROLL_IF_WIDE
    for (int32_t i = 0; i < STEERING; i++)
        estimates = row_max(
            estimates,
            row_sub(row_splat(crossing->at_goal[i]),
                    row_load(atlas->lines.items[line].potentials[crossing->potentials[i]])));
    row_store(crossing->lines[line].estimates, estimates);
    row_store(crossing->lines[line].spent, row_splat(ATLAS_FAR));
    mark_cell(crossing, line / 2)->has_line[line % 2] = true;
}

/* Lowers one side of a cell, and wakes the cell beyond. The heap has room. */
ALWAYS_INLINE void lower_side(struct crossing *crossing, uint32_t cell, int32_t side,
                              row32 offers) {
    const tac_atlas *atlas = crossing->atlas;
    const uint32_t line = line_of(atlas, cell, side), other = cell_beside(atlas, cell, side);
    struct line_costs *costs = crossing->lines + line;
    struct cell_marks *own = crossing->marks + cell, *holder = crossing->marks + line / 2;
    if (!holder->has_line[side & 1]) open_line(crossing, line);
    const row32 before = row_load(costs->spent), after = row_min(before, offers),
                same = row_equal(before, after);
    const uint32_t fallen = row_mask(same) ^ 0xFFFF;
    if (!fallen) return;
    row_store(costs->spent, after);
    own->sources[side] &= (uint16_t)~fallen;
    holder->lowered[side & 1] = (uint16_t)(side >> 1 ? holder->lowered[side & 1] & ~fallen
                                                     : holder->lowered[side & 1] | fallen);

    const int32_t key = row_least(
        row_max(row_add(after, row_load(costs->estimates)), row_and(same, row_splat(ATLAS_FAR))));
    if (key >= crossing->best || !atlas->cells.items[other].row_count) return;
    struct cell_marks *beyond = mark_cell(crossing, other);
    beyond->fallen[side ^ 2] |= (uint16_t)fallen;
    if ((uint32_t)(ATLAS_FAR - key) <= beyond->urgency) return;
    beyond->urgency = (uint32_t)(ATLAS_FAR - key);
    heap_put(&crossing->route->context->heaps[HEAP_PAGES], (uint32_t)key, other);
}

static void try_goal(struct crossing *crossing, uint32_t cell) {
    int32_t(*to_goal)[PATCH] = crossing->to_goal[crossing->marks[cell].goal - 1];
    for (int32_t side = 0; side < CELL_SIDES; side++) {
        if (!crossing->marks[line_of(crossing->atlas, cell, side) / 2].has_line[side & 1]) continue;
        const row32 totals =
            row_add(row_load(spent_on(crossing, cell, side)), row_load(to_goal[side]));
        const int32_t least = row_least(totals);
        if (least >= crossing->best) continue;
        crossing->best = least;
        crossing->last = (struct rim_tile){
            cell, side, lowest_bit(row_mask(row_equal(totals, row_splat(least))))};
    }
}

void TIERED(pass_pieces)(const struct crossing *crossing, uint32_t cell, const uint16_t *tiles) {
    struct cell_walks *walks = crossing->walks + WALKS_PASSING;
    TIERED(start_walks)
    (&crossing->mover, corner_of_cell(crossing->atlas->cells.items + cell), walks);
    for (uint64_t left = load_word(tiles); left; left &= left - 1) {
        const int32_t side = lowest_bit(left) / PATCH, along = lowest_bit(left) % PATCH;
        seed_walks(walks, rim_place(side, along), spent_on(crossing, cell, side)[along]);
    }
    TIERED(spread_walks)(walks);
}

/* A visit waits mostly for memory. This asks for all that lowering its rim will read, while its
 * rows come. */
ALWAYS_INLINE void prefetch_rim(const struct crossing *crossing, uint32_t cell) {
    const tac_atlas *atlas = crossing->atlas;
    UNROLL_IF_WIDE
    for (int32_t side = 0; side < CELL_SIDES; side++) {
        const uint32_t number = line_of(atlas, cell, side);
        const struct atlas_line *line = atlas->lines.items + number;
        if (crossing->marks[number / 2].has_line[side & 1] || !atlas->cells.items[cell].open[side])
            continue;
        UNROLL_IF_WIDE
        for (int32_t i = 0; i < STEERING; i++) PREFETCH(line->potentials[crossing->potentials[i]]);
        PREFETCH(line->from_before);
        PREFETCH(line->from_after);
        PREFETCH(atlas->cells.items + cell_beside(atlas, cell, side));
    }
}

/* Gives what the walks from the tiles that fell offer a cell's rim. Returns false if there are
 * none. */
ALWAYS_INLINE bool visit_cell(const struct crossing *crossing, uint32_t cell,
                              row32 rim[CELL_SIDES]) {
    const tac_atlas *atlas = crossing->atlas;
    struct cell_marks *marks = crossing->marks + cell;
    uint64_t fallen = load_word(marks->fallen);
    prefetch_rim(crossing, cell);
    if (is_searched_by_tile(crossing, cell)) {
        int32_t costs[CELL_SIDES][PATCH];
        TIERED(pass_pieces)(crossing, cell, marks->fallen);
        read_rim(crossing->walks + WALKS_PASSING, costs);
        UNROLL_IF_WIDE
        for (int32_t side = 0; side < CELL_SIDES; side++) rim[side] = row_load(costs[side]);
    } else {
        UNROLL_IF_WIDE
        for (int32_t side = 0; side < CELL_SIDES; side++) rim[side] = row_splat(ATLAS_FAR);
        UNROLL_IF_WIDE
        for (int32_t side = 0; side < CELL_SIDES; side++) {
            if (!marks->fallen[side]) continue;
            const uint32_t line = line_of(atlas, cell, side);
            const int32_t *spent = crossing->lines[line].spent;
            const uint32_t redundant = redundant_tiles(atlas->lines.items + line, spent);
            cross_cell(atlas->cells.items + cell, side, marks->fallen[side] & ~redundant, spent,
                       rim);
            fallen &= ~((uint64_t)redundant << side * PATCH);
        }
    }
    store_word(marks->sources, load_word(marks->sources) | fallen);
    store_word(marks->fallen, 0);
    marks->urgency = 0;
    return fallen;
}

tac_status TIERED(cross_atlas)(struct crossing *crossing) {
    tac_context *context = crossing->route->context;
    struct heap *waiting = borrow_heap(context, HEAP_PAGES);
    uint32_t cell = crossing->first_cell;
    row32 rim[CELL_SIDES];
    UNROLL_IF_WIDE
    for (int32_t side = 0; side < CELL_SIDES; side++)
        rim[side] = row_load(crossing->from_start[side]);
    for (uint32_t visits = 1, has_offers = true;; visits++) {
        TRY(RESERVE(&context->allocator, waiting->words, waiting->count + CELL_SIDES));
        UNROLL_IF_WIDE
        for (int32_t side = 0; side < CELL_SIDES; side++)
            if (has_offers && crossing->atlas->cells.items[cell].open[side])
                lower_side(crossing, cell, side, rim[side]);
        if (crossing->marks[cell].goal) try_goal(crossing, cell);
        if (visits % CROSSINGS_PER_FLOOD == 0 && crossing->best == ATLAS_FAR)
            TRY(check_enclosure(crossing->route));
        int64_t key;
        do {
            key = heap_least(waiting);
            if (key >= crossing->best) return TAC_OK;
            cell = heap_take(waiting);
        } while (crossing->marks[cell].urgency != ATLAS_FAR - key);
        has_offers = visit_cell(crossing, cell, rim);
    }
}
