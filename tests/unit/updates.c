/* Changes at the very edge of what concerns a threat, which random cases seldom make. */
#include "unit.h"

enum { SIDE = 17 };

static const tac_pos MIDDLE = {SIDE / 2, SIDE / 2};

static struct table table;

static void open_updates(tac_topology topology, const tac_costs_options *options) {
    table_open(&table, SIDE, SIDE, topology, options);
    table.piece.at = MIDDLE;
    table.piece.budget = 2;
    table.piece.blocked = table.set;
}

/* Updates the side, which must then strike what its pieces would anew. */
static void expect_update(const tac_piece *pieces, uint32_t count, const tac_pos *changed) {
    tac_threats *fresh = NULL;
    TRUE(tac_threats_update(table.context, table.threats, pieces, count, 0, changed,
                            changed != NULL) >= 0);
    OK(tac_threats_create(table.grid, &fresh));
    OK(tac_threats_add_all(table.context, fresh, pieces, count, 0));
    EQ(tac_set_equals(tac_threats_zone(table.threats), tac_threats_zone(fresh)), 1);
    tac_threats_destroy(fresh);
}

/* Puts each tile in the table's set or out of it, and back, and closes the table. */
static void flip_each_tile(void) {
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    for (int32_t i = 0; i < 2 * SIDE * SIDE; i++) {
        const tac_pos at = {i / 2 % SIDE, i / 2 / SIDE};
        OK((tac_set_contains(table.set, at) ? tac_set_remove : tac_set_add)(table.set, at));
        expect_update(&table.piece, 1, &at);
    }
    table_close(&table);
}

Test(updates, see_any_tile_on_each_topology) {
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++) {
        open_updates(topology, NULL);
        flip_each_tile();
    }
}

Test(updates, see_as_far_as_cheap_diagonals_lead) {
    open_updates(TAC_SQUARE8, &(tac_costs_options){sizeof(tac_costs_options), .straight = 3});
    table.piece.budget = 4;
    flip_each_tile();
}

Test(updates, see_the_far_end_of_a_footprint) {
    for (int tall = 0; tall < 2; tall++) {
        open_updates(TAC_SQUARE4, NULL);
        *(tall ? &table.piece.height : &table.piece.width) = 4;
        flip_each_tile();
    }
}

/* The target is behind a pillar, and its way to lean out lies past the weapon's range. */
Test(updates, see_where_a_target_leans_to) {
    open_updates(TAC_SQUARE4, NULL);
    const tac_obstacles obstacles = {sizeof obstacles, TAC_OBSTACLES_LEAN, .opaque = table.set};
    const tac_weapon gun = {sizeof gun, .shape = table.shape, .obstacles = &obstacles};
    OK(tac_set_add(table.set, (tac_pos){MIDDLE.x + 1, MIDDLE.y}));
    OK(tac_set_add(table.set, (tac_pos){MIDDLE.x, MIDDLE.y - 1}));
    OK(tac_set_add(table.set, (tac_pos){MIDDLE.x, MIDDLE.y + 1}));
    OK(tac_set_add(table.set, (tac_pos){MIDDLE.x + 2, MIDDLE.y - 1}));
    table.piece = (tac_piece){sizeof(tac_piece), .at = MIDDLE, .weapons = &gun, .weapon_count = 1};
    flip_each_tile();
}

Test(updates, see_the_last_free_step_go) {
    open_updates(TAC_SQUARE4, NULL);
    const tac_pos ice = {MIDDLE.x + 3, MIDDLE.y};
    OK(tac_costs_set(table.costs, ice, 0));
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    OK(tac_costs_set(table.costs, ice, 1));
    expect_update(&table.piece, 1, NULL);
    table_close(&table);
}

Test(updates, see_every_tile_that_a_large_piece_leaves) {
    for (int tall = 0; tall < 2; tall++) {
        open_updates(TAC_SQUARE4, NULL);
        tac_piece pieces[] = {table.piece, {sizeof(tac_piece), .id = 1, .at = MIDDLE}};
        *(tall ? &pieces[1].height : &pieces[1].width) = 7;
        *(tall ? &pieces[1].at.y : &pieces[1].at.x) -= 7;
        pieces[1].costs = table.costs;
        OK(tac_set_add(table.set, (tac_pos){MIDDLE.x - !tall, MIDDLE.y - tall}));
        OK(tac_threats_add_all(table.context, table.threats, pieces, 2, 0));
        OK(tac_set_clear(table.set));
        pieces[1].at = (tac_pos){0, 0};
        expect_update(pieces, 2, NULL);
        table_close(&table);
    }
}

