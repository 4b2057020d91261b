/* Sight across terrain that dims, at any radius. It walks the tree of a wedge's lines depth first,
 * with no table, and leaves a branch once no wedge has sight left on it. */
#include "sight/losses.h"
#include "sight/sector.h"

struct far_look {
    const struct look *look;
    struct look_memory memory;
    int32_t deepest;                    /* of the rows that have been readied */
    int32_t groups;                     /* of 16 columns, in each row of `seen` */
    int32_t first_tile[KEPT_DEPTH + 2]; /* of each row in `losses` */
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
                sight->losses[on_grid(&sight->grid, at) ? *kind_at(look->terrain, at) : NO_KIND];
        }
    }
}

static inline uint16_t *seen_at(const struct far_look *far, int32_t depth, int32_t group) {
    return far->memory.seen + ((ptrdiff_t)(depth - 1) * far->groups + group) * PATCH;
}

NEVER_INLINE void ready_row(struct far_look *far) {
    const int32_t depth = ++far->deepest, first = far->first_tile[depth],
                  widest = widest_in_wedge(is_hex(far->look->sight->grid.topology), depth);
    uint16_t *losses = far->memory.losses + (ptrdiff_t)first * PATCH;
    far->first_tile[depth + 1] = first + widest + 1;
    if (depth <= SHARED_RADIUS) gather_losses(far->look, first, first + widest + 1, losses);
    else read_losses(far->look, depth, 0, widest, losses);
    if (depth % PATCH == 1)
        memset(seen_at(far, depth, 0), 0, (size_t)far->groups * PATCH * sizeof(vec));
}

/* Past KEPT_DEPTH. Marks the tile in some wedges, and writes its losses. */
NEVER_INLINE void visit_distant_tile(const struct look *look, int32_t depth, int32_t column,
                                     uint32_t seeing, tac_set *visible, uint16_t *losses) {
    for (; seeing; seeing &= seeing - 1) {
        const tac_pos at = tile_in_wedge(look, lowest_bit(seeing), depth, column);
        if (on_grid(&visible->grid, at)) bitmap_put(visible->bits, at);
    }
    read_losses(look, depth, column, column, losses);
}

/* Adds 16 rows by 16 columns of one wedge. */
static void add_block(const struct far_look *far, int32_t lane, int32_t depth, int32_t group,
                      tac_set *visible) {
    const tac_topology topology = visible->grid.topology;
    const struct wedge wedge = nth_wedge(is_hex(topology), lane);
    const int32_t last = PATCH - 1;
    _Alignas(32) uint64_t lines[PATCH];
    for (int32_t row = 0; row < PATCH; row++)
        lines[wedge.way > 0 ? row : last - row] = (uint64_t)seen_at(far, depth + row, group)[lane]
                                                  << (wedge.lean * row + (wedge.lean < 0) * last);
    struct spot corner = spot_of(topology, wedge.axis, far->look->eye);
    corner.line += wedge.way * depth - (wedge.way < 0) * last;
    corner.place += wedge.lean * depth + wedge.side * group * PATCH -
                    ((wedge.lean < 0) + (wedge.side < 0)) * last;
    struct box ignored = NO_BOX;
    add_lines(visible, is_hex(topology), wedge.axis, corner, wedge.lean ? 2 : 1, lines, &ignored);
}

static void add_kept_rows(const struct far_look *far, tac_set *visible) {
    for (int32_t depth = 1; depth <= far->deepest; depth += PATCH) {
        for (int32_t group = 0; group < groups_within(depth + PATCH - 1); group++) {
            vec any = vec_zero();
            for (int32_t row = 0; row < PATCH; row++)
                any = vec_or(any, vec_load(seen_at(far, depth + row, group)));
            for (uint32_t lanes = vec_mask16(vec_equal16(any, vec_zero())) ^ 0xFFFF; lanes;
                 lanes &= lanes - 1)
                add_block(far, lowest_bit(lanes), depth, group, visible);
        }
    }
}

/* A bit for each column of a group, in order of place, and after them none. */
static void find_column_bits(bool hexes, vec *bits) {
    uint32_t mirrored = 0;
    for (int32_t lane = 0; lane < wedge_count(hexes); lane++)
        mirrored |= (uint32_t)(nth_wedge(hexes, lane).side < 0) << lane;
    for (int32_t column = 0; column <= PATCH; column++)
        bits[column] = vec_select(vec_from_mask16(mirrored), vec_splat16(0x8000U >> column),
                                  vec_splat16(1U << column & 0xFFFF));
}

void TIERED(look_far)(const struct look *look, const struct look_memory *memory, tac_set *visible) {
    const bool hexes = is_hex(visible->grid.topology);
    const int32_t radius = look->radius;
    struct far_look far = {look, *memory,
                           .groups = groups_within(min32(patches_for(radius) * PATCH, KEPT_DEPTH))};
    vec column_bits[PATCH + 1];
    find_column_bits(hexes, column_bits);
    const struct look_memory arrays = *memory;
    const ptrdiff_t groups = far.groups;
    ptrdiff_t waiting = 0;
    struct beam beam = whole_wedge(hexes);
    vec left =
        vec_and(vec_splat16((uint32_t)look->full), vec_from_mask16((1U << wedge_count(hexes)) - 1));
    for (int32_t depth = 1;;) {
        const struct branching step = branch_beam(&beam, depth);
        if (step.rest.high) {
            vec_store(arrays.left + waiting * PATCH, left);
            arrays.waiting[waiting++] = (struct waiting_line){step.rest, depth};
        }
        const vec blind = vec_equal16(left, vec_zero());
        if (UNLIKELY(depth > far.deepest && depth > KEPT_DEPTH)) {
            uint16_t losses[PATCH];
            visit_distant_tile(look, depth, step.column,
                               step.ends_line ? vec_mask16(blind) ^ 0xFFFF : 0, visible, losses);
            left = left_after(left, vec_load(losses));
        } else {
            if (UNLIKELY(depth > far.deepest)) ready_row(&far);
            const uint32_t column = (uint32_t)step.column;
            vec_merge(arrays.seen + ((depth - 1) * groups + column / PATCH) * PATCH,
                      vec_without(column_bits[step.ends_line ? column % PATCH : PATCH], blind));
            left = left_after(
                left,
                vec_load(arrays.losses + (ptrdiff_t)(far.first_tile[depth] + step.column) * PATCH));
        }
        if (depth++ < radius && vec_any(left)) continue;
        if (!waiting--) break;
        beam = arrays.waiting[waiting].beam;
        depth = arrays.waiting[waiting].depth;
        left = vec_load(arrays.left + waiting * PATCH);
    }
    add_kept_rows(&far, visible);
    bitmap_put(visible->bits, look->eye);
}
