#include "frame.h"

#include <stdlib.h>

static bool is_diamond(enum tile_layout layout) { return layout >= DIAMOND_RIGHT; }
static bool is_stacked(enum tile_layout layout) { return layout <= STACKED_OFFSET; }

struct lattice lattice_of(enum tile_shape shape, enum tile_layout layout, bool vertical) {
    if (shape == SQUARE) return (struct lattice){SQUARE, STACKED, false};
    if (shape == ISOMETRIC) return (struct lattice){shape, layout, vertical && is_stacked(layout)};
    return (struct lattice){HEXAGON, layout, vertical};
}

struct lattice lattice_of_topology(tac_topology topology) {
    const bool even = topology == TAC_HEX_EVEN_Q || topology == TAC_HEX_EVEN_R;
    return lattice_of(topology <= TAC_SQUARE8 ? SQUARE : HEXAGON, even ? STACKED_OFFSET : STACKED,
                      topology <= TAC_HEX_EVEN_Q);
}

bool lattices_equal(struct lattice a, struct lattice b) {
    return a.shape == b.shape && a.layout == b.layout && a.vertical == b.vertical;
}

static enum tile_layout stored_layout(struct lattice lattice) {
    if (lattice.shape == ISOMETRIC)
        return is_diamond(lattice.layout) ? lattice.layout : DIAMOND_DOWN;
    return is_stacked(lattice.layout) ? lattice.layout : STACKED;
}

bool lattice_needs_padding(struct lattice lattice) {
    return stored_layout(lattice) != lattice.layout;
}

/* The centre of a cell on the screen, in steps such that x + y is even. */
static tac_pos to_screen(enum tile_layout layout, bool vertical, tac_pos cell) {
    const int32_t x = cell.x, y = cell.y, side = layout == STACKED ? 1 : -1;
    switch (layout) {
    case STAIRS_RIGHT: return (tac_pos){2 * x + y, y};
    case STAIRS_DOWN: return (tac_pos){x, 2 * y + x};
    case DIAMOND_RIGHT: return (tac_pos){x + y, y - x};
    case DIAMOND_DOWN: return (tac_pos){x - y, y + x};
    default:
        return vertical ? (tac_pos){x, 2 * y + side * (x & 1)}
                        : (tac_pos){2 * x + side * (y & 1), y};
    }
}

static tac_pos from_screen(enum tile_layout layout, bool vertical, tac_pos centre) {
    const int32_t x = centre.x, y = centre.y, side = layout == STACKED ? 1 : -1;
    switch (layout) {
    case STAIRS_RIGHT: return (tac_pos){(x - y) / 2, y};
    case STAIRS_DOWN: return (tac_pos){x, (y - x) / 2};
    case DIAMOND_RIGHT: return (tac_pos){(x - y) / 2, (x + y) / 2};
    case DIAMOND_DOWN: return (tac_pos){(x + y) / 2, (y - x) / 2};
    default:
        return vertical ? (tac_pos){x, (y - side * (x & 1)) / 2}
                        : (tac_pos){(x - side * (y & 1)) / 2, y};
    }
}

static tac_pos lay_anew(tac_pos at, enum tile_layout from, enum tile_layout to, bool vertical) {
    return from == to ? at : from_screen(to, vertical, to_screen(from, vertical, at));
}

tac_pos frame_place(const struct frame *frame, tac_pos cell) {
    const tac_pos at =
        lay_anew(cell, frame->lattice.layout, frame->stored, frame->lattice.vertical);
    return (tac_pos){at.x - frame->origin.x, at.y - frame->origin.y};
}

tac_pos frame_cell(const struct frame *frame, tac_pos place) {
    const tac_pos at = {place.x + frame->origin.x, place.y + frame->origin.y};
    return lay_anew(at, frame->stored, frame->lattice.layout, frame->lattice.vertical);
}

static int32_t wrap(int32_t value, int32_t first, int32_t length) {
    const int64_t rest = ((int64_t)value - first) % length;
    return first + (int32_t)(rest < 0 ? rest + length : rest);
}

tac_pos frame_wrap(const struct frame *frame, tac_pos cell) {
    if (frame->wraps_x) cell.x = wrap(cell.x, frame->region.x, frame->region.width);
    if (frame->wraps_y) cell.y = wrap(cell.y, frame->region.y, frame->region.height);
    return cell;
}

int32_t frame_index(const struct frame *frame, tac_pos cell) {
    const struct rect region = frame->region;
    cell = frame_wrap(frame, cell);
    if (cell.x < region.x || cell.x >= region.x + region.width) return -1;
    if (cell.y < region.y || cell.y >= region.y + region.height) return -1;
    return (cell.y - region.y) * region.width + cell.x - region.x;
}

bool frame_holds(const struct frame *frame, tac_pos place) {
    return frame_index(frame, frame_cell(frame, place)) >= 0;
}

