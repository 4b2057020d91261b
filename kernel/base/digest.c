#include "base/digest.h"

/* In four streams, since each product waits for the last. */
uint64_t tac__digest_bytes(uint64_t digest, const void *bytes, size_t size) {
    const uint8_t *next = bytes, *end = next + size;
    uint64_t streams[4] = {1, 2, 3, 4};
    for (; (size_t)(end - next) >= sizeof streams; next += sizeof streams) {
        UNROLL
        for (size_t i = 0; i < 4; i++) streams[i] = stirred(streams[i], load_word(next + 8 * i));
    }
    for (size_t i = 0; i < 4; i++) digest = stirred(digest, streams[i]);
    while (next < end) digest = stirred(digest, *next++);
    return digest;
}
