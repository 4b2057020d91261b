/* Loading a map by its name, and saying what it is. */
#include "readers.h"

#include <stdlib.h>

bool map_parse(const char *name, const char *bytes, size_t size, const char *legend,
               struct map *map, struct map_error *error) {
    *map = (struct map){.topology = TAC_SQUARE4};
    struct legend names;
    struct text text;
    const bool read = text_open(&text, name, bytes, size, error) &&
                      legend_parse(legend ? legend : "", &names, error) &&
                      parse_grid(&text, &names, map);
    text_close(&text);
    if (!read) free(map->costs), map->costs = NULL;
    return read;
}

bool map_load_with_legend(const char *name, const char *legend, struct map *map,
                          struct map_error *error) {
    if (names_generated_map(name))
        return legend ? text_fail(&(struct text){.name = name, .error = error},
                                  "a generated map has no names for --legend")
                      : generate_map(name, map, error);
    char *bytes;
    size_t size;
    const bool read = read_whole_file(name, &bytes, &size, error) &&
                      map_parse(name, bytes, size, legend, map, error);
    free(bytes);
    return read;
}

void map_describe(FILE *out, const char *name, const struct map *map) {
    const int tiles = map->width * map->height;
    int blocked = 0;
    for (int i = 0; i < tiles; i++) blocked += map->costs[i] == TAC_BLOCKED;
    fprintf(out, "Read %s: %d x %d, %s, %d of %d tiles blocked (%.1f%%).\n", name, map->width,
            map->height, topology_name(map->topology), blocked, tiles, 100.0 * blocked / tiles);
}
