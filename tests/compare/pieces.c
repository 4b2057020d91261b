/* Random pieces, each made twice, and what the reference says they reach. */
#include "compare.h"

/* Either side of where kernels end: in steps of the common costs, and in 8, 16 and 32 bits. */
static uint32_t random_budget(struct dice *dice, const struct twin_map *map) {
    const uint32_t unit = (uint32_t)(map->unit * map->map.straight);
    if (one_in(dice, unit > 250 ? 3 : 24))
        return PICK(dice, uint32_t, 65533, 65534, 65532, 65535, 65536);
    if (one_in(dice, unit > 1 ? 6 : 16)) return PICK(dice, uint32_t, 253, 254, 252, 255, 256, 300);
    if (one_in(dice, 24)) return PICK(dice, uint32_t, INT32_MAX - 1, INT32_MAX, UINT32_MAX);
    if (one_in(dice, 12)) return (uint32_t)roll(dice, 100);
    const int steps = one_in(dice, 2)
                          ? PICK(dice, int, 7, 8, 9, 14, 15, 15, 16, 17, 30, 31, 31, 32, 33, 62, 63)
                          : roll(dice, 8);
    return (uint32_t)steps * unit + (one_in(dice, 3) ? (uint32_t)roll(dice, (int)unit) : 0);
}

static void set_starts(struct arena *arena, struct twin_piece *twin, struct lent_set starts) {
    ref_seed *seeds = arena_memory(arena, starts.set ? ref_size(arena->shape) : 1, sizeof *seeds);
    twin->piece.starts = starts.set;
    twin->walk.seeds = seeds;
    twin->walk.seed_count = 0;
    REF_EACH_TILE(arena->shape, at)
        if (starts.set ? ref_has(arena->shape, starts.bytes, at)
                       : ref_same(at, ref_wrap(arena->shape, twin->piece.at)))
            seeds[twin->walk.seed_count++].at = at;
}

static bool has_footprint(const struct twin_piece *twin) {
    return twin->walk.width > 1 || twin->walk.height > 1;
}

enum role { STARTS, BLOCKED, NO_STOP, HALTS, GUARDS, ROLES };

static void give_set(struct arena *arena, struct twin_piece *twin, enum role role,
                     struct lent_set lent) {
    const tac_set **sets[ROLES] = {NULL, &twin->piece.blocked, &twin->piece.no_stop,
                                   &twin->piece.halts, &twin->piece.guards};
    const uint8_t **bytes[ROLES] = {NULL, &twin->walk.blocked, &twin->walk.no_stop,
                                    &twin->walk.halts, &twin->walk.guards};
    if (role == STARTS) {
        set_starts(arena, twin, lent);
    } else if (role != GUARDS || !has_footprint(twin)) {
        *sets[role] = lent.set;
        *bytes[role] = lent.bytes;
    }
}

void lend_to_piece(struct arena *arena, struct twin_piece *twin, struct lent_set lent) {
    give_set(arena, twin, one_in(arena->dice, 2) ? (enum role)roll(arena->dice, ROLES) : STARTS,
             lent);
}

static void give_random_sets(struct arena *arena, struct twin_piece *twin) {
    static const struct {
        int odds, most_percent;
    } roles[ROLES] = {{8, 4}, {2, 15}, {2, 30}, {3, 20}, {6, 15}};
    set_starts(arena, twin, (struct lent_set){NULL, NULL});
    for (int role = 0; role < ROLES; role++) {
        if (!one_in(arena->dice, roles[role].odds)) continue;
        const struct twin_set set = random_set(arena, roles[role].most_percent);
        give_set(arena, twin, (enum role)role, (struct lent_set){set.bytes, set.set});
    }
}

void random_footprint(struct arena *arena, const struct twin_map *map, uint32_t *width,
                      uint32_t *height) {
    if (ref_is_hex(arena->shape.topology) || map->map.pairs || map->map.link_count ||
        !one_in(arena->dice, 4))
        return;
    *width = PICK(arena->dice, uint32_t, 2, 1, 2, 2, 3, 5, TAC_MAX_FOOTPRINT);
    *height = PICK(arena->dice, uint32_t, 2, 1, 2, 2, 3, 0, TAC_MAX_FOOTPRINT);
    if (arena->shape.wraps_x && (int)*width >= arena->shape.width)
        *width = (uint32_t)arena->shape.width - 1;
    if (arena->shape.wraps_y && (int)*height >= arena->shape.height)
        *height = (uint32_t)arena->shape.height - 1;
}

