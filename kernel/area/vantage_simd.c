#include "area/vantage.h"
#include "sight/sector.h"

/* In a stamp: a target may stand as high as the stop. Each 1 more is 1 higher, and 0 is no strike.
 */
enum { AS_HIGH = VANTAGE_RELIEF + 1 };

struct vantage {
    const struct shot *shot;
    struct vantage_memory *memory;
    int32_t lowest, radius;
    bool
        is_mirrored; /* a stamp is the same below its stop as above, so it ends at its middle row */
};

ALWAYS_INLINE vec stamp_value(const struct targeting *targeting, int32_t least_drop) {
    return vec_splat8(
        (uint32_t)clamp32(AS_HIGH - max32(least_drop, -targeting->above), 0, UINT8_MAX));
}

ALWAYS_INLINE vec byte_gap(vec a, vec b) { return vec_or(vec_subs8(a, b), vec_subs8(b, a)); }

/* The distance from a stop to each tile of one row of its stamp. Coordinates are about AS_HIGH. */
ALWAYS_INLINE vec row_distances(tac_topology metric, int32_t form, int32_t radius, int32_t dy) {
    static const uint8_t counting[VANTAGE_COLUMNS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                      11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                      22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const vec origin = vec_splat8(AS_HIGH), rows = vec_splat8((uint32_t)abs32(dy)),
              x = vec_add16(vec_load(counting), vec_splat8((uint32_t)(AS_HIGH - radius)));
    if (metric == TAC_SQUARE4) return vec_add16(byte_gap(x, origin), rows);
    if (metric == TAC_SQUARE8) return vec_max8(byte_gap(x, origin), rows);
    /* In halves of a hex along the lines that shift, and in lines across them. */
    vec halves, lines;
    if (shifts_rows(metric)) {
        lines = rows;
        const int32_t shift = dy & 1 ? 1 - 2 * form : 0;
        halves =
            byte_gap(vec_add16(vec_load(counting), vec_add16(vec_load(counting), vec_splat8(2))),
                     vec_splat8((uint32_t)(2 * radius + 2 - shift)));
    } else {
        lines = byte_gap(x, origin);
        const vec odd = vec_and(lines, vec_splat8(1)), y = vec_splat8((uint32_t)(AS_HIGH + 2 * dy));
        halves = byte_gap(form ? vec_sub8(y, odd) : vec_add16(y, odd), origin);
    }
    return vec_add16(lines, vec_shr16(vec_subs8(halves, lines), 1));
}

static void make_stamps(const struct vantage *vantage) {
    const struct stencil *stencil = vantage->shot->stencil;
    const struct targeting *targeting = vantage->shot->targeting;
    const int32_t radius = vantage->radius;
    vec values[VANTAGE_RADIUS + 1];
    for (int32_t distance = 0; targeting->range_per && distance <= radius; distance++)
        values[distance] = stamp_value(
            targeting, drop_for_distance(&stencil->ranges, targeting->range_per, distance));
    for (int32_t form = 0; form < stencil->forms; form++) {
        for (int32_t dy = -radius; dy <= (vantage->is_mirrored ? 0 : radius); dy++) {
            uint8_t *stamp = vantage->memory->stamps[form][radius + dy];
            vec row = vec_zero();
            if (!targeting->range_per) {
                const uint64_t *masks = stencil->masks[form] + MASK_MARGIN + stencil->reach_y;
                if (abs32(dy) <= stencil->reach_y)
                    row =
                        vec_and(stamp_value(targeting, ANY_DROP),
                                vec_from_mask8((uint32_t)masks[dy] << (radius - stencil->reach_x)));
            } else {
                vec further = row_distances(stencil->metric, form, radius, dy);
                const vec one = vec_splat8(1);
                further = vec_sub8(further, vec_splat8((uint32_t)abs32(dy)));
                for (int32_t distance = abs32(dy); distance <= radius; distance++) {
                    row = vec_or(row, vec_and(values[distance], vec_equal8(further, vec_zero())));
                    further = vec_sub8(further, one);
                }
            }
            vec_store(stamp, vec_zero());
            vec_store(stamp + VANTAGE_COLUMNS, row);
        }
    }
}

/* Some stops in a patch. */
struct stop_group {
    _Alignas(32) uint16_t rows[PATCH];
    tac_pos corner;
    uint32_t rows_in_use;
};

static struct relief relief_of_group(const struct stop_group *group, const tac_heights *heights) {
    vec least = vec_ones(), least_flipped = vec_ones();
    for (uint32_t rows = group->rows_in_use; rows; rows &= rows - 1) {
        const int32_t y = lowest_bit(rows);
        const vec others = vec_from_mask16((uint16_t)~group->rows[y]),
                  row = vec_load_widened(
                      heights_from(heights, (tac_pos){group->corner.x, group->corner.y + y}));
        least = vec_min16(least, vec_or(row, others));
        least_flipped = vec_min16(least_flipped, vec_or(vec_not(row), others));
    }
    return (struct relief){(int32_t)vec_least16(least), (uint8_t)~vec_least16(least_flipped)};
}

/* Lays the stamps of one row's stops in a band of heights, out to `reach` rows either way. */
static void stamp_row(const struct vantage *vantage, const struct stop_group *group, int32_t y,
                      struct relief band, int32_t reach, uint8_t (*canvas)[VANTAGE_COLUMNS]) {
    const tac_pos first = {group->corner.x, group->corner.y + y};
    const tac_topology metric = vantage->shot->stencil->metric;
    const uint8_t *heights = heights_from(vantage->shot->targeting->heights, first);
    const bool is_mirrored = vantage->is_mirrored;
    const int32_t count = is_mirrored ? reach + 1 : 2 * reach + 1;
    const uint32_t shifted =
        (uint32_t)(is_shifted(metric, first) * 0x5555 |
                   is_shifted(metric, (tac_pos){first.x + 1, first.y}) * 0xAAAA);
    for (int32_t top = 0; top < count; top += ROWS_AT_ONCE) {
        vec greatest[ROWS_AT_ONCE];
        UNROLL
        for (int32_t i = 0; i < ROWS_AT_ONCE; i++) greatest[i] = vec_zero();
        for (uint32_t bits = group->rows[y]; bits; bits &= bits - 1) {
            const int32_t x = lowest_bit(bits);
            const uint32_t lower = (uint32_t)(band.high - heights[x]);
            const vec loss =
                vec_splat8(lower <= (uint32_t)(band.high - band.low) ? lower : UINT8_MAX);
            uint8_t(*stamp)[2 * VANTAGE_COLUMNS] =
                vantage->memory->stamps[shifted >> x & 1] + vantage->radius - reach + top;
            UNROLL
            for (int32_t i = 0; i < ROWS_AT_ONCE; i++)
                greatest[i] = vec_max8(greatest[i],
                                       vec_subs8(vec_load(stamp[i] + VANTAGE_COLUMNS - x), loss));
        }
        UNROLL
        for (int32_t i = 0; i < ROWS_AT_ONCE; i++) {
            if (top + i >= count) break;
            vec_store(canvas[top + i], vec_max8(vec_load(canvas[top + i]), greatest[i]));
            uint8_t *image = canvas[2 * reach - top - i];
            if (is_mirrored) vec_store(image, vec_max8(vec_load(image), greatest[i]));
        }
    }
}

/* Strikes from the stops with heights in `band`. No limit on drops may tell them apart. */
static void strike_from_band(const struct vantage *vantage, const struct stop_group *group,
                             struct relief band, tac_set *area) {
    const struct targeting *targeting = vantage->shot->targeting;
    struct vantage_memory *memory = vantage->memory;
    const int32_t reach = min32(vantage->radius, shot_radius(vantage->shot->stencil, targeting,
                                                             band.high - vantage->lowest));
    const int32_t first_row = lowest_bit(group->rows_in_use),
                  top = group->corner.y + first_row - reach,
                  rows = highest_bit(group->rows_in_use) - first_row + 2 * reach + 1,
                  left = group->corner.x - vantage->radius;
    for (int32_t y = 0; y < rows; y++) vec_store(memory->canvas[y], vec_zero());
    for (uint32_t used = group->rows_in_use; used; used &= used - 1)
        stamp_row(vantage, group, lowest_bit(used), band, reach,
                  memory->canvas + lowest_bit(used) - first_row);
    const vec base = vec_splat8((uint32_t)(band.high - VANTAGE_RELIEF)),
              floor = vec_splat8((uint32_t)max32(band.high - targeting->below, 0));
    for (int32_t i = 0; i < 6; i++) vec_store(memory->struck[i / 3] + i % 3 * PATCH, vec_zero());
    const ptrdiff_t stride = area->grid.width;
    const uint8_t *cells = heights_from(targeting->heights, (tac_pos){left, 0});
    for (int32_t y = max32(-top, 0), end = min32(rows, area->grid.height - top); y < end; y++) {
        const vec heights = vec_load(cells + (top + y) * stride),
                  too_high = vec_equal8(
                      vec_subs8(vec_load(memory->canvas[y]), vec_sub8(heights, base)), vec_zero());
        const uint32_t struck =
            vec_mask8(vec_without(vec_equal8(vec_max8(heights, floor), heights), too_high));
        memory->struck[0][y] = (uint16_t)struck;
        memory->struck[1][y] = (uint16_t)(struck >> PATCH);
    }
    for (int32_t y = 0; y < rows; y += PATCH)
        for (int32_t half = 0; half < 2; half++)
            add_patch(area, left + half * PATCH, top + y, vec_load(memory->struck[half] + y));
}

void TIERED(strike_by_vantage)(const struct shot *shot, int32_t lowest, int32_t radius,
                               const tac_set *stops, struct vantage_memory *memory, tac_set *area) {
    const struct vantage vantage = {shot, memory, lowest, radius,
                                    shot->targeting->range_per && shot->stencil->forms == 1};
    const int32_t columns = min32(VANTAGE_COLUMNS - 2 * radius, PATCH);
    make_stamps(&vantage);
    for (int32_t x = stops->box.x0; x < stops->box.x1; x += columns) {
        for (int32_t y = stops->box.y0; y < stops->box.y1; y += PATCH) {
            const vec here =
                vec_and(patch_cut(stops->bits, x, y), vec_splat16((uint32_t)low_bits(columns)));
            if (!vec_any(here)) continue;
            struct stop_group group = {.corner = {x, y}, .rows_in_use = lanes_in_use(true, here)};
            vec_store(group.rows, here);
            /* Each stop from which some target may be too far down is in a band of one height. */
            struct relief band = relief_of_group(&group, shot->targeting->heights);
            for (; band.high > band.low && band.high - lowest > shot->targeting->below; band.high--)
                strike_from_band(&vantage, &group, (struct relief){band.high, band.high}, area);
            strike_from_band(&vantage, &group, band, area);
        }
    }
}
