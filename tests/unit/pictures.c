#include "pictures.h"

enum { MOST_TILES = 100 };

/* Returns the number of tiles. */
static size_t without_breaks(const char *picture, uint8_t cells[MOST_TILES]) {
    size_t count = 0;
    for (; *picture; picture++)
        if (*picture != '/') cells[count++] = (uint8_t)*picture;
    return count;
}

void table_draw(struct table *table, tac_topology topology, const tac_costs_options *options,
                const char *picture) {
    uint8_t cells[MOST_TILES];
    const size_t count = without_breaks(picture, cells), width = strcspn(picture, "/");
    for (size_t i = 0; i < count; i++)
        cells[i] = cells[i] == '#' ? TAC_BLOCKED : (uint8_t)(cells[i] - '0');
    table_open(table, (int32_t)width, (int32_t)(count / width), topology, options);
    OK(tac_costs_import(table->costs, cells, count, NULL));
}

tac_set *draw_set(tac_set *set, const char *picture) {
    uint8_t cells[MOST_TILES];
    const size_t count = without_breaks(picture, cells);
    for (size_t i = 0; i < count; i++) cells[i] = cells[i] == 'x';
    OK(tac_set_import(set, cells, count, NULL));
    return set;
}

static const char *picture_of(const struct table *table, const int32_t *values) {
    static char text[2 * MOST_TILES];
    const int32_t width = tac_grid_width(table->grid);
    char *next = text;
    for (int32_t i = 0; i < width * tac_grid_height(table->grid); i++) {
        if (i && i % width == 0) *next++ = '/';
        *next++ = (char)(values[i] == TAC_UNREACHABLE ? '.' : '0' + values[i]);
    }
    *next = '\0';
    return text;
}

const char *set_picture(const struct table *table, const tac_set *set) {
    int32_t values[MOST_TILES];
    const int32_t width = tac_grid_width(table->grid);
    for (int32_t i = 0; i < MOST_TILES; i++)
        values[i] =
            tac_set_contains(set, (tac_pos){i % width, i / width}) ? 'x' - '0' : TAC_UNREACHABLE;
    return picture_of(table, values);
}

const char *reach_picture(const struct table *table) {
    int32_t values[MOST_TILES];
    OK(tac_reach_compute(table->context, table->reach, &table->piece));
    OK(tac_reach_export(table->reach, values, sizeof values, NULL));
    return picture_of(table, values);
}

const char *field_picture(const struct table *table, const tac_field *field) {
    int32_t values[MOST_TILES];
    OK(tac_field_export(field, values, sizeof values, NULL));
    return picture_of(table, values);
}

void expect_text(const char *file, int line, const char *actual, const char *expected) {
    cr_assert(!strcmp(actual, expected), "%s:%d: %s, not %s", file, line, actual, expected);
}
