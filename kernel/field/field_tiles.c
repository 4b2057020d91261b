/* Fields by the tile search. */
#include "field/field.h"

void tac__take_values(tac_field *field, const struct distance_map *map) {
    for (uint32_t number = 0; number < map->count; number++) {
        const struct cell_page *page = (const struct cell_page *)page_at(map, number);
        for (int32_t first = 0; first < PATCH * PATCH; first += WINDOW) {
            uint64_t bits = load_word(page->page.tiles[0] + first / PATCH);
            int32_t *values =
                bits ? wide_at(field, touch_tile(field, page->page.corner), (tac_pos){0, 0}) : NULL;
            for (; bits; bits &= bits - 1)
                values[first + lowest_bit(bits)] =
                    (int32_t)cell_value(page->cells[first + lowest_bit(bits)]);
        }
    }
}

/* Across free steps, only the order of the search itself is sure not to loop. */
static void note_page(tac_field *field, const struct mover *mover, const struct cell_page *page) {
    const bool keeps_search_way = has_free_steps(mover->costs) && !mover->costs->links.count;
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = page->page.tiles[0][y]; bits; bits &= bits - 1) {
            const tac_pos at = {page->page.corner.x + lowest_bit(bits), page->page.corner.y + y};
            const int32_t back = heading_back_from(page->cells[y * PATCH + lowest_bit(bits)], true);
            if (keeps_search_way && back >= 0)
                *way_at(field, at) =
                    tac__step_between(field->grid.topology, at, after_heading(at, back))->direction;
            if (field->noting == NOTES_ALL) tac__note_tile(field, mover, at);
        }
    }
}

static tac_status search_from_seeds(struct tile_search *search, const struct field_job *job) {
    for (size_t i = 0; i < job->seed_count; i++)
        TRY(tac__seed_search(search, seed_tile(job->seeds[i]), seed_value(job->seeds[i])));
    return tac__search_on(search, INT64_MAX);
}

static tac_status fill_by_search(struct tile_search *search, tac_field *field,
                                 const struct field_job *job) {
    TRY(tac__field_widen(field));
    TRY(tac__start_search(search, MIDDLE_OF_BLOCK, job->least_seed));
    const tac_status status = search_from_seeds(search, job);
    stop_search(search);
    TRY(status);
    tac__take_values(field, search->map);
    for (size_t i = 0; i < job->seed_count; i++) {
        const tac_pos at = seed_tile(job->seeds[i]);
        int32_t *value = wide_at(field, touch_tile(field, at), at);
        *value = min32(*value, seed_value(job->seeds[i]));
    }
    for (uint32_t number = 0; notes_as_it_goes(field) && number < search->map->count; number++)
        note_page(field, &job->mover, (const struct cell_page *)page_at(search->map, number));
    return TAC_OK;
}

tac_status tac__field_by_tiles(tac_context *context, tac_field *field,
                               const struct field_job *job) {
    struct distance_map map = scratch_map(context, &field->grid);
    struct tile_search search;
    plan_search(&search, job->links, &map, job->limit);
    const tac_status status = fill_by_search(&search, field, job);
    tac__empty_map(&map);
    return status;
}
