/* Copying a field. Its blocks keep their slots. */
#include "field/field.h"

tac_status tac__reserve_field_copy(tac_field *field, const tac_field *other) {
    const tac_allocator *allocator = &field->grid.allocator;
    const uint64_t slots = most_slots(&field->grid);
    if (other->is_wide) TRY(reserve(allocator, &field->wide, slots * sizeof(struct wide_block)));
    if (other->noting) TRY(reserve(allocator, &field->notes, slots * sizeof(struct noted_block)));
    if (other->has_owners)
        TRY(reserve(allocator, &field->owners, slots * sizeof(struct wide_block)));
    TRY(reserve(allocator, &field->jumps, other->jump_count * sizeof(uint64_t)));
    TRY(reserve(allocator, &field->occupants.list,
                other->occupants.count * sizeof(struct occupant)));
    if (!other->record.stamp.version) return TAC_OK;
    TRY(reserve(allocator, &field->record.seeds, other->record.seed_count * sizeof(uint64_t)));
    return other->record.blocked.memory.data && !field->record.blocked.memory.data
               ? tac__set_bind(&field->record.blocked, &field->grid, allocator)
               : TAC_OK;
}

static void copy_record(struct field_record *record, const struct field_record *other) {
    record->stamp = other->stamp;
    record->flags = other->flags;
    record->size = other->size;
    record->limit = other->limit;
    record->seed_count = other->seed_count;
    copy_bytes(record->seeds.data, other->seeds.data, other->seed_count * sizeof(uint64_t));
    if (other->blocked.memory.data) tac_set_copy(&record->blocked, &other->blocked);
    else if (record->blocked.memory.data) set_clear(&record->blocked);
}

static void copy_field_slots(tac_field *field, const tac_field *other) {
    const size_t used = field->slots_used = other->slots_used;
    memcpy(field->blocks + 1, other->blocks + 1, (used - 1) * sizeof *field->blocks);
    for (uint32_t slot = 1; slot < used; slot++) {
        field->slots[slot] = other->slots[slot];
        *slot_entry(field, field->slots[slot].x, field->slots[slot].y) = slot;
    }
    if (other->is_wide)
        memcpy(field->wide.data, other->wide.data, used * sizeof(struct wide_block));
    if (other->noting)
        memcpy(field->notes.data, other->notes.data, used * sizeof(struct noted_block));
    if (other->has_owners)
        memcpy(field->owners.data, other->owners.data, used * sizeof(struct wide_block));
}

tac_status tac_field_copy(tac_field *field, const tac_field *other) {
    REQUIRE(field, TAC_ERR_NULL);
    REQUIRE_ON(&field->grid, other);
    if (field == other) return TAC_OK;
    TRY(tac__reserve_field_copy(field, other));
    tac__empty_field(field);
    copy_field_slots(field, other);
    field->tier = other->tier;
    field->toward = other->toward;
    field->has_closed_seeds = other->has_closed_seeds;
    field->prefers_unslanted = other->prefers_unslanted;
    field->is_wide = other->is_wide;
    field->includes_own = other->includes_own;
    field->base = other->base;
    field->limit = other->limit;
    field->noting = other->noting;
    field->has_owners = other->has_owners;
    field->ground = other->ground;
    tac__keep_cells(field, other->cells, 1);
    field->jump_count = other->jump_count;
    copy_bytes(field->jumps.data, other->jumps.data, other->jump_count * sizeof(uint64_t));
    field->occupants.count = other->occupants.count;
    copy_bytes(field->occupants.list.data, other->occupants.list.data,
               other->occupants.count * sizeof(struct occupant));
    if (other->record.stamp.version) copy_record(&field->record, &other->record);
    return TAC_OK;
}
