/* The condensed form, which the saved form packs: a code for each step, an exit for each jump. */
#ifndef TAC_PATH_CONDENSED_H
#define TAC_PATH_CONDENSED_H

#include "path/path.h"

struct condensed {
    const uint8_t *codes;
    uint32_t count, exit_count;
    const void *exits;
    tile_reader read_exit; /* null for a form that has no jumps */
    /* Two codes to a byte, the first in the low half, and no jump where a direction would do. */
    bool is_saved;
};

static inline uint8_t code_at(const struct condensed *form, uint32_t index) {
    return form->is_saved ? (uint8_t)(form->codes[index / 2] >> index % 2 * 4 & 15)
                          : form->codes[index];
}

/* A link between neighbours leaves no trace in a path, so it too gets a direction. The saved form
 * takes a step across a seam for a jump, so that it gives the same tiles on any grid. */
static inline uint8_t code_of_step(const tac_path *path, uint32_t index, bool is_saved) {
    const tac_pos from = path_tiles(path)[index], to = path_tiles(path)[index + 1];
    const struct step *step = tac__step_between(
        path->grid.topology, from, is_saved ? to : nearest_copy(&path->grid, from, to));
    return step ? step->direction : TAC_BY_LINK;
}

/* The number of jumps, or why the path has no condensed form. */
int32_t tac__count_jumps(const tac_path *path);

/* Replaces the path, if the whole of the form is valid. */
tac_status tac__expand_path(tac_path *path, tac_pos origin, const struct condensed *form);

#endif
