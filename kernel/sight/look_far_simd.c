/* Sight across terrain that dims, at any radius and with no table. The lines of a wedge are taken
 * in order of slope, which is the Farey sequence, and each goes on from where it leaves the one
 * before. */
#include "sight/losses.h"
#include "sight/sector.h"
#include "simd/lanes.h"

struct far_look {
    const struct look *look;
    struct look_memory memory;
    ptrdiff_t pitch; /* from one kept row to the next, in lanes */
    int32_t deepest; /* of the rows that have been readied */
    int32_t known; /* the depth up to which `left` holds what enters each row of the present line */
    tac_set *visible;
};

static tac_pos tile_in_wedge(const struct look *look, int32_t lane, int32_t depth, int32_t column) {
    const tac_topology topology = look->sight->grid.topology;
    const tac_pos eye = to_axial(topology, look->eye),
                  by = lying(topology,
                             wedge_offset(nth_wedge(is_hex(topology), lane), depth, column));
    return from_axial(topology, (tac_pos){eye.x + by.x, eye.y + by.y});
}

static void read_losses(const struct look *look, int32_t depth, int32_t first, int32_t last,
                        uint16_t *to) {
    const tac_sight *sight = look->sight;
    const tac_topology topology = sight->grid.topology;
    memset(to, 0, (size_t)(last - first + 1) * sizeof(vec));
    for (int32_t lane = 0; lane < sight->lines.lanes; lane++) {
        const tac_pos aside =
            lying(topology, wedge_offset(nth_wedge(is_hex(topology), lane), 0, 1));
        tac_pos axial = to_axial(topology, tile_in_wedge(look, lane, depth, first));
        for (ptrdiff_t i = 0; i <= last - first; i++, axial.x += aside.x, axial.y += aside.y) {
            const tac_pos at = from_axial(topology, axial);
            to[i * PATCH + lane] =
                sight->losses[on_grid(&look->terrain->grid, at) ? *kind_at(look->terrain, at)
                                                                : NO_KIND];
        }
    }
}

NEVER_INLINE void ready_row(struct far_look *far) {
    const struct look *look = far->look;
    const int32_t depth = ++far->deepest, *within = look->sight->lines.tiles_within,
                  widest = widest_in_wedge(is_hex(look->sight->grid.topology), depth);
    const ptrdiff_t row = (depth - 1) * far->pitch;
    uint16_t *losses = far->memory.losses + row;
    memset(far->memory.seen + row, 0, (size_t)(widest + 1) * sizeof(vec));
    if (depth <= SHARED_RADIUS) gather_losses(look, within[depth - 1], within[depth], losses);
    else if (depth < look->radius) read_losses(look, depth, 0, widest, losses);
}

/* A line's column at a depth is (slope * depth + bias) >> SLOPE_BITS. */
struct far_line {
    int64_t slope, bias;
};

/* Takes the present line through rows that are not ready, as far as a depth or until nothing is
 * left. */
NEVER_INLINE void cross_new_rows(struct far_look *far, struct far_line line, int32_t depth) {
    for (uint16_t *left = far->memory.left + (ptrdiff_t)far->known * PATCH;
         far->known < depth && vec_any(vec_load(left)); left += PATCH) {
        const int32_t row = far->known++,
                      column = (int32_t)((line.slope * row + line.bias) >> SLOPE_BITS);
        uint16_t distant[PATCH], *losses = distant;
        if (row > KEPT_DEPTH) read_losses(far->look, row, column, column, distant);
        else losses = far->memory.losses + (row - 1) * far->pitch + (ptrdiff_t)column * PATCH;
        vec_store(left + PATCH, left_after(vec_load(left), vec_load(losses)));
        if (row == far->deepest && row < KEPT_DEPTH) ready_row(far);
    }
}

/* What is left on entering the row at some depth. */
ALWAYS_INLINE vec left_at(struct far_look *far, struct far_line line, int32_t depth) {
    uint16_t *by_depth = far->memory.left;
    const int32_t known = far->known, ready = min32(depth, far->deepest);
    if (known >= depth) return vec_load(by_depth + (ptrdiff_t)depth * PATCH);
    uint16_t *to = by_depth + (ptrdiff_t)known * PATCH;
    const ptrdiff_t pitch = far->pitch;
    const uint16_t *losses = far->memory.losses, *end = by_depth + (ptrdiff_t)ready * PATCH;
    vec left = vec_load(to);
    int64_t place = line.slope * known + line.bias;
    for (ptrdiff_t row = (known - 1) * pitch; to < end && vec_any(left);
         row += pitch, place += line.slope) {
        left = left_after(left, vec_load(losses + row + (place >> SLOPE_BITS) * PATCH));
        vec_store(to += PATCH, left);
    }
    far->known = (int32_t)((to - by_depth) / PATCH);
    if (ready == depth || !vec_any(left)) return left;
    cross_new_rows(far, line, depth);
    return vec_load(by_depth + (ptrdiff_t)far->known * PATCH);
}

NEVER_INLINE void see_distant_tile(const struct far_look *far, int32_t depth, int32_t column,
                                   uint32_t lanes) {
    for (; lanes; lanes &= lanes - 1) {
        const tac_pos at = tile_in_wedge(far->look, lowest_bit(lanes), depth, column);
        if (on_grid(&far->visible->grid, at)) bitmap_put(far->visible->bits, at);
    }
}

/* A slope in lowest terms, which is also the nearest tile on it. */
struct fraction {
    int32_t column, depth;
};

