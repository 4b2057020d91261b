/* What KERNEL_MARCH keeps of its turns, and the way back through that. */
#ifndef TAC_ROUTE_MARCH_H
#define TAC_ROUTE_MARCH_H

#include "grid/unrolled.h"
#include "reach/choice.h"
#include "route/journey.h"
#include "search/distance_map.h"

/* A turn must not get past the patches round the one that it starts in. */
enum { MOST_MARCH_STEPS = PATCH };

/* A patch of the grid. Its `tiles` are the next turn's starts, and its `stops` all so far. */
struct march_page {
    struct page page;
    int64_t estimate;
    uint32_t record; /* the line on which its newest begins, or 0 */
};

/* A page by its directory entry. The first stands for those that do not exist yet. */
struct march_slot {
    uint32_t front; /* its place in the present turn, or 0 */
    uint32_t next;  /* the entry of the front before */
    uint32_t
        doors; /* the headings from which a turn could come to a tile of its rim that is no stop */
};

/* The record of a patch's turn is a head, and then the tiles that are moving after each level from
 * 0 on. */
union march_line {
    struct {
        uint32_t turn, previous;
    } head;
    uint16_t moving[PATCH];
};

struct march {
    struct journey *journey;
    tac_context *context;
    /* It goes in the endless map, up to a lap from its start. Its pages and ends lie on this. */
    struct unrolled flat;
    struct distance_map map;
    struct choice choice;
    bool notices_edges;         /* the planes omit them, so their tiles are irregular */
    int32_t levels[2];          /* of the first turn, and of later ones */
    uint32_t lines;             /* in use; the first is no record */
    uint32_t awake, last_awake; /* the number of fronts, and the entry of the last */
    tac_set *ends;              /* the stops in range */
};

static inline tac_pos tile_of_march(const struct march *march, tac_pos at) {
    return wrapped(&march->journey->first.costs->grid,
                   (tac_pos){at.x + march->flat.corner.x, at.y + march->flat.corner.y});
}

static inline struct march_page *march_page_of(const struct march *march, tac_pos at) {
    return (struct march_page *)page_of(&march->map, at);
}

/* Traces the journey from the cheapest of its ends. */
tac_status tac__trace_march(const struct march *march);

#endif
