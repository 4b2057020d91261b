/* Sets to and from lines of runs. */
#include "grid/runs.h"

/* Four rows of a strip, each tile replaced by the one `by` columns to its left. */
static inline uint64_t tiles_to_the_left(uint64_t rows, uint64_t left_rows, int32_t by) {
    const uint64_t first_columns = low_bits(by) * UINT64_C(0x0001000100010001);
    return (rows << by & ~first_columns) | (left_rows >> (PATCH - by) & first_columns);
}

/* Lists the tiles that differ from the one before in their line, strip by strip, and so from left
 * to right within a line. Stops soon after `most`, for which `edges` has 64 entries to spare. */
ALWAYS_INLINE uint32_t find_edges(const tac_set *set, int32_t spacing, uint32_t most,
                                  uint32_t *edges) {
    const struct box box = set->box;
    uint32_t count = 0;
    for (int32_t x = box.x0 & ~15; x < box.x1 + spacing; x += PATCH) {
        const uint16_t *strip = bitmap_row(set->bits, x, 0), *left = strip - set->bits.pitch;
        for (int32_t y = box.y0; y < box.y1; y += 4) {
            const uint64_t rows = load_word(strip + y);
            uint64_t changes = rows ^ tiles_to_the_left(rows, load_word(left + y), spacing);
            if (!UNLIKELY(changes)) continue;
            for (; changes; changes &= changes - 1) {
                const int32_t bit = lowest_bit(changes);
                edges[count++] = pack_tile((tac_pos){x + bit % PATCH, y + bit / PATCH});
            }
            if (count > most) return count;
        }
    }
    return count;
}

static int32_t line_of_tile(tac_topology topology, tac_pos at) {
    return splits_rows(topology) ? 2 * at.y + is_shifted(topology, at) : at.y;
}

static int32_t place_in_line(tac_topology topology, tac_pos at) {
    return shifts_rows(topology) ? 2 * at.x + is_shifted(topology, at) : at.x;
}

/* Runs are filled in by their edges, two to a run. */
static void put_run_end(struct line_run *runs, uint32_t number, int32_t place) {
    if (number % 2) runs[number / 2].end = place;
    else runs[number / 2].start = place;
}

/* A counting sort; `next` is scratch for each line. The outside of a set has the same edges, and
 * one more far off at either end of each line. */
static void sort_edges(tac_topology topology, const uint32_t *edges, uint32_t count, uint32_t *next,
                       const struct lines *lines) {
    const int32_t line_count = lines->end - lines->first;
    memset(next, 0, (size_t)line_count * sizeof *next);
    for (uint32_t i = 0; i < count; i++)
        next[line_of_tile(topology, unpack_tile(edges[i])) - lines->first]++;
    uint32_t used = 0;
    for (int32_t line = 0; line < line_count; line++) {
        const uint32_t own = next[line];
        ASSERT(own % 2 == 0);
        if (lines->outside) put_run_end(lines->runs, used++, -FAR_OFF);
        next[line] = used;
        used += own;
        if (lines->outside) put_run_end(lines->runs, used++, FAR_OFF);
        put_run_end(lines->runs, used++, END_OF_LINE);
        put_run_end(lines->runs, used++, END_OF_LINE);
    }
    for (uint32_t i = 0; i < count; i++) {
        const tac_pos at = unpack_tile(edges[i]);
        put_run_end(lines->runs, next[line_of_tile(topology, at) - lines->first]++,
                    place_in_line(topology, at));
    }
}

int32_t tac__read_lines(tac_context *context, const tac_set *set, uint32_t most_edges,
                        struct lines *lines) {
    ASSERT(!box_is_empty(set->box));
    const int32_t per_row = lines_per_row(set->grid.topology);
    const struct box box = box_grow(set->box, 0, lines->outside);
    const size_t line_count = (size_t)box_height(box) * (size_t)per_row, room = most_edges + 64;
    TRY(RESERVE_POOL(context, run_edges, line_count + room));
    uint32_t *next = context->pools.run_edges.items, *edges = next + line_count;
    const uint32_t count = per_row == 1 ? find_edges(set, 1, most_edges, edges)
                                        : find_edges(set, 2, most_edges, edges);
    ASSERT(count <= room);
    if (count > most_edges) return 0;
    lines->first = box.y0 * per_row;
    lines->end = box.y1 * per_row;
    lines->run_count = count / 2 + (lines->outside ? line_count : 0);
    TRY(reserve_lines(context, 0, lines));
    sort_edges(set->grid.topology, edges, count, next, lines);
    return 1;
}

/* While a set is being painted, each strip holds how it differs from the strip to its left. This
 * then flips the given columns from a tile to the end of its row. */
static inline void flip_rest_of_row(struct bitmap bits, int32_t x, int32_t y, uint32_t columns) {
    uint16_t *row = bitmap_row(bits, x, y);
    const uint32_t from_x = 0xFFFFU << (x & 15);
    row[0] ^= (uint16_t)(columns & from_x);
    row[bits.pitch] ^= (uint16_t)(columns & ~from_x);
}

/* A patch's rows at a time, which compilers vectorise. Those past the end are zero in both. */
static void undo_differences(uint16_t *restrict strip, const uint16_t *restrict left,
                             int32_t rows) {
    for (const uint16_t *end = left + rows; left < end; strip += PATCH, left += PATCH)
        for (int32_t y = 0; y < PATCH; y++) strip[y] ^= left[y];
}

void tac__paint_lines(const struct lines *lines, tac_set *set) {
    const bool gaps = lines->outside;
    const tac_topology topology = set->grid.topology;
    const int32_t halves = shifts_rows(topology), splits = splits_rows(topology),
                  width = set->grid.width;
    const struct line_run *run = lines->runs;
    const struct bitmap bits = set->bits;
    struct box box = NO_BOX;
    set_clear(set);
    for (int32_t line = lines->first; line < lines->end; line++, run++) {
        const int32_t y = line >> splits;
        const uint32_t columns = splits ? 0x5555U << ((line ^ topology) & 1) : 0xFFFFU;
        for (; run->start != END_OF_LINE; run++) {
            if (gaps && run[1].start == END_OF_LINE) continue;
            const int32_t x0 = max32((gaps ? run->end : run->start) >> halves, 0),
                          x1 = min32((gaps ? run[1].start : run->end) >> halves, width);
            if (x0 >= x1) continue;
            ASSERT(y >= 0 && y < set->grid.height);
            flip_rest_of_row(bits, x0, y, columns);
            flip_rest_of_row(bits, x1, y, columns);
            box = (struct box){min32(box.x0, x0), min32(box.y0, y), max32(box.x1, x1), y + 1};
        }
    }
    for (int32_t x = box.x0 & ~15; x <= box.x1; x += PATCH)
        undo_differences(bitmap_row(set->bits, x + PATCH, box.y0), bitmap_row(set->bits, x, box.y0),
                         box_height(box));
    set->box = box;
}
