/* Shadowcasting. Each of the four or six sectors round the eye goes outward a band of rows at a
 * time, and cuts windows out of the map only where its beams go. */
#include "sight/beams.h"
#include "sight/sector.h"

struct beam_list {
    beam_pool *memory;
    size_t count;
};

struct caster {
    tac_context *context;
    const struct view *view;
    tac_set *visible;
    const struct dark_rays *dark; /* if the table served the nearest rows */
    tac_pos eye;
    int32_t radius;
    int32_t deepest; /* of the rows so far */
    int32_t *widths; /* up to it: the last column within the outline, or one past the sector */
    struct box box;
    struct beam_list through; /* the beams that have come through the present band, in order */
};

/* All but `way` are known when compiling. */
struct sector {
    bool hexes, has_walls;
    enum axis axis;
    int32_t way; /* 1 or -1: how the line changes with the depth */
};

static void find_widths(struct caster *caster, int32_t depth) {
    const enum outline outline = caster->view->outline;
    const int32_t radius = caster->radius;
    int32_t width = caster->widths[caster->deepest];
    for (int32_t out = caster->deepest + 1; out <= depth; out++) {
        for (width++; !within_outline(outline, radius, out, width);) width--;
        caster->widths[out] = width;
    }
    caster->deepest = depth;
}

ALWAYS_INLINE tac_status add_beam(tac_context *context, struct beam_list *list, struct beam beam) {
    struct beam *beams = list->memory->items;
    /* A beam that was too wide for a window is joined again. */
    if (list->count && beams[list->count - 1].high == beam.low) {
        beams[list->count - 1].high = beam.high;
        return TAC_OK;
    }
    TRY(RESERVE(&context->allocator, *list->memory, list->count + 1));
    list->memory->items[list->count++] = beam;
    return TAC_OK;
}

/* The columns after the eye's, and those before it. */
struct sides {
    vec after, before;
};

ALWAYS_INLINE uint64_t bits_below(int32_t bit) {
    return bit <= 0 ? 0 : low_bits(min32(bit, WINDOW));
}

ALWAYS_INLINE struct sides sides_of(struct sector sector, int32_t column) {
    const int32_t side = sector.hexes ? hex_side(sector.axis, sector.way) : 0;
    return (struct sides){vec_splat64(side < 0 ? 0 : ~bits_below(1 - column)),
                          vec_splat64(side > 0 ? 0 : bits_below(-column))};
}

/* Gives each tile the bit of the one beside it that is nearer the eye's column. */
ALWAYS_INLINE vec from_inside(vec rows, struct sides sides) {
    return vec_or(vec_and(vec_shl64(rows, 1), sides.after),
                  vec_and(vec_shr64(rows, 1), sides.before));
}

/* What lies in a window. Each wall is at the tile that an outward move across it enters. */
struct scenery {
    _Alignas(32) uint64_t clear[WINDOW_WORDS];
    uint64_t ahead[WINDOW_WORDS], aside[WINDOW_WORDS], slanting[WINDOW_WORDS];
    uint64_t shut[WINDOW_WORDS]; /* no line enters */
};

#define EACH_VECTOR(word) \
    UNROLL_IF_WIDE        \
    for (ptrdiff_t word = SPARE_ROWS; (word) < SPARE_ROWS + PATCH; (word) += VEC_ROWS)

/* One copy for every layer of the walls. */
NEVER_INLINE void cut_borders(const struct view *view, int32_t layer, bool hexes, enum axis axis,
                              struct spot spot, int32_t patch_count, uint64_t *lines) {
    ASSERT(layer < BORDERS);
    cut_lines(view, min32(layer, BORDER_SLANTED), hexes, axis, spot, patch_count, lines);
}

