/* Opaque objects: who owns each, and which calls are using it.
 *
 * A call marks what it reads and writes, by the const-ness of each pointer. The marks change only
 * under the GIL, and a call that would clash with another raises rather than waits. */
#include "binding.h"

static handle *root_of(handle *self) { return self->owner ? self->owner : self; }

static bool is_open(handle *self) { return self->pointer && root_of(self)->pointer; }

static bool refuse_busy(const char *name) {
    PyErr_Format(PyExc_RuntimeError, "%s is in use by a call that has not ended", name);
    return false;
}

/* One call may both read and write an object, as in a set's union with itself. */
static bool has_other_readers(const struct call *call, const handle *root) {
    Py_ssize_t others = root->readers;
    for (const struct hold *hold = call->holds; others && hold; hold = hold->next)
        if (hold->grip <= GRIP_READS_THROUGH) others -= root_of((handle *)hold->object) == root;
    return others != 0;
}

static bool pin(struct call *call, handle *self, const char *name, enum grip grip);

static bool pin_kept(struct call *call, PyObject *kept) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(kept); i++) {
        PyObject *item = PyList_GET_ITEM(kept, i);
        if (PyDict_CheckExact(item)) {
            if (!call->hooks) call->hooks = item;
            if (!add_hold(call, GRIP_HOOKS, item)) return false;
        } else if (PyObject_TypeCheck(item, &handle_type)) {
            if (!pin(call, (handle *)item, "a borrowed object", GRIP_READS_THROUGH)) return false;
        }
    }
    return true;
}

static bool pin_leader(struct call *call, handle *self, enum leader which) {
    static const char *const names[] = {"the terrain of the costs", "the heights of the costs"};
    handle *leader = self->leaders[which];
    return !leader || !is_open(leader) || pin(call, leader, names[which], GRIP_READS_THROUGH);
}

/* An edit of heights writes the costs that follow them, and so would one of those costs' terrain.
 */
static bool pin_terrains(struct call *call, const handle *heights) {
    for (handle *costs = heights->first_climber; costs; costs = costs->next_climber)
        if (!pin_leader(call, costs, LEADER_TERRAIN)) return false;
    return true;
}

static bool pin(struct call *call, handle *self, const char *name, enum grip grip) {
    handle *root = root_of(self);
    const bool writes = grip == GRIP_WRITES;
    if (!is_open(self) || (writes && self->is_read_only)) {
        PyErr_Format(PyExc_ValueError, "%s %s", name,
                     is_open(self) ? (self->owns ? "is shared with a copy" : "is a read-only view")
                     : self->pointer ? "is a view of an object that has been closed"
                                     : "has been closed");
        return false;
    }
    if ((root->writer && root->writer != call) || (writes && has_other_readers(call, root)))
        return refuse_busy(name);
    if (!add_hold(call, grip, (PyObject *)self)) return false;
    if (writes) root->writer = call;
    else root->readers++;
    return pin_leader(call, self, LEADER_TERRAIN) && pin_leader(call, self, LEADER_HEIGHTS) &&
           (!writes || pin_terrains(call, self)) && (!root->kept || pin_kept(call, root->kept));
}

bool put_handle(struct call *call, const struct field *field, PyObject *value, char *base) {
    handle *self = (handle *)unwrap(field->type, field->name, value);
    if (!self) return false;
    const bool ok = pin(call, self, field->name, field->writes ? GRIP_WRITES : GRIP_READS);
    if (ok && !call->subject && field->role != ROLE_CONTEXT) call->subject = self;
    store_pointer(base + field->offset, self->pointer);
    Py_DECREF(self);
    return ok;
}

void release_handle(const struct hold *hold) {
    handle *root = root_of((handle *)hold->object);
    if (hold->grip == GRIP_WRITES) {
        root->writer = NULL;
        Py_CLEAR(root->postponed);
    } else {
        root->readers--;
    }
}

