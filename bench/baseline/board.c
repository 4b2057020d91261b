#include "board.h"

enum { LEAST_FINE_FACTOR = 16 };

static int round_up_to_even(int number) { return number + number % 2; }

static unsigned rules_of(tac_topology topology, tac_costs_options steps) {
    if (topology == TAC_SQUARE4) return 0;
    if (topology != TAC_SQUARE8) return RULE_HEXES;
    unsigned rules = RULE_DIAGONALS;
    if (steps.corners == TAC_CORNERS_BOTH_OPEN) rules |= RULE_CORNERS;
    if (steps.straight) rules |= RULE_FACTORS;
    if (steps.straight >= LEAST_FINE_FACTOR) rules |= RULE_FINE_COSTS;
    return rules;
}

static void lay_out(struct board *board, int margin) {
    const bool transposed = board->topology == TAC_HEX_ODD_R || board->topology == TAC_HEX_EVEN_R;
    const int columns = transposed ? board->height : board->width;
    const int rows = transposed ? board->width : board->height;
    /* One margin lies between a row's end and the next row's start, or one for each if it wraps. */
    board->stride = round_up_to_even(columns + margin * (board->rules & RULE_WRAPS ? 2 : 1));
    /* Rows that lie about a power of two apart would compete for the same few cache sets. */
    if (board->stride > 256 && board->stride % 256 < 32) board->stride += 32;
    board->origin = margin * board->stride + margin;
    board->size = 2 * board->origin + rows * board->stride;
    board->per_x = transposed ? board->stride : 1;
    board->per_y = transposed ? 1 : board->stride;
}

static void find_hex_steps(struct board *board) {
    for (int parity = 0; parity < 2; parity++) {
        const tac_pos at = {parity, parity};
        tac_pos around[6];
        uint32_t count;
        must(tac_neighbours(board->topology, at, around, 6, &count));
        for (int way = 0; way < 6; way++)
            board->hex_steps[parity][way] = board_offset(board, at, around[way]);
    }
}

static void copy_costs(struct board *board, const uint8_t *costs) {
    memset(board->costs, WALL, (size_t)board->size);
    for (int y = 0; y < board->height; y++)
        for (int x = 0; x < board->width; x++) {
            const uint8_t cost = costs[y * board->width + x];
            board->costs[board_tile(board, (tac_pos){x, y})] = cost;
            if (cost == WALL) continue;
            board->cheapest = smaller(board->cheapest, cost);
            board->dearest = larger(board->dearest, cost);
        }
}

static void join_seams(struct workload *work, struct board *board, int margin) {
    board->home = workload_memory(work, (size_t)board->size, sizeof *board->home);
    for (tac_pos at = {0, -margin}; at.y < board->height + margin; at.y++)
        for (at.x = -margin; at.x < board->width + margin; at.x++) {
            const int tile = board_tile(board, at);
            board->home[tile] = board_tile(board, ref_wrap(work->reference.grid, at));
            if (board_meets_seam(board, at, 1)) board->marks[tile] |= MARK_AT_SEAM;
        }
}

struct board *board_create(struct workload *work, int overhang) {
    const tac_costs_options steps = work->job->steps;
    struct board *board = workload_memory(work, 1, sizeof *board);
    *board = (struct board){.width = work->map->width,
                            .height = work->map->height,
                            .topology = work->map->topology,
                            .rules = rules_of(work->map->topology, steps) |
                                     (work->job->wraps ? RULE_WRAPS : 0),
                            .straight = larger((int)steps.straight, 1),
                            .diagonal = larger((int)steps.diagonal, 1),
                            .cheapest = WALL};
    const int margin = round_up_to_even(larger(overhang, 1));
    lay_out(board, margin);
    if (board->rules & RULE_HEXES) find_hex_steps(board);
    board->costs = workload_memory(work, (size_t)board->size, 1);
    board->marks = workload_memory(work, (size_t)board->size, 1);
    copy_costs(board, work->map->costs);
    if (board->rules & RULE_WRAPS) join_seams(work, board, margin);
    if (work->reference.link_count) board_add_links(work, board);
    if (work->reference.edges && !(board->rules & RULE_HEXES)) board_add_walls(work, board);
    return board;
}

void board_mark(struct board *board, const tac_set *tiles, enum mark mark) {
    for (tac_pos at = {-1, -1}; tiles && tac_set_next(tiles, &at);)
        board->marks[board_tile(board, at)] |= (uint8_t)mark;
}

void board_fit_two_by_two(struct board *board) {
    /* In rising order, each anchor reads only tiles that are still as they were. */
    for (int tile = 0; tile + board->stride + 1 < board->size; tile++) {
        uint8_t *upper = &board->costs[tile];
        const uint8_t *lower = upper + board->stride;
        *upper = (uint8_t)larger(larger(upper[0], upper[1]), larger(lower[0], lower[1]));
    }
    board->rules |= RULE_TWO_BY_TWO;
}

void board_lacks_loop(const struct board *board, const char *loop) {
    fprintf(stderr, "the baseline has no %s for rules %#x\n", loop, board->rules);
    exit(EXIT_FAILURE);
}

void board_fold(const struct board *board, uint64_t *checksum, tac_pos centre, int radius,
                const uint32_t *cells, uint32_t mask, uint32_t wanted) {
    if (board->rules & RULE_WRAPS) radius = larger(board->width, board->height);
    const int right = smaller(centre.x + radius, board->width - 1);
    const int bottom = smaller(centre.y + radius, board->height - 1);
    for (tac_pos at = {0, larger(centre.y - radius, 0)}; at.y <= bottom; at.y++)
        for (at.x = larger(centre.x - radius, 0); at.x <= right; at.x++)
            if ((cells[board_tile(board, at)] & mask) == wanted) fold(checksum, tile_key(at));
}
