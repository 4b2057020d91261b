/* Moves a set or a path out of wasm memory and back, exactly; src/residents.ts says why.
 *
 * A park function returns the size that it needs, and writes only if `capacity` is that much.
 * An unpark function takes those bytes, and an empty object of the same grid. */
#include "grid/set.h"
#include "path/path.h"

TAC_API uint32_t park_set(const tac_set *set, uint8_t *bytes, uint32_t capacity);
TAC_API tac_status unpark_set(tac_set *set, const uint8_t *bytes);
TAC_API uint32_t park_path(const tac_path *path, uint8_t *bytes, uint32_t capacity);
TAC_API tac_status unpark_path(tac_path *path, const uint8_t *bytes);

static size_t strip_size(struct box box) { return (size_t)box_height(box) * sizeof(uint16_t); }

uint32_t park_set(const tac_set *set, uint8_t *bytes, uint32_t capacity) {
    const struct box box = set->box;
    const int32_t strips = box_is_empty(box) ? 0 : patches_for(box.x1) - box.x0 / PATCH;
    const size_t size = sizeof box + (size_t)strips * strip_size(box);
    if (size > capacity) return size;
    memcpy(bytes, &box, sizeof box);
    bytes += sizeof box;
    for (int32_t x = box.x0 & -PATCH; strips && x < box.x1; x += PATCH, bytes += strip_size(box))
        memcpy(bytes, bitmap_row(set->bits, x, box.y0), strip_size(box));
    return size;
}

tac_status unpark_set(tac_set *set, const uint8_t *bytes) {
    struct box box;
    memcpy(&box, bytes, sizeof box);
    if (box_is_empty(box)) return TAC_OK;
    bytes += sizeof box;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH, bytes += strip_size(box))
        memcpy(bitmap_row(set->bits, x, box.y0), bytes, strip_size(box));
    set->box = box;
    return TAC_OK;
}

/* The tiles follow it, and then the turn ends. */
struct parked_path {
    uint32_t count, earlier_turns, may_jump;
};

uint32_t park_path(const tac_path *path, uint8_t *bytes, uint32_t capacity) {
    const struct parked_path head = {path->count, path->earlier_turns, path->may_jump};
    const size_t tiles = head.count * sizeof(tac_pos), ends = head.earlier_turns * sizeof(uint32_t);
    const size_t size = sizeof head + tiles + ends;
    if (size > capacity) return size;
    memcpy(bytes, &head, sizeof head);
    if (tiles) memcpy(bytes + sizeof head, path_tiles(path), tiles);
    if (ends) memcpy(bytes + sizeof head + tiles, path_turn_ends(path), ends);
    return size;
}

tac_status unpark_path(tac_path *path, const uint8_t *bytes) {
    struct parked_path head;
    memcpy(&head, bytes, sizeof head);
    const size_t tiles = head.count * sizeof(tac_pos), ends = head.earlier_turns * sizeof(uint32_t);
    TRY(path_resize_walk(path, head.count, head.earlier_turns));
    path->may_jump = head.may_jump;
    if (tiles) memcpy(path_tiles(path), bytes + sizeof head, tiles);
    if (ends) memcpy(path_turn_ends(path), bytes + sizeof head + tiles, ends);
    return TAC_OK;
}
