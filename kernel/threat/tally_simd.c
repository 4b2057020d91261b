/* What threats add up to on many tiles. Tiles are sorted by patch. There, eight threats at a time
 * become a byte for each tile, whose halves look up their sums in two tables. */
#include "grid/bit_lanes.h"
#include "threat/cut.h"
#include "threat/reaching.h"

enum { TALLY_BATCH = 256, BATCH_PATCHES = 32, TILES_WORTH_A_PATCH = 5 };

enum tally_kind { TALLY_WEIGHTS, TALLY_FORECASTS, TALLY_IDS };

/* The arrays of its kind. Those by tile are from the present batch on. */
struct tally {
    const tac_threats *threats;
    const int32_t *weights;
    int64_t *sums;
    const tac_forecast *forecasts;
    tac_danger *dangers;
    uint32_t *cursors, *ids;
};

/* The tiles of a batch that lie in one patch. */
struct gathered {
    uint32_t count;
    const uint8_t *members; /* null if they are the whole batch */
    const uint8_t *places;  /* in the patch, by tile of the batch */
    bool may_saturate;
};

ALWAYS_INLINE int64_t weight_of(const struct tally *tally, uint32_t slot) {
    return tally->weights ? tally->weights[place_of_slot(tally->threats, slot)] : 1;
}

ALWAYS_INLINE void tally_one(const struct tally *tally, enum tally_kind kind, uint32_t tile,
                             uint32_t slot) {
    if (kind == TALLY_WEIGHTS) tally->sums[tile] += weight_of(tally, slot);
    if (kind == TALLY_FORECASTS)
        add_forecast(&tally->dangers[tile], &tally->forecasts[place_of_slot(tally->threats, slot)]);
    if (kind == TALLY_IDS) tally->ids[tally->cursors[tile]++] = threat_at(tally->threats, slot)->id;
}

