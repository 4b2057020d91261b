/* A bucket queue: a ring with a list of tiles for each key. Keys never fall. */
#ifndef TAC_BENCH_BASELINE_BUCKETS_H
#define TAC_BENCH_BASELINE_BUCKETS_H

#include "steps.h"
#include "tiered.h"

struct entry {
    int tile, next;
};

/* A search works on a copy, which starts empty and stays in registers. It must leave every list
 * empty, so that nothing needs clearing. */
struct buckets {
    int *first;            /* by key; entry 0 ends a list */
    uint64_t *filled;      /* under RULE_FINE_COSTS, a bit for each list that may have entries */
    struct entry *entries; /* 1 to `used`, in the order of their pushing */
    int ring_mask;
    int key, used, waiting;
};

/* Has room for the keys of A*, which rise by up to two steps at once. */
static inline struct buckets buckets_create(struct workload *work, const struct board *board) {
    const int dearest_step = board->dearest * larger(board->straight, board->diagonal);
    size_t ring = 64;
    while (ring <= 2 * (size_t)dearest_step) ring *= 2;
    const size_t pushes = (size_t)board->size * (size_t)way_count(board->rules);
    return (struct buckets){.first = workload_memory(work, ring, sizeof(int)),
                            .filled = workload_memory(work, ring / 64, sizeof(uint64_t)),
                            .entries = workload_memory(work, pushes, sizeof(struct entry)),
                            .ring_mask = (int)ring - 1};
}

SPECIALISED void buckets_push(struct buckets *queue, unsigned rules, int key, int tile) {
    const int list = key & queue->ring_mask;
    queue->entries[++queue->used] = (struct entry){tile, queue->first[list]};
    queue->first[list] = queue->used;
    queue->waiting++;
    if (rules & RULE_FINE_COSTS) queue->filled[list >> 6] |= UINT64_C(1) << (list & 63);
}

/* From an empty list, how far it is to the next that may have entries, or to the next word. */
SPECIALISED int buckets_gap(const struct buckets *queue, int list) {
    uint64_t *word = &queue->filled[list >> 6];
    *word &= ~(UINT64_C(1) << (list & 63));
    const uint64_t ahead = *word >> (list & 63);
    return ahead ? __builtin_ctzll(ahead) : 64 - (list & 63);
}

/* Takes the newest tile of the least key, and leaves that key in the queue. One must be waiting. */
SPECIALISED int buckets_pop(struct buckets *queue, unsigned rules) {
    int list = queue->key & queue->ring_mask;
    while (!queue->first[list]) {
        queue->key += rules & RULE_FINE_COSTS ? buckets_gap(queue, list) : 1;
        list = queue->key & queue->ring_mask;
    }
    const struct entry entry = queue->entries[queue->first[list]];
    queue->first[list] = entry.next;
    queue->waiting--;
    return entry.tile;
}

/* Empties the lists of a search that ended early. */
SPECIALISED void buckets_abandon(const struct buckets *queue, unsigned rules) {
    if (!(rules & RULE_FINE_COSTS)) {
        memset(queue->first, 0, ((size_t)queue->ring_mask + 1) * sizeof *queue->first);
        return;
    }
    for (int word = 0; word <= queue->ring_mask >> 6; word++)
        for (uint64_t *bits = &queue->filled[word]; *bits; *bits &= *bits - 1)
            queue->first[word * 64 + __builtin_ctzll(*bits)] = 0;
}

#endif
