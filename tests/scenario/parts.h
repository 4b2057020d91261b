/* What the scenario's setup and its run share. */
#ifndef TAC_TESTS_SCENARIO_PARTS_H
#define TAC_TESTS_SCENARIO_PARTS_H

#include "scenario.h"

enum {
    FLAT_BOARDS = TAC_HEX_EVEN_R + 1, /* by topology */
    BOARDS = FLAT_BOARDS + 2,         /* and two that wrap */
    WIDE = 70,
    HIGH = 45,
    TILES = WIDE * HIGH,
    KINDS = 5,
    MOVERS = 3,
    SHAPES = 4,
    ROOM_TILES = 2500
};

struct board {
    tac_grid *grid;
    tac_terrain *terrain;
    tac_costs *costs[MOVERS]; /* usual; dear, with factors and corners; by pair, with free steps */
    tac_costs *even, *walled, *linked; /* of one cost; with edges; with edges and links */
    tac_shape *shapes[SHAPES];
    tac_set *enemies, *allies, *control;
    tac_sight *sight;
    tac_walls *walls;
    tac_heights *heights, *tops;
    tac_cover *cover;
    tac_costs *hilly;
    tac_goals *goals;
    const tac_field *goal_field;
    tac_chain *chain;
    tac_atlas *atlas; /* optional: of `walled` */
};

enum { CHAINS = 6, FORCINGS = 2 };
enum odd_map { OCTILE, STEEP, STEEP_PAIRS, PORTAL, ODD_MAPS };

struct rarities {
    tac_grid *centred, *large;
    tac_costs *doors; /* on the large grid, whose planes leave so few edges out */
    tac_costs *maps[ODD_MAPS];
    tac_shape *diamond, *square;
    tac_sight *mist;
    tac_chain *chains[CHAINS];
    int32_t cells32[TILES];
    int64_t cells64[TILES];
};

struct scenario {
    const tac_allocator *allocator;
    struct board boards[BOARDS];
    struct rarities rarities;
    tac_screeps_world *world;
    tac_costs *world_costs;
};

struct results {
    tac_set *set;
    tac_reach *reach;
    tac_field *field;
    tac_threats *threats;
    tac_path *path;
    tac_scouts *scouts;
    tac_regions *regions;
};

/* What a player copies the last board and its results into. */
struct sandbox {
    tac_terrain *terrain;
    tac_heights *heights;
    tac_walls *walls;
    tac_cover *cover;
    tac_costs *costs, *saved_costs;
    tac_threats *threats;
    tac_field *field;
    tac_goals *goals;
    tac_regions *regions;
};

struct player {
    const struct scenario *scenario;
    tac_context *context, *forcing[FORCINGS];
    struct results results[BOARDS];
    struct sandbox sandbox;
    tac_costs *room_costs; /* this and the next are on the world's grid */
    tac_set *room_goals;
    tac_field *large_field;
    tac_search *search;
    int32_t heap[2]; /* the game: stones left, and who takes next */
    tac_random random;
    uint64_t hash;
};

/* Whether to repeat a call. */
bool scenario_again(int32_t status, const char *call);
#define RUN(call)                                     \
    __extension__({                                   \
        int32_t ran;                                  \
        while (scenario_again(ran = (call), #call)) { \
        }                                             \
        ran;                                          \
    })

static inline void note(struct player *player, int64_t value) {
    player->hash = (player->hash ^ (uint64_t)value) * 0x100000001B3U + (player->hash >> 29);
}

static inline void note_tile(struct player *player, tac_pos at) {
    note(player, at.x);
    note(player, at.y);
}

static inline void note_set(struct player *player, const tac_set *set) {
    for (tac_pos at = {-1, -1}; RUN(tac_set_next(set, &at));) note_tile(player, at);
}

static inline void note_list(struct player *player, const tac_pos *tiles, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) note_tile(player, tiles[i]);
}

static inline void note_bytes(struct player *player, const uint8_t *bytes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) note(player, bytes[i]);
}

static inline void note_cells(struct player *player, const int32_t *cells) {
    for (int i = 0; i < TILES; i++) note(player, cells[i]);
}

static inline void note_tiles(struct player *player, const tac_path *path) {
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(path, i, &at) == TAC_OK; i++) note_tile(player, at);
}

static inline void note_route(struct player *player, const tac_route_query *query, tac_path *path) {
    const int32_t cost = RUN(tac_route_find(player->context, query, path));
    note(player, cost);
    if (cost >= 0) note_tiles(player, path);
}

/* The first signature's threats and fields. */
void play_basics(struct player *player, const struct board *board, const struct results *own);

/* Makes a board's `even`, `walled` and `linked`. */
void make_rule_maps(struct board *board);

/* Makes its `walls`, and notes the views and lines of fire past them. */
void make_walls(struct board *board);
void play_views(struct player *player, const struct board *board, const struct results *own);

/* The same for its heights and cover, once it has walls. */
void make_hills(struct board *board);
void destroy_hills(struct board *board);
void play_hills(struct player *player, const struct board *board, const struct results *own);

void play_sides(struct player *player, const struct board *board, const struct results *own);
void play_marches(struct player *player, const struct board *board, const struct results *own);
void make_atlas(struct board *board, tac_context *context);
void play_big_maps(struct player *player, const struct board *board, const struct results *own);
void play_seams(struct player *player, const struct board *board, const struct results *own);
void play_gaits(struct player *player, const struct board *board, const struct results *own);
void make_sandbox(struct sandbox *sandbox, const tac_grid *grid);
void destroy_sandbox(const struct sandbox *sandbox);
void play_copies(struct player *player, const struct board *board, const struct results *own);
void play_lights(struct player *player, const struct board *board);
void play_creep(struct player *player);
void play_readers(struct player *player, const struct board *board, const struct results *own);
void make_rarities(struct scenario *scenario);
void destroy_rarities(const struct rarities *made);
void play_options(struct player *player);
void play_bots(struct player *player);
void play_plane(struct player *player);

tac_pos random_tile(tac_random *random);
tac_game stones_game(int32_t *heap);

#endif
