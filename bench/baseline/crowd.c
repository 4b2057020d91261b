#include "crowd.h"

struct crowd *crowd_create(struct workload *work, const struct board *board, int pieces,
                           int most_tiles) {
    struct crowd *crowd = workload_memory(work, 1, sizeof *crowd);
    crowd->words = (pieces + 63) / 64;
    crowd->struck_by =
        workload_memory(work, (size_t)board->size * (size_t)crowd->words, sizeof(uint64_t));
    crowd->room = most_tiles + 1;
    crowd->areas = workload_memory(work, (size_t)pieces * (size_t)crowd->room, sizeof(int));
    crowd->area_counts = workload_memory(work, (size_t)pieces, sizeof(int));
    return crowd;
}

void crowd_replace(struct crowd *crowd, int piece, const struct stencil *weapon,
                   const struct walk *walk) {
    const int words = crowd->words;
    const int offset_count = weapon->count;
    const uint64_t bit = UINT64_C(1) << piece % 64;
    uint64_t *struck_by = crowd->struck_by + piece / 64;
    int *area = crowd->areas + (size_t)piece * (size_t)crowd->room;
    for (int i = 0; i < crowd->area_counts[piece]; i++) struck_by[area[i] * words] &= ~bit;
    int count = 0;
    for (int stop = 0; stop < walk->reached_count; stop++) {
        if (!walk_stops_at(walk, stop)) continue;
        const int from = walk->reached[stop];
        for (int i = 0; i < offset_count; i++) {
            /* Written always and kept if new, since a branch would often be guessed wrong. */
            const int tile = from + weapon->offsets[from & 1][i];
            area[count] = tile;
            count += !(struck_by[tile * words] & bit);
            struck_by[tile * words] |= bit;
        }
    }
    crowd->area_counts[piece] = count;
}

uint32_t crowd_reaches(const struct crowd *crowd, int tile, uint32_t *pieces) {
    const int words = crowd->words;
    const uint64_t *row = crowd->struck_by + tile * words;
    uint32_t count = 0;
    for (int word = 0; word < words; word++)
        for (uint64_t bits = row[word]; bits; bits &= bits - 1)
            pieces[count++] = (uint32_t)(word * 64 + __builtin_ctzll(bits));
    return count;
}
