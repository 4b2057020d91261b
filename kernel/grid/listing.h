/* Listing a set's tiles in (y, x) order without a branch for each.
 *
 * Eight tiles are written for every eight columns, and as many kept as the set has there. A
 * caller's array must not take the rest, so the tiles are staged, packed, and copied from there. */
#ifndef TAC_GRID_LISTING_H
#define TAC_GRID_LISTING_H

#include "grid/bit_tables.h"
#include "grid/patch.h"
#include "simd/cells.h"

/* A box this many patches wide is staged a band of 16 rows at a time. */
enum { NARROW_PATCHES = 4, STAGED_TILES = 768 };

struct stage {
    _Alignas(32) uint32_t tiles[STAGED_TILES + NARROW_PATCHES * PATCH * PATCH + 8];
    int32_t y, strip; /* where to go on; the strip counts among `filled` */
    /* In a wide box, the first columns of the strips that have tiles in the band of row y. */
    int32_t filled_count;
    int16_t filled[TAC_MAX_SIDE / PATCH + 1];
};

ALWAYS_INLINE vec splat_tile(tac_pos at) {
    return vec_splat64(pack_tile(at) * UINT64_C(0x100000001));
}

/* `first` is the tile of bit 0, eight times over. */
ALWAYS_INLINE uint32_t *stage_byte(uint32_t *staged, vec first, uint8_t bits) {
    vec_store(staged, vec_add16(vec_load_8_in_32(&tac__bit_places[bits]), first));
    return staged + tac__bit_counts[bits];
}

ALWAYS_INLINE uint32_t *stage_band(uint32_t *staged, struct bitmap bits, tac_pos corner,
                                   int32_t rows, int32_t bytes) {
    _Alignas(32) uint8_t patches[NARROW_PATCHES][2 * PATCH];
    UNROLL
    for (int32_t i = 0; 2 * i < bytes; i++)
        vec_store(patches[i], patch_cut(bits, corner.x + i * PATCH, corner.y));
    KEEP_IN_MEMORY(patches);
    vec first = splat_tile(corner);
    for (int32_t y = 0; y < rows; y++, first = vec_add16(first, splat_tile((tac_pos){0, 1}))) {
        UNROLL
        for (int32_t i = 0; i < bytes; i++)
            staged = stage_byte(staged, vec_add16(first, splat_tile((tac_pos){8 * i, 0})),
                                patches[i / 2][2 * y + i % 2]);
    }
    return staged;
}

ALWAYS_INLINE void start_stage(struct stage *stage, const tac_set *set) {
    stage->y = set->box.y0;
    stage->strip = 0;
}

ALWAYS_INLINE void find_filled_strips(struct stage *stage, const tac_set *set) {
    stage->filled_count = 0;
    for (int32_t x = set->box.x0 & -PATCH; x < set->box.x1; x += PATCH) {
        stage->filled[stage->filled_count] = (int16_t)x;
        stage->filled_count += vec_any(vec_load(bitmap_row(set->bits, x, stage->y)));
    }
}

/* Most of a wide box may be empty. */
static inline uint32_t stage_wide(struct stage *stage, const tac_set *set) {
    uint32_t *staged = stage->tiles;
    for (; stage->y < set->box.y1; stage->y++, stage->strip = 0) {
        if (!stage->strip && (stage->y - set->box.y0) % PATCH == 0) find_filled_strips(stage, set);
        for (int32_t strip = stage->strip; strip < stage->filled_count; strip++) {
            const tac_pos at = {stage->filled[strip], stage->y};
            const uint16_t row = *bitmap_row(set->bits, at.x, at.y);
            if (!row) continue;
            staged = stage_byte(staged, splat_tile(at), (uint8_t)row);
            staged = stage_byte(staged, splat_tile((tac_pos){at.x + 8, at.y}), (uint8_t)(row >> 8));
            stage->strip = strip + 1;
            if (staged >= stage->tiles + STAGED_TILES) return (uint32_t)(staged - stage->tiles);
        }
    }
    return (uint32_t)(staged - stage->tiles);
}

