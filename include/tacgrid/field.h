/* Flow fields: the cheapest walk between every tile and a set of seeds. */
#ifndef TACGRID_FIELD_H
#define TACGRID_FIELD_H

#include "path.h"

TAC_BEGIN_DECLS

/* A reusable result. It stays valid whatever happens to its inputs. */
typedef struct tac_field tac_field;

enum {
    /* The seeds are sources that walks leave. By default they are goals that walks end on. */
    TAC_FIELD_FROM_SOURCES = 1 << 0,
    /* Tiles whose value would exceed `limit` get none, and cost no work. */
    TAC_FIELD_LIMITED = 1 << 1,
    /* Of its best steps down, a tile takes one that keeps its row or its column if it has one. So
     * on open ground the tiles level with a goal point at it. */
    TAC_FIELD_STRAIGHT = 1 << 2,
    /* If the field was last computed with this flag and the same query, it is mended where the cost
     * map and `blocked` have changed since, to exactly what it would be anew. With a cost map
     * that is neither that one nor a copy of it, with links, free steps or `extra`, after more than
     * 256 edits, an import or the first or last edge, or where much has changed, it is simply
     * computed anew. */
    TAC_FIELD_REPAIR = 1 << 3,
    /* `blocked` holds pieces: a walk may begin or end on its tiles, but not pass through. So each
     * piece gets a value and a way to follow, and one may stand on a goal. */
    TAC_FIELD_OCCUPIED = 1 << 4,
    /* Also finds each tile's owner: the first of `seeds` that gives it its value. That takes O(area
       covered), in a repair too. TAC_ERR_UNSUPPORTED with `seed_set` or `seed_cells`. */
    TAC_FIELD_OWNERS = 1 << 5
};

/* The three ways to give seeds may be mixed; a tile takes its least value. Seeds outside the grid
 * and seeds of value TAC_UNREACHABLE are ignored. */
typedef struct tac_field_query {
    uint32_t size;
    uint32_t flags; /* TAC_FIELD bits */
    const tac_costs *costs;
    const tac_set *blocked;     /* optional: walls, or with TAC_FIELD_OCCUPIED, pieces */
    const tac_pos *seeds;       /* optional: a list of `seed_count` seeds */
    const int32_t *seed_values; /* optional: their starting values; the default is 0 */
    const tac_set *seed_set;    /* optional: seeds that start at `seed_set_value` */
    const int32_t *seed_cells;  /* optional: a starting value for every tile */
    uint64_t seed_cells_size;
    tac_strides seed_cells_strides; /* {0, 0} means by rows */
    uint32_t seed_count;
    int32_t seed_set_value;
    int32_t limit;          /* needs TAC_FIELD_LIMITED, and is TAC_ERR_ARGUMENT without it */
    uint32_t reserved;      /* 0 */
    uint32_t width, height; /* a footprint, as a piece has; the tiles are then its anchors */
    /* Optional: a byte for each tile, which a step or link onto it pays after factors. With a
     * footprint it is the anchor's. */
    const uint8_t *extra;
    uint64_t extra_size;
    tac_strides extra_strides; /* {0, 0} means by rows */
} tac_field_query;

/* Creates a field in which no tile has a value. It takes at most 10 bytes a tile on large grids.
 * O(tiles / 256). */
TAC_API tac_status tac_field_create(const tac_grid *grid, tac_field **field);

/* Frees the field. O(1). */
TAC_API void tac_field_destroy(tac_field *field);

/* Makes the field equal to `other`: its values, ways and owners, and what a repair starts from.
 * O(area that both cover + seeds + box of `blocked`). */
TAC_API tac_status tac_field_copy(tac_field *field, const tac_field *other);

/* Replaces the field. TAC_ERR_OVERFLOW if a value would be TAC_UNREACHABLE or more; after that or
 * TAC_ERR_NO_MEMORY the field may be empty, but is never partial. A footprint has a piece's limits.
 * O(seeds + area covered), plus O(box + tiles) of an occupied `blocked`, and a logarithm more for
 * each tile of a link. A repair takes O(seeds + box of `blocked` + tiles changed x their
 * logarithm), and at worst two computations. */
TAC_API tac_status tac_field_compute(tac_context *context, tac_field *field,
                                     const tac_field_query *query);

/* The value at any position, or TAC_UNREACHABLE. Values can be negative, so this is an output
 * rather than the return value. O(1). */
TAC_API tac_status tac_field_get(const tac_field *field, tac_pos at, int32_t *value);

/* tac_field_get for `count` tiles, into as many values. O(count). */
TAC_API tac_status tac_field_get_all(const tac_field *field, const tac_pos *tiles, uint32_t count,
                                     int32_t *values);

/* Writes every tile's value, or TAC_UNREACHABLE. O(tiles). */
TAC_API tac_status tac_field_export(const tac_field *field, int32_t *cells, uint64_t size,
                                    const tac_strides *strides);

/* The index in `seeds` of the owner of any position, or TAC_UNREACHABLE if it has no value.
 * TAC_ERR_NOT_BUILT unless the field was last computed with TAC_FIELD_OWNERS. O(1). */
TAC_API int32_t tac_field_owner(const tac_field *field, tac_pos at);

/* Writes tac_field_owner for every tile. O(tiles). */
TAC_API tac_status tac_field_export_owners(const tac_field *field, int32_t *cells, uint64_t size,
                                           const tac_strides *strides);

/* Adds weights[v] to the cell of each tile whose value v is from 0 to below `weight_count`. Each
 * sum saturates. O(area covered), which the query's limit keeps small. */
TAC_API tac_status tac_field_add_influence(const tac_field *field, const int32_t *weights,
                                           uint32_t weight_count, int32_t *cells, uint64_t size,
                                           const tac_strides *strides);

/* Lists, in (y, x) order, the neighbours that lie on a cheapest walk between the tile and a seed:
 * at most eight. O(1). */
TAC_API tac_status tac_field_best_steps(const tac_field *field, tac_pos at, tac_pos *tiles,
                                        uint32_t capacity, uint32_t *count);

/* The direction of the best step that tac_field_path takes from a tile; TAC_NO_DIRECTION where the
 * walk ends or there is no value, and TAC_BY_LINK where it takes a link. Following it never loops,
 * even across free steps. O(1). */
TAC_API tac_direction tac_field_direction(const tac_field *field, tac_pos at);

/* The tile to which that step or link leads; the tile itself where the walk ends. TAC_ERR_NO_PATH
 * if it has no value. O(1), or O(log link tiles) at a link. */
TAC_API tac_status tac_field_next(const tac_field *field, tac_pos at, tac_pos *next);

/* Writes tac_field_direction for every tile. O(tiles). */
TAC_API tac_status tac_field_export_directions(const tac_field *field, uint8_t *cells,
                                               uint64_t size, const tac_strides *strides);

/* Replaces `path` with the way from a tile down to a seed, or returns TAC_ERR_NO_PATH. In a field
 * from sources, reverse it to get the walk. O(steps). */
TAC_API tac_status tac_field_path(const tac_field *field, tac_pos from, tac_path *path);

TAC_END_DECLS

#endif
