#include "read.h"

#include <string.h>

/* Every whole number up to this has a double of its own. */
#define EXACT_DOUBLES 0x1p53

static void *data_of(struct call *call, variant *value, const char *name, enum type type,
                     const char *wanted) {
    if (variant_type(value) != type)
        refuse(call, "%s needs %s, not %s", name, wanted, describe(call, value));
    return variant_data(value);
}

bool read_bool(struct call *call, variant *value, const char *name) {
    return *(uint8_t *)data_of(call, value, name, TYPE_BOOL, "a bool");
}

bool is_whole(variant *value, int64_t *number) {
    const enum type type = variant_type(value);
    if (type == TYPE_INT) *number = *(int64_t *)variant_data(value);
    if (type != TYPE_FLOAT) return type == TYPE_INT;
    const double real = *(double *)variant_data(value);
    if (!(real >= -EXACT_DOUBLES && real <= EXACT_DOUBLES)) return false;
    *number = (int64_t)real;
    return (double)*number == real;
}

int64_t read_int(struct call *call, variant *value, const char *name, int64_t least, int64_t most) {
    int64_t number = 0;
    if (!is_whole(value, &number) || number < least || number > most)
        refuse(call, "%s needs a whole number from %.0f to %.0f, not %s", name, (double)least,
               (double)most, describe(call, value));
    return number;
}

tac_direction read_direction(struct call *call, variant *value, const char *name) {
    const tac_direction direction = (tac_direction)read_int(call, value, name, 0, TAC_NORTH_WEST);
    if (call->only_checks || direction == TAC_NO_DIRECTION) return direction;
    return frame_direction_in(frame_of(call), direction);
}

static bool is_near(int32_t coordinate) {
    return coordinate >= -FARTHEST_CELL && coordinate <= FARTHEST_CELL;
}

tac_pos read_pair(struct call *call, variant *value, const char *name, enum reading reading) {
    const tac_pos cell = *(tac_pos *)data_of(call, value, name, TYPE_VECTOR2I, "a Vector2i");
    if (reading == AS_PAIR || call->only_checks) return cell;
    const struct frame *frame = frame_of(call);
    if (reading == AS_PLACE) {
        if (is_near(cell.x) && is_near(cell.y)) return frame_place(frame, cell);
        refuse(call, "%s has (%d, %d), which is past %d", name, cell.x, cell.y, FARTHEST_CELL);
    }
    if (reading == AS_INSIDE && frame_index(frame, cell) < 0) {
        const struct rect region = frame->region;
        refuse(call, "%s has (%d, %d), which is outside the grid, from (%d, %d) to (%d, %d)", name,
               cell.x, cell.y, region.x, region.y, region.x + region.width - 1,
               region.y + region.height - 1);
    }
    return frame_tile(frame, cell);
}

tac_pos read_footprint(struct call *call, variant *value, const char *name) {
    const tac_pos size = read_pair(call, value, name, AS_PAIR);
    if (size.x < 1 || size.y < 1 || size.x > TAC_MAX_FOOTPRINT || size.y > TAC_MAX_FOOTPRINT)
        refuse(call, "%s needs sides from 1 to %d, not (%d, %d)", name, TAC_MAX_FOOTPRINT, size.x,
               size.y);
    return size;
}

struct rect read_rect(struct call *call, variant *value, const char *name) {
    const struct rect rect = *(struct rect *)data_of(call, value, name, TYPE_RECT2I, "a Rect2i");
    if (rect.width < 1 || rect.height < 1 || rect.width > TAC_MAX_SIDE ||
        rect.height > TAC_MAX_SIDE)
        refuse(call, "%s needs sides from 1 to %d, not (%d, %d)", name, TAC_MAX_SIDE, rect.width,
               rect.height);
    if (!is_near(rect.x) || !is_near(rect.y) || !is_near(rect.x + rect.width) ||
        !is_near(rect.y + rect.height))
        refuse(call, "%s must lie within %d of (0, 0)", name, FARTHEST_CELL);
    return rect;
}

variant *read_dictionary(struct call *call, variant *value, const char *name) {
    data_of(call, value, name, TYPE_DICTIONARY, "a Dictionary");
    return value;
}

static struct list list_for(struct call *call, variant *array, const char *name, size_t item_size) {
    data_of(call, array, name, TYPE_ARRAY, "an Array");
    return borrow_list(call, (uint32_t)array_size(array), item_size);
}

struct list read_pairs(struct call *call, variant *value, const char *name, enum reading reading) {
    const struct list list = list_for(call, value, name, sizeof(tac_pos));
    for (uint32_t i = 0; i < list.count; i++)
        ((tac_pos *)list.items)[i] = read_pair(call, array_item(value, i), name, reading);
    return list;
}

static void put(struct list list, size_t index, size_t item_size, int64_t number) {
    if (item_size == 1) ((uint8_t *)list.items)[index] = (uint8_t)number;
    else ((int32_t *)list.items)[index] = (int32_t)number;
}

