/* Saved paths: whatever loads must save to the same bytes, and a refusal must change nothing. */
#include "fuzz.h"

enum { HEADER = 16, CHECKSUM = 4, EXIT = 8 };

/* The most tiles whose codes, and in version 2 their exits, fit before the checksum. */
static uint32_t tiles_that_fit(const uint8_t *bytes, size_t size) {
    size_t exits = 0;
    for (uint32_t steps = 0;; steps++) {
        const int code = bytes[HEADER + steps / 2] >> steps % 2 * 4 & 15;
        exits += bytes[2] == 2 && code == 15;
        if (HEADER + steps / 2 + 1 + exits * EXIT + CHECKSUM > size) return steps + 1;
    }
}

/* Makes the count and the checksum right, so that the fuzzer gets past them. */
static void repair(uint8_t *bytes, size_t size) {
    const uint32_t tiles = tiles_that_fit(bytes, size) - (bytes[4] & 1);
    uint32_t checksum = UINT32_MAX;
    memcpy(bytes + 4, &tiles, sizeof tiles);
    for (size_t i = 0; i < 8 * (size - 4); i++)
        checksum =
            checksum >> 1 ^ ((checksum ^ (uint32_t)bytes[i / 8] >> i % 8) & 1 ? 0xEDB88320 : 0);
    checksum = ~checksum;
    memcpy(bytes + size - 4, &checksum, sizeof checksum);
}

static void load_and_save(tac_path *path, const uint8_t *bytes, uint32_t size) {
    MUST(tac_path_assign(path, (tac_pos[]){{1, 1}, {9, 9}}, 2));
    if (tac_path_load(path, bytes, size) < 0) {
        CHECK(tac_path_save(path, NULL, 0, &size) == TAC_ERR_NOT_ADJACENT);
        return;
    }
    uint8_t *saved = ref_allocate(size, 1);
    uint32_t saved_size;
    MUST(tac_path_save(path, saved, size, &saved_size));
    CHECK(saved_size == size && memcmp(saved, bytes, size) == 0);
    free(saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tac_grid *grid = NULL;
    tac_path *path = NULL;
    MUST(tac_grid_create(1, 1, size > 3 ? bytes[3] % 6 : TAC_SQUARE4, NULL, &grid));
    MUST(tac_path_create(grid, &path));
    load_and_save(path, bytes, (uint32_t)size);
    if (size >= HEADER + CHECKSUM) {
        uint8_t *repaired = memcpy(ref_allocate(size, 1), bytes, size);
        repair(repaired, size);
        load_and_save(path, repaired, (uint32_t)size);
        free(repaired);
    }
    tac_path_destroy(path);
    tac_grid_destroy(grid);
    return 0;
}
