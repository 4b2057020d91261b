/* Paths across Screeps rooms. */
#include "compare.h"

enum { LONGEST = 120 };

/* A creep's step as the game makes it: move within the room, then change room on an edge. */
static bool creep_step(tac_pos *room, tac_pos *at, int direction) {
    static const tac_pos moves[] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                    {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    const tac_pos to = {at->x + moves[direction - 1].x, at->y + moves[direction - 1].y};
    const int east = (to.x == 49) - (to.x == 0), south = (to.y == 49) - (to.y == 0);
    if (!ref_inside((ref_grid){50, 50, TAC_SQUARE8}, to) || (east && south)) return false;
    *room = (tac_pos){room->x + east, room->y + south};
    *at = (tac_pos){east ? 49 - to.x : to.x, south ? 49 - to.y : to.y};
    return true;
}

static void check_creep_follows(const tac_screeps_world *world, const uint32_t *packed,
                                uint32_t count, uint32_t heading) {
    tac_cursor cursor = {TAC_NO_INDEX, heading};
    uint32_t at = packed[heading ? count - 1 : 0], steps = 0;
    tac_direction direction;
    for (; tac_screeps_follow(packed, count, at, &cursor, &direction) == TAC_FOLLOW_STEP; steps++) {
        const tac_status status = tac_screeps_step(at, direction, &at);
        CHECK(status == TAC_OK && steps < count);
    }
    tac_pos tile, end;
    MUST(tac_screeps_world_tile(world, at, &tile));
    MUST(tac_screeps_world_tile(world, packed[heading ? 0 : count - 1], &end));
    CHECK(steps == count - 1 && ref_same(tile, end));
}

void compare_rooms(struct dice *dice) {
    tac_pos room = {0, 0}, at = {0, 0}, parsed;
    room.x = roll(dice, 248) - 124, room.y = roll(dice, 248) - 124;
    at.x = PICK(dice, int, 1, 48, 25), at.y = PICK(dice, int, 2, 47, 25);
    tac_screeps_world *world = NULL;
    MUST(tac_screeps_world_create((tac_pos){room.x + 3, room.y - 3},
                                  (tac_pos){room.x - 3, room.y + 3}, NULL, &world));
    char name[TAC_SCREEPS_NAME_SIZE];
    uint32_t packed[LONGEST], again[LONGEST], count = 1, listed;
    MUST(tac_screeps_room_name(room, name, sizeof name, &listed));
    CHECK(tac_screeps_parse_room(name, &parsed) == TAC_OK && ref_same(parsed, room) &&
          listed == strlen(name) + 1);

    uint8_t directions[LONGEST], condensed[LONGEST];
    MUST(tac_screeps_pack(room, at, &packed[0]));
    for (int tries = roll(dice, LONGEST), direction = 1; tries > 0; tries--) {
        if (one_in(dice, 3)) direction = 1 + roll(dice, 8);
        if (!creep_step(&room, &at, direction)) continue;
        directions[count - 1] = (uint8_t)direction;
        MUST(tac_screeps_pack(room, at, &packed[count++]));
    }
    tac_pos last_room, last;
    MUST(tac_screeps_unpack(packed[count - 1], &last_room, &last));
    CHECK(ref_same(last_room, room) && ref_same(last, at));
    MUST(tac_screeps_expand(packed[0], directions, count - 1, again, LONGEST, &listed));
    CHECK(listed == count && memcmp(again, packed, count * sizeof *packed) == 0);
    tac_path *path = NULL;
    MUST(tac_path_create(tac_screeps_world_grid(world), &path));
    MUST(tac_screeps_world_unpack_path(world, packed, count, path));
    MUST(tac_screeps_world_pack_path(world, path, again, LONGEST, &listed));
    CHECK(listed == count && memcmp(again, packed, count * sizeof *packed) == 0);

    for (uint32_t i = 0; i < count; i++) {
        const int level = noise(dice, 16);
        CHECK(tac_screeps_set_fatigue(&packed[i], (uint32_t)level) == TAC_OK &&
              tac_screeps_get_fatigue(packed[i]) == level);
    }
    MUST(tac_screeps_condense(packed, count, condensed, LONGEST, &listed));
    CHECK(listed == count - 1 && memcmp(condensed, directions, listed) == 0);
    check_creep_follows(world, packed, count, TAC_FORWARD);
    check_creep_follows(world, packed, count, TAC_BACKWARD);
    tac_path_destroy(path);
    tac_screeps_world_destroy(world);
}
