/* Screeps terrain in the JSON that the game's API, its servers and players' tools write. */
#ifndef TAC_EXAMPLES_ROOM_DUMP_H
#define TAC_EXAMPLES_ROOM_DUMP_H

#include <tacgrid/tacgrid.h>

enum { SIDE = TAC_SCREEPS_ROOM_SIDE, DIGITS = SIDE * SIDE, MOST_ROOMS = 1024 };

struct room {
    tac_pos at;
    char digits[DIGITS];
};

/* Returns how many rooms the file holds, or 0 after a message. */
int read_rooms(const char *name, struct room rooms[MOST_ROOMS]);

#endif
