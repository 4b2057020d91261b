/* The inputs that jobs share. */
#include "bench.h"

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
static void destroy_context(void *context) { tac_context_destroy(context); }

tac_set *workload_set(struct workload *work) {
    tac_set *set;
    must(tac_set_create(work->grid, &set));
    workload_own(work, set, destroy_set);
    return set;
}

void workload_open(struct workload *work, const struct job *job, const struct map *map,
                   const char *map_name) {
    *work = (struct workload){.job = job,
                              .map = map,
                              .map_name = map_name,
                              .context = context_for(TAC_TIER_BEST, 0, NULL)};
    workload_own(work, work->context, destroy_context);
    /* A hex job keeps a hex map's own layout. */
    const ref_grid shape = {map->width, map->height,
                            ref_is_hex(job->topology) && ref_is_hex(map->topology) ? map->topology
                                                                                   : job->topology};
    must(tac_grid_create(shape.width, shape.height, shape.topology, NULL, &work->grid));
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
    tac_costs_destroy(work->costs);
    tac_path_destroy(work->path);
    tac_field_destroy(work->field);
    tac_grid_destroy(work->grid);
}

void workload_add_costs(struct workload *work, tac_costs_options options) {
    options.size = sizeof options;
    must(tac_costs_create(work->grid, &options, &work->costs));
    must(tac_costs_import(work->costs, work->map->costs,
                          (uint64_t)work->map->width * (uint64_t)work->map->height, NULL));
    if (options.straight)
        work->reference.straight = (int)options.straight,
        work->reference.diagonal = (int)options.diagonal,
        work->reference.corners = (int)options.corners;
}

/* Starts and goals differ from call to call, or the branch predictor would learn the answer. */
void workload_draw_starts(struct workload *work, int calls) {
    const struct map *map = work->map;
    const int tiles = map->width * map->height;
    bool any_open = false;
    for (int i = 0; i < tiles && !any_open; i++) any_open = map->costs[i] != TAC_BLOCKED;
    tac_random random = {2};
    work->calls = calls;
    work->starts = workload_memory(work, 2 * (size_t)calls + 1, sizeof(tac_pos));
    work->goals = work->starts + calls + 1;
    for (int i = 0; i <= 2 * calls; i++) {
        int tile;
        do tile = tac_random_below(&random, tiles);
        while (any_open && map->costs[tile] == TAC_BLOCKED);
        work->starts[i] = (tac_pos){tile % map->width, tile / map->width};
    }
}
