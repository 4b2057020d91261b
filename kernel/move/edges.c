/* The edges of a cost map: setting them and reading them back. */
#include "move/costs.h"

static bool is_edge(uint32_t edge) {
    const uint32_t rule = edge & ~(uint32_t)TAC_EDGE_BOTH_WAYS;
    const uint32_t kind = rule & ~(uint32_t)(TAC_EDGE_DRAINS | TAC_EDGE_AMOUNT);
    if (kind == TAC_EDGE_ADD || kind == TAC_EDGE_SET) return (rule & TAC_EDGE_AMOUNT) < TAC_BLOCKED;
    return rule == TAC_EDGE_NONE || rule == TAC_EDGE_CLOSED;
}

/* An amount of TAC_BLOCKED is no edge, whatever is ORed into it and in 16 bits too. */
static uint32_t with_amount(uint32_t kind, uint32_t amount) {
    return kind | (amount < TAC_BLOCKED ? amount : TAC_BLOCKED);
}

uint32_t tac_edge_adding(uint32_t amount) { return with_amount(TAC_EDGE_ADD, amount); }
uint32_t tac_edge_costing(uint32_t amount) { return with_amount(TAC_EDGE_SET, amount); }

static uint64_t closed_size(const tac_grid *grid) { return ground_size(grid) + 2 * PLANE_SLACK; }
static uint64_t tolls_size(const tac_grid *grid) {
    return (uint64_t)ground_size(grid) * HEADINGS * sizeof(uint16_t);
}

void tac__release_edges(const tac_costs *costs) {
    const tac_grid *grid = &costs->grid;
    if (costs->closed)
        tac__release(&grid->allocator, costs->closed - ground_origin(grid) - PLANE_SLACK,
                     closed_size(grid));
    if (costs->tolls)
        tac__release(&grid->allocator, costs->tolls - ground_origin(grid) * HEADINGS,
                     tolls_size(grid));
}

static tac_status add_edge_arrays(tac_costs *costs, bool adds_closed, bool adds_tolls) {
    const tac_grid *grid = &costs->grid;
    uint8_t *closed =
        adds_closed ? tac__allocate_zeroed(&grid->allocator, closed_size(grid)) : NULL;
    uint16_t *tolls = adds_tolls ? tac__allocate_zeroed(&grid->allocator, tolls_size(grid)) : NULL;
    if ((adds_closed && !closed) || (adds_tolls && !tolls) ||
        tac__lay_out_planes(costs, true, adds_tolls) < 0) {
        tac__release(&grid->allocator, closed, closed_size(grid));
        tac__release(&grid->allocator, tolls, tolls_size(grid));
        return TAC_ERR_NO_MEMORY;
    }
    if (closed) costs->closed = closed + PLANE_SLACK + ground_origin(grid);
    if (tolls) costs->tolls = tolls + ground_origin(grid) * HEADINGS;
    costs->ground.closed = costs->closed;
    costs->ground.tolls = costs->tolls;
    tac__derive_all(costs);
    return TAC_OK;
}

/* Makes room for edges of the kinds that are ORed together in `kinds`. */
static tac_status reserve_edges(tac_costs *costs, uint32_t kinds) {
    const bool has_toll = kinds & (TAC_EDGE_ADD | TAC_EDGE_SET);
    const bool adds_closed = (has_toll || kinds & TAC_EDGE_CLOSED) && !costs->closed;
    const bool adds_tolls = has_toll && !costs->tolls;
    return adds_closed || adds_tolls ? add_edge_arrays(costs, adds_closed, adds_tolls) : TAC_OK;
}

static uint32_t edge_of(const struct ground *ground, tac_pos from, struct step step) {
    const ptrdiff_t index = ground_index(ground, from);
    return is_closed_edge(ground, index, heading_of(step)) ? TAC_EDGE_CLOSED
                                                           : toll_of(ground, index, step);
}

static void count_edge(tac_costs *costs, uint32_t edge, uint32_t change) {
    if (edge == TAC_EDGE_CLOSED) costs->closed_count += change;
    else if (edge) costs->toll_count += change;
    if (edge & TAC_EDGE_DRAINS) costs->drain_count += change;
}