ALWAYS_INLINE void tally_tile(const struct tally *tally, enum tally_kind kind, uint32_t tile,
                              tac_pos at) {
    uint32_t slot;
    EACH_REACHING(tally->threats, at, slot) tally_one(tally, kind, tile, slot);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `tile` is declared here */
#define EACH_MEMBER(gathered, tile)                                                 \
    for (uint32_t member = 0, tile, member_count = (gathered)->count;               \
         member < member_count &&                                                   \
         (tile = (gathered)->members ? (gathered)->members[member] : member, true); \
         member++)
/* NOLINTEND(bugprone-macro-parentheses) */

ALWAYS_INLINE void add_weights(const struct tally *tally, const struct gathered *gathered,
                               const uint8_t *bytes, const uint32_t *slots, uint32_t slot_count) {
    int64_t tables[2][16];
    UNROLL
    for (uint32_t i = 0; i < CHUNK_THREATS; i++) {
        int64_t *table = tables[i / 4];
        const int64_t weight = weight_of(tally, slots[i < slot_count ? i : 0]);
        table[0] = 0;
        UNROLL
        for (uint32_t entry = 0; entry < 1U << i % 4; entry++)
            table[(1U << i % 4) + entry] = table[entry] + weight;
    }
    EACH_MEMBER(gathered, tile) {
        const uint32_t byte = bytes[gathered->places[tile]];
        tally->sums[tile] += tables[0][byte & 15] + tables[1][byte >> 4];
    }
}

/* A danger is four 64-bit lanes, the last of them its two counts. Returns false, and adds nothing,
 * if a forecast is so large that TAC_MAX_THREATS like it could saturate. */
ALWAYS_INLINE bool add_small_forecasts(const struct tally *tally, const struct gathered *gathered,
                                       const uint8_t *bytes, const uint32_t *slots,
                                       uint32_t slot_count) {
    enum { SMALL_BITS = 42 };
    _Static_assert(sizeof(tac_danger) == sizeof(vec) && sizeof(tac_forecast) == sizeof(vec),
                   "one vector each");
    static const uint64_t sums[2][VEC_ROWS] = {{UINT64_MAX, UINT64_MAX, UINT64_MAX, 0}, {0}},
                          counts[2][VEC_ROWS] = {{0, 0, 0, UINT64_C(0x100000001)},
                                                 {0, 0, 0, UINT64_C(0x100000000)}};
    vec tables[2][16], large = vec_zero();
    UNROLL
    for (uint32_t i = 0; i < CHUNK_THREATS; i++) {
        vec *table = tables[i / 4];
        const tac_forecast *forecast =
            &tally->forecasts[place_of_slot(tally->threats, slots[i < slot_count ? i : 0])];
        const bool declined = forecast->declined;
        const vec given = vec_and(vec_load(forecast), vec_load(sums[declined])),
                  danger = vec_or(given, vec_load(counts[declined]));
        large = vec_or(large, vec_add64(given, vec_splat64(UINT64_C(1) << SMALL_BITS)));
        table[0] = vec_zero();
        UNROLL_IF_WIDE
        for (uint32_t entry = 0; entry < 1U << i % 4; entry++)
            table[(1U << i % 4) + entry] = vec_add64(table[entry], danger);
    }
    if (vec_any(vec_shr64(large, SMALL_BITS + 1))) return false;
    EACH_MEMBER(gathered, tile) {
        const uint32_t byte = bytes[gathered->places[tile]];
        vec_store(&tally->dangers[tile],
                  vec_add64(vec_load(&tally->dangers[tile]),
                            vec_add64(tables[0][byte & 15], tables[1][byte >> 4])));
    }
    return true;
}

ALWAYS_INLINE void tally_chunk(const struct tally *tally, enum tally_kind kind,
                               struct gathered *gathered, const struct block_chunk *chunk) {
    _Alignas(32) uint8_t bytes[PATCH * PATCH];
    vec planes[CHUNK_THREATS];
    UNROLL
    for (int32_t i = 0; i < CHUNK_THREATS; i++) planes[i] = vec_load(chunk->rows[i]);
    write_lanes(planes, true, bytes, PATCH);
    if (kind == TALLY_WEIGHTS) {
        add_weights(tally, gathered, bytes, chunk->slots, chunk->count);
        return;
    }
    if (kind == TALLY_FORECASTS && !gathered->may_saturate &&
        add_small_forecasts(tally, gathered, bytes, chunk->slots, chunk->count))
        return;
    gathered->may_saturate = true;
    EACH_MEMBER(gathered, tile)
        for (uint32_t bits = bytes[gathered->places[tile]]; bits; bits &= bits - 1)
            tally_one(tally, kind, tile, chunk->slots[lowest_bit(bits)]);
}

/* Lists the threats in any patch as a block would. Returns the number of the first chunk. */
ALWAYS_INLINE uint32_t list_few_threats(const tac_threats *threats, tac_pos corner,
                                        struct block_chunk *chunks) {
    uint32_t count = 0;
    for (uint32_t meeting = slots_meeting(threats, corner.x, corner.y); meeting;
         meeting &= meeting - 1) {
        const uint32_t slot = (uint32_t)lowest_bit(meeting);
        const vec rows = cut_threat(threats, threat_at(threats, slot), corner.x, corner.y);
        vec_store(chunks[count / CHUNK_THREATS].rows[count % CHUNK_THREATS], rows);
        chunks[count / CHUNK_THREATS].slots[count % CHUNK_THREATS] = slot;
        count += vec_any(rows);
    }
    for (uint32_t i = 0; i * CHUNK_THREATS < count; i++) {
        chunks[i].count = (uint32_t)min32((int32_t)(count - i * CHUNK_THREATS), CHUNK_THREATS);
        chunks[i].next = (i + 1) * CHUNK_THREATS < count ? i + 2 : 0;
    }
    UNROLL
    for (uint32_t i = count; i < count + CHUNK_THREATS - 1; i++)
        vec_store(chunks[i / CHUNK_THREATS].rows[i % CHUNK_THREATS], vec_zero());
    return count != 0;
}

ALWAYS_INLINE void tally_patch(const struct tally *tally, enum tally_kind kind, tac_pos corner,
                               struct gathered gathered) {
    const tac_threats *threats = tally->threats;
    struct block_chunk few[FEW_THREATS / CHUNK_THREATS + 1];
    const struct block_chunk *chunks = is_indexed(threats) ? threats->chunks.data : few;
    uint32_t number = is_indexed(threats) ? block_list(threats, corner.x, corner.y)->first
                                          : list_few_threats(threats, corner, few);
    for (; number; number = chunks[number - 1].next)
        tally_chunk(tally, kind, &gathered, &chunks[number - 1]);
}

/* The box round some positions, or an empty one if any is off the grid. */
ALWAYS_INLINE struct box box_round(const tac_grid *grid, const tac_pos *tiles, uint32_t count) {
    uint32_t least[2] = {UINT32_MAX, UINT32_MAX}, most[2] = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t at[2] = {(uint32_t)tiles[i].x, (uint32_t)tiles[i].y};
        for (int32_t axis = 0; axis < 2; axis++) {
            least[axis] = at[axis] < least[axis] ? at[axis] : least[axis];
            most[axis] = at[axis] > most[axis] ? at[axis] : most[axis];
        }
    }
    if (most[0] >= (uint32_t)grid->width || most[1] >= (uint32_t)grid->height) return NO_BOX;
    return (struct box){(int32_t)least[0], (int32_t)least[1], (int32_t)most[0] + 1,
                        (int32_t)most[1] + 1};
}

