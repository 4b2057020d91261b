/* KERNEL_MARCH: short turns on bitboards, one after another. Each patch of the grid is cut once,
 * and a turn floods only those in and beside which it starts. */
#include "move/ghost_walk.h"
#include "reach/wide_board.h"
#include "route/march.h"
#include "search/tile_search.h"

struct march_patch {
    struct march_page head;
    struct patch_state ground;
    struct patch_steps ways;
    vec may_stop, in_range, open_rim;
    vec last_open, last_gates[HEADINGS]; /* for a step that overspends, whatever it costs */
};

/* A patch in one turn. The first of all stands for those that are asleep, and nothing moves in it.
 */
struct front {
    vec steps[HEADINGS];
    struct spreading spread;
    vec moving;
    struct patch_state state;
    const struct front *north, *west, *east, *south;
    struct march_patch *patch;
    union march_line *line; /* of level 0 */
};

static inline struct march_patch *march_patch_at(const struct march *march, uint32_t link) {
    return (struct march_patch *)page_at(&march->map, link - 1);
}

static inline struct march_slot *march_slots(const struct march *march) {
    return march->context->pools.march_slots.items;
}

static inline const uint32_t *entry_of_patch(const struct march *march,
                                             const struct march_patch *patch) {
    return march->map.memory->directory.items + patch->head.page.entry;
}

/* TAC_ERR_UNSUPPORTED for a footprint at a seam. */
NEVER_INLINE tac_status add_march_patch(struct march *march, tac_pos place) {
    const struct journey *journey = march->journey;
    const struct walk *walk = &journey->first;
    const tac_pos corner = tile_of_march(march, place);
    const bool is_at_seam = crosses_seam(
        &walk->costs->grid, box_grow(patch_box(corner), walk->size.width, walk->size.height));
    if (UNLIKELY(is_at_seam)) {
        REQUIRE(!is_big(walk->size), TAC_ERR_UNSUPPORTED);
        TRY(TIERED(lend_ghost_walk)(march->context, walk, (tac_pos){corner.x - 1, corner.y - 1},
                                    LARGEST_BOARD, &walk));
    }
    struct page *page = NULL;
    TRY(RESERVE_POOL(march->context, march_slots, march->map.count + (uint64_t)2));
    TRY(tac__add_page(&march->map, place, &page));
    march_slots(march)[march->map.count] = (struct march_slot){.doors = UINT8_MAX};
    struct march_patch *patch = (struct march_patch *)page;
    const uint32_t budget = (uint32_t)max64(walk->budget, walk->later_budget);
    const struct flood_turn turn =
        start_flood_turn(walk, &march->choice, budget_in_full(walk->needs, budget));
    if (turn.needs & NEEDS_FOUR_WAYS) memset(&patch->ways, 0, sizeof patch->ways);
    TIERED(cut_flood_patch)(&turn, corner, &patch->ground, &patch->ways, NULL);

    const tac_costs *costs = walk->costs;
    if (march->notices_edges)
        patch->ground.irregular =
            vec_or(patch->ground.irregular,
                   TIERED(cut_across)(&costs->grid, costs->edged, corner.x, corner.y));
    if (is_at_seam && costs->links.count)
        patch->ground.irregular = vec_or(
            patch->ground.irregular,
            TIERED(cut_across)(&costs->grid, costs->links.tiles[PORT_ENTRY], corner.x, corner.y));
    const vec all = vec_ones();
    TIERED(cut_last_steps)(&turn, corner, &all, patch->last_gates, &patch->last_open);
    if (flood_style_for(turn.needs) == FLOOD_OPEN)
        memcpy(patch->ways.gates, patch->last_gates, sizeof patch->last_gates);
    TIERED(cut_any_mask)(walk, walk->no_stop, corner, &patch->may_stop);
    patch->may_stop = vec_not(patch->may_stop);
    patch->open_rim =
        vec_without(patch->last_open, patch_of_box((struct box){1, 1, PATCH - 1, PATCH - 1}, 0, 0));
    patch->in_range = patch_cut_near(journey->region, corner.x, corner.y);
    vec_store(page->tiles[0], vec_zero());
    vec_store(page->stops[0], vec_zero());
    patch->head.estimate = estimate_rest_of_box(&journey->deadline.target, patch_box(corner));

    patch->head.record = 0;
    return TAC_OK;
}

ALWAYS_INLINE uint32_t rows_with_any(vec tiles, uint32_t columns) {
    return ~vec_mask16(vec_equal16(vec_and(tiles, vec_splat16(columns)), vec_zero())) & UINT16_MAX;
}

