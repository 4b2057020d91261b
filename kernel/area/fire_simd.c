/* Lines of fire from a whole patch of stops at once. The tree of a wedge's lines is walked depth
 * first, and each node keeps, for every wedge, the stops whose line is still clear. Hexes are
 * sheared into lying form, where every stop has the same lines. */
#include "area/line_tree.h"
#include "area/volley.h"

/* The stops for which a move of the wedge is stopped. `from` is its start's entry in the first
 * layer. */
ALWAYS_INLINE vec stopped_moves(const struct view *view, bool hexes, struct wedge wedge,
                                bool slanted, const uint16_t *from, ptrdiff_t side) {
    const tac_pos ahead = wedge_offset(wedge, 1, 0), aside = wedge_offset(wedge, 0, 1);
    if (!slanted) return view->walls ? walls_across(from, side, ahead) : vec_zero();
    if (hexes) return walls_across(from, side, wedge_offset(wedge, 1, 1));
    const uint16_t *by_ahead = from + entry_of(ahead, side),
                   *by_aside = from + entry_of(aside, side);
    vec first = vec_zero(), second = vec_zero();
    if (view->walls) {
        first = vec_or(walls_across(from, side, ahead), walls_across(by_ahead, side, aside));
        second = vec_or(walls_across(from, side, aside), walls_across(by_aside, side, ahead));
    }
    if (view->sealed) {
        first = vec_or(first, vec_not(vec_load(by_ahead + CLEAR_TILES * side * side)));
        second = vec_or(second, vec_not(vec_load(by_aside + CLEAR_TILES * side * side)));
    }
    return vec_and(first, second);
}

ALWAYS_INLINE void walk_lines(const struct volley *volley, bool hexes, bool checks_moves,
                              vec stops) {
    const struct sighting *lines = volley->lines;
    const struct view view = *volley->view;
    const ptrdiff_t side = volley->memory.side, middle = lines->longest * (side + 1);
    const uint16_t *layers = volley->memory.layers + middle,
                   *clear = layers + CLEAR_TILES * side * side;
    uint16_t *hits = volley->memory.hits + middle * PATCH;
    vec(*flying)[HEX_WEDGES] = volley->memory.flying;
    int32_t columns[MASK_RADIUS + 1];
    columns[0] = 0;
    struct fork forks[MASK_RADIUS + 1];
    struct tree_walk walk = start_tree_walk(hexes);
    for (int32_t i = 0; i < wedge_count(hexes); i++) flying[0][i] = stops;
    vec_store(hits, stops);
    do {
        while (walk.beam.low <= lines->steepest[walk.depth]) {
            const int32_t depth = walk.depth;
            const struct tree_node step = enter_next_row(&walk, forks);
            columns[depth] = step.column;
            vec any = vec_zero();
            UNROLL_IF_WIDE
            for (int32_t i = 0; i < wedge_count(hexes); i++) {
                const struct wedge wedge = nth_wedge(hexes, i);
                const ptrdiff_t entry = entry_of(wedge_offset(wedge, depth, step.column), side);
                vec arriving = flying[depth - 1][i];
                if (checks_moves)
                    arriving = vec_without(
                        arriving,
                        stopped_moves(
                            &view, hexes, wedge, step.column != columns[depth - 1],
                            layers +
                                entry_of(wedge_offset(wedge, depth - 1, columns[depth - 1]), side),
                            side));
                if (step.ends_line) vec_merge(hits + entry * PATCH, arriving);
                flying[depth][i] = vec_and(arriving, vec_load(clear + entry));
                any = vec_or(any, flying[depth][i]);
            }
            if (!vec_any(any)) break;
        }
    } while (back_to_fork(&walk, forks));
}

/* Moves the stops that hit each target onto it, a strip of the area at a time. */
ALWAYS_INLINE void add_hits(const struct volley *volley, bool hexes, tac_set *area) {
    const int32_t side = (int32_t)volley->memory.side, rows = 2 * volley->lines->longest + 1;
    const uint64_t *targets = volley->sieve ? volley->sieve->targets : volley->lines->targets;
    const uint16_t *all_hits = volley->sieve ? volley->sieve->hits : volley->memory.hits;
#define POWER(n) \
    { FOUR(UINT64_C(0x0001000100010001) << (n)) }
#define FOUR(word) word, word, word, word
#define POWERS(n) POWER(n), POWER((n) + 1), POWER((n) + 2), POWER((n) + 3)
    static const _Alignas(32)
        uint64_t powers[PATCH][VEC_ROWS] = {POWERS(0), POWERS(4), POWERS(8), POWERS(12)};
    /* Each row's sum lies between patches of zeros, so that a load moves it down. */
    _Alignas(32) uint16_t padded[(2 * (2 * MASK_RADIUS + 1) + 1) * PATCH];
    vec spills[2 * MASK_RADIUS + 1];
    vec_store(padded, vec_zero());
    for (int32_t x = 0; x < side; x += PATCH) {
        for (ptrdiff_t row = 0; row < rows; row++) {
            const uint16_t *hits = all_hits + ((ptrdiff_t)x * side + row) * PATCH;
            vec sum = x ? spills[row] : vec_zero(), spill = vec_zero();
            for (uint32_t bits = (uint16_t)(targets[row] >> x); bits; bits &= bits - 1) {
                const int32_t by = lowest_bit(bits);
                const vec hitting = vec_load(hits + (ptrdiff_t)by * side * PATCH);
                sum = vec_or(sum, vec_mul16(hitting, vec_load(powers[by])));
                spill = vec_or(spill, vec_mulhi16(hitting, vec_load(powers[by])));
            }
            spills[row] = spill;
            vec_store(padded + (2 * row + 1) * PATCH, sum);
            vec_store(padded + (2 * row + 2) * PATCH, vec_zero());
        }
        for (int32_t y = 0; y < side; y += PATCH) {
            vec patch = vec_zero();
            for (ptrdiff_t row = max32(y - PATCH + 1, 0); row < min32(y + PATCH, rows); row++)
                patch = vec_or(patch, vec_load(padded + (2 * row + 1) * PATCH + y - row));
            const struct spot spot = {volley->corner.line + y, volley->corner.place + x};
            struct box ignored = NO_BOX;
            if (hexes) add_hexes(area, AXIS_Y, spot, patch, &ignored);
            else add_patch(area, spot.place, spot.line, patch);
        }
    }
}

