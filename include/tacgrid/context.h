/* Contexts: one per thread, holding scratch memory and the kernels for this CPU. */
#ifndef TACGRID_CONTEXT_H
#define TACGRID_CONTEXT_H

#include "base.h"

TAC_BEGIN_DECLS

/* Serves any number of grids. Its scratch grows to fit the largest query and is then reused. */
typedef struct tac_context tac_context;

/* Instruction sets. Every tier gives the same answers. */
typedef int32_t tac_tier;
enum {
    TAC_TIER_BEST = 0,    /* the fastest one available */
    TAC_TIER_PLAIN = 1,   /* portable C, without intrinsics */
    TAC_TIER_SIMD128 = 2, /* SSE2, NEON or wasm SIMD128 */
    TAC_TIER_AVX2 = 3
};

/* Kernels, as bits. Every method gives the same answers; which one the library picks may change. */
enum {
    TAC_METHOD_BITBOARDS = 1 << 0,      /* reach, and routes in turns */
    TAC_METHOD_BUCKETS = 1 << 1,        /* reach, fields and routes */
    TAC_METHOD_BLOCKS = 1 << 2,         /* reach, fields and routes, with a lane for each tile */
    TAC_METHOD_ROW_MASKS = 1 << 3,      /* areas */
    TAC_METHOD_ROW_SHIFTS = 1 << 4,     /* areas */
    TAC_METHOD_DILATION = 1 << 5,       /* areas */
    TAC_METHOD_SPANS = 1 << 6,          /* areas */
    TAC_METHOD_SHARED_LINES = 1 << 7,   /* sight and line of fire */
    TAC_METHOD_TRACING = 1 << 8,        /* sight, views, line of fire, and a route that is a line */
    TAC_METHOD_JUMP_POINTS = 1 << 9,    /* routes */
    TAC_METHOD_REPAIR = 1 << 10,        /* fields */
    TAC_METHOD_SHADOWCASTING = 1 << 11, /* views, sight and line of fire */
    TAC_METHOD_ATLAS = 1 << 12          /* routes; the only one of theirs that can be forced */
};

typedef struct tac_context_options {
    uint32_t size;
    uint32_t flags;   /* none yet */
    tac_tier tier;    /* forces a tier */
    uint32_t methods; /* TAC_METHOD bits to force wherever they can serve, but for routes */
    const tac_allocator *allocator; /* optional; the default is malloc */
} tac_context_options;

/* Creates a context; `options` is optional. TAC_ERR_TIER if the forced tier is not available.
 * O(1), but it probes the CPU, so keep the context. */
TAC_API tac_status tac_context_create(const tac_context_options *options, tac_context **context);

/* Frees the context and its scratch. O(1). */
TAC_API void tac_context_destroy(tac_context *context);

/* The tier that the context runs; never TAC_TIER_BEST. O(1). */
TAC_API tac_tier tac_context_tier(const tac_context *context);

/* The TAC_METHOD bits of the kernels that have run since the last call of this function. O(1). */
TAC_API int32_t tac_context_take_methods(tac_context *context);

/* The tier's static name: "best", "plain", "simd128", "avx2" or "unknown". O(1). */
TAC_API const char *tac_tier_name(tac_tier tier);

TAC_END_DECLS

#endif
