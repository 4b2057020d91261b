/* Walks on as many patches as they come to, for KERNEL_PAGES. Levels are taken an epoch at a time,
 * and only on the pages that a busy tile can change within it. So the work follows the frontier. */
#include "reach/flood_pages.h"

/* Longer epochs wake pages early, and shorter ones spend more on waking. */
enum { EPOCH_LEVELS = 4 };

struct page_flood {
    tac_context *context;
    struct distance_map *map;
    struct flood_turn turn;
    int32_t epoch, top; /* `top` is the lane of a start, or 0 if lanes are not counted */
    size_t end;         /* of the awake pages, in their pool */
};

static struct flood_page *flood_page_at(const struct page_flood *flood, uint32_t number) {
    return (struct flood_page *)page_at(flood->map, number);
}

static void join_sides(const struct page_flood *flood, struct flood_page *page) {
    static const struct outflow nothing;
    static const tac_pos beside[PAGE_SIDES] = {{0, -PATCH}, {0, PATCH}, {-PATCH, 0}, {PATCH, 0}};
    for (int32_t side = 0; side < PAGE_SIDES; side++) {
        const tac_pos at = {page->kept.page.corner.x + beside[side].x,
                            page->kept.page.corner.y + beside[side].y};
        struct flood_page *other = patch_touches(flood->map->grid, at.x, at.y)
                                       ? (struct flood_page *)page_of(flood->map, at)
                                       : NULL;
        page->sides[side] = other ? &other->out : &nothing;
        if (other) other->sides[side ^ 1] = &page->out;
    }
}

static tac_status add_flood_page(const struct page_flood *flood, tac_pos at) {
    const struct walk *walk = flood->turn.walk;
    const char *old_pages = flood->map->memory->pages.items;
    struct page *added = NULL;
    TRY(tac__add_page(flood->map, at, &added));
    struct flood_page *page = (struct flood_page *)added;
    at = added->corner;
    TIERED(cut_flood_patch)
    (&flood->turn, at, &page->state, &page->ways, flood->top ? &page->kept.patch : NULL);
    const vec starts = walk->starts             ? patch_cut(walk->starts->bits, at.x, at.y)
                       : flood->map->count == 1 ? board_middle(1, 0)
                                                : vec_zero();
    page->epoch = -1;
    page->starts = page->state.due = page->busy = page->out.moving = starts;
    page->out.rising = page->out.falling = vec_zero();
    for (int32_t heading = 0;
         flood_style_for(flood->turn.needs) != FLOOD_OPEN && heading < HEADINGS; heading++)
        page->out.steps[heading] = vec_zero();
    for (int32_t digit = 0; flood->top && digit < PAGE_LANE_DIGITS; digit++)
        page->lanes[digit] = flood->top >> digit & 1 ? starts : vec_zero();
    const bool has_moved = flood->map->memory->pages.items != old_pages;
    for (uint32_t number = has_moved ? 0 : flood->map->count - 1; number < flood->map->count;
         number++)
        join_sides(flood, flood_page_at(flood, number));
    return TAC_OK;
}

/* Lists the page of a patch that touches the grid, once in an epoch. The pool has room. */
ALWAYS_INLINE tac_status wake_page(struct page_flood *flood, tac_pos at) {
    const uint32_t *entry = directory_entry(flood->map, at);
    if (UNLIKELY(!*entry)) TRY(add_flood_page(flood, at));
    struct flood_page *page = flood_page_at(flood, *entry - 1);
    flood->context->pools.awake_pages.items[flood->end].number = *entry - 1;
    flood->end += page->epoch != flood->epoch;
    page->epoch = flood->epoch;
    return TAC_OK;
}

static tac_status wake_starts(struct page_flood *flood) {
    const struct walk *walk = flood->turn.walk;
    const struct box box = walk->starts ? walk->starts->box : tile_box(walk->at);
    const tac_pos origin = flood->map->origin;
    for (int32_t y = box.y0 - ((box.y0 - origin.y) & 15); y < box.y1; y += PATCH) {
        for (int32_t x = box.x0 - ((box.x0 - origin.x) & 15); x < box.x1; x += PATCH) {
            if (walk->starts && !vec_any(patch_cut(walk->starts->bits, x, y))) continue;
            TRY(RESERVE_POOL(flood->context, awake_pages, flood->end + 1));
            TRY(wake_page(flood, (tac_pos){x, y}));
        }
    }
    return TAC_OK;
}