tac_pos frame_cell_at(const struct frame *frame, int32_t index) {
    const struct rect region = frame->region;
    return (tac_pos){region.x + index % region.width, region.y + index / region.width};
}

tac_pos frame_tile(const struct frame *frame, tac_pos cell) {
    if (frame_index(frame, cell) < 0) return (tac_pos){-1, -1};
    return frame_place(frame, frame_wrap(frame, cell));
}

/* Eighths of a turn, clockwise from the grid's east to where that points on the screen. */
static int32_t tilt(const struct frame *frame) {
    if (frame->lattice.shape != ISOMETRIC) return 0;
    return frame->stored == DIAMOND_DOWN ? 1 : -1;
}

static tac_direction turned(tac_direction direction, int32_t eighths) {
    if (direction < TAC_NORTH || direction > TAC_NORTH_WEST) return direction;
    return TAC_NORTH + (direction - TAC_NORTH + eighths + 8) % 8;
}

tac_direction frame_direction_in(const struct frame *frame, tac_direction on_screen) {
    return turned(on_screen, -tilt(frame));
}

tac_direction frame_direction_out(const struct frame *frame, tac_direction direction) {
    return turned(direction, tilt(frame));
}

/* The outermost tiles are among the two cells at either end of each axis. */
static void enclose_region(struct frame *frame) {
    const struct rect region = frame->region;
    const int32_t xs[] = {0, region.width > 1, region.width - 1 - (region.width > 1),
                          region.width - 1};
    const int32_t ys[] = {0, region.height > 1, region.height - 1 - (region.height > 1),
                          region.height - 1};
    tac_pos least = {INT32_MAX, INT32_MAX}, most = {INT32_MIN, INT32_MIN};
    for (int i = 0; i < 16; i++) {
        const tac_pos at =
            frame_place(frame, (tac_pos){region.x + xs[i % 4], region.y + ys[i / 4]});
        least = (tac_pos){at.x < least.x ? at.x : least.x, at.y < least.y ? at.y : least.y};
        most = (tac_pos){at.x > most.x ? at.x : most.x, at.y > most.y ? at.y : most.y};
    }
    frame->origin = least;
    frame->width = most.x - least.x + 1;
    frame->height = most.y - least.y + 1;
}

/* Counting from an odd row or column swaps the odd with the even. */
static tac_topology hex_topology(const struct frame *frame, tac_pos origin) {
    const bool vertical = frame->lattice.vertical;
    const bool even = (frame->stored == STACKED_OFFSET) != ((vertical ? origin.x : origin.y) & 1);
    if (vertical) return even ? TAC_HEX_EVEN_Q : TAC_HEX_ODD_Q;
    return even ? TAC_HEX_EVEN_R : TAC_HEX_ODD_R;
}

tac_topology frame_topology(const struct frame *frame) {
    return frame->lattice.shape == HEXAGON ? hex_topology(frame, (tac_pos){0, 0}) : frame->topology;
}

static tac_status mark_inside(struct frame *frame) {
    tac_status status = tac_set_create(frame->grid, &frame->inside);
    for (int32_t i = 0; status == TAC_OK && i < frame->region.width * frame->region.height; i++)
        status = tac_set_add(frame->inside, frame_place(frame, frame_cell_at(frame, i)));
    return status;
}

tac_status frame_create(struct lattice lattice, struct rect region, bool diagonals, bool wraps_x,
                        bool wraps_y, struct frame **created) {
    struct frame *frame = malloc(sizeof *frame);
    if (!frame) return TAC_ERR_NO_MEMORY;
    *frame = (struct frame){lattice, region, wraps_x, wraps_y, .stored = stored_layout(lattice)};
    enclose_region(frame);
    frame->topology = diagonals ? TAC_SQUARE8 : TAC_SQUARE4;
    if (lattice.shape == HEXAGON) frame->topology = hex_topology(frame, frame->origin);

    tac_grid_options options = {.size = sizeof options};
    if (wraps_x) options.flags |= TAC_GRID_WRAPS_X;
    if (wraps_y) options.flags |= TAC_GRID_WRAPS_Y;
    tac_status status =
        tac_grid_create(frame->width, frame->height, frame->topology, &options, &frame->grid);
    if (status == TAC_OK && lattice_needs_padding(lattice)) status = mark_inside(frame);
    if (status == TAC_OK) *created = frame;
    else frame_destroy(frame);
    return status;
}

void frame_destroy(struct frame *frame) {
    if (!frame) return;
    tac_set_destroy(frame->inside);
    tac_grid_destroy(frame->grid);
    free(frame);
}

bool frames_equal(const struct frame *a, const struct frame *b) {
    return lattices_equal(a->lattice, b->lattice) && a->topology == b->topology &&
           a->region.x == b->region.x && a->region.width == b->region.width &&
           a->region.y == b->region.y && a->region.height == b->region.height &&
           a->wraps_x == b->wraps_x && a->wraps_y == b->wraps_y;
}
