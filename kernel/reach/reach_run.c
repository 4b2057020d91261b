/* Computing a reach by the fastest method that can serve. */
#include "move/dijkstra.h"
#include "reach/reach.h"

static void describe_levels(tac_reach *reach, enum reach_form form, const tac_costs *costs,
                            tac_pos origin, int32_t levels, ptrdiff_t pitch) {
    reach->form = form, reach->origin = origin, reach->pitch = pitch, reach->levels = levels;
    reach->unit = (int32_t)costs->ladder.unit, reach->corners = costs->ground.corners;
    reach->straight = costs->ladder.straight, reach->diagonal = costs->ladder.diagonal;
}

/* Plans a window around the starts, if the reach fits one. */
static bool plan_window(const tac_piece *piece, struct box starts, struct window_reach *job) {
    const struct ladder *ladder = &piece->costs->ladder;
    if (piece->budget >= ladder->exact_below || piece->budget / ladder->unit > MOST_LEVELS)
        return false;
    job->levels = (int32_t)(piece->budget / ladder->unit);
    const int32_t radius =
        ladder->rungs
            ? job->levels / (ladder->weight[0] * min32(ladder->straight, ladder->diagonal))
            : 0;
    struct box box = box_grow(starts, radius, radius);
    box.x1 += piece_width(piece) - 1, box.y1 += piece_height(piece) - 1;
    job->box = box_clip(box, &piece->costs->grid);
    job->pitch = (box_height(job->box) + VEC_ROWS - 1) & -VEC_ROWS;
    return box_width(job->box) <= WINDOW && box_height(job->box) <= WINDOW;
}

static tac_status reach_by_window(tac_context *context, struct window_reach *job,
                                  tac_reach *reach) {
    const size_t spreads = (size_t)(2 * job->pitch * job->levels),
                 planes = (size_t)((FIRST_LEVEL + job->levels + 1) * job->pitch + PATCH);
    TRY(reserve_scratch(context, SCRATCH_KERNEL, (spreads + planes) * sizeof(uint64_t)));
    job->spreads = context->scratch[SCRATCH_KERNEL].data;
    job->planes = job->spreads + spreads;
    if (reach) {
        /* Room for any window of these levels, so that moving off the map's edge does not allocate.
         */
        TRY(reserve(&reach->tiles.grid.allocator, &reach->detail,
                    (size_t)((FIRST_LEVEL + job->levels + 2) * WINDOW) * sizeof(uint64_t)));
        job->planes = reach->detail.data, job->tiles = &reach->tiles;
        describe_levels(reach, REACH_WINDOW, job->piece->costs, (tac_pos){job->box.x0, job->box.y0},
                        job->levels, job->pitch);
    }
    ON_TIER(context->tier, reach_window)(job);
    context->used |= TAC_METHOD_BITBOARDS;
    return TAC_OK;
}

/* The neighbour of least (cost, y, x) on a cheapest walk. Across a free step only the order of the
 * search itself is sure not to loop. */
static tac_direction step_back(const struct dijkstra *search, tac_pos at) {
    const struct ground *ground = &search->costs->ground;
    const uint32_t own = search->best[ground_index(ground, at)];
    const struct steps *steps = steps_from(search->costs->grid.topology, at);
    tac_direction back = search->via[ground_index(ground, at)];
    uint32_t least = own;
    for (int32_t i = 0; i < steps->count; i++) {
        const tac_pos from = after_step(at, steps->step[i]);
        const uint32_t rank = search->best[ground_index(ground, from)];
        if (rank >= least || !dijkstra_leaves(search, from)) continue;
        if ((int64_t)rank + dijkstra_step(search, from, reversed_step(steps->step[i])) == own)
            least = rank, back = steps->step[i].direction;
    }
    return back;
}

static tac_status keep_cells(const struct dijkstra *search, tac_reach *reach) {
    struct box box = NO_BOX;
    for (uint32_t i = 0; i < search->visited_count; i++)
        box = box_join(box, tile_box(unpack_tile(search->visited[i])));
    if (search->visited_count)
        TRY(reserve(&reach->tiles.grid.allocator, &reach->detail,
                    (uint64_t)(box_width(box) * box_height(box)) * sizeof(struct reach_cell)));
    reach->form = REACH_CELLS, reach->origin = (tac_pos){box.x0, box.y0},
    reach->pitch = box_width(box);
    set_clear(&reach->tiles);
    reach->tiles.box = box;
    struct reach_cell *cells = reach->detail.data;
    for (uint32_t i = 0; i < search->visited_count; i++) {
        const tac_pos at = unpack_tile(search->visited[i]);
        bitmap_put(reach->tiles.bits, at);
        cells[(at.y - box.y0) * reach->pitch + at.x - box.x0] =
            (struct reach_cell){value_of(search->best[ground_index(&search->costs->ground, at)]),
                                step_back(search, at)};
    }
    return TAC_OK;
}

