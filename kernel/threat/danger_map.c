/* The danger of every tile, in cells of 64, 32 or 8 bits. */
#include "threat/reaching.h"

/* Weights and cells are of one width. */
struct danger_map {
    size_t width;        /* in bytes */
    const void *weights; /* optional */
    void *cells;
    struct layout layout;
};

static inline int64_t weight_at(const struct danger_map *map, uint32_t place) {
    if (!map->weights) return 1;
    if (map->width == sizeof(uint8_t)) return ((const uint8_t *)map->weights)[place];
    return map->width == sizeof(int64_t) ? ((const int64_t *)map->weights)[place]
                                         : ((const int32_t *)map->weights)[place];
}

/* A sum of up to TAC_MAX_THREATS weights, in two halves that cannot overflow. */
struct long_sum {
    int64_t high, low;
};

static void add_weight(struct long_sum *sum, int64_t weight) {
    sum->high += weight >> 32;
    sum->low += weight & UINT32_MAX;
}

static bool fits_cell(const struct danger_map *map, struct long_sum sum) {
    const int64_t high = sum.high + (sum.low >> 32);
    return map->width == sizeof(int64_t) ? high >= INT32_MIN && high <= INT32_MAX
                                         : high == -(sum.low >> 31 & 1);
}

static bool weights_fit(const tac_threats *threats, const struct danger_map *map) {
    struct long_sum by_sign[2] = {{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < live_threats(threats); i++)
        add_weight(&by_sign[weight_at(map, i) < 0], weight_at(map, i));
    if (fits_cell(map, by_sign[0]) && fits_cell(map, by_sign[1])) return true;
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(&threats->zone, &at);) {
        struct long_sum sum = {0, 0};
        uint32_t slot;
        EACH_REACHING(threats, at, slot)
            add_weight(&sum, weight_at(map, place_of_slot(threats, slot)));
        if (!fits_cell(map, sum)) return false;
    }
    return true;
}

/* A partial sum may wrap, since the whole is known to fit. Bytes saturate instead. */
ALWAYS_INLINE void add_to_map(const tac_threats *threats, const struct threat *threat,
                              uint64_t weight, struct danger_map map) {
    for (uint32_t i = 0, count = patches_of(threat); i < count; i++) {
        const tac_pos corner = nth_corner(threats, threat, i);
        const uint16_t *rows = nth_patch(threats, threat, i);
        for (int32_t first = 0; first < PATCH; first += 4) {
            for (uint64_t bits = load_word(rows + first); bits; bits &= bits - 1) {
                const ptrdiff_t cell = layout_index(map.layout, corner.x + lowest_bit(bits) % PATCH,
                                                    corner.y + first + lowest_bit(bits) / PATCH);
                uint8_t *bytes = map.cells;
                if (map.width == sizeof(int64_t)) ((uint64_t *)map.cells)[cell] += weight;
                else if (map.width == sizeof(int32_t))
                    ((uint32_t *)map.cells)[cell] += (uint32_t)weight;
                else bytes[cell] = (uint8_t)min32(bytes[cell] + (uint8_t)weight, UINT8_MAX);
            }
        }
    }
}

ALWAYS_INLINE tac_status write_danger_map(const tac_threats *threats, struct danger_map map,
                                          uint32_t weight_count, uint64_t size,
                                          const tac_strides *strides) {
    REQUIRE(threats && map.cells && (map.weights || !weight_count), TAC_ERR_NULL);
    REQUIRE(!map.weights || weight_count == live_threats(threats), TAC_ERR_COUNT_MISMATCH);
    const tac_grid grid = threats->zone.grid;
    struct layout layout;
    TRY(tac__layout(&grid, map.cells, map.width, size, strides, &layout));
    const struct danger_map checked = map;
    REQUIRE(!map.weights || map.width == sizeof(uint8_t) || weights_fit(threats, &checked),
            TAC_ERR_OVERFLOW);
    map.layout = layout;
    for (int32_t y = 0; y < grid.height; y++) {
        for (int32_t x = 0; x < grid.width; x++) {
            const ptrdiff_t cell = layout_index(map.layout, x, y);
            if (map.width == sizeof(int64_t)) ((int64_t *)map.cells)[cell] = 0;
            else if (map.width == sizeof(int32_t)) ((int32_t *)map.cells)[cell] = 0;
            else ((uint8_t *)map.cells)[cell] = 0;
        }
    }
    for (uint32_t slot = 0, place = 0; slot < threats->end; slot++)
        if (threat_at(threats, slot)->first_patch != REMOVED)
            add_to_map(threats, threat_at(threats, slot), (uint64_t)weight_at(&map, place++), map);
    return TAC_OK;
}

/* NOLINTBEGIN(readability-non-const-parameter): the cells are written through the map */
tac_status tac_threats_danger_map(const tac_threats *threats, const int64_t *weights,
                                  uint32_t weight_count, int64_t *cells, uint64_t size,
                                  const tac_strides *strides) {
    return write_danger_map(threats, (struct danger_map){sizeof *cells, weights, .cells = cells},
                            weight_count, size, strides);
}

tac_status tac_threats_danger_map32(const tac_threats *threats, const int32_t *weights,
                                    uint32_t weight_count, int32_t *cells, uint64_t size,
                                    const tac_strides *strides) {
    return write_danger_map(threats, (struct danger_map){sizeof *cells, weights, .cells = cells},
                            weight_count, size, strides);
}

tac_status tac_threats_danger_map8(const tac_threats *threats, const uint8_t *weights,
                                   uint32_t weight_count, uint8_t *cells, uint64_t size,
                                   const tac_strides *strides) {
    return write_danger_map(threats, (struct danger_map){sizeof *cells, weights, .cells = cells},
                            weight_count, size, strides);
}
/* NOLINTEND(readability-non-const-parameter) */
