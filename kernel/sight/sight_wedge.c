/* Building the shared lines. In a wedge, tile (i, j) lies i steps out and j steps across. */
#include "sight/sight.h"

/* On hexes a wedge is half of a sixth, and one more tile where a line rounds over its side. */
static int32_t widest_in_wedge(bool hex, int32_t out) { return hex ? (out + 1) / 2 : out; }

static void place_wedge_tile(struct wedge *wedge, const tac_grid *grid, int32_t tile, int32_t out,
                             int32_t across) {
    static const tac_pos hex_turns[6] = {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}};
    static const tac_pos square_turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const bool hex = is_hex(grid->topology);
    const tac_pos *turns = hex ? hex_turns : square_turns;
    const int32_t turn_count = wedge->lanes / 2, aside = hex ? 2 : 1;
    for (int32_t lane = 0; lane < wedge->lanes; lane++) {
        const tac_pos a = turns[lane / 2],
                      b = turns[(lane / 2 + (lane % 2 ? turn_count - aside : aside)) % turn_count];
        for (int32_t form = 0; form < 2; form++) {
            const tac_pos by =
                stored_offset(grid->topology, form,
                              (tac_pos){a.x * out + b.x * across, a.y * out + b.y * across});
            wedge->offsets[form][tile * wedge->lanes + lane] =
                (int32_t)(by.y * terrain_stride(grid) + by.x);
            wedge->places[form][tile * PATCH + lane] =
                (struct wedge_offset){(int8_t)by.x, (int8_t)by.y};
        }
    }
}

/* A line goes on from a node either straight out or one step across. */
struct line_tree {
    uint16_t children[WEDGE_NODES][2];
    int32_t count;
};

/* Returns the node just before the target. */
static uint16_t add_wedge_line(struct wedge *wedge, struct line_tree *tree, int32_t out,
                               int32_t across, int32_t halves_down) {
    uint16_t node = 0;
    for (int32_t i = 1, before = 0; i < out; i++) {
        const int32_t j = (2 * across * i + out - halves_down) / (2 * out);
        ASSERT(j == before || j == before + 1);
        uint16_t *child = &tree->children[node][j - before];
        if (!*child) {
            ASSERT(tree->count < WEDGE_NODES);
            *child = (uint16_t)tree->count++;
            wedge->nodes[*child] =
                (struct line_node){node, (uint16_t)(wedge->tiles_within[i - 1] + j)};
        }
        node = *child;
        before = j;
    }
    return node;
}

void tac__build_wedge(struct wedge *wedge, const tac_grid *grid) {
    const bool hex = is_hex(grid->topology);
    struct line_tree tree = {.count = 1};
    wedge->lanes = hex ? MOST_LANES : 8;
    wedge->tiles_within[0] = 0;
    for (int32_t out = 1, tile = 0; out <= SHARED_RADIUS; out++) {
        for (int32_t across = 0; across <= widest_in_wedge(hex, out); across++, tile++) {
            place_wedge_tile(wedge, grid, tile, out, across);
            wedge->targets[tile].up = add_wedge_line(wedge, &tree, out, across, 0);
            wedge->targets[tile].down = add_wedge_line(wedge, &tree, out, across, 1);
        }
        wedge->tiles_within[out] = tile;
        wedge->nodes_within[out] = tree.count;
    }
}
