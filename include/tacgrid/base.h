/* Statuses, version, memory, and the conventions that every header follows.
 *
 * Errors. A negative return value is a tac_status. Counts and yes-or-no answers are returned
 * directly and are never negative. Any function returns TAC_ERR_NULL for a null pointer that is
 * not marked optional, and TAC_ERR_GRID_MISMATCH for objects of different grids. Any function that
 * creates or grows an object may return TAC_ERR_NO_MEMORY. A failed call changes nothing unless
 * its comment says so.
 *
 * Arguments come in one order: the context if one is needed, the object that the function is
 * named after, inputs, outputs.
 *
 * Ownership. What a create function gives you is yours until you pass it to the matching destroy
 * function, which accepts null. A call keeps no pointer to its arguments unless its comment says
 * "borrows". Objects may be destroyed in any order.
 *
 * Threads. Any number of threads may share an object through const pointers. A non-const pointer
 * needs the object to itself.
 *
 * Structs that lead with `size` can grow: set it to the struct's sizeof, and leave zero in what
 * you don't use. Too small a size is TAC_ERR_STRUCT_SIZE; an unknown flag or a non-zero unknown
 * field is TAC_ERR_UNKNOWN_OPTION.
 *
 * Lists come out as (buffer, capacity, count). If the capacity is too small, the call returns
 * TAC_ERR_BUFFER, sets *count to what it needs and leaves the buffer alone. The buffer may be null
 * when the capacity is 0.
 *
 * Whole grids pass as (cells, size, strides): see tac_strides. Every size and stride is in bytes,
 * and every count and capacity is in elements. */
#ifndef TACGRID_BASE_H
#define TACGRID_BASE_H

#include <stdint.h>

#if defined(_WIN32) && defined(TAC_BUILDING_SHARED)
#define TAC_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TAC_API __attribute__((visibility("default")))
#else
#define TAC_API
#endif

#ifdef __cplusplus
#define TAC_BEGIN_DECLS extern "C" {
#define TAC_END_DECLS }
#else
#define TAC_BEGIN_DECLS
#define TAC_END_DECLS
#endif

TAC_BEGIN_DECLS

#define TAC_VERSION_MAJOR 1
#define TAC_VERSION_MINOR 2
#define TAC_VERSION_PATCH 0
#define TAC_VERSION (TAC_VERSION_MAJOR * 10000 + TAC_VERSION_MINOR * 100 + TAC_VERSION_PATCH)

/* The cost or value of a tile that no walk reaches. Every real total is smaller. */
#define TAC_UNREACHABLE INT32_MAX

/* TAC_OK, or a negative cause. Later releases may add causes. */
typedef int32_t tac_status;
enum {
    TAC_OK = 0,
    TAC_ERR_NULL = -1,            /* a required pointer is null */
    TAC_ERR_ARGUMENT = -2,        /* a value is outside its valid range */
    TAC_ERR_LIMIT = -3,           /* a size or count is past one of the TAC_MAX limits */
    TAC_ERR_GRID_MISMATCH = -4,   /* the objects belong to different grids */
    TAC_ERR_OUTSIDE = -5,         /* the tile to write is outside the grid */
    TAC_ERR_STRUCT_SIZE = -6,     /* a struct's size field or an array's stride is wrong */
    TAC_ERR_UNKNOWN_OPTION = -7,  /* a flag, constant or field is unknown to this version */
    TAC_ERR_UNSUPPORTED = -8,     /* the options cannot be combined */
    TAC_ERR_NO_MEMORY = -9,       /* the allocator refused */
    TAC_ERR_BUFFER = -10,         /* a buffer or array is too small */
    TAC_ERR_OVERFLOW = -11,       /* a total does not fit its type */
    TAC_ERR_TIER = -12,           /* this CPU or build lacks the requested tier */
    TAC_ERR_DUPLICATE_ID = -13,   /* the id is taken */
    TAC_ERR_UNKNOWN_ID = -14,     /* nothing has this id */
    TAC_ERR_NOT_BUILT = -15,      /* the goal field, or a field's owners, are not built */
    TAC_ERR_STALE = -16,          /* an object was made from other inputs, or older ones */
    TAC_ERR_NO_PATH = -17,        /* no walk joins the tiles */
    TAC_ERR_WORK_LIMIT = -18,     /* the search reached its work limit first */
    TAC_ERR_NOT_ADJACENT = -19,   /* consecutive tiles of a path are not neighbours */
    TAC_ERR_TRUNCATED = -20,      /* the data ends too early */
    TAC_ERR_CORRUPT = -21,        /* the data is damaged or of another kind */
    TAC_ERR_NEWER_FORMAT = -22,   /* the data was written by a newer release */
    TAC_ERR_ROOM_NAME = -23,      /* the text is not a room name */
    TAC_ERR_EMPTY = -24,          /* there is nothing to choose from, read or link */
    TAC_ERR_HOOK = -25,           /* one of the game's hooks gave an invalid answer */
    TAC_ERR_STRIDES = -26,        /* the strides do not give every tile a cell of its own */
    TAC_ERR_UNKNOWN_KIND = -27,   /* there is no such terrain or movement kind */
    TAC_ERR_COUNT_MISMATCH = -28, /* a table needs exactly one entry per kind or threat */
    TAC_ERR_DIRECTION = -29,      /* the grid has no step or side in that direction */
    TAC_ERR_WRAP = -30            /* a side is too short to wrap, or odd where hexes alternate */
};

/* A tile: x runs to the right, y down. Hexes use offset coordinates. */
typedef struct tac_pos {
    int32_t x, y;
} tac_pos;

/* How an array of `size` bytes covers a grid: the bytes from a tile's cell to the next in x and in
 * y, so a cell may be one field of your own struct. A null pointer means packed by rows. For
 * `tiles[x][y]`, pass {sizeof tiles[0], sizeof tiles[0][0]}. A negative stride runs from the far
 * end. TAC_ERR_STRIDES if one is zero or no multiple of the cell's size, or if rows and columns
 * overlap; TAC_ERR_BUFFER if a cell would lie past `size`. */
typedef struct tac_strides {
    int32_t x, y;
} tac_strides;

/* Your own memory. `allocate` returns null to refuse; `alignment` is a power of two up to 64.
 * `release` gets the size and alignment that were asked for. The struct is copied. If threads
 * share a grid, both functions must be thread-safe. */
typedef struct tac_allocator {
    void *(*allocate)(void *user, uint64_t size, uint32_t alignment);
    void (*release)(void *user, void *memory, uint64_t size, uint32_t alignment);
    void *user;
} tac_allocator;

/* A static sentence that describes any status, known or not. O(1). */
TAC_API const char *tac_status_message(tac_status status);

/* The TAC_VERSION of the library that is running. O(1). */
TAC_API int32_t tac_version(void);

TAC_END_DECLS

#endif
