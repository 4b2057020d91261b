/* Expectations about what a path holds. */
#ifndef TAC_TESTS_UNIT_EXPECT_PATH_H
#define TAC_TESTS_UNIT_EXPECT_PATH_H

#include "unit.h"

/* An array and its count, as two arguments. */
#define TILES(...) (const tac_pos[]){__VA_ARGS__}, COUNT_OF(((const tac_pos[]){__VA_ARGS__}))
#define INDICES(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))

enum { MOST_EXPECTED = 16 };

static inline bool has_tiles(const tac_path *path, const tac_pos *expected, uint32_t count) {
    tac_pos tiles[MOST_EXPECTED];
    uint32_t listed = 0;
    OK(tac_path_list(path, tiles, MOST_EXPECTED, &listed));
    return listed == count && memcmp(tiles, expected, count * sizeof *tiles) == 0;
}

static inline bool has_turn_ends(const tac_path *path, const uint32_t *expected, uint32_t count) {
    uint32_t ends[MOST_EXPECTED], listed = 0;
    OK(tac_path_turn_ends(path, ends, MOST_EXPECTED, &listed));
    return listed == count && memcmp(ends, expected, count * sizeof *ends) == 0;
}

static inline void put_link(tac_costs *costs, uint32_t id, uint32_t cost, tac_pos entry,
                            tac_pos exit) {
    const tac_link link = {sizeof link, 0, id + 1, cost, &entry, &exit, 1, 1};
    OK(tac_costs_set_link(costs, &link));
}

static inline void link_tiles(tac_costs *costs, uint32_t cost, tac_pos entry, tac_pos exit) {
    put_link(costs, 0, cost, entry, exit);
}

#endif
