/* Cost maps: their life and their public calls. */
#include "move/costs.h"
#include "base/sized.h"

static tac_status read_step_rules(const tac_grid *grid, const tac_costs_options *given,
                                  struct ground *ground) {
    *ground = (struct ground){.stride = ground_stride(grid), .straight = 1, .diagonal = 1};
    if (!given) return TAC_OK;
    tac_costs_options options;
    TRY(READ_FLAGGED(tac_costs_options, corners, given, &options, 0));
    REQUIRE(options.corners <= TAC_CORNERS_BOTH_OPEN, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(options.straight <= TAC_MAX_FACTOR && options.diagonal <= TAC_MAX_FACTOR,
            TAC_ERR_LIMIT);
    REQUIRE(grid->topology == TAC_SQUARE8 ||
                (options.straight <= 1 && options.diagonal <= 1 && !options.corners),
            TAC_ERR_UNSUPPORTED);
    ground->straight = max32((int32_t)options.straight, 1);
    ground->diagonal = max32((int32_t)options.diagonal, 1);
    ground->corners = options.corners;
    return TAC_OK;
}

static void place_pairs(tac_costs *costs, uint8_t *pairs, const uint8_t *table, size_t kinds) {
    costs->ground.pairs = memset(pairs, TAC_BLOCKED, costs->pairs_size);
    uint8_t *least_into = pairs + kinds * PAIR_ROW;
    costs->ground.least_into = least_into;
    for (size_t i = 0; i < kinds * kinds; i++) {
        least_into[i % kinds] = (uint8_t)min32(least_into[i % kinds], table[i]);
        pairs[i / kinds * PAIR_ROW + i % kinds] = table[i];
        costs->cheapest_pair = min32(costs->cheapest_pair, table[i]);
        if (table[i] != TAC_BLOCKED) costs->dearest_pair = max32(costs->dearest_pair, table[i]);
    }
}

static uint8_t flanks_of(tac_topology topology, int32_t form, struct step step) {
    const tac_pos from = sample_tile(topology, form), to = after_step(from, step);
    const struct steps *steps = tac__steps(topology, form);
    uint32_t flanks = 0;
    for (int32_t i = 0; i < steps->count; i++)
        if (tile_distance(topology, after_step(from, steps->step[i]), to) == 1)
            flanks |= 1U << heading_of(steps->step[i]);
    return (uint8_t)flanks;
}

/* Until a map has prices of its own, a step's price is the cell that it enters. */
static void point_steps_at_cells(tac_costs *costs) {
    struct step_planes *planes = &costs->steps;
    planes->common_factor = common_divisor(costs->ground.straight, costs->ground.diagonal);
    for (int32_t form = 0; form < 2; form++) {
        const struct steps *steps = tac__steps(costs->grid.topology, form);
        for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
            const int32_t heading = heading_of(*step);
            planes->headings[form] |= (uint8_t)(1 << heading);
            planes->prices[heading] = costs->cells + ground_offset(&costs->ground, *step);
            planes->flanks[form][heading] = flanks_of(costs->grid.topology, form, *step);
            planes->factors[heading] = factor_of(&costs->ground, *step);
        }
    }
}

