/* Floods backward from a goal, a patch at a time, to learn early that it is walled in. The first
 * patch has the goal in its middle. */
#include "field/block.h"
#include "field/gates.h"
#include "route/route.h"

/* Past this range, finding the tiles to flood from could take longer than the search. */
enum { WIDEST_FLOODED_RANGE = 15 };

static tac_status queue_patch(struct route *route, tac_pos corner) {
    if (!patch_touches(&route->mover.costs->grid, corner.x, corner.y)) return TAC_OK;
    TRY(RESERVE_POOL(route->context, enclosure_patches, route->enclosure.count + (uint64_t)1));
    route->context->pools.enclosure_patches.items[route->enclosure.count++] = corner;
    return TAC_OK;
}

static tac_status start_flood(struct route *route) {
    const tac_grid *grid = &route->mover.costs->grid;
    tac_set *flooded;
    TRY(borrow_set(route->context, SET_FLOODED, grid, &flooded));
    if (route->region) tac_set_union(flooded, route->region);
    const struct box near = box_clip(goal_box(route), grid);
    for (tac_pos at = {0, near.y0}; !route->region && at.y < near.y1; at.y++)
        for (at.x = near.x0; at.x < near.x1; at.x++)
            if (is_in_range(route, at)) set_put(flooded, at);
    const struct box box = flooded->box;
    const tac_pos first = board_corner((tac_pos){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2}, 1);
    for (int32_t y = first.y + ((box.y0 - first.y) & -PATCH); y < box.y1; y += PATCH)
        for (int32_t x = first.x + ((box.x0 - first.x) & -PATCH); x < box.x1; x += PATCH)
            if (vec_any(patch_cut(flooded->bits, x, y))) TRY(queue_patch(route, (tac_pos){x, y}));
    route->enclosure.state = ENCLOSURE_FLOODING;
    return TAC_OK;
}

/* The tiles of a patch that a step in some heading takes out of it sideways, or up or down. */
ALWAYS_INLINE vec side_toward(int32_t dx) { return vec_splat16(dx < 0 ? 1 : dx ? 0x8000 : 0); }
ALWAYS_INLINE vec end_toward(int32_t dy) {
    return dy ? vec_not(rows_outside(dy < 0 ? 0 : 1 - PATCH, 1)) : vec_zero();
}

static tac_status spill_patch(struct route *route, tac_pos corner, int32_t heading, vec leaving) {
    tac_set *flooded = &route->context->sets[SET_FLOODED];
    const tac_pos by = heading_offset(heading), to = after_heading(corner, heading);
    leaving = vec_without(leaving, patch_cut(flooded->bits, to.x, to.y));
    if (!vec_any(leaving)) return TAC_OK;
    patch_merge(flooded->bits, to.x, to.y, leaving);
    const vec side = side_toward(by.x), end = end_toward(by.y);
    const tac_pos next = {corner.x + by.x * PATCH, corner.y + by.y * PATCH};
    if (vec_any(vec_without(vec_and(leaving, side), end)))
        TRY(queue_patch(route, (tac_pos){next.x, corner.y}));
    if (vec_any(vec_without(vec_and(leaving, end), side)))
        TRY(queue_patch(route, (tac_pos){corner.x, next.y}));
    return vec_any(vec_and(leaving, vec_and(side, end))) ? queue_patch(route, next) : TAC_OK;
}

/* The flood takes a seam for an edge, so it proves nothing once an anchor could step across one. */
ALWAYS_INLINE bool comes_to_seam(const struct mover *mover, tac_pos corner, vec tiles) {
    const tac_grid *grid = &mover->costs->grid;
    if (!grid->wraps) return false;
    struct box inner = box_off_seams(grid);
    if (grid->period.x) inner.x1 -= mover->size.width - 1;
    if (grid->period.y) inner.y1 -= mover->size.height - 1;
    return vec_any(vec_without(tiles, patch_of_box(inner, corner.x, corner.y)));
}

/* The goals that a piece cannot stand on lead nowhere, or only seem to: that never shuts a way. */
static tac_status flood_patch(struct route *route, tac_pos corner) {
    const tac_costs *costs = route->mover.costs;
    tac_set *flooded = &route->context->sets[SET_FLOODED];
    struct mover back = route->mover;
    back.toward = true;
    uint16_t gates[HEADINGS][PATCH];
    TIERED(find_block_gates)(&back, corner, gates);
    vec tiles = patch_cut(flooded->bits, corner.x, corner.y), steps[HEADINGS];
    if (back.blocked && !is_big(back.size))
        tiles = vec_without(tiles, patch_cut(back.blocked->bits, corner.x, corner.y));
    if (costs->bits.open)
        tiles = vec_and(tiles, patch_cut((struct bitmap){costs->bits.open, costs->bits.pitch},
                                         corner.x, corner.y));
    tiles = flood_through(gates, true, tiles, vec_ones(), steps);
    if (comes_to_seam(&back, corner, tiles)) {
        route->enclosure.state = ENCLOSURE_OPEN;
        return TAC_OK;
    }
    patch_merge(flooded->bits, corner.x, corner.y, tiles);
    flooded->box =
        box_clip(box_join(flooded->box, (struct box){corner.x - 1, corner.y - 1,
                                                     corner.x + PATCH + 1, corner.y + PATCH + 1}),
                 &costs->grid);
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        TRY(spill_patch(route, corner, heading, steps[heading]));
    if (costs->links.count &&
        vec_any(vec_and(tiles, patch_cut(costs->links.tiles[PORT_EXIT], corner.x, corner.y))))
        route->enclosure.state = ENCLOSURE_OPEN;
    return TAC_OK;
}

/* The start may be a tile that cannot be entered. */
static bool meets_start(const struct route *route) {
    const tac_set *flooded = &route->context->sets[SET_FLOODED];
    const struct steps *steps = steps_from(route->aim.topology, route->from);
    for (int32_t i = 0; i < steps->count; i++)
        if (bitmap_get(flooded->bits, after_step(route->from, steps->step[i])) &&
            search_step(&route->mover, route->from, steps->step[i]) != FORBIDDEN)
            return true;
    return false;
}

tac_status TIERED(flood_from_goal)(struct route *route) {
    struct enclosure *enclosure = &route->enclosure;
    if (enclosure->state == ENCLOSURE_UNTRIED && !route->region &&
        route->goal.range > WIDEST_FLOODED_RANGE)
        enclosure->state = ENCLOSURE_OPEN;
    if (enclosure->state == ENCLOSURE_UNTRIED) TRY(start_flood(route));
    if (enclosure->next < enclosure->count)
        TRY(flood_patch(route, route->context->pools.enclosure_patches.items[enclosure->next++]));
    if (enclosure->state == ENCLOSURE_OPEN || meets_start(route)) enclosure->state = ENCLOSURE_OPEN;
    else if (enclosure->next == enclosure->count) enclosure->state = ENCLOSURE_SHUT;
    return enclosure->state == ENCLOSURE_SHUT ? TAC_ERR_NO_PATH : TAC_OK;
}
