#include "header.h"
#include "row.h"

#include <stdlib.h>
#include <strings.h>

static const char *const names[] = {"square4",    "square8",   "hex-odd-q",
                                    "hex-even-q", "hex-odd-r", "hex-even-r"};

const char *topology_name(tac_topology topology) { return names[topology]; }

tac_topology topology_named(const char *name) {
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
        if (strcasecmp(name, names[topology]) == 0 ||
            (topology > TAC_SQUARE8 && strcasecmp(name, names[topology] + strlen("hex-")) == 0))
            return topology;
    return strcasecmp(name, "square") == 0 ? TAC_SQUARE4 : -1;
}

#define GAP "[" PUNCTUATION "]"
static struct pattern
    layout = {.source = "^" GAP "*(square[48]?|(hex-)?(odd|even)-[qr]|type +octile)(" GAP
                        "+[0-9]+(" GAP "|x)+[0-9]+)?" GAP "*$"},
    side = {.source = "^(width|height)[ \t]+[0-9]+$"},
    comment = {.source = "^(//|#{1,2} ([^#. ][^#]*)?[a-z]{2}[^#]*$|map$)"},
    other_format = {.source = "^(<[?!a-z].*>|[[{ ]*[[{] *(\"|-?[0-9]+ *,|$)|\"?x" GAP "+y" GAP ")"},
    mention = {.source = "(^|[^a-z])(hex(es|agon[a-z]*|grid|map)?|(odd|even).?[qr]|square.?8|"
                         "octile|(pointy|flat).top(ped)?|8.way)([^a-z]|$)"};

bool is_header_or_comment(const char *line) {
    return matches(&layout, line) || matches(&side, line) || matches(&comment, line);
}

bool header_read(struct text *text, struct header *header) {
    EACH_LINE(line, text) {
        if (!matches(&layout, line->text) && !matches(&side, line->text)) continue;
        text->line = line->number;
        char name[NAME_SIZE], *at = line->text + strspn(line->text, PUNCTUATION);
        sscanf(at, "%39[^" PUNCTUATION "]", name);
        if (matches(&layout, at)) {
            if (header->layout_line)
                return text_fail(text, "line %d is a header already", header->layout_line);
            header->layout_line = line->number, header->is_moving_ai = topology_named(name) < 0;
            if (!header->is_moving_ai) header->topology = topology_named(name);
        }
        int *length = strcasecmp(name, "height") == 0 ? &header->height : &header->width;
        for (at += strlen(name); (at = strpbrk(at, "0123456789")); length = &header->height) {
            const long number = strtol(at, &at, 10);
            if (number < 1 || number > TAC_MAX_SIDE)
                return text_fail(text, "the width and height must be from 1 to %d", TAC_MAX_SIDE);
            *length = (int)number;
        }
    }
    return true;
}

bool header_allows(const struct text *text, const struct header *header, const char *line) {
    if (matches(&other_format, line))
        return text_fail(text, "this is %s: save the map as CSV, with one of its rows on each line",
                         *line == '<'          ? "XML"
                         : strchr("[{", *line) ? "JSON or code"
                                               : "a list of x and y");
    return header->layout_line || !matches(&mention, line) ||
           text_fail(text,
                     "this speaks of a layout but is no header: write a line of square4, square8, "
                     "hex-odd-q, hex-even-q, hex-odd-r or hex-even-r, alone or with the width and "
                     "height");
}
