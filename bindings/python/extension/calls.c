/* One call into the library: its arguments, what it holds meanwhile, and its results. */
#include "binding.h"

/* Getting the GIL back from a busy thread takes milliseconds, so short calls keep it. */
enum { LONG_WORK = 16384, MOST_SPARES = 64 };

PyObject *error_type;

/* Each call takes a context from here, so there are as many as have ever run at once. */
static tac_context *spares[MOST_SPARES];
static int spare_count;

static bool raise_status(const struct call *call, const char *function, tac_status status) {
    const char *format = status == TAC_ERR_NULL && call->missing ? "%s: %s (%s is None)" : "%s: %s";
    PyObject *error = PyObject_CallFunction(
        error_type, "N",
        PyUnicode_FromFormat(format, function, tac_status_message(status), call->missing));
    PyObject *number = error ? PyLong_FromLong(status) : NULL;
    if (number && PyObject_SetAttrString(error, "status", number) == 0)
        PyErr_SetObject(error_type, error);
    Py_XDECREF(number);
    Py_XDECREF(error);
    return false;
}

void *take_scratch(struct call *call, size_t size) {
    const size_t words = size / sizeof(uint64_t) + 1;
    if (words > call->words_left) {
        const size_t room = Py_MAX(words, (size_t)8 * SCRATCH_WORDS);
        void **block = PyMem_Malloc((room + 1) * sizeof(uint64_t));
        if (!block) return PyErr_NoMemory();
        *block = call->blocks;
        call->blocks = block;
        call->scratch = (uint64_t *)block + 1;
        call->words_left = room;
    }
    call->words_left -= words;
    call->scratch += words;
    return call->scratch - words;
}

struct hold *add_hold(struct call *call, enum grip grip, PyObject *object) {
    struct hold *hold = take_scratch(call, sizeof *hold);
    if (!hold) return NULL;
    *hold = (struct hold){call->holds, grip, Py_NewRef(object), NULL};
    call->holds = hold;
    return hold;
}

static void end_call(struct call *call) {
    if (call->context && spare_count < MOST_SPARES) spares[spare_count++] = call->context;
    else if (call->context) tac_context_destroy(call->context);
    for (const struct hold *hold = call->holds; hold; hold = hold->next) {
        if (hold->grip <= GRIP_WRITES) release_handle(hold);
        if (hold->view) PyBuffer_Release(hold->view);
        Py_DECREF(hold->object);
    }
    while (call->blocks) {
        void **block = call->blocks;
        call->blocks = *block;
        PyMem_Free(block);
    }
}

static bool put_spare_context(struct call *call, char *to) {
    tac_status status = TAC_OK;
    if (spare_count) call->context = spares[--spare_count];
    else status = tac_context_create(NULL, &call->context);
    return status < 0 ? raise_status(call, "tac_context_create", status)
                      : store_pointer(to, call->context);
}

static bool put_pointer(struct call *call, const struct field *field, PyObject *value, char *to) {
    if (!field->writes) {
        char *copy = take_scratch(call, field->type->size);
        return copy && put_value(call, field->type, field->name, value, copy) &&
               store_pointer(to, copy);
    }
    PyObject *output = unwrap(field->type, field->name, value);
    const bool ok = output && add_hold(call, GRIP_OBJECT, output) &&
                    store_pointer(to, record_bytes((record *)output));
    Py_XDECREF(output);
    return ok;
}

static bool put_text(const char *name, PyObject *value, char *to) {
    if (!PyUnicode_Check(value)) return refuse_type(name, "a str", value);
    const char *text;
    return PyArg_Parse(value, "s", &text) && store_pointer(to, text);
}

static bool put_address(const char *name, PyObject *value, char *to) {
    if (!PyLong_Check(value)) return refuse_type(name, "an address", value);
    const void *address = PyLong_AsVoidPtr(value);
    return !PyErr_Occurred() && store_pointer(to, address);
}

