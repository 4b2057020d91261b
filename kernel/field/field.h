/* The inside of a field. */
#ifndef TAC_FIELD_FIELD_H
#define TAC_FIELD_FIELD_H

#include "field/block.h"
#include "field/occupants.h"
#include "search/tile_search.h"
#include <tacgrid/field.h>

/* A block gets a slot when a search first touches it, so work and cache use follow the area
 * covered. Slot 0 stands for every block that has none, and never holds a value. */
struct field_slot {
    uint16_t x, y;      /* in blocks */
    uint16_t pending;   /* the key with which it waits in the queue, or LANE_NONE */
    bool changed, live; /* live: visited since the last rebase */
    bool columns_first;
    bool has_edge_notes, is_stale; /* stale: a repair has listed it, to be noted again */
    uint32_t next_live;
};

struct wide_block {
    int32_t values[PATCH * PATCH]; /* by rows */
};

/* What the search left for the readers. All zero for a tile without a value. */
struct note {
    uint8_t best; /* a bit for each heading that is a best step */
    uint8_t way;  /* the tile's direction */
};

struct noted_block {
    struct note row[PATCH][PATCH];
    uint16_t edged[PATCH]; /* for NOTES_EDGED: the tiles that have a note */
};

enum field_notes {
    NOTES_NONE,
    NOTES_EDGED, /* only at edged tiles */
    NOTES_FLAT,  /* across free steps, `way` is the search's own way back */
    NOTES_ALL    /* the steps have more rules than the kept ground holds */
};

/* The query that a field answers, as far as a repair must know it. */
struct field_record {
    struct map_stamp stamp; /* none if there is no record */
    uint32_t flags;
    struct footprint size;
    int64_t limit;
    size_t seed_count;
    struct buffer seeds;
    tac_set blocked; /* bound once there has been one */
};

struct tac_field {
    tac_grid grid;
    uint32_t *slot_of; /* by rows of blocks, with a margin of one; at block (0, 0) */
    ptrdiff_t slot_pitch;
    struct field_block *blocks;
    struct field_slot *slots;
    uint32_t slots_used;
    tac_tier tier; /* of the context that computed it, which reading it uses too */

    bool toward, has_closed_seeds, prefers_unslanted;
    bool is_wide;       /* values are in `wide`, not in the blocks' lanes */
    bool includes_own;  /* a lane exceeds the value by its tile's cost; see field_blocks.c */
    int64_t base;       /* of the lanes */
    int32_t limit;      /* anything above is no value */
    struct buffer wide; /* by slot */

    /* Enough to find best steps after the cost map is edited or freed: its cells, or notes. */
    struct ground ground;
    uint8_t *cells;
    enum field_notes noting;
    struct buffer notes;  /* by slot */
    uint32_t first_stale; /* during a repair: a list of slots, by `next_live` */
    struct buffer jumps;  /* sorted: each packed tile that takes a link, above the next one */
    size_t jump_count;
    struct occupants occupants;
    bool has_owners;
    struct buffer owners; /* a wide block for each slot */
    struct field_record record;
    size_t size;
};

/* One computation, as the two methods receive it. */
struct field_job {
    struct mover mover;
    need_bits needs;
    uint32_t flags;
    struct link_queue *links;
    uint64_t *seeds;
    size_t seed_count;
    int32_t *seed_numbers; /* for owners: the place of each seed in the caller's list */
    int32_t least_seed, greatest_seed;
    int64_t limit;
    tac_set *occupied; /* optional: the anchors under pieces, less those of seeds past the limit */

    /* Optional, for a route. Every value then includes its tile's estimate, and no way is noted. */
    const struct aim *aim;
    /* With an aim: called after each visit. It may lower the greatest value that is still wanted.
     */
    tac_status (*watch)(void *watcher, uint32_t slot, int64_t *wanted);
    void *watcher;
};

static inline size_t most_slots(const tac_grid *grid) {
    return (size_t)(patches_for(grid->width) * patches_for(grid->height)) + 1;
}

static inline uint32_t *slot_entry(const tac_field *field, int32_t block_x, int32_t block_y) {
    return field->slot_of + block_y * field->slot_pitch + block_x;
}

/* The slot of a tile at most one outside the grid. */
static inline uint32_t slot_at(const tac_field *field, tac_pos at) {
    return *slot_entry(field, at.x >> 4, at.y >> 4);
}

