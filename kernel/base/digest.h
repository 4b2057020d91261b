/* Digests, which tell whether some data is what it was. They never decide an answer's content. */
#ifndef TAC_BASE_DIGEST_H
#define TAC_BASE_DIGEST_H

#include "base/portable.h"

#define DIGEST_FACTOR UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t stirred(uint64_t digest, uint64_t word) {
    digest = (digest ^ word) * DIGEST_FACTOR;
    return digest ^ digest >> 29;
}

/* Half the work, for a few words of small numbers and addresses. */
static inline uint64_t folded(uint64_t digest, uint64_t word) {
    return (digest + word) * DIGEST_FACTOR;
}

static inline uint64_t word_of_halves(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

uint64_t tac__digest_bytes(uint64_t digest, const void *bytes, size_t size);

#endif
