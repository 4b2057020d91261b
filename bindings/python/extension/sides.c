/* Edges, walls and cover have no export, and a loop in Python is too slow for a large map. */
#include "binding.h"

struct frame {
    const void *source;
    tac_direction side;
    int32_t width;
    uint16_t *values;
    uint32_t capacity;
};

#define FIELD(member, ...) \
    { .name = #member, .offset = offsetof(struct frame, member), __VA_ARGS__ }

#define DEFINE_LISTER(kind, get)                                                                \
    static int32_t list_##kind(void *bytes) {                                                   \
        const struct frame *frame = bytes;                                                      \
        if (frame->width < 1) return TAC_ERR_ARGUMENT;                                          \
        for (int32_t i = 0; i < (int32_t)frame->capacity; i++) {                                \
            const int32_t value =                                                               \
                get(frame->source, (tac_pos){i % frame->width, i / frame->width}, frame->side); \
            if (value < 0) return value;                                                        \
            frame->values[i] = (uint16_t)value;                                                 \
        }                                                                                       \
        return TAC_OK;                                                                          \
    }

DEFINE_LISTER(edges, tac_costs_get_edge)
DEFINE_LISTER(walls, tac_walls_get)
DEFINE_LISTER(cover, tac_cover_get)

static PyObject *list_with(struct type *type, int32_t (*run)(void *frame),
                           PyObject *const *arguments, Py_ssize_t count) {
    const struct field inputs[] = {FIELD(source, .role = ROLE_HANDLE, .type = type),
                                   FIELD(side, .role = ROLE_VALUE, .type = &type_int32_t),
                                   FIELD(width, .role = ROLE_VALUE, .type = &type_int32_t),
                                   FIELD(values, .role = ROLE_LIST, .type = &type_uint16_t,
                                         .writes = true, .counting = COUNT_CAPACITY),
                                   FIELD(capacity, .role = ROLE_CAPACITY),
                                   {0}};
    const struct function function = {"_list_sides", inputs, &inputs[5], 4, 4, .run = run};
    return invoke(&function, arguments, count);
}

/* (source, side, width, values): fills a list of uint16 with that side of each tile, by rows. */
PyObject *list_sides(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
    (void)module;
    if (count && Py_IS_TYPE(arguments[0], type_tac_walls.python))
        return list_with(&type_tac_walls, list_walls, arguments, count);
    if (count && Py_IS_TYPE(arguments[0], type_tac_cover.python))
        return list_with(&type_tac_cover, list_cover, arguments, count);
    return list_with(&type_tac_costs, list_edges, arguments, count);
}
