/* The inside of a Screeps world, which knows each face of an exit apart. */
#ifndef TAC_GAMES_SCREEPS_WORLD_H
#define TAC_GAMES_SCREEPS_WORLD_H

#include "games/screeps.h"
#include "grid/terrain.h"

enum { ROOM_TILES = TAC_SCREEPS_ROOM_SIDE * TAC_SCREEPS_ROOM_SIDE };

/* The edge tiles of a room, as bits. Index: the axis crossed, then low or high edge. */
struct room_faces {
    uint64_t walls[2][2], swamps[2][2];
};

struct tac_screeps_world {
    tac_terrain *terrain;
    struct box rooms;
    size_t size;
    struct room_faces faces[]; /* by rows; plain until a room is loaded */
};

static inline tac_pos world_tile(const tac_screeps_world *world, tac_pos room, tac_pos at) {
    return room_point((tac_pos){room.x - world->rooms.x0, room.y - world->rooms.y0}, at);
}

/* The room that holds the other face of an edge tile. */
static inline tac_pos room_beyond(tac_pos room, tac_pos at) {
    return (tac_pos){room.x + (at.x == ROOM_PITCH) - (at.x == 0),
                     room.y + (at.y == ROOM_PITCH) - (at.y == 0)};
}

/* The kind of a room's tile, which is on the grid; for an exit, the ground of that face. */
uint8_t tac__ground_in_room(const tac_screeps_world *world, tac_pos room, tac_pos at);

/* The same for a tile of the grid: an exit is swamp if either face is. */
uint8_t tac__ground_of_tile(const tac_screeps_world *world, tac_pos tile);

#endif
