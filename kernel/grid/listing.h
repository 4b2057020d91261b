/* Listing a set's tiles in (y, x) order without a branch for each.
 *
 * Eight tiles are written for every eight columns, and as many kept as the set has there. A
 * caller's array must not take the rest, so the tiles are staged, packed, and copied from there. */
#ifndef TAC_GRID_LISTING_H
#define TAC_GRID_LISTING_H

#include "grid/set.h"
#include "simd/tiers.h"

enum { STAGED_TILES = 512, STAGE_SLACK = 2 * PATCH };

struct stage {
    _Alignas(32) uint32_t tiles[STAGED_TILES + STAGE_SLACK];
    tac_pos next; /* where to go on */
};

/* For each byte: where its bits are, lowest first, and how many it has. */
extern const uint64_t tac__bit_places[256];
extern const uint8_t tac__bit_counts[256];

ALWAYS_INLINE uint32_t *stage_byte(uint32_t *staged, uint32_t first, uint32_t bits) {
    const uint8_t *places = (const uint8_t *)&tac__bit_places[bits];
    uint32_t tiles[8];
    for (int i = 0; i < 8; i++) tiles[i] = first + places[i];
    memcpy(staged, tiles, sizeof tiles);
    return staged + tac__bit_counts[bits];
}

ALWAYS_INLINE uint32_t *stage_bits(uint32_t *staged, tac_pos first, uint32_t bits) {
    staged = stage_byte(staged, pack_tile(first), bits & 0xFF);
    return stage_byte(staged, pack_tile(first) + 8, bits >> 8);
}

static inline void start_stage(struct stage *stage, const tac_set *set) {
    stage->next = (tac_pos){set->box.x0, set->box.y0};
}

/* Stages the next tiles and returns their number, which is less than STAGED_TILES only at the end.
 */
ALWAYS_INLINE uint32_t stage_tiles(struct stage *stage, const tac_set *set) {
    const struct box box = set->box;
    const struct bitmap bits = set->bits;
    uint32_t *staged = stage->tiles, *const full = staged + STAGED_TILES;
    tac_pos at = stage->next;
    if (box_width(box) <= PATCH) {
        for (; at.y < box.y1 && staged < full; at.y++)
            staged = stage_bits(staged, at, bitmap_row_from(bits, at.x, at.y));
    } else {
        /* In a wide box most tiles may be empty, and in a narrow one the branch would cost more. */
        const bool skips = box_width(box) > 3 * PATCH;
        while (at.y < box.y1 && staged < full) {
            const uint32_t row = bitmap_row_from(bits, at.x, at.y);
            if (!skips || row) staged = stage_bits(staged, at, row);
            at.x += PATCH;
            if (at.x >= box.x1) at = (tac_pos){box.x0, at.y + 1};
        }
    }
    stage->next = at;
    return (uint32_t)(staged - stage->tiles);
}

ALWAYS_INLINE void unpack_four(tac_pos *tiles, const uint32_t *staged) {
    uint16_t halves[8];
    int32_t coordinates[8];
    memcpy(halves, staged, sizeof halves);
    for (int i = 0; i < 8; i++) coordinates[i] = halves[i];
    memcpy(tiles, coordinates, sizeof coordinates);
}

ALWAYS_INLINE void unpack_staged(tac_pos *tiles, const uint32_t *staged, uint32_t count) {
    if (count < 4) {
        for (uint32_t i = 0; i < count; i++) tiles[i] = unpack_tile(staged[i]);
        return;
    }
    for (uint32_t i = 0; i < count - 4; i += 4) unpack_four(tiles + i, staged + i);
    unpack_four(tiles + count - 4, staged + count - 4);
}

/* The number of tiles, once the first have been staged. */
static inline uint32_t count_after_staging(const tac_set *set, uint32_t staged) {
    return staged < STAGED_TILES ? staged : (uint32_t)tac_set_count(set);
}

#endif
