/* Dial's buckets as sets, with a board for each state. At each level, every move is made from all
 * that is reached, and lands on the boards of the levels at which it is paid for. */
#include "reach/flood_tiles.h"
#include "reach/gait_boards.h"
#include "simd/cells.h"

enum { VEC_BYTES = sizeof(vec) };

/* What is cut from the map and not kept. */
struct gait_ground {
    _Alignas(32) uint8_t irregular[WIDEST_GAIT_BOARD];
    uint8_t forms[2][WIDEST_GAIT_BOARD]; /* the plain and the shifted tiles that may be left */
    uint8_t gates[HEADINGS][WIDEST_GAIT_BOARD];
};

static int32_t unit_of_gait(const struct walk *walk, const struct scale *scale) {
    const struct gait gait = walk->gait;
    int32_t unit = (int32_t)scale->level_cost;
    if (unit == 1) return 1;
    unit = common_divisor(unit, scale->unit * walk->costs->ground.diagonal);
    unit = common_divisor(unit, gait.turn_cost);
    return gait.reverse_cost == NO_REVERSE ? unit : common_divisor(unit, gait.reverse_cost);
}

static int32_t in_levels(uint32_t cost, int32_t unit) {
    return (int32_t)(UNLIKELY(unit > 1) ? cost / (uint32_t)unit : cost);
}

/* A patch has a row and a column to spare, which serve a piece that can go so far only ahead. A
 * threat's board must lie about its start. */
static bool fits_patch_ahead(const struct walk *walk, const struct choice *choice) {
    const struct gait gait = walk->gait;
    const uint32_t aside = (uint32_t)min32(gait.turn_cost, gait.reverse_cost);
    return choice->levels == PATCH / 2 && walk->needs & NEEDS_TRAIL &&
           !(gait.starts & (gait.starts - 1)) &&
           walk->budget < PATCH / 2 * choice->scale->level_cost + aside;
}

static tac_pos corner_ahead(const struct walk *walk) {
    tac_pos corner = board_corner(walk->at, 1), ahead = {0, 0};
    for (int32_t shifted = 0; shifted < 2; shifted++) {
        const struct step *step = step_faced(compass_of(walk->costs->grid.topology, shifted),
                                             lowest_bit(walk->gait.starts));
        ahead = (tac_pos){ahead.x + step->dx, ahead.y + step->dy};
    }
    return (tac_pos){corner.x - (ahead.x < 0), corner.y - (ahead.y < 0)};
}

/* The left patch of each pair comes first. */
NEVER_INLINE void put_half_rows(uint8_t *board, int32_t number, const uint16_t *patch) {
    for (int32_t half = 0; half < 2; half++) {
        uint8_t *rows = board + (number % 2 * 2 + half) * VEC_BYTES;
        const vec own = vec_load_16_in_32(patch + half * PATCH / 2);
        vec_store(rows, number < 2 ? own : vec_or(vec_load(rows), vec_shl64(own, PATCH)));
    }
}

ALWAYS_INLINE void put_patch(uint8_t *board, int32_t side, int32_t number, vec patch) {
    uint16_t rows[PATCH];
    vec_store(side == PATCH ? (void *)board : rows, patch);
    if (side != PATCH) put_half_rows(board, number, rows);
}

static inline tac_pos corner_of_patch(const struct gait_boards *boards, int32_t number) {
    return (tac_pos){boards->corner.x + number / 2 * PATCH, boards->corner.y + number % 2 * PATCH};
}

/* The tiles of an optional mask, without the start. */
ALWAYS_INLINE vec cut_but_start(const struct walk *walk, const tac_set *mask, tac_pos at) {
    return mask ? vec_without(cut_plane(walk, mask->bits.origin, at.x, at.y),
                              patch_of_tile(walk->at, at.x, at.y))
                : vec_zero();
}

