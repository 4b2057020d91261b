/* The map and scenario readers: a whole map, or a message that names the file. */
#include "fuzz.h"
#include "maps/maps.h"

/* A row of costs put above a map's first line is never passed over in silence. */
static void check_row_above(const uint8_t *bytes, size_t size, const struct map *map) {
    static const char remark[] = "# top\n";
    const size_t row = 2 * (size_t)map->width, added = row + sizeof remark - 1;
    char *longer = malloc(added + size);
    for (size_t i = 0; i < row; i++) longer[i] = i % 2 ? ' ' : '7';
    memcpy(longer + row, remark, sizeof remark - 1);
    memcpy(longer + added, bytes, size);
    struct map taller;
    struct map_notes notes;
    if (map_parse("input", longer, added + size, &taller, &notes, &(struct map_error){""})) {
        /* A header's size shows that the row is a title. */
        const bool is_same = taller.height == map->height && notes.first_text_line == 1;
        CHECK(is_same || (taller.costs[0] == 7 && taller.height == map->height + 1));
    }
    free(taller.costs);
    free(longer);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct map map;
    struct map_notes notes;
    struct map_error error = {""};
    if (map_parse("input", (const char *)bytes, size, &map, &notes, &error)) {
        CHECK(map.width > 0 && map.height > 0 && (size_t)map.width * (size_t)map.height <= size);
        tac_grid *grid = NULL;
        MUST(tac_grid_create(map.width, map.height, map.topology, NULL, &grid));
        tac_grid_destroy(grid);
        volatile uint8_t last = map.costs[map.width * map.height - 1];
        (void)last;
        CHECK(!notes.text_lines == !notes.first_text_line);
        if (!notes.text_lines) check_row_above(bytes, size, &map);
    } else {
        CHECK(!map.costs && strncmp(error.text, "input:", 6) == 0);
        for (const char *at = error.text; *at; at++) CHECK(*at >= ' ' && *at <= '~');
    }
    free(map.costs);

    struct scenarios scenarios;
    error.text[0] = '\0';
    CHECK(scenarios_parse("input", (const char *)bytes, size, &scenarios, &error) ||
          strncmp(error.text, "input:", 6) == 0);
    free(scenarios.rows);
    return 0;
}
