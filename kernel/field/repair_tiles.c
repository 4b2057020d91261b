/* Mends a field tile by tile. Tiles that lost the support of their value drop it, as then do those
 * that leaned on them alone. Dijkstra regrows them, and spreads whatever became cheaper. */
#include "base/heap.h"
#include "field/repair.h"

/* Mending a tile takes as long as computing this many, and noting it several times more. A repair
 * gives up at about the time of a computation. */
enum { TILES_PER_MENDED = 64, TILES_PER_NOTED = 256, MENDED_ANYWAY = 64 };

#define NO_OFFER (INT64_MAX / 2)

struct repair {
    tac_field *field;
    struct mover mover;
    int64_t limit;
    /* As seeds: the tiles that were dropped, with their old value, and then those that were
     * settled. There is `room` for the heap, and for each of those two. */
    uint64_t *mended, *heap;
    size_t count, waiting, room;
};

ALWAYS_INLINE int32_t *value_at(const struct repair *repair, tac_pos at) {
    return wide_at(repair->field, slot_at(repair->field, at), at);
}

/* The cost of extending the search from one tile to an open neighbour, or NO_OFFER. */
ALWAYS_INLINE int64_t step_offer(const struct repair *repair, bool by_planes, tac_pos from,
                                 int32_t heading) {
    const struct mover *mover = &repair->mover;
    const tac_costs *costs = mover->costs;
    if (!by_planes) {
        const int32_t cost = search_step(
            mover, from,
            *tac__step_between(costs->grid.topology, from, after_heading(from, heading)));
        return cost == FORBIDDEN || !search_leaves(mover, from) ? NO_OFFER : cost;
    }
    const int32_t walked = mover->toward ? opposite_heading(heading) : heading;
    const ptrdiff_t index =
        ground_index(&costs->ground, mover->toward ? after_heading(from, heading) : from);
    const int32_t cost = plane_step(costs, index, walked);
    return cost == FORBIDDEN || (mover->toward && mover->blocked && !mover->occupied &&
                                 bitmap_get(mover->blocked->bits, from))
               ? NO_OFFER
               : cost;
}

ALWAYS_INLINE uint32_t headings_from(const struct repair *repair, tac_pos at) {
    const tac_costs *costs = repair->mover.costs;
    return costs->steps.headings[is_shifted(costs->grid.topology, at)];
}

/* What a copy of the repair is compiled for. */
enum form { FOUR_PLANES, ANY_PLANES, ANY_RULES };

