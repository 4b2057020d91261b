/* Set algebra on 64-bit words, four rows of a strip at a time. The rows that a word reads past
 * the end of a box are margin or ordinary tiles, for which each operation is right too. */
#include "grid/set.h"

enum set_operation { SET_UNION, SET_INTERSECT, SET_SUBTRACT };

ALWAYS_INLINE void combine_sets(tac_set *set, const tac_set *other, struct box box,
                                enum set_operation operation) {
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        uint16_t *ours = bitmap_row(set->bits, x, 0);
        const uint16_t *theirs = bitmap_row(other->bits, x, 0);
        for (ptrdiff_t y = box.y0; y < box.y1; y += WORD_ROWS) {
            const uint64_t a = load_word(ours + y), b = load_word(theirs + y);
            store_word(ours + y, operation == SET_UNION       ? a | b
                                 : operation == SET_INTERSECT ? a & b
                                                              : a & ~b);
        }
    }
}

int32_t tac_set_count(const tac_set *set) {
    REQUIRE(set, TAC_ERR_NULL);
    return ON_SET_TIER(set, count_set)(set);
}

struct box tac__set_bounds(const tac_set *set) {
    struct box bounds = NO_BOX;
    for (int32_t x = set->box.x0 & ~15; x < set->box.x1; x += PATCH) {
        uint64_t columns = 0;
        for (int32_t y = set->box.y0; y < set->box.y1; y += WORD_ROWS) {
            const uint64_t word = load_word(bitmap_row(set->bits, x, y));
            if (!word) continue;
            columns |= word;
            bounds.y0 = min32(bounds.y0, y + lowest_bit(word) / PATCH);
            bounds.y1 = max32(bounds.y1, y + highest_bit(word) / PATCH + 1);
        }
        if (!columns) continue;
        columns = (columns | columns >> 16 | columns >> 32 | columns >> 48) & 0xFFFF;
        bounds.x0 = min32(bounds.x0, x + lowest_bit(columns));
        bounds.x1 = x + highest_bit(columns) + 1;
    }
    return bounds;
}

void tac__set_remove_box(tac_set *set, struct box box) {
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        const uint16_t kept = (uint16_t)~columns_between(x, box.x0, box.x1);
        uint16_t *rows = bitmap_row(set->bits, x, 0);
        for (int32_t y = box.y0; y < box.y1; y++) rows[y] &= kept;
    }
}

static tac_status check_pair(const tac_set *set, const tac_set *other) {
    REQUIRE(set, TAC_ERR_NULL);
    REQUIRE_ON(&set->grid, other);
    return TAC_OK;
}

int32_t tac_set_equals(const tac_set *set, const tac_set *other) {
    TRY(check_pair(set, other));
    const struct box box = box_join(set->box, other->box);
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH)
        if (memcmp(bitmap_row(set->bits, x, box.y0), bitmap_row(other->bits, x, box.y0),
                   (size_t)box_height(box) * sizeof(uint16_t)) != 0)
            return 0;
    return 1;
}

tac_status tac_set_copy(tac_set *set, const tac_set *other) {
    TRY(check_pair(set, other));
    if (set != other) set_clear(set);
    return tac_set_union(set, other);
}

tac_status tac_set_union(tac_set *set, const tac_set *other) {
    TRY(check_pair(set, other));
    combine_sets(set, other, other->box, SET_UNION);
    set->box = box_join(set->box, other->box);
    return TAC_OK;
}

tac_status tac_set_intersect(tac_set *set, const tac_set *other) {
    TRY(check_pair(set, other));
    combine_sets(set, other, set->box, SET_INTERSECT);
    set->box = box_meet(set->box, other->box);
    return TAC_OK;
}

tac_status tac_set_subtract(tac_set *set, const tac_set *other) {
    TRY(check_pair(set, other));
    combine_sets(set, other, box_meet(set->box, other->box), SET_SUBTRACT);
    return TAC_OK;
}

tac_status tac_set_invert(tac_set *set) {
    REQUIRE(set, TAC_ERR_NULL);
    set->box = grid_box(&set->grid);
    for (int32_t x = 0; x < set->grid.width; x += PATCH) {
        const uint16_t columns = columns_between(x, 0, set->grid.width);
        uint16_t *rows = bitmap_row(set->bits, x, 0);
        for (int32_t y = 0; y < set->box.y1; y++) rows[y] ^= columns;
    }
    return TAC_OK;
}
