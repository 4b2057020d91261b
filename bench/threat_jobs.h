/* The state of the jobs that move a piece or strike with it, which the sweeps build on too. */
#ifndef TAC_BENCH_THREAT_JOBS_H
#define TAC_BENCH_THREAT_JOBS_H

#include "jobs.h"

enum { MOST_ARMS = 2 };

struct ready_stops {
    const tac_set *set;
    const tac_pos *tiles;
    int count;
};

/* A weapon, as the reference and the baseline read it. */
struct arm {
    tac_range range;
    ref_shape shape;
    bool from_start;
    struct mask from;   /* optional */
    struct mask opaque; /* optional: the map's walls */
};

struct threat_job {
    tac_piece piece;
    tac_weapon weapons[MOST_ARMS];
    tac_threats *threats;
    ref_walk walk;
    ref_seed seed;
    struct arm arms[MOST_ARMS];
    int arm_count;
    int longest_range;
    int radius; /* nothing further than this from a start is reached or struck */
    int radius_on_foot;
    ref_arrival *arrivals; /* for a piece with turns */
    ref_window *windows;
    tac_pos *stops, *firing;
    int most_stops;
    int answer;

    struct ready_stops *ready; /* areas: by call */
    uint8_t *cells;            /* an exported zone */
    tac_reach *reach;          /* a listed reach */
    int32_t *costs;
    int *baseline_stops;
    uint32_t *ids; /* of a large side; a march's turn ends */
    int start_count, reference_moves, library_moves;
};

/* Makes the job's state: a piece with the job's range, and windows for the reference's areas. */
struct threat_job *open_threat_job(struct workload *work, uint32_t move, int longest_range,
                                   int windows);

/* The same for the job's own move, with its starts drawn and other pieces scattered. */
struct threat_job *open_piece(struct workload *work, int longest_range);

/* No more than the job was opened with. */
void set_move(struct workload *work, uint32_t move);

/* Puts enemies on 2% of the tiles, and allies on 2%. */
void scatter_pieces(struct workload *work);

/* Leaves the stops in the job's own, and returns their number. */
int reference_stops(struct workload *work, tac_pos start);
void reference_threat(struct workload *work, tac_pos start, ref_window *window);

/* Whether any weapon fires after a move. */
bool needs_walk(const struct threat_job *job);

/* Folds the first `count` of the job's stops and their costs. */
void fold_lists(uint64_t *checksum, const struct threat_job *job, int count);

/* Of reach-facing. A facing counts clockwise from up, and is as hard to foresee as a start. */
enum { HEX_FACINGS = 6, TURN_COST = 1 };

static inline int facing_of_call(const struct workload *work, int call) {
    return tile_key(work->goals[call]) % HEX_FACINGS;
}

/* `turns` is 0 if there is no way. */
void fold_march(uint64_t *checksum, int turns, int last_cost);

/* A new board for the baseline, with the rules and the masks of the job's piece. */
struct board *board_for_piece(struct workload *work);

/* Adds a threat at each of the first `count` starts, for the library and for the reference. */
void place_threats(struct workload *work, int count);

/* Keeps the first `count` of the job's stops as the input of one area call. */
void keep_ready_stops(struct workload *work, int call, int count);

#endif
