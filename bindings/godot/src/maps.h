/* The methods of grids, terrain, cost maps, shapes and sight that take more than one C call. */
#ifndef TACGRID_GODOT_MAPS_H
#define TACGRID_GODOT_MAPS_H

#include "call.h"

/* What TacSight takes in place of an amount. */
enum { SIGHT_HALVES = -1, SIGHT_ENDS = -2 };

tac_pos nearest_copy(struct call *call, tac_pos from, tac_pos to);
tac_status list_neighbours(struct call *call, tac_pos at, tac_pos *tiles, uint32_t capacity,
                           uint32_t *count);
/* From one place to another, as the library takes it: axial on hexes. */
tac_pos offset_between(struct call *call, tac_pos from, tac_pos to);
tac_status create_shape_of_places(struct call *call, tac_pos origin, struct list places,
                                  uint32_t flags, tac_shape **shape);
tac_status create_shape_of_ranges(struct call *call, struct list pairs, uint32_t flags,
                                  tac_shape **shape);

/* Terrain has one kind more than scripts see, its last, for empty cells and padding. It blocks
 * every step and ends sight. These turn NO_KIND to that kind and back. */
uint32_t kind_in(struct call *call, const struct instance *terrain, uint32_t kind);
int32_t kind_out(const struct instance *terrain, int32_t kind);
tac_status import_kinds(struct call *call, const struct instance *terrain, struct list map);
tac_status export_kinds(const struct instance *terrain, struct list map);
/* Without a map, every cell is of kind 0. */
void give_terrain(struct call *call, uint32_t kind_count, struct list map);
tac_status create_sight(struct call *call, struct list amounts, struct list bonuses,
                        uint32_t max_distance, tac_sight **sight);

const tac_costs_options *costs_options(struct call *call, uint32_t straight, uint32_t diagonal,
                                       uint32_t corners);
/* Without a map, every cell costs 1. */
void give_costs(struct call *call, const tac_costs_options *options, struct list map);
/* Gives the cause if the status says that a cost map has no costs of its own to set. */
tac_status editable(struct call *call, tac_status status);
struct list table_by_kind(struct call *call, struct list table);
struct list table_by_pair(struct call *call, struct list table);
uint32_t edge_rule(struct call *call, uint32_t edge, uint32_t amount, bool both_ways, bool drains);
/* Refuses a border that leads out of the region, as the library does one off the grid. */
tac_direction inner_border(struct call *call, tac_pos at, tac_direction side);

#endif