/* The headings in which some of a patch's tiles lie within a number of steps of the next patch. */
ALWAYS_INLINE uint32_t sides_within(vec tiles, int32_t steps) {
    const uint32_t ends[3] = {(uint32_t)low_bits(steps), UINT16_MAX,
                              (uint32_t)low_bits(steps) << (PATCH - steps)};
    const uint32_t rows[3] = {rows_with_any(tiles, ends[0]), rows_with_any(tiles, ends[1]),
                              rows_with_any(tiles, ends[2])};
    uint32_t sides = 0;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos by = heading_offset(heading);
        sides |= (uint32_t)((rows[by.x + 1] & ends[by.y + 1]) != 0) << heading;
    }
    return sides;
}

static inline void wake_patch(struct march *march, uint32_t entry) {
    struct march_slot *slot = &march_slots(march)[entry];
    slot->front = ++march->awake;
    slot->next = march->last_awake;
    march->last_awake = entry;
}

/* Wakes the patches that a turn could go on into, from those that have starts. A walk gains nothing
 * by crossing a stop. TAC_ERR_UNSUPPORTED if it would go more than a lap. */
NEVER_INLINE tac_status wake_neighbours(struct march *march, int32_t steps) {
    const ptrdiff_t pitch = march->map.pitch;
    for (uint32_t own = march->last_awake; own; own = march_slots(march)[own].next) {
        const struct march_patch *patch = march_patch_at(march, own);
        const uint32_t *entry = entry_of_patch(march, patch);
        const tac_pos corner = patch->head.page.corner;
        uint32_t asleep = 0;
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) {
            const tac_pos by = heading_offset(heading);
            const struct march_slot *slot = &march_slots(march)[entry[by.y * pitch + by.x]];
            asleep |= ((uint32_t)(slot->front == 0) & slot->doors >> opposite_heading(heading))
                      << heading;
        }
        for (asleep &= sides_within(vec_load(patch->head.page.tiles[0]), steps); asleep;
             asleep &= asleep - 1) {
            const tac_pos by = heading_offset(lowest_bit(asleep)),
                          next = {corner.x + by.x * PATCH, corner.y + by.y * PATCH};
            if (!on_grid(march->map.grid, next)) {
                REQUIRE(!on_grid(&march->journey->first.costs->grid, tile_of_march(march, next)),
                        TAC_ERR_UNSUPPORTED);
                continue;
            }
            if (!entry[by.y * pitch + by.x]) TRY(add_march_patch(march, next));
            wake_patch(march, entry[by.y * pitch + by.x]);
        }
    }
    return TAC_OK;
}

NEVER_INLINE void open_fronts(struct march *march, struct front *fronts, int32_t levels) {
    union march_line *lines = march->context->pools.march_lines.items;
    const struct march_slot *slots = march_slots(march);
    struct front *front = fronts + march->awake;
    for (uint32_t own = march->last_awake; own; own = slots[own].next, front--) {
        struct march_patch *patch = march_patch_at(march, own);
        struct march_page *head = &patch->head;
        const uint32_t *entry = entry_of_patch(march, patch);
        front->north = fronts + slots[entry[-march->map.pitch]].front;
        front->west = fronts + slots[entry[-1]].front;
        front->east = fronts + slots[entry[1]].front;
        front->south = fronts + slots[entry[march->map.pitch]].front;
        front->patch = patch;
        UNROLL_IF_WIDE
        for (int32_t heading = 0; heading < HEADINGS; heading++) front->steps[heading] = vec_zero();
        front->moving = vec_load(head->page.tiles[0]);
        front->state.due = vec_zero();
        front->state.passable = vec_without(patch->ground.passable, vec_load(head->page.stops[0]));
        UNROLL
        for (int32_t i = 0; i < TILE_DIGITS; i++) front->state.digits[i] = patch->ground.digits[i];
        lines[march->lines].head.turn = march->journey->turn;
        lines[march->lines].head.previous = head->record;
        head->record = march->lines;
        front->line = lines + march->lines + 1;
        march->lines += (uint32_t)levels + 2;
    }
}

ALWAYS_INLINE vec steps_from_beside(const struct front *front, int32_t eastward, int32_t westward) {
    return vec_or(from_the_west(front->steps[eastward], front->west->steps[eastward]),
                  from_the_east(front->steps[westward], front->east->steps[westward]));
}

