/* Mends a field a block at a time. A block forgets its values and is swept anew from its seeds and
 * the lines around it; where its own lines change, the neighbours follow. With no step free, only
 * the right values are at rest.
 *
 * Two blocks can prop up each other's old values, which then rise a little at each visit. An edit
 * seldom raises one by much, and the repair gives up where it does. */

#include "field/block_search.h"
#include "field/export.h"
#include "field/repair.h"

/* A visit from nothing takes about as long as all of a block's visits in a computation. */
enum { VISITS_ANYWAY = 16, SEEDS_PER_VISIT = 256 };

struct block_repair {
    struct block_search search;
    struct heap *waiting;   /* slots, by lane; it has room for all */
    struct field_block old; /* the block that is being mended, if it is on a seam */
    uint32_t seam_lane;     /* with which it waited */
};

static void wake_for_repair(struct block_repair *repair, tac_pos block, uint32_t lane) {
    tac_field *field = repair->search.field;
    const uint32_t slot = touch_block(field, block.x, block.y);
    if (lane >= field->slots[slot].pending) return;
    field->slots[slot].pending = (uint16_t)lane;
    heap_put(repair->waiting, lane, slot);
}

/* The least old lane of a line that rose, and that a lane of the facing one could have leaned on.
 */
static uint32_t least_loss(const uint16_t *before, const uint16_t *after, const uint16_t *facing,
                           bool slanted) {
    uint16_t least = LANE_NONE, highest = 0;
    for (int32_t i = 0; slanted && i < PATCH; i++)
        highest = facing[i] != LANE_NONE && facing[i] > highest ? facing[i] : highest;
    for (int32_t i = 0; i < PATCH; i++) {
        const uint16_t above = slanted ? highest : facing[i];
        const uint16_t lost = ((after[i] > before[i]) & (above > before[i]) & (above != LANE_NONE))
                                  ? before[i]
                                  : LANE_NONE;
        least = lost < least ? lost : least;
    }
    return least;
}

static tac_pos corner_tile(const tac_field *field, uint32_t slot, int corner) {
    const tac_pos first = slot_corner(field, slot);
    return (tac_pos){first.x + corner_of_block(corner).x, first.y + corner_of_block(corner).y};
}

static void lower_within(const tac_field *field, uint32_t slot, tac_pos at, int64_t lane) {
    *lane_at(field, slot, at) = (uint16_t)min64(*lane_at(field, slot, at), lane);
}

static void pull_across(struct block_search *search, uint32_t slot, tac_pos at, struct step step,
                        tac_pos across) {
    const int64_t lane = *lane_at(search->field, slot_at(search->field, across), across);
    if (lane != LANE_NONE)
        lower_within(search->field, slot, at,
                     tac__lane_after(search, across, lane, reversed_step(step)));
}

static void wake_across(struct block_search *search, uint32_t slot, tac_pos at, struct step step,
                        tac_pos across) {
    struct block_repair *repair = (struct block_repair *)search;
    const int32_t old = repair->old.row[at.y & 15][at.x & 15],
                  now = *lane_at(search->field, slot, at);
    (void)step;
    /* With the same lane each time, a block waits in the heap just once more. */
    if (old != now && min32(old, now) <= (int32_t)search->ceiling)
        wake_for_repair(repair, (tac_pos){across.x / PATCH, across.y / PATCH}, repair->seam_lane);
}

/* Leaves only what the block's seeds, the corners of its diagonal neighbours and the tiles across
 * its seams give it. */
static void restart_block(struct block_search *search, uint32_t slot) {
    const struct field_job *job = search->job;
    const tac_field *field = search->field;
    const uint32_t first = pack_tile(slot_corner(field, slot)),
                   within = pack_tile((tac_pos){PATCH - 1, PATCH - 1});
    for (int32_t y = 0; y < PATCH; y += 2)
        memset(field->blocks[slot].row[y], 0xFF, 2 * sizeof field->blocks[slot].row[y]);
    for (const uint64_t *seed = job->seeds; seed < job->seeds + job->seed_count; seed++)
        if (((uint32_t)*seed & ~within) == first && !stays_out_of_lanes(search, *seed))
            lower_within(field, slot, seed_tile(*seed), seed_lane(search, *seed));

    for (int corner = 0; corner < 4; corner++) {
        const struct step *step = search->corner_steps[corner];
        if (!step) continue;
        const tac_pos at = corner_tile(field, slot, corner), from = after_step(at, *step);
        const int64_t lane = *lane_at(field, slot_at(field, from), from);
        if (lane != LANE_NONE)
            lower_within(field, slot, at,
                         tac__lane_after(search, from, lane, reversed_step(*step)));
    }
    if (is_seam_block(search, slot)) tac__visit_seams(search, slot, pull_across);
}

