/* One rectangle of tiles under any titles: a grid of costs or names, or a drawing. */
#include "header.h"
#include "readers.h"

#include <stdlib.h>

struct grid {
    struct text *text;
    struct legend *legend;
    struct map *map;
    struct header header;
    char separator;
    int margin, staggered_rows;
    int block_rows, blocks; /* the rows since a blank line, and the blocks of two or more */
    const struct line *model, *first, *above; /* the model is the last line of the map's width */
    struct row row;
    int first_row[MOST_CELLS], first_columns[2][MOST_CELLS]; /* as numbers, or -1 */
    bool has_title, has_headings;
};

/* Markdown's fences and the rule in its tables count as blank. A drawing's row never does. */
static bool is_blank(const struct grid *grid, const char *line) {
    if (strncmp(line, "```", 3) == 0) return true;
    if (grid->separator == DRAWN && strlen(line) == (size_t)grid->map->width) return false;
    return is_made_of(line, strstr(line, "-|") ? "|-: " : PUNCTUATION);
}

/* The separator or the width that most lines have. Words may be a title, so they count for less. */
static int commonest(struct grid *grid, bool is_width) {
    int votes[MOST_CELLS + 1] = {0}, winner = 0;
    EACH_LINE(line, grid->text) {
        if (is_blank(grid, line->text) || is_header_or_comment(line->text)) continue;
        if (is_width) split_row(line->text, grid->separator, &grid->row);
        const int choice = is_width ? grid->row.count : find_separator(line->text);
        votes[choice] += holds_word(line->text) || is_made_of(line->text, "=-") ? 1 : 3;
        if (votes[choice] >= votes[winner]) winner = choice, grid->model = line;
    }
    return winner;
}

/* The cells that are numbers, known to the legend, repeated, or in the text of another row. */
static int count_tiles(const struct grid *grid, const char *other_row) {
    int tiles = 0;
    for (int x = 0; x < grid->row.count; x++) {
        const char *cell = grid->row.cells[x];
        tiles += *cell && strcmp(cell, "space") != 0 &&
                 ((!grid->row.is_drawn && is_number(cell)) || legend_knows(grid->legend, cell) ||
                  strstr(other_row, cell) || (x && strcmp(cell, grid->row.cells[x - 1]) == 0));
    }
    return tiles;
}

/* A title is a line that could not be a row, not even one with a mistake in it. */
static bool is_title(struct grid *grid, const char *line) {
    const struct row *row = &grid->row;
    const char *model = grid->model->text, separators[] = {find_separator(line), grid->separator};
    const int width = grid->map->width;
    if (grid->has_title && is_made_of(line, "=-") && !strchr(model, *line)) return true;
    for (int i = separators[0] == DRAWN; i < 2; i++) {
        split_row(line, separators[i], &grid->row);
        if (2 * count_tiles(grid, model) > (row->count < width ? row->count : width)) return false;
    }
    grid->has_headings = row->count > 1 && row->margin + row->count == grid->margin + width;
    if (grid->legend->is_for_numbers) return row->count != width || !count_tiles(grid, "");
    /* Among names or signs, any line that splits as a row does may be one. */
    if (row->count == width)
        return grid->separator == DRAWN && strchr(line, ' ') && !strpbrk(line, "#.");
    return !is_made_of(line, "#.") && (row->count == 1 || grid->separator == DRAWN ||
                                       grid->separator == ' ' || strchr(row->cells[0], '_'));
}

/* What is wrong with the line, other than its cells; or null. */
static const char *find_fault(const struct grid *grid, const struct line *line) {
    static struct pattern remark = {.source = "[ \t,;](# ?|// *)[a-z]{2}[^#]*$"};
    const struct row *row = &grid->row;
    const int width = grid->map->width, height = grid->map->height;
    if (row->count > TAC_MAX_SIDE || height == TAC_MAX_SIDE)
        return "a map has at most 8192 rows and columns";
    if (holds_word(line->text)) {
        const int tiles = count_tiles(grid, height ? "" : grid->model->text);
        /* The legend asks for unknown names, but * would cover a title or a footer. */
        const bool is_inside = grid->separator != DRAWN && height && line != grid->model;
        const bool could_be_names = row->count == width && !grid->legend->is_for_numbers &&
                                    (is_inside || grid->legend->other_cost == NO_COST);
        const bool fits_as_cells = row->count == width && grid->separator != DRAWN;
        if (!could_be_names && (height || row->count == width) &&
            tiles <= (fits_as_cells ? 0 : width / 2))
            return "this is text, not a row: put it above the map, after //";
        if (matches(&remark, line->text)) return "a remark beside the map: put it above, after //";
    }
    return NULL;
}

static int first_cell_end(const struct line *line) {
    return line->indent + (int)strcspn(line->text, PUNCTUATION);
}

