/* Mends a field tile by tile. Tiles that lost the support of their value drop it, as then do those
 * that leaned on them alone. The tile search regrows them, and spreads whatever became cheaper. */
#include "field/repair.h"

/* Mending a tile takes as long as computing this many, and noting it several times more. A repair
 * gives up at about the time of a computation. */
enum { TILES_PER_MENDED = 64, TILES_PER_NOTED = 256, MENDED_ANYWAY = 64 };

#define NO_OFFER (INT64_MAX / 2)

struct repair {
    tac_field *field;
    const struct field_job *job;
    const struct changes *changes;
    struct tile_search search;
    uint64_t *dropped; /* as seeds, with their old values; for the notes, those that were reached
                          follow */
    size_t count, room;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here */
#define EACH_TILE_OF(grid, box, at)                                        \
    for (tac_pos place = {0, (box).y0}, at; place.y < (box).y1; place.y++) \
        for (place.x = (box).x0; place.x < (box).x1 && (at = wrapped(grid, place), true); place.x++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline int32_t *value_at(const struct repair *repair, tac_pos at) {
    return wide_at(repair->field, slot_at(repair->field, at), at);
}

/* What a step costs the search, from a tile that it leaves to an open one. */
static inline int32_t cost_into(const struct repair *repair, tac_pos from, struct step step) {
    const struct mover *mover = &repair->job->mover;
    if (!repair->search.by_planes) return search_step(mover, from, step);
    return plane_step(mover->costs,
                      mover->toward ? tile_after(&mover->costs->grid, from, step) : from,
                      heading_of(mover->toward ? reversed_step(step) : step));
}

/* The least that its neighbours offer a tile, if that is less than `below`; else `below`. */
static int64_t best_offer(const struct repair *repair, tac_pos at, int64_t below) {
    const struct mover *mover = &repair->job->mover;
    if (is_closed(mover, at)) return below;
    const struct steps *steps = steps_from(repair->field->grid.topology, at);
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos from = tile_after(&repair->field->grid, at, *step);
        const int64_t value = *value_at(repair, from);
        if (value >= min64(below, TAC_UNREACHABLE) || !search_leaves(mover, from)) continue;
        const int32_t cost = cost_into(repair, from, reversed_step(*step));
        if (cost != FORBIDDEN) below = min64(below, value + cost);
    }
    return below;
}

/* This and the next return false to give up. */
static bool check_support(struct repair *repair, tac_pos at) {
    int32_t *value = value_at(repair, at);
    if (*value == TAC_UNREACHABLE || is_end(repair->field, at) ||
        best_offer(repair, at, *value + (int64_t)1) <= *value)
        return true;
    if (repair->count == repair->room) return false;
    repair->dropped[repair->count++] = pack_seed(at, *value);
    *value = TAC_UNREACHABLE;
    return true;
}

static bool drop_unsupported(struct repair *repair) {
    for (uint32_t i = 0; i < repair->changes->count; i++) {
        const struct box box = near_change(&repair->job->mover, repair->changes->tiles[i]);
        EACH_TILE_OF(&repair->field->grid, box, at)
        if (!check_support(repair, at)) return false;
    }
    for (size_t i = 0; i < repair->count; i++) {
        const tac_pos at = seed_tile(repair->dropped[i]);
        const struct steps *steps = steps_from(repair->field->grid.topology, at);
        for (int32_t k = 0; k < steps->count; k++) {
            const tac_pos to = tile_after(&repair->field->grid, at, steps->step[k]);
            if (*value_at(repair, to) > seed_value(repair->dropped[i]) &&
                !check_support(repair, to))
                return false;
        }
    }
    return true;
}

static void recall_block(const void *known, struct cell_page *page) {
    const tac_field *field = known;
    const int32_t *values = wide_at(field, slot_at(field, page->page.corner), (tac_pos){0, 0});
    for (int32_t i = 0; i < PATCH * PATCH; i++)
        page->cells[i] = values[i] == TAC_UNREACHABLE ? page->cells[i] : cell_of(values[i]);
}

static tac_status regrow_from(struct repair *repair, tac_pos at, int64_t value) {
    const int32_t old = *value_at(repair, at);
    return value < (old == TAC_UNREACHABLE ? NO_OFFER : old)
               ? tac__seed_search(&repair->search, at, value)
               : TAC_OK;
}

/* The box of the change of an index, or past those, of a tile that was dropped. */
static struct box touched_box(const struct repair *repair, size_t index, int32_t margin) {
    const struct changes *changes = repair->changes;
    return index < changes->count
               ? near_change(&repair->job->mover, changes->tiles[index])
               : box_on_map(&repair->field->grid,
                            box_grow(tile_box(seed_tile(repair->dropped[index - changes->count])),
                                     margin, margin));
}

/* Returns SEARCH_DRY unless it gave up. */
static int32_t mend_values(struct repair *repair) {
    if (!drop_unsupported(repair)) return SEARCH_PAUSED;
    for (size_t i = 0; i < repair->changes->count + repair->count; i++) {
        const struct box box = touched_box(repair, i, 0);
        EACH_TILE_OF(&repair->field->grid, box, at)
        TRY(regrow_from(repair, at, best_offer(repair, at, NO_OFFER)));
    }
    for (size_t i = 0; i < repair->job->seed_count; i++) {
        const uint64_t seed = repair->job->seeds[i];
        const tac_pos at = seed_tile(seed);
        TRY(regrow_from(repair, at, seed_value(seed)));
        if (is_closed(&repair->job->mover, at))
            *value_at(repair, at) = min32(*value_at(repair, at), seed_value(seed));
    }
    return tac__search_on(&repair->search, 2 * (int64_t)repair->room);
}

/* Notes each tile of a box that has no bit in `done` yet, or with no repair, clears the bits. */
static void renote_box(const struct repair *repair, struct box box, const tac_set *done) {
    EACH_TILE_OF(&done->grid, box, at) {
        if (!repair) bitmap_drop(done->bits, at);
        if (!repair || bitmap_get(done->bits, at) || !slot_at(repair->field, at)) continue;
        bitmap_put(done->bits, at);
        *way_at(repair->field, at) = *best_at(repair->field, at) = 0;
        if (*value_at(repair, at) != TAC_UNREACHABLE)
            tac__note_tile(repair->field, &repair->job->mover, at);
    }
}

static tac_status mend_notes(tac_context *context, struct repair *repair) {
    const struct distance_map *map = repair->search.map;
    tac_set *done;
    TRY(borrow_set(context, SET_REACHED, map->grid, &done));
    for (uint32_t number = 0; number < map->count; number++) {
        /* Tiles at the limit are reached and never settled, so the search has no count of these. */
        TRY(RESERVE_POOL(context, mended, repair->count + (uint64_t)PATCH * PATCH));
        repair->dropped = context->pools.mended.items;
        const struct page *page = page_at(map, number);
        for (int32_t y = 0; y < PATCH; y++)
            for (uint32_t bits = page->tiles[0][y]; bits; bits &= bits - 1)
                repair->dropped[repair->count++] =
                    pack_tile((tac_pos){page->corner.x + lowest_bit(bits), page->corner.y + y});
    }
    const bool is_edged = repair->field->noting == NOTES_EDGED;
    for (size_t i = 0; is_edged && i < repair->changes->count + repair->count; i++)
        tac__list_stale(repair->field, touched_box(repair, i, 1));
    for (int32_t round = 0; !is_edged && round < 2; round++)
        for (size_t i = 0; i < repair->changes->count + repair->count; i++)
            renote_box(round ? NULL : repair, touched_box(repair, i, 1), done);
    return TAC_OK;
}

/* A repair works on 32-bit values. */
static tac_status make_wide(tac_field *field) {
    if (field->is_wide) return TAC_OK;
    TRY(tac__field_widen(field));
    for (uint32_t slot = 1; slot < field->slots_used; slot++)
        ON_TIER(field->tier, spill_block)(field, slot, field->limit);
    return TAC_OK;
}

static int32_t mend_by_search(tac_context *context, struct repair *repair) {
    TRY(tac__start_search(&repair->search, MIDDLE_OF_BLOCK, repair->job->least_seed));
    const int32_t outcome = mend_values(repair);
    stop_search(&repair->search);
    /* Whether a value really overflows is for the computation to say. */
    if (outcome != SEARCH_DRY) return outcome == TAC_ERR_NO_MEMORY ? outcome : false;
    tac__take_values(repair->field, repair->search.map);
    if (repair->field->noting) TRY(mend_notes(context, repair));
    return true;
}

int32_t tac__repair_by_tiles(tac_context *context, tac_field *field, const struct field_job *job,
                             const struct changes *changes) {
    const size_t tiles = field->slots_used * (size_t)(PATCH * PATCH);
    const size_t room =
        tiles / (notes_as_it_goes(field) ? TILES_PER_NOTED : TILES_PER_MENDED) + MENDED_ANYWAY;
    const size_t near = ((size_t)job->mover.size.width + 2) * ((size_t)job->mover.size.height + 2);
    if (changes->count * near > 2 * room + near) return false;
    TRY(make_wide(field));
    TRY(RESERVE_POOL(context, mended, room));
    struct distance_map map = scratch_map(context, &field->grid);
    struct repair repair = {field, job, changes, .dropped = context->pools.mended.items,
                            .room = room};
    plan_search(&repair.search, job->links, &map, job->limit);
    repair.search.recall = recall_block;
    repair.search.known = field;
    const int32_t is_mended = mend_by_search(context, &repair);
    tac__empty_map(&map);
    return is_mended;
}
