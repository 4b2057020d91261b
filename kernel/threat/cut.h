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
            on_grid(&threats->zone.grid, at) ? tac__listed_patch(threats, threat, at) : NULL;
        if (rows) memcpy(&strips[i / 2][(ptrdiff_t)(i % 2) * PATCH], rows, PATCH_BYTES);
    }
    return patch_cut((struct bitmap){(uint16_t *)strips, 2 * (ptrdiff_t)PATCH}, x & 15, y & 15);
}

static inline bool patch_meets(const struct threat *threat, int32_t x, int32_t y) {
    return ((uint32_t)(x - threat->x + PATCH - 1) < threat->width + PATCH - 1U) &
           ((uint32_t)(y - threat->y + PATCH - 1) < threat->height + PATCH - 1U) &
           (threat->width != 0);
}

/* The patch must meet the threat's box. */
ALWAYS_INLINE vec cut_threat(const tac_threats *threats, const struct threat *threat, int32_t x,
                             int32_t y) {
    if (UNLIKELY(threat->listed)) return cut_scattered(threats, threat, x, y);
    x -= threat->x;
    y -= threat->y;
    const ptrdiff_t pitch = (ptrdiff_t)patches_for(threat->height) * PATCH;
    const int32_t last = (threat->width - 1) >> 4, strip = x >> 4;
    const uint16_t *rows = patch_at(threats, threat->first_patch) + y;
    /* A strip that the area lacks is read from one that it has, and masked off. */
    const vec left = vec_load(rows + max32(strip, 0) * pitch),
              right = vec_load(rows + min32(strip + 1, last) * pitch);
    const vec patch = vec_or(vec_shr16(left, x & 15), vec_shl16(vec_add16(right, right), ~x & 15));
    return vec_and(patch, patch_of_box((struct box){0, 0, threat->width, threat->height}, x, y));
}

#endif
