/* Reading the caller's structs that lead with their size, which may be of any release. */
#ifndef TAC_BASE_SIZED_H
#define TAC_BASE_SIZED_H

#include "base/check.h"

/* Checks that a struct is at least of its first release's size, and that what lies past
 * `known_size` is zero. Then copies it, with zero for the fields that its release lacks. */
tac_status tac__extend_sized(const void *sized, size_t first_size, void *copy, size_t known_size);

static inline bool is_of_size(const void *sized, size_t size) {
    return sized && *(const uint32_t *)sized == size;
}

static inline tac_status read_sized(const void *sized, size_t first_size, void *copy,
                                    size_t known_size) {
    if (!is_of_size(sized, known_size))
        return tac__extend_sized(sized, first_size, copy, known_size);
    memcpy(copy, sized, known_size);
    return TAC_OK;
}

/* As read_sized, for a struct whose second field is its flags. */
static inline tac_status read_flagged(const void *sized, size_t first_size, void *copy,
                                      size_t known_size, uint32_t known_flags) {
    TRY(read_sized(sized, first_size, copy, known_size));
    return ((const uint32_t *)copy)[1] & ~known_flags ? TAC_ERR_UNKNOWN_OPTION : TAC_OK;
}

/* `last` is the last field of the struct's first release, and stays so when the struct grows. */
#define FIRST_SIZE(type, last) (offsetof(type, last) + sizeof(((type *)0)->last))
#define READ_SIZED(type, last, given, copy) \
    read_sized(given, FIRST_SIZE(type, last), copy, sizeof(type))
#define READ_FLAGGED(type, last, given, copy, known_flags) \
    read_flagged(given, FIRST_SIZE(type, last), copy, sizeof(type), known_flags)

/* For hot calls, where a copy would stall on the caller's last stores to the struct. Points `given`
 * at the copy only if it is of another size, or returns the error from the caller. */
#define EXTEND_SIZED(type, last, given, copy)                                      \
    do {                                                                           \
        if (!UNLIKELY(!is_of_size(given, sizeof(type)))) break;                    \
        TRY(tac__extend_sized(given, FIRST_SIZE(type, last), copy, sizeof(type))); \
        (given) = (copy);                                                          \
    } while (0)

#endif
