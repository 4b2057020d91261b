/* Moving AI's scenario files. */
#include "text.h"

#include <stdlib.h>
#include <strings.h>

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
    struct text text;
    bool read = text_open(&text, name, bytes, size, error);
    *scenarios = (struct scenarios){calloc((size_t)text.count + 1, sizeof(struct scenario)), 0};
    if (!scenarios->rows) read = text_fail(&text, "out of memory");
    for (int i = 0; read && (!i || i < text.count); i++) {
        text.line = text.count ? text.lines[i].number : 0;
        if (i)
            read = read_scenario(&text, text.lines[i].text, &scenarios->rows[scenarios->count++]);
        else if (!text.count || strncasecmp(text.lines[0].text, "version", 7) != 0)
            read = text_fail(&text, "a scenario file starts with 'version'");
    }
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
