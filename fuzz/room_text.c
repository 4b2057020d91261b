/* Screeps room names, terrain, cost matrices and packed paths. */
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
    size_t raw_bytes = 0;
    while (raw_bytes < size && (uint8_t)text[raw_bytes] <= 3) raw_bytes++;
    const bool valid = size == ROOM_TILES && (strspn(text, "0123") == size || raw_bytes == size);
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

/* Inside a room, an entry that is not 0 is the cost. */
static void read_matrix(const tac_screeps_world *world, const uint8_t *bytes, size_t size) {
    uint8_t matrix[ROOM_TILES];
    for (size_t i = 0; i < ROOM_TILES; i++) matrix[i] = bytes[i % (size + 1)];
    tac_costs *costs = NULL;
    MUST(tac_costs_create(tac_screeps_world_grid(world), NULL, &costs));
    MUST(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), &(tac_pos){0, 0}, 1,
                                      matrix, ROOM_TILES, costs));
    for (int x = 1; x < 49; x++)
        CHECK(!matrix[x * 50 + 7] || tac_costs_get(costs, (tac_pos){x, 7}) == matrix[x * 50 + 7]);
    tac_costs_destroy(costs);
}

static bool is_same_point(uint32_t one, uint32_t other) {
    tac_pos rooms[2], tiles[2];
    MUST(tac_screeps_unpack(one, &rooms[0], &tiles[0]));
    MUST(tac_screeps_unpack(other, &rooms[1], &tiles[1]));
    return (rooms[0].x - rooms[1].x) * 49 == tiles[1].x - tiles[0].x &&
           (rooms[0].y - rooms[1].y) * 49 == tiles[1].y - tiles[0].y;
}

/* What condenses must expand to the same points, each exit once, and take as long. */
static void read_positions(const tac_screeps_world *world, const uint32_t *packed, uint32_t count) {
    uint8_t *directions = ref_allocate(count, 1);
    uint32_t *again = ref_allocate(count, sizeof *again), listed;
    tac_direction direction;
    if (count)
        tac_screeps_follow(packed + 1, count - 1, packed[0],
                           &(tac_cursor){packed[0] % 4, packed[0] >> 31}, &direction);
    const tac_body body = {3, 2};
    tac_travel given = {0, 0}, expanded = {0, 0};
    const tac_status status = tac_screeps_world_travel_time(world, packed, count, body, &given);
    if (tac_screeps_condense(packed, count, directions, count, &listed) == TAC_OK) {
        MUST(tac_screeps_expand(packed[0], directions, listed, again, count, &listed));
        for (uint32_t i = 0, step = 0; i < count; i++) {
            step += i && !is_same_point(packed[i - 1], packed[i]);
            CHECK(step < listed && is_same_point(again[step], packed[i]));
        }
        CHECK(tac_screeps_world_travel_time(world, again, listed, body, &expanded) == status);
        CHECK(given.arrival == expanded.arrival && given.rested == expanded.rested);
    }
    free(directions), free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    void *copy = memcpy(ref_allocate(size + 1, 1), bytes, size);
    tac_screeps_world *world = NULL;
    MUST(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){1, 0}, NULL, &world));
    read_name(copy);
    read_terrain(world, copy, size);
    read_matrix(world, copy, size);
    read_positions(world, copy, (uint32_t)(size / 4));
    tac_screeps_world_destroy(world);
    free(copy);
    return 0;
}
