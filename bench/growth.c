/* The growth job: time and peak memory at a usual size, and at ten times that. */
#include "growth.h"

static void *allocate_metered(void *user, uint64_t size, uint32_t alignment) {
    struct meter *meter = user;
    void *memory = NULL;
    if (posix_memalign(&memory, alignment, (size_t)size) != 0) return NULL;
    meter->held += (int64_t)size;
    if (meter->held > meter->peak) meter->peak = meter->held;
    return memory;
}

static void release_metered(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)alignment;
    ((struct meter *)user)->held -= (int64_t)size;
    free(memory);
}

tac_allocator metered_allocator(struct meter *meter) {
    return (tac_allocator){allocate_metered, release_metered, meter};
}

static void import_mixed(const struct stage *stage) {
    char name[32];
    struct map map;
    snprintf(name, sizeof name, "mixed-%d", stage->side);
    if (!map_load(name, &map, &(struct map_error){{0}})) must(TAC_ERR_NO_MEMORY);
    must(tac_costs_import(stage->costs, map.costs, (uint64_t)map.width * (uint64_t)map.height,
                          NULL));
    free(map.costs);
}

static void open_stage(struct stage *stage, const struct growth *growth,
                       const tac_allocator *allocator) {
    stage->side = growth->side;
    while (!growth->side && (uint32_t)((stage->side + 1) * (stage->side + 1)) <= stage->size)
        stage->side++;
    const tac_grid_options options = {.size = sizeof options, .allocator = allocator};
    must(tac_grid_create(stage->side, stage->side, TAC_SQUARE4, &options, &stage->grid));
    must(tac_costs_create(stage->grid, NULL, &stage->costs));
    must(tac_shape_create(stage->grid, &(tac_range){1, 2}, 1, 0, &stage->shape));
    must(tac_set_create(stage->grid, &stage->input));
    must(tac_set_create(stage->grid, &stage->output));
    must(tac_reach_create(stage->grid, &stage->reach));
    must(tac_threats_create(stage->grid, &stage->threats));
    must(tac_field_create(stage->grid, &stage->field));
    must(tac_path_create(stage->grid, &stage->path));
    if (growth->is_mixed) import_mixed(stage);
    /* Always at the same place within a patch. */
    const int32_t middle = stage->side / 32 * 16 + 5;
    stage->piece = (tac_piece){.size = sizeof(tac_piece),
                               .at = {middle, middle},
                               .budget = 5,
                               .costs = stage->costs,
                               .shape = stage->shape};
}

static void close_stage(struct stage *stage) {
    tac_sight_destroy(stage->sight);
    tac_terrain_destroy(stage->terrain);
    tac_path_destroy(stage->path);
    tac_field_destroy(stage->field);
    tac_threats_destroy(stage->threats);
    tac_reach_destroy(stage->reach);
    tac_set_destroy(stage->output);
    tac_set_destroy(stage->input);
    tac_shape_destroy(stage->shape);
    tac_costs_destroy(stage->costs);
    tac_grid_destroy(stage->grid);
    tac_context_destroy(stage->context);
    free(stage->memory);
}

/* The quickest of a few rounds, each long enough for the clock. */
static double time_of(struct stage *stage, const struct growth *growth) {
    double least = 1e300;
    for (int round = 0, calls = 1; round < 7;) {
        const double start = now_ns();
        for (int call = 0; call < calls; call++) must(growth->run(stage));
        const double ns = now_ns() - start;
        if (ns < 2e5) {
            calls *= 4;
            continue;
        }
        if (ns / calls < least) least = ns / calls;
        round++;
    }
    return least;
}

static void measure_growth(const struct settings *settings, const struct growth *growth,
                           uint32_t size) {
    struct meter meter = {0, 0};
    const tac_allocator allocator = metered_allocator(&meter);
    struct stage stage = {
        .size = size, .random = {7}, .context = context_for(single_tier(settings), 0, &allocator)};
    open_stage(&stage, growth, &allocator);
    const int64_t before = meter.peak = meter.held;
    if (growth->prepare) growth->prepare(&stage);
    char name[64];
    snprintf(name, sizeof name, "%s=%u", growth->what, size);
    struct result result = {.job = "growth",
                            .map = name,
                            .method = "tacgrid",
                            .isa = tac_tier_name(tac_context_tier(stage.context)),
                            .checksum = (uint64_t)must(growth->run(&stage)),
                            .extra_name = "peak_bytes",
                            .stated = growth->stated};
    result.ns = time_of(&stage, growth);
    result.extra = (double)(meter.peak - before);
    report(settings, result);
    close_stage(&stage);
}

static void measure_growths(const struct settings *settings, const struct growth *cases,
                            int count) {
    for (const struct growth *growth = cases; growth < cases + count; growth++) {
        measure_growth(settings, growth, growth->size);
        measure_growth(settings, growth, growth->size * 10);
    }
}

bool sweep_growth(const struct settings *settings, const struct map *map, const char *map_name) {
    (void)map;
    (void)map_name;
    measure_growths(settings, growths, growth_count);
    measure_growths(settings, link_growths, link_growth_count);
    measure_growths(settings, route_growths, route_growth_count);
    return true;
}