/* Sees the tiles on a slope by the line just below it or just above, which leaves the line before
 * it at the depth `parting`. */
ALWAYS_INLINE void see_along(struct far_look *far, struct fraction slope, int64_t margin,
                             int32_t parting) {
    const struct far_line line = {2 * half_tile(slope.depth) * slope.column,
                                  SLOPE_ONE / 2 + margin};
    far->known = min32(far->known, parting);
    for (struct fraction at = slope; at.depth <= far->look->radius;
         at.depth += slope.depth, at.column += slope.column) {
        const vec left = left_at(far, line, at.depth);
        if (!vec_any(left)) break;
        if (UNLIKELY(at.depth > KEPT_DEPTH))
            see_distant_tile(far, at.depth, at.column, lanes_in_use(true, left));
        else
            vec_merge(far->memory.seen + (at.depth - 1) * far->pitch + (ptrdiff_t)at.column * PATCH,
                      left);
    }
}

/* Lines part at a depth d where a slope between them has the lowest terms n / 2d. Between
 * neighbours in the sequence, the denominators are the sums of multiples of theirs. */
static inline int32_t parting_between(int32_t before, int32_t after) {
    return (before + after + (before + after) % 2 * (before % 2 ? before : after)) / 2;
}

/* Adds 16 rows by 16 columns of one wedge. */
static void add_block(const struct far_look *far, int32_t lane, int32_t depth, int32_t column,
                      const uint16_t *block, tac_set *visible) {
    const tac_topology topology = visible->grid.topology;
    const struct wedge wedge = nth_wedge(is_hex(topology), lane);
    const int32_t last = PATCH - 1;
    _Alignas(32) uint64_t lines[PATCH];
    for (int32_t row = 0; row < PATCH; row++)
        lines[wedge.way > 0 ? row : last - row] = (uint64_t)block[row * PATCH + lane]
                                                  << (wedge.lean * row + (wedge.lean < 0) * last);
    struct spot corner = spot_of(topology, wedge.axis, far->look->eye);
    corner.line += wedge.way * depth - (wedge.way < 0) * last;
    corner.place +=
        wedge.lean * depth + wedge.side * column - ((wedge.lean < 0) + (wedge.side < 0)) * last;
    struct box ignored = NO_BOX;
    add_lines(visible, is_hex(topology), wedge.axis, corner, wedge.lean ? 2 : 1, lines, &ignored);
}

static void add_kept_rows(const struct far_look *far, tac_set *visible) {
    const bool hexes = is_hex(visible->grid.topology);
    uint32_t mirrored = 0;
    for (int32_t lane = 0; lane < wedge_count(hexes); lane++)
        mirrored |= (uint32_t)(nth_wedge(hexes, lane).side < 0) << lane;
    vec column_bits[PATCH]; /* in order of place */
    for (int32_t i = 0; i < PATCH; i++)
        column_bits[i] =
            vec_select(vec_from_mask16(mirrored), vec_splat16(0x8000U >> i), vec_splat16(1U << i));
    for (int32_t first = 1; first <= far->deepest; first += PATCH) {
        for (int32_t column = 0; column < first + PATCH; column += PATCH) {
            uint16_t block[PATCH * PATCH];
            vec any = vec_zero();
            for (int32_t row = 0; row < PATCH; row++) {
                const int32_t depth = first + row;
                const int32_t count =
                    depth > far->deepest ? 0
                                         : min32(widest_in_wedge(hexes, depth) + 1 - column, PATCH);
                vec bits = vec_zero();
                for (ptrdiff_t i = 0; i < count; i++)
                    bits = vec_or(bits, vec_without(column_bits[i],
                                                    vec_equal16(vec_load(far->memory.seen +
                                                                         (depth - 1) * far->pitch +
                                                                         (column + i) * PATCH),
                                                                vec_zero())));
                vec_store(block + (ptrdiff_t)row * PATCH, bits);
                any = vec_or(any, bits);
            }
            for (uint32_t lanes = lanes_in_use(true, any); lanes; lanes &= lanes - 1)
                add_block(far, lowest_bit(lanes), first, column, block, visible);
        }
    }
}

void TIERED(look_far)(const struct look *look, const struct look_memory *memory, tac_set *visible) {
    const bool hexes = is_hex(visible->grid.topology);
    const int32_t radius = look->radius;
    struct far_look far = {look, *memory, ((ptrdiff_t)min32(radius, KEPT_DEPTH) + 1) * PATCH,
                           .known = 1, .visible = visible};
    ready_row(&far);
    vec_store(memory->left + PATCH, vec_and(vec_splat16((uint32_t)look->full),
                                            vec_from_mask16((1U << wedge_count(hexes)) - 1)));
    for (struct fraction slope = {0, 1}, next = {1, radius}, before = {-1, radius};;) {
        see_along(&far, slope, -PLACE_MARGIN, parting_between(before.depth, slope.depth));
        if (slope.column * (hexes ? 2 : 1) == slope.depth) break;
        if (slope.depth % 2 == 0) see_along(&far, slope, PLACE_MARGIN, slope.depth / 2);
        const int32_t times = (radius + slope.depth) / next.depth;
        before = slope;
        slope = next;
        next = (struct fraction){times * slope.column - before.column,
                                 times * slope.depth - before.depth};
    }
    add_kept_rows(&far, visible);
    bitmap_put(visible->bits, look->eye);
}
