/* Integers and structs, to and from Python. Like the library, this is for little-endian CPUs. */
#include "binding.h"

PyObject *raw_name;

bool refuse_type(const char *name, const char *wanted, PyObject *value) {
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %s", name, wanted, Py_TYPE(value)->tp_name);
    return false;
}

/* Neither its buffer nor its __index__ knows of a masked array's mask. */
bool check_unmasked(const char *name, PyObject *value) {
    for (const PyTypeObject *type = Py_TYPE(value); type; type = type->tp_base) {
        if (strcmp(type->tp_name, "MaskedArray") != 0) continue;
        PyErr_Format(PyExc_TypeError, "%s cannot be a masked array, whose mask would be lost",
                     name);
        return false;
    }
    return true;
}

/* numpy's is named bool or bool_, by its version. */
static bool is_bool(PyObject *value) {
    static const char numpy_bool[] = "numpy.bool";
    return PyBool_Check(value) ||
           strncmp(Py_TYPE(value)->tp_name, numpy_bool, sizeof numpy_bool - 1) == 0;
}

/* A new reference to the value or to its `raw`, whichever is of the type. */
PyObject *unwrap(const struct type *type, const char *name, PyObject *value) {
    if (Py_IS_TYPE(value, type->python)) return Py_NewRef(value);
    PyObject *inner = PyObject_GetAttr(value, raw_name);
    if (inner && Py_IS_TYPE(inner, type->python)) return inner;
    if (!inner && !PyErr_ExceptionMatches(PyExc_AttributeError)) return NULL;
    PyErr_Clear();
    Py_XDECREF(inner);
    refuse_type(name, type->title, value);
    return NULL;
}

static bool put_integer(const struct type *type, const char *name, PyObject *value, char *to) {
    if (!PyLong_CheckExact(value)) {
        if (is_bool(value)) return refuse_type(name, "given in integers", value);
        if (!check_unmasked(name, value)) return false;
    }
    const bool is_signed = type->form == FORM_SIGNED;
    const unsigned long long most = ULLONG_MAX >> (64 - 8 * type->size + is_signed);
    const long long least = is_signed ? -(long long)most - 1 : 0;
    int overflow;
    const long long number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (number == -1 && PyErr_Occurred()) {
        if (!PyErr_ExceptionMatches(PyExc_TypeError)) return false;
        return refuse_type(name, "given in integers", value);
    }
    unsigned long long bits = (unsigned long long)number;
    bool fits = !overflow && (number < 0 ? number >= least : bits <= most);
    if (overflow > 0 && most == ULLONG_MAX) {
        PyObject *index = PyNumber_Index(value);
        bits = index ? PyLong_AsUnsignedLongLong(index) : 0;
        Py_XDECREF(index);
        fits = !PyErr_Occurred();
        PyErr_Clear();
    }
    if (!fits) {
        PyErr_Format(PyExc_ValueError, "%s must be from %lld to %llu, not %S", name, least, most,
                     value);
    } else if (type->size == sizeof(int32_t)) {
        memcpy(to, &bits, sizeof(int32_t)); /* the usual size, without a call */
    } else {
        memcpy(to, &bits, type->size);
    }
    return fits;
}

static PyObject *get_integer(const struct type *type, const char *from) {
    if (type->size == sizeof(int32_t)) {
        uint32_t bits;
        memcpy(&bits, from, sizeof bits);
        return PyLong_FromLongLong(type->form == FORM_SIGNED ? (long long)(int32_t)bits : bits);
    }
    unsigned long long bits = 0;
    memcpy(&bits, from, type->size);
    return type->form == FORM_SIGNED ? PyLong_FromLongLong((long long)bits)
                                     : PyLong_FromUnsignedLongLong(bits);
}

/* A tuple, since converting one item can run code that would shorten a list. */
static PyObject *as_tuple(const char *name, PyObject *value, Py_ssize_t length) {
    if (!PyTuple_CheckExact(value) && !PySequence_Check(value)) {
        PyErr_Format(PyExc_TypeError, "%s must be given as tuples of %zd, not %s", name, length,
                     Py_TYPE(value)->tp_name);
        return NULL;
    }
    PyObject *items = PySequence_Tuple(value);
    if (!items || PyTuple_GET_SIZE(items) == length) return items;
    PyErr_Format(PyExc_ValueError, "%s must be given as tuples of %zd, not of %zd", name, length,
                 PyTuple_GET_SIZE(items));
    Py_DECREF(items);
    return NULL;
}

static bool view_of(PyObject *value, Py_buffer *view) {
    if (value && PyObject_GetBuffer(value, view, PyBUF_STRIDES) == 0) return true;
    PyErr_Clear();
    return false;
}

