/* A board of any size, and one level on it. */
#ifndef TAC_REACH_WIDE_BOARD_H
#define TAC_REACH_WIDE_BOARD_H

#include "reach/flood_steps.h"

enum { WIDE_LANE_DIGITS = 8 };

/* Around the patches in use lies a ring in which nothing moves or steps. */
struct wide_patch {
    vec moving[2]; /* on open ground, each level reads one and writes the other */
    struct patch_state state;
    vec starts;
    vec lanes[WIDE_LANE_DIGITS]; /* in Gray code, as on a small board */
    struct kept_patch kept;
    /* The rest is absent on open ground. */
    vec steps[HEADINGS];
    struct patch_steps ways;
};

struct wide_board {
    struct flood_turn turn;
    char *memory;      /* of patch (0, 0) */
    ptrdiff_t pitch;   /* from a patch to the one east of it */
    tac_pos corner;    /* of patch (0, 0) */
    struct box in_use; /* in patches */
    struct box bounds; /* those that it may use, which touch the grid */
    int32_t level, levels;
    bool counts;
};

ALWAYS_INLINE ptrdiff_t wide_patch_size(enum flood_style style) {
    return style == FLOOD_OPEN ? offsetof(struct wide_patch, steps) : sizeof(struct wide_patch);
}

ALWAYS_INLINE struct wide_patch *patch_past(struct wide_patch *patch, ptrdiff_t bytes) {
    return (struct wide_patch *)((char *)patch + bytes);
}

ALWAYS_INLINE struct wide_patch *wide_patch_at(const struct wide_board *board,
                                               enum flood_style style, int32_t x, int32_t y) {
    return (struct wide_patch *)(board->memory + x * board->pitch + y * wide_patch_size(style));
}

ALWAYS_INLINE vec from_the_west(vec own, vec west) {
    return vec_or(vec_add16(own, own), vec_shr16(west, PATCH - 1));
}

ALWAYS_INLINE vec from_the_east(vec own, vec east) {
    return vec_or(vec_shr16(own, 1), vec_shl16(east, PATCH - 1));
}

ALWAYS_INLINE vec sideways_steps(struct wide_patch *patch, ptrdiff_t pitch, int32_t eastward,
                                 int32_t westward) {
    return vec_or(from_the_west(patch->steps[eastward], patch_past(patch, -pitch)->steps[eastward]),
                  from_the_east(patch->steps[westward], patch_past(patch, pitch)->steps[westward]));
}

/* The first half of a level: what arrives in a patch's own rows, and what goes on up and down. */
ALWAYS_INLINE struct spreading spread_wide_patch(struct wide_patch *patch, ptrdiff_t pitch,
                                                 enum flood_style style, bool slanted,
                                                 const struct slants *slants, int32_t old) {
    if (style == FLOOD_OPEN) {
        const vec moving = patch->moving[old],
                  east = from_the_west(moving, patch_past(patch, -pitch)->moving[old]),
                  west = from_the_east(moving, patch_past(patch, pitch)->moving[old]);
        struct spreading parts =
            spread_sideways(moving, east, west, slants, slanted ? SPREAD_ALL : SPREAD_STRAIGHT);
        parts.level = vec_or(east, west);
        return parts;
    }
    const vec north = patch->steps[HEADING_N], south = patch->steps[HEADING_S];
    return (struct spreading){
        sideways_steps(patch, pitch, HEADING_E, HEADING_W),
        slanted ? vec_or(north, sideways_steps(patch, pitch, HEADING_NE, HEADING_NW)) : north,
        slanted ? vec_or(south, sideways_steps(patch, pitch, HEADING_SE, HEADING_SW)) : south};
}

ALWAYS_INLINE void take_wide_steps(struct wide_patch *patch, enum flood_style style, bool slanted) {
    if (style == FLOOD_PRICED)
        count_up(patch->state.digits, patch->moving[0], &patch->ways, slanted, patch->steps);
    UNROLL
    for (int32_t heading = 0; style == FLOOD_GATED && heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading))
            patch->steps[heading] = vec_and(patch->moving[0], patch->ways.gates[heading]);
}

/* Which `moving` is up to date after some levels. */
ALWAYS_INLINE int32_t moving_after(enum flood_style style, int32_t levels) {
    return style == FLOOD_OPEN ? levels & 1 : 0;
}

/* Enters the tiles that the steps lead to, or on open ground the neighbours of those that move. */
ALWAYS_INLINE void enter_wide_board(const struct wide_board *board, enum flood_style style,
                                    bool slanted, const struct slants *slants, int32_t level) {
    const struct box box = board->in_use;
    const ptrdiff_t pitch = board->pitch, size = wide_patch_size(style);
    const int32_t old = moving_after(style, level),
                  flipped =
                      lowest_bit((uint64_t)(board->levels - level) | 1 << (WIDE_LANE_DIGITS - 1));
    const bool is_heavy = board->turn.is_heavy, counts = board->counts;
    struct wide_patch *top = wide_patch_at(board, style, box.x0, box.y0);
    for (int32_t x = box.x0; x < box.x1; x++, top = patch_past(top, pitch)) {
        struct spreading next = spread_wide_patch(top, pitch, style, slanted, slants, old);
        vec from_above = vec_zero();
        for (struct wide_patch *patch = top, *end = patch_past(top, box_height(box) * size);
             patch < end; patch = patch_past(patch, size)) {
            const struct spreading own = next;
            next = spread_wide_patch(patch_past(patch, size), pitch, style, slanted, slants, old);
            const vec touched = vec_or(own.level, vec_or(vec_up16(own.rising, next.rising),
                                                         vec_down16(own.falling, from_above)));
            from_above = own.falling;
            if (style == FLOOD_PRICED) patch->state.due = vec_or(patch->state.due, touched);
            patch->moving[moving_after(style, level + 1)] =
                vec_or(patch->moving[old], style == FLOOD_PRICED
                                               ? vec_and(touched, patch->state.passable)
                                               : count_down(&patch->state, is_heavy, touched));
            if (style != FLOOD_PRICED && counts)
                patch->lanes[flipped] = vec_xor(patch->lanes[flipped], patch->state.due);
        }
    }
}

ALWAYS_INLINE void flood_wide_levels(const struct wide_board *board, enum flood_style style,
                                     bool slanted, int32_t end) {
    const struct slants slants =
        slants_of(board->turn.walk->costs->grid.topology, board->corner.x, board->corner.y, PATCH);
    const struct box box = board->in_use;
    for (int32_t level = board->level; level < end; level++) {
        for (int32_t x = box.x0; style != FLOOD_OPEN && x < box.x1; x++)
            for (int32_t y = box.y0; y < box.y1; y++)
                take_wide_steps(wide_patch_at(board, style, x, y), style, slanted);
        enter_wide_board(board, style, slanted, &slants, level);
    }
}

#endif
