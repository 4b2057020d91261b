#include "move/dijkstra.h"
#include "base/sort.h"

/* Tiles of one bucket are expanded in batches, and what they find is queued afterwards. */
enum { BATCH = 64 };

struct finding {
    uint32_t tile, rank, rank_before;
    uint32_t back;
};

tac_status tac__dijkstra_start(tac_context *context, struct dijkstra *search, uint32_t key_span,
                               int64_t first_key) {
    const tac_grid *grid = &search->mover.costs->grid;
    const struct ground *ground = &search->mover.costs->ground;
    TRY(reserve_ranks(context, grid));
    TRY(reserve_scratch(context, SCRATCH_VIA, ground_size(grid)));
    TRY(tac__queue_start(&context->queue, &context->allocator, key_span, first_key));
    search->best = (uint32_t *)context->scratch[SCRATCH_BEST].data + ground_origin(grid);
    search->via = (uint8_t *)context->scratch[SCRATCH_VIA].data + ground_origin(grid);
    search->visited_count = 0;
    for (int32_t shifted = 0; shifted < 2; shifted++) {
        struct stride_steps *form = &search->forms[shifted];
        form->steps = tac__steps(grid->topology, shifted);
        for (int32_t i = 0; i < form->steps->count; i++) {
            const struct step step = form->steps->step[i];
            form->offset[i] = step.dy * ground->stride + step.dx;
            form->tile_step[i] = (uint32_t)(step.dy * 65536 + step.dx);
            form->back[i] = opposite_direction(step.direction);
            form->factor[i] = step.diagonal ? ground->diagonal : ground->straight;
        }
    }
    context->used |= TAC_METHOD_BUCKETS;
    return dijkstra_reserve(context, search, BATCH * 8);
}

void tac__dijkstra_finish(tac_context *context, const struct dijkstra *search) {
    const struct ground *ground = &search->mover.costs->ground;
    const size_t cells = ground_size(&search->mover.costs->grid);
    if (search->visited_count > cells / 8)
        memset(context->scratch[SCRATCH_BEST].data, 0xFF, cells * sizeof(uint32_t));
    else
        for (uint32_t i = 0; i < search->visited_count; i++)
            search->best[ground_index(ground, unpack_tile(search->visited[i]))] = NOT_SEEN;
    tac__queue_finish(&context->queue);
}

/* What a step between two cells costs before its factor. Off the grid there is no kind to look up.
 */
ALWAYS_INLINE uint32_t entry_price(const uint8_t *pairs, bool toward, uint32_t own,
                                   uint32_t other) {
    if (!pairs) return toward ? own : other;
    return toward ? pairs[(other == TAC_BLOCKED ? 0 : other) * PAIR_ROW + own]
                  : pairs[own * PAIR_ROW + other];
}

/* Without corners or a footprint, a neighbour needs no branch: it is always written to the list,
 * and the list grows only if it fell. Masks are applied later, to the few that did. */
ALWAYS_INLINE struct finding *expand_simply(const struct stride_steps *form, int32_t step_count,
                                            bool toward, const uint8_t *pairs, uint32_t most,
                                            const uint8_t *here, uint32_t *best, uint32_t tile,
                                            struct finding *found) {
    const uint32_t rank = *best, own = *here;
    UNROLL
    for (int32_t i = 0; i < step_count; i++) {
        const ptrdiff_t offset = form->offset[i];
        const uint32_t cell = here[offset], before = best[offset],
                       entry = entry_price(pairs, toward, own, cell);
        const uint32_t total = rank + entry * (step_count == 8 ? (uint32_t)form->factor[i] : 1);
        const bool refused =
            (cell == TAC_BLOCKED) | (pairs && entry == TAC_BLOCKED) | (total > most);
        const uint32_t offer = total | (0U - refused);
        best[offset] = offer < before ? offer : before;
        *found = (struct finding){tile + form->tile_step[i], offer, before, form->back[i]};
        found += offer < before;
    }
    return found;
}

