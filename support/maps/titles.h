/* Telling a title above a grid of costs from a row with a mistake in it. */
#ifndef TAC_SUPPORT_MAPS_TITLES_H
#define TAC_SUPPORT_MAPS_TITLES_H

#include "cells.h"

/* A line's parts, whatever mixture of separators and brackets lies between them. */
struct census {
    int parts, words, costs;
    int leading_costs, longest_run;
    bool is_commented_out;
};

struct census take_census(const char *line);

/* `width` is that of the grid below, or 0 if there is none. `is_last` is for the line just above
 * it. */
bool could_be_costs(const struct census *census, const struct row *row, int width, bool is_last);

/* Whether the cells start with names such as x and y. */
bool names_coordinates(const struct row *row);

#endif
