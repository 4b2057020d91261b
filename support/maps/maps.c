/* Choosing a reader, and the Moving AI formats. */
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

tac_topology topology_named(const char *name) {
    static const char *const names[] = {"square4",    "square8",   "hex-odd-q",
                                        "hex-even-q", "hex-odd-r", "hex-even-r"};
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
        if (strcasecmp(name, names[topology]) == 0) return topology;
    return strcasecmp(name, "square") == 0 ? TAC_SQUARE4 : -1;
}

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

static bool parse_moving_ai(struct text *text, struct map *map) {
    if (!read_moving_ai_header(text, map)) return false;
    map->costs = malloc((size_t)map->width *
                        (size_t)map->height); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    if (!map->costs) return text_fail(text, "out of memory");
    for (int y = 0; y < map->height; y++) {
        const char *line = text_line(text);
        if (!line) return text_fail(text, "%d rows, but the header has %d", y, map->height);
        size_t length = strlen(line);
        while (line[length - 1] == '\t') length--;
        if (length != (size_t)map->width)
            return text_fail(text, "%zu tiles here, but the header has %d", length, map->width);
        for (int x = 0; x < map->width; x++) {
            if (!strchr(".GS@OTW", line[x]))
                return text_fail(text, "column %d: '%c' is none of . G S @ O T W", x + 1, line[x]);
            map->costs[y * map->width + x] = strchr(".GS", line[x]) ? 1 : TAC_BLOCKED;
        }
    }
    return !text_line(text) || text_fail(text, "more rows than the header's %d", map->height);
}

bool map_parse(const char *name, const char *bytes, size_t size, struct map *map,
               struct map_error *error) {
    *map = (struct map){.topology = TAC_SQUARE4};
    struct text text;
    bool read = text_open(&text, name, bytes, size, error);
    if (read) {
        char *first = text_line(&text);
        const bool moving_ai = first && strncasecmp(first, "type", 4) == 0 &&
                               strncasecmp(first + 4 + strspn(first + 4, " \t"), "octile", 6) == 0;
        read = moving_ai ? parse_moving_ai(&text, map) : parse_cost_grid(&text, first, map);
    }
    free(text.memory);
    if (!read) free(map->costs), map->costs = NULL;
    return read;
}

/* 70% cost 1, 15% cost 2, 5% cost 3 and 10% blocked. */
static void generate_mixed(struct map *map, tac_random *random) {
    for (int i = 0; i < map->width * map->height; i++) {
        const int percent = tac_random_below(random, 100);
        map->costs[i] = percent < 70 ? 1 : percent < 85 ? 2 : percent < 90 ? 3 : TAC_BLOCKED;
    }
}

/* Depth first, between the tiles of even x and y. Each remembers the way back until it is done. */
static void generate_maze(struct map *map, tac_random *random) {
    static const tac_pos ways[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    enum { START = 6, CAME_BY = 2 };
    const int side = map->width;
    memset(map->costs, TAC_BLOCKED, (size_t)side * (size_t)side);
    map->costs[0] = START;
    for (tac_pos at = {0, 0};;) {
        int choices[4], count = 0;
        for (int way = 0; way < 4; way++) {
            const tac_pos to = {at.x + 2 * ways[way].x, at.y + 2 * ways[way].y};
            if (to.x >= 0 && to.y >= 0 && to.x < side && to.y < side && !map_is_open(map, to))
                choices[count++] = way;
        }
        uint8_t *here = &map->costs[at.y * side + at.x];
        const int came_by = *here, way = count ? choices[tac_random_below(random, count)]
                                               : (came_by - CAME_BY + 2) % 4;
        if (!count) *here = 1;
        if (!count && came_by == START) return;
        map->costs[(at.y + ways[way].y) * side + at.x + ways[way].x] = 1;
        at = (tac_pos){at.x + 2 * ways[way].x, at.y + 2 * ways[way].y};
        if (count) map->costs[at.y * side + at.x] = (uint8_t)(CAME_BY + way);
    }
}

bool map_load(const char *name, struct map *map, struct map_error *error) {
    const bool mixed = strncmp(name, "mixed-", 6) == 0, maze = strncmp(name, "maze-", 5) == 0;
    if ((mixed || maze) && !strpbrk(name, "./")) {
        const struct text text = {.name = name, .error = error};
        int side;
        if (!parse_integer(strchr(name, '-') + 1, 1, TAC_MAX_SIDE, &side))
            return text_fail(&text, "the size must be from 1 to %d", TAC_MAX_SIDE);
        *map = (struct map){side, side, TAC_SQUARE4, malloc((size_t)side * (size_t)side)};
        if (!map->costs) return text_fail(&text, "out of memory");
        (mixed ? generate_mixed : generate_maze)(map, &(tac_random){1});
        return true;
    }
    char *bytes = NULL;
    size_t size = 0;
    const bool read =
        read_whole_file(name, &bytes, &size, error) && map_parse(name, bytes, size, map, error);
    free(bytes);
    return read;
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
    free(text.memory);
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
