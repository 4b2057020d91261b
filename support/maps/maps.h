/* Maps for the benchmark, the demo and the vector runner: generated, or read from files. */
#ifndef TAC_SUPPORT_MAPS_MAPS_H
#define TAC_SUPPORT_MAPS_MAPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <tacgrid/tacgrid.h>

struct map {
    int width, height;
    tac_topology topology;
    uint8_t *costs; /* by rows; the caller frees them */
};

/* "FILE:LINE: cause". Every function that takes one fills it in when it returns false. */
struct map_error {
    char text[4096];
};

/* `name` is mixed-N, maze-N or a file: a Moving AI map, a grid of costs or names, or a drawing.
 * `legend` is null, or gives names their costs, as in "Gg=1 Ww=3 *=-1". */
bool map_load_with_legend(const char *name, const char *legend, struct map *map,
                          struct map_error *error);
bool map_parse(const char *name, const char *bytes, size_t size, const char *legend,
               struct map *map, struct map_error *error);

static inline bool map_load(const char *name, struct map *map, struct map_error *error) {
    return map_load_with_legend(name, NULL, map, error);
}

/* Prints the size, topology and share blocked. */
void map_describe(FILE *out, const char *name, const struct map *map);

/* A row of a Moving AI .scen file. */
struct scenario {
    int line, width, height;
    tac_pos from, to;
    double length;
};

struct scenarios {
    struct scenario *rows; /* the caller frees them */
    int count;
};

bool scenarios_load(const char *name, struct scenarios *scenarios, struct map_error *error);
bool scenarios_parse(const char *name, const char *bytes, size_t size, struct scenarios *scenarios,
                     struct map_error *error);

/* Whether every row of the file `name` was made for a map of this size. */
bool scenarios_fit(const char *name, const struct scenarios *scenarios, const struct map *map,
                   struct map_error *error);

/* The topology with this name, such as "square8" or "hex-odd-q", or -1. "square" is square4. */
tac_topology topology_named(const char *name);
const char *topology_name(tac_topology topology);

static inline bool map_is_open(const struct map *map, tac_pos at) {
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height &&
           map->costs[at.y * map->width + at.x] != TAC_BLOCKED;
}

#endif
