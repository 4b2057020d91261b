/* A threat and a view over hills, and a threat that flanks. All are on squares. */

#include "bench/baseline/side.h"
#include "bench/hill_jobs.h"
#include "bench/threat_jobs.h"

static uint8_t *heights_on(struct workload *work, const struct board *board, const uint8_t *given) {
    uint8_t *heights = workload_memory(work, (size_t)board->size, 1);
    REF_EACH_TILE(work->reference.grid, at)
        heights[board_tile(board, at)] = given[ref_index(work->reference.grid, at)];
    return heights;
}

/* What a stop of one height strikes: in each row about it, the tiles that are lower than these. The
 * rows have one width, so that the compiler vectorises them. */
enum { SHOT_COLUMNS = 16 };

struct downhill_shot {
    int reach;
    uint8_t too_high[SHOT_COLUMNS][SHOT_COLUMNS];
};

struct shooter {
    struct walk *walk;
    struct side *side;
    const uint8_t *heights;
    struct downhill_shot shots[HIGHEST_HILL + 1];
    struct stencil weapon;
    uint8_t *covered; /* by tile, a bit for each way in which it has cover */
    uint8_t *facing;  /* by offset, those that a target there turns to the stop */
    bool *forks;      /* by offset, whether its two lines differ */
};

static struct shooter *open_shooter(struct workload *work) {
    struct shooter *own = work->baseline = workload_memory(work, 1, sizeof *own);
    own->walk = walk_create(work, board_for_piece(work));
    own->side = side_create(work, own->walk->board);
    return own;
}

SPECIALISED void threaten(struct workload *work, int call, uint64_t *checksum,
                          void (*strike_from)(const struct shooter *own, int stop, uint32_t bit)) {
    struct threat_job *job = work->own;
    const struct shooter *own = work->baseline;
    const struct board *board = own->side->board;
    const int start = board_tile(board, work->starts[call]);
    if (call % SIDE_THREATS == 0) side_forget(own->side, WHOLE_SIDE);
    walk_from(own->walk, start, (int)job->piece.budget);
    const uint32_t bit = side_enter(own->side, call % SIDE_THREATS, start, job->radius);
    for (int i = 0, count = own->walk->reached_count; i < count; i++)
        if (walk_stops_at(own->walk, i)) strike_from(own, own->walk->reached[i], bit);
    job->answer = !own->side->struck_by[board_tile(board, work->goals[call])];
    if (!checksum) return;
    fold(checksum, job->answer);
    board_fold(board, checksum, work->starts[call], job->radius, own->side->struck_by, bit, bit);
}

/* The climbs are folded into a price for each step, once. */
static void price_climbs(struct workload *work, struct board *board) {
    const ref_walk walk = {.map = &work->reference};
    board->prices = workload_memory(work, (size_t)board->size, sizeof *board->prices);
    board->rules |= RULE_CLIMBS;
    REF_EACH_TILE(work->reference.grid, at) {
        for (int way = 0; way < way_count(board->rules); way++) {
            const tac_pos to = {at.x + square_step(way).x, at.y + square_step(way).y};
            const int cost = ref_neighbour_step(&work->search, &walk, at, to);
            board->prices[board_tile(board, at)][way] =
                (uint8_t)(cost < 0 ? WALL : smaller(cost, WALL));
            board->dearest = larger(board->dearest, smaller(cost, WALL));
        }
    }
}

static int highest_target(const struct arm *arm, int height, int distance) {
    const ref_targeting *rules = arm->shape.targeting;
    int highest = (int)(height + rules->above);
    while (highest >= 0 && distance > (int)arm->range.min &&
           distance > arm->range.max + (height - highest) / rules->range_per)
        highest--;
    return highest;
}

static const char *prepare_hill_archer_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    struct shooter *own = open_shooter(work);
    struct board *board = own->walk->board;
    price_climbs(work, board);
    own->walk = walk_create(work, board);
    own->heights = heights_on(work, board, work->reference.heights);
    for (int height = 0; height <= HIGHEST_HILL; height++) {
        struct downhill_shot *shot = &own->shots[height];
        while (highest_target(job->arms, height, shot->reach + 1) >= 0) shot->reach++;
        for (int y = 0; y <= 2 * shot->reach; y++)
            for (int x = 0; x <= 2 * shot->reach; x++)
                shot->too_high[y][x] =
                    (uint8_t)(highest_target(job->arms, height,
                                             abs(x - shot->reach) + abs(y - shot->reach)) +
                              1);
    }
    return NULL;
}

