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
    char text[512];
};

/* What a reader passed over, so that a program can say so. Lines count from 1, and 0 is none. */
struct map_notes {
    int text_lines, first_text_line; /* with a title, a remark or a legend */
    int line_after_gap;              /* the first row below a blank line */
};

/* `name` is mixed-N, maze-N or a file: a Moving AI map, a grid of costs or a drawing. */
bool map_load(const char *name, struct map *map, struct map_error *error);
bool map_load_with_notes(const char *name, struct map *map, struct map_notes *notes,
                         struct map_error *error);
bool map_parse(const char *name, const char *bytes, size_t size, struct map *map,
               struct map_notes *notes, struct map_error *error);

/* Prints the size, topology and share blocked, and a line for each thing worth a second look. */
void map_describe(FILE *out, const char *name, const struct map *map,
                  const struct map_notes *notes);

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
