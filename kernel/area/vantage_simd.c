#include "area/vantage.h"
#include "sight/sector.h"

/* In a stamp: a target may stand as high as the stop. Each 1 more is 1 higher, and 0 is no strike.
 */
enum { AS_HIGH = VANTAGE_RELIEF + 1 };

struct vantage {
    const struct shot *shot;
    struct vantage_memory *memory;
    int32_t lowest, radius;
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
        for (int32_t dy = -radius; dy <= radius; dy++) {
            uint8_t *stamp = vantage->memory->stamps[form][radius + dy];
            vec row = vec_zero();
            if (!targeting->range_per) {
                const uint64_t *masks = stencil->masks[form] + MASK_MARGIN + stencil->reach_y;
                if (abs32(dy) <= stencil->reach_y)
                    row =
                        vec_and(stamp_value(targeting, ANY_DROP),
                                vec_from_mask8((uint32_t)masks[dy] << (radius - stencil->reach_x)));
            } else if (dy > 0 && stencil->forms == 1) {
                row = vec_load(vantage->memory->stamps[form][radius - dy] + VANTAGE_COLUMNS);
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

/* Some stops in a patch, which are listed in the memory. */
struct stop_group {
    tac_pos corner;
    int32_t count, first_row, last_row;
    struct relief relief;
};

static struct stop_group list_stops(const struct vantage *vantage, tac_pos corner,
                                    const vec *stops) {
    const tac_heights *heights = vantage->shot->targeting->heights;
    const tac_topology metric = vantage->shot->stencil->metric;
    const uint32_t rows = lanes_in_use(true, *stops);
    struct stop_group group = {corner, 0, lowest_bit(rows), highest_bit(rows), {TAC_MAX_HEIGHT, 0}};
    uint64_t words[VEC_ROWS];
    vec_store(words, *stops);
    for (int32_t word = 0; word < VEC_ROWS; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1, group.count++) {
            const int32_t place = word * WINDOW + lowest_bit(bits);
            const tac_pos at = {corner.x + (place & 15), corner.y + (place >> 4)};
            const int32_t height = height_at(heights, at);
            vantage->memory->stops[group.count].x = (uint8_t)(place & 15);
            vantage->memory->stops[group.count].y = (uint8_t)(place >> 4);
            vantage->memory->stops[group.count].height = (uint8_t)height;
            vantage->memory->stops[group.count].form = (uint8_t)is_shifted(metric, at);
            group.relief.low = min32(group.relief.low, height);
            group.relief.high = max32(group.relief.high, height);
        }
    }
    return group;
}

/* Strikes from the stops with heights in `band`. No limit on drops may tell them apart. */
static void strike_from_band(const struct vantage *vantage, const struct stop_group *group,
                             struct relief band, tac_set *area) {
    const struct targeting *targeting = vantage->shot->targeting;
    struct vantage_memory *memory = vantage->memory;
    const int32_t radius = vantage->radius,
                  reach = min32(radius, shot_radius(vantage->shot->stencil, targeting,
                                                    band.high - vantage->lowest));
    const int32_t top = group->corner.y + group->first_row - reach,
                  rows = group->last_row - group->first_row + 2 * reach + 1,
                  left = group->corner.x - radius;
    for (int32_t y = 0; y < rows; y++) vec_store(memory->canvas[y], vec_zero());
    for (int32_t i = 0; i < group->count; i++) {
        const int32_t height = memory->stops[i].height;
        if (height < band.low || height > band.high) continue;
        const vec lower = vec_splat8((uint32_t)(band.high - height));
        uint8_t(*stamp)[2 * VANTAGE_COLUMNS] =
            memory->stamps[memory->stops[i].form] + radius - reach;
        uint8_t(*canvas)[VANTAGE_COLUMNS] = memory->canvas + memory->stops[i].y - group->first_row;
        const ptrdiff_t first = VANTAGE_COLUMNS - memory->stops[i].x;
        for (int32_t y = 0; y <= 2 * reach; y++)
            vec_store(canvas[y],
                      vec_max8(vec_load(canvas[y]), vec_subs8(vec_load(stamp[y] + first), lower)));
    }
    const vec base = vec_splat8((uint32_t)(band.high - VANTAGE_RELIEF)),
              floor = vec_splat8((uint32_t)max32(band.high - targeting->below, 0));
    memset(memory->struck, 0, sizeof memory->struck);
    for (int32_t y = max32(-top, 0); y < min32(rows, area->grid.height - top); y++) {
        const vec heights = vec_load(heights_from(targeting->heights, (tac_pos){left, top + y})),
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
    const struct vantage vantage = {shot, memory, lowest, radius};
    const int32_t columns = min32(VANTAGE_COLUMNS - 2 * radius, PATCH);
    make_stamps(&vantage);
    for (int32_t x = stops->box.x0; x < stops->box.x1; x += columns) {
        for (int32_t y = stops->box.y0; y < stops->box.y1; y += PATCH) {
            const vec here =
                vec_and(patch_cut(stops->bits, x, y), vec_splat16((uint32_t)low_bits(columns)));
            if (!vec_any(here)) continue;
            const struct stop_group group = list_stops(&vantage, (tac_pos){x, y}, &here);
            /* Each stop from which some target may be too far down is in a band of one height. */
            struct relief band = group.relief;
            for (; band.high > band.low && band.high - lowest > shot->targeting->below; band.high--)
                strike_from_band(&vantage, &group, (struct relief){band.high, band.high}, area);
            strike_from_band(&vantage, &group, band, area);
        }
    }
}
