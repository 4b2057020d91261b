/* The map and scenario readers: a whole map, or a message that names the file. */
#include "fuzz.h"
#include "maps/maps.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct map map;
    struct map_error error = {""};
    if (map_parse("input", (const char *)bytes, size, &map, &error)) {
        CHECK(map.width > 0 && map.height > 0 && (size_t)map.width * (size_t)map.height <= size);
        tac_grid *grid = NULL;
        MUST(tac_grid_create(map.width, map.height, map.topology, NULL, &grid));
        tac_grid_destroy(grid);
        volatile uint8_t last = map.costs[map.width * map.height - 1];
        (void)last;
    } else {
        CHECK(!map.costs && strncmp(error.text, "input:", 6) == 0);
    }
    free(map.costs);

    struct scenarios scenarios;
    error.text[0] = '\0';
    CHECK(scenarios_parse("input", (const char *)bytes, size, &scenarios, &error) ||
          strncmp(error.text, "input:", 6) == 0);
    free(scenarios.rows);
    return 0;
}
