/* Keeps a cost map's planes, blocks and ladder in step with its cells. */
#include "move/costs.h"

static int32_t common_divisor(int32_t a, int32_t b) {
    while (b) {
        const int32_t rest = a % b;
        a = b, b = rest;
    }
    return a;
}

static void build_ladder(tac_costs *costs) {
    const struct ground *ground = &costs->ground;
    const int32_t factor = common_divisor(ground->straight, ground->diagonal);
    struct ladder *ladder = &costs->ladder;
    *ladder = (struct ladder){.exact_below = UINT32_MAX,
                              .straight = ground->straight / factor,
                              .diagonal = ground->diagonal / factor};
    costs->cheapest = TAC_BLOCKED, costs->dearest = 0;
    int32_t divisor = 0;
    for (int32_t cost = 0; cost < TAC_BLOCKED; cost++) {
        if (!costs->tiles_of_cost[cost]) continue;
        costs->cheapest = min32(costs->cheapest, cost), costs->dearest = cost;
        if (ladder->exact_below != UINT32_MAX) continue;
        if (costs->plane_of_cost[cost] == NO_PLANE) {
            ladder->exact_below = (uint32_t)(cost * min32(ground->straight, ground->diagonal));
            continue;
        }
        ladder->plane[ladder->rungs] = costs->planes[costs->plane_of_cost[cost]];
        ladder->weight[ladder->rungs++] = cost;
        divisor = common_divisor(cost, divisor);
    }
    int32_t quad_levels = QUAD_RADIUS;
    divisor = max32(divisor, 1);
    ladder->unit = (uint32_t)(divisor * factor);
    for (int32_t i = 0; i < PATCH_RADIUS; i++) ladder->by_weight[i] = costs->empty;
    for (int32_t i = 0; i < ladder->rungs; i++) {
        const int32_t weight = ladder->weight[i] /= divisor;
        if (weight > PATCH_RADIUS) {
            quad_levels = min32(quad_levels, weight - 1);
            continue;
        }
        ladder->by_weight[weight - 1] = ladder->plane[i];
        ladder->heaviest_in_patch = weight;
    }
    if (ladder->straight != ladder->diagonal) return;
    ladder->patch_below =
        (uint32_t)min64(ladder->exact_below, (int64_t)ladder->unit * (PATCH_RADIUS + 1));
    if (!ground->corners)
        ladder->quad_below =
            (uint32_t)min64(ladder->exact_below, (int64_t)ladder->unit * (quad_levels + 1));
}

static void put_in_block(struct cost_block *block, int32_t x, int32_t y, uint8_t cost) {
    block->row[y][x] = block->column[x][y] = cost == TAC_BLOCKED ? LANE_WALL : cost;
}

/* The cheapest costs get the planes, since a budget meets those first. */
static void deal_planes(tac_costs *costs) {
    uint32_t counts[4][256] = {{0}}; /* four, so that equal neighbours don't wait on one counter */
    for (int32_t y = 0; y < costs->grid.height; y++) {
        const uint8_t *row = costs->cells + y * costs->ground.stride;
        for (int32_t x = 0; x < costs->grid.width; x++) counts[x & 3][row[x]]++;
    }
    uint8_t dealt = 0;
    for (int32_t cost = 0; cost <= TAC_BLOCKED; cost++) {
        costs->tiles_of_cost[cost] =
            counts[0][cost] + counts[1][cost] + counts[2][cost] + counts[3][cost];
        const bool wanted = cost && cost != TAC_BLOCKED && costs->tiles_of_cost[cost];
        costs->plane_of_cost[cost] = wanted && dealt < PLANES ? dealt++ : NO_PLANE;
    }
}

/* One bit for each of eight bytes that equals `value`. */
static uint32_t bytes_equal_to(uint64_t bytes, uint8_t value) {
    const uint64_t ones = 0x0101010101010101U, low = ones * 0x7F, differing = bytes ^ ones * value;
    const uint64_t equal = ~(((differing & low) + low) | differing | low) >> 7;
    return (uint32_t)(equal * 0x0102040810204080U >> 56);
}

