/* The whole area of any piece: its reach, then each weapon from its own firing tiles. */
#include "reach/reach.h"
#include "threat/threats.h"

static tac_status check_weapons(const tac_piece *piece, const tac_grid *grid, uint32_t *stride) {
    REQUIRE(piece->weapon_count <= TAC_MAX_WEAPONS, TAC_ERR_LIMIT);
    TRY(check_stride(piece->weapons, piece->weapon_count, stride));
    for (uint32_t i = 0; i < piece->weapon_count; i++) {
        const tac_weapon *weapon = element_at(piece->weapons, *stride, i);
        TRY(check_options(weapon, sizeof *weapon, TAC_WEAPON_FROM_START));
        REQUIRE_ON(grid, weapon->shape);
        OPTIONAL_ON(grid, weapon->from);
        OPTIONAL_ON(grid, weapon->opaque);
    }
    return TAC_OK;
}

static void add_starts(const tac_piece *piece, tac_set *set) {
    if (!piece->starts && piece_fits(piece, &set->grid, piece->at)) set_put(set, piece->at);
    for (tac_pos at = BEFORE_FIRST_TILE; piece->starts && tac_set_next(piece->starts, &at);)
        if (piece_fits(piece, &set->grid, at)) set_put(set, at);
}

/* Grows a set of anchors to the tiles that the footprint covers at them, by doubling. */
static tac_status cover_footprint(tac_context *context, const tac_piece *piece, tac_set *set) {
    for (tac_pos covered = {1, 1};
         covered.x < piece_width(piece) || covered.y < piece_height(piece);) {
        const int32_t dx = min32(covered.x, piece_width(piece) - covered.x),
                      dy = min32(covered.y, piece_height(piece) - covered.y);
        const tac_pos corners[] = {{0, 0}, {-dx, 0}, {0, -dy}, {-dx, -dy}};
        struct gather gather = {.count = 4};
        memcpy(gather.offsets[0], corners, sizeof corners);
        TRY(tac__set_gather(context, set, set, &gather, box_grow(set->box, dx, dy)));
        covered.x += dx, covered.y += dy;
    }
    return TAC_OK;
}

static tac_status fire_weapon(tac_context *context, const tac_piece *piece,
                              const tac_weapon *weapon, const tac_set *stops, tac_set *area) {
    const bool from_body = piece->flags & TAC_PIECE_STRIKES_FROM_BODY;
    if (weapon->flags || weapon->from || from_body) {
        tac_set *firing;
        TRY(borrow_set(context, SET_FIRING, &area->grid, &firing));
        if (weapon->flags & TAC_WEAPON_FROM_START) add_starts(piece, firing);
        else tac_set_union(firing, stops);
        if (weapon->from) tac_set_intersect(firing, weapon->from);
        if (from_body) TRY(cover_footprint(context, piece, firing));
        stops = firing;
    }
    return tac__strike(context, &weapon->shape->stencil, stops, weapon->opaque, false, area);
}

tac_status tac__piece_area(tac_context *context, const tac_piece *piece, const tac_grid *grid,
                           tac_set **area) {
    uint32_t stride = piece->weapon_stride;
    REQUIRE(piece->costs || !piece->budget, TAC_ERR_NULL);
    TRY(check_weapons(piece, grid, &stride));
    tac_set *stops;
    TRY(borrow_set(context, SET_STOPS, grid, &stops));
    TRY(borrow_set(context, SET_AREA, grid, area));
    if (piece->costs) TRY(tac__reach_run(context, piece, NULL, stops));
    else add_starts(piece, stops);
    if (piece->shape)
        TRY(fire_weapon(context, piece, &(tac_weapon){.shape = piece->shape}, stops, *area));
    for (uint32_t i = 0; i < piece->weapon_count; i++)
        TRY(fire_weapon(context, piece, element_at(piece->weapons, stride, i), stops, *area));
    return TAC_OK;
}