static void measure(handle *self, const handle *source) {
    const tac_grid *grid = self->type == &type_tac_grid ? self->pointer : NULL;
    if (self->type == &type_tac_screeps_world) grid = tac_screeps_world_grid(self->pointer);
    self->width = grid ? tac_grid_width(grid) : source ? source->width : 0;
    self->height = grid ? tac_grid_height(grid) : source ? source->height : 0;
}

/* An object that is not made by the call is lent by its subject, or to a hook without a call. */
PyObject *new_handle(struct call *call, const struct field *field, void *pointer) {
    if (!pointer) Py_RETURN_NONE;
    const bool owns = field->role == ROLE_MADE;
    handle *self = (handle *)PyType_GenericAlloc(field->type->python, 0);
    if (!self) {
        if (owns) field->type->destroy(pointer);
        return NULL;
    }
    handle *subject = call ? call->subject : NULL;
    self->type = field->type;
    self->pointer = pointer;
    self->owns = owns;
    self->is_read_only = !field->writes;
    measure(self, subject);
    if (subject && !owns) self->owner = (handle *)Py_NewRef(root_of(subject));
    else if (subject && root_of(subject)->writer)
        self->leaders[LEADER_TERRAIN] = (handle *)Py_NewRef(subject);
    return (PyObject *)self;
}

static void leave_heights(handle *costs) {
    if (!costs->leaders[LEADER_HEIGHTS]) return;
    handle **link = &costs->leaders[LEADER_HEIGHTS]->first_climber;
    while (*link != costs) link = &(*link)->next_climber;
    *link = costs->next_climber;
    Py_CLEAR(costs->leaders[LEADER_HEIGHTS]);
}

/* After a call that has made its subject follow the heights that it wrote. */
void follow_heights(const struct call *call) {
    const struct hold *hold = call->holds;
    while (hold->grip != GRIP_WRITES) hold = hold->next;
    handle *costs = call->subject, *heights = (handle *)hold->object;
    leave_heights(costs);
    costs->leaders[LEADER_HEIGHTS] = (handle *)Py_NewRef(heights);
    costs->next_climber = heights->first_climber;
    heights->first_climber = costs;
}

static bool append(PyObject **list, Py_ssize_t index, PyObject *item) {
    if (!*list) *list = PyList_New(0);
    return *list && item && PyList_Insert(*list, index, item) == 0;
}

static bool append_kept(PyObject **list, const handle *from, bool handles) {
    bool ok = true;
    for (Py_ssize_t i = 0; ok && from->kept && i < PyList_GET_SIZE(from->kept); i++) {
        PyObject *item = PyList_GET_ITEM(from->kept, i);
        if (!!PyObject_TypeCheck(item, &handle_type) == handles)
            ok = append(list, PY_SSIZE_T_MAX, item);
    }
    return ok;
}

/* A copy borrows what its source does, in place of what it did, and not the source itself. */
static bool borrow_as(handle *copy, const handle *source) {
    PyObject *kept = NULL;
    const bool ok = append_kept(&kept, copy, false) && append_kept(&kept, source, true);
    if (ok) Py_XSETREF(copy->kept, kept);
    else Py_XDECREF(kept);
    return ok;
}

/* A new object keeps the call's hooks, and one that borrows keeps its inputs. Holds run from the
 * newest, so putting each first restores their order. */
bool keep_holds(const struct call *call, handle *keeper, bool borrows) {
    bool ok = true;
    for (const struct hold *hold = call->holds; ok && hold; hold = hold->next) {
        PyObject *object = hold->object;
        if (hold->grip == GRIP_BUFFER && borrows) {
            PyObject *view = PyMemoryView_FromObject(object);
            ok = view && append(&keeper->kept, 0, view);
            Py_XDECREF(view);
        } else if (hold->grip == GRIP_READS && borrows &&
                   ((handle *)object)->type == keeper->type) {
            ok = borrow_as(keeper, (handle *)object);
        } else if (hold->grip == GRIP_HOOKS
                       ? keeper != call->subject
                       : hold->grip == GRIP_READS && borrows && (handle *)object != call->subject) {
            ok = append(&keeper->kept, 0, object);
        }
    }
    return ok;
}

