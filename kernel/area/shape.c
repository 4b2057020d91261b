/* Building a shape's runs and row masks from ranges or offsets. */
#include "area/shape.h"
#include "area/fire.h"
#include "base/digest.h"
#include "base/sort.h"

enum { FURTHEST_DISTANCE = 2 * TAC_MAX_SIDE, RUN_BIAS = 0x8000 };

/* Collects the runs of one form, or only counts them while `words` is null. */
struct run_list {
    uint64_t *words;
    int32_t count;
    tac_pos bound; /* no offset beyond this can land on the grid */
    const tac_grid *grid;
};

/* Small shapes are never cut, so that a disc stays a disc on the smallest grid. */
static int32_t bound_of(int32_t side, int32_t period) {
    return period ? FURTHEST_DISTANCE : max32(side - 1, MASK_RADIUS + 1);
}

static struct run_list start_runs(const tac_grid *grid, uint64_t *words) {
    return (struct run_list){
        words,
        0,
        {bound_of(grid->width, grid->period.x), bound_of(grid->height, grid->period.y)},
        grid};
}

/* Words sort by length, then row, then column. */
static void add_run(struct run_list *list, int32_t dy, int32_t first, int32_t last) {
    first = max32(first, -list->bound.x), last = min32(last, list->bound.x);
    if (first > last || abs32(dy) > list->bound.y) return;
    if (list->words)
        list->words[list->count] = (uint64_t)(last - first + 1) << 32 |
                                   (uint32_t)(dy + RUN_BIAS) << 16 | (uint32_t)(first + RUN_BIAS);
    list->count++;
}

static struct run unpack_run(uint64_t word) {
    return (struct run){(int16_t)((int32_t)(word & 0xFFFF) - RUN_BIAS),
                        (int16_t)((int32_t)(word >> 16 & 0xFFFF) - RUN_BIAS),
                        (int32_t)(word >> 32)};
}

static tac_status allocate_shape(const tac_grid *grid, tac_topology metric, size_t words,
                                 tac_shape **shape) {
    const size_t size = sizeof **shape + words * sizeof(uint64_t);
    tac_shape *made = tac__allocate(&grid->allocator, size);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    memset(made, 0, sizeof *made);
    made->grid = *grid, made->size = size;
    made->stencil.needs = grid->needs;
    made->stencil.metric = metric, made->stencil.forms = 1 + is_hex(metric);
    *shape = made;
    return TAC_OK;
}

static void adopt_runs(struct stencil *stencil, int32_t form, const struct run_list *list) {
    tac__sort_words(list->words, (size_t)list->count);
    stencil->digest =
        tac__digest_bytes(stencil->digest, list->words, (size_t)list->count * sizeof *list->words);
    for (int32_t i = 0; i < list->count; i++) {
        const struct run run = unpack_run(list->words[i]);
        memcpy(&list->words[i], &run, sizeof run);
        stencil->reach_x = max32(stencil->reach_x, max32(-run.dx, run.dx + run.length - 1));
        stencil->reach_y = max32(stencil->reach_y, abs32(run.dy));
    }
    stencil->runs[form] = (const void *)list->words;
    stencil->run_count[form] = list->count;
}

static void add_firing_tile(struct stencil *stencil, int32_t form, int32_t dx, int32_t dy) {
    const tac_pos stop = sample_tile(stencil->metric, form);
    const int32_t target_form = is_shifted(stencil->metric, (tac_pos){stop.x + dx, stop.y + dy});
    stencil->firing[target_form][board_radius(1) - dy] |= column_bit(board_radius(1) - dx);
}

