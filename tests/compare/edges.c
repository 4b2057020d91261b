/* Random edges and links, each set twice: for the library and for the reference. */
#include "compare.h"

/* Kernels are chosen by the kinds of edge that a map has, so a map often has only one. */
enum style { WALLS, DOORS, ROADS, RIVERS, DEAR_DOORS, FREE_ROADS, ANY_EDGE, STYLES };

static uint32_t random_edge(struct dice *dice, enum style style, int unit) {
    const int units = unit * (1 + noise(dice, 3));
    const uint32_t regular = (uint32_t)(units < TAC_BLOCKED ? units : unit);
    const uint32_t either = noise(dice, 2) ? TAC_EDGE_ADD : TAC_EDGE_SET;
    switch (style) {
    case WALLS: return TAC_EDGE_CLOSED;
    case DOORS: return noise(dice, 2) ? TAC_EDGE_CLOSED : TAC_EDGE_ADD | regular;
    case ROADS:
        return TAC_EDGE_SET | (noise(dice, 2) ? 1 : regular);
        /* One free step would keep most kernels off the whole map. */
    case RIVERS:
        return either | TAC_EDGE_DRAINS |
               (noise(dice, either == TAC_EDGE_SET ? 200 : 2) ? regular : 0);
    /* With the terrain's cost, these pass what a byte holds. */
    case DEAR_DOORS: return TAC_EDGE_ADD | (uint32_t)(254 - noise(dice, 5));
    case FREE_ROADS: return either;
    default: break;
    }
    if (!noise(dice, 4)) return either | (uint32_t)noise(dice, TAC_BLOCKED);
    return noise(dice, 8) ? random_edge(dice, (enum style)noise(dice, ANY_EDGE), unit)
                          : TAC_EDGE_NONE;
}

static enum style random_style(struct dice *dice) {
    return (enum style)(one_in(dice, 2) ? roll(dice, STYLES)
                                        : PICK(dice, int, WALLS, DOORS, ANY_EDGE));
}

static bool has_direction(const struct arena *arena, tac_direction direction) {
    tac_pos to;
    return tac_step(arena->shape.topology, (tac_pos){0, 0}, direction, &to) == TAC_OK;
}

static tac_direction random_direction(struct arena *arena) {
    tac_direction direction;
    do direction = TAC_NORTH + noise(arena->dice, 8);
    while (!has_direction(arena, direction));
    return direction;
}

/* Returns whether the step stays on the grid. */
static bool put_edge(struct twin_map *twin, tac_pos from, tac_direction direction, uint32_t edge) {
    tac_pos to;
    MUST(tac_step(twin->map.grid.topology, from, direction, &to));
    if (!ref_inside(twin->map.grid, to)) return false;
    ref_set_edge(&twin->map, from, to, edge);
    return true;
}

static void set_edge(struct twin_map *twin, tac_pos from, tac_direction direction, uint32_t edge) {
    const tac_status expected = put_edge(twin, from, direction, edge) ? TAC_OK : TAC_ERR_OUTSIDE;
    CHECK(RETRY(tac_costs_set_edge(twin->costs, from, direction, edge)) == expected);
}

static void scatter_edges(struct arena *arena, struct twin_map *twin, enum style style, int count) {
    const int both_ways_percent = PICK(arena->dice, int, 100, 50, 0);
    for (int i = 0; i < count; i++) {
        const tac_pos from = map_tile(arena, twin, i < 8 ? 80 : 0);
        const tac_direction direction = random_direction(arena);
        uint32_t edge = random_edge(arena->dice, style, twin->unit);
        if (noise(arena->dice, 100) < both_ways_percent) edge |= TAC_EDGE_BOTH_WAYS;
        set_edge(twin, from, direction, edge);
    }
}

static void import_edges(struct arena *arena, struct twin_map *twin, tac_direction direction,
                         enum style style, int percent) {
    uint16_t *cells = ref_allocate(ref_size(arena->shape), sizeof *cells);
    const uint32_t both_ways = one_in(arena->dice, 2) ? TAC_EDGE_BOTH_WAYS : 0;
    REF_EACH_TILE(arena->shape, at) {
        const uint32_t edge = noise(arena->dice, 100) < percent
                                  ? random_edge(arena->dice, style, twin->unit) | both_ways
                                  : TAC_EDGE_NONE;
        cells[ref_index(arena->shape, at)] = (uint16_t)edge;
        put_edge(twin, at, direction, edge);
    }
    MUST(tac_costs_import_edges(twin->costs, direction, AS_CELLS(arena->shape, cells)));
    free(cells);
}

static void add_edges(struct arena *arena, struct twin_map *twin) {
    struct dice *dice = arena->dice;
    const int tiles = arena->shape.width * arena->shape.height;
    const enum style style = random_style(dice);
    for (int imports = PICK(dice, int, 0, 0, 0, 1, 3); imports > 0; imports--) {
        const tac_direction direction = random_direction(arena);
        import_edges(arena, twin, direction, style, PICK(dice, int, 10, 2, 40, 100));
    }
    scatter_edges(arena, twin, style,
                  fewer(PICK(dice, int, 1, 6, tiles / 16, tiles / 4, tiles), 12));
}

