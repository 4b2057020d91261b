/* A field's life, its seeds, and the choice of method. */
#include "field/field.h"
#include "base/sized.h"

static size_t most_slots(const tac_grid *grid) {
    return (size_t)(patches_for(grid->width) * patches_for(grid->height)) + 1;
}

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
    release_buffer(&field->grid.allocator, &field->occupants.list);
    release_buffer(&field->grid.allocator, &field->record.seeds);
    release_buffer(&field->grid.allocator, &field->record.blocked.memory);
    tac__release(&field->grid.allocator, field, field->size);
}

static void clear_wide_block(tac_field *field, uint32_t slot) {
    struct wide_block *block = (struct wide_block *)field->wide.data + slot;
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++) block->row[y][x] = TAC_UNREACHABLE;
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
    if (field->noting) memset(notes_of(field, slot), 0, sizeof(struct noted_block));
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

static void empty_field(tac_field *field) {
    for (uint32_t slot = 1; slot < field->slots_used; slot++)
        *slot_entry(field, field->slots[slot].x, field->slots[slot].y) = 0;
    field->slots_used = 1;
    field->is_wide = field->includes_own = field->has_closed_seeds = false;
    field->noting = NOTES_NONE;
    field->jump_count = field->occupants.count = 0;
    field->record.costs = NULL;
}

tac_status tac__borrow_field(tac_context *context, const tac_grid *grid, tac_field *field) {
    *field = (tac_field){.grid = *grid,
                         .slot_pitch = patches_for(grid->width) + 2,
                         .slots_used = 1,
                         .tier = context->tier,
                         .limit = TAC_UNREACHABLE - 1,
                         .wide = context->scratch[SCRATCH_WIDE]};
    field->grid.allocator = context->allocator;
    TRY(reserve_scratch(context, SCRATCH_BLOCKS, most_slots(grid) * sizeof *field->blocks));
    TRY(reserve_scratch(context, SCRATCH_SLOTS, most_slots(grid) * sizeof *field->slots));
    TRY(tac__reserve_filled(&context->allocator, &context->scratch[SCRATCH_SLOT_OF],
                            slot_entries(field) * sizeof *field->slot_of, 0));
    field->blocks = context->scratch[SCRATCH_BLOCKS].data;
    field->slots = context->scratch[SCRATCH_SLOTS].data;
    field->slot_of = (uint32_t *)context->scratch[SCRATCH_SLOT_OF].data + field->slot_pitch + 1;
    clear_block(&field->blocks[0]);
    return TAC_OK;
}

void tac__return_field(tac_context *context, tac_field *field) {
    empty_field(field);
    context->scratch[SCRATCH_WIDE] = field->wide;
}

static tac_status add_seed(tac_context *context, struct field_job *job, tac_pos at, int32_t value) {
    if (value == TAC_UNREACHABLE || !on_grid(&job->mover.costs->grid, at)) return TAC_OK;
    if (UNLIKELY(job->occupied) && bitmap_get(job->occupied->bits, at)) {
        job->has_occupied_goals = job->mover.toward;
        if (value > job->limit) bitmap_drop(job->occupied->bits, at);
    }
    if (value > job->limit) return TAC_OK;
    TRY(reserve_scratch(context, SCRATCH_SEEDS,
                        ((uint64_t)job->seed_count + 1) * sizeof *job->seeds));
    job->seeds = context->scratch[SCRATCH_SEEDS].data;
    job->seeds[job->seed_count++] = pack_seed(at, value);
    job->least_seed = min32(job->least_seed, value);
    job->greatest_seed = max32(job->greatest_seed, value);
    return TAC_OK;
}

static tac_status gather_seeds(tac_context *context, const tac_field_query *query,
                               struct field_job *job) {
    const tac_grid *grid = &job->mover.costs->grid;
    if (query->seed_cells) {
        struct layout layout;
        TRY(READ_LAYOUT(grid, query->seed_cells, query->seed_cells_size,
                        given_strides(&query->seed_cells_strides), &layout));
        for (int32_t y = 0; y < grid->height; y++)
            for (int32_t x = 0; x < grid->width; x++)
                TRY(add_seed(context, job, (tac_pos){x, y},
                             query->seed_cells[layout_index(layout, x, y)]));
    }
    for (uint32_t i = 0; i < query->seed_count; i++)
        TRY(add_seed(context, job, query->seeds[i],
                     query->seed_values ? query->seed_values[i] : 0));
    for (tac_pos at = BEFORE_FIRST_TILE; query->seed_set && tac_set_next(query->seed_set, &at);)
        TRY(add_seed(context, job, at, query->seed_set_value));
    return TAC_OK;
}

static tac_status field_by_buckets(tac_context *context, tac_field *field,
                                   const struct field_job *job) {
    const tac_costs *costs = job->mover.costs;
    const bool keeps_via = has_free_steps(costs) && !costs->links.count;
    TRY(tac__field_widen(field));
    struct dijkstra search = {.mover = job->mover, .limit = job->limit};
    TRY(tac__dijkstra_flood(context, &search, job->links, job->seeds, job->seed_count));
    for (uint32_t i = 0; i < search.visited_count; i++) {
        const tac_pos at = unpack_tile(search.visited[i]);
        const ptrdiff_t index = ground_index(&costs->ground, at);
        *wide_at(field, touch_tile(field, at), at) = value_of(search.best[index]);
        if (keeps_via) *way_at(field, at) = search.via[index];
    }
    for (uint32_t i = 0; field->noting == NOTES_ALL && i < search.visited_count; i++)
        tac__note_tile(field, &job->mover, unpack_tile(search.visited[i]));
    tac__dijkstra_finish(context, &search);
    return TAC_OK;
}

