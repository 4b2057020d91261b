#include "write.h"
#include "read.h"

#include <string.h>

enum { FIRST_ROOM = 2048 };

void write_bool(variant *to, bool value) { variant_wrap(to, TYPE_BOOL, &(uint8_t){value}); }
void write_int(variant *to, int64_t value) { variant_wrap(to, TYPE_INT, &value); }
void write_pair(variant *to, tac_pos pair) { variant_wrap(to, TYPE_VECTOR2I, &pair); }
void write_rect(variant *to, struct rect rect) { variant_wrap(to, TYPE_RECT2I, &rect); }

void write_index(variant *to, uint32_t index) {
    write_int(to, index == TAC_NO_INDEX ? -1 : (int64_t)index);
}

void write_cell(struct call *call, variant *to, tac_pos tile) {
    const struct frame *frame = frame_of(call);
    write_pair(to, frame_wrap(frame, frame_cell(frame, tile)));
}

void write_object(variant *to, struct instance *instance) {
    variant_wrap(to, TYPE_OBJECT, &instance->object);
}

struct list first_room(struct call *call, size_t item_size) {
    return borrow_list(call, (uint32_t)(FIRST_ROOM / item_size), item_size);
}

bool needs_room(struct call *call, struct list *list, size_t item_size, tac_status status) {
    if (status == TAC_ERR_BUFFER) *list = borrow_list(call, list->count, item_size);
    else must(call, status);
    return status == TAC_ERR_BUFFER;
}

static void resize(struct call *call, variant *array, uint32_t count) {
    if (!array_resize(array, count)) must(call, TAC_ERR_NO_MEMORY);
}

void write_cells(struct call *call, variant *to, struct list tiles) {
    variant_typed_array(to, TYPE_VECTOR2I, NULL);
    resize(call, to, tiles.count);
    for (uint32_t i = 0; i < tiles.count; i++)
        write_cell(call, array_item(to, i), ((tac_pos *)tiles.items)[i]);
}

static char *new_packed(struct call *call, variant *to, uint32_t count, size_t item_size) {
    variant_convert(to, item_size == 1 ? TYPE_BYTES : TYPE_INT32S, NULL);
    resize(call, to, count);
    return count ? packed_items_to_write(to) : NULL;
}

void write_packed(struct call *call, variant *to, struct list list, size_t item_size) {
    char *items = new_packed(call, to, list.count, item_size);
    if (items) memcpy(items, list.items, list.count * item_size);
}

void write_map(struct call *call, variant *to, struct list tiles, size_t item_size) {
    const struct frame *frame = frame_of(call);
    if (!frame->inside) {
        write_packed(call, to, tiles, item_size);
        return;
    }
    const int32_t count = frame->region.width * frame->region.height;
    char *cells = new_packed(call, to, (uint32_t)count, item_size);
    for (int32_t i = 0; i < count; i++)
        memcpy(cells + (size_t)i * item_size,
               (char *)tiles.items + tile_index(frame, i) * item_size, item_size);
}

struct list on_screen(struct call *call, struct list directions) {
    const struct frame *frame = frame_of(call);
    uint8_t *each = directions.items;
    for (uint32_t i = 0; i < directions.count; i++)
        each[i] = (uint8_t)frame_direction_out(frame, each[i]);
    return directions;
}

void write_array(struct call *call, uint32_t count) {
    write_default(call->result, call->method->result);
    resize(call, call->result, count);
}

struct instance *write_instance(struct call *call, variant *to, const struct class *class,
                                void *handle, tac_status status) {
    must(call, status);
    struct instance *instance = instance_create(class, true);
    if (!instance) {
        if (handle) class->destroy(handle);
        refuse(call, "%s", tac_status_message(TAC_ERR_NO_MEMORY));
    }
    instance->handle = handle;
    write_object(to, instance);
    if (handle && call->grid) {
        instance->grid = call->grid;
        write_object(&instance->kept_grid, call->grid);
    }
    return instance;
}

struct instance *give(struct call *call, void *handle, tac_status status) {
    return write_instance(call, call->result, call->method->result->class, handle, status);
}

tac_set *give_set(struct call *call) {
    tac_set *set = NULL;
    const tac_status status = tac_set_create(frame_of(call)->grid, &set);
    return give(call, set, status)->handle;
}

tac_path *give_path(struct call *call) {
    tac_path *path = NULL;
    const tac_status status = tac_path_create(frame_of(call)->grid, &path);
    return give(call, path, status)->handle;
}

void finish_path(struct call *call, int32_t status) {
    if (status == TAC_ERR_NO_PATH) variant_clear(call->result);
    else must(call, status);
}

tac_status trimmed(struct call *call, tac_set *set, tac_status status) {
    const tac_set *inside = frame_of(call)->inside;
    return status == TAC_OK && inside ? tac_set_intersect(set, inside) : status;
}
