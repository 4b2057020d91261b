/* Python callables as hooks. `user` points at a dict of them, by the hook's name. */
#include "binding.h"

bool put_hook(struct call *call, const struct field *field, PyObject *value, char *base) {
    if (!PyCallable_Check(value)) return refuse_type(field->name, "callable", value);
    /* A hook without a `user` of its own is given the subject's. */
    PyObject *hooks = field->partner ? load_pointer(base + field->partner) : call->hooks;
    if (!hooks) {
        hooks = PyDict_New();
        const bool is_held = hooks && add_hold(call, GRIP_HOOKS, hooks);
        Py_XDECREF(hooks);
        if (!is_held) return false;
        if (field->partner) store_pointer(base + field->partner, hooks);
    }
    memcpy(base + field->offset, &field->trampoline, sizeof field->trampoline);
    return PyDict_SetItemString(hooks, field->name, value) == 0;
}

/* Copies back the structs that the hook filled in, and ends the loan of its objects. */
static void take_back(const struct field *field, PyObject *argument, const char *frame) {
    if (!argument || argument == Py_None) return;
    if (field->role == ROLE_HANDLE) ((handle *)argument)->pointer = NULL;
    if (field->role == ROLE_POINTER && field->writes)
        memcpy(load_pointer(frame + field->offset), record_bytes((record *)argument),
               field->type->size);
}

static void ask(const struct function *hook, PyObject *hooks, char *frame) {
    PyObject *arguments[FRAME_WORDS] = {0};
    size_t count = 0;
    for (; hook->outputs[count].name && !PyErr_Occurred(); count++)
        arguments[count] = get_field(NULL, &hook->outputs[count], frame);
    PyObject *callable = PyErr_Occurred() ? NULL : PyMapping_GetItemString(hooks, hook->name);
    PyObject *answer = callable ? PyObject_Vectorcall(callable, arguments, count, NULL) : NULL;
    if (answer && hook->inputs->name) put_field(NULL, hook->inputs, answer, frame);
    Py_XDECREF(answer);
    Py_XDECREF(callable);
    for (size_t i = 0; i < count; i++) {
        take_back(&hook->outputs[i], arguments[i], frame);
        Py_XDECREF(arguments[i]);
    }
}

/* The first exception stays set until the library returns. After it, hooks that answer fail at
 * once, and the others still run so that moves are undone and memory is released. */
void run_hook(const struct function *hook, void *user, void *frame) {
    const PyGILState_STATE state = PyGILState_Ensure();
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    if (!type || !hook->inputs->name) ask(hook, user, frame);
    if (type) PyErr_Restore(type, value, traceback);
    PyGILState_Release(state);
}
