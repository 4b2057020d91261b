/* Cutting a patch's ground out of the planes: the one copy that boards and pages share. */
#include "reach/flood_steps.h"

void TIERED(cut_any_mask)(const struct walk *walk, const tac_set *mask, tac_pos at, vec *meets) {
    *meets = cut_mask(walk, mask, at.x, at.y);
}

NEVER_INLINE void cut_open_tiles(const struct flood_turn *turn, tac_pos at,
                                 struct patch_state *patch) {
    const struct walk *walk = turn->walk;
    if (turn->needs & NEEDS_PRICES) start_counting(turn, at, patch);
    else cut_tile_weights(turn, at.x, at.y, patch);
    for (int32_t i = 1; i < walk->size.width * walk->size.height; i++) {
        struct patch_state one;
        cut_tile_weights(turn, at.x + i % walk->size.width, at.y + i / walk->size.width, &one);
        add_covered_tile(patch, &one, turn->is_heavy);
    }
    if (!walk->blocked) return;
    vec blocked;
    TIERED(cut_any_mask)(walk, walk->blocked, at, &blocked);
    patch->open = vec_without(patch->open, blocked);
}

void TIERED(cut_flood_patch)(const struct flood_turn *turn, tac_pos at, struct patch_state *patch,
                             struct patch_steps *ways, struct kept_patch *kept) {
    const struct walk *walk = turn->walk;
    const enum flood_style style = flood_style_for(turn->needs);
    cut_open_tiles(turn, at, patch);
    const vec halts = walk->halts ? cut_halts(walk, at.x, at.y) : vec_zero();
    patch->passable = vec_without(patch->open, halts);
    if (kept) vec_store(kept->halts, halts);
    if (style == FLOOD_OPEN) return;
    const bool slanted = style == FLOOD_GATED || !(turn->needs & NEEDS_FOUR_WAYS);
    cut_patch_steps(walk, turn->needs, style == FLOOD_PRICED, slanted, at, ways);
    for (int32_t heading = 0; kept && heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading)) vec_store(kept->gates[heading], ways->gates[heading]);
}

void TIERED(cut_last_steps)(const struct flood_turn *turn, tac_pos at, const vec *moving,
                            vec *steps, vec *open) {
    struct flood_turn any_price = *turn;
    any_price.has_irregular = false;
    struct patch_state patch;
    cut_open_tiles(&any_price, at, &patch);
    *open = patch.open;
    cut_gates(turn->walk, turn->needs & BY_HEADING, true, at, steps);
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        steps[heading] = vec_and(steps[heading], *moving);
}
