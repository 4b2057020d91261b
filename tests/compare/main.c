/* The comparisons without a test framework: tacgrid-compare [CASES [NAME [FIRST_SEED]]]. */
#include "compare.h"

#include <stdio.h>

int main(int argc, char **argv) {
    const uint64_t cases = argc > 1 ? strtoull(argv[1], NULL, 10) : 300,
                   first = argc > 3 ? strtoull(argv[3], NULL, 10) : 1;
    printf("tiers:");
    EACH_CONTEXT(0) printf(" %s", tac_tier_name(tac_context_tier(context)));
    printf("\n");
    int passed = 0;
    for (const struct comparison *it = comparisons; it->name && cases; it++) {
        if (argc > 2 && strcmp(argv[2], it->name) != 0) continue;
        compare_seeds(it->name, it->compare, first, cases);
        passed++;
    }
    if (!passed) {
        fputs("usage: tacgrid-compare [CASES [NAME [FIRST_SEED]]]\n", stderr);
        return 2;
    }
    /* A failed check has aborted by now. */
    printf("%d passed, 0 failed\n", passed);
    return 0;
}
