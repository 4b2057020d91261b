/* A grid of costs: a .costs file, or what a spreadsheet saves. */
#include "grid.h"
#include "labels.h"
#include "readers.h"
#include "titles.h"

#include <stdlib.h>
#include <string.h>

#define COST_ADVICE "write 0 to 254, or -1 for a blocked tile"

struct cost_grid {
    struct grid grid;
    int width; /* of the first row of numbers */
    int last_title_line;
    int margin, first_row_end;
    struct {
        int first, count;
    } last_title;
};

/* How many costs a row holds that has nothing else but a legend; otherwise 0. */
static int count_costs(const struct row *row) {
    const int count = count_leading_numbers(row);
    return count == row->count || has_legend_after(row, count) ? count : 0;
}

/* A row with words beside it could be a title, so one without has the say. */
int cost_grid_width(struct text text) {
    struct row row;
    int width = 0;
    for (char *line = text_line(&text); line; line = text_line(&text)) {
        const bool has_remark = cut_remark(line);
        split_row(line, &row);
        const int count = count_costs(&row);
        if (count && count == row.count && !has_remark) return count;
        if (count > width) width = count;
    }
    return width;
}

static bool refuse_text(const struct cost_grid *reader, int column) {
    const struct grid *grid = &reader->grid;
    const char *cell = grid->row.cells[column];
    const int x = column - grid->row.first;
    const bool is_extra = reader->width && grid->row.count > reader->width;
    const char *advice = COST_ADVICE;
    if (!is_ascii(*cell)) advice = "it has a character outside ASCII";
    else if (strpbrk(cell, "[]{}")) advice = "remove the brackets";
    else if (is_extra && x >= reader->width) advice = "put a # or an empty column before a remark";
    else if (!x && (is_extra || !reader->width))
        advice = "remove any column of labels, and " COST_ADVICE;
    const bool could_be_title = !grid->map->height && !grid->header.height;
    return text_fail(grid->text, "column %d: '%.20s' is not a cost: %s%s", column + 1, cell, advice,
                     could_be_title ? TITLE_ADVICE : "");
}

static bool refuse_empty_cell(const struct text *text, int column) {
    return text_fail(text, "column %d is empty: write a cost, or -1 for a blocked tile",
                     column + 1);
}

static bool check_cells(const struct cost_grid *reader) {
    const struct row *row = &reader->grid.row;
    const int column = row->first + count_leading_numbers(row);
    if (column == row->first + row->count) return true;
    return *row->cells[column] ? refuse_text(reader, column)
                               : refuse_empty_cell(reader->grid.text, column);
}

static bool read_cost(const struct grid *grid, int column, uint8_t *cost) {
    char *cell = grid->row.cells[column], *comma = strchr(cell, ','), *rest;
    if (comma) *comma = '.';
    const double value = strtod(cell, &rest);
    const char *point = strchr(cell, '.');
    if (comma) *comma = ',';
    const char *problem = NULL;
    if (*rest) problem = "is not a cost: " COST_ADVICE;
    else if (value < -1 || value >= TAC_BLOCKED) problem = "is out of range: " COST_ADVICE;
    else if (value != (int)value) problem = "is not a whole number";
    else if (point && strcmp(point + 1, "000") == 0 && value != 0)
        problem = "could be in thousands: write it without the separator";
    if (problem) return text_fail(grid->text, "column %d: '%.30s' %s", column + 1, cell, problem);
    *cost = value < 0 ? TAC_BLOCKED : (uint8_t)value;
    return true;
}

/* When the second row has another width than the first, the fault is often the first's. */
static bool check_first_row(const struct cost_grid *reader) {
    const struct grid *grid = &reader->grid;
    const struct map *map = grid->map;
    const int count = grid->row.count;
    if (map->height != 1 || grid->header.width || count == map->width) return true;
    struct text first = *grid->text;
    first.line = grid->first_line;
    if (count == map->width + 1 && counts_up(map->costs, 1, map->width))
        return text_fail(
            &first, "the first row counts up like labels: remove it, and any column of labels");
    if (count > map->width && grid->row.first + count <= reader->first_row_end &&
        count_costs(&grid->row) == count)
        return refuse_empty_cell(&first, grid->row.first < reader->margin
                                             ? grid->row.first
                                             : reader->margin + map->width);
    const size_t drawn = count == 1 ? strlen(grid->row.cells[grid->row.first]) : (size_t)count;
    if (map->width == 2 && drawn > 2 && (map->costs[0] == drawn || map->costs[1] == drawn))
        return text_fail(
            &first, "this looks like a size: remove it, or write a header such as 'square %d %d'",
            map->costs[0], map->costs[1]);
    return true;
}

/* As in a bitmap typed "0110". A map of one column can say so in its header. */
static bool has_digits_run_together(const struct grid *grid) {
    const char *cell = grid->row.cells[grid->row.first];
    const size_t digits = strspn(cell, "0123456789");
    if (grid->row.count > 1 || grid->header.width == 1 || grid->map->height || cell[digits])
        return false;
    if (digits < (*cell == '0' ? 2U : 3U)) return false;
    const char *next = grid->text->next + strspn(grid->text->next, " \t\r\n");
    return strspn(next, "0123456789") == digits;
}

