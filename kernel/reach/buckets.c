#include "reach/buckets.h"
#include "move/taken_links.h"

/* Tiles of one bucket are expanded in batches, and what they find is queued afterwards. Paths
 * across free steps depend on that order, and on this number. */
enum { POPS_PER_BATCH = 64 };

struct flood {
    tac_context *context;
    const struct walk *walk;
    struct sheet *sheet;
    struct taken_links links;
    int64_t span;           /* of the queue's keys */
    uint32_t drained_count; /* the tiles at the full budget, while that is too far ahead to queue */
};

/* A finding is a total above a packed tile. */
static inline uint64_t make_finding(uint64_t total, tac_pos at) {
    return total << 32 | pack_tile(at);
}

static tac_status queue_finding(struct flood *flood, uint64_t finding) {
    tac_context *context = flood->context;
    if ((int64_t)(finding >> 32) - context->queue.now > flood->span) {
        TRY(reserve_scratch(context, SCRATCH_SEEDS,
                            (flood->drained_count + (uint64_t)1) * sizeof(uint32_t)));
        ((uint32_t *)context->scratch[SCRATCH_SEEDS].data)[flood->drained_count++] =
            (uint32_t)finding;
        return TAC_OK;
    }
    TRY(queue_reserve(&context->queue, &context->allocator, 1));
    queue_push(&context->queue, (int64_t)(finding >> 32), (uint32_t)finding);
    return TAC_OK;
}

static tac_status add_masked_pane(const struct flood *flood, tac_pos at, struct pane **pane) {
    TRY(tac__add_cell_pane(flood->sheet, at, pane));
    ON_TIER(flood->context->tier, mask_cells)(flood->walk, (struct cell_pane *)*pane);
    return TAC_OK;
}

/* Keeps the better cell, and lists the tile if its total fell. */
static tac_status offer_cell(const struct flood *flood, tac_pos at, uint64_t offer, bool gains,
                             uint64_t **found) {
    struct pane *pane = pane_of(flood->sheet, at);
    if (!pane) TRY(add_masked_pane(flood, at, &pane));
    uint64_t *cell = cell_in(pane, at);
    if (offer >> 32 < *cell >> 32 || *cell == NO_CELL) *(*found)++ = make_finding(offer >> 32, at);
    *cell = better_cell(*cell, offer, gains);
    return TAC_OK;
}

/* A start, or the exit of a link. */
static tac_status appear_on(struct flood *flood, tac_pos at, int64_t total) {
    uint64_t finding, *found = &finding;
    TRY(offer_cell(flood, at, make_cell((uint64_t)total, 0, NOT_BY_STEP), false, &found));
    return found == &finding ? TAC_OK : queue_finding(flood, finding);
}

static tac_status take_links(struct flood *flood, tac_pos at, int64_t spent) {
    const tac_costs *costs = flood->walk->costs;
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, at); port;
         port = next_port(port)) {
        if (!take_link(&flood->links, port->link)) continue;
        for (uint32_t i = 0; i < port->link->exit_count; i++) {
            const tac_pos exit = link_exit(port->link, i);
            const int64_t total = spend_on_link(flood->walk, spent, port->link, exit);
            if (total != FORBIDDEN) TRY(appear_on(flood, exit, total));
        }
    }
    return TAC_OK;
}

static bool sheet_has_cheaper(const struct sheet *sheet, tac_pos at, int64_t than) {
    struct pane *pane = pane_of(sheet, at);
    return pane && (int64_t)(*cell_in(pane, at) >> 32) < than;
}

NEVER_INLINE tac_status leave_by_rules(struct flood *flood, tac_pos at, int64_t spent,
                                       uint64_t **found) {
    const struct walk *walk = flood->walk;
    const struct steps *steps = steps_from(walk->costs->grid.topology, at);
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos to = after_step(at, *step);
        if (sheet_has_cheaper(flood->sheet, to, spent)) continue;
        const int64_t total = spend(walk, spent, tac__walk_step(walk, at, *step));
        if (total == FORBIDDEN) continue;
        const uint64_t offer = make_cell((uint64_t)total, (uint64_t)(total - spent),
                                         opposite_heading(heading_of(*step)));
        TRY(offer_cell(flood, to, offer, total > spent, found));
    }
    return TAC_OK;
}

