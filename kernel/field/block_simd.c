/* Sweeps one block of a field by rows and by columns until no value falls. */

#include "field/corridors.h"

/* A line of values beside what its tiles cost. */
struct sweep_line {
    vec values, costs;
};

ALWAYS_INLINE vec least_beside(vec values) {
    return vec_min16(vec_down16(values, vec_ones()), vec_up16(values, vec_ones()));
}

/* Each line waits for the values of the last, so all else is ready before they join. A diagonal
 * passes the tile ahead of its origin, and the one behind its end. */
ALWAYS_INLINE vec weighted_line(const struct sweep_rules *rules, struct sweep_line from,
                                struct sweep_line to, bool slants) {
    const vec closed = vec_top16(to.costs);
    const vec straight = vec_min16(
        to.values, vec_adds16(from.values, vec_or(vec_scale16(to.costs, rules->straight), closed)));
    if (!slants) return straight;
    const vec wall = vec_splat16(rules->corner_wall), ahead = vec_equal16(to.costs, wall),
              shut = vec_or(vec_equal16(from.costs, wall), closed);
    return vec_min16(straight, vec_adds16(least_beside(vec_or(from.values, ahead)),
                                          vec_or(vec_scale16(to.costs, rules->diagonal), shut)));
}

/* The values of line `index`, lowered by the steps from the line that is next to it toward `side`.
 */
ALWAYS_INLINE vec relaxed_line(const struct sweep_rules *rules, enum sweep_style style,
                               struct sweep_line from, struct sweep_line to, int side, int index,
                               bool slants) {
    if (style == SWEEP_WEIGHTED) return weighted_line(rules, from, to, slants);
    const vec straight = vec_min16(to.values, vec_adds16(from.values, to.costs));
    if (style == SWEEP_STRAIGHT || !slants) return straight;
    if (style == SWEEP_EIGHT_WAY)
        return vec_min16(straight, vec_adds16(least_beside(from.values), to.costs));
    vec before = vec_down16(from.values, vec_ones()), after = vec_up16(from.values, vec_ones());
    const uint64_t *none = rules->no_slant[side][index & 1];
    before = vec_adds16(before, vec_or(to.costs, vec_splat64(none[0])));
    after = vec_adds16(after, vec_or(to.costs, vec_splat64(none[1])));
    return vec_min16(vec_min16(straight, before), after);
}

ALWAYS_INLINE struct sweep_line facing_line(const struct block_visit *visit, int side) {
    return (struct sweep_line){vec_load(visit->facing[side]), vec_load(visit->facing_costs[side])};
}

/* Relaxes every line by its neighbours, from `side` and from the opposite side at once. Each line
 * waits on the one before, so two such chains keep the CPU twice as busy. Returns whether a value
 * fell. */
ALWAYS_INLINE bool sweep_both_ways(const struct sweep_rules *rules, enum sweep_style style,
                                   const struct block_visit *visit, int side, int slanting_lines,
                                   const uint16_t *costs, uint16_t *lines) {
    struct sweep_line last[2] = {facing_line(visit, side), facing_line(visit, side + 1)};
    vec halfway[PATCH], changes = vec_zero();
    UNROLL_IF_WIDE
    for (int step = 0; step < PATCH; step++) {
        UNROLL
        for (int back = 0; back < 2; back++) {
            const ptrdiff_t index = back ? PATCH - 1 - step : step;
            const vec line_costs = vec_load(costs + index * PATCH),
                      before = vec_load(lines + index * PATCH);
            const bool is_first = step < PATCH / 2;
            const vec values =
                relaxed_line(rules, style, last[back],
                             (struct sweep_line){is_first ? before : halfway[index], line_costs},
                             side + back, (int)index, step < slanting_lines);
            last[back] = (struct sweep_line){values, line_costs};
            if (is_first) {
                halfway[index] = values;
            } else {
                changes = vec_or(changes, vec_xor(values, before));
                vec_store(lines + index * PATCH, values);
            }
        }
    }
    return vec_any(changes);
}

