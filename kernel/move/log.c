/* A cost map's log of changes, from which a field learns what to repair. */
#include "move/costs.h"

static uint64_t stirred(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return digest ^ digest >> 29;
}

/* In four streams, since each product waits for the last. */
static uint64_t with_bytes(uint64_t digest, const void *bytes, size_t size) {
    const uint8_t *next = bytes, *end = next + size;
    uint64_t streams[4] = {1, 2, 3, 4};
    for (; (size_t)(end - next) >= sizeof streams; next += sizeof streams) {
        UNROLL
        for (size_t i = 0; i < 4; i++) streams[i] = stirred(streams[i], load_word(next + 8 * i));
    }
    for (size_t i = 0; i < 4; i++) digest = stirred(digest, streams[i]);
    while (next < end) digest = stirred(digest, *next++);
    return digest;
}

void tac__log_new_ground(tac_costs *costs) {
    const struct ground *ground = &costs->ground;
    const ptrdiff_t origin = ground_origin(&costs->grid);
    const size_t size = ground_size(&costs->grid);
    const int32_t rules[] = {ground->straight, ground->diagonal, (int32_t)ground->corners,
                             !ground->pairs,   !ground->closed,  !ground->tolls};
    uint64_t digest = with_bytes(with_bytes(0, rules, sizeof rules), ground->cells - origin, size);
    if (ground->pairs) digest = with_bytes(digest, ground->pairs, costs->pairs_size);
    if (ground->closed) digest = with_bytes(digest, ground->closed - origin, size);
    if (ground->tolls)
        digest = with_bytes(digest, ground->tolls - origin * HEADINGS,
                            size * HEADINGS * sizeof *ground->tolls);
    costs->digest = digest;
    note_wide_change(costs);
}

void tac__log_edit(tac_costs *costs, tac_pos at) {
    const struct ground *ground = &costs->ground;
    const ptrdiff_t index = ground_index(ground, at);
    const size_t entry = ++costs->version % LOGGED_EDITS;
    costs->edited[entry] = pack_tile(at);
    costs->digest_before[entry] = costs->digest;
    const uint64_t closed = ground->closed ? ground->closed[index] : 0;
    costs->digest =
        stirred(costs->digest, (uint64_t)pack_tile(at) << 16 | closed << 8 | ground->cells[index]);
    for (ptrdiff_t heading = 0; ground->tolls && heading < HEADINGS; heading += 4)
        costs->digest =
            stirred(costs->digest, load_word(ground->tolls + index * HEADINGS + heading));
}
