/* Game search: Connect Four from eight openings, whatever the map. */
#include "jobs.h"

enum { COLUMNS = 7, ROWS = 6, COLUMN_BITS = ROWS + 1 };
enum { OPENINGS = 8, OPENING_MOVES = 4, TABLE_BYTES = 4 << 20 };

/* A column's spare bit keeps a line from running on into the next. */
struct four {
    uint64_t stones[2];
    uint8_t heights[COLUMNS];
    int32_t played, score;
};

struct search_job {
    struct four board, openings[OPENINGS];
    tac_search *search;
    uint64_t moves[2][OPENINGS]; /* played without the table, and with it */
};

/* A stone is worth the lines of four that pass through its square. */
static const uint8_t LINES_THROUGH[COLUMNS][ROWS] = {
    {3, 4, 5, 5, 4, 3},   {4, 6, 8, 8, 6, 4}, {5, 8, 11, 11, 8, 5}, {7, 10, 13, 13, 10, 7},
    {5, 8, 11, 11, 8, 5}, {4, 6, 8, 8, 6, 4}, {3, 4, 5, 5, 4, 3}};

static int32_t side(void *board) { return ((struct four *)board)->played % 2; }
static int32_t score(void *board) { return ((struct four *)board)->score; }

static int32_t list_columns(void *board, void *moves, uint32_t capacity) {
    static const uint8_t centre_first[COLUMNS] = {3, 2, 4, 1, 5, 0, 6};
    uint32_t count = 0;
    for (int i = 0; i < COLUMNS; i++) {
        if (((struct four *)board)->heights[centre_first[i]] == ROWS) continue;
        if (count < capacity) ((uint8_t *)moves)[count] = centre_first[i];
        count++;
    }
    return (int32_t)count;
}

/* Adds the stone of the side to move above a column, or with a sign of -1 takes it away. */
static void flip_stone(struct four *board, int column, int sign) {
    const int row = board->heights[column];
    board->stones[side(board)] ^= (uint64_t)1 << (column * COLUMN_BITS + row);
    board->score += (side(board) == TAC_WHITE ? sign : -sign) * LINES_THROUGH[column][row];
}

static void play(void *user, const void *move, void *record) {
    struct four *board = user;
    const int column = *(const uint8_t *)move;
    (void)record;
    flip_stone(board, column, 1);
    board->heights[column]++;
    board->played++;
}

static void undo(void *user, const void *move, const void *record) {
    struct four *board = user;
    const int column = *(const uint8_t *)move;
    (void)record;
    board->played--;
    board->heights[column]--;
    flip_stone(board, column, -1);
}

static int32_t result(void *user) {
    static const int strides[] = {1, COLUMN_BITS - 1, COLUMN_BITS, COLUMN_BITS + 1};
    const struct four *board = user;
    const uint64_t stones = board->stones[!side(user)];
    for (int i = 0; i < COUNT_OF(strides); i++) {
        const uint64_t pairs = stones & stones >> strides[i];
        if (pairs & pairs >> 2 * strides[i])
            return side(user) == TAC_BLACK ? TAC_WHITE_WINS : TAC_BLACK_WINS;
    }
    return board->played == COLUMNS * ROWS ? TAC_DRAW : TAC_ONGOING;
}

/* A column of height h gives 2^h - 1 plus its white stones, so no two boards share a key. */
static uint64_t key(void *user) {
    const struct four *board = user;
    return (board->stones[TAC_WHITE] | board->stones[TAC_BLACK]) + board->stones[TAC_WHITE];
}

static void destroy_search(void *search) { tac_search_destroy(search); }

void prepare_search(struct workload *work) {
    struct search_job *job = work->own = workload_memory(work, 1, sizeof *job);
    const tac_game game = {.size = sizeof game,
                           .move_size = 1,
                           .user = &job->board,
                           .side = side,
                           .moves = list_columns,
                           .play = play,
                           .undo = undo,
                           .result = result,
                           .score = score,
                           .key = key};
    must(tac_search_create(&game, NULL, &job->search));
    workload_own(work, job->search, destroy_search);
    tac_random random = {1};
    for (int drawn = 0; drawn < OPENINGS;) {
        struct four *opening = &job->openings[drawn];
        *opening = (struct four){0};
        while (opening->played < OPENING_MOVES)
            play(opening, &(uint8_t){(uint8_t)tac_random_below(&random, COLUMNS)}, NULL);
        struct four *same = job->openings;
        while (key(same) != key(opening)) same++;
        drawn += same == opening;
    }
    work->calls = OPENINGS;
}

static void search_opening(struct workload *work, int call, bool with_table, uint64_t *checksum) {
    struct search_job *job = work->own;
    const tac_search_query query = {.size = sizeof query,
                                    .depth = work->job->budget,
                                    .table_bytes = with_table ? TABLE_BYTES : 0};
    tac_search_result found;
    job->board = job->openings[call];
    must(tac_search_alpha_beta(job->search, &query, &found));
    job->moves[with_table][call] = found.nodes;
    if (checksum) fold(checksum, found.score);
}

void search_with_table(struct workload *work, int call, uint64_t *checksum) {
    search_opening(work, call, true, checksum);
}

void search_without_table(struct workload *work, int call, uint64_t *checksum) {
    search_opening(work, call, false, checksum);
}

double search_moves(struct workload *work, const char *method) {
    const struct search_job *job = work->own;
    uint64_t total = 0;
    for (int i = 0; i < OPENINGS; i++) total += job->moves[strcmp(method, "no-table") != 0][i];
    return (double)total / OPENINGS;
}