/* Afterwards no straight step across the lines gains anything. Slants can undo that, and a second
 * pass without them restores it. Returns whether a value fell. */
ALWAYS_INLINE bool sweep_lines(const struct sweep_rules *rules, enum sweep_style style,
                               const struct block_visit *visit, int side, const uint16_t *costs,
                               uint16_t *lines) {
    const bool fell = sweep_both_ways(rules, style, visit, side, PATCH, costs, lines);
    if (fell && style != SWEEP_STRAIGHT)
        sweep_both_ways(rules, style, visit, side, 0, costs, lines);
    return fell;
}

ALWAYS_INLINE uint32_t least_gain(const struct sweep_rules *rules, enum sweep_style style,
                                  const struct block_visit *visit, int side, const uint16_t *lines,
                                  const uint16_t *costs) {
    const ptrdiff_t edge = side & 1 ? (PATCH - 1) * PATCH : 0;
    const struct sweep_line ours = {vec_load(lines + edge), vec_load(costs + edge)},
                            theirs = facing_line(visit, side);
    const vec best = relaxed_line(rules, style, ours, theirs, side ^ 1, side + 1, true);
    return least_fallen(best, theirs.values);
}

/* Once a sweep in one orientation follows a sweep in the other and changes nothing, every step
 * within the block has been tried against the final values. */
ALWAYS_INLINE void sweep_in_turn(const struct sweep_rules *rules, enum sweep_style style,
                                 struct block_visit *visit, const uint16_t *const costs[2],
                                 uint16_t *const lines[2]) {
    for (int sweeps = 0, by_columns = visit->columns_first;; sweeps++, by_columns ^= 1) {
        if (sweeps || by_columns) transpose_lines(lines[by_columns], lines[!by_columns]);
        const bool fell = sweep_lines(rules, style, visit, (by_columns & 1) * SIDE_WEST,
                                      costs[by_columns], lines[by_columns]);
        visit->changed |= fell;
        if (!fell && sweeps) break;
    }
}

/* Walks seldom zigzag, so the columns take only the slants that enter the block. They then settle
 * their own steps, and the rows have if they changed nothing. */
ALWAYS_INLINE void slant_by_rows(const struct sweep_rules *rules, enum sweep_style style,
                                 struct block_visit *visit, const uint16_t *const costs[2],
                                 uint16_t *const lines[2]) {
    for (bool has_columns = false, skips_rows = visit->columns_first;;
         has_columns = true, skips_rows = false) {
        const bool rows_fell = !skips_rows && sweep_both_ways(rules, style, visit, SIDE_NORTH,
                                                              PATCH, costs[0], lines[0]);
        visit->changed |= rows_fell;
        if (!rows_fell && has_columns) return;
        transpose_lines(lines[1], lines[0]);
        const bool fell = sweep_both_ways(rules, style, visit, SIDE_WEST, 1, costs[1], lines[1]);
        visit->changed |= fell;
        if (fell) transpose_lines(lines[0], lines[1]);
        else if (!rows_fell && !skips_rows) return;
    }
}

/* For a block that was settled, and that no diagonal crosses: takes what its neighbours offer, and
 * follows it. Returns whether the block is settled again. */
