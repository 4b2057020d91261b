/* Lists and whole maps. Their lengths and strides come from the arrays, never from the caller. */
#include "binding.h"

static Py_buffer *hold_buffer(struct call *call, const struct field *field, PyObject *value) {
    if (!PyObject_CheckBuffer(value)) {
        refuse_type(field->name, "an array", value);
        return NULL;
    }
    if (!check_unmasked(field->name, value)) return NULL;
    Py_buffer *view = take_scratch(call, sizeof *view);
    struct hold *hold = view ? add_hold(call, GRIP_BUFFER, value) : NULL;
    if (!hold || PyObject_GetBuffer(value, view, PyBUF_RECORDS_RO) < 0) return NULL;
    hold->view = view;
    if (!field->writes || !view->readonly) return view;
    PyErr_Format(PyExc_ValueError, "%s is an output, but the array is read-only", field->name);
    return NULL;
}

static const char *format_of(const Py_buffer *view) { return view->format ? view->format : "B"; }

static bool is_of(const Py_buffer *view, const struct type *integer) {
    const char *format = format_of(view);
    format += strspn(format, "@=<");
    return (size_t)view->itemsize == integer->size && format[0] && !format[1] &&
           strchr(integer->form == FORM_SIGNED ? "bhilqn" : "BHILQN", format[0]);
}

/* Structs lie in an array as rows of integers, or as records of their size. */
static bool is_list_of(const Py_buffer *view, const struct type *type) {
    if (!type->cell || !PyBuffer_IsContiguous(view, 'C')) return false;
    if (type->form != FORM_STRUCT) return view->ndim == 1 && is_of(view, type);
    if (view->ndim == 1) return format_of(view)[0] == 'T' && (size_t)view->itemsize == type->size;
    return view->ndim == 2 && is_of(view, type->cell) &&
           (size_t)(view->shape[1] * view->itemsize) == type->size;
}

static bool is_aligned(const Py_buffer *view, const struct field *field) {
    if ((uintptr_t)view->buf % field->type->cell->size == 0) return true;
    PyErr_Format(PyExc_ValueError, "%s must be an aligned array", field->name);
    return false;
}

static bool refuse_length(const struct field *field, Py_ssize_t wanted, Py_ssize_t length) {
    PyErr_Format(PyExc_ValueError, "%s must have a length of %zd, not %zd", field->name, wanted,
                 length);
    return false;
}

static bool put_length(struct call *call, const struct field *field, Py_ssize_t length,
                       char *base) {
    if (length > INT32_MAX) return refuse_length(field, INT32_MAX, length);
    uint32_t count = (uint32_t)length;
    const uint64_t size = count * field->type->size;
    switch (field->counting) {
    case COUNT_FIXED: return length == field->length || refuse_length(field, field->length, length);
    case COUNT_SETS: memcpy(base + field->partner, &count, sizeof count); break;
    case COUNT_SETS_BYTES: memcpy(base + field->partner, &size, sizeof size); break;
    case COUNT_MATCHES:
        memcpy(&count, base + field->partner, sizeof count);
        return length == (Py_ssize_t)count || refuse_length(field, (Py_ssize_t)count, length);
    case COUNT_CAPACITY:
        if (call->capacity < 0 || length < call->capacity) call->capacity = length;
    }
    return true;
}

static bool put_output(struct call *call, const struct field *field, PyObject *value, char *base) {
    const struct type *type = field->type;
    const Py_buffer *view = hold_buffer(call, field, value);
    if (!view) return false;
    if (!is_list_of(view, type)) {
        if (type->form == FORM_STRUCT)
            PyErr_Format(PyExc_TypeError, "%s must be a contiguous %s array of shape (n, %zu)",
                         field->name, type->cell->name, type->size / type->cell->size);
        else
            PyErr_Format(PyExc_TypeError, "%s must be a contiguous %s array of shape (n,)",
                         field->name, type->name);
        return false;
    }
    return is_aligned(view, field) && put_length(call, field, view->shape[0], base) &&
           store_pointer(base + field->offset, view->buf);
}

