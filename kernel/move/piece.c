#include "move/piece.h"

static bool covers_at_start(const tac_piece *piece, const tac_grid *grid, tac_pos tile) {
    const struct box anchors = {tile.x - piece_width(piece) + 1, tile.y - piece_height(piece) + 1,
                                tile.x + 1, tile.y + 1};
    if (!piece->starts) return box_holds(anchors, piece->at);
    for (int32_t y = anchors.y0; y < anchors.y1; y++)
        for (int32_t x = anchors.x0; x < anchors.x1; x++)
            if (set_has(piece->starts, (tac_pos){x, y}) && piece_fits(piece, grid, (tac_pos){x, y}))
                return true;
    return false;
}

bool tac__piece_meets(const tac_piece *piece, const tac_set *mask, tac_pos anchor) {
    for (int32_t y = anchor.y; y < anchor.y + piece_height(piece); y++)
        for (int32_t x = anchor.x; x < anchor.x + piece_width(piece); x++)
            if (bitmap_get(mask->bits, (tac_pos){x, y}) &&
                !covers_at_start(piece, &mask->grid, (tac_pos){x, y}))
                return true;
    return false;
}

/* TAC_BLOCKED is the dearest cost of all, so it needs no case of its own. */
static int32_t dearest_under(const tac_piece *piece, tac_pos anchor) {
    const struct ground *ground = &piece->costs->ground;
    if (!piece_fits(piece, &piece->costs->grid, anchor)) return TAC_BLOCKED;
    int32_t dearest = 0;
    for (int32_t y = 0; y < piece_height(piece); y++)
        for (int32_t x = 0; x < piece_width(piece); x++)
            dearest =
                max32(dearest,
                      ground->cells[ground_index(ground, (tac_pos){anchor.x + x, anchor.y + y})]);
    return dearest;
}

int32_t tac__footprint_step(const tac_piece *piece, tac_pos from, struct step step) {
    const struct ground *ground = &piece->costs->ground;
    const tac_pos to = after_step(from, step);
    const int32_t cost = dearest_under(piece, to);
    if (cost == TAC_BLOCKED) return FORBIDDEN;
    if (!step.diagonal) return cost * ground->straight;
    const bool allowed =
        !ground->corners ||
        corner_allows(ground->corners, dearest_under(piece, (tac_pos){to.x, from.y}) != TAC_BLOCKED,
                      dearest_under(piece, (tac_pos){from.x, to.y}) != TAC_BLOCKED);
    return allowed ? cost * ground->diagonal : FORBIDDEN;
}
