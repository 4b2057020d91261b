/* Dial's bucket queue: a ring of stacks, one per key, for keys that never fall. */
#ifndef TAC_BASE_QUEUE_H
#define TAC_BASE_QUEUE_H

#include "base/memory.h"

#define QUEUE_EMPTY INT64_MAX

/* The buckets under one word of the summary. A ring no larger than this does without one. */
enum { SUMMARY_SPAN = 4096 };

struct queue_node {
    uint32_t item, next; /* node 0 ends a list */
};

/* Every key lies in [now, now + mask]. Two levels of bits lead to the next bucket in use, so wide
 * gaps between keys cost little. Between searches the heads and bits are all zero.
 * Hot loops work on a local copy, which stays in registers, and store it back. */
struct queue {
    uint32_t *heads;
    uint64_t *filled, *summary;
    struct queue_node *nodes;
    uint32_t mask, count, unused_node, free_node;
    int64_t now;
    struct buffer ring, pool;
};

/* Readies an empty queue for keys at most `span` ahead of the current one. */
tac_status tac__queue_start(struct queue *queue, const tac_allocator *allocator, uint32_t span,
                            int64_t now);

/* How far the next bucket in use lies past `from`, when that is in another word. */
uint32_t tac__queue_scan(const uint64_t *filled, uint64_t *summary, uint32_t mask, uint32_t from);

/* Drops what is left. Every search ends with this. */
void tac__queue_finish(struct queue *queue);

/* Makes room for `more` pushes. */
static inline tac_status queue_reserve(struct queue *queue, const tac_allocator *allocator,
                                       uint32_t more) {
    TRY(reserve(allocator, &queue->pool,
                ((uint64_t)queue->count + more + 1) * sizeof(struct queue_node)));
    queue->nodes = queue->pool.data;
    return TAC_OK;
}

static inline void queue_push(struct queue *queue, int64_t key, uint32_t item) {
    const uint32_t bucket = (uint32_t)key & queue->mask;
    uint32_t node = queue->free_node;
    ASSERT(key >= queue->now && key - queue->now <= queue->mask);
    if (node) queue->free_node = queue->nodes[node].next;
    else node = queue->unused_node++;
    ASSERT(node < queue->pool.size / sizeof *queue->nodes);
    queue->nodes[node].item = item;
    queue->nodes[node].next = queue->heads[bucket];
    queue->heads[bucket] = node;
    queue->filled[bucket / 64] |= (uint64_t)1 << bucket % 64;
    if (queue->mask >= SUMMARY_SPAN)
        queue->summary[bucket / SUMMARY_SPAN] |= (uint64_t)1 << bucket / 64 % 64;
    queue->count++;
}

/* The least key, or QUEUE_EMPTY. */
static inline int64_t queue_least(struct queue *queue) {
    if (!queue->count) return QUEUE_EMPTY;
    const uint32_t bucket = (uint32_t)queue->now & queue->mask;
    const uint64_t ahead = queue->filled[bucket / 64] >> bucket % 64;
    return queue->now + (ahead
                             ? (uint32_t)lowest_bit(ahead)
                             : tac__queue_scan(queue->filled, queue->summary, queue->mask, bucket));
}

/* The newest item whose key is `now`. Here and in queue_pop there must be one. */
static inline uint32_t queue_peek(const struct queue *queue) {
    return queue->nodes[queue->heads[(uint32_t)queue->now & queue->mask]].item;
}

static inline uint32_t queue_pop(struct queue *queue) {
    const uint32_t bucket = (uint32_t)queue->now & queue->mask, node = queue->heads[bucket];
    ASSERT(node);
    const struct queue_node taken = queue->nodes[node];
    queue->heads[bucket] = taken.next;
    queue->filled[bucket / 64] &= ~((uint64_t)!taken.next << bucket % 64);
    queue->nodes[node].next = queue->free_node;
    queue->free_node = node;
    queue->count--;
    return taken.item;
}

/* Takes several items whose key is `now`, the newest first. Nothing may be pushed meanwhile. */
struct queue_taking {
    uint32_t next, last, count; /* `next` is the node whose item comes next, or 0 */
};

static inline struct queue_taking start_taking(const struct queue *queue) {
    return (struct queue_taking){queue->heads[(uint32_t)queue->now & queue->mask], 0, 0};
}

static inline void take_next(const struct queue_node *nodes, struct queue_taking *taking) {
    *taking = (struct queue_taking){nodes[taking->next].next, taking->next, taking->count + 1};
}

static inline void finish_taking(struct queue *queue, const struct queue_taking *taking) {
    const uint32_t bucket = (uint32_t)queue->now & queue->mask;
    if (!taking->count) return;
    queue->nodes[taking->last].next = queue->free_node;
    queue->free_node = queue->heads[bucket];
    queue->heads[bucket] = taking->next;
    queue->filled[bucket / 64] &= ~((uint64_t)!taking->next << bucket % 64);
    queue->count -= taking->count;
}

/* Keeps what pushing and popping changed in a local copy. */
static inline void queue_store_back(struct queue *queue, const struct queue *copy) {
    queue->count = copy->count;
    queue->unused_node = copy->unused_node;
    queue->free_node = copy->free_node;
}

#endif
