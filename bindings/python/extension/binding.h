/* The run time of tacgrid.raw. The generator describes each type and function of the headers in
 * tables, and the code here converts and checks arguments as those say. All of it holds the GIL,
 * but for a function's `run`. A function that returns bool has set an exception if it is false. */
#ifndef TAC_PYTHON_BINDING_H
#define TAC_PYTHON_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdbool.h>
#include <stddef.h>
#include <tacgrid/tacgrid.h>

enum role {
    ROLE_VALUE,    /* an integer or a struct, or a fixed number of them */
    ROLE_HANDLE,   /* an opaque object */
    ROLE_CONTEXT,  /* the same, but None stands for any free one */
    ROLE_MADE,     /* an opaque object that the caller comes to own */
    ROLE_POINTER,  /* to one struct */
    ROLE_LIST,     /* to a run of integers or structs */
    ROLE_CAPACITY, /* of the lists that the call fills */
    ROLE_CELLS,    /* to a whole map */
    ROLE_TEXT,
    ROLE_ADDRESS, /* to memory of a size that only the game knows */
    ROLE_HOOK
};

/* How a list's length reaches the library. */
enum counting { COUNT_FIXED, COUNT_SETS, COUNT_SETS_BYTES, COUNT_MATCHES, COUNT_CAPACITY };

/* A member of a struct, or of the frame that holds a function's arguments. */
struct field {
    const char *name;
    enum role role;
    enum counting counting;
    struct type *type;
    size_t offset;
    bool writes, takes_bool;
    Py_ssize_t length; /* of a fixed array; 0 for a single value */
    size_t partner;    /* the offset of its count, size or `user`; 0 for none */
    size_t strides;    /* the offset of the strides of cells */
    void (*trampoline)(void);
};

enum form { FORM_SIGNED, FORM_UNSIGNED, FORM_STRUCT, FORM_OPAQUE };

struct type {
    const char *name;
    const char *title; /* what error messages call it */
    enum form form;
    size_t size;
    bool is_sized;     /* it leads with its size */
    struct type *cell; /* the integer that stands for it in arrays; null if it holds pointers */
    const struct field *members;
    Py_ssize_t member_count;
    PyGetSetDef *accessors; /* room for one per member, and the end */
    void (*destroy)(void *object);
    PyTypeObject *python;
};

/* Lists of fields end with one that has no name. A hook's outputs are what Python is called with,
 * and its one input is the answer. */
struct function {
    const char *name;
    const struct field *inputs, *outputs;
    Py_ssize_t least, most; /* arguments */
    bool is_long, borrows, is_noted, follows_heights;
    int32_t (*run)(void *frame);
};

struct constant {
    const char *name;
    long long value;
};

/* Generated. */
extern struct type *const all_types[];
extern const struct constant all_constants[];
extern PyMethodDef all_functions[];
extern struct type type_tac_pos, type_tac_eye, type_tac_piece, type_tac_context, type_tac_grid,
    type_tac_screeps_world, type_tac_costs, type_tac_walls, type_tac_cover, type_uint16_t,
    type_int32_t;

enum leader { LEADER_TERRAIN, LEADER_HEIGHTS, LEADERS };

typedef struct handle {
    PyObject ob_base;
    const struct type *type;
    void *pointer; /* null once closed */
    bool owns, is_read_only;
    int32_t width, height;
    struct handle *owner;            /* what lent it, and stands for it in the marks below */
    struct handle *leaders[LEADERS]; /* what costs follow */
    /* The costs that follow these heights, as a list that holds no references. */
    struct handle *first_climber, *next_climber;
    PyObject *kept;      /* a list of the handles, arrays and hooks that it goes on using */
    PyObject *postponed; /* a list of followers to free once `writer` is done */
    Py_ssize_t readers, noted_calls;
    const struct call *writer;
} handle;

/* A struct's bytes follow its references, of which there is one per member. */
typedef struct record {
    PyObject ob_base;
    const struct type *type;
    PyObject *references[];
} record;

enum grip { GRIP_READS, GRIP_READS_THROUGH, GRIP_WRITES, GRIP_BUFFER, GRIP_HOOKS, GRIP_OBJECT };

/* Something that a call keeps alive and in place until it ends. */
struct hold {
    struct hold *next;
    enum grip grip;
    PyObject *object;
    Py_buffer *view;
};

enum { FRAME_WORDS = 12, SCRATCH_WORDS = 128 };

struct call {
    struct hold *holds;
    handle *subject;      /* the first object, after the context */
    PyObject *hooks;      /* the subject's */
    tac_context *context; /* taken from the spares */
    Py_ssize_t capacity;  /* of the shortest list to fill; negative if none was given */
    const char *missing;  /* the first object given as None, to explain TAC_ERR_NULL */
    uint64_t work;        /* roughly, in tiles */
    void **blocks;        /* scratch from the heap, each block leading with the one before */
    uint64_t *scratch;
    size_t words_left;
};

/* calls.c */
extern PyObject *error_type;
PyObject *invoke(const struct function *function, PyObject *const *arguments, Py_ssize_t count);
bool put_field(struct call *call, const struct field *field, PyObject *value, char *base);
PyObject *get_field(struct call *call, const struct field *field, const char *base);
void *take_scratch(struct call *call, size_t size);
struct hold *add_hold(struct call *call, enum grip grip, PyObject *object);

/* values.c */
extern PyObject *raw_name;
bool refuse_type(const char *name, const char *wanted, PyObject *value);
bool check_unmasked(const char *name, PyObject *value);
PyObject *unwrap(const struct type *type, const char *name, PyObject *value);
bool put_value(struct call *call, const struct type *type, const char *name, PyObject *value,
               char *to);
bool put_values(struct call *call, const struct field *field, PyObject *value, char *base);
PyObject *get_values(const struct field *field, const char *from);

/* arrays.c */
bool put_list(struct call *call, const struct field *field, PyObject *value, char *base);
bool put_cells(struct call *call, const struct field *field, PyObject *value, char *base);

/* handles.c */
extern PyTypeObject handle_type;
bool put_handle(struct call *call, const struct field *field, PyObject *value, char *base);
void release_handle(const struct hold *hold);
PyObject *new_handle(struct call *call, const struct field *field, void *pointer);
bool keep_holds(const struct call *call, handle *keeper, bool borrows);
void follow_heights(const struct call *call);
PyObject *destroy_handle(const struct type *type, PyObject *value);

/* records.c */
void describe_record(struct type *type);
PyObject *new_record(const struct type *type, const void *bytes);
bool put_record(struct call *call, record *from, char *to);

/* sides.c */
PyObject *list_sides(PyObject *module, PyObject *const *arguments, Py_ssize_t count);

/* hooks.c */
bool put_hook(struct call *call, const struct field *field, PyObject *value, char *base);
void run_hook(const struct function *hook, void *user, void *frame);

static inline char *record_bytes(record *self) {
    return (char *)(self->references + self->type->member_count);
}

static inline void *load_pointer(const char *from) {
    void *pointer;
    memcpy(&pointer, from, sizeof pointer);
    return pointer;
}

static inline bool store_pointer(char *to, const void *pointer) {
    memcpy(to, &pointer, sizeof pointer);
    return true;
}

#endif
