/* The two kinds of case. Each prints its inputs and C's answers, the same for the same number. */
#ifndef TESTS_BINDINGS_CASES_H
#define TESTS_BINDINGS_CASES_H

#include <tacgrid/tacgrid.h>

enum { CASES = 48 };

void print_case(tac_context *context, int number);
void print_world_case(tac_context *context, int number);

#endif
