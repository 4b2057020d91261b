/* The ticks of a creep's walk. The game carries a creep on an edge across on every tick. */
#include "games/screeps_world.h"
#include "path/fatigue.h"

/* As it stands on the first tick on which it can move again. */
struct rested_creep {
    tac_pos room, point;
    tac_travel travel;
};

static tac_pos tile_in_room(tac_pos room, tac_pos point) {
    return (tac_pos){point.x - room.x * ROOM_PITCH, point.y - room.y * ROOM_PITCH};
}

static void carry_across(struct rested_creep *creep) {
    creep->room = room_beyond(creep->room, tile_in_room(creep->room, creep->point));
}

static tac_status walk_creep_to(const tac_screeps_world *world, tac_body body, tac_pos point,
                                struct rested_creep *creep) {
    if (!in_room(tile_in_room(creep->room, point))) {
        TRY(add_step_ticks(&creep->travel, 1));
        carry_across(creep);
    }
    const tac_pos to = tile_in_room(creep->room, point);
    /* Only a creep that starts in a corner is carried to a room that lacks its next tile. */
    REQUIRE(in_room(to), TAC_ERR_NO_PATH);
    const uint8_t ground = tac__ground_in_room(world, creep->room, to);
    REQUIRE(ground != TAC_SCREEPS_WALL, TAC_ERR_NO_PATH);
    const bool is_free = on_any_edge(to) && !on_any_edge(creep->point);
    const uint64_t ticks = step_ticks(body, is_free ? 0 : tac_screeps_fatigue_table()[ground]);
    creep->point = point;
    if (ticks % 2) carry_across(creep);
    return add_step_ticks(&creep->travel, ticks);
}

tac_status tac_screeps_world_travel_time(const tac_screeps_world *world, const uint32_t *packed,
                                         uint32_t count, tac_body body, tac_travel *travel) {
    REQUIRE(world && travel, TAC_ERR_NULL);
    uint32_t steps = 0;
    TRY(tac__count_creep_steps(packed, count, &steps));
    REQUIRE(body.recovery, TAC_ERR_ARGUMENT);
    tac_pos tile;
    for (uint32_t i = 0; i < count; i++) TRY(tac_screeps_world_tile(world, packed[i], &tile));
    struct rested_creep creep = {packed_room(packed[0]), packed_point(packed[0]), {0, 0}};
    for (uint32_t i = 1; i < count; i++)
        if (!is_second_face(packed, i))
            TRY(walk_creep_to(world, body, packed_point(packed[i]), &creep));
    *travel = creep.travel;
    return TAC_OK;
}
