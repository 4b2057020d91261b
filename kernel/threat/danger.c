/* What threats say about a tile: who reaches it, whether it is safe, and how dangerous it is. */
#include "threat/reaching.h"

int32_t tac_threats_count(const tac_threats *threats) {
    return threats ? (int32_t)live_threats(threats) : TAC_ERR_NULL;
}
const tac_set *tac_threats_zone(const tac_threats *threats) {
    return threats ? &threats->zone : NULL;
}
int32_t tac_threats_safe(const tac_threats *threats, tac_pos at) {
    return threats ? !set_has(&threats->zone, at) : TAC_ERR_NULL;
}

tac_status tac_threats_safe_all(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                                uint8_t *safe) {
    REQUIRE(threats && ((tiles && safe) || !count), TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++) safe[i] = !set_has(&threats->zone, tiles[i]);
    return TAC_OK;
}

tac_status tac_threats_list(const tac_threats *threats, uint32_t *ids, uint32_t capacity,
                            uint32_t *count) {
    REQUIRE(threats, TAC_ERR_NULL);
    TRY(check_room(ids, capacity, count, live_threats(threats)));
    for (uint32_t slot = 0; slot < threats->end; slot++)
        if (threat_at(threats, slot)->first_patch != REMOVED) *ids++ = threat_at(threats, slot)->id;
    return TAC_OK;
}

enum { STAGED_IDS = 64, CHUNKS_PER_WORD = 64 / CHUNK_THREATS };

/* Returns how many threats reach a position. If that is at most STAGED_IDS, it leaves their ids in
 * `staged`. A crowd's are sifted a word at a time, without a branch for each chunk. */
static uint32_t stage_reaching(const tac_threats *threats, tac_pos at, uint32_t *staged) {
    struct reaching reaching = start_reaching(threats, at);
    uint32_t found = 0;
    for (; reaching.waiting; reaching.waiting &= reaching.waiting - 1)
        staged[found++] = threat_at(threats, (uint32_t)lowest_bit(reaching.waiting))->id;
    for (uint32_t number = reaching.next_chunk; number;) {
        const uint32_t *slots[CHUNKS_PER_WORD];
        uint64_t bits = 0;
        for (uint32_t i = 0; number && i < CHUNKS_PER_WORD; i++) {
            const struct block_chunk *chunk = chunk_at(threats, number);
            bits |= (uint64_t)reaching_in_chunk(chunk, reaching.at) << i * CHUNK_THREATS;
            slots[i] = chunk->slots;
            number = chunk->next;
        }
        for (; bits; bits &= bits - 1) {
            const uint32_t bit = (uint32_t)lowest_bit(bits);
            staged[found++ % STAGED_IDS] =
                threat_at(threats, slots[bit / CHUNK_THREATS][bit % CHUNK_THREATS])->id;
        }
    }
    return found;
}

tac_status tac_threats_reaches(const tac_threats *threats, tac_pos at, uint32_t *ids,
                               uint32_t capacity, uint32_t *count) {
    REQUIRE(threats, TAC_ERR_NULL);
    uint32_t staged[STAGED_IDS], slot;
    const uint32_t found = stage_reaching(threats, at, staged);
    TRY(check_room(ids, capacity, count, found));
    if (found > STAGED_IDS)
        EACH_REACHING(threats, at, slot) *ids++ = threat_at(threats, slot)->id;
    else if (found) memcpy(ids, staged, found * sizeof *ids);
    return TAC_OK;
}

/* Returns the number of ids for all the tiles. `starts` is optional, and gets where each tile's
 * begin. */
static uint64_t count_reaching(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                               uint32_t *starts) {
    enum { COUNTED_TILES = 256 };
    int64_t counts[COUNTED_TILES];
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i % COUNTED_TILES == 0) ON_SET_TIER(&threats->zone, weigh_tiles)
        (threats, tiles + i, (uint32_t)min64(count - i, COUNTED_TILES), NULL, counts);
        if (starts) starts[i] = (uint32_t)total;
        total += (uint64_t)counts[i % COUNTED_TILES];
    }
    return total;
}

tac_status tac_threats_reaches_all(const tac_threats *threats, const tac_pos *tiles,
                                   uint32_t tile_count, uint32_t *ends, uint32_t *ids,
                                   uint32_t capacity, uint32_t *count) {
    REQUIRE(threats && ((tiles && ends) || !tile_count) && count && (ids || !capacity),
            TAC_ERR_NULL);
    if ((uint64_t)tile_count * live_threats(threats) > capacity) {
        const uint64_t needed = count_reaching(threats, tiles, tile_count, NULL);
        REQUIRE(needed <= UINT32_MAX, TAC_ERR_LIMIT);
        TRY(check_room(ids, capacity, count, (uint32_t)needed));
    }
    *count = (uint32_t)count_reaching(threats, tiles, tile_count, ends);
    ON_SET_TIER(&threats->zone, list_reaching)(threats, tiles, tile_count, ends, ids);
    return TAC_OK;
}

tac_status tac_threats_danger(const tac_threats *threats, tac_pos at, tac_forecast_hook hook,
                              void *user, tac_danger *danger) {
    REQUIRE(threats && hook && danger, TAC_ERR_NULL);
    at = wrapped(&threats->zone.grid, at);
    tac_danger total = {0};
    uint32_t slot;
    EACH_REACHING(threats, at, slot) {
        tac_forecast forecast = {0};
        hook(user, threat_at(threats, slot)->id, at, &forecast);
        add_forecast(&total, &forecast);
    }
    *danger = total;
    return TAC_OK;
}

tac_status tac_threats_danger_all(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                                  const tac_forecast *forecasts, uint32_t forecast_count,
                                  tac_danger *dangers) {
    REQUIRE(threats && ((tiles && dangers) || !count) && (forecasts || !forecast_count),
            TAC_ERR_NULL);
    REQUIRE(forecast_count == live_threats(threats), TAC_ERR_COUNT_MISMATCH);
    ON_SET_TIER(&threats->zone, sum_forecasts)(threats, tiles, count, forecasts, dangers);
    return TAC_OK;
}

tac_status tac_threats_weigh_all(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                                 const int32_t *weights, uint32_t weight_count, int64_t *sums) {
    REQUIRE(threats && ((tiles && sums) || !count) && (weights || !weight_count), TAC_ERR_NULL);
    REQUIRE(!weights || weight_count == live_threats(threats), TAC_ERR_COUNT_MISMATCH);
    ON_SET_TIER(&threats->zone, weigh_tiles)(threats, tiles, count, weights, sums);
    return TAC_OK;
}
