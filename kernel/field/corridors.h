/* A sweep takes a walk round one bend, and costs the same however few tiles it lowers. So in a
 * block of nothing but winding corridors, it is quicker to follow them tile by tile. */
#ifndef TAC_FIELD_CORRIDORS_H
#define TAC_FIELD_CORRIDORS_H
#include "field/lines.h"

/* Enough for a block without loops. Past this, the sweeps take over. */
enum { MOST_FOLLOWED = PATCH * PATCH };

ALWAYS_INLINE int32_t tiles_in_patch(vec patch) {
    uint64_t words[VEC_ROWS];
    vec_store(words, patch);
    return count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) +
           count_bits(words[3]);
}

/* No 2 x 2 tiles are open. */
ALWAYS_INLINE bool is_narrow(vec open) {
    const vec across = vec_and(open, vec_shr16(open, 1));
    return !vec_any(vec_and(across, vec_up16(across, vec_zero())));
}

/* There are fewer steps than tiles. */
ALWAYS_INLINE bool has_few_loops(vec open) {
    return tiles_in_patch(vec_and(open, vec_shr16(open, 1))) +
               tiles_in_patch(vec_and(open, vec_up16(open, vec_zero()))) <
           tiles_in_patch(open);
}

/* A block's open tiles as one string of bits, between two empty rows and room to read a word. */
struct corridors {
    uint16_t open[1 + PATCH + 4];
    /* The ways that are yet to be tried, each under the place that they leave. */
    uint64_t forks[SIDES * PATCH + MOST_FOLLOWED + 1];
    size_t fork_count;
};

/* A way is the bit that lies as far from BIT_HERE as its step goes in places. */
enum { BIT_HERE = PATCH, FORK_PLACE = 56 };

ALWAYS_INLINE uint64_t ways_from(const struct corridors *corridors, size_t place) {
    /* By column: north, south, and west and east unless they leave the block. */
    static const uint64_t inward[PATCH] = {0x100020001, 0x100028001, 0x100028001, 0x100028001,
                                           0x100028001, 0x100028001, 0x100028001, 0x100028001,
                                           0x100028001, 0x100028001, 0x100028001, 0x100028001,
                                           0x100028001, 0x100028001, 0x100028001, 0x100008001};
    return load_word(corridors->open + place / PATCH) >> place % PATCH & inward[place % PATCH];
}

ALWAYS_INLINE void start_corridors(struct corridors *corridors, const uint16_t *open) {
    memset(corridors->open, 0, sizeof corridors->open);
    memcpy(corridors->open + 1, open, PATCH * sizeof *open);
    corridors->fork_count = 0;
}

ALWAYS_INLINE void add_fork(struct corridors *corridors, size_t *count, size_t place,
                            uint64_t ways) {
    corridors->forks[*count] = (uint64_t)place << FORK_PLACE | ways;
    *count += ways != 0;
}

/* Takes straight steps from the forks, and returns whether it came to an end. Which way a corridor
 * turns is a surprise, so only its end takes a branch. */
ALWAYS_INLINE bool follow_corridors(struct corridors *corridors, uint16_t *lanes,
                                    const uint16_t *costs) {
    int32_t left = MOST_FOLLOWED;
    for (size_t count = corridors->fork_count; count;) {
        const uint64_t fork = corridors->forks[--count];
        size_t place = (size_t)(fork >> FORK_PLACE);
        uint32_t lane = lanes[place];
        for (uint64_t ways = fork & low_bits(FORK_PLACE); ways;) {
            const size_t way = (size_t)lowest_bit(ways);
            add_fork(corridors, &count, place, ways & (ways - 1));
            place += way - BIT_HERE;
            lane += costs[place];
            if (lane >= lanes[place]) break;
            if (!left--) return false;
            lanes[place] = (uint16_t)lane;
            ways = ways_from(corridors, place) & ~(UINT64_C(1) << 2 * BIT_HERE >> way);
        }
    }
    return true;
}

#endif
