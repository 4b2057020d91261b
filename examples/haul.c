/* Plans a Screeps haul across rooms: tacgrid-haul [ROOMS.json]. The file is a dump of the rooms'
 * terrain; without one, the example makes three rooms by two of its own. */
#include "example.h"
#include "room_dump.h"

#include <inttypes.h>

static struct room rooms[MOST_ROOMS];

static int make_rooms(void) {
    tac_random random = {1};
    for (int i = 0; i < 6; i++) {
        rooms[i].at = (tac_pos){i % 3 - 2, i / 3 - 1};
        for (int tile = 0; tile < DIGITS; tile++) {
            const int x = tile % SIDE, y = tile / SIDE;
            const bool edge = x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0,
                       exit = x / 10 == 1 || y / 10 == 3;
            rooms[i].digits[tile] =
                (char)(edge ? "10"[exit] : "0000000122"[tac_random_below(&random, 10)]);
        }
    }
    return 6;
}

static tac_screeps_world *stitch(int count, tac_pos *first, tac_pos *last) {
    tac_pos low = rooms[0].at, high = low;
    for (const struct room *room = rooms; room < rooms + count; room++) {
        low = (tac_pos){room->at.x < low.x ? room->at.x : low.x,
                        room->at.y < low.y ? room->at.y : low.y};
        high = (tac_pos){room->at.x > high.x ? room->at.x : high.x,
                         room->at.y > high.y ? room->at.y : high.y};
    }
    tac_screeps_world *world;
    must(tac_screeps_world_create(low, high, NULL, &world));
    for (int i = 0; i < count; i++)
        must(tac_screeps_world_load(world, rooms[i].at, rooms[i].digits, DIGITS));
    /* The haul joins open tiles near the middle of the first room and of the last. */
    for (int end = 0; end < 2; end++) {
        const struct room *room = &rooms[end ? count - 1 : 0];
        int tile = DIGITS / 2 + SIDE / 2;
        while (tile < DIGITS - 1 && room->digits[tile] != '0') tile++;
        uint32_t packed;
        must(tac_screeps_pack(room->at, (tac_pos){tile % SIDE, tile / SIDE}, &packed));
        must(tac_screeps_world_tile(world, packed, end ? last : first));
    }
    return world;
}

/* Ten CARRY parts and five MOVE: empty on the way out, and full on the way back. */
static void print_ticks(const char *when, tac_path *path, const tac_screeps_world *world,
                        uint32_t *packed) {
    uint64_t ticks[2];
    for (int back = 0; back < 2; back++) {
        tac_body body;
        tac_travel travel;
        uint32_t count = (uint32_t)tac_path_count(path);
        must(tac_screeps_body(&(tac_screeps_creep){.size = sizeof(tac_screeps_creep),
                                                   .parts = 15,
                                                   .move = 5,
                                                   .empty_carry = back ? 0 : 10},
                              &body));
        must(tac_screeps_world_pack_path(world, path, packed, count, &count));
        must(tac_screeps_world_travel_time(world, packed, count, body, &travel));
        must(tac_path_reverse(path));
        ticks[back] = travel.arrival;
    }
    printf("%s: %" PRIu64 " ticks out, %" PRIu64 " ticks back\n", when, ticks[0], ticks[1]);
}

static void print_rooms(const uint32_t *packed, uint32_t count) {
    printf("Rooms:");
    for (uint32_t i = 0; i < count; i++) {
        tac_pos room, at;
        char name[TAC_SCREEPS_NAME_SIZE];
        uint32_t size;
        must(tac_screeps_unpack(packed[i], &room, &at));
        must(tac_screeps_room_name(room, name, sizeof name, &size));
        if (!i || packed[i] >> 16 != packed[i - 1] >> 16) printf(" %s", name);
    }
    printf("\n");
}

int main(int argc, char **argv) {
    const int room_count = argc > 1 ? read_rooms(argv[1], rooms) : make_rooms();
    if (!room_count) return 1;
    tac_route_query query = {.size = sizeof query};
    tac_screeps_world *world = stitch(room_count, &query.from, &query.to);
    tac_terrain *terrain = tac_screeps_world_terrain(world);
    tac_context *context;
    tac_costs *costs;
    tac_path *path;
    must(tac_context_create(NULL, &context));
    must(tac_costs_create(tac_screeps_world_grid(world), NULL, &costs));
    must(tac_screeps_world_fill_costs(world, tac_screeps_fatigue_table(), NULL, 0, NULL, 0, costs));
    must(tac_path_create(tac_screeps_world_grid(world), &path));
    query.costs = costs;
    must(tac_route_find(context, &query, path));

    uint32_t count = (uint32_t)tac_path_count(path), saved_size;
    uint32_t *packed = calloc(count, sizeof *packed);
    must(tac_screeps_world_pack_path(world, path, packed, count, &count));
    print_rooms(packed, count);
    tac_path_save(path, NULL, 0, &saved_size);
    printf("Length: %d steps, saved in %" PRIu32 " bytes\n", tac_path_steps(path), saved_size);
    print_ticks("Without roads", path, world, packed);

    int roads = 0;
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(path, i, &at) == TAC_OK; i++)
        if (tac_terrain_get(terrain, at) != TAC_SCREEPS_EXIT)
            must(tac_terrain_set(terrain, at, TAC_SCREEPS_ROAD)), roads++;
    printf("Roads: %d\n", roads);
    print_ticks("With roads", path, world, packed);

    free(packed);
    tac_path_destroy(path), tac_costs_destroy(costs), tac_context_destroy(context),
        tac_screeps_world_destroy(world);
    return 0;
}
