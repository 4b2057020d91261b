/* Jump point search, for ground of one cost. Some cheapest walk takes its diagonals first and turns
 * only round the end of a wall, so only such turns are queued. A straight run to the next is a load
 * and a bit count in the map's jump stops.
 *
 * A piece in `blocked` closes no corner, so runs turn round it as they do round a wall where
 * diagonals may cut corners. */

#include "route/route.h"
#include "simd/vec.h"

/* Steps and neighbours as bits, by heading. */
enum { TO_NW = 1, TO_N = 2, TO_NE = 4, TO_W = 8, TO_E = 16, TO_SW = 32, TO_S = 64, TO_SE = 128 };

/* A word of stops tells of this many tiles, and a run reads up to FURTHEST_JUMP before it pauses.
 */
enum { TILES_PER_WORD = 56, FURTHEST_JUMP = 4 * TILES_PER_WORD };

/* A diagonal run pauses after this many steps, or the second if it leads away from the goal. */
enum { LONGEST_DIAGONAL = 64, LONGEST_DETOUR = 16 };

enum { NODE_BITS = 26, NODES_PER_FLOOD = 48, FIRST_FLOOD = 32 };

/* The way from its parent is diagonal and then straight. */
struct jump_node {
    int64_t spent; /* in factors: the ground's one cost is left out */
    uint32_t tile, parent;
    uint32_t arrivals, followed; /* the headings of the runs that end here at that cost */
};

struct jumper {
    struct route *route;
    struct ground ground;
    const uint8_t *shut; /* optional */
    struct bit_lines stops[2][2];
    struct bit_lines
        pieces[2]; /* if there are any: their tiles, and those in the lines either side */
    struct box goals;
    struct jump_node *nodes;
    uint64_t *heap;    /* complemented: an estimate above a node's complemented number */
    uint32_t *node_at; /* by tile, or NOT_SEEN */
    uint32_t node_count, waiting;
};

ALWAYS_INLINE int32_t open_cost(const struct ground *ground, int32_t dx, int32_t dy) {
    return ground->straight * max32(dx, dy) + (ground->diagonal - ground->straight) * min32(dx, dy);
}

ALWAYS_INLINE int64_t estimate_jumps(const struct jumper *jumper, tac_pos at) {
    const struct box goals = jumper->goals;
    const int32_t dx = max32(max32(goals.x0 - at.x, at.x + 1 - goals.x1), 0);
    const int32_t dy = max32(max32(goals.y0 - at.y, at.y + 1 - goals.y1), 0);
    return open_cost(&jumper->ground, dx, dy);
}

ALWAYS_INLINE bool line_has(struct bit_lines lines, int32_t line, int32_t place) {
    return lines.first[line * lines.pitch + (place >> 3)] >> (place & 7) & 1;
}

ALWAYS_INLINE bool is_near_piece(const struct jumper *jumper, tac_pos at) {
    return line_has(jumper->pieces[0], at.y, at.x) || line_has(jumper->pieces[1], at.x, at.y);
}

ALWAYS_INLINE bool is_piece(const struct jumper *jumper, tac_pos at) {
    return bitmap_get(jumper->route->mover.blocked->bits, at);
}

/* Most runs end on a new tile or lose to a known node, and which is hard to guess. */
ALWAYS_INLINE void reach_node(struct jumper *jumper, tac_pos at, int64_t spent, uint32_t parent,
                              uint32_t arrival) {
    uint32_t *entry = &jumper->node_at[ground_index(&jumper->ground, at)];
    const uint32_t fresh = jumper->node_count, number = *entry < fresh ? *entry : fresh;
    jumper->nodes[fresh].spent = INT64_MAX;
    struct jump_node *node = &jumper->nodes[number];
    if (spent > node->spent) return;
    if (UNLIKELY(spent == node->spent)) {
        const bool waits = node->arrivals != node->followed;
        node->arrivals |= arrival;
        if (waits || node->arrivals == node->followed) return;
    } else {
        *entry = number;
        jumper->node_count += number == fresh;
        node->spent = spent;
        node->tile = pack_tile(at);
        node->parent = parent;
        node->arrivals = arrival;
        node->followed = 0;
    }
    const uint64_t estimate = (uint64_t)(spent + estimate_jumps(jumper, at));
    heap_push(jumper->heap, jumper->waiting++, ~estimate << NODE_BITS | number);
}

