/* One comparison with the reference, named by COMPARISON, with the fuzzer's bytes as its dice. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    COMPARISON(&(struct dice){.bytes = bytes, .byte_count = size});
    return 0;
}