/* A bit for each of three rows of pages that lies within a margin of some tiles. */
ALWAYS_INLINE uint32_t pages_near(vec tiles, int32_t margin) {
    const uint32_t rows = lanes_in_use(true, tiles);
    return (uint32_t)((uint16_t)(rows << (PATCH - margin)) != 0) | (uint32_t)(rows != 0) << 1 |
           (uint32_t)(rows >> (PATCH - margin) != 0) << 2;
}

/* Replaces the awake pages with those that their busy tiles can change in some levels. */
static tac_status wake_next_epoch(struct page_flood *flood, int32_t levels) {
    const size_t count = flood->end;
    const vec west = vec_splat16((uint32_t)low_bits(levels)),
              east = vec_shl16(west, PATCH - levels);
    flood->epoch++;
    for (size_t i = 0; i < count; i++) {
        TRY(RESERVE_POOL(flood->context, awake_pages, flood->end + 3 * 3));
        const struct flood_page *page =
            flood_page_at(flood, flood->context->pools.awake_pages.items[i].number);
        const tac_pos corner = page->kept.page.corner;
        uint32_t near = pages_near(vec_and(page->busy, west), levels) |
                        pages_near(page->busy, levels) << 4 |
                        pages_near(vec_and(page->busy, east), levels) << 8;
        for (; near; near &= near - 1) {
            const tac_pos at = {corner.x + (lowest_bit(near) / 4 - 1) * PATCH,
                                corner.y + (lowest_bit(near) % 4 - 1) * PATCH};
            if (patch_touches(flood->map->grid, at.x, at.y)) TRY(wake_page(flood, at));
        }
    }
    struct awake_page *awake = flood->context->pools.awake_pages.items;
    flood->end -= count;
    for (size_t i = 0; i < flood->end; i++)
        awake[i] = (struct awake_page){flood_page_at(flood, awake[count + i].number),
                                       awake[count + i].number};
    return TAC_OK;
}

/* `left` is how many the turn has, these included. */
#define DEFINE_PAGE_FLOOD(name, style, slanted)                                            \
    NEVER_INLINE void name(const struct page_flood *flood, int32_t left, int32_t levels) { \
        const struct awake_page *awake = flood->context->pools.awake_pages.items,          \
                                *end = awake + flood->end;                                 \
        const tac_pos origin = flood->map->origin;                                         \
        const struct slants slants =                                                       \
            slants_of(flood->map->grid->topology, origin.x, origin.y, PATCH);              \
        for (; levels; levels--, left--)                                                   \
            flood_page_level(awake, end, style, slanted, &slants, flood->turn.is_heavy,    \
                             flood->top ? (uint32_t)left : 0);                             \
    }
DEFINE_PAGE_FLOOD(open_four_pages, FLOOD_OPEN, false)
DEFINE_PAGE_FLOOD(open_eight_pages, FLOOD_OPEN, true)
DEFINE_PAGE_FLOOD(gated_four_pages, FLOOD_GATED, false)
DEFINE_PAGE_FLOOD(gated_eight_pages, FLOOD_GATED, true)
DEFINE_PAGE_FLOOD(priced_four_pages, FLOOD_PRICED, false)
DEFINE_PAGE_FLOOD(priced_eight_pages, FLOOD_PRICED, true)

static void take_page_levels(const struct page_flood *flood, int32_t left, int32_t levels) {
    const bool four = flood->turn.needs & NEEDS_FOUR_WAYS;
    const enum flood_style style = flood_style_for(flood->turn.needs);
    (style == FLOOD_PRICED  ? four ? priced_four_pages : priced_eight_pages
     : style == FLOOD_GATED ? four ? gated_four_pages : gated_eight_pages
     : four                 ? open_four_pages
                            : open_eight_pages)(flood, left, levels);
}

ALWAYS_INLINE vec tiles_of_page(const struct flood_page *page) {
    return vec_or(vec_and(page->state.due, page->state.open), page->starts);
}

