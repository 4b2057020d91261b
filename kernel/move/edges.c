/* The edges of a cost map: setting them and reading them back. */
#include "move/edged.h"
#include "move/ghosts.h"

/* Planes by heading make walks among edges quicker, and the whole map larger and slower to import.
 * It gets them once one block in this many has an edge. On a small map they cost little, and
 * pieces are never far from an edge. */
enum { BLOCKS_PER_EDGED = 16, SMALL_MAP_BLOCKS = 64 };

enum { MOST_GHOSTS = 3 }; /* of a tile in a corner */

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
static uint64_t run_numbers_size(const tac_grid *grid) {
    return most_runs(grid) * sizeof(uint32_t);
}

void tac__release_edges(const tac_costs *costs) {
    const tac_allocator *allocator = &costs->grid.allocator;
    release_buffer(allocator, &costs->edged_memory);
    release_buffer(allocator, &costs->closed_memory);
    release_buffer(allocator, &costs->run_memory);
    release_buffer(allocator, &costs->tolls.buffer);
}

/* These three put a buffer to use. */
static void use_edged(tac_costs *costs) {
    costs->edged = bitmap_over(costs->edged_memory.data, &costs->grid);
}
static void use_closed(tac_costs *costs) {
    costs->ground.closed = costs->closed =
        (uint8_t *)costs->closed_memory.data + PLANE_SLACK + ground_origin(&costs->grid);
}
static void use_run_numbers(tac_costs *costs) {
    costs->ground.run_numbers = costs->run_numbers =
        (uint32_t *)costs->run_memory.data + runs_before(&costs->grid);
}

tac_status tac__reserve_edges_of(tac_costs *costs, const tac_costs *other) {
    const tac_grid *grid = &costs->grid;
    if (other->edged.origin)
        TRY(reserve(&grid->allocator, &costs->edged_memory, bitmap_size(grid)));
    if (other->closed) TRY(reserve(&grid->allocator, &costs->closed_memory, closed_size(grid)));
    if (other->run_numbers)
        TRY(reserve(&grid->allocator, &costs->run_memory, run_numbers_size(grid)));
    TRY(RESERVE(&grid->allocator, costs->tolls, other->runs_used));
    if (costs->ground.tolls) costs->ground.tolls = costs->tolls.items;
    return TAC_OK;
}

void tac__copy_edges(tac_costs *costs, const tac_costs *other) {
    costs->edged.origin = NULL;
    costs->ground.closed = costs->closed = NULL;
    costs->ground.run_numbers = costs->run_numbers = NULL;
    if (other->edged.origin) {
        memcpy(costs->edged_memory.data, other->edged_memory.data, other->edged_memory.size);
        use_edged(costs);
    }
    if (other->closed) {
        memcpy(costs->closed_memory.data, other->closed_memory.data, other->closed_memory.size);
        use_closed(costs);
    }
    if (other->run_numbers) {
        memcpy(costs->run_memory.data, other->run_memory.data, other->run_memory.size);
        use_run_numbers(costs);
    }
    copy_bytes(costs->tolls.items, other->tolls.items, other->runs_used * sizeof(struct toll_run));
    costs->ground.tolls = other->ground.tolls ? costs->tolls.items : NULL;
    costs->runs_used = other->runs_used;
    costs->closed_count = other->closed_count;
    costs->toll_count = other->toll_count;
    costs->drain_count = other->drain_count;
    costs->edged_tiles = other->edged_tiles;
    costs->edged_blocks = other->edged_blocks;
}

/* What a call is about to set. */
struct new_edges {
    uint32_t kinds; /* ORed together */
    uint32_t blocks, tolls;
    bool has_free;
};

static void foresee_edge(struct new_edges *edges, uint32_t edge) {
    edges->kinds |= edge & ~(uint32_t)TAC_EDGE_BOTH_WAYS;
    edges->tolls += edge & (TAC_EDGE_ADD | TAC_EDGE_SET) ? 2 : 0;
    edges->has_free |= (edge & (TAC_EDGE_SET | TAC_EDGE_AMOUNT)) == TAC_EDGE_SET;
}

static tac_status reserve_closed(tac_costs *costs) {
    if (costs->closed) return TAC_OK;
    TRY(tac__reserve_zeroed(&costs->grid.allocator, &costs->closed_memory,
                            closed_size(&costs->grid)));
    use_closed(costs);
    return TAC_OK;
}

