/* Both versions of the saved format, pinned. */
#include "expect_path.h"

/* Version 1: east, south-east and north from (-2, 300) on square8. Every release must read it. */
static const uint8_t golden[] = {0x54, 0x50, 0x01, 0x01, 0x04, 0x00, 0x00, 0x00, 0xFE, 0xFF, 0xFF,
                                 0xFF, 0x2C, 0x01, 0x00, 0x00, 0x43, 0x01, 0xC2, 0x31, 0x5F, 0xAE};
static const tac_pos golden_tiles[] = {{-2, 300}, {-1, 300}, {0, 301}, {0, 300}};

Test(saved_path, golden_bytes) {
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE8, NULL);
    uint8_t bytes[sizeof golden];
    tac_pos tiles[4];
    uint32_t count = 0;
    OK(tac_path_load(table.path, golden, sizeof golden));
    OK(tac_path_list(table.path, tiles, 4, &count));
    TRUE(count == 4 && memcmp(tiles, golden_tiles, sizeof tiles) == 0);
    OK(tac_path_save(table.path, bytes, sizeof bytes, &count));
    TRUE(count == sizeof golden && memcmp(bytes, golden, sizeof golden) == 0);

    OK(tac_path_assign(table.path, NULL, 0));
    OK(tac_path_save(table.path, bytes, sizeof bytes, &count));
    OK(tac_path_load(table.path, golden, sizeof golden));
    OK(tac_path_load(table.path, bytes, count));
    EQ(tac_path_count(table.path), 0);
    table_close(&table);
}

Test(saved_path, refusals_name_their_cause) {
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE4, NULL);
    uint8_t bytes[sizeof golden + 1] = {0};
    uint32_t count = 0;
    memcpy(bytes, golden, sizeof golden);
    EQ(tac_path_load(table.path, bytes, sizeof golden), TAC_ERR_GRID_MISMATCH);
    EQ(tac_path_load(table.path, bytes, sizeof golden - 1), TAC_ERR_TRUNCATED);
    EQ(tac_path_load(table.path, bytes, sizeof golden + 1), TAC_ERR_CORRUPT);
    bytes[16] ^= 1;
    EQ(tac_path_load(table.path, bytes, sizeof golden), TAC_ERR_CORRUPT);
    bytes[2] = 3;
    EQ(tac_path_load(table.path, bytes, 3), TAC_ERR_NEWER_FORMAT);

    OK(tac_path_assign(table.path, golden_tiles, 4));
    EQ(tac_path_save(table.path, bytes, sizeof bytes, &count), TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_condense(table.path, &(tac_pos){0}, bytes, sizeof bytes, &count),
       TAC_ERR_NOT_ADJACENT);
    EQ(tac_path_expand(table.path, golden_tiles[0], (const uint8_t[]){TAC_EAST, TAC_NORTH_EAST}, 2),
       TAC_ERR_DIRECTION);
    EQ(tac_path_count(table.path), 4);
    table_close(&table);
}

enum { MOST_BYTES = 64 };

static uint32_t from_hex(const char *hex, uint8_t *bytes) {
    uint32_t count = 0;
    for (; *hex; hex += 2) bytes[count++] = (uint8_t)strtol((char[]){hex[0], hex[1], 0}, NULL, 16);
    return count;
}

static void expect_saved_as(const tac_path *path, const char *hex) {
    uint8_t expected[MOST_BYTES], bytes[MOST_BYTES];
    uint32_t count = 0;
    OK(tac_path_save(path, bytes, sizeof bytes, &count));
    EQ(count, from_hex(hex, expected));
    EQ(memcmp(bytes, expected, count), 0);
}

static tac_status load_hex(tac_path *path, const char *hex) {
    uint8_t bytes[MOST_BYTES];
    return tac_path_load(path, bytes, from_hex(hex, bytes));
}

/* Each topology's sample has a step in each of its directions, and then perhaps a jump. */
static void expect_samples(const char *const saved[TAC_HEX_EVEN_R + 1], bool jumps) {
    for (tac_topology topology = 0; topology <= TAC_HEX_EVEN_R; topology++) {
        tac_pos tiles[10] = {{-3, 70000}};
        uint32_t count = 1;
        for (tac_direction direction = TAC_NORTH; direction <= TAC_NORTH_WEST; direction++)
            count += tac_step(topology, tiles[count - 1], direction, &tiles[count]) == TAC_OK;
        if (jumps) tiles[count++] = (tac_pos){41, -6};
        struct table table;
        table_open(&table, 1, 1, topology, NULL);
        OK(load_hex(table.path, saved[topology]));
        TRUE(has_tiles(table.path, tiles, count));
        OK(tac_path_assign_with_jumps(table.path, tiles, count));
        expect_saved_as(table.path, saved[topology]);
        table_close(&table);
    }
}

