/* The maps that need no file: mixed-N and maze-N. */
#include "readers.h"

#include <stdlib.h>
#include <string.h>

/* 70% cost 1, 15% cost 2, 5% cost 3 and 10% blocked. */
static void generate_mixed(struct map *map, tac_random *random) {
    for (int i = 0; i < map->width * map->height; i++) {
        const int percent = tac_random_below(random, 100);
        map->costs[i] = percent < 70 ? 1 : percent < 85 ? 2 : percent < 90 ? 3 : TAC_BLOCKED;
    }
}

/* Depth first, between the tiles of even x and y. Each remembers the way back until it is done. */
static void generate_maze(struct map *map, tac_random *random) {
    static const tac_pos ways[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    enum { START = 6, CAME_BY = 2 };
    const int side = map->width;
    memset(map->costs, TAC_BLOCKED, (size_t)side * (size_t)side);
    map->costs[0] = START;
    for (tac_pos at = {0, 0};;) {
        int choices[4], count = 0;
        for (int way = 0; way < 4; way++) {
            const tac_pos to = {at.x + 2 * ways[way].x, at.y + 2 * ways[way].y};
            if (to.x >= 0 && to.y >= 0 && to.x < side && to.y < side && !map_is_open(map, to))
                choices[count++] = way;
        }
        uint8_t *here = &map->costs[at.y * side + at.x];
        const int came_by = *here, way = count ? choices[tac_random_below(random, count)]
                                               : (came_by - CAME_BY + 2) % 4;
        if (!count) *here = 1;
        if (!count && came_by == START) return;
        map->costs[(at.y + ways[way].y) * side + at.x + ways[way].x] = 1;
        at = (tac_pos){at.x + 2 * ways[way].x, at.y + 2 * ways[way].y};
        if (count) map->costs[at.y * side + at.x] = (uint8_t)(CAME_BY + way);
    }
}

bool names_generated_map(const char *name) {
    return (strncmp(name, "mixed-", 6) == 0 || strncmp(name, "maze-", 5) == 0) &&
           !strpbrk(name, "./");
}

bool generate_map(const char *name, struct map *map, struct map_error *error) {
    const struct text text = {.name = name, .error = error};
    int side;
    if (!parse_integer(strchr(name, '-') + 1, 1, TAC_MAX_SIDE, &side))
        return text_fail(&text, "the size must be from 1 to %d", TAC_MAX_SIDE);
    *map = (struct map){side, side, TAC_SQUARE4, malloc((size_t)side * (size_t)side)};
    if (!map->costs) return text_fail(&text, "out of memory");
    (strncmp(name, "mixed-", 6) == 0 ? generate_mixed : generate_maze)(map, &(tac_random){1});
    return true;
}