static inline void strike_row(uint32_t *restrict struck_by, const uint8_t *restrict heights,
                              const uint8_t *restrict too_high, uint32_t bit) {
#pragma GCC unroll 1
    for (int x = 0; x < SHOT_COLUMNS; x++) struck_by[x] |= heights[x] < too_high[x] ? bit : 0;
}

static void strike_downhill(const struct shooter *own, int stop, uint32_t bit) {
    const struct downhill_shot *shot = &own->shots[own->heights[stop]];
    const int stride = own->side->board->stride, reach = shot->reach;
    for (int y = 0, first = stop - reach * stride - reach; y <= 2 * reach; y++, first += stride)
        strike_row(own->side->struck_by + first, own->heights + first, shot->too_high[y], bit);
}

static void hill_archer_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    threaten(work, call, checksum, strike_downhill);
}

DEFINE_BASELINE(hill_archer);

static const char *prepare_flanker_baseline(struct workload *work) {
    const struct threat_job *job = work->own;
    struct shooter *own = open_shooter(work);
    const struct board *board = own->walk->board;
    const ref_grid grid = work->reference.grid;
    const int radius = job->longest_range;
    own->weapon = stencil_with_lines(work, board, job->arms[0].range, work->job->shape_flags);
    own->covered = workload_memory(work, (size_t)board->size, 1);
    own->facing = workload_memory(work, (size_t)own->weapon.count, 1);
    own->forks = workload_memory(work, (size_t)own->weapon.count, sizeof *own->forks);
    const struct line *lines = own->weapon.lines[0];
    for (int i = 0; i < own->weapon.count; i++, lines += 2)
        own->forks[i] = memcmp(lines, lines + 1, sizeof *lines) != 0;
    for (int way = 0; way < 4; way++) {
        const tac_pos step = square_step(way);
        REF_EACH_TILE(grid, at)
            if (ref_has(grid, job->arms[0].opaque.bytes, (tac_pos){at.x + step.x, at.y + step.y}))
                own->covered[board_tile(board, at)] |= (uint8_t)(1 << way);
        for (int i = 0; i < own->weapon.count; i++) {
            const tac_pos at = board_position(board, board_tile(board, (tac_pos){radius, radius}) +
                                                         own->weapon.offsets[0][i]);
            if (step.x * (radius - at.x) + step.y * (radius - at.y) > 0)
                own->facing[i] |= (uint8_t)(1 << way);
        }
    }
    return board->stride > 2 * radius ? NULL : "the map is too narrow";
}

static inline bool passes(const uint8_t *costs, const struct line *line) {
    const int *offset = line->offsets, *end = offset + line->length - 1;
    while (offset < end && costs[*offset] != WALL) offset++;
    return offset >= end;
}

/* Most tiles are soon struck, so a line to each of the rest is quicker than shadowcasting. */
static void strike_flanks(const struct shooter *own, int stop, uint32_t bit) {
    const uint8_t *costs = &own->side->board->costs[stop], *covered = &own->covered[stop],
                  *facing = own->facing;
    const int *offsets = own->weapon.offsets[0];
    const struct line *lines = own->weapon.lines[0];
    uint32_t *origin = &own->side->struck_by[stop];
    for (int i = 0, count = own->weapon.count; i < count; i++) {
        if ((origin[offsets[i]] & bit) | (covered[offsets[i]] & facing[i])) continue;
        if (passes(costs, &lines[2 * i]) || (own->forks[i] && passes(costs, &lines[2 * i + 1])))
            origin[offsets[i]] |= bit;
    }
}

static void flanker_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    threaten(work, call, checksum, strike_flanks);
}

DEFINE_BASELINE(flanker);

/* Every length up to 12 divides this, so slopes are whole numbers. */
enum { SLOPE_SCALE = 27720, LONGEST_SLOPE = 12 };

/* Lines that start alike share their start. A bend is the last tile of such a start. */
struct bend {
    int parent, offset, scale;
};

struct sighted {
    int bends[2], offset, scale;
};

