/* Routes by the blocks of a field. Each step costs what it adds to the estimate of the whole route,
 * so the field spreads toward the goal, and it stops at the value of the first tile in range. */
#include "field/field.h"
#include "grid/patch.h"
#include "route/route.h"

enum { VISITS_PER_FLOOD = 8 };

struct steering {
    struct route *route;
    tac_field field;
    struct box goals; /* around the tiles in range */
    uint32_t visits;
    int64_t best; /* the value of `end`, or TAC_UNREACHABLE */
    tac_pos end;
};

static tac_status watch_block(void *watcher, uint32_t slot, int64_t *wanted) {
    struct steering *steering = watcher;
    const tac_field *field = &steering->field;
    const bool wants_first = steering->route->wants_first;
    const tac_pos corner = slot_corner(field, slot);
    const struct box box = box_meet(steering->goals, patch_box(corner));
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++) {
        for (at.x = box.x0; at.x < box.x1; at.x++) {
            const int64_t value = field->base + lane_or_far_beyond(*lane_at(field, slot, at));
            const bool is_first = wants_first && value == steering->best &&
                                  value < TAC_UNREACHABLE &&
                                  pack_tile(at) < pack_tile(steering->end);
            if ((value >= steering->best && !is_first) || !is_in_range(steering->route, at))
                continue;
            steering->best = value;
            steering->end = at;
            *wanted = value - !wants_first;
        }
    }
    REQUIRE((field->slots_used - (int64_t)1) * PATCH * PATCH <= steering->route->work_limit,
            TAC_ERR_UNSUPPORTED);
    return ++steering->visits % VISITS_PER_FLOOD || steering->best < TAC_UNREACHABLE
               ? TAC_OK
               : check_enclosure(steering->route);
}

/* What the way that was found to a tile costs; far more than any route if there is none. */
ALWAYS_INLINE int64_t spent_at(const struct steering *steering, tac_pos at) {
    const tac_field *field = &steering->field;
    const uint32_t slot = slot_at(field, at);
    const int64_t value = field->is_wide
                              ? *wide_at(field, slot, at)
                              : field->base + lane_or_far_beyond(*lane_at(field, slot, at));
    return value < TAC_UNREACHABLE ? value - estimate_at(&steering->route->aim, at) : INT64_MAX / 2;
}

/* The same step as before is tried first, since it is the likeliest. On squares it is one step from
 * every tile, so a run of them shares the lookup. */
static tac_status trace_blocks(const struct steering *steering) {
    struct route *route = steering->route;
    const tac_topology topology = route->aim.topology;
    const bool by_planes =
        kernel_serves(KERNEL_TILE_PLANES, mover_needs(&route->mover) | NEEDS_NO_BUDGET);
    tac_pos at = steering->end;
    TRY(add_to_trail(route, at));
    for (int64_t spent = steering->best, i = 0; !same_tile(at, route->from);) {
        const struct steps *steps = steps_from(topology, at);
        const struct step back = steps->step[i];
        const int32_t heading = opposite_heading(heading_of(back));
        do {
            const tac_pos before = tile_after(&steering->field.grid, at, back);
            const int64_t earlier = spent_at(steering, before);
            const int32_t cost = earlier >= spent ? FORBIDDEN
                                 : by_planes
                                     ? plane_step(route->mover.costs, before, heading)
                                     : search_step(&route->mover, before, reversed_step(back));
            if (cost == FORBIDDEN || earlier + cost > spent) {
                i = i + 1 < steps->count ? i + 1 : 0;
                break;
            }
            at = before;
            spent = earlier;
            TRY(add_to_trail(route, at));
        } while (!is_hex(topology) && !same_tile(at, route->from));
    }
    return TAC_OK;
}

static int64_t cost_in_blocks(const void *steering, tac_pos at) { return spent_at(steering, at); }

static tac_status find_nearest_in_blocks(const struct steering *steering) {
    const tac_field *field = &steering->field;
    tac_set *reached;
    TRY(borrow_set(steering->route->context, SET_REACHED, &field->grid, &reached));
    for (uint32_t slot = 1; slot < field->slots_used; slot++) {
        const tac_pos corner = slot_corner(field, slot);
        for (int32_t y = 0; y < PATCH; y++) {
            uint32_t row = 0;
            for (int32_t x = 0; x < PATCH; x++)
                row |= (uint32_t)(field->blocks[slot].row[y][x] != LANE_NONE) << x;
            *bitmap_row(reached->bits, corner.x, corner.y + y) = (uint16_t)row;
        }
        reached->box = box_join(reached->box, box_clip(patch_box(corner), &field->grid));
    }
    set_put(reached, steering->route->from);
    return tac__choose_nearest(steering->route, cost_in_blocks, steering);
}

static int32_t steer(struct steering *steering, const struct field_job *job) {
    const tac_status status = tac__field_by_blocks(steering->route->context, &steering->field, job);
    /* The estimate of a tile that no route needs may be what overflowed. */
    REQUIRE(status != TAC_ERR_OVERFLOW, TAC_ERR_UNSUPPORTED);
    TRY(status);
    if (steering->best == TAC_UNREACHABLE) {
        if (steering->route->wants_nearest) TRY(find_nearest_in_blocks(steering));
        return TAC_ERR_NO_PATH;
    }
    TRY(trace_blocks(steering));
    finish_trail(steering->route);
    steering->route->wants_first = false;
    return (int32_t)steering->best;
}

int32_t tac__route_by_blocks(struct route *route) {
    const tac_costs *costs = route->mover.costs;

    struct steering steering = {.route = route, .goals = goal_box(route), .best = TAC_UNREACHABLE};
    const int32_t estimate = clamp32(estimate_at(&route->aim, route->from), 0, INT32_MAX);
    uint64_t seed = pack_seed(route->from, estimate);
    struct link_queue links;
    TRY(tac__start_link_queue(route->context, &route->mover, UINT32_MAX, &links));
    const struct field_job job = {.mover = route->mover,
                                  .needs = route->needs & NEEDS_SEAM,
                                  .links = &links,
                                  .seeds = &seed,
                                  .seed_count = 1,
                                  .least_seed = estimate,
                                  .greatest_seed = estimate,
                                  .limit = UINT32_MAX,
                                  .aim = &route->aim,
                                  .watch = watch_block,
                                  .watcher = &steering};
    REQUIRE(kernel_serves(KERNEL_STEERED, route->needs | width_needs(&job)), TAC_ERR_UNSUPPORTED);
    TRY(tac__borrow_field(route->context, &costs->grid, &steering.field));
    steering.field.ground = costs->ground;
    const int32_t result = steer(&steering, &job);
    tac__return_field(route->context, &steering.field);
    return result;
}
