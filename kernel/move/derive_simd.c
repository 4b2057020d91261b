/* Turns a cost map's byte planes into bit planes and blocks, 32 tiles at a time. */
#include "move/costs.h"
#include "simd/vec.h"

/* Up to 32 tiles of one row, from a multiple of 32 on. */
struct run_of_tiles {
    ptrdiff_t index;      /* into byte planes */
    ptrdiff_t row, pitch; /* into bit planes */
    uint32_t on_grid;
};

ALWAYS_INLINE void store_bits(uint16_t *plane, const struct run_of_tiles *run, uint32_t bits) {
    bits &= run->on_grid;
    plane[run->row] = (uint16_t)bits;
    plane[run->row + run->pitch] = (uint16_t)(bits >> PATCH);
}

ALWAYS_INLINE uint32_t bit_of_bytes(vec bytes, int32_t bit) {
    return vec_mask8(vec_shl16(bytes, 7 - bit));
}

ALWAYS_INLINE vec at_least(vec bytes, int32_t least) {
    return vec_equal8(vec_max8(bytes, vec_splat8((uint32_t)least)), bytes);
}

struct weighed {
    vec weights; /* rounded down, and at most the heaviest */
    uint32_t open, exact, cheap;
};

ALWAYS_INLINE struct weighed weigh(vec prices, int32_t unit, int32_t heaviest) {
    vec weights = vec_min8(prices, vec_splat8((uint32_t)heaviest)),
        exact = vec_equal8(weights, prices);
    if (unit > 1) {
        weights = vec_zero();
        exact = vec_zero();
        for (int32_t price = unit; price <= heaviest * unit && price < TOP_PRICE; price += unit) {
            weights = vec_sub8(weights, at_least(prices, price));
            exact = vec_or(exact, vec_equal8(prices, vec_splat8((uint32_t)price)));
        }
    }
    const uint32_t cheap = vec_mask8(vec_equal8(weights, vec_zero()));
    return (struct weighed){weights, ~vec_mask8(vec_equal8(prices, vec_ones())),
                            vec_mask8(exact) & ~cheap, cheap};
}

static uint32_t near_cheap_tiles(const tac_costs *costs, ptrdiff_t index) {
    vec least = vec_ones();
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        least = vec_min8(least, vec_load(costs->cells + index +
                                         ground_index(&costs->ground, heading_offset(heading))));
    return ~vec_mask8(at_least(least, costs->bits.by_tile.unit));
}

ALWAYS_INLINE void deal_tiles(const tac_costs *costs, const struct run_of_tiles *run) {
    const struct bit_planes *bits = &costs->bits;
    const struct scale *scale = &bits->by_tile;
    const struct weighed tiles =
        weigh(vec_load(costs->cells + run->index), scale->unit, HEAVIEST_TILE);
    const vec counters = vec_subs8(tiles.weights, vec_splat8(1));
    store_bits(bits->open, run, tiles.open);
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
        store_bits(bits->tile_digits[digit], run, bit_of_bytes(counters, digit) & tiles.open);
    store_bits(scale->dear, run, tiles.open & ~tiles.exact & ~tiles.cheap);
    store_bits(scale->cheap, run, scale->has_cheap ? near_cheap_tiles(costs, run->index) : 0);
}

static void deal_steps(const tac_costs *costs, const struct run_of_tiles *run) {
    const struct step_planes *steps = &costs->steps;
    const struct bit_planes *bits = &costs->bits;
    const vec drains = steps->drains ? vec_load(steps->drains + run->index) : vec_zero();
    uint32_t cheap = 0, dear = 0;
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!steps->prices[heading]) continue;
        const struct weighed out =
            weigh(vec_load(steps->prices[heading] + run->index), bits->by_step.unit, HEAVIEST_STEP);
        const int32_t opposite = opposite_heading(heading);
        uint32_t counted = out.exact & ~bit_of_bytes(drains, heading);
        if (steps->prices[heading] == steps->prices[opposite])
            counted &= ~bit_of_bytes(drains, opposite);
        cheap |= out.cheap;
        dear |= out.open & ~out.exact & ~out.cheap;
        for (int32_t digit = 0; digit < STEP_DIGITS && bits->step_digits[heading][digit]; digit++)
            store_bits(bits->step_digits[heading][digit], run,
                       bit_of_bytes(out.weights, digit) & counted);
    }
    store_bits(bits->by_step.cheap, run, cheap);
    store_bits(bits->by_step.dear, run, dear);
}

static void deal_gates(const tac_costs *costs, const struct run_of_tiles *run) {
    const struct step_planes *steps = &costs->steps;
    const vec shut = vec_load(steps->shut + run->index);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!costs->bits.gates[heading]) continue;
        const vec forbidden = vec_equal8(vec_load(steps->prices[heading] + run->index), vec_ones());
        store_bits(costs->bits.gates[heading], run,
                   ~(bit_of_bytes(shut, heading) | vec_mask8(forbidden)));
    }
}

void TIERED(deal_bits)(const tac_costs *costs, struct box box) {
    const ptrdiff_t pitch = costs->bits.pitch;
    for (int32_t x = box.x0 & -(2 * PATCH); x < box.x1; x += 2 * PATCH) {
        for (int32_t y = box.y0; y < box.y1; y++) {
            const struct run_of_tiles run = {
                ground_index(&costs->ground, (tac_pos){x, y}), x / PATCH * pitch + y, pitch,
                (uint32_t)low_bits(min32(costs->grid.width - x, 2 * PATCH))};
            if (costs->bits.open) deal_tiles(costs, &run);
            if (costs->steps.own) deal_steps(costs, &run);
            if (costs->steps.shut) deal_gates(costs, &run);
        }
    }
}

void TIERED(fill_blocks)(const tac_costs *costs) {
    for (int32_t top = 0; top < costs->grid.height; top += PATCH) {
        for (int32_t left = 0; left < costs->grid.width; left += PATCH) {
            struct cost_block *block =
                costs->blocks + block_index(&costs->grid, left / PATCH, top / PATCH);
            const uint8_t *cells =
                costs->cells + ground_index(&costs->ground, (tac_pos){left, top});
            for (int32_t y = 0; y < PATCH; y++, cells += costs->ground.stride) {
                const vec row = vec_load_widened(cells);
                vec_store(block->row[y], vec_or(row, vec_equal16(row, vec_splat16(TAC_BLOCKED))));
            }
            const int32_t ghost_x = costs->grid.width - left, ghost_y = costs->grid.height - top;
            for (int32_t i = 0; costs->grid.wraps && i < PATCH; i++) {
                if (ghost_x < PATCH) block->row[i][ghost_x] = LANE_WALL;
                if (ghost_y < PATCH) block->row[ghost_y][i] = LANE_WALL;
            }
            transpose_lines((uint16_t *)block->column, (const uint16_t *)block->row);
        }
    }
}
