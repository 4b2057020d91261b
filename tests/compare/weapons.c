/* Armed pieces: the same threat from every kernel on every tier. */
#include "compare.h"

/* Where a piece stands before and after its move. */
struct stands {
    struct twin_piece *twin;
    const uint8_t *starts, *stops;
    const ref_arrival *arrivals;
    bool strikes_from_body;
};

static void add_weapon_area(struct arena *arena, const struct stands *stands,
                            const ref_shape *shape, const uint8_t *anchors, const uint8_t *from,
                            const ref_obstacles *obstacles, ref_window *area) {
    const ref_grid grid = arena->shape;
    const int width = stands->strikes_from_body ? stands->twin->walk.width : 1;
    const int height = stands->strikes_from_body ? stands->twin->walk.height : 1;
    stands->twin->arms[stands->twin->arm_count++] =
        (struct twin_arm){*shape, anchors, from, obstacles};
    uint8_t *firing = ref_allocate(ref_size(grid), 1);
    tac_pos *tiles = ref_allocate(ref_size(grid), sizeof *tiles);
    REF_EACH_TILE(grid, at) {
        if (!ref_has(grid, anchors, at) || (from && !ref_has(grid, from, at))) continue;
        for (int i = 0; i < width * height; i++)
            firing[ref_index(grid, (tac_pos){at.x + i % width, at.y + i / width})] = 1;
    }
    ref_area(grid, shape, tiles, list_bytes(arena, firing, tiles), obstacles, area);
    free(firing);
    free(tiles);
}

/* A threat that needs no walk need not notice an overflow, so these pieces have none. */
static void keep_totals_in_range(struct twin_piece *twin) {
    const uint32_t most = TAC_UNREACHABLE - 1;
    if (twin->piece.budget > most) twin->piece.budget = most;
    if (twin->piece.later_budget > most) twin->piece.later_budget = most;
    if (twin->walk.limit > most) twin->walk.limit = most;
    if (twin->walk.later_budget > most) twin->walk.later_budget = most;
}

static struct stands find_stands(struct arena *arena, ref_search *search, struct twin_piece *twin) {
    const struct expected_reach reach = expect_reach(arena, search, &twin->walk);
    uint8_t *starts = arena_memory(arena, ref_size(arena->shape), 1);
    for (int i = 0; i < twin->walk.seed_count; i++) {
        const int at = ref_index(arena->shape, twin->walk.seeds[i].at);
        starts[at] = reach.stops[at];
    }
    return (struct stands){twin, starts, twin->piece.costs ? reach.stops : starts, reach.arrivals,
                           twin->piece.flags & TAC_PIECE_STRIKES_FROM_BODY};
}

/* Those of some stops where a turn can end with `cost` to spare. */
static const uint8_t *with_budget_left(struct arena *arena, const struct stands *stands,
                                       const uint8_t *stops, uint32_t cost) {
    const tac_piece *piece = &stands->twin->piece;
    const int64_t later = piece->later_budget ? piece->later_budget : piece->budget;
    uint8_t *kept = arena_memory(arena, ref_size(arena->shape), 1);
    for (size_t i = 0; i < ref_size(arena->shape); i++) {
        const ref_arrival arrival = stands->arrivals[i];
        const bool on_arrival = (arrival.turn > 1 ? later : piece->budget) - arrival.cost >= cost;
        const bool after_waiting = arrival.turn < (int64_t)piece->turns && later >= cost;
        kept[i] = stops[i] && (on_arrival || after_waiting);
    }
    return kept;
}

static uint32_t random_weapon_cost(struct dice *dice, const tac_piece *piece) {
    if (!one_in(dice, 5)) return 0;
    return PICK(dice, uint32_t, 1, 1, piece->budget / 3, piece->budget / 3, piece->budget,
                piece->budget + 1, piece->later_budget, UINT32_MAX);
}

