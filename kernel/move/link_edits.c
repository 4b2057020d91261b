/* Adding, replacing and removing links. */
#include "base/sized.h"
#include "move/costs.h"

static uint32_t ports_of(const struct link *link) {
    return link->entry_count + link->exit_count + 1;
}
static uint64_t link_size(uint32_t ports) {
    return sizeof(struct link) + (uint64_t)ports * sizeof(struct port);
}

static void release_link(const tac_allocator *allocator, struct link *link) {
    if (!link->is_copy) tac__release(allocator, link, link_size(ports_of(link)));
}

void tac__release_links(const struct links *links, const tac_allocator *allocator) {
    for (uint32_t i = 0; i < links->count; i++) release_link(allocator, link_list(links)[i]);
    release_buffer(allocator, &links->copies);
    release_buffer(allocator, &links->chains);
    release_buffer(allocator, &links->list);
    release_buffer(allocator, &links->bits);
}

static void hang_ports(struct links *links, struct link *link) {
    for (struct port *port = link->ports; port < link->ports + ports_of(link); port++) {
        port->held_by = chain_of(links, port->kind, port->key);
        port->next = *port->held_by;
        if (port->next) port->next->held_by = &port->next;
        *port->held_by = port;
        if (port->kind == PORT_ID) continue;
        bitmap_put(links->tiles[port->kind], unpack_tile(port->key));
        links->boxes[port->kind] =
            box_join(links->boxes[port->kind], tile_box(unpack_tile(port->key)));
    }
}

static void drop_link(struct links *links, const tac_allocator *allocator, struct link *link) {
    for (const struct port *port = link->ports; port < link->ports + ports_of(link); port++) {
        *port->held_by = port->next;
        if (port->next) port->next->held_by = port->held_by;
        if (port->kind != PORT_ID && !first_port(links, port->kind, unpack_tile(port->key)))
            bitmap_drop(links->tiles[port->kind], unpack_tile(port->key));
    }
    struct link *last = link_list(links)[--links->count];
    last->number = link->number;
    link_list(links)[link->number] = last;
    links->port_count -= ports_of(link);
    if (!links->count) links->dearest = 0;
    release_link(allocator, link);
}

static struct link *find_link(const struct links *links, uint32_t id) {
    const struct port *port =
        links->count ? find_port(*chain_of(links, PORT_ID, id), PORT_ID, id) : NULL;
    return port ? link_list(links)[link_of(port)->number] : NULL;
}

/* Makes room for so many links in all, with a chain for each of their ports. */
static tac_status reserve_links(struct links *links, const tac_grid *grid, uint64_t count,
                                uint64_t ports) {
    TRY(tac__reserve_filled(&grid->allocator, &links->bits, 2 * (uint64_t)bitmap_size(grid), 0));
    links->tiles[PORT_ENTRY] = bitmap_over(links->bits.data, grid);
    links->tiles[PORT_EXIT] = bitmap_over((char *)links->bits.data + bitmap_size(grid), grid);
    TRY(reserve(&grid->allocator, &links->list, count * sizeof(struct link *)));
    const int32_t chain_bits = highest_bit(ports) + 1;
    const uint64_t size = (uint64_t)sizeof(struct port *) << chain_bits;
    if (size <= links->chains.size) return TAC_OK;
    TRY(tac__reserve_filled(&grid->allocator, &links->chains, size, 0));
    links->shift = (uint32_t)(64 - chain_bits);
    for (uint32_t i = 0; i < links->count; i++) hang_ports(links, link_list(links)[i]);
    return TAC_OK;
}

tac_status tac__copy_links(struct links *links, const struct links *others, const tac_grid *grid) {
    if (others->count) TRY(reserve_links(links, grid, others->count, others->port_count));
    const uint64_t size =
        others->count * (uint64_t)sizeof(struct link) + others->port_count * sizeof(struct port);
    struct buffer larger = {NULL, 0};
    if (size > links->copies.size)
        TRY(reserve(&grid->allocator, &larger, size + links->copies.size));
    while (links->count) drop_link(links, &grid->allocator, link_list(links)[links->count - 1]);
    if (larger.data) {
        release_buffer(&grid->allocator, &links->copies);
        links->copies = larger;
    }
    for (char *next = links->copies.data; links->count < others->count; links->count++) {
        const struct link *other = link_list(others)[links->count];
        const size_t bytes = (size_t)link_size(ports_of(other));
        struct link *link = link_list(links)[links->count] = memcpy(next, other, bytes);
        link->is_copy = true;
        hang_ports(links, link);
        next += bytes;
    }
    links->port_count = others->port_count;
    links->dearest = others->dearest;
    memcpy(links->boxes, others->boxes, sizeof links->boxes);
    return TAC_OK;
}

