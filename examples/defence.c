/* A few rounds of a hex defence game. Scouts report where raiders will land, the defender builds
 * towers where it can see, and filter chains choose every move. */
#include "example.h"

enum { SIDE = 15, ROUNDS = 6, RAIDERS = 4, MOVE = 3, SIGHT = 4, TOWER_PRICE = 3 };
enum { FIELD, FOREST, HILL, MOUNTAIN, KINDS };

static const tac_pos base = {SIDE / 2, SIDE / 2};

static struct {
    tac_random random;
    tac_context *context;
    tac_grid *grid;
    tac_terrain *terrain;
    tac_costs *costs;
    tac_sight *sight;
    tac_shape *spear;
    tac_scouts *scouts;
    tac_threats *forecast;
    tac_reach *reach;
    tac_field *to_base;
    tac_set *occupied, *raiders, *visible, *tiles;
    tac_chain *build, *advance, *shoot;
    tac_eye towers[ROUNDS + 1];
    uint32_t tower_count;
    int64_t funds;
} game;

static void set_up_map(void) {
    static const uint8_t steps[KINDS] = {1, 2, 2, TAC_BLOCKED};
    static const tac_sight_rule rules[KINDS] = {{.amount = 1},
                                                {.amount = 3},
                                                {.effect = TAC_SIGHT_HALVES, .bonus = 1},
                                                {.effect = TAC_SIGHT_ENDS}};
    must(tac_context_create(NULL, &game.context));
    must(tac_grid_create(SIDE, SIDE, TAC_HEX_ODD_Q, NULL, &game.grid));
    must(tac_terrain_create(game.grid, KINDS, &game.terrain));
    must(tac_costs_create_by_kind(game.terrain, steps, KINDS, NULL, &game.costs));
    must(tac_sight_create(game.grid, rules, KINDS, NULL, &game.sight));
    must(tac_shape_create(game.grid, &(tac_range){1, 1}, 1, 0, &game.spear));
    for (int i = 0; i < 40; i++) {
        const int tile = tac_random_below(&game.random, (SIDE - 2) * (SIDE - 2));
        must(tac_terrain_set(game.terrain, (tac_pos){1 + tile % (SIDE - 2), 1 + tile / (SIDE - 2)},
                             FOREST + (uint32_t)i % 3));
    }
    must(tac_terrain_set(game.terrain, base, HILL));
    must(tac_field_create(game.grid, &game.to_base));
    must(tac_field_compute(game.context, game.to_base,
                           &(tac_field_query){.size = sizeof(tac_field_query),
                                              .costs = game.costs,
                                              .seeds = &base,
                                              .seed_count = 1}));
}

static void set_up_sides(void) {
    tac_set **sets[] = {&game.occupied, &game.raiders, &game.visible, &game.tiles};
    for (int i = 0; i < 4; i++) must(tac_set_create(game.grid, sets[i]));
    must(tac_reach_create(game.grid, &game.reach));
    must(tac_threats_create(game.grid, &game.forecast));
    must(tac_set_add(game.occupied, base));
    game.towers[game.tower_count++] = (tac_eye){base, SIGHT};

    tac_pos edge[4 * SIDE];
    uint32_t length;
    must(tac_grid_edge(game.grid, edge, 4 * SIDE, &length));
    must(tac_scouts_create(game.grid,
                           &(tac_scouts_options){.size = sizeof(tac_scouts_options),
                                                 .kind_quality = 50,
                                                 .aside_chance = 20},
                           &game.scouts));
    for (uint32_t id = 0; id < RAIDERS; id++)
        must(tac_scouts_add(
            game.scouts,
            &(tac_arrival){id, id + 2, 1, edge[tac_random_below(&game.random, (int32_t)length)]}));

    /* The chains borrow these sets, and so see them as they are at each choice. */
    const tac_filter build[] = {
        {.size = sizeof(tac_filter),
         .rule = TAC_FILTER_OUTSIDE,
         .set = tac_threats_zone(game.forecast)},
        {.size = sizeof(tac_filter),
         .rule = TAC_FILTER_KINDS,
         .terrain = game.terrain,
         .kinds = (const uint8_t[]){FIELD, HILL},
         .kind_count = 2},
        {.size = sizeof(tac_filter),
         .rule = TAC_FILTER_NEAREST,
         .set = tac_threats_zone(game.forecast)},
    };
    const tac_filter advance[] = {
        {.size = sizeof(tac_filter), .rule = TAC_FILTER_LOWEST, .field = game.to_base},
        {.size = sizeof(tac_filter), .rule = TAC_FILTER_OUTSIDE, .set = game.visible},
    };
    must(tac_chain_create(game.grid, build, 3, 0, &game.build));
    must(tac_chain_create(game.grid, advance, 2, 0, &game.advance));
    must(tac_chain_create(game.grid, advance, 1, 0, &game.shoot));
}