Test(saved_path, bytes_that_release_1_0_wrote) {
    static const char *const saved[] = {"5450010005000000FDFFFFFF7011010031756526ED88",
                                        "5450010109000000FDFFFFFF70110100214365875ADF73B0",
                                        "5450010207000000FDFFFFFF7011010021548608931654",
                                        "5450010307000000FDFFFFFF7011010021548699027EFA",
                                        "5450010407000000FDFFFFFF70110100326487A0E1A6B1",
                                        "5450010507000000FDFFFFFF701101003264873170CE1F"};
    expect_samples(saved, false);
}

Test(saved_path, bytes_that_release_1_1_wrote) {
    static const char *const saved[] = {
        "5450020006000000FDFFFFFF7011010031750F29000000FAFFFFFFE5039DCC",
        "545002010A000000FDFFFFFF70110100214365870F29000000FAFFFFFFD89F9E4F",
        "5450020208000000FDFFFFFF701101002154860F29000000FAFFFFFFFD6668AE",
        "5450020308000000FDFFFFFF701101002154860F29000000FAFFFFFFF3F6E30B",
        "5450020408000000FDFFFFFF701101003264870F29000000FAFFFFFF75159D79",
        "5450020508000000FDFFFFFF701101003264870F29000000FAFFFFFF7B8516DC"};
    expect_samples(saved, true);
}

/* Release 1.1 writes the same bytes for these tiles, to which the second step is a jump. */
Test(saved_path, bytes_of_a_step_across_both_seams) {
    static const char saved[] = "54500201040000000800000001000000F2030000000005000000D2C29786";
    static const uint8_t steps[] = {TAC_NORTH_EAST, TAC_NORTH_EAST, TAC_EAST};
    struct table table;
    table_open_round(&table, 10, 6, TAC_SQUARE8, TAC_GRID_WRAPS_X | TAC_GRID_WRAPS_Y);
    OK(load_hex(table.path, saved));
    TRUE(has_tiles(table.path, TILES({8, 1}, {9, 0}, {0, 5}, {1, 5})));
    EQ(tac_path_cost(table.path, table.costs), 3);
    OK(tac_path_expand(table.path, (tac_pos){8, 1}, steps, sizeof steps));
    expect_saved_as(table.path, saved);
    table_close(&table);
}

/* East, a jump, south-east, a jump back to the first tile, and north. */
static const char with_jumps[] = "5450020106000000FEFFFFFF2C010000F3F401"
                                 "28000000F9FFFFFFFEFFFFFF2C0100006EF1CEA5";
static const tac_pos jumping_tiles[] = {{-2, 300}, {-1, 300}, {40, -7},
                                        {41, -6},  {-2, 300}, {-2, 299}};

Test(saved_path, golden_bytes_with_jumps) {
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE8, NULL);
    OK(load_hex(table.path, with_jumps));
    TRUE(has_tiles(table.path, jumping_tiles, 6));
    expect_saved_as(table.path, with_jumps);
    OK(tac_path_assign_with_jumps(table.path, jumping_tiles, 6));
    expect_saved_as(table.path, with_jumps);

    uint8_t bytes[MOST_BYTES] = {0};
    const uint32_t size = from_hex(with_jumps, bytes);
    for (uint32_t count = 0; count < size; count++)
        EQ(tac_path_load(table.path, bytes, count), TAC_ERR_TRUNCATED);
    EQ(tac_path_load(table.path, bytes, size + 1), TAC_ERR_CORRUPT);
    table_close(&table);
}

/* Each has the right checksum. */
Test(saved_path, a_path_has_one_saved_form) {
    static const char *const corrupt[] = {
        "545001010200000000000000000000000FDB70BEEC",                 /* code 15 in version 1 */
        "545001010200000000000000000000000F0500000000000000B7333957", /* the same, with an exit */
        "5450020102000000000000000000000003895675F4",                 /* version 2 without a jump */
        "54500201000000000000000000000000AC36B242",                   /* version 2 without a tile */
        "545002010200000000000000000000000F010000000100000015632A1D", /* a jump to a neighbour */
        "545002010200000000000000000000000F0000000000000000EE043C69", /* a jump to the same tile */
        "545002010200000000000000000000000F0100001000000000F29376C5", /* a jump off the plane */
        "54500201020000000000000000000000FF050000000000000010C92AB7", /* a spare half that is not 0
                                                                       */
        "54500201030000000000000000000000EF0500000000000000FF083084", /* code 14 */
    };
    struct table table;
    table_open(&table, 1, 1, TAC_SQUARE8, NULL);
    OK(load_hex(table.path, "545002010200000000000000000000000F05000000000000008A0ADC21"));
    for (int i = 0; i < COUNT_OF(corrupt); i++)
        EQ(load_hex(table.path, corrupt[i]), TAC_ERR_CORRUPT);
    TRUE(has_tiles(table.path, TILES({0, 0}, {5, 0})));
    table_close(&table);
}
