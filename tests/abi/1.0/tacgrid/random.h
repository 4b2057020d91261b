/* A seeded generator that gives the same numbers on every machine and in every release. */
#ifndef TACGRID_RANDOM_H
#define TACGRID_RANDOM_H

#include "base.h"

TAC_BEGIN_DECLS

/* SplitMix64. Any state is a valid seed; copy the struct to save or replay a sequence. */
typedef struct tac_random {
    uint64_t state;
} tac_random;

/* Draws evenly from 0 to bound - 1 and returns the number. TAC_ERR_ARGUMENT if bound < 1. O(1). */
TAC_API int32_t tac_random_below(tac_random *random, int32_t bound);

TAC_END_DECLS

#endif
