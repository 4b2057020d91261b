/* A game is edited, saved, restored in whole or in part, and asked, in any order. */
#include "reference/step.h"
#include "worlds.h"

enum { SAVES = 2, PIECES = 2, AREAS = 90 };

struct save {
    struct world world;
    bool is_whole; /* it holds a state of the game, and has not been edited since */
    uint64_t hashes[PARTS];
    struct twin_map map; /* with arrays of its own */
    tac_piece pieces[PIECES];
};

struct game {
    struct arena arena;
    struct reader reader;
    struct twin_map *map;
    struct world live, fresh;
    struct save saves[SAVES];
    ref_search *search;
    tac_atlas *atlas;
    tac_reach *reach;
    struct twin_set blocked;
    tac_piece pieces[PIECES];
    tac_weapon bow;
    tac_pos seeds[2];
    tac_field_query query;
};

/* Returns the hash of what was copied. */
static uint64_t copy_checked(const struct game *game, const struct world *world,
                             const struct world *other, enum part part) {
    const struct reader *reader = &game->reader;
    const uint64_t wanted = hash_of_part(reader, other, part);
    const uint64_t before = is_refusing() ? hash_of_part(reader, world, part) : 0;
    tac_status status;
    while ((status = copy_part(world, other, part)) == TAC_ERR_NO_MEMORY)
        CHECK(hash_of_part(reader, world, part) == before);
    CHECK(status == TAC_OK && hash_of_part(reader, world, part) == wanted);
    return wanted;
}

static void *duplicate(const void *bytes, size_t size) {
    return bytes ? memcpy(ref_allocate(size, 1), bytes, size) : NULL;
}

/* All that the reference knows of a map, but for its heights. */
static void copy_reference(struct twin_map *twin, const struct twin_map *other) {
    const size_t size = ref_size(other->map.grid);
    free(twin->map.cells);
    free(twin->map.edges);
    twin->map = other->map;
    twin->map.cells = duplicate(other->map.cells, size);
    twin->map.edges = duplicate(other->map.edges, size * EDGES_PER_TILE * sizeof(uint16_t));
    twin->map.links = memcpy(twin->links, other->links, sizeof twin->links);
}

static void save_game(struct game *game, struct save *save) {
    for (enum part part = 0; part < PARTS; part++)
        save->hashes[part] = copy_checked(game, &save->world, &game->live, part);
    copy_reference(&save->map, game->map);
    memcpy(save->pieces, game->pieces, sizeof game->pieces);
    save->is_whole = true;
}

/* Goals borrow the live costs, so what they answer changes with those. */
static void check_untouched(const struct game *game, const struct world *world,
                            const uint64_t *hashes) {
    for (enum part part = 0; part < PARTS; part++)
        CHECK(part == GOALS || hash_of_part(&game->reader, world, part) == hashes[part]);
}

static void restore_game(struct game *game, const struct save *save) {
    struct dice *dice = game->arena.dice;
    struct twin_map *map = game->map;
    if (map->map.heights && !save->map.map.heights) {
        CHECK(tac_costs_copy(map->costs, save->world.costs) == TAC_ERR_UNSUPPORTED);
        return;
    }
    const bool is_partial = one_in(dice, 2);
    for (enum part part = 0; part < PARTS; part++)
        if (part <= COSTS || !is_partial || one_in(dice, 2))
            CHECK(copy_checked(game, &game->live, &save->world, part) == save->hashes[part] ||
                  (part == GOALS && is_partial));
    if (!is_partial || one_in(dice, 2)) memcpy(game->pieces, save->pieces, sizeof game->pieces);
    copy_reference(map, &save->map);
    if (!map->map.heights) return;
    MUST(tac_heights_export(map->heights.heights, AS_CELLS(game->arena.shape, map->heights.bytes)));
    map->map.heights = map->heights.bytes;
}

static void edit_areas(struct game *game, tac_threats *threats) {
    struct arena *arena = &game->arena;
    tac_set *area = game->reader.set;
    for (int edits = PICK(arena->dice, int, 1, 0, 5, fewer(150, 60)); edits; edits--) {
        const uint32_t id = PIECES + (uint32_t)noise(arena->dice, AREAS);
        MUST(tac_set_clear(area));
        for (int i = noise(arena->dice, 4); i; i--)
            MUST(tac_set_add(area, map_tile(arena, game->map, 50)));
        if (RETRY(tac_threats_add_area(game->reader.context, threats, id, area)) == TAC_OK)
            continue;
        MUST(noise(arena->dice, 2)
                 ? tac_threats_remove(game->reader.context, threats, id)
                 : tac_threats_replace_area(game->reader.context, threats, id, area));
    }
}

