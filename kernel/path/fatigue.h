/* The ticks of one step, and their sum. */
#ifndef TAC_PATH_FATIGUE_H
#define TAC_PATH_FATIGUE_H

#include "path/path.h"

static inline uint64_t step_ticks(tac_body body, uint8_t level) {
    const uint64_t fatigue = (uint64_t)body.weight * level;
    return fatigue ? (fatigue - 1) / body.recovery + 1 : 1;
}

static inline tac_status add_step_ticks(tac_travel *total, uint64_t ticks) {
    REQUIRE(ticks <= UINT64_MAX - total->rested, TAC_ERR_OVERFLOW);
    *total = (tac_travel){total->rested + 1, total->rested + ticks};
    return TAC_OK;
}

#endif
