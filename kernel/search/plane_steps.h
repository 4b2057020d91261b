/* The inner loop of the tile search, for KERNEL_TILE_PLANES. It takes the tiles that need nothing
 * but their steps, and has no branch for a neighbour. */
#ifndef TAC_SEARCH_PLANE_STEPS_H
#define TAC_SEARCH_PLANE_STEPS_H

#include "search/pages.h"

/* Readies a search whose steps the planes hold. */
tac_status tac__read_planes(struct tile_search *search);

/* Tiles of one bucket are left in batches, and what they find is queued afterwards. A word has a
 * bit for each step of a batch. */
enum { MOST_FINDINGS = 64 };

/* Settles tiles whose key is below `end_key`, until `most` are settled in all or the queue has no
 * room for MOST_FINDINGS. Returns early, and true, if the first in the queue is a slow one. */
bool tac__settle_by_planes(struct tile_search *search, int64_t end_key, int64_t most);

#endif