static void edit_planes(struct game *game, const struct world *world) {
    struct dice *dice = game->arena.dice;
    for (int edits = PICK(dice, int, 1, 0, 3, fewer(300, 5)); edits; edits--) {
        const tac_pos at = map_tile(&game->arena, game->map, 30);
        const tac_direction side = TAC_NORTH + noise(dice, 8);
        MUST(tac_heights_set(world->hills, at, (uint32_t)noise(dice, 5)));
        tac_walls_set(world->walls, at, side, (uint32_t)noise(dice, 2));
        tac_cover_set(world->cover, at, side, (uint32_t)noise(dice, TAC_MAX_COVER + 1));
    }
}

static void edit_game(struct game *game) {
    struct arena *arena = &game->arena;
    struct dice *dice = arena->dice;
    if (one_in(dice, 2)) edit_map(arena, game->map, one_in(dice, 20) ? 300 : 1 + roll(dice, 2));
    else edit_cells(arena, game->map, roll(dice, 3));
    if (game->map->heights.heights) game->live.ground = game->map->heights.heights;
    if (one_in(dice, 3)) edit_planes(game, &game->live);
    if (one_in(dice, 4)) edit_areas(game, game->live.threats);
    if (one_in(dice, 3)) game->pieces[0].at = map_tile(arena, game->map, 50);
    if (!one_in(dice, 4)) return;
    const tac_pos at = map_tile(arena, game->map, 50);
    MUST(((game->blocked.bytes[ref_index(arena->shape, at)] ^= 1) ? tac_set_add : tac_set_remove)(
        game->blocked.set, at));
}

/* Edits of a copy leave the original as it was, and leave much for the next copy to overwrite. */
static void spoil_save(struct game *game, struct save *save) {
    struct arena *arena = &game->arena;
    const struct world *world = &save->world;
    tac_context *context = game->reader.context;
    uint64_t hashes[PARTS];
    for (enum part part = 0; part < PARTS; part++)
        hashes[part] = hash_of_part(&game->reader, &game->live, part);
    if (one_in(arena->dice, 3)) MUST(tac_costs_copy(world->costs, random_map(arena)->costs));
    const tac_pos at[] = {game->map->focus, grid_tile(arena)};
    const uint32_t edge =
        PICK(arena->dice, uint32_t, TAC_EDGE_NONE, TAC_EDGE_CLOSED, TAC_EDGE_ADD | 3);
    /* Whether these are refused depends on the map. */
    RETRY(tac_costs_set_edge(world->costs, at[0], TAC_SOUTH_EAST, edge));
    tac_costs_set(world->costs, at[1], 7);
    tac_terrain_set(world->terrain, at[1], 0);
    if (game->map->map.link_count) tac_costs_remove_link(world->costs, game->map->links[0].id);
    if (one_in(arena->dice, 3))
        MUST(tac_costs_set_link(
            world->costs,
            &(tac_link){.size = sizeof(tac_link), .id = 1, .entries = at, .entry_count = 2}));
    edit_planes(game, world);
    edit_areas(game, world->threats);
    tac_field_query query = game->query;
    query.costs = world->costs;
    MUST(tac_field_compute(context, world->field, &query));
    MUST(
        tac_regions_update(context, world->regions,
                           &(tac_regions_query){sizeof(tac_regions_query), .costs = world->costs}));
    check_untouched(game, &game->live, hashes);
    save->is_whole = false;
}

/* The other checks compare results that were kept with fresh ones on this map. */
static void check_map(struct game *game) {
    struct arena *arena = &game->arena;
    tac_context *context = game->reader.context;
    const struct twin_piece twin = random_piece(arena, game->map);
    const struct expected_reach expected = expect_reach(arena, game->search, &twin.walk);
    CHECK(RETRY(tac_reach_compute(context, game->reach, &twin.piece)) ==
          (expected.overflowed ? TAC_ERR_OVERFLOW : TAC_OK));
    if (!expected.overflowed) check_set(arena, tac_reach_stops(game->reach), expected.stops);

    const ref_walk walk = {.map = &game->map->map,
                           .seeds = &(ref_seed){game->seeds[0], 0},
                           .seed_count = 1,
                           .limit = INT64_MAX,
                           .toward = true};
    ref_dijkstra(game->search, &walk);
    const tac_field_query query = {
        .size = sizeof query, .costs = game->live.costs, .seeds = game->seeds, .seed_count = 1};
    MUST(tac_field_compute(context, game->fresh.field, &query));
    REF_EACH_TILE(arena->shape, at) {
        int32_t value = 0;
        MUST(tac_field_get(game->fresh.field, at, &value));
        CHECK(value == game->search->value[ref_index(arena->shape, at)]);
    }
}

