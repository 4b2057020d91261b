/* One function for each source of maps. */
#ifndef TAC_SUPPORT_MAPS_READERS_H
#define TAC_SUPPORT_MAPS_READERS_H

#include "legend.h"

bool names_generated_map(const char *name);
bool generate_map(const char *name, struct map *map, struct map_error *error);
bool parse_grid(struct text *text, struct legend *legend, struct map *map);

#endif
