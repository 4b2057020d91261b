#include "side.h"

struct side *side_create(struct workload *work, const struct board *board) {
    struct side *side = workload_memory(work, 1, sizeof *side);
    side->board = board;
    side->struck_by = workload_memory(work, (size_t)board->size, sizeof *side->struck_by);
    return side;
}

/* Nothing reads the margin above and below the map, so it is never cleared. */
static void clear_run(struct side *side, int first, int last, uint32_t bits) {
    const struct board *board = side->board;
    const int begin = larger(first, board->origin);
    const int end = smaller(last + 1, board->size - board->origin);
    uint32_t *struck_by = side->struck_by;
    if (begin >= end) return;
    if (bits == WHOLE_SIDE) memset(struck_by + begin, 0, (size_t)(end - begin) * sizeof *struck_by);
    else
        for (int tile = begin; tile < end; tile++) struck_by[tile] &= ~bits;
}

static void clear_box(struct side *side, int centre, int radius, uint32_t bits) {
    for (int row = -radius; row <= radius; row++) {
        const int middle = centre + row * side->board->stride;
        clear_run(side, middle - radius, middle + radius, bits);
    }
}

/* What a box has past a seam is in a copy of it, on the map's far side. */
static void clear_copies(struct side *side, int centre, int radius, uint32_t bits) {
    const struct board *board = side->board;
    const tac_pos at = board_position(board, centre);
    const int x = board->width * board->per_x * ((at.x < radius) - (at.x + radius >= board->width));
    const int y =
        board->height * board->per_y * ((at.y < radius) - (at.y + radius >= board->height));
    if (x) clear_box(side, centre + x, radius, bits);
    if (y) clear_box(side, centre + y, radius, bits);
    if (x && y) clear_box(side, centre + x + y, radius, bits);
}

/* Clears the whole map or each piece's box, whichever is less work. */
void side_forget(struct side *side, uint32_t bits) {
    enum { ROW_OVERHEAD = 48 }; /* starting a row costs as much as clearing this many tiles */
    const struct board *board = side->board;
    const uint32_t leaving = bits & side->present;
    side->present &= ~bits;
    int64_t by_boxes = 0;
    for (uint32_t left = leaving; left; left &= left - 1) {
        const int64_t width = 2 * side->extents[__builtin_ctz(left)].radius + 1;
        by_boxes += width * (width + ROW_OVERHEAD);
    }
    if (by_boxes >= board->size) {
        clear_run(side, 0, board->size, bits);
        return;
    }
    for (uint32_t left = leaving; left; left &= left - 1) {
        const int start = side->extents[__builtin_ctz(left)].start;
        const int radius = side->extents[__builtin_ctz(left)].radius;
        clear_box(side, start, radius, bits);
        if (board->rules & RULE_WRAPS) clear_copies(side, start, radius, bits);
    }
}

static inline bool is_clear(const uint8_t *origin_cost, const struct line *line) {
    for (int i = 0; i < line->length - 1; i++)
        if (origin_cost[line->offsets[i]] == WALL) return false;
    return true;
}

static void stamp_in_sight(struct side *side, const struct stencil *weapon, int tile,
                           uint32_t bit) {
    const uint8_t *origin_cost = &side->board->costs[tile];
    const int *offsets = weapon->offsets[tile & 1];
    const struct line *lines = weapon->lines[tile & 1];
    uint32_t *origin = &side->struck_by[tile];
    for (int i = 0, count = weapon->count; i < count; i++) {
        if (origin[offsets[i]] & bit) continue;
        if (is_clear(origin_cost, &lines[2 * i]) || is_clear(origin_cost, &lines[2 * i + 1]))
            origin[offsets[i]] |= bit;
    }
}

void side_strike_from(struct side *side, const struct stencil *weapon, int tile, uint32_t bit) {
    if (weapon->lines[0]) {
        stamp_in_sight(side, weapon, tile, bit);
        return;
    }
    uint32_t *origin = &side->struck_by[tile];
    const int *offsets = weapon->offsets[tile & 1];
    /* A weapon that fires from few tiles has a long range, so this is unrolled further. */
#pragma GCC unroll 16
    for (int i = 0, count = weapon->count; i < count; i++) origin[offsets[i]] |= bit;
}

SPECIALISED void stamp_stops(struct side *side, const struct stencil *weapon, int offset_count,
                             const struct walk *walk, uint32_t bit) {
    const uint8_t *marks = side->board->marks;
    const int *reached = walk->reached;
    uint32_t *struck_by = side->struck_by;
    for (int stop = 0, count = walk->reached_count; stop < count; stop++) {
        const int tile = reached[stop];
        if (marks[tile] & MARK_NO_STOP && stop) continue;
        const int *offsets = weapon->offsets[tile & 1];
#pragma GCC unroll 4
        for (int i = 0; i < offset_count; i++) struck_by[tile + offsets[i]] |= bit;
    }
}

void side_strike(struct side *side, const struct stencil *weapon, const struct walk *walk,
                 unsigned needed, uint32_t bit) {
    enum { MELEE = 4 }; /* so few offsets that looping over them would cost as much as stamping */
    if (!needed && !weapon->lines[0]) {
        if (weapon->count == MELEE) stamp_stops(side, weapon, MELEE, walk, bit);
        else stamp_stops(side, weapon, weapon->count, walk, bit);
        return;
    }
    const uint8_t *marks = side->board->marks;
    for (int i = 0, count = walk->reached_count; i < count; i++) {
        const int tile = walk->reached[i];
        if ((marks[tile] & needed) != needed || !walk_stops_at(walk, i)) continue;
        side_strike_from(side, weapon, tile, bit);
    }
}

void side_strike_over_seams(struct side *side, const struct stencil *weapon,
                            const struct walk *walk, uint32_t bit) {
    const int *home = side->board->home;
    uint32_t *struck_by = side->struck_by;
    for (int i = 0, stops = walk->reached_count; i < stops; i++) {
        if (!walk_stops_at(walk, i)) continue;
        const int tile = walk->reached[i], *offsets = weapon->offsets[tile & 1];
#pragma GCC unroll 4
        for (int k = 0, count = weapon->count; k < count; k++)
            struck_by[home[tile + offsets[k]]] |= bit;
    }
}
