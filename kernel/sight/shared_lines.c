/* Building the shared lines. In a wedge, tile (i, j) lies i steps out and j steps across. */
#include "sight/sight.h"

static void place_wedge_tile(struct shared_lines *lines, const tac_grid *grid, int32_t tile,
                             int32_t out, int32_t across) {
    for (int32_t lane = 0; lane < lines->lanes; lane++) {
        const tac_pos axial = lying(
            grid->topology, wedge_offset(nth_wedge(is_hex(grid->topology), lane), out, across));
        for (int32_t form = 0; form < 2; form++) {
            const tac_pos by = stored_offset(grid->topology, form, axial);
            lines->offsets[form][tile * lines->lanes + lane] =
                (int32_t)(by.y * terrain_stride(grid) + by.x);
            lines->places[form][tile * PATCH + lane] =
                (struct near_offset){(int8_t)by.x, (int8_t)by.y};
        }
    }
}

/* A line goes on from a node either straight out or one step across. */
struct line_tree {
    uint16_t children[WEDGE_NODES][2];
    int32_t count;
};

/* Returns the node just before the target. */
static uint16_t add_wedge_line(struct shared_lines *lines, struct line_tree *tree, int32_t out,
                               int32_t across, int32_t halves_down) {
    uint16_t node = 0;
    for (int32_t i = 1, before = 0; i < out; i++) {
        const int32_t j = column_of_line(out, across, halves_down, i);
        ASSERT(j == before || j == before + 1);
        uint16_t *child = &tree->children[node][j - before];
        if (!*child) {
            ASSERT(tree->count < WEDGE_NODES);
            *child = (uint16_t)tree->count++;
            lines->nodes[*child] =
                (struct line_node){node, (uint16_t)(lines->tiles_within[i - 1] + j)};
        }
        node = *child;
        before = j;
    }
    return node;
}

void tac__share_lines(struct shared_lines *lines, const tac_grid *grid) {
    const bool hex = is_hex(grid->topology);
    struct line_tree tree = {.count = 1};
    lines->lanes = wedge_count(hex);
    lines->tiles_within[0] = 0;
    for (int32_t out = 1, tile = 0; out <= SHARED_RADIUS; out++) {
        for (int32_t across = 0; across <= widest_in_wedge(hex, out); across++, tile++) {
            place_wedge_tile(lines, grid, tile, out, across);
            lines->targets[tile].up = add_wedge_line(lines, &tree, out, across, 0);
            lines->targets[tile].down = add_wedge_line(lines, &tree, out, across, 1);
        }
        lines->tiles_within[out] = tile;
        lines->nodes_within[out] = tree.count;
    }
}
