#include "call.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 512, DESCRIPTION_SIZE = 128 };
enum { GODOT_ERR_INVALID_PARAMETER = 31 };

struct block {
    struct block *next;
    uint64_t memory[];
};

struct temporary {
    struct temporary *next;
    variant value;
};

/* A call takes any free context, so there are as many as threads have ever needed at once. The
 * list only grows, and so needs no lock. */
struct pooled_context {
    struct pooled_context *next;
    tac_context *context;
    atomic_bool taken;
};
static struct pooled_context *_Atomic pool;

void refuse(struct call *call, const char *format, ...) {
    char function[DESCRIPTION_SIZE], message[MESSAGE_SIZE];
    (void)snprintf(function, sizeof function, "%s.%s", call->method->owner->name,
                   call->method->name);
    const size_t used = (size_t)snprintf(message, sizeof message, "%s: ", function);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message + used, sizeof message - used, format, arguments);
    va_end(arguments);
    engine_report(message, function);
    longjmp(call->escape, 1);
}

void require(struct call *call, bool holds, const char *cause) {
    if (!holds) refuse(call, "%s", cause);
}

int32_t must(struct call *call, int32_t status) {
    if (status < 0) refuse(call, "%s", tac_status_message(status));
    return status;
}

void *borrow(struct call *call, size_t size) {
    const size_t words = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    if (words <= sizeof call->memory / sizeof(uint64_t) - call->used) {
        call->used += words;
        return memset(&call->memory[call->used - words], 0, size);
    }
    struct block *block = calloc(1, sizeof *block + size);
    if (!block) refuse(call, "%s", tac_status_message(TAC_ERR_NO_MEMORY));
    block->next = call->blocks;
    call->blocks = block;
    return block->memory;
}

struct list borrow_list(struct call *call, uint32_t count, size_t item_size) {
    return (struct list){count ? borrow(call, count * item_size) : NULL, count, count * item_size};
}

variant *temporary(struct call *call) {
    struct temporary *made = borrow(call, sizeof *made);
    made->next = call->temporaries;
    call->temporaries = made;
    return &made->value;
}

const char *describe(struct call *call, variant *value) {
    char *text = borrow(call, DESCRIPTION_SIZE);
    variant_describe(value, text, DESCRIPTION_SIZE);
    return text;
}

static struct pooled_context *take_context(struct call *call) {
    for (struct pooled_context *pooled = pool; pooled; pooled = pooled->next)
        if (!atomic_exchange_explicit(&pooled->taken, true, memory_order_acquire)) return pooled;
    struct pooled_context *made = malloc(sizeof *made);
    if (!made || tac_context_create(NULL, &made->context) != TAC_OK) {
        free(made);
        refuse(call, "%s", tac_status_message(TAC_ERR_NO_MEMORY));
    }
    atomic_init(&made->taken, true);
    made->next = pool;
    while (!atomic_compare_exchange_weak(&pool, &made->next, made)) continue;
    return made;
}

tac_context *context(struct call *call) {
    if (!call->pooled) call->pooled = take_context(call);
    return call->pooled->context;
}

void free_contexts(void) {
    for (struct pooled_context *pooled = atomic_exchange(&pool, NULL), *next; pooled;
         pooled = next) {
        next = pooled->next;
        tac_context_destroy(pooled->context);
        free(pooled);
    }
}

const struct frame *frame_of(struct call *call) {
    if (!call->grid) refuse(call, "costs is not set");
    return call->grid->handle;
}

tac_path *temporary_path(struct call *call) {
    if (!call->path) must(call, tac_path_create(frame_of(call)->grid, &call->path));
    return call->path;
}

static void write_failure(variant *to, const struct value *result) {
    if (result->type != TYPE_INT) {
        write_default(to, result);
        return;
    }
    const bool is_error = result->type_name && strcmp(result->type_name, "Error") == 0;
    variant_wrap(to, TYPE_INT, &(int64_t){is_error ? GODOT_ERR_INVALID_PARAMETER : -1});
}

/* Apart from run_call, so that the call is no local of the function that sets the jump. */
static bool succeeds(struct call *call) {
    if (setjmp(call->escape)) return false;
    call->method->run(call);
    return true;
}

void run_call(const struct method *method, struct instance *self, variant **arguments,
              variant *result) {
    struct call call;
    memset(&call, 0, offsetof(struct call, escape));
    call.used = 0;
    call.method = method;
    call.self = self;
    call.grid = self ? self->grid : NULL;
    call.arguments = arguments;
    call.result = result;
    if (!succeeds(&call) && method->result) write_failure(result, method->result);

    tac_path_destroy(call.path);
    if (call.pooled) atomic_store_explicit(&call.pooled->taken, false, memory_order_release);
    for (struct temporary *each = call.temporaries; each; each = each->next)
        variant_clear(&each->value);
    for (struct block *block = call.blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
}
