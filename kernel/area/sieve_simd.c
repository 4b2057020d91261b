/* Leaning and cover for a whole patch of stops, one offset at a time. */
#include "area/volley.h"

/* Staying put, and the steps across a square's sides. */
enum { STANCES = 5 };

ALWAYS_INLINE tac_pos stance_step(int32_t stance) {
    return stance ? side_step(stance - 1) : (tac_pos){0, 0};
}

/* For the tile at one offset from each stop: where it is not opaque, and where each side is
 * screened. */
struct corners {
    vec clear, screened[STANCES];
};

ALWAYS_INLINE void find_corners(const struct volley *volley, ptrdiff_t entry,
                                struct corners *corners) {
    const ptrdiff_t side = volley->memory.side;
    const uint16_t *layers = volley->memory.layers + entry,
                   *clear = layers + CLEAR_TILES * side * side;
    corners->clear = vec_load(clear);
    UNROLL_IF_WIDE
    for (int32_t stance = 1; stance < STANCES; stance++) {
        const tac_pos step = stance_step(stance);
        const vec beyond = vec_not(vec_load(clear + entry_of(step, side)));
        corners->screened[stance] =
            volley->view->walls ? vec_or(beyond, walls_across(layers, side, step)) : beyond;
    }
}

/* Where an end may take each stance, if the other end lies at an offset from it. */
ALWAYS_INLINE void find_stances(const struct corners *corners, tac_pos toward, vec *stances) {
    const vec *screened = corners->screened,
              sideways =
                  toward.y ? vec_and(corners->clear, screened[toward.y > 0 ? 3 : 4]) : vec_zero(),
              upright =
                  toward.x ? vec_and(corners->clear, screened[toward.x > 0 ? 1 : 2]) : vec_zero();
    stances[0] = vec_ones();
    UNROLL_IF_WIDE
    for (int32_t stance = 1; stance < STANCES; stance++)
        stances[stance] = vec_without(stance_step(stance).x ? sideways : upright, screened[stance]);
}

/* The stops for which a line from one step away hits. No stop lies on the patch's rim, so what
 * comes in from the next entry does no harm. */
ALWAYS_INLINE vec hits_from_beside(const uint16_t *hits, tac_pos step) {
    const vec rows = vec_load(hits + step.y);
    return step.x > 0 ? vec_shr16(rows, 1) : step.x < 0 ? vec_add16(rows, rows) : rows;
}

ALWAYS_INLINE vec lean_at_offset(const struct volley *volley, const struct corners *at_stops,
                                 tac_pos offset, ptrdiff_t entry, vec stops) {
    const uint16_t *hits = volley->memory.hits + entry * PATCH;
    vec found = vec_and(vec_load(hits), stops);
    if (max32(abs32(offset.x), abs32(offset.y)) <= 1 || !vec_any(vec_xor(found, stops)))
        return found;
    struct corners at_targets;
    vec eyes[STANCES], targets[STANCES];
    find_corners(volley, entry, &at_targets);
    find_stances(at_stops, offset, eyes);
    find_stances(&at_targets, (tac_pos){-offset.x, -offset.y}, targets);
    UNROLL_IF_WIDE
    for (int32_t eye = 0; eye < STANCES; eye++) {
        const tac_pos from = stance_step(eye);
        vec clear = vec_zero();
        UNROLL_IF_WIDE
        for (int32_t target = 0; target < STANCES; target++) {
            const tac_pos to = stance_step(target), by = {to.x - from.x, to.y - from.y};
            clear = vec_or(
                clear,
                vec_and(targets[target],
                        hits_from_beside(hits + entry_of(by, volley->memory.side) * PATCH, from)));
        }
        found = vec_or(found, vec_and(clear, eyes[eye]));
    }
    return vec_and(found, stops);
}

NEVER_INLINE void lean_hits(const struct volley *volley, const vec *stops) {
    const int32_t longest = volley->lines->longest;
    const ptrdiff_t side = volley->memory.side;
    struct corners at_stops;
    find_corners(volley, entry_of((tac_pos){longest, longest}, side), &at_stops);
    for (int32_t y = 0; y <= 2 * longest; y++) {
        for (uint64_t bits = volley->sieve->targets[y]; bits; bits &= bits - 1) {
            const int32_t x = lowest_bit(bits);
            const ptrdiff_t entry = entry_of((tac_pos){x, y}, side);
            vec_store(volley->sieve->hits + entry * PATCH,
                      lean_at_offset(volley, &at_stops, (tac_pos){x - longest, y - longest}, entry,
                                     *stops));
        }
    }
}

/* The targets, in the row dy from a stop, that have it in front of a side with this normal. */
static uint64_t facing_columns(tac_pos normal, int32_t dy, int32_t longest) {
    /* They are those with normal.x * dx <= most, and normal.x is from -2 to 2. */
    const int32_t most = -normal.y * dy - 1;
    if (!normal.x) return most >= 0 ? UINT64_MAX : 0;
    const int32_t bound = most >> (abs32(normal.x) - 1),
                  split = clamp32(longest + (normal.x > 0 ? bound + 1 : -bound), 0, WINDOW - 1);
    return normal.x > 0 ? ~(UINT64_MAX << split) : UINT64_MAX << split;
}

/* The lines have been walked, so their first layer is free for the tiles that one side covers. */
static void drop_covered_hits(const struct volley *volley, int32_t covered_side) {
    const struct sieve *sieve = volley->sieve;
    const tac_cover *cover = sieve->targeting->cover;
    const tac_topology topology = cover->grid.topology;
    const struct view covered = {
        .grid = &cover->grid, .opaque = &cover->over[sieve->targeting->cover_limit][covered_side]};
    const tac_pos normal = side_normal(topology, lying(topology, side_step(covered_side)));
    const int32_t longest = volley->lines->longest;
    const ptrdiff_t side = volley->memory.side;
    uint16_t *const layer = volley->memory.layers, *const hits = sieve->hits;
    spread_layer(volley, &covered, is_hex(topology), OPAQUE_TILES, layer);
    for (int32_t y = 0; y <= 2 * longest; y++) {
        for (uint64_t bits = sieve->targets[y] & facing_columns(normal, y - longest, longest); bits;
             bits &= bits - 1) {
            const ptrdiff_t entry = entry_of((tac_pos){lowest_bit(bits), y}, side);
            vec_store(hits + entry * PATCH,
                      vec_without(vec_load(hits + entry * PATCH), vec_load(layer + entry)));
        }
    }
}

void TIERED(sift_hits)(const struct volley *volley, const vec *stops) {
    const tac_cover *cover = volley->sieve->targeting->cover;
    if (volley->sieve->margin) lean_hits(volley, stops);
    for (int32_t side = 0; cover && side < side_count(cover->grid.topology); side++)
        drop_covered_hits(volley, side);
}
