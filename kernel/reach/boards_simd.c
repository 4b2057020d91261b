/* Walks on bitboards. A walk stays on a small board until it is about to step off, and then moves
 * to the next larger with its counters, so its work follows how far it really gets. */
#include "reach/climb_steps.h"

/* A turn in progress. The planes are boards, of board->size. */
struct ascent {
    vec starts[BOARD_PATCHES], moving[BOARD_PATCHES], due[BOARD_PATCHES];
    vec counted[TILE_DIGITS][BOARD_PATCHES]; /* the digits that the levels so far have flipped */
    /* Each tile's lane in Gray code, in which a level flips one digit of all that it holds. */
    vec lanes[LANE_DIGITS][BOARD_PATCHES];
    struct climb climb;
    uint32_t needs;
    int32_t level, levels, lane_digits;
    bool overspends, is_sure;
    struct board *board;
    struct kept_board *kept; /* optional */
};

NEVER_INLINE void cut_footprint_weights(const struct climb *climb, int32_t x, int32_t y,
                                        struct climber *patch) {
    const struct footprint size = climb->walk->size;
    blank_climber(patch, vec_ones());
    for (int32_t across = 0; across < size.width; across++) {
        for (int32_t down = 0; down < size.height; down++) {
            struct climber one;
            cut_tile_weights(climb, x + across, y + down, &one);
            add_covered_tile(patch, &one, climb->is_heavy);
        }
    }
}

NEVER_INLINE void cut_any_mask(const struct walk *walk, const tac_set *mask, int32_t x, int32_t y,
                               vec *meets) {
    *meets = cut_mask(walk, mask, x, y);
}

/* `middle` is the middle tile if it lies in this patch. */
ALWAYS_INLINE vec cut_board_mask(const struct ascent *ascent, const tac_set *mask, tac_pos at,
                                 vec middle) {
    const struct walk *walk = ascent->climb.walk;
    if (!mask) return vec_zero();
    if (!(ascent->needs & (NEEDS_FOOTPRINT | NEEDS_STARTS)))
        return vec_without(cut_plane(walk, mask->bits.origin, at.x, at.y), middle);
    vec meets;
    cut_any_mask(walk, mask, at.x, at.y, &meets);
    return meets;
}

/* Sets all but `passable` and `due`. */
ALWAYS_INLINE void cut_climber(const struct ascent *ascent, const struct climb *climb, bool priced,
                               tac_pos at, vec middle, struct climber *patch) {
    if (priced) {
        start_counting(climb, at, patch);
    } else if (UNLIKELY(ascent->needs & NEEDS_FOOTPRINT)) {
        struct climber whole;
        cut_footprint_weights(climb, at.x, at.y, &whole);
        blank_climber(patch, vec_ones());
        add_covered_tile(patch, &whole, true);
    } else {
        cut_tile_weights(climb, at.x, at.y, patch);
    }
    patch->open =
        vec_without(patch->open, cut_board_mask(ascent, climb->walk->blocked, at, middle));
}

ALWAYS_INLINE tac_pos patch_corner(const struct board *board, int size, int column, int row) {
    const tac_pos corner = board_corner(board->middle, size);
    return (tac_pos){corner.x + column * PATCH, corner.y + row * PATCH};
}

/* Only the largest board can have patches that lie further off the grid than its margin. */
ALWAYS_INLINE bool can_cut(const struct ascent *ascent, int size, tac_pos at) {
    return size < LARGEST_BOARD || patch_touches(&ascent->climb.walk->costs->grid, at.x, at.y);
}

