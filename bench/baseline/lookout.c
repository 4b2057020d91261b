#include "lookout.h"

#include "stencil.h"

struct lookout *lookout_create(struct workload *work, int sight) {
    enum { OVERHANG = 4 }; /* a row that is cast beside the edge can end a few tiles past it */
    struct lookout *lookout = workload_memory(work, 1, sizeof *lookout);
    lookout->board = board_create(work, OVERHANG);
    lookout->seen = workload_memory(work, (size_t)lookout->board->size, sizeof *lookout->seen);
    lookout->sight = sight;
    return lookout;
}

struct slope {
    int across, ahead;
};

/* A quarter of the view, with the eye at index 0 of its arrays. */
struct quadrant {
    const uint8_t *costs;
    uint32_t *seen;
    uint32_t look;
    int sight, ahead, across;
    const uint8_t *beside_wall; /* this and the next are for a torch */
    const int *widths;
};

/* The column where a slope crosses a row, with halves rounded up. No slope is under -1, so adding
 * the depth makes the division round down. */
static inline int column_at(struct slope slope, int depth) {
    return (2 * depth * (slope.across + slope.ahead) + slope.ahead) / (2 * slope.ahead) - depth;
}

static inline struct slope near_edge(int column, int depth) {
    return (struct slope){2 * column - 1, 2 * depth};
}

SPECIALISED void light_wall(const struct quadrant *view, int depth, int column) {
    const int tile = depth * view->ahead + column * view->across;
    if (view->costs[tile] == WALL && abs(column) <= view->widths[depth])
        view->seen[tile] = view->look;
}

/* Lights the walls that lie outward of a floor. */
SPECIALISED void light_walls(const struct quadrant *view, int depth, int column) {
    light_wall(view, depth + 1, column);
    for (int side = column > 0 ? 1 : -1; side <= (column < 0 ? -1 : 1); side += 2) {
        light_wall(view, depth, column + side);
        light_wall(view, depth + 1, column + side);
    }
}

/* Every line into such a tile passes between two walls, or through one. */
SPECIALISED bool is_sealed_off(const struct quadrant *view, int tile, int column) {
    return view->costs[tile - view->ahead] == WALL && column &&
           view->costs[column > 0 ? tile - view->across : tile + view->across] == WALL;
}

static void cast_plain(const struct quadrant *shared, int depth, struct slope low,
                       struct slope high);
static void cast_torch(const struct quadrant *shared, int depth, struct slope low,
                       struct slope high);

SPECIALISED void cast(const struct quadrant *shared, bool is_torch, int depth, struct slope low,
                      struct slope high) {
    const struct quadrant view = *shared;
    for (; depth <= view.sight; depth++) {
        int first = column_at(low, depth);
        int last = -column_at((struct slope){-high.across, high.ahead}, depth);
        /* Only the two ends of a row can have their centres outside the slopes. */
        const int first_lit = first + (first * low.ahead < depth * low.across);
        const int last_lit = last - (last * high.ahead > depth * high.across);
        const int row = depth * view.ahead;
        if (is_torch) {
            first = larger(first, -view.widths[depth]);
            last = smaller(last, view.widths[depth]);
        }
        if (first > last) return;
        const int start = row + first * view.across;
        bool in_wall =
            view.costs[start] == WALL || (is_torch && is_sealed_off(&view, start, first));
        for (int column = first; column <= last; column++) {
            const int tile = row + column * view.across;
            const bool is_lit = column >= first_lit && column <= last_lit;
            bool stops = view.costs[tile] == WALL;
            if (!is_torch || !view.beside_wall[tile]) {
                if (is_lit) view.seen[tile] = view.look;
            } else if (is_sealed_off(&view, tile, column)) {
                stops = true;
            } else if (is_lit) {
                view.seen[tile] = view.look;
                if (!stops) light_walls(&view, depth, column);
            }
            if (stops == in_wall) continue;
            if (in_wall) low = near_edge(column, depth);
            else
                (is_torch ? cast_torch : cast_plain)(shared, depth + 1, low,
                                                     near_edge(column, depth));
            in_wall = !in_wall;
        }
        if (in_wall) return;
    }
}

static void cast_plain(const struct quadrant *shared, int depth, struct slope low,
                       struct slope high) {
    cast(shared, false, depth, low, high);
}

static void cast_torch(const struct quadrant *shared, int depth, struct slope low,
                       struct slope high) {
    cast(shared, true, depth, low, high);
}

SPECIALISED void cast_around(struct lookout *lookout, bool is_torch, int eye) {
    const int stride = lookout->board->stride;
    const int aheads[4] = {-stride, stride, -1, 1};
    lookout->seen[eye] = ++lookout->look;
    for (int i = 0; i < 4; i++) {
        const struct quadrant view = {.costs = &lookout->board->costs[eye],
                                      .seen = &lookout->seen[eye],
                                      .look = lookout->look,
                                      .sight = lookout->sight,
                                      .ahead = aheads[i],
                                      .across = i < 2 ? 1 : stride,
                                      .beside_wall = is_torch ? &lookout->beside_wall[eye] : NULL,
                                      .widths = lookout->widths};
        if (is_torch && *view.beside_wall) light_walls(&view, 0, 0);
        (is_torch ? cast_torch : cast_plain)(&view, 1, (struct slope){-1, 1}, (struct slope){1, 1});
    }
}

