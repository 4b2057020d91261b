/* Screeps room names, terrain strings and packed paths. */
#include "fuzz.h"

enum { ROOM_TILES = TAC_SCREEPS_ROOM_SIDE * TAC_SCREEPS_ROOM_SIDE };

static void read_name(const char *text) {
    tac_pos room, again;
    char name[TAC_SCREEPS_NAME_SIZE];
    uint32_t size;
    if (tac_screeps_parse_room(text, &room) < 0) return;
    MUST(tac_screeps_room_name(room, name, sizeof name, &size));
    CHECK(tac_screeps_parse_room(name, &again) == TAC_OK && ref_same(room, again));
}

/* Two rooms side by side: an exit is open just where both of its faces are. */
static void read_terrain(tac_screeps_world *world, const char *text, size_t size) {
    const bool valid = size == ROOM_TILES && strspn(text, "0123") == size;
    CHECK((tac_screeps_world_load(world, (tac_pos){0, 0}, text, (uint32_t)size) == TAC_OK) ==
          valid);
    char digits[2][ROOM_TILES];
    for (int room = 0; room < 2; room++) {
        for (size_t i = 0; i < ROOM_TILES; i++)
            digits[room][i] = (char)('0' + (text[i % (size + 1)] >> 2 * room & 3));
        MUST(tac_screeps_world_load(world, (tac_pos){room, 0}, digits[room], ROOM_TILES));
    }
    for (ptrdiff_t y = 1; y < 49; y++) {
        const bool wall = (digits[0][y * 50 + 49] | digits[1][y * 50]) & 1;
        CHECK(tac_terrain_get(tac_screeps_world_terrain(world), (tac_pos){49, (int)y}) ==
              (wall ? TAC_SCREEPS_WALL : TAC_SCREEPS_EXIT));
    }
}

static void read_positions(const uint32_t *packed, uint32_t count) {
    uint8_t *directions = ref_allocate(count, 1);
    uint32_t *again = ref_allocate(count, sizeof *again), listed;
    tac_direction direction;
    if (count)
        tac_screeps_follow(packed + 1, count - 1, packed[0],
                           &(tac_cursor){packed[0] % 4, packed[0] >> 31}, &direction);
    if (tac_screeps_condense(packed, count, directions, count, &listed) == TAC_OK) {
        MUST(tac_screeps_expand(packed[0], directions, listed, again, count, &listed));
        for (uint32_t i = 0; i < count; i++) CHECK(again[i] == (packed[i] & ~0xC0C0U));
    }
    free(directions), free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    void *copy = memcpy(ref_allocate(size + 1, 1), bytes, size);
    tac_screeps_world *world = NULL;
    MUST(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){1, 0}, NULL, &world));
    read_name(copy);
    read_terrain(world, copy, size);
    read_positions(copy, (uint32_t)(size / 4));
    tac_screeps_world_destroy(world);
    free(copy);
    return 0;
}