static struct finding *expand_by_rules(const struct dijkstra *search,
                                       const struct stride_steps *form, tac_pos at, ptrdiff_t index,
                                       uint32_t rank, struct finding *found) {
    if (!search_leaves(&search->mover, at)) return found;
    for (uint32_t steps = promising_steps(search, form, index, rank); steps; steps &= steps - 1) {
        const int32_t i = lowest_bit(steps),
                      cost = search_step(&search->mover, at, form->steps->step[i]);
        const int64_t offer = (int64_t)rank + cost;
        uint32_t *best = &search->best[index + form->offset[i]];
        if (cost == FORBIDDEN || offer >= *best || offer > rank_of(search->limit)) continue;
        *found++ = (struct finding){pack_tile(at) + form->tile_step[i], (uint32_t)offer, *best,
                                    form->back[i]};
        *best = (uint32_t)offer;
    }
    return found;
}

/* Settles some tiles of the current bucket. A `step_count` of 0 applies every rule. */
ALWAYS_INLINE void settle_batch(struct queue *shared, struct dijkstra *search, int32_t step_count,
                                bool toward) {
    const struct ground ground = search->mover.costs->ground;
    const tac_topology topology = search->mover.costs->grid.topology;
    const tac_set *blocked = step_count ? search->mover.blocked : NULL;
    const tac_set *ends = toward ? blocked : NULL;
    const uint32_t most = (uint32_t)min64(rank_of(search->limit), NOT_SEEN);
    const bool plainest = !ground.pairs && shared->now + dearest_step(search->mover.costs) <= most;
    struct queue queue = *shared;
    uint32_t *best = search->best, *visited = search->visited + search->visited_count;
    uint8_t *via = search->via;
    struct finding findings[BATCH * 8], *found = findings;
    for (int32_t taken = 0; taken < BATCH && queue_has_current(&queue); taken++) {
        const uint32_t tile = queue_pop(&queue);
        const tac_pos at = unpack_tile(tile);
        const ptrdiff_t index = ground_index(&ground, at);
        if (best[index] != queue.now) continue;
        *visited++ = tile;
        const struct stride_steps *form =
            &search->forms[step_count == 4 || step_count == 8 ? 0 : is_shifted(topology, at)];
        if (!step_count) found = expand_by_rules(search, form, at, index, best[index], found);
        else if (((toward && ground.cells[index] == TAC_BLOCKED) ||
                  (ends && bitmap_get(ends->bits, at))) &&
                 !search_leaves(&search->mover, at))
            continue;
        else if (!plainest)
            found = expand_simply(form, step_count, toward, ground.pairs, most,
                                  ground.cells + index, best + index, tile, found);
        else
            found = expand_simply(form, step_count, toward, NULL, NOT_SEEN, ground.cells + index,
                                  best + index, tile, found);
    }
    for (const struct finding *finding = findings; finding < found; finding++) {
        const ptrdiff_t index = ground_index(&ground, unpack_tile(finding->tile));
        if (blocked && bitmap_get(blocked->bits, unpack_tile(finding->tile))) {
            if (best[index] < finding->rank_before) best[index] = finding->rank_before;
            continue;
        }
        via[index] = (uint8_t)finding->back;
        queue_push(&queue, finding->rank, finding->tile);
    }
    search->visited_count = (uint32_t)(visited - search->visited);
    *shared = queue;
}

ALWAYS_INLINE void settle_simply(struct queue *queue, struct dijkstra *search, bool toward) {
    if (search->forms[0].steps->count == 4) settle_batch(queue, search, 4, toward);
    else if (search->forms[0].steps->count == 6) settle_batch(queue, search, 6, toward);
    else settle_batch(queue, search, 8, toward);
}

static bool has_simple_steps(const struct dijkstra *search) {
    const struct mover *mover = &search->mover;
    return !mover->costs->ground.corners && !has_edges(mover->costs) && !is_big(mover->size);
}

static void plant_seed(struct queue *queue, struct dijkstra *search, uint64_t seed) {
    const ptrdiff_t index = ground_index(&search->mover.costs->ground, seed_tile(seed));
    if (search->best[index] <= queue->now) return;
    search->best[index] = (uint32_t)queue->now;
    search->via[index] = TAC_NO_DIRECTION;
    queue_push(queue, queue->now, (uint32_t)seed);
}