static tac_status reach_by_buckets(tac_context *context, const tac_piece *piece, tac_reach *reach,
                                   tac_set *stops) {
    const tac_grid *grid = &piece->costs->grid;
    TRY(reserve_scratch(context, SCRATCH_SEEDS,
                        (uint64_t)(piece->starts ? tac_set_count(piece->starts) : 1) *
                            sizeof(uint64_t)));
    uint64_t *seeds = context->scratch[SCRATCH_SEEDS].data;
    size_t seed_count = 0;
    if (!piece->starts && piece_fits(piece, grid, piece->at))
        seeds[seed_count++] = pack_seed(piece->at, 0);
    for (tac_pos at = BEFORE_FIRST_TILE; piece->starts && tac_set_next(piece->starts, &at);)
        if (piece_fits(piece, grid, at)) seeds[seed_count++] = pack_seed(at, 0);

    struct dijkstra search = {
        .costs = piece->costs, .blocked = piece->blocked, .piece = piece, .limit = piece->budget};
    TRY(tac__dijkstra_flood(context, &search, seeds, seed_count));
    const tac_status status = reach ? keep_cells(&search, reach) : TAC_OK;
    if (status == TAC_OK) {
        set_clear(stops);
        for (uint32_t i = 0; i < search.visited_count; i++)
            if (!piece_meets(piece, piece->no_stop, unpack_tile(search.visited[i])))
                set_put(stops, unpack_tile(search.visited[i]));
    }
    tac__dijkstra_finish(context, &search);
    return status;
}

tac_status tac__reach_run(tac_context *context, const tac_piece *piece, tac_reach *reach,
                          tac_set *stops) {
    const struct ladder *ladder = &piece->costs->ladder;
    const bool in_one = piece->budget < ladder->patch_below;
    const int32_t levels =
        levels_below(context, piece, in_one ? ladder->patch_below : ladder->quad_below);
    if (levels >= 0) {
        const int32_t radius = in_one ? PATCH_RADIUS : QUAD_RADIUS;
        if (reach)
            describe_levels(reach, REACH_PATCH, piece->costs,
                            (tac_pos){piece->at.x - radius, piece->at.y - radius}, levels,
                            in_one ? PATCH : 4 * PATCH);
        context->used |= TAC_METHOD_BITBOARDS;
        (in_one ? ON_TIER(context->tier, reach_patch) : ON_TIER(context->tier, reach_quad))(
            piece, levels, reach ? reach->patch : NULL, reach ? &reach->tiles : NULL, stops);
        return TAC_OK;
    }
    const struct box starts = piece->starts                      ? tac__set_bounds(piece->starts)
                              : on_grid(&stops->grid, piece->at) ? tile_box(piece->at)
                                                                 : NO_BOX;
    if (box_is_empty(starts)) {
        if (reach) set_clear(&reach->tiles);
        set_clear(stops);
        return TAC_OK;
    }
    struct window_reach job = {.piece = piece, .stops = stops};
    if (!(context->forced & TAC_METHOD_BUCKETS) && plan_window(piece, starts, &job))
        return reach_by_window(context, &job, reach);
    return reach_by_buckets(context, piece, reach, stops);
}

/* A second move may start from the stops of the first, so a reach's own sets are copied first. */
static tac_status detach_set(tac_context *context, const tac_set **set, const tac_set *own,
                             enum scratch_set copy) {
    if (*set != own) return TAC_OK;
    tac_set *borrowed;
    TRY(borrow_set(context, copy, &own->grid, &borrowed));
    *set = borrowed;
    return tac_set_copy(borrowed, own);
}

static bool belongs_to(const tac_reach *reach, const tac_set *set) {
    return set == &reach->tiles || set == &reach->stops;
}

tac_status tac_reach_compute(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    REQUIRE(context && reach, TAC_ERR_NULL);
    TRY(check_piece(piece, &reach->tiles.grid));
    REQUIRE(piece->costs, TAC_ERR_NULL);
    if (!belongs_to(reach, piece->starts) && !belongs_to(reach, piece->blocked) &&
        !belongs_to(reach, piece->no_stop) && !belongs_to(reach, piece->halts))
        return tac__reach_run(context, piece, reach, &reach->stops);
    tac_piece detached = *piece;
    const tac_set **sets[] = {&detached.starts, &detached.blocked, &detached.no_stop,
                              &detached.halts};
    for (int i = 0; i < 4; i++) {
        TRY(detach_set(context, sets[i], &reach->tiles, SET_AREA));
        TRY(detach_set(context, sets[i], &reach->stops, SET_STOPS));
    }
    return tac__reach_run(context, &detached, reach, &reach->stops);
}