/* Makes sure that every neighbour of a tile has a pane. */
NEVER_INLINE tac_status add_panes_around(const struct flood *flood, tac_pos at) {
    for (int32_t corner = 0; corner < 4; corner++) {
        const tac_pos beside = {at.x + (corner & 1 ? 1 : -1), at.y + (corner & 2 ? 1 : -1)};
        struct pane *pane;
        if (!*directory_entry(flood->sheet, beside)) TRY(add_masked_pane(flood, beside, &pane));
    }
    return TAC_OK;
}

/* What the steps from one bucket have in common. Each pair is for straight steps and diagonals. */
struct bucket {
    uint64_t offer;         /* after a free step, with no heading */
    uint64_t per_price[2];  /* what each point of price adds to that */
    uint32_t most_price[2]; /* that the budget still pays */
};

ALWAYS_INLINE struct bucket open_bucket(const struct walk *walk, uint64_t spent) {
    const struct ground *ground = &walk->costs->ground;
    const uint32_t left = (uint32_t)(walk->budget - spent),
                   factors[2] = {(uint32_t)ground->straight, (uint32_t)ground->diagonal};
    struct bucket bucket = {.offer = make_cell(spent, 0, 0)};
    for (int32_t i = 0; i < 2; i++) {
        bucket.per_price[i] = make_cell(factors[i], factors[i], 0) - make_cell(0, 0, 0);
        bucket.most_price[i] =
            (uint32_t)min64(factors[i] > 1 ? left / factors[i] : left, TOP_PRICE);
    }
    return bucket;
}

enum leaving { BY_RULES, BY_FOUR_PLANES, BY_EIGHT_PLANES };

/* A neighbour needs no branch: it is always written to the list, which grows only if it fell.
 * `own` is the tile's cell if its neighbours share its pane, and otherwise null. */
ALWAYS_INLINE uint64_t *leave_by_planes(const struct flood *flood, enum leaving leaving,
                                        bool has_free, const struct bucket *bucket, tac_pos at,
                                        uint64_t *own, uint64_t *found) {
    const tac_costs *costs = flood->walk->costs;
    const struct step_planes *planes = &costs->steps;
    const ptrdiff_t index = ground_index(&costs->ground, at);
    uint32_t shut = planes->shut ? planes->shut[index] : 0;
    if (leaving == BY_EIGHT_PLANES)
        shut |= ~(uint32_t)planes->headings[is_shifted(costs->grid.topology, at)];
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (leaving == BY_FOUR_PLANES && is_slanted(heading)) continue;
        const tac_pos by = heading_offset(heading), to = after_heading(at, heading);
        uint64_t *cell =
            own ? own + by.y * PATCH + by.x : cell_in(&cell_pane_of(flood->sheet, to)->pane, to);
        const uint32_t price = planes->prices[heading][index] | (shut & 1U << heading) << 8;
        const uint64_t refused = 0 - (uint64_t)(price > bucket->most_price[is_slanted(heading)]);
        const uint64_t offer = (bucket->offer + price * bucket->per_price[is_slanted(heading)] +
                                (uint32_t)opposite_heading(heading)) |
                               refused;
        const uint64_t before = *cell, total = offer | UINT32_MAX;
        *cell = better_cell(before, offer, !has_free || price);
        *found = total - UINT32_MAX + (uint32_t)((int32_t)pack_tile(at) + by.y * 0x10000 + by.x);
        found += total < before;
    }
    return found;
}

