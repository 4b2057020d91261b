/* Computing a field: its query, its seeds, and the choice of method. */
#include "base/sized.h"
#include "field/owners.h"

/* Comparing more seeds than one for this many tiles would take about as long as the field. */
enum { TILES_PER_SEED = 32, SEEDS_ANYWAY = 256 };

static tac_status add_seed(tac_context *context, struct field_job *job, tac_pos at, int32_t value) {
    if (value == TAC_UNREACHABLE || !names_tile(&job->mover.costs->grid, &at)) return TAC_OK;
    if (UNLIKELY(job->occupied) && bitmap_get(job->occupied->bits, at)) {
        job->needs |= need_if(job->mover.toward, NEEDS_OCCUPIED_GOALS);
        if (value > job->limit) bitmap_drop(job->occupied->bits, at);
    }
    if (value > job->limit) return TAC_OK;
    TRY(RESERVE_POOL(context, seeds, job->seed_count + (uint64_t)1));
    job->seeds = context->pools.seeds.items;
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
    if (query->flags & TAC_FIELD_OWNERS) {
        TRY(RESERVE_POOL(context, seed_numbers, query->seed_count));
        job->seed_numbers = context->pools.seed_numbers.items;
    }
    for (uint32_t i = 0; i < query->seed_count; i++) {
        if (job->seed_numbers) job->seed_numbers[job->seed_count] = (int32_t)i;
        TRY(add_seed(context, job, query->seeds[i],
                     query->seed_values ? query->seed_values[i] : 0));
    }
    for (tac_pos at = BEFORE_FIRST_TILE; query->seed_set && tac_set_next(query->seed_set, &at);)
        TRY(add_seed(context, job, at, query->seed_set_value));
    return TAC_OK;
}

static tac_status read_field_query(const tac_field_query *given, const tac_grid *grid,
                                   tac_field_query *query) {
    TRY(READ_FLAGGED(tac_field_query, reserved, given, query, 2 * TAC_FIELD_OWNERS - 1));
    REQUIRE(!query->reserved, TAC_ERR_UNKNOWN_OPTION);
    REQUIRE_ON(grid, query->costs);
    OPTIONAL_ON(grid, query->blocked);
    OPTIONAL_ON(grid, query->seed_set);
    REQUIRE(query->seeds || !query->seed_count, TAC_ERR_NULL);
    REQUIRE(query->seed_cells || !query->seed_cells_size, TAC_ERR_NULL);
    if (query->flags & TAC_FIELD_OWNERS) {
        REQUIRE(!query->seed_set && !query->seed_cells, TAC_ERR_UNSUPPORTED);
        REQUIRE(query->seed_count <= TAC_UNREACHABLE, TAC_ERR_LIMIT);
    }
    return !query->limit || query->flags & TAC_FIELD_LIMITED ? TAC_OK : TAC_ERR_ARGUMENT;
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
    if (notes_for(job->needs) != NOTES_ALL) note_kernel(context, KERNEL_BARE_FIELD, job->needs, 0);
    TRY(tac__start_notes(field, notes_for(job->needs)));
    const bool by_blocks = chooses(context, KERNEL_SWEEPS, job->needs, 0) ||
                           chooses(context, KERNEL_STEPPED, job->needs, 0);
    TRY((by_blocks ? tac__field_by_blocks : tac__field_by_tiles)(context, field, job));
    tac__keep_cells(field, costs->cells, 1);
    tac__mark_seeds(field, job);
    for (uint32_t slot = 1; field->noting == NOTES_EDGED && slot < field->slots_used; slot++)
        tac__note_edged(field, &job->mover, slot);
    return costs->links.count ? tac__note_links(context, field, job) : TAC_OK;
}

static tac_status update_field(tac_context *context, tac_field *field,
                               const struct field_job *job) {
    field->tier = context->tier;
    field->occupants.count = 0;
    field->has_owners = false;
    const int32_t is_mended =
        job->flags & TAC_FIELD_REPAIR ? tac__repair_field(context, field, job) : false;
    TRY(is_mended);
    if (!is_mended) {
        tac__empty_field(field);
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
    struct extra extra;
    TRY(read_extra(&field->grid, own.extra, own.extra_size, &own.extra_strides, &extra,
                   &job.mover.extra));
    if (job.mover.occupied) TRY(tac__gather_occupied(context, &job.mover, &job.occupied));
    TRY(gather_seeds(context, &own, &job));
    const size_t most_seeds =
        (size_t)(field->grid.width * field->grid.height) / TILES_PER_SEED + SEEDS_ANYWAY;
    job.needs |= mover_needs(&job.mover) | need_if(job.mover.toward, NEEDS_TOWARD) |
                 width_needs(&job) | need_if(job.seed_count > most_seeds, NEEDS_MANY_SEEDS);
    if (job.needs & NEEDS_SEAM && tac__stays_off_seams(&job)) job.needs &= ~NEEDS_SEAM;
    if (has_edges(own.costs)) job.needs = tac__with_few_edges(&job);
    TRY(tac__start_link_queue(context, &job.mover, job.limit, &links));
    tac_status status = update_field(context, field, &job);
    if (status >= 0 && own.flags & TAC_FIELD_OWNERS)
        status = tac__find_owners(context, field, &job);
    stop_link_queue(&links);
    if (status < 0) tac__empty_field(field);
    return status;
}
