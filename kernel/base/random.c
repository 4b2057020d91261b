/* SplitMix64, with rejection so that every result is equally likely. */
#include "base/check.h"
#include <tacgrid/random.h>

static uint64_t next_random_word(tac_random *random) {
    uint64_t word = random->state += 0x9E3779B97F4A7C15U;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

int32_t tac_random_below(tac_random *random, int32_t bound) {
    REQUIRE(random, TAC_ERR_NULL);
    REQUIRE(bound > 0, TAC_ERR_ARGUMENT);
    const uint32_t range = (uint32_t)bound, uneven = (0U - range) % range;
    for (;;) {
        const uint64_t scaled = (next_random_word(random) >> 32) * range;
        if ((uint32_t)scaled >= uneven) return (int32_t)(scaled >> 32);
    }
}
