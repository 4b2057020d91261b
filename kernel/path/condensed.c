/* Paths as an origin and directions, in memory and in the saved format of docs/paths.md. */
#include "path/path.h"

enum {
    SAVED_VERSION = 1,
    AT_VERSION = 2,
    AT_TOPOLOGY = 3,
    AT_COUNT = 4,
    AT_X = 8,
    AT_Y = 12,
    SAVED_HEADER = 16,
    SAVED_CHECKSUM = 4
};

static const uint8_t saved_magic[2] = {'T', 'P'};

/* Directions at one to a byte, or two with the first in the low half. */
struct direction_codes {
    const uint8_t *bytes;
    uint32_t count;
    bool halves;
};

static uint8_t code_at(struct direction_codes codes, uint32_t index) {
    return codes.halves ? (uint8_t)(codes.bytes[index / 2] >> index % 2 * 4 & 15)
                        : codes.bytes[index];
}

/* Moves *at along the codes, and writes each tile that it enters if there is somewhere to. */
static tac_status walk_codes(tac_topology topology, struct direction_codes codes, tac_pos *at,
                             tac_pos *tiles) {
    REQUIRE(within_plane(*at), TAC_ERR_LIMIT);
    for (uint32_t i = 0; i < codes.count; i++) {
        TRY(tac_step(topology, *at, code_at(codes, i), at));
        REQUIRE(within_plane(*at), TAC_ERR_LIMIT);
        if (tiles) tiles[i] = *at;
    }
    return TAC_OK;
}

static tac_status expand_codes(tac_path *path, tac_pos origin, struct direction_codes codes) {
    REQUIRE(codes.count < TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    tac_pos end = origin;
    TRY(walk_codes(path->grid.topology, codes, &end, NULL));
    TRY(path_resize(path, codes.count + 1));
    path_tiles(path)[0] = origin;
    return walk_codes(path->grid.topology, codes, &origin, path_tiles(path) + 1);
}

static tac_direction direction_of_step(const tac_path *path, uint32_t index) {
    return tac_step_direction(path->grid.topology, path_tiles(path)[index],
                              path_tiles(path)[index + 1]);
}

static tac_status check_adjacent(const tac_path *path) {
    REQUIRE(path, TAC_ERR_NULL);
    for (uint32_t i = 0; i < path_steps(path); i++) TRY(direction_of_step(path, i));
    return TAC_OK;
}

tac_status tac_path_condense(const tac_path *path, tac_pos *origin, uint8_t *directions,
                             uint32_t capacity, uint32_t *count) {
    REQUIRE(origin, TAC_ERR_NULL);
    TRY(check_adjacent(path));
    REQUIRE(path->count, TAC_ERR_EMPTY);
    TRY(check_room(directions, capacity, count, path_steps(path)));
    *origin = path_tiles(path)[0];
    for (uint32_t i = 0; i < path_steps(path); i++)
        directions[i] = (uint8_t)direction_of_step(path, i);
    return TAC_OK;
}

tac_status tac_path_expand(tac_path *path, tac_pos origin, const uint8_t *directions,
                           uint32_t count) {
    REQUIRE(path && (directions || !count), TAC_ERR_NULL);
    return expand_codes(path, origin, (struct direction_codes){directions, count, false});
}

tac_status tac_condensed_get(tac_topology topology, tac_pos origin, const uint8_t *directions,
                             uint32_t count, uint32_t index, tac_pos *at) {
    REQUIRE(at && (directions || !count), TAC_ERR_NULL);
    REQUIRE(is_topology(topology), TAC_ERR_UNKNOWN_OPTION);
    REQUIRE(index <= count, TAC_ERR_ARGUMENT);
    TRY(walk_codes(topology, (struct direction_codes){directions, index, false}, &origin, NULL));
    *at = origin;
    return TAC_OK;
}

static void write_little_endian(uint8_t *bytes, uint32_t value) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint32_t read_little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* CRC-32, as in zlib and PNG. */
static uint32_t saved_checksum(const uint8_t *bytes, uint32_t count) {
    const uint32_t reversed_polynomial = 0xEDB88320U;
    uint32_t remainder = UINT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        remainder ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            remainder = remainder >> 1 ^ (remainder & 1) * reversed_polynomial;
    }
    return ~remainder;
}

