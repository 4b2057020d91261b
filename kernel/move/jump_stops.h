/* Where a straight run across ground of one cost must stop: on a wall, or where it may have to turn
 * round one. There is a plane for each straight heading, whose bit rows run along it. */
#ifndef TAC_MOVE_JUMP_STOPS_H
#define TAC_MOVE_JUMP_STOPS_H

#include "move/ground.h"

/* One bit per tile, by rows or by columns. A word may be read at up to 64 tiles outside a line. */
struct bit_lines {
    uint8_t *first;
    ptrdiff_t pitch;
};

enum { LINE_MARGIN = 8 };

static inline ptrdiff_t line_pitch(int32_t length) {
    return (ptrdiff_t)patches_for(length) * 2 + LINE_MARGIN;
}
static inline size_t lines_size(int32_t length, int32_t count) {
    return (size_t)(line_pitch(length) * (patches_for(count) * PATCH + 2) + 2 * LINE_MARGIN);
}

/* There is one more line before the first, and one after the last. */
static inline struct bit_lines lines_over(uint8_t *memory, int32_t length) {
    return (struct bit_lines){memory + LINE_MARGIN + line_pitch(length), line_pitch(length)};
}

struct jump_stops {
    struct bit_lines lines[2][2]; /* by rows or columns, then backward or onward; optional */
    int64_t turns;                /* the stops eastward and southward that are no walls */
    uint16_t *patch_turns;        /* the same for each patch, by rows */
    uint8_t *walls; /* if the grid wraps: cells without ghosts, each TAC_BLOCKED or 0 */
};

#endif
