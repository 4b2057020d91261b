/* A cost map that follows heights. It keeps a copy, laid out as its cells are. */
#include "move/ghosts.h"

/* The price of every fall and rise comes first in the map's buffer. */
enum { CLIMB_PRICES = 2 * TAC_MAX_HEIGHT + 1 };

static tac_costs *climbing_map(struct height_follower *follower) {
    return (tac_costs *)((char *)follower - offsetof(tac_costs, climber));
}

static uint8_t *copied_heights(const tac_costs *costs) {
    return (uint8_t *)costs->climbing.data + CLIMB_PRICES + ground_origin(&costs->grid);
}

static void take_height(struct height_follower *follower, tac_pos at) {
    tac_costs *costs = climbing_map(follower);
    const bool resurvey = tac__forget_steps(costs, at);
    copied_heights(costs)[ground_index(&costs->ground, at)] =
        (uint8_t)height_at(follower->heights, at);
    tac__mirror_byte(&costs->grid, copied_heights(costs), at);
    tac__mend_edges(costs, at, resurvey);
}

static void take_all_heights(struct height_follower *follower) {
    tac_costs *costs = climbing_map(follower);
    tac__copy_cells(&costs->grid, copied_heights(costs),
                    (struct layout){0, 1, costs->ground.stride}, follower->heights->memory,
                    heights_layout(follower->heights));
    tac__mirror_bytes(&costs->grid, copied_heights(costs));
    tac__derive_all(costs);
}

tac_status tac__reserve_climbs(tac_costs *costs) {
    return reserve(&costs->grid.allocator, &costs->climbing,
                   CLIMB_PRICES + ground_size(&costs->grid));
}

static void use_climbs(tac_costs *costs, bool has_climbs) {
    costs->ground.climbs = has_climbs ? (uint8_t *)costs->climbing.data + TAC_MAX_HEIGHT : NULL;
    costs->ground.heights = has_climbs ? copied_heights(costs) : NULL;
}

void tac__copy_climbs(tac_costs *costs, const tac_costs *other) {
    if (other->ground.heights)
        memcpy(costs->climbing.data, other->climbing.data, other->climbing.size);
    use_climbs(costs, other->ground.heights != NULL);
}

/* A failure leaves a map that follows no heights. */
static tac_status make_room_for_climbs(tac_costs *costs) {
    TRY(tac__reserve_climbs(costs));
    memset(costs->climbing.data, 0, costs->climbing.size);
    use_climbs(costs, true);
    if (tac__hold_all_steps(costs) == TAC_OK) return TAC_OK;
    use_climbs(costs, false);
    return TAC_ERR_NO_MEMORY;
}

tac_status tac_costs_follow_heights(tac_costs *costs, tac_heights *heights, const uint8_t *up,
                                    uint32_t up_count, const uint8_t *down, uint32_t down_count) {
    REQUIRE(costs && (up || !up_count) && (down || !down_count), TAC_ERR_NULL);
    REQUIRE_ON(&costs->grid, heights);
    REQUIRE(up_count <= TAC_MAX_HEIGHT && down_count <= TAC_MAX_HEIGHT, TAC_ERR_LIMIT);
    if (!costs->ground.heights) TRY(make_room_for_climbs(costs));
    uint8_t *level = (uint8_t *)costs->climbing.data + TAC_MAX_HEIGHT;
    for (int32_t by = 1; by <= TAC_MAX_HEIGHT; by++) {
        level[by] = by <= (int32_t)up_count ? up[by - 1] : TAC_BLOCKED;
        level[-by] = by <= (int32_t)down_count ? down[by - 1] : TAC_BLOCKED;
    }
    tac__stop_following(&costs->climber);
    costs->climber =
        (struct height_follower){heights, heights->followers, take_height, take_all_heights};
    heights->followers = &costs->climber;
    take_all_heights(&costs->climber);
    return TAC_OK;
}
