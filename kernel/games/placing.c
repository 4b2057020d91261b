/* The rules of placing, for one tile and for all at once. */
#include "grid/set.h"
#include <tacgrid/placing.h>

static tac_status check_placing(const tac_placing *placing) {
    TRY(check_options(placing, sizeof *placing, TAC_PLACING_BASE | TAC_PLACING_LOCKED));
    REQUIRE(placing->side_role <= TAC_ROLE_DEFENDER && placing->piece_role <= TAC_ROLE_DEFENDER,
            TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(placing->occupied && (placing->visible || placing->flags & TAC_PLACING_BASE),
            TAC_ERR_NULL);
    OPTIONAL_ON(&placing->occupied->grid, placing->visible);
    return TAC_OK;
}

/* The rules that are the same on every tile. */
static tac_verdict side_verdict(const tac_placing *placing) {
    if (placing->funds < placing->price) return TAC_VERDICT_TOO_DEAR;
    if (placing->side_role != placing->piece_role) return TAC_VERDICT_WRONG_ROLE;
    return placing->flags & TAC_PLACING_LOCKED ? TAC_VERDICT_LOCKED : TAC_VERDICT_ALLOWED;
}

tac_verdict tac_placing_check(const tac_placing *placing, tac_pos at) {
    TRY(check_placing(placing));
    const tac_grid *grid = &placing->occupied->grid;
    if (!on_grid(grid, at)) return TAC_VERDICT_OFF_GRID;
    if (set_has(placing->occupied, at)) return TAC_VERDICT_OCCUPIED;
    if (!(placing->flags & TAC_PLACING_BASE) && !set_has(placing->visible, at))
        return TAC_VERDICT_UNSEEN;
    if (side_verdict(placing) != TAC_VERDICT_ALLOWED) return side_verdict(placing);
    return placing->piece_role == TAC_ROLE_DEFENDER && on_edge(grid, at) ? TAC_VERDICT_ON_EDGE
                                                                         : TAC_VERDICT_ALLOWED;
}

tac_status tac_placing_tiles(const tac_placing *placing, tac_set *legal) {
    TRY(check_placing(placing));
    REQUIRE_ON(&placing->occupied->grid, legal);
    REQUIRE(legal != placing->occupied && legal != placing->visible, TAC_ERR_UNSUPPORTED);
    set_clear(legal);
    if (side_verdict(placing) != TAC_VERDICT_ALLOWED) return TAC_OK;
    TRY(placing->flags & TAC_PLACING_BASE ? tac_set_invert(legal)
                                          : tac_set_union(legal, placing->visible));
    if (placing->piece_role == TAC_ROLE_DEFENDER)
        for (int32_t i = tac__edge_length(&legal->grid); i-- > 0;)
            bitmap_drop(legal->bits, tac__edge_tile(&legal->grid, i));
    return tac_set_subtract(legal, placing->occupied);
}

const char *tac_verdict_message(tac_verdict verdict) {
    static const char *const messages[] = {
        [TAC_VERDICT_ALLOWED] = "the piece may be placed here",
        [TAC_VERDICT_OFF_GRID] = "the tile is not on the map",
        [TAC_VERDICT_OCCUPIED] = "the tile is occupied",
        [TAC_VERDICT_UNSEEN] = "the side cannot see the tile",
        [TAC_VERDICT_TOO_DEAR] = "the side cannot pay for the piece",
        [TAC_VERDICT_WRONG_ROLE] = "the piece is not of the side's role",
        [TAC_VERDICT_LOCKED] = "placing is locked",
        [TAC_VERDICT_ON_EDGE] = "a defender may not stand on the map's edge",
    };
    if (verdict < 0) return tac_status_message(verdict);
    return verdict <= TAC_VERDICT_ON_EDGE ? messages[verdict] : "unknown verdict";
}
