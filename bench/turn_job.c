/* Whole bot turns: the opening of one skirmish, on its own board whatever the map. */
#include "examples/skirmish/skirmish.h"
#include "jobs.h"

void naive_skirmish_open(struct skirmish *game, tac_context *context, uint64_t seed);
void naive_skirmish_close(struct skirmish *game);
void naive_skirmish_take_turn(struct skirmish *game, struct bot bot);

struct turn_job {
    struct skirmish library, reference;
    struct position start;
    uint64_t queries; /* of one pass */
};

static void close_games(void *object) {
    struct turn_job *job = object;
    skirmish_close(&job->library);
    naive_skirmish_close(&job->reference);
}

void prepare_turn(struct workload *work) {
    struct turn_job *job = work->own = workload_memory(work, 1, sizeof *job);
    skirmish_open(&job->library, work->context, 1);
    naive_skirmish_open(&job->reference, work->context, 1);
    workload_own(work, job, close_games);
    job->start = job->library.now;
    work->calls = 10;
}

static void take_turn(struct workload *work, struct skirmish *game,
                      void (*turn)(struct skirmish *, struct bot), int call, uint64_t *checksum) {
    struct turn_job *job = work->own;
    if (!call) game->now = job->start, game->queries = 0, game->context = work->context;
    turn(game, (struct bot){BOT_CANDIDATE_ORDER, USUAL_NODES});
    job->queries = game->queries;
    if (!checksum) return;
    for (const struct unit *unit = game->now.units; unit < game->now.units + PIECES; unit++)
        fold(checksum, unit->health * BOARD_TILES + unit->at.y * BOARD_WIDTH + unit->at.x);
}

void turn_by_reference(struct workload *work, int call, uint64_t *checksum) {
    take_turn(work, &((struct turn_job *)work->own)->reference, naive_skirmish_take_turn, call,
              checksum);
}
void turn_by_library(struct workload *work, int call, uint64_t *checksum) {
    take_turn(work, &((struct turn_job *)work->own)->library, skirmish_take_turn, call, checksum);
}
double turn_queries(struct workload *work, const char *method) {
    (void)method;
    return (double)((const struct turn_job *)work->own)->queries / work->calls;
}
