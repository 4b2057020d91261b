/* The trees and the memory of views over heights. */
#include "sight/horizon.h"
#include "grid/line.h"

/* Entries are numbered from 1 here, so that 0 is none. */
struct horizon_builder {
    struct horizon_counts count;
    uint16_t tile_at[HORIZON_RADIUS + 1][HORIZON_RADIUS + 1];
    uint16_t children[HORIZON_NODES][2]; /* straight on, and one column across */
};

static uint16_t horizon_tile_at(struct horizon_tree *tree, struct horizon_builder *builder,
                                int32_t depth, int32_t column) {
    uint16_t *entry = &builder->tile_at[depth][column];
    if (!*entry) {
        tree->tiles[builder->count.tiles++] =
            (struct horizon_tile){(uint8_t)depth, (uint8_t)column};
        *entry = (uint16_t)builder->count.tiles;
    }
    return (uint16_t)(*entry - 1);
}

static void add_horizon_target(struct horizon_tree *tree, struct horizon_builder *builder,
                               int32_t out, int32_t across) {
    struct horizon_target target = {.tile = horizon_tile_at(tree, builder, out, across)};
    for (int32_t halves = 0; halves < 2; halves++) {
        uint16_t *node = &target.lines[halves];
        for (int32_t depth = 1, column = 0; depth < out; depth++) {
            const int32_t turn = column_of_line(out, across, halves, depth) - column;
            uint16_t *child = &builder->children[*node][turn];
            column += turn;
            if (!*child) {
                ASSERT(builder->count.nodes < HORIZON_NODES);
                *child = (uint16_t)builder->count.nodes++;
                tree->nodes[*child] =
                    (struct horizon_node){*node, horizon_tile_at(tree, builder, depth, column)};
            }
            *node = *child;
        }
    }
    tree->targets[builder->count.targets++] = target;
}

static void grow_horizon_tree(struct horizon_tree *tree, struct horizon_builder *builder,
                              bool hexes, enum outline outline) {
    memset(tree, 0, sizeof *tree);
    memset(builder, 0, sizeof *builder);
    for (int32_t column = 0; column < PATCH; column++)
        for (int32_t lane = 0; lane < wedge_count(hexes); lane++)
            tree->column_bits[column][lane] =
                column_bit(nth_wedge(hexes, lane).side > 0 ? column : ~column);
    builder->count.nodes = 1;
    for (int32_t radius = 0; radius <= HORIZON_RADIUS; radius++) {
        for (int32_t out = 1; out <= radius; out++)
            for (int32_t across = 0; across <= (hexes ? out / 2 : out); across++)
                if (within_outline(outline, radius, out, across) &&
                    !within_outline(outline, radius - 1, out, across))
                    add_horizon_target(tree, builder, out, across);
        tree->within[radius] = builder->count;
    }
}

static tac_status find_horizon_tree(tac_context *context, bool hexes, enum outline outline,
                                    const struct horizon_tree **tree) {
    const size_t which = hexes ? OUTLINES : outline;
    if (UNLIKELY(!context->pools.horizon_trees[which].items)) {
        TRY(RESERVE_POOL(context, workspace, sizeof(struct horizon_builder)));
        TRY(RESERVE_POOL(context, horizon_trees[which], 1));
        grow_horizon_tree(context->pools.horizon_trees[which].items,
                          context->pools.workspace.buffer.data, hexes, outline);
    }
    *tree = context->pools.horizon_trees[which].items;
    return TAC_OK;
}

static size_t carve_horizon(struct horizon *horizon, void *memory) {
    const struct horizon_counts count = horizon->tree->within[horizon->radius];
    struct carver carver = {memory, 0};
    horizon->window =
        carve(&carver, (2 * (size_t)horizon->radius + 1) * HORIZON_SIDE, sizeof *horizon->window);
    horizon->tiles = carve(&carver, (size_t)count.tiles, sizeof *horizon->tiles);
    horizon->nodes = carve(&carver, (size_t)count.nodes, sizeof *horizon->nodes);
    horizon->seen = carve(&carver, (size_t)horizon->radius + 1, sizeof *horizon->seen);
    horizon->rows = carve(&carver, HORIZON_SIDE, sizeof *horizon->rows);
    return carver.used;
}

int32_t tac__horizon_radius(const tac_grid *grid, tac_pos eye, int32_t radius,
                            enum outline *outline) {
    if (radius <= HORIZON_RADIUS || grid->wraps) return radius;
    int32_t longest = 0;
    for (int32_t i = 0; i < 4; i++) {
        const tac_pos corner = {i % 2 * (grid->width - 1), i / 2 * (grid->height - 1)};
        const int32_t out = line_length(grid->topology, eye, corner),
                      across = min32(abs32(corner.x - eye.x), abs32(corner.y - eye.y));
        if (!within_outline(*outline, radius, out, across)) return radius;
        longest = max32(longest, out);
    }
    *outline = OUTLINE_WHOLE;
    /* The hex beside a corner may stick out past it. */
    return min32(longest + is_hex(grid->topology), radius);
}

tac_status tac__view_over_heights(tac_context *context, const struct obstacles *obstacles,
                                  enum outline outline, tac_pos eye, int32_t radius,
                                  tac_set *visible) {
    const tac_grid *grid = &visible->grid;
    struct horizon horizon = {.obstacles = obstacles, .eye = eye, .radius = radius};
    TRY(find_horizon_tree(context, is_hex(grid->topology), outline, &horizon.tree));
    const size_t size = carve_horizon(&horizon, NULL);
    TRY(RESERVE_POOL(context, workspace, size));
    carve_horizon(&horizon, context->pools.workspace.items);
    visible->box = box_join(visible->box, box_clip(box_grow(tile_box(eye), radius, radius), grid));
    ON_TIER(context->tier, scan_horizon)(&horizon, visible);
    UNPOISON(context->pools.workspace.items, size);
    return TAC_OK;
}
