/* The tight steps of a block, and one seed's flood through them. */
#include "field/gates.h"
#include "field/owners.h"
#include "simd/lanes32.h"

/* A block's values inside a margin of its neighbours'. */
struct value_frame {
    int32_t rows[PATCH + 2][PATCH + 2];
};

static void frame_values(const tac_field *field, tac_pos corner, struct value_frame *frame) {
    const struct wide_block *values = field->owners.data;
    for (int32_t y = -1; y <= PATCH; y++) {
        const uint32_t *slot = slot_entry(field, corner.x / PATCH, (corner.y + y) >> 4);
        const ptrdiff_t first = (ptrdiff_t)(y & 15) * PATCH;
        int32_t *row = frame->rows[y + 1];
        row[0] = values[slot[-1]].values[first + PATCH - 1];
        row_store(row + 1, row_load(values[*slot].values + first));
        row[PATCH + 1] = values[slot[1]].values[first];
    }
}

void TIERED(start_owner_block)(const struct owner_flood *flood, uint32_t slot, bool by_planes) {
    const struct mover *mover = &flood->job->mover;
    const tac_pos corner = slot_corner(flood->field, slot);
    const int32_t *values = owner_at(flood->field, slot, corner);
    struct owner_block *block = memset(&flood->blocks[slot], 0, sizeof *block);
    for (ptrdiff_t y = 0; y < PATCH; y++)
        block->unowned[y] = (uint16_t)~row_mask(
            row_equal(row_load(values + y * PATCH), row_splat(TAC_UNREACHABLE)));
    if (!by_planes) return;

    struct value_frame frame;
    struct block_steps steps;
    frame_values(flood->field, corner, &frame);
    TIERED(fill_block_steps)(mover, NULL, corner, false, &steps);
    const uint8_t *headings = mover->costs->steps.headings;
    for (uint32_t left = headings[0] | headings[1]; left; left &= left - 1) {
        const int32_t heading = lowest_bit(left);
        const tac_pos by = heading_offset(heading);
        for (ptrdiff_t y = 0; y < PATCH; y++) {
            const row32 cost = row_load_widened(steps.lines[heading][y]);
            const row32 gain = row_sub(row_load(&frame.rows[y + 1 + by.y][1 + by.x]),
                                       row_load(values + y * PATCH));
            block->gates[heading][y] = (uint16_t)row_mask(
                row_without(row_equal(gain, cost), row_equal(cost, row_splat(LANE_NONE))));
        }
    }
}

static void write_owner(int32_t *owners, vec tiles, int32_t owner) {
    uint16_t rows[PATCH];
    vec_store(rows, tiles);
    KEEP_IN_MEMORY(rows);
    for (uint32_t left = lanes_in_use(true, tiles); left; left &= left - 1) {
        int32_t *row = owners + (ptrdiff_t)lowest_bit(left) * PATCH;
        const row32 taken = row_from_mask(rows[lowest_bit(left)]);
        row_store(row, row_or(row_without(row_load(row), taken), row_and(row_splat(owner), taken)));
    }
}

void TIERED(flood_owner_block)(struct owner_flood *flood, uint32_t slot) {
    const tac_field *field = flood->field;
    struct owner_block *block = &flood->blocks[slot];
    const tac_pos corner = slot_corner(field, slot);
    const bool slanted = field->grid.topology != TAC_SQUARE4;
    const vec room = vec_load(block->unowned);
    vec steps[HEADINGS],
        tiles = vec_and(vec_load(bitmap_row(flood->offered, corner.x, corner.y)), room);
    tiles = slanted ? flood_through(block->gates, true, tiles, room, steps)
                    : flood_through(block->gates, false, tiles, room, steps);
    vec_store(block->unowned, vec_without(room, tiles));
    write_owner(owner_at(field, slot, corner), tiles, flood->owner);
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos to = after_heading(corner, heading);
        if (slanted || !is_slanted(heading))
            patch_merge(flood->offered, to.x, to.y, steps[heading]);
    }
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        if (!slanted && is_slanted(heading)) continue;
        const tac_pos next = after_heading((tac_pos){corner.x / PATCH, corner.y / PATCH}, heading);
        const uint32_t other = *slot_entry(field, next.x, next.y);
        if (other &&
            vec_any(vec_and(vec_load(flood->blocks[other].unowned),
                            vec_load(bitmap_row(flood->offered, next.x * PATCH, next.y * PATCH)))))
            wait_for_flood(flood, other);
    }
}