/* The bits of the tiles after one, the nearest lowest if `onward` and otherwise highest. */
ALWAYS_INLINE uint64_t word_after(const uint8_t *line, int32_t place, bool onward) {
    return onward ? load_word(line + ((place + 1) >> 3)) >> ((place + 1) & 7)
                  : load_word(line + ((place - 1) >> 3) - 7) << (~(place - 1) & 7);
}

/* One row or column of the stops, and of the pieces. */
struct track {
    const uint8_t *stops, *pieces;
};

ALWAYS_INLINE struct track track_of(const struct jumper *jumper, bool has_pieces, bool by_columns,
                                    bool onward, int32_t line) {
    const struct bit_lines stops = jumper->stops[by_columns][onward];
    return (struct track){stops.first + line * stops.pitch,
                          has_pieces ? jumper->pieces[by_columns].first + line * stops.pitch
                                     : NULL};
}

/* The steps to the next stop or pause. */
ALWAYS_INLINE int32_t jump_length(struct track track, bool has_pieces, bool onward, int32_t place) {
    for (int32_t steps = 0; steps < FURTHEST_JUMP; steps += TILES_PER_WORD) {
        const int32_t at = onward ? place + steps : place - steps;
        uint64_t stops = word_after(track.stops, at, onward);
        if (has_pieces) stops |= word_after(track.pieces, at, onward);
        if (!UNLIKELY(!stops))
            return steps + 1 + (onward ? lowest_bit(stops) : 63 - highest_bit(stops));
    }
    return FURTHEST_JUMP;
}

/* Where a run from a node ends: a tile, above the cost of getting there, above its last heading. */
enum { LANDING_COST_SHIFT = 3 };

ALWAYS_INLINE uint64_t make_landing(uint32_t tile, int32_t cost, int32_t heading) {
    return (uint64_t)tile << 32 | (uint32_t)(cost << LANDING_COST_SHIFT | heading);
}

ALWAYS_INLINE uint32_t moved_tile(uint32_t tile, int32_t dx, int32_t dy) {
    return tile + (uint32_t)(dy * 0x10000 + dx);
}

enum { MOST_LANDINGS = 4 * (2 * LONGEST_DIAGONAL + 2) };

/* The steps along an axis to the first that is level with the goals: at most 0 if one is already,
 * and more than any run takes if they lie behind. */
ALWAYS_INLINE int32_t steps_to_goals(const struct jumper *jumper, bool by_columns, bool onward,
                                     tac_pos from) {
    const int32_t place = by_columns ? from.y : from.x;
    const int32_t least = (by_columns ? jumper->goals.y0 : jumper->goals.x0) - place,
                  most = (by_columns ? jumper->goals.y1 : jumper->goals.x1) - 1 - place;
    return (onward ? most : -least) < 0 ? TAC_MAX_SIDE : onward ? least : -most;
}

ALWAYS_INLINE bool is_level(const struct jumper *jumper, bool by_columns, tac_pos at) {
    return by_columns ? (uint32_t)(at.x - jumper->goals.x0) < (uint32_t)box_width(jumper->goals)
                      : (uint32_t)(at.y - jumper->goals.y0) < (uint32_t)box_height(jumper->goals);
}

/* Writes the landing, and returns whether that is no wall. */
ALWAYS_INLINE bool run_straight(const struct jumper *jumper, bool has_pieces, int32_t heading,
                                tac_pos from, uint64_t *landing) {
    const tac_pos by = heading_offset(heading);
    const bool by_columns = by.y, onward = by.x + by.y > 0;
    int32_t steps =
        jump_length(track_of(jumper, has_pieces, by_columns, onward, by_columns ? from.x : from.y),
                    has_pieces, onward, by_columns ? from.y : from.x);
    if (UNLIKELY(is_level(jumper, by_columns, from)))
        steps = min32(steps, steps_to_goals(jumper, by_columns, onward, from));
    *landing = make_landing(moved_tile(pack_tile(from), steps * by.x, steps * by.y),
                            steps * jumper->ground.straight, heading);
    return !is_wall(&jumper->ground, (tac_pos){from.x + steps * by.x, from.y + steps * by.y});
}

/* Its first step is allowed. It stops level with the goals, so its branches need not look for them.
 */
