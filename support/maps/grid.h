/* What grids of costs and drawings share: a map that grows by rows, with text around it. */
#ifndef TAC_SUPPORT_MAPS_GRID_H
#define TAC_SUPPORT_MAPS_GRID_H

#include "cells.h"
#include "header.h"

#define TITLE_ADVICE "; if this is a title, start it with '# '"

struct grid {
    struct text *text;
    struct map *map;
    struct map_notes *notes;
    struct header header;
    struct row row;
    int first_line, last_line; /* of the rows so far */
    int last_text_line;
    size_t room;
};

/* Records that this part of the current line is no part of the map. */
void grid_pass_over(struct grid *grid, const char *words);

/* Adds the current line as a row, and returns its costs to fill in, or null with the error set. */
uint8_t *grid_add_row(struct grid *grid, size_t width);

#endif
