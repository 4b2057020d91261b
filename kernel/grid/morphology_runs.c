/* Dilation by doubling, on lines of runs.
 *
 * Once a set has grown by `done` steps, up to `done + 1` more are the union of a few of its lines,
 * each widened. The lines that a tile needs lie between it and its source, and runs are not clipped
 * until they are painted, so the grid's edge loses nothing. Some shortest walk between two tiles of
 * a grid always stays on it, so this equals clipping after every step. */
#include "grid/morphology.h"
#include "grid/runs.h"

enum { MOST_TERMS = 5, FEW_RUNS = 4 };

/* A new line is the union of the old ones at these offsets, each widened at both ends. */
struct terms {
    int32_t count;
    int32_t offset[MOST_TERMS], widening[MOST_TERMS]; /* by ascending offset */
};

static struct terms terms_for(tac_topology topology, int32_t steps) {
    if (splits_rows(topology))
        return (struct terms){
            5, {-2 * steps, -steps, 0, steps, 2 * steps}, {0, steps, steps & ~1, steps, 0}};
    const int32_t aside = topology == TAC_SQUARE4 ? 0 : steps;
    return (struct terms){
        3, {-steps, 0, steps}, {aside, is_hex(topology) ? 2 * steps : steps, aside}};
}

/* Merges one line of each term, and leaves `heads` on their closing runs. Returns the place after
 * the new line. */
ALWAYS_INLINE struct line_run *merge_line(const struct line_run **heads, const int32_t *widening,
                                          int32_t term_count, struct line_run *to) {
    for (int32_t covered = INT32_MIN;;) {
        int32_t start = END_OF_LINE - FAR_OFF, end = covered;
        UNROLL
        for (int32_t i = 0; i < term_count; i++)
            start = min32(start, heads[i]->start - widening[i]);
        if (start == END_OF_LINE - FAR_OFF) break;
        if (start > covered) {
            to++->start = start;
            end = start;
        }
        UNROLL
        for (int32_t i = 0; i < term_count; i++)
            for (; heads[i]->start - widening[i] <= end; heads[i]++)
                end = max32(end, heads[i]->end + widening[i]);
        to[-1].end = covered = end;
    }
    *to = (struct line_run){END_OF_LINE, END_OF_LINE};
    return to + 1;
}

/* Every term reads the old lines in order, from the first that it needs. */
ALWAYS_INLINE void merge_lines(const struct lines *from, struct terms terms, int32_t term_count,
                               struct lines *to) {
    static const struct line_run no_runs = {END_OF_LINE, END_OF_LINE};
    const struct line_run *next[MOST_TERMS], *heads[MOST_TERMS], *run = from->runs;
    for (int32_t i = 0, line = from->first; i < term_count; i++) {
        for (; line < min32(to->first + terms.offset[i], from->end); run++)
            line += run->start == END_OF_LINE;
        next[i] = run;
    }
    const uint32_t old_count = (uint32_t)(from->end - from->first);
    const int32_t old_first = from->first, end = to->end;
    struct line_run *written = to->runs;
    for (int32_t line = to->first; line < end; line++) {
        UNROLL
        for (int32_t i = 0; i < term_count; i++)
            heads[i] =
                (uint32_t)(line + terms.offset[i] - old_first) < old_count ? next[i] : &no_runs;
        written = merge_line(heads, terms.widening, term_count, written);
        UNROLL
        for (int32_t i = 0; i < term_count; i++)
            if (heads[i] != &no_runs) next[i] = heads[i] + 1;
    }
    const size_t run_count = (size_t)(written - to->runs - (end - to->first));
    ASSERT(run_count <= to->run_count);
    to->run_count = run_count;
}

/* The same lines, or as many more as the steps reach on the grid. */
static struct lines lines_after(const tac_grid *grid, struct lines lines, int32_t steps) {
    if (lines.outside) return lines;
    const int32_t per_row = lines_per_row(grid->topology);
    lines.first = max32(lines.first - steps * per_row, 0);
    lines.end = min32(lines.end + steps * per_row, grid->height * per_row);
    return lines;
}

/* The steps of the pass that follows `done`. Halving from the total down makes the last pass, which
 * has the most lines, a whole doubling. */
