/* What the examples share: they end at the first error, where a game would handle it. */
#ifndef TAC_EXAMPLES_EXAMPLE_H
#define TAC_EXAMPLES_EXAMPLE_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <tacgrid/tacgrid.h>

/* Passes on a count or an answer, and ends the program on an error. */
#define must(call) must_at(__FILE__, __LINE__, call)

static inline int32_t must_at(const char *file, int line, int32_t status) {
    if (status >= 0) return status;
    fprintf(stderr, "%s:%d: %s\n", file, line, tac_status_message(status));
    exit(EXIT_FAILURE);
}

#endif
