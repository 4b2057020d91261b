/* The inner loop of the tile search for a walk with a gait. A page's own cells hold the least cost
 * of each tile, so they read like those of any walk, and are followed by cells for each state. */
#ifndef TAC_SEARCH_STATES_H
#define TAC_SEARCH_STATES_H
#include "move/moves.h"
#include "search/pages.h"

struct state_page {
    struct search_page tiles;
    uint64_t cells[][PATCH * PATCH];
};

static inline size_t state_page_body(int32_t states) {
    return sizeof(struct state_page) + (size_t)states * sizeof(uint64_t[PATCH * PATCH]);
}

static inline uint64_t *state_cell_in(struct page *page, struct pose pose) {
    const tac_pos within = {pose.at.x - page->corner.x, pose.at.y - page->corner.y};
    return &((struct state_page *)page)->cells[pose.state][within.y * PATCH + within.x];
}

/* The tail of a start is 0, so that no free move replaces it. */
static inline uint32_t move_tail(int64_t gain, int32_t back) {
    return step_tail(min64(gain, NO_GAIN - 1), back);
}

/* Takes back the move that led to a pose with this cell. Returns false at a start. */
bool tac__pose_before(const struct distance_map *map, uint64_t cell, struct pose *pose);

/* Gives a queue of links that has just been started an offer for each state. */
tac_status tac__give_links_states(struct link_queue *links);

/* Whether a link is offered for less than it has been in this state. */
bool tac__lowers_link(struct link_queue *links, const struct link *link, int32_t state,
                      int64_t spent);

/* For a search whose walk has a gait: its part of tac__start_search, and what takes the place of
 * tac__seed_search and tac__search_on. */
tac_status tac__start_states(struct tile_search *search);
tac_status tac__seed_states(struct tile_search *search, tac_pos at);
int32_t tac__search_states(struct tile_search *search, int64_t most);

#endif
