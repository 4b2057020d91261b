#include "text.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/stat.h>

/* The largest grid, at eight characters a tile. */
#define LARGEST_FILE ((size_t)8 * TAC_MAX_SIDE * TAC_MAX_SIDE)

size_t character_size(const char *text) {
    const unsigned lead = (unsigned char)*text;
    const size_t size = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < size; i++)
        if ((text[i] & 0xC0) != 0x80) return 1;
    return size;
}

bool text_fail(const struct text *text, const char *format, ...) {
    char *out = text->error->text;
    const int used = text->line ? sprintf(out, "%.240s:%d: ", text->name, text->line)
                                : sprintf(out, "%.240s: ", text->name);
    va_list arguments;
    va_start(arguments, format);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized) */
    vsnprintf(out + used, sizeof text->error->text - (size_t)used, format, arguments);
    va_end(arguments);
    /* What is quoted from a file may hold control codes, or bytes that are not UTF-8. */
    for (char *at = out + used; *at; at += character_size(at))
        if (character_size(at) == 1 && *at != '\n' && (*at < ' ' || *at > '~')) *at = '?';
    return false;
}

bool read_whole_file(const char *name, char **bytes, size_t *size, struct map_error *error) {
    FILE *file = fopen(name, "rb");
    struct stat status;
    int problem = !file || stat(name, &status)            ? errno
                  : status.st_size >= (off_t)LARGEST_FILE ? EFBIG
                                                          : 0;
    *bytes = NULL, *size = 0;
    for (size_t room = 1 << 16; !problem && !feof(file); room *= 2) {
        char *grown = room <= LARGEST_FILE ? realloc(*bytes, room) : NULL;
        if (grown) *bytes = grown, *size += fread(grown + *size, 1, room - *size, file);
        problem = room > LARGEST_FILE ? EFBIG : !grown || ferror(file) ? errno : 0;
    }
    if (file) fclose(file);
    return !problem ||
           text_fail(&(struct text){.name = name, .error = error}, "%s",
                     problem == EFBIG ? "the file must be under 512 MiB" : strerror(problem));
}

/* Word processors and spreadsheets put these in place of a hyphen or a space, or add them. */
static void replace_look_alikes(char *text) {
    static const char *const pairs[][2] = {{u8"\u2212", "-"}, {u8"\u2013", "-"}, {u8"\u00A0", " "},
                                           {"\xA0", " "},     {u8"\u200B", ""},  {u8"\uFEFF", ""},
                                           {u8"\uFE0F", ""},  {"\x1A", ""}};
    char *out = text;
    for (size_t size; *text; text += size) {
        const char *kept = text;
        size_t kept_size = size = character_size(text);
        for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
            if (*text == *pairs[i][0] && strncmp(text, pairs[i][0], strlen(pairs[i][0])) == 0)
                kept = pairs[i][1], kept_size = strlen(kept);
        while (kept_size--) *out++ = *kept++;
    }
    *out = '\0';
}

static bool decode(const char *bytes, size_t size, char *out, size_t room) {
    if (size < 2 || (memcmp(bytes, "\xFF\xFE", 2) != 0 && memcmp(bytes, "\xFE\xFF", 2) != 0))
        return strlen(memcpy(out, bytes, size)) == size;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) return false;
    /* iconv only reads its input, but does not declare it const. */
    char *in = (char *)(uintptr_t)bytes, *end = out; /* NOLINT(performance-no-int-to-ptr) */
    iconv(converter, &in, &size, &end, &room);
    iconv_close(converter);
    return !size && out + strlen(out) == end;
}

bool text_open(struct text *text, const char *name, const char *bytes, size_t size,
               struct map_error *error) {
    const size_t room = size / 2 * 3 + 1;
    size_t most_lines = 1;
    for (size_t i = 0; i < size; i++) most_lines += bytes[i] == '\n' || bytes[i] == '\r';
    *text = (struct text){name, error, calloc(room + 1, 1),
                          .lines = calloc(most_lines, sizeof(struct line))};
    if (!text->memory || !text->lines) return text_fail(text, "out of memory");
    if (!decode(bytes, size, text->memory, room))
        return text_fail(text, "this is not text: save the map or the sheet as CSV in UTF-8");
    replace_look_alikes(text->memory);
    int number = 1;
    for (char *start = text->memory, *next; *start; start = next, number++) {
        char *end = start + strcspn(start, "\r\n");
        next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        while (end > start && strchr(" \t", end[-1])) end--;
        *end = '\0';
        const int indent = (int)strspn(start, " ");
        if (*start) text->lines[text->count++] = (struct line){start + indent, number, indent};
    }
    return true;
}

void text_close(struct text *text) { free(text->memory), free(text->lines); }

bool matches(struct pattern *pattern, const char *text) {
    /* The sources are constants, so only a lack of memory fails. */
    if (!pattern->is_compiled &&
        regcomp(&pattern->compiled, pattern->source, REG_EXTENDED | REG_ICASE | REG_NOSUB))
        abort();
    pattern->is_compiled = true;
    return regexec(&pattern->compiled, text, 0, NULL, 0) == 0;
}

bool parse_integer(const char *word, long low, long high, int *value) {
    char *end;
    const long number = strtol(word, &end, 10);
    *value = (int)number;
    return end != word && !*end && number >= low && number <= high;
}
