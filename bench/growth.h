/* The growth job's cases: each is one call, or a few, whose cost a header states. */
#ifndef TAC_BENCH_GROWTH_H
#define TAC_BENCH_GROWTH_H

#include "bench.h"

/* One of each object, on a square grid. The piece stands in the middle, with a move of 5. */
struct stage {
    uint32_t size;
    int32_t side;
    tac_random random;
    tac_context *context;
    tac_grid *grid;
    tac_costs *costs;
    tac_shape *shape;
    tac_set *input, *output;
    tac_reach *reach;
    tac_threats *threats;
    tac_field *field;
    tac_path *path;
    tac_piece piece;
    tac_terrain *terrain; /* these three are the case's to make */
    tac_sight *sight;
    void *memory;
};

/* Counts the bytes that an allocator holds. */
struct meter {
    int64_t held, peak;
};

tac_allocator metered_allocator(struct meter *meter);

struct growth {
    const char *what; /* the thing that grows */
    uint32_t size;
    const char *stated; /* how the cost may grow with it */
    int32_t (*run)(struct stage *stage);
    void (*prepare)(struct stage *stage); /* optional */
    int32_t side;                         /* 0 if the size is the grid's tiles */
    bool is_mixed;                        /* the ground; otherwise it is open */
};

extern const struct growth growths[];
extern const int growth_count;

/* Queries that really take many links, or one long one. */
extern const struct growth link_growths[];
extern const int link_growth_count;

/* Routes whose cost must follow the way, and not what lies round it. */
extern const struct growth route_growths[];
extern const int route_growth_count;

#endif