static tac_status reserve_runs(tac_costs *costs, uint32_t more) {
    const tac_grid *grid = &costs->grid;
    if (!costs->run_numbers) {
        TRY(tac__reserve_zeroed(&grid->allocator, &costs->run_memory, run_numbers_size(grid)));
        use_run_numbers(costs);
    }
    const int64_t most = (int64_t)most_runs(grid) + 1,
                  room = (int64_t)(costs->tolls.buffer.size / sizeof(struct toll_run)),
                  wanted = min64((int64_t)costs->runs_used + more + 1, most);
    if (wanted > room) {
        /* It doubles, but not past what the whole grid can use. */
        const uint64_t size =
            (uint64_t)min64(max64(wanted, 2 * room), most) * sizeof(struct toll_run);
        struct toll_run *runs = tac__allocate(&grid->allocator, size);
        REQUIRE(runs, TAC_ERR_NO_MEMORY);
        copy_bytes(runs, costs->tolls.items, costs->runs_used * sizeof *runs);
        release_buffer(&grid->allocator, &costs->tolls.buffer);
        costs->tolls.buffer = (struct buffer){runs, (size_t)size};
    }
    costs->ground.tolls = costs->tolls.items;
    if (costs->runs_used) return TAC_OK;
    memset(costs->tolls.items, 0, sizeof(struct toll_run));
    costs->runs_used = 1;
    if (!prices_each_step(&costs->ground)) tac__tally_steps(costs);
    return TAC_OK;
}

/* A map by pair or with heights has planes of prices anyway, and only planes tell where steps are
 * free. */
static bool wants_planes(const tac_costs *costs, const struct new_edges *edges) {
    const int32_t blocks = patches_for(costs->grid.width) * patches_for(costs->grid.height);
    return !costs->steps.omit_edges || prices_each_step(&costs->ground) || edges->has_free ||
           blocks <= SMALL_MAP_BLOCKS ||
           (costs->edged_blocks + edges->blocks) * BLOCKS_PER_EDGED > (uint32_t)blocks;
}

/* After a failure the map may have more room, and no other change that shows. */
static tac_status reserve_edges(tac_costs *costs, const struct new_edges *edges) {
    if (!edges->kinds) return TAC_OK;
    if (!costs->edged.origin) {
        TRY(tac__reserve_zeroed(&costs->grid.allocator, &costs->edged_memory,
                                bitmap_size(&costs->grid)));
        use_edged(costs);
        costs->steps.omit_edges = true;
    }
    const bool in_planes = wants_planes(costs, edges);
    if (in_planes || edges->kinds & TAC_EDGE_CLOSED) TRY(reserve_closed(costs));
    if (edges->tolls)
        TRY(reserve_runs(costs, edges->tolls * (costs->grid.wraps ? MOST_GHOSTS + 1 : 1)));
    const bool has_tolls = edges->tolls || costs->toll_count || costs->steps.drains;
    if (!in_planes || (!costs->steps.omit_edges && has_tolls == !!costs->steps.drains))
        return TAC_OK;
    TRY(tac__lay_out_planes(costs, true, has_tolls));
    tac__derive_all(costs);
    return TAC_OK;
}

