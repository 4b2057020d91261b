#include "text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The largest grid, at eight characters a tile. */
#define LARGEST_FILE ((size_t)8 * TAC_MAX_SIDE * TAC_MAX_SIDE)

bool text_fail(const struct text *text, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format,
              arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    if (text->line)
        snprintf(text->error->text, sizeof text->error->text, "%.240s:%d: %s", text->name,
                 text->line, cause);
    else snprintf(text->error->text, sizeof text->error->text, "%.240s: %s", text->name, cause);
    return false;
}

bool read_whole_file(const char *name, char **bytes, size_t *size, struct map_error *error) {
    const struct text text = {.name = name, .error = error};
    FILE *file = fopen(name, "rb");
    if (!file) return text_fail(&text, "%s", strerror(errno));
    *bytes = NULL, *size = 0;
    const char *problem = NULL;
    for (size_t room = 1 << 16; !problem && !feof(file); room *= 2) {
        char *grown = room <= LARGEST_FILE ? realloc(*bytes, room) : NULL;
        if (grown) *bytes = grown, *size += fread(grown + *size, 1, room - *size, file);
        problem = !grown ? "the file is too large" : ferror(file) ? strerror(errno) : NULL;
    }
    fclose(file);
    if (problem) free(*bytes), *bytes = NULL;
    return !problem || text_fail(&text, "%s", problem);
}

/* A grid needs only ASCII, so look-alikes become that and everything else a question mark. */
static char to_ascii(unsigned code) {
    if (code == 0x2212 || code == 0x2013) return '-';
    if (code == 0xA0 || code == 0x202F || code == 0xFEFF || code == 0x200B || code == 0x1A)
        return ' ';
    return (char)(code < 0x80 ? code : '?');
}

static unsigned next_utf8(const unsigned char *bytes, size_t size, size_t *at) {
    unsigned code = bytes[(*at)++];
    const int more = code >= 0xF0 ? 0 : code >= 0xE0 ? 2 : code >= 0xC2 ? 1 : 0;
    if (!more || *at + (size_t)more > size || (bytes[*at] & 0xC0) != 0x80 ||
        (bytes[*at + (size_t)more - 1] & 0xC0) != 0x80)
        return code;
    code &= 0x3FU >> more;
    for (int i = 0; i < more; i++) code = code << 6 | (bytes[(*at)++] & 0x3F);
    return code;
}

bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error) {
    *text = (struct text){.name = name, .error = error, .memory = malloc(size + 1)};
    if (!text->memory) return text_fail(text, "out of memory");
    const unsigned char *raw = (const unsigned char *)bytes;
    const bool little = size >= 2 && ((raw[0] == 0xFF && raw[1] == 0xFE) || (raw[0] && !raw[1]));
    const bool big = size >= 2 && ((raw[0] == 0xFE && raw[1] == 0xFF) || (!raw[0] && raw[1]));
    if (size >= 4 && (memcmp(raw, "PK\3\4", 4) == 0 || memcmp(raw, "\xD0\xCF\x11\xE0", 4) == 0))
        return text_fail(text, "this is a workbook or an archive: save the sheet as CSV");
    if ((little || big) && size % 2)
        return text_fail(text, "this is neither UTF-8 nor whole UTF-16 text");
    char *out = text->next = text->memory;
    for (size_t at = 0; at < size;) {
        unsigned code;
        if (little || big) code = raw[at + big] | (unsigned)raw[at + little] << 8, at += 2;
        else code = next_utf8(raw, size, &at);
        if (!code) return text_fail(text, "this is not a text file");
        *out++ = to_ascii(code);
    }
    *out = '\0';
    return true;
}

char *text_line(struct text *text) {
    while (*text->next) {
        char *line = text->next, *end = line + strcspn(line, "\r\n");
        text->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        text->line++;
        while (end > line && end[-1] == ' ') end--;
        *end = '\0';
        if (line[strspn(line, " \t")]) return line + strspn(line, " ");
    }
    return NULL;
}

bool parse_integer(const char *word, long low, long high, int *value) {
    if (!word) return false;
    char *end;
    const long number = strtol(word, &end, 10);
    *value = (int)number;
    return end != word && !*end && number >= low && number <= high;
}