ALWAYS_INLINE uint64_t *run_diagonal(const struct jumper *jumper, bool has_pieces,
                                     bool cuts_corners, int32_t heading, tac_pos at,
                                     uint64_t *landing) {
    const tac_pos by = heading_offset(heading);
    const bool east = by.x > 0, south = by.y > 0;

    const ptrdiff_t along = by.y * jumper->ground.stride;
    const ptrdiff_t row_step = by.y * jumper->stops[0][0].pitch,
                    column_step = by.x * jumper->stops[1][0].pitch;
    const int32_t to_column = steps_to_goals(jumper, false, east, at),
                  to_row = steps_to_goals(jumper, true, south, at);
    const int32_t pause = max32(to_column, to_row) == TAC_MAX_SIDE
                              ? LONGEST_DETOUR
                              : min32(max32(min32(to_column, to_row), 1), LONGEST_DIAGONAL);
    const uint8_t *here = jumper->ground.cells + ground_index(&jumper->ground, at);
    struct track row = track_of(jumper, has_pieces, false, east, at.y),
                 column = track_of(jumper, has_pieces, true, south, at.x);
    const int32_t straight = jumper->ground.straight;
    const uint64_t each_across = make_landing(moved_tile(0, by.x, 0), straight, 0),
                   each_down = make_landing(moved_tile(0, 0, by.y), straight, 0),
                   each_slant = make_landing(moved_tile(0, by.x, by.y), jumper->ground.diagonal, 0);

    uint64_t turn = make_landing(pack_tile(at), 0, 0);
    for (int32_t left = pause;;) {
        turn += each_slant;
        at = (tac_pos){at.x + by.x, at.y + by.y};
        here += by.x + along;
        if (!--left || (has_pieces && is_near_piece(jumper, at)) ||
            (cuts_corners && (here[-by.x] == TAC_BLOCKED || here[-along] == TAC_BLOCKED)))
            break;
        row = (struct track){row.stops + row_step, has_pieces ? row.pieces + row_step : NULL};
        column = (struct track){column.stops + column_step,
                                has_pieces ? column.pieces + column_step : NULL};
        const int32_t across = jump_length(row, has_pieces, east, at.x),
                      down = jump_length(column, has_pieces, south, at.y);
        *landing = turn + (east ? HEADING_E : HEADING_W) + (uint64_t)across * each_across;
        landing += here[by.x * across] != TAC_BLOCKED;
        *landing = turn + (south ? HEADING_S : HEADING_N) + (uint64_t)down * each_down;
        landing += here[along * down] != TAC_BLOCKED;
        const bool goes_on =
            cuts_corners
                ? here[by.x + along] != TAC_BLOCKED &&
                      !(jumper->shut && jumper->shut[here - jumper->ground.cells] >> heading & 1)
                : (here[by.x] | here[along] | here[by.x + along]) != TAC_BLOCKED;
        if (!goes_on) return landing;
    }
    *landing = turn + (uint32_t)heading;
    return landing + 1;
}

/* The bit if a cell is a wall: its byte, and no other, carries into the ninth bit. */
ALWAYS_INLINE uint32_t bit_if_wall(uint8_t cell, uint32_t bit) { return ((cell + 1U) >> 8) * bit; }

ALWAYS_INLINE uint32_t walls_around(const uint8_t *here, ptrdiff_t stride) {
    const uint8_t *above = here - stride, *below = here + stride;
    return bit_if_wall(above[-1], TO_NW) | bit_if_wall(above[0], TO_N) |
           bit_if_wall(above[1], TO_NE) | bit_if_wall(here[-1], TO_W) | bit_if_wall(here[1], TO_E) |
           bit_if_wall(below[-1], TO_SW) | bit_if_wall(below[0], TO_S) |
           bit_if_wall(below[1], TO_SE);
}

/* By a mask, since walls are too scattered for a branch. */
ALWAYS_INLINE uint32_t steps_if(bool condition, uint32_t steps) { return steps & (0U - condition); }

/* The steps that a run may go on by. */
ALWAYS_INLINE uint32_t onward_steps(bool cuts_corners, int32_t heading, uint32_t walls) {
    /* By heading: the steps ahead, and twice a wall with the steps that it forces. */
    static const uint8_t rules[2][HEADINGS][5] = {
        {{TO_N | TO_W | TO_NW},
         {TO_N, TO_SW, TO_W | TO_NW, TO_SE, TO_E | TO_NE},
         {TO_N | TO_E | TO_NE},
         {TO_W, TO_NE, TO_N | TO_NW, TO_SE, TO_S | TO_SW},
         {TO_E, TO_NW, TO_N | TO_NE, TO_SW, TO_S | TO_SE},
         {TO_S | TO_W | TO_SW},
         {TO_S, TO_NW, TO_W | TO_SW, TO_NE, TO_E | TO_SE},
         {TO_S | TO_E | TO_SE}},
        {{TO_N | TO_W | TO_NW, TO_E, TO_NE, TO_S, TO_SW},
         {TO_N, TO_W, TO_NW, TO_E, TO_NE},
         {TO_N | TO_E | TO_NE, TO_W, TO_NW, TO_S, TO_SE},
         {TO_W, TO_N, TO_NW, TO_S, TO_SW},
         {TO_E, TO_N, TO_NE, TO_S, TO_SE},
         {TO_S | TO_W | TO_SW, TO_E, TO_SE, TO_N, TO_NW},
         {TO_S, TO_W, TO_SW, TO_E, TO_SE},
         {TO_S | TO_E | TO_SE, TO_W, TO_SW, TO_N, TO_NE}}};
    const uint8_t *rule = rules[cuts_corners][heading];
    return rule[0] | steps_if(walls & rule[1], rule[2]) | steps_if(walls & rule[3], rule[4]);
}

