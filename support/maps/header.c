#include "header.h"

#include "cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define ADVICE                                                                                    \
    "write a line of square4, square8, hex-odd-q, hex-even-q, hex-odd-r or hex-even-r, alone or " \
    "with the width and height"

static const char *const names[] = {"square4",    "square8",   "hex-odd-q",
                                    "hex-even-q", "hex-odd-r", "hex-even-r"};

const char *topology_name(tac_topology topology) { return names[topology]; }

tac_topology topology_named(const char *name) {
    for (tac_topology topology = TAC_SQUARE4; topology <= TAC_HEX_EVEN_R; topology++)
        if (strcasecmp(name, names[topology]) == 0) return topology;
    return strcasecmp(name, "square") == 0 ? TAC_SQUARE4 : -1;
}

/* What follows `name` at the start of the text, or null. A hyphen may be _, a space or nothing. */
static const char *after_name(const char *text, const char *name) {
    for (; *name; name++) {
        if (*name == '-') text += *text && strchr("-_ ", *text);
        else if (tolower((unsigned char)*text++) != *name) return NULL;
    }
    return isalnum((unsigned char)*text) ? NULL : text;
}

static const char *after_topology(const char *text, tac_topology *topology) {
    for (*topology = TAC_SQUARE4; *topology <= TAC_HEX_EVEN_R; ++*topology) {
        const char *rest = after_name(text, names[*topology]);
        if (!rest && *topology >= TAC_HEX_ODD_Q)
            rest = after_name(text, names[*topology] + strlen("hex-"));
        if (rest) return rest;
    }
    *topology = TAC_SQUARE4;
    return after_name(text, "square");
}

static const char *skip_gaps(const char *text) { return text + strspn(text, PUNCTUATION ":"); }

/* Whether the text is "8 6" or "8x6" and no more. */
static bool read_size(const char *text, long *width, long *height) {
    char *end;
    if (!isdigit((unsigned char)*text)) return false;
    *width = strtol(text, &end, 10);
    text = skip_gaps(end);
    if (tolower((unsigned char)*text) == 'x') text = skip_gaps(text + 1);
    if (!isdigit((unsigned char)*text)) return false;
    *height = strtol(text, &end, 10);
    return !*skip_gaps(end);
}

static bool fits_side(long side) { return side >= 1 && side <= TAC_MAX_SIDE; }

static void doubt(const struct text *text, const char *words, struct header *header) {
    struct text aside = *text;
    aside.error = &header->doubt;
    if (header->doubt_line) return;
    header->doubt_line = text->line;
    text_fail(&aside, "'%.30s' speaks of a layout but is no header: " ADVICE, words);
}

static void note_unknown_header(const struct text *text, const char *line, struct header *header) {
    static const char *const size_words[] = {"size", "dimensions", "map", "grid"};
    for (size_t i = 0; i < COUNT_OF(size_words); i++)
        if (after_name(line, size_words[i])) return;
    const size_t length = strcspn(line, PUNCTUATION ":");
    const char *size = skip_gaps(line + length);
    long width, height;
    /* "Forest 8x6" is how titles are written. */
    if (!isalpha((unsigned char)*line) || strpbrk(size, "xX") ||
        !read_size(size, &width, &height) || !fits_side(width) || !fits_side(height))
        return;
    snprintf(header->unknown.name, sizeof header->unknown.name, "%.*s", (int)length, line);
    header->unknown.line = text->line;
    header->unknown.width = (int)width;
    header->unknown.height = (int)height;
}

bool header_read(const struct text *text, const char *line, struct header *header) {
    tac_topology topology;
    line = skip_gaps(line);
    const char *rest = after_topology(line, &topology);
    if (!rest) return note_unknown_header(text, line, header), true;
    rest = skip_gaps(rest);
    long width = 0, height = 0;
    if (*rest && !read_size(rest, &width, &height)) {
        if (isdigit((unsigned char)rest[*rest == '-' || *rest == '_'])) doubt(text, line, header);
        return true;
    }
    if (*rest && !(fits_side(width) && fits_side(height)))
        return text_fail(text, "the width and height must be from 1 to %d", TAC_MAX_SIDE);
    if (!*rest && header->line && topology != header->topology)
        return text_fail(text, "line %d has already named the layout %s", header->line,
                         names[header->topology]);
    header->topology = topology;
    header->line = text->line;
    header->width = (int)width;
    header->height = (int)height;
    return true;
}

void header_notice(const struct text *text, const char *passed_over, struct header *header) {
    static const char *const layout_words[] = {"hex",      "hex6",      "hexes",      "hexagon",
                                               "hexagons", "hexagonal", "hex-grid",   "hex-map",
                                               "hex-odd",  "hex-even",  "pointy-top", "flat-top",
                                               "octile",   "8-way",     "eight-way"};
    for (const char *at = passed_over; *at; at++) {
        if (!isalnum((unsigned char)*at) || (at > passed_over && isalpha((unsigned char)at[-1])))
            continue;
        tac_topology topology;
        bool speaks = after_topology(at, &topology) && topology != TAC_SQUARE4;
        for (size_t i = 0; i < COUNT_OF(layout_words); i++)
            speaks = speaks || after_name(at, layout_words[i]);
        if (speaks) doubt(text, at, header);
    }
}

bool header_refuse(const struct text *text, const struct header *header) {
    *text->error = header->doubt;
    return false;
}

bool header_apply(struct text *text, const struct header *header, struct map *map) {
    map->topology = header->topology;
    if (header->height && map->height != header->height)
        return text_fail(text, "%d rows, but the header has %d", map->height, header->height);
    if (header->line) return true;
    if (header->doubt_line) return header_refuse(text, header);
    const int width = header->unknown.width, height = header->unknown.height;
    if ((width != map->width || height != map->height) &&
        (width != map->height || height != map->width))
        return true;
    text->line = header->unknown.line;
    return text_fail(text, "'%s' is no layout: " ADVICE, header->unknown.name);
}
