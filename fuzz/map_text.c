/* The map and scenario readers: a whole map, or a message that names the file. */
#include "fuzz.h"
#include "maps/maps.h"

/* A row of costs put above a map's first line is never passed over. */
static void check_row_above(const char *bytes, size_t size, const struct map *map) {
    const size_t added = 2 * (size_t)map->width;
    char *longer = malloc(added + size);
    for (size_t i = 0; i < added; i++) longer[i] = i % 2 ? ' ' : '7';
    longer[added - 1] = '\n';
    memcpy(longer + added, bytes, size);
    struct map taller;
    if (map_parse("input", longer, added + size, NULL, &taller, &(struct map_error){""}))
        CHECK(taller.costs[0] == 7 && taller.height > map->height);
    free(taller.costs);
    free(longer);
}

static void read_map(const char *bytes, size_t size, const char *legend) {
    struct map map;
    struct map_error error = {""};
    if (map_parse("input", bytes, size, legend, &map, &error)) {
        CHECK(map.width > 0 && map.height > 0 && (size_t)map.width * (size_t)map.height <= size);
        tac_grid *grid = NULL;
        MUST(tac_grid_create(map.width, map.height, map.topology, NULL, &grid));
        tac_grid_destroy(grid);
        volatile uint8_t last = map.costs[map.width * map.height - 1];
        (void)last;
        if (!legend) check_row_above(bytes, size, &map);
    } else {
        CHECK(!map.costs);
        CHECK(strncmp(error.text, "input:", 6) == 0 ||
              (legend && strncmp(error.text, "--legend:", 9) == 0));
        for (const char *at = error.text; *at; at++) CHECK((uint8_t)*at >= ' ' || *at == '\n');
    }
    free(map.costs);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memcpy(ref_allocate(size + 1, 1), bytes, size);
    read_map(text, size, NULL);
    read_map(text, size, "Gg=1 0=2 *=-1");
    /* What comes before the first zero byte is the legend of what follows it. */
    const size_t start = strlen(text) + 1;
    if (start <= size) read_map(text + start, size - start, text);

    struct scenarios scenarios;
    struct map_error error = {""};
    CHECK(scenarios_parse("input", text, size, &scenarios, &error) ||
          strncmp(error.text, "input:", 6) == 0);
    free(scenarios.rows);
    free(text);
    return 0;
}
