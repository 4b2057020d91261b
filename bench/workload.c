/* The inputs that jobs share. */
#include "jobs.h"

struct cleanup {
    struct cleanup *next;
    void *object;
    void (*destroy)(void *object);
};

void workload_own(struct workload *work, void *object, void (*destroy)(void *object)) {
    struct cleanup *cleanup = ref_allocate(1, sizeof *cleanup);
    *cleanup = (struct cleanup){work->cleanups, object, destroy};
    work->cleanups = cleanup;
}

void *workload_memory(struct workload *work, size_t count, size_t size) {
    workload_own(work, ref_allocate(count, size), free);
    return work->cleanups->object;
}

static void destroy_set(void *set) { tac_set_destroy(set); }
static void destroy_shape(void *shape) { tac_shape_destroy(shape); }
static void destroy_reach(void *reach) { tac_reach_destroy(reach); }
static void destroy_threats(void *threats) { tac_threats_destroy(threats); }
static void destroy_terrain(void *terrain) { tac_terrain_destroy(terrain); }
static void destroy_costs(void *costs) { tac_costs_destroy(costs); }
static void destroy_context(void *context) { tac_context_destroy(context); }

tac_set *workload_set(struct workload *work) {
    tac_set *set;
    must(tac_set_create(work->grid, &set));
    workload_own(work, set, destroy_set);
    return set;
}

tac_shape *workload_shape(struct workload *work, tac_range range) {
    tac_shape *shape;
    must(tac_shape_create(work->grid, &range, 1, work->job->shape_flags, &shape));
    workload_own(work, shape, destroy_shape);
    return shape;
}

tac_reach *workload_reach(struct workload *work) {
    tac_reach *reach;
    must(tac_reach_create(work->grid, &reach));
    workload_own(work, reach, destroy_reach);
    return reach;
}

tac_threats *workload_threats(struct workload *work) {
    tac_threats *threats;
    must(tac_threats_create(work->grid, &threats));
    workload_own(work, threats, destroy_threats);
    return threats;
}

tac_terrain *workload_terrain(struct workload *work, uint32_t kind_count,
                              uint8_t (*kind_of)(uint8_t cost), uint8_t *kinds) {
    const ref_grid grid = work->reference.grid;
    tac_terrain *terrain;
    must(tac_terrain_create(work->grid, kind_count, &terrain));
    workload_own(work, terrain, destroy_terrain);
    REF_EACH_TILE(grid, at) {
        const uint8_t kind = kind_of(work->reference.cells[ref_index(grid, at)]);
        must(tac_terrain_set(terrain, at, kind));
        if (kinds) kinds[ref_index(grid, at)] = kind;
    }
    return terrain;
}

struct mask workload_mask(struct workload *work) {
    tac_set *set = workload_set(work);
    return (struct mask){set, workload_memory(work, ref_size(work->reference.grid), 1)};
}

void mask_add(const struct workload *work, struct mask mask, tac_pos at) {
    must(tac_set_add(mask.set, at));
    mask.bytes[ref_index(work->reference.grid, at)] = 1;
}

struct mask workload_walls(struct workload *work) {
    const struct mask walls = workload_mask(work);
    REF_EACH_TILE(work->reference.grid, at)
        if (!map_is_open(work->map, at)) mask_add(work, walls, at);
    return walls;
}

static void crop_to_even_sides(struct map *map) {
    const size_t stride = (size_t)map->width;
    map->width -= map->width % 2, map->height -= map->height % 2;
    for (size_t y = 0, width = (size_t)map->width; y < (size_t)map->height; y++)
        memmove(map->costs + y * width, map->costs + y * stride, width);
}

static void remake_map(struct workload *work, const struct map *given) {
    const struct job *job = work->job;
    struct map *map = workload_memory(work, 1, sizeof *map);
    *map = job->repeats_small_maps ? repeat_if_small(given) : repeat_map(given, 1);
    /* A hex job keeps a hex map's own layout. */
    if (!ref_is_hex(job->topology) || !ref_is_hex(map->topology)) map->topology = job->topology;
    if (job->remake) job->remake(map);
    if (job->wraps) crop_to_even_sides(map);
    workload_own(work, map->costs, free);
    work->map = map;

    int cheapest = TAC_BLOCKED;
    for (int i = 0; i < tile_count(work); i++) {
        if (map->costs[i]) cheapest = smaller(cheapest, map->costs[i]);
        else work->free_tiles++;
    }
    work->cheapest_step = cheapest * larger((int)job->steps.straight, 1);
}

