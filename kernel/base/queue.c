#include "base/queue.h"

static inline void lay_out_ring(struct queue *queue, size_t buckets, struct carver *carver) {
    queue->summary = carve(carver, (buckets + SUMMARY_SPAN - 1) / SUMMARY_SPAN, sizeof(uint64_t));
    queue->filled = carve(carver, buckets / 64, sizeof(uint64_t));
    queue->heads = carve(carver, buckets, sizeof(uint32_t));
}

tac_status tac__queue_start(struct queue *queue, const tac_allocator *allocator, uint32_t span,
                            int64_t now) {
    size_t buckets = 64;
    while (buckets <= span) buckets *= 2;
    struct carver carver = {NULL, 0};
    lay_out_ring(queue, buckets, &carver);
    TRY(tac__reserve_filled(allocator, &queue->ring, carver.used, 0));
    lay_out_ring(queue, buckets, &(struct carver){queue->ring.data, 0});
    queue->mask = (uint32_t)buckets - 1;
    queue->count = queue->free_node = 0;
    queue->unused_node = 1;
    queue->now = now;
    return TAC_OK;
}

uint32_t tac__queue_scan(const uint64_t *filled, uint64_t *summary, uint32_t mask, uint32_t from) {
    uint32_t word = (from / 64 + 1) & mask / 64;
    while (!filled[word]) {
        uint32_t next = word + 1;
        if (mask >= SUMMARY_SPAN) {
            /* Popping leaves summary bits set, and they are cleared here. */
            const uint64_t ahead = (summary[word / 64] &= ~((uint64_t)1 << word % 64)) >> word % 64;
            next = ahead ? word + (uint32_t)lowest_bit(ahead) : (word | 63) + 1;
        }
        word = next & mask / 64;
    }
    return (word * 64 + (uint32_t)lowest_bit(filled[word]) - from) & mask;
}

void tac__queue_finish(struct queue *queue) {
    if (queue->mask < SUMMARY_SPAN && queue->count)
        *queue->summary = low_bits((int32_t)queue->mask / 64 + 1);
    for (uint32_t group = 0; group <= queue->mask / SUMMARY_SPAN; group++) {
        for (uint64_t *words = &queue->summary[group]; *words; *words &= *words - 1) {
            const uint32_t word = group * 64 + (uint32_t)lowest_bit(*words);
            for (uint64_t *bits = &queue->filled[word]; *bits; *bits &= *bits - 1)
                queue->heads[word * 64 + (uint32_t)lowest_bit(*bits)] = 0;
        }
    }
}
