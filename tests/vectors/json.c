#include "maps/maps.h"
#include "vectors.h"

#include <stdarg.h>
#include <stdlib.h>

_Noreturn void vector_fail(struct vector *vector, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(vector->reason, sizeof vector->reason, format,
              arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    longjmp(vector->failed, 1);
}

int32_t good(struct vector *vector, int32_t status) {
    EXPECT(status >= 0, "%s", tac_status_message(status));
    return status;
}

enum { ALIGNMENT = 64 };

struct allocation {
    struct allocation *next;
};

static void *allocate_for_case(void *user, uint64_t size, uint32_t alignment) {
    (void)alignment;
    struct vector *vector = user;
    void *memory = NULL;
    if (posix_memalign(&memory, ALIGNMENT, (size_t)size + ALIGNMENT) != 0) return NULL;
    *(struct allocation *)memory = (struct allocation){vector->allocations};
    vector->allocations = memory;
    return (char *)memory + ALIGNMENT;
}

static void release_later(void *user, void *memory, uint64_t size, uint32_t alignment) {
    (void)user, (void)memory, (void)size, (void)alignment;
}

void *vector_memory(struct vector *vector, size_t count, size_t size) {
    void *memory = allocate_for_case(vector, count * size, ALIGNMENT);
    EXPECT(memory, "out of memory");
    return memset(memory, 0, count * size);
}

void vector_sweep(struct vector *vector) {
    while (vector->allocations) {
        struct allocation *allocation = vector->allocations;
        vector->allocations = allocation->next;
        free(allocation);
    }
}

const json_t *member(struct vector *vector, const json_t *object, const char *key) {
    EXPECT(json_object_get(object, key), "'%s' is missing", key);
    return json_object_get(object, key);
}

uint32_t length_of(struct vector *vector, const json_t *array) {
    EXPECT(json_is_array(array), "expected a list");
    return (uint32_t)json_array_size(array);
}

const json_t *item(struct vector *vector, const json_t *array, size_t index) {
    EXPECT(index < length_of(vector, array), "a list is too short");
    return json_array_get(array, index);
}

int64_t integer(struct vector *vector, const json_t *json) {
    EXPECT(json_is_integer(json), "expected an integer");
    return json_integer_value(json);
}

bool boolean(struct vector *vector, const json_t *json) {
    EXPECT(json_is_boolean(json), "expected true or false");
    return json_is_true(json);
}

const char *string(struct vector *vector, const json_t *json) {
    EXPECT(json_is_string(json), "expected a string");
    return json_string_value(json);
}

tac_pos position(struct vector *vector, const json_t *json) {
    return (tac_pos){(int32_t)integer(vector, item(vector, json, 0)),
                     (int32_t)integer(vector, item(vector, json, 1))};
}

tac_pos *positions(struct vector *vector, const json_t *array) {
    tac_pos *tiles = vector_memory(vector, length_of(vector, array), sizeof *tiles);
    for (size_t i = 0; i < json_array_size(array); i++)
        tiles[i] = position(vector, item(vector, array, i));
    return tiles;
}

void make_grid(struct vector *vector, bool centred) {
    const tac_topology topology = optional(vector, "topology")
                                      ? topology_named(string(vector, FIELD("topology")))
                                  : centred ? TAC_HEX_ODD_Q
                                            : TAC_SQUARE4;
    const char *wrap = optional(vector, "wrap") ? string(vector, FIELD("wrap")) : "";
    EXPECT(!wrap[strspn(wrap, "xy")], "unknown axis in '%.40s'", wrap);
    const uint32_t flags = (centred ? TAC_GRID_CENTRED : 0U) |
                           (strchr(wrap, 'x') ? TAC_GRID_WRAPS_X : 0U) |
                           (strchr(wrap, 'y') ? TAC_GRID_WRAPS_Y : 0U);
    const tac_grid_options options = {sizeof options, flags,
                                      &(tac_allocator){allocate_for_case, release_later, vector}};
    vector->width = (int)NUMBER("width"), vector->height = (int)NUMBER("height");
    good(vector, tac_grid_create(vector->width, vector->height, topology, &options, &vector->grid));
}

tac_pos centred_position(struct vector *vector, const json_t *json) {
    tac_pos at = {0, 0};
    good(vector, tac_grid_from_centred(vector->grid, position(vector, json), &at));
    return at;
}

tac_set *empty_set(struct vector *vector) {
    tac_set *set = NULL;
    good(vector, tac_set_create(vector->grid, &set));
    return set;
}

tac_path *empty_path(struct vector *vector) {
    tac_path *path = NULL;
    good(vector, tac_path_create(vector->grid, &path));
    return path;
}

/* Rows of letters as one byte per tile: each letter's place in the alphabet. */
static const uint8_t *read_letters(struct vector *vector, const json_t *rows,
                                   const char *alphabet) {
    uint8_t *cells = vector_memory(vector, (size_t)vector->width, (size_t)vector->height);
    EXPECT((int)length_of(vector, rows) == vector->height, "the wrong number of rows");
    for (int y = 0; y < vector->height; y++) {
        const char *row = string(vector, item(vector, rows, (size_t)y));
        EXPECT((int)strspn(row, alphabet) == vector->width && !row[vector->width],
               "row %d is not %d of '%s'", y, vector->width, alphabet);
        for (int x = 0; x < vector->width; x++)
            cells[y * vector->width + x] = (uint8_t)(strchr(alphabet, row[x]) - alphabet);
    }
    return cells;
}

tac_set *make_set(struct vector *vector, const json_t *json) {
    if (!json) return NULL;
    tac_set *set = empty_set(vector);
    if (json_is_string(json_array_get(json, 0))) {
        good(vector, tac_set_import(set, read_letters(vector, json, "01"),
                                    (uint64_t)vector->width * (uint64_t)vector->height, NULL));
        return set;
    }
    const tac_pos *tiles = positions(vector, json);
    for (size_t i = 0; i < json_array_size(json); i++)
        if (tac_grid_contains(vector->grid, tiles[i])) good(vector, tac_set_add(set, tiles[i]));
    return set;
}

tac_terrain *lettered_terrain(struct vector *vector) {
    tac_terrain *terrain = NULL;
    good(vector, tac_terrain_create(vector->grid, 6, &terrain));
    good(vector, tac_terrain_import(terrain, read_letters(vector, FIELD("terrain"), "IHFRMV"),
                                    (uint64_t)vector->width * (uint64_t)vector->height, NULL));
    return terrain;
}

void expect_set(struct vector *vector, const tac_set *set, const json_t *expected,
                const char *what) {
    const tac_set *wanted = make_set(vector, expected);
    for (tac_pos at = {0, 0}; at.y < vector->height; at.y++)
        for (at.x = 0; at.x < vector->width; at.x++)
            EXPECT(tac_set_contains(set, at) == tac_set_contains(wanted, at),
                   "%s differs at (%d, %d)", what, at.x, at.y);
    EXPECT(tac_set_count(set) == tac_set_count(wanted), "%s has the wrong count", what);
}

void expect_tiles(struct vector *vector, const tac_pos *tiles, uint32_t count,
                  const json_t *expected, const char *what) {
    EXPECT(count == length_of(vector, expected) &&
               memcmp(tiles, positions(vector, expected), count * sizeof *tiles) == 0,
           "%s differs", what);
}
