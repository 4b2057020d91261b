/* Choosing a reader. */
#include "readers.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A title may start with a bracket too, but then the file does not end with one. */
static const char *markup_name(const char *whole) {
    const char *start = whole + strspn(whole, " \t\r\n"), *end = start + strlen(start);
    if (start == end) return NULL;
    while (end - 1 > start && strchr(" \t\r\n,;", end[-1])) end--;
    if (*start == '<' &&
        (end[-1] == '>' || starts_with(start, "<?xml") || starts_with(start, "<map ")))
        return "XML";
    if (*start != '{' && *start != '[') return NULL;
    const char second = start[1 + strspn(start + 1, " \t\r\n")];
    return strchr("}]", end[-1]) || (second && strchr("\"[{", second)) ? "JSON" : NULL;
}

static bool parse_text(struct text *text, struct map *map, struct map_notes *notes) {
    const char *markup = markup_name(text->next);
    if (markup) {
        text_line(text);
        return text_fail(text, "this is %s, which is not read: export the tiles' costs as CSV",
                         markup);
    }
    if (starts_as_moving_ai(*text)) return parse_moving_ai(text, map);
    const int width = cost_grid_width(*text);
    if (!width && holds_moving_ai_header(*text)) return parse_moving_ai(text, map);
    if (!width && holds_drawing(*text)) return parse_drawing(text, map, notes);
    return parse_cost_grid(text, width, map, notes);
}

bool map_parse(const char *name, const char *bytes, size_t size, struct map *map,
               struct map_notes *notes, struct map_error *error) {
    *map = (struct map){.topology = TAC_SQUARE4};
    *notes = (struct map_notes){0};
    struct text text;
    const bool read = text_open(&text, name, bytes, size, error) && parse_text(&text, map, notes);
    text_close(&text);
    if (!read) free(map->costs), map->costs = NULL;
    return read;
}

bool map_load_with_notes(const char *name, struct map *map, struct map_notes *notes,
                         struct map_error *error) {
    *notes = (struct map_notes){0};
    if (names_generated_map(name)) return generate_map(name, map, error);
    char *bytes = NULL;
    size_t size = 0;
    const bool read = read_whole_file(name, &bytes, &size, error) &&
                      map_parse(name, bytes, size, map, notes, error);
    free(bytes);
    return read;
}

bool map_load(const char *name, struct map *map, struct map_error *error) {
    return map_load_with_notes(name, map, &(struct map_notes){0}, error);
}
