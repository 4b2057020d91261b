/* Reach on bitboards in a window: longer moves, sets of starts, footprints and uneven factors. */
#include "grid/window.h"
#include "reach/kernels.h"

struct window_inputs {
    WINDOW_ALIGNED uint64_t starts[WINDOW], covered[WINDOW], halts[WINDOW], no_stop[WINDOW];
    uint64_t enterable[PLANES][WINDOW];
    struct slants slants[WINDOW / VEC_ROWS];
    ptrdiff_t slants_step;
    int32_t rungs;
};

/* Keeps the anchors at which any tile of the footprint is set, or with `all`, every tile. */
static void gather_footprint(uint64_t *rows, const struct window_reach *job, bool all) {
    const int32_t height = box_height(job->box);
    for (int32_t y = height; y < job->pitch; y++) rows[y] = 0;
    for (uint32_t i = 1; i < job->piece->width; i++)
        for (int32_t y = 0; y < height; y++)
            rows[y] = all ? rows[y] & rows[y] >> 1 : rows[y] | rows[y] >> 1;
    for (uint32_t i = 1; i < job->piece->height; i++) {
        for (int32_t y = 0; y < height; y++) {
            const uint64_t below = y + 1 < height ? rows[y + 1] : 0;
            rows[y] = all ? rows[y] & below : rows[y] | below;
        }
    }
}

static void clear_rows(uint64_t *rows, ptrdiff_t count) {
    for (ptrdiff_t y = 0; y < count; y += VEC_ROWS) vec_store(rows + y, vec_zero());
}

/* Drops the starts that overhang the grid, and finds the tiles that the others cover. */
static void cover_starts(struct window_inputs *in, const struct window_reach *job) {
    const int32_t width = piece_width(job->piece), height = piece_height(job->piece);
    const int32_t columns = box_width(job->box) - width + 1,
                  rows = box_height(job->box) - height + 1;
    clear_rows(in->covered, job->pitch);
    for (int32_t y = 0; y < job->pitch; y++) {
        uint64_t row = in->starts[y] &= y < rows && columns > 0 ? low_bits(columns) : 0;
        if (!row) continue;
        for (int32_t i = 1; i < width; i++) row |= row << 1;
        for (int32_t i = 0; i < height; i++) in->covered[y + i] |= row;
    }
}

NEVER_INLINE void cut_rows(uint64_t *rows, struct bitmap bits, const struct box *box) {
    window_cut(rows, bits, *box);
}

static void cut_mask(uint64_t *rows, const tac_set *mask, const uint64_t *exempt,
                     const struct window_reach *job) {
    if (!mask) {
        clear_rows(rows, job->pitch);
        return;
    }
    cut_rows(rows, mask->bits, &job->box);
    for (ptrdiff_t y = 0; y < job->pitch; y += VEC_ROWS)
        vec_store(rows + y, vec_without(vec_load(rows + y), vec_load(exempt + y)));
    if (has_footprint(job->piece)) gather_footprint(rows, job, false);
}

/* A footprint pays its dearest tile. A plane of "this cost or less" serves for that: overpaying
 * for a cheaper anchor only reaches it later than its own plane does. */
static void cut_planes(struct window_inputs *in, const uint64_t *blocked,
                       const struct window_reach *job) {
    const struct ladder *ladder = &job->piece->costs->ladder;
    const bool big = has_footprint(job->piece);
    for (in->rungs = 0; in->rungs < ladder->rungs; in->rungs++) {
        if (ladder->weight[in->rungs] * min32(ladder->straight, ladder->diagonal) > job->levels)
            break;
        uint64_t *plane = in->enterable[in->rungs];
        cut_rows(plane, ladder->plane[in->rungs], &job->box);
        for (ptrdiff_t y = 0; big && in->rungs && y < job->pitch; y++)
            plane[y] |= in->enterable[in->rungs - 1][y];
    }
    for (int32_t rung = 0; rung < in->rungs; rung++) {
        uint64_t *plane = in->enterable[rung];
        if (big) gather_footprint(plane, job, true);
        for (ptrdiff_t y = 0; y < job->pitch; y += VEC_ROWS)
            vec_store(plane + y, vec_without(vec_load(plane + y), vec_load(blocked + y)));
    }
}

static void cut_slants(struct window_inputs *in, const struct window_reach *job) {
    const tac_costs *costs = job->piece->costs;
    in->slants[0] = slants_of(costs->grid.topology, job->box.x0, job->box.y0, WINDOW);
    in->slants_step = costs->ground.corners != TAC_CORNERS_ANY;
    if (!in->slants_step) return;
    uint64_t padded[WINDOW + 2] = {0}, *open = padded + 1;
    cut_rows(open, costs->open, &job->box);
    if (has_footprint(job->piece)) gather_footprint(open, job, true);
    for (ptrdiff_t y = 0; y < job->pitch; y += VEC_ROWS) {
        const vec here = vec_load(open + y), above = vec_load(open + y - 1),
                  below = vec_load(open + y + 1);
        in->slants[y / VEC_ROWS] =
            corner_slants(costs->ground.corners, here,
                          (struct slants){vec_shl64(above, 1), vec_shr64(above, 1),
                                          vec_shl64(below, 1), vec_shr64(below, 1)});
        vec_store(job->planes + PLANE_OPEN * job->pitch + y, here);
    }
}

