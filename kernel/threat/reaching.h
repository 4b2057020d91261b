/* The threats that reach one tile, in order, and the sum of their forecasts. */
#ifndef TAC_THREAT_REACHING_H
#define TAC_THREAT_REACHING_H

#include "threat/threats.h"

static inline bool threat_reaches(const tac_threats *threats, const struct threat *threat,
                                  tac_pos at) {
    const uint32_t x = (uint32_t)(at.x - threat->x), y = (uint32_t)(at.y - threat->y);
    if ((x >= threat->width) | (y >= threat->height)) return false;
    if (UNLIKELY(threat->listed)) {
        const uint16_t *rows = listed_patch(threats, threat, at);
        return rows && rows[at.y % PATCH] & column_bit(at.x);
    }
    const uint32_t patch = threat->first_patch + x / PATCH * (uint32_t)patches_for(threat->height);
    return patch_at(threats, patch)[y] >> x % PATCH & 1;
}

struct reaching {
    tac_pos at;
    uint32_t waiting;      /* a bit for each slot, or for each of `slots` */
    const uint32_t *slots; /* of a chunk */
    uint32_t next_chunk;
};

/* For any position. */
ALWAYS_INLINE struct reaching start_reaching(const tac_threats *threats, tac_pos at) {
    struct reaching reaching = {0};
    if (!names_tile(&threats->zone.grid, &at) || !bitmap_get(threats->zone.bits, at))
        return reaching;
    reaching.at = at;
    if (is_indexed(threats)) reaching.next_chunk = block_list(threats, at.x, at.y)->first;
    else
        for (uint32_t slot = 0; slot < threats->end; slot++)
            reaching.waiting |= (uint32_t)threat_reaches(threats, threat_at(threats, slot), at)
                                << slot;
    return reaching;
}

/* A bit for each threat of a chunk that reaches a tile of its block. */
ALWAYS_INLINE uint32_t reaching_in_chunk(const struct block_chunk *chunk, tac_pos at) {
    const uint32_t x = at.x & 15, y = at.y & 15, column = 1U << x;
    uint32_t bits = 0;
    UNROLL
    for (uint32_t i = CHUNK_THREATS; i--;) bits = 2 * bits + (chunk->rows[i][y] & column);
    return bits >> x;
}

ALWAYS_INLINE bool next_reaching(const tac_threats *threats, struct reaching *reaching,
                                 uint32_t *slot) {
    while (!reaching->waiting) {
        if (!reaching->next_chunk) return false;
        const struct block_chunk *chunk = chunk_at(threats, reaching->next_chunk);
        reaching->waiting = reaching_in_chunk(chunk, reaching->at);
        reaching->slots = chunk->slots;
        reaching->next_chunk = chunk->next;
    }
    const uint32_t bit = (uint32_t)lowest_bit(reaching->waiting);
    reaching->waiting &= reaching->waiting - 1;
    *slot = reaching->slots ? reaching->slots[bit] : bit;
    return true;
}

/* `slot` must be declared already. */
#define EACH_REACHING(threats, at, slot)                         \
    for (struct reaching reaching = start_reaching(threats, at); \
         next_reaching(threats, &reaching, &(slot));)

static inline int64_t saturating_sum(int64_t a, int64_t b) {
    const int64_t sum = (int64_t)((uint64_t)a + (uint64_t)b);
    if (UNLIKELY(((a ^ sum) & (b ^ sum)) < 0)) return b < 0 ? INT64_MIN : INT64_MAX;
    return sum;
}

static inline void add_forecast(tac_danger *danger, const tac_forecast *forecast) {
    danger->reaching++;
    if (forecast->declined) return;
    danger->expected = saturating_sum(danger->expected, forecast->expected);
    danger->all_hit = saturating_sum(danger->all_hit, forecast->all_hit);
    danger->struck_back = saturating_sum(danger->struck_back, forecast->struck_back);
    danger->summed++;
}

/* These take any positions. Null weights are all 1. */
DECLARE_TIERED(void, weigh_tiles,
               (const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                const int32_t *weights, int64_t *sums));
DECLARE_TIERED(void, sum_forecasts,
               (const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                const tac_forecast *forecasts, tac_danger *dangers));

/* Writes each tile's ids from its cursor on, and moves the cursor past them. */
DECLARE_TIERED(void, list_reaching,
               (const tac_threats *threats, const tac_pos *tiles, uint32_t count, uint32_t *cursors,
                uint32_t *ids));

#endif
