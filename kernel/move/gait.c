#include "move/gait.h"
#include "base/sized.h"

tac_status tac__read_facing(tac_topology topology, tac_direction facing, int32_t *state) {
    const struct compass compass = compass_of(topology, 0);
    for (*state = compass.steps->count - 1; *state > ANY_STATE; --*state)
        if (step_faced(compass, *state)->direction == facing) return TAC_OK;
    return facing == TAC_NO_DIRECTION ? TAC_OK : TAC_ERR_DIRECTION;
}

tac_status tac__read_gait(const tac_gait *given, tac_topology topology, struct gait *gait) {
    tac_gait own;
    TRY(READ_FLAGGED(tac_gait, diagonals_made, given, &own,
                     TAC_GAIT_REVERSES | TAC_GAIT_ALTERNATES));
    const bool reverses = own.flags & TAC_GAIT_REVERSES || own.reverse_cost;
    if (own.flags & TAC_GAIT_ALTERNATES) {
        REQUIRE(topology == TAC_SQUARE8 && !own.facing && !own.turn_cost && !reverses,
                TAC_ERR_UNSUPPORTED);
        *gait = (struct gait){2, (uint8_t)(1 << own.diagonals_made % 2), 0, 0};
        return TAC_OK;
    }
    REQUIRE(!own.diagonals_made, TAC_ERR_UNSUPPORTED);
    REQUIRE(own.turn_cost < NO_REVERSE && own.reverse_cost < NO_REVERSE, TAC_ERR_ARGUMENT);
    int32_t first;
    TRY(tac__read_facing(topology, own.facing, &first));
    const int32_t states = tac__steps(topology, 0)->count;
    *gait = (struct gait){
        (uint8_t)states, (uint8_t)(first == ANY_STATE ? (1 << states) - 1 : 1 << first),
        (uint8_t)own.turn_cost, reverses ? (uint8_t)own.reverse_cost : NO_REVERSE};
    return TAC_OK;
}
