/* A volley: the lines of fire from one patch of stops, and the layers that are cut for them. */
#ifndef TAC_AREA_VOLLEY_H
#define TAC_AREA_VOLLEY_H
#include "area/fire.h"
#include "sight/sector.h"

struct volley {
    const struct sighting *lines;
    const struct sieve *sieve; /* optional */
    const struct view *view;
    struct volley_memory memory;
    struct spot corner; /* of the stops' patch, less the longest line */
};

ALWAYS_INLINE vec cut_lying(const struct view *view, bool hexes, int32_t layer, int32_t line,
                            int32_t place) {
    return hexes ? cut_hexes(view, layer, AXIS_Y, (struct spot){line, place})
                 : cut_layer(view, layer, place, line);
}

/* Copies a layer once for each column of offsets, so that a load finds any offset's patch. */
ALWAYS_INLINE void spread_layer(const struct volley *volley, const struct view *view, bool hexes,
                                int32_t layer, uint16_t *copies) {
    const int32_t side = (int32_t)volley->memory.side, columns = 2 * volley->lines->longest + 1;
    for (int32_t y = 0; y < side; y += PATCH) {
        uint16_t *to = copies + y;
        vec here = vec_zero(),
            next = cut_lying(view, hexes, layer, volley->corner.line + y, volley->corner.place);
        for (int32_t x = 0; x < columns; x++, to += side) {
            if (x % PATCH == 0) {
                here = next;
                next = cut_lying(view, hexes, layer, volley->corner.line + y,
                                 volley->corner.place + x + PATCH);
            }
            vec_store(to, here);
            here = vec_or(vec_shr16(here, 1), vec_shl16(vec_shr16(next, x % PATCH), PATCH - 1));
        }
    }
}

ALWAYS_INLINE ptrdiff_t entry_of(tac_pos offset, ptrdiff_t side) {
    return offset.x * side + offset.y;
}

/* The tiles from which a step to a neighbour crosses a wall. */
ALWAYS_INLINE vec walls_across(const uint16_t *layers, ptrdiff_t side, tac_pos step) {
    const struct border border = border_crossed((tac_pos){0, 0}, step, step);
    return vec_load(layers + border.which * side * side + entry_of(border.keeper, side));
}

/* Turns the hits of a volley's lines into those of its sieve's shot, from some stops. */
void TIERED(sift_hits)(const struct volley *volley, const vec *stops);

#endif
