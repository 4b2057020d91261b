/* Recomputing the threats whose piece has changed, or that some changed tiles could affect. */
#include "threat/concern.h"
#include "threat/pool.h"

struct verdict {
    struct concern concern; /* unless it has moved */
    struct origin origin;
    const struct attacker *attacker; /* if it has been kept, to spare reading it again */
    uint32_t slot;
    bool is_stale, has_moved;
};

struct update {
    tac_context *context;
    tac_threats *threats;
    const tac_piece *pieces;
    uint32_t count, stride;
    size_t change_count; /* in their pool: those given, and the tiles that pieces left or entered */
    uint32_t due_count;  /* in their pool: the indices of the pieces to replace */
    uint32_t due_slots;  /* as bits, if the side has few */
};

/* Most games also name the two tiles of a move, so it looks that far back for a repeat. */
ALWAYS_INLINE void list_change(struct update *update, tac_pos at) {
    const tac_grid *grid = &update->threats->zone.grid;
    if (!names_tile(grid, &at)) return;
    struct change *end = update->context->pools.changes.items + update->change_count;
    *end = (struct change){mark_of(grid->topology, at), at};
    update->change_count +=
        update->change_count < 2 || (end[-1].mark != end->mark && end[-2].mark != end->mark);
}

static tac_status list_body(struct update *update, uint32_t start, struct footprint size) {
    if (start == NO_START) return TAC_OK;
    const struct box body = footprint_box(size, unpack_tile(start));
    TRY(RESERVE_POOL(update->context, changes,
                     update->change_count + (uint64_t)(size.width * size.height)));
    for (int32_t y = body.y0; y < body.y1; y++)
        for (int32_t x = body.x0; x < body.x1; x++) list_change(update, (tac_pos){x, y});
    return TAC_OK;
}

/* By all but the changed tiles. A threat that no edit concerns gets the latest origin. */
ALWAYS_INLINE tac_status judge_piece(struct update *update, tac_threats *threats,
                                     const struct attacker *attacker, struct verdict *verdict) {
    const tac_grid *grid = &threats->zone.grid;
    const uint32_t entry = *key_map_find(&threats->ids, attacker->id);
    REQUIRE(entry, TAC_ERR_UNKNOWN_ID);
    verdict->slot = entry - 1;
    struct origin *old = &threat_at(threats, entry - 1)->origin;
    find_origin(attacker, &verdict->origin);
    verdict->is_stale = false;
    verdict->has_moved = old->start != attacker->start;
    if (UNLIKELY(verdict->has_moved)) {
        TRY(list_body(update, old->start, attacker->walk.size));
        return list_body(update, attacker->start, attacker->walk.size);
    }
    find_concern(update->context, attacker, grid, &verdict->concern);
    if (LIKELY(verdict->origin.digest == old->digest && verdict->origin.version == old->version))
        return TAC_OK;
    if (tac__survives_edits(attacker, &verdict->concern, grid, *old, verdict->origin))
        *old = verdict->origin;
    else verdict->is_stale = true;
    return TAC_OK;
}

/* It serves all the pieces that are not kept. */
static inline struct attacker *spare_attacker(const struct update *update) {
    return update->context->pools.attackers.items + min32((int32_t)update->count, FEW_THREATS);
}

/* Reads every piece before any threat is replaced. */
NEVER_INLINE tac_status judge_pieces(struct update *update) {
    tac_context *context = update->context;
    tac_threats *threats = update->threats;
    struct attacker *attacker = context->pools.attackers.items;
    const struct attacker *spare = spare_attacker(update);
    struct verdict *verdict = context->pools.verdicts.items, *const end = verdict + update->count;
    for (const tac_piece *piece = update->pieces; verdict < end; verdict++) {
        TRY(read_attacker(context, piece, &threats->zone.grid, attacker));
        TRY(judge_piece(update, threats, attacker, verdict));
        verdict->attacker = NULL;
        if (LIKELY(attacker < spare && attacker->weapons == attacker->few))
            verdict->attacker = attacker++;
        piece = element_at(piece, update->stride, 1);
    }
    return TAC_OK;
}

/* A piece that moves is in the way of others, or no longer is. Those go last, so that a call which
 * is repeated after a failure still sees their moves. */