/* A plain weapon is a small shape and no sets, as most games' are. */
static tac_weapon random_weapon(struct arena *arena, const struct stands *stands, bool plain,
                                ref_window *area) {
    const struct twin_set none = {NULL, NULL};
    /* Like a ballista, it has few posts and is seldom in reach of one. */
    const bool is_emplaced = one_in(arena->dice, 10);
    plain &= !is_emplaced;
    struct twin_shape shape = plain ? small_shape(arena) : random_shape(arena);
    const struct twin_set from = plain         ? none
                                 : is_emplaced ? random_set(arena, 1)
                                               : optional_set(arena, 80);
    const struct twin_obstacles *past =
        plain || one_in(arena->dice, 2) ? NULL : random_obstacles(arena);
    const bool by_set = past && is_only_opaque(past) && one_in(arena->dice, 2);
    const bool from_start = one_in(arena->dice, 3);
    const uint32_t cost = random_weapon_cost(arena->dice, &stands->twin->piece);
    tac_weapon weapon = {.size = sizeof(tac_weapon),
                         .flags = from_start ? TAC_WEAPON_FROM_START : 0,
                         .shape = shape.shape,
                         .from = from.set,
                         .opaque = by_set ? past->obstacles.opaque : NULL,
                         .obstacles = past && !by_set ? &past->obstacles : NULL,
                         .cost = cost};
    if (one_in(arena->dice, plain ? 16 : 5)) add_targeting(arena, &weapon, &shape.reference);
    add_weapon_area(
        arena, stands, &shape.reference,
        with_budget_left(arena, stands, from_start ? stands->starts : stands->stops, cost),
        from.bytes, reference_obstacles(past), area);
    return weapon;
}

ref_window arm_piece(struct arena *arena, ref_search *search, struct twin_piece *twin) {
    struct dice *dice = arena->dice;
    tac_piece *piece = &twin->piece;
    keep_totals_in_range(twin);
    if (one_in(dice, 12)) {
        piece->costs = NULL;
        piece->budget = 0;
        piece->later_budget = 0;
    }
    if (one_in(dice, 3)) piece->flags |= TAC_PIECE_STRIKES_FROM_BODY;
    const struct stands stands = find_stands(arena, search, twin);
    /* The reference takes long over wide shapes from many stops. */
    const bool plain = !one_in(dice, search->settled_count > 600 ? 16 : 3);
    ref_window area = whole_window(arena);
    if (!one_in(dice, 6)) {
        const struct twin_shape shape = plain ? small_shape(arena) : random_shape(arena);
        piece->shape = shape.shape;
        add_weapon_area(arena, &stands, &shape.reference, stands.stops, NULL, NULL, &area);
    }
    tac_weapon *weapons = arena_memory(arena, MOST_WEAPONS, sizeof *weapons);
    piece->weapons = weapons;
    piece->weapon_count = PICK(dice, uint32_t, 0, 0, 0, 1, 1, 2, 3, plain ? MOST_WEAPONS : 2);
    for (uint32_t i = 0; i < piece->weapon_count; i++)
        weapons[i] = random_weapon(arena, &stands, plain, &area);
    return area;
}

/* Gives the piece the stops or the tiles of another piece's reach. */
static void borrow_from_reach(struct arena *arena, const struct twin_map *map, ref_search *search,
                              struct twin_piece *twin) {
    struct twin_piece lender = random_piece(arena, map);
    keep_totals_in_range(&lender);
    const struct expected_reach expected = expect_reach(arena, search, &lender.walk);
    tac_reach *reach = new_reach(arena);
    tac_context *context = NULL;
    next_context(&context, 0);
    MUST(tac_reach_compute(context, reach, &lender.piece));
    lend_to_piece(arena, twin, set_of_reach(arena, reach, &expected));
}

void compare_weapons(struct dice *dice) {
    struct arena arena;
    if (one_in(dice, 3)) arena_open_roomy(&arena, dice);
    else arena_open(&arena, dice, 1500);
    struct twin_map *map = random_map(&arena);
    ref_search *search = new_search(&arena);
    tac_threats *threats = new_threats(&arena);
    tac_set *area = new_set(&arena);
    uint8_t *struck = arena_memory(&arena, ref_size(arena.shape), 1);
    const int rounds = fewer(2, 1);
    for (int round = 0; round < rounds || (round == rounds && one_in(dice, 3)); round++) {
        struct twin_piece twin =
            one_in(dice, 5) ? piece_near_link(&arena, map) : random_piece(&arena, map);
        if (round == rounds) give_gait(&arena, map, &twin);
        if (one_in(dice, 10)) borrow_from_reach(&arena, map, search, &twin);
        const ref_window expected = arm_piece(&arena, search, &twin);
        REF_EACH_TILE(arena.shape, at)
            struck[ref_index(arena.shape, at)] = ref_window_has(&expected, at);
        EACH_CONTEXT(TAC_METHOD_BUCKETS | TAC_METHOD_BLOCKS | TAC_METHOD_ROW_SHIFTS) {
            MUST(tac_threats_clear(threats));
            MUST(tac_threats_add(context, threats, &twin.piece));
            MUST(tac_threats_area(context, threats, twin.piece.id, area));
            check_set(&arena, area, struck);
            check_set(&arena, tac_threats_zone(threats), struck);
        }
        edit_map(&arena, map, roll(dice, 4));
    }
    arena_close(&arena);
}
