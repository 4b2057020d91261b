#include "move/footprint.h"

bool tac__footprint_fits(const struct ground *ground, const tac_grid *grid, struct footprint size,
                         tac_pos anchor) {
    if (!lies_on_grid(size, grid, anchor)) return false;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            const ptrdiff_t index = ground_index(ground, (tac_pos){anchor.x + x, anchor.y + y});
            if (ground->cells[index] == TAC_BLOCKED) return false;
            if (ground->closed && ground->closed[index] & inward_headings(size, x, y)) return false;
        }
    }
    return true;
}

/* Whether the step is closed for any covered tile. The anchor may lie one step off the grid. */
static bool is_closed_for_any(const struct ground *ground, struct footprint size, tac_pos anchor,
                              struct step step) {
    for (int32_t y = anchor.y; ground->closed && y < anchor.y + size.height; y++)
        for (int32_t x = anchor.x; x < anchor.x + size.width; x++)
            if (is_closed_edge(ground, ground_index(ground, (tac_pos){x, y}), heading_of(step)))
                return true;
    return false;
}

static struct detour footprint_detour(const struct ground *ground, const tac_grid *grid,
                                      struct footprint size, tac_pos from, struct step first,
                                      struct step second) {
    const tac_pos side = after_step(from, first);
    return (struct detour){ground->corners && tac__footprint_fits(ground, grid, size, side),
                           !is_closed_for_any(ground, size, from, first) &&
                               !is_closed_for_any(ground, size, side, second)};
}

static bool is_footprint_barred(const struct ground *ground, const tac_grid *grid,
                                struct footprint size, tac_pos from, struct step step) {
    if (is_closed_for_any(ground, size, from, step)) return true;
    const struct step across = sideways_part(step), along = upright_part(step);
    return step.diagonal &&
           !corner_allows(ground->corners,
                          footprint_detour(ground, grid, size, from, across, along),
                          footprint_detour(ground, grid, size, from, along, across));
}

struct stride tac__footprint_step(const struct ground *ground, const tac_grid *grid,
                                  struct footprint size, tac_pos from, struct step step) {
    if (!tac__footprint_fits(ground, grid, size, after_step(from, step)) ||
        is_footprint_barred(ground, grid, size, from, step))
        return (struct stride){FORBIDDEN, false};
    int32_t dearest = 0;
    uint32_t tolls = 0;
    for (int32_t y = from.y; y < from.y + size.height; y++) {
        for (int32_t x = from.x; x < from.x + size.width; x++) {
            const ptrdiff_t index = ground_index(ground, (tac_pos){x, y});
            dearest = max32(dearest, unbarred_price(ground, index, step));
            tolls |= toll_of(ground, index, step);
        }
    }
    return (struct stride){with_factor(ground, step, dearest), tolls & TAC_EDGE_DRAINS};
}
