#include "board.h"

#include <stdio.h>

void open_board(struct board *board, int number, uint32_t wraps) {
    const tac_grid_options options = {sizeof options, .flags = wraps};
    board->tiles = board->width * board->height;
    PRINT("case", number);
    PRINT("grid", board->width, board->height, board->topology);
    must(tac_grid_create(board->width, board->height, board->topology, &options, &board->grid));
}

int draw(struct board *board, int bound) { return tac_random_below(&board->random, bound); }

tac_pos draw_tile(struct board *board) {
    int x = 1 + draw(board, board->width - 2);
    return (tac_pos){x, 1 + draw(board, board->height - 2)};
}

tac_direction draw_side(struct board *board) {
    if (board->topology > TAC_SQUARE8) return TAC_NORTH_EAST + 2 * draw(board, 4);
    return TAC_NORTH + 2 * draw(board, 4);
}

tac_set *draw_set(struct board *board, const char *name, int percent) {
    tac_set *set;
    must(tac_set_create(board->grid, &set));
    for (int i = 0; i < board->tiles; i++)
        if (draw(board, 100) < percent)
            must(tac_set_add(set, (tac_pos){i % board->width, i / board->width}));
    print_set(name, set, board->tiles);
    return set;
}

tac_walls *draw_walls(struct board *board, const char *name, int count) {
    tac_walls *walls;
    must(tac_walls_create(board->grid, &walls));
    printf("%s", name);
    for (int i = 0; i < count; i++) {
        tac_pos at = draw_tile(board);
        tac_direction side = draw_side(board);
        must(tac_walls_set(walls, at, side, 1));
        printf(" %d %d %d", at.x, at.y, side);
    }
    printf("\n");
    return walls;
}
