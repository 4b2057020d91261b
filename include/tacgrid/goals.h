/* Goal distance: how far each movement kind is from a set of goals. */
#ifndef TACGRID_GOALS_H
#define TACGRID_GOALS_H

#include "field.h"

TAC_BEGIN_DECLS

#define TAC_MAX_MOVEMENT_KINDS 256

/* Keeps one field per movement kind, built on first use, rebuilt after the goals change, and
 * repaired, as with TAC_FIELD_REPAIR, after that kind's costs do. Entering a goal is free and
 * always allowed, so a goal and its open neighbours are all at distance 0, and paths down these
 * fields end beside a goal. */
typedef struct tac_goals tac_goals;

/* Creates an empty set of goals, with no movement kinds yet. O(tiles). */
TAC_API tac_status tac_goals_create(const tac_grid *grid, tac_goals **goals);

/* Frees the goals and their fields. O(kinds). */
TAC_API void tac_goals_destroy(tac_goals *goals);

/* Gives them the tiles, the movement kinds and the fields of `other`, and borrows the same cost
 * maps. O(box), and tac_field_copy for each field that has been built. */
TAC_API tac_status tac_goals_copy(tac_goals *goals, const tac_goals *other);

/* Adds a movement kind and returns its number: 0 for the first, and so on. Borrows the cost map,
 * which must outlive that kind's use. TAC_ERR_LIMIT. O(1). */
TAC_API int32_t tac_goals_add_kind(tac_goals *goals, const tac_costs *costs);

/* Replaces the goals with a copy of a set. The same set again keeps the fields. O(box). */
TAC_API tac_status tac_goals_assign(tac_goals *goals, const tac_set *tiles);

/* The distance from any position, or TAC_UNREACHABLE. TAC_ERR_UNKNOWN_KIND, or an
 * error of tac_field_compute. O(1), or a whole field when it has to build. */
TAC_API int32_t tac_goals_distance(tac_context *context, tac_goals *goals, uint32_t kind,
                                   tac_pos from);

/* As tac_goals_distance, for threads that share the goals: it never builds, and returns
 * TAC_ERR_NOT_BUILT or TAC_ERR_STALE instead. O(1). */
TAC_API int32_t tac_goals_peek(const tac_goals *goals, uint32_t kind, tac_pos from);

/* Brings one kind's field up to date, as tac_goals_distance does, and lends it. The goals own it;
 * ask again after a change. */
TAC_API tac_status tac_goals_field(tac_context *context, tac_goals *goals, uint32_t kind,
                                   const tac_field **field);

TAC_END_DECLS

#endif