static bool add_row(struct cost_grid *reader) {
    struct grid *grid = &reader->grid;
    const struct row *row = &grid->row;
    if (row->overflows)
        return text_fail(grid->text, "a map has at most %d rows and columns", TAC_MAX_SIDE);
    if (!check_first_row(reader) || !check_cells(reader)) return false;
    if (has_digits_run_together(grid))
        return text_fail(grid->text, "the digits run together: put a space or a comma between "
                                     "costs, or start a map of one column with 'square 1 HEIGHT'");
    if (!grid->map->height) {
        reader->margin = row->first;
        reader->first_row_end = row->end;
    }
    uint8_t *costs = grid_add_row(grid, (size_t)row->count);
    if (!costs) return false;
    if (row->first != reader->margin)
        return text_fail(grid->text, "the row starts in column %d, but the first row in column %d",
                         row->first + 1, reader->margin + 1);
    for (int x = 0; x < row->count; x++)
        if (!read_cost(grid, row->first + x, &costs[x])) return false;
    return true;
}

static void pass_over_cells(struct grid *grid, int column) {
    struct row *row = &grid->row;
    for (int i = column; i < row->first + row->count; i++) grid_pass_over(grid, row->cells[i]);
    row->count = column > row->first ? column - row->first : 0;
}

/* Splits the line, and leaves out any legend to the right of the grid. */
static void split_costs(struct cost_grid *reader, char *line) {
    struct grid *grid = &reader->grid;
    const struct row *row = &grid->row;
    split_row(line, &grid->row);
    if (grid->map->height && row->first > reader->margin + reader->width &&
        is_legend_from(row, row->first))
        pass_over_cells(grid, row->first);
    else if (has_legend_after(row, reader->width) && count_costs(row) == reader->width)
        pass_over_cells(grid, row->first + reader->width);
}

/* Reads any header above the first row, and moves on past one with a size, which vouches that the
 * lines before it are not rows. */
static bool read_top(struct cost_grid *reader) {
    struct grid *grid = &reader->grid;
    struct text ahead = *grid->text;
    for (char *line = text_line(&ahead); line && !grid->header.height; line = text_line(&ahead)) {
        cut_remark(line);
        if (!header_read(&ahead, line, &grid->header)) return false;
        split_row(line, &grid->row);
        if (reader->width && count_costs(&grid->row) == reader->width) break;
        if (grid->row.count) reader->last_title_line = ahead.line;
    }
    if (!grid->header.height) return true;
    for (char *line = text_line(grid->text); grid->text->line < grid->header.line;
         line = text_line(grid->text))
        if (line[strspn(line, PUNCTUATION)]) grid_pass_over(grid, line);
    reader->width = grid->header.width;
    return true;
}

/* As in "8 6 # width and height". */
static bool could_be_size(const struct row *row, int width) {
    if (row->count == width || row->count > 2) return false;
    const char *first = row->cells[row->first], *last = row->cells[row->first + row->count - 1];
    return row->count == 1 || strtol(first, NULL, 10) == width || strtol(last, NULL, 10) == width;
}

static bool read_title_or_first_row(struct cost_grid *reader, char *line, bool has_remark) {
    struct grid *grid = &reader->grid;
    const struct row *row = &grid->row;
    const struct census census = take_census(line);
    header_notice(grid->text, line, &grid->header);
    split_costs(reader, line);
    if (!row->count) return true;
    if (count_leading_numbers(row) == row->count &&
        !(has_remark && could_be_size(row, reader->width)))
        return add_row(reader);
    if (row->count == reader->width && names_coordinates(row))
        return text_fail(grid->text,
                         "this heads a list of tiles: write one row of costs for each y");
    if (row->overflows ||
        could_be_costs(&census, row, reader->width, grid->text->line == reader->last_title_line)) {
        const bool is_near_header =
            grid->header.doubt_line == grid->text->line && !census.leading_costs;
        return is_near_header ? header_refuse(grid->text, &grid->header) : add_row(reader);
    }
    reader->last_title.first = row->first;
    reader->last_title.count = row->count;
    pass_over_cells(grid, row->first);
    return true;
}

static bool read_line(struct cost_grid *reader, char *line) {
    struct grid *grid = &reader->grid;
    const char *remark = cut_remark(line);
    if (remark) grid_pass_over(grid, remark);
    if (grid->text->line == grid->header.line) return true;
    if (!grid->map->height && !grid->header.height)
        return read_title_or_first_row(reader, line, remark);
    split_costs(reader, line);
    return !grid->row.count || add_row(reader);
}

static bool check_labels(const struct cost_grid *reader) {
    const struct grid *grid = &reader->grid;
    const struct map *map = grid->map;
    const int unheaded = map->width - reader->last_title.count;
    enum headings headings = unheaded == 0 || unheaded == 1 ? HEADINGS_OVER_ALL : NO_HEADINGS;
    if (unheaded == 1 && reader->last_title.first == reader->margin + 1)
        headings = HEADINGS_OVER_ALL_BUT_FIRST;
    const char *cause = grid->header.height ? NULL : find_labels(map, headings);
    grid->text->line = grid->first_line;
    return !cause ||
           text_fail(grid->text, "%s, or keep the numbers as costs with a first line '%s %d %d'",
                     cause, topology_name(map->topology), map->width, map->height);
}

bool parse_cost_grid(struct text *text, int width, struct map *map, struct map_notes *notes) {
    struct cost_grid reader = {.grid = {.text = text, .map = map, .notes = notes}, .width = width};
    if (!read_top(&reader)) return false;
    for (char *line = text_line(text); line; line = text_line(text))
        if (!read_line(&reader, line)) return false;
    if (!map->height) return text_fail(text, "no rows of costs found");
    return header_apply(text, &reader.grid.header, map) && check_labels(&reader);
}
