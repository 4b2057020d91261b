/* The naive twin of every kernel: byte arrays, a binary heap, and the rules as they are written.
 * It takes only plain types from the library's headers, and calls nothing in it. */
#ifndef TAC_SUPPORT_REFERENCE_REFERENCE_H
#define TAC_SUPPORT_REFERENCE_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <tacgrid/tacgrid.h>

/* For the loops that the benchmark times, so that being general costs them nothing. */
#define REF_INLINE static inline __attribute__((always_inline))

/* Zeroed memory, or the end of the program. */
void *ref_allocate(size_t count, size_t size);

/* Every array has one element per tile, by rows, inside a border one tile wide. */
typedef struct ref_grid {
    int width, height;
    tac_topology topology;
    bool wraps_x, wraps_y;
} ref_grid;

static inline int ref_stride(ref_grid grid) { return grid.width + 2; }
static inline size_t ref_size(ref_grid grid) {
    return (size_t)ref_stride(grid) * (size_t)(grid.height + 2);
}
static inline bool ref_wraps(ref_grid grid) { return grid.wraps_x || grid.wraps_y; }
/* The tile that a position names. Every function that takes a grid and a position goes by that. */
static inline tac_pos ref_wrap(ref_grid grid, tac_pos at) {
    if (grid.wraps_x && (at.x < 0 || at.x >= grid.width))
        at.x = (at.x % grid.width + grid.width) % grid.width;
    if (grid.wraps_y && (at.y < 0 || at.y >= grid.height))
        at.y = (at.y % grid.height + grid.height) % grid.height;
    return at;
}
static inline int ref_index(ref_grid grid, tac_pos at) {
    at = ref_wrap(grid, at);
    return (at.y + 1) * ref_stride(grid) + at.x + 1;
}
static inline tac_pos ref_tile(ref_grid grid, int index) {
    return (tac_pos){index % ref_stride(grid) - 1, index / ref_stride(grid) - 1};
}
static inline bool ref_inside(ref_grid grid, tac_pos at) {
    at = ref_wrap(grid, at);
    return at.x >= 0 && at.y >= 0 && at.x < grid.width && at.y < grid.height;
}
/* For an index that may lie in the border. */
static inline int ref_wrap_index(ref_grid grid, int index) {
    return ref_wraps(grid) ? ref_index(grid, ref_tile(grid, index)) : index;
}
static inline bool ref_has(ref_grid grid, const uint8_t *set, tac_pos at) {
    return set && ref_inside(grid, at) && set[ref_index(grid, at)];
}
static inline bool ref_same(tac_pos a, tac_pos b) { return a.x == b.x && a.y == b.y; }
static inline bool ref_is_hex(tac_topology topology) {
    return topology != TAC_SQUARE4 && topology != TAC_SQUARE8;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared here */
#define REF_EACH_TILE(grid, at)                     \
    for (tac_pos at = {0, 0}; at.y < (grid).height; \
         at.x = at.x + 1 < (grid).width ? at.x + 1 : (at.y++, 0))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Geometry. On squares, axial form is the tile itself. */
static inline tac_pos ref_skew(tac_topology topology, tac_pos at, int sign) {
    switch (topology) {
    case TAC_HEX_ODD_Q: return (tac_pos){at.x, at.y + sign * ((at.x - (at.x & 1)) / 2)};
    case TAC_HEX_EVEN_Q: return (tac_pos){at.x, at.y + sign * ((at.x + (at.x & 1)) / 2)};
    case TAC_HEX_ODD_R: return (tac_pos){at.x + sign * ((at.y - (at.y & 1)) / 2), at.y};
    case TAC_HEX_EVEN_R: return (tac_pos){at.x + sign * ((at.y + (at.y & 1)) / 2), at.y};
    default: return at;
    }
}

static inline tac_pos ref_axial(tac_topology topology, tac_pos at) {
    return ref_skew(topology, at, -1);
}
static inline tac_pos ref_offset(tac_topology topology, tac_pos axial) {
    return ref_skew(topology, axial, 1);
}
int ref_distance(tac_topology metric, tac_pos a, tac_pos b);
int ref_neighbours(tac_topology topology, tac_pos at, tac_pos neighbours[8]); /* by (y, x) */
/* The copies of `to` that are nearest `from`; on a flat grid, `to` itself. */
typedef struct ref_copies {
    int count;
    tac_pos at[4];
} ref_copies;
ref_copies ref_nearest_copies(ref_grid grid, tac_pos from, tac_pos to);
static inline tac_pos ref_nearest(ref_grid grid, tac_pos from, tac_pos to) {
    return ref_wraps(grid) ? ref_nearest_copies(grid, from, to).at[0] : to;
}
static inline int ref_grid_distance(ref_grid grid, tac_pos a, tac_pos b) {
    return ref_distance(grid.topology, a, ref_nearest(grid, a, b));
}
int ref_tiles_around(ref_grid grid, tac_pos at, tac_pos neighbours[8]); /* the same, wrapped */

int ref_line_length(tac_topology topology, tac_pos a, tac_pos b);
tac_pos ref_line_tile(tac_topology topology, tac_pos a, tac_pos b, int i, int down);

/* Walking. */
typedef struct ref_map {
    ref_grid grid;
    uint8_t *cells;       /* costs, or kinds if there are pairs; the border is TAC_BLOCKED */
    const uint8_t *pairs; /* optional: kinds x kinds */
    int kinds, straight, diagonal, corners;
    bool has_free_steps;
    uint16_t *edges;       /* optional, and made by ref_set_edge */
    const tac_link *links; /* optional, and borrowed */
    int link_count;
    const uint8_t *heights, *up, *down; /* optional, and borrowed */
    int up_count, down_count;
} ref_map;

/* A map of blocked tiles, with factors of 1. Free its cells and its edges. */
ref_map ref_map_create(ref_grid grid);

/* The TAC_EDGE value of the step between two neighbours on the grid. */
void ref_set_edge(ref_map *map, tac_pos from, tac_pos to, uint32_t edge);
uint32_t ref_get_edge(const ref_map *map, tac_pos from, tac_pos to);

/* Whether some link leads from one tile to the other, blocked or not. */
bool ref_linked(const ref_map *map, tac_pos from, tac_pos to);

typedef struct ref_seed {
    tac_pos at;
    int32_t value;
} ref_seed;

typedef struct ref_walk {
    const ref_map *map;
    const ref_seed *seeds;
    int seed_count;
    int64_t limit;
    bool toward;
    bool is_piece;     /* the seeds are starts, exempt from the masks, and the limit is a budget */
    int width, height; /* a footprint; both 0 for none */
    const uint8_t *blocked, *halts, *no_stop;
    bool occupied;        /* `blocked` is pieces, on which a walk may begin or end */
    const uint8_t *goals; /* free to enter, whatever their terrain */
    const uint8_t *guards;
    bool overspends, never_drains; /* the second is for a route, which has no budget */
    int turns;                     /* this and the later budget are for ref_reach_in_turns */
    int64_t later_budget;
    const uint8_t *rests; /* more starts, where an earlier turn ended; exempt from `halts` alone */
    const uint8_t *extra; /* paid for each anchor entered, after factors */
    const tac_gait *gait; /* optional, for a piece */
} ref_walk;

typedef struct ref_search {
    ref_grid grid;
    int32_t *value; /* TAC_UNREACHABLE but for the settled tiles */
    int *settled, settled_count;
    uint8_t *covered; /* by a piece at its start */
    int *covered_tiles, covered_count;
    bool overflowed;
    uint64_t *heap;
    size_t heap_count, heap_room;
    int around[2][8], around_count; /* index offsets, by the parity that matters */
    int sideways[8];                /* of a diagonal: its dx; otherwise 0 */
    int64_t *by_state; /* after a walk with a gait: REF_STATES totals for each tile, or -1 */
} ref_search;

ref_search ref_search_create(ref_grid grid);
void ref_search_destroy(ref_search *search);

/* A field, or one turn of a piece. */
void ref_dijkstra(ref_search *search, const ref_walk *walk);

/* These read the search that ref_dijkstra left. A step that is not allowed costs -1. ref_step is
 * the cheapest way between two tiles, links included; ref_neighbour_step takes no link. */
int ref_step(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to);
int ref_neighbour_step(const ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to);
bool ref_meets(const ref_search *search, const ref_walk *walk, const uint8_t *mask, int anchor);
int ref_stops(const ref_search *search, const ref_walk *walk, tac_pos *stops);

/* A field's blocked tile: by terrain, by `blocked`, or because the footprint does not fit. */
bool ref_is_blocked(const ref_search *search, const ref_walk *walk, tac_pos anchor);

/* Whether a walk may come through an anchor to or from the seeds: not if it is under a piece that
 * is no seed. */
bool ref_leads_on(const ref_search *search, const ref_walk *walk, tac_pos anchor);

/* The least that a piece has spent after going between two tiles in one step, or -1. */
int64_t ref_spent_after(const ref_search *search, const ref_walk *walk, int64_t spent, tac_pos from,
                        tac_pos to);

/* When a piece first gets to a tile: in turn 0, at TAC_UNREACHABLE, if it never does. */
typedef struct ref_arrival {
    int32_t turn, cost;
} ref_arrival;

/* Fills `arrivals`, and leaves the last turn in the search, whose stops are the piece's. */
void ref_reach_in_turns(ref_search *search, const ref_walk *walk, ref_arrival *arrivals);

/* What a piece spends on a path that it begins a turn with, or -1 if that turn is not enough. */
int64_t ref_spent_along(const ref_search *search, const ref_walk *walk, const tac_pos *tiles,
                        int count);

/* A piece's state is the direction that it faces; or how many diagonals it has made, modulo 2; or
 * 0.
 */
enum { REF_STATES = TAC_NORTH_WEST + 1 };

static inline bool ref_faces(const ref_walk *walk) {
    return walk->gait && !(walk->gait->flags & TAC_GAIT_ALTERNATES);
}
bool ref_has_direction(tac_topology topology, int direction);
bool ref_starts_in(const ref_walk *walk, int state);

/* Shows each move that a piece can make, and what it has spent afterwards. */
typedef void ref_move_watch(void *watcher, tac_pos to, int state, int64_t spent);
void ref_each_move(const ref_search *search, const ref_walk *walk, tac_pos at, int state,
                   int64_t spent, ref_move_watch *watch, void *watcher);

/* The part of ref_dijkstra for a gait. The starts have the value 0. */
void ref_search_in_gait(ref_search *search, const ref_walk *walk);

/* As ref_spent_along, with a gait. `facings` is optional, and has the one in which each tile is
 * left, or 0 for any. */
int64_t ref_spent_in_gait(const ref_search *search, const ref_walk *walk, const tac_pos *tiles,
                          const uint8_t *facings, int count);

typedef struct ref_safety {
    int64_t penalty, cost; /* both -1 where there is no walk */
} ref_safety;

/* The safest walk to each tile in each state, after ref_dijkstra has walked the piece. */
void ref_safest(const ref_search *search, const ref_walk *walk, const uint8_t *penalties,
                ref_safety *by_state);

/* A cell of an influence map after it has taken a tile's distance. */
static inline int32_t ref_influenced(int32_t cell, int32_t distance, const int32_t *weights,
                                     int count) {
    const int64_t sum = (int64_t)cell + (distance >= 0 && distance < count ? weights[distance] : 0);
    return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int32_t)sum;
}

