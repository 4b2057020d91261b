/* A field's life, and its blocks. */
#include "field/field.h"

static inline void clear_block(struct field_block *block) {
    const size_t lanes = offsetof(struct field_block, ends);
    for (size_t at = 0; at < lanes; at += 64) memset((char *)block + at, 0xFF, 64);
    memset((char *)block + lanes, 0, sizeof *block - lanes);
}

static size_t slot_entries(const tac_field *field) {
    return (size_t)(field->slot_pitch * (patches_for(field->grid.height) + 2));
}

/* Returns the room for the field itself, which leads its arrays. */
static tac_field *lay_out_field(tac_field *field, struct carver *carver) {
    tac_field *head = carve(carver, 1, sizeof *field);
    field->blocks = carve(carver, most_slots(&field->grid), sizeof *field->blocks);
    field->slots = carve(carver, most_slots(&field->grid), sizeof *field->slots);
    field->slot_of = carve(carver, slot_entries(field), sizeof *field->slot_of);
    field->cells = carve(carver, ground_size(&field->grid), 1);
    return head;
}

tac_status tac_field_create(const tac_grid *grid, tac_field **field) {
    REQUIRE(grid && field, TAC_ERR_NULL);
    tac_field value = {.grid = *grid, .slot_pitch = patches_for(grid->width) + 2, .slots_used = 1};
    struct carver carver = {NULL, 0};
    lay_out_field(&value, &carver);
    value.size = carver.used;
    carver = (struct carver){tac__allocate(&grid->allocator, value.size), 0};
    REQUIRE(carver.memory, TAC_ERR_NO_MEMORY);
    tac_field *made = lay_out_field(&value, &carver);
    memset(value.slot_of, 0, slot_entries(&value) * sizeof *value.slot_of);
    value.slot_of += value.slot_pitch + 1;
    value.cells += ground_origin(grid);
    *made = value;
    clear_block(&made->blocks[0]);
    *field = made;
    return TAC_OK;
}

void tac_field_destroy(tac_field *field) {
    if (!field) return;
    release_buffer(&field->grid.allocator, &field->wide);
    release_buffer(&field->grid.allocator, &field->notes);
    release_buffer(&field->grid.allocator, &field->jumps);
    release_buffer(&field->grid.allocator, &field->owners);
    release_buffer(&field->grid.allocator, &field->occupants.list);
    release_buffer(&field->grid.allocator, &field->record.seeds);
    release_buffer(&field->grid.allocator, &field->record.blocked.memory);
    tac__release(&field->grid.allocator, field, field->size);
}

static void clear_wide_block(tac_field *field, uint32_t slot) {
    struct wide_block *block = (struct wide_block *)field->wide.data + slot;
    for (int i = 0; i < PATCH * PATCH; i++) block->values[i] = TAC_UNREACHABLE;
}

uint32_t tac__field_new_slot(tac_field *field, int32_t block_x, int32_t block_y) {
    const uint32_t slot = field->slots_used++;
    ASSERT(block_x >= 0 && block_y >= 0);
    ASSERT(slot < most_slots(&field->grid) && !*slot_entry(field, block_x, block_y));
    *slot_entry(field, block_x, block_y) = slot;
    field->slots[slot] =
        (struct field_slot){.x = (uint16_t)block_x, .y = (uint16_t)block_y, .pending = LANE_NONE};
    clear_block(&field->blocks[slot]);
    if (field->is_wide) clear_wide_block(field, slot);
    if (notes_as_it_goes(field)) memset(notes_of(field, slot), 0, sizeof(struct noted_block));
    return slot;
}

tac_status tac__field_widen(tac_field *field) {
    if (field->is_wide) return TAC_OK;
    TRY(reserve(&field->grid.allocator, &field->wide,
                (uint64_t)most_slots(&field->grid) * sizeof(struct wide_block)));
    field->is_wide = true;
    for (uint32_t slot = 0; slot < field->slots_used; slot++) clear_wide_block(field, slot);
    return TAC_OK;
}

void tac__empty_field(tac_field *field) {
    for (uint32_t slot = 1; slot < field->slots_used; slot++)
        *slot_entry(field, field->slots[slot].x, field->slots[slot].y) = 0;
    field->slots_used = 1;
    field->is_wide = field->includes_own = field->has_closed_seeds = false;
    field->noting = NOTES_NONE;
    field->jump_count = field->occupants.count = 0;
    field->record.stamp = (struct map_stamp){0};
}

tac_status tac__borrow_field(tac_context *context, const tac_grid *grid, tac_field *field) {
    *field = (tac_field){.grid = *grid,
                         .slot_pitch = patches_for(grid->width) + 2,
                         .slots_used = 1,
                         .tier = context->tier,
                         .limit = TAC_UNREACHABLE - 1,
                         .wide = context->pools.wide.buffer};
    field->grid.allocator = context->allocator;
    TRY(RESERVE_POOL(context, blocks, most_slots(grid)));
    TRY(RESERVE_POOL(context, slots, most_slots(grid)));
    TRY(RESERVE_FILLED(&context->allocator, context->pools.slot_of, slot_entries(field), 0));
    field->blocks = context->pools.blocks.items;
    field->slots = context->pools.slots.items;
    field->slot_of = context->pools.slot_of.items + field->slot_pitch + 1;
    clear_block(&field->blocks[0]);
    return TAC_OK;
}

void tac__return_field(tac_context *context, tac_field *field) {
    tac__empty_field(field);
    context->pools.wide.buffer = field->wide;
}

void tac__keep_cells(tac_field *field, const uint8_t *cells, uint32_t first_slot) {
    const ptrdiff_t origin = ground_origin(&field->grid), stride = ground_stride(&field->grid);
    field->ground.cells = field->cells;
    if (field->slots_used - first_slot > most_slots(&field->grid) / 4) {
        memcpy(field->cells - origin, cells - origin, ground_size(&field->grid));
        return;
    }
    for (uint32_t slot = first_slot; slot < field->slots_used; slot++) {
        ptrdiff_t index = (field->slots[slot].y * stride + field->slots[slot].x) * PATCH - origin;
        for (int row = 0; row < PATCH + 2; row++, index += stride)
            memcpy(field->cells + index, cells + index, PATCH + 2);
    }
}

void tac__mark_seeds(tac_field *field, const struct field_job *job) {
    for (size_t i = 0; i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        ASSERT(slot_at(field, at));
        struct field_block *block = &field->blocks[slot_at(field, at)];
        if (field_value(field, at) == seed_value(job->seeds[i])) {
            block->ends[at.y & 15] |= column_bit(at.x);
            if (notes_as_it_goes(field)) *way_at(field, at) = TAC_NO_DIRECTION;
        }
        if (!is_closed(&job->mover, at) || (field->toward && search_leaves(&job->mover, at)))
            continue;
        block->closed[at.y & 15] |= column_bit(at.x);
        field->has_closed_seeds = true;
    }
}

tac_status tac__start_notes(tac_field *field, enum field_notes noting) {
    if (!noting) return TAC_OK;
    TRY(reserve(&field->grid.allocator, &field->notes,
                (uint64_t)most_slots(&field->grid) * sizeof(struct noted_block)));
    memset(notes_of(field, 0), 0, sizeof(struct noted_block));
    field->noting = noting;
    return TAC_OK;
}