/* Returns the greatest lane. */
static uint32_t mend_block(struct block_repair *repair, uint32_t slot) {
    struct block_search *search = &repair->search;
    tac_field *field = search->field;
    struct field_block *block = &field->blocks[slot];
    uint16_t before[SIDES][PATCH];
    for (int side = 0; side < SIDES; side++)
        memcpy(before[side], line_facing(block, side ^ 1), sizeof *before);
    if (is_seam_block(search, slot)) repair->old = *block;
    repair->seam_lane = field->slots[slot].pending;
    restart_block(search, slot);
    field->slots[slot].changed = true;
    struct block_visit visit;
    tac__relax_slot(search, slot, &visit);
    field->slots[slot].pending = LANE_NONE;
    if (field->noting == NOTES_EDGED)
        tac__list_stale(field, box_grow(block_box(field, slot_corner(field, slot)), 1, 1));
    for (int side = 0; side < SIDES; side++) {
        const uint16_t *after = line_facing(block, side ^ 1);
        if (!memcmp(before[side], after, sizeof *before)) continue;
        /* Across a road, a lane can lean on a higher one. */
        const uint32_t loss = has_edged_tiles(search, slot)
                                  ? 0
                                  : least_loss(before[side], after, visit.facing[side],
                                               search->rules.style != SWEEP_STRAIGHT);
        const uint32_t lane = loss < visit.wake[side] ? loss : visit.wake[side];
        const tac_pos next = block_beside(&field->slots[slot], side);
        if (lane <= search->ceiling &&
            on_grid(&field->grid, (tac_pos){next.x * PATCH, next.y * PATCH}))
            wake_for_repair(repair, next, lane);
    }
    for (int corner = 0; corner < 4; corner++) {
        if (!search->corner_steps[corner]) continue;
        const tac_pos at = corner_tile(field, slot, corner),
                      to = after_step(at, *search->corner_steps[corner]);
        const int32_t old = before[corner / 2][at.x % PATCH], now = *lane_at(field, slot, at);
        if (old != now && min32(old, now) <= (int32_t)search->ceiling && on_grid(&field->grid, to))
            wake_for_repair(repair, (tac_pos){to.x / PATCH, to.y / PATCH},
                            (uint32_t)min32(old, now));
    }
    if (is_seam_block(search, slot)) tac__visit_seams(search, slot, wake_across);
    return visit.peak;
}

static void wake_changed_blocks(struct block_repair *repair, const struct changes *changes) {
    for (uint32_t i = 0; i < changes->count; i++) {
        const struct mover *mover = &repair->search.job->mover;
        const struct box near = near_change(mover, changes->tiles[i]);
        EACH_COPY(&mover->costs->grid, near, by) {
            const struct box box = piece_of_box(&mover->costs->grid, near, by);
            for (int32_t y = box.y0 / PATCH; y * PATCH < box.y1; y++)
                for (int32_t x = box.x0 / PATCH; x * PATCH < box.x1; x++)
                    wake_for_repair(repair, (tac_pos){x, y}, 0);
        }
    }
}

int32_t tac__repair_by_blocks(tac_context *context, tac_field *field, const struct field_job *job,
                              const struct changes *changes) {
    struct block_repair repair;
    struct block_search *search = &repair.search;
    *search =
        (struct block_search){.context = context, .field = field, .job = job, .wanted = job->limit};
    tac__choose_block_rules(search);
    const bool wants_more = set_ceiling(search);
    size_t visits =
        (field->slots_used + (size_t)VISITS_ANYWAY) / (1 + job->seed_count / SEEDS_PER_VISIT);
    repair.waiting = borrow_heap(context, HEAP_PAGES);
    TRY(RESERVE(&context->allocator, repair.waiting->words,
                (field->grid.wraps ? 3 : 1) * (4 * changes->count + HEADINGS * visits)));
    for (size_t i = 0; field->toward && field->has_closed_seeds && i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        if (is_closed_seed(field, at)) *lane_at(field, slot_at(field, at), at) = LANE_NONE;
    }
    wake_changed_blocks(&repair, changes);
    while (repair.waiting->count) {
        const uint32_t slot = heap_take(repair.waiting);
        if (field->slots[slot].pending == LANE_NONE) continue;
        if (!visits--) return false;
        if ((int32_t)mend_block(&repair, slot) >= LANE_NONE - search->dearest && wants_more)
            return false;
    }
    for (size_t i = 0; i < job->seed_count; i++)
        if (stays_out_of_lanes(search, job->seeds[i]))
            tac__place_closed_seed(search, job->seeds[i]);
    return true;
}