/* Gives each tile the index of its owner, or TAC_UNREACHABLE, and leaves the whole field in the
 * search. */
void ref_owners(ref_search *search, const ref_walk *walk, int32_t *owners);

/* Gives each tile its region, from 1, or 0. It takes a walk's map, `blocked` and footprint, and
 * returns the number of regions. */
int ref_regions(ref_search *search, const ref_walk *walk, int32_t *regions);

/* The distance from a tile to the nearest of some goals. */
int ref_goal_distance(ref_grid grid, const tac_pos *goals, int count, tac_pos at);

/* A* on squares, by the walk's map and `blocked`, taking no link. The cost, or -1. */
int ref_route(ref_search *search, const ref_walk *walk, tac_pos from, tac_pos to);

/* Lines past obstacles. Every array is optional. */
typedef struct ref_obstacles {
    const uint8_t *opaque;
    const uint16_t
        *walls; /* made by ref_set_wall, between two tiles of the grid that share a side */
    bool sealed;
    const uint8_t *heights, *tops;
    int eye_height, target_height;
    bool by_level, leans;
} ref_obstacles;

void ref_set_wall(ref_grid grid, uint16_t *walls, tac_pos a, tac_pos b, bool stands);
bool ref_has_wall(ref_grid grid, const uint16_t *walls, tac_pos a, tac_pos b);
/* The first goes to a position as it is, and the second to any nearest copy. */
bool ref_has_line_to_copy(ref_grid grid, const ref_obstacles *obstacles, tac_pos from, tac_pos to);
bool ref_has_clear_line(ref_grid grid, const ref_obstacles *obstacles, tac_pos from, tac_pos to);
/* One line between two tiles, for an eye and a target that may be leaning from other tiles. */
tac_trace ref_trace(ref_grid grid, const ref_obstacles *obstacles, tac_pos eye, tac_pos target,
                    tac_pos from, tac_pos to, int down);