/* Adds one step from every moving tile, whatever it costs. */
ALWAYS_INLINE void overspend(struct ascent *ascent, int size) {
    struct climb any_price = ascent->climb;
    any_price.has_doubts = false;
    vec steps[BOARD_PATCHES * HEADINGS], open[BOARD_PATCHES], arrivals[BOARD_PATCHES];
    for (int i = 0; i < size * size; i++) {
        const tac_pos at = patch_corner(ascent->board, size, i / size, i % size);
        struct climber patch;
        vec gates[HEADINGS];
        patch.open = vec_zero();
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++) gates[heading] = vec_zero();
        if (can_cut(ascent, size, at)) {
            cut_climber(ascent, &any_price, ascent->needs & NEEDS_PRICES, at, board_middle(size, i),
                        &patch);
            cut_gates(ascent->climb.walk, ascent->needs & BY_HEADING, true, at, gates);
        }
        open[i] = patch.open;
        UNROLL
        for (int32_t heading = 0; heading < HEADINGS; heading++)
            steps[i * HEADINGS + heading] = vec_and(ascent->moving[i], gates[heading]);
    }
    board_arrivals(steps, size, true, arrivals);
    EACH_PATCH(i, size) vec_merge(ascent->board->tiles[i], vec_and(arrivals[i], open[i]));
}

NEVER_INLINE void take_last_step(struct ascent *ascent) {
    if (ascent->board->size == 1) overspend(ascent, 1);
    else if (ascent->board->size == 2) overspend(ascent, 2);
    else overspend(ascent, LARGEST_BOARD);
}

ALWAYS_INLINE void resume_patch(struct ascent *ascent, enum climb_style style, bool slanted,
                                int size, int i, struct climber *patch, struct outlets *outlets,
                                vec *first_digits) {
    const tac_pos at = patch_corner(ascent->board, size, i / size, i % size);
    vec halts = vec_zero();
    if (can_cut(ascent, size, at)) {
        cut_climber(ascent, &ascent->climb, style == CLIMB_PRICED, at, board_middle(size, i),
                    patch);
        if (style != CLIMB_OPEN)
            cut_outlets(ascent->climb.walk, ascent->needs, style == CLIMB_PRICED, slanted, at,
                        outlets);
        halts = cut_board_mask(ascent, ascent->climb.walk->halts, at, board_middle(size, i));
    } else {
        blank_climber(patch, vec_zero());
        if (style != CLIMB_OPEN) memset(outlets, 0, sizeof *outlets);
    }
    patch->passable = vec_without(patch->open, halts);
    patch->due = ascent->due[i];
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++) {
        first_digits[digit] = patch->digits[digit];
        if (size > 1 && ascent->level)
            patch->digits[digit] = vec_xor(patch->digits[digit], ascent->counted[digit][i]);
    }
    if (style == CLIMB_PRICED || !ascent->kept) return;
    vec_store(ascent->kept->halts[i], vec_without(halts, ascent->starts[i]));
    for (int32_t heading = 0; style == CLIMB_GATED && heading < HEADINGS; heading++)
        if (slanted || !is_slanted(heading))
            vec_store(ascent->kept->gates[i][heading], outlets->gates[heading]);
}

/* One copy serves the boards that are too large for registers anyway. */
NEVER_INLINE void resume_patches(struct ascent *ascent, enum climb_style style, bool slanted,
                                 int size, struct climber *patches, struct outlets *outlets,
                                 vec (*first_digits)[TILE_DIGITS]) {
    for (int i = 0; i < size * size; i++) {
        if (slanted)
            resume_patch(ascent, style, true, size, i, &patches[i], &outlets[i], first_digits[i]);
        else resume_patch(ascent, style, false, size, i, &patches[i], &outlets[i], first_digits[i]);
    }
}

