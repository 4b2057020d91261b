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

static inline tac_pos room_point(tac_pos room, tac_pos at) {
    return (tac_pos){room.x * ROOM_PITCH + at.x, room.y * ROOM_PITCH + at.y};
}
static inline tac_pos packed_point(uint32_t packed) {
    return room_point(packed_room(packed), packed_tile(packed));
}

#endif
