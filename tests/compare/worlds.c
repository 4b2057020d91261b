#include "worlds.h"

enum { MOST_IDS = 256 };

static void destroy_terrain(void *terrain) { tac_terrain_destroy(terrain); }
static void destroy_costs(void *costs) { tac_costs_destroy(costs); }

struct world new_world(struct arena *arena, int kinds) {
    struct world world = {0};
    if (kinds) MUST(tac_terrain_create(arena->grid, (uint32_t)kinds, &world.terrain));
    arena_own(arena, world.terrain, destroy_terrain);
    MUST(tac_costs_create(arena->grid, NULL, &world.costs));
    arena_own(arena, world.costs, destroy_costs);
    world.ground = new_heights(arena);
    world.hills = new_heights(arena);
    world.walls = new_walls(arena);
    world.cover = new_cover(arena);
    world.threats = new_threats(arena);
    world.field = new_field(arena);
    world.goals = new_goals(arena);
    world.regions = new_regions(arena);
    return world;
}

static void mix(uint64_t *hash, int64_t value) {
    *hash = (*hash ^ (uint64_t)value) * 0x100000001B3U + (*hash >> 29);
}

static void mix_set(uint64_t *hash, const tac_set *set) {
    for (tac_pos at = {-1, -1}; tac_set_next(set, &at);) mix(hash, at.y * TAC_MAX_SIDE + at.x);
}

static void mix_path(uint64_t *hash, int32_t status, const tac_path *path) {
    mix(hash, status);
    tac_pos at;
    for (uint32_t i = 0; status >= 0 && tac_path_get(path, i, &at) == TAC_OK; i++)
        mix(hash, at.y * TAC_MAX_SIDE + at.x);
}

uint64_t hash_of_field(const struct reader *reader, const tac_field *field) {
    const ref_grid shape = reader->arena->shape;
    uint64_t hash = 0;
    uint8_t *ways = ref_allocate(ref_size(shape), 1);
    MUST(tac_field_export_directions(field, AS_CELLS(shape, ways)));
    REF_EACH_TILE(shape, at) {
        int32_t value = 0;
        MUST(tac_field_get(field, at, &value));
        mix(&hash, value);
        mix(&hash, ways[ref_index(shape, at)]);
        mix(&hash, tac_field_owner(field, at));
    }
    free(ways);
    mix_path(&hash, RETRY(tac_field_path(field, reader->focus, reader->path)), reader->path);
    return hash;
}

/* The field and the route read the links, and the planes that are derived from the steps. */
static uint64_t hash_of_costs(const struct reader *reader, const tac_costs *costs) {
    const tac_field_query query = {
        .size = sizeof query, .costs = costs, .seeds = &reader->focus, .seed_count = 1};
    MUST(tac_field_compute(reader->context, reader->field, &query));
    uint64_t hash = hash_of_field(reader, reader->field);
    const tac_route_query route = {.size = sizeof route, .costs = costs, .to = reader->focus};
    mix_path(&hash, RETRY(tac_route_find(reader->context, &route, reader->path)), reader->path);
    REF_EACH_TILE(reader->arena->shape, at) {
        mix(&hash, tac_costs_get(costs, at));
        mix(&hash, tac_costs_get_edge(costs, at, TAC_NORTH + (at.x + at.y) % 8));
    }
    return hash;
}

static uint64_t hash_of_threats(const struct reader *reader, const tac_threats *threats) {
    uint64_t hash = 0;
    uint32_t ids[MOST_IDS], count = 0;
    MUST(tac_threats_list(threats, ids, MOST_IDS, &count));
    tac_set *area = reader->set;
    for (uint32_t i = 0; i < count; i++) {
        MUST(tac_threats_area(reader->context, threats, ids[i], area));
        mix(&hash, ids[i]);
        mix_set(&hash, area);
    }
    const tac_set *zone = tac_threats_zone(threats);
    mix_set(&hash, zone);
    for (tac_pos at = {-1, -1}; tac_set_next(zone, &at);) {
        MUST(tac_threats_reaches(threats, at, ids, MOST_IDS, &count));
        CHECK(count > 0);
        for (uint32_t i = 0; i < count; i++) mix(&hash, ids[i]);
    }
    return hash;
}

static int32_t read_tile(const struct world *world, enum part part, tac_pos at) {
    int32_t sides = 0;
    switch (part) {
    case TERRAIN: return tac_terrain_get(world->terrain, at);
    case GROUND: return tac_heights_get(world->ground, at);
    case HILLS: return tac_heights_get(world->hills, at);
    case GOALS: return tac_goals_peek(world->goals, 0, at);
    case REGIONS:
        return tac_regions_get(world->regions, at) +
               256 *
                   tac_regions_size(world->regions, (uint32_t)tac_regions_get(world->regions, at));
    default:
        for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
            sides = 4 * sides + (part == WALLS ? tac_walls_get(world->walls, at, side)
                                               : tac_cover_get(world->cover, at, side));
        return sides;
    }
}

uint64_t hash_of_part(const struct reader *reader, const struct world *world, enum part part) {
    if (part == COSTS) return hash_of_costs(reader, world->costs);
    if (part == THREATS) return hash_of_threats(reader, world->threats);
    if (part == FIELD) return hash_of_field(reader, world->field);
    uint64_t hash = 0;
    REF_EACH_TILE(reader->arena->shape, at) mix(&hash, read_tile(world, part, at));
    return hash;
}

tac_status copy_part(const struct world *world, const struct world *other, enum part part) {
    switch (part) {
    case TERRAIN: return world->terrain ? tac_terrain_copy(world->terrain, other->terrain) : TAC_OK;
    case GROUND: return tac_heights_copy(world->ground, other->ground);
    case COSTS: return tac_costs_copy(world->costs, other->costs);
    case HILLS: return tac_heights_copy(world->hills, other->hills);
    case WALLS: return tac_walls_copy(world->walls, other->walls);
    case COVER: return tac_cover_copy(world->cover, other->cover);
    case THREATS: return tac_threats_copy(world->threats, other->threats);
    case FIELD: return tac_field_copy(world->field, other->field);
    case GOALS: return tac_goals_copy(world->goals, other->goals);
    default: return tac_regions_copy(world->regions, other->regions);
    }
}
