/* A set as lines of runs.
 *
 * On squares a line is a row. Hexes take doubled coordinates, in which every tile has the same
 * neighbours: shifted rows count x in half tiles, and shifted columns make each row two lines, one
 * of the plain columns and one of the shifted. Either way a hex is 2 wide in its line. */
#ifndef TAC_GRID_RUNS_H
#define TAC_GRID_RUNS_H

#include "grid/context.h"

/* No run is widened by anything near FAR_OFF. END_OF_LINE starts the run that closes a line. */
enum { FAR_OFF = 1 << 24, END_OF_LINE = 1 << 30 };

struct line_run {
    int32_t start, end;
};

/* Lines [first, end) one after another, each its runs in order and then a closing one. */
struct lines {
    struct line_run *runs;
    int32_t first, end;
    size_t run_count; /* without the closing ones */
    bool outside;     /* the runs are what the set lacks, from a row above it to a row below */
};

static inline bool splits_rows(tac_topology topology) {
    return is_hex(topology) && !shifts_rows(topology);
}
static inline int32_t lines_per_row(tac_topology topology) { return splits_rows(topology) ? 2 : 1; }

/* Finds room for the lines in one of the two pools of runs. */
static inline tac_status reserve_lines(tac_context *context, int32_t pool, struct lines *lines) {
    const uint64_t closing_runs = (uint64_t)(lines->end - lines->first);
    TRY(RESERVE_POOL(context, runs[pool], lines->run_count + closing_runs));
    lines->runs = context->pools.runs[pool].items;
    return TAC_OK;
}

/* Reads a set whose box is not empty, or its outside if lines->outside says so, into the first pool
 * and returns 1. Returns 0 if its runs have more than `most_edges` ends.  */
int32_t tac__read_lines(tac_context *context, const tac_set *set, uint32_t most_edges,
                        struct lines *lines);

/* Replaces a set. Runs may overhang the grid to the left and right. */
void tac__paint_lines(const struct lines *lines, tac_set *set);

#endif
