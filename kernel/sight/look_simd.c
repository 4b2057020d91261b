/* Walks the shared lines once for every wedge around an eye. */
#include "sight/sight.h"
#include "simd/vec.h"

ALWAYS_INLINE void gather_losses(const struct look *look, uint16_t *lines, int32_t lanes) {
    const uint8_t *eye = look->eye;
    const uint16_t *losses = look->losses;
    const int32_t *offsets = look->offsets;
    for (int32_t tile = look->tile_count; tile > 0; tile--, offsets += lanes, lines += PATCH) {
        vec_store(lines, vec_zero());
        UNROLL
        for (int32_t lane = 0; lane < lanes; lane++) lines[lane] = losses[eye[offsets[lane]]];
    }
}

void TIERED(look_around)(const struct look *look) {
    uint16_t *losses = look->tile_losses, *left = look->left;
    ASSERT(look->sight <= LOSS_ALL);
    if (look->lanes == 8) gather_losses(look, losses, 8);
    else gather_losses(look, losses, 12);

    vec_store(left, vec_splat16(look->sight));
    const struct line_node *nodes = look->nodes;
    for (ptrdiff_t i = 1, count = look->node_count; i < count; i++) {
        const vec before = vec_load(left + (ptrdiff_t)nodes[i].parent * PATCH),
                  loss = vec_load(losses + (ptrdiff_t)nodes[i].tile * PATCH);
        /* LOSS_HALF takes everything as an amount, which leaves room to OR the half in. */
        const vec half = vec_and(vec_shr16(before, 1), vec_equal16(loss, vec_splat16(LOSS_HALF)));
        vec_store(left + i * PATCH, vec_or(vec_subs16(before, loss), half));
    }
    const uint32_t lanes = (1U << look->lanes) - 1;
    for (int32_t i = 0, count = look->target_count; i < count; i++) {
        const struct line_ends ends = look->targets[i];
        const vec either = vec_or(vec_load(left + (ptrdiff_t)ends.up * PATCH),
                                  vec_load(left + (ptrdiff_t)ends.down * PATCH));
        look->seen[i] = (uint16_t)(~vec_mask16(vec_equal16(either, vec_zero())) & lanes);
    }
}
