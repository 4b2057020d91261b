/* KERNEL_STAIRS: on four-way ground of one cost, a route whose every step nears its goal. Such a
 * way is as good backward, so it is always sought eastward, where an addition carries along a whole
 * run of open tiles. Rows count from its western end, up or down. */
#include "route/route.h"

enum { STAIR_COLUMNS = 64, MOST_STAIR_ROWS = 128 };

/* Columns count from the start of the strip that holds the western end. */
struct stairs {
    int32_t first, last, rows; /* the columns of its ends, and the steps up or down */
    uint64_t open[MOST_STAIR_ROWS + 1], reached[MOST_STAIR_ROWS + 1];
    /* Between which columns it may leave each row, and where it does. */
    uint8_t least[MOST_STAIR_ROWS], most[MOST_STAIR_ROWS], leaves[MOST_STAIR_ROWS + 1];
};

/* Returns whether the eastern end is reached. The route's start is open whatever it holds. */
static bool flood_stairs(const struct route *route, tac_pos west, int32_t down,
                         struct stairs *stairs) {
    const tac_costs *costs = route->mover.costs;
    const struct bitmap open = {costs->bits.open, costs->bits.pitch};
    const tac_set *blocked = route->mover.blocked;
    const int32_t left = west.x - stairs->first;
    const uint64_t columns = UINT64_MAX >> (STAIR_COLUMNS - 1 - stairs->last);
    uint64_t reached = UINT64_C(1) << stairs->first;
    for (int32_t row = 0, y = west.y;; row++, y += down) {
        uint64_t tiles = (uint64_t)(y == route->from.y) << (route->from.x - left);
        for (int32_t x = 0; x <= stairs->last; x += PATCH) {
            const uint64_t pieces = blocked ? *bitmap_row(blocked->bits, left + x, y) : 0;
            tiles |= (*bitmap_row(open, left + x, y) & ~pieces) << x;
        }
        stairs->open[row] = tiles &= columns;
        reached &= tiles;
        stairs->reached[row] = reached |= tiles & ~(tiles + reached);
        if (!reached) return false;
        if (row == stairs->rows) return reached >> stairs->last;
    }
}

/* Goes back along the way that keeps nearest the line, and notes how much room that has. */
static void find_stair_room(struct stairs *stairs) {
    const int32_t slope = ((stairs->last - stairs->first) << 16) / max32(stairs->rows, 1);
    int32_t x = stairs->last, line = (x << 16) - slope / 2 + 0x8000;
    for (int32_t row = stairs->rows - 1; row >= 0; row--, line -= slope) {
        const uint64_t before = UINT64_MAX >> (STAIR_COLUMNS - 1 - x),
                       walls = ~stairs->open[row + 1] & before,
                       run = before & ~(walls ? UINT64_MAX >> (63 - highest_bit(walls)) : 0),
                       doors = run & stairs->reached[row],
                       eastern = doors & UINT64_MAX << (line >> 16);
        x = eastern ? lowest_bit(eastern) : highest_bit(doors);
        const uint64_t closed = ~(stairs->open[row] & stairs->open[row + 1]),
                       west = closed & ((UINT64_C(1) << x) - 1), east = closed >> x;
        stairs->least[row] = (uint8_t)(west ? highest_bit(west) + 1 : 0);
        stairs->most[row] = (uint8_t)(east ? x + lowest_bit(east) - 1 : stairs->last);
    }
}

/* A place on the string: row r is left at height 2r + 1. */
struct peg {
    int32_t x, height;
};

/* Whether, seen from one peg, a second lies west of a third. */
static inline bool lies_west(struct peg from, struct peg a, struct peg b) {
    return (a.x - from.x) * (b.height - from.height) < (b.x - from.x) * (a.height - from.height);
}

/* The next peg of a string pulled taut from one to the end, by a funnel. */
static struct peg next_peg(const struct stairs *stairs, struct peg from) {
    const struct peg end = {stairs->last, 2 * stairs->rows};
    struct peg west = {-1, from.height}, east = {STAIR_COLUMNS, from.height};
    for (int32_t row = (from.height + 1) / 2; row < stairs->rows; row++) {
        const struct peg least = {stairs->least[row], 2 * row + 1},
                         most = {stairs->most[row], 2 * row + 1};
        if (lies_west(from, most, west)) return west;
        if (lies_west(from, east, least)) return east;
        west = lies_west(from, least, west) ? west : least;
        east = lies_west(from, east, most) ? east : most;
    }
    return lies_west(from, end, west) ? west : lies_west(from, east, end) ? east : end;
}

static void pull_stairs_taut(struct stairs *stairs) {
    memset(stairs->leaves, STAIR_COLUMNS, sizeof stairs->leaves); /* so never the last row */
    int32_t row = 0;
    for (struct peg from = {stairs->first, 0}, to; row < stairs->rows; from = to) {
        to = next_peg(stairs, from);
        const int32_t slope = (to.x - from.x) * 0x10000 / max32(to.height - from.height, 1);
        for (; 2 * row < to.height; row++)
            stairs->leaves[row] =
                (uint8_t)(from.x + ((slope * (2 * row + 1 - from.height) + 0x8000) >> 16));
    }
}

int32_t tac__route_by_stairs(struct route *route) {
    const bool eastward = route->from.x <= route->goal.at.x;
    const tac_pos west = eastward ? route->from : route->goal.at,
                  east = eastward ? route->goal.at : route->from;
    const int32_t down = east.y < west.y ? -1 : 1, left = west.x & -PATCH;
    struct stairs stairs;
    stairs.first = west.x - left;
    stairs.last = east.x - left;
    stairs.rows = abs32(east.y - west.y);
    REQUIRE(stairs.last < STAIR_COLUMNS && stairs.rows <= MOST_STAIR_ROWS &&
                flood_stairs(route, west, down, &stairs),
            TAC_ERR_UNSUPPORTED);
    find_stair_room(&stairs);
    pull_stairs_taut(&stairs);
    const int32_t steps = east.x - west.x + stairs.rows;
    TRY(reserve_trail(route, (uint32_t)steps + 1));
    route->count = (uint32_t)steps + 1;
    tac_pos *tiles = route_tiles(route);
    for (int32_t i = 0, x = stairs.first, row = 0; i <= steps; i++) {
        tiles[eastward ? i : steps - i] = (tac_pos){left + x, west.y + row * down};
        const bool leaves = x == stairs.leaves[row];
        row += leaves;
        x += !leaves;
    }
    return steps * route->aim.along;
}