/* Stages the next tiles and returns their number, which is less than STAGED_TILES only at the end.
 */
ALWAYS_INLINE uint32_t stage_tiles(struct stage *stage, const tac_set *set) {
    const struct box box = set->box;
    const struct bitmap bits = set->bits;
    const int32_t width = box_width(box);
    uint32_t *staged = stage->tiles, *const full = staged + STAGED_TILES;
    tac_pos at = {box.x0, stage->y};
    if (width > NARROW_PATCHES * PATCH) return stage_wide(stage, set);
    while (at.y < box.y1 && staged < full) {
        const int32_t rows = min32(box.y1 - at.y, PATCH);
        if (width <= PATCH) staged = stage_band(staged, bits, at, rows, 2);
        else if (width <= 2 * PATCH) staged = stage_band(staged, bits, at, rows, 4);
        else if (width <= 3 * PATCH) staged = stage_band(staged, bits, at, rows, 6);
        else staged = stage_band(staged, bits, at, rows, 8);
        at.y += PATCH;
    }
    stage->y = at.y;
    return (uint32_t)(staged - stage->tiles);
}

/* The last few are copied again and again, which costs less than a loop whose end is a surprise. */
ALWAYS_INLINE void unpack_staged(tac_pos *tiles, const uint32_t *staged, uint32_t count) {
    for (uint32_t i = 0; count < 4 && i < count; i++) tiles[i] = unpack_tile(staged[i]);
    for (size_t first = 0; count >= 4 && first < count; first += 48) {
        UNROLL
        for (size_t i = first; i < first + 48; i += 4) {
            const size_t at = i < count - 4 ? i : count - 4;
            vec_store(tiles + at, vec_load_16_in_32(staged + at));
        }
    }
}

/* A set within one patch can go straight into an array that has room for SPILLED_TILES more, which
 * are put back afterwards. Reading staged tiles would wait for all their stores. */
enum { SPILLED_TILES = 8 };

struct small_set {
    _Alignas(32) uint8_t bytes[2 * PATCH];
};

ALWAYS_INLINE bool fits_patch(struct box box) {
    return (uint32_t)(box_width(box) - 1) < PATCH && box_height(box) <= PATCH;
}

/* Returns the number of tiles. */
ALWAYS_INLINE uint32_t cut_small_set(struct small_set *small, const tac_set *set) {
    vec_store(small->bytes, patch_cut(set->bits, set->box.x0, set->box.y0));
    KEEP_IN_MEMORY(small->bytes);
    int32_t count = 0;
    UNROLL
    for (size_t i = 0; i < sizeof small->bytes; i += 8)
        count += count_bits(load_word(small->bytes + i));
    return (uint32_t)count;
}

ALWAYS_INLINE void list_small_set(const struct small_set *small, struct box box, uint32_t count,
                                  tac_pos *tiles) {
    tac_pos *const end = tiles + count;
    const vec kept[2] = {vec_load(end), vec_load(end + 4)};
    vec first = vec_splat64((uint32_t)box.x0 | (uint64_t)box.y0 << 32);
    for (const uint8_t *row = small->bytes; row < small->bytes + 2 * box_height(box); row += 2) {
        UNROLL
        for (uint32_t half = 0; half < 2; half++) {
            const uint8_t *places = (const uint8_t *)&tac__bit_places[row[half]];
            const vec left = half ? vec_add16(first, vec_splat64(8)) : first;
            const size_t listed = tac__bit_counts[row[half]];
            vec_store(tiles, vec_add16(vec_load_8_in_64(places), left));
            vec_store(tiles + 4, vec_add16(vec_load_8_in_64(places + 4), left));
            tiles += listed;
        }
        first = vec_add16(first, vec_splat64(UINT64_C(1) << 32));
    }
    vec_store(end, kept[0]);
    vec_store(end + 4, kept[1]);
}

/* The number of tiles, once the first have been staged. */
ALWAYS_INLINE uint32_t count_after_staging(const tac_set *set, uint32_t staged) {
    return staged < STAGED_TILES ? staged : (uint32_t)tac_set_count(set);
}

#endif
