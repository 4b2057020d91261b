/* A file's bytes as numbered lines, however the editor or spreadsheet encoded them. */
#ifndef TAC_SUPPORT_MAPS_TEXT_H
#define TAC_SUPPORT_MAPS_TEXT_H

#include "maps.h"

struct text {
    const char *name;
    struct map_error *error;
    char *memory, *next;
    int line; /* the one last returned, from 1 */
};

/* The caller frees *bytes. */
bool read_whole_file(const char *name, char **bytes, size_t *size, struct map_error *error);

/* Takes UTF-8 or UTF-16, with a byte order mark or without. Free `memory` afterwards. */
bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error);

/* The next line that is not blank, trimmed of spaces, or null. LF, CRLF and CR all end a line. */
char *text_line(struct text *text);

/* Fills in the error for the current line, and returns false. */
bool text_fail(const struct text *text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Reads a whole word as an integer in [low, high]. */
bool parse_integer(const char *word, long low, long high, int *value);

/* Reads the rest of the text, from `line` on, as a grid of costs. */
bool parse_cost_grid(struct text *text, char *line, struct map *map);

#endif
