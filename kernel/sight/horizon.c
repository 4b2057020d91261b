/* The trees and the memory of views over heights. */
#include "sight/horizon.h"
#include "grid/line.h"

/* Entries are numbered from 1 here, so that 0 is none. */
struct horizon_builder {
    struct horizon_counts count;
    uint16_t tile_at[HORIZON_RADIUS + 1][HORIZON_COLUMNS];
    uint16_t children[HORIZON_NODES][2]; /* straight on, and one column across */
};

static uint16_t horizon_tile_at(struct horizon_tree *tree, struct horizon_builder *builder,
                                int32_t depth, int32_t column) {
    uint16_t *entry = &builder->tile_at[depth][column];
    if (!*entry) {
        ASSERT(builder->count.tiles < HORIZON_TILES);
        tree->tiles[builder->count.tiles++] =
            (struct horizon_tile){(uint8_t)depth, (uint8_t)column};
        *entry = (uint16_t)builder->count.tiles;
    }
    return (uint16_t)(*entry - 1);
}

/* Takes both lines to a target one tile further, to a depth short of its own. */
static void extend_lines(struct horizon_tree *tree, struct horizon_builder *builder,
                         struct horizon_target *target, int32_t depth) {
    const struct horizon_tile end = target->at;
    for (int32_t halves = 0; halves < 2 && depth < end.depth; halves++) {
        const int32_t column = column_of_line(end.depth, end.column, halves, depth),
                      turn = column - column_of_line(end.depth, end.column, halves, depth - 1);
        uint16_t *node = &target->lines[halves], *child = &builder->children[*node][turn];
        if (!*child) {
            ASSERT(builder->count.nodes < HORIZON_NODES);
            *child = (uint16_t)builder->count.nodes++;
            tree->nodes[*child] = (struct horizon_node){
                *node, horizon_tile_at(tree, builder, depth, column), (uint16_t)depth};
        }
        *node = *child;
    }
}

static void fill_horizon_lanes(struct horizon_tree *tree) {
    for (int32_t hexes = 0; hexes < 2; hexes++)
        for (int32_t column = 0; column < PATCH; column++)
            for (int32_t lane = 0; lane < fan_count(hexes); lane++)
                tree->column_bits[hexes][column][lane] =
                    column_bit(nth_fan(hexes, lane).side > 0 ? column : ~column);
    for (int32_t depth = 0; depth <= HORIZON_RADIUS; depth++)
        for (int32_t lane = 0; lane < PATCH; lane++) tree->depths[depth][lane] = (uint16_t)depth;
}

/* A fan beside an axis reaches at least as far as one beside a diagonal, so it decides. */
static void grow_horizon_tree(struct horizon_tree *tree, struct horizon_builder *builder,
                              enum outline outline) {
    memset(tree, 0, sizeof *tree);
    memset(builder, 0, sizeof *builder);
    fill_horizon_lanes(tree);
    builder->count.nodes = 1;
    for (int32_t radius = 0; radius <= HORIZON_RADIUS; radius++) {
        for (int32_t out = 1; out <= radius; out++) {
            for (int32_t across = 0; across <= out && within_outline(outline, radius, out, across);
                 across++) {
                tree->widths[radius][out] = (uint8_t)across;
                if (2 * across <= out && !within_outline(outline, radius - 1, out, across))
                    tree->targets[builder->count.targets++] =
                        (struct horizon_target){.tile = horizon_tile_at(tree, builder, out, across),
                                                .at = {(uint8_t)out, (uint8_t)across}};
            }
        }
        /* A depth at a time, so that few nodes wait for the one just before them. */
        for (int32_t depth = 1; depth < radius; depth++)
            for (int32_t i = tree->within[radius - 1].targets; i < builder->count.targets; i++)
                extend_lines(tree, builder, &tree->targets[i], depth);
        tree->within[radius] = builder->count;
    }
}

NEVER_INLINE tac_status make_horizon_tree(tac_context *context, enum outline outline) {
    TRY(RESERVE_POOL(context, workspace, sizeof(struct horizon_builder)));
    TRY(tac__grow(&context->allocator, &context->pools.horizon_trees[outline].buffer,
                  sizeof(struct horizon_tree)));
    grow_horizon_tree(context->pools.horizon_trees[outline].items,
                      context->pools.workspace.buffer.data, outline);
    return TAC_OK;
}

static tac_status reserve_outline(tac_context *context, enum outline outline, int32_t radius) {
    if (UNLIKELY(!context->pools.horizon_trees[outline].items))
        TRY(make_horizon_tree(context, outline));
    const size_t nodes = (size_t)context->pools.horizon_trees[outline].items->within[radius].nodes;
    return RESERVE_POOL(context, workspace,
                        sizeof(struct horizon_memory) + nodes * sizeof(struct horizon_slope));
}

tac_status tac__reserve_horizon(tac_context *context, enum outline outline, int32_t radius) {
    return radius <= HORIZON_RADIUS ? reserve_outline(context, outline, radius)
                                    : reserve_outline(context, OUTLINE_WHOLE, HORIZON_RADIUS);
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
    TRY(reserve_outline(context, outline, radius));
    const struct horizon horizon = {context->pools.horizon_trees[outline].items, obstacles, eye,
                                    radius, context->pools.workspace.buffer.data};
    visible->box = box_join(visible->box, box_clip(box_grow(tile_box(eye), radius, radius), grid));
    ON_TIER(context->tier, scan_horizon)(&horizon, visible);
    return TAC_OK;
}
