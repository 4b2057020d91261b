/* Filter chains. */
#include "base/sized.h"
#include "field/field.h"
#include "grid/terrain.h"
#include <tacgrid/filter.h>

struct chain_link {
    tac_filter filter; /* its `kinds` are not kept */
    struct layout layout;
    uint64_t kinds[4];
};

struct tac_chain {
    tac_grid grid;
    uint32_t count;
    struct chain_link links[];
};

static size_t chain_size(uint32_t count) {
    return sizeof(tac_chain) + count * sizeof(struct chain_link);
}

/* Each rule takes one source, and a filter names no other. */
static tac_status check_filter_source(const tac_filter *filter) {
    const bool has_cells = filter->cells32 || filter->cells64;
    const int sources = !!filter->set + !!filter->field + !!filter->terrain + !!filter->cells32 +
                        !!filter->cells64 + !!filter->hook;
    const bool stray =
        (!filter->terrain && (filter->kinds || filter->kind_count)) ||
        (!filter->hook && filter->user) ||
        (!has_cells && (filter->cells_size || given_strides(&filter->cells_strides)));
    REQUIRE(sources, TAC_ERR_NULL);
    REQUIRE(sources == 1 && !stray, TAC_ERR_UNSUPPORTED);
    switch (filter->rule) {
    case TAC_FILTER_KINDS: return filter->terrain ? TAC_OK : TAC_ERR_UNSUPPORTED;
    case TAC_FILTER_LOWEST:
    case TAC_FILTER_HIGHEST: return filter->field || has_cells ? TAC_OK : TAC_ERR_UNSUPPORTED;
    case TAC_FILTER_HOOK: return filter->hook ? TAC_OK : TAC_ERR_UNSUPPORTED;
    default: return filter->set ? TAC_OK : TAC_ERR_UNSUPPORTED;
    }
}

static tac_status read_filter(const tac_grid *grid, const tac_filter *given,
                              struct chain_link *link) {
    *link = (struct chain_link){0};
    TRY(READ_FLAGGED(tac_filter, cells_strides, given, &link->filter, 0));
    const tac_filter *filter = &link->filter;
    REQUIRE(filter->rule <= TAC_FILTER_HOOK, TAC_ERR_UNKNOWN_OPTION);
    TRY(check_filter_source(filter));
    OPTIONAL_ON(grid, filter->set);
    OPTIONAL_ON(grid, filter->field);
    OPTIONAL_ON(grid, filter->terrain);
    const void *cells = filter->cells32 ? (const void *)filter->cells32 : filter->cells64;
    if (cells)
        TRY(tac__layout(grid, cells, filter->cells32 ? sizeof(int32_t) : sizeof(int64_t),
                        filter->cells_size, given_strides(&filter->cells_strides), &link->layout));
    REQUIRE(filter->kinds || !filter->kind_count, TAC_ERR_NULL);
    for (uint32_t i = 0; filter->terrain && i < filter->kind_count; i++) {
        REQUIRE(filter->kinds[i] < filter->terrain->kind_count, TAC_ERR_UNKNOWN_KIND);
        link->kinds[filter->kinds[i] / 64] |= (uint64_t)1 << filter->kinds[i] % 64;
    }
    return TAC_OK;
}

tac_status tac_chain_create(const tac_grid *grid, const tac_filter *filters, uint32_t count,
                            uint32_t stride, tac_chain **chain) {
    REQUIRE(grid && chain, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_FILTERS, TAC_ERR_LIMIT);
    TRY(check_stride(filters, count, &stride));
    tac_chain *made = tac__allocate(&grid->allocator, chain_size(count));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    made->count = count;
    tac_status status = TAC_OK;
    for (uint32_t i = 0; i < count && status == TAC_OK; i++)
        status = read_filter(grid, element_at(filters, stride, i), &made->links[i]);
    if (status == TAC_OK) *chain = made;
    else tac_chain_destroy(made);
    return status;
}

void tac_chain_destroy(tac_chain *chain) {
    if (chain) tac__release(&chain->grid.allocator, chain, chain_size(chain->count));
}