struct watch {
    const struct board *board;
    const uint8_t *heights;
    struct bend *bends; /* the first is the eye */
    struct sighted *targets;
    int bend_count, target_count;
    int *steepest; /* by bend */
    uint32_t *seen, look;
};

static int add_bends(struct watch *watch, const struct line *line) {
    int last = 0;
    for (int i = 0; i < line->length - 1; i++) {
        int next = 1;
        while (next < watch->bend_count &&
               (watch->bends[next].parent != last || watch->bends[next].offset != line->offsets[i]))
            next++;
        watch->bends[next] = (struct bend){last, line->offsets[i], SLOPE_SCALE / (i + 1)};
        watch->bend_count += next == watch->bend_count;
        last = next;
    }
    return last;
}

/* By depth, so that no bend waits for the one just before it. */
static void grow_bends(struct watch *watch, const struct line *lines, int count) {
    for (int length = 2; length <= LONGEST_SLOPE; length++) {
        for (int i = 0; i < count; i++) {
            struct line start = lines[i];
            start.length = smaller(start.length, length);
            add_bends(watch, &start);
        }
    }
}

static const char *prepare_hill_view_baseline(struct workload *work) {
    const struct hill_view_job *job = work->own;
    const int radius = (int)work->job->budget;
    if (radius > LONGEST_SLOPE) return "its slopes would not be whole";
    struct watch *watch = work->baseline = workload_memory(work, 1, sizeof *watch);
    const struct board *board = watch->board = board_create(work, 2 * radius + 1);
    const struct stencil square =
        stencil_with_lines(work, board, (tac_range){1, (uint32_t)radius}, TAC_SHAPE_OMIT_OWN_TILES);
    const size_t most = 2 * (size_t)square.count * LONGEST_SLOPE;
    watch->heights = heights_on(work, board, job->reference.heights);
    watch->bends = workload_memory(work, most, sizeof *watch->bends);
    watch->steepest = workload_memory(work, most, sizeof *watch->steepest);
    watch->targets = workload_memory(work, (size_t)square.count, sizeof *watch->targets);
    watch->seen = workload_memory(work, (size_t)board->size, sizeof *watch->seen);
    watch->bend_count = 1;
    watch->steepest[0] = INT32_MIN;
    struct line *lines = square.lines[0];
    for (int i = 0; i < square.count; i++) {
        const tac_pos at = board_position(board, board_tile(board, (tac_pos){radius, radius}) +
                                                     square.offsets[0][i]);
        if ((at.x - radius) * (at.x - radius) + (at.y - radius) * (at.y - radius) > radius * radius)
            continue;
        memmove(lines + 2 * watch->target_count, lines + 2 * i, 2 * sizeof *lines);
        watch->targets[watch->target_count++] = (struct sighted){
            .offset = square.offsets[0][i], .scale = SLOPE_SCALE / lines[2 * i].length};
    }
    grow_bends(watch, lines, 2 * watch->target_count);
    for (int i = 0; i < 2 * watch->target_count; i++)
        watch->targets[i / 2].bends[i % 2] = add_bends(watch, &lines[i]);
    return NULL;
}

static void hill_view_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct hill_view_job *job = work->own;
    struct watch *watch = work->baseline;
    const int tile = board_tile(watch->board, work->starts[call]);
    const uint8_t *heights = &watch->heights[tile];
    const int eye = *heights + EYE_HEIGHT;
    const struct bend *bends = watch->bends;
    int *restrict steepest = watch->steepest;
    for (int i = 1, count = watch->bend_count; i < count; i++)
        steepest[i] =
            larger(steepest[bends[i].parent], (heights[bends[i].offset] - eye) * bends[i].scale);
    uint32_t *restrict seen = &watch->seen[tile];
    const uint32_t look = *seen = ++watch->look;
    for (const struct sighted *target = watch->targets, *end = target + watch->target_count;
         target < end; target++) {
        const int slope = (heights[target->offset] + TARGET_HEIGHT - eye) * target->scale;
        seen[target->offset] =
            look &
            (0U - (slope >= smaller(steepest[target->bends[0]], steepest[target->bends[1]])));
    }
    job->answer = watch->seen[board_tile(watch->board, work->goals[call])] == look;
    if (checksum)
        board_fold(watch->board, checksum, work->starts[call], (int)work->job->budget, watch->seen,
                   UINT32_MAX, look);
}

DEFINE_BASELINE(hill_view);
