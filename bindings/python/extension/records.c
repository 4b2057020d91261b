/* Structs as Python objects. A member that points at something holds a reference to it, and each
 * call turns those into pointers in a copy of its own. */
#include "binding.h"

PyObject *new_record(const struct type *type, const void *bytes) {
    record *self = (record *)PyType_GenericAlloc(type->python, 0);
    if (!self) return NULL;
    self->type = type;
    const uint32_t size = (uint32_t)type->size;
    if (bytes) memcpy(record_bytes(self), bytes, size);
    else if (type->is_sized) memcpy(record_bytes(self), &size, sizeof size);
    return (PyObject *)self;
}

bool put_record(struct call *call, record *from, char *to) {
    const struct type *type = from->type;
    memcpy(to, record_bytes(from), type->size);
    bool ok = true, is_first_object = true; /* which a struct is the likeliest to need */
    for (Py_ssize_t i = 0; ok && i < type->member_count; i++) {
        if (is_first_object && type->members[i].role == ROLE_HANDLE) {
            is_first_object = false;
            if (!from->references[i]) put_field(call, &type->members[i], Py_None, to);
        }
        if (!from->references[i]) continue;
        PyObject *value = Py_NewRef(from->references[i]);
        ok = put_field(call, &type->members[i], value, to);
        Py_DECREF(value);
    }
    return ok;
}

static PyObject *get_member(PyObject *object, void *accessor) {
    record *self = (record *)object;
    const Py_ssize_t index = (PyGetSetDef *)accessor - self->type->accessors;
    const struct field *member = &self->type->members[index];
    if (member->role == ROLE_VALUE) return get_values(member, record_bytes(self) + member->offset);
    return Py_NewRef(self->references[index] ? self->references[index] : Py_None);
}

/* Through a copy, so that a tile with a bad y does not leave its x behind. */
static bool set_value(record *self, const struct field *member, PyObject *value) {
    uint64_t copy[FRAME_WORDS];
    struct field alone = *member;
    alone.offset = 0;
    if (!put_values(NULL, &alone, value, (char *)copy)) return false;
    memcpy(record_bytes(self) + member->offset, copy,
           member->type->size * (size_t)Py_MAX(member->length, 1));
    return true;
}

static int set_member(PyObject *object, PyObject *value, void *accessor) {
    record *self = (record *)object;
    const Py_ssize_t index = (PyGetSetDef *)accessor - self->type->accessors;
    const struct field *member = &self->type->members[index];
    if (!value) {
        PyErr_Format(PyExc_AttributeError, "%s cannot be deleted", member->name);
        return -1;
    }
    if (member->role == ROLE_VALUE) return set_value(self, member, value) ? 0 : -1;
    if (value != Py_None && (member->role == ROLE_HANDLE || member->role == ROLE_POINTER)) {
        PyObject *inner = unwrap(member->type, member->name, value);
        if (!inner) return -1;
        Py_DECREF(inner);
    }
    Py_XSETREF(self->references[index], value == Py_None ? NULL : Py_NewRef(value));
    return 0;
}

static PyObject *create(PyTypeObject *python, PyObject *arguments, PyObject *keywords) {
    if (PyTuple_GET_SIZE(arguments))
        return PyErr_Format(PyExc_TypeError, "%s takes its members by name", python->tp_name);
    struct type *const *type = all_types;
    while ((*type)->python != python) type++;
    PyObject *self = new_record(*type, NULL), *name, *value;
    for (Py_ssize_t at = 0; self && keywords && PyDict_Next(keywords, &at, &name, &value);)
        if (PyObject_SetAttr(self, name, value) < 0) Py_CLEAR(self);
    return self;
}

static int traverse(PyObject *object, visitproc visit, void *arg) {
    record *self = (record *)object;
    for (Py_ssize_t i = 0; i < self->type->member_count; i++) Py_VISIT(self->references[i]);
    return 0;
}

static int clear(PyObject *object) {
    record *self = (record *)object;
    for (Py_ssize_t i = 0; i < self->type->member_count; i++) Py_CLEAR(self->references[i]);
    return 0;
}

static void deallocate(PyObject *object) {
    PyObject_GC_UnTrack(object);
    clear(object);
    PyObject_GC_Del(object);
}

static PyObject *copy_record(PyObject *object, PyObject *unused) {
    (void)unused;
    record *self = (record *)object;
    record *copy = (record *)new_record(self->type, record_bytes(self));
    for (Py_ssize_t i = 0; copy && i < self->type->member_count; i++)
        copy->references[i] = Py_XNewRef(self->references[i]);
    return (PyObject *)copy;
}

static PyObject *get_bytes(PyObject *object, PyObject *unused) {
    (void)unused;
    record *self = (record *)object;
    return PyBytes_FromStringAndSize(record_bytes(self), (Py_ssize_t)self->type->size);
}

static PyMethodDef methods[] = {
    {"__copy__", copy_record, METH_NOARGS, NULL},
    {"__bytes__", get_bytes, METH_NOARGS, "The struct as C lays it out, with null pointers."},
    {0}};

void describe_record(struct type *type) {
    for (Py_ssize_t i = 0; i < type->member_count; i++)
        type->accessors[i] =
            (PyGetSetDef){type->members[i].name, get_member, set_member, NULL, &type->accessors[i]};
    PyTypeObject *python = type->python;
    python->tp_basicsize =
        (Py_ssize_t)(sizeof(record) + (size_t)type->member_count * sizeof(PyObject *) + type->size);
    python->tp_flags |= Py_TPFLAGS_HAVE_GC;
    python->tp_new = create;
    python->tp_dealloc = deallocate;
    python->tp_traverse = traverse;
    python->tp_clear = clear;
    python->tp_methods = methods;
    python->tp_getset = type->accessors;
}
