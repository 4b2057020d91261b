#include "reach/run.h"
#include "reach/board.h"
#include "reach/buckets.h"
#include "reach/trail.h"

/* This and the next return whether they finished the walk, or a status. */
ALWAYS_INLINE int32_t try_boards(tac_context *context, const struct walk *walk,
                                 const struct choice *choice, struct sheet *sheet) {
    TRY(reserve(sheet->allocator, &sheet->memory[SHEET_PANES], sizeof(struct kept_board)));
    struct kept_board *kept = sheet->memory[SHEET_PANES].data;
    if (!ON_TIER(context->tier, walk_on_boards)(walk, choice, &kept->board)) return false;
    context->used |= TAC_METHOD_BITBOARDS;
    adopt_board(sheet, walk, choice, kept->board.size);
    sheet->box = board_box(&kept->board, sheet->grid);
    return true;
}

static int32_t try_lanes(tac_context *context, const struct walk *walk,
                         const struct head_start *ahead, struct sheet *sheet) {
    const uint32_t needs = needs_past_boards(walk);
    const bool wide = !kernel_serves(KERNEL_BYTES, needs);
    if (!prefers_lanes(context) || (wide && !kernel_serves(KERNEL_SHORTS, needs))) return false;
    return ON_TIER(context->tier, walk_in_lanes)(context, walk, wide, ahead, sheet);
}

/* Release 1.0 broke the ties across free steps by the order of its bucket search. So a walk that it
 * could make, and that comes to a free step, keeps its paths by that search. */
static bool keeps_search_order(const struct walk *walk) {
    const uint32_t later_rules = NEEDS_GUARDS | NEEDS_OVERSPEND;
    return walk->needs & NEEDS_TRAIL && has_free_steps(walk->costs) && !has_edges(walk->costs) &&
           !walk->costs->links.count && !(walk->needs & later_rules) && walk->turns <= 1;
}

NEVER_INLINE tac_status walk_past_boards(tac_context *context, const struct walk *walk,
                                         const struct head_start *ahead, struct sheet *sheet) {
    const bool by_search = keeps_search_order(walk);
    int32_t finished = by_search && tac__starts_by_free_steps(walk)
                           ? false
                           : try_lanes(context, walk, ahead, sheet);
    if (finished > 0 && by_search) finished = !tac__meets_free_steps(walk, sheet);
    TRY(finished);
    context->used |= finished ? TAC_METHOD_BLOCKS : TAC_METHOD_BUCKETS;
    if (!finished) {
        tac__empty_sheet(sheet);
        TRY(tac__walk_by_buckets(context, walk, sheet));
        sheet->follows_search = by_search;
    }
    if (walk->needs & NEEDS_TRAIL) TRY(tac__open_window(sheet));
    const bool needs_notes = walk->needs & NEEDS_TRAIL && !by_search &&
                             (has_free_steps(walk->costs) || walk->costs->links.count);
    return needs_notes ? tac__note_trail(context, walk, sheet) : TAC_OK;
}

/* The boards go as far as they can. On dear ground that may be all the way, and otherwise the lanes
 * go on from there. */
NEVER_INLINE tac_status walk_from_boards(tac_context *context, const struct walk *walk,
                                         struct choice choice, struct sheet *sheet) {
    choice.needs |= NEEDS_TRAIL;
    const int32_t is_sure = try_boards(context, walk, &choice, sheet);
    TRY(is_sure);
    if (!is_sure) return walk_past_boards(context, walk, NULL, sheet);
    const struct kept_board *kept = sheet->memory[SHEET_PANES].data;
    if (!kept->board.ran_out) return TAC_OK;
    uint8_t lanes[sizeof kept->lanes + PATCH] = {0}; /* a vector may read past the last row */
    memcpy(lanes, kept->lanes, sizeof kept->lanes);
    const struct head_start ahead = {lanes, (int32_t)sheet->side, sheet->top, sheet->unit};
    tac__empty_sheet(sheet);
    return walk_past_boards(context, walk, &ahead, sheet);
}

tac_status tac__walk_one_turn(tac_context *context, const struct walk *walk, struct sheet *sheet) {
    if (!has_start(walk, sheet->grid)) return TAC_OK;
    struct choice choice;
    choose_boards(context, walk, &choice);
    if (kernel_serves(KERNEL_BOARDS, choice.needs)) {
        const int32_t finished = try_boards(context, walk, &choice, sheet);
        if (finished) return min32(finished, TAC_OK);
    } else if (kernel_serves(KERNEL_HEAD_START, choice.needs) && prefers_lanes(context) &&
               choice.levels <= MOST_BOARD_LEVELS) {
        return walk_from_boards(context, walk, choice, sheet);
    }
    return walk_past_boards(context, walk, NULL, sheet);
}
