/* A view over heights. Lanes are signed, and a comparison is the sign of a difference. */
#include "sight/horizon.h"
#include "sight/sector.h"

/* No target is as far above the eye as the first, or further below it than the second. */
enum { OVER_ALL = 2 * TAC_MAX_HEIGHT + 1, UNDER_ALL = -2 * TAC_MAX_HEIGHT };

/* In the window: a tile that stops every line. */
enum { STOPS_ALL = 0x8000 };

ALWAYS_INLINE vec signed_lanes(int32_t value) { return vec_splat16((uint16_t)value); }

/* Copies a plane about the eye. On squares no line to a tile of the grid leaves it, so what lies
 * outside need not be marked. */
static void cut_heights(const struct horizon *horizon, const tac_heights *plane) {
    const tac_grid *grid = &plane->grid;
    const tac_set *opaque = horizon->obstacles->opaque;
    const int32_t side = 2 * horizon->radius + 1;
    const tac_pos corner = {horizon->eye.x - horizon->radius, horizon->eye.y - horizon->radius};
    uint16_t *window = horizon->window;
    for (int32_t y = 0; y < side; y++) {
        const uint8_t *row =
            heights_from(plane, (tac_pos){corner.x, clamp32(corner.y + y, 0, grid->height - 1)});
        for (int32_t x = 0; x < side; x += PATCH)
            vec_store(window + y * HORIZON_SIDE + x, vec_load_widened(row + x));
    }
    if (!opaque && !is_hex(grid->topology)) return;
    const struct view view = {.grid = grid, .opaque = opaque ? &opaque->bits : NULL};
    for (int32_t top = 0; top < side; top += PATCH) {
        for (int32_t x = 0; x < side; x += PATCH) {
            const vec stopping =
                vec_not(cut_layer(&view, CLEAR_TILES, corner.x + x, corner.y + top));
            uint16_t rows[PATCH];
            vec_store(rows, stopping);
            for (int32_t y = top; vec_any(stopping) && y < min32(top + PATCH, side); y++)
                vec_merge(window + y * HORIZON_SIDE + x,
                          vec_and(vec_from_mask16(rows[y - top]), vec_splat16(STOPS_ALL)));
        }
    }
}

/* Copies each tile of every wedge from the window into its lane of `top`. */
ALWAYS_INLINE void gather_wedges(const struct horizon *horizon, bool hexes) {
    const tac_topology topology = horizon->obstacles->heights->grid.topology;
    const uint16_t *middle = horizon->window + horizon->radius * (HORIZON_SIDE + 1);
    /* Where each lying line of hexes passes the eye, and how its places follow each other. */
    int16_t lines[2 * HORIZON_RADIUS + 1];
    const ptrdiff_t along = hexes && !shifts_rows(topology) ? HORIZON_SIDE : 1;
    for (int32_t line = -horizon->radius; hexes && line <= horizon->radius; line++) {
        const tac_pos by = stored_offset(topology, is_shifted(topology, horizon->eye),
                                         lying(topology, (tac_pos){0, line}));
        lines[HORIZON_RADIUS + line] = (int16_t)(by.y * HORIZON_SIDE + by.x);
    }
    const struct horizon_tile *tile = horizon->tree->tiles;
    struct horizon_lanes *lanes = horizon->tiles;
    for (int32_t left = horizon->tree->within[horizon->radius].tiles; left;
         left--, tile++, lanes++) {
        const int32_t depth = tile->depth, column = tile->column;
        UNROLL
        for (int32_t lane = 0; lane < wedge_count(hexes); lane++) {
            const tac_pos by = wedge_offset(nth_wedge(hexes, lane), depth, column);
            lanes->top[lane] = hexes ? middle[lines[HORIZON_RADIUS + by.y] + by.x * along]
                                     : middle[(ptrdiff_t)by.y * HORIZON_SIDE + by.x];
        }
    }
}

NEVER_INLINE void gather_heights(const struct horizon *horizon, const tac_heights *plane) {
    cut_heights(horizon, plane);
    if (is_hex(plane->grid.topology)) gather_wedges(horizon, true);
    else gather_wedges(horizon, false);
}

/* The level rule is the slope rule with every depth 1, and each target moved to the highest top
 * that does not hide it. */
static void measure_tiles(const struct horizon *horizon) {
    const struct obstacles *obstacles = horizon->obstacles;
    const bool backward = obstacles->backward, by_level = obstacles->by_level;
    const int32_t count = horizon->tree->within[horizon->radius].tiles,
                  eye = height_at(obstacles->heights, horizon->eye) +
                        (backward ? obstacles->target_height : obstacles->eye_height),
                  lift = backward ? obstacles->eye_height : obstacles->target_height;
    const vec byte = vec_splat16(TAC_MAX_HEIGHT), to_target = signed_lanes(lift - eye),
              to_top = signed_lanes(-eye), least = signed_lanes(backward ? -1 : 0);
    struct horizon_lanes *const tiles = horizon->tiles;
    gather_heights(horizon, obstacles->heights);
    for (int32_t i = 0; i < count; i++) {
        vec target = vec_add16(vec_and(vec_load(tiles[i].top), byte), to_target);
        if (by_level) {
            target = vec_add16(target, signed_lanes(backward ? 0 : -1));
            target = vec_select(vec_top16(target), least, target);
        }
        vec_store(tiles[i].target, target);
        vec_store(tiles[i].depth, vec_splat16(by_level ? 1 : horizon->tree->tiles[i].depth));
    }
    if (obstacles->tops != obstacles->heights) gather_heights(horizon, obstacles->tops);
    for (int32_t i = 0; i < count; i++) {
        const vec top = vec_load(tiles[i].top);
        vec_store(tiles[i].top,
                  vec_select(vec_top16(top), signed_lanes(OVER_ALL), vec_add16(top, to_top)));
    }
}

