/* Two measures of what the candidate order is worth. Each prints a Markdown table. */
#ifndef TAC_EXAMPLES_SKIRMISH_TRIALS_H
#define TAC_EXAMPLES_SKIRMISH_TRIALS_H

#include "skirmish.h"

/* Plays the candidate order against each other kind of bot, all with one budget. */
void skirmish_play_matches(tac_context *context, uint64_t games, uint64_t nodes);

/* Counts how often each order lists a best command of a full-width search of that depth. */
void skirmish_measure_cap(tac_context *context, uint64_t positions, uint32_t depth);

#endif
