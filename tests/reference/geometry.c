#include "reference.h"

#include <stdio.h>
#include <stdlib.h>

void *ref_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

int ref_distance(tac_topology metric, tac_pos a, tac_pos b) {
    a = ref_axial(metric, a), b = ref_axial(metric, b);
    const int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    if (metric == TAC_SQUARE4) return dx + dy;
    if (metric == TAC_SQUARE8) return dx > dy ? dx : dy;
    return (int)(((int64_t)dx + dy + abs(a.x + a.y - b.x - b.y)) / 2);
}

int ref_neighbours(tac_topology topology, tac_pos at, tac_pos neighbours[8]) {
    int count = 0;
    for (int y = at.y - 1; y <= at.y + 1; y++)
        for (int x = at.x - 1; x <= at.x + 1; x++)
            if (ref_distance(topology, at, (tac_pos){x, y}) == 1)
                neighbours[count++] = (tac_pos){x, y};
    return count;
}

int ref_line_length(tac_topology topology, tac_pos a, tac_pos b) {
    return ref_distance(ref_is_hex(topology) ? topology : TAC_SQUARE8, a, b);
}

/* On the exact axis this rounds nothing. */
static int along(int difference, int i, int length, int down) {
    const int64_t twice = 2 * (int64_t)length, scaled = 2 * (int64_t)difference * i + length - down;
    return (int)(scaled / twice - (scaled % twice < 0));
}

tac_pos ref_line_tile(tac_topology topology, tac_pos a, tac_pos b, int i, int down) {
    const int length = ref_line_length(topology, a, b);
    if (!length) return a;
    a = ref_axial(topology, a), b = ref_axial(topology, b);
    const int dx = b.x - a.x, dz = b.y - a.y, dy = -dx - dz;
    if (!ref_is_hex(topology))
        return (tac_pos){a.x + along(dx, i, length, down), a.y + along(dz, i, length, down)};
    const int y = along(dy, i, length, down);
    const int x = abs(dx) == length || abs(dy) == length ? along(dx, i, length, down)
                                                         : -y - along(dz, i, length, down);
    return ref_offset(topology, (tac_pos){a.x + x, a.y - x - y});
}

bool ref_sees(ref_grid grid, const uint8_t *kinds, const tac_sight_rule *rules,
              uint32_t max_distance, tac_eye eye, tac_pos target) {
    if (!ref_inside(grid, eye.at) || !ref_inside(grid, target)) return false;
    const int length = ref_line_length(grid.topology, eye.at, target);
    if (length <= 1) return true;
    if (max_distance && (uint32_t)length > max_distance) return false;
    for (int down = 0; down < 2; down++) {
        int64_t left = (int64_t)eye.sight + rules[kinds[ref_index(grid, eye.at)]].bonus;
        for (int i = 1; i < length && left > 0; i++) {
            const tac_pos at = ref_line_tile(grid.topology, eye.at, target, i, down);
            const tac_sight_rule *rule =
                ref_inside(grid, at) ? &rules[kinds[ref_index(grid, at)]] : NULL;
            if (!rule || rule->effect == TAC_SIGHT_ENDS) left = 0;
            else left = rule->effect == TAC_SIGHT_HALVES ? left / 2 : left - rule->amount;
        }
        if (left > 0) return true;
    }
    return false;
}