/* Negative where something at a rise and a depth is below a horizon. */
ALWAYS_INLINE vec clearance(const struct horizon_slope *horizon, vec rise, vec depth) {
    return vec_sub16(vec_mul16(rise, vec_load(horizon->run)),
                     vec_mul16(depth, vec_load(horizon->rise)));
}

static void raise_horizons(const struct horizon *horizon) {
    const struct horizon_node *nodes = horizon->tree->nodes;
    const struct horizon_lanes *tiles = horizon->tiles;
    struct horizon_slope *slopes = horizon->nodes;
    vec_store(slopes->rise, signed_lanes(UNDER_ALL));
    vec_store(slopes->run, vec_splat16(1));
    for (ptrdiff_t i = 1, count = horizon->tree->within[horizon->radius].nodes; i < count; i++) {
        const struct horizon_slope *before = slopes + nodes[i].parent;
        const vec top = vec_load(tiles[nodes[i].tile].top),
                  depth = vec_load(tiles[nodes[i].tile].depth),
                  is_below = vec_top16(clearance(before, top, depth)),
                  rise = vec_select(is_below, vec_load(before->rise), top),
                  run = vec_max16(vec_load(before->run), vec_without(depth, is_below));
        vec_store(slopes[i].rise, rise);
        vec_store(slopes[i].run, run);
    }
}

static void see_targets(const struct horizon *horizon) {
    const struct horizon_tree *tree = horizon->tree;
    const struct horizon_lanes *tiles = horizon->tiles;
    const struct horizon_slope *slopes = horizon->nodes;
    uint16_t(*seen)[2][PATCH] = horizon->seen;
    for (int32_t depth = 1; depth <= horizon->radius; depth++) {
        vec_store(seen[depth][0], vec_zero());
        vec_store(seen[depth][1], vec_zero());
    }
    for (ptrdiff_t i = 0, count = tree->within[horizon->radius].targets; i < count; i++) {
        const struct horizon_target target = tree->targets[i];
        const struct horizon_tile tile = tree->tiles[target.tile];
        const vec rise = vec_load(tiles[target.tile].target),
                  depth = vec_load(tiles[target.tile].depth),
                  hidden = vec_top16(vec_and(clearance(slopes + target.lines[0], rise, depth),
                                             clearance(slopes + target.lines[1], rise, depth)));
        vec_merge(seen[tile.depth][tile.column / PATCH],
                  vec_without(vec_load(tree->column_bits[tile.column % PATCH]), hidden));
    }
}

/* One wedge's targets at a depth, in a word that has the eye's place at bit HORIZON_RADIUS. */
ALWAYS_INLINE uint64_t places_seen(const struct horizon *horizon, bool hexes, int32_t lane,
                                   int32_t depth) {
    const struct wedge wedge = nth_wedge(hexes, lane);
    const uint64_t near = horizon->seen[depth][0][lane], far = horizon->seen[depth][1][lane],
                   places = wedge.side > 0 ? (near | far << PATCH) << HORIZON_RADIUS
                                           : near << PATCH | far;
    return wedge.lean > 0 ? places << depth : wedge.lean < 0 ? places >> depth : places;
}

/* An axis has four wedges. */
ALWAYS_INLINE void list_rows(const struct horizon *horizon, bool hexes, enum axis axis) {
    const int32_t radius = horizon->radius, lane = 4 * (int32_t)axis;
    uint64_t *middle = horizon->rows + radius;
    *middle = (uint64_t)1 << radius;
    for (int32_t depth = 1; depth <= radius; depth++) {
        UNROLL
        for (int32_t i = lane; i < lane + 4; i += 2)
            middle[nth_wedge(hexes, i).way * depth] = (places_seen(horizon, hexes, i, depth) |
                                                       places_seen(horizon, hexes, i + 1, depth)) >>
                                                      (HORIZON_RADIUS - radius);
    }
}

static void add_axis(const struct horizon *horizon, enum axis axis, tac_set *visible) {
    const tac_topology topology = visible->grid.topology;
    const int32_t side = 2 * horizon->radius + 1;
    const struct spot eye = spot_of(topology, axis, horizon->eye);
    if (is_hex(topology)) list_rows(horizon, true, axis);
    else list_rows(horizon, false, axis);
    for (int32_t line = 0; line < side; line += PATCH) {
        vec patches[4];
        patches_from_rows(patches, horizon->rows + line);
        for (int32_t place = 0; place < side; place += PATCH) {
            const vec patch = patches[place / PATCH];
            const struct spot spot = {eye.line - horizon->radius + line,
                                      eye.place - horizon->radius + place};
            struct box ignored = NO_BOX;
            if (is_hex(topology)) add_hexes(visible, axis, spot, patch, &ignored);
            else if (axis == AXIS_Y) add_patch(visible, spot.place, spot.line, patch);
            else add_patch(visible, spot.line, spot.place, patch_transposed(patch));
        }
    }
}

void TIERED(scan_horizon)(const struct horizon *horizon, tac_set *visible) {
    for (int32_t row = 0; row < HORIZON_SIDE; row += VEC_ROWS)
        vec_store(horizon->rows + row, vec_zero());
    measure_tiles(horizon);
    raise_horizons(horizon);
    see_targets(horizon);
    for (int32_t axis = 0; axis < wedge_count(is_hex(visible->grid.topology)) / 4; axis++)
        add_axis(horizon, (enum axis)axis, visible);
}
