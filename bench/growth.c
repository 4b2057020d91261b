/* The growth job: time and peak memory at a usual size, and at ten times that. */
#include "bench.h"

struct meter {
    int64_t held, peak;
};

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

/* What any of the four workloads may use. Only what they allocate from here on is metered. */
struct stage {
    tac_context *context;
    tac_grid *grid;
    tac_costs *costs;
    tac_shape *shape;
    tac_threats *threats;
    tac_field *field;
    tac_set *area;
    tac_command *commands;
    uint32_t size;
};

static int32_t add_threats(struct stage *stage) {
    tac_random random = {7};
    if (!stage->threats) must(tac_threats_create(stage->grid, &stage->threats));
    must(tac_threats_clear(stage->threats));
    for (tac_piece piece = {.size = sizeof piece,
                           .budget = 5,
                           .costs = stage->costs,
                           .shape = stage->shape};
         piece.id < stage->size; piece.id++) {
        piece.at.x = tac_random_below(&random, 1024), piece.at.y = tac_random_below(&random, 1024);
        must(tac_threats_add(stage->context, stage->threats, &piece));
    }
    return tac_threats_count(stage->threats);
}

static int32_t order_all(struct stage *stage) {
    const bool first = !stage->commands;
    if (first) stage->commands = ref_allocate(stage->size, sizeof(tac_command) + sizeof(uint32_t));
    for (uint32_t i = 0; first && i < stage->size; i++)
        stage->commands[i] = (tac_command){.kind = i % 3 + TAC_COMMAND_STRIKE,
                                           .piece = i / 50,
                                           .target = i % 7,
                                           .way = i,
                                           .value = {i * 7919 % 1009, 0}};
    const tac_order_query query = {.size = sizeof query,
                                   .cap = stage->size,
                                   .commands = stage->commands,
                                   .command_count = stage->size};
    uint32_t count;
    must(tac_order_commands(stage->context, &query, (uint32_t *)(stage->commands + stage->size),
                            stage->size, &count));
    return (int32_t)count;
}

static int32_t fill_field(struct stage *stage) {
    if (!stage->field) must(tac_field_create(stage->grid, &stage->field));
    const tac_pos goals[] = {{9, 9}, {10, 9}, {11, 9}};
    const tac_field_query query = {
        .size = sizeof query, .costs = stage->costs, .seeds = goals, .seed_count = 3};
    int32_t value;
    must(tac_field_compute(stage->context, stage->field, &query));
    must(tac_field_get(stage->field, (tac_pos){300, 300}, &value));
    return value;
}

static int32_t strike_far(struct stage *stage) {
    if (!stage->area) {
        tac_shape_destroy(stage->shape);
        must(tac_shape_create(stage->grid, &(tac_range){stage->size / 2, stage->size}, 1, 0,
                              &stage->shape));
        must(tac_set_create(stage->grid, &stage->area));
    }
    return must(
        tac_shape_area_from(stage->context, stage->shape, (tac_pos){512, 512}, NULL, stage->area));
}

static void measure_growth(const struct settings *settings, const char *what, uint32_t size,
                           int32_t (*run)(struct stage *), const char *map_name) {
    struct meter meter = {0, 0};
    const tac_allocator allocator = {allocate_metered, release_metered, &meter};
    struct map map;
    if (!map_load(map_name, &map, &(struct map_error){{0}})) must(TAC_ERR_NO_MEMORY);
    struct stage stage = {.context = context_for(single_tier(settings), 0, &allocator),
                          .size = size};
    must(tac_grid_create(map.width, map.height, TAC_SQUARE4,
                         &(tac_grid_options){sizeof(tac_grid_options), 0, &allocator},
                         &stage.grid));
    must(tac_costs_create(stage.grid, NULL, &stage.costs));
    must(
        tac_costs_import(stage.costs, map.costs, (uint64_t)map.width * (uint64_t)map.height, NULL));
    must(tac_shape_create(stage.grid, &(tac_range){1, 2}, 1, 0, &stage.shape));
    const int64_t before = meter.peak = meter.held;
    char name[64];
    snprintf(name, sizeof name, "%s=%u", what, size);
    struct result result = {.job = "growth",
                            .map = name,
                            .method = "tacgrid",
                            .isa = tac_tier_name(tac_context_tier(stage.context)),
                            .ns = 1e300,
                            .checksum = (uint64_t)run(&stage),
                            .extra_name = "peak_bytes"};
    for (int round = 0; round < 30; round++) {
        const double start = now_ns();
        run(&stage);
        const double ns = now_ns() - start;
        if (ns < result.ns) result.ns = ns;
    }
    result.extra = (double)(meter.peak - before);
    report(settings, result);
    tac_set_destroy(stage.area), tac_field_destroy(stage.field), tac_threats_destroy(stage.threats),
        tac_shape_destroy(stage.shape);
    tac_costs_destroy(stage.costs), tac_grid_destroy(stage.grid),
        tac_context_destroy(stage.context);
    free(stage.commands), free(map.costs);
}

bool sweep_growth(const struct settings *settings, const struct map *map, const char *map_name) {
    (void)map, (void)map_name;
    for (uint32_t size = 1000; size <= 10000; size *= 10)
        measure_growth(settings, "threats", size, add_threats, "mixed-1024");
    for (uint32_t size = 500; size <= 5000; size *= 10)
        measure_growth(settings, "commands", size, order_all, "mixed-32");
    measure_growth(settings, "tiles", 320 * 320, fill_field, "mixed-320");
    measure_growth(settings, "tiles", 1012 * 1012, fill_field, "mixed-1012");
    for (uint32_t size = 4; size <= 400; size *= 10)
        measure_growth(settings, "range", size, strike_far, "mixed-1024");
    return true;
}
