/* The owners of a field's tiles: finding and reading them. */
#include "field/owners.h"
#include "field/export.h"

/* Of a step from a tile that has a value. */
NEVER_INLINE bool is_tight(const struct owner_flood *flood, tac_pos at, struct step step) {
    const struct mover *mover = &flood->job->mover;
    const int32_t value = field_value(flood->field, at),
                  next = field_value(flood->field, tile_after(&flood->field->grid, at, step));
    return next != TAC_UNREACHABLE && next >= value && search_leaves(mover, at) &&
           (int64_t)next - value == search_step(mover, at, step);
}

/* Sets the gates of a tile that has a value, by the step rule. None leads across a seam. */
static void find_tight_steps(const struct owner_flood *flood, tac_pos at) {
    const tac_field *field = flood->field;
    const struct steps *steps = steps_from(field->grid.topology, at);
    struct owner_block *block = &flood->blocks[slot_at(field, at)];
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        block->gates[heading][at.y & 15] &= (uint16_t)~column_bit(at.x);
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++)
        if (on_grid(&field->grid, after_step(at, *step)) && is_tight(flood, at, *step))
            block->gates[heading_of(*step)][at.y & 15] |= column_bit(at.x);
}

static void start_blocks(tac_context *context, const struct owner_flood *flood, tac_set *offered) {
    const tac_field *field = flood->field;
    const struct field_job *job = flood->job;
    const bool by_planes = chooses(context, KERNEL_TIGHT_STEPS, job->needs, 0);
    for (int32_t i = 0; i < PATCH * PATCH; i++)
        owner_at(field, 0, (tac_pos){0, 0})[i] = TAC_UNREACHABLE;
    /* Until a tile has an owner, its place holds its value. */
    for (uint32_t slot = 1; slot < field->slots_used; slot++) {
        const tac_pos corner = slot_corner(field, slot);
        const struct box box = patch_box(corner);
        ON_TIER(field->tier, block_values)(field, box, owner_at(field, slot, corner), PATCH);
        offered->box = box_join(offered->box, box_clip(box_grow(box, 1, 1), &field->grid));
    }
    for (uint32_t slot = 1; slot < field->slots_used; slot++) {
        const tac_pos corner = slot_corner(field, slot);
        ON_TIER(field->tier, start_owner_block)(flood, slot, by_planes);
        for (int32_t y = 0; !by_planes && y < PATCH; y++)
            for (uint32_t bits = flood->blocks[slot].unowned[y]; bits; bits &= bits - 1)
                find_tight_steps(flood, (tac_pos){corner.x + lowest_bit(bits), corner.y + y});
    }
    for (size_t i = 0; i < job->seed_count; i++)
        if (is_closed(&job->mover, seed_tile(job->seeds[i])))
            find_tight_steps(flood, seed_tile(job->seeds[i]));
}

/* The rank past a link that a tile offers it, or NOT_SEEN. */
NEVER_INLINE uint32_t rank_past_link(const struct owner_flood *flood, const struct link *link,
                                     tac_pos near) {
    const struct mover *mover = &flood->job->mover;
    const int32_t cost = near_cost(mover, link, near);
    return cost == FORBIDDEN || !search_leaves(mover, near)
               ? NOT_SEEN
               : (uint32_t)min64(rank_of(field_value(flood->field, near)) + cost, NOT_SEEN);
}

/* The notes have used up the links' best offers. */
static void renew_offers(const struct owner_flood *flood) {
    const struct link_queue *links = flood->job->links;
    const struct mover back = {.toward = !flood->job->mover.toward};
    for (uint32_t entry = links->offered.first; entry != END_OF_LINKS;
         entry = links->offered.next[entry - 1]) {
        const struct link *link = link_list(&flood->job->mover.costs->links)[entry - 1];
        int64_t least = NOT_SEEN;
        for (uint32_t i = 0; i < far_count(&back, link); i++)
            least = min64(least, rank_past_link(flood, link, far_tile(&back, link, i)));
        links->offers[link->number].rank = (uint32_t)least;
    }
}

static void offer_tile(struct owner_flood *flood, tac_pos at) {
    const uint32_t slot = slot_at(flood->field, at);
    if (!(flood->blocks[slot].unowned[at.y & 15] & column_bit(at.x))) return;
    bitmap_put(flood->offered, at);
    wait_for_flood(flood, slot);
}

/* A link is followed once, from the first tile that makes its best offer. */
static void follow_link(struct owner_flood *flood, const struct link *link, tac_pos near) {
    const struct mover *mover = &flood->job->mover;
    const struct link_queue *links = flood->job->links;
    const uint32_t rank = rank_past_link(flood, link, near);
    if (rank == NOT_SEEN || !was_taken(&links->offered, link) ||
        rank != links->offers[link->number].rank)
        return;
    links->offers[link->number].rank = NOT_SEEN;
    for (uint32_t i = 0; i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        const int32_t cost = far_cost(mover, link, far),
                      value = field_value_anywhere(flood->field, far);
        if (cost == FORBIDDEN || value == TAC_UNREACHABLE || (int64_t)rank + cost != rank_of(value))
            continue;
        struct occupant *occupant = find_occupant(&flood->field->occupants, far);
        if (occupant) occupant->owner = min32(occupant->owner, flood->owner);
        else if (!is_closed(mover, far)) offer_tile(flood, far);
    }
}

