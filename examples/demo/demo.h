/* The demo's scene: two sides on a map, and what the library found out about it. */
#ifndef TAC_EXAMPLES_DEMO_DEMO_H
#define TAC_EXAMPLES_DEMO_DEMO_H

#include "examples/example.h"
#include "maps/maps.h"

enum { MOST_PIECES = 4, VIEW_WIDTH = 38, VIEW_HEIGHT = 32 };

/* What a tile shows, from the ground up. The later of two wins. */
enum mark {
    MARK_NONE,
    MARK_REACH,
    MARK_PATH,
    MARK_STEP,
    MARK_GOAL,
    MARK_ENEMY,
    MARK_ALLY,
    MARK_HERO,
    MARKS
};

struct tile {
    uint8_t cost;
    enum mark mark;
    int threats;
    int link; /* the number, from 1, that both its ends show; or 0 */
    bool wall_east, wall_south;
};

/* The part of the map that is drawn. Its corner is even, so hexes keep their layout. */
struct picture {
    tac_topology topology;
    tac_pos corner;
    int width, height;
    bool is_furnished; /* with walls and links, which are drawn on squares only */
    struct tile tiles[VIEW_HEIGHT][VIEW_WIDTH];
};

bool parse_own_map(struct map *map, struct map_error *error);

/* Adds the built-in map's walls and links to its costs, and to a picture of the whole of it. */
void furnish_own_map(tac_costs *costs, struct picture *picture);

void print_picture(const struct picture *picture, bool coloured);

/* Returns false, with errno set, if the file cannot be written. */
bool write_svg(const struct picture *picture, const char *name);

#endif
