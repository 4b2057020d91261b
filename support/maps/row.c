#include "row.h"

#include <ctype.h>
#include <stdlib.h>

bool holds_word(const char *text) {
    for (int letters = 0; *text; text += character_size(text))
        if ((letters = isalpha((unsigned char)*text) || (*text & 0x80) ? letters + 1 : 0) == 2)
            return true;
    return false;
}

void spell_name(const char *start, const char *end, char name[NAME_SIZE]) {
    const char *padding = end - start > 1 ? " \t\"'" : " \t";
    while (start < end && strchr(padding, *start)) start++;
    while (start < end && strchr(padding, end[-1])) end--;
    char number[NAME_SIZE] = "", *rest;
    int size = 0;
    for (; size < end - start && size < NAME_SIZE - 1; size++) {
        name[size] = (char)(strchr(" \t", start[size]) ? '_' : start[size]);
        number[size] = (char)(start[size] == ',' ? '.' : start[size]);
    }
    name[size] = '\0';
    const bool could_be_thousands = size > 4 && strcmp(number + size - 4, ".000") == 0;
    if (size < 2 || could_be_thousands || !is_made_of(number, "+-0123456789.eE")) return;
    const double value = strtod(number, &rest);
    if (!*rest && value > -1e9 && value < 1e9 && value == (int)value)
        sprintf(name, "%d", (int)value);
}

int label_number(const char *name) {
    int number;
    if (isalpha((unsigned char)*name) && !name[1]) return tolower(*name) - 'a' + 1;
    return parse_integer(name, 0, TAC_MAX_SIDE, &number) ? number : -1;
}

char find_separator(const char *line) {
    if (strstr(line, "##") || strstr(line, "..") || strstr(line, "#.") || strstr(line, ".#") ||
        (*line == '#' && strstr(line, "  ")))
        return DRAWN;
    if (is_number(line) && (*line == '-' || !line[1])) return ',';
    /* A comma may be decimal, and a bar part of a name. A tab after a comma only aligns. */
    for (const char *each = strstr(line, ",\t") ? "," : ";\t,| "; *each; each++) {
        const char *found = strchr(line + strspn(line, PUNCTUATION), *each);
        if (found && !is_made_of(found, PUNCTUATION)) return *each;
    }
    return DRAWN;
}

static void split_characters(const char *line, struct row *row) {
    /* A row may be quoted, as in a program's list of strings. */
    const char *end = strchr("\"'", *line) ? strrchr(line + 1, *line) : NULL;
    if (end && is_made_of(end + 1, ",;")) line++;
    else end = line + strlen(line);
    for (size_t size; line < end && row->count < MOST_CELLS; line += size) {
        char *cell = row->cells[row->count++];
        size = character_size(line);
        memcpy(cell, line, size), cell[size] = '\0';
        if (strchr(" \t", *line)) strcpy(cell, *line == ' ' ? "space" : "tab");
    }
}

void split_row(const char *line, char separator, struct row *row) {
    row->margin = row->count = 0, row->is_drawn = separator == DRAWN;
    if (row->is_drawn) split_characters(line + strspn(line, " \t"), row);
    for (int x = 0; !row->is_drawn && *line && x < MOST_CELLS; line += *line != '\0') {
        if (separator == ' ') line += strspn(line, " \t");
        const char *start = line;
        for (bool quoted = false; *line && (quoted || *line != separator); line++)
            quoted ^= *line == '"';
        spell_name(start, line, row->cells[x]);
        if (*row->cells[x]) row->count = ++x;
        else if (x) x++;
        else row->margin++;
    }
}
