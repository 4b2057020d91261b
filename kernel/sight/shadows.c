/* Building the table of shadows. */
#include "sight/shadows.h"

static tac_pos tile_in_quadrant(int32_t axis, int32_t out, int32_t across) {
    return axis == AXIS_Y ? (tac_pos){across, out} : (tac_pos){out, across};
}

static struct shadow *shadow_of(struct shadow_table *table, tac_pos tile) {
    const int32_t square = tile.y / SQUARE_SIDE * 2 + tile.x / SQUARE_SIDE,
                  row = tile.y % SQUARE_SIDE, byte = row % 4 * 2 + row / 4;
    return &table->of[square][byte * SQUARE_SIDE + tile.x % SQUARE_SIDE];
}

static void shade_target(struct shadow_table *table, int32_t axis, int32_t out, int32_t across) {
    const tac_pos target = tile_in_quadrant(axis, out, across);
    for (int32_t halves_down = 0; halves_down < 2; halves_down++) {
        for (int32_t depth = 1; depth < out; depth++) {
            const int32_t column = column_of_line(out, across, halves_down, depth);
            shadow_of(table, tile_in_quadrant(axis, depth, column))->lines[halves_down][target.y] |=
                column_bit(target.x);
        }
    }
}

/* Borders are the fractions with an even denominator, and a Farey sequence has them in order. */
static void find_ray_slopes(int64_t *slopes) {
    struct fraction {
        int32_t over, under;
    } last = {0, 1}, next = {1, 2 * TABLE_DEPTH};
    int32_t count = 0;
    slopes[count++] = 0;
    while (next.under > 1) {
        if (next.under % 2 == 0) slopes[count++] = next.over * half_tile(next.under / 2);
        const int32_t times = (2 * TABLE_DEPTH + last.under) / next.under;
        const struct fraction after = {times * next.over - last.over,
                                       times * next.under - last.under};
        last = next;
        next = after;
    }
    ASSERT(count == WEDGE_RAYS);
    slopes[count] = SLOPE_ONE;
}

static void shade_ray(struct shadow_table *table, int32_t axis, int32_t ray) {
    for (int32_t depth = 1; depth <= TABLE_DEPTH; depth++) {
        const int32_t column = first_entered(table->slopes[ray] * depth);
        shadow_of(table, tile_in_quadrant(axis, depth, column))->rays[axis][ray / 64] |=
            UINT64_C(1) << ray % 64;
    }
}

static void draw_outline(uint16_t *rows, enum outline outline, int32_t radius) {
    for (int32_t y = 0, width = PATCH; y < PATCH; y++) {
        while (width && !within_outline(outline, radius, y, width - 1)) width--;
        rows[y] = columns_between(0, 0, width);
    }
}

tac_status tac__make_shadow_table(tac_context *context) {
    TRY(RESERVE_POOL(context, shadows, 1));
    struct shadow_table *table = context->pools.shadows.items;
    memset(table->of, 0, sizeof table->of);
    find_ray_slopes(table->slopes);
    for (int32_t axis = AXIS_Y; axis <= AXIS_X; axis++) {
        for (int32_t out = 1; out <= TABLE_DEPTH; out++)
            for (int32_t across = 0; across <= out; across++)
                shade_target(table, axis, out, across);
        for (int32_t ray = 0; ray < WEDGE_RAYS; ray++) shade_ray(table, axis, ray);
    }
    for (int32_t outline = 0; outline < OUTLINES; outline++)
        for (int32_t radius = 0; radius <= WHOLE_QUADRANT; radius++)
            draw_outline(table->outlines[outline][radius], (enum outline)outline, radius);
    return TAC_OK;
}
