/* Compares the library, tick by tick, with walks that the game played: tacgrid-replay FILE.
 *
 * A walk is a line of record.js: the counts of a body's parts, the start, the directions, the
 * number of ticks, and then x, y and fatigue after each tick. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tacgrid/tacgrid.h>

enum { SIDE = TAC_SCREEPS_ROOM_SIDE, MOST_STEPS = 64, LONGEST_LINE = 1 << 15 };

static long walks, ticks;

static void expect(bool holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "line %ld: %s\n", walks + 1, what);
    exit(EXIT_FAILURE);
}

static void must(int32_t status) { expect(status >= 0, tac_status_message(status)); }

static uint32_t packed_at(int x, int y) {
    uint32_t packed = 0;
    must(tac_screeps_pack((tac_pos){x / SIDE, y / SIDE}, (tac_pos){x % SIDE, y % SIDE}, &packed));
    return packed;
}

static tac_pos tile_of(const tac_screeps_world *world, uint32_t packed) {
    tac_pos tile = {0, 0};
    must(tac_screeps_world_tile(world, packed, &tile));
    return tile;
}

static char ground_at(int x, int y) { return "ppsprps"[(x * x + 3 * y + x * y) % 7]; }

static tac_screeps_world *make_world(void) {
    tac_screeps_world *world = NULL;
    must(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){1, 1}, NULL, &world));
    for (int i = 0; i < 4; i++) {
        const tac_pos room = {i % 2, i / 2};
        char digits[SIDE * SIDE];
        for (int tile = 0; tile < SIDE * SIDE; tile++)
            digits[tile] =
                ground_at(room.x * SIDE + tile % SIDE, room.y * SIDE + tile / SIDE) == 's' ? '2'
                                                                                           : '0';
        must(tac_screeps_world_load(world, room, digits, sizeof digits));
    }
    for (int y = 0; y < 2 * SIDE; y++)
        for (int x = 0; x < 2 * SIDE; x++)
            if (ground_at(x, y) == 'r' && x % SIDE % (SIDE - 1) && y % SIDE % (SIDE - 1))
                must(tac_terrain_set(tac_screeps_world_terrain(world),
                                     tile_of(world, packed_at(x, y)), TAC_SCREEPS_ROAD));
    return world;
}

static const char *next_word(char *line) {
    const char *word = strtok(line, ", \r\n");
    expect(word, "the line is cut off");
    return word;
}

static uint32_t next_number(char *line) { return (uint32_t)strtoul(next_word(line), NULL, 10); }

static uint32_t next_position(void) {
    const int x = (int)next_number(NULL);
    return packed_at(x, (int)next_number(NULL));
}

static tac_body read_body(char *line) {
    uint32_t counts[8], parts = 0;
    for (int i = 0; i < 8; i++) {
        counts[i] = next_number(i ? NULL : line);
        parts += counts[i];
    }
    const tac_screeps_creep creep = {.size = sizeof creep,
                                     .parts = parts,
                                     .move = parts - counts[0] - counts[1] - counts[2],
                                     .empty_carry = counts[2],
                                     .dead_move = counts[3],
                                     .boosted_move = {counts[5], counts[6], counts[7]}};
    tac_body body = {0, 0};
    must(tac_screeps_body(&creep, &body));
    return body;
}

static bool is_same_point(const tac_screeps_world *world, uint32_t one, uint32_t other) {
    return tac_distance(TAC_SQUARE8, tile_of(world, one), tile_of(world, other)) == 0;
}

static void replay_walk(const tac_screeps_world *world, char *line) {
    const tac_body body = read_body(line);
    uint32_t at = next_position(), packed[MOST_STEPS + 1], count = 0, steps = 0;
    uint8_t directions[MOST_STEPS];
    for (const char *digit = next_word(NULL); *digit && count < MOST_STEPS; digit++)
        directions[count++] = (uint8_t)(*digit - '0');
    const uint32_t step_count = count, tick_count = next_number(NULL);
    must(tac_screeps_expand(at, directions, step_count, packed, MOST_STEPS + 1, &count));

    tac_cursor cursor = {0, TAC_FORWARD};
    tac_travel travel = {0, 0};
    for (uint32_t tick = 1; tick <= tick_count; tick++, ticks++) {
        tac_direction direction = 0;
        const int32_t outcome = tac_screeps_follow(packed, count, at, &cursor, &direction);
        expect(steps < step_count ? outcome == TAC_FOLLOW_STEP && direction == directions[steps]
                                  : outcome == TAC_FOLLOW_ARRIVED,
               "following differs");
        at = next_position();
        if (!is_same_point(world, at, packed[steps])) {
            expect(++steps < count && is_same_point(world, at, packed[steps]), "a step differs");
            must(tac_screeps_world_travel_time(world, packed, steps + 1, body, &travel));
            expect(travel.arrival == tick, "the tick of an arrival differs");
        }
        expect((next_number(NULL) == 0) == (tick >= travel.rested), "the tick of a rest differs");
    }
    expect(steps == step_count, "the game did not arrive");
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!file) {
        fprintf(stderr, "usage: tacgrid-replay FILE, which must be readable\n");
        return 2;
    }
    tac_screeps_world *world = make_world();
    static char line[LONGEST_LINE];
    for (; fgets(line, sizeof line, file); walks++) replay_walk(world, line);
    expect(walks, "no walks");
    printf("%ld walks and %ld ticks agree\n", walks, ticks);
    tac_screeps_world_destroy(world);
    fclose(file);
    return 0;
}