static void check_threats(struct game *game) {
    tac_context *context = game->reader.context;
    tac_set *area = game->reader.set, *expected = new_set(&game->arena);
    MUST(tac_threats_update(context, game->live.threats, game->pieces, PIECES, 0, NULL, 0));
    MUST(tac_threats_clear(game->fresh.threats));
    MUST(tac_threats_add_all(context, game->fresh.threats, game->pieces, PIECES, 0));
    for (uint32_t id = 0; id < PIECES; id++) {
        MUST(tac_threats_area(context, game->live.threats, id, area));
        MUST(tac_threats_area(context, game->fresh.threats, id, expected));
        CHECK(tac_set_equals(area, expected) == 1);
    }
    for (uint32_t id = PIECES; id < PIECES + AREAS; id++)
        if (tac_threats_area(context, game->live.threats, id, area) == TAC_OK)
            MUST(tac_threats_add_area(context, game->fresh.threats, id, area));
    CHECK(tac_set_equals(tac_threats_zone(game->live.threats),
                         tac_threats_zone(game->fresh.threats)) == 1);
}

static void check_field(struct game *game) {
    tac_field_query anew = game->query;
    anew.flags &= ~(uint32_t)TAC_FIELD_REPAIR;
    MUST(tac_field_compute(game->reader.context, game->live.field, &game->query));
    MUST(tac_field_compute(game->reader.context, game->fresh.field, &anew));
    CHECK(hash_of_field(&game->reader, game->live.field) ==
          hash_of_field(&game->reader, game->fresh.field));
}

static void aim_goals(struct game *game, tac_goals *goals) {
    MUST(tac_set_clear(game->reader.set));
    MUST(tac_set_add_all(game->reader.set, game->seeds, COUNT_OF(game->seeds)));
    MUST(tac_goals_assign(goals, game->reader.set));
    MUST(tac_goals_add_kind(goals, game->live.costs));
}

static void check_goals(struct game *game) {
    tac_goals *fresh = new_goals(&game->arena);
    aim_goals(game, fresh);
    const tac_field *kept = NULL, *expected = NULL;
    /* A refused build is not repeated, so that a copy may come first. */
    const tac_status status = tac_goals_field(game->reader.context, game->live.goals, 0, &kept);
    if (status == TAC_ERR_NO_MEMORY) return;
    MUST(tac_goals_field(game->reader.context, fresh, 0, &expected));
    CHECK(status == TAC_OK &&
          hash_of_field(&game->reader, kept) == hash_of_field(&game->reader, expected));
}

static void check_overlays(struct game *game) {
    struct arena *arena = &game->arena;
    tac_context *context = game->reader.context;
    const tac_regions_query query = {
        .size = sizeof query, .costs = game->live.costs, .blocked = game->blocked.set};
    const ref_walk walk = {
        .map = &game->map->map, .width = 1, .height = 1, .blocked = game->blocked.bytes};
    int32_t *expected = arena_memory(arena, ref_size(arena->shape), sizeof *expected);
    tac_route_query route = {.size = sizeof route,
                             .costs = query.costs,
                             .blocked = query.blocked,
                             .from = game->seeds[0],
                             .to = grid_tile(arena)};
    const int32_t cost = RETRY(tac_route_find(context, &route, game->reader.path));
    route.atlas = game->atlas;
    if (one_in(arena->dice, 2)) MUST(tac_atlas_update(context, game->atlas, query.costs));
    CHECK(RETRY(tac_route_find(context, &route, game->reader.path)) == cost);
    route.regions = game->live.regions;
    const int32_t aided = RETRY(tac_route_find(context, &route, game->reader.path));
    CHECK(aided == cost || aided == TAC_ERR_STALE);
    MUST(tac_regions_update(context, game->live.regions, &query));
    CHECK(tac_regions_count(game->live.regions) == ref_regions(game->search, &walk, expected));
    REF_EACH_TILE(arena->shape, at)
        CHECK(tac_regions_get(game->live.regions, at) == expected[ref_index(arena->shape, at)]);
}