/* NOLINTBEGIN(bugprone-macro-parentheses): `heading` is declared here */
#define EACH_HEADING(repair, form, at, heading)              \
    UNROLL                                                   \
    for (int32_t heading = 0; heading < HEADINGS; heading++) \
        if (!is_slanted(heading) ||                          \
            ((form) != FOUR_PLANES && headings_from(repair, at) >> heading & 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The least that its neighbours offer a tile, if that is less than `below`; else `below`. */
ALWAYS_INLINE int64_t best_offer(const struct repair *repair, enum form form, tac_pos at,
                                 int64_t below) {
    if (is_closed(&repair->mover, at)) return below;
    EACH_HEADING(repair, form, at, heading) {
        const tac_pos from = after_heading(at, heading);
        const int64_t value = *value_at(repair, from);
        if (form == ANY_RULES && value >= below) continue;
        const int64_t offer =
            value + step_offer(repair, form != ANY_RULES, from, opposite_heading(heading));
        below = value != TAC_UNREACHABLE ? min64(below, offer) : below;
    }
    return below;
}

/* This and the next three return false to give up. */
ALWAYS_INLINE bool check_support(struct repair *repair, enum form form, tac_pos at) {
    int32_t *value = value_at(repair, at);
    if (*value == TAC_UNREACHABLE || is_end(repair->field, at) ||
        best_offer(repair, form, at, *value + (int64_t)1) <= *value)
        return true;
    if (repair->count == repair->room) return false;
    repair->mended[repair->count++] = pack_seed(at, *value);
    *value = TAC_UNREACHABLE;
    return true;
}

ALWAYS_INLINE bool lower_value(struct repair *repair, tac_pos at, int64_t value) {
    if (value > repair->limit) return true;
    if (value >= TAC_UNREACHABLE) return *value_at(repair, at) != TAC_UNREACHABLE;
    if (value >= *value_at(repair, at)) return true;
    if (repair->waiting == repair->room) return false;
    *wide_at(repair->field, touch_tile(repair->field, at), at) = (int32_t)value;
    heap_push(repair->heap, repair->waiting++, ~pack_seed(at, (int32_t)value));
    return true;
}

ALWAYS_INLINE bool spread_losses(struct repair *repair, enum form form) {
    for (size_t i = 0; i < repair->count; i++) {
        const tac_pos at = seed_tile(repair->mended[i]);
        uint32_t higher = 0;
        EACH_HEADING(repair, form, at, heading) {
            const int32_t value = *value_at(repair, after_heading(at, heading));
            higher |=
                (uint32_t)((value > seed_value(repair->mended[i])) & (value != TAC_UNREACHABLE))
                << heading;
        }
        for (; higher; higher &= higher - 1)
            if (!check_support(repair, form, after_heading(at, lowest_bit(higher)))) return false;
    }
    return true;
}

ALWAYS_INLINE bool spread_gains(struct repair *repair, enum form form) {
    while (repair->waiting) {
        const uint64_t seed = ~heap_pop(repair->heap, repair->waiting--);
        const tac_pos at = seed_tile(seed);
        if (*value_at(repair, at) != seed_value(seed)) continue;
        if (repair->count == 2 * repair->room) return false;
        repair->mended[repair->count++] = seed;
        EACH_HEADING(repair, form, at, heading) {
            const tac_pos to = after_heading(at, heading);
            const int64_t offer =
                seed_value(seed) + step_offer(repair, form != ANY_RULES, at, heading);
            if (min64(offer, TAC_UNREACHABLE - 1) < *value_at(repair, to) &&
                !is_closed(&repair->mover, to) && !lower_value(repair, to, offer))
                return false;
        }
    }
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here */
#define EACH_TILE_OF(box, at)                                 \
    for (tac_pos at = {0, (box).y0}; at.y < (box).y1; at.y++) \
        for (at.x = (box).x0; at.x < (box).x1; at.x++)
/* NOLINTEND(bugprone-macro-parentheses) */

ALWAYS_INLINE bool mend_values(struct repair *repair, enum form form, const struct field_job *job,
                               const struct changes *changes) {
    for (uint32_t i = 0; i < changes->count; i++) {
        const struct box box = near_change(&repair->mover, changes->tiles[i]);
        EACH_TILE_OF(box, at)
        if (!check_support(repair, form, at)) return false;
    }
    if (!spread_losses(repair, form)) return false;
    for (uint32_t i = 0; i < changes->count + repair->count; i++) {
        const struct box box = i < changes->count
                                   ? near_change(&repair->mover, changes->tiles[i])
                                   : tile_box(seed_tile(repair->mended[i - changes->count]));
        EACH_TILE_OF(box, at)
        if (!lower_value(repair, at, best_offer(repair, form, at, NO_OFFER))) return false;
    }
    for (size_t i = 0; i < job->seed_count; i++)
        if (!lower_value(repair, seed_tile(job->seeds[i]), seed_value(job->seeds[i]))) return false;
    return spread_gains(repair, form);
}

/* Notes each tile of a box that has no bit in `done` yet, or with no repair, clears the bits. */
static void renote_box(const struct repair *repair, struct box box, struct bitmap done) {
    EACH_TILE_OF(box, at) {
        if (!repair) bitmap_drop(done, at);
        if (!repair || bitmap_get(done, at) || !slot_at(repair->field, at)) continue;
        bitmap_put(done, at);
        *way_at(repair->field, at) = *best_at(repair->field, at) = 0;
        if (*value_at(repair, at) != TAC_UNREACHABLE)
            tac__note_tile(repair->field, &repair->mover, at);
    }
}

static bool mend_notes(tac_context *context, const struct repair *repair,
                       const struct changes *changes) {
    const tac_grid *grid = &repair->field->grid;
    tac_set *done;
    if (borrow_set(context, SET_REACHED, grid, &done) < 0) return false;
    for (int32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < changes->count; i++)
            renote_box(round ? NULL : repair, near_change(&repair->mover, changes->tiles[i]),
                       done->bits);
        for (size_t i = 0; i < repair->count; i++)
            renote_box(round ? NULL : repair,
                       box_clip(box_grow(tile_box(seed_tile(repair->mended[i])), 1, 1), grid),
                       done->bits);
    }
    return true;
}

/* A repair works on 32-bit values. */
static bool make_wide(tac_field *field) {
    if (field->is_wide) return true;
    if (tac__field_widen(field) < 0) return false;
    for (uint32_t slot = 1; slot < field->slots_used; slot++)
        ON_TIER(field->tier, spill_block)(field, slot, field->limit);
    return true;
}

bool tac__repair_by_tiles(tac_context *context, tac_field *field, const struct field_job *job,
                          const struct changes *changes) {
    const size_t tiles = field->slots_used * (size_t)(PATCH * PATCH);
    const size_t room =
        tiles / (field->noting ? TILES_PER_NOTED : TILES_PER_MENDED) + MENDED_ANYWAY;
    const size_t near = ((size_t)job->mover.size.width + 2) * ((size_t)job->mover.size.height + 2);
    if (changes->count * near > 2 * room + near || !make_wide(field) ||
        reserve_scratch(context, SCRATCH_KERNEL, 3 * room * sizeof(uint64_t)) < 0)
        return false;
    uint64_t *words = context->scratch[SCRATCH_KERNEL].data;
    struct repair repair = {.field = field,
                            .mover = job->mover,
                            .limit = job->limit,
                            .heap = words,
                            .mended = words + room,
                            .room = room};
    const bool is_mended =
        !moves_by_planes(&job->mover)         ? mend_values(&repair, ANY_RULES, job, changes)
        : field->grid.topology == TAC_SQUARE4 ? mend_values(&repair, FOUR_PLANES, job, changes)
                                              : mend_values(&repair, ANY_PLANES, job, changes);
    return is_mended && (!field->noting || mend_notes(context, &repair, changes));
}
