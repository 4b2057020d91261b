/* All that one eye sees, and then whether that includes one tile. */
#include "sight_jobs.h"

/* Kinds by cost: up to 1, 2, dearer, and blocked. */
static const tac_sight_rule dim_rules[] = {
    {.amount = 1}, {.amount = 3}, {.effect = TAC_SIGHT_HALVES}, {.effect = TAC_SIGHT_ENDS}};

static uint8_t dim_kind(uint8_t cost) {
    if (cost == TAC_BLOCKED) return 3;
    return cost > 2 ? 2 : cost == 2;
}

static tac_sight_rule dim_rule(uint8_t cost) { return dim_rules[dim_kind(cost)]; }

/* Floors and walls. */
static const tac_sight_rule clear_rules[] = {{.amount = 1}, {.effect = TAC_SIGHT_ENDS}};

static uint8_t clear_kind(uint8_t cost) { return cost == TAC_BLOCKED; }

static void destroy_sight(void *sight) { tac_sight_destroy(sight); }

static void open_sight_job(struct workload *work, const tac_sight_rule *rules, uint32_t rule_count,
                           uint8_t (*kind_of)(uint8_t cost)) {
    const size_t side = 2 * (size_t)work->job->budget + 1;
    struct sight_job *job = work->own = workload_memory(work, 1, sizeof *job);
    /* A far-sighted eye takes longer, and so gets fewer looks. */
    workload_draw_starts(work, 8192 / (int)work->job->budget);
    job->rules = rules;
    job->kinds = workload_memory(work, ref_size(work->reference.grid), 1);
    job->seen.tiles = workload_memory(work, side, side);
    job->terrain = workload_terrain(work, rule_count, kind_of, job->kinds);
    must(tac_sight_create(work->grid, rules, rule_count, NULL, &job->sight));
    workload_own(work, job->sight, destroy_sight);
}

void prepare_dim_sight(struct workload *work) {
    open_sight_job(work, dim_rules, COUNT_OF(dim_rules), dim_kind);
    ((struct sight_job *)work->own)->dim_rule = dim_rule;
}

void prepare_clear_sight(struct workload *work) {
    open_sight_job(work, clear_rules, COUNT_OF(clear_rules), clear_kind);
}

void sight_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct sight_job *job = work->own;
    const tac_eye eye = {work->starts[call], work->job->budget};
    ref_window *seen = &job->seen;
    ref_window_around(seen, work->reference.grid, eye.at, (int)eye.sight);
    ref_visible(work->reference.grid, job->kinds, job->rules, eye.sight, eye, seen);
    job->answer = ref_window_has(seen, work->goals[call]);
    if (checksum) fold_window(checksum, seen);
}

void sight_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct sight_job *job = work->own;
    must(tac_sight_visible(work->context, job->sight, job->terrain,
                           &(tac_eye){work->starts[call], work->job->budget}, 1, work->set));
    job->answer = tac_set_contains(work->set, work->goals[call]);
    if (checksum) fold_set(checksum, work->set);
}

/* The radius job: sight on either side of the shared lines' table, and further out. */
static void time_radii(const struct settings *settings, const struct map *map,
                       const struct job *kind) {
    enum { ROUNDS = 5, LOOKS = 200 };
    static const uint32_t radii[] = {16, 31, 32, 64};
    struct job job = *kind;
    struct workload work;
    workload_open(&work, &job, map, kind->name);
    workload_draw_starts(&work, LOOKS);
    work.context = context_for(single_tier(settings), 0, NULL);
    struct result rows[COUNT_OF(radii)] = {0};
    for (int round = 0; round <= ROUNDS; round++) {
        for (int i = 0; i < COUNT_OF(radii); i++) {
            job.budget = radii[i];
            const double ns =
                run_pass(&work, sight_by_library, round ? NULL : &rows[i].checksum) / LOOKS;
            if (!round || ns < rows[i].ns) rows[i].ns = ns;
        }
    }
    for (int i = 0; i < COUNT_OF(radii); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s radius=%u", kind->name, radii[i]);
        report(settings, (struct result){.job = "radius",
                                         .map = name,
                                         .method = "tacgrid",
                                         .isa = tac_tier_name(tac_context_tier(work.context)),
                                         .ns = rows[i].ns,
                                         .checksum = rows[i].checksum});
    }
    tac_context_destroy(work.context);
    workload_close(&work);
}

static void clear_all(struct map *map) {
    memset(map->costs, 1, (size_t)map->width * (size_t)map->height);
}

bool sweep_radius(const struct settings *settings, const struct map *map, const char *map_name) {
    static const struct job kinds[] = {
        {"square walls", prepare_clear_sight, NULL, TAC_SQUARE8, .budget = 64},
        {"square dim", prepare_dim_sight, NULL, TAC_SQUARE8, .budget = 64},
        {"square dim, all clear", prepare_dim_sight, NULL, TAC_SQUARE8, .budget = 64,
         .remake = clear_all},
        {"hex walls", prepare_clear_sight, NULL, TAC_HEX_ODD_Q, .budget = 64},
        {"hex dim", prepare_dim_sight, NULL, TAC_HEX_ODD_Q, .budget = 64},
        {"hex dim, all clear", prepare_dim_sight, NULL, TAC_HEX_ODD_Q, .budget = 64,
         .remake = clear_all},
    };
    (void)map_name;
    for (int i = 0; i < COUNT_OF(kinds); i++) time_radii(settings, map, &kinds[i]);
    return true;
}
