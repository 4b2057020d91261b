/* The inputs that are made once, most for the flat square8 board, since few options need them. */
#include "parts.h"

static tac_status keep_allies(void *allies, tac_set *tiles) {
    return tac_set_intersect(tiles, allies);
}

/* Each filter has a chain of its own, since the first to leave one tile ends a chain. */
static void make_chains(struct rarities *made, const struct board *board) {
    for (int i = 0; i < TILES; i++) {
        made->cells32[i] = i * 37 % 101 - 50;
        made->cells64[i] = made->cells32[i] * (INT64_C(1) << 40);
    }
    const tac_filter filters[CHAINS] = {
        {sizeof *filters, .rule = TAC_FILTER_INSIDE, .set = board->allies},
        {sizeof *filters, .rule = TAC_FILTER_KINDS, .kind_count = 2, .terrain = board->terrain,
         .kinds = (const uint8_t[]){2, 3}},
        {sizeof *filters, .rule = TAC_FILTER_FARTHEST, .set = board->enemies},
        {sizeof *filters, .rule = TAC_FILTER_LOWEST, .cells32 = made->cells32,
         .cells_size = sizeof made->cells32, .cells_strides = {4 * HIGH, 4}},
        {sizeof *filters, .rule = TAC_FILTER_HIGHEST, .cells64 = made->cells64,
         .cells_size = sizeof made->cells64},
        {sizeof *filters, .rule = TAC_FILTER_HOOK, .hook = keep_allies, .user = board->allies}};
    for (int i = 0; i < CHAINS; i++)
        RUN(tac_chain_create(board->grid, &filters[i], 1, 0, &made->chains[i]));
}

static void make_odd_maps(struct rarities *made, const struct board *board) {
    static const uint8_t one_cost[KINDS] = {1, 1, 1, 1, TAC_BLOCKED},
                         dear[KINDS] = {1, 2, 254, 0, TAC_BLOCKED};
    uint8_t pairs[KINDS * KINDS];
    for (int i = 0; i < KINDS * KINDS; i++) pairs[i] = (uint8_t)(1 + i % 3);
    const tac_costs_options octile = {sizeof octile, 0, 2, 3, TAC_CORNERS_BOTH_OPEN},
                            steep = {sizeof steep, 0, 300, 1000, TAC_CORNERS_ANY};
    RUN(tac_costs_create_by_kind(board->terrain, one_cost, KINDS, &octile, &made->maps[OCTILE]));
    RUN(tac_costs_create_by_kind(board->terrain, dear, KINDS, &steep, &made->maps[STEEP]));
    RUN(tac_costs_create_by_pair(board->terrain, pairs, KINDS * KINDS, &steep,
                                 &made->maps[STEEP_PAIRS]));
    RUN(tac_costs_set_edge(made->maps[STEEP_PAIRS], (tac_pos){30, 20}, TAC_EAST,
                           tac_edge_adding(254)));
    const tac_link portal = {sizeof portal, .cost = 1, .entry_count = 2,
                             .entries = (const tac_pos[]){{31, 21}, {55, 8}}};
    RUN(tac_costs_create(board->grid, NULL, &made->maps[PORTAL]));
    RUN(tac_costs_set_link(made->maps[PORTAL], &portal));
}

static void make_doors(struct rarities *made, const tac_allocator *allocator) {
    const tac_grid_options options = {sizeof options, 0, allocator};
    RUN(tac_grid_create(144, 128, TAC_SQUARE4, &options, &made->large));
    RUN(tac_costs_create(made->large, NULL, &made->doors));
    for (int32_t y = 20; y < 26; y++)
        RUN(tac_costs_set_edge(made->doors, (tac_pos){20, y}, TAC_EAST,
                               y % 3 ? TAC_EDGE_CLOSED : tac_edge_adding(2)));
}

void make_rarities(struct scenario *scenario) {
    static const tac_sight_rule mist[KINDS] = {{TAC_SIGHT_SUBTRACTS, 1, 0},
                                               {TAC_SIGHT_SUBTRACTS, 1, 0},
                                               {TAC_SIGHT_SUBTRACTS, 1, 0},
                                               {TAC_SIGHT_SUBTRACTS, 1, 0},
                                               {TAC_SIGHT_ENDS, 0, 0}};
    const struct board *board = &scenario->boards[TAC_SQUARE8];
    struct rarities *made = &scenario->rarities;
    const tac_grid_options centred = {sizeof centred, TAC_GRID_CENTRED, scenario->allocator};
    RUN(tac_grid_create(7, 11, TAC_HEX_ODD_Q, &centred, &made->centred));
    RUN(tac_shape_create(board->grid, &(tac_range){2, 4}, 1,
                         TAC_SHAPE_MANHATTAN | TAC_SHAPE_OMIT_OWN_TILES, &made->diamond));
    RUN(tac_shape_create(board->grid, &(tac_range){1, 3}, 1, TAC_SHAPE_CHEBYSHEV, &made->square));
    RUN(tac_sight_create(board->grid, mist, KINDS,
                         &(tac_sight_options){sizeof(tac_sight_options), 0, 12}, &made->mist));
    make_chains(made, board);
    make_odd_maps(made, board);
    make_doors(made, scenario->allocator);
}

void destroy_rarities(const struct rarities *made) {
    tac_grid_destroy(made->centred);
    tac_grid_destroy(made->large);
    tac_costs_destroy(made->doors);
    tac_shape_destroy(made->diamond);
    tac_shape_destroy(made->square);
    tac_sight_destroy(made->mist);
    for (int i = 0; i < CHAINS; i++) tac_chain_destroy(made->chains[i]);
    for (int i = 0; i < ODD_MAPS; i++) tac_costs_destroy(made->maps[i]);
}
