/* Maps for the benchmark, the demo and the vector runner: generated, or read from files. */
#ifndef TAC_SUPPORT_MAPS_MAPS_H
#define TAC_SUPPORT_MAPS_MAPS_H

#include <stdbool.h>
#include <stddef.h>
#include <tacgrid/tacgrid.h>

struct map {
    int width, height;
    tac_topology topology;
    uint8_t *costs; /* by rows; the caller frees them */
};

/* "FILE:LINE: cause". Every function that takes one fills it in when it returns false. */
struct map_error {
    char text[512];
};

/* `name` is mixed-N, maze-N or a file: a Moving AI map, or a grid of costs. */
bool map_load(const char *name, struct map *map, struct map_error *error);
bool map_parse(const char *name, const char *bytes, size_t size, struct map *map,
               struct map_error *error);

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

/* The topology with this name, such as "square8" or "hex-odd-q", or -1. "square" is square4. */
tac_topology topology_named(const char *name);

static inline bool map_is_open(const struct map *map, tac_pos at) {
    return at.x >= 0 && at.y >= 0 && at.x < map->width && at.y < map->height &&
           map->costs[at.y * map->width + at.x] != TAC_BLOCKED;
}

#endif