static void cut_gait_patch(const struct flood_turn *turn, struct gait_boards *boards,
                           int32_t number, struct gait_ground *ground) {
    const struct walk *walk = turn->walk;
    const tac_costs *costs = walk->costs;
    const int32_t side = boards->side;
    const tac_pos at = corner_of_patch(boards, number);
    struct patch_state patch;
    cut_tile_weights(turn, at.x, at.y, &patch);
    put_patch(ground->irregular, side, number, patch.irregular);
    /* An irregular tile has the least weight, so that no walk which could reach it fails to. */
    vec open = vec_without(patch.open, cut_but_start(walk, walk->blocked, at));
    for (int32_t weight = 0; weight < boards->heaviest; weight++) {
        vec others = vec_zero();
        UNROLL
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
            others = vec_or(others, vec_xor(patch.digits[digit],
                                            vec_splat16(weight >> digit & 1 ? 0xFFFF : 0)));
        others = vec_without(others, patch.irregular);
        put_patch(boards->weights[weight], side, number, vec_without(open, others));
        open = vec_and(open, others);
    }
    const vec free = vec_not(cut_but_start(walk, walk->halts, at));
    const vec inner = vec_without(free, rows_outside(at.y - boards->corner.y - 1, side - 2));
    const vec shifted = shifted_tiles(costs->grid.topology, at.x, at.y, PATCH);
    put_patch(boards->free, side, number, free);
    put_patch(ground->forms[0], side, number, vec_without(inner, shifted));
    put_patch(ground->forms[1], side, number, vec_and(inner, shifted));
    for (int32_t heading = 0; turn->needs & NEEDS_GATES && heading < HEADINGS; heading++) {
        uint16_t *gates = costs->bits.gates[heading];
        put_patch(ground->gates[heading], side, number,
                  gates ? cut_plane(walk, gates, at.x, at.y) : vec_ones());
    }
}

static void table_moves(const struct flood_turn *turn, struct gait_boards *boards,
                        const struct gait_ground *ground) {
    const struct gait gait = turn->walk->gait;
    const tac_costs *costs = turn->walk->costs;
    const struct compass compasses[2] = {compass_of(costs->grid.topology, 0),
                                         compass_of(costs->grid.topology, 1)};
    const int32_t bytes = boards->bytes, row = boards->side / 8, unit = boards->unit,
                  strides = stride_count(gait, compasses[0]);
    const int32_t paces[2] = {
        in_levels(turn->scale->level_cost, unit),
        in_levels((uint32_t)(turn->scale->unit * costs->ground.diagonal), unit)};
    const bool is_gated = turn->needs & NEEDS_GATES;
    int32_t count = 0;
    for (int32_t nth = 0; nth < strides; nth++) {
        for (int32_t state = 0; state < gait.states; state++, count++) {
            const struct stride stride = nth_stride(gait, state, nth);
            struct board_move *move = &boards->moves[count];
            move->from = state;
            move->to = stride.next;
            move->pace = stride.times * paces[step_faced(compasses[0], stride.way)->diagonal];
            move->plus = in_levels((uint32_t)stride.plus, unit);
            UNROLL
            for (int32_t form = 0; form < 2; form++) {
                const struct step step = *step_faced(compasses[form], stride.way);
                const int32_t heading = move->headings[form] = heading_of(step);
                move->rises[form] = -step.dy * row;
                move->shifts[form] = step.dx + 1;
                for (int32_t at = 0; at < bytes; at += VEC_BYTES) {
                    vec tiles = vec_load(ground->forms[form] + at);
                    if (is_gated) tiles = vec_and(tiles, vec_load(ground->gates[heading] + at));
                    vec_store(boards->leaves + leaves_at(bytes, count, form) + at, tiles);
                }
            }
        }
    }
    boards->move_count = count;
    vec_store(boards->leaves, vec_zero());
    vec_store(boards->leaves + leaves_at(bytes, count, 0), vec_zero());
}

/* No tile on the rim of a board can pay for a step, so no shift carries into another row. */
ALWAYS_INLINE vec tiles_moved(const struct board_move *move, int32_t form, const uint8_t *reached,
                              const uint8_t *leaves) {
    const int32_t rise = move->rises[form];
    return vec_shl64(vec_shr64(vec_and(vec_load(reached + rise), vec_load(leaves + rise)), 1),
                     move->shifts[form]);
}

