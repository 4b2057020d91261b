#include "lines.h"

#include <stdio.h>
#include <stdlib.h>

int32_t must(int32_t status) {
    if (status >= 0) return status;
    (void)fprintf(stderr, "%s\n", tac_status_message(status));
    exit(1);
}

void print(const char *name, const int32_t *numbers, int count) {
    printf("%s", name);
    for (int i = 0; i < count; i++) printf(" %d", numbers[i]);
    printf("\n");
}

void print_bytes(const char *name, const uint8_t *bytes, int count) {
    int32_t numbers[MOST_TILES];
    for (int i = 0; i < count; i++) numbers[i] = bytes[i];
    print(name, numbers, count);
}

void print_tiles(const char *name, const tac_pos *tiles, uint32_t count) {
    printf("%s", name);
    for (uint32_t i = 0; i < count; i++) printf(" %d %d", tiles[i].x, tiles[i].y);
    printf("\n");
}

void print_set(const char *name, const tac_set *set, int tiles) {
    uint8_t cells[MOST_TILES];
    must(tac_set_export(set, cells, sizeof cells, NULL));
    print_bytes(name, cells, tiles);
}

void print_path(const char *name, const tac_path *path, int32_t status) {
    tac_pos tiles[MOST_TILES];
    uint32_t count = 0;
    if (status != TAC_ERR_NO_PATH && must(status) >= 0)
        must(tac_path_list(path, tiles, MOST_TILES, &count));
    print_tiles(name, tiles, count);
}
