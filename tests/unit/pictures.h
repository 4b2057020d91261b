/* Maps, sets and answers as text: one character a tile, with '/' between rows. */
#ifndef TAC_TESTS_UNIT_PICTURES_H
#define TAC_TESTS_UNIT_PICTURES_H

#include "expect_path.h"

/* Opens a table of the picture's size. A digit is a cost, and '#' is blocked. */
void table_draw(struct table *table, tac_topology topology, const tac_costs_options *options,
                const char *picture);

/* Replaces a set with the tiles marked 'x', and returns it. */
tac_set *draw_set(tac_set *set, const char *picture);

/* These draw into one buffer. A set is 'x' and '.'; a number is a digit, or '.' for none. */
const char *set_picture(const struct table *table, const tac_set *set);
const char *reach_picture(const struct table *table); /* computes the piece's reach first */
const char *field_picture(const struct table *table, const tac_field *field);

void expect_text(const char *file, int line, const char *actual, const char *expected);
#define SHOWS(actual, expected) expect_text(__FILE__, __LINE__, actual, expected)

#endif
