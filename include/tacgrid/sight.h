/* Sight: what can be seen across terrain that dims it. For walls and opaque tiles, see view.h. */
#ifndef TACGRID_SIGHT_H
#define TACGRID_SIGHT_H

#include "set.h"
#include "terrain.h"

TAC_BEGIN_DECLS

/* Immutable. Holds one rule per terrain kind and the precomputed lines for one grid. */
typedef struct tac_sight tac_sight;

/* What looking through a tile does to the sight that is left. */
enum { TAC_SIGHT_SUBTRACTS = 0, TAC_SIGHT_HALVES = 1, TAC_SIGHT_ENDS = 2 };

typedef struct tac_sight_rule {
    uint32_t effect; /* a TAC_SIGHT constant */
    uint32_t amount; /* what TAC_SIGHT_SUBTRACTS takes; otherwise 0 */
    uint32_t bonus;  /* added first, for an eye that stands on this kind */
} tac_sight_rule;

typedef struct tac_sight_options {
    uint32_t size;
    uint32_t flags; /* none yet */
    uint32_t
        max_distance; /* no line is longer, even over kinds that subtract 0; 0 means no limit */
} tac_sight_options;

/* An eye, or a weapon whose range is spent like sight. Any values are valid; an eye outside the
 * grid sees nothing. */
typedef struct tac_eye {
    tac_pos at;
    uint32_t sight;
} tac_eye;

/* Creates sight from one rule per kind; `options` is optional. TAC_ERR_ARGUMENT for no rules or a
 * stray amount; TAC_ERR_LIMIT over TAC_MAX_KINDS. O(1), but it builds the lines, so keep it. */
TAC_API tac_status tac_sight_create(const tac_grid *grid, const tac_sight_rule *rules,
                                    uint32_t count, const tac_sight_options *options,
                                    tac_sight **sight);

/* Frees the sight. O(1). */
TAC_API void tac_sight_destroy(tac_sight *sight);

/* 1 if the eye sees the target, else 0. TAC_ERR_COUNT_MISMATCH unless the terrain has one kind per
 * rule. O(distance). */
TAC_API int32_t tac_sight_sees(const tac_sight *sight, const tac_terrain *terrain, tac_eye eye,
                               tac_pos target);

/* Replaces `visible` with all that any of the eyes sees, with the errors of tac_sight_sees. If
 * every kind ends sight or subtracts the same, an eye costs what a view does. Otherwise it costs
 * O(r * r * r), where r is as far as its sight and the kinds that end it let it see. */
TAC_API tac_status tac_sight_visible(tac_context *context, const tac_sight *sight,
                                     const tac_terrain *terrain, const tac_eye *eyes,
                                     uint32_t count, tac_set *visible);

TAC_END_DECLS

#endif