/* Whether one end of a line may be swapped for a position. */
bool ref_leans_to(ref_grid grid, const ref_obstacles *obstacles, tac_pos end, tac_pos other,
                  tac_pos stance);
bool ref_in_view(ref_grid grid, const ref_obstacles *obstacles, tac_eye eye, uint32_t flags,
                 tac_pos target);

/* The least sight with which that eye would see a tile, or TAC_UNREACHABLE if it does not. */
int32_t ref_view_distance(ref_grid grid, const ref_obstacles *obstacles, tac_eye eye,
                          uint32_t flags, tac_pos target);

/* Cover: for each tile, a level for each TAC direction. */
typedef struct ref_cover {
    uint8_t toward[TAC_NORTH_WEST + 1];
} ref_cover;

/* False if the tile has no side in that direction. */
bool ref_beyond_side(tac_topology topology, tac_pos at, tac_direction side, tac_pos *beyond);
/* The first takes the shooter where it is, and the second each one's nearest copies. */
int ref_cover_from_copy(ref_grid grid, const ref_cover *cover, tac_pos at, tac_pos shooter);
int ref_cover_against(ref_grid grid, const ref_cover *cover, tac_pos at, const tac_pos *shooters,
                      int count);
bool ref_gives_cover(ref_grid grid, const ref_obstacles *obstacles, tac_pos at, tac_pos beyond);

