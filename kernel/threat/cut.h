/* Any patch of a stored area. */
#ifndef TAC_THREAT_CUT_H
#define TAC_THREAT_CUT_H

#include "grid/patch.h"
#include "threat/threats.h"

NEVER_INLINE vec cut_scattered(const tac_threats *threats, const struct threat *threat, int32_t x,
                               int32_t y) {
    uint16_t strips[2][2 * PATCH] = {{0}};
    for (int32_t i = 0; i < 4; i++) {
        const tac_pos at = {(x & -PATCH) + i / 2 * PATCH, (y & -PATCH) + i % 2 * PATCH};
        const uint16_t *rows =
            on_grid(&threats->zone.grid, at) ? listed_patch(threats, threat, at) : NULL;
        if (rows) memcpy(&strips[i / 2][(ptrdiff_t)(i % 2) * PATCH], rows, PATCH_BYTES);
    }
    return patch_cut((struct bitmap){(uint16_t *)strips, 2 * (ptrdiff_t)PATCH}, x & 15, y & 15);
}

/* Of a side that has no lists: a bit for each threat whose box a patch meets. A box becomes its
 * four sides in one word, and the top bit of each tells whether the patch gets that far. */
ALWAYS_INLINE uint32_t slots_meeting(const tac_threats *threats, int32_t x, int32_t y) {
    const uint64_t tops = UINT64_C(0x8000800080008000),
                   corner = (uint64_t)(x + y * (INT64_C(1) << 16)),
                   patch = corner + PATCH * 0x10001 - ((corner + 0x10001) << 32);
    uint32_t meeting = 0;
    for (uint32_t slot = threats->end; slot--;) {
        const uint64_t box =
            load_word((const char *)threat_at(threats, slot) + offsetof(struct threat, x)) ^
            (uint32_t)tops;
        const uint64_t sides = (box + (box << 32)) ^ UINT32_MAX;
        meeting = 2 * meeting + !(~(sides + patch) & tops);
    }
    return meeting;
}

/* The patch must meet the threat's box. */
ALWAYS_INLINE vec cut_threat(const tac_threats *threats, const struct threat *threat, int32_t x,
                             int32_t y) {
    static const uint64_t edge[3][VEC_ROWS] = {
        {0}, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}, {0}};
    const uint16_t *none = (const uint16_t *)edge, *all = none + PATCH;
    if (UNLIKELY(threat->listed)) return cut_scattered(threats, threat, x, y);
    x -= threat->x;
    y -= threat->y;
    const ptrdiff_t pitch = (threat->height + PATCH - 1) & -PATCH;
    const uint16_t *rows = patch_at(threats, threat->first_patch) + y;
    /* A strip that the area lacks is read from one that it has, and masked off. */
    const int32_t has_left = x >= 0, has_right = (x | 15) + 1 < threat->width;
    const vec left = vec_load(rows + (max32(x, 0) >> 4) * pitch),
              right = vec_load(rows + (min32(x + PATCH, threat->width - 1) >> 4) * pitch);
    const vec patch = vec_or(
        vec_and(vec_shr16(left, x & 15), vec_load(none + has_left * PATCH)),
        vec_and(vec_shl16(vec_add16(right, right), ~x & 15), vec_load(none + has_right * PATCH)));
    return vec_and(patch, vec_load(all + min32(y, 0) + max32(y + PATCH - (int32_t)pitch, 0)));
}

#endif
