/* A drawing: # is blocked and . costs 1. Its tiles touch, or have one cell each. */
#include "grid.h"
#include "readers.h"

#include <string.h>

struct drawing {
    struct grid grid;
    size_t width; /* of the first line that is mostly tiles */
    bool is_spread;
    size_t margin;
};

static size_t count_among(const char *line, const char *wanted) {
    size_t count = 0;
    for (; *line; line++) count += strchr(wanted, *line) != NULL;
    return count;
}

/* The characters that are no separators. UTF-8 goes on with a character in bytes 10xxxxxx. */
static size_t count_signs(const char *line) {
    size_t count = 0;
    for (; *line; line++) count += !strchr(PUNCTUATION, *line) && (*line & 0xC0) != 0x80;
    return count;
}

static size_t longest_run_of_tiles(const char *line) {
    size_t longest = 0;
    for (size_t run = 0; *line; line++) {
        if (!strchr(PUNCTUATION, *line)) run = strchr("#.", *line) ? run + 1 : 0;
        if (run > longest) longest = run;
    }
    return longest;
}

/* With the @ of other formats, so that those are refused for the right reason. */
static bool is_mostly_tiles(const char *line) {
    const size_t tiles = count_among(line, "#.@");
    return tiles && 2 * tiles >= count_signs(line);
}

/* Moves the text on to that line. */
static const char *find_tiles(struct text *text) {
    const char *line = text_line(text);
    while (line && !is_mostly_tiles(line)) line = text_line(text);
    return line;
}

bool holds_drawing(struct text text) { return find_tiles(&text); }

/* A lone # inside a row is a tile, so a remark has a space on both sides of its mark. */
static char *cut_spaced_remark(char *line) {
    for (char *mark = line; *mark; mark++) {
        const bool starts = mark == line || strchr(" \t", mark[-1]);
        const size_t length = *mark == '#' ? 1 : mark[0] == '/' && mark[1] == '/' ? 2 : 0;
        if (!starts || !length || mark[length] != ' ') continue;
        char *words = mark + length + 1;
        if (!starts_with_word(words)) continue;
        if (strchr(words, '#')) return NULL;
        *mark = '\0';
        return words;
    }
    return NULL;
}

static bool refuse_tile(const struct drawing *drawing, size_t x, const char *tile, int length) {
    return text_fail(drawing->grid.text,
                     "column %zu: '%.*s' is neither # for a blocked tile nor . for an open one%s",
                     x + 1, length, tile, drawing->grid.map->height ? "" : TITLE_ADVICE);
}

static bool add_row(struct drawing *drawing, char *line) {
    struct grid *grid = &drawing->grid;
    const struct row *row = &grid->row;
    const bool is_first = !grid->map->height;
    const size_t length = strlen(line), lead = strspn(line, PUNCTUATION);
    if (is_first)
        drawing->is_spread = strpbrk(line, SEPARATORS) && strcspn(line + lead, PUNCTUATION) == 1;
    size_t width = length - lead;
    if (drawing->is_spread) {
        split_row(line, &grid->row);
        width = row->overflows ? MOST_CELLS : (size_t)row->count;
        for (int x = 0; x < row->count; x++) {
            const char *cell = row->cells[row->first + x];
            if (strspn(cell, "#.") > 1)
                return text_fail(
                    grid->text,
                    "tiles touch here, but not in the first row: write . for an open tile");
            if (strcmp(cell, "#") != 0 && strcmp(cell, ".") != 0)
                return refuse_tile(drawing, (size_t)x, cell, 20);
        }
    } else {
        while (strchr(PUNCTUATION, line[lead + width - 1])) width--;
        const size_t known = strspn(line + lead, "#.");
        if (known < width) return refuse_tile(drawing, known, line + lead + known, 1);
    }
    /* Rows of hexes are often drawn staggered. */
    const size_t margin = lead + (grid->header.topology >= TAC_HEX_ODD_R ? 0 : grid->text->indent);
    if (is_first) drawing->margin = margin;
    if (margin != drawing->margin)
        return text_fail(
            grid->text,
            "this row starts in another column than the first: fill the gap with # or .");
    uint8_t *costs = grid_add_row(grid, width);
    for (size_t x = 0; costs && x < width; x++) {
        const char *tile =
            drawing->is_spread ? row->cells[(size_t)row->first + x] : line + lead + x;
        costs[x] = *tile == '#' ? TAC_BLOCKED : 1;
    }
    return costs;
}

/* A line as wide as the drawing may be a row of other tiles, unless it reads as a phrase. */
static bool could_be_row(const struct drawing *drawing, const char *line) {
    enum { LONGEST_IN_TITLE = 3 }; /* an ellipsis, or the ### of a heading */
    const size_t run = longest_run_of_tiles(line);
    if (is_mostly_tiles(line) || run > LONGEST_IN_TITLE || run >= drawing->width) return true;
    return count_signs(line) == drawing->width && !(holds_word(line) && strchr(line, ' '));
}

static bool read_line(struct drawing *drawing, char *line) {
    struct grid *grid = &drawing->grid;
    const char *remark = cut_spaced_remark(line);
    if (remark) grid_pass_over(grid, remark);
    if (!count_signs(line)) return true;
    if (grid->map->height || grid->header.height) return add_row(drawing, line);
    if (!header_read(grid->text, line, &grid->header)) return false;
    if (grid->header.line == grid->text->line) return true;
    if (could_be_row(drawing, line)) return add_row(drawing, line);
    grid_pass_over(grid, line);
    return true;
}

bool parse_drawing(struct text *text, struct map *map, struct map_notes *notes) {
    struct text ahead = *text;
    struct drawing drawing = {.grid = {.text = text, .map = map, .notes = notes},
                              .width = count_signs(find_tiles(&ahead))};
    for (char *line = text_line(text); line; line = text_line(text))
        if (!read_line(&drawing, line)) return false;
    return (map->height || text_fail(text, "no rows of tiles found")) &&
           header_apply(text, &drawing.grid.header, map);
}
