/* Strike areas in 64-bit words. The stops are cut into chunks whose area fits a window, and each
 * chunk takes the cheapest of three methods. */
#include "area/shape.h"
#include "grid/window.h"

enum { CHUNK_ROWS = 32, AREA_ROWS = CHUNK_ROWS + 2 * MASK_RADIUS + PATCH };

/* Bit 0 of stops[0] is the chunk's top-left tile. Bit 0 of area[0] lies the stencil's reach up and
 * to the left of that. */
struct chunk {
    WINDOW_ALIGNED uint64_t stops[CHUNK_ROWS], area[AREA_ROWS];
    struct box box;
    int32_t rows; /* of stops, in whole vectors */
};

/* ORs the shape's row masks in at every stop, four rows at a time. The masks are read askew so that
 * the area's words are always touched in the same groups, which lets stores forward to loads. */
static void stamp_row_masks(struct chunk *chunk, const struct stencil *stencil) {
    for (int32_t y = 0; y < chunk->rows; y++) {
        const int32_t skew = y % VEC_ROWS, rows = 2 * stencil->reach_y + 1 + skew;
        uint64_t *area = chunk->area + y - skew;
        for (uint64_t stops = chunk->stops[y]; stops; stops &= stops - 1) {
            const int32_t x = lowest_bit(stops);
            const int32_t form =
                is_shifted(stencil->metric, (tac_pos){chunk->box.x0 + x, chunk->box.y0 + y});
            const uint64_t *masks = stencil->masks[form] + MASK_MARGIN - skew;
            for (int32_t row = 0; row < rows; row += VEC_ROWS)
                vec_merge(area + row, vec_shl64(vec_load(masks + row), x));
        }
    }
}

/* A run's copy of the stops lands on any row, but a store forwards to a load only if both cover the
 * same words. So copies that lie 1 to 3 rows askew are summed apart, after a vector of zeros. */
struct skewed_sums {
    WINDOW_ALIGNED uint64_t rows[VEC_ROWS][VEC_ROWS + AREA_ROWS];
};

/* Moves whole rows of stops at once: smears them rightward to each length of run in turn, and adds
 * one shifted copy for each run. */
ALWAYS_INLINE void add_runs(struct skewed_sums *sums, const struct chunk *chunk,
                            const struct stencil *stencil, int32_t form, int32_t vectors) {
    const vec shifted = shifted_tiles(stencil->metric, chunk->box.x0, chunk->box.y0, WINDOW);
    vec smear[CHUNK_ROWS / VEC_ROWS];
    UNROLL
    for (int32_t i = 0; i < vectors; i++)
        smear[i] = tiles_of_form(vec_load(chunk->stops + (ptrdiff_t)i * VEC_ROWS), shifted, form);
    const int32_t reach_x = stencil->reach_x, reach_y = stencil->reach_y;
    const struct run *run = stencil->runs[form], *end = run + stencil->run_count[form];
    for (int32_t length = 1; run < end; run++) {
        while (length < run->length) {
            const int32_t by = min32(length, run->length - length);
            UNROLL
            for (int32_t i = 0; i < vectors; i++)
                smear[i] = vec_or(smear[i], vec_shl64(smear[i], by));
            length += by;
        }
        const uint32_t top = (uint32_t)(run->dy + reach_y);
        const int32_t by = run->dx + reach_x;
        uint64_t *to = &sums->rows[top % VEC_ROWS][VEC_ROWS + top / VEC_ROWS * VEC_ROWS];
        UNROLL
        for (int32_t i = 0; i < vectors; i++, to += VEC_ROWS)
            vec_merge(to, vec_shl64(smear[i], by));
    }
}

static void shift_rows(struct chunk *chunk, const struct stencil *stencil) {
    /* A copy for each height keeps the smear in registers and the inner loops unrolled. */
    const int32_t rows = chunk->rows <= 12 ? 12 : chunk->rows <= 20 ? 20 : CHUNK_ROWS;
    const ptrdiff_t area_rows = whole_vectors(rows + 2 * stencil->reach_y);
    struct skewed_sums sums;
    for (ptrdiff_t row = 0; row <= area_rows; row += VEC_ROWS) {
        UNROLL
        for (int32_t skew = 0; skew < VEC_ROWS; skew++)
            vec_store(&sums.rows[skew][row], vec_zero());
    }
    for (int32_t form = 0; form < stencil->forms; form++) {
        if (rows == 12) add_runs(&sums, chunk, stencil, form, 12 / VEC_ROWS);
        else if (rows == 20) add_runs(&sums, chunk, stencil, form, 20 / VEC_ROWS);
        else add_runs(&sums, chunk, stencil, form, CHUNK_ROWS / VEC_ROWS);
    }
    for (ptrdiff_t row = 0; row < area_rows; row += VEC_ROWS) {
        vec sum = vec_load(&sums.rows[0][VEC_ROWS + row]);
        UNROLL
        for (int32_t skew = 1; skew < VEC_ROWS; skew++)
            sum = vec_or(sum, vec_load(&sums.rows[skew][VEC_ROWS + row - skew]));
        vec_store(chunk->area + row, sum);
    }
}

