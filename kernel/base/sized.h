/* Reading the caller's structs that lead with their size, which may be of any release. */
#ifndef TAC_BASE_SIZED_H
#define TAC_BASE_SIZED_H

#include "base/check.h"

/* A struct's size in the release whose last field this is. */
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

tac_status tac__check_newer_size(const void *sized, uint32_t known_size);

/* Checks that a struct is at least of its first release's size, and that what lies past
 * `known_size` is zero. Afterwards the fields that its own size covers may be read. */
static inline tac_status check_sized(const void *sized, size_t first_size, size_t known_size) {
    REQUIRE(sized, TAC_ERR_NULL);
    const uint32_t size = *(const uint32_t *)sized;
    if (size >= first_size && size <= known_size) return TAC_OK;
    return tac__check_newer_size(sized, (uint32_t)known_size);
}

/* Checks a struct and copies it. The fields that its release lacks become zero. */
static inline tac_status read_sized(const void *sized, size_t first_size, void *copy,
                                    size_t known_size) {
    TRY(check_sized(sized, first_size, known_size));
    const uint32_t size = *(const uint32_t *)sized;
    if (size >= known_size) memcpy(copy, sized, known_size);
    else memcpy(memset(copy, 0, known_size), sized, size);
    return TAC_OK;
}

/* As read_sized, for a struct whose second field is its flags. */
static inline tac_status read_flagged(const void *sized, size_t first_size, void *copy,
                                      size_t known_size, uint32_t known_flags) {
    TRY(read_sized(sized, first_size, copy, known_size));
    return ((const uint32_t *)copy)[1] & ~known_flags ? TAC_ERR_UNKNOWN_OPTION : TAC_OK;
}

/* `last` is the last field of the struct's first release, and stays so when the struct grows. */
#define READ_SIZED(type, last, given, copy) \
    read_sized(given, SIZE_THROUGH(type, last), copy, sizeof(type))
#define READ_FLAGGED(type, last, given, copy, known_flags) \
    read_flagged(given, SIZE_THROUGH(type, last), copy, sizeof(type), known_flags)

#endif
