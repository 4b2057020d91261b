#include "route/march.h"

/* What it costs to be on a tile in a turn, and free to go on; or TAC_UNREACHABLE. It forgets the
 * later turns of the tile's patch. */
static int32_t cost_in_turn(const struct march *march, tac_pos at, uint32_t turn) {
    const union march_line *lines = march->context->pools.march_lines.items;
    struct march_page *page = march_page_of(march, at);
    if (!page) return TAC_UNREACHABLE;
    while (lines[page->record].head.turn > turn) page->record = lines[page->record].head.previous;
    const union march_line *line = lines + page->record;
    const int32_t levels = march->levels[turn > 1], x = at.x & (PATCH - 1), y = at.y & (PATCH - 1);
    if (line->head.turn != turn || !(line[1 + levels].moving[y] >> x & 1)) return TAC_UNREACHABLE;
    int32_t level = levels;
    for (int32_t i = 1; i <= levels; i++) level -= line[i].moving[y] >> x & 1;
    return level * (int32_t)march->choice.scale->level_cost;
}

struct way_in {
    int64_t cost;
    tac_pos from;
    int32_t spent; /* on `from` */
};

/* The cheapest step onto a tile. Its cost is `known`, unless that is TAC_UNREACHABLE. */
static struct way_in find_way_in(const struct march *march, tac_pos at, uint32_t turn,
                                 int32_t known) {
    const struct walk *walk = walk_of_turn(march->journey, turn);
    const struct steps *steps = steps_from(walk->costs->grid.topology, at);
    struct way_in best = {.cost = TAC_UNREACHABLE};
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos from = after_step(at, *step);
        const int32_t spent = cost_in_turn(march, from, turn);
        if (spent >= min64(known, best.cost)) continue;
        const int64_t cost = spend(walk, spent, tac__walk_step(walk, from, reversed_step(*step)));
        if (cost == FORBIDDEN || cost >= best.cost) continue;
        best = (struct way_in){cost, from, spent};
        if (cost == known) break;
    }
    ASSERT(best.cost < TAC_UNREACHABLE);
    return best;
}

tac_status tac__trace_march(const struct march *march) {
    struct journey *journey = march->journey;
    tac_pos at = {0, 0};
    journey->last_cost = TAC_UNREACHABLE;
    for (tac_pos end = BEFORE_FIRST_TILE; tac_set_next(march->ends, &end);) {
        const int64_t cost = find_way_in(march, end, journey->turn, TAC_UNREACHABLE).cost;
        if (cost >= journey->last_cost) continue;
        journey->last_cost = (int32_t)cost;
        at = end;
    }
    TRY(RESERVE_POOL(march->context, turn_steps, journey->turn));
    for (uint32_t turn = journey->turn; turn; turn--) {
        steps_after_turns(journey)[turn - 1] = journey->route.count;
        /* Only the start can be where a turn both began and ended. */
        for (int32_t spent = same_tile(at, journey->first.at) ? 0 : TAC_UNREACHABLE; spent;) {
            TRY(add_to_trail(&journey->route, at));
            const struct way_in way = find_way_in(march, at, turn, spent);
            at = way.from;
            spent = way.spent;
        }
    }
    return add_to_trail(&journey->route, at);
}