void workload_open(struct workload *work, const struct job *job, const struct map *map,
                   const char *map_name) {
    *work = (struct workload){
        .job = job, .map_name = map_name, .context = context_for(TAC_TIER_BEST, 0, NULL)};
    workload_own(work, work->context, destroy_context);
    remake_map(work, map);
    map = work->map;
    const ref_grid shape = {map->width, map->height, map->topology, job->wraps, job->wraps};
    const tac_grid_options options = {
        .size = sizeof options, .flags = job->wraps ? TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y : 0};
    must(tac_grid_create(shape.width, shape.height, shape.topology, &options, &work->grid));
    must(tac_field_create(work->grid, &work->field));
    must(tac_path_create(work->grid, &work->path));
    work->set = workload_set(work);
    work->reference = ref_map_create(shape);
    work->search = ref_search_create(shape);
    REF_EACH_TILE(shape, at)
        work->reference.cells[ref_index(shape, at)] = map->costs[at.y * map->width + at.x];
    job->prepare(work);
}

void workload_close(struct workload *work) {
    for (struct cleanup *cleanup = work->cleanups, *next; cleanup; cleanup = next) {
        next = cleanup->next;
        cleanup->destroy(cleanup->object);
        free(cleanup);
    }
    ref_search_destroy(&work->search);
    free(work->reference.cells);
    free(work->reference.edges);
    tac_path_destroy(work->path);
    tac_field_destroy(work->field);
    tac_grid_destroy(work->grid);
}

void workload_add_costs(struct workload *work) {
    tac_costs_options options = work->job->steps;
    options.size = sizeof options;
    must(tac_costs_create(work->grid, &options, &work->costs));
    workload_own_costs(work, work->costs);
    must(tac_costs_import(work->costs, work->map->costs, (uint64_t)tile_count(work), NULL));
    work->reference.straight = larger((int)options.straight, 1);
    work->reference.diagonal = larger((int)options.diagonal, 1);
    work->reference.corners = (int)options.corners;
    work->reference.has_free_steps = work->free_tiles > 0;
    if (work->job->build) work->job->build(work);
}

void workload_own_costs(struct workload *work, tac_costs *costs) {
    workload_own(work, costs, destroy_costs);
}

int calls_by_map_size(const struct workload *work, const int calls[4]) {
    static const int sides[4] = {64, 300, 512, 1024};
    for (int i = 0; i < COUNT_OF(sides); i++)
        if (tile_count(work) <= sides[i] * sides[i]) return calls[i];
    return 1;
}

/* Starts and goals differ from call to call, or the branch predictor would learn the answer. */
void workload_draw_starts(struct workload *work, int calls) {
    tac_random random = {2};
    work->calls = calls;
    work->starts = workload_memory(work, 2 * (size_t)calls + 1, sizeof(tac_pos));
    work->goals = work->starts + calls + 1;
    draw_open_tiles(work->map, &random, work->starts, 2 * calls + 1);
    if (!work->job->wraps) return;
    tac_pos *open = workload_memory(work, (size_t)tile_count(work), sizeof *open);
    int count = 0;
    REF_EACH_TILE(work->reference.grid, at)
        if (map_is_open(work->map, at)) open[count++] = at;
    workload_start_at_seams(work, open, count);
}

void workload_start_at_seams(struct workload *work, const tac_pos *tiles, int count) {
    enum { NEAR = 3, ONE_IN = 4 };
    if (!work->job->wraps) return;
    tac_pos *near = workload_memory(work, (size_t)count + 1, sizeof *near);
    int near_count = 0;
    for (const tac_pos *at = tiles; at < tiles + count; at++)
        if (smaller(at->x, at->y) < NEAR ||
            smaller(work->map->width - at->x, work->map->height - at->y) <= NEAR)
            near[near_count++] = *at;
    tac_random random = {15};
    for (int call = 0; near_count && call < work->calls; call += ONE_IN)
        work->starts[call] = near[tac_random_below(&random, near_count)];
}

void fold_set(uint64_t *checksum, const tac_set *set) {
    for (tac_pos at = {-1, -1}; tac_set_next(set, &at);) fold(checksum, tile_key(at));
}

void fold_window(uint64_t *checksum, const ref_window *window) {
    for (tac_pos at = {0, window->y}; at.y < window->y + window->height; at.y++)
        for (at.x = window->x; at.x < window->x + window->width; at.x++)
            if (ref_window_has(window, at)) fold(checksum, tile_key(at));
}
