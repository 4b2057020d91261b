/* Walks on a board, for KERNEL_BOARD. One stays in one patch until it is about to
 * step off, and then widens the board, so its work follows how far it really gets. */
#include "reach/flood_steps.h"

/* Within this radius the largest board has room for most weapons, so only a reach measures its own.
 */
enum { ROOMY_RADIUS = 10 };

/* A turn in progress. The planes are boards, of board->size. */
struct board_flood {
    vec starts[BOARD_PATCHES], moving[BOARD_PATCHES], due[BOARD_PATCHES];
    vec counted[TILE_DIGITS][BOARD_PATCHES]; /* the digits that the levels so far have flipped */
    /* Each tile's lane in Gray code, in which a level flips one digit of all that it holds. */
    vec lanes[BOARD_LANE_DIGITS][BOARD_PATCHES];
    struct flood_turn turn;
    int32_t level, levels;
    need_bits lacks; /* what the walk turned out to need */
    struct board *board;
    struct kept_board *kept; /* optional */
};

ALWAYS_INLINE tac_pos patch_corner(const struct board *board, int size, int i) {
    const tac_pos corner = board_corner(board->middle, size);
    return (tac_pos){corner.x + i / size * PATCH, corner.y + i % size * PATCH};
}

/* Whether only the middle tile is exempt from the masks. */
ALWAYS_INLINE bool is_lone_tile(const struct board_flood *flood) {
    return !(flood->turn.needs & (NEEDS_FOOTPRINT | NEEDS_STARTS));
}

ALWAYS_INLINE vec cut_lone_mask(const struct walk *walk, const tac_set *mask, tac_pos at,
                                vec middle) {
    return mask ? vec_without(cut_plane(walk, mask->bits.origin, at.x, at.y), middle) : vec_zero();
}

ALWAYS_INLINE void cut_board_patch(const struct board_flood *flood, int size, int i,
                                   struct patch_state *patch) {
    const struct walk *walk = flood->turn.walk;
    const tac_pos at = patch_corner(flood->board, size, i);
    vec halts;
    if (UNLIKELY(!is_lone_tile(flood))) {
        struct patch_state cut;
        struct kept_patch kept;
        TIERED(cut_flood_patch)(&flood->turn, at, &cut, NULL, &kept);
        *patch = cut;
        halts = vec_load(kept.halts);
    } else {
        const vec middle = board_middle(size, i);
        halts = cut_lone_mask(walk, walk->halts, at, middle);
        cut_tile_weights(&flood->turn, at.x, at.y, patch);
        patch->open = vec_without(patch->open, cut_lone_mask(walk, walk->blocked, at, middle));
        patch->passable = vec_without(patch->open, halts);
    }
    if (flood->kept) vec_store(flood->kept->halts[i], halts);
    patch->due = flood->due[i];
}

/* Takes levels on one size of board. Returns whether the turn is over. */
ALWAYS_INLINE bool flood_board(struct board_flood *flood, bool slanted, int size) {
    struct board *board = flood->board;
    const tac_pos corner = board_corner(board->middle, size);
    const struct slants slants =
        slants_of(flood->turn.walk->costs->grid.topology, corner.x, corner.y, PATCH);
    struct patch_state patches[BOARD_PATCHES];

    vec moving[BOARD_PATCHES];
    int32_t level = flood->level;
    EACH_PATCH(i, size) {
        cut_board_patch(flood, size, i, &patches[i]);
        moving[i] = flood->moving[i];
        UNROLL
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++) {
            vec *own = &patches[i].digits[digit];
            if (size == 1) flood->counted[digit][i] = *own;
            else if (level) *own = vec_xor(*own, flood->counted[digit][i]);
        }
    }

    const int32_t levels = flood->levels, safe_levels = board_radius(size) - board->radius;
    const bool is_heavy = flood->turn.is_heavy, counts = flood->kept;
    for (; level < levels && (level < safe_levels || !touches_border(moving, size)); level++) {
        flood_level(FLOOD_OPEN, slanted, &slants, size, is_heavy, NULL, patches, moving);
        vec *flipped = flood->lanes[lowest_bit((uint64_t)(levels - level))];
        if (counts)
            EACH_PATCH(i, size) flipped[i] = vec_xor(flipped[i], patches[i].due);
    }
    flood->level = level;
    if (size == 1 && level < levels) {
        flood->moving[0] = moving[0];
        flood->due[0] = patches[0].due;
        UNROLL
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
            flood->counted[digit][0] = vec_xor(flood->counted[digit][0], patches[0].digits[digit]);
        return false;
    }
    vec irregular = vec_zero();
    EACH_PATCH(i, size) {
        const vec tiles = vec_or(vec_and(patches[i].due, patches[i].open), flood->starts[i]);
        vec_store(board->tiles[i], tiles);
        irregular = vec_or(irregular, vec_and(tiles, patches[i].irregular));
    }
    flood->lacks = need_if(flood->turn.has_irregular && vec_any(irregular), NEEDS_BYTE_PRICES) |
                   need_if(level < levels, NEEDS_WIDE_BOARD);
    return true;
}

ALWAYS_INLINE void widen_flood(struct board_flood *flood) {
    widen_patch(flood->starts[0], flood->starts);
    widen_patch(flood->moving[0], flood->moving);
    widen_patch(flood->due[0], flood->due);
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
        widen_patch(flood->counted[digit][0], flood->counted[digit]);
    for (int32_t digit = 0; flood->kept && (flood->levels + 1) >> digit; digit++)
        widen_patch(flood->lanes[digit][0], flood->lanes[digit]);
    flood->board->size = LARGEST_BOARD;
}

