/* Dijkstra tile by tile on the bucket queue: the general method behind fields and routes. */
#ifndef TAC_MOVE_DIJKSTRA_H
#define TAC_MOVE_DIJKSTRA_H

#include "move/link_queue.h"

/* The steps from a tile of either form, as offsets into the cells. */
struct stride_steps {
    const struct steps *steps;
    ptrdiff_t offset[8];
    int32_t factor[8];
    uint32_t tile_step[8]; /* added to a packed tile */
    uint8_t back[8];       /* the opposite direction */
};

struct dijkstra {
    struct mover mover;
    int64_t limit; /* the greatest value wanted */

    /* Set by tac__dijkstra_start. The arrays are indexed like the ground's cells. */
    struct stride_steps forms[2];
    uint32_t *best;
    uint8_t *via;
    uint32_t *visited, visited_count;
};

/* Readies SCRATCH_BEST for a grid. */
static inline tac_status reserve_ranks(tac_context *context, const tac_grid *grid) {
    return tac__reserve_filled(&context->allocator, &context->scratch[SCRATCH_BEST],
                               (uint64_t)ground_size(grid) * sizeof(uint32_t), 0xFF);
}

/* Borrows the context's scratch. Once it succeeds, the search must end with tac__dijkstra_finish.
 */
tac_status tac__dijkstra_start(tac_context *context, struct dijkstra *search, uint32_t key_span,
                               int64_t first_key);

/* Starts a search and settles every tile within the limit. Sorts the seeds. If it fails, it has
 * finished the search too. */
tac_status tac__dijkstra_flood(tac_context *context, struct dijkstra *search,
                               struct link_queue *links, uint64_t *seeds, size_t seed_count);

/* After a search that ran dry: whether it stopped short of a tile only because of the 32 bits. */
bool tac__dijkstra_overflowed(const struct dijkstra *search);

void tac__dijkstra_finish(tac_context *context, const struct dijkstra *search);

/* Makes room to queue and to record `more` tiles. */
static inline tac_status dijkstra_reserve(tac_context *context, struct dijkstra *search,
                                          uint32_t more) {
    TRY(reserve_scratch(context, SCRATCH_VISITED,
                        ((uint64_t)search->visited_count + more) * sizeof(uint32_t)));
    search->visited = context->scratch[SCRATCH_VISITED].data;
    return queue_reserve(&context->queue, &context->allocator, more);
}

/* A bit for each step that might lower a neighbour, found without a branch, so that only those go
 * through search_step. */
static inline uint32_t promising_steps(const struct dijkstra *search,
                                       const struct stride_steps *form, ptrdiff_t index,
                                       int64_t rank) {
    const struct ground *ground = &search->mover.costs->ground;
    const uint8_t *here = ground->cells + index;
    const uint32_t *best = search->best + index;
    const bool cell_bounds_price = !ground->pairs && !ground->tolls;
    const int32_t own = cell_bounds_price && search->mover.toward ? *here : 0,
                  other = cell_bounds_price && !search->mover.toward ? 0xFF : 0;
    uint32_t promising = 0;
    for (int32_t i = form->steps->count - 1; i >= 0; i--) {
        const uint8_t cell = here[form->offset[i]];
        const int64_t least = rank + (int64_t)(own + (cell & other)) * form->factor[i];
        promising =
            promising << 1 | (uint32_t)((cell != TAC_BLOCKED) & (least < best[form->offset[i]]));
    }
    return promising;
}

#endif