ALWAYS_INLINE void fire_volley(const struct volley *volley, bool hexes, const vec *stops,
                               tac_set *area) {
    const struct view *view = volley->view;
    for (int32_t layer = view->walls ? 0 : CLEAR_TILES; layer <= CLEAR_TILES; layer++)
        if (hexes || layer != BORDER_SLANTED)
            spread_layer(volley, view, hexes, layer,
                         volley->memory.layers + layer * volley->memory.side * volley->memory.side);
    const struct sighting *lines = volley->lines;
    const ptrdiff_t side = volley->memory.side;
    uint16_t *hits = volley->memory.hits;
    for (ptrdiff_t y = 0, rows = 2 * lines->longest + 1; y < rows; y++)
        for (uint64_t bits = lines->targets[y]; bits; bits &= bits - 1)
            vec_store(hits + (lowest_bit(bits) * side + y) * PATCH, vec_zero());
    /* Any tile of the patch may be one that a stop leans to. */
    const vec eyes = volley->sieve && volley->sieve->margin ? vec_ones() : *stops;
    if (view->walls || view->sealed) walk_lines(volley, hexes, true, eyes);
    else walk_lines(volley, hexes, false, eyes);
    if (volley->sieve) TIERED(sift_hits)(volley, stops);
    add_hits(volley, hexes, area);
}

NEVER_INLINE void fire_on_squares(const struct volley *volley, const vec *stops, tac_set *area) {
    fire_volley(volley, false, stops, area);
}
NEVER_INLINE void fire_on_hexes(const struct volley *volley, const vec *stops, tac_set *area) {
    fire_volley(volley, true, stops, area);
}

/* Returns 0, and does nothing, if there are too many stops for that to pay. */
static int32_t fire_from_each(tac_context *context, const struct stencil *stencil,
                              const struct view *view, const vec *stops, struct spot corner,
                              tac_set *area) {
    const tac_topology topology = view->grid->topology;
    uint64_t words[VEC_ROWS];
    vec_store(words, *stops);
    if (count_bits(words[0]) + count_bits(words[1]) + count_bits(words[2]) + count_bits(words[3]) >
        few_stops(context, stencil))
        return 0;
    for (int32_t word = 0; word < VEC_ROWS; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const int32_t bit = word * WINDOW + lowest_bit(bits);
            const tac_pos at = {corner.place + bit % PATCH, corner.line + bit / PATCH};
            TRY(tac__fire_from_tile(context, stencil, view,
                                    from_axial(topology, lying(topology, at)), area));
        }
    }
    return 1;
}

tac_status TIERED(fire_from_patches)(tac_context *context, const struct stencil *stencil,
                                     const struct view *view, const struct sieve *sieve,
                                     const tac_set *stops, tac_set *area) {
    const tac_topology topology = view->grid->topology;
    const bool hexes = is_hex(topology);
    const struct sighting *lines = sieve ? sieve->lines : &stencil->lines;
    const int32_t longest = lines->longest, margin = sieve ? sieve->margin : 0,
                  stride = PATCH - 2 * margin;
    const vec inner = patch_of_box((struct box){0, 0, stride, stride}, -margin, -margin);
    struct carver carver = {context->pools.workspace.items, 0};
    struct volley volley = {lines, sieve, view, carve_volley(&carver, longest), {0, 0}};
    const struct view past_stops = {.grid = view->grid, .opaque = &stops->bits};
    const tac_pos first = lying(topology, (tac_pos){stops->box.x0, stops->box.y0}),
                  end = lying(topology, (tac_pos){stops->box.x1, stops->box.y1});
    tac_status status = TAC_OK;
    for (int32_t line = first.y; line < end.y && status >= 0; line += stride) {
        const int32_t parity = topology & 1, last_line = min32(line + PATCH, end.y) - 1;
        const int32_t first_place = first.x - (hexes ? (last_line + parity) >> 1 : 0),
                      end_place = end.x - (hexes ? (line + parity) >> 1 : 0);
        for (int32_t place = first_place; place < end_place && status >= 0; place += stride) {
            const vec here = vec_and(
                inner, cut_lying(&past_stops, hexes, OPAQUE_TILES, line - margin, place - margin));
            if (!vec_any(here)) continue;
            if (!sieve)
                status =
                    fire_from_each(context, stencil, view, &here, (struct spot){line, place}, area);
            if (status) continue;
            volley.corner = (struct spot){line - margin - longest, place - margin - longest};
            (hexes ? fire_on_hexes : fire_on_squares)(&volley, &here, area);
            context->used |= TAC_METHOD_SHARED_LINES;
        }
    }
    UNPOISON(carver.memory, carver.used);
    return min32(status, TAC_OK);
}