static void build_masks(struct stencil *stencil) {
    stencil->radius = max32(stencil->reach_x, stencil->reach_y);
    stencil->needs |= need_if(stencil->radius > board_radius(1), NEEDS_WIDE_SHAPE) |
                      need_if(stencil->radius > MASK_RADIUS, NEEDS_LONG_SHAPE);
    stencil->lone_needs =
        stencil->needs | need_if(!grows_by_steps(stencil->rings), NEEDS_ANY_SHAPE);
    if (stencil->radius > MASK_RADIUS) return;
    for (int32_t form = 0; form < stencil->forms; form++) {
        for (int32_t i = 0; i < stencil->run_count[form]; i++) {
            const struct run run = stencil->runs[form][i];
            stencil->masks[form][MASK_MARGIN + stencil->reach_y + run.dy] |=
                low_bits(run.length) << (run.dx + stencil->reach_x);
            stencil->tile_count += run.length;
            for (int32_t x = run.dx; stencil->radius <= STAMP_RADIUS && x < run.dx + run.length;
                 x++) {
                bitmap_put(stamp_of(stencil, form),
                           (tac_pos){STAMP_RADIUS + x, STAMP_RADIUS + run.dy});
                if (stencil->radius <= board_radius(1)) add_firing_tile(stencil, form, x, run.dy);
            }
        }
    }
}

/* The columns of row dy within `radius` of a stop of the given form; false if there are none. */
static bool disc_row(tac_topology metric, int32_t form, int32_t radius, int32_t dy, int32_t *first,
                     int32_t *last) {
    if (abs32(dy) > radius) return false;
    if (shifts_rows(metric)) {
        *first = stored_offset(metric, form, (tac_pos){-radius - min32(dy, 0), dy}).x;
        *last = *first + 2 * radius - abs32(dy);
        return true;
    }
    const int32_t down = form ? -dy : dy;
    *last = metric == TAC_SQUARE4 ? radius - abs32(dy)
            : metric == TAC_SQUARE8
                ? radius
                : min32(radius, min32(2 * (radius + down) + 1, 2 * (radius - down)));
    *first = -*last;
    return true;
}

/* A set of distances as words of (min, max), in order and apart. */
struct distances {
    uint64_t *words;
    uint32_t count;
};

static void merge_ranges(struct distances *merged, const tac_range *ranges, uint32_t count,
                         bool own_tiles) {
    uint32_t kept = 0;
    if (own_tiles) merged->words[kept++] = 0;
    for (uint32_t i = 0; i < count; i++)
        if (ranges[i].min <= ranges[i].max && ranges[i].min <= FURTHEST_DISTANCE)
            merged->words[kept++] =
                (uint64_t)ranges[i].min << 32 | (uint64_t)min64(ranges[i].max, FURTHEST_DISTANCE);
    tac__sort_words(merged->words, kept);
    for (uint32_t i = 0; i < kept; i++) {
        const uint64_t range = merged->words[i];
        uint64_t *last = merged->count ? &merged->words[merged->count - 1] : NULL;
        if (!last || range >> 32 > (uint32_t)*last + 1U) merged->words[merged->count++] = range;
        else if ((uint32_t)range > (uint32_t)*last) *last += (uint32_t)range - (uint32_t)*last;
    }
}

/* Ranges go to nearest copies alone. With the others cut away, every shape just wraps. */
static void add_nearest_run(struct run_list *list, int32_t form, int32_t dy, int32_t first,
                            int32_t last) {
    const tac_grid *grid = list->grid;
    const tac_pos from = sample_tile(grid->topology, form);
    const int32_t widest = grid->period.x ? (grid->period.x + 1) / 2 : list->bound.x;
    first = max32(first, -widest), last = min32(last, widest);
    /* Only the half-hex shift can still leave a tile out: at a row's ends, or in the furthest rows.
     */
    const bool is_furthest = grid->period.y && 2 * abs32(dy) >= grid->period.y;
    for (int32_t x = first; grid->wraps && x <= last; x = is_furthest || x == last ? x + 1 : last) {
        if (tac__is_nearest_copy(grid, from, (tac_pos){from.x + x, from.y + dy})) continue;
        add_run(list, dy, first, x - 1);
        first = x + 1;
    }
    add_run(list, dy, first, last);
}

