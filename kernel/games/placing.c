/* The rules of placing, for one tile and for all at once. */
#include "base/sized.h"
#include "grid/set.h"
#include <tacgrid/placing.h>

static tac_status read_placing(const tac_placing *given, tac_placing *placing) {
    TRY(READ_FLAGGED(tac_placing, visible, given, placing, TAC_PLACING_BASE | TAC_PLACING_LOCKED));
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
    tac_placing own;
    TRY(read_placing(placing, &own));
    const tac_grid *grid = &own.occupied->grid;
    if (!names_tile(grid, &at)) return TAC_VERDICT_OFF_GRID;
    if (set_has(own.occupied, at)) return TAC_VERDICT_OCCUPIED;
    if (!(own.flags & TAC_PLACING_BASE) && !set_has(own.visible, at)) return TAC_VERDICT_UNSEEN;
    if (side_verdict(&own) != TAC_VERDICT_ALLOWED) return side_verdict(&own);
    return own.piece_role == TAC_ROLE_DEFENDER && on_edge(grid, at) ? TAC_VERDICT_ON_EDGE
                                                                    : TAC_VERDICT_ALLOWED;
}

tac_status tac_placing_tiles(const tac_placing *placing, tac_set *legal) {
    tac_placing own;
    TRY(read_placing(placing, &own));
    REQUIRE_ON(&own.occupied->grid, legal);
    REQUIRE(legal != own.occupied && legal != own.visible, TAC_ERR_UNSUPPORTED);
    set_clear(legal);
    if (side_verdict(&own) != TAC_VERDICT_ALLOWED) return TAC_OK;
    TRY(own.flags & TAC_PLACING_BASE ? tac_set_invert(legal) : tac_set_union(legal, own.visible));
    if (own.piece_role == TAC_ROLE_DEFENDER)
        for (int32_t i = tac__edge_length(&legal->grid); i-- > 0;)
            if (on_edge(&legal->grid, tac__edge_tile(&legal->grid, i)))
                bitmap_drop(legal->bits, tac__edge_tile(&legal->grid, i));
    return tac_set_subtract(legal, own.occupied);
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
