/* Walks on a board, for KERNEL_BOARD. One on open ground stays in one patch until it is about to
 * step off, and then widens the board, so its work follows how far it really gets. */
#include "reach/flood_steps.h"

enum { LANE_DIGITS = 5 };

/* A turn in progress. The planes are boards, of board->size. */
struct board_flood {
    vec starts[BOARD_PATCHES], moving[BOARD_PATCHES], due[BOARD_PATCHES];
    vec counted[TILE_DIGITS][BOARD_PATCHES]; /* the digits that the levels so far have flipped */
    /* Each tile's lane in Gray code, in which a level flips one digit of all that it holds. */
    vec lanes[LANE_DIGITS][BOARD_PATCHES];
    struct flood_turn turn;
    int32_t level, levels;
    bool is_exact;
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

/* Open ground is the commonest, and stays in registers. */
ALWAYS_INLINE void cut_board_patch(const struct board_flood *flood, enum flood_style style,
                                   int size, int i, struct patch_state *patch,
                                   struct patch_steps *ways) {
    const struct walk *walk = flood->turn.walk;
    const tac_pos at = patch_corner(flood->board, size, i);
    struct kept_patch *kept = flood->kept ? &flood->kept->patches[i] : NULL;
    if (style != FLOOD_OPEN) {
        TIERED(cut_flood_patch)(&flood->turn, at, patch, ways, kept);
    } else if (UNLIKELY(!is_lone_tile(flood))) {
        struct patch_state cut;
        TIERED(cut_flood_patch)(&flood->turn, at, &cut, NULL, kept);
        *patch = cut;
    } else {
        const vec middle = board_middle(size, i),
                  halts = cut_lone_mask(walk, walk->halts, at, middle);
        cut_tile_weights(&flood->turn, at.x, at.y, patch);
        patch->open = vec_without(patch->open, cut_lone_mask(walk, walk->blocked, at, middle));
        patch->passable = vec_without(patch->open, halts);
        if (kept) vec_store(kept->halts, halts);
    }
    patch->due = flood->due[i];
}

/* Takes levels on one size of board. Returns whether the turn is over. */
ALWAYS_INLINE bool flood_board(struct board_flood *flood, enum flood_style style, bool slanted,
                               int size) {
    struct board *board = flood->board;
    const tac_pos corner = board_corner(board->middle, size);
    const struct slants slants =
        slants_of(flood->turn.walk->costs->grid.topology, corner.x, corner.y, PATCH);
    struct patch_state patches[BOARD_PATCHES];
    struct patch_steps ways[BOARD_PATCHES];
    vec moving[BOARD_PATCHES];
    int32_t level = flood->level;
    EACH_PATCH(i, size) {
        cut_board_patch(flood, style, size, i, &patches[i], &ways[i]);
        moving[i] = flood->moving[i];
        UNROLL
        for (int32_t digit = 0; digit < TILE_DIGITS; digit++) {
            vec *own = &patches[i].digits[digit];
            if (size == 1) flood->counted[digit][i] = *own;
            else if (style == FLOOD_OPEN && level) *own = vec_xor(*own, flood->counted[digit][i]);
        }
    }

    const int32_t levels = flood->levels, safe_levels = board_radius(size) - board->radius;
    const bool is_heavy = flood->turn.is_heavy, counts = style != FLOOD_PRICED && flood->kept;
    for (; level < levels && (size > 1 || level < safe_levels || !touches_border(moving, size));
         level++) {
        flood_level(style, slanted, &slants, size, is_heavy, ways, patches, moving);
        vec *flipped = flood->lanes[lowest_bit((uint64_t)(levels - level))];
        if (counts)
            EACH_PATCH(i, size) flipped[i] = vec_xor(flipped[i], patches[i].due);
    }
    flood->level = level;
    EACH_PATCH(i, size) flood->moving[i] = moving[i];
    if (size == 1 && level < levels) {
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
    flood->is_exact = !flood->turn.has_irregular || !vec_any(irregular);
    return true;
}

ALWAYS_INLINE void widen_flood(struct board_flood *flood) {
    widen_patch(flood->starts[0], flood->starts);
    widen_patch(flood->moving[0], flood->moving);
    widen_patch(flood->due[0], flood->due);
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
        widen_patch(flood->counted[digit][0], flood->counted[digit]);
    for (int32_t digit = 0; flood->kept && digit < LANE_DIGITS; digit++)
        widen_patch(flood->lanes[digit][0], flood->lanes[digit]);
    flood->board->size = LARGEST_BOARD;
}

/* Each has a function to itself, so that none pays for the others' registers. */
#define DEFINE_BOARD_FLOOD(name, style, slanted)                \
    NEVER_INLINE void name(struct board_flood *flood) {         \
        if ((style) == FLOOD_OPEN && flood->board->size == 1) { \
            if (flood_board(flood, style, slanted, 1)) return;  \
            widen_flood(flood);                                 \
        }                                                       \
        flood_board(flood, style, slanted, LARGEST_BOARD);      \
    }
DEFINE_BOARD_FLOOD(open_four_board, FLOOD_OPEN, false)
DEFINE_BOARD_FLOOD(open_eight_board, FLOOD_OPEN, true)
DEFINE_BOARD_FLOOD(gated_four_board, FLOOD_GATED, false)
DEFINE_BOARD_FLOOD(gated_eight_board, FLOOD_GATED, true)
DEFINE_BOARD_FLOOD(priced_four_board, FLOOD_PRICED, false)
DEFINE_BOARD_FLOOD(priced_eight_board, FLOOD_PRICED, true)

static void flood_board_in_style(struct board_flood *flood) {
    const bool four = flood->turn.needs & NEEDS_FOUR_WAYS;
    const enum flood_style style = flood_style_for(flood->turn.needs);
    if (style == FLOOD_PRICED) (four ? priced_four_board : priced_eight_board)(flood);
    else if (style == FLOOD_GATED) (four ? gated_four_board : gated_eight_board)(flood);
    else (four ? open_four_board : open_eight_board)(flood);
}

NEVER_INLINE void overspend_on_board(struct board_flood *flood) {
    vec steps[BOARD_PATCHES * HEADINGS], open[BOARD_PATCHES], arrivals[BOARD_PATCHES];
    for (int i = 0; i < BOARD_PATCHES; i++)
        TIERED(cut_last_steps)
        (&flood->turn, patch_corner(flood->board, LARGEST_BOARD, i), &flood->moving[i],
         steps + i * HEADINGS, &open[i]);
    board_arrivals(steps, LARGEST_BOARD, true, arrivals);
    EACH_PATCH(i, LARGEST_BOARD) vec_merge(flood->board->tiles[i], vec_and(arrivals[i], open[i]));
}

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

ALWAYS_INLINE bool take_board_turn(struct board_flood *flood, const struct walk *walk,
                                   const struct choice *choice, uint32_t budget) {
    struct board *board = flood->board;
    const uint32_t in_full = budget_in_full(choice->needs, budget);
    flood->turn = start_flood_turn(walk, choice, in_full);
    flood->level = 0;
    flood->levels = (int32_t)levels_of(choice->scale, in_full);
    for (int i = 0; i < board->size * board->size; i++) {
        flood->moving[i] = flood->starts[i];
        flood->due[i] = flood->starts[i];
        if (!flood->kept) continue;
        UNROLL
        for (int32_t digit = 0; digit < LANE_DIGITS; digit++) flood->lanes[digit][i] = vec_zero();
        flood->lanes[lowest_bit((uint64_t)flood->levels + 1)][i] = flood->starts[i];
    }
    flood_board_in_style(flood);
    if (!flood->is_exact) return false;
    if (in_full < budget) overspend_on_board(flood);
    board->radius =
        min32(board->radius + flood->levels + (in_full < budget), board_radius(board->size) + 1);
    if (board->size == 1) find_board_stops(flood, 1);
    else find_board_stops(flood, LARGEST_BOARD);
    return true;
}

ALWAYS_INLINE void write_gray_lanes(const struct board_flood *flood, int i, uint8_t *lanes,
                                    ptrdiff_t side) {
    const vec tiles = vec_load(flood->board->tiles[i]);
    vec digits[8], binary = vec_zero();
    UNROLL
    for (int32_t digit = 7; digit >= 0; digit--) {
        if (digit < LANE_DIGITS) binary = vec_xor(binary, flood->lanes[digit][i]);
        digits[digit] = vec_and(binary, tiles);
    }
    write_lanes(digits, true, lanes, side);
}

ALWAYS_INLINE void place_starts(struct board_flood *flood, const struct walk *walk,
                                need_bits needs) {
    struct board *board = flood->board;
    board->middle = walk->at;
    board->radius = walk->spread;
    board->size =
        flood_style_for(needs) == FLOOD_OPEN && walk->spread <= board_radius(1) ? 1 : LARGEST_BOARD;
    for (int i = 0; i < board->size * board->size; i++) {
        const tac_pos at = patch_corner(board, board->size, i);
        flood->starts[i] =
            walk->starts ? patch_cut(walk->starts->bits, at.x, at.y) : board_middle(board->size, i);
    }
}

bool TIERED(walk_on_boards)(const struct walk *walk, const struct choice *choice,
                            struct board *board) {
    struct board_flood flood;
    flood.board = board;
    flood.kept = choice->needs & NEEDS_TRAIL ? (struct kept_board *)board : NULL;
    place_starts(&flood, walk, choice->needs);
    const uint32_t turns = choice->needs & NEEDS_TURNS ? walk->turns : 1;
    for (uint32_t turn = 0; turn < turns; turn++)
        if (!take_board_turn(&flood, walk, choice, turn ? walk->later_budget : walk->budget))
            return false;
    const int size = board->size;
    for (int i = 0; flood.kept && i < size * size; i++)
        write_gray_lanes(&flood, i, flood.kept->lanes + (i % 2 * size * PATCH + i / 2) * PATCH,
                         size * PATCH);
    return true;
}