/* Makes a map whose cells are all blocked, and from which nothing is derived yet. */
static tac_status allocate_costs(const tac_grid *grid, const tac_costs_options *options,
                                 const uint8_t *pairs, size_t kinds, tac_costs **costs) {
    struct ground ground;
    TRY(read_step_rules(grid, options, &ground));
    const size_t header_size = (sizeof(tac_costs) + 63) / 64 * 64;
    const size_t table_size =
        pairs ? (kinds + 1) * PAIR_ROW : blocks_with_margin(grid) * sizeof(struct cost_block);
    const size_t size = header_size + table_size + ground_size(grid) + 2 * PLANE_SLACK;
    tac_costs *made = tac__allocate(&grid->allocator, size);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = (tac_costs){.grid = *grid,
                        .ground = ground,
                        .cheapest_pair = TAC_BLOCKED,
                        .pairs_size = pairs ? table_size : 0,
                        .size = size};
    uint8_t *table = memset((uint8_t *)made + header_size, TAC_BLOCKED, size - header_size);
    if (pairs) place_pairs(made, table, pairs, kinds);
    else made->blocks = made->own_blocks = (void *)table;
    made->cells = table + table_size + PLANE_SLACK + ground_origin(grid);
    made->ground.cells = made->cells;
    point_steps_at_cells(made);
    if (tac__lay_out_planes(made, false, false) < 0) {
        tac_costs_destroy(made);
        return TAC_ERR_NO_MEMORY;
    }
    *costs = made;
    return TAC_OK;
}

tac_status tac_costs_create(const tac_grid *grid, const tac_costs_options *options,
                            tac_costs **costs) {
    REQUIRE(grid && costs, TAC_ERR_NULL);
    TRY(allocate_costs(grid, options, NULL, 0, costs));
    for (int32_t y = 0; y < grid->height; y++)
        memset((*costs)->cells + y * ground_stride(grid), 1, (size_t)grid->width);
    tac__derive_all(*costs);
    return TAC_OK;
}

static tac_costs *costs_of(struct follower *follower) {
    return (tac_costs *)((char *)follower - offsetof(tac_costs, follower));
}

/* A Screeps exit is free only from inside its room, so no route may run along it for nothing. */
static uint8_t cell_of_tile(const tac_costs *costs, const tac_terrain *terrain, tac_pos at) {
    const uint8_t cell = costs->cell_of_kind[*kind_at(terrain, at)];
    return cell || !terrain->kind_of_step || costs->ground.pairs
               ? cell
               : costs->cell_of_kind[terrain->kind_of_step(terrain->owner, at, at)];
}

static void take_terrain_tile(struct follower *follower, tac_pos at) {
    tac_costs *costs = costs_of(follower);
    tac__put_cell(costs, at, cell_of_tile(costs, follower->terrain, at));
}

static void take_whole_terrain(struct follower *follower) {
    tac_costs *costs = costs_of(follower);
    for (int32_t y = 0; y < costs->grid.height; y++) {
        const uint8_t *kinds = kind_at(follower->terrain, (tac_pos){0, y});
        uint8_t *cells = costs->cells + y * costs->ground.stride;
        for (int32_t x = 0; x < costs->grid.width; x++) cells[x] = costs->cell_of_kind[kinds[x]];
        for (int32_t x = 0; follower->terrain->kind_of_step && x < costs->grid.width; x++)
            cells[x] = cell_of_tile(costs, follower->terrain, (tac_pos){x, y});
    }
    tac__derive_all(costs);
}

static tac_status create_follower(tac_terrain *terrain, const uint8_t *table, uint32_t count,
                                  bool by_pair, const tac_costs_options *options,
                                  tac_costs **costs) {
    REQUIRE(terrain && table && costs, TAC_ERR_NULL);
    const uint32_t kinds = terrain->kind_count;
    REQUIRE(count == (by_pair ? kinds * kinds : kinds), TAC_ERR_COUNT_MISMATCH);
    TRY(allocate_costs(&terrain->grid, options, by_pair ? table : NULL, kinds, costs));
    tac_costs *made = *costs;
    for (uint32_t kind = 0; kind < kinds; kind++)
        made->cell_of_kind[kind] = by_pair ? (uint8_t)kind : table[kind];
    made->from_terrain = true;
    made->follower =
        (struct follower){terrain, terrain->followers, take_terrain_tile, take_whole_terrain};
    terrain->followers = &made->follower;
    take_whole_terrain(&made->follower);
    return TAC_OK;
}

