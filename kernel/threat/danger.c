/* What threats say about a tile: who reaches it, whether it is safe, and how dangerous it is. */
#include "threat/threats.h"

NEVER_INLINE bool scattered_threat_reaches(const tac_threats *threats, const struct threat *threat,
                                           tac_pos at) {
    const uint32_t *corners = (const uint32_t *)patch_at(threats, threat->first_patch);
    const uint32_t corner = pack_tile((tac_pos){at.x & -PATCH, at.y & -PATCH});
    uint32_t i = 0;
    for (uint32_t count = threat->listed; count > 1; count -= count / 2)
        if (corners[i + count / 2] <= corner) i += count / 2;
    return corners[i] == corner && nth_patch(threats, threat, i)[at.y % PATCH] & column_bit(at.x);
}

static inline bool threat_reaches(const tac_threats *threats, const struct threat *threat,
                                  tac_pos at) {
    const uint32_t x = (uint32_t)(at.x - threat->x), y = (uint32_t)(at.y - threat->y);
    if ((x >= threat->width) | (y >= threat->height)) return false;
    if (UNLIKELY(threat->listed)) return scattered_threat_reaches(threats, threat, at);
    uint32_t patch = threat->first_patch;
    if (UNLIKELY(x >= PATCH)) patch += x / PATCH * (uint32_t)patches_for(threat->height);
    return patch_at(threats, patch)[y] >> x % PATCH & 1;
}

/* The threats worth looking at for a position: none if it is safe. */
static uint32_t threats_to_scan(const tac_threats *threats, tac_pos at) {
    return set_has(&threats->zone, at) ? threats->count : 0;
}

int32_t tac_threats_count(const tac_threats *threats) {
    return threats ? (int32_t)threats->count : TAC_ERR_NULL;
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
    TRY(check_room(ids, capacity, count, threats->count));
    for (uint32_t i = 0; i < threats->count; i++) ids[i] = threat_at(threats, i)->id;
    return TAC_OK;
}

tac_status tac_threats_reaches(const tac_threats *threats, tac_pos at, uint32_t *ids,
                               uint32_t capacity, uint32_t *count) {
    REQUIRE(threats, TAC_ERR_NULL);
    uint32_t reaching = 0;
    for (uint32_t i = 0, end = threats_to_scan(threats, at); i < end; i++)
        reaching += threat_reaches(threats, threat_at(threats, i), at);
    TRY(check_room(ids, capacity, count, reaching));
    for (uint32_t i = 0, listed = 0; listed < reaching; i++)
        if (threat_reaches(threats, threat_at(threats, i), at))
            ids[listed++] = threat_at(threats, i)->id;
    return TAC_OK;
}

static int64_t saturating_sum(int64_t a, int64_t b) {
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

tac_status tac_threats_danger(const tac_threats *threats, tac_pos at, tac_forecast_hook hook,
                              void *user, tac_danger *danger) {
    REQUIRE(threats && hook && danger, TAC_ERR_NULL);
    tac_danger total = {0};
    for (uint32_t i = 0, end = threats_to_scan(threats, at); i < end; i++) {
        if (!threat_reaches(threats, threat_at(threats, i), at)) continue;
        tac_forecast forecast = {0};
        hook(user, threat_at(threats, i)->id, at, &forecast);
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
    REQUIRE(forecast_count == threats->count, TAC_ERR_COUNT_MISMATCH);
    for (uint32_t tile = 0; tile < count; tile++) {
        tac_danger total = {0};
        for (uint32_t i = 0, end = set_has(&threats->zone, tiles[tile]) ? forecast_count : 0;
             i < end; i++)
            if (threat_reaches(threats, threat_at(threats, i), tiles[tile]))
                add_forecast(&total, &forecasts[i]);
        dangers[tile] = total;
    }
    return TAC_OK;
}

/* A sum of up to TAC_MAX_THREATS weights, in two halves that cannot overflow. */
struct long_sum {
    int64_t high, low;
};

static void add_weight(struct long_sum *sum, int64_t weight) {
    sum->high += weight >> 32;
    sum->low += weight & UINT32_MAX;
}

static bool fits_64_bits(struct long_sum sum) {
    const int64_t high = sum.high + (sum.low >> 32);
    return high >= INT32_MIN && high <= INT32_MAX;
}

static bool weights_fit(const tac_threats *threats, const int64_t *weights) {
    struct long_sum by_sign[2] = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < threats->count; i++) add_weight(&by_sign[weights[i] < 0], weights[i]);
    if (fits_64_bits(by_sign[0]) && fits_64_bits(by_sign[1])) return true;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(&threats->zone, &at);) {
        struct long_sum sum = {0, 0};
        for (uint32_t i = 0; i < threats->count; i++)
            if (threat_reaches(threats, threat_at(threats, i), at)) add_weight(&sum, weights[i]);
        if (!fits_64_bits(sum)) return false;
    }
    return true;
}

/* A partial sum may wrap, since the whole is known to fit. */
static void add_to_map(const tac_threats *threats, const struct threat *threat, uint64_t weight,
                       int64_t *cells, struct layout layout) {
    for (uint32_t i = 0, count = patches_of(threat); i < count; i++) {
        const tac_pos corner = nth_corner(threats, threat, i);
        const uint16_t *rows = nth_patch(threats, threat, i);
        for (int32_t first = 0; first < PATCH; first += 4) {
            for (uint64_t bits = load_word(rows + first); bits; bits &= bits - 1) {
                int64_t *cell = &cells[layout_index(layout, corner.x + lowest_bit(bits) % PATCH,
                                                    corner.y + first + lowest_bit(bits) / PATCH)];
                *cell = (int64_t)((uint64_t)*cell + weight);
            }
        }
    }
}

tac_status tac_threats_danger_map(const tac_threats *threats, const int64_t *weights,
                                  uint32_t weight_count, int64_t *cells, uint64_t size,
                                  const tac_strides *strides) {
    REQUIRE(threats && cells && (weights || !weight_count), TAC_ERR_NULL);
    REQUIRE(!weights || weight_count == threats->count, TAC_ERR_COUNT_MISMATCH);
    const tac_grid grid = threats->zone.grid;
    struct layout layout;
    TRY(READ_LAYOUT(&grid, cells, size, strides, &layout));
    REQUIRE(!weights || weights_fit(threats, weights), TAC_ERR_OVERFLOW);
    for (int32_t y = 0; y < grid.height; y++)
        for (int32_t x = 0; x < grid.width; x++) cells[layout_index(layout, x, y)] = 0;
    for (uint32_t i = 0; i < threats->count; i++)
        add_to_map(threats, threat_at(threats, i), weights ? (uint64_t)weights[i] : 1, cells,
                   layout);
    return TAC_OK;
}
