/* The line that gives a grid's topology and size, and text that only comes close to one. */
#ifndef TAC_SUPPORT_MAPS_HEADER_H
#define TAC_SUPPORT_MAPS_HEADER_H

#include "text.h"

struct header {
    tac_topology topology;
    int line, width, height; /* 0 where not given */
    struct map_error doubt;  /* the first text that spoke of a layout; a true header settles it */
    int doubt_line;
    struct {
        char name[24];
        int line, width, height;
    } unknown; /* a word and two numbers: a header if they prove to be the size */
};

/* Takes the current line if it is a header, and then sets header->line to it. */
bool header_read(const struct text *text, const char *line, struct header *header);

/* Every piece of text that a reader passes over goes through here. */
void header_notice(const struct text *text, const char *passed_over, struct header *header);

/* Fills in the error with the doubt, and returns false. */
bool header_refuse(const struct text *text, const struct header *header);

/* Gives the finished map its topology, unless the header or a doubt speaks against it. */
bool header_apply(struct text *text, const struct header *header, struct map *map);

#endif
