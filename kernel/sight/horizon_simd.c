/* A view over heights. Lanes are signed, and a comparison is the sign of a difference. */
#include "sight/horizon.h"
#include "sight/sector.h"
#include "simd/cells.h"

/* No target is as far above the eye as the first, or further below it than the second. */
enum { OVER_ALL = 2 * TAC_MAX_HEIGHT + 1, UNDER_ALL = -2 * TAC_MAX_HEIGHT };

/* In the window: a tile that stops every line. */
enum { STOPS_ALL = 0x8000 };

ALWAYS_INLINE vec signed_lanes(int32_t value) { return vec_splat16((uint16_t)value); }

/* The tiles, of 16 in a row, that are on the grid and not opaque. */
static uint32_t clear_in_row(const tac_grid *grid, const tac_set *opaque, tac_pos first) {
    const uint32_t inside =
        on_grid(grid, (tac_pos){0, first.y}) ? columns_between(first.x, 0, grid->width) : 0;
    return inside && opaque ? inside & ~bitmap_row_from(opaque->bits, first.x, first.y) : inside;
}

struct height_rows {
    const uint8_t *cells;
    const tac_grid *grid;
    const tac_set *opaque;
    int32_t width, last_row;
    bool marks; /* the tiles that stop every line */
};

ALWAYS_INLINE vec cut_height_row(const struct height_rows *rows, int32_t x, int32_t y) {
    const vec heights = vec_load_widened(
        rows->cells + (ptrdiff_t)min32(max32(y, 0), rows->last_row) * rows->width + x);
    if (!rows->marks) return heights;
    return vec_or(heights, vec_without(vec_splat16(STOPS_ALL),
                                       vec_from_mask16(clear_in_row(rows->grid, rows->opaque,
                                                                    (tac_pos){x, y}))));
}

/* Copies a plane about the eye. On squares no line to a tile of the grid leaves it, so what lies
 * outside need not be marked. */
ALWAYS_INLINE void cut_window(const struct horizon *horizon, bool hexes, const tac_heights *plane) {
    const tac_set *opaque = horizon->obstacles->opaque;
    const struct height_rows rows = {heights_from(plane, (tac_pos){0, 0}),
                                     &plane->grid,
                                     opaque,
                                     plane->grid.width,
                                     plane->grid.height - 1,
                                     hexes || opaque};
    const int32_t radius = horizon->radius, left = horizon->eye.x - radius, middle = horizon->eye.y;
    struct horizon_memory *memory = horizon->memory;
    for (int32_t x = 0; x <= 2 * radius; x += PATCH) {
        for (int32_t y = 0; y <= radius; y++) {
            const vec above = cut_height_row(&rows, left + x, middle - y),
                      below = cut_height_row(&rows, left + x, middle + y);
            if (hexes) {
                vec_store(&memory->window.hexes[radius - y][x], above);
                vec_store(&memory->window.hexes[radius + y][x], below);
            } else {
                vec_store_joined(&memory->window.squares[y][x], above, below);
            }
        }
    }
}

/* These two copy each tile of every fan from a plane into its lane of `top`. */
NEVER_INLINE void gather_squares(const struct horizon *horizon, const tac_heights *plane) {
    cut_window(horizon, false, plane);
    const int32_t *middle = &horizon->memory->window.squares[0][horizon->radius];
    const struct horizon_tile *tile = horizon->tree->tiles;
    struct horizon_lanes *lanes = horizon->memory->tiles;
    for (int32_t left = horizon->tree->within[horizon->radius].tiles; left;
         left--, tile++, lanes++) {
        const int32_t depth = tile->depth, column = tile->column;
        UNROLL
        for (int32_t lane = 0; lane < fan_count(false); lane += 2) {
            const tac_pos by = wedge_offset(nth_fan(false, lane), depth, column);
            memcpy(lanes->top + lane, middle - (ptrdiff_t)by.y * HORIZON_SIDE + by.x,
                   sizeof *middle);
        }
    }
}

NEVER_INLINE void gather_hexes(const struct horizon *horizon, const tac_heights *plane) {
    cut_window(horizon, true, plane);
    const tac_topology topology = plane->grid.topology;
    const int32_t radius = horizon->radius;
    const uint16_t *middle =
        (const uint16_t *)&horizon->memory->window + radius * (HORIZON_SIDE + 1);
    /* Where each lying line passes the eye, and how its places follow each other. */
    int16_t lines[2 * HORIZON_RADIUS + 1] = {0};
    const ptrdiff_t along = shifts_rows(topology) ? 1 : HORIZON_SIDE;
    for (int32_t line = -radius; line <= radius; line++) {
        const tac_pos by = stored_offset(topology, is_shifted(topology, horizon->eye),
                                         lying(topology, (tac_pos){0, line}));
        lines[HORIZON_RADIUS + line] = (int16_t)(by.y * HORIZON_SIDE + by.x);
    }
    const struct horizon_tile *tile = horizon->tree->tiles;
    struct horizon_lanes *lanes = horizon->memory->tiles;
    for (int32_t left = horizon->tree->within[radius].tiles; left; left--, tile++, lanes++) {
        const int32_t depth = tile->depth, column = tile->column;
        UNROLL
        for (int32_t lane = 0; lane < fan_count(true); lane++) {
            const tac_pos by = wedge_offset(nth_fan(true, lane), depth, column);
            lanes->top[lane] = middle[lines[HORIZON_RADIUS + by.y] + by.x * along];
        }
    }
}

