#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The largest grid, at eight characters a tile. */
#define LARGEST_FILE ((size_t)8 * TAC_MAX_SIDE * TAC_MAX_SIDE)
static const char too_large[] = "the file is too large: it must be under 512 MiB";

static bool is_printable(char character) { return character >= ' ' && character <= '~'; }

bool text_fail(const struct text *text, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format,
              arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    /* What is quoted from a file may hold control codes, or half a character. */
    for (char *at = cause; *at; at++)
        if (!is_printable(*at)) *at = '?';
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
    struct stat status;
    const char *problem =
        stat(name, &status) == 0 && status.st_size >= (off_t)LARGEST_FILE ? too_large : NULL;
    for (size_t room = 1 << 16; !problem && !feof(file); room *= 2) {
        char *grown = room <= LARGEST_FILE ? realloc(*bytes, room) : NULL;
        if (grown) *bytes = grown, *size += fread(grown + *size, 1, room - *size, file);
        problem = !grown         ? (room > LARGEST_FILE ? too_large : "out of memory")
                  : ferror(file) ? strerror(errno)
                                 : NULL;
    }
    fclose(file);
    if (problem) free(*bytes), *bytes = NULL;
    return !problem || text_fail(&text, "%s", problem);
}

/* Word processors and spreadsheets put these in place of a hyphen or a space. */
static const struct {
    const char *bytes;
    char ascii;
} look_alikes[] = {{u8"\u2212", '-'}, {u8"\u2013", '-'}, {u8"\u00A0", ' '}, {u8"\u202F", ' '},
                   {u8"\u200B", ' '}, {u8"\uFEFF", ' '}, {"\x1A", ' '}};

/* `out` may be `in`, since the text never grows. */
static void replace_look_alikes(char *out, const char *in, const char *end) {
    for (bool after_ascii = true; in < end; out++) {
        size_t taken = 1;
        char character = *in;
        /* The no-break space of the Windows code pages. */
        if (after_ascii && character == '\xA0') character = ' ';
        for (size_t i = 0; !is_printable(character) && i < sizeof look_alikes / sizeof *look_alikes;
             i++) {
            const size_t length = strlen(look_alikes[i].bytes);
            if (length > (size_t)(end - in) || memcmp(in, look_alikes[i].bytes, length) != 0)
                continue;
            character = look_alikes[i].ascii;
            taken = length;
        }
        after_ascii = is_ascii(character);
        *out = character;
        in += taken;
    }
    *out = '\0';
}

/* iconv's name for UTF-16 that starts with a byte order mark or an ASCII character, or null. */
static const char *utf16_name(const char *bytes, size_t size) {
    if (size < 2) return NULL;
    if (memcmp(bytes, "\xFF\xFE", 2) == 0 || (bytes[0] && !bytes[1])) return "UTF-16LE";
    if (memcmp(bytes, "\xFE\xFF", 2) == 0 || (!bytes[0] && bytes[1])) return "UTF-16BE";
    return NULL;
}

/* Converts into `memory`, and sets *size to the length there. */
static bool convert_to_utf8(struct text *text, const char *encoding, const char *bytes,
                            size_t *size, size_t room) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return text_fail(text, "this system's iconv lacks %s: save the file as UTF-8", encoding);
    /* iconv only reads its input, but does not declare it const. */
    union {
        const char *given;
        char *passed;
    } in = {bytes};
    char *out = text->memory;
    const bool whole = iconv(converter, &in.passed, size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *size = (size_t)(out - text->memory);
    return whole || text_fail(text, "this is neither UTF-8 nor whole UTF-16 text");
}

bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error) {
    const char *utf16 = utf16_name(bytes, size);
    const size_t room = (utf16 ? size / 2 * 3 : size) + 1;
    *text =
        (struct text){.name = name, .error = error, .memory = malloc(room), .copy = malloc(room)};
    if (!text->memory || !text->copy) return text_fail(text, "out of memory");
    if (size >= 4 && (memcmp(bytes, "PK\3\4", 4) == 0 || memcmp(bytes, "\xD0\xCF\x11\xE0", 4) == 0))
        return text_fail(text, "this is a workbook or an archive: save the sheet as CSV");
    if (utf16 && !convert_to_utf8(text, utf16, bytes, &size, room)) return false;
    if (utf16) bytes = text->memory;
    if (memchr(bytes, 0, size))
        return text_fail(text, "this is not a text file in UTF-8 or UTF-16");
    const size_t mark = size >= 3 && memcmp(bytes, u8"\uFEFF", 3) == 0 ? 3 : 0;
    replace_look_alikes(text->memory, bytes + mark, bytes + size);
    text->next = text->memory;
    return true;
}

void text_close(struct text *text) {
    free(text->memory);
    free(text->copy);
}

char *text_line(struct text *text) {
    while (*text->next) {
        const char *line = text->next, *end = line + strcspn(line, "\r\n");
        text->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        text->line++;
        if (line + strspn(line, " \t") == end) continue;
        text->indent = strspn(line, " ");
        line += text->indent;
        while (end[-1] == ' ') end--;
        memcpy(text->copy, line, (size_t)(end - line));
        text->copy[end - line] = '\0';
        return text->copy;
    }
    return NULL;
}

/* Anything outside ASCII may be a letter of another alphabet. */
static bool is_letter(char character) {
    return isalpha((unsigned char)character) || !is_ascii(character);
}

bool starts_with_word(const char *text) { return is_letter(text[0]) && is_letter(text[1]); }

bool holds_word(const char *text) {
    for (; *text; text++)
        if (starts_with_word(text)) return true;
    return false;
}

bool parse_integer(const char *word, long low, long high, int *value) {
    if (!word) return false;
    char *end;
    const long number = strtol(word, &end, 10);
    *value = (int)number;
    return end != word && !*end && number >= low && number <= high;
}