void lookout_cast(struct lookout *lookout, int eye) { cast_around(lookout, false, eye); }
void lookout_shine(struct lookout *lookout, int eye) { cast_around(lookout, true, eye); }

void lookout_light_torch(struct workload *work, struct lookout *lookout) {
    const struct board *board = lookout->board;
    const int radius = lookout->sight;
    lookout->beside_wall = workload_memory(work, (size_t)board->size, 1);
    REF_EACH_TILE(work->reference.grid, at)
        for (int i = 0; i < 9; i++)
            lookout->beside_wall[board_tile(board, at)] |=
                board->costs[board_tile(board, (tac_pos){at.x + i % 3 - 1, at.y + i / 3 - 1})] ==
                WALL;
    lookout->widths = workload_memory(work, (size_t)radius + 2, sizeof *lookout->widths);
    for (int depth = 0, width = radius; depth <= radius + 1; depth++) {
        while (width >= 0 && depth * depth + width * width > radius * radius) width--;
        lookout->widths[depth] = width;
    }
}

/* A tile that some lines pass or end on. Those that go on from it follow it in the array. */
struct branch {
    int offset;
    int next_apart; /* the first branch that does not grow from this one */
    uint8_t depth;
    bool ends_line;
};

/* Any order will do that puts a line just before the lines that extend it. */
static int by_shared_start(const void *first, const void *second) {
    const struct line *a = first;
    const struct line *b = second;
    for (int i = 0; i < a->length && i < b->length; i++)
        if (a->offsets[i] != b->offsets[i]) return a->offsets[i] - b->offsets[i];
    return a->length - b->length;
}

static int grow_tree(struct branch *tree, struct line *lines, int count) {
    qsort(lines, (size_t)count, sizeof *lines, by_shared_start);
    int size = 0;
    int trail[LONGEST_LINE] = {0}; /* the branches of the line before */
    int trail_length = 0;
    for (const struct line *line = lines; line < lines + count; line++) {
        int shared = 0;
        while (shared < smaller(trail_length, line->length) &&
               tree[trail[shared]].offset == line->offsets[shared])
            shared++;
        for (int depth = shared; depth < line->length; depth++) {
            trail[depth] = size;
            tree[size++] = (struct branch){.offset = line->offsets[depth], .depth = (uint8_t)depth};
        }
        trail_length = line->length;
        for (int depth = 0; depth < line->length; depth++) tree[trail[depth]].next_apart = size;
        tree[size - 1].ends_line = true;
    }
    return size;
}

static int dim(int left, tac_sight_rule rule) {
    if (rule.effect == TAC_SIGHT_ENDS) return 0;
    return rule.effect == TAC_SIGHT_HALVES ? left / 2 : larger(left - (int)rule.amount, 0);
}

void lookout_grow_trees(struct workload *work, struct lookout *lookout,
                        tac_sight_rule (*rule_of)(uint8_t cost)) {
    const struct stencil disc = stencil_with_lines(
        work, lookout->board, (tac_range){1, (uint32_t)lookout->sight}, TAC_SHAPE_OMIT_OWN_TILES);
    for (int parity = 0; parity < 2; parity++) {
        lookout->trees[parity] =
            workload_memory(work, 2 * (size_t)disc.count * LONGEST_LINE, sizeof(struct branch));
        lookout->tree_sizes[parity] =
            grow_tree(lookout->trees[parity], disc.lines[parity], 2 * disc.count);
    }
    lookout->left_after =
        workload_memory(work, (size_t)lookout->sight + 1, sizeof *lookout->left_after);
    for (int left = 0; left <= lookout->sight; left++)
        for (int cost = 0; cost <= WALL; cost++)
            lookout->left_after[left][cost] = (uint8_t)dim(left, rule_of((uint8_t)cost));
}

void lookout_trace(struct lookout *lookout, int eye) {
    const struct branch *tree = lookout->trees[eye & 1];
    const int size = lookout->tree_sizes[eye & 1];
    const uint8_t *costs = &lookout->board->costs[eye];
    const uint32_t look = ++lookout->look;
    uint32_t *seen = &lookout->seen[eye];
    int left[LONGEST_LINE + 1] = {lookout->sight}; /* on reaching each depth */
    seen[0] = look;
    for (int i = 0; i < size;) {
        const struct branch branch = tree[i];
        if (branch.ends_line) seen[branch.offset] = look;
        const int beyond = lookout->left_after[left[branch.depth]][costs[branch.offset]];
        left[branch.depth + 1] = beyond;
        i = beyond ? i + 1 : branch.next_apart;
    }
}
