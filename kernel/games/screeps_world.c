/* Screeps rooms stitched into one grid. */
#include "games/screeps_world.h"

/* Where an edge tile lies among the bits of its room. */
struct face {
    int axis, high, along;
};

static struct face face_at(tac_pos at) {
    const int axis = on_room_edge(at.y);
    return (struct face){axis, (axis ? at.y : at.x) != 0, axis ? at.x : at.y};
}

static int32_t room_index(const tac_screeps_world *world, tac_pos room) {
    return (room.y - world->rooms.y0) * box_width(world->rooms) + room.x - world->rooms.x0;
}

static bool is_swamp_face(const tac_screeps_world *world, tac_pos room, struct face face) {
    return box_holds(world->rooms, room) &&
           world->faces[room_index(world, room)].swamps[face.axis][face.high] >> face.along & 1;
}

uint8_t tac__ground_in_room(const tac_screeps_world *world, tac_pos room, tac_pos at) {
    const uint8_t kind = *kind_at(world->terrain, world_tile(world, room, at));
    if (kind != TAC_SCREEPS_EXIT) return kind;
    return on_any_edge(at) && is_swamp_face(world, room, face_at(at)) ? TAC_SCREEPS_SWAMP
                                                                      : TAC_SCREEPS_PLAIN;
}

uint8_t tac__ground_of_tile(const tac_screeps_world *world, tac_pos tile) {
    const uint8_t kind = *kind_at(world->terrain, tile);
    if (kind != TAC_SCREEPS_EXIT) return kind;
    const tac_pos room = {world->rooms.x0 + tile.x / ROOM_PITCH,
                          world->rooms.y0 + tile.y / ROOM_PITCH},
                  at = {tile.x % ROOM_PITCH, tile.y % ROOM_PITCH};
    if (!on_any_edge(at)) return TAC_SCREEPS_PLAIN;
    const struct face low = face_at(at), high = {low.axis, true, low.along};
    return is_swamp_face(world, room, low) || is_swamp_face(world, room_beyond(room, at), high)
               ? TAC_SCREEPS_SWAMP
               : TAC_SCREEPS_PLAIN;
}

static uint8_t kind_of_creep_step(const void *owner, tac_pos from, tac_pos to) {
    const tac_screeps_world *world = owner;
    if (on_any_edge(from)) return tac__ground_of_tile(world, to);
    const uint8_t kind = *kind_at(world->terrain, to);
    return on_any_edge(to) && kind != TAC_SCREEPS_WALL ? TAC_SCREEPS_EXIT : kind;
}

tac_status tac_screeps_world_create(tac_pos corner, tac_pos opposite,
                                    const tac_allocator *allocator, tac_screeps_world **world) {
    REQUIRE(world, TAC_ERR_NULL);
    REQUIRE(is_room(corner) && is_room(opposite), TAC_ERR_LIMIT);
    const struct box rooms = box_join(tile_box(corner), tile_box(opposite));
    const tac_grid_options options = {.size = sizeof options, .allocator = allocator};
    tac_grid *grid = NULL;
    TRY(tac_grid_create(box_width(rooms) * ROOM_PITCH + 1, box_height(rooms) * ROOM_PITCH + 1,
                        TAC_SQUARE8, &options, &grid));
    tac_terrain *terrain = NULL;
    const tac_status status = tac_terrain_create(grid, TAC_SCREEPS_KINDS, &terrain);
    tac_grid_destroy(grid);
    TRY(status);
    const size_t size =
        sizeof **world + (size_t)(box_width(rooms) * box_height(rooms)) * sizeof(struct room_faces);
    tac_screeps_world *made = tac__allocate_zeroed(&terrain->grid.allocator, size);
    if (!made) {
        tac_terrain_destroy(terrain);
        return TAC_ERR_NO_MEMORY;
    }
    made->terrain = terrain;
    made->rooms = rooms;
    made->size = size;
    terrain->kind_of_step = kind_of_creep_step;
    terrain->owner = made;
    *world = made;
    return TAC_OK;
}

void tac_screeps_world_destroy(tac_screeps_world *world) {
    if (!world) return;
    tac_terrain *terrain = world->terrain;
    tac__release(&terrain->grid.allocator, world, world->size);
    tac_terrain_destroy(terrain);
}

const tac_grid *tac_screeps_world_grid(const tac_screeps_world *world) {
    return world ? &world->terrain->grid : NULL;
}
tac_terrain *tac_screeps_world_terrain(tac_screeps_world *world) {
    return world ? world->terrain : NULL;
}

/* Records one face of an exit, and returns the kind that both faces make together. */
static uint32_t join_faces(tac_screeps_world *world, tac_pos room, tac_pos at, uint32_t ground) {
    const struct face face = face_at(at);
    struct room_faces *own = &world->faces[room_index(world, room)];
    bool wall = ground == TAC_SCREEPS_WALL;
    own->walls[face.axis][face.high] |= (uint64_t)wall << face.along;
    own->swamps[face.axis][face.high] |= (uint64_t)(ground == TAC_SCREEPS_SWAMP) << face.along;
    const tac_pos beyond = room_beyond(room, at);
    if (box_holds(world->rooms, beyond))
        wall |=
            world->faces[room_index(world, beyond)].walls[face.axis][!face.high] >> face.along & 1;
    return wall || on_room_edge(face.along) ? TAC_SCREEPS_WALL : TAC_SCREEPS_EXIT;
}

