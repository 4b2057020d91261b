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

/* Of a side that has no lists: a bit for each threat whose box a patch meets. */
ALWAYS_INLINE uint32_t slots_meeting(const tac_threats *threats, int32_t x, int32_t y) {
    uint32_t meeting = 0;
    for (uint32_t slot = threats->end; slot--;) {
        const struct threat *threat = threat_at(threats, slot);
        const int32_t left = x - threat->x, top = y - threat->y;
        /* Each of these is negative where the patch lies short of one side. */
        const int32_t within =
            (-PATCH - left) & (left - threat->width) & (-PATCH - top) & (top - threat->height);
        meeting = 2 * meeting + ((uint32_t)within >> 31);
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
    const int32_t right_x = (x & -PATCH) + PATCH, has_right = right_x < threat->width,
                  has_left = x >= 0;
    const vec left = vec_load(rows + (has_left ? x >> 4 : 0) * pitch),
              right = vec_load(rows + (has_right ? right_x >> 4 : 0) * pitch);
    const vec patch = vec_or(
        vec_and(vec_shr16(left, x & 15), vec_load(none + has_left * PATCH)),
        vec_and(vec_shl16(vec_add16(right, right), ~x & 15), vec_load(none + has_right * PATCH)));
    return vec_and(patch, vec_and(vec_load(all + min32(y, 0)),
                                  vec_load(all + max32(y + PATCH - (int32_t)pitch, 0))));
}

#endif