static bool add_row(struct grid *grid, const struct line *line) {
    struct map *map = grid->map;
    split_row(line->text, grid->separator, &grid->row);
    const char *fault = find_fault(grid, line);
    if (fault) return text_fail(grid->text, "%s", fault);
    int filled = 0;
    while (filled < grid->row.count && *grid->row.cells[filled]) filled++;
    if (filled < grid->row.count || grid->row.margin != grid->margin)
        return text_fail(grid->text,
                         "column %d is empty in this row or another: fill it, or remove the key, "
                         "labels or other text beside the map",
                         filled < grid->row.count ? grid->row.margin + filled + 1 : 1);
    if (grid->row.count != map->width)
        return text_fail(
            grid->text,
            "%d cells here, but the %s %d: mend the row, or remove any size, label or remark",
            grid->row.count, grid->header.width ? "header has" : "other rows have", map->width);
    if (!grid->first) grid->first = grid->above = line;
    grid->block_rows = line->number == grid->above->number + 1 ? grid->block_rows + 1 : 1;
    /* A single row is no map, so a stray blank line beside one does no harm. */
    if (grid->block_rows == 2 && grid->blocks++ && !grid->header.height) {
        grid->text->line--;
        return text_fail(grid->text, "these rows follow a blank line, so they may be another map "
                                     "or layer: remove the gap, or give the size in a header");
    }
    /* Numbers that are only aligned share a start or an end. */
    grid->staggered_rows +=
        line->indent != grid->above->indent && first_cell_end(line) != first_cell_end(grid->above);
    grid->above = line;
    const int y = map->height++;
    for (int x = 0; x < map->width; x++) {
        const char *cell = grid->row.cells[x];
        if (!y) grid->first_row[x] = label_number(cell);
        if (x < 2) grid->first_columns[x][y] = label_number(cell);
        if (!legend_read(grid->legend, grid->text, cell, grid->margin + x + 1,
                         &map->costs[y * map->width + x]))
            return false;
    }
    return true;
}

/* Labels count up from 0 or 1, or down to it. A short run is too likely to be tiles. */
static bool are_labels(const int *numbers, int count, int fewest) {
    const int step = numbers[1] > numbers[0] ? 1 : -1, least = numbers[step > 0 ? 0 : count - 1];
    for (int i = 1; i < count; i++)
        if (numbers[i] != numbers[i - 1] + step) return false;
    return count >= fewest && (least == 0 || least == 1);
}

static const char *find_labels(const struct grid *grid) {
    const int width = grid->map->width, height = grid->map->height;
    const int *x = grid->first_columns[0], *y = grid->first_columns[1];
    if (are_labels(grid->first_row, width, 4)) return "the first row counts like labels";
    if (are_labels(x, height, grid->has_headings ? 2 : 4))
        return "the first column counts like labels";
    for (int i = 1; i < height; i++)
        if (x[i] < 0 || (x[i] != x[i - 1] + 1 && y[i] != y[i - 1] + 1)) return NULL;
    return width == 3 && height >= 4 ? "this looks like a list of x, y and cost" : NULL;
}

static bool check_whole(const struct grid *grid) {
    const struct map *map = grid->map;
    struct text *text = grid->text;
    if (!grid->first) return text_fail(text, "no rows of tiles found");
    if (grid->header.height && map->height != grid->header.height)
        return text_fail(text, "%d rows, but the header has %d", map->height, grid->header.height);
    text->line = grid->first->number;
    if (grid->staggered_rows && map->topology < TAC_HEX_ODD_R &&
        (grid->separator == DRAWN || grid->staggered_rows == map->height - 1))
        return text_fail(text, "the rows are indented unevenly: line them up, or if they are "
                               "staggered hexes, add the header hex-odd-r or hex-even-r");
    const char *labels = grid->header.height ? NULL : find_labels(grid);
    if (labels)
        return text_fail(text, "%s: write only tiles, or if these are, add the header '%s %d %d'",
                         labels, topology_name(map->topology), map->width, map->height);
    return legend_check(grid->legend, text, map->width * map->height, grid->header.height);
}

bool parse_grid(struct text *text, struct legend *legend, struct map *map) {
    struct grid grid = {.text = text, .legend = legend, .map = map};
    if (!header_read(text, &grid.header)) return false;
    /* Warehouse maps mark stations and shelf fronts on the floor with E and S. */
    if (grid.header.is_moving_ai) legend->open_signs = ".GSE", legend->blocked_signs = "@OTW";
    else grid.separator = (char)(grid.header.width == 1 ? ',' : commonest(&grid, false));
    if (!commonest(&grid, true)) return text_fail(text, "no rows of tiles found");
    split_row(grid.model->text, grid.separator, &grid.row);
    int numbers = 0;
    for (int x = 0; x < grid.row.count; x++) numbers += is_number(grid.row.cells[x]);
    legend->is_for_numbers = grid.separator != DRAWN && 2 * numbers >= grid.row.count;
    legend->reads_costs &= grid.separator != DRAWN;
    grid.margin = grid.row.margin, map->topology = grid.header.topology;
    map->width = grid.header.width ? grid.header.width : grid.row.count;
    map->costs = calloc((size_t)map->width,
                        (size_t)(text->count < TAC_MAX_SIDE ? text->count : TAC_MAX_SIDE));
    if (!map->costs) return text_fail(text, "out of memory");
    EACH_LINE(line, text) {
        if (is_blank(&grid, line->text)) continue;
        text->line = line->number;
        if (!grid.first && !header_allows(text, &grid.header, line->text)) return false;
        if (!grid.first && (is_header_or_comment(line->text) || is_title(&grid, line->text)))
            grid.has_title = true;
        else if (!add_row(&grid, line)) return false;
    }
    return check_whole(&grid);
}
