/* One comparison with the reference, named by COMPARISON, with the fuzzer's bytes as its dice. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct dice dice = {.bytes = bytes, .byte_count = size};
    if (!getenv("TACGRID_FUZZ_LARGE")) keep_case_small(&dice);
    COMPARISON(&dice);
    return 0;
}
