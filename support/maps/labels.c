#include "labels.h"

/* Shorter runs are too likely to be costs. */
enum { FEWEST_LABELS = 4 };

bool counts_up(const uint8_t *costs, ptrdiff_t step, int count) {
    for (int i = 1; i < count; i++)
        if (costs[i * step] != costs[0] + i) return false;
    return count > 1 && costs[0] <= 1;
}

/* Whether the first two columns run through a rectangle, with column `fast` changing first. */
static bool lists_tiles(const struct map *map, int fast) {
    if (map->width != 3 || map->height < FEWEST_LABELS) return false;
    const uint8_t *inner = map->costs + fast, *outer = map->costs + !fast;
    int side = 1;
    while (side < map->height && outer[3 * side] == *outer) side++;
    if (*inner > 1 || *outer != *inner || side < 2 || side == map->height || map->height % side)
        return false;
    for (int i = 0; i < map->height; i++)
        if (inner[3 * i] != *inner + i % side || outer[3 * i] != *outer + i / side) return false;
    return true;
}

const char *find_labels(const struct map *map, enum headings headings) {
    if (map->height == 1 || map->width == 1) return NULL;
    if (map->width >= FEWEST_LABELS && counts_up(map->costs, 1, map->width))
        return "the first row counts up like labels: remove it";
    if (lists_tiles(map, 0) || lists_tiles(map, 1))
        return "this looks like a list of x, y and cost: write one row of costs for each y";
    if (map->height < FEWEST_LABELS && headings != HEADINGS_OVER_ALL_BUT_FIRST) return NULL;
    if (counts_up(map->costs, map->width, map->height))
        return "the first column counts up like labels: remove it";
    const uint8_t *last_row = map->costs + (map->height - 1) * map->width;
    if (headings != NO_HEADINGS && counts_up(last_row, -map->width, map->height))
        return "the first column counts down like labels: remove it";
    return NULL;
}
