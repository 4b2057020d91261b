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

/* The tiles follow it, then the turn ends, and then the states of a gait that faces. */
struct parked_path {
    uint32_t count, earlier_turns;
    struct gait gait;
    bool may_jump, is_safest;
};

static size_t states_size(const tac_path *path) {
    return has_facing(path->gait) ? path->count * sizeof *path->states.items : 0;
}

uint32_t park_path(const tac_path *path, uint8_t *bytes, uint32_t capacity) {
    const struct parked_path head = {path->count, path->earlier_turns, path->gait, path->may_jump,
                                     path->is_safest};
    const size_t tiles = head.count * sizeof(tac_pos), ends = head.earlier_turns * sizeof(uint32_t);
    const size_t size = sizeof head + tiles + ends + states_size(path);
    if (size > capacity) return size;
    memcpy(bytes, &head, sizeof head);
    copy_bytes(bytes + sizeof head, path_tiles(path), tiles);
    copy_bytes(bytes + sizeof head + tiles, path_turn_ends(path), ends);
    copy_bytes(bytes + sizeof head + tiles + ends, path->states.items, states_size(path));
    return size;
}

tac_status unpark_path(tac_path *path, const uint8_t *bytes) {
    struct parked_path head;
    memcpy(&head, bytes, sizeof head);
    const size_t tiles = head.count * sizeof(tac_pos), ends = head.earlier_turns * sizeof(uint32_t);
    TRY(reserve_states(path, head.gait, head.count));
    TRY(path_resize_walk(path, head.count, head.earlier_turns));
    path->gait = head.gait;
    path->may_jump = head.may_jump;
    path->is_safest = head.is_safest;
    copy_bytes(path_tiles(path), bytes + sizeof head, tiles);
    copy_bytes(path_turn_ends(path), bytes + sizeof head + tiles, ends);
    copy_bytes(path->states.items, bytes + sizeof head + tiles + ends, states_size(path));
    return TAC_OK;
}
