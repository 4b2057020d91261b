#include "reference.h"

#include <stdio.h>
#include <stdlib.h>

void *ref_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

REF_INLINE int distance(tac_topology metric, tac_pos a, tac_pos b) {
    a = ref_axial(metric, a), b = ref_axial(metric, b);
    const int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    if (metric == TAC_SQUARE4) return dx + dy;
    if (metric == TAC_SQUARE8) return dx > dy ? dx : dy;
    return (int)(((int64_t)dx + dy + abs(a.x + a.y - b.x - b.y)) / 2);
}

int ref_distance(tac_topology metric, tac_pos a, tac_pos b) { return distance(metric, a, b); }

int ref_neighbours(tac_topology topology, tac_pos at, tac_pos neighbours[8]) {
    int count = 0;
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            if (ref_distance(topology, at, (tac_pos){x, y}) == 1)
                neighbours[count++] = (tac_pos){x, y};
    return count;
}

int ref_tiles_around(ref_grid grid, tac_pos at, tac_pos neighbours[8]) {
    const int count = ref_neighbours(grid.topology, ref_wrap(grid, at), neighbours);
    for (int i = 0; i < count; i++) neighbours[i] = ref_wrap(grid, neighbours[i]);
    return count;
}

/* In half tiles. */
static tac_pos centre_of(tac_topology topology, tac_pos at) {
    const int x_is_odd = at.x & 1, y_is_odd = at.y & 1;
    return (tac_pos){2 * at.x + (topology == TAC_HEX_ODD_R    ? y_is_odd
                                 : topology == TAC_HEX_EVEN_R ? !y_is_odd
                                                              : 0),
                     2 * at.y + (topology == TAC_HEX_ODD_Q    ? x_is_odd
                                 : topology == TAC_HEX_EVEN_Q ? !x_is_odd
                                                              : 0)};
}

ref_copies ref_nearest_copies(ref_grid grid, tac_pos from, tac_pos to) {
    if (!ref_wraps(grid)) return (ref_copies){1, {to}};
    const tac_pos home = ref_wrap(grid, from), tile = ref_wrap(grid, to),
                  a = centre_of(grid.topology, home);
    ref_copies copies = {0};
    for (int down = -grid.wraps_y; down <= grid.wraps_y; down++) {
        for (int across = -grid.wraps_x; across <= grid.wraps_x; across++) {
            const tac_pos copy = {tile.x + across * grid.width, tile.y + down * grid.height},
                          b = centre_of(grid.topology, copy);
            if ((!grid.wraps_x || abs(b.x - a.x) <= grid.width) &&
                (!grid.wraps_y || abs(b.y - a.y) <= grid.height))
                copies.at[copies.count++] =
                    (tac_pos){copy.x + (from.x - home.x), copy.y + (from.y - home.y)};
        }
    }
    return copies;
}

int ref_line_length(tac_topology topology, tac_pos a, tac_pos b) {
    return ref_distance(ref_is_hex(topology) ? topology : TAC_SQUARE8, a, b);
}

/* On the exact axis this rounds nothing. Lines here are short enough for an int. */
REF_INLINE int along(int difference, int i, int length, int down) {
    const int scaled = 2 * difference * i + length - down;
    return scaled / (2 * length) - (scaled % (2 * length) < 0);
}

/* Between two tiles in axial form. */
REF_INLINE tac_pos line_tile(tac_topology topology, tac_pos a, tac_pos b, int length, int i,
                             int down) {
    const int dx = b.x - a.x, dz = b.y - a.y, dy = -dx - dz;
    if (!ref_is_hex(topology))
        return (tac_pos){a.x + along(dx, i, length, down), a.y + along(dz, i, length, down)};
    int x, y;
    if (abs(dx) == length) x = dx < 0 ? -i : i, y = along(dy, i, length, down);
    else if (abs(dy) == length) y = dy < 0 ? -i : i, x = along(dx, i, length, down);
    else y = along(dy, i, length, down), x = -y - (dz < 0 ? -i : i);
    return ref_offset(topology, (tac_pos){a.x + x, a.y - x - y});
}

