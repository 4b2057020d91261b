/* A file's bytes as numbered lines, however the editor or spreadsheet encoded them. */
#ifndef TAC_SUPPORT_MAPS_TEXT_H
#define TAC_SUPPORT_MAPS_TEXT_H

#include "maps.h"

/* A copy of this struct reads ahead without moving the original. */
struct text {
    const char *name;
    struct map_error *error;
    char *memory, *copy;
    const char *next;
    int line;      /* the one last returned, from 1 */
    size_t indent; /* the spaces trimmed from its start */
};

/* The caller frees *bytes. */
bool read_whole_file(const char *name, char **bytes, size_t *size, struct map_error *error);

/* Takes UTF-16, or any encoding that extends ASCII. Close the text even if this fails. */
bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error);
void text_close(struct text *text);

/* The next line that is not blank, trimmed of spaces, or null. LF, CRLF and CR all end a line.
 * The caller may change it, and the next call overwrites it. */
char *text_line(struct text *text);

/* Fills in the error for the current line, and returns false. */
bool text_fail(const struct text *text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Reads a whole word as an integer in [low, high]. */
bool parse_integer(const char *word, long low, long high, int *value);

static inline bool is_ascii(char character) { return (unsigned char)character < 0x80; }

/* A word has two letters or more: a single one could be a tile. */
bool starts_with_word(const char *text);
bool holds_word(const char *text);

#endif