ALWAYS_INLINE vec touched_in(const struct front *front) {
    return vec_or(front->spread.level,
                  vec_or(vec_up16(front->spread.rising, front->south->spread.rising),
                         vec_down16(front->spread.falling, front->north->spread.falling)));
}

/* Each pass enters the tiles that the last one's steps touched, and takes the next steps. After
 * the last level those are the ones that overspend. */
NEVER_INLINE void flood_fronts(const struct march *march, struct front *first, int32_t levels) {
    const bool is_priced = march->choice.needs & NEEDS_PRICES;
    const struct front *end = first + march->awake;
    for (int32_t level = 0; level <= levels; level++) {
        for (struct front *front = first; front < end; front++) {
            vec moving = front->moving;
            if (level) {
                const vec touched = touched_in(front);
                if (is_priced) front->state.due = vec_or(front->state.due, touched);
                front->moving = moving =
                    vec_or(moving, is_priced ? vec_and(touched, front->state.passable)
                                             : count_down(&front->state, true, touched));
            }
            vec_store(front->line[level].moving, moving);
            if (!vec_any(moving)) continue;
            const struct march_patch *patch = front->patch;
            if (is_priced && level < levels) {
                count_up(front->state.digits, moving, &patch->ways, true, front->steps);
                continue;
            }
            const vec *gates = level < levels ? patch->ways.gates : patch->last_gates;
            UNROLL_IF_WIDE
            for (int32_t heading = 0; heading < HEADINGS; heading++)
                front->steps[heading] = vec_and(moving, gates[heading]);
        }
        if (level == levels && !(march->choice.needs & NEEDS_OVERSPEND)) return;
        for (struct front *front = first; front < end; front++)
            front->spread = (struct spreading){
                steps_from_beside(front, HEADING_E, HEADING_W),
                vec_or(front->steps[HEADING_N], steps_from_beside(front, HEADING_NE, HEADING_NW)),
                vec_or(front->steps[HEADING_S], steps_from_beside(front, HEADING_SE, HEADING_SW))};
    }
}

/* Makes the new stops the next turn's starts. Returns false if the turn met an irregular tile. */
NEVER_INLINE bool close_fronts(struct march *march, const struct front *first, bool overspends) {
    struct journey *journey = march->journey;
    const struct front *end = first + march->awake;
    vec irregular = vec_zero();
    march->last_awake = march->awake = 0;
    for (const struct front *front = first; front < end; front++) {
        struct march_patch *patch = front->patch;
        struct page *page = &patch->head.page;
        vec tiles = vec_and(front->state.due, patch->ground.open);
        irregular =
            vec_or(irregular, vec_and(vec_or(tiles, front->moving), patch->ground.irregular));
        if (overspends) tiles = vec_or(tiles, vec_and(touched_in(front), patch->last_open));
        tiles = vec_without(tiles, vec_load(page->stops[0]));
        if (UNLIKELY(journey->route.needs & NEEDS_WORK_LIMIT)) journey->work += count_tiles(tiles);
        const vec fresh = vec_and(tiles, patch->may_stop), ends = vec_and(fresh, patch->in_range);
        const vec stops = vec_or(vec_load(page->stops[0]), fresh);
        vec_store(page->stops[0], stops);
        const uint32_t own = *entry_of_patch(march, patch);
        march_slots(march)[own] = (struct march_slot){
            .doors = sides_within(vec_without(patch->open_rim, stops), march->levels[1] + 1)};
        if (UNLIKELY(vec_any(ends))) {
            patch_merge(march->ends->bits, page->corner.x, page->corner.y, ends);
            march->ends->box = box_join(march->ends->box, bounds_of_patch(page->corner, ends));
        }
        const bool goes_on =
            vec_any(fresh) && meets_deadline(&journey->deadline, patch->head.estimate);
        vec_store(page->tiles[0], goes_on ? fresh : vec_zero());
        if (goes_on) wake_patch(march, own);
    }
    return !vec_any(irregular);
}

/* Returns whether the answer is still exact, or a status. */
static int32_t march_one_turn(struct march *march) {
    const struct walk *walk = walk_of_turn(march->journey, ++march->journey->turn);
    const int32_t levels = march->levels[march->journey->turn > 1];
    const bool overspends = walk->needs & NEEDS_OVERSPEND && walk->budget;
    TRY(wake_neighbours(march, levels + overspends));
    tac_context *context = march->context;
    TRY(RESERVE_POOL(context, workspace, (march->awake + (uint64_t)1) * sizeof(struct front)));
    TRY(RESERVE_POOL(context, march_lines,
                     march->lines + (uint64_t)march->awake * (uint32_t)(levels + 2)));
    struct front *fronts = (struct front *)context->pools.workspace.items;
    memset(fronts, 0, offsetof(struct front, moving));
    open_fronts(march, fronts, levels);
    flood_fronts(march, fronts + 1, levels);
    return close_fronts(march, fronts + 1, overspends);
}

