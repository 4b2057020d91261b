/* One call from a script: its grid, what it borrows until it ends, and how it fails. */
#ifndef TACGRID_GODOT_CALL_H
#define TACGRID_GODOT_CALL_H

#include "instance.h"

#include <setjmp.h>

struct list {
    void *items; /* null if there are none */
    uint32_t count;
    uint64_t size; /* in bytes */
};

/* A list or a map as the library's arguments. OUT is for a list that it writes. */
#define LIST(list) (list).items, (list).count
#define MAP(map) (map).items, (map).size, NULL
#define OUT(list) (list).items, (list).count, &(list).count

struct input {
    struct input *next;
    struct instance *instance;
};

struct call {
    const struct method *method;
    struct instance *self;
    variant **arguments;
    variant *result;
    struct instance *grid; /* that of the first object read */
    bool only_checks;      /* a property is being set, and its grid is not known yet */
    struct input *inputs;  /* the objects read */
    struct temporary *temporaries;
    struct block *blocks;
    struct pooled_context *pooled;
    tac_path *path;
    jmp_buf escape;
    size_t used;
    uint64_t memory[512];
};

/* Runs a method with all its arguments. `result` must be null, and is the caller's to clear. */
void run_call(const struct method *method, struct instance *self, variant **arguments,
              variant *result);

/* Reports the cause and ends the call, which then gives -1, an Error, or what is empty. */
_Noreturn void refuse(struct call *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void require(struct call *call, bool holds, const char *cause);
/* Refuses a negative status, and returns any other. */
int32_t must(struct call *call, int32_t status);

/* All of these last until the call ends. Memory is zeroed. */
void *borrow(struct call *call, size_t size);
struct list borrow_list(struct call *call, uint32_t count, size_t item_size);
variant *temporary(struct call *call);
const char *describe(struct call *call, variant *value);
tac_context *context(struct call *call);
tac_path *temporary_path(struct call *call);

const struct frame *frame_of(struct call *call);

/* Once no call is under way. */
void free_contexts(void);

#endif