ALWAYS_INLINE void cut_walls(const struct view *view, struct sector sector, struct spot corner,
                             int32_t patch_count, struct sides sides, struct scenery *scenery) {
    const int32_t way = sector.way;
    const bool by_y = sector.axis == AXIS_Y;
    cut_borders(view, by_y ? BORDER_ACROSS : BORDER_ALONG, sector.hexes, sector.axis,
                (struct spot){corner.line - (way > 0), corner.place}, patch_count,
                scenery->ahead + SPARE_ROWS);
    if (sector.hexes) {
        if ((sector.axis == AXIS_X) == (way < 0))
            corner =
                (struct spot){corner.line - way, corner.place - hex_side(sector.axis, sector.way)};
        cut_borders(view, sector.axis == AXIS_SUM ? BORDER_ACROSS : BORDER_SLANTED, true,
                    sector.axis, corner, patch_count, scenery->slanting + SPARE_ROWS);
        return;
    }
    uint64_t *aside = scenery->aside;
    cut_borders(view, by_y ? BORDER_ALONG : BORDER_ACROSS, false, sector.axis, corner, patch_count,
                aside + SPARE_ROWS);
    aside[word_of_row(way, -1)] = 0;
    EACH_VECTOR(word) {
        const vec kept = vec_load(aside + word);
        vec_store(aside + word,
                  vec_or(vec_and(vec_shl64(kept, 1), sides.after), vec_and(kept, sides.before)));
    }
}

/* A tile that no line can enter casts a shadow as an opaque one does, but is not seen. */
ALWAYS_INLINE void find_stopped_moves(struct sector sector, bool sealed, struct sides sides,
                                      struct scenery *scenery, struct beam_window *window) {
    const vec seals = vec_splat64(sealed ? UINT64_MAX : 0),
              off_middle = vec_or(sides.after, sides.before);
    scenery->clear[word_of_row(sector.way, -1)] = 0;
    EACH_VECTOR(word) {
        const vec clear = vec_load(scenery->clear + word),
                  behind = vec_not(vec_load(scenery->clear + word - sector.way));
        vec shut = vec_and(behind, from_inside(vec_not(clear), sides));
        if (sector.has_walls) {
            const vec ahead = vec_load(scenery->ahead + word);
            vec slanted;
            if (sector.hexes) {
                slanted = vec_load(scenery->slanting + word);
            } else {
                const vec outer = vec_or(vec_load(scenery->aside + word - sector.way), ahead),
                          inner =
                              vec_or(from_inside(ahead, sides), vec_load(scenery->aside + word));
                vec_store(scenery->slanting + word, vec_and(outer, inner));
                slanted = vec_and(vec_or(outer, vec_and(behind, seals)),
                                  vec_or(inner, from_inside(vec_without(seals, clear), sides)));
            }
            slanted = vec_and(slanted, off_middle);
            shut = vec_or(vec_and(slanted, vec_or(ahead, behind)), vec_without(ahead, off_middle));
            vec_store(window->straight + word, vec_without(ahead, shut));
            vec_store(window->slanted + word, vec_without(slanted, shut));
        }
        vec_store(scenery->shut + word, shut);
        vec_store(window->open + word, vec_without(clear, shut));
    }
    const ptrdiff_t first = word_of_row(sector.way, 0);
    window->straight[first] = 0;
    window->slanted[first] = 0;
}

/* Takes the tiles that are shut from those seen, and adds the walls that are lit. */
ALWAYS_INLINE void finish_seen(struct sector sector, bool has_shut, bool lights_walls,
                               struct sides sides, const struct scenery *scenery,
                               struct beam_window *window) {
    vec floors[PATCH / VEC_ROWS + 2], *floor = floors + 1;
    floors[0] = vec_zero();
    floors[PATCH / VEC_ROWS + 1] = vec_zero();
    EACH_VECTOR(word)
        *floor++ = vec_and(vec_load(window->seen + word), vec_load(window->open + word));
    floor = floors + 1;
    EACH_VECTOR(word) {
        vec seen = vec_load(window->seen + word);
        if (has_shut) seen = vec_or(*floor, vec_without(seen, vec_load(scenery->shut + word)));
        if (lights_walls) {
            vec ahead = sector.way > 0 ? vec_down64(*floor, floor[-1]) : vec_up64(*floor, floor[1]);
            vec slanting = from_inside(ahead, sides);
            vec aside = sector.hexes ? vec_zero() : from_inside(*floor, sides);
            if (sector.has_walls) {
                ahead = vec_without(ahead, vec_load(scenery->ahead + word));
                slanting = vec_without(slanting, vec_load(scenery->slanting + word));
                if (!sector.hexes) aside = vec_without(aside, vec_load(scenery->aside + word));
            }
            seen = vec_or(seen, vec_without(vec_or(vec_or(ahead, slanting), aside),
                                            vec_load(scenery->clear + word)));
        }
        vec_store(window->seen + word, seen);
        floor++;
    }
}