/* The tiles of a filter's set, for the distances to them. */
struct landmarks {
    const tac_pos *tiles;
    uint32_t count;
};

static bool keeps_kind(const struct chain_link *link, uint8_t kind) {
    return link->kinds[kind / 64] >> kind % 64 & 1;
}

/* What a filter measures at a tile; false if the tile has no such value. */
static bool measure_tile(const struct chain_link *link, struct landmarks landmarks, tac_pos at,
                         int64_t *measure) {
    const tac_filter *filter = &link->filter;
    *measure = 0;
    if (filter->terrain) return keeps_kind(link, *kind_at(filter->terrain, at));
    if (filter->field)
        return (*measure = field_value_anywhere(filter->field, at)) != TAC_UNREACHABLE;
    const ptrdiff_t index = layout_index(link->layout, at.x, at.y);
    *measure = filter->cells32   ? filter->cells32[index]
               : filter->cells64 ? filter->cells64[index]
                                 : INT64_MAX;
    for (uint32_t i = 0; i < landmarks.count; i++)
        *measure = min64(*measure, distance_on(&filter->set->grid, at, landmarks.tiles[i]));
    return true;
}

static tac_status keep_extremes(tac_context *context, const struct chain_link *link,
                                const tac_set *tiles, tac_set *kept) {
    struct landmarks landmarks = {NULL, 0};
    if (link->filter.set) {
        const uint32_t count = (uint32_t)tac_set_count(link->filter.set);
        TRY(RESERVE_POOL(context, landmarks, count));
        TRY(tac_set_list(link->filter.set, context->pools.landmarks.items, count,
                         &landmarks.count));
        landmarks.tiles = context->pools.landmarks.items;
    }
    const bool highest =
        link->filter.rule == TAC_FILTER_FARTHEST || link->filter.rule == TAC_FILTER_HIGHEST;
    int64_t best = highest ? INT64_MIN : INT64_MAX, measure;
    set_clear(kept);
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(tiles, &at);) {
        if (!measure_tile(link, landmarks, at, &measure) ||
            (highest ? measure < best : measure > best))
            continue;
        if (measure != best) set_clear(kept);
        best = measure;
        set_put(kept, at);
    }
    return TAC_OK;
}

static tac_status apply_filter(tac_context *context, const struct chain_link *link,
                               const tac_set *tiles, tac_set *kept) {
    const tac_filter *filter = &link->filter;
    tac_set_copy(kept, tiles);
    switch (filter->rule) {
    case TAC_FILTER_INSIDE: return tac_set_intersect(kept, filter->set);
    case TAC_FILTER_OUTSIDE: return tac_set_subtract(kept, filter->set);
    case TAC_FILTER_HOOK:
        TRY(filter->hook(filter->user, kept));
        return tac_set_intersect(kept, tiles);
    default: return keep_extremes(context, link, tiles, kept);
    }
}

tac_status tac_chain_choose(tac_context *context, const tac_chain *chain, const tac_set *tiles,
                            tac_random *random, tac_pos *choice) {
    REQUIRE(context && chain && choice, TAC_ERR_NULL);
    REQUIRE_ON(&chain->grid, tiles);
    int32_t count = tac_set_count(tiles);
    REQUIRE(count, TAC_ERR_EMPTY);
    tac_set *sets[2];
    TRY(borrow_set(context, SET_CHAIN, &chain->grid, &sets[0]));
    TRY(borrow_set(context, SET_CHAIN_NEXT, &chain->grid, &sets[1]));
    for (uint32_t i = 0; i < chain->count && count > 1; i++) {
        tac_set *kept = sets[tiles == sets[0]];
        TRY(apply_filter(context, &chain->links[i], tiles, kept));
        const int32_t left = tac_set_count(kept);
        if (left) {
            tiles = kept;
            count = left;
        }
    }
    tac_pos at = BEFORE_FIRST_TILE;
    for (int32_t skipped = count > 1 && random ? tac_random_below(random, count) : 0; skipped >= 0;
         skipped--)
        tac_set_next(tiles, &at);
    *choice = at;
    return TAC_OK;
}
