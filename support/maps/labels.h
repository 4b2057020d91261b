/* Numbers that pass for costs, but label rows or columns or give a tile's place. */
#ifndef TAC_SUPPORT_MAPS_LABELS_H
#define TAC_SUPPORT_MAPS_LABELS_H

#include "maps.h"

/* What the title just above the grid says about its columns. */
enum headings { NO_HEADINGS, HEADINGS_OVER_ALL, HEADINGS_OVER_ALL_BUT_FIRST };

/* Whether costs count up from 0 or 1. */
bool counts_up(const uint8_t *costs, ptrdiff_t step, int count);

/* The cause for which to refuse the map, or null. */
const char *find_labels(const struct map *map, enum headings headings);

#endif
