/* A search by blocks in progress. */
#ifndef TAC_FIELD_BLOCK_SEARCH_H
#define TAC_FIELD_BLOCK_SEARCH_H

#include "field/field.h"

enum { BLOCK_KEY_SPAN = 4095 };

/* Slots are handed out as the front moves, so the steps of the latest ones are worth keeping. */
enum { KEPT_STEPS = 64 };

struct block_search {
    tac_context *context;
    tac_field *field;
    const struct field_job *job;
    struct queue *queue;
    struct sweep_rules rules;
    const struct step *corner_steps[4]; /* out of a block's corners; null where there is none */
    int32_t key_shift;
    int32_t dearest;  /* of the steps, as the lanes count them */
    int64_t wanted;   /* the greatest value that the search still follows */
    bool prefetches;  /* the map is too large to stay in the nearest caches */
    uint32_t ceiling; /* no lane above this is wanted */
    uint32_t noted;   /* lanes up to this were noted before the last rebase */
    uint32_t peak, first_live;
    uint32_t steps_kept_for[KEPT_STEPS]; /* the slot of each block_steps in their pool */
};

static inline tac_pos corner_of_block(int corner) {
    return (tac_pos){corner & 1 ? PATCH - 1 : 0, corner & 2 ? PATCH - 1 : 0};
}

/* Sets the ceiling, and returns whether lanes beyond 16 bits are wanted too. */
static inline bool set_ceiling(struct block_search *search) {
    const int64_t wanted = search->wanted - search->field->base +
                           (search->field->includes_own ? search->job->mover.costs->dearest : 0);
    search->ceiling = (uint32_t)clamp32(wanted, 0, LANE_NONE - 1);
    return wanted >= LANE_NONE;
}

/* Queues a block, unless it already waits with as low a key. The caller has made room. */
ALWAYS_INLINE void wake_slot(struct block_search *search, uint32_t slot, uint32_t lane,
                             bool sideways) {
    struct field_slot *state = &search->field->slots[slot];
    if (lane >= state->pending) return;
    if (search->prefetches) {
        const tac_costs *costs = search->job->mover.costs;
        const char *block =
            (const char *)(costs->blocks + block_index(&costs->grid, state->x, state->y));
        UNROLL
        for (size_t at = 0; at < sizeof(struct cost_block); at += 64) PREFETCH(block + at);
    }
    state->pending = (uint16_t)lane;
    state->columns_first = sideways;
    const int64_t now = search->queue->now;
    queue_push(search->queue, min64(max64(lane >> search->key_shift, now), now + BLOCK_KEY_SPAN),
               slot);
}

static inline tac_pos block_beside(const struct field_slot *state, int side) {
    static const tac_pos beside[SIDES] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    return (tac_pos){state->x + beside[side].x, state->y + beside[side].y};
}

static inline int64_t seed_lane(const struct block_search *search, uint64_t seed) {
    const struct ground *ground = &search->job->mover.costs->ground;
    return seed_value(seed) - search->field->base +
           own_share(search->field, ground->cells[ground_index(ground, seed_tile(seed))]);
}

/* What a tile's lane offers a neighbour by the step rule, or more than any lane holds. */
int64_t tac__lane_after(const struct block_search *search, tac_pos at, int64_t lane,
                        struct step step);

/* Whether the sweeps leave some tiles of a block to the step rule. */
static inline bool has_edged_tiles(const struct block_search *search, uint32_t slot) {
    return UNLIKELY(search->job->needs & NEEDS_FEW_EDGES) &&
           is_edged_block(search->job->mover.costs, slot_corner(search->field, slot));
}

/* No step with a factor adds less to a lane of a block. */
static inline int32_t least_rise(const struct block_search *search, uint32_t slot, int32_t factor) {
    return has_edged_tiles(search, slot) ? -TOP_PRICE
           : search->job->aim            ? 0
                                         : search->job->mover.costs->cheapest * factor;
}

static inline bool is_seam_block(const struct block_search *search, uint32_t slot) {
    return UNLIKELY(search->job->needs & NEEDS_SEAM) &&
           crosses_seam(&search->field->grid,
                        box_grow(patch_box(slot_corner(search->field, slot)), 1, 1));
}

/* Shows a visitor each step from a tile of a block that crosses a seam, and where it leads. */
typedef void seam_visitor(struct block_search *search, uint32_t slot, tac_pos at, struct step step,
                          tac_pos across);
void tac__visit_seams(struct block_search *search, uint32_t slot, seam_visitor *visit);

/* Mends the notes of the tiles that have a best step across a seam, once all values are known. */
void tac__note_seams(struct block_search *search);

/* The sweeps do not leave a closed goal, nor a block's steps a closed source. */
static inline bool stays_out_of_lanes(const struct block_search *search, uint64_t seed) {
    return (search->field->toward || search->rules.style == SWEEP_STEPPED) &&
           is_closed(&search->job->mover, seed_tile(seed));
}

/* Fills in a search that has its field and job. */
void tac__choose_block_rules(struct block_search *search);

/* Gives a seed that stays out of the lanes its value, once no block is left to visit. */
void tac__place_closed_seed(const struct block_search *search, uint64_t seed);

/* Sweeps a block, and wakes none. */
void tac__relax_slot(struct block_search *search, uint32_t slot, struct block_visit *visit);

/* May wake a block, for which the caller has made room. */
void tac__lower_lane(struct block_search *search, tac_pos at, int64_t lane);

/* Visits blocks until no lane up to the ceiling can fall. */
tac_status tac__drain_blocks(struct block_search *search);

#endif
