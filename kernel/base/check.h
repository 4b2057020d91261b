/* Argument checks shared by every public function. */
#ifndef TAC_BASE_CHECK_H
#define TAC_BASE_CHECK_H

#include "base/portable.h"
#include <tacgrid/base.h>

/* An invariant of ours, never a check of the caller's input. Test and fuzz builds turn these on. */
#if defined(TAC_ASSERTS)
#undef NDEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

/* Returns from the caller if a status is an error. */
#define TRY(call)                                        \
    do {                                                 \
        const tac_status try_status = (call);            \
        if (UNLIKELY(try_status < 0)) return try_status; \
    } while (0)

/* Returns `status` from the caller unless the condition holds. */
#define REQUIRE(condition, status)                   \
    do {                                             \
        if (UNLIKELY(!(condition))) return (status); \
    } while (0)

/* Checks the stride of an array of structs that lead with their size, and replaces 0 with it. */
static inline tac_status check_stride(const void *first, uint32_t count, uint32_t *stride) {
    if (!count) return TAC_OK;
    REQUIRE(first, TAC_ERR_NULL);
    const uint32_t size = *(const uint32_t *)first;
    if (!*stride) *stride = size;
    return *stride >= size && *stride % sizeof(void *) == 0 ? TAC_OK : TAC_ERR_STRUCT_SIZE;
}

static inline const void *element_at(const void *first, uint32_t stride, uint32_t index) {
    return (const char *)first + (size_t)stride * index;
}

/* The (buffer, capacity, count) convention: reports `needed`, and tells whether it fits. */
static inline tac_status check_room(const void *buffer, uint32_t capacity, uint32_t *count,
                                    uint32_t needed) {
    REQUIRE(count && (buffer || !capacity), TAC_ERR_NULL);
    *count = needed;
    return needed <= capacity ? TAC_OK : TAC_ERR_BUFFER;
}

#endif
