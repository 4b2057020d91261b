/* What one game search remembers of the positions that it has met. */
#ifndef TAC_BOT_TABLE_H
#define TAC_BOT_TABLE_H

#include "base/memory.h"

/* White is sure of at least `white`, and black of at most `black`. */
struct bounds {
    int64_t white, black;
};

#define NO_BOUNDS ((struct bounds){INT64_MIN, INT64_MAX})

struct table_entry {
    uint64_t key;
    struct bounds proven; /* at exactly `depth`: a deeper search would give another score */
    uint32_t best_move;   /* an index in legal order, worth trying first at any depth */
    uint16_t stamp;       /* of the search that wrote it */
    uint8_t depth;
    bool met_horizon; /* whether the bounds rest on a line that the depth cut short */
};

/* One cache line. Deep results are dear to find again, and recent ones likely to be asked for. */
struct table_bucket {
    struct table_entry deepest, latest;
};

_Static_assert(sizeof(struct table_bucket) == CACHE_LINE, "search.h gives this size");

struct position_table {
    struct buffer buckets;
    uint32_t bucket_count; /* 0 while the search uses no table */
    uint16_t stamp;
};

/* Starts an empty table. A new stamp disowns the old entries, so they are seldom wiped. */
static inline tac_status open_table(struct position_table *table, const tac_allocator *allocator,
                                    uint64_t bytes) {
    const uint64_t count = bytes ? (uint64_t)max64((int64_t)bytes / CACHE_LINE, 1) : 0;
    TRY(tac__reserve_filled(allocator, &table->buckets, count * CACHE_LINE, 0));
    table->bucket_count = (uint32_t)count;
    if (count && !++table->stamp) {
        memset(table->buckets.data, 0, table->buckets.size);
        table->stamp = 1;
    }
    return TAC_OK;
}

/* A game's keys may be packed boards, far from random, so they are mixed first. */
static inline struct table_bucket *bucket_of_key(const struct position_table *table, uint64_t key) {
    const uint64_t mixed = (key ^ key >> 32) * 0x9E3779B97F4A7C15U;
    return (struct table_bucket *)table->buckets.data + ((mixed >> 32) * table->bucket_count >> 32);
}

/* Null if the position is unknown. */
static inline struct table_entry *recall_position(const struct position_table *table,
                                                  uint64_t key) {
    struct table_bucket *bucket = bucket_of_key(table, key);
    if (bucket->deepest.key == key && bucket->deepest.stamp == table->stamp)
        return &bucket->deepest;
    return bucket->latest.key == key && bucket->latest.stamp == table->stamp ? &bucket->latest
                                                                             : NULL;
}

static inline void remember_position(struct position_table *table, struct table_entry entry) {
    struct table_bucket *bucket = bucket_of_key(table, entry.key);
    const bool is_taken = bucket->deepest.stamp == table->stamp;
    entry.stamp = table->stamp;
    if (is_taken && bucket->deepest.key != entry.key) {
        const bool is_deeper = entry.depth >= bucket->deepest.depth;
        bucket->latest = is_deeper ? bucket->deepest : entry;
        if (!is_deeper) return;
    }
    bucket->deepest = entry;
}

#endif
