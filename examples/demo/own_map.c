/* The built-in map: its ground as text, and the walls and links that text cannot hold. */
#include "demo.h"

static const char own_map[] =
    "square 24 11\n"
    " 1  1  1  1  1  1  3  3  1  1  1  1  1 -1  1  1  1  1  1  1  1  1  1  1\n"
    " 1  1 -1 -1  1  1  3  3  1  1  1  1  1 -1  1  1  1  1  3  3  1  1  1  1\n"
    " 1  1 -1 -1  1  1  1  1  1  1  1  1  1 -1  1  1  1  1  3  3  1  1  1  1\n"
    " 1  1  1  1  1  1  1 -1 -1  1  1  1  1  1  1  1  1  1  1  1  1  1  1  1\n"
    " 1  1  1  1  1  1  1 -1 -1  1  1  1  3  3  3  1  1  1  1  1  1  1  1  1\n"
    " 1  1  1  1  1  1  1  1  1  1  1  1  3  3  3  1  1  1  1 -1 -1  1  1  1\n"
    " 1  1  1  3  3  1  1  1  1  1  1  1  1  1  3  1  1  1  1 -1 -1  1  1  1\n"
    " 1  1  1  3  3  3  1  1  1 -1 -1  1  1  1  1  1  1  1  1  1  1  1  1  1\n"
    " 1  1  1  1  3  1  1  1  1 -1 -1  1  1  1  1  1 -1  1  1  1  1  1  1  1\n"
    " 1  1  1  1  1  1  1  1  1  1  1  1  1  1  1  1 -1  1  1  1  3  3  1  1\n"
    " 1  1  1  1  1  1 -1 -1  1  1  1  1  1  1  1  1 -1  1  1  1  3  3  1  1\n";

/* Each runs along one side of some tiles: the east side downward, or the south side rightward. */
static const struct {
    tac_pos first;
    tac_direction side;
    int length;
} own_walls[] = {{{4, 0}, TAC_EAST, 2},
                 {{0, 3}, TAC_SOUTH, 4},
                 {{0, 7}, TAC_SOUTH, 3},
                 {{2, 8}, TAC_EAST, 3},
                 {{13, 7}, TAC_SOUTH, 3}};

static const tac_pos own_links[][2] = {{{4, 2}, {22, 7}}, {{1, 9}, {7, 6}}};

bool parse_own_map(struct map *map, struct map_error *error) {
    return map_parse("the demo's map", own_map, sizeof own_map - 1, NULL, map, error);
}

void furnish_own_map(tac_costs *costs, struct picture *picture) {
    for (size_t i = 0; i < sizeof own_walls / sizeof *own_walls; i++) {
        const tac_direction side = own_walls[i].side;
        tac_pos at = own_walls[i].first;
        for (int k = 0; k < own_walls[i].length; k++) {
            must(tac_costs_set_edge(costs, at, side, TAC_EDGE_CLOSED | TAC_EDGE_BOTH_WAYS));
            picture->tiles[at.y][at.x].wall_east |= side == TAC_EAST;
            picture->tiles[at.y][at.x].wall_south |= side == TAC_SOUTH;
            must(tac_step(TAC_SQUARE4, at, side == TAC_EAST ? TAC_SOUTH : TAC_EAST, &at));
        }
    }
    for (uint32_t id = 0; id < sizeof own_links / sizeof *own_links; id++) {
        const tac_pos *ends = own_links[id];
        const tac_link link = {
            .size = sizeof link, .id = id, .cost = 1, .entries = ends, .entry_count = 2};
        must(tac_costs_set_link(costs, &link));
        for (int end = 0; end < 2; end++)
            picture->tiles[ends[end].y][ends[end].x].link = (int)id + 1;
    }
    picture->is_furnished = true;
}
