/* Packed Screeps positions as points of one plane, where an exit's two faces coincide. */
#ifndef TAC_GAMES_SCREEPS_H
#define TAC_GAMES_SCREEPS_H

#include "path/path.h"
#include <tacgrid/screeps.h>

enum { ROOM_PITCH = TAC_SCREEPS_ROOM_SIDE - 1, ROOM_BIAS = 128, FATIGUE_BITS = 0xC0C0 };

static inline bool is_room(tac_pos room) {
    return room.x >= -ROOM_BIAS && room.x < ROOM_BIAS && room.y >= -ROOM_BIAS && room.y < ROOM_BIAS;
}
static inline tac_pos packed_room(uint32_t packed) {
    return (tac_pos){(int32_t)(packed >> 24) - ROOM_BIAS,
                     (int32_t)(packed >> 16 & 0xFF) - ROOM_BIAS};
}
static inline tac_pos packed_tile(uint32_t packed) {
    return (tac_pos){(int32_t)(packed >> 8 & 0x3F), (int32_t)(packed & 0x3F)};
}
static inline bool in_room(tac_pos at) {
    return (uint32_t)at.x <= ROOM_PITCH && (uint32_t)at.y <= ROOM_PITCH;
}
static inline bool on_room_edge(int32_t coordinate) { return coordinate % ROOM_PITCH == 0; }
static inline bool on_any_edge(tac_pos at) { return on_room_edge(at.x) || on_room_edge(at.y); }

static inline tac_pos room_point(tac_pos room, tac_pos at) {
    return (tac_pos){room.x * ROOM_PITCH + at.x, room.y * ROOM_PITCH + at.y};
}
static inline tac_pos packed_point(uint32_t packed) {
    return room_point(packed_room(packed), packed_tile(packed));
}

static inline bool are_faces_of_one_exit(uint32_t one, uint32_t other) {
    const tac_pos at = packed_tile(one);
    return on_room_edge(at.x) != on_room_edge(at.y) && in_room(packed_tile(other)) &&
           !same_tile(packed_room(one), packed_room(other)) &&
           same_tile(packed_point(one), packed_point(other));
}

/* Whether an entry only repeats the exit before it, and so is no step. */
static inline bool is_second_face(const uint32_t *packed, uint32_t index) {
    return index && are_faces_of_one_exit(packed[index - 1], packed[index]);
}

/* Checks that a creep could walk the positions, and gives the number of its steps. */
tac_status tac__count_creep_steps(const uint32_t *packed, uint32_t count, uint32_t *steps);

#endif