ALWAYS_INLINE uint32_t pieces_around(const struct jumper *jumper, tac_pos at) {
    const struct bitmap pieces = jumper->route->mover.blocked->bits;
    const uint32_t level = bitmap_row_from(pieces, at.x - 1, at.y);
    return (bitmap_row_from(pieces, at.x - 1, at.y - 1) & 7) | (level & 1) * TO_W |
           (level >> 2 & 1) * TO_E | (bitmap_row_from(pieces, at.x - 1, at.y + 1) & 7) * TO_SW;
}

ALWAYS_INLINE uint32_t steps_from_node(const struct jumper *jumper, bool has_pieces,
                                       bool cuts_corners, tac_pos at, uint32_t arrivals) {
    const struct ground *ground = &jumper->ground;
    const ptrdiff_t index = ground_index(ground, at);
    const uint32_t walls = walls_around(ground->cells + index, ground->stride);
    const uint32_t pieces = has_pieces ? pieces_around(jumper, at) : 0;
    uint32_t steps = 0;
    do {
        steps |= onward_steps(cuts_corners, lowest_bit(arrivals), walls);
        if (has_pieces) steps |= onward_steps(true, lowest_bit(arrivals), pieces);
    } while (UNLIKELY(arrivals &= arrivals - 1));
    return steps & ~(walls | pieces | (jumper->shut ? jumper->shut[index] : 0U));
}

ALWAYS_INLINE void leave_node(struct jumper *jumper, bool has_pieces, bool cuts_corners,
                              uint32_t number) {
    struct jump_node *node = &jumper->nodes[number];
    const tac_pos at = unpack_tile(node->tile);
    const int64_t spent = node->spent;
    const uint32_t steps =
        steps_from_node(jumper, has_pieces, cuts_corners, at, node->arrivals ^ node->followed);
    node->followed = node->arrivals;
    uint64_t landings[MOST_LANDINGS + 1], *end = landings;
    /* A straight run costs less than a wrong guess about it. */
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (!is_slanted(heading))
            end += run_straight(jumper, has_pieces, heading, at, end) & steps >> heading;
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++)
        if (is_slanted(heading) && steps >> heading & 1)
            end = run_diagonal(jumper, has_pieces, cuts_corners, heading, at, end);
    for (const uint64_t *landing = landings; landing < end; landing++) {
        const tac_pos to = unpack_tile((uint32_t)(*landing >> 32));
        if (has_pieces && is_piece(jumper, to)) continue;
        reach_node(jumper, to, spent + ((uint32_t)*landing >> LANDING_COST_SHIFT), number,
                   1U << *landing % HEADINGS);
    }
}

static tac_status reserve_nodes(struct jumper *jumper) {
    tac_context *context = jumper->route->context;
    const uint64_t more = MOST_LANDINGS + 1;
    TRY(RESERVE_POOL(context, jump_nodes, jumper->node_count + more));
    jumper->nodes = context->pools.jump_nodes.items;
    TRY(RESERVE_POOL(context, jump_heap, jumper->waiting + more));
    jumper->heap = context->pools.jump_heap.items;
    return TAC_OK;
}

/* Turns the parents from a node back to the start into children, and returns the number of steps.
 */
static uint32_t reverse_parents(const struct jumper *jumper, uint32_t number) {
    uint32_t steps = 0;
    for (uint32_t child = NOT_SEEN; child;) {
        struct jump_node *node = &jumper->nodes[number];
        const uint32_t parent = node->parent;
        steps += (uint32_t)tile_distance(TAC_SQUARE8, unpack_tile(node->tile),
                                         unpack_tile(jumper->nodes[parent].tile));
        node->parent = child;
        child = number;
        number = parent;
    }
    return steps;
}

