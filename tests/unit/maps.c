/* The map readers, on the forms in which people save a grid. */
#include "maps/maps.h"
#include "unit.h"

static void expect_sample(const char *text, size_t size) {
    struct map map;
    struct map_error error = {""};
    const bool read = map_parse("grid", text, size, &map, &error);
    cr_assert(read && map.width == 3 && map.height == 2 &&
                  memcmp(map.costs, (uint8_t[]){1, 1, TAC_BLOCKED, 1, TAC_BLOCKED, 1}, 6) == 0,
              "%s\n%s", text, error.text);
    free(map.costs);
}

Test(maps, every_form_gives_the_same_grid) {
    static const char *const forms[] = {
        "1,1,-1\n1,-1,1\n",
        "1;1;-1\r\n1;-1;1",
        "1\t1\t-1\r1\t-1\t1\r",
        " 1  1 -1\n 1 -1  1\n",
        "1, 1, -1,\n1, -1, 1,\n",
        "\357\273\2771,1,-1\r\n\r\n,,\r\n1,-1,1\r\n,,\r\n",
        "Chapter 2,,\n,,\n1,1,-1\n1,-1,1\n",
        "Level 3\n1 1 -1\n1 -1 1\n",
        "sep=;\nA;B;C\n1,0;1,00;-1,0\n1;-1;1\n",
        "\"1\",\"1\",\"-1\"\n1.0,\342\210\2221,+1\n",
        ",1,1,-1\n,1,-1,1\n",
        "square 3 2\n1 1 -1\n1 -1 1\n",
        "square,3,2\n1,1,-1\n1,-1,1\n",
        "square 3 2;;\n1;1;-1\n1;-1;1\n",
        "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.G@\r\nST.\r\n\r\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) expect_sample(forms[i], strlen(forms[i]));
    char wide[64] = "\xFF\xFE";
    for (size_t i = 0; forms[2][i]; i++) wide[2 + 2 * i] = forms[2][i];
    expect_sample(wide, 2 + 2 * strlen(forms[2]));
}

Test(maps, refusals_give_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "grid: no rows"},
        {"1,2\n\n1\n", "grid:3: 1 cell here"},
        {"1,2\n1,x\n", "grid:2: column 2: 'x' is not a cost"},
        {"1,1,1\n1,,1\n", "grid:2: column 2 is empty"},
        {"1;2,5\n", "grid:1: column 2: '2,5' is not a whole"},
        {"1;1.000\n", "grid:1: column 2: '1.000' could be"},
        {"1 255\n", "grid:1: column 2: 255 is out of range"},
        {"1,l,1\n1,1,1\n", "grid:1: this could be a title"},
        {"0,1,2,3\n1,1,1,1\n", "grid:1: the first row counts up"},
        {"a,1,1\nb,1,1\n", "grid:2: no row holds only numbers"},
        {"square 2 2\n1 1\n", "grid:2: 1 rows, but"},
        {"hex 2 1\n1 1\n", "grid:1: 'hex' is no layout"},
        {"square 9000 1\n", "grid:1: the width and height"},
        {"PK\3\4", "grid: this is a workbook"},
        {"type octile\nheight 1\nwidth 2\nmap\n.x\n", "grid:5: column 2: 'x'"},
        {"type octile\nheight 2\nwidth 1\nmap\n.\n", "grid:5: 1 rows, but"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct map map;
        struct map_error error = {""};
        const bool read = map_parse("grid", cases[i][0], strlen(cases[i][0]), &map, &error);
        cr_assert(!read && strncmp(error.text, cases[i][1], strlen(cases[i][1])) == 0, "%s\n%s",
                  cases[i][0], error.text);
    }
}

Test(maps, a_header_names_the_layout) {
    struct map map;
    TRUE(map_parse("grid", "hex-even-r 1 1\n3\n", 17, &map, &(struct map_error){""}));
    EQ(map.topology, TAC_HEX_EVEN_R);
    free(map.costs);
}

/* A tree over 16 x 16 junctions has 255 corridors. */
Test(maps, a_maze_is_a_tree) {
    struct map map;
    TRUE(map_load("maze-31", &map, &(struct map_error){""}));
    int open = 0;
    for (int i = 0; i < 31 * 31; i++) open += map.costs[i] == 1;
    EQ(open, 256 + 255);
    free(map.costs);
}
