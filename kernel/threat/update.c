/* Recomputing the threats that some changed tiles could affect.
 *
 * A walk that differs, old or new, is legal on the map as it is now up to the first changed tile
 * that it comes to. So that tile is at most one step past what the piece can walk now. */
#include "threat/attacker.h"
#include "threat/threats.h"

enum { ANY_DISTANCE = 4 * TAC_MAX_SIDE };

static int64_t most_steps(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    const int64_t cheapest = max32(costs->cheapest_paid, 1) *
                             (int64_t)min32(costs->ground.straight, costs->ground.diagonal),
                  unpaid = (int64_t)free_step_count(costs) + !!(walk->needs & NEEDS_OVERSPEND),
                  later_turns = walk->needs & NEEDS_TURNS ? walk->turns - 1 : 0;
    const int64_t first = (cheapest == 1 ? walk->budget : walk->budget / cheapest) + unpaid;
    return later_turns ? first + later_turns * (walk->later_budget / cheapest + unpaid) : first;
}

/* No tile further than this from its start, or from an exit of a link that it takes, matters. */
static int32_t concern_of(const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    int32_t lines = 0;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        if (stops_lines(&weapon->obstacles))
            lines = max32(lines, weapon->stencil->reach_x + weapon->stencil->reach_y);
    const int64_t steps = attacker->moves ? most_steps(walk) : 0;
    return (int32_t)min64(steps + 1 + lines + (walk->size.width - 1) + (walk->size.height - 1),
                          ANY_DISTANCE);
}

static bool could_differ(const struct attacker *attacker, const tac_grid *grid,
                         const tac_pos *changed, uint32_t count) {
    const struct walk *walk = &attacker->walk;
    if (walk->starts || !on_grid(grid, walk->at)) return count;
    const int32_t concern = concern_of(attacker);
    const struct links *links =
        attacker->moves && walk->costs->links.count ? &walk->costs->links : NULL;
    const bool may_jump =
        links && !box_is_empty(box_meet(box_grow(tile_box(walk->at), concern, concern),
                                        links->boxes[PORT_ENTRY]));
    for (uint32_t i = 0; i < count; i++)
        if (on_grid(grid, changed[i]) &&
            (tile_distance(grid->topology, walk->at, changed[i]) <= concern ||
             (may_jump &&
              box_holds(box_grow(links->boxes[PORT_EXIT], concern, concern), changed[i]))))
            return true;
    return false;
}

int32_t tac_threats_update(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                           uint32_t count, uint32_t stride, const tac_pos *changed,
                           uint32_t changed_count) {
    REQUIRE(context && threats && (changed || !changed_count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    int32_t recomputed = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tac_piece *piece = element_at(pieces, stride, i);
        struct attacker attacker;
        TRY(read_attacker(piece, &threats->zone.grid, &attacker));
        REQUIRE(*key_map_find(&threats->ids, attacker.id), TAC_ERR_UNKNOWN_ID);
        if (!could_differ(&attacker, &threats->zone.grid, changed, changed_count)) continue;
        TRY(tac_threats_replace(context, threats, piece));
        recomputed++;
    }
    return recomputed;
}