tac_status tac_screeps_world_load(tac_screeps_world *world, tac_pos room, const char *digits,
                                  uint32_t count) {
    static const uint8_t kind_of_digit[] = {TAC_SCREEPS_PLAIN, TAC_SCREEPS_WALL, TAC_SCREEPS_SWAMP,
                                            TAC_SCREEPS_WALL};
    REQUIRE(world && (digits || !count), TAC_ERR_NULL);
    REQUIRE(box_holds(world->rooms, room), TAC_ERR_OUTSIDE);
    REQUIRE(count <= ROOM_TILES, TAC_ERR_CORRUPT);
    /* One form throughout, or the terminator of a short string would pass for plain. */
    const int zero = count && digits[0] >= '0' ? '0' : 0;
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(digits[i] >= zero && digits[i] <= zero + 3, TAC_ERR_CORRUPT);
    REQUIRE(count == ROOM_TILES, TAC_ERR_TRUNCATED);
    memset(&world->faces[room_index(world, room)], 0, sizeof(struct room_faces));
    for (int32_t i = 0; i < ROOM_TILES; i++) {
        const tac_pos at = {i % TAC_SCREEPS_ROOM_SIDE, i / TAC_SCREEPS_ROOM_SIDE};
        uint32_t kind = kind_of_digit[digits[i] - zero];
        if (on_any_edge(at)) kind = join_faces(world, room, at, kind);
        tac_terrain_set(world->terrain, world_tile(world, room, at), kind);
    }
    return TAC_OK;
}

tac_status tac_screeps_world_tile(const tac_screeps_world *world, uint32_t packed, tac_pos *at) {
    REQUIRE(world && at, TAC_ERR_NULL);
    tac_pos room, within;
    TRY(tac_screeps_unpack(packed, &room, &within));
    const tac_pos tile = world_tile(world, room, within);
    REQUIRE(on_grid(&world->terrain->grid, tile), TAC_ERR_OUTSIDE);
    *at = tile;
    return TAC_OK;
}

/* The room, along one axis, that holds both a tile and the tile after it. */
static int32_t starting_room(int32_t from, int32_t to, int32_t rooms) {
    return min32(min32(from, to) / ROOM_PITCH, rooms - 1);
}

/* Checks the path, and writes its positions if there is somewhere to. */
static tac_status pack_tiles(const tac_screeps_world *world, const tac_path *path,
                             uint32_t *packed) {
    const tac_pos *tiles = path_tiles(path);
    for (uint32_t i = 0; i < path->count; i++)
        REQUIRE(on_grid(&world->terrain->grid, tiles[i]), TAC_ERR_OUTSIDE);
    if (!path->count) return TAC_OK;
    const tac_pos first = tiles[0], second = tiles[path->count > 1];
    const tac_pos room = {
        world->rooms.x0 + starting_room(first.x, second.x, box_width(world->rooms)),
        world->rooms.y0 + starting_room(first.y, second.y, box_height(world->rooms))};
    const tac_pos corner = world_tile(world, room, (tac_pos){0, 0});
    uint32_t at = 0;
    TRY(tac_screeps_pack(room, (tac_pos){first.x - corner.x, first.y - corner.y}, &at));
    for (uint32_t i = 0; i < path->count; i++) {
        if (i) {
            const tac_direction direction = tac_step_direction(TAC_SQUARE8, tiles[i - 1], tiles[i]);
            TRY(direction);
            TRY(tac_screeps_step(at, direction, &at));
        }
        if (packed) packed[i] = at;
    }
    return TAC_OK;
}

tac_status tac_screeps_world_pack_path(const tac_screeps_world *world, const tac_path *path,
                                       uint32_t *packed, uint32_t capacity, uint32_t *count) {
    REQUIRE(world, TAC_ERR_NULL);
    TRY(check_path(path, &world->terrain->grid));
    TRY(pack_tiles(world, path, NULL));
    TRY(check_room(packed, capacity, count, path->count));
    return pack_tiles(world, path, packed);
}

tac_status tac_screeps_world_unpack_path(const tac_screeps_world *world, const uint32_t *packed,
                                         uint32_t count, tac_path *path) {
    REQUIRE(world && (packed || !count), TAC_ERR_NULL);
    TRY(check_path(path, &world->terrain->grid));
    REQUIRE(count <= TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    tac_pos tile;
    uint32_t tile_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        TRY(tac_screeps_world_tile(world, packed[i], &tile));
        tile_count += !is_second_face(packed, i);
    }
    TRY(path_resize(path, tile_count));
    for (uint32_t i = 0, listed = 0; i < count; i++)
        if (!is_second_face(packed, i))
            tac_screeps_world_tile(world, packed[i], &path_tiles(path)[listed++]);
    return TAC_OK;
}