ALWAYS_INLINE vec rise_of_top(vec top, vec less_eye) {
    return vec_select(vec_top16(top), signed_lanes(OVER_ALL), vec_add16(top, less_eye));
}

/* The level rule is the slope rule with every depth 1, and each target moved to the highest top
 * that does not hide it. */
static void measure_tiles(const struct horizon *horizon, bool hexes) {
    const struct obstacles *obstacles = horizon->obstacles;
    const bool backward = obstacles->backward;
    const int32_t eye = height_at(obstacles->heights, horizon->eye) +
                        (backward ? obstacles->target_height : obstacles->eye_height),
                  lift = (backward ? obstacles->eye_height : obstacles->target_height) -
                         (obstacles->by_level && !backward);
    const vec byte = vec_splat16(TAC_MAX_HEIGHT), to_target = signed_lanes(lift - eye),
              less_eye = signed_lanes(-eye), least = signed_lanes(backward ? -1 : 0);
    struct horizon_lanes *const first = horizon->memory->tiles,
                                *const end = first + horizon->tree->within[horizon->radius].tiles;
    (hexes ? gather_hexes : gather_squares)(horizon, obstacles->heights);
    for (struct horizon_lanes *tile = first; tile < end; tile++) {
        const vec ground = vec_load(tile->top);
        vec_store(tile->target, vec_add16(vec_and(ground, byte), to_target));
        vec_store(tile->top, rise_of_top(ground, less_eye));
    }
    for (struct horizon_lanes *tile = first; obstacles->by_level && tile < end; tile++) {
        const vec target = vec_load(tile->target);
        vec_store(tile->target, vec_select(vec_top16(target), least, target));
    }
    if (obstacles->tops == obstacles->heights) return;
    (hexes ? gather_hexes : gather_squares)(horizon, obstacles->tops);
    for (struct horizon_lanes *tile = first; tile < end; tile++)
        vec_store(tile->top, rise_of_top(vec_load(tile->top), less_eye));
}

/* Negative where something at a rise and a depth is below a horizon. */
ALWAYS_INLINE vec clearance(const struct horizon_slope *horizon, vec rise, vec depth) {
    return vec_sub16(vec_mul16(rise, vec_load(horizon->run)),
                     vec_mul16(depth, vec_load(horizon->rise)));
}

/* Each depth in every lane, as the rule counts it. */
struct depth_lanes {
    const uint16_t *first;
    size_t stride;
};

static struct depth_lanes depths_of(const struct horizon *horizon) {
    const bool by_level = horizon->obstacles->by_level;
    return (struct depth_lanes){horizon->tree->depths[by_level], by_level ? 0 : PATCH};
}

static void raise_horizons(const struct horizon *horizon) {
    const struct horizon_node *node = horizon->tree->nodes,
                              *const end = node + horizon->tree->within[horizon->radius].nodes;
    const struct horizon_lanes *tiles = horizon->memory->tiles;
    const struct depth_lanes depths = depths_of(horizon);
    struct horizon_slope *const slopes = horizon->memory->nodes, *own = slopes;
    vec_store(slopes->rise, signed_lanes(UNDER_ALL));
    vec_store(slopes->run, vec_splat16(1));
    for (node++, own++; node < end; node++, own++) {
        const struct horizon_slope *before = slopes + node->parent;
        const vec top = vec_load(tiles[node->tile].top),
                  depth = vec_load(depths.first + node->depth * depths.stride),
                  is_below = vec_top16(clearance(before, top, depth)),
                  rise = vec_select(is_below, vec_load(before->rise), top),
                  run = vec_max16(vec_load(before->run), vec_without(depth, is_below));
        vec_store(own->rise, rise);
        vec_store(own->run, run);
    }
}

