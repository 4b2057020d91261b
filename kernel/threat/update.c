/* Recomputing the threats whose piece has changed, or that some changed tiles could affect.
 *
 * A walk that differs, old or new, is legal on the map as it is now up to the first changed tile
 * that it comes to. So that tile is at most one step past what the piece can walk now. */
#include "threat/attacker.h"
#include "threat/threats.h"

enum { ANY_DISTANCE = 4 * TAC_MAX_SIDE };

static int64_t most_steps(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    const uint32_t cheapest = (uint32_t)(max32(costs->cheapest_paid, 1) *
                                         min32(costs->ground.straight, costs->ground.diagonal));
    const int64_t unpaid = (int64_t)free_step_count(costs) + !!(walk->needs & NEEDS_OVERSPEND),
                  first = (cheapest == 1 ? walk->budget : walk->budget / cheapest) + unpaid;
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

/* Where a change matters to a piece. */
struct concern {
    const tac_grid *grid;
    tac_pos at;
    int32_t distance;          /* from `at`; one more for an edit of the ground */
    const struct links *links; /* if it may take one */
};

static struct box box_about(const struct concern *concern, struct box box) {
    return box_wrapped(concern->grid, box_grow(box, concern->distance + 1, concern->distance + 1));
}

static void find_concern(tac_context *context, const struct attacker *attacker,
                         const tac_grid *grid, struct concern *concern) {
    const struct walk *walk = &attacker->walk;
    if (UNLIKELY(attacker->start == NO_START ||
                 !chooses(context, KERNEL_NEARBY,
                          attacker->needs | (walk->costs ? walk_needs(walk) : walk->needs), 0))) {
        *concern = (struct concern){grid, {0, 0}, ANY_DISTANCE, NULL};
        return;
    }
    *concern = (struct concern){grid, walk->at, furthest_concern(attacker), NULL};
    if (UNLIKELY(attacker->moves && walk->costs->links.count) &&
        !box_is_empty(
            box_meet(box_about(concern, tile_box(walk->at)), walk->costs->links.boxes[PORT_ENTRY])))
        concern->links = &walk->costs->links;
}

static bool lies_within(const struct concern *concern, int32_t distance, tac_pos at) {
    return names_tile(concern->grid, &at) &&
           (distance_on(concern->grid, concern->at, at) <= distance ||
            (concern->links &&
             box_holds(box_about(concern, concern->links->boxes[PORT_EXIT]), at)));
}

NEVER_INLINE bool minds_any_tile(const struct concern *concern, const tac_pos *tiles,
                                 size_t count) {
    for (size_t i = 0; i < count; i++)
        if (lies_within(concern, concern->distance, tiles[i])) return true;
    return false;
}

/* Without links or seams, most tiles are too far off along one axis. */
ALWAYS_INLINE bool minds_tiles(const struct concern *concern, const tac_pos *tiles, size_t count) {
    const tac_grid *grid = concern->grid;
    if (UNLIKELY(concern->links || grid->wraps)) return minds_any_tile(concern, tiles, count);
    const uint32_t distance = (uint32_t)concern->distance,
                   left = (uint32_t)concern->at.x - distance,
                   top = (uint32_t)concern->at.y - distance;
    for (size_t i = 0; i < count; i++) {
        const uint32_t x = (uint32_t)tiles[i].x - left, y = (uint32_t)tiles[i].y - top;
        if ((x > y ? x : y) <= 2 * distance &&
            tile_distance(grid->topology, concern->at, tiles[i]) <= concern->distance &&
            on_grid(grid, tiles[i]))
            return true;
    }
    return false;
}

static bool minds_edit(const struct concern *concern, tac_pos at) {
    return lies_within(concern, concern->distance + 1, at);
}

static bool minds_height_edits(const struct concern *concern, const struct height_edits *edits) {
    for (const struct height_edits *plane = edits; plane < edits + FOLLOWED_HEIGHTS; plane++) {
        for (uint32_t age = 0; age < plane->count; age++) {
            const tac_heights *heights = plane->heights;
            const tac_pos edited =
                unpack_tile(heights->edited[(heights->version - age) % LOGGED_HEIGHTS]);
            if (minds_edit(concern, edited)) return true;
        }
    }
    return false;
}

enum staleness { CURRENT, STALE, MOVED };

struct verdict {
    struct concern concern; /* if it is current */
    enum staleness staleness;
    const struct attacker *attacker; /* if it has been kept, to spare reading it again */
};

struct update {
    tac_context *context;
    tac_threats *threats;
    const tac_pos *changed;
    uint32_t changed_count;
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

static bool minds_any_edit(const struct attacker *attacker, const struct concern *concern,
                           uint32_t edit_count) {
    const tac_costs *costs = attacker->walk.costs;
    for (uint32_t age = 0; attacker->moves && age < edit_count; age++)
        if (minds_edit(concern, edit_at(costs, costs->version - age))) return true;
    return false;
}

/* Whether the piece is the same, and no edit of its cost map or heights concerns it. If so, it
 * brings the origin up to date. */
static bool is_current(const struct attacker *attacker, const struct concern *concern,
                       struct origin *old) {
    struct origin latest;
    find_origin(attacker, &latest);
    if (latest.digest == old->digest && latest.version == old->version) return true;
    struct height_edits height_edits[FOLLOWED_HEIGHTS];
    const bool reads_heights = attacker->needs & NEEDS_HEIGHTS;
    const struct origin now =
        reads_heights ? tac__before_height_edits(attacker, *old, latest, height_edits) : latest;
    if (!has_same_origin(attacker->walk.costs, *old, now) ||
        (reads_heights && minds_height_edits(concern, height_edits)) ||
        minds_any_edit(attacker, concern, now.version - old->version))
        return false;
    *old = latest;
    return true;
}

/* By all but the moves of the others. */
static tac_status judge_piece(struct update *update, const struct attacker *attacker,
                              struct verdict *verdict) {
    const uint32_t entry = *key_map_find(&update->threats->ids, attacker->id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    struct origin *old = &threat_at(update->threats, entry - 1)->origin;
    verdict->staleness = MOVED;
    if (old->start != attacker->start) {
        TRY(list_move(update, old->start, attacker->walk.size));
        return list_move(update, attacker->start, attacker->walk.size);
    }
    find_concern(update->context, attacker, &update->threats->zone.grid, &verdict->concern);
    verdict->staleness = minds_tiles(&verdict->concern, update->changed, update->changed_count) ||
                                 !is_current(attacker, &verdict->concern, old)
                             ? STALE
                             : CURRENT;
    return TAC_OK;
}

int32_t tac_threats_update(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                           uint32_t count, uint32_t stride, const tac_pos *changed,
                           uint32_t changed_count) {
    REQUIRE(context && threats && (changed || !changed_count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    TRY(RESERVE_POOL(context, verdicts, count));
    /* The last attacker serves all the pieces that are not kept. */
    TRY(RESERVE_POOL(context, attackers, min32((int32_t)count, FEW_THREATS + 1)));
    struct verdict *verdicts = context->pools.verdicts.items;
    struct update update = {context, threats, changed, changed_count, 0};
    for (uint32_t i = 0; i < count; i++) {
        struct attacker *attacker = context->pools.attackers.items + min32((int32_t)i, FEW_THREATS);
        TRY(read_attacker(context, element_at(pieces, stride, i), &threats->zone.grid, attacker));
        TRY(judge_piece(&update, attacker, &verdicts[i]));
        verdicts[i].attacker =
            i < FEW_THREATS && attacker->weapons == attacker->few ? attacker : NULL;
    }
    int32_t recomputed = 0;
    /* A piece that moves is in the way of others, or no longer is. Those go last, so that a call
     * which is repeated after a failure still sees their moves. */
    for (enum staleness due = STALE; due <= (update.move_count ? MOVED : STALE); due++) {
        for (uint32_t i = 0; i < count; i++) {
            struct verdict *verdict = &verdicts[i];
            if (due == STALE && verdict->staleness == CURRENT && update.move_count &&
                minds_tiles(&verdict->concern, context->pools.moves.items, update.move_count))
                verdict->staleness = STALE;
            if (verdict->staleness != due) continue;
            TRY(ON_TIER(context->tier, put_piece)(context, threats, element_at(pieces, stride, i),
                                                  true, verdict->attacker));
            recomputed++;
        }
    }
    return recomputed;
}
