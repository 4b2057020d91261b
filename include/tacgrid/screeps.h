/* Screeps: rooms, packed positions, paths across exits, and rooms stitched into a grid. */
#ifndef TACGRID_SCREEPS_H
#define TACGRID_SCREEPS_H

#include "path.h"

TAC_BEGIN_DECLS

/* A room is a tac_pos from -128 to 127: En and Sn are n; Wn and Nn are -n - 1.
 *
 * A packed position is (rx + 128) << 24 | (ry + 128) << 16 | x << 8 | y. Bits 6, 7, 14 and 15 may
 * hold a fatigue level, which every function that reads a position ignores. A word whose x or y is
 * over 49 is TAC_ERR_ARGUMENT.
 *
 * The two faces of an exit are one point, and a path stores the face that a creep lands on. The
 * calls that read a list of positions also take it as PathFinder.search gives it: with both faces
 * in a row, or ending on the face that is stepped on. */
#define TAC_SCREEPS_ROOM_SIDE 50
#define TAC_SCREEPS_NAME_SIZE 9 /* the longest name and its terminator */

/* The terrain kinds of a world. */
enum {
    TAC_SCREEPS_WALL = 0,
    TAC_SCREEPS_PLAIN = 1,
    TAC_SCREEPS_SWAMP = 2,
    TAC_SCREEPS_ROAD = 3,
    TAC_SCREEPS_EXIT = 4,
    TAC_SCREEPS_KINDS = 5
};

/* Reads a name such as "W3N12", in either case. "sim" is W127N127, whose packed word is 0.
 * TAC_ERR_ROOM_NAME, or TAC_ERR_LIMIT for a number over 127. O(length). */
TAC_API tac_status tac_screeps_parse_room(const char *name, tac_pos *room);

/* Lists the characters of a room's name, terminator included. TAC_ERR_LIMIT. O(1). */
TAC_API tac_status tac_screeps_room_name(tac_pos room, char *name, uint32_t capacity,
                                         uint32_t *count);

/* Packs a tile of a room. TAC_ERR_LIMIT for the room; TAC_ERR_OUTSIDE for the tile. O(1). */
TAC_API tac_status tac_screeps_pack(tac_pos room, tac_pos at, uint32_t *packed);

/* The inverse of tac_screeps_pack. O(1). */
TAC_API tac_status tac_screeps_unpack(uint32_t packed, tac_pos *room, tac_pos *at);

/* Stores a fatigue level, 0 to 15 (else TAC_ERR_ARGUMENT), in a packed position. O(1). */
TAC_API tac_status tac_screeps_set_fatigue(uint32_t *packed, uint32_t level);

/* The fatigue level stored in a packed position. O(1). */
TAC_API int32_t tac_screeps_get_fatigue(uint32_t packed);

/* Where one step lands. TAC_ERR_DIRECTION for one outside 1 to 8, TAC_ERR_NO_PATH into a
 * room's corner, or TAC_ERR_LIMIT off the world. O(1). */
TAC_API tac_status tac_screeps_step(uint32_t from, tac_direction direction, uint32_t *to);

/* Lists one direction per step; with packed[0] that is the condensed path. TAC_ERR_EMPTY, or
 * TAC_ERR_NOT_ADJACENT unless each position is where a step from the last lands. O(count). */
TAC_API tac_status tac_screeps_condense(const uint32_t *packed, uint32_t packed_count,
                                        uint8_t *directions, uint32_t capacity, uint32_t *count);

/* Lists the positions of a condensed path, with the errors of tac_screeps_step. O(count). */
TAC_API tac_status tac_screeps_expand(uint32_t origin, const uint8_t *directions,
                                      uint32_t direction_count, uint32_t *packed, uint32_t capacity,
                                      uint32_t *count);

/* tac_path_follow over packed positions, either way. With TAC_FOLLOW_STEP, *direction is the move
 * to make. From the wrong face of an exit the game ignores that move and carries the creep across,
 * so ask again on the next tick. TAC_ERR_NOT_ADJACENT if the path jumps there. */
TAC_API int32_t tac_screeps_follow(const uint32_t *packed, uint32_t count, uint32_t at,
                                   tac_cursor *cursor, tac_direction *direction);

/* A creep's parts. */
typedef struct tac_screeps_creep {
    uint32_t size;
    uint32_t parts;           /* all of them */
    uint32_t move;            /* MOVE parts, dead or alive */
    uint32_t empty_carry;     /* CARRY parts that hold nothing */
    uint32_t boost;           /* multiplies the MOVE parts that are not counted below; 0 means 1 */
    uint32_t dead_move;       /* of `move`, those with no hits */
    uint32_t boosted_move[3]; /* of `move`, the live ones with a boost of 2, of 3 and of 4 */
} tac_screeps_creep;

/* The creep's body for tac_travel_time. TAC_ERR_ARGUMENT if `move` and `empty_carry` exceed
 * `parts`, or the dead and boosted parts exceed `move`; TAC_ERR_OVERFLOW. O(1). */
TAC_API tac_status tac_screeps_body(const tac_screeps_creep *creep, tac_body *body);