tac_status tac__hold_all_steps(tac_costs *costs) {
    if (costs->edged.origin) TRY(reserve_closed(costs));
    return tac__lay_out_planes(costs, costs->edged.origin != NULL,
                               costs->toll_count || costs->steps.drains);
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

static void store_edge(tac_costs *costs, ptrdiff_t index, int32_t heading, uint32_t old,
                       uint32_t edge) {
    const uint32_t bit = 1U << heading;
    const bool closes = edge == TAC_EDGE_CLOSED;
    if (costs->closed)
        costs->closed[index] = (uint8_t)((costs->closed[index] & ~bit) | (closes ? bit : 0));
    if (!((old | edge) & (TAC_EDGE_ADD | TAC_EDGE_SET))) return;
    uint32_t *number = &costs->run_numbers[index >> TOLL_RUN_SHIFT];
    if (!*number) {
        *number = costs->runs_used++;
        memset(&costs->tolls.items[*number], 0, sizeof(struct toll_run));
    }
    costs->tolls.items[*number].out[index & (TOLL_RUN - 1)][heading] = closes ? 0 : (uint16_t)edge;
}

/* Changes the ground alone, and returns whether it differed. */
static bool put_edge(tac_costs *costs, tac_pos from, struct step step, uint32_t edge) {
    edge &= ~(uint32_t)TAC_EDGE_BOTH_WAYS;
    const uint32_t old = edge_of(&costs->ground, from, step);
    if (old == edge) return false;
    count_edge(costs, old, UINT32_MAX);
    count_edge(costs, edge, 1);
    EACH_COPY(&costs->grid, ring_round(from), by)
    store_edge(costs, ground_index(&costs->ground, (tac_pos){from.x + by.x, from.y + by.y}),
               heading_of(step), old, edge);
    return true;
}

static void change_edge(tac_costs *costs, tac_pos from, struct step step, uint32_t edge) {
    edge &= ~(uint32_t)TAC_EDGE_BOTH_WAYS;
    if (edge_of(&costs->ground, from, step) == edge) return;
    const bool resurvey = tac__forget_steps(costs, from);
    put_edge(costs, from, step, edge);
    tac__mark_edge(costs, from, step, edge != TAC_EDGE_NONE);
    tac__mend_edges(costs, from, resurvey);
}

tac_status tac_costs_set_edge(tac_costs *costs, tac_pos from, tac_direction direction,
                              uint32_t edge) {
    REQUIRE(costs, TAC_ERR_NULL);
    const struct step *step = tac__step_toward(costs->grid.topology, from, direction);
    REQUIRE(step, TAC_ERR_DIRECTION);
    REQUIRE(names_tile(&costs->grid, &from), TAC_ERR_OUTSIDE);
    const tac_pos to = tile_after(&costs->grid, from, *step);
    REQUIRE(on_grid(&costs->grid, to), TAC_ERR_OUTSIDE);
    REQUIRE(is_edge(edge), TAC_ERR_ARGUMENT);
    /* A door that opens and shuts adds no block. */
    struct new_edges edges = {.blocks = !costs->edged.origin || !is_edged_block(costs, from)};
    foresee_edge(&edges, edge);
    TRY(reserve_edges(costs, &edges));
    change_edge(costs, from, *step, edge);
    if (edge & TAC_EDGE_BOTH_WAYS) change_edge(costs, to, reversed_step(*step), edge);
    return TAC_OK;
}

int32_t tac_costs_get_edge(const tac_costs *costs, tac_pos from, tac_direction direction) {
    REQUIRE(costs, TAC_ERR_NULL);
    const struct step *step = tac__step_toward(costs->grid.topology, from, direction);
    REQUIRE(step, TAC_ERR_DIRECTION);
    return names_tile(&costs->grid, &from) ? (int32_t)edge_of(&costs->ground, from, *step)
                                           : TAC_EDGE_NONE;
}

static tac_status foresee_block(struct new_edges *edges, const uint16_t *cells,
                                struct layout layout, struct box box) {
    uint32_t found = 0;
    for (int32_t y = box.y0; y < box.y1; y++) {
        for (int32_t x = box.x0; x < box.x1; x++) {
            const uint32_t edge = cells[layout_index(layout, x, y)];
            REQUIRE(is_edge(edge), TAC_ERR_ARGUMENT);
            foresee_edge(edges, edge);
            found |= edge & ~(uint32_t)TAC_EDGE_BOTH_WAYS;
        }
    }
    edges->blocks += found != 0;
    return TAC_OK;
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
    struct new_edges edges = {0};
    for (int32_t y = 0; y < grid->height; y += PATCH)
        for (int32_t x = 0; x < grid->width; x += PATCH)
            TRY(foresee_block(&edges, cells, layout,
                              box_clip((struct box){x, y, x + PATCH, y + PATCH}, grid)));
    TRY(reserve_edges(costs, &edges));
    bool changed = false;
    for (tac_pos from = {0, 0}; from.y < grid->height; from.y++) {
        for (from.x = 0; from.x < grid->width; from.x++) {
            const struct step step = *steps[is_shifted(grid->topology, from)];
            const tac_pos to = tile_after(grid, from, step);
            const uint32_t edge = cells[layout_index(layout, from.x, from.y)];
            if (!on_grid(grid, to)) continue;
            changed |= put_edge(costs, from, step, edge);
            if (edge & TAC_EDGE_BOTH_WAYS)
                changed |= put_edge(costs, to, reversed_step(step), edge);
        }
    }
    if (!changed) return TAC_OK;
    tac__mark_all_edges(costs);
    tac__derive_all(costs);
    return TAC_OK;
}