static void ask_game(struct game *game) {
    void (*const checks[])(struct game *) = {check_map, check_threats, check_field, check_goals,
                                             check_overlays};
    for (int i = 0; i < COUNT_OF(checks); i++)
        if (!one_in(game->arena.dice, 3)) checks[i](game);
}

static void place_pieces(struct game *game) {
    struct arena *arena = &game->arena;
    for (uint32_t id = 0; id < PIECES; id++) {
        const tac_piece like = slow_piece(arena, game->map).piece;
        game->pieces[id] = (tac_piece){.size = sizeof like,
                                       .id = id,
                                       .at = like.at,
                                       .budget = like.budget,
                                       .costs = like.costs,
                                       .weapons = &game->bow,
                                       .weapon_count = 1};
    }
    game->bow = (tac_weapon){.size = sizeof game->bow, .shape = small_shape(arena).shape};
    if (one_in(arena->dice, 2)) {
        game->bow.flags = TAC_WEAPON_LIMITS_ABOVE;
        game->bow.heights = game->live.hills;
    }
    MUST(tac_threats_add_all(game->reader.context, game->live.threats, game->pieces, PIECES, 0));
}

static void open_game(struct game *game) {
    struct arena *arena = &game->arena;
    struct dice *dice = arena->dice;
    const bool is_even = arena->shape.topology == TAC_SQUARE8 && one_in(dice, 6);
    struct twin_map *map = game->map = is_even ? even_map(arena) : random_map(arena);
    game->reader = (struct reader){arena, .focus = map->focus};
    game->reader.set = new_set(arena);
    game->reader.field = new_field(arena);
    game->reader.path = new_path(arena);
    for (int skipped = roll(dice, 9);
         skipped >= 0 && next_context(&game->reader.context, TAC_METHOD_BUCKETS | TAC_METHOD_ATLAS);
         skipped--) {
    }
    game->live = new_world(arena, 0);
    game->live.terrain = map->terrain;
    game->live.costs = map->costs;
    if (map->heights.heights) game->live.ground = map->heights.heights;
    game->fresh.field = new_field(arena);
    game->fresh.threats = new_threats(arena);
    for (int i = 0; i < SAVES; i++)
        game->saves[i].world = new_world(arena, map->terrain ? map->map.kinds : 0);
    game->search = new_search(arena);
    game->atlas = new_atlas(arena);
    game->reach = new_reach(arena);
    game->blocked = random_set(arena, 3);
    for (int i = 0; i < COUNT_OF(game->seeds); i++) game->seeds[i] = map_tile(arena, map, 50);
    game->query = (tac_field_query){.size = sizeof game->query,
                                    .costs = map->costs,
                                    .seeds = game->seeds,
                                    .seed_count = COUNT_OF(game->seeds)};
    game->query.flags = TAC_FIELD_REPAIR | (uint32_t)roll(dice, 2 * TAC_FIELD_OWNERS);
    if (game->query.flags & TAC_FIELD_LIMITED)
        game->query.limit = map->unit * map->map.straight * roll(dice, 40);
    if (one_in(dice, 2)) game->query.blocked = game->blocked.set;
    place_pieces(game);
    aim_goals(game, game->live.goals);
}

void compare_copies(struct dice *dice) {
    struct game game = {0};
    /* Only a large map keeps its edges out of its planes, and only a long one scatters threats. */
    arena_open(&game.arena, dice, one_in(dice, 100) ? 20000 : one_in(dice, 10) ? 1200 : 160);
    open_game(&game);
    ask_game(&game);
    save_game(&game, game.saves);
    for (int turns = fewer(6, 3); turns; turns--) {
        struct save *save = game.saves + one_in(dice, 3);
        if (!one_in(dice, 4)) edit_game(&game);
        if (one_in(dice, 2)) ask_game(&game);
        if (!save->is_whole || one_in(dice, 4)) save_game(&game, save);
        else if (one_in(dice, 8)) spoil_save(&game, save);
        else restore_game(&game, save);
    }
    ask_game(&game);
    for (struct save *save = game.saves; save < game.saves + SAVES; save++) {
        if (save->is_whole) check_untouched(&game, &save->world, save->hashes);
        free(save->map.map.cells);
        free(save->map.map.edges);
    }
    arena_close(&game.arena);
}
