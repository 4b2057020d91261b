/* Finding owners. A step is tight if it lies on a cheapest walk from a seed. Each seed in turn
 * takes all that its tight steps and links lead to, and that has no owner yet. */
#ifndef TAC_FIELD_OWNERS_H
#define TAC_FIELD_OWNERS_H

#include "field/field.h"

struct owner_block {
    uint16_t gates[HEADINGS][PATCH]; /* of the tight steps */
    uint16_t unowned[PATCH];         /* of the tiles that have a value */
    uint32_t next;                   /* of those that wait */
    bool waits;
};

struct owner_flood {
    tac_field *field;
    const struct field_job *job;
    struct owner_block *blocks; /* by slot */
    struct bitmap offered;      /* to this seed or an earlier one */
    uint32_t first_waiting;
    int32_t owner;
};

static inline int32_t *owner_at(const tac_field *field, uint32_t slot, tac_pos at) {
    return &((struct wide_block *)field->owners.data)[slot]
                .values[(at.y & 15) * PATCH + (at.x & 15)];
}

static inline void wait_for_flood(struct owner_flood *flood, uint32_t slot) {
    struct owner_block *block = &flood->blocks[slot];
    if (block->waits) return;
    block->waits = true;
    block->next = flood->first_waiting;
    flood->first_waiting = slot;
}

/* Fills in a block's `unowned`, and with `by_planes` its gates, though not those of closed seeds.
 * The field's `owners` must still hold the values. */
DECLARE_TIERED(void, start_owner_block,
               (const struct owner_flood *flood, uint32_t slot, bool by_planes));

/* Takes what a block was offered, and makes the offers that follow to those around it. */
DECLARE_TIERED(void, flood_owner_block, (struct owner_flood * flood, uint32_t slot));

/* Completes a field whose values and occupants are in place, while its links are still taken. */
tac_status tac__find_owners(tac_context *context, tac_field *field, const struct field_job *job);

#endif
