/* The second signature's extra costs, owners, regions and atlases. */
#include "parts.h"

static void play_extra(struct player *player, const struct board *board,
                       const struct results *own) {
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

/* Each of its cells is an allocation, and the scenario is played again for each that can fail. */
void make_atlas(struct board *board, tac_context *context) {
    if (tac_grid_topology(board->grid) != TAC_SQUARE8) return;
    RUN(tac_atlas_create(board->grid, &board->atlas));
    RUN(tac_atlas_update(context, board->atlas, board->walled));
}

static void play_atlas(struct player *player, const struct board *board,
                       const struct results *own) {
    /* Too few to be a crowd, which the atlas would leave alone. */
    RUN(tac_set_clear(own->set));
    for (int32_t i = 0; i < 12; i++) RUN(tac_set_add(own->set, (tac_pos){WIDE / 2, 16 + i}));
    for (int32_t i = 0; i < 4; i++) {
        const tac_route_query route = {.size = sizeof route,
                                       .from = {2, 11 * i},
                                       .to = {WIDE - 3, HIGH - 1 - 13 * i},
                                       .range = (uint32_t)i / 2,
                                       .costs = board->walled,
                                       .blocked = i % 2 ? own->set : NULL,
                                       .atlas = board->atlas};
        note_route(player, &route, own->path);
    }
}

static void play_owners(struct player *player, const struct board *board,
                        const struct results *own) {
    enum { SEEDS = 9 };
    tac_pos seeds[SEEDS];
    int32_t owners[TILES];
    for (int i = 0; i < SEEDS; i++) seeds[i] = random_tile(&player->random);
    const tac_field_query query = {.size = sizeof query,
                                   .flags = TAC_FIELD_OWNERS | TAC_FIELD_OCCUPIED,
                                   .costs = board->linked,
                                   .blocked = board->enemies,
                                   .seeds = seeds,
                                   .seed_count = SEEDS};
    RUN(tac_field_compute(player->context, own->field, &query));
    RUN(tac_field_export_owners(own->field, owners, sizeof owners, NULL));
    for (int i = 0; i < TILES; i++) note(player, owners[i]);
    note(player, RUN(tac_field_owner(own->field, random_tile(&player->random))));
}

/* The regions are made, and then mended. */
static void play_regions(struct player *player, const struct board *board,
                         const struct results *own) {
    for (int i = 0; i < 2; i++) {
        const tac_regions_query query = {
            .size = sizeof query, .costs = board->walled, .blocked = i ? board->control : NULL};
        int32_t numbers[TILES];
        RUN(tac_regions_update(player->context, own->regions, &query));
        RUN(tac_regions_export(own->regions, numbers, sizeof numbers, NULL));
        for (int tile = 0; tile < TILES; tile++) note(player, numbers[tile]);
        const uint32_t last = (uint32_t)RUN(tac_regions_count(own->regions));
        note(player, RUN(tac_regions_size(own->regions, last)));
        RUN(tac_regions_tiles(own->regions, last, own->set));
        note_set(player, own->set);
        const tac_route_query route = {.size = sizeof route,
                                       .from = random_tile(&player->random),
                                       .goals = own->set,
                                       .costs = query.costs,
                                       .blocked = query.blocked,
                                       .regions = own->regions};
        note_route(player, &route, own->path);
        note(player, RUN(tac_regions_get(own->regions, route.from)));
        note(player, RUN(tac_regions_joined(own->regions, route.from, (tac_pos){1, 1})));
    }
}

void play_big_maps(struct player *player, const struct board *board, const struct results *own) {
    play_extra(player, board, own);
    if (board->atlas) play_atlas(player, board, own);
    if (!own->regions) return;
    play_owners(player, board, own);
    play_regions(player, board, own);
}
