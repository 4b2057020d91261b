/* A grid of costs: a .costs file, or what a spreadsheet saves. */
#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Room for a title, a margin of empty columns, and one cell too many. */
enum { MOST_CELLS = TAC_MAX_SIDE + 64 };

struct row {
    char *cells[MOST_CELLS];
    int first, count; /* the filled cells start at `first` and end `count` later */
};

struct grid_reader {
    struct text *text;
    struct map *map;
    struct row row;
    int stated_width, stated_height; /* 0 without a header */
    int margin, first_line;
    int doubtful_line, doubtful_count; /* a title that had numbers in it */
    size_t room;
};

static char *trim_cell(char *start, char *end) {
    while (start < end && strchr(" \t\"'", *start)) start++;
    while (end > start && strchr(" \t\"'", end[-1])) end--;
    *end = '\0';
    return start;
}

/* The strongest separator outside quotes, so that a decimal comma never splits a cell. */
static char find_separator(const char *line) {
    static const char by_strength[] = " ,\t;|";
    const char *strongest = by_strength;
    for (bool quoted = false; *line; line++) {
        quoted ^= *line == '"';
        const char *found = quoted ? NULL : strchr(by_strength, *line);
        /* Tabs after commas only line the columns up. */
        if (*line == '\t' && *strongest == ',' && line[-1] == ',') continue;
        if (found && found > strongest) strongest = found;
    }
    return *strongest;
}

static void split_row(char *line, struct row *row) {
    const char separator = find_separator(line);
    int count = 0;
    row->first = row->count = 0;
    for (bool more = true; more && count < MOST_CELLS;) {
        char *end = line;
        for (bool quoted = false; *end && (quoted || *end != separator); end++)
            quoted ^= *end == '"';
        more = *end;
        char *cell = trim_cell(line, end);
        line = end + more;
        if (!*cell && separator == ' ') continue;
        if (*cell && !row->count) row->first = count;
        if (*cell) row->count = count - row->first + 1;
        row->cells[count++] = cell;
    }
}

static bool looks_like_number(const char *cell) {
    return isdigit((unsigned char)cell[*cell == '-' || *cell == '+']) &&
           !cell[strspn(cell, "+-0123456789.,eE")];
}

static bool read_cost(const struct grid_reader *reader, int column, uint8_t *cost) {
    const char *cell = reader->row.cells[column];
    if (!*cell)
        return text_fail(reader->text, "column %d is empty: write a cost, or -1 for a blocked tile",
                         column + 1);
    char *rest;
    const long value = strtol(cell, &rest, 10);
    if (!looks_like_number(cell) || (*rest && *rest != '.' && *rest != ','))
        return text_fail(
            reader->text,
            "column %d: '%.20s' is not a cost: write 0 to 254, or -1 for a blocked tile",
            column + 1, cell);
    if (*rest && rest[1 + strspn(rest + 1, "0")])
        return text_fail(reader->text, "column %d: '%.20s' is not a whole number", column + 1,
                         cell);
    if (strlen(rest) == 4 && value)
        return text_fail(
            reader->text,
            "column %d: '%.20s' could be %ld or %ld000: write it without the separator", column + 1,
            cell, value, value);
    if (value < -1 || value >= TAC_BLOCKED)
        return text_fail(
            reader->text,
            "column %d: %.20s is out of range: write 0 to 254, or -1 for a blocked tile",
            column + 1, cell);
    *cost = value < 0 ? TAC_BLOCKED : (uint8_t)value;
    return true;
}

static bool add_row(struct grid_reader *reader) {
    struct map *map = reader->map;
    const struct row *row = &reader->row;
    if (!map->height) {
        map->width = reader->stated_width ? reader->stated_width : row->count;
        reader->margin = row->first, reader->first_line = reader->text->line;
        if (reader->doubtful_count == map->width && reader->doubtful_line) {
            reader->text->line = reader->doubtful_line;
            return text_fail(reader->text, "this could be a title or a row with a mistake in it: "
                                           "remove the title, or write a number in every cell");
        }
    }
    if (map->width > TAC_MAX_SIDE || map->height == TAC_MAX_SIDE)
        return text_fail(reader->text, "a map has at most %d rows and columns", TAC_MAX_SIDE);
    if (row->count != map->width)
        return text_fail(reader->text, "%d %s here, but %s has %d", row->count,
                         row->count == 1 ? "cell" : "cells",
                         reader->stated_width ? "the header" : "the first row", map->width);
    if (row->first != reader->margin)
        return text_fail(reader->text,
                         "the row starts in column %d, but the first row in column %d",
                         row->first + 1, reader->margin + 1);
    const size_t used = (size_t)map->height * (size_t)map->width;
    if (used + (size_t)map->width > reader->room) {
        uint8_t *grown = realloc(map->costs, reader->room = 2 * (used + (size_t)map->width));
        if (!grown) return text_fail(reader->text, "out of memory");
        map->costs = grown;
    }
    for (int x = 0; x < map->width; x++)
        if (!read_cost(reader, row->first + x, &map->costs[used + (size_t)x])) return false;
    map->height++;
    return true;
}

