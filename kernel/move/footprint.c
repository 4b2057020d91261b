#include "move/footprint.h"

void tac__add_anchors(tac_set *anchors, struct footprint size, tac_pos at) {
    for (int32_t i = 0; i < size.width * size.height; i++) {
        tac_pos anchor = {at.x - i % size.width, at.y - i / size.width};
        if (names_tile(&anchors->grid, &anchor)) set_put(anchors, anchor);
    }
}

static ptrdiff_t covered_index(const struct ground *ground, const tac_grid *grid, int32_t x,
                               int32_t y) {
    return ground_index(ground, wrapped(grid, (tac_pos){x, y}));
}

bool tac__footprint_fits(const struct ground *ground, const tac_grid *grid, struct footprint size,
                         tac_pos anchor) {
    if (!lies_on_grid(size, grid, wrapped(grid, anchor))) return false;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const ptrdiff_t index = covered_index(ground, grid, anchor.x + x, anchor.y + y);
            if (ground->cells[index] == TAC_BLOCKED) return false;
            if (ground->closed && ground->closed[index] & inward_headings(size, x, y)) return false;
        }
    }
    return true;
}

/* Whether the step is closed for any covered tile. The anchor may lie one step off the grid. */
static bool is_closed_for_any(const struct ground *ground, const tac_grid *grid,
                              struct footprint size, tac_pos anchor, struct step step) {
    for (int32_t y = anchor.y; ground->closed && y < anchor.y + size.height; y++)
        for (int32_t x = anchor.x; x < anchor.x + size.width; x++)
            if (is_closed_edge(ground, covered_index(ground, grid, x, y), heading_of(step)))
                return true;
    return false;
}

/* Whether the heights let every covered tile step to an anchor where the footprint fits. */
static bool all_can_climb(const struct ground *ground, const tac_grid *grid, struct footprint size,
                          tac_pos anchor, struct step step) {
    for (int32_t y = anchor.y; ground->heights && y < anchor.y + size.height; y++) {
        for (int32_t x = anchor.x; x < anchor.x + size.width; x++) {
            const ptrdiff_t from = covered_index(ground, grid, x, y);
            if (climb_price(ground, from, from + ground_offset(ground, step)) == TAC_BLOCKED)
                return false;
        }
    }
    return true;
}

static struct detour footprint_detour(const struct ground *ground, const tac_grid *grid,
                                      struct footprint size, tac_pos from, struct step first,
                                      struct step second) {
    const tac_pos side = after_step(from, first);
    return (struct detour){(ground->corners || ground->tolls) &&
                               tac__footprint_fits(ground, grid, size, side) &&
                               all_can_climb(ground, grid, size, from, first),
                           !is_closed_for_any(ground, grid, size, from, first) &&
                               !is_closed_for_any(ground, grid, size, side, second)};
}

/* The worst of what the covered tiles pay, all by one detour. */
static struct fare footprint_fare(const struct ground *ground, const tac_grid *grid,
                                  struct footprint size, tac_pos from, struct step step,
                                  struct step first, struct step second) {
    struct fare worst = {0, false};
    for (int32_t y = from.y; y < from.y + size.height; y++) {
        for (int32_t x = from.x; x < from.x + size.width; x++) {
            const struct fare fare =
                fare_by(ground, covered_index(ground, grid, x, y), step, first, second);
            worst = (struct fare){max32(worst.cost, fare.cost), worst.drains || fare.drains};
        }
    }
    return worst;
}

struct fare tac__footprint_step(const struct ground *ground, const tac_grid *grid,
                                struct footprint size, tac_pos from, struct step step) {
    const struct fare forbidden = {FORBIDDEN, false};
    if (!tac__footprint_fits(ground, grid, size, after_step(from, step)) ||
        is_closed_for_any(ground, grid, size, from, step) ||
        !all_can_climb(ground, grid, size, from, step))
        return forbidden;
    const struct step across = sideways_part(step), along = upright_part(step);
    struct fare fare = footprint_fare(ground, grid, size, from, step, across, along);
    if (step.diagonal) {
        const struct detour one = footprint_detour(ground, grid, size, from, across, along),
                            other = footprint_detour(ground, grid, size, from, along, across);
        if (!corner_allows(ground->corners, one, other)) return forbidden;
        const struct fare other_fare =
            ground->tolls ? footprint_fare(ground, grid, size, from, step, along, across) : fare;
        if (detour_rank(other, other_fare) < detour_rank(one, fare)) fare = other_fare;
    }
    return (struct fare){with_factor(ground, step, fare.cost), fare.drains};
}
