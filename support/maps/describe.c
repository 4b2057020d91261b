/* Saying what was read, so that a map that is not the one meant shows at once. */
#include "maps.h"

void map_describe(FILE *out, const char *name, const struct map *map,
                  const struct map_notes *notes) {
    const int tiles = map->width * map->height;
    int with_cost[TAC_BLOCKED + 1] = {0};
    for (int i = 0; i < tiles; i++) with_cost[map->costs[i]]++;
    const int blocked = with_cost[TAC_BLOCKED];
    fprintf(out, "Read %s: %d x %d, %s, %d of %d tiles blocked (%.1f%%).\n", name, map->width,
            map->height, topology_name(map->topology), blocked, tiles, 100.0 * blocked / tiles);
    if (notes->text_lines)
        fprintf(out, "Passed over the text on %d %s line %d.\n", notes->text_lines,
                notes->text_lines == 1 ? "line:" : "lines, from", notes->first_text_line);
    if (notes->line_after_gap)
        fprintf(out,
                "The rows from line %d on follow a gap, and were read as part of the same map.\n",
                notes->line_after_gap);
    if (blocked > tiles / 2 && blocked + with_cost[1] < tiles)
        fputs("Most tiles are blocked. A map editor's layer has -1 for empty and tile numbers "
              "elsewhere; write costs in their place.\n",
              out);
    if (with_cost[0] && !blocked)
        fputs("Nothing is blocked: 0 was read as a free step. Write -1 for a blocked tile.\n", out);
}