/* A static table of TAC_SCREEPS_KINDS fatigue levels for tac_path_fatigue, which also serves as
 * costs: a wall is TAC_BLOCKED. On a world's terrain, only a step from inside a room takes the
 * exit's level; one from an edge takes the ground's, and the swamp's if either face is swamp. O(1).
 */
TAC_API const uint8_t *tac_screeps_fatigue_table(void);

/* A rectangle of rooms on one TAC_SQUARE8 grid of 49 tiles a room, plus one. */
typedef struct tac_screeps_world tac_screeps_world;

/* Creates a world of walls between two corner rooms, in either order; `allocator` is optional.
 * TAC_ERR_LIMIT past 167 rooms a side. O(tiles). */
TAC_API tac_status tac_screeps_world_create(tac_pos corner, tac_pos opposite,
                                            const tac_allocator *allocator,
                                            tac_screeps_world **world);

/* Frees the world, its grid and its terrain. O(1). */
TAC_API void tac_screeps_world_destroy(tac_screeps_world *world);

/* Sets a room from its 2,500 digits by rows: 0 plain, 2 swamp, 1 or 3 wall. They are all
 * characters, or all bytes as getRawBuffer() gives them. An exit is open unless a loaded face of it
 * is a wall. TAC_ERR_OUTSIDE, TAC_ERR_TRUNCATED, or TAC_ERR_CORRUPT for other or more digits.
 * O(2,500). */
TAC_API tac_status tac_screeps_world_load(tac_screeps_world *world, tac_pos room,
                                          const char *digits, uint32_t count);

/* The world's grid, which it owns; null for a null world. O(1). */
TAC_API const tac_grid *tac_screeps_world_grid(const tac_screeps_world *world);

/* The world's terrain, which it owns: make cost maps from it, and lay roads on it. In a map by
 * kind, an exit that the table makes free costs as its ground. O(1). */
TAC_API tac_terrain *tac_screeps_world_terrain(tac_screeps_world *world);

/* The grid tile of a packed position, or TAC_ERR_OUTSIDE. O(1). */
TAC_API tac_status tac_screeps_world_tile(const tac_screeps_world *world, uint32_t packed,
                                          tac_pos *at);

/* Lists a path on the world's grid as the positions that a creep lands on. One that starts on an
 * exit starts on the face from which its first step is made. TAC_ERR_OUTSIDE,
 * TAC_ERR_NOT_ADJACENT, or an error of tac_screeps_step. O(count). */
TAC_API tac_status tac_screeps_world_pack_path(const tac_screeps_world *world, const tac_path *path,
                                               uint32_t *packed, uint32_t capacity,
                                               uint32_t *count);

/* Replaces `path` with packed positions as grid tiles, one for both faces of an exit.
 * TAC_ERR_OUTSIDE or TAC_ERR_LIMIT. O(count). */
TAC_API tac_status tac_screeps_world_unpack_path(const tac_screeps_world *world,
                                                 const uint32_t *packed, uint32_t count,
                                                 tac_path *path);

/* The ticks that the game takes to move a creep, rested on packed[0], along the positions. Unlike
 * tac_travel_time, it counts the tick that a creep waits to be carried to the face from which it
 * can leave an exit. The errors of tac_screeps_condense and tac_travel_time; TAC_ERR_OUTSIDE;
 * TAC_ERR_NO_PATH for a step into a wall. O(count). */
TAC_API tac_status tac_screeps_world_travel_time(const tac_screeps_world *world,
                                                 const uint32_t *packed, uint32_t count,
                                                 tac_body body, tac_travel *travel);

/* Adds to your set the tiles within `range` of a position and in its room, exits included; any
 * range is valid. Give the set to a route or a field as its goals, since a route's own `range`
 * reaches across rooms. TAC_ERR_OUTSIDE unless the room is in the world. O(tiles added). */
TAC_API tac_status tac_screeps_world_add_range(const tac_screeps_world *world, uint32_t packed,
                                               uint32_t range, tac_set *set);

/* Sets every tile of your map, from tac_costs_create on the world's grid; nothing is kept, so call
 * again after the terrain changes. Plain, swamp and road cost table[kind], of TAC_SCREEPS_KINDS
 * entries such as tac_screeps_fatigue_table's. A wall is blocked, and an exit costs as its ground.
 *
 * Over that go `room_count` CostMatrix arrays, which may be none: 2,500 bytes for each of `rooms`,
 * end to end, indexed x * 50 + y. 0 keeps the terrain's cost and 255 blocks. Another value replaces
 * the cost, even of a wall unless that is on a room's edge. Of two for one tile, as for the faces
 * of an exit, the higher holds. TAC_ERR_COUNT_MISMATCH unless `size` is 2,500 bytes a room;
 * TAC_ERR_OUTSIDE; TAC_ERR_UNSUPPORTED for a map made from terrain. O(tiles + size). */
TAC_API tac_status tac_screeps_world_fill_costs(const tac_screeps_world *world,
                                                const uint8_t *table, const tac_pos *rooms,
                                                uint32_t room_count, const uint8_t *matrices,
                                                uint64_t size, tac_costs *costs);

TAC_END_DECLS

#endif
