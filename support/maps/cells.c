#include "cells.h"

#include <ctype.h>
#include <string.h>

static char *trim_cell(char *start, char *end) {
    while (start < end && strchr(" \t\"'", *start)) start++;
    while (end > start && strchr(" \t\"'", end[-1])) end--;
    *end = '\0';
    return start;
}

/* The strongest separator outside quotes, so that a decimal comma never splits a cell. */
static char find_separator(const char *line) {
    static const char by_strength[] = SEPARATORS;
    const char *strongest = by_strength, *end = line + strlen(line);
    /* Tabs at either end, or after commas, only line the columns up. */
    line += strspn(line, " \t");
    while (end > line && strchr(" \t", end[-1])) end--;
    for (bool quoted = false; line < end; line++) {
        quoted ^= *line == '"';
        const char *found = quoted ? NULL : strchr(by_strength, *line);
        if (*line == '\t' && *strongest == ',' && line[-1] == ',') continue;
        if (found && found > strongest) strongest = found;
    }
    return *strongest;
}

void split_row(char *line, struct row *row) {
    const char separator = row->separator = find_separator(line);
    int count = 0;
    row->first = row->count = 0;
    for (bool more = true; more && count < MOST_CELLS;) {
        char *end = line;
        for (bool quoted = false; *end && (quoted || *end != separator); end++)
            quoted ^= *end == '"';
        more = *end;
        char *next = end + more, *cell = trim_cell(line, end);
        line = next;
        if (!*cell && separator == ' ') continue;
        if (*cell && !row->count) row->first = count;
        if (*cell) row->count = count - row->first + 1;
        row->cells[count++] = cell;
    }
    row->end = count;
    row->overflows = line[strspn(line, PUNCTUATION)] != '\0';
}

/* Such as #N/A, #REF! or #NAME?, which stand where a cost should. */
static bool is_formula_error(const char *after_hash) {
    const size_t length = strspn(after_hash, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(after_hash, "N/A", 3) == 0 ||
           (length && (after_hash[length] == '!' || after_hash[length] == '?'));
}

char *cut_remark(char *line) {
    char *hash = strchr(line, '#'), *slashes = strstr(line, "//");
    if (hash && (strchr(",;|", hash[1]) || is_formula_error(hash + 1))) hash = NULL;
    char *mark = !hash || (slashes && slashes < hash) ? slashes : hash;
    if (!mark || !holds_word(mark)) return NULL;
    *mark = '\0';
    return mark + 1;
}

bool looks_like_number(const char *cell) {
    return isdigit((unsigned char)cell[*cell == '-' || *cell == '+']) &&
           !cell[strspn(cell, "+-0123456789.,eE")];
}

int count_leading_numbers(const struct row *row) {
    int count = 0;
    while (count < row->count && looks_like_number(row->cells[row->first + count])) count++;
    return count;
}

bool is_legend_from(const struct row *row, int column) {
    int words = 0, numbers = 0;
    for (; column < row->first + row->count; column++) {
        words += holds_word(row->cells[column]);
        numbers += looks_like_number(row->cells[column]);
    }
    return words && numbers <= words;
}

bool has_legend_after(const struct row *row, int width) {
    return width && row->count > width && !*row->cells[row->first + width] &&
           is_legend_from(row, row->first + width);
}