static void clear_edges(struct arena *arena, struct twin_map *twin) {
    const bool imports = one_in(arena->dice, 2);
    for (tac_direction direction = TAC_NORTH; direction <= TAC_NORTH_WEST; direction++) {
        if (!has_direction(arena, direction)) continue;
        if (imports) import_edges(arena, twin, direction, WALLS, 0);
        else
            REF_EACH_TILE(arena->shape, at)
                if (tac_costs_get_edge(twin->costs, at, direction))
                    set_edge(twin, at, direction, TAC_EDGE_NONE);
    }
    /* Whatever was passed over must be gone as well. */
    free(twin->map.edges);
    twin->map.edges = NULL;
}

/* Some are tiles of other links, so that links chain and share their ends. */
static const tac_pos *link_tiles(struct arena *arena, const struct twin_map *twin, uint32_t count,
                                 int near_percent) {
    tac_pos *tiles = arena_memory(arena, count, sizeof *tiles);
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = map_tile(arena, twin, i ? 10 : near_percent);
        if (arena->shape.wraps_x && !noise(arena->dice, 4)) tiles[i].x -= arena->shape.width;
        if (!twin->map.link_count || noise(arena->dice, 4)) continue;
        const tac_link *other = &twin->links[noise(arena->dice, twin->map.link_count)];
        tiles[i] = other->exits && noise(arena->dice, 2) ? other->exits[0] : other->entries[0];
    }
    return tiles;
}

void set_random_link(struct arena *arena, struct twin_map *twin) {
    struct dice *dice = arena->dice;
    tac_link link = {.size = sizeof link};
    link.id = (uint32_t)roll(dice, MOST_LINKS) * 0x0AAAAAABU;
    link.cost =
        (uint32_t)(one_in(dice, 4) ? PICK(dice, int, 1, 5, 17, 253, 254, 256, TAC_MAX_LINK_COST)
                                   : roll(dice, 4) * twin->unit % TAC_BLOCKED * twin->map.straight %
                                         TAC_MAX_LINK_COST);
    if (!twin->map.pairs && one_in(dice, 3)) link.flags = TAC_LINK_PAYS_EXIT;
    link.entry_count = PICK(dice, uint32_t, 2, 1, 1, 2, 3, 6, 30);
    link.entries = link_tiles(arena, twin, link.entry_count, 70);
    if (link.entry_count == 1 ? !one_in(dice, 8) : one_in(dice, 3)) {
        link.exit_count = PICK(dice, uint32_t, 1, 1, 1, 2, 6, 30);
        link.exits = link_tiles(arena, twin, link.exit_count, 20);
    }
    int place = 0;
    while (place < twin->map.link_count && twin->links[place].id != link.id) place++;
    const bool is_refused = !link.id && place < twin->map.link_count;
    CHECK(RETRY(tac_costs_set_link(twin->costs, &link)) ==
          (is_refused ? TAC_ERR_DUPLICATE_ID : TAC_OK));
    if (is_refused) return;
    twin->links[place] = link;
    if (place == twin->map.link_count) twin->map.link_count++;
}

static void remove_link(struct arena *arena, struct twin_map *twin) {
    tac_link *link = &twin->links[noise(arena->dice, twin->map.link_count)];
    CHECK(tac_costs_remove_link(twin->costs, link->id) == TAC_OK);
    CHECK(tac_costs_remove_link(twin->costs, link->id) == TAC_ERR_UNKNOWN_ID);
    *link = twin->links[--twin->map.link_count];
}

void add_edges_and_links(struct arena *arena, struct twin_map *twin) {
    if (roll(arena->dice, 5) >= 3) add_edges(arena, twin);
    if (!one_in(arena->dice, 5)) return;
    for (int links = fewer(PICK(arena->dice, int, 1, 1, 2, 5, 30), 5); links > 0; links--)
        set_random_link(arena, twin);
}

void edit_edges_and_links(struct arena *arena, struct twin_map *twin) {
    struct dice *dice = arena->dice;
    if (one_in(dice, twin->map.edges ? 2 : 8)) {
        const enum style style = random_style(dice);
        scatter_edges(arena, twin, style, PICK(dice, int, 1, 3, 20));
    }
    if (one_in(dice, 16)) add_edges(arena, twin);
    if (one_in(dice, twin->map.link_count ? 2 : 12)) set_random_link(arena, twin);
    if (twin->map.link_count && one_in(dice, 3)) remove_link(arena, twin);
    if (twin->map.edges && one_in(dice, 6)) clear_edges(arena, twin);
    if (one_in(dice, 6))
        while (twin->map.link_count) remove_link(arena, twin);
}