NEVER_INLINE bool settle_corridors(const struct sweep_rules *rules, struct block_visit *visit,
                                   const struct cost_block *costs) {
    if (!has_few_loops(vec_load(visit->open))) return false;
    uint16_t *lanes = (uint16_t *)visit->block->row, offers[SIDES][PATCH];
    uint64_t fallen = 0;
    UNROLL
    for (int side = 0; side < SIDES; side++) {
        const struct sweep_line ours = {
            vec_load(line_facing(visit->block, side ^ 1)),
            vec_load((side < SIDE_WEST ? costs->row : costs->column)[side & 1 ? PATCH - 1 : 0])};
        const vec best =
            weighted_line(rules, facing_line(visit, side), ours, rules->style == SWEEP_WEIGHTED);
        vec_store(offers[side], best);
        fallen |= (uint64_t)(uint16_t)~vec_mask16(vec_equal16(best, ours.values)) << side * PATCH;
    }
    visit->changed = fallen != 0;
    struct corridors corridors;
    start_corridors(&corridors, visit->open);
    for (; fallen; fallen &= fallen - 1) {
        const int32_t side = lowest_bit(fallen) / PATCH, along = lowest_bit(fallen) % PATCH,
                      rim = (side & 1) * (PATCH - 1),
                      place = side < SIDE_WEST ? rim * PATCH + along : along * PATCH + rim;
        lanes[place] = (uint16_t)min32(lanes[place], offers[side][along]);
        add_fork(&corridors, &corridors.fork_count, (size_t)place,
                 ways_from(&corridors, (size_t)place));
    }
    return follow_corridors(&corridors, lanes, (const uint16_t *)costs->row);
}

ALWAYS_INLINE void settle_block(const struct sweep_rules *rules, enum sweep_style style,
                                bool is_settled, struct block_visit *visit,
                                const struct cost_block *costs) {
    vec transposed[PATCH];
    uint16_t *rows = (uint16_t *)visit->block->row;
    uint16_t *const lines[2] = {rows, (uint16_t *)transposed};
    const uint16_t *const line_costs[2] = {(const uint16_t *)costs->row,
                                           (const uint16_t *)costs->column};
    if (is_settled) transpose_lines(lines[1], rows);
    else if (style != SWEEP_STRAIGHT && style != SWEEP_HEXES)
        slant_by_rows(rules, style, visit, line_costs, lines);
    else sweep_in_turn(rules, style, visit, line_costs, lines);
    vec_store(visit->block->west, vec_load(lines[1]));
    vec_store(visit->block->east, vec_load(lines[1] + (PATCH - 1) * PATCH));
    visit->peak = greatest_value(lines[1]);
    UNROLL
    for (int side = SIDES - 1; side >= 0; side--)
        visit->wake[side] =
            least_gain(rules, style, visit, side, lines[side / 2], line_costs[side / 2]);
}

static void mask_costs(struct cost_block *masked, const struct block_visit *visit) {
    for (int y = 0; y < PATCH; y++) {
        const vec costs = vec_load(visit->costs->row[y]);
        const vec masks =
            vec_without(vec_from_mask16(visit->blocked[y]), vec_equal16(costs, vec_ones()));
        vec_store(masked->row[y], vec_select(masks, vec_splat16(LANE_MASKED), costs));
    }
    transpose_lines((uint16_t *)masked->column, (const uint16_t *)masked->row);
}

void TIERED(relax_block)(const struct sweep_rules *shared, struct block_visit *visit) {
    const struct sweep_rules own = *shared, *rules = &own; /* which no store can alias */
    struct cost_block masked;
    const struct cost_block *costs = visit->costs;
    if (visit->blocked && vec_any(vec_load(visit->blocked))) {
        mask_costs(&masked, visit);
        costs = &masked;
    }
    const bool is_settled = rules->follows_corridors && is_narrow(vec_load(visit->open)) &&
                            !visit->changed && settle_corridors(shared, visit, costs);
    if (rules->style == SWEEP_STRAIGHT)
        settle_block(rules, SWEEP_STRAIGHT, is_settled, visit, costs);
    else if (rules->style == SWEEP_EIGHT_WAY)
        settle_block(rules, SWEEP_EIGHT_WAY, false, visit, costs);
    else if (rules->style == SWEEP_HEXES) settle_block(rules, SWEEP_HEXES, false, visit, costs);

    else settle_block(rules, SWEEP_WEIGHTED, is_settled, visit, costs);
}