Test(updates, keep_the_last_of_a_piece_that_is_given_twice) {
    open_updates(TAC_SQUARE4, NULL);
    OK(tac_threats_add(table.context, table.threats, &table.piece));
    tac_piece twice[] = {table.piece, table.piece};
    twice[0].at = (tac_pos){0, 0};
    twice[1].at = (tac_pos){SIDE - 1, SIDE - 1};
    EQ(tac_threats_update(table.context, table.threats, twice, 2, 0, NULL, 0), 2);
    expect_update(&twice[1], 1, NULL);
    table_close(&table);
}

Test(updates, keep_apart_the_weapons_of_pieces_that_have_many) {
    enum { WEAPONS = 20 };
    open_updates(TAC_SQUARE4, NULL);
    tac_weapon weapons[2][WEAPONS];
    tac_piece pieces[2];
    for (uint32_t id = 0; id < 2; id++) {
        for (int i = 0; i < WEAPONS; i++)
            weapons[id][i] = (tac_weapon){sizeof(tac_weapon), .shape = table.shape,
                                          .from = id ? table.set : NULL, .opaque = table.set};
        pieces[id] = (tac_piece){sizeof(tac_piece), .id = id, .weapons = weapons[id],
                                 .weapon_count = WEAPONS};
    }
    OK(tac_threats_add_all(table.context, table.threats, pieces, 2, 0));
    pieces[0].at = MIDDLE;
    expect_update(pieces, 2, NULL);
    table_close(&table);
}

/* The first import is told from no edit at all, and a third plane from the two that are logged. */
Test(updates, see_each_plane_of_heights_change_alone) {
    static uint8_t cells[SIDE][SIDE];
    const tac_pos beside = {MIDDLE.x + 1, MIDDLE.y};
    cells[beside.y][beside.x] = 9;
    for (int change = 0; change < 6; change++) {
        open_updates(TAC_SQUARE4, NULL);
        tac_heights *planes[3];
        for (int i = 0; i < 3; i++) OK(tac_heights_create(table.grid, &planes[i]));
        const tac_obstacles hills = {sizeof hills, .heights = planes[1], .tops = planes[2]};
        const tac_weapon bow = {sizeof bow, TAC_WEAPON_LIMITS_ABOVE, table.shape,
                                .obstacles = &hills, .heights = planes[0]};
        const tac_piece archer = {sizeof archer, .at = MIDDLE, .weapons = &bow, .weapon_count = 1};
        OK(tac_threats_add(table.context, table.threats, &archer));
        OK(change % 2 ? tac_heights_set(planes[change / 2], beside, 9)
                      : tac_heights_import(planes[change / 2], *cells, sizeof cells, NULL));
        EQ(tac_threats_update(table.context, table.threats, &archer, 1, 0, NULL, 0), 1);
        for (int i = 0; i < 3; i++) tac_heights_destroy(planes[i]);
        table_close(&table);
    }
}

/* Two pieces that have moved, and read their own side's zone as the set of some number. */
static void move_by_own_zone(tac_threats *side, int role, bool at_once) {
    const tac_set *sets[7] = {0};
    tac_weapon weapon = {sizeof weapon, .shape = table.shape};
    tac_piece pieces[2];
    for (uint32_t id = 0; id < 2; id++) {
        pieces[id] = (tac_piece){sizeof(tac_piece),
                                 .id = id,
                                 .budget = 2,
                                 .at = {4 + 8 * (int32_t)id, 8},
                                 .costs = table.piece.costs,
                                 .weapons = &weapon,
                                 .weapon_count = 1};
        OK(tac_threats_add(table.context, side, &pieces[id]));
    }
    sets[role] = tac_threats_zone(side);
    weapon.from = sets[5];
    weapon.opaque = sets[6];

    for (tac_piece *piece = pieces; piece < pieces + 2; piece++) {
        piece->at.y += 2;
        piece->blocked = sets[0];
        piece->no_stop = sets[1];
        piece->starts = sets[2];
        piece->halts = sets[3];
        piece->guards = sets[4];
        if (!at_once) OK(tac_threats_replace(table.context, side, piece));
    }
    if (at_once) EQ(tac_threats_update(table.context, side, pieces, 2, 0, NULL, 0), 2);
}

Test(updates, show_a_piece_the_whole_zone_of_its_own_side) {
    for (int role = 0; role < 7; role++) {
        open_updates(TAC_SQUARE8, NULL);
        tac_threats *in_turn = NULL;
        OK(tac_threats_create(table.grid, &in_turn));
        move_by_own_zone(in_turn, role, false);
        move_by_own_zone(table.threats, role, true);
        EQ(tac_set_equals(tac_threats_zone(table.threats), tac_threats_zone(in_turn)), 1);
        tac_threats_destroy(in_turn);
        table_close(&table);
    }
}
