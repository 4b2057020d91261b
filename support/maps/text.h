/* A file's bytes as numbered lines. */
#ifndef TAC_SUPPORT_MAPS_TEXT_H
#define TAC_SUPPORT_MAPS_TEXT_H

#include "maps.h"

#include <regex.h>
#include <string.h>

struct text {
    const char *name;
    struct map_error *error;
    char *memory;
    struct line {
        char *text; /* with no spaces at its start, and no white space at its end */
        int number, indent;
    } * lines; /* those that are not blank */
    int count;
    int line; /* the number of the one that an error is about, or 0 */
};

#define EACH_LINE(each, text)                                                               \
    for (const struct line *(each) = (text)->lines; (each) < (text)->lines + (text)->count; \
         (each)++)

/* The caller frees *bytes, even if this fails. */
bool read_whole_file(const char *name, char **bytes, size_t *size, struct map_error *error);

/* Takes UTF-16 with its mark, or any encoding that extends ASCII. Close it even if this fails. */
bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error);
void text_close(struct text *text);

/* Fills in the error, and returns false. */
bool text_fail(const struct text *text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* An extended regular expression that ignores case. It is compiled on first use, without a lock. */
struct pattern {
    const char *source;
    bool is_compiled;
    regex_t compiled;
};

bool matches(struct pattern *pattern, const char *text);

/* Reads a whole word as an integer in [low, high]. */
bool parse_integer(const char *word, long low, long high, int *value);

/* The bytes in the UTF-8 character that starts here, or 1 if none does. */
size_t character_size(const char *text);

static inline bool is_made_of(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

#endif