/* Here and below, for one vector of each board: that at `at`, which `now` points into. */
ALWAYS_INLINE void make_moves(struct gait_boards *boards, int32_t bytes, int32_t at, uint8_t *now,
                              int32_t left) {
    const ptrdiff_t level_bytes = boards->states * bytes;
    const int32_t heaviest = boards->heaviest;
    const uint8_t *leaves = boards->leaves + leaves_at(bytes, 0, 0) + at;
    const struct board_move *end = boards->moves + boards->move_count;
    for (const struct board_move *move = boards->moves; move < end; move++, leaves += 2 * bytes) {
        const uint8_t *from = now + move->from * bytes;
        uint8_t *to = now + move->to * bytes;
        const vec moved =
            vec_or(tiles_moved(move, 0, from, leaves), tiles_moved(move, 1, from, leaves + bytes));
        const int32_t pace = move->pace;
        for (int32_t weight = 0, paid = pace + move->plus; weight < heaviest && paid <= left;
             weight++, paid += pace)
            vec_merge(to + paid * level_bytes,
                      vec_and(moved, vec_load(boards->weights[weight] + at)));
    }
}

/* Completes a level with the one before and with turning, and returns the tiles in any state. */
ALWAYS_INLINE vec gather_level(const struct gait_boards *boards, int32_t bytes, int32_t at,
                               uint8_t *now, int32_t level) {
    const int32_t level_bytes = boards->states * bytes;
    const bool turns = boards->turning && level >= boards->turning;
    const uint8_t *before = level ? now - level_bytes : now,
                  *turned_from = turns ? now - boards->turning * level_bytes : now;
    const vec free = turns ? vec_load(boards->free + at) : vec_zero();
    vec all = vec_zero(), left = vec_load(turned_from + level_bytes - bytes);
    for (int32_t own = 0; own < level_bytes; own += bytes) {
        const vec right = vec_load(turned_from + (own + bytes < level_bytes ? own + bytes : 0));
        const vec tiles = vec_or(vec_or(vec_load(now + own), vec_load(before + own)),
                                 vec_and(vec_or(left, right), free));
        left = vec_load(turned_from + own);
        vec_store(now + own, tiles);
        all = vec_or(all, tiles);
    }
    return all;
}

/* The digits of each tile's lane, and then the tiles reached. */
struct gait_counts {
    _Alignas(32) uint8_t digits[BOARD_LANE_DIGITS][WIDEST_GAIT_BOARD];
    uint8_t tiles[WIDEST_GAIT_BOARD];
};

/* A lane is the number of levels that hold its tile, so digit d flips at every 2^d of them. */
ALWAYS_INLINE void flood_gait(struct gait_boards *boards, int32_t bytes, int32_t first, int32_t end,
                              struct gait_counts *counts) {
    uint8_t *now = boards->reached;
    for (int32_t level = 0, left = boards->levels; left >= 0;
         level++, left--, now += boards->states * bytes) {
        for (int32_t at = first; at < end; at += VEC_BYTES) {
            const vec all = gather_level(boards, bytes, at, now + at, level);
            vec_store(counts->tiles + at, all);
            for (int32_t digit = lowest_bit((uint32_t)left + 1); digit >= 0; digit--)
                vec_store(counts->digits[digit] + at,
                          vec_xor(vec_load(counts->digits[digit] + at), all));
        }
        for (int32_t at = first; left && at < end; at += VEC_BYTES)
            make_moves(boards, bytes, at, now + at, left);
    }
}

static size_t reached_size(int32_t levels, int32_t states, int32_t bytes) {
    return ((size_t)levels + 1) * (size_t)states * (size_t)bytes + VEC_BYTES;
}

static void start_boards(const struct walk *walk, struct gait_boards *boards,
                         struct gait_counts *counts) {
    const int32_t bytes = boards->bytes;
    memset(boards->reached, 0, reached_size(boards->levels, boards->states, bytes));
    for (int32_t at = 0; at < bytes; at += VEC_BYTES) {
        vec_store(counts->tiles + at, vec_zero());
        UNROLL
        for (int32_t digit = 0; digit < BOARD_LANE_DIGITS; digit++)
            vec_store(counts->digits[digit] + at, vec_zero());
    }
    const int32_t bit =
        (walk->at.y - boards->corner.y) * boards->side + walk->at.x - boards->corner.x;
    for (uint32_t states = walk->gait.starts; states; states &= states - 1)
        boards->reached[lowest_bit(states) * bytes + bit / 8] = (uint8_t)(1 << bit % 8);
}