/* Takes levels on one size of board. Returns whether the turn is over. */
ALWAYS_INLINE bool climb_board(struct ascent *ascent, enum climb_style style, bool slanted,
                               int size) {
    struct board *board = ascent->board;
    const tac_pos corner = board_corner(board->middle, size);
    const struct slants slants =
        slants_of(ascent->climb.walk->costs->grid.topology, corner.x, corner.y, PATCH);
    struct climber patches[BOARD_PATCHES];
    struct outlets outlets[BOARD_PATCHES];
    vec moving[BOARD_PATCHES], first_digits[BOARD_PATCHES][TILE_DIGITS];
    if (size == 1 || (size == 2 && style == CLIMB_OPEN && REGS == 1))
        EACH_PATCH(i, size)
            resume_patch(ascent, style, slanted, size, i, &patches[i], &outlets[i],
                         first_digits[i]);
    else resume_patches(ascent, style, slanted, size, patches, outlets, first_digits);
    EACH_PATCH(i, size) moving[i] = ascent->moving[i];
    const int32_t levels = ascent->levels, safe_levels = board_radius(size) - board->radius;
    const bool is_heavy = ascent->climb.is_heavy, counts = style != CLIMB_PRICED && ascent->kept;
    int32_t level = ascent->level;
    bool has_room = true;
    for (; level < levels + ascent->overspends; level++) {
        has_room = level < safe_levels || !touches_border(moving, size);
        if (!has_room || level == levels) break;
        climb_level(style, slanted, &slants, size, is_heavy, outlets, patches, moving);
        vec *flipped = ascent->lanes[lowest_bit((uint64_t)(levels - level))];
        if (counts)
            EACH_PATCH(i, size) flipped[i] = vec_xor(flipped[i], patches[i].due);
    }
    ascent->level = level;
    EACH_PATCH(i, size) ascent->moving[i] = moving[i];
    if (!has_room && size < LARGEST_BOARD) {
        EACH_PATCH(i, size) {
            ascent->due[i] = patches[i].due;
            UNROLL
            for (int32_t digit = 0; digit < TILE_DIGITS; digit++)
                ascent->counted[digit][i] =
                    vec_xor(patches[i].digits[digit], first_digits[i][digit]);
        }
        return false;
    }
    vec doubts = vec_zero();
    EACH_PATCH(i, size) {
        const vec tiles = vec_or(vec_and(patches[i].due, patches[i].open), ascent->starts[i]);
        vec_store(board->tiles[i], tiles);
        doubts = vec_or(doubts, vec_and(tiles, patches[i].doubts));
    }
    ascent->is_sure = !ascent->climb.has_doubts || !vec_any(doubts);
    return true;
}

ALWAYS_INLINE void widen_ascent(struct ascent *ascent, int size) {
    widen_board(ascent->starts, size);
    widen_board(ascent->moving, size);
    widen_board(ascent->due, size);
    UNROLL
    for (int32_t digit = 0; digit < TILE_DIGITS; digit++) widen_board(ascent->counted[digit], size);
    for (int32_t digit = 0; digit < ascent->lane_digits; digit++)
        widen_board(ascent->lanes[digit], size);
    ascent->board->size = 2 * size;
}

ALWAYS_INLINE void climb_boards(struct ascent *ascent, enum climb_style style, bool slanted) {
    if (ascent->board->size == 1) {
        if (climb_board(ascent, style, slanted, 1)) return;
        widen_ascent(ascent, 1);
    }
    if (ascent->board->size == 2) {
        if (climb_board(ascent, style, slanted, 2)) return;
        widen_ascent(ascent, 2);
    }
    climb_board(ascent, style, slanted, LARGEST_BOARD);
}

/* Apart, so that none pays for the others' registers. */
NEVER_INLINE void climb_open_four(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_OPEN, false);
}
NEVER_INLINE void climb_open_eight(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_OPEN, true);
}
NEVER_INLINE void climb_gated_four(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_GATED, false);
}
NEVER_INLINE void climb_gated_eight(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_GATED, true);
}
NEVER_INLINE void climb_priced_four(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_PRICED, false);
}
NEVER_INLINE void climb_priced_eight(struct ascent *ascent) {
    climb_boards(ascent, CLIMB_PRICED, true);
}

static void climb_in_style(struct ascent *ascent) {
    const bool four = ascent->climb.walk->costs->grid.topology == TAC_SQUARE4;
    const enum climb_style style = climb_style_for(ascent->needs);
    if (style == CLIMB_PRICED) (four ? climb_priced_four : climb_priced_eight)(ascent);
    else if (style == CLIMB_GATED) (four ? climb_gated_four : climb_gated_eight)(ascent);
    else (four ? climb_open_four : climb_open_eight)(ascent);
}

