/* Pulling a path taut. From an anchor, the furthest tile that a line reaches at the same cost
 * becomes the next anchor. That overshoots a corner, so a second pass comes from the other end. */
#include "move/edged.h"
#include "path/stroke.h"

struct pull {
    const struct walk *walk;
    bool by_planes;     /* they tell what the path's own steps cost */
    bool is_even;       /* a line costs the same as any steps in one sector */
    bool may_overshoot; /* a line ended short of the path's end */
};

static inline uint32_t heading_between(tac_pos from, tac_pos to) {
    return (uint32_t)heading_of(
        (struct step){.dx = (int16_t)(to.x - from.x), .dy = (int16_t)(to.y - from.y)});
}

/* What the path's own step costs, or FORBIDDEN if it may not be traded away. */
static int32_t tradable_cost(const struct pull *pull, const tac_pos *step) {
    const tac_costs *costs = pull->walk->costs;
    int32_t by_link = FORBIDDEN;
    return costs->links.count &&
                   tac__try_links(&costs->links, &costs->ground, wrapped(&costs->grid, step[0]),
                                  wrapped(&costs->grid, step[1]), &by_link)
               ? FORBIDDEN
               : tac__plain_step_cost(pull->walk, step[0], step[1]);
}

/* For each axial step, by (y, x), a bit for each sector of directions that holds it. A path is as
 * short as a line while its steps share a sector. */
static const uint8_t *sectors_of(const tac_costs *costs) {
    static const uint8_t quadrants[9] = {0, 0x3, 0, 0x9, 0, 0x6, 0, 0xC, 0};
    static const uint8_t fans[9] = {0x9, 0x1, 0x3, 0x8, 0, 0x2, 0xC, 0x4, 0x6};
    static const uint8_t octants[9] = {0x81, 0x03, 0x06, 0xC0, 0, 0x0C, 0x60, 0x30, 0x18};
    static const uint8_t sextants[9] = {0, 0x21, 0x03, 0x30, 0, 0x06, 0x18, 0x0C, 0};
    if (costs->grid.topology == TAC_SQUARE4) return quadrants;
    if (costs->grid.topology != TAC_SQUARE8) return sextants;
    return costs->ground.diagonal > costs->ground.straight ? octants : fans;
}

/* How many steps from an anchor are the same as the first, and how many are as short as a line. */
struct stretch {
    int32_t straight, direct;
};

ALWAYS_INLINE struct stretch scan_stretch(const struct pull *pull, const tac_pos *anchor,
                                          ptrdiff_t way, int32_t most, tac_topology topology) {
    const tac_costs *costs = pull->walk->costs;
    const uint8_t *sectors = sectors_of(costs);
    struct stretch stretch = {0, 0};
    uint32_t shared = 0xFF, seen = 0;
    for (const tac_pos *step = way > 0 ? anchor : anchor - 1; stretch.direct < most; step += way) {
        const tac_pos by = axial_difference(topology, step[0], step[1]);
        if (UNLIKELY((uint32_t)(by.x + 1) > 2 || (uint32_t)(by.y + 1) > 2)) break;
        const uint32_t own = sectors[by.y * 3 + by.x + 4];
        if (!(shared &= own)) break;
        seen |= own;
        stretch.straight += seen == shared;
        stretch.direct++;
    }
    return stretch;
}

static int64_t own_cost(const struct pull *pull, const tac_pos *first, int32_t steps) {
    const tac_costs *costs = pull->walk->costs;
    int64_t total = 0;
    for (const tac_pos *step = first; !pull->by_planes && step < first + steps; step++) {
        const int32_t cost = tradable_cost(pull, step);
        if (cost == FORBIDDEN) return FORBIDDEN;
        total += cost;
    }
    for (const tac_pos *step = first; pull->by_planes && step < first + steps; step++) {
        const uint32_t heading = heading_between(step[0], step[1]);
        total += step_price(costs, wrapped(&costs->grid, *step), (int32_t)heading) *
                 (int64_t)costs->steps.factors[heading];
    }
    return total;
}

static bool can_draw(const struct pull *pull, const struct stroke *stroke, const tac_pos *first) {
    if (!pull->by_planes && tac__is_drawn(pull->walk->costs->grid.topology, *stroke, first + 1))
        return true;
    const int64_t cost = tac__stroke_cost(pull->walk, stroke);
    return cost >= 0 && (pull->is_even || cost == own_cost(pull, first, stroke->length));
}

/* Draws the longest line from an anchor that a bisection finds, and returns its steps. Two steps
 * are as good as a line. */
static int32_t draw_from(struct pull *pull, tac_pos *anchor, ptrdiff_t way,
                         struct stretch stretch) {
    const tac_topology topology = pull->walk->costs->grid.topology;
    int32_t good = stretch.straight, bad = stretch.direct + 1;
    struct stroke best = {0};
    for (int32_t steps = stretch.direct; steps > max32(good, 2); steps = (good + bad) / 2) {
        const tac_pos *first = way > 0 ? anchor : anchor - steps;
        const struct stroke stroke = tac__stroke(topology, first[0], first[steps], 0);
        if (can_draw(pull, &stroke, first)) {
            good = steps;
            best = stroke;
        } else {
            bad = steps;
        }
        /* Near enough: the line moves by less than half a tile where it met the obstacle. */
        if (8 * (bad - good) <= good) break;
    }
    tac__draw_stroke(topology, best, (way > 0 ? anchor : anchor - good) + 1);
    return max32(good, 1);
}

static void pull_from(struct pull *pull, tac_pos *anchor, ptrdiff_t way, int32_t left) {
    const tac_costs *costs = pull->walk->costs;

    const tac_topology topology = costs->grid.topology;
    /* Among many obstacles a line gets little further than the last one did. */
    for (int32_t most = left; left > 1;) {
        const struct stretch stretch =
            is_hex(topology) ? scan_stretch(pull, anchor, way, min32(most, left), topology)
                             : scan_stretch(pull, anchor, way, min32(most, left), TAC_SQUARE8);
        const int32_t steps = draw_from(pull, anchor, way, stretch);
        most = steps < stretch.direct ? 8 * steps + 8 : max32(most, 8 * min32(steps, left / 8));
        pull->may_overshoot |= steps < left && steps > stretch.straight;
        anchor += way * steps;
        left -= steps;
    }
}

/* A jump starts afresh from the grid, so that many cannot add up past the plane. */
static tac_pos unwrapped_step(const tac_grid *grid, tac_pos from, tac_pos to) {
    return step_between(grid, from, to) ? nearest_copy(grid, from, to) : to;
}

void tac__pull_taut(const struct walk *walk, tac_pos *tiles, uint32_t count) {
    const tac_costs *costs = walk->costs;
    const bool by_planes = steps_by_planes(walk) && !costs->links.count;
    const bool is_even = by_planes && costs->cheapest == costs->dearest &&
                         costs->ground.diagonal >= costs->ground.straight;
    struct pull pull = {walk, by_planes, is_even, false};
    for (uint32_t i = 1; UNLIKELY(costs->grid.wraps) && i < count; i++)
        tiles[i] = unwrapped_step(&costs->grid, tiles[i - 1], tiles[i]);
    pull_from(&pull, tiles, 1, (int32_t)count - 1);
    if (pull.may_overshoot) pull_from(&pull, tiles + count - 1, -1, (int32_t)count - 1);
    wrap_tiles(&costs->grid, tiles, count);
}