ALWAYS_INLINE void keep_within_radius(const struct caster *caster, int32_t way,
                                      struct beam_window *window) {
    if (window->last_row < BAND) window->seen[word_of_row(way, window->last_row + 1)] = 0;
    for (int32_t row = window->last_row; row >= 0; row--) {
        const int32_t depth = window->depth + row, width = caster->widths[depth];
        if (width > depth) break;
        window->seen[word_of_row(way, row)] &=
            bits_below(width + 1 - window->column) & ~bits_below(-width - window->column);
    }
}

/* Casts some beams, which stay within a window and off its last column. */
ALWAYS_INLINE tac_status cast_window(struct caster *caster, struct sector sector, struct spot eye,
                                     const struct beam *beams, const struct beam *end,
                                     int32_t patch_count, struct beam_window *window) {
    const struct view *view = caster->view;
    const int32_t way = sector.way;
    const struct spot corner = {way > 0 ? eye.line + window->depth
                                        : eye.line - window->depth - BAND,
                                eye.place + window->column};
    const bool has_shut = sector.has_walls || view->sealed,
               is_plain = !has_shut && !view->lights_walls;
    struct scenery scenery;
    struct sides sides = {vec_zero(), vec_zero()};
    cut_lines(view, CLEAR_TILES, sector.hexes, sector.axis, corner, patch_count,
              (is_plain ? window->open : scenery.clear) + SPARE_ROWS);
    if (!is_plain) sides = sides_of(sector, window->column);
    if (sector.has_walls) cut_walls(view, sector, corner, patch_count, sides, &scenery);
    if (has_shut) find_stopped_moves(sector, view->sealed, sides, &scenery, window);
    else if (!is_plain)
        EACH_VECTOR(word) vec_store(window->open + word, vec_load(scenery.clear + word));
    window->open[word_of_row(way, 0)] = UINT64_MAX;
    EACH_VECTOR(word) vec_store(window->seen + word, vec_zero());

    const bool goes_on = window->depth + BAND < caster->radius;
    struct waiting_beams waiting;
    waiting.count = 0;
    do {
        /* Only lit walls need the first row marked again. */
        const int32_t row = waiting.count ? waiting.rows[waiting.count - 1] : !view->lights_walls;
        struct beam beam = waiting.count ? waiting.beams[--waiting.count] : *beams++;
        if (follow_beam(window, way, sector.has_walls, row, &beam, &waiting) && goes_on)
            TRY(add_beam(caster->context, &caster->through, beam));
    } while (waiting.count || beams < end);

    if (!is_plain) finish_seen(sector, has_shut, view->lights_walls, sides, &scenery, window);
    if (view->lights_walls || view->outline) keep_within_radius(caster, way, window);
    add_lines(caster->visible, sector.hexes, sector.axis, corner, patch_count,
              window->seen + SPARE_ROWS, &caster->box);
    return TAC_OK;
}

/* Casts a band's beams, as many to a window as fit. A window has a column to spare on each side,
 * for the tiles that shut a move or are lit. */
