#include "base/sized.h"

/* No struct will grow this large, so a larger size is an uninitialised field. */
enum { LARGEST_STRUCT = 1024 };

tac_status tac__extend_sized(const void *sized, size_t first_size, void *copy, size_t known_size) {
    REQUIRE(sized, TAC_ERR_NULL);
    const size_t size = *(const uint32_t *)sized;
    REQUIRE(size >= first_size && size <= LARGEST_STRUCT, TAC_ERR_STRUCT_SIZE);
    for (size_t i = known_size; i < size; i++)
        REQUIRE(!((const uint8_t *)sized)[i], TAC_ERR_UNKNOWN_OPTION);
    memcpy(memset(copy, 0, known_size), sized, size < known_size ? size : known_size);
    return TAC_OK;
}
