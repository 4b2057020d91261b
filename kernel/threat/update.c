/* Recomputing the threats whose piece has changed, or that some changed tiles could affect.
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
static int32_t furthest_concern(const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    int32_t lines = 0;
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++) {
        /* Each end may lean a tile out, and a tile's cover comes from those beside it. */
        if (weapon->needs & NEEDS_SHOTS)
            lines = max32(lines, 2 * (longest_shot(weapon->stencil, &weapon->targeting) + 1));
        else if (weapon->needs & ANY_LINE)
            lines = max32(lines, weapon->stencil->reach_x + weapon->stencil->reach_y);
    }
    const int64_t steps = attacker->moves ? most_steps(walk) : 0;
    return (int32_t)min64(steps + 1 + lines + (walk->size.width - 1) + (walk->size.height - 1),
                          ANY_DISTANCE);
}

/* Where a change matters to a piece. */
struct concern {
    const tac_grid *grid;
    tac_pos at;
    int32_t distance; /* from `at` */
    struct box past_links;
};

static struct concern concern_of(tac_context *context, const struct attacker *attacker,
                                 const tac_grid *grid) {
    const struct walk *walk = &attacker->walk;
    if (!on_grid(grid, walk->at) ||
        !chooses(context, KERNEL_NEARBY,
                 attacker->needs | (walk->costs ? walk_needs(walk) : walk->needs), 0))
        return (struct concern){grid, {0, 0}, ANY_DISTANCE, NO_BOX};
    const int32_t distance = furthest_concern(attacker);
    const struct links *links =
        attacker->moves && walk->costs->links.count ? &walk->costs->links : NULL;
    const bool may_jump =
        links &&
        !box_is_empty(box_meet(box_wrapped(grid, box_grow(tile_box(walk->at), distance, distance)),
                               links->boxes[PORT_ENTRY]));
    return (struct concern){
        grid, walk->at, distance,
        may_jump ? box_wrapped(grid, box_grow(links->boxes[PORT_EXIT], distance, distance))
                 : NO_BOX};
}

static bool is_concerned(const struct concern *concern, const tac_pos *tiles, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tac_pos at = tiles[i];
        if (names_tile(concern->grid, &at) &&
            (distance_on(concern->grid, concern->at, at) <= concern->distance ||
             box_holds(concern->past_links, at)))
            return true;
    }
    return false;
}

static bool minds_height_edits(const struct concern *concern, const struct height_edits *edits) {
    for (const struct height_edits *plane = edits; plane < edits + FOLLOWED_HEIGHTS; plane++) {
        for (uint32_t age = 0; age < plane->count; age++) {
            const tac_heights *heights = plane->heights;
            const tac_pos edited =
                unpack_tile(heights->edited[(heights->version - age) % LOGGED_HEIGHTS]);
            if (is_concerned(concern, &edited, 1)) return true;
        }
    }
    return false;
}

enum staleness { CURRENT, SURROUNDINGS_CHANGED, PIECE_CHANGED };

struct update {
    tac_context *context;
    tac_threats *threats;
    size_t move_count; /* in their pool: the tiles that changed pieces left or entered */
};

static tac_status list_move(struct update *update, uint32_t start, struct footprint size) {
    if (start == NO_START) return TAC_OK;
    const struct box body = footprint_box(size, unpack_tile(start));
    TRY(RESERVE_POOL(update->context, moves,
                     update->move_count + (uint64_t)(size.width * size.height)));
    tac_pos *tiles = update->context->pools.moves.items;
    for (int32_t y = body.y0; y < body.y1; y++)
        for (int32_t x = body.x0; x < body.x1; x++) tiles[update->move_count++] = (tac_pos){x, y};
    return TAC_OK;
}

/* Whether the piece is the one that made a threat, and its cost map has logged all edits since. */
static bool has_same_origin(const tac_costs *costs, struct origin old, struct origin now) {
    if (!costs) return old.digest == now.digest;
    const uint64_t version = costs->version - (now.version - old.version);
    return is_logged(costs, version) &&
           old.digest - digest_at(costs, version) == now.digest - costs->digest;
}

/* Returns the staleness, or a status. */
static int32_t judge_piece(struct update *update, const tac_piece *piece, const tac_pos *changed,
                           uint32_t changed_count) {
    const tac_grid *grid = &update->threats->zone.grid;
    struct attacker attacker;
    TRY(read_attacker(update->context, piece, grid, &attacker));
    const uint32_t entry = *key_map_find(&update->threats->ids, attacker.id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    struct origin *old = &threat_at(update->threats, entry - 1)->origin;
    struct origin latest;
    find_origin(&attacker, &latest);
    struct height_edits height_edits[FOLLOWED_HEIGHTS];
    const bool reads_heights = attacker.needs & NEEDS_HEIGHTS;
    const struct origin now =
        reads_heights ? tac__before_height_edits(&attacker, *old, latest, height_edits) : latest;
    const tac_costs *costs = attacker.walk.costs;
    if (old->start != now.start) {
        TRY(list_move(update, old->start, attacker.walk.size));
        TRY(list_move(update, now.start, attacker.walk.size));
    }
    if (!has_same_origin(costs, *old, now)) return PIECE_CHANGED;
    const struct concern concern = concern_of(update->context, &attacker, grid);
    if (is_concerned(&concern, changed, changed_count) ||
        (reads_heights && minds_height_edits(&concern, height_edits)))
        return SURROUNDINGS_CHANGED;
    for (uint32_t age = 0; attacker.moves && age < now.version - old->version; age++) {
        const tac_pos edited = edit_at(costs, costs->version - age);
        if (is_concerned(&concern, &edited, 1)) return SURROUNDINGS_CHANGED;
    }
    *old = latest;
    return CURRENT;
}

/* A piece that moves is in the way of others, or no longer is. Returns as judge_piece does. */
static int32_t judge_by_moves(const struct update *update, const tac_piece *piece) {
    struct attacker attacker;
    TRY(read_attacker(update->context, piece, &update->threats->zone.grid, &attacker));
    const struct concern concern =
        concern_of(update->context, &attacker, &update->threats->zone.grid);
    return is_concerned(&concern, update->context->pools.moves.items, update->move_count)
               ? SURROUNDINGS_CHANGED
               : CURRENT;
}

int32_t tac_threats_update(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                           uint32_t count, uint32_t stride, const tac_pos *changed,
                           uint32_t changed_count) {
    REQUIRE(context && threats && (changed || !changed_count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    TRY(RESERVE_POOL(context, staleness, count));
    int32_t *staleness = context->pools.staleness.items, recomputed = 0;
    struct update update = {context, threats, 0};
    for (uint32_t i = 0; i < count; i++)
        TRY(staleness[i] =
                judge_piece(&update, element_at(pieces, stride, i), changed, changed_count));
    for (uint32_t i = 0; update.move_count && i < count; i++)
        if (staleness[i] == CURRENT)
            TRY(staleness[i] = judge_by_moves(&update, element_at(pieces, stride, i)));
    /* The pieces that moved go last, so that a call which is repeated after a failure still sees
     * their moves. */
    for (int32_t due = SURROUNDINGS_CHANGED; due <= PIECE_CHANGED; due++) {
        for (uint32_t i = 0; i < count; i++) {
            if (staleness[i] != due) continue;
            TRY(tac_threats_replace(context, threats, element_at(pieces, stride, i)));
            recomputed++;
        }
    }
    return recomputed;
}
