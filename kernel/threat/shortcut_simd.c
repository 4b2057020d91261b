/* The threat of an ordinary piece with a short move, straight from the caller's structs. Reading a
 * whole attacker would take longer than walking and striking. What these ways cannot vouch for, an
 * error included, they leave to put_any_piece. */
#include "reach/patch_climb.h"
#include "threat/board_threat.h"

struct sortie {
    struct choice choice;
    /* Of all the weapons that fire from every stop. It has no distances if they are not whole
     * rings, or if some other weapon is more than one with posts: a set of tiles to fire from. */
    struct rings rings;
    uint32_t budget; /* less what the weapons cost */
    bool replaces, has_posts;
};

static inline uint32_t weapon_cost(const tac_weapon *weapon) {
    return weapon->size == sizeof *weapon ? weapon->cost : 0;
}

/* Whether read_weapons would take a weapon, its obstacles apart. */
ALWAYS_INLINE bool is_sound(const tac_weapon *weapon, const tac_grid *grid) {
    _Static_assert(SIZE_THROUGH(tac_weapon, reserved) == sizeof(tac_weapon),
                   "a new field must be ruled out here");
    return (weapon->size == sizeof *weapon ? !weapon->reserved
                                           : weapon->size == SIZE_THROUGH(tac_weapon, opaque)) &&
           weapon->flags <= TAC_WEAPON_FROM_START && weapon->shape &&
           weapon->shape->grid.key == grid->key && is_absent_or_on(weapon->from, grid);
}

static inline bool needs_line(const tac_weapon *weapon) {
    return weapon->opaque || (weapon->size == sizeof *weapon && weapon->obstacles);
}

/* Returns false unless the weapons are sound, some fire on the move, and all cost the same. */
ALWAYS_INLINE bool add_up_weapons(const tac_piece *piece, const tac_grid *grid, uint32_t stride,
                                  struct sortie *sortie) {
    struct rings rings = sortie->rings;
    bool moves = piece->shape, joins = !piece->shape || rings.distances;
    const uint32_t cost = piece->shape ? 0 : weapon_cost(piece->weapons);
    for (uint32_t i = 0; i < piece->weapon_count; i++) {
        const tac_weapon *weapon = element_at(piece->weapons, stride, i);
        if (!is_sound(weapon, grid) || weapon_cost(weapon) != cost) return false;
        const struct rings own = weapon->shape->stencil.rings;
        moves |= !weapon->flags;
        if (UNLIKELY(weapon->flags || needs_line(weapon))) {
            joins = false;
        } else if (weapon->from) {
            sortie->has_posts = true;
        } else {
            joins &= own.distances && (!rings.distances || rings.metric == own.metric);
            rings = (struct rings){rings.distances | own.distances, own.metric};
        }
    }
    sortie->rings = (struct rings){joins ? rings.distances : 0, rings.metric};
    sortie->budget -= cost;
    return moves && (!cost || (cost <= piece->budget && !piece->costs->drain_count));
}

ALWAYS_INLINE bool reaches_post(const tac_piece *piece, vec stops) {
    const tac_pos corner = board_corner(piece->at, 1);
    const uint32_t stride = piece->weapon_stride ? piece->weapon_stride : piece->weapons->size;
    vec posts = vec_zero();
    for (uint32_t i = 0; i < piece->weapon_count; i++) {
        const tac_set *from = ((const tac_weapon *)element_at(piece->weapons, stride, i))->from;
        if (from) posts = vec_or(posts, patch_cut(from->bits, corner.x, corner.y));
    }
    return vec_any(vec_and(posts, stops));
}

NEVER_INLINE tac_status strike_any_weapons(tac_context *context, tac_threats *threats,
                                           const tac_piece *piece, const struct sortie *sortie,
                                           const vec *stops) {
    struct board board;
    put_on_board(&board, piece->at, sortie->choice.levels, *stops);
    return TIERED(put_walked_piece)(context, threats, piece, sortie->replaces, &board);
}

NEVER_INLINE bool store_wider_rings(tac_context *context, tac_threats *threats, struct rings rings,
                                    tac_pos middle, const vec *stops) {
    vec wider[STRIKE_PATCHES];
    widen_patch(*stops, wider);
    return store_rings(context, threats, rings, middle, wider, 2);
}

ALWAYS_INLINE tac_status walk_and_strike(tac_context *context, tac_threats *threats,
                                         const tac_piece *piece, const struct sortie *sortie,
                                         enum climb_style style, uint32_t form) {
    const struct walk walk = ordinary_walk(piece, sortie->budget, form & PATCH_BIG);
    struct climbed_patch climbed;
    if (!climb_patch(&walk, &sortie->choice, style, form, &climbed))
        return TIERED(put_any_piece)(context, threats, piece, sortie->replaces, true);
    context->used |= TAC_METHOD_BITBOARDS;
    const vec stops = climbed.stops;
    const struct rings rings = sortie->rings;
    if (!strikes_by_rings(context, rings) || (form & PATCH_BIG && piece->flags) ||
        (UNLIKELY(sortie->has_posts) && reaches_post(piece, climbed.stops)))
        return strike_any_weapons(context, threats, piece, sortie, &stops);
    const int32_t radius = sortie->choice.levels + highest_bit(rings.distances);
    uint32_t *link = NULL;
    TRY(find_place(context, threats, piece->id, sortie->replaces, &link));
    const bool is_stored = radius <= board_radius(1)
                               ? store_rings(context, threats, rings, walk.at, &climbed.stops, 1)
                               : radius <= board_radius(2) &&
                                     store_wider_rings(context, threats, rings, walk.at, &stops);
    return is_stored ? enlist_threat(context, threats, piece->id, link)
                     : strike_any_weapons(context, threats, piece, sortie, &stops);
}