static void free_object(handle *self) {
    void *pointer = self->pointer;
    self->pointer = NULL;
    if (pointer && self->owns) self->type->destroy(pointer);
    Py_CLEAR(self->kept);
    leave_heights(self);
}

/* The terrain or heights through which a call is editing it, if any. */
static handle *busy_leader(handle *self) {
    for (int i = 0; self->pointer && i < LEADERS; i++)
        if (self->leaders[i] && root_of(self->leaders[i])->writer) return root_of(self->leaders[i]);
    return NULL;
}

static PyObject *close_handle(PyObject *object, PyObject *unused) {
    (void)unused;
    handle *self = (handle *)object;
    if (self->readers || self->writer || busy_leader(self)) refuse_busy(self->type->name);
    else free_object(self);
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

PyObject *destroy_handle(const struct type *type, PyObject *value) {
    if (value == Py_None) Py_RETURN_NONE;
    PyObject *self = unwrap(type, "the object", value);
    PyObject *result = self ? close_handle(self, NULL) : NULL;
    Py_XDECREF(self);
    return result;
}

/* Garbage cannot raise, so costs that another thread is editing through a leader live on
 * until it is done. */
static void finalize(PyObject *object) {
    handle *self = (handle *)object;
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    handle *leader = busy_leader(self);
    if (!leader) free_object(self);
    else if (!append(&leader->postponed, 0, object)) self->pointer = NULL;
    if (PyErr_Occurred()) PyErr_WriteUnraisable(NULL);
    PyErr_Restore(type, value, traceback);
}

static void deallocate(PyObject *object) {
    handle *self = (handle *)object;
    if (PyObject_CallFinalizerFromDealloc(object) < 0) return;
    PyObject_GC_UnTrack(object);
    if (!busy_leader(self)) free_object(self);
    leave_heights(self);
    Py_XDECREF(self->kept);
    Py_XDECREF(self->owner);
    Py_XDECREF(self->leaders[LEADER_TERRAIN]);
    PyObject_GC_Del(object);
}

static int traverse(PyObject *object, visitproc visit, void *arg) {
    handle *self = (handle *)object;
    Py_VISIT(self->owner);
    for (int i = 0; i < LEADERS; i++) Py_VISIT(self->leaders[i]);
    Py_VISIT(self->kept);
    return 0;
}

static PyObject *get_closed(PyObject *object, void *unused) {
    (void)unused;
    return PyBool_FromLong(!is_open((handle *)object));
}

static PyObject *get_noted_calls(PyObject *object, void *unused) {
    (void)unused;
    return PyLong_FromSsize_t(((handle *)object)->noted_calls);
}

static PyObject *freeze(PyObject *object, PyObject *unused) {
    (void)unused;
    handle *self = (handle *)object;
    if (self->writer) refuse_busy(self->type->name);
    else self->is_read_only = true;
    return PyErr_Occurred() ? NULL : Py_NewRef(Py_None);
}

static PyMethodDef methods[] = {{"close", close_handle, METH_NOARGS, "Frees the object now."},
                                {"_freeze", freeze, METH_NOARGS, "Makes it read-only for good."},
                                {0}};
static PyGetSetDef accessors[] = {
    {.name = "closed", .get = get_closed}, {.name = "_noted_calls", .get = get_noted_calls}, {0}};

PyTypeObject handle_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "tacgrid.raw.Handle",
    .tp_doc = "An object of the library, which frees itself.",
    .tp_basicsize = sizeof(handle),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = deallocate,
    .tp_finalize = finalize,
    .tp_traverse = traverse,
    .tp_methods = methods,
    .tp_getset = accessors,
};
