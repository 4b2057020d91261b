#include "search/distance_map.h"

/* A walk that needs more pages than this grows the distance map as it goes. */
enum { MOST_RESERVED_RADIUS = 47 };

void tac__empty_map(struct distance_map *map) {
    uint32_t *directory = map->memory->directory.items;
    for (uint32_t i = 0; i < map->count; i++) directory[page_at(map, i)->entry] = 0;
    map->form = FORM_EMPTY;
    map->box = NO_BOX;
    map->side = 0;
    map->count = 0;
    map->detour_count = 0;
    map->has_notes = false;
    map->has_turns = false;
    map->has_labels = false;
    map->gait = (struct gait){0};
}

/* The start of the pages along one axis: far enough back to hold the tile before the grid. */
static int32_t first_page(int32_t middle, int32_t shift) {
    const int32_t length = 1 << shift;
    return ((middle - length / 2 + 1) & (length - 1)) - length;
}

static int64_t pages_across(int64_t radius, int32_t shift) {
    return 1 + 2 * ((radius + (1 << shift) / 2) >> shift);
}

tac_status tac__open_map(struct distance_map *map, enum map_form form, size_t body_size,
                         tac_pos middle, int64_t radius) {
    ASSERT(map->form == FORM_EMPTY);
    map->shift_x = page_shift_x(form);
    map->shift_y = page_shift_y(form);
    map->origin = (tac_pos){first_page(middle.x, map->shift_x), first_page(middle.y, map->shift_y)};
    map->pitch = map->grid->width / PATCH + 3;
    map->notes_at = (uint32_t)((body_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
    map->page_size = map->notes_at + (1U << (map->shift_x + map->shift_y));
    TRY(tac__reserve_filled(
        map->allocator, &map->memory->directory.buffer,
        (uint64_t)(map->pitch * (map->grid->height / PATCH + 3)) * sizeof(uint32_t), 0));
    radius = min64(radius, MOST_RESERVED_RADIUS);
    TRY(reserve(
        map->allocator, &map->memory->pages.buffer,
        (uint64_t)(pages_across(radius, map->shift_x) * pages_across(radius, map->shift_y)) *
            map->page_size));
    map->form = form;
    return TAC_OK;
}

tac_status tac__add_page(struct distance_map *map, tac_pos at, struct page **page) {
    TRY(reserve(map->allocator, &map->memory->pages.buffer,
                (map->count + (uint64_t)1) * map->page_size));
    uint32_t *entry = directory_entry(map, at);
    ASSERT(!*entry);
    struct page *added = page_at(map, map->count++);
    *entry = map->count;
    added->entry = (uint32_t)(entry - map->memory->directory.items);
    added->corner = (tac_pos){at.x - ((at.x - map->origin.x) & ((1 << map->shift_x) - 1)),
                              at.y - ((at.y - map->origin.y) & ((1 << map->shift_y) - 1))};
    if (map->has_notes) memset((char *)added + map->notes_at, 0, map->page_size - map->notes_at);
    *page = added;
    return TAC_OK;
}

tac_status tac__add_cell_page(struct distance_map *map, tac_pos at, struct page **page) {
    TRY(tac__add_page(map, at, page));
    struct cell_page *added = (struct cell_page *)*page;
    memset(added->page.tiles[0], 0, sizeof added->page.tiles[0]);
    memset(added->page.stops[0], 0, sizeof added->page.stops[0]);
    for (int32_t i = 0; i < PATCH * PATCH; i++) added->cells[i] = NO_CELL;
    return TAC_OK;
}
