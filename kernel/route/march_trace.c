#include "route/march.h"

/* The record of a tile's patch in a turn, from level 0 on; or null. It forgets the later turns. */
static const union march_line *record_at(const struct march *march, tac_pos at, uint32_t turn) {
    const union march_line *lines = march->context->pools.march_lines.items;
    struct march_page *page = march_page_of(march, at);
    if (!page) return NULL;
    while (lines[page->record].head.turn > turn) page->record = lines[page->record].head.previous;
    return lines[page->record].head.turn == turn ? lines + page->record + 1 : NULL;
}

static inline uint32_t is_moving(const union march_line *line, tac_pos at) {
    return line->moving[at.y & (PATCH - 1)] >> (at.x & (PATCH - 1)) & 1;
}

struct way_in {
    int64_t cost;
    tac_pos from;
    int32_t level; /* of `from` */
};

/* The cheapest step onto a tile that starts moving at a level, or with -1 onto a turn's end. */
static struct way_in find_way_in(const struct march *march, tac_pos at, uint32_t turn,
                                 int32_t level) {
    const struct walk *walk = walk_of_turn(march->journey, turn);
    const struct steps *steps = steps_from(walk->costs->grid.topology, at);
    const int64_t unit = march->choice.scale->level_cost;
    const int32_t latest = level < 0 ? march->levels[turn > 1] : level - 1;
    const union march_line *own = record_at(march, at, turn), *records[HEADINGS];
    const bool is_inside = (at.x + 1) % PATCH > 1 && (at.y + 1) % PATCH > 1;
    uint32_t moving = 0;
    for (int32_t i = 0; i < steps->count; i++) {
        const tac_pos from = after_step(at, steps->step[i]);
        records[i] = is_inside ? own : record_at(march, from, turn);
        if (records[i]) moving |= is_moving(records[i] + latest, from) << i;
    }
    struct way_in best = {.cost = TAC_UNREACHABLE};
    for (; moving && best.cost > level * unit; moving &= moving - 1) {
        const struct step step = steps->step[lowest_bit(moving)];
        const tac_pos from = after_step(at, step);
        int32_t since = latest;
        for (int32_t i = 0; i < latest; i++)
            since -= (int32_t)is_moving(records[lowest_bit(moving)] + i, from);
        if (since * unit >= best.cost) continue;
        const int64_t cost =
            spend(walk, since * unit,
                  tac__walk_step(walk, tile_of_march(march, from), reversed_step(step)));
        if (cost != FORBIDDEN && cost < best.cost) best = (struct way_in){cost, from, since};
    }
    ASSERT(best.cost < TAC_UNREACHABLE);
    return best;
}

tac_status tac__trace_march(const struct march *march) {
    struct journey *journey = march->journey;
    tac_pos at = {0, 0};
    journey->last_cost = TAC_UNREACHABLE;
    for (tac_pos end = BEFORE_FIRST_TILE; tac_set_next(march->ends, &end);) {
        const int64_t cost = find_way_in(march, end, journey->turn, -1).cost;
        if (cost >= journey->last_cost) continue;
        journey->last_cost = (int32_t)cost;
        at = end;
    }
    TRY(RESERVE_POOL(march->context, turn_steps, journey->turn));
    for (uint32_t turn = journey->turn; turn; turn--) {
        steps_after_turns(journey)[turn - 1] = journey->route.count;
        /* Only the start can be where a turn both began and ended. */
        for (int32_t level = same_tile(at, unrolled_tile(&march->flat, journey->first.at)) ? 0 : -1;
             level;) {
            TRY(add_to_trail(&journey->route, tile_of_march(march, at)));
            const struct way_in way = find_way_in(march, at, turn, level);
            at = way.from;
            level = way.level;
        }
    }
    return add_to_trail(&journey->route, tile_of_march(march, at));
}
