/* Which planes a cost map needs, and where they lie. */
#include "grid/kernels.h"
#include "move/costs.h"

/* Hands out planes from one allocation, or only measures them while it has none. */
struct plane_carver {
    const tac_grid *grid;
    struct carver arrays;
    const char *source; /* optional: an allocation laid out alike, to fill them from */
};

static uint8_t *carve_plane(struct plane_carver *carver, size_t size, int fill) {
    const size_t start = carver->arrays.used;
    uint8_t *plane = carve(&carver->arrays, size, 1);
    if (!plane) return NULL;
    return carver->source ? memcpy(plane, carver->source + start, size) : memset(plane, fill, size);
}

static uint8_t *carve_bytes(struct plane_carver *carver, int fill) {
    uint8_t *plane = carve_plane(carver, ground_size(carver->grid) + 2 * PLANE_SLACK, fill);
    return plane ? plane + PLANE_SLACK + ground_origin(carver->grid) : NULL;
}

static uint16_t *carve_bits(struct plane_carver *carver, struct bit_planes *bits) {
    uint8_t *plane = carve_plane(carver, bitmap_size(carver->grid), 0);
    return plane ? bits->all[bits->count++] = bitmap_over(plane, carver->grid).origin : NULL;
}

static bool has_heading(const struct step_planes *steps, int32_t heading) {
    return (steps->headings[0] | steps->headings[1]) >> heading & 1;
}

static bool shares_plane(const tac_grid *grid, int32_t heading) {
    return is_hex(grid->topology) && is_slanted(heading) && heading > HEADING_E;
}

static void carve_own_prices(struct plane_carver *carver, bool has_digits,
                             struct step_planes *steps, struct bit_planes *bits) {
    bits->by_step.cheap = carve_bits(carver, bits);
    bits->by_step.dear = carve_bits(carver, bits);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!has_heading(steps, heading)) continue;
        const bool shares = shares_plane(carver->grid, heading);
        const int32_t opposite = opposite_heading(heading);
        steps->prices[heading] =
            shares ? steps->prices[opposite] : carve_bytes(carver, TAC_BLOCKED);
        for (int32_t digit = 0; has_digits && digit < STEP_DIGITS; digit++)
            bits->step_digits[heading][digit] =
                shares ? bits->step_digits[opposite][digit] : carve_bits(carver, bits);
    }
}

static void carve_stops(struct plane_carver *carver, struct jump_stops *stops) {
    const int32_t sides[2] = {carver->grid->width, carver->grid->height};
    for (int32_t way = 0; way < 4; way++) {
        const int32_t length = sides[way / 2];
        uint8_t *plane = carve_plane(carver, lines_size(length, sides[!(way / 2)]), 0xFF);
        if (plane) stops->lines[way / 2][way % 2] = lines_over(plane, length);
    }
    if (carver->grid->wraps) stops->walls = carve_bytes(carver, TAC_BLOCKED);
    stops->patch_turns = (uint16_t *)carve_plane(
        carver, (size_t)(patches_for(sides[0]) * patches_for(sides[1])) * sizeof(uint16_t), 0);
}

static void carve_planes(struct plane_carver *carver, const struct ground *ground, bool closed,
                         bool tolls, struct step_planes *steps, struct bit_planes *bits,
                         struct jump_stops *stops) {
    if (kernel_serves(KERNEL_JUMPS, fixed_needs(carver->grid, ground) & ~NEEDS_SEAM))
        carve_stops(carver, stops);
    if (!ground->pairs) {
        bits->open = carve_bits(carver, bits);
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
            bits->tile_digits[digit] = carve_bits(carver, bits);
        bits->by_tile.cheap = carve_bits(carver, bits);
        bits->by_tile.dear = carve_bits(carver, bits);
    }

    const bool bars = closed || ground->heights || (ground->corners && !ground->pairs);
    for (int32_t heading = 0; bars && heading < HEADINGS; heading++)
        if (has_heading(steps, heading)) bits->gates[heading] = carve_bits(carver, bits);
    steps->own = prices_each_step(ground) || tolls;
    steps->omit_edges = false;
    /* Eight headings of digits would take a map by pair past 10 bytes a tile. */
    const bool has_digits =
        ground->straight == ground->diagonal && (bars || carver->grid->topology != TAC_SQUARE8);
    if (steps->own) carve_own_prices(carver, has_digits, steps, bits);
    steps->shut = bars ? carve_bytes(carver, 0) : NULL;
    steps->drains = tolls ? carve_bytes(carver, 0) : NULL;
}

tac_status tac__lay_out_planes(tac_costs *costs, bool closed, bool tolls) {
    struct step_planes steps = costs->steps;
    struct bit_planes bits = {.pitch = bitmap_pitch(&costs->grid)};
    struct jump_stops stops = {0};
    struct plane_carver carver = {.grid = &costs->grid};
    carve_planes(&carver, &costs->ground, closed, tolls, &steps, &bits, &stops);
    const size_t size = carver.arrays.used;
    if (size > costs->derived.size) {
        void *memory = tac__allocate(&costs->grid.allocator, size);
        REQUIRE(memory, TAC_ERR_NO_MEMORY);
        release_buffer(&costs->grid.allocator, &costs->derived);
        costs->derived = (struct buffer){memory, size};
    }
    carver.arrays = (struct carver){costs->derived.data, 0};
    carve_planes(&carver, &costs->ground, closed, tolls, &steps, &bits, &stops);
    costs->derived_size = size;
    costs->steps = steps;
    costs->bits = bits;
    costs->stops = stops;
    return TAC_OK;
}

void tac__copy_planes(tac_costs *costs, const tac_costs *other) {
    costs->steps = other->steps;
    costs->bits = other->bits;
    costs->stops = other->stops;
    for (int32_t heading = 0; !other->steps.own && heading < HEADINGS; heading++)
        if (other->steps.prices[heading])
            costs->steps.prices[heading] =
                costs->cells + (other->steps.prices[heading] - other->cells);
    /* The same planes are carved again, which replaces every other pointer. */
    struct plane_carver carver = {&costs->grid, {costs->derived.data, 0}, other->derived.data};
    costs->bits.count = 0;
    carve_planes(&carver, &costs->ground, other->steps.shut != NULL, other->steps.drains != NULL,
                 &costs->steps, &costs->bits, &costs->stops);
    ASSERT(carver.arrays.used == other->derived_size);
    costs->steps.omit_edges = other->steps.omit_edges;
    costs->derived_size = other->derived_size;
}