static uint32_t saved_size(uint32_t tiles) { return SAVED_HEADER + tiles / 2 + SAVED_CHECKSUM; }

tac_status tac_path_save(const tac_path *path, uint8_t *bytes, uint32_t capacity, uint32_t *count) {
    TRY(check_adjacent(path));
    const uint32_t size = saved_size(path->count), body = size - SAVED_CHECKSUM;
    TRY(check_room(bytes, capacity, count, size));
    const tac_pos origin = path->count ? path_tiles(path)[0] : (tac_pos){0, 0};
    memset(bytes, 0, size);
    memcpy(bytes, saved_magic, sizeof saved_magic);
    bytes[AT_VERSION] = SAVED_VERSION;
    bytes[AT_TOPOLOGY] = (uint8_t)path->grid.topology;
    write_little_endian(bytes + AT_COUNT, path->count);
    write_little_endian(bytes + AT_X, (uint32_t)origin.x);
    write_little_endian(bytes + AT_Y, (uint32_t)origin.y);
    for (uint32_t i = 0; i < path_steps(path); i++)
        bytes[SAVED_HEADER + i / 2] |= (uint8_t)(direction_of_step(path, i) << i % 2 * 4);
    write_little_endian(bytes + body, saved_checksum(bytes, body));
    return TAC_OK;
}

/* The version is judged before the length, since a newer format may lay out all the rest anew. */
static tac_status check_saved(const uint8_t *bytes, uint32_t count) {
    for (uint32_t i = 0; i < sizeof saved_magic && i < count; i++)
        REQUIRE(bytes[i] == saved_magic[i], TAC_ERR_CORRUPT);
    REQUIRE(count > AT_VERSION, TAC_ERR_TRUNCATED);
    REQUIRE(bytes[AT_VERSION] <= SAVED_VERSION, TAC_ERR_NEWER_FORMAT);
    REQUIRE(bytes[AT_VERSION], TAC_ERR_CORRUPT);
    REQUIRE(count >= SAVED_HEADER, TAC_ERR_TRUNCATED);
    const uint32_t tiles = read_little_endian(bytes + AT_COUNT), size = saved_size(tiles),
                   body = size - SAVED_CHECKSUM;
    REQUIRE(tiles <= TAC_MAX_PATH_TILES && is_topology(bytes[AT_TOPOLOGY]) && count <= size,
            TAC_ERR_CORRUPT);
    REQUIRE(count == size, TAC_ERR_TRUNCATED);
    REQUIRE(read_little_endian(bytes + body) == saved_checksum(bytes, body), TAC_ERR_CORRUPT);
    /* Each path has one saved form: what it leaves unused is zero. */
    if (!tiles) return load_word(bytes + AT_X) ? TAC_ERR_CORRUPT : TAC_OK;
    return tiles % 2 == 0 && bytes[body - 1] >> 4 ? TAC_ERR_CORRUPT : TAC_OK;
}

tac_status tac_path_load(tac_path *path, const uint8_t *bytes, uint32_t count) {
    REQUIRE(path && (bytes || !count), TAC_ERR_NULL);
    TRY(check_saved(bytes, count));
    REQUIRE(bytes[AT_TOPOLOGY] == path->grid.topology, TAC_ERR_GRID_MISMATCH);
    const uint32_t tiles = read_little_endian(bytes + AT_COUNT);
    if (!tiles) return path_resize(path, 0);
    const tac_pos origin = {(int32_t)read_little_endian(bytes + AT_X),
                            (int32_t)read_little_endian(bytes + AT_Y)};
    const tac_status status =
        expand_codes(path, origin, (struct direction_codes){bytes + SAVED_HEADER, tiles - 1, true});
    return status == TAC_OK || status == TAC_ERR_NO_MEMORY ? status : TAC_ERR_CORRUPT;
}
