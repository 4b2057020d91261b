/* The entry point that libFuzzer calls. */
#ifndef TAC_FUZZ_FUZZ_H
#define TAC_FUZZ_FUZZ_H

#include "compare/compare.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