/* A report's tiles are a piece's starts, which gives the danger zone of a raider yet to land. */
static void scout(uint32_t round) {
    must(tac_scouts_observe(game.scouts, round + 1, (const uint8_t[]){80, 30}, 2, &game.random));
    must(tac_threats_clear(game.forecast));
    for (uint32_t ahead = 1; ahead <= 2; ahead++) {
        tac_report report;
        uint32_t count;
        must(tac_scouts_reports(game.scouts, round + ahead, &report, 1, &count));
        if (!count) continue;
        must(tac_scouts_tiles(game.scouts, report.id, game.tiles));
        must(tac_threats_add(game.context, game.forecast,
                             &(tac_piece){.size = sizeof(tac_piece),
                                          .id = report.id,
                                          .starts = game.tiles,
                                          .budget = MOVE,
                                          .costs = game.costs,
                                          .shape = game.spear}));
        printf("  Scouts: %s lands in round %u, on one of %d tiles\n",
               report.kind == TAC_UNKNOWN_KIND ? "something" : "a raider", report.round,
               tac_set_count(game.tiles));
    }
}

static void build_tower(void) {
    const tac_placing tower = {.size = sizeof tower,
                               .side_role = TAC_ROLE_DEFENDER,
                               .piece_role = TAC_ROLE_DEFENDER,
                               .funds = game.funds,
                               .price = TOWER_PRICE,
                               .occupied = game.occupied,
                               .visible = game.visible};
    tac_pos at;
    must(tac_sight_visible(game.context, game.sight, game.terrain, game.towers, game.tower_count,
                           game.visible));
    must(tac_placing_tiles(&tower, game.tiles));
    if (tac_chain_choose(game.context, game.build, game.tiles, &game.random, &at) ==
        TAC_ERR_EMPTY) {
        printf("  No tower: %s\n",
               tac_verdict_message(tac_placing_check(&tower, (tac_pos){base.x + 1, base.y + 1})));
        return;
    }
    must(tac_set_add(game.occupied, at));
    game.towers[game.tower_count++] = (tac_eye){at, SIGHT}, game.funds -= TOWER_PRICE;
    printf("  A tower goes up at (%d, %d)\n", at.x, at.y);
}

static void move_raiders(uint32_t round) {
    tac_pos raiders[RAIDERS], to;
    uint32_t count;
    tac_arrival arrival;
    const int32_t aside = tac_scouts_arrive(game.scouts, round - 2, &game.random, &arrival);
    if (aside >= 0)
        must(tac_set_add(game.raiders, arrival.at)),
            printf("  A raider %s at (%d, %d)\n", aside ? "turns aside and lands" : "lands",
                   arrival.at.x, arrival.at.y);
    must(tac_set_list(game.raiders, raiders, RAIDERS, &count));
    for (uint32_t i = 0; i < count; i++) {
        must(tac_reach_compute(game.context, game.reach,
                               &(tac_piece){.size = sizeof(tac_piece),
                                            .at = raiders[i],
                                            .budget = MOVE,
                                            .costs = game.costs,
                                            .blocked = game.occupied}));
        must(tac_chain_choose(game.context, game.advance, tac_reach_stops(game.reach), &game.random,
                              &to));
        must(tac_set_remove(game.raiders, raiders[i])),
            must(tac_set_remove(game.occupied, raiders[i]));
        must(tac_set_add(game.raiders, to)), must(tac_set_add(game.occupied, to));
        printf("  A raider moves to (%d, %d)\n", to.x, to.y);
    }
}

/* The towers' range is spent like sight. They shoot the raider nearest the base. */
static void shoot(void) {
    tac_pos target;
    must(tac_sight_visible(game.context, game.sight, game.terrain, game.towers, game.tower_count,
                           game.tiles));
    must(tac_set_intersect(game.tiles, game.raiders));
    if (tac_chain_choose(game.context, game.shoot, game.tiles, &game.random, &target) ==
        TAC_ERR_EMPTY)
        return;
    must(tac_set_remove(game.raiders, target)), must(tac_set_remove(game.occupied, target));
    printf("  The towers shoot the raider at (%d, %d)\n", target.x, target.y);
}

int main(int argc, char **argv) {
    game.random.state = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    set_up_map();
    set_up_sides();
    for (uint32_t round = 1; round <= ROUNDS; round++) {
        printf("Round %u\n", round);
        game.funds += 2;
        scout(round);
        build_tower();
        move_raiders(round);
        shoot();
    }
    printf("Raiders left: %d\n", tac_set_count(game.raiders));
    tac_chain_destroy(game.build), tac_chain_destroy(game.advance), tac_chain_destroy(game.shoot);
    tac_set_destroy(game.occupied), tac_set_destroy(game.raiders), tac_set_destroy(game.visible),
        tac_set_destroy(game.tiles);
    tac_field_destroy(game.to_base), tac_reach_destroy(game.reach),
        tac_threats_destroy(game.forecast), tac_scouts_destroy(game.scouts);
    tac_shape_destroy(game.spear), tac_sight_destroy(game.sight), tac_costs_destroy(game.costs),
        tac_terrain_destroy(game.terrain);
    tac_grid_destroy(game.grid), tac_context_destroy(game.context);
    return 0;
}
