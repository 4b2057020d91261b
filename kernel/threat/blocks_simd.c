/* Keeping the zone, and each block's list of threats, in step with areas that come and go. */
#include "threat/cut.h"
#include "threat/pool.h"

/* It follows the chunk `after`, or starts the list if that is 0. */
static uint32_t add_chunk(tac_threats *threats, struct chunk_list *list, uint32_t after) {
    const uint32_t number = threats->free_chunk ? threats->free_chunk : ++threats->chunk_count;
    struct block_chunk *chunk = chunk_at(threats, number);
    ASSERT(number * sizeof *chunk <= threats->chunks.size);
    if (threats->free_chunk) threats->free_chunk = chunk->next;
    uint32_t *link = after ? &chunk_at(threats, after)->next : &list->first;
    for (int32_t i = 0; i < CHUNK_THREATS; i++) vec_store(chunk->rows[i], vec_zero());
    chunk->count = 0;
    chunk->next = *link;
    chunk->block = (uint32_t)(list - (struct chunk_list *)threats->blocks.data);
    *link = number;
    if (after == list->last) list->last = number;
    return number;
}

static inline uint32_t last_slot(const struct block_chunk *chunk) {
    return chunk->slots[chunk->count - 1];
}

ALWAYS_INLINE void move_entry(struct block_chunk *to, uint32_t to_index, struct block_chunk *from,
                              uint32_t index) {
    vec_store(to->rows[to_index], vec_load(from->rows[index]));
    vec_store(from->rows[index], vec_zero());
    to->slots[to_index] = from->slots[index];
}

/* The chunk where a slot belongs, which has room for it. */
static struct block_chunk *chunk_for(tac_threats *threats, struct chunk_list *list, uint32_t slot) {
    uint32_t number = list->last;
    if (!number || last_slot(chunk_at(threats, number)) < slot) {
        const bool has_room = number && chunk_at(threats, number)->count < CHUNK_THREATS;
        return chunk_at(threats, has_room ? number : add_chunk(threats, list, number));
    }
    for (number = list->first; last_slot(chunk_at(threats, number)) < slot;)
        number = chunk_at(threats, number)->next;
    struct block_chunk *chunk = chunk_at(threats, number);
    if (chunk->count < CHUNK_THREATS) return chunk;
    struct block_chunk *upper = chunk_at(threats, add_chunk(threats, list, number));
    chunk->count = CHUNK_THREATS / 2;
    for (; upper->count < CHUNK_THREATS / 2; upper->count++)
        move_entry(upper, upper->count, chunk, chunk->count + upper->count);
    return slot < last_slot(chunk) ? chunk : upper;
}

ALWAYS_INLINE void list_in_block(tac_threats *threats, uint32_t slot, tac_pos corner, vec rows) {
    if (!vec_any(rows)) return;
    struct block_chunk *chunk = chunk_for(threats, block_list(threats, corner.x, corner.y), slot);
    uint32_t index = chunk->count++;
    for (; index && chunk->slots[index - 1] > slot; index--)
        move_entry(chunk, index, chunk, index - 1);
    vec_store(chunk->rows[index], rows);
    chunk->slots[index] = slot;
    vec_merge(bitmap_row(threats->zone.bits, corner.x, corner.y), rows);
}

ALWAYS_INLINE void drop_from_block(tac_threats *threats, uint32_t slot, tac_pos corner, vec lost) {
    if (!vec_any(lost)) return;
    struct chunk_list *list = block_list(threats, corner.x, corner.y);
    uint32_t *link = &list->first, before = 0;
    for (; last_slot(chunk_at(threats, *link)) < slot; link = &chunk_at(threats, before)->next)
        before = *link;
    const uint32_t number = *link;
    struct block_chunk *chunk = chunk_at(threats, number);
    uint32_t index = 0;
    while (chunk->slots[index] != slot) index++;
    vec_store(chunk->rows[index], vec_zero());
    for (chunk->count--; index < chunk->count; index++) move_entry(chunk, index, chunk, index + 1);
    if (!chunk->count) {
        *link = chunk->next;
        if (number == list->last) list->last = before;
        chunk->next = threats->free_chunk;
        threats->free_chunk = number;
    }
    for (uint32_t next = list->first; next && vec_any(lost); next = chunk->next) {
        chunk = chunk_at(threats, next);
        UNROLL
        for (int32_t i = 0; i < CHUNK_THREATS; i++)
            lost = vec_without(lost, vec_load(chunk->rows[i]));
    }
    uint16_t *zone = bitmap_row(threats->zone.bits, corner.x, corner.y);
    vec_store(zone, vec_without(vec_load(zone), lost));
}

ALWAYS_INLINE void visit_blocks(tac_threats *threats, uint32_t slot, const struct threat *threat,
                                bool drops) {
    const struct box box = block_aligned(threats, threat);
    tac_pos corner = {box.x0, box.y0};
    for (uint32_t i = 0, count = threat->listed ? threat->listed : patches_in(box); i < count;
         i++) {
        if (threat->listed) corner = nth_corner(threats, threat, i);
        const vec rows = threat->listed ? vec_load(nth_patch(threats, threat, i))
                                        : cut_threat(threats, threat, corner.x, corner.y);
        if (drops) drop_from_block(threats, slot, corner, rows);
        else list_in_block(threats, slot, corner, rows);
        corner.y += PATCH;
        if (corner.y >= box.y1) corner = (tac_pos){corner.x + PATCH, box.y0};
    }
}

void TIERED(list_in_blocks)(tac_threats *threats, uint32_t slot, const struct threat *threat) {
    visit_blocks(threats, slot, threat, false);
}

void TIERED(drop_from_blocks)(tac_threats *threats, uint32_t slot, const struct threat *threat) {
    visit_blocks(threats, slot, threat, true);
}

/* Takes from the zone those of some tiles that no threat has. */
NEVER_INLINE void drop_from_zone(tac_threats *threats, int32_t x, int32_t y, vec lost) {
    for (uint32_t meeting = slots_meeting(threats, x, y); meeting; meeting &= meeting - 1) {
        lost = vec_without(
            lost, cut_threat(threats, threat_at(threats, (uint32_t)lowest_bit(meeting)), x, y));
        if (!vec_any(lost)) return;
    }
    uint16_t *rows = bitmap_row(threats->zone.bits, x, y), *right = rows + threats->zone.bits.pitch;
    vec_store(rows, vec_without(vec_load(rows), vec_shl16(lost, x & 15)));
    vec_store(right, vec_without(vec_load(right), patch_spill(lost, x)));
}

void TIERED(overwrite_area)(tac_threats *threats, const struct threat *old) {
    const struct box box = threat_box(old);
    uint16_t *to = patch_at(threats, old->first_patch);
    const uint16_t *from = patch_at(threats, next_threat(threats)->first_patch);
    for (int32_t x = box.x0; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0; y < box.y1; y += PATCH, to += PATCH, from += PATCH) {
            const vec fresh = vec_load(from), lost = vec_without(vec_load(to), fresh);
            vec_store(to, fresh);
            if (vec_any(lost)) drop_from_zone(threats, x, y, lost);
        }
    }
}