static int32_t steps_of_next_pass(tac_topology topology, int32_t done, int32_t total) {
    int32_t steps = 0;
    for (; total > done; total -= steps) {
        steps = (total + 1) / 2;
        /* A line of split rows holds every other column, and cannot widen by an odd number. The
         * lines either side make up for that only in a single step. */
        if (splits_rows(topology) && steps > 1) steps &= ~1;
    }
    ASSERT(total == done && steps <= done + 1);
    return steps;
}

static tac_status grow_by_doubling(tac_context *context, const tac_grid *grid, int32_t total,
                                   struct lines *lines) {
    int32_t spare = 1;
    for (int32_t done = 0; done < total;) {
        const int32_t steps = steps_of_next_pass(grid->topology, done, total);
        const struct terms terms = terms_for(grid->topology, steps);
        struct lines grown = lines_after(grid, *lines, steps);
        grown.run_count *= (size_t)terms.count;
        TRY(reserve_lines(context, spare, &grown));
        if (terms.count == 3) merge_lines(lines, terms, 3, &grown);
        else merge_lines(lines, terms, MOST_TERMS, &grown);
        *lines = grown;
        spare = !spare;
        done += steps;
    }
    return TAC_OK;
}

/* How far the steps widen a run, in a line that they reach `away` lines from its own. */
static inline int32_t widening_at(tac_topology topology, int32_t steps, int32_t away) {
    if (!is_hex(topology)) return topology == TAC_SQUARE4 ? steps - away : steps;
    const int32_t slanted = 2 * steps - away, upright = steps - ((steps ^ away) & 1);
    return shifts_rows(topology) ? slanted : min32(slanted, upright);
}

/* Adds a run to those of a line in [first, end), joining any that it meets. Returns the new end. */
static inline struct line_run *add_to_line(struct line_run *first, const struct line_run *end,
                                           struct line_run added) {
    struct line_run *to = first;
    for (const struct line_run *next = first; next < end; next++) {
        const struct line_run old = *next;
        if (old.end < added.start) {
            *to++ = old;
        } else if (old.start > added.end) {
            *to++ = added;
            added = old;
        } else {
            added = (struct line_run){min32(old.start, added.start), max32(old.end, added.end)};
        }
    }
    *to = added;
    return to + 1;
}

/* So few runs are quicker to lay into every line than to double. */
static tac_status grow_few_runs(tac_context *context, const tac_grid *grid, int32_t steps,
                                struct lines *lines) {
    struct line_run sources[FEW_RUNS];
    int32_t source_lines[FEW_RUNS], count = 0, line = lines->first;
    for (const struct line_run *run = lines->runs; (size_t)count < lines->run_count; run++) {
        sources[count] = *run;
        source_lines[count] = line;
        if (run->start == END_OF_LINE) line++;
        else count++;
    }
    const tac_topology topology = grid->topology;
    struct lines grown = lines_after(grid, *lines, steps);
    grown.run_count *= (size_t)(grown.end - grown.first);
    TRY(reserve_lines(context, 1, &grown));
    struct line_run *end = grown.runs;
    for (line = grown.first; line < grown.end; line++) {
        struct line_run *first = end;
        for (int32_t i = 0; i < count; i++) {
            const int32_t away = abs32(line - source_lines[i]),
                          by = widening_at(topology, steps, away);
            if (away <= steps * lines_per_row(topology))
                end = add_to_line(first, end,
                                  (struct line_run){sources[i].start - by, sources[i].end + by});
        }
        *end++ = (struct line_run){END_OF_LINE, END_OF_LINE};
    }
    grown.run_count = (size_t)(end - grown.runs - (grown.end - grown.first));
    *lines = grown;
    return TAC_OK;
}

int32_t tac__step_by_runs(tac_context *context, const struct runs_job *job, tac_set *to) {
    ASSERT(job->steps <= 2 * TAC_MAX_SIDE);
    struct lines lines = {.outside = job->erodes};
    const int32_t fits = tac__read_lines(context, job->from, job->most_edges, &lines);
    if (fits <= 0) return fits;
    TRY(lines.run_count <= FEW_RUNS && !lines.outside
            ? grow_few_runs(context, &to->grid, job->steps, &lines)
            : grow_by_doubling(context, &to->grid, job->steps, &lines));
    tac__paint_lines(&lines, to);
    return 1;
}
