/* This tier's table of kernels. */
#include "simd/vec.h"

#define KERNEL_ENTRY(result, name, parameters) TIERED(name),

void TIERED(kernels)(struct kernels *kernels) {
    *kernels = (struct kernels){KERNEL_LIST(KERNEL_ENTRY)};
}