/* So few steps are within a tile of their line however they go. */
enum { SHORTEST_BEND = 3 };

/* Whether the way between two nodes of the route is as short as a line. */
static bool is_direct(const struct jumper *jumper, const struct jump_node *from,
                      const struct jump_node *to) {
    const tac_pos a = unpack_tile(from->tile), b = unpack_tile(to->tile);
    return to->spent - from->spent ==
           open_cost(&jumper->ground, abs32(a.x - b.x), abs32(a.y - b.y));
}

/* Draws the line to the furthest node that one reaches, and returns that node; or null. Among
 * clutter a longer line is seldom free, and gains little. */
static const struct jump_node *draw_line_on(const struct jumper *jumper, const struct walk *walk,
                                            const struct jump_node *from) {
    enum { MOST_TRIED = 6, TRIED_IN_CLUTTER = 2 };
    struct route *route = jumper->route;
    const int32_t most = is_cluttered(walk->costs) ? TRIED_IN_CLUTTER : MOST_TRIED;
    const struct jump_node *ahead[MOST_TRIED];
    int32_t count = 0;
    for (uint32_t next = from->parent;
         count < most && next != NOT_SEEN && is_direct(jumper, from, &jumper->nodes[next]);
         next = jumper->nodes[next].parent)
        ahead[count++] = &jumper->nodes[next];
    while (count--) {
        const tac_pos start = unpack_tile(from->tile), end = unpack_tile(ahead[count]->tile);
        if (tile_distance(TAC_SQUARE8, start, end) <= SHORTEST_BEND) return NULL;
        const struct stroke stroke = tac__stroke(TAC_SQUARE8, start, end, 0);
        if (tac__stroke_cost(walk, &stroke) == FORBIDDEN) continue;
        tac__draw_stroke(TAC_SQUARE8, stroke, route_tiles(route) + route->count);
        route->count += (uint32_t)stroke.length;
        return ahead[count];
    }
    return NULL;
}

/* Draws the search's own way to the next node, and pulls that taut. */
static const struct jump_node *draw_bend(const struct jumper *jumper, const struct walk *walk,
                                         const struct jump_node *from) {
    struct route *route = jumper->route;
    const struct jump_node *to = &jumper->nodes[from->parent];
    const tac_pos a = unpack_tile(from->tile), b = unpack_tile(to->tile);
    const int32_t length = tile_distance(TAC_SQUARE8, a, b);
    tac_pos *tiles = route_tiles(route) + route->count - 1;
    for (int32_t i = 1; i <= length; i++)
        tiles[i] = (tac_pos){a.x + clamp32(b.x - a.x, -i, i), a.y + clamp32(b.y - a.y, -i, i)};
    if (length > SHORTEST_BEND) tac__pull_taut(walk, tiles, (uint32_t)length + 1);
    route->count += (uint32_t)length;
    return to;
}

/* The nodes are where a taut line bends, so most of the pulling is spared. */
static tac_status trace_jumps(const struct jumper *jumper, uint32_t number) {
    struct route *route = jumper->route;
    const struct walk walk = walk_of_route(route);
    TRY(reserve_trail(route, reverse_parents(jumper, number) + 1));
    route_tiles(route)[route->count++] = route->from;
    for (const struct jump_node *node = jumper->nodes; node->parent != NOT_SEEN;) {
        const struct jump_node *next = draw_line_on(jumper, &walk, node);
        node = next ? next : draw_bend(jumper, &walk, node);
    }
    return TAC_OK;
}

INLINE_IF_WIDE int32_t run_jumps(struct jumper *jumper, bool has_pieces) {
    const bool cuts_corners = jumper->ground.corners != TAC_CORNERS_BOTH_OPEN;
    struct route *route = jumper->route;
    TRY(reserve_nodes(jumper));
    reach_node(jumper, route->from, 0, 0, 0xFF);
    for (uint32_t left = 0; jumper->waiting;) {
        const uint64_t first = heap_pop(jumper->heap, jumper->waiting--);
        const uint32_t number = (uint32_t)(first & low_bits(NODE_BITS));
        const struct jump_node *node = &jumper->nodes[number];
        if (node->arrivals == node->followed) continue;
        if (box_holds(jumper->goals, unpack_tile(node->tile))) {
            const int64_t cost = node->spent * route->mover.costs->cheapest;
            REQUIRE(cost < TAC_UNREACHABLE, TAC_ERR_OVERFLOW);
            TRY(trace_jumps(jumper, number));
            return (int32_t)cost;
        }
        TRY(reserve_nodes(jumper));
        leave_node(jumper, has_pieces, cuts_corners, number);
        if (left++ % NODES_PER_FLOOD == FIRST_FLOOD) TRY(check_enclosure(route));
        REQUIRE(jumper->node_count <= route->work_limit, TAC_ERR_WORK_LIMIT);
    }
    return TAC_ERR_NO_PATH;
}