/* "square 15 10", also as a spreadsheet saves it: in one cell or in three. */
static bool read_header(struct grid_reader *reader, bool *is_header) {
    char **cells = reader->row.cells + reader->row.first, *words[3] = {cells[0], NULL, NULL},
         *rest = NULL;
    if (reader->row.count == 3) words[1] = cells[1], words[2] = cells[2];
    for (int i = 0; reader->row.count == 1 && i < 3; i++)
        words[i] = strtok_r(i ? NULL : cells[0], i < 2 ? " " : "", &rest);
    const tac_topology topology =
        words[2] && looks_like_number(words[1]) && looks_like_number(words[2])
            ? topology_named(words[0])
            : -1;
    if (topology < 0 && words[2] && looks_like_number(words[2]) &&
        strncmp(words[0], "hex", 3) == 0 && looks_like_number(words[1]))
        return text_fail(
            reader->text,
            "'%.20s' is no layout: write hex-odd-q, hex-even-q, hex-odd-r or hex-even-r", words[0]);
    if (!(*is_header = topology >= 0))
        return true; /* NOLINT(bugprone-assignment-in-if-condition) */
    reader->map->topology = topology;
    return (parse_integer(words[1], 1, TAC_MAX_SIDE, &reader->stated_width) &&
            parse_integer(words[2], 1, TAC_MAX_SIDE, &reader->stated_height)) ||
           text_fail(reader->text, "the width and height must be from 1 to %d", TAC_MAX_SIDE);
}

static bool read_line(struct grid_reader *reader, char *line) {
    const struct row *row = &reader->row;
    split_row(line, &reader->row);
    int numbers = 0, filled = 0;
    for (int i = row->first; i < row->first + row->count; i++)
        numbers += looks_like_number(row->cells[i]), filled += *row->cells[i] != '\0';
    if (!filled) return true;
    if (reader->map->height || numbers == filled || reader->stated_width) return add_row(reader);
    bool is_header = false;
    if (!read_header(reader, &is_header)) return false;
    if (is_header) reader->doubtful_line = 0;
    else if (numbers || row->count == 1)
        reader->doubtful_line = reader->text->line, reader->doubtful_count = row->count;
    return true;
}

/* Whether costs count up from 0 or 1, as the labels of rows or columns do. */
static bool counts_up(const uint8_t *costs, ptrdiff_t step, int count) {
    for (int i = 1; i < count; i++)
        if (costs[i * step] != costs[0] + i) return false;
    return count >= 4 && costs[0] <= 1;
}

static bool check_grid(const struct grid_reader *reader) {
    const struct map *map = reader->map;
    if (!map->height && reader->doubtful_count > 1) {
        reader->text->line = reader->doubtful_line;
        return text_fail(reader->text, "no row holds only numbers: remove any column of labels");
    }
    if (!map->height) return text_fail(reader->text, "no rows of costs found");
    if (reader->stated_height)
        return map->height == reader->stated_height ||
               text_fail(reader->text, "%d rows, but the header has %d", map->height,
                         reader->stated_height);
    const bool across = map->height > 1 && counts_up(map->costs, 1, map->width),
               down = map->width > 1 && counts_up(map->costs, map->width, map->height);
    reader->text->line = reader->first_line;
    return (!across && !down) || text_fail(reader->text,
                                           "the first %s counts up like labels: remove it, or keep "
                                           "it as costs with a first line 'square %d %d'",
                                           across ? "row" : "column", map->width, map->height);
}

bool parse_cost_grid(struct text *text, char *line, struct map *map) {
    struct grid_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return text_fail(text, "out of memory");
    reader->text = text, reader->map = map;
    while (line && read_line(reader, line)) line = text_line(text);
    const bool read = !line && check_grid(reader);
    free(reader);
    return read;
}
