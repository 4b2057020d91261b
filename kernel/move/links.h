/* The links of a cost map, found by their id or by a tile at either end. */
#ifndef TAC_MOVE_LINKS_H
#define TAC_MOVE_LINKS_H

#include "move/ground.h"

enum port_kind { PORT_ENTRY, PORT_EXIT, PORT_ID };
enum { PORT_INDEX_BITS = 30, MOST_PORTS = (1 << PORT_INDEX_BITS) - 1 };

/* One way to find a link. The ports of all links hang in the chains of one hash table. */
struct port {
    struct port *next, **held_by;
    uint32_t key;                               /* a packed tile, or the id */
    uint32_t kind : 2, index : PORT_INDEX_BITS; /* among the ports of its link */
};

struct link {
    uint32_t number; /* below the count of links, so that a search can keep an array by link */
    int32_t cost;
    bool pays_exit;
    bool is_copy; /* it lies in `copies`, and has no allocation of its own */
    uint32_t entry_count, exit_count;
    struct port ports[]; /* the entries, the exits, then the id */
};

static inline const struct link *link_of(const struct port *port) {
    return (const struct link *)((const char *)(port - port->index) - offsetof(struct link, ports));
}

struct links {
    uint32_t count;
    int32_t dearest;        /* no link's own cost is higher */
    struct bitmap tiles[2]; /* by PORT_ENTRY and PORT_EXIT, once there has been a link */
    struct box boxes[2];    /* round those, and maybe round some that are gone */
    uint64_t port_count;
    uint32_t shift; /* of a hash, to a chain */
    struct buffer chains, list, bits, copies;
};

static inline struct port **chain_of(const struct links *links, uint32_t kind, uint32_t key) {
    const uint64_t hash = ((uint64_t)kind << 32 | key) * UINT64_C(0x9E3779B97F4A7C15);
    return (struct port **)links->chains.data + (hash >> links->shift);
}

static inline struct port *find_port(struct port *port, uint32_t kind, uint32_t key) {
    while (port && (port->kind != kind || port->key != key)) port = port->next;
    return port;
}

/* These two go through the links that have a tile of the grid as an entry, or as an exit. The
 * order depends on past edits, so no answer may depend on it. */
static inline const struct port *first_port(const struct links *links, enum port_kind kind,
                                            tac_pos at) {
    if (!links->count || !bitmap_get(links->tiles[kind], at)) return NULL;
    return find_port(*chain_of(links, kind, pack_tile(at)), kind, pack_tile(at));
}
static inline const struct port *next_port(const struct port *port) {
    return find_port(port->next, port->kind, port->key);
}

/* By number. */
static inline struct link **link_list(const struct links *links) { return links->list.data; }

static inline tac_pos link_entry(const struct link *link, uint32_t index) {
    return unpack_tile(link->ports[index].key);
}
static inline tac_pos link_exit(const struct link *link, uint32_t index) {
    return unpack_tile(link->ports[link->entry_count + index].key);
}

/* The cost of taking a link to one of its exits, or FORBIDDEN. */
static inline int32_t link_cost(const struct ground *ground, const struct link *link,
                                tac_pos exit) {
    const uint8_t cell = ground->cells[ground_index(ground, exit)];
    if ((ground->pairs ? ground->least_into[cell] : cell) == TAC_BLOCKED) return FORBIDDEN;
    return link->cost + (link->pays_exit ? cell * ground->straight : 0);
}

/* Whether a link joins two tiles of the grid. Lowers *cost, which may be FORBIDDEN, to the
 * cheapest. At worst it reads the links that leave `from` once. */
bool tac__try_links(const struct links *links, const struct ground *ground, tac_pos from,
                    tac_pos to, int32_t *cost);

/* Replaces the links with copies of some others. After a failure they are as they were. */
tac_status tac__copy_links(struct links *links, const struct links *others, const tac_grid *grid);

void tac__release_links(const struct links *links, const tac_allocator *allocator);

#endif
