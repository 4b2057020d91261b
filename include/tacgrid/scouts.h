/* Scouts: uncertain reports of the pieces that will arrive on the map's edge. */
#ifndef TACGRID_SCOUTS_H
#define TACGRID_SCOUTS_H

#include "random.h"
#include "set.h"

TAC_BEGIN_DECLS

#define TAC_MAX_ARRIVALS 4096
#define TAC_UNKNOWN_KIND UINT32_MAX

/* The true arrivals, and the best report of each so far. */
typedef struct tac_scouts tac_scouts;

/* Percentages over 100 are TAC_ERR_ARGUMENT. */
typedef struct tac_scouts_options {
    uint32_t size;
    uint32_t flags;        /* none yet */
    uint32_t kind_quality; /* below this quality, in percent, a report's kind is unknown */
    uint32_t aside_chance; /* the chance, in percent, that an arrival turns aside */
} tac_scouts_options;

typedef struct tac_arrival {
    uint32_t id; /* the game's own */
    uint32_t round;
    uint32_t kind; /* the game's own */
    tac_pos at;    /* a tile on the map's edge */
} tac_arrival;

typedef struct tac_report {
    uint32_t id, round;
    uint32_t kind;    /* or TAC_UNKNOWN_KIND */
    uint32_t quality; /* in percent */
} tac_report;

/* Creates scouts that expect nothing; `options` is optional. TAC_ERR_UNSUPPORTED on a grid that
 * wraps, whose edge is no loop. O(1). */
TAC_API tac_status tac_scouts_create(const tac_grid *grid, const tac_scouts_options *options,
                                     tac_scouts **scouts);

/* Frees the scouts. O(1). */
TAC_API void tac_scouts_destroy(tac_scouts *scouts);

/* Adds a true arrival. TAC_ERR_OUTSIDE, TAC_ERR_ARGUMENT for a tile off the edge,
 * TAC_ERR_DUPLICATE_ID, or TAC_ERR_LIMIT. O(arrivals). */
TAC_API tac_status tac_scouts_add(tac_scouts *scouts, const tac_arrival *arrival);

/* Scouts `count` rounds: round first_round + i at qualities[i] percent (TAC_ERR_ARGUMENT over 100).
 * A report is replaced only by a better one, whose tiles lie within the old. O(arrivals). */
TAC_API tac_status tac_scouts_observe(tac_scouts *scouts, uint32_t first_round,
                                      const uint8_t *qualities, uint32_t count, tac_random *random);

/* Lists the reports for one round, in the order in which their arrivals were added. O(arrivals). */
TAC_API tac_status tac_scouts_reports(const tac_scouts *scouts, uint32_t round, tac_report *reports,
                                      uint32_t capacity, uint32_t *count);

/* Replaces `tiles` with where an arrival may appear, ready to be a piece's `starts`.
 * TAC_ERR_UNKNOWN_ID, or TAC_ERR_EMPTY if it has no report yet. O(arrivals + box). */
TAC_API tac_status tac_scouts_tiles(const tac_scouts *scouts, uint32_t id, tac_set *tiles);

/* Removes an arrival and tells where it really appears. Returns 0 on its true tile, or 1 if it
 * turned aside to another up to six along the edge. TAC_ERR_UNKNOWN_ID. O(arrivals). */
TAC_API int32_t tac_scouts_arrive(tac_scouts *scouts, uint32_t id, tac_random *random,
                                  tac_arrival *arrival);

TAC_END_DECLS

#endif