static inline uint16_t *lane_at(const tac_field *field, uint32_t slot, tac_pos at) {
    return &field->blocks[slot].row[at.y & 15][at.x & 15];
}
static inline int32_t *wide_at(const tac_field *field, uint32_t slot, tac_pos at) {
    return &((struct wide_block *)field->wide.data)[slot].values[(at.y & 15) * PATCH + (at.x & 15)];
}

static inline struct noted_block *notes_of(const tac_field *field, uint32_t slot) {
    return (struct noted_block *)field->notes.data + slot;
}
static inline uint8_t *way_at(const tac_field *field, tac_pos at) {
    return &notes_of(field, slot_at(field, at))->row[at.y & 15][at.x & 15].way;
}
static inline uint8_t *best_at(const tac_field *field, tac_pos at) {
    return &notes_of(field, slot_at(field, at))->row[at.y & 15][at.x & 15].best;
}

/* Whether a tile's note holds both its best steps and its way. */
static inline bool is_noted(const tac_field *field, tac_pos at) {
    if (field->noting != NOTES_EDGED) return field->noting == NOTES_ALL;
    const uint32_t slot = slot_at(field, at);
    return slot && field->slots[slot].has_edge_notes &&
           notes_of(field, slot)->edged[at.y & 15] & column_bit(at.x);
}

/* Whether every slot has notes, and the search writes them. */
static inline bool notes_as_it_goes(const tac_field *field) { return field->noting >= NOTES_FLAT; }

static inline tac_pos slot_corner(const tac_field *field, uint32_t slot) {
    return (tac_pos){field->slots[slot].x * PATCH, field->slots[slot].y * PATCH};
}

static inline bool is_closed_seed(const tac_field *field, tac_pos at) {
    return field->blocks[slot_at(field, at)].closed[at.y & 15] & column_bit(at.x);
}
static inline bool is_end(const tac_field *field, tac_pos at) {
    return field->blocks[slot_at(field, at)].ends[at.y & 15] & column_bit(at.x);
}

/* Of a tile's best steps that lead down, it takes the first with the least of these. */
static inline int64_t descent_key(const tac_field *field, struct step step, int32_t next) {
    return next + (field->prefers_unslanted && step.dx && step.dy ? INT64_C(1) << 32 : 0);
}

/* What a lane holds beyond the value of a tile with this cell. By a mask, not a branch. */
static inline int32_t own_share(const tac_field *field, uint8_t cell) {
    return cell & -(field->includes_own & (cell != TAC_BLOCKED));
}

/* A lane as it is, or for LANE_NONE, the only one that carries past 16 bits, a number that is above
 * every limit whatever the base. */
static inline int64_t lane_or_far_beyond(int64_t lane) {
    const int64_t is_none = (lane + 1) >> 16;
    return lane + (is_none << 40);
}

/* The value of a tile at most one outside the grid. */
static inline int32_t field_value(const tac_field *field, tac_pos at) {
    const uint32_t slot = slot_at(field, at);
    if (field->is_wide) return *wide_at(field, slot, at);
    if (!slot) return TAC_UNREACHABLE;
    /* Walls lie anywhere, so the rest takes no branch. */
    const int64_t value = field->base + lane_or_far_beyond(*lane_at(field, slot, at)) -
                          own_share(field, field->ground.cells[ground_index(&field->ground, at)]);
    return value <= field->limit ? (int32_t)value : TAC_UNREACHABLE;
}

static inline int32_t field_value_anywhere(const tac_field *field, tac_pos at) {
    if (!names_tile(&field->grid, &at)) return TAC_UNREACHABLE;
    const int32_t value = field_value(field, at);
    const struct occupant *occupant =
        value == TAC_UNREACHABLE ? find_occupant(&field->occupants, at) : NULL;
    return occupant ? occupant->value : value;
}

/* Makes an empty field for blocks alone in a context's scratch. tac__return_field must follow. */
tac_status tac__borrow_field(tac_context *context, const tac_grid *grid, tac_field *field);
void tac__return_field(tac_context *context, tac_field *field);

uint32_t tac__field_new_slot(tac_field *field, int32_t block_x, int32_t block_y);

static inline uint32_t touch_block(tac_field *field, int32_t block_x, int32_t block_y) {
    const uint32_t slot = *slot_entry(field, block_x, block_y);
    return slot ? slot : tac__field_new_slot(field, block_x, block_y);
}