void tac__keep_cells(tac_field *field, const tac_costs *costs, uint32_t first_slot) {
    const ptrdiff_t origin = ground_origin(&field->grid), stride = costs->ground.stride;
    field->ground.cells = field->cells;
    if (field->slots_used - first_slot > most_slots(&field->grid) / 4) {
        memcpy(field->cells - origin, costs->cells - origin, ground_size(&field->grid));
        return;
    }
    for (uint32_t slot = first_slot; slot < field->slots_used; slot++) {
        ptrdiff_t index = (field->slots[slot].y * stride + field->slots[slot].x) * PATCH - origin;
        for (int row = 0; row < PATCH + 2; row++, index += stride)
            memcpy(field->cells + index, costs->cells + index, PATCH + 2);
    }
}

void tac__mark_seeds(tac_field *field, const struct field_job *job) {
    for (size_t i = 0; i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        ASSERT(slot_at(field, at));
        struct field_block *block = &field->blocks[slot_at(field, at)];
        if (field_value(field, at) == seed_value(job->seeds[i])) {
            block->ends[at.y & 15] |= column_bit(at.x);
            if (field->noting) *way_at(field, at) = TAC_NO_DIRECTION;
        }
        if (!is_closed(&job->mover, at) || (field->toward && search_leaves(&job->mover, at)))
            continue;
        block->closed[at.y & 15] |= column_bit(at.x);
        field->has_closed_seeds = true;
    }
}

static tac_status read_field_query(const tac_field_query *given, const tac_grid *grid,
                                   tac_field_query *query) {
    TRY(READ_FLAGGED(tac_field_query, reserved, given, query, 2 * TAC_FIELD_OCCUPIED - 1));
    REQUIRE(!query->reserved, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE_ON(grid, query->costs);
    OPTIONAL_ON(grid, query->blocked);
    OPTIONAL_ON(grid, query->seed_set);
    REQUIRE(query->seeds || !query->seed_count, TAC_ERR_NULL);
    REQUIRE(query->seed_cells || !query->seed_cells_size, TAC_ERR_NULL);
    return !query->limit || query->flags & TAC_FIELD_LIMITED ? TAC_OK : TAC_ERR_ARGUMENT;
}

enum field_notes tac__notes_for(const struct mover *mover) {
    if (!pays_by_tile(mover) || mover->costs->links.count) return NOTES_ALL;
    return has_free_steps(mover->costs) ? NOTES_FLAT : NOTES_NONE;
}

static tac_status start_notes(tac_field *field, const struct mover *mover) {
    const enum field_notes noting = tac__notes_for(mover);
    if (!noting) return TAC_OK;
    TRY(reserve(&field->grid.allocator, &field->notes,
                (uint64_t)most_slots(&field->grid) * sizeof(struct noted_block)));
    memset(notes_of(field, 0), 0, sizeof(struct noted_block));
    field->noting = noting;
    return TAC_OK;
}

static tac_status fill_field(tac_context *context, tac_field *field, const struct field_job *job) {
    const tac_costs *costs = job->mover.costs;
    field->toward = job->mover.toward;
    field->prefers_unslanted = job->flags & TAC_FIELD_STRAIGHT;
    field->limit = (int32_t)min64(job->limit, TAC_UNREACHABLE - 1);
    field->ground = (struct ground){.cells = costs->cells,
                                    .stride = costs->ground.stride,
                                    .straight = costs->ground.straight,
                                    .diagonal = costs->ground.diagonal,
                                    .corners = costs->ground.corners};
    if (job->flags & TAC_FIELD_REPAIR) TRY(tac__record_job(field, job));
    TRY(start_notes(field, &job->mover));
    TRY(prefers_blocks(context) && tac__blocks_can_serve(job)
            ? tac__field_by_blocks(context, field, job)
            : field_by_buckets(context, field, job));
    tac__keep_cells(field, costs, 1);
    tac__mark_seeds(field, job);
    return costs->links.count ? tac__note_links(context, field, job) : TAC_OK;
}

static tac_status update_field(tac_context *context, tac_field *field,
                               const struct field_job *job) {
    field->tier = context->tier;
    field->occupants.count = 0;
    if (!(job->flags & TAC_FIELD_REPAIR) || !tac__repair_field(context, field, job)) {
        empty_field(field);
        if (!job->seed_count) return TAC_OK;
        TRY(fill_field(context, field, job));
    }
    return job->occupied ? tac__list_occupants(field, job) : TAC_OK;
}

tac_status tac_field_compute(tac_context *context, tac_field *field, const tac_field_query *query) {
    REQUIRE(context && field, TAC_ERR_NULL);
    tac_field_query own;
    TRY(read_field_query(query, &field->grid, &own));
    struct link_queue links;
    struct field_job job = {.mover = {.costs = own.costs,
                                      .blocked = own.blocked,
                                      .toward = !(own.flags & TAC_FIELD_FROM_SOURCES),
                                      .occupied = own.flags & TAC_FIELD_OCCUPIED && own.blocked},
                            .flags = own.flags,
                            .links = &links,
                            .least_seed = INT32_MAX,
                            .greatest_seed = INT32_MIN,
                            .limit =
                                own.flags & TAC_FIELD_LIMITED ? own.limit : (int64_t)UINT32_MAX};
    TRY(read_footprint(own.width, own.height, &field->grid, own.costs, &job.mover.size));
    if (job.mover.occupied) TRY(tac__gather_occupied(context, &job.mover, &job.occupied));
    TRY(gather_seeds(context, &own, &job));
    TRY(tac__start_link_queue(context, &job.mover, job.limit, &links));
    const tac_status status = update_field(context, field, &job);
    stop_link_queue(&links);
    if (status < 0) empty_field(field);
    return status;
}
