#include "threat/concern.h"

static int64_t most_steps(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    const uint32_t cheapest = cheapest_paid_step(costs);
    const int64_t unpaid = (int64_t)free_step_count(costs) + !!(walk->needs & NEEDS_OVERSPEND),
                  first = walk->budget / cheapest + unpaid;
    if (!UNLIKELY(walk->needs & NEEDS_TURNS)) return first;
    return first + (walk->turns - 1) * (walk->later_budget / cheapest + unpaid);
}

/* No tile of a set further than this from its start, or from an exit of a link that it takes,
 * matters. Guards and zones of control act from a tile away. */
static int32_t furthest_concern(const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    int32_t lines = 0;
    for (int32_t i = 0;
         UNLIKELY(attacker->needs & (NEEDS_SHOTS | ANY_LINE)) && i < attacker->weapon_count; i++) {
        const struct weapon *weapon = &attacker->weapons[i];
        /* Each end may lean a tile out, and a tile's cover comes from those beside it. */
        if (weapon->needs & NEEDS_SHOTS)
            lines = max32(lines, 2 * (longest_shot(weapon->stencil, &weapon->targeting) + 1));
        else if (weapon->needs & ANY_LINE)
            lines = max32(lines, weapon->stencil->reach_x + weapon->stencil->reach_y);
    }
    const int64_t steps = attacker->moves ? most_steps(walk) : 0;
    return (int32_t)min64(steps + !!(walk->needs & (NEEDS_HALTS | NEEDS_GUARDS)) + lines +
                              (walk->size.width - 1) + (walk->size.height - 1),
                          ANY_DISTANCE);
}

static struct box box_about(const struct concern *concern, const tac_grid *grid, struct box box) {
    return box_wrapped(grid, box_grow(box, concern->distance + 1, concern->distance + 1));
}

void tac__find_concern(tac_context *context, const struct attacker *attacker, const tac_grid *grid,
                       struct concern *concern) {
    const struct walk *walk = &attacker->walk;
    if (attacker->start == NO_START ||
        !chooses(context, KERNEL_NEARBY,
                 attacker->needs | (walk->costs ? walk_needs(walk) : walk->needs), 0)) {
        start_concern(concern, grid->topology, (tac_pos){0, 0}, ANY_DISTANCE);
        return;
    }
    start_concern(concern, grid->topology, walk->at, furthest_concern(attacker));
    if (attacker->moves && walk->costs->links.count &&
        !box_is_empty(box_meet(box_about(concern, grid, tile_box(walk->at)),
                               walk->costs->links.boxes[PORT_ENTRY])))
        concern->links = &walk->costs->links;
}

static bool lies_within(const struct concern *concern, const tac_grid *grid, int32_t distance,
                        tac_pos at) {
    return distance_on(grid, concern->at, at) <= distance ||
           (concern->links &&
            box_holds(box_about(concern, grid, concern->links->boxes[PORT_EXIT]), at));
}

bool tac__minds_changes(const struct concern *concern, const tac_grid *grid,
                        const struct change *changes, size_t count) {
    const bool by_marks = !concern->links && !grid->wraps;
    for (size_t i = 0; i < count; i++)
        if (by_marks ? holds_mark(concern, changes[i].mark)
                     : lies_within(concern, grid, concern->distance, changes[i].at))
            return true;
    return false;
}

static bool minds_edit(const struct concern *concern, const tac_grid *grid, tac_pos at) {
    return names_tile(grid, &at) && lies_within(concern, grid, concern->distance + 1, at);
}

static bool minds_height_edits(const struct concern *concern, const tac_grid *grid,
                               const struct height_edits *edits) {
    for (const struct height_edits *plane = edits; plane < edits + FOLLOWED_HEIGHTS; plane++) {
        for (uint32_t age = 0; age < plane->count; age++) {
            const tac_heights *heights = plane->heights;
            const tac_pos edited =
                unpack_tile(heights->edited[(heights->version - age) % LOGGED_HEIGHTS]);
            if (minds_edit(concern, grid, edited)) return true;
        }
    }
    return false;
}

/* Whether the piece is the one that made a threat, and its cost map has logged all edits since. */
static bool has_same_origin(const tac_costs *costs, struct origin old, struct origin now) {
    if (!costs) return old.digest == now.digest;
    const uint64_t version = costs->version - (now.version - old.version);
    return is_logged(costs, version) &&
           old.digest - digest_at(costs, version) == now.digest - costs->digest;
}

bool tac__survives_edits(const struct attacker *attacker, const struct concern *concern,
                         const tac_grid *grid, struct origin old, struct origin latest) {
    const tac_costs *costs = attacker->walk.costs;
    struct height_edits height_edits[FOLLOWED_HEIGHTS];
    const bool reads_heights = attacker->needs & NEEDS_HEIGHTS;
    const struct origin now =
        reads_heights ? tac__before_height_edits(attacker, old, latest, height_edits) : latest;
    if (!has_same_origin(costs, old, now) ||
        (reads_heights && minds_height_edits(concern, grid, height_edits)))
        return false;
    for (uint32_t age = 0; attacker->moves && age < now.version - old.version; age++)
        if (minds_edit(concern, grid, edit_at(costs, costs->version - age))) return false;
    return true;
}