NEVER_INLINE void list_due(struct update *update) {
    const struct verdict *verdicts = update->context->pools.verdicts.items;
    const struct change *changes = update->context->pools.changes.items;
    const tac_grid *grid = &update->threats->zone.grid;
    const size_t change_count = update->change_count;
    uint32_t *due = update->context->pools.due.items, *const moved = due + update->count;
    uint32_t due_count = 0, moved_count = 0, slots = 0;
    for (uint32_t i = 0, count = update->count; i < count; i++) {
        const struct verdict *verdict = &verdicts[i];
        uint32_t is_due = 1;
        if (UNLIKELY(verdict->has_moved)) {
            moved[moved_count++] = i;
        } else {
            is_due =
                verdict->is_stale | minds_changes(&verdict->concern, grid, changes, change_count);
            due[due_count] = i;
            due_count += is_due;
        }
        slots |= is_due << verdict->slot % FEW_THREATS;
    }
    for (uint32_t i = 0; i < moved_count; i++) due[due_count++] = moved[i];
    update->due_count = due_count;
    update->due_slots = slots;
}

/* Stores the threat of a piece as the next one. */
ALWAYS_INLINE tac_status recompute(const struct update *update, uint32_t index,
                                   const struct verdict *verdict) {
    tac_context *context = update->context;
    tac_threats *threats = update->threats;
    const struct attacker *attacker = verdict->attacker;
    if (UNLIKELY(!attacker)) {
        struct attacker *spare = spare_attacker(update);
        TRY(tac__read_attacker(context, element_at(update->pieces, update->stride, index),
                               &threats->zone.grid, spare));
        attacker = spare;
    }
    TRY(make_board_room(context, threats));
    next_threat(threats)->id = attacker->id;
    next_threat(threats)->origin = verdict->origin;
    return ON_TIER(context->tier, put_piece)(context, threats, NULL, true, attacker);
}

static tac_status replace_in_turn(const struct update *update) {
    const tac_context *context = update->context;
    for (uint32_t i = 0; i < update->due_count; i++) {
        const uint32_t index = context->pools.due.items[i];
        const struct verdict *verdict = &context->pools.verdicts.items[index];
        TRY(recompute(update, index, verdict));
        TRY(tac__replace_area(context, update->threats, verdict->slot));
    }
    return TAC_OK;
}

/* Where many of a few threats are due, making the zone anew costs less than taking each old area
 * out of it. But no threat may be due twice, and no piece may read the zone while it is partial. */
static bool remakes_zone(const struct update *update) {
    const tac_threats *threats = update->threats;
    if (is_indexed(threats) || 4 * update->due_count <= threats->end ||
        (uint32_t)count_bits(update->due_slots) != update->due_count)
        return false;
    for (uint32_t i = 0; i < update->due_count; i++) {
        const struct attacker *attacker =
            update->context->pools.verdicts.items[update->context->pools.due.items[i]].attacker;
        if (UNLIKELY(!attacker || reads_set(attacker, &threats->zone))) return false;
    }
    return true;
}

static tac_status replace_with_new_zone(const struct update *update) {
    const tac_context *context = update->context;
    tac_threats *threats = update->threats;
    uint32_t unmerged = UINT32_MAX >> (FEW_THREATS - threats->end);
    tac_status status = TAC_OK;
    tac__wipe_zone(threats);
    for (uint32_t i = 0; i < update->due_count; i++) {
        const uint32_t index = context->pools.due.items[i];
        const struct verdict *verdict = &context->pools.verdicts.items[index];
        status = recompute(update, index, verdict);
        if (UNLIKELY(status < 0)) break;
        take_slot(threats, verdict->slot);
        unmerged ^= UINT32_C(1) << verdict->slot;
    }
    ON_TIER(context->tier, merge_slots)(context, threats, unmerged);
    tac__tidy_pool(threats);
    return status;
}

int32_t tac_threats_update(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                           uint32_t count, uint32_t stride, const tac_pos *changed,
                           uint32_t changed_count) {
    REQUIRE(context && threats && (changed || !changed_count), TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_THREATS, TAC_ERR_LIMIT);
    TRY(check_stride(pieces, count, &stride));
    if (!count) return 0;
    TRY(RESERVE_POOL(context, verdicts, count));
    TRY(RESERVE_POOL(context, due, 2 * (uint64_t)count));
    TRY(RESERVE_POOL(context, changes, changed_count));
    TRY(RESERVE_POOL(context, attackers, min32((int32_t)count, FEW_THREATS) + 1));
    struct update update = {context, threats, pieces, count, stride, 0, 0, 0};
    for (uint32_t i = 0; i < changed_count; i++) list_change(&update, changed[i]);
    TRY(judge_pieces(&update));
    list_due(&update);
    TRY(remakes_zone(&update) ? replace_with_new_zone(&update) : replace_in_turn(&update));
    return (int32_t)update.due_count;
}
