/* The second signature's calls that are for grids that wrap. */
#include "parts.h"

void play_seams(struct player *player, const struct board *board, const struct results *own) {
    play_basics(player, board, own);
    note(player, RUN(tac_grid_wraps(board->grid)));
    for (int32_t i = 0; i < 20; i++) {
        const tac_pos from = random_tile(&player->random), far = {1000 * i - 7777, -31 * i};
        tac_pos tile, copy;
        RUN(tac_grid_tile(board->grid, far, &tile));
        RUN(tac_grid_nearest_copy(board->grid, from, far, &copy));
        note_tile(player, tile);
        note_tile(player, copy);
    }
    RUN(tac_set_copy(own->set, board->enemies));
    RUN(tac_set_dilate(player->context, own->set, 9));
    RUN(tac_set_shift(player->context, own->set, (tac_pos){100, -3}));
    RUN(tac_set_erode(player->context, own->set, 7));
    note_set(player, own->set);
}
