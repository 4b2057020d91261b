/* The inside of heights. */
#ifndef TAC_GRID_HEIGHTS_H
#define TAC_GRID_HEIGHTS_H
#include "grid/seams.h"
#include <tacgrid/heights.h>

/* A vector may read this far either side of the cells. */
enum { HEIGHT_SLACK = 64 };

enum { LOGGED_HEIGHTS = 256 };

/* Part of an object that takes every edit of some heights. */
struct height_follower {
    tac_heights *heights; /* null once they are destroyed */
    struct height_follower *next;
    void (*take_tile)(struct height_follower *follower, tac_pos at);
    void (*take_all)(struct height_follower *follower);
};

/* Bounds on some heights. */
struct relief {
    int32_t low, high;
};

struct tac_heights {
    tac_grid grid;
    struct height_follower *followers;

    /* A copy takes all from here on. */
    struct relief relief; /* of all that they have been since the last import */

    /* As a cost map's log: each version after `logged_since` is an edit of one tile. */
    uint64_t version, logged_since;
    uint64_t digest, digest_before[LOGGED_HEIGHTS];
    uint32_t edited[LOGGED_HEIGHTS];

    uint8_t memory[]; /* the cells, by rows, with their slack */
};

static inline size_t heights_size(const tac_grid *grid) {
    return sizeof(tac_heights) + (size_t)grid->width * (size_t)grid->height +
           (size_t)2 * HEIGHT_SLACK;
}

static inline ptrdiff_t height_index(const tac_heights *heights, tac_pos at) {
    return HEIGHT_SLACK + (ptrdiff_t)at.y * heights->grid.width + at.x;
}

/* The cells of a row of the grid, from any column within the slack of it. */
static inline const uint8_t *heights_from(const tac_heights *heights, tac_pos first) {
    return heights->memory + height_index(heights, first);
}

/* Of a position in the endless map. */
static inline int32_t height_at(const tac_heights *heights, tac_pos at) {
    return *heights_from(heights, wrapped(&heights->grid, at));
}

static inline struct layout heights_layout(const tac_heights *heights) {
    return (struct layout){HEIGHT_SLACK, 1, heights->grid.width};
}

/* The exact bounds in a box that touches the endless map. */
struct relief tac__relief_in(const tac_heights *heights, struct box box);

/* Takes one that follows nothing too. */
void tac__stop_following(struct height_follower *follower);

#endif