static bool has_far_copies(const tac_grid *grid, const struct distances *distances) {
    const int32_t across =
        distances->count ? 2 * (int32_t)(uint32_t)distances->words[distances->count - 1] : 0;
    return (grid->period.x && across > grid->period.x) ||
           (grid->period.y && across > grid->period.y);
}

/* Each range is a disc less a smaller disc. Gives up once past the limit. */
static void add_rings(struct run_list *list, const struct distances *distances, tac_topology metric,
                      int32_t form) {
    for (uint32_t i = 0; i < distances->count && list->count <= TAC_MAX_SHAPE_RUNS; i++) {
        const int32_t hole = (int32_t)(distances->words[i] >> 32) - 1,
                      radius = (int32_t)(uint32_t)distances->words[i];
        const int32_t rows =
            min32(radius, list->grid->period.y ? (list->grid->period.y + 1) / 2 : list->bound.y);
        for (int32_t dy = -rows; dy <= rows; dy++) {
            int32_t first = 0, last = 0, hole_first, hole_last;
            disc_row(metric, form, radius, dy, &first, &last);
            if (disc_row(metric, form, hole, dy, &hole_first, &hole_last))
                add_nearest_run(list, form, dy, first, hole_first - 1), first = hole_last + 1;
            add_nearest_run(list, form, dy, first, last);
        }
    }
}

static struct rings rings_of(const struct distances *distances, tac_topology metric) {
    struct rings rings = {0, metric};
    for (uint32_t i = 0; i < distances->count; i++) {
        const uint32_t least = (uint32_t)(distances->words[i] >> 32),
                       most = (uint32_t)distances->words[i];
        if (most > MASK_RADIUS) return (struct rings){0, metric};
        rings.distances |= (2U << most) - (1U << least);
    }
    return rings;
}

/* The shape's last `range_count` words are left for keep_ranges. */
static tac_status shape_of_distances(const tac_grid *grid, tac_topology metric,
                                     const struct distances *distances, uint32_t range_count,
                                     tac_shape **shape) {
    size_t words = range_count;
    for (int32_t form = 0; form <= is_hex(metric); form++) {
        struct run_list counted = start_runs(grid, NULL);
        add_rings(&counted, distances, metric, form);
        REQUIRE(counted.count <= TAC_MAX_SHAPE_RUNS, TAC_ERR_LIMIT);
        words += (size_t)counted.count;
    }
    TRY(allocate_shape(grid, metric, words, shape));
    struct stencil *stencil = &(*shape)->stencil;
    for (int32_t form = 0; form < stencil->forms; form++) {
        struct run_list list = start_runs(grid, (*shape)->words + stencil->run_count[0]);
        add_rings(&list, distances, metric, form);
        adopt_runs(stencil, form, &list);
    }
    const bool is_whole = !has_far_copies(grid, distances);
    stencil->rings = is_whole ? rings_of(distances, metric) : (struct rings){0, metric};
    build_masks(stencil);
    tac__find_lines_of_fire(stencil, grid->topology);
    stencil->is_disc = is_whole && distances->count == 1 && distances->words[0] <= MASK_RADIUS;
    return TAC_OK;
}

static void keep_ranges(tac_shape *shape, const tac_range *ranges, uint32_t count, bool own_tiles) {
    uint64_t *words = shape->words + shape->stencil.run_count[0] + shape->stencil.run_count[1];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (ranges[i].min <= ranges[i].max && ranges[i].min <= FURTHEST_DISTANCE)
            words[kept++] = word_of_halves(
                (uint32_t)min64(ranges[i].max, FURTHEST_DISTANCE + TAC_MAX_HEIGHT), ranges[i].min);
    tac__sort_words(words, kept);
    for (uint32_t i = 1; i < kept; i++)
        if ((uint32_t)words[i] < (uint32_t)words[i - 1])
            words[i] += (uint32_t)words[i - 1] - (uint32_t)words[i];
    shape->stencil.ranges = (struct range_list){
        words, kept, own_tiles, tac__digest_bytes(own_tiles, words, kept * sizeof *words)};
}

