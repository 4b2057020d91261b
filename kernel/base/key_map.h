/* A map from keys to dense numbers, in order of first use, with a bounded worst case. */
#ifndef TAC_BASE_KEY_MAP_H
#define TAC_BASE_KEY_MAP_H

#include "base/portable.h"

/* Keys that hash alike form a tree that branches on their own bits, so no input can make a lookup
 * take more steps than a key has bits. */
struct key_node {
    uint64_t key;
    uint32_t children[2]; /* a node's number plus one, or 0 */
};

struct key_map {
    uint32_t *roots;
    struct key_node *nodes;
    uint32_t count, shift;
};

static inline uint32_t key_map_roots(uint32_t most_keys) {
    return (uint32_t)4 << highest_bit(most_keys | 1);
}

/* Empties a map whose arrays have room for `most_keys`. */
static inline void key_map_clear(struct key_map *map, uint32_t most_keys) {
    memset(map->roots, 0, key_map_roots(most_keys) * sizeof *map->roots);
    map->count = 0;
    map->shift = (uint32_t)(64 - highest_bit(key_map_roots(most_keys)));
}

/* The number of a key. A new key gets the count so far. */
static inline uint32_t key_map_number(struct key_map *map, uint64_t key) {
    uint32_t *link = &map->roots[key * 0x9E3779B97F4A7C15U >> map->shift];
    for (uint64_t path = key; *link; path >>= 1) {
        struct key_node *node = &map->nodes[*link - 1];
        if (node->key == key) return *link - 1;
        link = &node->children[path & 1];
    }
    map->nodes[map->count] = (struct key_node){key, {0, 0}};
    *link = ++map->count;
    return map->count - 1;
}

#endif