static bool meets_irregular(const struct page_flood *flood) {
    vec met = vec_zero();
    for (size_t i = 0; flood->turn.has_irregular && i < flood->end; i++) {
        const struct flood_page *page =
            flood_page_at(flood, flood->context->pools.awake_pages.items[i].number);
        met = vec_or(met, vec_and(tiles_of_page(page), page->state.irregular));
    }
    return vec_any(met);
}

/* Adds one step from every moving tile, whatever it costs. */
static tac_status overspend_on_pages(struct page_flood *flood) {
    flood->end = flood->map->count;
    TRY(RESERVE_POOL(flood->context, awake_pages, flood->end));
    for (uint32_t number = 0; number < flood->end; number++) {
        flood->context->pools.awake_pages.items[number].number = number;
        flood_page_at(flood, number)->busy = flood_page_at(flood, number)->out.moving;
    }
    TRY(wake_next_epoch(flood, 1));
    const struct awake_page *first = flood->context->pools.awake_pages.items,
                            *end = first + flood->end;
    for (const struct awake_page *awake = first; awake < end; awake++) {
        struct flood_page *page = awake->page;
        page->starts = tiles_of_page(page);
        TIERED(cut_last_steps)
        (&flood->turn, page->kept.page.corner, &page->out.moving, page->out.steps,
         &page->state.open);
    }
    for (const struct awake_page *awake = first; awake < end; awake++)
        spread_page_steps(awake->page, true);
    for (const struct awake_page *awake = first; awake < end; awake++)
        awake->page->state.due = page_arrivals(awake->page);
    return TAC_OK;
}

/* Lays the lanes of all pages in one square. */
static tac_status write_window(const struct page_flood *flood) {
    struct distance_map *map = flood->map;
    const tac_pos corner = {map->box.x0 - ((map->box.x0 - map->origin.x) & 15),
                            map->box.y0 - ((map->box.y0 - map->origin.y) & 15)};
    const ptrdiff_t side =
        2 << highest_bit((uint64_t)(max32(map->box.x1 - corner.x, map->box.y1 - corner.y) - 1) |
                         PATCH);
    TRY(RESERVE(map->allocator, map->memory->window, side * side));
    uint8_t *window = memset(map->memory->window.items, 0, (size_t)(side * side));
    for (uint32_t number = 0; number < map->count; number++) {
        struct flood_page *page = flood_page_at(flood, number);
        const tac_pos at = page->kept.page.corner;
        if (vec_any(tiles_of_page(page)))
            write_lanes(page->lanes, true, window + (at.y - corner.y) * side + at.x - corner.x,
                        side);
    }
    map->window = window;
    map->window_corner = corner;
    map->side = (uint32_t)side;
    return TAC_OK;
}

int32_t TIERED(walk_on_pages)(tac_context *context, const struct walk *walk,
                              const struct choice *choice, struct distance_map *map) {
    const uint32_t in_full = budget_in_full(choice->needs, walk->budget);
    struct page_flood flood = {context, map, start_flood_turn(walk, choice, in_full),
                               .top = choice->needs & NEEDS_TRAIL ? choice->levels + 1 : 0};
    const size_t size = flood_style_for(choice->needs) == FLOOD_OPEN
                            ? offsetof(struct flood_page, ways)
                            : sizeof(struct flood_page);
    TRY(tac__open_map(map, FORM_PATCHES, size, walk->at, choice->levels));
    TRY(wake_starts(&flood));
    if (meets_irregular(&flood)) return false;
    for (int32_t left = choice->levels, levels; left && flood.end; left -= levels) {
        levels = min32(left, EPOCH_LEVELS);
        TRY(wake_next_epoch(&flood, levels));
        take_page_levels(&flood, left, levels);
        if (meets_irregular(&flood)) return false;
    }
    if (in_full < walk->budget) TRY(overspend_on_pages(&flood));
    for (uint32_t number = 0; number < map->count; number++)
        vec_store(page_at(map, number)->tiles[0], tiles_of_page(flood_page_at(&flood, number)));
    TIERED(finish_patches)(walk, map);
    describe_levels(map, walk, choice);
    if (flood.top) TRY(write_window(&flood));
    return true;
}