static tac_status check_shape_call(const tac_grid *grid, const void *entries, uint32_t count,
                                   uint32_t flags, tac_shape *const *shape) {
    REQUIRE(grid && (entries || !count) && shape, TAC_ERR_NULL);
    REQUIRE(flags < 2 * TAC_SHAPE_CHEBYSHEV, TAC_ERR_UNKNOWN_OPTION);
    return count <= TAC_MAX_SHAPE_ENTRIES ? TAC_OK : TAC_ERR_LIMIT;
}

tac_status tac_shape_create(const tac_grid *grid, const tac_range *ranges, uint32_t count,
                            uint32_t flags, tac_shape **shape) {
    TRY(check_shape_call(grid, ranges, count, flags, shape));
    const bool manhattan = flags & TAC_SHAPE_MANHATTAN, chebyshev = flags & TAC_SHAPE_CHEBYSHEV;
    REQUIRE(manhattan + chebyshev + is_hex(grid->topology) <= 1, TAC_ERR_UNSUPPORTED);
    const size_t size = (count + (size_t)1) * sizeof(uint64_t);
    struct distances distances = {tac__allocate(&grid->allocator, size), 0};
    REQUIRE(distances.words, TAC_ERR_NO_MEMORY);
    const bool own_tiles = count && !(flags & TAC_SHAPE_OMIT_OWN_TILES);
    merge_ranges(&distances, ranges, count, own_tiles);
    const tac_status status = shape_of_distances(grid,
                                                 manhattan   ? TAC_SQUARE4
                                                 : chebyshev ? TAC_SQUARE8
                                                             : grid->topology,
                                                 &distances, count, shape);
    if (status == TAC_OK) keep_ranges(*shape, ranges, count, own_tiles);
    tac__release(&grid->allocator, distances.words, size);
    return status;
}

/* Joins runs of one tile, in place, wherever they touch or repeat. */
static void join_tiles(struct run_list *list) {
    const int32_t count = list->count;
    tac__sort_words(list->words, (size_t)count);
    list->count = 0;
    for (int32_t i = 0; i < count; i++) {
        const struct run first = unpack_run(list->words[i]);
        while (i + 1 < count && list->words[i + 1] <= list->words[i] + 1) i++;
        add_run(list, first.dy, first.dx, unpack_run(list->words[i]).dx);
    }
}

tac_status tac_shape_create_by_offsets(const tac_grid *grid, const tac_pos *offsets, uint32_t count,
                                       uint32_t flags, tac_shape **shape) {
    TRY(check_shape_call(grid, offsets, count, flags, shape));
    REQUIRE(flags <= TAC_SHAPE_OMIT_OWN_TILES, TAC_ERR_UNSUPPORTED);
    for (uint32_t i = 0; grid->wraps && i < count; i++)
        REQUIRE(
            box_holds(box_grow(tile_box((tac_pos){0, 0}), TAC_MAX_SIDE, TAC_MAX_SIDE), offsets[i]),
            TAC_ERR_LIMIT);
    TRY(allocate_shape(grid, grid->topology, 2 * (count + (size_t)1), shape));
    struct stencil *stencil = &(*shape)->stencil;
    for (int32_t form = 0; form < stencil->forms; form++) {
        struct run_list list = start_runs(grid, (*shape)->words + stencil->run_count[0]);
        if (count && !flags) add_run(&list, 0, 0, 0);
        for (uint32_t i = 0; i < count; i++) {
            if (!within_plane(offsets[i])) continue;
            const tac_pos by = stored_offset(grid->topology, form, offsets[i]);
            add_run(&list, by.y, by.x, by.x);
        }
        join_tiles(&list);
        adopt_runs(stencil, form, &list);
    }
    build_masks(stencil);
    tac__find_lines_of_fire(stencil, grid->topology);
    return TAC_OK;
}

void tac_shape_destroy(tac_shape *shape) {
    if (shape) tac__release(&shape->grid.allocator, shape, shape->size);
}
