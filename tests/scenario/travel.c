/* The second signature's paths with jumps and turns. */
#include "parts.h"

/* Takes the path through each form that can hold a jump. */
static void note_forms(struct player *player, tac_path *path) {
    tac_pos tiles[TILES], origin = {0, 0};
    uint8_t bytes[TILES];
    uint32_t count = 0, exit_count = 0;
    RUN(tac_path_list(path, tiles, TILES, &count));
    RUN(tac_path_assign_with_jumps(path, tiles, count));
    RUN(tac_path_condense(path, &origin, bytes, TILES, &count));
    RUN(tac_path_exits(path, tiles, TILES, &exit_count));
    RUN(tac_path_expand_with_jumps(path, origin, bytes, count, tiles, exit_count));
    RUN(tac_path_save(path, bytes, TILES, &count));
    for (uint32_t i = 0; i < count; i++) note(player, bytes[i]);
    RUN(tac_path_load(path, bytes, count));
    note(player, exit_count);
}

void play_marches(struct player *player, const struct board *board, const struct results *own) {
    for (int i = 0; i < 3; i++) {
        const tac_piece piece = {.size = sizeof piece,
                                 .at = random_tile(&player->random),
                                 .budget = 4,
                                 .turns = 3,
                                 .costs = board->linked,
                                 .no_stop = board->allies};
        const tac_route_query route = {.size = sizeof route,
                                       .from = piece.at,
                                       .to = random_tile(&player->random),
                                       .costs = piece.costs};
        if (RUN(tac_route_find(player->context, &route, own->path)) < 0) continue;
        note_forms(player, own->path);
        RUN(tac_path_cut_to_stop(own->path, &piece));
        note_tiles(player, own->path);
        uint32_t ends[3], turns = 0;
        RUN(tac_path_turn_ends(own->path, ends, 3, &turns));
        for (uint32_t turn = 0; turn < turns; turn++) note(player, ends[turn]);
    }
}