struct list read_ints(struct call *call, variant *value, const char *name, size_t item_size,
                      int64_t least, int64_t most) {
    const enum type type = variant_type(value);
    if (type >= TYPE_BYTES && type <= TYPE_INT64S) {
        variant *packed = value;
        variant_convert(value = temporary(call), TYPE_ARRAY, packed);
    }
    const struct list list = list_for(call, value, name, item_size);
    for (uint32_t i = 0; i < list.count; i++)
        put(list, i, item_size, read_int(call, array_item(value, i), name, least, most));
    return list;
}

struct list borrow_map(struct call *call, size_t item_size, int32_t filling) {
    const struct frame *frame = frame_of(call);
    const struct list map = borrow_list(call, (uint32_t)(frame->width * frame->height), item_size);
    for (uint32_t i = 0; filling && i < map.count; i++) put(map, i, item_size, filling);
    return map;
}

size_t tile_index(const struct frame *frame, int32_t index) {
    const tac_pos tile = frame_place(frame, frame_cell_at(frame, index));
    return (size_t)tile.y * (size_t)frame->width + (size_t)tile.x;
}

/* A packed array of the right type is read in place. */
static struct list read_packed(struct call *call, variant *value, const char *name,
                               size_t item_size) {
    const bool bytes = item_size == 1;
    if (variant_type(value) != (bytes ? TYPE_BYTES : TYPE_INT32S))
        return read_ints(call, value, name, item_size, bytes ? 0 : INT32_MIN,
                         bytes ? UINT8_MAX : INT32_MAX);
    const int64_t count = array_size(value);
    if (count > UINT32_MAX) refuse(call, "%s is too long", name);
    struct list list = {NULL, (uint32_t)count, (uint64_t)count * item_size};
    const void *items = count ? packed_items(value) : NULL;
    memcpy(&list.items, &items, sizeof items);
    return list;
}

struct list read_map(struct call *call, variant *value, const char *name, size_t item_size,
                     int32_t padding, bool optional) {
    const struct list cells = read_packed(call, value, name, item_size);
    if (call->only_checks || (optional && !cells.count)) return cells;
    const struct frame *frame = frame_of(call);
    const int32_t count = frame->region.width * frame->region.height;
    if (!cells.items || cells.count != (uint32_t)count)
        refuse(call, "%s needs an entry for each of the region's %d x %d cells, not %u", name,
               frame->region.width, frame->region.height, cells.count);
    if (!frame->inside) return cells;
    const struct list tiles = borrow_map(call, item_size, padding);
    for (int32_t i = 0; i < count; i++)
        memcpy((char *)tiles.items + tile_index(frame, i) * item_size,
               (char *)cells.items + (size_t)i * item_size, item_size);
    return tiles;
}

static struct instance *read_instance(struct call *call, variant *value, const char *name,
                                      const struct class *class, bool optional) {
    const enum type type = variant_type(value);
    if (optional && (type == TYPE_NIL || (type == TYPE_OBJECT && !*(void **)variant_data(value))))
        return NULL;
    struct instance *instance = object_instance(object_of(value));
    if (!instance || instance->class != class)
        refuse(call, "%s needs a %s, not %s", name, class->name, describe(call, value));
    return instance;
}

void *read_handle(struct call *call, variant *value, const char *name, const struct class *class,
                  bool optional) {
    struct instance *instance = read_instance(call, value, name, class, optional);
    if (!instance) return NULL;
    if (!call->grid) call->grid = instance->grid;
    if (call->grid != instance->grid && !frames_equal(call->grid->handle, instance->grid->handle))
        refuse(call, "%s belongs to another grid: the region, layout, diagonals or wrapping differ",
               name);
    struct input *input = borrow(call, sizeof *input);
    *input = (struct input){call->inputs, instance};
    call->inputs = input;
    return instance->handle;
}

void *settings_of(struct call *call, struct instance *instance) {
    void *settings = borrow(call, instance->class->settings_size);
    instance->class->read_settings(call, instance, settings);
    return settings;
}

void *read_settings(struct call *call, variant *value, const char *name, const struct class *class,
                    bool optional) {
    struct instance *instance = read_instance(call, value, name, class, optional);
    return instance && !call->only_checks ? settings_of(call, instance) : NULL;
}

struct list read_all_settings(struct call *call, variant *value, const char *name,
                              const struct class *class) {
    const struct list list = list_for(call, value, name, class->settings_size);
    for (uint32_t i = 0; i < list.count; i++) {
        struct instance *instance = read_instance(call, array_item(value, i), name, class, false);
        if (!call->only_checks)
            class->read_settings(call, instance, (char *)list.items + i * class->settings_size);
    }
    return list;
}

void store_property(struct call *call, int slot) {
    const struct value *property = &call->self->class->properties[slot].value;
    variant *given = call->arguments[0], *stored = &call->self->slots[slot];
    if (property->type == TYPE_OBJECT) {
        variant_copy(stored, given);
    } else if (property->element) {
        variant *items = temporary(call);
        variant_convert(items, TYPE_ARRAY, given);
        write_default(stored, property);
        variant_call(NULL, stored, "assign", items);
    } else {
        variant_convert(stored, property->type, given);
    }
}
