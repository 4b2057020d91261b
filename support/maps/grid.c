#include "grid.h"

#include <stdlib.h>

void grid_pass_over(struct grid *grid, const char *words) {
    header_notice(grid->text, words, &grid->header);
    if (grid->last_text_line == grid->text->line) return;
    grid->last_text_line = grid->text->line;
    if (!grid->notes->text_lines++) grid->notes->first_text_line = grid->text->line;
}

static bool fits_row(const struct grid *grid, size_t width) {
    const struct map *map = grid->map;
    if (width > TAC_MAX_SIDE || map->height == TAC_MAX_SIDE)
        return text_fail(grid->text, "a map has at most %d rows and columns", TAC_MAX_SIDE);
    const int expected = grid->header.width ? grid->header.width : map->width;
    return !expected || (int)width == expected ||
           text_fail(grid->text, "%zu %s here, but %s has %d", width, width == 1 ? "cell" : "cells",
                     grid->header.width ? "the header" : "the first row", expected);
}

uint8_t *grid_add_row(struct grid *grid, size_t width) {
    struct map *map = grid->map;
    if (!fits_row(grid, width)) return NULL;
    const size_t used = (size_t)map->height * width;
    if (used + width > grid->room) {
        grid->room = 2 * (used + width);
        uint8_t *grown = realloc(map->costs, grid->room);
        if (!grown) return text_fail(grid->text, "out of memory"), NULL;
        map->costs = grown;
    }
    const int line = grid->text->line;
    if (!map->height) grid->first_line = line;
    else if (line > grid->last_line + 1 && !grid->header.height && !grid->notes->line_after_gap)
        grid->notes->line_after_gap = line;
    grid->last_line = line;
    map->width = (int)width;
    map->height++;
    return map->costs + used;
}
