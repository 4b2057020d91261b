/* What each name in a map costs. */
#ifndef TAC_SUPPORT_MAPS_LEGEND_H
#define TAC_SUPPORT_MAPS_LEGEND_H

#include "row.h"

enum { MOST_NAMES = 4096, NO_COST = -2 };

struct legend {
    /* The entries, and then the map's other names. A name's first use gives its line and column. */
    struct name {
        char text[NAME_SIZE];
        int cost, uses, line, column;
    } names[MOST_NAMES];
    int count, entry_count, other_cost; /* that of *, or NO_COST */
    /* These need no entry. Numbers stop being costs once the legend renames one. */
    const char *open_signs, *blocked_signs;
    bool reads_costs, has_number_entry;
    bool has_read_cost, has_read_sign;
    bool is_for_numbers; /* then * stands for no word, which would be a label or a key */
};

bool legend_parse(const char *words, struct legend *legend, struct map_error *error);

/* Whether the name is a sign, an entry or a tile that has been read. */
bool legend_knows(const struct legend *legend, const char *name);

/* The cost holds only if legend_check() then passes. */
bool legend_read(struct legend *legend, const struct text *text, const char *name, int column,
                 uint8_t *cost);

/* Fails if a name had no cost, or if the costs look like an editor's tile numbers. The text's line
 * is the map's first. */
bool legend_check(const struct legend *legend, struct text *text, int tiles, bool has_size);

#endif
