/* The baseline is what a good engine programmer would write instead of linking the library. This is
 * its map: byte arrays inside a margin of walls, so that no loop tests for the edge. */
#ifndef TAC_BENCH_BASELINE_BOARD_H
#define TAC_BENCH_BASELINE_BOARD_H

#include "bench/bench.h"

enum { WALL = TAC_BLOCKED, PAIR_KINDS = 16 };

enum mark {
    MARK_BLOCKED = 1,
    MARK_NO_STOP = 2,
    MARK_HALTS = 4,
    MARK_EMPLACEMENT = 8,
    MARK_LINKED = 16,
    MARK_BESIDE_GUARD = 32,
    MARK_AT_SEAM = 64
};

/* An engine has only its own game's rules, so each combination in use gets a loop of its own and
 * pays for no other. With none of these, a piece steps four ways and pays for the tile entered. */
enum rule {
    RULE_HEXES = 1 << 0,
    RULE_DIAGONALS = 1 << 1,
    RULE_CORNERS = 1 << 2,    /* a diagonal needs both sides open */
    RULE_FACTORS = 1 << 3,    /* straight and diagonal steps cost differently */
    RULE_FINE_COSTS = 1 << 4, /* the factors are so large that most totals never occur */
    RULE_PAIRS = 1 << 5,
    RULE_WRAPS = 1 << 14, /* a step into the margin lands on `home` */
    RULE_TWO_BY_TWO = 1 << 6,
    RULE_HALTS = 1 << 7,
    RULE_WALLS = 1 << 8, /* `shut` has every step that is barred, corners too */
    RULE_LINKS = 1 << 9,
    RULE_CLIMBS = 1 << 15, /* `prices` has every step, with what its heights add */
    RULE_CIV = 1 << 10     /* roads and rivers, blocked tiles that guard, and overspending */
};

/* A tile that belongs to a link leads to each of the others. */
struct portal {
    int cost, count;
    int *tiles;
};

/* A tile is an index. Hexes in rows are stored transposed, and the stride is even, so that the
 * lowest bit of an index is always the parity that decides a hex's neighbours. */
struct board {
    int width, height;
    tac_topology topology;
    int stride, size, origin, per_x, per_y;
    unsigned rules;
    uint8_t *costs;
    uint8_t *marks;
    int *home;            /* under RULE_WRAPS: the tile that each index stands for */
    const uint8_t *pairs; /* PAIR_KINDS x PAIR_KINDS, by the costs of a step's two ends */
    int straight, diagonal;
    int cheapest, dearest;         /* of the open tiles */
    int hex_steps[2][6];           /* by parity, going round the tile */
    uint8_t *shut, *drains;        /* by tile, a bit for each way */
    uint8_t (*prices)[8];          /* by tile and way, under RULE_CIV or RULE_CLIMBS */
    const struct portal **portals; /* by tile */
};

/* The job's map and step rules. Offsets up to `overhang` tiles past the edge stay in the arrays. */
struct board *board_create(struct workload *work, int overhang);

/* `tiles` is optional. */
void board_mark(struct board *board, const tac_set *tiles, enum mark mark);

/* Turns each tile's cost into that of a 2 x 2 piece anchored there. */
void board_fit_two_by_two(struct board *board);

/* These take the edges and links from the reference's map. */
void board_add_walls(struct workload *work, struct board *board);
void board_add_links(struct workload *work, struct board *board);
void board_add_roads_and_guards(struct workload *work, struct board *board);

/* Ends the program: a loop has not been compiled for these rules. */
_Noreturn void board_lacks_loop(const struct board *board, const char *loop);

static inline int board_offset(const struct board *board, tac_pos from, tac_pos to) {
    return (to.x - from.x) * board->per_x + (to.y - from.y) * board->per_y;
}

static inline int board_tile(const struct board *board, tac_pos at) {
    return board->origin + board_offset(board, (tac_pos){0, 0}, at);
}

static inline tac_pos board_position(const struct board *board, int tile) {
    const int row = (tile - board->origin) / board->stride;
    const int column = (tile - board->origin) % board->stride;
    return board->per_x == 1 ? (tac_pos){column, row} : (tac_pos){row, column};
}

static inline bool board_meets_seam(const struct board *board, tac_pos at, int radius) {
    return smaller(at.x, at.y) < radius ||
           smaller(board->width - at.x, board->height - at.y) <= radius;
}

/* Folds the tiles near a centre whose cell, under `mask`, is `wanted`, as fold_set would. */
void board_fold(const struct board *board, uint64_t *checksum, tac_pos centre, int radius,
                const uint32_t *cells, uint32_t mask, uint32_t wanted);

#endif
