/* The tables of a glance. */
#include "sight/glance.h"
#include "sight/axes.h"

static void plan_fan_losses(struct glance *glance, const tac_sight_rule *rules, uint32_t count) {
    uint32_t outside = 0;
    while (outside < count && rules[outside].effect != TAC_SIGHT_ENDS) outside++;
    const int32_t digits = (highest_bit((count - 1) | outside | 1) | 1) + 1;
    if (digits > GLANCE_DIGITS) return;
    glance->digit_count = digits;
    glance->outside = outside;
    for (uint32_t lane = 0; lane < PAIR_LANES; lane++) {
        const uint32_t kind = ~lane & ((1U << digits) - 1);
        glance->losses[lane] = kind >= count || rules[kind].effect == TAC_SIGHT_ENDS ? GLANCE_SIGHT
                               : rules[kind].effect == TAC_SIGHT_HALVES
                                   ? GLANCE_HALVES
                                   : (uint8_t)min64(rules[kind].amount, GLANCE_SIGHT);
    }
}

/* The lanes of a row's first tile and first target, in their zones. A row has one tile more where a
 * line rounds over the fan's side. */
static const uint8_t first_fan_tile[GLANCE_RADIUS] = {0, 0, 2, 4, 7, 10, 0, 4},
                     first_fan_target[GLANCE_RADIUS + 1] = {0, 0, 1, 3, 5, 8, 11, 0, 4};

/* Returns the lane of a line that starts as this one does, or else gives it the next. */
static int32_t place_fan_line(struct glance *glance, int32_t *count, int32_t out, int32_t across,
                              int32_t halves_down) {
    for (int32_t lane = 0;; lane++) {
        ASSERT(lane < FAN_LANES);
        bool is_same = true;
        for (int32_t depth = 1; depth < out; depth++) {
            const uint8_t tile =
                (uint8_t)(first_fan_tile[depth] + column_of_line(out, across, halves_down, depth));
            uint8_t *crossed = &glance->crossed[depth][lane];
            if (lane == *count) crossed[0] = crossed[FAN_LANES] = tile;
            is_same &= *crossed == tile;
        }
        *count += lane == *count;
        if (is_same) return lane;
    }
}

static void plan_fan_lines(struct glance *glance) {
    for (int32_t zone = 0; zone < ZONES; zone++)
        memset(glance->targets[zone].depths, UINT8_MAX, PAIR_LANES);
    /* The longest go first, so that the others can share their lanes. */
    for (int32_t out = GLANCE_RADIUS, count = 0; out > 0; out--) {
        struct fan_targets *targets = &glance->targets[out > INNER_RADIUS];
        for (int32_t i = 0; i < 2 * (out / 2 + 1); i++) {
            const int32_t lane = first_fan_target[out] + i / 2;
            targets->lines[i % 2][lane] = targets->lines[i % 2][lane + FAN_LANES] =
                (uint8_t)place_fan_line(glance, &count, out, i / 2, i % 2);
            targets->depths[lane] = targets->depths[lane + FAN_LANES] = (uint8_t)out;
        }
    }
}

static void pick_bit(struct bit_picks *picks, int32_t lane, int32_t bit) {
    const int32_t byte = bit / BYTE_BITS, other_half = (byte ^ lane) / FAN_LANES;
    picks->bytes[lane] = (uint8_t)(byte % FAN_LANES | other_half << 7);
    picks->bits[lane] = (uint8_t)(1 << bit % BYTE_BITS);
}

static void place_target(struct fan_places *places, int32_t zone, tac_pos in_patch, int32_t bit) {
    const int32_t x = in_patch.x, y = in_patch.y;
    if (y < 0) {
        pick_bit(&places->row, x + 1, bit);
    } else if (x < 0) {
        pick_bit(&places->column, 2 * y, bit);
        pick_bit(&places->column, 2 * y + 1, bit);
    } else {
        pick_bit(&places->patch[zone][x % BYTE_BITS], 2 * y + x / BYTE_BITS, bit);
    }
}

static void place_fan(struct fan_places *places, tac_topology topology, int32_t form, int32_t fan) {
    const bool hexes = is_hex(topology), is_mirrored = !hexes && fan % 2;
    const struct wedge wedge = nth_wedge(hexes, hexes ? fan : fan / 2);
    for (int32_t out = 1; out <= GLANCE_RADIUS; out++) {
        for (int32_t across = 0; across <= (out + 1) / 2; across++) {
            const tac_pos by = stored_offset(
                topology, form,
                lying(topology, wedge_offset(wedge, out, is_mirrored ? out - across : across)));
            const tac_pos at = {by.x + board_radius(1), by.y + board_radius(1)};
            const int32_t lane = fan % 2 * FAN_LANES + across, pair = fan / 2;
            if (out < GLANCE_RADIUS)
                pick_bit(&places->tiles[out >= INNER_RADIUS][pair], lane + first_fan_tile[out],
                         at.y * PATCH + at.x);
            if (across <= out / 2)
                place_target(places, out > INNER_RADIUS, at,
                             (lane + first_fan_target[out]) * BYTE_BITS + pair);
        }
    }
}

void tac__plan_glance(struct glance *glance, const tac_grid *grid, const tac_sight_rule *rules,
                      uint32_t count) {
    plan_fan_losses(glance, rules, count);
    plan_fan_lines(glance);
    glance->pairs = is_hex(grid->topology) ? HEX_WEDGES / 2 : SQUARE_WEDGES;
    for (int32_t i = 0; i < 4 * glance->pairs; i++)
        place_fan(&glance->places[i % 2], grid->topology, i % 2, i / 2);
}