static tac_status check_link_tiles(const tac_grid *grid, const tac_pos *tiles, uint32_t count) {
    REQUIRE(count, TAC_ERR_EMPTY);
    REQUIRE(tiles, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_LINK_TILES, TAC_ERR_LIMIT);
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(on_grid(grid, wrapped(grid, tiles[i])), TAC_ERR_OUTSIDE);
    return TAC_OK;
}

static tac_status read_link(const tac_costs *costs, const tac_link *given, tac_link *link) {
    TRY(READ_FLAGGED(tac_link, exit_count, given, link, TAC_LINK_PAYS_EXIT));
    if (!link->exits && !link->exit_count) {
        link->exits = link->entries;
        link->exit_count = link->entry_count;
    }
    TRY(check_link_tiles(&costs->grid, link->entries, link->entry_count));
    TRY(check_link_tiles(&costs->grid, link->exits, link->exit_count));
    REQUIRE(link->cost <= TAC_MAX_LINK_COST, TAC_ERR_LIMIT);
    return link->flags && costs->ground.pairs ? TAC_ERR_UNSUPPORTED : TAC_OK;
}

static void copy_link(struct link *made, const tac_grid *grid, const tac_link *link) {
    *made = (struct link){.cost = (int32_t)link->cost,
                          .pays_exit = link->flags & TAC_LINK_PAYS_EXIT,
                          .entry_count = link->entry_count,
                          .exit_count = link->exit_count};
    const uint32_t entries = link->entry_count, tiles = entries + link->exit_count;
    for (uint32_t i = 0; i <= tiles; i++) {
        struct port *port = &made->ports[i];
        *port = i < entries ? (struct port){.kind = PORT_ENTRY,
                                            .key = pack_tile(wrapped(grid, link->entries[i]))}
                : i < tiles
                    ? (struct port){.kind = PORT_EXIT,
                                    .key = pack_tile(wrapped(grid, link->exits[i - entries]))}
                    : (struct port){.kind = PORT_ID, .key = link->id};
        port->index = i & MOST_PORTS;
    }
}

tac_status tac_costs_set_link(tac_costs *costs, const tac_link *link) {
    REQUIRE(costs, TAC_ERR_NULL);
    tac_link wanted;
    TRY(read_link(costs, link, &wanted));
    struct links *links = &costs->links;
    struct link *old = find_link(links, wanted.id);
    REQUIRE(!old || wanted.id, TAC_ERR_DUPLICATE_ID);
    REQUIRE(old || links->count < TAC_MAX_LINKS, TAC_ERR_LIMIT);
    const uint32_t ports = wanted.entry_count + wanted.exit_count + 1;
    TRY(reserve_links(links, &costs->grid, links->count + (uint64_t)1, links->port_count + ports));
    struct link *made = tac__allocate(&costs->grid.allocator, link_size(ports));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    copy_link(made, &costs->grid, &wanted);
    if (old) drop_link(links, &costs->grid.allocator, old);
    for (int32_t kind = 0; !links->count && kind < 2; kind++) links->boxes[kind] = NO_BOX;
    made->number = links->count++;
    link_list(links)[made->number] = made;
    links->port_count += ports;
    links->dearest = max32(links->dearest, made->cost);
    hang_ports(links, made);
    tac__log_link(costs, made, true);
    tac__survey_needs(costs);
    return TAC_OK;
}

tac_status tac_costs_remove_link(tac_costs *costs, uint32_t id) {
    REQUIRE(costs, TAC_ERR_NULL);
    struct link *link = find_link(&costs->links, id);
    REQUIRE(link, TAC_ERR_UNKNOWN_ID);
    tac__log_link(costs, link, false);
    drop_link(&costs->links, &costs->grid.allocator, link);
    tac__survey_needs(costs);
    return TAC_OK;
}

/* Whether a link has the tile of a port as an exit, given the first port there. Either the link's
 * exits or the tile's links may be many, so it reads both until the shorter list ends. */
static bool leads_to(const struct link *link, const struct port *exit) {
    const struct port *own = link->ports + link->entry_count, *end = own + link->exit_count;
    for (; exit && own < end; exit = next_port(exit), own++)
        if (own->key == exit->key || link_of(exit) == link) return true;
    return false;
}

bool tac__try_links(const struct links *links, const struct ground *ground, tac_pos from,
                    tac_pos to, int32_t *cost) {
    const struct port *exit = same_tile(from, to) ? NULL : first_port(links, PORT_EXIT, to);
    if (!exit) return false;
    bool linked = false;
    const struct link *link = NULL;
    for (const struct port *entry = first_port(links, PORT_ENTRY, from); entry;
         entry = next_port(entry)) {
        /* A link may list a tile many times, and those ports hang together. */
        if (link_of(entry) == link) continue;
        link = link_of(entry);
        if (!leads_to(link, exit)) continue;
        linked = true;
        /* Without its sign, FORBIDDEN is dearer than any cost. */
        const int32_t offer = link_cost(ground, link, to);
        if ((uint32_t)offer < (uint32_t)*cost) *cost = offer;
    }
    return linked;
}
