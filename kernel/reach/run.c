#include "reach/run.h"
#include "reach/buckets.h"
#include "reach/trail.h"

tac_status tac__walk_one_turn(tac_context *context, const struct walk *walk, struct sheet *sheet) {
    if (!has_start(walk, sheet->grid)) return TAC_OK;
    context->used |= TAC_METHOD_BUCKETS;
    TRY(tac__walk_by_buckets(context, walk, sheet));
    sheet->follows_search = !walk->costs->links.count;
    if (sheet->follows_search) return TAC_OK;
    const bool needs_notes =
        walk->needs & NEEDS_TRAIL && (has_free_steps(walk->costs) || walk->costs->links.count);
    return needs_notes ? tac__note_trail(context, walk, sheet) : TAC_OK;
}
