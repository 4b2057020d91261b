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

static inline uint32_t *key_map_root(const struct key_map *map, uint64_t key) {
    return &map->roots[key * 0x9E3779B97F4A7C15U >> map->shift];
}

/* Empties a map in time that follows its keys, and not its room. */
static inline void key_map_forget(struct key_map *map) {
    for (uint32_t i = 0; i < map->count; i++) *key_map_root(map, map->nodes[i].key) = 0;
    map->count = 0;
}

/* The link that holds a key's number plus one, or the empty one where the key belongs. */
static inline uint32_t *key_map_find(const struct key_map *map, uint64_t key) {
    uint32_t *link = key_map_root(map, key);
    for (uint64_t path = key; *link && map->nodes[*link - 1].key != key; path >>= 1)
        link = &map->nodes[*link - 1].children[path & 1];
    return link;
}

/* Gives a new key the count so far as its number. */
static inline void key_map_add(struct key_map *map, uint32_t *link, uint64_t key) {
    map->nodes[map->count] = (struct key_node){key, {0, 0}};
    *link = ++map->count;
}

/* Uses up a number, as a key that was taken out has. */
static inline void key_map_skip(struct key_map *map) { map->nodes[map->count++].key = 0; }

/* Takes out the key that a link holds; its number stays used. Any key below it may take its place.
 */
static inline void key_map_remove(const struct key_map *map, uint32_t *link) {
    const struct key_node *gone = &map->nodes[*link - 1];
    uint32_t *leaf = link;
    for (uint32_t *below = map->nodes[*leaf - 1].children; below[0] | below[1];
         below = map->nodes[*leaf - 1].children)
        leaf = &below[!below[0]];
    const uint32_t moved = *leaf;
    *leaf = 0;
    if (leaf == link) return;
    memcpy(map->nodes[moved - 1].children, gone->children, sizeof gone->children);
    *link = moved;
}

/* The number of a key, which is added if it is new. */
static inline uint32_t key_map_number(struct key_map *map, uint64_t key) {
    uint32_t *link = key_map_find(map, key);
    if (!*link) key_map_add(map, link, key);
    return *link - 1;
}

#endif