static void keep_lanes(struct gait_boards *boards, const struct gait_counts *counts) {
    const int32_t top_digit = highest_bit((uint32_t)boards->levels + 1);
    for (int32_t at = 0; at < boards->bytes; at += (int32_t)sizeof(uint32_t)) {
        vec lanes = vec_zero();
        for (int32_t digit = top_digit; digit >= 0; digit--) {
            uint32_t bits;
            memcpy(&bits, counts->digits[digit] + at, sizeof bits);
            lanes = vec_sub8(vec_add16(lanes, lanes), vec_from_mask8(bits));
        }
        vec_store(boards->kept.lanes + 8 * at, lanes);
    }
}

static void keep_tiles(const struct walk *walk, struct gait_boards *boards, const uint8_t *tiles) {
    struct board *board = &boards->kept.board;
    if (board->size == 1) vec_store(board->tiles[0], vec_load(tiles));
    for (int32_t half = 0; board->size > 1 && half < 4 * PATCH; half++)
        memcpy(&board->tiles[half % 2 * 2 + half / (2 * PATCH)][half / 2 % PATCH], tiles + 2 * half,
               sizeof(uint16_t));
    for (int32_t number = 0; number < board->size * board->size; number++)
        vec_store(board->stops[number],
                  vec_without(vec_load(board->tiles[number]),
                              cut_but_start(walk, walk->no_stop, corner_of_patch(boards, number))));
}

static void adopt_gait_boards(const struct walk *walk, const struct choice *choice,
                              struct gait_boards *boards, struct distance_map *map) {
    struct board *board = &boards->kept.board;
    adopt_board(map, walk, choice, board->size);
    map->window_corner = boards->corner;
    map->top = boards->levels + 1;
    map->unit = boards->unit;
    map->gait = walk->gait;
    board->middle = walk->at;
    board->radius = choice->levels;
    map->box = board_box(board, map->grid);
    if (board->size == 1) map->box = box_meet(map->box, patch_box(boards->corner));
}

int32_t TIERED(walk_on_gait_boards)(const struct walk *walk, const struct choice *choice,
                                    struct distance_map *map) {
    const struct gait gait = walk->gait;
    const int32_t radius = choice->levels;
    if (radius > board_radius(LARGEST_BOARD) || (has_facing(gait) && !gait.turn_cost)) return false;
    const int32_t unit = unit_of_gait(walk, choice->scale), levels = in_levels(walk->budget, unit);
    if (levels > MOST_BOARD_LEVELS) return false;
    const bool looks_ahead = fits_patch_ahead(walk, choice);
    const int32_t size = radius <= board_radius(1) || looks_ahead ? 1 : LARGEST_BOARD,
                  bytes = size * size * VEC_BYTES;
    TRY(RESERVE(map->allocator, map->memory->pages,
                sizeof(struct gait_boards) + reached_size(levels, gait.states, bytes)));
    struct gait_boards *boards = gait_boards_of(map);
    boards->kept.board.size = size;
    boards->corner = looks_ahead ? corner_ahead(walk) : board_corner(walk->at, size);
    boards->side = size * PATCH;
    boards->bytes = bytes;
    boards->states = gait.states;
    boards->levels = levels;
    boards->unit = unit;
    boards->turning = in_levels(gait.turn_cost, unit);
    boards->heaviest = max32(choice->scale->heaviest, 1);

    struct gait_ground ground;
    struct gait_counts counts;
    const struct flood_turn turn = start_flood_turn(walk, choice, walk->budget);
    start_boards(walk, boards, &counts);
    for (int32_t number = 0; number < size * size; number++)
        cut_gait_patch(&turn, boards, number, &ground);
    table_moves(&turn, boards, &ground);
    const int32_t middle = board_radius(LARGEST_BOARD), rows = VEC_BYTES / sizeof(uint32_t);
    if (size == 1) flood_gait(boards, VEC_BYTES, 0, VEC_BYTES, &counts);
    else
        flood_gait(boards, WIDEST_GAIT_BOARD, (middle - radius) / rows * VEC_BYTES,
                   ((middle + radius) / rows + 1) * VEC_BYTES, &counts);
    for (int32_t at = 0; turn.has_irregular && at < bytes; at += VEC_BYTES)
        if (vec_any(vec_and(vec_load(counts.tiles + at), vec_load(ground.irregular + at))))
            return false;
    if (walk->needs & NEEDS_TRAIL) keep_lanes(boards, &counts);
    keep_tiles(walk, boards, counts.tiles);
    adopt_gait_boards(walk, choice, boards, map);
    return true;
}