/* What a weapon asks of its target. Either array is optional. */
typedef struct ref_targeting {
    const uint8_t *heights;
    int64_t above, below, range_per;
    const ref_cover *cover;
    int cover_limit;
} ref_targeting;

/* Striking. The obstacles are optional. */
typedef struct ref_shape {
    tac_topology metric;
    const tac_range *ranges; /* or: */
    const tac_pos *offsets;
    int count;
    bool omit_own_tiles;
    const ref_targeting *targeting; /* optional */
} ref_shape;

/* Bytes for a rectangle of the grid, without a border. */
typedef struct ref_window {
    int x, y, width, height;
    uint8_t *tiles;
} ref_window;

static inline bool ref_window_has(const ref_window *window, tac_pos at) {
    return at.x >= window->x && at.y >= window->y && at.x < window->x + window->width &&
           at.y < window->y + window->height &&
           window->tiles[(at.y - window->y) * window->width + at.x - window->x];
}

/* Places a window on the grid's tiles within `radius` of a centre, and clears it. */
void ref_window_around(ref_window *window, ref_grid grid, tac_pos centre, int radius);

/* Adds what stops on the grid strike to a window that holds it all. Returns the work done: one for
 * each range of each row looked at, and one for each tile written. */
uint64_t ref_area(ref_grid grid, const ref_shape *shape, const tac_pos *stops, int count,
                  const ref_obstacles *obstacles, ref_window *area);
bool ref_strikes(ref_grid grid, const ref_shape *shape, tac_pos stop, tac_pos target,
                 const ref_obstacles *obstacles);

/* One window per threat. */
bool ref_safe(const ref_window *threats, int count, tac_pos at);
tac_danger ref_danger(const ref_window *threats, const tac_forecast *forecasts, int count,
                      tac_pos at);

/* Sight: traces both lines to each tile of the window. */
void ref_visible(ref_grid grid, const uint8_t *kinds, const tac_sight_rule *rules,
                 uint32_t max_distance, tac_eye eye, const ref_window *seen);

/* Ranking. A term has a value for each tile. Adds the terms to the choices' own scores and sorts
 * them, or returns false if a score does not fit. */
typedef struct ref_term {
    int64_t *values;
    int32_t weight;
} ref_term;
bool ref_rank(ref_grid grid, const ref_term *terms, int term_count, tac_choice *choices,
              size_t count);

/* Planning and paths. The order needs the position, distance and safe hooks. */
int ref_order(const tac_command *commands, int count, const tac_order_hooks *hooks, int pick,
              uint32_t cap, bool targets_after_steps, uint32_t *listed);

/* Game search: where the best line ends, and after how many moves. `only` is optional, and lists
 * the moves to search. */
typedef struct {
    int32_t score, result;
    uint32_t moves;
} ref_outcome;

ref_outcome ref_minimax(const tac_game *game, uint32_t depth, tac_move_order_hook only);
bool ref_outcomes_tie(ref_outcome a, ref_outcome b);

enum { REF_ARRIVED = -1, REF_OFF_PATH = -2 };
int ref_next_tile(ref_grid grid, const tac_pos *tiles, int count, tac_pos at, bool backward);
tac_travel ref_travel(const uint8_t *levels, int count, tac_body body);

/* A Screeps creep at 50 * room + tile, away from the outer edge of the rooms. */
typedef struct ref_creep {
    tac_pos at;
    tac_body body;
    uint64_t fatigue;
} ref_creep;

/* Plays one tick over each tile's fatigue level, by rows, and tells whether the creep moved.
 * Direction 0 waits. */
bool ref_creep_tick(ref_creep *creep, int direction, const uint8_t *levels, int width);

#endif
