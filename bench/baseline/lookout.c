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
};

/* The column where a slope crosses a row, with halves rounded up. No slope is under -1, so adding
 * the depth makes the division round down. */
static inline int column_at(struct slope slope, int depth) {
    return (2 * depth * (slope.across + slope.ahead) + slope.ahead) / (2 * slope.ahead) - depth;
}

static inline struct slope near_edge(int column, int depth) {
    return (struct slope){2 * column - 1, 2 * depth};
}

static void cast(const struct quadrant *shared, int depth, struct slope low, struct slope high) {
    const struct quadrant view = *shared;
    for (; depth <= view.sight; depth++) {
        const int first = column_at(low, depth);
        const int last = -column_at((struct slope){-high.across, high.ahead}, depth);
        /* Only the two ends of a row can have their centres outside the slopes. */
        const int first_lit = first + (first * low.ahead < depth * low.across);
        const int last_lit = last - (last * high.ahead > depth * high.across);
        const int row = depth * view.ahead;
        if (first > last) return;
        bool in_wall = view.costs[row + first * view.across] == WALL;
        for (int column = first; column <= last; column++) {
            const int tile = row + column * view.across;
            if (column >= first_lit && column <= last_lit) view.seen[tile] = view.look;
            if ((view.costs[tile] == WALL) == in_wall) continue;
            if (in_wall) low = near_edge(column, depth);
            else cast(shared, depth + 1, low, near_edge(column, depth));
            in_wall = !in_wall;
        }
        if (in_wall) return;
    }
}

void lookout_cast(struct lookout *lookout, int eye) {
    const int stride = lookout->board->stride;
    const int aheads[4] = {-stride, stride, -1, 1};
    lookout->seen[eye] = ++lookout->look;
    for (int i = 0; i < 4; i++) {
        const struct quadrant view = {.costs = &lookout->board->costs[eye],
                                      .seen = &lookout->seen[eye],
                                      .look = lookout->look,
                                      .sight = lookout->sight,
                                      .ahead = aheads[i],
                                      .across = i < 2 ? 1 : stride};
        cast(&view, 1, (struct slope){-1, 1}, (struct slope){1, 1});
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
