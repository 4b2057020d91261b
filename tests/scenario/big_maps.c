/* The second signature's extra costs. */
#include "parts.h"

static void note_route(struct player *player, const tac_route_query *query, tac_path *path) {
    const int32_t cost = RUN(tac_route_find(player->context, query, path));
    note(player, cost);
    tac_pos at;
    for (uint32_t i = 0; cost >= 0 && tac_path_get(path, i, &at) == TAC_OK; i++)
        note_tile(player, at);
}

void play_extra(struct player *player, const struct board *board, const struct results *own) {
    uint8_t danger[TILES], directions[TILES];
    RUN(tac_threats_danger_map8(own->threats, NULL, 0, danger, sizeof danger, NULL));
    const tac_pos from = random_tile(&player->random), to = random_tile(&player->random);
    const tac_field_query field = {.size = sizeof field,
                                   .costs = board->linked,
                                   .seeds = &to,
                                   .seed_count = 1,
                                   .extra = danger,
                                   .extra_size = sizeof danger};
    RUN(tac_field_compute(player->context, own->field, &field));
    RUN(tac_field_export_directions(own->field, directions, TILES, NULL));
    for (int i = 0; i < TILES; i++) note(player, directions[i]);
    const tac_route_query route = {.size = sizeof route,
                                   .from = from,
                                   .to = to,
                                   .costs = board->walled,
                                   .extra = danger,
                                   .extra_size = sizeof danger};
    note_route(player, &route, own->path);
}
