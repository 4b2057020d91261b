/* The candidate order: ten pieces, a side of threats against them, and a goal field. */
#include "threat_jobs.h"

enum { ORDER_PIECES = 10, ORDER_CAP = 16, ENEMIES = 10, MOVE = 5 };

struct order_job {
    struct workload *work;
    const struct threat_job *enemies;
    tac_order_piece pieces[ORDER_PIECES];
    tac_command *commands; /* the job's number of them, for each call */
    uint32_t listed[ORDER_CAP];
};

/* A quarter are strikes, on up to three targets a piece, so the cap falls now in the strikes and
 * now in the later stages. Six in ten are steps. */
static void draw_commands(tac_command *commands, int count, const tac_order_piece *pieces,
                          tac_random *random) {
    int targets[ORDER_PIECES];
    for (int i = 0; i < ORDER_PIECES; i++)
        targets[i] = tac_random_below(random, 10) < 4 ? 0 : 1 + tac_random_below(random, 3);
    for (int i = 0; i < count - 1; i++) {
        const int piece = i * ORDER_PIECES / count, percent = tac_random_below(random, 100);
        tac_command *command = &commands[i];
        command->kind = percent < 40 && targets[piece] ? TAC_COMMAND_STRIKE
                        : percent < 88                 ? TAC_COMMAND_STEP
                        : percent < 92                 ? TAC_COMMAND_EXTRA
                        : percent < 96                 ? TAC_COMMAND_SPARE_STEP
                                                       : TAC_COMMAND_OTHER;
        command->piece = pieces[piece].id;
        command->target = (uint32_t)tac_random_below(random, targets[piece] + !targets[piece]);
        command->way = (uint32_t)tac_random_below(random, 6);
        command->group = (uint32_t)tac_random_below(random, 3);
        command->flags = command->kind == TAC_COMMAND_EXTRA ? TAC_COMMAND_ONCE : 0;
        command->once = (uint64_t)tac_random_below(random, 3);
        command->to.x = pieces[piece].at.x + tac_random_below(random, 7) - 3;
        command->to.y = pieces[piece].at.y + tac_random_below(random, 7) - 3;
        for (int k = 0; k < 2; k++) command->value[k] = tac_random_below(random, 2000);
    }
    commands[count - 1].kind = TAC_COMMAND_END;
}

void prepare_order(struct workload *work) {
    const size_t count = work->job->budget;
    workload_draw_starts(work, 64);
    struct threat_job *enemies = open_threat_job(work, MOVE, (int)work->job->range.max, ENEMIES);
    place_threats(work, ENEMIES);
    const tac_field_query query = {
        .size = sizeof query, .costs = work->costs, .seeds = work->starts, .seed_count = 1};
    must(tac_field_compute(work->context, work->field, &query));
    reference_field(work, work->starts[0]);

    struct order_job *job = work->own = workload_memory(work, 1, sizeof *job);
    *job = (struct order_job){
        .work = work,
        .enemies = enemies,
        .commands = workload_memory(work, count * (size_t)work->calls, sizeof(tac_command))};
    for (uint32_t i = 0; i < ORDER_PIECES; i++)
        job->pieces[i] = (tac_order_piece){sizeof(tac_order_piece), i, work->goals[i], work->field};
    tac_random random = {6};
    for (size_t call = 0; call < (size_t)work->calls; call++)
        draw_commands(job->commands + call * count, (int)count, job->pieces, &random);
}

static int32_t position(void *job, uint32_t piece, tac_pos *at) {
    return *at = ((struct order_job *)job)->pieces[piece].at, 1;
}
static int32_t safe(void *job, tac_pos at) {
    return ref_safe(((struct order_job *)job)->enemies->windows, ENEMIES, at);
}

static int32_t distance(void *job, uint32_t piece, tac_pos from) {
    const ref_search *search = &((struct order_job *)job)->work->search;
    (void)piece;
    return ref_inside(search->grid, from) ? search->value[ref_index(search->grid, from)]
                                          : TAC_UNREACHABLE;
}

void order_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct order_job *job = work->own;
    const tac_order_hooks hooks = {
        .user = job, .position = position, .distance = distance, .safe = safe};
    const int count = ref_order(job->commands + (size_t)call * work->job->budget,
                                (int)work->job->budget, &hooks, -1, ORDER_CAP, false, job->listed);
    for (int i = 0; checksum && i < count; i++) fold(checksum, job->listed[i]);
}

void order_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct order_job *job = work->own;
    const tac_order_query query = {.size = sizeof query,
                                   .cap = ORDER_CAP,
                                   .commands = job->commands + (size_t)call * work->job->budget,
                                   .command_count = work->job->budget,
                                   .pieces = job->pieces,
                                   .piece_count = ORDER_PIECES,
                                   .threats = job->enemies->threats};
    uint32_t count;
    must(tac_order_commands(work->context, &query, job->listed, ORDER_CAP, &count));
    for (uint32_t i = 0; checksum && i < count; i++) fold(checksum, job->listed[i]);
}