tac_pos ref_line_tile(tac_topology topology, tac_pos a, tac_pos b, int i, int down) {
    const int length = ref_line_length(topology, a, b);
    return length ? line_tile(topology, ref_axial(topology, a), ref_axial(topology, b), length, i,
                              down)
                  : a;
}

REF_INLINE bool sees(ref_grid grid, const uint8_t *kinds, const tac_sight_rule *rules,
                     uint32_t max_distance, tac_eye eye, tac_pos target) {
    const int length =
        distance(ref_is_hex(grid.topology) ? grid.topology : TAC_SQUARE8, eye.at, target);
    if (length <= 1) return true;
    if (max_distance && (uint32_t)length > max_distance) return false;
    const tac_pos a = ref_axial(grid.topology, eye.at), b = ref_axial(grid.topology, target);
    for (int down = 0; down < 2; down++) {
        int64_t left = (int64_t)eye.sight + rules[kinds[ref_index(grid, eye.at)]].bonus;
        for (int i = 1; i < length && left > 0; i++) {
            const tac_pos at = line_tile(grid.topology, a, b, length, i, down);
            const tac_sight_rule *rule =
                ref_inside(grid, at) ? &rules[kinds[ref_index(grid, at)]] : NULL;
            if (!rule || rule->effect == TAC_SIGHT_ENDS) left = 0;
            else left = rule->effect == TAC_SIGHT_HALVES ? left / 2 : left - rule->amount;
        }
        if (left > 0) return true;
    }
    return false;
}

REF_INLINE void fill_visible(ref_grid grid, tac_topology topology, const uint8_t *kinds,
                             const tac_sight_rule *rules, uint32_t max_distance, tac_eye eye,
                             ref_window seen) {
    grid = (ref_grid){.width = grid.width, .height = grid.height, .topology = topology};
    for (int y = 0; y < seen.height; y++)
        for (int x = 0; x < seen.width; x++)
            seen.tiles[y * seen.width + x] =
                sees(grid, kinds, rules, max_distance, eye, (tac_pos){seen.x + x, seen.y + y});
}

static void fill_wrapped_visible(ref_grid grid, const uint8_t *kinds, const tac_sight_rule *rules,
                                 uint32_t max_distance, tac_eye eye, ref_window seen) {
    eye.at = ref_wrap(grid, eye.at);
    for (int i = 0; i < seen.width * seen.height; i++) {
        const ref_copies copies = ref_nearest_copies(
            grid, eye.at, (tac_pos){seen.x + i % seen.width, seen.y + i / seen.width});
        seen.tiles[i] = 0;
        for (int k = 0; k < copies.count; k++)
            seen.tiles[i] |= sees(grid, kinds, rules, max_distance, eye, copies.at[k]);
    }
}

void ref_visible(ref_grid grid, const uint8_t *kinds, const tac_sight_rule *rules,
                 uint32_t max_distance, tac_eye eye, const ref_window *seen) {
    if (!ref_inside(grid, eye.at)) return;
    if (ref_wraps(grid)) fill_wrapped_visible(grid, kinds, rules, max_distance, eye, *seen);
    else if (grid.topology == TAC_HEX_ODD_Q)
        fill_visible(grid, TAC_HEX_ODD_Q, kinds, rules, max_distance, eye, *seen);
    else fill_visible(grid, grid.topology, kinds, rules, max_distance, eye, *seen);
}

int ref_goal_distance(ref_grid grid, const tac_pos *goals, int count, tac_pos at) {
    int least = INT32_MAX;
    for (int i = 0; i < count; i++)
        if (ref_grid_distance(grid, at, goals[i]) < least)
            least = ref_grid_distance(grid, at, goals[i]);
    return least;
}