static inline uint32_t touch_tile(tac_field *field, tac_pos at) {
    return touch_block(field, at.x / PATCH, at.y / PATCH);
}

/* Switches to 32-bit values, all of them unreachable so far. */
tac_status tac__field_widen(tac_field *field);

static inline enum field_notes notes_for(need_bits needs) {
    if (!kernel_serves(KERNEL_BARE_FIELD, needs)) return NOTES_ALL;
    if (needs & NEEDS_FEW_EDGES) return NOTES_EDGED;
    return needs & NEEDS_FREE_STEPS ? NOTES_FLAT : NOTES_NONE;
}

void tac__empty_field(tac_field *field);

/* Gives a field room for notes, if it needs any. */
tac_status tac__start_notes(tac_field *field, enum field_notes noting);

/* Takes the values of the tiles that a search settled, in pages that are the field's blocks. */
void tac__take_values(tac_field *field, const struct distance_map *map);

/* Fills an empty field by the tile search. */
tac_status tac__field_by_tiles(tac_context *context, tac_field *field, const struct field_job *job);

/* Copies the cells of the blocks from some slot on, and those around that a corner rule may read.
 */
void tac__keep_cells(tac_field *field, const uint8_t *cells, uint32_t first_slot);

/* Makes room for a copy, which then cannot fail. It changes nothing that shows. */
tac_status tac__reserve_field_copy(tac_field *field, const tac_field *other);

void tac__mark_seeds(tac_field *field, const struct field_job *job);

/* Records a job that is about to be computed, if a repair could follow it. */
tac_status tac__record_job(tac_field *field, const struct field_job *job);

/* Returns whether it mended the field, or an error. If not, the field must be emptied. */
int32_t tac__repair_field(tac_context *context, tac_field *field, const struct field_job *job);

/* Notes a tile's best steps by the step rule, and its way if one of them leads down. */
void tac__note_tile(tac_field *field, const struct mover *mover, tac_pos at);

/* For NOTES_EDGED, once the values, cells and seeds are all in place. */
void tac__note_edged(tac_field *field, const struct mover *mover, uint32_t slot);

/* For NOTES_EDGED: lists the blocks that a box of the endless map touches as stale. */
void tac__list_stale(tac_field *field, struct box box);

/* Of a job that has its seeds: whether its limit keeps it clear of them. */
bool tac__stays_off_seams(const struct field_job *job);

/* The needs of a job that has its seeds, with NEEDS_FEW_EDGES if that is the quicker way. */
need_bits tac__with_few_edges(const struct field_job *job);

/* On a map with links, notes the way of every tile that has none yet. Uses up the links' offers. */
tac_status tac__note_links(tac_context *context, tac_field *field, const struct field_job *job);

/* Lends the anchors at which a mover meets its `blocked` set. */
tac_status tac__gather_occupied(tac_context *context, const struct mover *mover, tac_set **anchors);

/* Completes a field that has no occupants yet, while its links are still taken. */
tac_status tac__list_occupants(tac_field *field, const struct field_job *job);

/* A dearer step would leave too little room in a lane between two rebases. */
enum { DEAREST_BLOCK_STEP = 16384, WIDEST_SEED_SPREAD = 32768 };

static inline int32_t dearest_in_lanes(const struct field_job *job) {
    return dearest_search_step(&job->mover) + (job->aim ? job->aim->along + job->aim->across : 0);
}

static inline need_bits width_needs(const struct field_job *job) {
    return need_if(
        dearest_in_lanes(job) > DEAREST_BLOCK_STEP ||
            (job->aim && job->needs & NEEDS_SEAM && 2 * estimates_in_block(job->aim) > LANE_NONE) ||
            (int64_t)job->greatest_seed - job->least_seed > WIDEST_SEED_SPREAD,
        NEEDS_WIDE_STEPS);
}

/* Fills an empty field, for KERNEL_SWEEPS, KERNEL_STEPPED or KERNEL_STEERED. */
tac_status tac__field_by_blocks(tac_context *context, tac_field *field,
                                const struct field_job *job);

/* Lowers a block's 32-bit values to its lanes. Returns whether one that is wanted overflowed. */
DECLARE_TIERED(bool, spill_block, (const tac_field *field, uint32_t slot, int64_t limit));

/* Lowers a block's lanes by `shift`, but not below 1. Returns whether any is still above 1. */
DECLARE_TIERED(bool, rebase_block, (struct field_block * block, uint32_t shift));

#endif
