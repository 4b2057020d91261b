#include "search/target.h"

void tac__find_shortcuts(struct target *target, const struct mover *mover) {
    const tac_costs *costs = mover->costs;
    struct box entries = costs->near_free, exits = NO_BOX;
    if (!box_is_empty(entries)) {
        /* An anchor lies up to a footprint's size before the tiles that it covers. */
        entries = box_grow(entries, mover->size.width - 1, mover->size.height - 1);
        exits = box_grow(entries, 1, 1);
    }
    if (costs->links.count) {
        entries = box_join(entries, costs->links.boxes[PORT_ENTRY]);
        exits = box_join(exits, costs->links.boxes[PORT_EXIT]);
    }
    target->has_shortcuts = !box_is_empty(entries);
    if (!target->has_shortcuts) return;
    const struct aim *aim = &target->aim;
    const struct extent last = box_extent(aim->topology, exits);
    target->to_first = aim_at(costs, costs->cheapest_paid, box_extent(aim->topology, entries), 0);
    target->to_first.period = aim->period;
    target->from_last = estimate_from(aim, &last);
    target->most_saved = costs->links.count
                             ? INT64_MAX
                             : free_step_count(costs) * (int64_t)(aim->along + aim->across);
}
