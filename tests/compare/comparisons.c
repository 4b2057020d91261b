#include "compare.h"

#define COMPARISON_ROW(name, target, has_reference) {#name, #target, compare_##name, has_reference},

const struct comparison comparisons[] = {COMPARISONS(COMPARISON_ROW){0}};