/* None leaves a pointer null, and the library says whether it may be. */
bool put_field(struct call *call, const struct field *field, PyObject *value, char *base) {
    char *to = base + field->offset;
    if (field->role == ROLE_VALUE) return put_values(call, field, value, base);
    if (value == Py_None) {
        if (field->role == ROLE_HANDLE && !call->missing) call->missing = field->name;
        return field->role != ROLE_CONTEXT || put_spare_context(call, to);
    }
    switch (field->role) {
    case ROLE_POINTER: return put_pointer(call, field, value, to);
    case ROLE_LIST: return put_list(call, field, value, base);
    case ROLE_CELLS: return put_cells(call, field, value, base);
    case ROLE_TEXT: return put_text(field->name, value, to);
    case ROLE_ADDRESS: return put_address(field->name, value, to);
    case ROLE_HOOK: return put_hook(call, field, value, base);
    default: return put_handle(call, field, value, base);
    }
}

PyObject *get_field(struct call *call, const struct field *field, const char *base) {
    if (field->role == ROLE_VALUE) return get_values(field, base + field->offset);
    void *pointer = load_pointer(base + field->offset);
    switch (field->role) {
    case ROLE_POINTER: return new_record(field->type, pointer);
    case ROLE_LIST: return get_values(field, pointer);
    case ROLE_TEXT: return PyUnicode_FromString(pointer);
    case ROLE_ADDRESS: return PyLong_FromVoidPtr(pointer);
    default: return new_handle(call, field, pointer);
    }
}

static PyObject *get_results(struct call *call, const struct function *function, char *frame) {
    const struct field *outputs = function->outputs;
    if (call->subject && function->is_noted) call->subject->noted_calls++;
    if (call->subject && function->follows_heights) follow_heights(call);
    if (outputs[0].name && outputs[1].name) { /* the generator allows two at most */
        PyObject *first = get_field(call, &outputs[0], frame);
        return first ? Py_BuildValue("NN", first, get_field(call, &outputs[1], frame)) : NULL;
    }
    PyObject *result = outputs->name ? get_field(call, outputs, frame) : Py_NewRef(Py_None);
    const bool is_made = outputs->role == ROLE_MADE;
    if (result && (is_made || function->borrows) &&
        !keep_holds(call, is_made ? (handle *)result : call->subject, function->borrows))
        Py_CLEAR(result);
    return result;
}

static bool run(struct call *call, const struct function *function, char *frame) {
    const struct field *last = &function->inputs[function->most];
    const bool fills_lists = last->role == ROLE_CAPACITY;
    if (fills_lists && call->capacity > 0)
        memcpy(frame + last->offset, &(uint32_t){(uint32_t)call->capacity}, sizeof(uint32_t));
    const bool is_long = function->is_long || call->work >= LONG_WORK;
    PyThreadState *thread = is_long ? PyEval_SaveThread() : NULL;
    const int32_t status = function->run(frame);
    if (thread) PyEval_RestoreThread(thread);
    if (PyErr_Occurred()) return false; /* from a hook */
    const bool only_counts = fills_lists && call->capacity < 0;
    if (status >= 0 || (status == TAC_ERR_BUFFER && only_counts)) return true;
    return raise_status(call, function->name, status);
}

PyObject *invoke(const struct function *function, PyObject *const *arguments, Py_ssize_t count) {
    if (count < function->least || count > function->most)
        return PyErr_Format(PyExc_TypeError, "%s takes %zd arguments, not %zd", function->name,
                            count < function->least ? function->least : function->most, count);
    uint64_t scratch[SCRATCH_WORDS];
    _Alignas(uint64_t) char frame[FRAME_WORDS * sizeof(uint64_t)] = {0};
    struct call call = {.capacity = -1, .scratch = scratch, .words_left = SCRATCH_WORDS};
    bool ok = true;
    for (Py_ssize_t i = 0; ok && i < count; i++)
        ok = put_field(&call, &function->inputs[i], arguments[i], frame);
    PyObject *result =
        ok && run(&call, function, frame) ? get_results(&call, function, frame) : NULL;
    end_call(&call);
    return result;
}