/* Changes the ground alone, and returns whether it differed. */
static bool put_edge(tac_costs *costs, tac_pos from, struct step step, uint32_t edge) {
    edge &= ~(uint32_t)TAC_EDGE_BOTH_WAYS;
    const uint32_t old = edge_of(&costs->ground, from, step), bit = 1U << heading_of(step);
    if (old == edge) return false;
    count_edge(costs, old, UINT32_MAX);
    count_edge(costs, edge, 1);
    const ptrdiff_t index = ground_index(&costs->ground, from);
    const bool closes = edge == TAC_EDGE_CLOSED;
    costs->closed[index] = (uint8_t)((costs->closed[index] & ~bit) | (closes ? bit : 0));
    if (costs->tolls)
        costs->tolls[index * HEADINGS + heading_of(step)] = closes ? 0 : (uint16_t)edge;
    return true;
}

tac_status tac_costs_set_edge(tac_costs *costs, tac_pos from, tac_direction direction,
                              uint32_t edge) {
    REQUIRE(costs, TAC_ERR_NULL);
    const struct step *step = tac__step_toward(costs->grid.topology, from, direction);
    REQUIRE(step, TAC_ERR_DIRECTION);
    REQUIRE(on_grid(&costs->grid, from), TAC_ERR_OUTSIDE);
    const tac_pos to = after_step(from, *step);
    REQUIRE(on_grid(&costs->grid, to), TAC_ERR_OUTSIDE);
    REQUIRE(is_edge(edge), TAC_ERR_ARGUMENT);
    TRY(reserve_edges(costs, edge));
    if (put_edge(costs, from, *step, edge)) tac__mend_edges(costs, from);
    if (edge & TAC_EDGE_BOTH_WAYS && put_edge(costs, to, reversed_step(*step), edge))
        tac__mend_edges(costs, to);
    return TAC_OK;
}

int32_t tac_costs_get_edge(const tac_costs *costs, tac_pos from, tac_direction direction) {
    REQUIRE(costs, TAC_ERR_NULL);
    const struct step *step = tac__step_toward(costs->grid.topology, from, direction);
    REQUIRE(step, TAC_ERR_DIRECTION);
    return on_grid(&costs->grid, from) ? (int32_t)edge_of(&costs->ground, from, *step)
                                       : TAC_EDGE_NONE;
}

tac_status tac_costs_import_edges(tac_costs *costs, tac_direction direction, const uint16_t *cells,
                                  uint64_t size, const tac_strides *strides) {
    REQUIRE(costs && cells, TAC_ERR_NULL);
    const tac_grid *grid = &costs->grid;
    const struct step *steps[2];
    for (int32_t form = 0; form < 2; form++)
        steps[form] =
            tac__step_toward(grid->topology, sample_tile(grid->topology, form), direction);
    REQUIRE(steps[0] && steps[1], TAC_ERR_DIRECTION);
    struct layout layout;
    TRY(READ_LAYOUT(grid, cells, size, strides, &layout));
    uint32_t kinds = 0;
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            REQUIRE(is_edge(cells[layout_index(layout, x, y)]), TAC_ERR_ARGUMENT);
            kinds |= cells[layout_index(layout, x, y)];
        }
    }
    TRY(reserve_edges(costs, kinds));
    bool changed = false;
    for (tac_pos from = {0, 0}; from.y < grid->height; from.y++) {
        for (from.x = 0; from.x < grid->width; from.x++) {
            const struct step step = *steps[is_shifted(grid->topology, from)];
            const tac_pos to = after_step(from, step);
            const uint32_t edge = cells[layout_index(layout, from.x, from.y)];
            if (!on_grid(grid, to)) continue;
            changed |= put_edge(costs, from, step, edge);
            if (edge & TAC_EDGE_BOTH_WAYS)
                changed |= put_edge(costs, to, reversed_step(step), edge);
        }
    }
    if (changed) tac__derive_all(costs);
    return TAC_OK;
}
