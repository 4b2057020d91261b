/* The second signature's calls that need no map: geometry, and what the library says of itself. */
#include "parts.h"

#include <string.h>

enum { MOST_TILES = 2 * (WIDE + HIGH) };

static void note_hex(struct player *player, tac_topology topology, tac_pos at) {
    tac_axial axial;
    tac_cube cube;
    RUN(tac_hex_to_axial(topology, at, &axial));
    RUN(tac_hex_to_cube(topology, at, &cube));
    RUN(tac_hex_from_axial(topology, (tac_axial){axial.r, axial.q}, &at));
    note_tile(player, at);
    RUN(tac_hex_from_cube(topology, (tac_cube){cube.y, cube.z, cube.x}, &at));
    note_tile(player, at);
}

static void note_geometry(struct player *player, tac_topology topology) {
    const tac_pos from = {-7, -13}, to = random_tile(&player->random);
    tac_pos tiles[MOST_TILES];
    uint32_t count = 0;
    note(player, RUN(tac_distance(topology, from, to)));
    RUN(tac_step(topology, from, topology == TAC_SQUARE4 ? TAC_SOUTH : TAC_NORTH_WEST, tiles));
    note_tile(player, *tiles);
    RUN(tac_ring(topology, from, 3, tiles, MOST_TILES, &count));
    note_list(player, tiles, count);
    for (int32_t halves = TAC_LINE_HALVES_UP; halves <= TAC_LINE_HALVES_DOWN; halves++) {
        RUN(tac_line(topology, from, (tac_pos){5, -7}, halves, tiles, MOST_TILES, &count));
        note_list(player, tiles, count);
    }
    if (topology > TAC_SQUARE8) note_hex(player, topology, from);
}

static void note_centred_grid(struct player *player, const tac_grid *grid) {
    tac_pos tiles[MOST_TILES];
    uint32_t count = 0;
    note(player, RUN(tac_grid_height(grid)));
    note(player, RUN(tac_grid_topology(grid)));
    RUN(tac_grid_from_centred(grid, (tac_pos){-2, 3}, &tiles[0]));
    RUN(tac_grid_to_centred(grid, (tac_pos){1, 2}, &tiles[1]));
    note_list(player, tiles, 2);
    RUN(tac_grid_edge(grid, tiles, MOST_TILES, &count));
    note_list(player, tiles, count);
}

/* These answers vary with the release or the tier, so it notes what holds of them all. */
static void note_library(struct player *player) {
    note(player, tac_version() == TAC_VERSION);
    note(player, strcmp(tac_tier_name(tac_context_tier(player->context)), "best") != 0);
    note(player, tac_context_take_methods(player->context) > 0);
    note(player, tac_context_take_methods(player->context));
    note(player, strcmp(tac_status_message(TAC_ERR_NULL), tac_status_message(TAC_OK)) != 0);
    note(player, strcmp(tac_verdict_message(TAC_VERDICT_UNSEEN),
                        tac_verdict_message(TAC_VERDICT_ALLOWED)) != 0);
}

void play_plane(struct player *player) {
    for (tac_topology topology = 0; topology < FLAT_BOARDS; topology++)
        note_geometry(player, topology);
    note_centred_grid(player, player->scenario->rarities.centred);
    note_library(player);
}
