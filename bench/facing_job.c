/* The move range of a piece that pays for turning, and that starts with each facing in turn. */
#include "threat_jobs.h"

void reach_with_facing(struct workload *work, int call, uint64_t *checksum) {
    static const uint8_t clockwise[2][HEX_FACINGS] = {
        {TAC_NORTH, TAC_NORTH_EAST, TAC_SOUTH_EAST, TAC_SOUTH, TAC_SOUTH_WEST, TAC_NORTH_WEST},
        {TAC_NORTH_EAST, TAC_EAST, TAC_SOUTH_EAST, TAC_SOUTH_WEST, TAC_WEST, TAC_NORTH_WEST}};
    struct threat_job *job = work->own;
    const tac_gait gait = {
        .size = sizeof gait,
        .facing = clockwise[work->map->topology >= TAC_HEX_ODD_R][facing_of_call(work, call)],
        .turn_cost = TURN_COST};
    job->piece.gait = &gait;
    reach_by_list(work, call, checksum);
    job->piece.gait = NULL;
}
