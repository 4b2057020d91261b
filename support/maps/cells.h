/* A line as the cells of a spreadsheet's row. */
#ifndef TAC_SUPPORT_MAPS_CELLS_H
#define TAC_SUPPORT_MAPS_CELLS_H

#include "text.h"

#define SEPARATORS " ,\t;|"
#define PUNCTUATION SEPARATORS "\"'"

/* Room for a margin of empty columns, a legend, and one cell too many. */
enum { MOST_CELLS = TAC_MAX_SIDE + 64 };

struct row {
    char *cells[MOST_CELLS];
    int first, count; /* the filled cells start at `first` and end `count` later */
    int end;          /* counting the empty ones */
    char separator;
    bool overflows;
};

/* Cuts the line up in place. */
void split_row(char *line, struct row *row);

/* Ends the line where words follow a # or a //. Returns those words, or null. */
char *cut_remark(char *line);

bool looks_like_number(const char *cell);
int count_leading_numbers(const struct row *row);

/* Whether the cells from this column on are words, with at most a number for each. */
bool is_legend_from(const struct row *row, int column);

/* Whether an empty cell and a legend follow the first `width` cells. */
bool has_legend_after(const struct row *row, int width);

#endif
