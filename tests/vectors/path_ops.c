/* Cases of hex geometry and stored paths. */
#include "vectors.h"

void run_hex_coords(struct vector *vector) {
    const tac_pos at = position(vector, FIELD("offset")), q_r = position(vector, FIELD("axial"));
    tac_axial axial;
    tac_cube cube;
    tac_pos back[2], around[6];
    uint32_t count = 0;
    good(vector, tac_hex_to_axial(TAC_HEX_ODD_Q, at, &axial));
    good(vector, tac_hex_to_cube(TAC_HEX_ODD_Q, at, &cube));
    EXPECT(axial.q == q_r.x && axial.r == q_r.y, "the axial form differs");
    const int32_t axes[] = {cube.x, cube.y, cube.z};
    for (size_t i = 0; i < 3; i++)
        EXPECT(axes[i] == integer(vector, item(vector, FIELD("cubic"), i)),
               "the cube form differs");
    good(vector, tac_hex_from_axial(TAC_HEX_ODD_Q, axial, &back[0]));
    good(vector, tac_hex_from_cube(TAC_HEX_ODD_Q, cube, &back[1]));
    for (int i = 0; i < 2; i++)
        EXPECT(back[i].x == at.x && back[i].y == at.y, "the way back to offset differs");
    good(vector, tac_neighbours(TAC_HEX_ODD_Q, at, around, 6, &count));
    expect_tiles(vector, around, count, FIELD("neighbours"), "the list of neighbours");
}

void run_hex_distance(struct vector *vector) {
    const int32_t distance =
        tac_distance(TAC_HEX_ODD_Q, position(vector, FIELD("a")), position(vector, FIELD("b")));
    EXPECT(distance == NUMBER("expect"), "the distance is %d", distance);
}

void run_hex_line(struct vector *vector) {
    for (int32_t halves = TAC_LINE_HALVES_UP; halves <= TAC_LINE_HALVES_DOWN; halves++) {
        const json_t *expected = FIELD(halves == TAC_LINE_HALVES_UP ? "positive" : "negative");
        uint32_t count = length_of(vector, expected);
        tac_pos *tiles = vector_memory(vector, count, sizeof *tiles);
        good(vector, tac_line(TAC_HEX_ODD_Q, position(vector, FIELD("a")),
                              position(vector, FIELD("b")), halves, tiles, count, &count));
        expect_tiles(vector, tiles, count, expected, "a line");
    }
}

void run_path_next(struct vector *vector) {
    make_grid(vector, false);
    tac_path *path = empty_path(vector);
    good(vector,
         tac_path_assign(path, positions(vector, FIELD("path")), length_of(vector, FIELD("path"))));
    for (uint32_t heading = TAC_FORWARD; heading <= TAC_BACKWARD; heading++) {
        const char *name = heading == TAC_FORWARD ? "forward" : "backward";
        tac_cursor cursor = {TAC_NO_INDEX, heading};
        tac_pos next;
        const int32_t outcome =
            good(vector, tac_path_follow(path, position(vector, FIELD("at")), &cursor, &next));
        if (json_is_integer(FIELD(name)))
            EXPECT(outcome == TAC_FOLLOW_STEP && cursor.index == NUMBER(name), "%s differs", name);
        else
            EXPECT(outcome != TAC_FOLLOW_STEP &&
                       strcmp(string(vector, FIELD(name)),
                              outcome == TAC_FOLLOW_ARRIVED ? "arrived" : "off") == 0,
                   "%s differs", name);
    }
}

void run_room_position(struct vector *vector) {
    tac_pos room, at = {(int32_t)NUMBER("x"), (int32_t)NUMBER("y")};
    uint32_t packed = 0, size;
    char name[TAC_SCREEPS_NAME_SIZE];
    good(vector, tac_screeps_parse_room(string(vector, FIELD("room")), &room));
    good(vector, tac_screeps_pack(room, at, &packed));
    EXPECT(packed == NUMBER("packed"), "the packed position is %u", packed);
    good(vector, tac_screeps_unpack(packed, &room, &at));
    good(vector, tac_screeps_room_name(room, name, sizeof name, &size));
    EXPECT(at.x == NUMBER("x") && at.y == NUMBER("y") &&
               strcmp(name, string(vector, FIELD("room"))) == 0,
           "unpacking differs");
}

void run_room_path(struct vector *vector) {
    const uint32_t count = length_of(vector, FIELD("path"));
    uint32_t *packed = vector_memory(vector, 2 * (size_t)count, sizeof *packed), listed = 0;
    uint8_t *directions = vector_memory(vector, count, 1);
    for (size_t i = 0; i < count; i++)
        packed[i] = (uint32_t)integer(vector, item(vector, FIELD("path"), i));
    good(vector, tac_screeps_condense(packed, count, directions, count, &listed));
    EXPECT(listed == length_of(vector, FIELD("directions")), "there are %u directions", listed);
    for (size_t i = 0; i < listed; i++)
        EXPECT(directions[i] == integer(vector, item(vector, FIELD("directions"), i)),
               "direction %zu differs", i);
    good(vector, tac_screeps_expand(packed[0], directions, listed, packed + count, count, &listed));
    EXPECT(listed == count && memcmp(packed, packed + count, count * sizeof *packed) == 0,
           "the expanded path differs");
}

void run_travel_time(struct vector *vector) {
    const uint32_t count = length_of(vector, FIELD("fatigue"));
    uint8_t *levels = vector_memory(vector, count, 1);
    for (size_t i = 0; i < count; i++)
        levels[i] = (uint8_t)integer(vector, item(vector, FIELD("fatigue"), i));
    tac_travel travel;
    good(vector,
         tac_travel_time(levels, count,
                         (tac_body){(uint32_t)NUMBER("weight"), (uint32_t)NUMBER("recovery")},
                         &travel));
    EXPECT((int64_t)travel.arrival == NUMBER("arrival") &&
               (int64_t)travel.rested == NUMBER("rested"),
           "the ticks differ");
}