ALWAYS_INLINE tac_status cast_band(struct caster *caster, struct sector sector, struct spot eye,
                                   struct beam *beams, const struct beam *end, int32_t near) {
    const int32_t far = min32(near + BAND, caster->radius);
    struct beam_window window;
    window.depth = near;
    window.last_row = far - near;
    if (far > caster->deepest) find_widths(caster, far);
    while (beams < end) {
        /* No sector's tiles lie past these, and another sector lights what does. */
        const int32_t side = sector.hexes ? hex_side(sector.axis, sector.way) : 0,
                      least = side > 0 ? 0 : -far, most = side < 0 ? 0 : far;
        window.column = max32(first_entered(beams->low * (beams->low < 0 ? far : near)) - 1, least);
        const int32_t past = window.column + WINDOW - 1;
        const int64_t limit = most < past ? SLOPE_ONE : border_slope(past, past > 0 ? far : near);
        struct beam *last = beams;
        while (last + 1 < end && last[1].high <= limit) last++;
        const struct beam rest = {limit, last->high};
        const bool splits = rest.high > limit + SLOPE_MARGIN;
        if (splits) last->high = limit;
        const int32_t last_column =
            min32(last_entered(last->high * (last->high > 0 ? far : near)) + 1, most);
        TRY(cast_window(caster, sector, eye, beams, last + 1,
                        (last_column - window.column) / PATCH + 1, &window));
        if (splits) *last = rest;
        beams = last + !splits;
    }
    return TAC_OK;
}

/* Casts beams from a depth on, until none is left. */
ALWAYS_INLINE tac_status cast_beams(struct caster *caster, struct sector sector, int32_t depth,
                                    struct beam *beams, size_t count) {
    const struct spot eye = spot_of(sector.hexes ? caster->view->grid->topology : TAC_SQUARE8,
                                    sector.axis, caster->eye);
    beam_pool *lists = caster->context->pools.beams;
    for (; count; depth += BAND) {
        caster->through = (struct beam_list){lists + depth % 2, 0};
        TRY(cast_band(caster, sector, eye, beams, beams + count, depth));
        beams = caster->through.memory->items;
        count = caster->through.count;
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status cast_sector(struct caster *caster, struct sector sector) {
    const int32_t side = sector.hexes ? hex_side(sector.axis, sector.way) : 0;
    struct beam whole = {side > 0 ? 0 : -SLOPE_ONE, side < 0 ? 0 : SLOPE_ONE};
    return cast_beams(caster, sector, 0, &whole, 1);
}

/* Goes on from the rays that have come through the table's rows. */
NEVER_INLINE tac_status cast_past_table(struct caster *caster, enum axis axis, int32_t way) {
    union lit_rays lit;
    size_t count;
    struct beam *beams =
        join_rays(caster->context->pools.shadows.items, caster->dark, axis, way, &lit, &count);
    return cast_beams(caster, (struct sector){false, false, axis, way}, TABLE_DEPTH, beams, count);
}

NEVER_INLINE tac_status cast_hexes(struct caster *caster, enum axis axis, int32_t way) {
    return cast_sector(caster, (struct sector){true, false, axis, way});
}
NEVER_INLINE tac_status cast_past_walls(struct caster *caster, bool hexes, enum axis axis,
                                        int32_t way) {
    return cast_sector(caster, (struct sector){hexes, true, axis, way});
}

tac_status TIERED(cast_view)(tac_context *context, const struct view *view, tac_pos eye,
                             int32_t radius, tac_set *visible) {
    const bool hexes = is_hex(view->grid->topology);
    struct dark_rays dark;
    context->used |= TAC_METHOD_SHADOWCASTING;
    if (radius && !hexes && !view->walls) {
        const struct shadow_table *table = context->pools.shadows.items;
        TIERED(cast_near)(table, view, eye, radius, visible, &dark);
        if (radius <= TABLE_DEPTH) return TAC_OK;
    }
    struct caster caster = {context,
                            view,
                            visible,
                            &dark,
                            eye,
                            radius,
                            .widths = context->pools.widths.items,
                            .box = tile_box(eye)};
    caster.widths[0] = 1;
    tac_status status = TAC_OK;
    for (int32_t i = 0; radius && status == TAC_OK && i < (hexes ? 6 : 4); i++) {
        const enum axis axis = (enum axis)(i / 2);
        const int32_t way = i % 2 ? 1 : -1;
        status = view->walls ? cast_past_walls(&caster, hexes, axis, way)
                 : hexes     ? cast_hexes(&caster, axis, way)
                             : cast_past_table(&caster, axis, way);
    }
    bitmap_put(visible->bits, eye);
    const struct box around = box_grow(tile_box(eye), caster.deepest, caster.deepest);
    visible->box = box_join(visible->box, box_clip(box_meet(caster.box, around), view->grid));
    return status;
}
