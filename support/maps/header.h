/* What stands above a map: "hex-odd-q 8 6", a Moving AI map's four lines, or comments. */
#ifndef TAC_SUPPORT_MAPS_HEADER_H
#define TAC_SUPPORT_MAPS_HEADER_H

#include "text.h"

/* What the file does not state is 0. */
struct header {
    int layout_line, width, height;
    tac_topology topology;
    bool is_moving_ai;
};

bool is_header_or_comment(const char *line);

/* Reads every line of the text that is a header. */
bool header_read(struct text *text, struct header *header);

/* Fails for a line above the map that shows another format, or a layout that no header states. */
bool header_allows(const struct text *text, const struct header *header, const char *line);

#endif
