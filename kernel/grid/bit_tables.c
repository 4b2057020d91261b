#include "grid/bit_tables.h"

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define BIT(byte, place) ((byte) >> place & 1)
#define PLACE(byte, place, later) ((later) << 8 * BIT(byte, place) | place * BIT(byte, place))
#define PLACES(b)                 \
    PLACE(b, 0,                   \
          PLACE(b, 1,             \
                PLACE(b, 2,       \
                      PLACE(b, 3, \
                            PLACE(b, 4, PLACE(b, 5, PLACE(b, 6, PLACE(b, 7, UINT64_C(0)))))))))
#define BITS(b) \
    (BIT(b, 0) + BIT(b, 1) + BIT(b, 2) + BIT(b, 3) + BIT(b, 4) + BIT(b, 5) + BIT(b, 6) + BIT(b, 7))
#define FOR_4(f, b) f(b), f(b + 1), f(b + 2), f(b + 3)
#define FOR_16(f, b) FOR_4(f, b), FOR_4(f, b + 4), FOR_4(f, b + 8), FOR_4(f, b + 12)
#define FOR_64(f, b) FOR_16(f, b), FOR_16(f, b + 16), FOR_16(f, b + 32), FOR_16(f, b + 48)
#define FOR_256(f) FOR_64(f, 0U), FOR_64(f, 64U), FOR_64(f, 128U), FOR_64(f, 192U)
/* NOLINTEND(bugprone-macro-parentheses) */

const uint64_t tac__bit_places[256] = {FOR_256(PLACES)};
const uint8_t tac__bit_counts[256] = {FOR_256(BITS)};
