#include "sight/obstacles.h"
#include "base/sized.h"
#include "grid/line.h"

static tac_status read_hills(const tac_obstacles *own, const tac_grid *grid,
                             struct obstacles *obstacles) {
    REQUIRE_ON(grid, own->heights);
    OPTIONAL_ON(grid, own->tops);
    REQUIRE((own->eye_height | own->target_height) <= TAC_MAX_HEIGHT, TAC_ERR_ARGUMENT);
    obstacles->tops = own->tops ? own->tops : own->heights;
    obstacles->by_level = own->flags & TAC_OBSTACLES_LEVEL_RULE;
    obstacles->eye_height = (uint8_t)own->eye_height;
    obstacles->target_height = (uint8_t)own->target_height;
    return TAC_OK;
}

tac_status tac__read_obstacles(const tac_obstacles *given, const tac_grid *grid,
                               struct obstacles *obstacles) {
    tac_obstacles own;
    TRY(READ_FLAGGED(tac_obstacles, walls, given, &own,
                     TAC_OBSTACLES_SEALED | TAC_OBSTACLES_LEVEL_RULE | TAC_OBSTACLES_LEAN));
    *obstacles =
        (struct obstacles){.opaque = own.opaque, .walls = own.walls, .heights = own.heights};
    REQUIRE(stops_lines(obstacles), TAC_ERR_NULL);
    if (!grid) grid = grid_of_obstacles(obstacles);
    OPTIONAL_ON(grid, own.opaque);
    OPTIONAL_ON(grid, own.walls);
    obstacles->sealed = own.flags & TAC_OBSTACLES_SEALED && own.opaque && !is_hex(grid->topology);
    if (own.flags & TAC_OBSTACLES_LEAN) {
        REQUIRE(!is_hex(grid->topology), TAC_ERR_UNSUPPORTED);
        obstacles->leans = own.opaque || own.walls;
    }
    const bool has_hills = own.heights || own.tops || own.eye_height || own.target_height ||
                           own.flags & TAC_OBSTACLES_LEVEL_RULE;
    return has_hills ? read_hills(&own, grid, obstacles) : TAC_OK;
}

static bool crosses_wall(const tac_walls *walls, tac_pos from, tac_pos to) {
    if (!walls) return false;
    const struct border border = border_between(walls->grid.topology, from, to);
    return bitmap_get(walls->bits[border.which], wrapped(&walls->grid, border.keeper));
}

static bool shuts_detour(const struct obstacles *obstacles, tac_pos from, tac_pos by, tac_pos to) {
    return (obstacles->sealed && set_has(obstacles->opaque, by)) ||
           crosses_wall(obstacles->walls, from, by) || crosses_wall(obstacles->walls, by, to);
}

bool tac__stops_move(const struct obstacles *obstacles, tac_pos from, tac_pos to) {
    if (is_hex(grid_of_obstacles(obstacles)->topology) || from.x == to.x || from.y == to.y)
        return crosses_wall(obstacles->walls, from, to);
    return shuts_detour(obstacles, from, (tac_pos){to.x, from.y}, to) &&
           shuts_detour(obstacles, from, (tac_pos){from.x, to.y}, to);
}

bool tac__is_screened(const struct obstacles *obstacles, tac_pos at, tac_pos beyond) {
    return is_on_map(obstacles, beyond) &&
           (is_opaque(obstacles, beyond) || crosses_wall(obstacles->walls, at, beyond));
}

/* The heights of a line's two ends. They are those of the true ends, however it leans. */
struct sightline {
    int32_t eye, target;
};

static struct sightline sightline_between(const struct obstacles *obstacles, tac_pos from,
                                          tac_pos to) {
    if (!obstacles->heights) return (struct sightline){0, 0};
    return (struct sightline){height_at(obstacles->heights, from) + obstacles->eye_height,
                              height_at(obstacles->heights, to) + obstacles->target_height};
}

static bool is_too_high(const struct obstacles *obstacles, struct sightline ends, tac_pos at,
                        int32_t steps, int32_t length) {
    const int32_t top = height_at(obstacles->tops, at);
    return obstacles->by_level ? top > ends.eye && top >= ends.target
                               : top * length > ends.eye * (length - steps) + ends.target * steps;
}

/* Completes a trace that has its ends and its halves. Returns how far short it falls, in half
 * steps: to a border, or into a tile. */
static int32_t follow_line(const struct obstacles *obstacles, struct sightline ends,
                           tac_trace *trace) {
    const tac_grid *grid = grid_of_obstacles(obstacles);
    const bool checks_moves = obstacles->walls || obstacles->sealed;
    struct line line = line_start(grid->topology, trace->from, trace->to, trace->halves);
    tac_pos before = trace->from;
    for (int32_t steps = 1; steps <= line.length; steps++) {
        const tac_pos at = line_next(&line), tile = wrapped(grid, at);
        int32_t cause = TAC_TRACE_CLEAR;
        if (!on_grid(grid, tile)) cause = TAC_TRACE_OUTSIDE;
        else if (checks_moves && tac__stops_move(obstacles, before, at)) cause = TAC_TRACE_WALL;
        else if (steps == line.length) break;
        else if (obstacles->opaque && bitmap_get(obstacles->opaque->bits, tile))
            cause = TAC_TRACE_OPAQUE;
        else if (obstacles->heights && is_too_high(obstacles, ends, tile, steps, line.length))
            cause = TAC_TRACE_HEIGHT;
        if (cause) {
            trace->cause = cause;
            trace->before = before;
            trace->at = at;
            return 2 * (line.length - steps) + (cause >= TAC_TRACE_WALL);
        }
        before = at;
    }
    trace->cause = TAC_TRACE_CLEAR;
    trace->before = trace->at = trace->to;
    return 0;
}