/* Takes a turn from `starts`, and leaves its stops there too. */
ALWAYS_INLINE bool take_board_turn(struct ascent *ascent, const struct walk *walk,
                                   const struct choice *choice, uint32_t budget) {
    struct board *board = ascent->board;
    const uint32_t in_full = budget_in_full(choice->needs, budget);
    ascent->climb = start_climb(walk, choice, in_full);
    ascent->level = 0;
    ascent->levels = (int32_t)levels_of(choice->scale, in_full);
    ascent->overspends = in_full < budget;
    for (int i = 0; i < board->size * board->size; i++) {
        ascent->moving[i] = ascent->starts[i];
        ascent->due[i] = ascent->starts[i];
        if (!ascent->kept) continue;
        UNROLL
        for (int32_t digit = 0; digit < LANE_DIGITS; digit++) ascent->lanes[digit][i] = vec_zero();
        ascent->lanes[lowest_bit((uint64_t)ascent->levels + 1)][i] = ascent->starts[i];
    }
    climb_in_style(ascent);
    if (!ascent->is_sure) return false;
    board->ran_out = ascent->level < ascent->levels;
    if (ascent->overspends) take_last_step(ascent);
    const int size = board->size;
    board->radius =
        min32(board->radius + ascent->levels + ascent->overspends, board_radius(size) + 1);
    for (int column = 0, i = 0; column < size; column++) {
        for (int row = 0; row < size; row++, i++) {
            const tac_pos at = patch_corner(board, size, column, row);
            const vec no_stop =
                can_cut(ascent, size, at)
                    ? cut_board_mask(ascent, walk->no_stop, at, board_middle(size, i))
                    : vec_zero();
            ascent->starts[i] = vec_without(vec_load(board->tiles[i]), no_stop);
            vec_store(board->stops[i], ascent->starts[i]);
        }
    }
    return true;
}

ALWAYS_INLINE void write_gray_lanes(const struct ascent *ascent, int i, uint8_t *lanes,
                                    ptrdiff_t side) {
    const vec tiles = vec_load(ascent->board->tiles[i]);
    const int32_t untaken = ascent->levels - ascent->level;
    vec digits[8], binary = vec_zero();
    UNROLL
    for (int32_t digit = 7; digit >= 0; digit--) {
        if (digit < LANE_DIGITS && digit < ascent->lane_digits)
            binary = vec_xor(binary, ascent->lanes[digit][i]);
        /* The levels not taken would have flipped these digits of every tile. */
        digits[digit] = vec_and(untaken >> digit & 1 ? vec_not(binary) : binary, tiles);
    }
    if (ascent->lane_digits > 4) write_lanes(digits, true, lanes, side);
    else write_lanes(digits, false, lanes, side);
}

ALWAYS_INLINE void place_starts(struct ascent *ascent, const struct walk *walk) {
    struct board *board = ascent->board;
    board->middle = walk->at;
    board->radius = walk->spread;
    board->size = 1;
    ascent->starts[0] = board_middle(1, 0);
    if (!walk->starts) return;
    while (board_radius(board->size) < walk->spread) board->size *= 2;
    for (int i = 0; i < board->size * board->size; i++) {
        const tac_pos at = patch_corner(board, board->size, i / board->size, i % board->size);
        ascent->starts[i] = patch_cut_anywhere(walk->starts, at.x, at.y);
    }
}

bool TIERED(walk_on_boards)(const struct walk *walk, const struct choice *choice,
                            struct board *board) {
    struct ascent ascent;
    ascent.needs = choice->needs;
    ascent.board = board;
    place_starts(&ascent, walk);
    ascent.kept = choice->needs & NEEDS_TRAIL ? (struct kept_board *)board : NULL;
    ascent.lane_digits = ascent.kept ? highest_bit((uint64_t)choice->levels + 1) + 1 : 0;
    const uint32_t turns = choice->needs & NEEDS_TURNS ? walk->turns : 1;
    for (uint32_t turn = 0; turn < turns; turn++)
        if (!take_board_turn(&ascent, walk, choice, turn ? walk->later_budget : walk->budget))
            return false;
    if (!ascent.kept) return true;
    ascent.kept->has_gates = choice->needs & NEEDS_GATES;
    const int size = board->size;
    for (int column = 0; column < size; column++)
        for (int row = 0; row < size; row++)
            write_gray_lanes(&ascent, column * size + row,
                             ascent.kept->lanes + (row * size * PATCH + column) * PATCH,
                             size * PATCH);
    return true;
}
