#include "path/stroke.h"
#include "grid/line.h"
#include "move/edged.h"

struct stroke tac__stroke(tac_topology topology, tac_pos from, tac_pos to, int32_t halves_down) {
    const int32_t dx = abs32(to.x - from.x), dy = abs32(to.y - from.y);
    const tac_pos by = {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    if (topology == TAC_SQUARE4)
        return (struct stroke){
            from, {{by.x, 0}, {0, by.y}}, dx + dy, dx + dy - halves_down, 2 * dy};
    /* Counting a falling line upward turns its rounding round. */
    if (topology == TAC_SQUARE8)
        return (struct stroke){from,
                               {{dx >= dy ? by.x : 0, dx >= dy ? 0 : by.y}, by},
                               max32(dx, dy),
                               max32(dx, dy) - (((dx >= dy ? by.y : by.x) < 0) ^ halves_down),
                               2 * min32(dx, dy)};
    const struct line line = line_start(topology, from, to, halves_down);
    /* A line that never rises has no other step, and `major` stands in for it. */
    const int32_t sign = (line.rise > 0) - (line.rise < 0);
    const tac_pos other = {line.major.x + sign * line.minor.x, line.major.y + sign * line.minor.y};
    return (struct stroke){from,
                           {line.major, other},
                           line.length,
                           line.length - (sign < 0 ? !halves_down : halves_down),
                           sign * (int32_t)line.rise};
}

/* Returns all ones if the next step is the usual one, and else 0. From a comparison, compilers make
 * a branch that no short line lets the CPU learn. */
ALWAYS_INLINE int32_t advance(struct stroke *stroke) {
    const int32_t past = stroke->error + (stroke->rise - 2 * stroke->length), is_usual = past >> 31;
    stroke->error = past + (is_usual & 2 * stroke->length);
    return is_usual;
}

ALWAYS_INLINE tac_pos next_axial(struct stroke *stroke, tac_pos axial) {
    const tac_pos step = stroke->steps[1 + advance(stroke)];
    return (tac_pos){axial.x + step.x, axial.y + step.y};
}

/* Each position is one word, which the steps are added to. */
void tac__draw_stroke(tac_topology topology, struct stroke stroke, tac_pos *tiles) {
    const int64_t row = INT64_C(1) << 32, usual = stroke.steps[0].x + stroke.steps[0].y * row,
                  other = stroke.steps[1].x + stroke.steps[1].y * row;
    tac_pos axial = to_axial(topology, stroke.from);
    const int64_t bias = row / 2; /* so that a negative x borrows nothing from y */
    int64_t word = axial.x + bias + axial.y * row;
    for (int32_t i = 0; !is_hex(topology) && i < stroke.length; i++)
        store_word(tiles + i, (uint64_t)(word += other + (advance(&stroke) & (usual - other))) ^
                                  (uint64_t)bias);
    for (int32_t i = 0; is_hex(topology) && i < stroke.length; i++)
        tiles[i] = from_axial(topology, axial = next_axial(&stroke, axial));
}

bool tac__is_drawn(tac_topology topology, struct stroke stroke, const tac_pos *tiles) {
    tac_pos axial = to_axial(topology, stroke.from);
    for (int32_t i = 0; i < stroke.length; i++)
        if (!same_tile(tiles[i], from_axial(topology, axial = next_axial(&stroke, axial))))
            return false;
    return true;
}

int32_t tac__plain_step_cost(const struct walk *walk, tac_pos from, tac_pos to) {
    const tac_grid *grid = &walk->costs->grid;
    from = wrapped(grid, from);
    to = wrapped(grid, to);
    const struct step *step = step_between(grid, from, to);
    if (!step || !lies_on_grid(walk->size, grid, to) || walk_meets(walk, walk->blocked, to) ||
        walk_halts_on(walk, from))
        return FORBIDDEN;
    const struct fare fare = tac__walk_step(walk, from, *step);
    return fare.drains && !(walk->needs & NEEDS_NO_BUDGET) ? FORBIDDEN
                                                           : with_extra(walk->extra, to, fare.cost);
}

static int64_t cost_by_rules(const struct walk *walk, struct stroke stroke) {
    const tac_topology topology = walk->costs->grid.topology;
    tac_pos at = stroke.from, axial = to_axial(topology, at);
    int64_t total = 0;
    for (int32_t i = 0; i < stroke.length; i++) {
        axial = next_axial(&stroke, axial);
        const int32_t cost = tac__plain_step_cost(walk, at, from_axial(topology, axial));
        if (cost == FORBIDDEN) return FORBIDDEN;
        total += cost;
        at = from_axial(topology, axial);
    }
    return total;
}

/* One of a stroke's steps, from a tile of one form. */
struct pen_step {
    const uint8_t *prices;
    ptrdiff_t offset;
    uint32_t tile_step, bit, factor, next_form;
};

ALWAYS_INLINE struct pen_step pen_step(const tac_costs *costs, bool hexes, int32_t form,
                                       tac_pos axial) {
    const tac_topology topology = costs->grid.topology;
    const tac_pos by = hexes ? stored_offset(topology, form, axial) : axial;
    const struct step step = {.dx = (int16_t)by.x, .dy = (int16_t)by.y};
    const int32_t heading = heading_of(step);
    return (struct pen_step){
        costs->steps.prices[heading],
        ground_offset(&costs->ground, step),
        (uint32_t)(by.y * 0x10000 + by.x),
        1U << heading,
        (uint32_t)costs->steps.factors[heading],
        hexes ? (uint32_t)is_shifted(topology, after_step(sample_tile(topology, form), step)) : 0};
}

/* A step off the grid is forbidden, so a stroke that comes to no seam never leaves it. */
ALWAYS_INLINE int64_t cost_by_planes(const struct walk *walk, struct stroke stroke, bool hexes,
                                     bool omits, const tac_set *blocked) {
    const tac_costs *costs = walk->costs;
    struct pen_step steps[2][2];
    const int32_t count = hexes ? 4 : 2;
    UNROLL
    for (int32_t i = 0; i < count; i++)
        steps[i / 2][i % 2] = pen_step(costs, hexes, i / 2, stroke.steps[i % 2]);
    const uint8_t *shut = costs->steps.shut;
    ptrdiff_t index = ground_index(&costs->ground, stroke.from);
    uint32_t tile = pack_tile(stroke.from),
             form = (uint32_t)is_shifted(costs->grid.topology, stroke.from);
    int64_t total = 0;
    for (int32_t i = 0; i < stroke.length; i++) {
        const struct pen_step *step = &steps[hexes ? form : 0][1 + advance(&stroke)];
        const uint32_t price =
            omits && is_omitted(costs, unpack_tile(tile))
                ? tac__price_by_rule(costs, unpack_tile(tile), lowest_bit(step->bit))
                : step->prices[index];
        if (price == TAC_BLOCKED || (shut && shut[index] & step->bit)) return FORBIDDEN;
        tile += step->tile_step;
        if (blocked && bitmap_get(blocked->bits, unpack_tile(tile))) return FORBIDDEN;
        total += price * step->factor;
        index += step->offset;
        form = step->next_form;
    }
    return total;
}

/* On squares whose steps all have one price, only walls and corners are left to look for. */
static int64_t cost_on_even_squares(const tac_costs *costs, struct stroke stroke) {
    const struct pen_step usual = pen_step(costs, false, 0, stroke.steps[0]),
                          other = pen_step(costs, false, 0, stroke.steps[1]);
    const uint8_t *cell = costs->cells + ground_index(&costs->ground, stroke.from);
    const uint8_t *shut = costs->steps.shut ? costs->steps.shut + (cell - costs->cells) : cell;
    const uint32_t bit = costs->steps.shut ? other.bit : 0;
    ptrdiff_t index = 0;
    for (int32_t left = stroke.length; left; left--) {
        const ptrdiff_t is_usual = advance(&stroke);
        const uint32_t barred = shut[index] & bit & ~(uint32_t)is_usual;
        index += other.offset + (is_usual & (usual.offset - other.offset));
        if (barred || cell[index] == TAC_BLOCKED) return FORBIDDEN;
    }
    const int64_t others = stroke.rise / 2;
    return costs->cheapest * (others * other.factor + (stroke.length - others) * usual.factor);
}

static struct box box_of_stroke(tac_topology topology, const struct stroke *stroke) {
    const int32_t others = stroke->rise / 2, usual = stroke->length - others;
    const tac_pos from = to_axial(topology, stroke->from);
    const tac_pos to = from_axial(
        topology, (tac_pos){from.x + usual * stroke->steps[0].x + others * stroke->steps[1].x,
                            from.y + usual * stroke->steps[0].y + others * stroke->steps[1].y});
    return box_grow(box_join(tile_box(stroke->from), tile_box(to)), 1, 1);
}

int64_t tac__stroke_cost(const struct walk *walk, const struct stroke *given) {
    if (!given->length) return 0;
    if (!steps_by_planes(walk)) return cost_by_rules(walk, *given);
    const tac_grid *grid = &walk->costs->grid;
    struct stroke moved;
    const struct stroke *stroke = given;
    if (UNLIKELY(grid->wraps)) {
        moved = *given;
        moved.from = wrapped(grid, given->from);
        stroke = &moved;
        if (crosses_seam(grid, box_of_stroke(grid->topology, stroke)))
            return cost_by_rules(walk, moved);
    }
    if (is_hex(walk->costs->grid.topology))
        return cost_by_planes(walk, *stroke, true, walk->costs->steps.omit_edges, walk->blocked);
    const tac_costs *costs = walk->costs;
    if (walk->blocked || costs->steps.omit_edges)
        return cost_by_planes(walk, *stroke, false, costs->steps.omit_edges, walk->blocked);
    return costs->cheapest == costs->dearest && !costs->steps.own && !costs->closed_count
               ? cost_on_even_squares(costs, *stroke)
               : cost_by_planes(walk, *stroke, false, false, NULL);
}
