#include "titles.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Fewer numbers than this are at home in a title, as in "8 x 6". */
enum { FEWEST_COSTS = 3 };

struct census take_census(const char *line) {
    static const char gaps[] = PUNCTUATION "[](){}";
    struct census census = {.is_commented_out = *line == '#' || strncmp(line, "//", 2) == 0};
    int run = 0;
    for (line += strspn(line, gaps); *line; line += strspn(line, gaps)) {
        const size_t length = strcspn(line, gaps);
        char part[32] = "";
        memcpy(part, line, length < sizeof part ? length : sizeof part - 1);
        line += length;
        const bool is_cost = looks_like_number(part) && strtod(part, NULL) <= TAC_BLOCKED;
        run = is_cost ? run + 1 : 0;
        census.parts++;
        census.words += holds_word(part);
        census.costs += is_cost;
        if (run == census.parts) census.leading_costs = run;
        if (run > census.longest_run) census.longest_run = run;
    }
    return census;
}

static int compare_cells(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Column labels differ from each other, but marks for tiles, such as X or inf, recur. */
static bool repeats_itself(const struct row *row) {
    const char *sorted[MOST_CELLS];
    size_t count = 0, repeats = 0;
    for (int i = row->first; i < row->first + row->count; i++) {
        const char *cell = row->cells[i];
        const bool is_ruled_line = strlen(cell) > 1 && !cell[strspn(cell, "-=:")];
        if (*cell && !is_ruled_line) sorted[count++] = cell;
    }
    qsort(sorted, count, sizeof *sorted, compare_cells);
    for (size_t i = 1; i < count; i++) repeats += strcmp(sorted[i - 1], sorted[i]) == 0;
    return repeats && 2 * repeats + 1 >= (size_t)row->count;
}

static bool holds_number(const struct row *row) {
    for (int i = row->first; i < row->first + row->count; i++)
        if (looks_like_number(row->cells[i])) return true;
    return false;
}

bool could_be_costs(const struct census *census, const struct row *row, int width, bool is_last) {
    if (!width) return census->costs > 1 || repeats_itself(row);
    if (row->count == width) {
        const bool is_prose = row->separator == ' ' && census->words > census->costs;
        if (repeats_itself(row) || ((holds_number(row) || width == 1) && (is_last || !is_prose)))
            return true;
    }
    if (census->is_commented_out) return false;
    const bool mostly_costs = census->costs >= FEWEST_COSTS && 2 * census->costs > census->parts;
    return census->leading_costs >= FEWEST_COSTS || (width > 1 && census->longest_run >= width) ||
           (mostly_costs && (census->leading_costs || census->costs + 1 >= width));
}

bool names_coordinates(const struct row *row) {
    static const char *const pairs[][2] = {
        {"x", "y"}, {"row", "col"}, {"row", "column"}, {"q", "r"}};
    if (row->count < 3) return false;
    const char *a = row->cells[row->first], *b = row->cells[row->first + 1];
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        for (int swap = 0; swap < 2; swap++)
            if (strcasecmp(a, pairs[i][swap]) == 0 && strcasecmp(b, pairs[i][!swap]) == 0)
                return true;
    return false;
}
