/* What a program has asked of the library, as noted by generated wrappers. Only a call that
 * succeeds counts, and none that is made during another. */
#ifndef TAC_TESTS_COVERS_WATCHERS_H
#define TAC_TESTS_COVERS_WATCHERS_H

#include <stdbool.h>
#include <stddef.h>
#include <tacgrid/tacgrid.h>

/* A function that is called, a constant that is given, or an argument or member that is not 0. */
struct use {
    const char *name;
    const struct use *call; /* of a function or an argument; otherwise null */
    bool is_seen;
};

extern struct use uses[];
extern const int use_count;

static inline bool has_any(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((const char *)bytes)[i]) return true;
    return false;
}

#define WATCH_EACH(type, first, count, stride)      \
    for (size_t i = 0; (first) && i < (count); i++) \
    watch_##type((const void *)((const char *)(first) + i * ((stride) ? (stride) : sizeof(type))))

#endif
