/* From the library's answers to a script's values. Each replaces what `to` held. */
#ifndef TACGRID_GODOT_WRITE_H
#define TACGRID_GODOT_WRITE_H

#include "call.h"

void write_bool(variant *to, bool value);
void write_int(variant *to, int64_t value);
/* TAC_NO_INDEX becomes -1, as Array.find has it. */
void write_index(variant *to, uint32_t index);
void write_pair(variant *to, tac_pos pair);
void write_rect(variant *to, struct rect rect);
void write_cell(struct call *call, variant *to, tac_pos tile);
void write_object(variant *to, struct instance *instance);

/* Room for most lists, to ask the library once. Then `while (needs_room(..., status))`. */
struct list first_room(struct call *call, size_t item_size);
bool needs_room(struct call *call, struct list *list, size_t item_size, tac_status status);

void write_cells(struct call *call, variant *to, struct list tiles);
/* A packed array of bytes or 32-bit integers. */
void write_packed(struct call *call, variant *to, struct list list, size_t item_size);
/* An item for each tile becomes one for each cell of the region. */
void write_map(struct call *call, variant *to, struct list tiles, size_t item_size);
/* Turns a list of bytes to the directions on the screen, in place. */
struct list on_screen(struct call *call, struct list directions);
/* Makes the result an Array of `count` items, of its declared type. */
void write_array(struct call *call, uint32_t count);

/* A new object on the call's grid, which then owns the handle. `status` is that of making it. */
struct instance *write_instance(struct call *call, variant *to, const struct class *class,
                                void *handle, tac_status status);
/* The same, as the result and of its declared class. */
struct instance *give(struct call *call, void *handle, tac_status status);
tac_set *give_set(struct call *call);
tac_path *give_path(struct call *call);
/* No path is a null result. */
void finish_path(struct call *call, int32_t status);
/* Takes the padding out of a set that a script can see. */
tac_status trimmed(struct call *call, tac_set *set, tac_status status);

#endif
