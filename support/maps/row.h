/* A line as the cells of a spreadsheet's row, or as the characters of a drawing. */
#ifndef TAC_SUPPORT_MAPS_ROW_H
#define TAC_SUPPORT_MAPS_ROW_H

#include "text.h"

#define PUNCTUATION " ,\t;|\"'"

enum { DRAWN = 0, MOST_CELLS = TAC_MAX_SIDE + 1, NAME_SIZE = 40 };

struct row {
    int margin, count; /* the empty cells at the start, and those from there to the last filled */
    bool is_drawn;
    char cells[MOST_CELLS][NAME_SIZE]; /* from the margin on */
};

/* What parts the line's cells, or DRAWN if each character is one. */
char find_separator(const char *line);
void split_row(const char *line, char separator, struct row *row);

/* Spells a cell as a legend does: with no quotes, _ for a space, and 7 for 7.0 or 07. */
void spell_name(const char *start, const char *end, char name[NAME_SIZE]);

/* A word has two letters in a row: a single one could be a tile. */
bool holds_word(const char *text);

/* The cell as a row's or a column's number, where A is 1; or -1. */
int label_number(const char *name);

static inline bool is_number(const char *name) {
    name += *name == '-';
    return *name && is_made_of(name, "0123456789");
}

#endif