NEVER_INLINE void tally_batch(const struct tally *tally, enum tally_kind kind, const tac_pos *tiles,
                              uint32_t count) {
    for (uint32_t i = 0; i < count && kind == TALLY_WEIGHTS; i++) tally->sums[i] = 0;
    for (uint32_t i = 0; i < count && kind == TALLY_FORECASTS; i++)
        vec_store(&tally->dangers[i], vec_zero());
    struct box box = box_round(&tally->threats->zone.grid, tiles, count);
    if (is_indexed(tally->threats))
        box = (struct box){box.x0 & -PATCH, box.y0 & -PATCH, box.x1, box.y1};
    const uint32_t patches = patches_in(box), across = (uint32_t)patches_for(box_width(box));
    if (!patches || patches > BATCH_PATCHES || count < TILES_WORTH_A_PATCH) {
        for (uint32_t i = 0; i < count; i++) tally_tile(tally, kind, i, tiles[i]);
        return;
    }
    uint8_t places[TALLY_BATCH], members[BATCH_PATCHES][TALLY_BATCH];
    for (uint32_t i = 0; i < count; i++)
        places[i] = (uint8_t)((tiles[i].y - box.y0) * PATCH + ((tiles[i].x - box.x0) & 15));
    uint16_t counts[BATCH_PATCHES] = {0};
    if (patches == 1) counts[0] = (uint16_t)count;
    for (uint32_t i = 0; patches > 1 && i < count; i++) {
        const uint32_t patch = (uint32_t)(tiles[i].y - box.y0) / PATCH * across +
                               (uint32_t)(tiles[i].x - box.x0) / PATCH;
        members[patch][counts[patch]++] = (uint8_t)i;
    }
    for (uint32_t patch = 0; patch < patches; patch++) {
        const struct gathered gathered = {counts[patch], patches > 1 ? members[patch] : NULL,
                                          places, false};
        const tac_pos corner = {box.x0 + (int32_t)(patch % across) * PATCH,
                                box.y0 + (int32_t)(patch / across) * PATCH};
        if (gathered.count >= TILES_WORTH_A_PATCH) tally_patch(tally, kind, corner, gathered);
        else
            EACH_MEMBER(&gathered, tile) tally_tile(tally, kind, tile, tiles[tile]);
    }
}

static inline uint32_t batch_of(uint32_t left) { return left < TALLY_BATCH ? left : TALLY_BATCH; }

/* NOLINTBEGIN(readability-non-const-parameter): results are written through the tally */
void TIERED(weigh_tiles)(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                         const int32_t *weights, int64_t *sums) {
    for (uint32_t batch; (batch = batch_of(count)); count -= batch, tiles += batch, sums += batch)
        tally_batch(&(struct tally){threats, weights, .sums = sums}, TALLY_WEIGHTS, tiles, batch);
}

void TIERED(sum_forecasts)(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                           const tac_forecast *forecasts, tac_danger *dangers) {
    for (uint32_t batch; (batch = batch_of(count));
         count -= batch, tiles += batch, dangers += batch)
        tally_batch(&(struct tally){threats, .forecasts = forecasts, .dangers = dangers},
                    TALLY_FORECASTS, tiles, batch);
}

void TIERED(list_reaching)(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                           uint32_t *cursors, uint32_t *ids) {
    for (uint32_t batch; (batch = batch_of(count));
         count -= batch, tiles += batch, cursors += batch)
        tally_batch(&(struct tally){threats, .cursors = cursors, .ids = ids}, TALLY_IDS, tiles,
                    batch);
}
/* NOLINTEND(readability-non-const-parameter) */
