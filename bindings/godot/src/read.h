/* From a script's values to the library's. Each refuses a wrong one by its `name`. */
#ifndef TACGRID_GODOT_READ_H
#define TACGRID_GODOT_READ_H

#include "call.h"

/* What a Vector2i becomes. */
enum reading {
    AS_PAIR,   /* itself */
    AS_CELL,   /* its tile, which is off the grid if it is outside the region */
    AS_INSIDE, /* its tile; it must be in the region */
    AS_PLACE   /* its place on the endless plane */
};

bool read_bool(struct call *call, variant *value, const char *name);
/* An int, or a float that is whole. */
bool is_whole(variant *value, int64_t *number);
int64_t read_int(struct call *call, variant *value, const char *name, int64_t least, int64_t most);
tac_direction read_direction(struct call *call, variant *value, const char *name);
tac_pos read_pair(struct call *call, variant *value, const char *name, enum reading reading);
tac_pos read_footprint(struct call *call, variant *value, const char *name);
struct rect read_rect(struct call *call, variant *value, const char *name);
variant *read_dictionary(struct call *call, variant *value, const char *name);

struct list read_pairs(struct call *call, variant *value, const char *name, enum reading reading);
/* Bytes or 32-bit integers, from any array of ints. */
struct list read_ints(struct call *call, variant *value, const char *name, size_t item_size,
                      int64_t least, int64_t most);
/* An item for each cell of the region becomes one for each tile. The result is only to be read. */
struct list read_map(struct call *call, variant *value, const char *name, size_t item_size,
                     int32_t padding, bool optional);
struct list borrow_map(struct call *call, size_t item_size, int32_t filling);
/* The index in a map of tiles of an index in a map of the region. */
size_t tile_index(const struct frame *frame, int32_t index);

/* The first object gives the call its grid, and the rest must be of an equal one. */
void *read_handle(struct call *call, variant *value, const char *name, const struct class *class,
                  bool optional);
void *read_settings(struct call *call, variant *value, const char *name, const struct class *class,
                    bool optional);
void *settings_of(struct call *call, struct instance *instance);
struct list read_all_settings(struct call *call, variant *value, const char *name,
                              const struct class *class);

/* Keeps the call's argument, which has been checked, as its property's own type. */
void store_property(struct call *call, int slot);

#endif
