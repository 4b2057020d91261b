/* The comparisons of the target named TARGET, with the fuzzer's bytes as their dice. */
#include "fuzz.h"

static const struct comparison *draw_comparison(struct dice *dice) {
    int count = 0;
    for (const struct comparison *it = comparisons; it->name; it++)
        count += !strcmp(it->target, TARGET);
    const struct comparison *drawn = comparisons;
    for (int skipped = count > 1 ? roll(dice, count) : 0;
         strcmp(drawn->target, TARGET) != 0 || skipped--;)
        drawn++;
    return drawn;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct dice dice = {.bytes = bytes, .byte_count = size};
    const struct comparison *comparison = draw_comparison(&dice);
    if (!getenv("TACGRID_FUZZ_LARGE")) keep_case_small(&dice);
    comparison->compare(&dice);
    return 0;
}
