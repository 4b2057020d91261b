/* Levels on a map whose steps differ by heading, and one level in any style. */
#ifndef TAC_REACH_FLOOD_STEPS_H
#define TAC_REACH_FLOOD_STEPS_H

#include "move/step_rows.h"
#include "reach/flood_tiles.h"

enum flood_style { FLOOD_OPEN, FLOOD_GATED, FLOOD_PRICED };

static inline enum flood_style flood_style_for(need_bits needs) {
    return needs & NEEDS_PRICES                                     ? FLOOD_PRICED
           : needs & (NEEDS_GATES | NEEDS_GUARDS | NEEDS_OVERSPEND) ? FLOOD_GATED
                                                                    : FLOOD_OPEN;
}

/* What the steps out of one patch's tiles are like. */
struct patch_steps {
    vec gates[HEADINGS];
    vec weights[HEADINGS][STEP_DIGITS];
};

ALWAYS_INLINE void cut_gates(const struct walk *walk, bool reads_planes, bool slanted, tac_pos at,
                             vec *gates) {
    const tac_costs *costs = walk->costs;
    const vec shifted = shifted_tiles(costs->grid.topology, at.x, at.y, PATCH);
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!slanted && is_slanted(heading)) continue;
        gates[heading] =
            is_slanted(heading) ? tiles_with_heading(&costs->steps, shifted, heading) : vec_ones();
        if (reads_planes && costs->bits.gates[heading])
            gates[heading] =
                vec_and(gates[heading], cut_plane(walk, costs->bits.gates[heading], at.x, at.y));
    }
}

/* A slant passes the two tiles beside it. A straight step passes, on either side, the tile beside
 * each of its ends, if that is a slant from the other end. */
ALWAYS_INLINE void shut_guarded_gates(const struct walk *walk, tac_pos at, vec *gates) {
    const struct step_planes *steps = &walk->costs->steps;
    const tac_topology topology = walk->costs->grid.topology;
    vec guards[HEADINGS];
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        guards[heading] = cut_plane(walk, walk->guards->bits.origin, after_heading(at, heading).x,
                                    after_heading(at, heading).y);
    const vec here = shifted_tiles(topology, at.x, at.y, PATCH);
    const vec beside[2] = {shifted_tiles(topology, at.x + 1, at.y, PATCH),
                           shifted_tiles(topology, at.x, at.y + 1, PATCH)};
    UNROLL
    for (int32_t corner = 0; corner < 4; corner++) {
        const struct step slant = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0, true};
        const int32_t heading = heading_of(slant);
        const int32_t parts[2] = {heading_of(sideways_part(slant)),
                                  heading_of(upright_part(slant))};
        const vec at_corner = vec_and(guards[heading], tiles_with_heading(steps, here, heading));
        gates[heading] = vec_without(gates[heading], vec_or(guards[parts[0]], guards[parts[1]]));
        UNROLL
        for (int32_t i = 0; i < 2; i++) {
            const int32_t back =
                heading_of((struct step){.dx = (int16_t)(i ? slant.dx : -slant.dx),
                                         .dy = (int16_t)(i ? -slant.dy : slant.dy)});
            const vec abreast =
                vec_and(guards[parts[!i]], tiles_with_heading(steps, beside[i], back));
            gates[parts[i]] = vec_without(gates[parts[i]], vec_or(at_corner, abreast));
        }
    }
}

/* Steps that drain are left out, for the last step of one who overspends. */
ALWAYS_INLINE void cut_patch_steps(const struct walk *walk, need_bits needs, bool priced,
                                   bool slanted, tac_pos at, struct patch_steps *ways) {
    cut_gates(walk, !priced && needs & NEEDS_GATES, slanted, at, ways->gates);
    if (slanted && UNLIKELY(needs & NEEDS_GUARDS)) shut_guarded_gates(walk, at, ways->gates);
    if (!priced) return;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!slanted && is_slanted(heading)) continue;
        UNROLL
        for (int32_t digit = 0; digit < STEP_DIGITS; digit++) {
            const vec weights =
                cut_plane(walk, walk->costs->bits.step_digits[heading][digit], at.x, at.y);
            ways->weights[heading][digit] =
                slanted ? vec_and(weights, ways->gates[heading]) : weights;
        }
    }
}

/* Sets all but `passable` and `due`, for a map with prices of its own. Every count starts at 1. */
ALWAYS_INLINE void start_counting(const struct flood_turn *turn, tac_pos at,
                                  struct patch_state *patch) {
    blank_patch(patch, vec_ones());
    patch->digits[0] = vec_ones();
    cut_irregular(turn, at.x, at.y, patch);
}

/* A count stops at the heaviest weight, and then only takes those steps again, to no effect. */
ALWAYS_INLINE void count_up(vec *age, vec moving, const struct patch_steps *ways, bool slanted,
                            vec *steps) {
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!slanted && is_slanted(heading)) continue;
        const vec *weight = ways->weights[heading];
        const vec differs = vec_or(vec_or(vec_xor(age[0], weight[0]), vec_xor(age[1], weight[1])),
                                   vec_xor(age[2], weight[2]));
        steps[heading] = vec_without(moving, differs);
    }
    const vec low_full = vec_and(age[0], age[1]),
              rising = vec_without(moving, vec_and(low_full, age[2]));
    age[2] = vec_or(age[2], vec_and(moving, low_full));
    age[1] = vec_xor(age[1], vec_and(rising, age[0]));
    age[0] = vec_xor(age[0], rising);
}

ALWAYS_INLINE void flood_level(enum flood_style style, bool slanted, const struct slants *slants,
                               int size, bool is_heavy, const struct patch_steps *ways,
                               struct patch_state *patches, vec *moving) {
    vec touched[BOARD_PATCHES], steps[BOARD_PATCHES * HEADINGS];
    if (style != FLOOD_OPEN) {
        EACH_PATCH(i, size) {
            if (style == FLOOD_PRICED)
                count_up(patches[i].digits, moving[i], &ways[i], slanted, steps + i * HEADINGS);
            UNROLL
            for (int32_t heading = 0; heading < HEADINGS; heading++)
                if (style == FLOOD_GATED && (slanted || !is_slanted(heading)))
                    steps[i * HEADINGS + heading] = vec_and(moving[i], ways[i].gates[heading]);
        }
        board_arrivals(steps, size, slanted, touched);
    } else if (slanted) {
        board_neighbours(moving, size, slants, touched);
    } else {
        board_neighbours(moving, size, NULL, touched);
    }
    EACH_PATCH(i, size) {
        if (style == FLOOD_PRICED) patches[i].due = vec_or(patches[i].due, touched[i]);
        moving[i] = vec_or(moving[i], style == FLOOD_PRICED
                                          ? vec_and(touched[i], patches[i].passable)
                                          : count_down(&patches[i], is_heavy, touched[i]));
    }
}

/* Readies a patch that touches or adjoins the grid, under any rule that the bitboards serve, and
 * sets all but `due`. The steps are left alone if the style is open. `kept` is optional. */
void TIERED(cut_flood_patch)(const struct flood_turn *turn, tac_pos at, struct patch_state *patch,
                             struct patch_steps *ways, struct kept_patch *kept);

/* For the last step of one who overspends: the steps of the tiles that are moving, whatever they
 * cost, and the tiles that such a step may enter. */
void TIERED(cut_last_steps)(const struct flood_turn *turn, tac_pos at, const vec *moving,
                            vec *steps, vec *open);

void TIERED(cut_any_mask)(const struct walk *walk, const tac_set *mask, tac_pos at, vec *meets);

#endif