tac_status tac_costs_create_by_kind(tac_terrain *terrain, const uint8_t *table, uint32_t count,
                                    const tac_costs_options *options, tac_costs **costs) {
    return create_follower(terrain, table, count, false, options, costs);
}

tac_status tac_costs_create_by_pair(tac_terrain *terrain, const uint8_t *table, uint32_t count,
                                    const tac_costs_options *options, tac_costs **costs) {
    return create_follower(terrain, table, count, true, options, costs);
}

void tac_costs_destroy(tac_costs *costs) {
    if (!costs) return;
    if (costs->follower.terrain) {
        struct follower **link = &costs->follower.terrain->followers;
        while (*link != &costs->follower) link = &(*link)->next;
        *link = costs->follower.next;
    }
    tac__stop_following(&costs->climber);
    release_buffer(&costs->grid.allocator, &costs->climbing);
    tac__release_edges(costs);
    tac__release_links(&costs->links, &costs->grid.allocator);
    release_buffer(&costs->grid.allocator, &costs->derived);
    release_buffer(&costs->grid.allocator, &costs->copied_pairs);
    tac__release(&costs->grid.allocator, costs, costs->size);
}

tac_status tac_costs_set(tac_costs *costs, tac_pos at, uint32_t cost) {
    REQUIRE(costs, TAC_ERR_NULL);
    REQUIRE(has_own_cells(costs), TAC_ERR_UNSUPPORTED);
    REQUIRE(names_tile(&costs->grid, &at), TAC_ERR_OUTSIDE);
    REQUIRE(cost <= TAC_BLOCKED, TAC_ERR_ARGUMENT);
    tac__put_cell(costs, at, (uint8_t)cost);
    return TAC_OK;
}

int32_t tac_costs_get(const tac_costs *costs, tac_pos at) {
    REQUIRE(costs, TAC_ERR_NULL);
    REQUIRE(!costs->ground.pairs, TAC_ERR_UNSUPPORTED);
    return names_tile(&costs->grid, &at) ? costs->cells[ground_index(&costs->ground, at)]
                                         : TAC_BLOCKED;
}

int32_t tac_costs_step(const tac_costs *costs, tac_pos from, tac_pos to) {
    REQUIRE(costs, TAC_ERR_NULL);
    from = wrapped(&costs->grid, from);
    to = wrapped(&costs->grid, to);
    const struct step *step = step_between(&costs->grid, from, to);
    const bool inside = on_grid(&costs->grid, from) && on_grid(&costs->grid, to);
    int32_t cost = inside && step ? step_cost(&costs->ground, from, *step) : FORBIDDEN;
    const bool linked = inside && tac__try_links(&costs->links, &costs->ground, from, to, &cost);
    REQUIRE(step || linked, TAC_ERR_NOT_ADJACENT);
    return cost == FORBIDDEN ? TAC_ERR_NO_PATH : cost;
}

tac_status tac_costs_import(tac_costs *costs, const uint8_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(costs, TAC_ERR_NULL);
    REQUIRE(has_own_cells(costs), TAC_ERR_UNSUPPORTED);
    struct layout layout;
    TRY(READ_LAYOUT(&costs->grid, cells, size, strides, &layout));
    tac__copy_cells(&costs->grid, costs->cells, (struct layout){0, 1, costs->ground.stride}, cells,
                    layout);
    tac__derive_all(costs);
    return TAC_OK;
}

tac_status tac_costs_export(const tac_costs *costs, uint8_t *cells, uint64_t size,
                            const tac_strides *strides) {
    REQUIRE(costs, TAC_ERR_NULL);
    REQUIRE(!costs->ground.pairs, TAC_ERR_UNSUPPORTED);
    struct layout layout;
    TRY(READ_LAYOUT(&costs->grid, cells, size, strides, &layout));
    tac__copy_cells(&costs->grid, cells, layout, costs->cells,
                    (struct layout){0, 1, costs->ground.stride});
    return TAC_OK;
}
