#include "stencil.h"

static struct line draw_line(const struct board *board, tac_pos from, tac_pos to, int halves) {
    tac_pos tiles[LONGEST_LINE + 1];
    uint32_t count;
    must(tac_line(board->topology, from, to, halves, tiles, LONGEST_LINE + 1, &count));
    struct line line = {.length = (int)count - 1};
    for (int i = 0; i < line.length; i++) line.offsets[i] = board_offset(board, from, tiles[i + 1]);
    return line;
}

/* Returns the number of offsets. `lines` is optional. */
static int list_offsets(const struct board *board, tac_pos origin, tac_range range, uint32_t flags,
                        int *offsets, struct line *lines) {
    const int radius = (int)range.max;
    int count = 0;
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            const tac_pos to = {origin.x + dx, origin.y + dy};
            const uint32_t distance = (uint32_t)tac_distance(board->topology, origin, to);
            const bool own = !distance && !(flags & TAC_SHAPE_OMIT_OWN_TILES);
            if (!own && (distance < range.min || distance > range.max)) continue;
            for (int halves = 0; lines && halves < 2; halves++)
                lines[2 * count + halves] = draw_line(board, origin, to, halves);
            offsets[count++] = board_offset(board, origin, to);
        }
    return count;
}

static struct stencil create(struct workload *work, const struct board *board, tac_range range,
                             uint32_t flags, bool with_lines) {
    const size_t box = (2 * (size_t)range.max + 1) * (2 * (size_t)range.max + 1);
    struct stencil stencil = {0};
    for (int parity = 0; parity < 2; parity++) {
        stencil.offsets[parity] = workload_memory(work, box, sizeof(int));
        if (with_lines) stencil.lines[parity] = workload_memory(work, 2 * box, sizeof(struct line));
        stencil.count = list_offsets(board, (tac_pos){parity, parity}, range, flags,
                                     stencil.offsets[parity], stencil.lines[parity]);
    }
    return stencil;
}

struct stencil stencil_create(struct workload *work, const struct board *board, tac_range range,
                              uint32_t flags) {
    return create(work, board, range, flags, false);
}

struct stencil stencil_with_lines(struct workload *work, const struct board *board, tac_range range,
                                  uint32_t flags) {
    return create(work, board, range, flags, true);
}
