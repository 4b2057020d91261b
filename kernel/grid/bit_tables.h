/* For each byte: where its bits are, a byte for each from the lowest, and how many it has. */
#ifndef TAC_GRID_BIT_TABLES_H
#define TAC_GRID_BIT_TABLES_H

#include "base/portable.h"

extern const uint64_t tac__bit_places[256];
extern const uint8_t tac__bit_counts[256];

#endif
