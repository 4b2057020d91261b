/* Sight across terrain that dims, by walking the shared lines once for every wedge round an eye. */
#include "sight/losses.h"

/* `seen` has a bit per lane for each target, and then a word of zeros. */
static void add_seen(const struct look *look, const uint16_t *seen, tac_set *visible) {
    const tac_pos eye = look->eye;
    const int32_t radius = look->radius, form = is_shifted(visible->grid.topology, eye);
    const struct shared_lines *lines = &look->sight->lines;
    /* Rows of 64 bits around the eye take each tile without a check, and the grid's edge after. */
    uint64_t rows[2 * SHARED_RADIUS + 1], *middle = rows + radius;
    memset(rows, 0, (size_t)(2 * radius + 1) * sizeof *rows);
    *middle = (uint64_t)1 << radius;
    for (ptrdiff_t target = 0, count = lines->tiles_within[radius]; target < count; target += 4) {
        const struct near_offset *places = lines->places[form] + target * PATCH;
        for (uint64_t lanes = load_word(seen + target); lanes; lanes &= lanes - 1) {
            const struct near_offset place = places[lowest_bit(lanes)];
            middle[place.dy] |= (uint64_t)1 << (radius + place.dx);
        }
    }
    const struct box box = box_clip(box_grow(tile_box(eye), radius, radius), &visible->grid);
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        const int32_t by = x - (eye.x - radius), left = max32(-by, 0), right = max32(by, 0);
        const uint16_t columns = columns_between(x, box.x0, box.x1);
        uint16_t *strip = bitmap_row(visible->bits, x, 0);
        for (int32_t y = box.y0; y < box.y1; y++)
            strip[y] |= (uint16_t)(middle[y - eye.y] >> right << left) & columns;
    }
}

void TIERED(look_near)(const struct look *look, const struct look_memory *memory,
                       tac_set *visible) {
    const struct shared_lines *lines = &look->sight->lines;
    uint16_t *losses = memory->losses, *left = memory->left;
    ASSERT(look->full <= LOSS_ALL);
    gather_losses(look, 0, lines->tiles_within[look->radius - 1], losses);

    /* An eye with no sight still sees its neighbours, as one with a sight of 1 does at radius 1. */
    vec_store(left, vec_splat16((uint32_t)max64(look->full, 1)));
    const struct line_node *nodes = lines->nodes;
    for (ptrdiff_t i = 1, count = lines->nodes_within[look->radius]; i < count; i++)
        vec_store(left + i * PATCH,
                  left_after(vec_load(left + (ptrdiff_t)nodes[i].parent * PATCH),
                             vec_load(losses + (ptrdiff_t)nodes[i].tile * PATCH)));

    uint16_t seen[WEDGE_TILES + 4];
    const uint32_t lanes = (1U << lines->lanes) - 1;
    const int32_t count = lines->tiles_within[look->radius];
    for (int32_t i = 0; i < count; i++) {
        const struct line_ends ends = lines->targets[i];
        const vec either = vec_or(vec_load(left + (ptrdiff_t)ends.up * PATCH),
                                  vec_load(left + (ptrdiff_t)ends.down * PATCH));
        seen[i] = (uint16_t)(~vec_mask16(vec_equal16(either, vec_zero())) & lanes);
    }
    store_word(seen + count, 0);
    add_seen(look, seen, visible);
}
