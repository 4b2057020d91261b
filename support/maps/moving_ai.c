/* Moving AI's maps and scenarios. */
#include "readers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Warehouse maps mark stations and shelf fronts on the floor with E and S. */
#define OPEN_TILES ".GSE"
#define BLOCKED_TILES "@OTW"

static bool read_moving_ai_header(struct text *text, struct map *map) {
    for (char *line = text_line(text), *rest = NULL; line; line = text_line(text)) {
        const char *key = strtok_r(line, " \t", &rest), *value = strtok_r(NULL, " \t", &rest);
        if (strcasecmp(key, "map") == 0)
            return (map->width && map->height) ||
                   text_fail(text, "the width or the height is missing");
        int *side = strcasecmp(key, "width") == 0    ? &map->width
                    : strcasecmp(key, "height") == 0 ? &map->height
                                                     : NULL;
        if (!side) return text_fail(text, "expected 'width', 'height' or 'map', not '%.20s'", key);
        if (!parse_integer(value, 1, TAC_MAX_SIDE, side))
            return text_fail(text, "the %s must be from 1 to %d", key, TAC_MAX_SIDE);
    }
    return text_fail(text, "the file ends before its 'map' line");
}

static bool is_type_line(const char *line) {
    return line && strncasecmp(line, "type", 4) == 0 &&
           strncasecmp(line + 4 + strspn(line + 4, " \t"), "octile", 6) == 0;
}

bool starts_as_moving_ai(struct text text) { return is_type_line(text_line(&text)); }

bool holds_moving_ai_header(struct text text) {
    bool sized = false;
    for (const char *line = text_line(&text); line; line = text_line(&text)) {
        if (sized && strcasecmp(line, "map") == 0) return true;
        sized = strncasecmp(line, "width", 5) == 0 || strncasecmp(line, "height", 6) == 0;
    }
    return false;
}

bool parse_moving_ai(struct text *text, struct map *map) {
    if (!is_type_line(text_line(text)))
        return text_fail(text, "a Moving AI map starts with the line 'type octile'");
    if (!read_moving_ai_header(text, map)) return false;
    map->costs = malloc((size_t)map->width *
                        (size_t)map->height); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    if (!map->costs) return text_fail(text, "out of memory");
    for (int y = 0; y < map->height; y++) {
        const char *line = text_line(text);
        if (!line) return text_fail(text, "%d rows, but the header has %d", y, map->height);
        size_t length = strlen(line);
        while (line[length - 1] == '\t') length--;
        const size_t known = strspn(line, OPEN_TILES BLOCKED_TILES);
        if (known < length)
            return text_fail(text,
                             "column %zu: '%c' is none of the open tiles " OPEN_TILES
                             " or the blocked " BLOCKED_TILES,
                             known + 1, line[known]);
        if (length != (size_t)map->width)
            return text_fail(text, "%zu tiles here, but the header has %d", length, map->width);
        for (int x = 0; x < map->width; x++)
            map->costs[y * map->width + x] = strchr(OPEN_TILES, line[x]) ? 1 : TAC_BLOCKED;
    }
    return !text_line(text) || text_fail(text, "more rows than the header's %d", map->height);
}

/* Bucket, map name, width, height, start, goal, length. The name may hold spaces. */
static bool read_scenario(const struct text *text, char *line, struct scenario *row) {
    char *words[7] = {NULL}, *rest = NULL, *end = NULL;
    int count = 0;
    for (char *word = strtok_r(line, " \t", &rest); word;
         word = strtok_r(NULL, " \t", &rest), count++) {
        memmove(words, words + 1, 6 * sizeof *words);
        words[6] = word;
    }
    if (count < 9) return text_fail(text, "%d fields, but a row has 9", count);
    int *numbers[] = {&row->width,  &row->height, &row->from.x,
                      &row->from.y, &row->to.x,   &row->to.y};
    for (int i = 0; i < 6; i++)
        if (!parse_integer(words[i], 0, TAC_MAX_SIDE, numbers[i]))
            return text_fail(text, "'%.20s' is not a size or a coordinate", words[i]);
    row->line = text->line, row->length = strtod(words[6], &end);
    return (!*end && row->length >= 0) || text_fail(text, "'%.20s' is not a length", words[6]);
}

bool scenarios_parse(const char *name, const char *bytes, size_t size, struct scenarios *scenarios,
                     struct map_error *error) {
    enum { SHORTEST_ROW = 17 };
    *scenarios = (struct scenarios){calloc(size / SHORTEST_ROW + 1, sizeof(struct scenario)), 0};
    struct text text;
    bool read = text_open(&text, name, bytes, size, error) &&
                (scenarios->rows || text_fail(&text, "out of memory"));
    char *line = read ? text_line(&text) : NULL;
    read = read && ((line && strncasecmp(line, "version", 7) == 0) ||
                    text_fail(&text, "a scenario file starts with 'version'"));
    for (line = read ? text_line(&text) : NULL; line && read; line = text_line(&text))
        read = read_scenario(&text, line, &scenarios->rows[scenarios->count++]);
    text_close(&text);
    if (!read) free(scenarios->rows), *scenarios = (struct scenarios){NULL, 0};
    return read;
}

bool scenarios_load(const char *name, struct scenarios *scenarios, struct map_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    const bool read = read_whole_file(name, &bytes, &size, error) &&
                      scenarios_parse(name, bytes, size, scenarios, error);
    free(bytes);
    return read;
}

bool scenarios_fit(const char *name, const struct scenarios *scenarios, const struct map *map,
                   struct map_error *error) {
    for (int i = 0; i < scenarios->count; i++) {
        const struct scenario *row = &scenarios->rows[i];
        if (row->width != map->width || row->height != map->height)
            return text_fail(&(struct text){.name = name, .error = error, .line = row->line},
                             "this is for a map of %d x %d, but the map is %d x %d", row->width,
                             row->height, map->width, map->height);
    }
    return true;
}
