/* Fills in a page's steps: the map's planes, with the factors, the footprint and the masks. */
#include "move/step_rows.h"
#include "reach/lane_math.h"

/* One value for the plain tiles of a row, and one for the shifted. */
ALWAYS_INLINE vec lanes_by_form(bool wide, tac_topology topology, tac_pos first, uint32_t plain,
                                uint32_t shifted) {
    const uint32_t values[2] = {plain, shifted};
    const uint64_t even = values[is_shifted(topology, first)],
                   odd = values[is_shifted(topology, (tac_pos){first.x + 1, first.y})];
    return wide ? vec_splat64((even | odd << 16) * UINT64_C(0x100000001))
                : vec_splat16((uint32_t)(even | odd << 8));
}

/* 32 tiles of a set's row, which may lie anywhere. */
static uint32_t guards_in_row(const tac_set *guards, int32_t x, int32_t y) {
    uint32_t bits = 0;
    for (int32_t half = 0; half < 2 * PATCH; half += PATCH)
        if (patch_touches(&guards->grid, x + half, 0))
            bits |= bitmap_row_from(guards->bits, x + half, y) << half;
    return bits;
}

ALWAYS_INLINE vec guarded_steps(bool wide, const struct walk *walk, tac_pos first) {
    const tac_costs *costs = walk->costs;
    vec guards = vec_zero(), guarded = vec_zero();
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos beside = after_heading(first, heading);
        guards = vec_or(
            guards,
            bit_where(wide, lanes_of_bits(wide, guards_in_row(walk->guards, beside.x, beside.y)),
                      heading));
    }
    for (int32_t heading = 0; vec_any(guards) && heading < HEADINGS; heading++) {
        const vec flanks =
            lanes_by_form(wide, costs->grid.topology, first, costs->steps.flanks[0][heading],
                          costs->steps.flanks[1][heading]);
        guarded = vec_or(
            guarded, bit_where(wide, vec_not(lanes_zero(wide, vec_and(guards, flanks))), heading));
    }
    return guarded;
}

/* How prices meet their factor. One that is forbidden, or too high for a lane, is cut down to fit.
 * Where the budget could pay even that, it becomes all ones. */
enum scales { SCALES_NOT, SCALES, SCALES_OR_FORBIDS };

struct scaling {
    vec most;
    int32_t factor;
};

ALWAYS_INLINE struct scaling scaling_by(bool wide, struct lane_factor factor) {
    return (struct scaling){lanes_splat(wide, (uint32_t)factor.most_price), factor.levels};
}

ALWAYS_INLINE vec scaled(bool wide, enum scales scales, struct scaling scaling, vec prices) {
    if (scales == SCALES_NOT) return prices;
    /* No byte's product carries into the next, so the 16-bit multiplication serves both widths. */
    const vec fitting = vec_min8(prices, scaling.most);
    const vec product = vec_scale16(fitting, scaling.factor);
    return scales == SCALES ? product
                            : vec_or(product, vec_not(lanes_equal(wide, fitting, prices)));
}

/* A toll can take a price past what its plane holds. */
NEVER_INLINE void mend_top_prices(const struct walk *walk, const struct distance_map *map,
                                  struct lane_page *page, int32_t y) {
    const tac_grid *grid = &walk->costs->grid;
    for (int32_t x = 0; x < PATCH; x++) {
        const tac_pos from = {page->page.corner.x + x, page->page.corner.y + y};
        const struct steps *steps = steps_from(grid->topology, from);
        for (int32_t i = 0; lies_on_grid(walk->size, grid, from) && i < steps->count; i++) {
            const int32_t heading = heading_of(steps->step[i]);
            uint16_t *step =
                (uint16_t *)&page
                    ->steps[y * steps_per_row(map->style) + slot_of_heading(map->style, heading)] +
                x;
            if (*step != 0xFFFF &&
                *step == TOP_PRICE * walk->costs->steps.factors[heading] / map->unit)
                *step = (uint16_t)min32(tac__walk_step(walk, from, steps->step[i]).cost / map->unit,
                                        0xFFFF);
        }
    }
}