static void start_again(struct march *march, tac_pos at) {
    struct march_page *head = march_page_of(march, at);
    head->page.tiles[0][at.y % PATCH] |= column_bit(at.x);
    if (!march_slots(march)[1].front) wake_patch(march, 1);
}

static int32_t run_march(struct march *march) {
    struct journey *journey = march->journey;
    const tac_pos at = unrolled_tile(&march->flat, journey->first.at);
    TRY(RESERVE_POOL(march->context, march_lines, 1));
    march->context->pools.march_lines.items->head.turn = 0;
    TRY(add_march_patch(march, (tac_pos){at.x & -PATCH, at.y & -PATCH}));
    march_slots(march)[0] = (struct march_slot){.doors = UINT8_MAX};
    struct march_page *head = march_page_of(march, at);
    head->page.stops[0][at.y % PATCH] = column_bit(at.x);
    journey->work = 1;
    do {
        /* A first turn may have had less than a later one to leave the start with. */
        if (journey->turn < 2) start_again(march, at);
        const int32_t is_exact = march_one_turn(march);
        if (is_exact <= 0) return is_exact ? is_exact : JOURNEY_UNFIT;
        REQUIRE(journey->work <= journey->route.work_limit, TAC_ERR_WORK_LIMIT);
        if (!box_is_empty(march->ends->box)) break;
        TRY(pass_journey_turn(journey));
    } while (march->awake || journey->turn == 1);
    note_kernel(march->context, KERNEL_MARCH, march->choice.needs, TAC_METHOD_BITBOARDS);
    const int32_t outcome = judge_journey(journey, !box_is_empty(march->ends->box));
    if (outcome == JOURNEY_ARRIVED) TRY(tac__trace_march(march));
    return outcome;
}

/* In whole patches, so that no page overhangs a side that the map goes on past. */
static struct unrolled unroll_march(const struct walk *walk) {
    const tac_grid *grid = &walk->costs->grid;
    if (!grid->wraps) return (struct unrolled){*grid, {0, 0}};
    const int32_t across = (patches_for(grid->width) + 2) * PATCH,
                  down = (patches_for(grid->height) + 2) * PATCH;
    const tac_pos corner = {walk->at.x & -PATCH, walk->at.y & -PATCH};
    return tac__unroll_grid(grid, box_grow(patch_box(corner), across, down));
}

int32_t TIERED(journey_by_march)(struct journey *journey) {
    tac_context *context = journey->route.context;
    const struct walk *walk = &journey->first;
    const tac_grid *grid = &walk->costs->grid;
    struct march march = {journey, context, unroll_march(walk), .lines = 1};
    march.map = scratch_map(context, &march.flat.grid);
    march.notices_edges = walk->costs->steps.omit_edges && !is_big(walk->size);
    march.choice.needs = with_last_step(
        walk->costs, march.notices_edges ? walk->needs | walk->costs->plain_needs | grid->needs
                                         : walk_needs(walk));
    /* It would count the copies of a tile as work of their own. */
    if (grid->wraps) march.choice.needs |= journey->route.needs & NEEDS_WORK_LIMIT;
    march.choice.scale = scale_for(walk->costs, march.choice.needs);
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t budget = walk_of_turn(journey, i + 1)->budget,
                       levels = levels_of(march.choice.scale, budget_in_full(walk->needs, budget));
        march.choice.needs |= need_if(levels >= MOST_MARCH_STEPS, NEEDS_WIDE_BOARD);
        march.levels[i] = (int32_t)levels;
    }
    if (!may_run(context, KERNEL_MARCH, march.choice.needs) || set_has(journey->region, walk->at))
        return JOURNEY_UNFIT;
    TRY(borrow_set(context, SET_REACHED, &march.flat.grid, &march.ends));
    TRY(tac__open_map(&march.map, FORM_PATCHES, sizeof(struct march_patch), MIDDLE_OF_BLOCK, 0));
    const int32_t outcome = run_march(&march);
    tac__empty_map(&march.map);
    return outcome == TAC_ERR_UNSUPPORTED ? JOURNEY_UNFIT : outcome;
}