/* Settles some tiles of the current bucket, and queues what they find. */
ALWAYS_INLINE tac_status settle_tiles(struct flood *flood, enum leaving leaving, bool has_free) {
    const struct walk *walk = flood->walk;
    struct queue *queue = &flood->context->queue;
    const int64_t spent = queue->now;
    const struct bucket bucket = open_bucket(walk, (uint64_t)spent);
    const bool has_links = walk->costs->links.count, goes_on = has_free || spent < walk->budget;
    uint32_t batch[POPS_PER_BATCH];
    const uint32_t *end = batch + queue_pop_some(queue, batch, POPS_PER_BATCH);
    uint64_t findings[POPS_PER_BATCH * HEADINGS], *found = findings;
    for (const uint32_t *tile = batch; tile < end; tile++) {
        const tac_pos at = unpack_tile(*tile), origin = flood->sheet->origin;
        struct cell_pane *pane = cell_pane_of(flood->sheet, at);
        const uint32_t x = (uint32_t)(at.x - origin.x) % PATCH,
                       y = (uint32_t)(at.y - origin.y) % PATCH;
        uint64_t *cell = &pane->cells[y * PATCH + x];
        if ((int64_t)(*cell >> 32) != spent) continue;
        REQUIRE(spent < TAC_UNREACHABLE, TAC_ERR_OVERFLOW);
        pane->pane.tiles[0][y] |= (uint16_t)(1U << x);
        if (pane->halts[y] >> x & 1) continue;
        if (leaving == BY_RULES) {
            TRY(leave_by_rules(flood, at, spent, &found));
        } else if (goes_on && x - 1 < PATCH - 2 && y - 1 < PATCH - 2) {
            found = leave_by_planes(flood, leaving, has_free, &bucket, at, cell, found);
        } else if (goes_on) {
            TRY(add_panes_around(flood, at));
            found = leave_by_planes(flood, leaving, has_free, &bucket, at, NULL, found);
        }
        if (has_links) TRY(take_links(flood, at, spent));
    }
    for (const uint64_t *finding = findings; leaving == BY_RULES && finding < found; finding++)
        TRY(queue_finding(flood, *finding));
    if (leaving == BY_RULES) return TAC_OK;
    TRY(queue_reserve(queue, &flood->context->allocator, POPS_PER_BATCH * HEADINGS));
    struct queue in_registers = *queue;
    for (const uint64_t *finding = findings; finding < found; finding++)
        queue_push(&in_registers, (int64_t)(*finding >> 32), (uint32_t)*finding);
    queue_store_back(queue, &in_registers);
    return TAC_OK;
}

ALWAYS_INLINE tac_status drain_by(struct flood *flood, enum leaving leaving, bool has_free) {
    for (struct queue *queue = &flood->context->queue; queue->count;) {
        queue->now = queue_least(queue);
        TRY(settle_tiles(flood, leaving, has_free));
    }
    return TAC_OK;
}

static tac_status drain_queue(struct flood *flood) {
    const tac_costs *costs = flood->walk->costs;
    const uint32_t beyond_planes = NEEDS_FOOTPRINT | NEEDS_GUARDS | NEEDS_OVERSPEND | NEEDS_DRAINS;
    if ((flood->walk->needs | costs->needs) & beyond_planes || costs->dearest > TOP_PRICE)
        return drain_by(flood, BY_RULES, true);
    if (costs->grid.topology == TAC_SQUARE4)
        return has_free_steps(costs) ? drain_by(flood, BY_FOUR_PLANES, true)
                                     : drain_by(flood, BY_FOUR_PLANES, false);
    return has_free_steps(costs) ? drain_by(flood, BY_EIGHT_PLANES, true)
                                 : drain_by(flood, BY_EIGHT_PLANES, false);
}

static tac_status flood_sheet(struct flood *flood) {
    const struct walk *walk = flood->walk;
    tac_context *context = flood->context;
    if (!walk->starts) TRY(appear_on(flood, walk->at, 0));
    for (tac_pos at = BEFORE_FIRST_TILE; walk->starts && tac_set_next(walk->starts, &at);)
        TRY(appear_on(flood, at, 0));
    TRY(drain_queue(flood));
    if (!flood->drained_count) return TAC_OK;
    context->queue.now = walk->budget;
    for (uint32_t i = 0; i < flood->drained_count; i++)
        TRY(queue_finding(flood, (uint64_t)walk->budget << 32 |
                                     ((uint32_t *)context->scratch[SCRATCH_SEEDS].data)[i]));
    return drain_queue(flood);
}

tac_status tac__walk_by_buckets(tac_context *context, const struct walk *walk,
                                struct sheet *sheet) {
    struct flood flood = {context, walk, sheet,
                          .span = min64(dearest_move(walk->costs), walk->budget)};
    TRY(tac__open_sheet(sheet, SHEET_CELLS, sizeof(struct cell_pane), walk->at,
                        walk_radius(walk) + 1));
    TRY(start_taking_links(context, walk->costs, &flood.links));
    TRY(tac__queue_start(&context->queue, &context->allocator, (uint32_t)flood.span, 0));
    const tac_status status = flood_sheet(&flood);
    tac__queue_finish(&context->queue);
    stop_taking_links(&flood.links);
    TRY(status);
    ON_TIER(context->tier, unmask_cells)(walk, sheet);
    tac__bound_cells(sheet);
    return TAC_OK;
}
