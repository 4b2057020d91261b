/* Regions and owners, on four-way squares. */
#include "bench/baseline/buckets.h"
#include "bench/territory_jobs.h"

/* Two-pass labelling by runs: each run of open tiles joins those that it touches in the row above.
 */
struct run {
    int first, end, leader;
};

struct labeller {
    struct board *board;
    struct run *runs;
    int *first_run; /* of each row, and one more */
};

static const char *prepare_regions_baseline(struct workload *work) {
    struct labeller *labeller = work->baseline = workload_memory(work, 1, sizeof *labeller);
    labeller->board = board_create(work, 1);
    labeller->runs =
        workload_memory(work, (size_t)labeller->board->size / 2 + 1, sizeof(struct run));
    labeller->first_run = workload_memory(work, (size_t)work->map->height + 1, sizeof(int));
    return NULL;
}

static int leader_of(struct run *runs, int run) {
    while (runs[run].leader != run) run = runs[run].leader = runs[runs[run].leader].leader;
    return run;
}

static void label_runs(const struct labeller *labeller) {
    const struct board board = *labeller->board;
    struct run *runs = labeller->runs;
    int count = 0;
    for (int y = 0, above = 0; y < board.height; y++) {
        const uint8_t *row = board.costs + board_tile(&board, (tac_pos){0, y});
        const int first = labeller->first_run[y] = count;
        for (int x = 0; x < board.width; x++) {
            if (row[x] == WALL) continue;
            const int start = x;
            x = (int)((const uint8_t *)memchr(row + x, WALL, (size_t)(board.width + 1 - x)) - row);
            runs[count] = (struct run){start, x, count};
            while (above < first && runs[above].end <= start) above++;
            for (int other = above; other < first && runs[other].first < x; other++) {
                const int theirs = leader_of(runs, other), ours = leader_of(runs, count);
                runs[larger(theirs, ours)].leader = smaller(theirs, ours);
            }
            count++;
        }
        above = first;
    }
    labeller->first_run[board.height] = count;
}

/* -1 for a wall. */
static int label_at(const struct labeller *labeller, tac_pos at) {
    if (labeller->board->costs[board_tile(labeller->board, at)] == WALL) return -1;
    int run = labeller->first_run[at.y];
    while (labeller->runs[run].end <= at.x) run++;
    return leader_of(labeller->runs, run);
}

static void regions_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    struct regions_job *job = work->own;
    const struct labeller *labeller = work->baseline;
    const struct tile_edit edit = edit_of_call(work, call);
    labeller->board->costs[board_tile(labeller->board, edit.at)] = edit.cost;
    label_runs(labeller);
    const tac_pos *pair = pairs_of_call(job, call);
    for (int i = 0; i < ASKED_PAIRS; i++, pair += 2) {
        const int label = label_at(labeller, pair[0]);
        job->answers[i] = label >= 0 && label == label_at(labeller, pair[1]);
    }
    for (int i = 0; checksum && i < ASKED_PAIRS; i++) fold(checksum, job->answers[i]);
}

DEFINE_BASELINE(regions);

/* A tile's value lies above its owner in one word, so that a minimum breaks ties. */
enum { OWNER_BITS = 5, UNCLAIMED = INT32_MAX };
_Static_assert(OWNING_SEEDS <= 1 << OWNER_BITS, "an owner fits its bits");

struct claims {
    const struct board *board;
    struct buckets queue;
    int32_t *words, *blank; /* by tile; the second has 0 for each wall, and UNCLAIMED elsewhere */
};

static const char *prepare_owners_baseline(struct workload *work) {
    const struct board *board = board_create(work, 1);
    if (work->free_tiles) return "it breaks no ties across free tiles";
    if ((int64_t)board->size * board->dearest > INT32_MAX >> OWNER_BITS)
        return "its values might not fit";
    struct claims *claims = work->baseline = workload_memory(work, 1, sizeof *claims);
    *claims = (struct claims){board, buckets_create(work, board),
                              workload_memory(work, (size_t)board->size, sizeof(int32_t)),
                              workload_memory(work, (size_t)board->size, sizeof(int32_t))};
    for (int tile = 0; tile < board->size; tile++)
        claims->blank[tile] = board->costs[tile] == WALL ? 0 : UNCLAIMED;
    return NULL;
}

/* A tile offers all its neighbours the same. It waits under that offer, and so is queued once. */
static void spread_claims(struct claims claims, const tac_pos *seeds) {
    const struct board board = *claims.board;
    memcpy(claims.words, claims.blank, (size_t)board.size * sizeof *claims.words);
    for (int owner = 0; owner < OWNING_SEEDS; owner++) {
        const int seed = board_tile(&board, seeds[owner]);
        if (claims.words[seed] != UNCLAIMED) continue;
        claims.words[seed] = owner;
        buckets_push(&claims.queue, 0, board.costs[seed], seed);
    }
    while (claims.queue.waiting) {
        const int from = buckets_pop(&claims.queue, 0);
        const int32_t offer = claims.words[from] + (board.costs[from] << OWNER_BITS);
        EACH_WAY(0, way) {
            const int to = neighbour(&board, 0, from, way);
            const int32_t before = claims.words[to];
            claims.words[to] = smaller(before, offer);
            if (before == UNCLAIMED)
                buckets_push(&claims.queue, 0, claims.queue.key + board.costs[to], to);
        }
    }
}

static void owners_by_baseline(struct workload *work, int call, uint64_t *checksum) {
    const struct claims *claims = work->baseline;
    spread_claims(*claims, seeds_of_call(work->own, call));
    if (!checksum) return;
    REF_EACH_TILE(work->reference.grid, at) {
        const int tile = board_tile(claims->board, at);
        const int32_t word = claims->words[tile];
        const bool has_none = word == UNCLAIMED || claims->board->costs[tile] == WALL;
        fold(checksum, has_none ? TAC_UNREACHABLE : word >> OWNER_BITS);
        fold(checksum, has_none ? TAC_UNREACHABLE : word % (1 << OWNER_BITS));
    }
}

DEFINE_BASELINE(owners);
