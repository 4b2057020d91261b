/* Areas of wide shapes. Each row of stops becomes a list of spans, and each run of the shape fills
 * them, widened, into a row of 64-bit words. Runs come by ascending length, so spans only ever
 * merge, and a long run meets few of them. */
#include "area/shape.h"

struct span {
    int32_t first, last;
};

/* The area by rows, from a multiple of 16 columns on. */
struct canvas {
    struct box box;
    int32_t left, row_words;
    uint64_t *words;
    bool *full; /* rows that one span has filled from side to side */
};

static struct canvas plan_canvas(struct box box) {
    const int32_t left = box.x0 & ~15;
    return (struct canvas){.box = box, .left = left, .row_words = (box.x1 - left + 63) / 64};
}

uint64_t tac__spans_scratch(struct box stops, struct box box) {
    return (uint64_t)box_height(box) *
               ((uint64_t)plan_canvas(box).row_words * sizeof(uint64_t) + sizeof(bool)) +
           (uint64_t)box_width(stops) * sizeof(struct span);
}

static void fill_span(const struct canvas *canvas, ptrdiff_t row, int32_t first, int32_t last) {
    first = max32(first, canvas->box.x0), last = min32(last, canvas->box.x1 - 1);
    if (first > last) return;
    canvas->full[row] |= last - first + 1 == box_width(canvas->box);
    first -= canvas->left, last -= canvas->left;
    uint64_t *word = canvas->words + row * canvas->row_words + first / 64,
             *last_word = word + (last / 64 - first / 64);
    uint64_t bits = UINT64_MAX << first % 64;
    for (; word < last_word; bits = UINT64_MAX) *word++ |= bits;
    *word |= bits & low_bits(last % 64 + 1);
}

/* Joins the spans that a run of `length` bridges. Returns how many are left. */
static int32_t join_spans(struct span *spans, int32_t count, int32_t length) {
    int32_t last = 0;
    for (int32_t i = 1; i < count; i++) {
        if (spans[i].first - spans[last].last <= length) spans[last].last = spans[i].last;
        else spans[++last] = spans[i];
    }
    return last + 1;
}

static void strike_from_row(const struct stencil *stencil, int32_t form, const tac_set *stops,
                            int32_t y, struct span *spans, const struct canvas *canvas) {
    int32_t count = 0, length = 0;
    for (int32_t x = stops->box.x0 & ~15; x < stops->box.x1; x += PATCH) {
        for (uint32_t bits = *bitmap_row(stops->bits, x, y); bits; bits &= bits - 1) {
            const tac_pos at = {x + lowest_bit(bits), y};
            if (is_shifted(stencil->metric, at) == form) spans[count++] = (struct span){at.x, at.x};
        }
    }
    for (int32_t i = 0; count && i < stencil->run_count[form]; i++) {
        const struct run run = stencil->runs[form][i];
        const int32_t row = y + run.dy - canvas->box.y0;
        if (row < 0 || row >= box_height(canvas->box) || canvas->full[row]) continue;
        if (run.length > length) count = join_spans(spans, count, length = run.length);
        for (int32_t k = 0; k < count; k++)
            fill_span(canvas, row, spans[k].first + run.dx,
                      spans[k].last + run.dx + run.length - 1);
    }
}

void tac__strike_spans(const struct stencil *stencil, const tac_set *stops, struct box box,
                       void *scratch, tac_set *area) {
    struct canvas canvas = plan_canvas(box);
    canvas.words = memset(scratch, 0, (size_t)tac__spans_scratch(stops->box, box));
    struct span *spans = (void *)(canvas.words + (ptrdiff_t)box_height(box) * canvas.row_words);
    canvas.full = (bool *)(spans + box_width(stops->box));
    for (int32_t y = stops->box.y0; y < stops->box.y1; y++)
        for (int32_t form = 0; form < stencil->forms; form++)
            strike_from_row(stencil, form, stops, y, spans, &canvas);
    for (int32_t x = 0; canvas.left + x < box.x1; x += PATCH) {
        uint16_t *rows = bitmap_row(area->bits, canvas.left + x, box.y0);
        for (ptrdiff_t row = 0; row < box_height(box); row++)
            rows[row] |= (uint16_t)(canvas.words[row * canvas.row_words + x / 64] >> x % 64);
    }
}