static void see_targets(const struct horizon *horizon, bool hexes) {
    const struct horizon_tree *tree = horizon->tree;
    struct horizon_memory *memory = horizon->memory;
    const struct depth_lanes depths = depths_of(horizon);
    const int32_t radius = horizon->radius;
    for (int32_t depth = 1; depth <= radius; depth++) vec_store(memory->seen[depth], vec_zero());
    const uint16_t(*column_bits)[PATCH] = tree->column_bits[hexes];
    for (const struct horizon_target *target = tree->targets,
                                     *end = target + tree->within[radius].targets;
         target < end; target++) {
        const vec rise = vec_load(memory->tiles[target->tile].target),
                  depth = vec_load(depths.first + target->at.depth * depths.stride),
                  hidden =
                      vec_top16(vec_and(clearance(memory->nodes + target->lines[0], rise, depth),
                                        clearance(memory->nodes + target->lines[1], rise, depth)));
        vec_merge(memory->seen[target->at.depth],
                  vec_without(vec_load(column_bits[target->at.column]), hidden));
    }
}

/* One fan's targets at a depth, in a word that has the eye's place at bit HORIZON_RADIUS. */
ALWAYS_INLINE uint64_t places_seen(struct wedge fan, uint64_t columns, int32_t depth) {
    const uint64_t places = columns << (fan.side > 0 ? HORIZON_RADIUS : HORIZON_RADIUS + 1 - PATCH);
    return fan.lean > 0 ? places << depth : fan.lean < 0 ? places >> depth : places;
}

/* Lines and places count from the corner of the window. */
ALWAYS_INLINE void list_rows(const struct horizon *horizon, bool hexes) {
    const int32_t radius = horizon->radius, axes = hexes ? 3 : 2;
    const uint8_t *widths = horizon->tree->widths[radius];
    struct horizon_memory *memory = horizon->memory;
    for (int32_t axis = 0; axis < axes; axis++) {
        memory->rows[axis][radius] = (uint64_t)1 << radius;
        for (int32_t row = 1; row < PATCH; row += VEC_ROWS)
            vec_store(memory->rows[axis] + 2 * radius + row, vec_zero());
    }
    for (int32_t depth = 1; depth <= radius; depth++) {
        const uint64_t outline = low_bits(2 * widths[depth] + 1)
                                 << (HORIZON_RADIUS - widths[depth]);
        uint64_t lines[2 * (AXIS_SUM + 1)] = {0};
        UNROLL
        for (int32_t lane = 0; lane < fan_count(hexes); lane++) {
            const struct wedge fan = nth_fan(hexes, lane);
            lines[2 * fan.axis + (fan.way > 0)] |=
                places_seen(fan, memory->seen[depth][lane], depth);
        }
        UNROLL
        for (int32_t i = 0; i < 2 * axes; i++)
            memory->rows[i / 2][radius + (i % 2 ? depth : -depth)] =
                (lines[i] & outline) >> (HORIZON_RADIUS - radius);
    }
}

/* The window as patches, in the lines and places of one axis. */
struct axis_patches {
    vec at[HORIZON_SIDE / PATCH][HORIZON_SIDE / PATCH];
};

NEVER_INLINE void cut_axis(const struct horizon *horizon, enum axis axis,
                           struct axis_patches *patches) {
    for (int32_t line = 0; line <= 2 * horizon->radius; line += PATCH)
        patches_from_rows(patches->at[line / PATCH], horizon->memory->rows[axis] + line);
}

static void add_seen_squares(const struct horizon *horizon, tac_set *visible) {
    const int32_t radius = horizon->radius, count = patches_for(2 * radius + 1);
    struct axis_patches rows, columns;
    list_rows(horizon, false);
    cut_axis(horizon, AXIS_Y, &rows);
    cut_axis(horizon, AXIS_X, &columns);
    for (int32_t y = 0; y < count; y++)
        for (int32_t x = 0; x < count; x++)
            add_patch(visible, horizon->eye.x - radius + x * PATCH,
                      horizon->eye.y - radius + y * PATCH,
                      vec_or(rows.at[y][x], patch_transposed(columns.at[x][y])));
}

static void add_seen_hexes(const struct horizon *horizon, tac_set *visible) {
    const int32_t radius = horizon->radius, count = patches_for(2 * radius + 1);
    list_rows(horizon, true);
    for (enum axis axis = AXIS_Y; axis <= AXIS_SUM; axis++) {
        const struct spot eye = spot_of(visible->grid.topology, axis, horizon->eye);
        struct axis_patches patches;
        struct box ignored = NO_BOX;
        cut_axis(horizon, axis, &patches);
        for (int32_t line = 0; line < count; line++)
            for (int32_t place = 0; place < count; place++)
                add_hexes(visible, axis,
                          (struct spot){eye.line - radius + line * PATCH,
                                        eye.place - radius + place * PATCH},
                          patches.at[line][place], &ignored);
    }
}

void TIERED(scan_horizon)(const struct horizon *horizon, tac_set *visible) {
    const bool hexes = is_hex(visible->grid.topology);
    measure_tiles(horizon, hexes);
    raise_horizons(horizon);
    see_targets(horizon, hexes);
    if (hexes) add_seen_hexes(horizon, visible);
    else add_seen_squares(horizon, visible);
}
