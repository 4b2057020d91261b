#include "search/safest.h"
#include "base/digest.h"

struct safest {
    tac_context *context;
    const struct walk *walk;
    struct penalties penalties;
    struct distance_map *map;
    struct link_queue links;
    size_t waiting; /* in their pool, which is a heap */
    uint32_t settled;
    bool keeps_one; /* label for each pose, which is right unless the piece runs short */
    bool ran_short;
};

/* No two labels tie, so the order in which links are found does not show. */
static bool goes_first(const struct label *a, const struct label *b) {
    const uint64_t own = word_of_halves(a->cost, a->penalty),
                   other = word_of_halves(b->cost, b->penalty);
    if (own != other) return own < other;
    /* A start goes before any walk that comes to its tile. */
    return word_of_halves(a->pose, a->before + 1) < word_of_halves(b->pose, b->before + 1);
}

static tac_status add_label(struct safest *search, struct label label) {
    TRY(RESERVE_POOL(search->context, waiting_labels, search->waiting + (uint64_t)1));
    struct label *heap = search->context->pools.waiting_labels.items;
    size_t at = search->waiting++;
    for (; at && goes_first(&label, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = label;
    return TAC_OK;
}

static struct label take_label(struct safest *search) {
    struct label *heap = search->context->pools.waiting_labels.items;
    const size_t count = --search->waiting;
    const struct label first = heap[0], last = heap[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && goes_first(&heap[child + 1], &heap[child]);
        if (!goes_first(&heap[child], &last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* By a label that is settled, and so has no more penalty. */
static bool is_beaten(const struct safest *search, struct pose pose, int64_t cost) {
    struct page *page = page_of(search->map, pose.at);
    const uint64_t cell = page ? *state_cell_in(page, pose) : NO_CELL;
    return cell != NO_CELL && (search->keeps_one || cell_value(cell) <= cost);
}

/* From the label that was settled last. */
static tac_status extend_label(struct safest *search, const struct label *from, struct pose to,
                               struct fare fare) {
    const struct walk *walk = search->walk;
    if (fare.cost == FORBIDDEN || walk_meets(walk, walk->blocked, to.at)) return TAC_OK;
    const int64_t cost = spend(walk, from->cost, fare);
    search->ran_short |= cost == FORBIDDEN;
    if (cost == FORBIDDEN || is_beaten(search, to, cost)) return TAC_OK;
    const struct penalties *penalties = &search->penalties;
    const uint32_t more = same_tile(to.at, unpack_pose(from->pose).at)
                              ? 0
                              : penalties->cells[layout_index(penalties->layout, to.at.x, to.at.y)];
    return add_label(search, (struct label){from->penalty + more, (uint32_t)cost, pack_pose(to),
                                            search->settled - 1});
}

static tac_status leave_label(struct safest *search, const struct label *label) {
    const tac_costs *costs = search->walk->costs;
    const struct pose from = unpack_pose(label->pose);
    struct move moves[MOST_MOVES];
    const int32_t count = tac__list_moves(search->walk, from, moves);
    for (int32_t i = 0; i < count; i++)
        TRY(extend_label(search, label, moves[i].to, moves[i].fare));
    for (const struct port *port = first_port(&costs->links, PORT_ENTRY, from.at); port;
         port = next_port(port)) {
        const struct link *link = link_of(port);
        if (!tac__lowers_link(&search->links, link, from.state, label->cost)) continue;
        for (uint32_t i = 0; i < link->exit_count; i++) {
            const struct pose to = {link_exit(link, i), from.state};
            TRY(extend_label(search, label, to,
                             (struct fare){link_cost(&costs->ground, link, to.at), false}));
        }
    }
    return TAC_OK;
}

static int32_t layers_of(const struct walk *walk) { return max32(walk->gait.states, 1); }

static tac_status settle_label(struct safest *search, const struct label *label) {
    struct distance_map *map = search->map;
    const struct pose pose = unpack_pose(label->pose);
    struct page *page = page_of(map, pose.at);
    if (!page) {
        TRY(tac__add_cell_page(map, pose.at, &page));
        memset(((struct state_page *)page)->cells, 0xFF,
               (size_t)layers_of(search->walk) * sizeof(uint64_t[PATCH * PATCH]));
    }
    uint64_t *cell = state_cell_in(page, pose), *tile = cell_in(page, pose.at);
    const bool is_answer = (has_facing(map->gait) ? *cell : *tile) == NO_CELL;
    REQUIRE(label->penalty < TAC_UNREACHABLE && (!is_answer || label->cost < TAC_UNREACHABLE),
            TAC_ERR_OVERFLOW);
    REQUIRE(search->settled < low_bits(RANK_SHIFT), TAC_ERR_LIMIT);
    TRY(RESERVE(map->allocator, map->memory->labels, search->settled + 1));
    map->memory->labels.items[search->settled] = *label;
    *cell =
        cell_of(label->cost) | (*cell == NO_CELL ? search->settled : *cell & low_bits(RANK_SHIFT));
    if (*tile == NO_CELL) *tile = *cell;
    page->tiles[0][pose.at.y - page->corner.y] |= column_bit(pose.at.x - page->corner.x);
    search->settled++;
    return walk_halts_on(search->walk, pose.at) ? TAC_OK : leave_label(search, label);
}

static tac_status start_labels(struct safest *search, tac_pos at) {
    for (uint32_t states = (uint32_t)max32(search->walk->gait.starts, 1); states;
         states &= states - 1)
        TRY(add_label(search, (struct label){0, 0, pack_pose((struct pose){at, lowest_bit(states)}),
                                             NO_LABEL}));
    return TAC_OK;
}

static tac_status settle_labels(struct safest *search) {
    const struct walk *walk = search->walk;
    struct distance_map *map = search->map;
    TRY(tac__give_links_states(&search->links));
    TRY(tac__open_map(map, FORM_CELLS, state_page_body(layers_of(walk)), walk->at,
                      walk_radius(walk)));
    map->gait = walk->gait;
    map->has_labels = true;
    map->most_cost = TAC_UNREACHABLE - 1;
    if (!walk->starts) TRY(start_labels(search, walk->at));
    for (tac_pos at = BEFORE_FIRST_TILE; walk->starts && tac_set_next(walk->starts, &at);)
        TRY(start_labels(search, at));
    while (search->waiting && !(search->keeps_one && search->ran_short)) {
        const struct label label = take_label(search);
        if (!is_beaten(search, unpack_pose(label.pose), label.cost))
            TRY(settle_label(search, &label));
    }
    return TAC_OK;
}

tac_status tac__search_safest(tac_context *context, const struct walk *walk,
                              struct penalties penalties, struct distance_map *map) {
    const struct mover mover = {.costs = walk->costs, .size = walk->size};
    context->used |= TAC_METHOD_BUCKETS;
    /* A budget that could cross the map may be there only to set no limit. */
    for (bool keeps_one = walk_radius(walk) >= map->grid->width + map->grid->height;;
         keeps_one = false) {
        struct safest search = {context, walk, penalties, map, .keeps_one = keeps_one};
        TRY(tac__start_link_queue(context, &mover, walk->budget, &search.links));
        const tac_status status = settle_labels(&search);
        stop_link_queue(&search.links);
        if (status < 0 || !keeps_one || !search.ran_short) return status;
        tac__empty_map(map);
    }
}
