/* One reader for each source of maps. Those that take a text by value only look ahead in it. */
#ifndef TAC_SUPPORT_MAPS_READERS_H
#define TAC_SUPPORT_MAPS_READERS_H

#include "text.h"

bool names_generated_map(const char *name);
bool generate_map(const char *name, struct map *map, struct map_error *error);

bool starts_as_moving_ai(struct text text);
bool holds_moving_ai_header(struct text text);
bool parse_moving_ai(struct text *text, struct map *map);

/* The width of the first row of numbers, or 0 if there is none. */
int cost_grid_width(struct text text);
bool parse_cost_grid(struct text *text, int width, struct map *map, struct map_notes *notes);

bool holds_drawing(struct text text);
bool parse_drawing(struct text *text, struct map *map, struct map_notes *notes);

#endif