static char *make_room(struct call *call, const struct field *field, Py_ssize_t length,
                       char *base) {
    if (!put_length(call, field, length, base)) return NULL;
    char *room = take_scratch(call, (size_t)length * field->type->size);
    store_pointer(base + field->offset, room);
    return room;
}

static bool put_items(struct call *call, const struct field *field, PyObject *value, char *base) {
    if (!Py_TYPE(value)->tp_iter && !PySequence_Check(value))
        return refuse_type(field->name, "a sequence", value);
    PyObject *items = PySequence_Tuple(value);
    char *to = items ? make_room(call, field, PyTuple_GET_SIZE(items), base) : NULL;
    bool ok = to != NULL;
    for (Py_ssize_t i = 0; ok && i < PyTuple_GET_SIZE(items); i++, to += field->type->size)
        ok = put_value(call, field->type, field->name, PyTuple_GET_ITEM(items, i), to);
    Py_XDECREF(items);
    return ok;
}

/* An input is copied, so that no thread can change it after the library has checked it. */
bool put_list(struct call *call, const struct field *field, PyObject *value, char *base) {
    if (field->writes) return put_output(call, field, value, base);
    if (!PyObject_CheckBuffer(value)) return put_items(call, field, value, base);
    const Py_buffer *view = hold_buffer(call, field, value);
    if (!view) return false;
    if (!is_list_of(view, field->type)) return put_items(call, field, value, base);
    char *to = make_room(call, field, view->shape[0], base);
    if (to && view->len) memcpy(to, view->buf, (size_t)view->len);
    call->work += (uint64_t)view->shape[0];
    return to != NULL;
}

/* A numpy array has a dtype, which says more than its buffer's format does. */
static void refuse_format(const Py_buffer *view, const struct field *field) {
    PyObject *given = view->obj ? PyObject_GetAttrString(view->obj, "dtype") : NULL;
    if (!given) {
        PyErr_Clear();
        given = PyUnicode_FromFormat("of format '%s'", format_of(view));
    }
    if (!given) return;
    PyErr_Format(PyExc_TypeError, "%s must be an array of %s, not %S", field->name,
                 field->type->name, given);
    Py_DECREF(given);
}

static bool covers_grid(const Py_buffer *view, const struct field *field, const handle *subject) {
    if (!is_of(view, field->type)) {
        refuse_format(view, field);
    } else if (view->ndim != 2 || !view->len) {
        PyErr_Format(PyExc_ValueError, "%s must have the shape (height, width)", field->name);
    } else if (subject && subject->width &&
               (view->shape[0] != subject->height || view->shape[1] != subject->width)) {
        PyErr_Format(PyExc_ValueError,
                     "%s must have the shape (height, width), which is (%d, %d), not (%zd, %zd)",
                     field->name, subject->height, subject->width, view->shape[0], view->shape[1]);
    } else {
        return is_aligned(view, field);
    }
    return false;
}

bool put_cells(struct call *call, const struct field *field, PyObject *value, char *base) {
    const Py_buffer *view = hold_buffer(call, field, value);
    if (!view || !covers_grid(view, field, call->subject)) return false;
    /* The library wants the lowest address, where a buffer gives that of its first cell. */
    const char *lowest = view->buf;
    uint64_t size = (uint64_t)view->itemsize;
    const Py_ssize_t packed[2] = {view->shape[1] * view->itemsize, view->itemsize};
    int32_t steps[2];
    for (int axis = 0; axis < 2; axis++) {
        const Py_ssize_t last = view->shape[axis] - 1;
        const Py_ssize_t step = last && view->strides ? view->strides[axis] : packed[axis];
        if (!step || step < -INT32_MAX || step > INT32_MAX) {
            PyErr_Format(PyExc_ValueError, "%s cannot have a stride of %zd", field->name, step);
            return false;
        }
        steps[axis] = (int32_t)step;
        if (step < 0) lowest += step * last;
        size += (uint64_t)(Py_ABS(step) * last);
    }
    const tac_strides strides = {steps[1], steps[0]};
    memcpy(base + field->strides, &strides, sizeof strides);
    memcpy(base + field->partner, &size, sizeof size);
    call->work += (uint64_t)(view->shape[0] * view->shape[1]);
    return store_pointer(base + field->offset, lowest);
}