static void cut_inputs(struct window_inputs *in, const struct window_reach *job) {
    const tac_piece *piece = job->piece;
    if (piece->starts) {
        cut_rows(in->starts, piece->starts->bits, &job->box);
    } else {
        clear_rows(in->starts, job->pitch);
        in->starts[piece->at.y - job->box.y0] = (uint64_t)1 << (piece->at.x - job->box.x0);
    }
    const uint64_t *exempt = in->starts;
    if (has_footprint(piece)) cover_starts(in, job), exempt = in->covered;
    WINDOW_ALIGNED uint64_t blocked[WINDOW];
    cut_mask(blocked, piece->blocked, exempt, job);
    cut_mask(in->halts, piece->halts, exempt, job);
    cut_mask(in->no_stop, piece->no_stop, exempt, job);
    cut_planes(in, blocked, job);
    cut_slants(in, job);
}

/* One way to arrive at a level: from the spread of `delay` levels before, into a plane. */
struct arrival {
    const uint64_t *enterable;
    ptrdiff_t spread_offset;
    int32_t delay;
};

/* Lists them by ascending delay, so that those in use at any level come first. */
static int32_t list_arrivals(struct arrival *arrivals, const struct window_inputs *in,
                             const struct window_reach *job) {
    const struct ladder *ladder = &job->piece->costs->ladder;
    int32_t count = 0;
    for (int32_t slanted = 0; slanted <= (ladder->straight != ladder->diagonal); slanted++) {
        for (int32_t rung = 0; rung < in->rungs; rung++) {
            const int32_t delay =
                ladder->weight[rung] * (slanted ? ladder->diagonal : ladder->straight);
            int32_t at = count++;
            for (; at && arrivals[at - 1].delay > delay; at--) arrivals[at] = arrivals[at - 1];
            arrivals[at] = (struct arrival){in->enterable[rung],
                                            (slanted * job->levels - delay) * job->pitch, delay};
        }
    }
    return count;
}

/* Fills one level from the level before, and notes which of its tiles move on. */
ALWAYS_INLINE void fill_level(const struct window_inputs *in, const struct arrival *arrivals,
                              int32_t count, const uint64_t *spreads, uint64_t *within,
                              ptrdiff_t pitch, uint64_t *moving) {
    const uint64_t *sources[2 * PLANES], *planes[2 * PLANES];
    for (int32_t i = 0; i < count; i++)
        sources[i] = spreads + arrivals[i].spread_offset, planes[i] = arrivals[i].enterable;
    for (ptrdiff_t y = 0; y < pitch; y += VEC_ROWS) {
        vec reached = vec_load(within + y);
        for (int32_t i = 0; i < count; i++)
            reached = vec_or(reached, vec_and(vec_load(sources[i] + y), vec_load(planes[i] + y)));
        vec_store(within + pitch + y, reached);
        vec_store(moving + y, vec_without(reached, vec_load(in->halts + y)));
    }
}

ALWAYS_INLINE void climb_window(const struct window_inputs *in, const struct window_reach *job,
                                enum spread spread, bool uneven) {
    struct arrival arrivals[2 * PLANES];
    const int32_t arrival_count = list_arrivals(arrivals, in, job), levels = job->levels;
    const ptrdiff_t pitch = job->pitch;
    uint64_t *planes = job->planes, *within = planes + FIRST_LEVEL * pitch, *spreads = job->spreads;
    WINDOW_ALIGNED uint64_t moving[WINDOW];
    for (ptrdiff_t y = 0; y < pitch; y += VEC_ROWS) {
        vec_store(planes + PLANE_HALTS * pitch + y, vec_load(in->halts + y));
        vec_store(within + y, vec_load(in->starts + y));
        vec_store(moving + y, vec_load(in->starts + y));
    }
    for (int32_t level = 1, active = 0; level <= levels; level++, within += pitch) {
        window_dilate(spreads, moving, pitch, in->slants, in->slants_step, spread);
        if (uneven)
            window_dilate(spreads + levels * pitch, moving, pitch, in->slants, in->slants_step,
                          SPREAD_SLANTED);
        spreads += pitch;
        while (active < arrival_count && arrivals[active].delay <= level) active++;
        /* The usual counts get loops of their own, unrolled. */
        if (active == 3) fill_level(in, arrivals, 3, spreads, within, pitch, moving);
        else if (active == 2) fill_level(in, arrivals, 2, spreads, within, pitch, moving);
        else if (active == 1) fill_level(in, arrivals, 1, spreads, within, pitch, moving);
        else fill_level(in, arrivals, active, spreads, within, pitch, moving);
    }
}

NEVER_INLINE void replace_with_rows(tac_set *set, const uint64_t *rows, const struct box *box) {
    set_clear(set);
    window_merge(set, rows, *box);
    set->box = *box;
}

void TIERED(reach_window)(const struct window_reach *job) {
    const tac_costs *costs = job->piece->costs;
    struct window_inputs in;
    cut_inputs(&in, job);
    if (costs->grid.topology == TAC_SQUARE4) climb_window(&in, job, SPREAD_STRAIGHT, false);
    else if (costs->ladder.straight == costs->ladder.diagonal)
        climb_window(&in, job, SPREAD_ALL, false);
    else climb_window(&in, job, SPREAD_STRAIGHT, true);

    uint64_t *reached = job->planes + (FIRST_LEVEL + job->levels) * job->pitch;
    WINDOW_ALIGNED uint64_t stops[WINDOW];
    clear_rows(reached + job->pitch, PATCH);
    for (ptrdiff_t y = 0; y < (ptrdiff_t)patches_for(box_height(job->box)) * PATCH; y += VEC_ROWS)
        vec_store(stops + y, y < job->pitch
                                 ? vec_without(vec_load(reached + y), vec_load(in.no_stop + y))
                                 : vec_zero());
    if (job->tiles) replace_with_rows(job->tiles, reached, &job->box);
    replace_with_rows(job->stops, stops, &job->box);
}