ALWAYS_INLINE void flood_boards(struct board_flood *flood, bool slanted) {
    if (flood->board->size == 1) {
        if (flood_board(flood, slanted, 1)) return;
        widen_flood(flood);
    }
    flood_board(flood, slanted, LARGEST_BOARD);
}

/* Apart, so that neither pays for the other's registers. */
NEVER_INLINE void flood_four_ways(struct board_flood *flood) { flood_boards(flood, false); }
NEVER_INLINE void flood_with_slants(struct board_flood *flood) { flood_boards(flood, true); }

/* Leaves them in `starts` too, for the next turn. */
ALWAYS_INLINE void find_board_stops(struct board_flood *flood, int size) {
    const struct walk *walk = flood->turn.walk;
    EACH_PATCH(i, size) {
        const tac_pos at = patch_corner(flood->board, size, i);
        vec no_stop;
        if (is_lone_tile(flood))
            no_stop = cut_lone_mask(walk, walk->no_stop, at, board_middle(size, i));
        else TIERED(cut_any_mask)(walk, walk->no_stop, at, &no_stop);
        flood->starts[i] = vec_without(vec_load(flood->board->tiles[i]), no_stop);
        vec_store(flood->board->stops[i], flood->starts[i]);
    }
}

/* On rough ground it is far less than the levels, which leaves less to list and room to strike. */
ALWAYS_INLINE int32_t measured_radius(const struct board *board, int size) {
    uint32_t lines = 0;
    UNROLL_TWICE
    for (int i = 0; i < size; i++) {
        vec column = vec_load(board->tiles[size * i]), row = vec_load(board->tiles[i]);
        if (size > 1) {
            column = vec_or(column, vec_load(board->tiles[size * i + 1]));
            row = vec_or(row, vec_load(board->tiles[i + size]));
        }
        lines |= (columns_in_use(column) | lanes_in_use(true, row)) << i * PATCH;
    }
    return max32(board_radius(size) - lowest_bit(lines), highest_bit(lines) - board_radius(size));
}

ALWAYS_INLINE void end_board_turn(struct board_flood *flood, int size) {
    struct board *board = flood->board;
    const int32_t bound = board->radius + flood->levels;
    board->radius = flood->kept || bound > ROOMY_RADIUS ? measured_radius(board, size)
                                                        : min32(bound, board_radius(size) + 1);
    find_board_stops(flood, size);
}

ALWAYS_INLINE void take_board_turn(struct board_flood *flood, const struct walk *walk,
                                   const struct choice *choice, uint32_t budget) {
    struct board *board = flood->board;

    flood->turn = start_flood_turn(walk, choice, budget);
    flood->level = 0;
    flood->levels = (int32_t)levels_of(choice->scale, budget);
    for (int i = 0; i < board->size * board->size; i++) {
        flood->moving[i] = flood->starts[i];
        flood->due[i] = flood->starts[i];
        if (!flood->kept) continue;
        UNROLL
        for (int32_t digit = 0; digit < BOARD_LANE_DIGITS; digit++)
            flood->lanes[digit][i] = vec_zero();
        flood->lanes[lowest_bit((uint64_t)flood->levels + 1)][i] = flood->starts[i];
    }
    (choice->needs & NEEDS_FOUR_WAYS ? flood_four_ways : flood_with_slants)(flood);
    if (board->size == 1) end_board_turn(flood, 1);
    else end_board_turn(flood, LARGEST_BOARD);
}

ALWAYS_INLINE void write_gray_lanes(const struct board_flood *flood, int i, uint8_t *lanes,
                                    ptrdiff_t side) {
    const vec tiles = vec_load(flood->board->tiles[i]);
    vec digits[8], binary = vec_zero();
    UNROLL
    for (int32_t digit = 7; digit >= 0; digit--) {
        if (digit < BOARD_LANE_DIGITS && (flood->levels + 1) >> digit)
            binary = vec_xor(binary, flood->lanes[digit][i]);
        digits[digit] = vec_and(binary, tiles);
    }
    if ((flood->levels + 1) >> 4) write_lanes(digits, true, lanes, side);
    else write_lanes(digits, false, lanes, side);
}

ALWAYS_INLINE void place_starts(struct board_flood *flood, const struct walk *walk) {
    struct board *board = flood->board;
    board->middle = walk->at;
    board->radius = walk->spread;
    board->size = walk->spread <= board_radius(1) ? 1 : LARGEST_BOARD;
    for (int i = 0; i < board->size * board->size; i++) {
        const tac_pos at = patch_corner(board, board->size, i);
        flood->starts[i] =
            walk->starts ? patch_cut(walk->starts->bits, at.x, at.y) : board_middle(board->size, i);
    }
}

need_bits TIERED(walk_on_boards)(const struct walk *walk, const struct choice *choice,
                                 struct board *board) {
    struct board_flood flood;
    flood.board = board;
    flood.kept = choice->needs & NEEDS_TRAIL ? (struct kept_board *)board : NULL;
    place_starts(&flood, walk);
    const uint32_t turns = choice->needs & NEEDS_TURNS ? walk->turns : 1;
    for (uint32_t turn = 0; turn < turns; turn++) {
        take_board_turn(&flood, walk, choice, turn ? walk->later_budget : walk->budget);
        if (flood.lacks) return flood.lacks;
    }
    const int size = board->size;
    for (int i = 0; flood.kept && i < size * size; i++)
        write_gray_lanes(&flood, i, flood.kept->lanes + (i % 2 * size * PATCH + i / 2) * PATCH,
                         size * PATCH);
    return 0;
}
