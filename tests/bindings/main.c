/* Prints the cases of cases.c, or with the argument "world" those of world_cases.c. */
#include <stdio.h>
#include <string.h>

#include "cases.h"
#include "lines.h"

int main(int argc, char **argv) {
    const int world = argc == 2 && strcmp(argv[1], "world") == 0;
    if (argc > 1 && !world) {
        (void)fprintf(stderr, "usage: %s [world]\n", argv[0]);
        return 2;
    }
    tac_context *context;
    must(tac_context_create(NULL, &context));
    for (int number = 0; number < CASES; number++)
        (world ? print_world_case : print_case)(context, number);
    tac_context_destroy(context);
    return 0;
}
