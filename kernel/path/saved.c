/* The saved format of docs/paths.md. */
#include "path/condensed.h"

enum {
    VERSION_WITHOUT_JUMPS = 1,
    VERSION_WITH_JUMPS = 2,
    AT_VERSION = 2,
    AT_TOPOLOGY = 3,
    AT_COUNT = 4,
    AT_ORIGIN = 8,
    SAVED_HEADER = 16,
    SAVED_TILE = 8,
    SAVED_CHECKSUM = 4
};

static const uint8_t saved_magic[2] = {'T', 'P'};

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

static void write_saved_tile(uint8_t *bytes, tac_pos at) {
    write_little_endian(bytes, (uint32_t)at.x);
    write_little_endian(bytes + 4, (uint32_t)at.y);
}

static tac_pos read_saved_tile(const void *tiles, uint32_t index) {
    const uint8_t *bytes = (const uint8_t *)tiles + (size_t)index * SAVED_TILE;
    return (tac_pos){(int32_t)read_little_endian(bytes), (int32_t)read_little_endian(bytes + 4)};
}

static uint32_t end_of_codes(uint32_t tiles) { return SAVED_HEADER + tiles / 2; }
static uint32_t saved_size(uint32_t tiles, uint32_t jumps) {
    return end_of_codes(tiles) + jumps * SAVED_TILE + SAVED_CHECKSUM;
}

tac_status tac_path_save(const tac_path *path, uint8_t *bytes, uint32_t capacity, uint32_t *count) {
    TRY(tac__count_jumps(path));
    uint32_t jumps = 0;
    for (uint32_t i = 0; i < path_steps(path); i++)
        jumps += code_of_step(path, i, true) == TAC_BY_LINK;
    const uint32_t size = saved_size(path->count, jumps), body = size - SAVED_CHECKSUM;
    TRY(check_room(bytes, capacity, count, size));
    memset(bytes, 0, size);
    memcpy(bytes, saved_magic, sizeof saved_magic);
    bytes[AT_VERSION] = jumps ? VERSION_WITH_JUMPS : VERSION_WITHOUT_JUMPS;
    bytes[AT_TOPOLOGY] = (uint8_t)path->grid.topology;
    write_little_endian(bytes + AT_COUNT, path->count);
    if (path->count) write_saved_tile(bytes + AT_ORIGIN, path_tiles(path)[0]);
    uint8_t *next_exit = bytes + end_of_codes(path->count);
    for (uint32_t i = 0; i < path_steps(path); i++) {
        const uint8_t code = code_of_step(path, i, true);
        bytes[SAVED_HEADER + i / 2] |= (uint8_t)(code << i % 2 * 4);
        if (code != TAC_BY_LINK) continue;
        write_saved_tile(next_exit, path_tiles(path)[i + 1]);
        next_exit += SAVED_TILE;
    }
    write_little_endian(bytes + body, saved_checksum(bytes, body));
    return TAC_OK;
}

/* The version is judged before the length, since a newer format may lay out all the rest anew. */
static tac_status check_saved_header(const uint8_t *bytes, uint32_t count) {
    for (uint32_t i = 0; i < sizeof saved_magic && i < count; i++)
        REQUIRE(bytes[i] == saved_magic[i], TAC_ERR_CORRUPT);
    REQUIRE(count > AT_VERSION, TAC_ERR_TRUNCATED);
    REQUIRE(bytes[AT_VERSION] <= VERSION_WITH_JUMPS, TAC_ERR_NEWER_FORMAT);
    REQUIRE(bytes[AT_VERSION], TAC_ERR_CORRUPT);
    REQUIRE(count >= SAVED_HEADER, TAC_ERR_TRUNCATED);
    REQUIRE(read_little_endian(bytes + AT_COUNT) <= TAC_MAX_PATH_TILES, TAC_ERR_CORRUPT);
    return is_topology(bytes[AT_TOPOLOGY]) ? TAC_OK : TAC_ERR_CORRUPT;
}

/* Finds the codes and the exits. Version 1 has no exits, so a jump in it fails to expand. */
static tac_status read_saved_form(const uint8_t *bytes, uint32_t count, uint32_t tiles,
                                  struct condensed *form) {
    REQUIRE(count >= saved_size(tiles, 0), TAC_ERR_TRUNCATED);
    *form = (struct condensed){.codes = bytes + SAVED_HEADER,
                               .count = tiles ? tiles - 1 : 0,
                               .exits = bytes + end_of_codes(tiles),
                               .read_exit = read_saved_tile,
                               .is_saved = true};
    if (bytes[AT_VERSION] == VERSION_WITH_JUMPS) {
        for (uint32_t i = 0; i < form->count; i++)
            form->exit_count += code_at(form, i) == TAC_BY_LINK;
        REQUIRE(form->exit_count, TAC_ERR_CORRUPT);
    }
    const uint32_t size = saved_size(tiles, form->exit_count), body = size - SAVED_CHECKSUM;
    REQUIRE(count <= size, TAC_ERR_CORRUPT);
    REQUIRE(count == size, TAC_ERR_TRUNCATED);
    REQUIRE(read_little_endian(bytes + body) == saved_checksum(bytes, body), TAC_ERR_CORRUPT);
    /* Each path has one saved form: what it leaves unused is zero. */
    if (!tiles) return load_word(bytes + AT_ORIGIN) ? TAC_ERR_CORRUPT : TAC_OK;
    return form->count % 2 && code_at(form, form->count) ? TAC_ERR_CORRUPT : TAC_OK;
}

tac_status tac_path_load(tac_path *path, const uint8_t *bytes, uint32_t count) {
    REQUIRE(path && (bytes || !count), TAC_ERR_NULL);
    TRY(check_saved_header(bytes, count));
    const uint32_t tiles = read_little_endian(bytes + AT_COUNT);
    struct condensed form;
    TRY(read_saved_form(bytes, count, tiles, &form));
    REQUIRE(bytes[AT_TOPOLOGY] == path->grid.topology, TAC_ERR_GRID_MISMATCH);
    if (!tiles) return path_resize(path, 0);
    const tac_status status = tac__expand_path(path, read_saved_tile(bytes + AT_ORIGIN, 0), &form);
    return status == TAC_OK || status == TAC_ERR_NO_MEMORY || status == TAC_ERR_GRID_MISMATCH
               ? status
               : TAC_ERR_CORRUPT;
}