NEVER_INLINE int32_t jump_past_pieces(struct jumper *jumper) { return run_jumps(jumper, true); }
NEVER_INLINE int32_t jump_freely(struct jumper *jumper) { return run_jumps(jumper, false); }

/* Sets the bits for some pieces, or clears those and some more. */
static void mark_pieces(const struct jumper *jumper, const tac_pos *pieces, uint32_t count,
                        bool sets) {
    const struct bit_lines planes[2] = {jumper->pieces[0], jumper->pieces[1]};
    for (const tac_pos *piece = pieces; piece < pieces + count; piece++) {
        const tac_pos at = *piece;
        UNROLL
        for (int32_t i = 0; i < 6; i++) {
            const int32_t line = (i / 3 ? at.x : at.y) + i % 3 - 1, place = i / 3 ? at.y : at.x;
            uint8_t *byte = planes[i / 3].first + line * planes[i / 3].pitch + (place >> 3);
            *byte = sets ? (uint8_t)(*byte | 1U << (place & 7)) : 0;
        }
    }
}

/* Finding and marking the pieces must not take longer than the search. These are the patches that
 * can be scanned, and the pieces marked, in the time of any search and of each step of distance. */
enum { SCANNED_ANYWAY = 512, SCANNED_PER_STEP = 16, MARKED_ANYWAY = 128, MARKED_PER_STEP = 8 };

static int32_t jump_with_pieces(struct jumper *jumper) {
    const struct route *route = jumper->route;
    tac_context *context = route->context;
    const tac_set *blocked = route->mover.blocked;
    const int32_t width = blocked->grid.width, height = blocked->grid.height;
    const int32_t distance = tile_distance(TAC_SQUARE8, route->from, route->goal.at);
    REQUIRE(box_width(blocked->box) * box_height(blocked->box) <=
                PATCH * PATCH * (SCANNED_ANYWAY + SCANNED_PER_STEP * distance),
            TAC_ERR_UNSUPPORTED);
    const uint32_t most = MARKED_ANYWAY + MARKED_PER_STEP * (uint32_t)distance;
    TRY(RESERVE_POOL(context, pieces, most));
    tac_pos *pieces = context->pools.pieces.items;
    const uint32_t count = TIERED(list_few)(blocked, pieces, most);
    REQUIRE(count <= most, TAC_ERR_UNSUPPORTED);
    TRY(RESERVE_FILLED(&context->allocator, context->pools.piece_bits,
                       lines_size(width, height) + lines_size(height, width), 0));
    uint8_t *memory = context->pools.piece_bits.items;
    jumper->pieces[0] = lines_over(memory, width);
    jumper->pieces[1] = lines_over(memory + lines_size(width, height), height);
    mark_pieces(jumper, pieces, count, true);
    const int32_t result = jump_past_pieces(jumper);
    mark_pieces(jumper, pieces, count, false);
    return result;
}

int32_t TIERED(route_by_jumps)(struct route *route) {
    tac_context *context = route->context;
    const tac_costs *costs = route->mover.costs;
    TRY(RESERVE_FILLED(&context->allocator, context->pools.node_at, ground_size(&costs->grid),
                       0xFF));
    struct jumper jumper = {.route = route,
                            .ground = costs->ground,
                            .shut = costs->steps.shut,
                            .goals = goal_box(route),
                            .node_at = context->pools.node_at.items + ground_origin(&costs->grid)};
    if (costs->stops.walls) jumper.ground.cells = costs->stops.walls;
    memcpy(jumper.stops, costs->stops.lines, sizeof jumper.stops);
    const int32_t result = route->mover.blocked ? jump_with_pieces(&jumper) : jump_freely(&jumper);
    for (uint32_t i = 0; i < jumper.node_count; i++)
        jumper.node_at[ground_index(&jumper.ground, unpack_tile(jumper.nodes[i].tile))] = NOT_SEEN;
    if (jumper.node_count) context->used |= TAC_METHOD_JUMP_POINTS;
    return result;
}