static struct twin_piece twin_of(struct arena *arena, const struct twin_map *map, tac_piece piece) {
    struct twin_piece twin = {
        .piece = piece,
        .walk = {.map = &map->map,
                 .limit = piece.budget,
                 .is_piece = true,
                 .width = piece.width ? (int)piece.width : 1,
                 .height = piece.height ? (int)piece.height : 1,
                 .overspends = piece.flags & TAC_PIECE_OVERSPENDS,
                 .turns = (int)piece.turns,
                 .later_budget = piece.later_budget ? piece.later_budget : piece.budget}};
    give_random_sets(arena, &twin);
    return twin;
}

struct twin_piece random_piece(struct arena *arena, const struct twin_map *map) {
    struct dice *dice = arena->dice;
    tac_piece piece = {.size = sizeof piece, .costs = map->costs};
    piece.at = one_in(dice, 3) ? any_tile(arena) : map_tile(arena, map, 100);
    piece.budget = random_budget(dice, map);
    if (one_in(dice, 6)) piece.flags = TAC_PIECE_OVERSPENDS;
    if (one_in(dice, 5)) piece.turns = (uint32_t)fewer(PICK(dice, int, 2, 2, 2, 3, 1, 5, 9), 3);
    if (piece.turns && one_in(dice, 2)) piece.later_budget = random_budget(dice, map);
    random_footprint(arena, map, &piece.width, &piece.height);
    return twin_of(arena, map, piece);
}

struct twin_piece piece_near_link(struct arena *arena, struct twin_map *map) {
    struct dice *dice = arena->dice;
    set_random_link(arena, map);
    const tac_pos entry = map->links[noise(dice, map->map.link_count)].entries[0];
    tac_piece piece = {.size = sizeof piece, .costs = map->costs};
    piece.at = (tac_pos){entry.x + roll(dice, 3) - 1, entry.y + roll(dice, 3) - 1};
    piece.budget = (uint32_t)((1 + roll(dice, 7)) * map->unit * map->map.straight);
    return twin_of(arena, map, piece);
}

struct expected_reach expect_reach(struct arena *arena, ref_search *search, const ref_walk *walk) {
    const size_t size = ref_size(arena->shape);
    struct expected_reach expected = {.search = search, .walk = walk};
    expected.arrivals = arena_memory(arena, size, sizeof *expected.arrivals);
    expected.tiles = arena_memory(arena, size, 1);
    expected.stops = arena_memory(arena, size, 1);
    ref_reach_in_turns(search, walk, expected.arrivals);
    expected.overflowed = search->overflowed;
    for (int at = 0; at < (int)size; at++) {
        expected.tiles[at] = expected.arrivals[at].turn > 0;
        expected.stops[at] = expected.tiles[at] && !ref_meets(search, walk, walk->no_stop, at);
    }
    return expected;
}

struct lent_set set_of_reach(struct arena *arena, const tac_reach *reach,
                             const struct expected_reach *expected) {
    return one_in(arena->dice, 2) ? (struct lent_set){expected->tiles, tac_reach_tiles(reach)}
                                  : (struct lent_set){expected->stops, tac_reach_stops(reach)};
}

struct twin_piece slow_piece(struct arena *arena, const struct twin_map *map) {
    struct dice *dice = arena->dice;
    tac_piece piece = {.size = sizeof piece, .costs = map->costs, .at = map_tile(arena, map, 50)};
    piece.budget = (uint32_t)((1 + roll(dice, 6)) * map->unit * map->map.straight);
    if (!one_in(dice, 3)) piece.flags = TAC_PIECE_OVERSPENDS;
    else if (!one_in(dice, 3)) random_footprint(arena, map, &piece.width, &piece.height);
    return twin_of(arena, map, piece);
}
