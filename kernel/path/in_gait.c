#include "path/in_gait.h"
#include "path/stroke.h"

/* The least that is spent in each state on one tile. Without its sign, FORBIDDEN is the most. */
struct totals {
    int64_t spent[MOST_STATES];
};

static bool lower_total(struct totals *totals, int32_t state, int64_t spent) {
    if ((uint64_t)spent >= (uint64_t)totals->spent[state]) return false;
    totals->spent[state] = spent;
    return true;
}

static int32_t cheapest_state(const struct totals *totals) {
    int32_t best = 0;
    for (int32_t state = 1; state < MOST_STATES; state++)
        if ((uint64_t)totals->spent[state] < (uint64_t)totals->spent[best]) best = state;
    return best;
}

/* A word of origins has, for each state, the one from which the piece turned to it. */
enum { ORIGIN_BITS = 4, NO_TURNING = 0x76543210 };

static int32_t origin_in(uint32_t origins, int32_t state) {
    return (int32_t)(origins >> state * ORIGIN_BITS) % (1 << ORIGIN_BITS);
}

/* Goes twice round each way, and returns the origins. */
static uint32_t turn_in_place(const struct walk *walk, struct totals *totals) {
    const struct gait gait = walk->gait;
    uint32_t origins = NO_TURNING;
    for (int32_t i = 0, from = 0, to; has_facing(gait) && i < 4 * gait.states; i++, from = to) {
        to = turned(gait, from, i < 2 * gait.states ? 1 : gait.states - 1);
        if (totals->spent[from] != FORBIDDEN &&
            lower_total(totals, to,
                        spend(walk, totals->spent[from], (struct fare){gait.turn_cost, false})))
            origins ^= (uint32_t)(origin_in(origins, to) ^ origin_in(origins, from))
                       << to * ORIGIN_BITS;
    }
    return origins;
}

static struct totals totals_after(const struct walk *walk, const struct totals *totals,
                                  tac_pos from, tac_pos to) {
    const tac_costs *costs = walk->costs;
    struct totals next;
    memset(&next, 0xFF, sizeof next);
    if (!lies_on_grid(walk->size, &costs->grid, from) || same_tile(from, to) ||
        !lies_on_grid(walk->size, &costs->grid, to) || walk_meets(walk, walk->blocked, to))
        return next;
    struct fare by_link = {FORBIDDEN, false};
    tac__try_links(&costs->links, &costs->ground, from, to, &by_link.cost);
    by_link.cost = with_extra(walk->extra, to, by_link.cost);
    for (int32_t state = 0; state < walk->gait.states; state++) {
        const int64_t spent = totals->spent[state];
        if (spent == FORBIDDEN) continue;
        struct move moves[MOST_MOVES];
        for (int32_t i = tac__list_moves(walk, (struct pose){from, state}, moves); i--;)
            if (same_tile(moves[i].to.at, to))
                lower_total(&next, moves[i].to.state, spend(walk, spent, moves[i].fare));
        lower_total(&next, state, spend(walk, spent, by_link));
    }
    return next;
}

struct progress tac__follow_in_gait(const struct walk *walk, const tac_pos *tiles, uint32_t count,
                                    int32_t end, uint32_t *states) {
    struct totals totals;
    for (int32_t state = 0; state < MOST_STATES; state++)
        totals.spent[state] = walk->gait.starts >> state & 1 ? 0 : FORBIDDEN;
    struct progress progress = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (i) totals = totals_after(walk, &totals, tiles[i - 1], tiles[i]);
        int32_t state = cheapest_state(&totals);
        if (totals.spent[state] == FORBIDDEN) break;
        const bool halts = i && walk_meets(walk, walk->halts, tiles[i]);
        const uint32_t origins = halts ? NO_TURNING : turn_in_place(walk, &totals);
        if (states) states[i] = origins;
        if (i == count - 1 && end != ANY_STATE && totals.spent[end] != FORBIDDEN) state = end;
        if (!i || !walk_meets(walk, walk->no_stop, tiles[i]))
            progress = (struct progress){i, i, totals.spent[state], state};
        progress.furthest = i;
        if (halts) break;
    }
    /* A piece arrives on a tile with the facing in which it left the one before. */
    for (int32_t i = (int32_t)progress.stop, state = progress.state; states && i >= 0; i--) {
        const uint32_t origins = states[i];
        states[i] = (uint32_t)state;
        state = origin_in(origins, state);
    }
    return progress;
}

struct progress tac__take_gait(tac_path *path, const struct walk *walk, int32_t end) {
    path->gait = walk->gait;
    path->earlier_turns = 0;
    return tac__follow_in_gait(walk, path_tiles(path), path->count, end,
                               has_facing(walk->gait) ? path->states.items : NULL);
}

uint64_t tac__room_to_straighten(const tac_grid *grid, const tac_pos *tiles, uint32_t count) {
    return count + (uint64_t)max64(count, distance_on(grid, tiles[0], tiles[count - 1]) + 1);
}

/* What the piece spends on all of some tiles, or FORBIDDEN. */
static int64_t spent_on_all(const struct walk *walk, const tac_pos *tiles, uint32_t count,
                            int32_t end) {
    const struct progress progress = tac__follow_in_gait(walk, tiles, count, end, NULL);
    return progress.stop == count - 1 && (end == ANY_STATE || progress.state == end)
               ? progress.spent
               : FORBIDDEN;
}

int32_t tac__straighten_in_gait(const struct walk *walk, tac_pos *tiles, uint32_t count,
                                int32_t end) {
    const int64_t spent = spent_on_all(walk, tiles, count, end);
    REQUIRE(spent != FORBIDDEN, TAC_ERR_NO_PATH);
    const tac_grid *grid = &walk->costs->grid;
    const struct copies ends = nearest_copies(grid, tiles[0], tiles[count - 1]);
    struct walk plain = *walk;
    plain.needs &= ~NEEDS_GAIT;
    tac_pos *other = tiles + count;
    for (int32_t i = 0; i <= 2 * ends.count; i++) {
        uint32_t length = count;
        memcpy(other, tiles, count * sizeof *tiles);
        if (i < 2 * ends.count) {
            const struct stroke line = tac__stroke(grid->topology, tiles[0], ends.at[i / 2], i % 2);
            length = (uint32_t)line.length + 1;
            tac__draw_stroke(grid->topology, line, other + 1);
            wrap_tiles(grid, other, length);
        } else {
            tac__pull_taut(&plain, other, count);
        }
        if (spent_on_all(walk, other, length, end) != spent) continue;
        memmove(tiles, other, length * sizeof *tiles);
        return (int32_t)length;
    }
    return (int32_t)count;
}

tac_status tac_path_facings(const tac_path *path, uint8_t *facings, uint32_t capacity,
                            uint32_t *count) {
    REQUIRE(path && count && (facings || !capacity), TAC_ERR_NULL);
    REQUIRE(has_facing(path->gait), TAC_ERR_EMPTY);
    TRY(check_room(facings, capacity, count, path->count));
    const struct compass compass = compass_of(path->grid.topology, 0);
    for (uint32_t i = 0; i < path->count; i++)
        facings[i] = step_faced(compass, (int32_t)path->states.items[i])->direction;
    return TAC_OK;
}
