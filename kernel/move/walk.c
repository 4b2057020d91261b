#include "move/walk.h"
#include "grid/gather.h"

ALWAYS_INLINE tac_status read_rare_set(const tac_set *given, const tac_grid *grid,
                                       const tac_set **set, need_bits rule, need_bits *needs) {
    if (!given) return TAC_OK;
    REQUIRE_ON(grid, given);
    *set = given;
    *needs |= rule;
    return TAC_OK;
}

tac_status tac__read_rare_rules(const tac_piece *piece, const tac_grid *grid, struct walk *walk) {
    REQUIRE(piece->flags < 2 * TAC_PIECE_OVERSPENDS, TAC_ERR_UNKNOWN_OPTION);
    need_bits needs = need_if((piece->flags & TAC_PIECE_OVERSPENDS) != 0, NEEDS_OVERSPEND);
    TRY(read_rare_set(piece->starts, grid, &walk->starts, NEEDS_STARTS, &needs));
    TRY(read_rare_set(piece->halts, grid, &walk->halts, NEEDS_HALTS, &needs));
    TRY(read_rare_set(piece->guards, grid, &walk->guards, NEEDS_GUARDS, &needs));
    if ((piece->width | piece->height) > 1) {
        TRY(read_footprint(piece->width, piece->height, grid, walk->costs, &walk->size));
        REQUIRE(!piece->guards, TAC_ERR_UNSUPPORTED);
        needs |= NEEDS_FOOTPRINT;
    }
    if (piece->turns > 1) {
        REQUIRE(piece->turns <= TAC_MAX_TURNS, TAC_ERR_LIMIT);
        walk->turns = piece->turns;
        needs |= NEEDS_TURNS;
    }
    if (piece->gait) {
        TRY(tac__read_gait(piece->gait, grid->topology, &walk->gait));
        REQUIRE(piece->turns <= 1, TAC_ERR_UNSUPPORTED);
        needs |= gait_needs(walk->gait);
    }
    if (piece->later_budget) walk->later_budget = piece->later_budget;
    /* No two neighbours on TAC_SQUARE4 share a third. */
    if (piece->guards && grid->topology == TAC_SQUARE4) {
        walk->guards = NULL;
        needs &= ~NEEDS_GUARDS;
    }
    if (grid->wraps) walk->at = wrapped(grid, walk->at);
    walk->needs = needs;
    return TAC_OK;
}

tac_status tac__read_lone_walk(const tac_piece *piece, struct walk *walk) {
    tac_piece copy;
    EXTEND_PIECE(piece, &copy);
    REQUIRE(piece->costs, TAC_ERR_NULL);
    return read_walk(piece, &piece->costs->grid, walk);
}

need_bits tac__needs_of_turn(const struct walk *walk) {
    const tac_costs *costs = walk->costs;
    if (!costs->grid.wraps) return walk_needs(walk);
    const struct box box = box_of_walk(walk, walk_radius(walk));
    const bool stays = !crosses_seam(&costs->grid, box) && !may_meet_link(costs, box);
    return walk_needs(walk) & ~need_if(stays, NEEDS_SEAM);
}

bool tac__walk_meets(const struct walk *walk, const tac_set *mask, tac_pos anchor) {
    const struct box body = footprint_box(walk->size, anchor);
    for (tac_pos at = {0, body.y0}; at.y < body.y1; at.y++) {
        for (at.x = body.x0; at.x < body.x1; at.x++) {
            if (!set_has(mask, at)) continue;
            const bool is_exempt =
                walk->covered
                    ? set_has(walk->covered, at)
                    : tac__box_holds_copy(&mask->grid, footprint_box(walk->size, walk->at), at);
            if (!is_exempt) return true;
        }
    }
    return false;
}

static bool is_guarded(const struct walk *walk, tac_pos from, struct step step) {
    const tac_costs *costs = walk->costs;
    for (uint32_t flanks =
             costs->steps.flanks[is_shifted(costs->grid.topology, from)][heading_of(step)];
         flanks; flanks &= flanks - 1)
        if (set_has(walk->guards, after_heading(from, lowest_bit(flanks)))) return true;
    return false;
}

struct fare tac__walk_step(const struct walk *walk, tac_pos from, struct step step) {
    const struct ground *ground = &walk->costs->ground;
    if (is_big(walk->size))
        return tac__footprint_step(ground, &walk->costs->grid, walk->size, from, step);
    const struct fare fare = step_fare(ground, ground_index(ground, from), step);
    return (struct fare){with_factor(ground, step, fare.cost),
                         fare.drains || (walk->guards && is_guarded(walk, from, step))};
}

/* By doubling. */
tac_status tac__cover_footprint(tac_context *context, struct footprint size, tac_set *set) {
    for (tac_pos covered = {1, 1}; covered.x < size.width || covered.y < size.height;) {
        const int32_t dx = min32(covered.x, size.width - covered.x),
                      dy = min32(covered.y, size.height - covered.y);
        const tac_pos corners[] = {{0, 0}, {-dx, 0}, {0, -dy}, {-dx, -dy}};
        struct gather gather = {.count = 4};
        memcpy(gather.offsets[0], corners, sizeof corners);
        TRY(tac__set_gather(context, set, set, &gather, box_grow(set->box, dx, dy)));
        covered = (tac_pos){covered.x + dx, covered.y + dy};
    }
    return TAC_OK;
}

void tac__start_from(struct walk *walk, const tac_set *starts) {
    const struct box box = starts->box;
    walk->starts = starts;
    walk->needs |= NEEDS_STARTS;
    walk->at = (tac_pos){(box.x0 + box.x1 - 1) / 2, (box.y0 + box.y1 - 1) / 2};
    walk->spread = max32(box_width(box), box_height(box)) / 2;
}

tac_status tac__gather_starts(tac_context *context, struct walk *walk) {
    const tac_grid *grid = &walk->starts->grid;
    tac_set *starts, *covered;
    TRY(borrow_set(context, SET_STARTS, grid, &starts));
    tac_set_union(starts, walk->starts);
    walk->covered = starts;
    if (is_big(walk->size)) {
        const int32_t right = max32(grid->width + grid->period.x - walk->size.width + 1, 0),
                      bottom = max32(grid->height + grid->period.y - walk->size.height + 1, 0);
        tac__set_remove_box(
            starts, box_meet(starts->box, (struct box){right, 0, grid->width, grid->height}));
        tac__set_remove_box(
            starts, box_meet(starts->box, (struct box){0, bottom, grid->width, grid->height}));
        TRY(borrow_set(context, SET_COVERED, grid, &covered));
        tac_set_union(covered, starts);
        TRY(tac__cover_footprint(context, walk->size, covered));
        walk->covered = covered;
    }
    starts->box = tac__set_bounds(starts);
    tac__start_from(walk, starts);
    return TAC_OK;
}

tac_status tac__keep_exemption(tac_context *context, struct walk *walk) {
    if (walk->covered) return TAC_OK;
    tac_set *covered;
    TRY(borrow_set(context, SET_COVERED, &walk->costs->grid, &covered));
    const struct box body = footprint_box(walk->size, walk->at);
    for (int32_t y = body.y0; y < body.y1; y++)
        for (int32_t x = body.x0; x < body.x1; x++)
            set_put(covered, wrapped(&covered->grid, (tac_pos){x, y}));
    walk->covered = covered;
    return TAC_OK;
}