/* Each kind has a function to itself, so that it does not pay for the others' spills. */
#define DEFINE_SORTIE(name, style, form)                                                \
    NEVER_INLINE tac_status name(tac_context *context, tac_threats *threats,            \
                                 const tac_piece *piece, const struct sortie *sortie) { \
        return walk_and_strike(context, threats, piece, sortie, style, form);           \
    }

DEFINE_SORTIE(open_four_sortie, CLIMB_OPEN, 0)
DEFINE_SORTIE(open_eight_sortie, CLIMB_OPEN, PATCH_SLANTED)
DEFINE_SORTIE(big_four_sortie, CLIMB_OPEN, PATCH_BIG)
DEFINE_SORTIE(big_eight_sortie, CLIMB_OPEN, PATCH_BIG | PATCH_SLANTED)
DEFINE_SORTIE(gated_four_sortie, CLIMB_GATED, 0)
DEFINE_SORTIE(gated_eight_sortie, CLIMB_GATED, PATCH_SLANTED)
DEFINE_SORTIE(priced_four_sortie, CLIMB_PRICED, 0)
DEFINE_SORTIE(priced_eight_sortie, CLIMB_PRICED, PATCH_SLANTED)

typedef tac_status patch_sortie(tac_context *context, tac_threats *threats, const tac_piece *piece,
                                const struct sortie *sortie);

ALWAYS_INLINE patch_sortie *sortie_for(uint32_t needs, bool four) {
    if (needs & NEEDS_FOOTPRINT) return four ? big_four_sortie : big_eight_sortie;
    if (needs & NEEDS_PRICES) return four ? priced_four_sortie : priced_eight_sortie;
    if (needs & NEEDS_GATES) return four ? gated_four_sortie : gated_eight_sortie;
    return four ? open_four_sortie : open_eight_sortie;
}

ALWAYS_INLINE tac_status put_moving_piece(tac_context *context, tac_threats *threats,
                                          const tac_piece *piece, struct sortie *sortie) {
    if (!walks_in_patch(context, piece, sortie->budget, 0, &sortie->choice))
        return TIERED(put_any_piece)(context, threats, piece, sortie->replaces, false);
    return sortie_for(sortie->choice.needs,
                      threats->zone.grid.topology == TAC_SQUARE4)(context, threats, piece, sortie);
}

/* One small shape that is fired from where the piece stands. */
NEVER_INLINE tac_status put_standing_piece(tac_context *context, tac_threats *threats,
                                           const tac_piece *piece, bool replaces,
                                           const struct stencil *stencil) {
    if (stencil->radius > board_radius(1) || has_footprint(piece) || !strikes_on_boards(context) ||
        (!piece->costs && piece->budget))
        return TIERED(put_any_piece)(context, threats, piece, replaces, false);
    uint32_t *link = NULL;
    TRY(find_place(context, threats, piece->id, replaces, &link));
    vec area = vec_zero();
    stamp_shape(stencil, board_corner(piece->at, 1), (tac_pos){board_radius(1), board_radius(1)}, 1,
                &area);
    context->used |= TAC_METHOD_ROW_MASKS;
    store_board(threats, piece->at, 1, &area);
    return enlist_threat(context, threats, piece->id, link);
}

ALWAYS_INLINE bool is_artillery(const tac_piece *piece, const tac_grid *grid) {
    const tac_weapon *weapon = piece->weapons;
    return piece->weapon_count == 1 && !piece->shape && is_sound(weapon, grid) &&
           (weapon->flags || !piece->costs) && !weapon->from && !needs_line(weapon) &&
           weapon_cost(weapon) <= piece->budget;
}

ALWAYS_INLINE void start_sortie(const tac_piece *piece, bool replaces, struct sortie *sortie) {
    sortie->rings = piece->shape ? piece->shape->stencil.rings : (struct rings){0, 0};
    sortie->budget = piece->budget;
    sortie->replaces = replaces;
    sortie->has_posts = false;
}

NEVER_INLINE tac_status put_armed_piece(tac_context *context, tac_threats *threats,
                                        const tac_piece *piece, bool replaces, uint32_t stride) {
    struct sortie sortie;
    start_sortie(piece, replaces, &sortie);
    return piece->costs && add_up_weapons(piece, &threats->zone.grid, stride, &sortie)
               ? put_moving_piece(context, threats, piece, &sortie)
               : TIERED(put_any_piece)(context, threats, piece, replaces, false);
}

tac_status TIERED(put_piece)(tac_context *context, tac_threats *threats, const tac_piece *piece,
                             bool replaces) {
    const tac_grid *grid = &threats->zone.grid;
    if (!is_ordinary(piece, grid) || (piece->shape && piece->shape->grid.key != grid->key))
        return TIERED(put_any_piece)(context, threats, piece, replaces, false);
    if (piece->weapon_count) {
        uint32_t stride = piece->weapon_stride;
        if (piece->weapon_count > TAC_MAX_WEAPONS || check_stride(piece->weapons, 1, &stride) < 0)
            return TIERED(put_any_piece)(context, threats, piece, replaces, false);
        return is_artillery(piece, grid)
                   ? put_standing_piece(context, threats, piece, replaces,
                                        &piece->weapons->shape->stencil)
                   : put_armed_piece(context, threats, piece, replaces, stride);
    }
    if (!piece->shape) return TIERED(put_any_piece)(context, threats, piece, replaces, false);
    if (!piece->costs)
        return put_standing_piece(context, threats, piece, replaces, &piece->shape->stencil);
    struct sortie sortie;
    start_sortie(piece, replaces, &sortie);
    return put_moving_piece(context, threats, piece, &sortie);
}