/* What comes by a link comes after every lower rank, so if it overflowed, nothing else will come.
 */
static tac_status arrive_by_link(struct queue *queue, struct dijkstra *search,
                                 struct link_queue *links) {
    uint64_t seed;
    const int32_t is_seed = tac__next_link_seed(links, &seed);
    if (is_seed <= 0) return is_seed;
    REQUIRE(queue->now < NOT_SEEN ||
                search->best[ground_index(&search->mover.costs->ground, seed_tile(seed))] <
                    NOT_SEEN,
            TAC_ERR_OVERFLOW);
    plant_seed(queue, search, seed);
    return TAC_OK;
}

static tac_status settle_some(struct queue *queue, struct dijkstra *search,
                              struct link_queue *links, bool is_simple) {
    const uint32_t first = search->visited_count;
    if (!is_simple) settle_batch(queue, search, 0, false);
    else if (search->mover.toward) settle_simply(queue, search, true);
    else settle_simply(queue, search, false);
    if (!search->mover.costs->links.count) return TAC_OK;
    for (uint32_t i = first; i < search->visited_count; i++)
        if (search_leaves(&search->mover, unpack_tile(search->visited[i])))
            TRY(tac__offer_links(links, unpack_tile(search->visited[i]), queue->now));
    return TAC_OK;
}

/* Seeds may lie further apart than the ring is wide, so each joins when its turn comes. */
static tac_status flood_from(tac_context *context, struct dijkstra *search,
                             struct link_queue *links, const uint64_t *seeds, const uint64_t *end) {
    struct queue *queue = &context->queue;
    /* Below this rank, no step passes the 32 bits. */
    const int64_t simple_below =
        has_simple_steps(search) ? (int64_t)NOT_SEEN - dearest_step(search->mover.costs) : 0;
    for (;;) {
        const int64_t next_seed = seeds < end ? (int64_t)(*seeds >> 32) : QUEUE_EMPTY;
        const int64_t next_link = least_link_rank(links);
        const int64_t least = min64(queue_least(queue), min64(next_seed, next_link));
        if (least == QUEUE_EMPTY) return TAC_OK;
        TRY(dijkstra_reserve(context, search, BATCH * 8));
        queue->now = least;
        if (next_seed == least) plant_seed(queue, search, *seeds++);
        else if (next_link == least) TRY(arrive_by_link(queue, search, links));
        else TRY(settle_some(queue, search, links, least < simple_below));
    }
}

tac_status tac__dijkstra_flood(tac_context *context, struct dijkstra *search,
                               struct link_queue *links, uint64_t *seeds, size_t seed_count) {
    TRY(tac__dijkstra_start(context, search, (uint32_t)dearest_step(search->mover.costs), 0));
    tac__sort_words(seeds, seed_count);
    tac_status status =
        seed_count ? flood_from(context, search, links, seeds, seeds + seed_count) : TAC_OK;
    if (status < 0) search->visited_count = UINT32_MAX; /* queued tiles are not listed: reset all */
    else if (context->queue.now + dearest_step(search->mover.costs) >= NOT_SEEN &&
             tac__dijkstra_overflowed(search))
        status = TAC_ERR_OVERFLOW;
    if (status < 0) tac__dijkstra_finish(context, search);
    return status;
}

bool tac__dijkstra_overflowed(const struct dijkstra *search) {
    const struct ground *ground = &search->mover.costs->ground;
    for (uint32_t i = 0; i < search->visited_count; i++) {
        const tac_pos at = unpack_tile(search->visited[i]);
        const int64_t rank = search->best[ground_index(ground, at)];
        if (rank + dearest_step(search->mover.costs) < NOT_SEEN ||
            !search_leaves(&search->mover, at))
            continue;
        const struct steps *steps = steps_from(search->mover.costs->grid.topology, at);
        for (int32_t k = 0; k < steps->count; k++) {
            const int32_t cost = search_step(&search->mover, at, steps->step[k]);
            if (cost != FORBIDDEN && rank + cost <= rank_of(search->limit) &&
                search->best[ground_index(ground, after_step(at, steps->step[k]))] == NOT_SEEN)
                return true;
        }
    }
    return false;
}