/* `plain` is for a piece of one tile in a style that is not ruled. */
ALWAYS_INLINE void fill_rows(bool wide, bool slanted, bool plain, enum scales scales,
                             const struct walk *walk, const struct distance_map *map,
                             struct lane_page *page, int32_t top, int32_t end) {
    const tac_costs *costs = walk->costs;
    const struct step_planes planes = costs->steps;
    const tac_topology topology = costs->grid.topology;
    const uint32_t style = plain ? slanted * LANES_SLANTED : map->style;
    const bool is_hexes = slanted && topology != TAC_SQUARE8;
    const struct scaling scalings[2] = {scaling_by(wide, map->factors[0]),
                                        scaling_by(wide, map->factors[1])};
    const uint32_t anchor_rows = (uint32_t)(costs->grid.height - walk->size.height + 1);
    const tac_pos corner = page->page.corner;
    const ptrdiff_t stride = costs->ground.stride;
    for (int32_t y = top; y < end; y++) {
        struct lane_row *steps = page->steps + y * steps_per_row(style);
        const tac_pos first = {corner.x, corner.y + y};
        /* No walk comes to a row off the grid, so any steps will do there. */
        const tac_pos read = {first.x, (uint32_t)first.y < anchor_rows ? first.y : 0};
        struct row_of_steps row;
        if (plain) read_steps(wide, slanted, true, &planes, read.y * stride + read.x, &row);
        else cover_steps(wide, costs, walk->size, read, &row);
        if (!plain && walk->guards && (uint32_t)first.y < anchor_rows)
            row.drains = vec_or(row.drains, guarded_steps(wide, walk, first));
        row.shut = vec_or(
            row.shut, lanes_of_bits(wide, row_of_strips(wide, page->stuck[0], page->stuck[1], y)));
        if (is_hexes)
            row.shut =
                vec_or(row.shut, lanes_by_form(wide, topology, first, planes.headings[0] ^ 0xFFU,
                                               planes.headings[1] ^ 0xFFU));
        /* Each heading's bit in turn comes to the top, which takes no constant. */
        vec bits = wide ? vec_shl16(row.shut, 8) : row.shut;
        UNROLL
        for (int32_t heading = HEADINGS - 1; heading >= 0;
             heading--, bits = vec_add16(bits, bits)) {
            if (is_slanted(heading) && (!slanted || !(style & LANES_SLANTED))) continue;
            const vec shut = wide ? vec_top16(bits) : vec_top8(bits), prices = row.prices[heading];
            vec_store(steps + slot_of_heading(style, heading),
                      vec_or(scaled(wide, scales, scalings[is_slanted(heading)], prices), shut));
            if (!(style & LANES_RULED)) continue;
            const vec forbidden =
                vec_or(shut, lanes_equal(wide, prices, lanes_splat(wide, TAC_BLOCKED)));
            const vec ceiling =
                vec_select(has_bit(wide, row.drains, heading), lanes_splat(wide, 1), vec_ones());
            vec_store(steps + HEADINGS + heading, vec_without(ceiling, forbidden));
        }
        if (!plain && wide && costs->dearest > TOP_PRICE) mend_top_prices(walk, map, page, y);
    }
}

/* Whether the most that a scaled price can come to is more than any lane can pay. */
static inline bool is_beyond_budget(const struct distance_map *map, int32_t slanted) {
    return map->factors[slanted].most_price * map->factors[slanted].levels >= map->top;
}

/* Whether fill_rows cannot be plain. */
static inline bool has_rare_steps(const struct walk *walk, const struct distance_map *map) {
    return is_big(walk->size) || map->style & LANES_RULED || walk->costs->dearest > TOP_PRICE;
}

/* Gives plain rows the steps between edged tiles, which the planes omit. */
NEVER_INLINE void mend_edged_steps(const tac_costs *costs, const struct distance_map *map,
                                   struct lane_page *page, int32_t top, int32_t end) {
    const bool wide = map->form == FORM_SHORTS;
    const tac_pos corner = page->page.corner;
    for (int32_t y = max32(top, -corner.y); y < min32(end, costs->grid.height - corner.y); y++) {
        uint32_t bits =
            edged_row(costs, (tac_pos){corner.x, corner.y + y}, wide ? PATCH : 2 * PATCH);
        for (; bits; bits &= bits - 1) {
            const int32_t x = lowest_bit(bits);
            const tac_pos from = {corner.x + x, corner.y + y};
            if (page->stuck[x / PATCH][y] & column_bit(x)) continue;
            const struct steps *steps = steps_from(costs->grid.topology, from);
            for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
                if (!bitmap_get(costs->edged, after_step(from, *step))) continue;
                const int32_t heading = heading_of(*step),
                              price = price_in_plane(tac__step_fare(
                                  &costs->ground, ground_index(&costs->ground, from), *step));
                const struct lane_factor factor = map->factors[is_slanted(heading)];
                const int32_t levels = price > factor.most_price ? -1 : price * factor.levels;
                struct lane_row *row = page->steps + y * steps_per_row(map->style) +
                                       slot_of_heading(map->style, heading);
                if (wide) ((uint16_t *)row)[x] = (uint16_t)levels;
                else row->bytes[x] = (uint8_t)levels;
            }
        }
    }
}

ALWAYS_INLINE void fill_rows_of_width(bool wide, const struct walk *walk,
                                      const struct distance_map *map, struct lane_page *page,
                                      int32_t top, int32_t end) {
    const bool slanted = map->style & LANES_SLANTED;
    if (has_rare_steps(walk, map) ||
        (!wide && slanted && !(is_beyond_budget(map, 0) && is_beyond_budget(map, 1))))
        fill_rows(wide, true, false, SCALES_OR_FORBIDS, walk, map, page, top, end);
    else if (!slanted)
        fill_rows(wide, false, true, wide ? SCALES_OR_FORBIDS : SCALES_NOT, walk, map, page, top,
                  end);
    else fill_rows(wide, true, true, wide ? SCALES_OR_FORBIDS : SCALES, walk, map, page, top, end);
}

void TIERED(fill_lane_steps)(const struct walk *walk, const struct distance_map *map,
                             struct lane_page *page, int32_t top, int32_t end) {
    if (map->form == FORM_SHORTS) fill_rows_of_width(true, walk, map, page, top, end);
    else fill_rows_of_width(false, walk, map, page, top, end);
    if (UNLIKELY(walk->costs->steps.omit_edges) && !has_rare_steps(walk, map))
        mend_edged_steps(walk->costs, map, page, top, end);
}