static void fill_plane(const tac_costs *costs, struct bitmap plane, uint8_t cost, uint32_t flip) {
    for (int32_t x = 0; x < costs->grid.width; x += PATCH) {
        for (int32_t y = 0; y < costs->grid.height; y++) {
            const uint8_t *row = costs->cells + ground_index(&costs->ground, (tac_pos){x, y});
            *bitmap_row(plane, x, y) = (uint16_t)((bytes_equal_to(load_word(row), cost) |
                                                   bytes_equal_to(load_word(row + 8), cost) << 8) ^
                                                  flip);
        }
    }
}

static void fill_block(const tac_costs *costs, int32_t left, int32_t top) {
    struct cost_block *block = costs->blocks + block_index(&costs->grid, left / PATCH, top / PATCH);
    for (int32_t y = 0; y < PATCH; y++) {
        uint8_t row[PATCH];
        memcpy(row, costs->cells + ground_index(&costs->ground, (tac_pos){left, top + y}),
               sizeof row);
        for (int32_t x = 0; x < PATCH; x++) put_in_block(block, x, y, row[x]);
    }
}

void tac__costs_rebuild(tac_costs *costs) {
    costs->version++;
    costs->edits = 0;
    if (costs->ground.pairs) return;
    for (int32_t cost = 1; cost < TAC_BLOCKED; cost++)
        if (costs->plane_of_cost[cost] != NO_PLANE)
            bitmap_wipe(costs->planes[costs->plane_of_cost[cost]], grid_box(&costs->grid));
    deal_planes(costs);
    for (uint8_t cost = 1; cost < TAC_BLOCKED; cost++)
        if (costs->plane_of_cost[cost] != NO_PLANE)
            fill_plane(costs, costs->planes[costs->plane_of_cost[cost]], cost, 0);
    fill_plane(costs, costs->open, TAC_BLOCKED, 0xFFFF);
    for (int32_t y = 0; y < costs->grid.height; y += PATCH)
        for (int32_t x = 0; x < costs->grid.width; x += PATCH) fill_block(costs, x, y);
    build_ladder(costs);
}

static uint8_t spare_plane(const tac_costs *costs) {
    uint32_t taken = 0;
    for (int32_t cost = 1; cost < TAC_BLOCKED; cost++)
        if (costs->plane_of_cost[cost] != NO_PLANE) taken |= 1U << costs->plane_of_cost[cost];
    const int32_t plane = lowest_bit(~taken);
    return plane < PLANES ? (uint8_t)plane : NO_PLANE;
}

void tac__costs_put(tac_costs *costs, tac_pos at, uint8_t cell) {
    uint8_t *stored = costs->cells + ground_index(&costs->ground, at);
    const uint8_t old = *stored;
    if (old == cell) return;
    *stored = cell;
    costs->version++;
    if (costs->ground.pairs) return;

    put_in_block(costs->blocks + block_index(&costs->grid, at.x / PATCH, at.y / PATCH),
                 at.x % PATCH, at.y % PATCH, cell);
    if (cell == TAC_BLOCKED) bitmap_drop(costs->open, at);
    else bitmap_put(costs->open, at);

    uint8_t *plane_of = costs->plane_of_cost;
    const bool vanished = --costs->tiles_of_cost[old] == 0,
               appeared = costs->tiles_of_cost[cell]++ == 0;
    if (plane_of[old] != NO_PLANE) bitmap_drop(costs->planes[plane_of[old]], at);
    if (vanished) plane_of[old] = NO_PLANE;
    if (appeared && cell && cell != TAC_BLOCKED) plane_of[cell] = spare_plane(costs);
    if (plane_of[cell] != NO_PLANE) bitmap_put(costs->planes[plane_of[cell]], at);
    if (vanished || appeared) build_ladder(costs);

    /* Edits can leave a cheap cost without a plane. Dealing again only after edits in proportion
     * to the grid keeps each of them amortised O(1). */
    if (costs->ladder.exact_below != UINT32_MAX &&
        ++costs->edits > (uint32_t)(costs->grid.width * costs->grid.height / 8))
        tac__costs_rebuild(costs);
}
