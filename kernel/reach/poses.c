#include "reach/poses.h"
#include "reach/gait_boards.h"
#include "search/safest.h"

static bool board_has(const struct gait_boards *boards, const uint8_t *board, tac_pos at) {
    const uint32_t x = (uint32_t)(at.x - boards->corner.x), y = (uint32_t)(at.y - boards->corner.y),
                   side = (uint32_t)boards->side;
    return (x | y) < side && board[(y * side + x) / 8] >> x % 8 & 1;
}

static bool is_reached_by(const struct gait_boards *boards, int32_t level, struct pose pose) {
    return level >= 0 &&
           board_has(boards,
                     boards->reached + (level * boards->states + pose.state) * boards->bytes,
                     pose.at);
}

/* The least tail of the steps that come to a pose at its own level, or SEED_TAIL. */
static uint32_t tail_of_steps(const struct gait_boards *boards, struct pose pose, int32_t level) {
    int32_t weight = 1;
    while (weight <= boards->heaviest && !board_has(boards, boards->weights[weight - 1], pose.at))
        weight++;
    uint32_t least = SEED_TAIL;
    for (int32_t i = 0; weight <= boards->heaviest && i < 2 * boards->move_count; i++) {
        const struct board_move *move = &boards->moves[i / 2];
        const int32_t back = opposite_heading(move->headings[i % 2]),
                      paid = weight * move->pace + move->plus;
        const struct pose from = {after_heading(pose.at, back), move->from};
        if (move->to == pose.state && is_reached_by(boards, level - paid, from) &&
            board_has(boards, boards->leaves + leaves_at(boards->bytes, i / 2, i % 2), from.at))
            least = (uint32_t)min64(least, move_tail((int64_t)paid * boards->unit, back));
    }
    return least;
}

/* The cell that the tile search would have left. */
static uint64_t cell_on_boards(const struct distance_map *map, struct pose pose) {
    const struct gait_boards *boards = gait_boards_of(map);
    if (!is_reached_by(boards, boards->levels, pose)) return NO_CELL;
    int32_t level = boards->levels;
    for (int32_t by = 1 << highest_bit((uint32_t)level | 1); by; by /= 2)
        if (is_reached_by(boards, level - by, pose)) level -= by;
    uint32_t tail = level ? tail_of_steps(boards, pose, level) : 0;
    for (int32_t back = BACK_CLOCKWISE; boards->turning && back <= BACK_ANTICLOCKWISE; back++) {
        const uint32_t by_turning = move_tail(map->gait.turn_cost, back);
        struct pose from = pose;
        tac__pose_before(map, by_turning, &from);
        if (is_reached_by(boards, level - boards->turning, from) &&
            board_has(boards, boards->free, pose.at))
            tail = (uint32_t)min64(tail, by_turning);
    }
    return cell_of((int64_t)level * boards->unit) | CELL_OFFERED | tail;
}

static uint64_t cell_of_pose(const struct distance_map *map, struct pose pose) {
    return map->form == FORM_BOARD ? cell_on_boards(map, pose)
                                   : *state_cell_in(page_of(map, pose.at), pose);
}

/* A place on the way back. With labels, a pose may have several. */
struct trace {
    struct pose pose;
    const struct label *label;
};

/* Returns false at a start. */
static bool trace_back(const struct distance_map *map, struct trace *trace) {
    if (!trace->label) return tac__pose_before(map, cell_of_pose(map, trace->pose), &trace->pose);
    if (trace->label->before == NO_LABEL) return false;
    trace->label = &map->memory->labels.items[trace->label->before];
    trace->pose = unpack_pose(trace->label->pose);
    return true;
}

/* Takes back the turning on a tile, and then the step onto it. Returns false, after the turning, on
 * the first tile. */
static bool trace_tile_back(const struct distance_map *map, struct trace *trace) {
    const tac_pos at = trace->pose.at;
    while (trace_back(map, trace))
        if (!same_tile(trace->pose.at, at)) return true;
    return false;
}

/* The end of a walk that there is. One in any state ends as it arrives, even if turning is free. */
static struct trace end_of_walk(const struct distance_map *map, tac_pos at, int32_t state) {
    struct trace end = {{at, max32(state, 0)}, NULL};
    if (map->has_labels) {
        end.label = first_label(map, state == ANY_STATE ? *cell_in(page_of(map, at), at)
                                                        : cell_of_pose(map, end.pose));
        end.pose = unpack_pose(end.label->pose);
    } else if (state == ANY_STATE) {
        uint64_t least = NO_CELL;
        for (struct pose pose = {at, 0}; pose.state < map->gait.states; pose.state++) {
            const uint64_t cell = cell_of_pose(map, pose);
            if (cell < least) least = cell, end.pose = pose;
        }
        for (struct trace before = end; trace_back(map, &before) && same_tile(before.pose.at, at);)
            end = before;
    }
    return end;
}

int32_t tac__pose_cost(const struct distance_map *map, tac_pos at, int32_t state) {
    if (state == ANY_STATE) return map_cost(map, at);
    const uint64_t cell = cell_of_pose(map, (struct pose){at, state});
    if (cell == NO_CELL) return TAC_UNREACHABLE;
    return (int32_t)(map->has_labels ? first_label(map, cell)->cost : cell_value(cell));
}

tac_status tac__pose_path(const struct distance_map *map, tac_pos at, int32_t state,
                          tac_path *path) {
    REQUIRE(tac__pose_cost(map, at, state) != TAC_UNREACHABLE, TAC_ERR_NO_PATH);
    const struct trace end = end_of_walk(map, at, state);
    uint32_t count = 1;
    for (struct trace trace = end; trace_tile_back(map, &trace);) count++;
    TRY(reserve_states(path, map->gait, count));
    TRY(path_resize_walk(path, count, 0));
    path->gait = map->gait;
    path->is_safest = map->has_labels;
    for (struct trace trace = end; count--; trace_tile_back(map, &trace)) {
        path_tiles(path)[count] = trace.pose.at;
        if (has_facing(map->gait)) path->states.items[count] = (uint32_t)trace.pose.state;
    }
    return TAC_OK;
}

tac_pos tac__tile_before_pose(const struct distance_map *map, tac_pos at) {
    struct trace trace = end_of_walk(map, at, ANY_STATE);
    trace_tile_back(map, &trace);
    return trace.pose.at;
}