/* Traces both lines between two ends, and keeps one that falls less short than `shortfall`. Returns
 * the shortfall of the trace. */
static int32_t follow_both_lines(const struct obstacles *obstacles, struct sightline ends,
                                 tac_pos from, tac_pos to, int32_t shortfall, tac_trace *trace) {
    for (int32_t down = 0; down < 2 && shortfall; down++) {
        tac_trace line = {
            .from = from, .to = to, .halves = down ? TAC_LINE_HALVES_DOWN : TAC_LINE_HALVES_UP};
        const int32_t own = follow_line(obstacles, ends, &line);
        if (own < shortfall) *trace = line, shortfall = own;
    }
    return shortfall;
}

enum { MOST_STANCES = 5 };

/* Lists an end of a line, and then the tiles to which it may lean. Returns their number. */
static int32_t list_stances(const struct obstacles *obstacles, tac_pos end, tac_pos other,
                            tac_pos *stances) {
    int32_t count = 0;
    stances[count++] = end;
    const tac_pos sides[2] = {{(other.x > end.x) - (other.x < end.x), 0},
                              {0, (other.y > end.y) - (other.y < end.y)}};
    for (const tac_pos *side = sides; side < sides + 2 && !is_opaque(obstacles, end); side++) {
        if (!(side->x | side->y) ||
            !tac__is_screened(obstacles, end, (tac_pos){end.x + side->x, end.y + side->y}))
            continue;
        for (int32_t way = -1; way <= 1; way += 2) {
            const tac_pos aside = {end.x + way * abs32(side->y), end.y + way * abs32(side->x)};
            if (is_on_map(obstacles, aside) && !tac__is_screened(obstacles, end, aside))
                stances[count++] = aside;
        }
    }
    return count;
}

/* The rule for a line. The trace is that of a clear one, or else of the one that gets nearest. */
static bool find_clear_line(const struct obstacles *obstacles, tac_pos from, tac_pos to,
                            tac_trace *trace) {
    const struct sightline ends = sightline_between(obstacles, from, to);
    int32_t shortfall = follow_both_lines(obstacles, ends, from, to, INT32_MAX, trace);
    if (!shortfall) return true;
    if (!obstacles->leans || line_length(TAC_SQUARE8, from, to) <= 1) return false;
    tac_pos eyes[MOST_STANCES], targets[MOST_STANCES];
    const int32_t eye_count = list_stances(obstacles, from, to, eyes),
                  target_count = list_stances(obstacles, to, from, targets);
    for (int32_t target = 0; target < target_count && shortfall; target++)
        for (int32_t eye = !target; eye < eye_count; eye++)
            shortfall =
                follow_both_lines(obstacles, ends, eyes[eye], targets[target], shortfall, trace);
    return !shortfall;
}

bool tac__has_clear_line(const struct obstacles *obstacles, tac_pos from, tac_pos to) {
    tac_trace unread;
    return obstacles->backward ? find_clear_line(obstacles, to, from, &unread)
                               : find_clear_line(obstacles, from, to, &unread);
}

/* Backward, so that the first copy's line is left if none is clear. */
static bool trace_to_copies(const struct obstacles *obstacles, tac_pos from, tac_pos to,
                            tac_trace *trace) {
    const struct copies copies = nearest_copies(grid_of_obstacles(obstacles), from, to);
    for (int32_t i = copies.count - 1; i > 0; i--)
        if (find_clear_line(obstacles, from, copies.at[i], trace)) return true;
    return find_clear_line(obstacles, from, copies.at[0], trace);
}

int32_t tac_obstacles_trace(const tac_obstacles *obstacles, tac_pos from, tac_pos to,
                            tac_trace *trace) {
    REQUIRE(trace, TAC_ERR_NULL);
    struct obstacles own;
    TRY(tac__read_obstacles(obstacles, NULL, &own));
    const tac_grid *grid = grid_of_obstacles(&own);
    const bool has_eye = names_tile(grid, &from), has_target = names_tile(grid, &to);
    if (!has_eye || !has_target) {
        *trace =
            (tac_trace){from, to, TAC_LINE_HALVES_UP, TAC_TRACE_OUTSIDE, from, has_eye ? to : from};
        return false;
    }
    const bool leans = own.leans;
    own.leans = false;
    bool is_clear = trace_to_copies(&own, from, to, trace);
    own.leans = leans;
    if (!is_clear && leans) is_clear = trace_to_copies(&own, from, to, trace);
    own.sealed = false;
    if (trace->cause == TAC_TRACE_WALL && !tac__stops_move(&own, trace->before, trace->at))
        trace->cause = TAC_TRACE_SEALED;
    trace->before = wrapped(grid, trace->before);
    trace->at = wrapped(grid, trace->at);
    return is_clear;
}