/* A row of np.argwhere runs down the two rows of its base. */
static bool check_not_argwhere(const char *name, PyObject *tile) {
    Py_buffer pair, whole;
    if (!PyObject_CheckBuffer(tile) || !view_of(tile, &pair)) return true;
    PyObject *base = PyObject_GetAttrString(tile, "base");
    bool runs_down = false;
    if (view_of(base, &whole)) {
        runs_down = pair.ndim == 1 && pair.itemsize == sizeof(Py_ssize_t) && whole.ndim == 2 &&
                    whole.shape[0] == 2 && PyBuffer_IsContiguous(&whole, 'C') &&
                    pair.strides[0] == whole.strides[0];
        PyBuffer_Release(&whole);
    }
    Py_XDECREF(base);
    PyBuffer_Release(&pair);
    if (!runs_down) return true;
    PyErr_Format(PyExc_ValueError,
                 "%s must be (x, y), but is laid out as np.argwhere's (row, column): "
                 "if it is (x, y) already, pass its copy(); if not, its [::-1]",
                 name);
    return false;
}

/* A field's value, or one item of a fixed array. */
static bool put_item(struct call *call, const struct field *field, const char *name,
                     PyObject *value, char *to) {
    if (!field->takes_bool || !is_bool(value)) return put_value(call, field->type, name, value, to);
    const uint64_t truth = PyObject_IsTrue(value) == 1;
    memcpy(to, &truth, field->type->size);
    return true;
}

static bool put_members(const struct type *type, const char *name, PyObject *value, char *to) {
    PyObject *items = as_tuple(name, value, type->member_count);
    bool ok = items != NULL;
    for (Py_ssize_t i = 0; ok && i < type->member_count; i++) {
        const struct field *member = &type->members[i];
        PyObject *item = PyTuple_GET_ITEM(items, i);
        ok = member->length ? put_values(NULL, member, item, to)
                            : put_item(NULL, member, name, item, to + member->offset);
    }
    Py_XDECREF(items);
    return ok;
}

/* An eye nests one tuple in another, so an error about either does not show what is wanted. */
static void show_form_of_eye(void) {
    PyObject *kind = PyErr_Occurred();
    if (kind != PyExc_TypeError && kind != PyExc_ValueError) return;
    PyObject *error, *traceback;
    PyErr_Fetch(&kind, &error, &traceback);
    PyErr_Format(kind, "%S: an eye is ((x, y), radius), and eyes are a list of those", error);
    Py_DECREF(kind);
    Py_XDECREF(error);
    Py_XDECREF(traceback);
}

/* The tiles that a piece or an eye may touch, which decide whether to let go of the GIL. */
static uint64_t work_of(const struct type *type, const void *value) {
    enum { LEAST = 256, FAR = 1024 };
    uint64_t radius;
    if (type == &type_tac_piece) {
        const tac_piece *piece = value;
        radius = piece->budget + (uint64_t)Py_MAX(piece->budget, piece->later_budget) *
                                     (Py_MAX(piece->turns, 1) - 1);
    } else if (type == &type_tac_eye) {
        radius = ((const tac_eye *)value)->sight;
    } else {
        return 1;
    }
    return LEAST + Py_MIN(radius, FAR) * Py_MIN(radius, FAR);
}

/* `call` may be null for a type without pointers. */
bool put_value(struct call *call, const struct type *type, const char *name, PyObject *value,
               char *to) {
    if (type->form != FORM_STRUCT) return put_integer(type, name, value, to);
    bool ok;
    if (type->cell && !Py_IS_TYPE(value, type->python)) {
        ok = put_members(type, name, value, to);
        if (ok && type == &type_tac_pos) ok = check_not_argwhere(name, value);
        if (!ok && type == &type_tac_eye) show_form_of_eye();
    } else {
        PyObject *from = unwrap(type, name, value);
        ok = from && put_record(call, (record *)from, to);
        Py_XDECREF(from);
    }
    if (ok && call) call->work += work_of(type, to);
    return ok;
}

bool put_values(struct call *call, const struct field *field, PyObject *value, char *base) {
    char *to = base + field->offset;
    if (!field->length) return put_item(call, field, field->name, value, to);
    PyObject *items = as_tuple(field->name, value, field->length);
    bool ok = items != NULL;
    for (Py_ssize_t i = 0; ok && i < field->length; i++, to += field->type->size)
        ok = put_item(call, field, field->name, PyTuple_GET_ITEM(items, i), to);
    Py_XDECREF(items);
    return ok;
}

static PyObject *get_value(const struct type *type, const char *from) {
    if (type->form != FORM_STRUCT) return get_integer(type, from);
    if (type != &type_tac_pos) return new_record(type, from);
    tac_pos at;
    memcpy(&at, from, sizeof at);
    return Py_BuildValue("ii", at.x, at.y);
}

PyObject *get_values(const struct field *field, const char *from) {
    if (!field->length) return get_value(field->type, from);
    PyObject *items = PyTuple_New(field->length);
    for (Py_ssize_t i = 0; items && i < field->length; i++, from += field->type->size) {
        PyObject *item = get_value(field->type, from);
        if (item) PyTuple_SET_ITEM(items, i, item);
        else Py_CLEAR(items);
    }
    return items;
}