/* Follows the moves from a tile that gates do not hold: its links, and its steps across a seam. */
static void follow_far_moves(struct owner_flood *flood, tac_pos at) {
    const struct mover *mover = &flood->job->mover;
    const tac_grid *grid = &flood->field->grid;
    const struct steps *steps = steps_from(grid->topology, at);
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++)
        if (!on_grid(grid, after_step(at, *step)) && is_tight(flood, at, *step))
            offer_tile(flood, tile_after(grid, at, *step));
    for (const struct port *port = first_port(&mover->costs->links, near_end(mover), at); port;
         port = next_port(port))
        follow_link(flood, link_of(port), at);
}

/* Of the tiles of a block's row, those that have such moves. */
static uint32_t tiles_with_far_moves(const struct mover *mover, tac_pos first) {
    const struct links *links = &mover->costs->links;
    const tac_pos period = mover->costs->grid.period;
    if (period.y && (!first.y || first.y == period.y - 1)) return UINT16_MAX;
    return (links->count ? *bitmap_row(links->tiles[near_end(mover)], first.x, first.y) : 0U) |
           (period.x ? ~(uint32_t)columns_between(first.x, 1, period.x - 1) : 0);
}

static void flood_next_block(struct owner_flood *flood) {
    const struct mover *mover = &flood->job->mover;
    const uint32_t slot = flood->first_waiting;
    struct owner_block *block = &flood->blocks[slot];
    uint16_t before[PATCH];
    memcpy(before, block->unowned, sizeof before);
    flood->first_waiting = block->next;
    block->waits = false;
    ON_TIER(flood->field->tier, flood_owner_block)(flood, slot);
    if (!(flood->job->needs & (NEEDS_LINKS | NEEDS_SEAM))) return;
    const tac_pos corner = slot_corner(flood->field, slot);
    for (int32_t y = 0; y < PATCH; y++) {
        const uint32_t taken = before[y] ^ block->unowned[y];
        for (uint32_t bits = taken & tiles_with_far_moves(mover, (tac_pos){corner.x, corner.y + y});
             bits; bits &= bits - 1)
            follow_far_moves(flood, (tac_pos){corner.x + lowest_bit(bits), corner.y + y});
    }
}

static int32_t owner_in_blocks(const tac_field *field, tac_pos at) {
    return *owner_at(field, slot_at(field, at), at);
}

/* No walk passes through a piece, so nothing depends on these. They have their links' owners. */
static void own_occupants(const tac_field *field) {
    for (size_t i = 0; i < field->occupants.count; i++) {
        struct occupant *occupant = occupant_at(&field->occupants, i);
        const tac_pos at = unpack_tile(occupant->tile);
        if (occupant->is_seed) occupant->owner = owner_in_blocks(field, at);
        for (uint32_t best = occupant->best; best; best &= best - 1)
            occupant->owner = min32(
                occupant->owner,
                owner_in_blocks(field, wrapped(&field->grid, after_heading(at, lowest_bit(best)))));
    }
}

tac_status tac__find_owners(tac_context *context, tac_field *field, const struct field_job *job) {
    tac_set *offered;
    TRY(borrow_set(context, SET_FLOODED, &field->grid, &offered));
    TRY(RESERVE_POOL(context, owner_blocks, most_slots(&field->grid)));
    TRY(reserve(&field->grid.allocator, &field->owners,
                (uint64_t)most_slots(&field->grid) * sizeof(struct wide_block)));
    struct owner_flood flood = {field, job, context->pools.owner_blocks.items,
                                .offered = offered->bits};
    start_blocks(context, &flood, offered);
    renew_offers(&flood);
    for (size_t i = 0; i < field->occupants.count; i++)
        occupant_at(&field->occupants, i)->owner = TAC_UNREACHABLE;
    for (size_t i = 0; i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        flood.owner = job->seed_numbers[i];
        if (field_value(field, at) == seed_value(job->seeds[i])) offer_tile(&flood, at);
        while (flood.first_waiting) flood_next_block(&flood);
    }
    own_occupants(field);
    field->has_owners = true;
    return TAC_OK;
}

int32_t tac_field_owner(const tac_field *field, tac_pos at) {
    REQUIRE(field, TAC_ERR_NULL);
    REQUIRE(field->has_owners, TAC_ERR_NOT_BUILT);
    if (!names_tile(&field->grid, &at)) return TAC_UNREACHABLE;
    const struct occupant *occupant = find_occupant(&field->occupants, at);
    return occupant ? occupant->owner : owner_in_blocks(field, at);
}

tac_status tac_field_export_owners(const tac_field *field, int32_t *cells, uint64_t size,
                                   const tac_strides *strides) {
    REQUIRE(field && cells, TAC_ERR_NULL);
    REQUIRE(field->has_owners, TAC_ERR_NOT_BUILT);
    struct layout layout;
    TRY(READ_LAYOUT(&field->grid, cells, size, strides, &layout));
    for (tac_pos at = {0, 0}; at.y < field->grid.height; at.y++) {
        for (at.x = 0; at.x < field->grid.width; at.x += PATCH) {
            const int32_t *owners = owner_at(field, slot_at(field, at), at);
            const struct box box = block_box(field, at);
            int32_t *first = cells + layout_index(layout, at.x, at.y);
            if (takes_whole_rows(layout, box)) memcpy(first, owners, PATCH * sizeof *owners);
            else
                for (int32_t x = 0; x < box_width(box); x++) first[x * layout.x] = owners[x];
        }
    }
    for (size_t i = 0; i < field->occupants.count; i++) {
        const struct occupant *occupant = occupant_at(&field->occupants, i);
        cells[packed_index(layout, occupant->tile)] = occupant->owner;
    }
    return TAC_OK;
}