static void dilate_rows(struct chunk *chunk, const struct stencil *stencil) {
    const int32_t radius = stencil->radius, rows = whole_vectors(chunk->rows + 2 * radius);
    for (int32_t y = 0; y < chunk->rows; y += VEC_ROWS)
        vec_store(chunk->area + radius + y, vec_shl64(vec_load(chunk->stops + y), radius));
    const struct slants slants =
        slants_of(stencil->metric, chunk->box.x0 - radius, chunk->box.y0 - radius, WINDOW);
    for (int32_t i = 0; i < radius; i++) {
        if (stencil->metric == TAC_SQUARE4)
            window_dilate(chunk->area, chunk->area, rows, &slants, 0, SPREAD_STRAIGHT);
        else window_dilate(chunk->area, chunk->area, rows, &slants, 0, SPREAD_ALL);
    }
}

/* The vector operations of each method, as docs/kernels.md derives them. */
static uint32_t cheapest_method(const struct chunk *chunk, const struct stencil *stencil,
                                int32_t stops, uint32_t forced) {
    const int32_t masks = stops * (stencil->reach_y / 2 + 3);
    const int32_t shifts =
        (stencil->run_count[0] + stencil->run_count[1]) * (chunk->rows / VEC_ROWS + 2);
    const int32_t dilation =
        stencil->is_disc ? stencil->radius * (chunk->rows + 2 * stencil->radius) / 2 : INT32_MAX;
    if (forced & TAC_METHOD_ROW_MASKS) return TAC_METHOD_ROW_MASKS;
    if (forced & TAC_METHOD_ROW_SHIFTS) return TAC_METHOD_ROW_SHIFTS;
    if (stencil->is_disc && (forced & TAC_METHOD_DILATION || dilation <= min32(masks, shifts)))
        return TAC_METHOD_DILATION;
    return masks <= shifts ? TAC_METHOD_ROW_MASKS : TAC_METHOD_ROW_SHIFTS;
}

/* Returns the number of stops. */
static int32_t cut_chunk(struct chunk *chunk, const tac_set *stops) {
    const vec columns = vec_splat64(low_bits(box_width(chunk->box)));
    window_cut(chunk->stops, stops->bits, chunk->box);
    chunk->rows = whole_vectors(box_height(chunk->box));
    for (int32_t y = 0; y < CHUNK_ROWS; y += VEC_ROWS)
        vec_store(chunk->stops + y,
                  y < chunk->rows ? vec_and(vec_load(chunk->stops + y), columns) : vec_zero());
    int32_t count = 0;
    for (const uint64_t *row = chunk->stops; row < chunk->stops + chunk->rows; row += VEC_ROWS)
        count += count_bits(row[0]) + count_bits(row[1]) + count_bits(row[2]) + count_bits(row[3]);
    return count;
}

uint32_t TIERED(area_windows)(const struct stencil *stencil, uint32_t forced, const tac_set *stops,
                              tac_set *area) {
    const int32_t columns = WINDOW - 2 * stencil->reach_x;
    const struct box all = stops->box;
    uint32_t used = 0;
    struct chunk chunk;
    for (int32_t x = all.x0; x < all.x1; x += columns) {
        for (int32_t y = all.y0; y < all.y1; y += CHUNK_ROWS) {
            chunk.box =
                (struct box){x, y, min32(x + columns, all.x1), min32(y + CHUNK_ROWS, all.y1)};
            const int32_t count = cut_chunk(&chunk, stops);
            if (!count) continue;
            UNROLL
            for (int32_t row = 0; row < AREA_ROWS; row += VEC_ROWS)
                vec_store(chunk.area + row, vec_zero());
            const uint32_t method = cheapest_method(&chunk, stencil, count, forced);
            if (method == TAC_METHOD_ROW_MASKS) stamp_row_masks(&chunk, stencil);
            else if (method == TAC_METHOD_ROW_SHIFTS) shift_rows(&chunk, stencil);
            else dilate_rows(&chunk, stencil);
            window_merge(area, chunk.area, box_grow(chunk.box, stencil->reach_x, stencil->reach_y));
            used |= method;
        }
    }
    return used;
}
