/* What the CPU and the operating system can run. */
#ifndef TAC_SIMD_CPU_H
#define TAC_SIMD_CPU_H

#include "base/portable.h"

/* AVX2, with the BMI and POPCNT instructions that the tier is compiled with. */
bool tac__cpu_has_avx2(void);

#endif
