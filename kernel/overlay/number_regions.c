/* Joins parts into regions by union-find. A region's leader is the part with its first tile. */
#include "base/sort.h"
#include "overlay/regions.h"

static uint32_t leader_of(struct region_part *parts, uint32_t part) {
    while (parts[part].leader != part) {
        parts[part].leader = parts[parts[part].leader].leader;
        part = parts[part].leader;
    }
    return part;
}

static void join_parts(struct region_part *parts, uint32_t one, uint32_t other) {
    one = leader_of(parts, one);
    other = leader_of(parts, other);
    if (parts[one].first < parts[other].first) parts[other].leader = one;
    else parts[one].leader = other;
}

/* Joins a cell to the next one past its bottom or right side, if there is one. */
static void join_cells(const tac_regions *regions, tac_pos at, int32_t side) {
    const tac_grid *grid = &regions->grid;
    const struct region_cell *cell = region_cell_at(regions, at);
    /* Past an edge, that side has no open tile. */
    if (!cell->runs[side]) return;
    const tac_pos corner = cell_corner(at);
    tac_pos beyond = at;
    if (side == RIM_RIGHT) beyond.x = corner.x + CELL_PITCH < grid->width ? at.x + 1 : 0;
    else beyond.y = corner.y + CELL_PITCH < grid->height ? at.y + 1 : 0;
    const struct region_cell *next = region_cell_at(regions, beyond);
    for (uint32_t runs = cell->runs[side] | next->runs[side ^ 2]; runs; runs &= runs - 1)
        join_parts(regions->parts.items,
                   cell->first_part +
                       cell->labels[side_place(grid, corner, side, lowest_bit(runs))] - 1,
                   next->first_part + next->labels[rim_place(side ^ 2, lowest_bit(runs))] - 1);
}

/* The part of an entry or exit that can be used, or null. */
static const struct region_part *part_of_port(const tac_regions *regions, const tac_costs *costs,
                                              const struct link *link, uint32_t port) {
    const tac_pos at = unpack_tile(link->ports[port].key);
    return port < link->entry_count || link_cost(&costs->ground, link, at) != FORBIDDEN
               ? part_at(regions, at)
               : NULL;
}

/* A link joins all the ends that can be used, if there are some of each kind. */
static void join_link(const tac_regions *regions, const tac_costs *costs, const struct link *link) {
    struct region_part *parts = regions->parts.items;
    const uint32_t ports = link->entry_count + link->exit_count;
    const struct region_part *entry = NULL, *exit = NULL;
    for (uint32_t i = 0; !entry && i < link->entry_count; i++)
        entry = part_of_port(regions, costs, link, i);
    for (uint32_t i = link->entry_count; !exit && i < ports; i++)
        exit = part_of_port(regions, costs, link, i);
    for (uint32_t i = 0; entry && exit && i < ports; i++) {
        const struct region_part *part = part_of_port(regions, costs, link, i);
        if (part) join_parts(parts, (uint32_t)(entry - parts), (uint32_t)(part - parts));
    }
}

static void join_all_parts(const tac_regions *regions, const tac_costs *costs) {
    const int32_t across = cells_for(regions->grid.width), down = cells_for(regions->grid.height);
    for (uint32_t i = 0; i < regions->parts_used; i++) regions->parts.items[i].leader = i;
    for (tac_pos at = {0, 0}; at.y < down; at.y++) {
        for (at.x = 0; at.x < across; at.x++) {
            join_cells(regions, at, RIM_RIGHT);
            join_cells(regions, at, RIM_BOTTOM);
        }
    }
    for (uint32_t i = 0; i < costs->links.count; i++)
        join_link(regions, costs, link_list(&costs->links)[i]);
}

tac_status tac__number_regions(tac_regions *regions, const tac_costs *costs) {
    struct region_part *parts = regions->parts.items;
    join_all_parts(regions, costs);
    /* The room for the sizes first sorts the leaders. A part that is not in use has no tiles. */
    regions->count = 0;
    TRY(RESERVE(&regions->grid.allocator, regions->sizes,
                regions->parts.buffer.size / sizeof *parts));
    uint64_t *sizes = regions->sizes.items;
    for (uint32_t i = 0; i < regions->parts_used; i++)
        if (parts[i].size && parts[i].leader == i)
            sizes[regions->count++] = (uint64_t)parts[i].first << 32 | i;
    tac__sort_words(sizes, regions->count);
    for (uint32_t i = 0; i < regions->count; i++) {
        parts[(uint32_t)sizes[i]].region = i + 1;
        sizes[i] = 0;
    }
    for (uint32_t i = 0; i < regions->parts_used; i++) {
        parts[i].region = parts[leader_of(parts, i)].region;
        if (parts[i].size) sizes[parts[i].region - 1] += parts[i].size;
    }
    return TAC_OK;
}
