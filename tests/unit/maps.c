/* The map readers, on the forms in which people save a grid. */
#include "maps/maps.h"
#include "unit.h"

static bool parse(const char *text, size_t size, struct map *map, struct map_error *error) {
    return map_parse("grid", text, size, map, &(struct map_notes){0}, error);
}

static void expect_refusals(const char *const (*cases)[2], int count) {
    for (int i = 0; i < count; i++) {
        struct map map;
        struct map_error error = {""};
        const bool read = parse(cases[i][0], strlen(cases[i][0]), &map, &error);
        cr_expect(!read && strncmp(error.text, cases[i][1], strlen(cases[i][1])) == 0, "%s\n%s",
                  cases[i][0], error.text);
        free(map.costs);
    }
}

static void expect_sample(const char *text, size_t size) {
    struct map map;
    struct map_error error = {""};
    const bool read = parse(text, size, &map, &error);
    cr_expect(read && map.topology == TAC_SQUARE4 && map.width == 3 && map.height == 2 &&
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
        "type octile\nheight 2\nwidth 3\nmap\nES@\nS@E\n",
        "1,1,-1,,Legend\n1,-1,1,,\n",
        "1;1;-1;;1;road\n1;-1;1;;-1;cliff\n;;;;2;ford\n",
        "1 1 -1 # the gate, seen from inside\n1 -1 1\n",
        "1 1 -1\t// top\n# the middle\n1 -1 1 #bottom\n# end\n",
        "\t1 1 -1\n1 -1 1\n",
        "3 2 # width and height\n1 1 -1\n1 -1 1\n",
        "Square Garden\nHexham Abbey\n[draft]\n1 1 -1\n1 -1 1\n",
        "# 0 1 2\n1 1 -1\n1 -1 1\n",
        "# hex-odd-q 3 2\nLevel 1 map\nsquare 3 2\n1 1 -1\n1 -1 1\n",
        "|A|B|C|\n|---|---|---|\n|1|1|-1|\n|1|-1|1|\n",
        "For\352t\n1,\2401,-1\n1,-1,1\n",
        "\345\214\227,\344\270\255,\345\215\227\n1,1,-1\n1,-1,1\n",
        "1.000e+00 1.000e+00 -1.000e+00\n1.000e+00 -1.000e+00 1.000e+00\n",
        "..#\n.#.\n",
        "\357\273\277  ..#\r\n  .#.\r\n",
        "# The yard\nLevel 1\n..# # north side\n.#.\n",
        "'..#',\n'',\n'.#.'\n",
        ". . #\n. # .\n",
        "square 3 2,,\n.,.,#\n.,#,.\n,,\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) expect_sample(forms[i], strlen(forms[i]));
}

Test(maps, utf16_in_either_order_with_or_without_its_mark) {
    static const uint_least16_t units[] = u"\uFEFFMap \U0001F5FA\n1\t1\t\u22121\r\n1\t-1\t1";
    for (int big = 0; big < 2; big++) {
        char bytes[sizeof units];
        for (int i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big] = (char)(units[i] & 0xFF);
            bytes[2 * i + !big] = (char)(units[i] >> 8);
        }
        expect_sample(bytes, sizeof bytes - 2);
        expect_sample(bytes + 2, sizeof bytes - 4);
        struct map map;
        struct map_error error = {""};
        TRUE(!parse(bytes, sizeof bytes - 3, &map, &error) && strstr(error.text, "whole UTF-16"));
    }
}

Test(maps, refusals_give_file_line_and_cause) {
    static const char *const cases[][2] = {
        {"", "grid: no rows"},
        {"1,2\n\n1\n", "grid:3: 1 cell here"},
        {"1,2\n1,x\n", "grid:2: column 2: 'x' is not a cost"},
        {"1,1,1\n1,,1\n", "grid:2: column 2 is empty"},
        {"1;2,5\n", "grid:1: column 2: '2,5' is not a whole"},
        {"1;1.000\n", "grid:1: column 2: '1.000' could be"},
        {"1 255\n", "grid:1: column 2: '255' is out of range"},
        {"1,l,1\n1,1,1\n", "grid:1: column 2: 'l' is not a cost"},
        {"0,1,2,3\n1,1,1,1\n", "grid:1: the first row counts up"},
        {"a,1,1\nb,1,1\n", "grid:1: column 1: 'a' is not a cost: remove any column of labels"},
        {"square 2 2\n1 1\n", "grid:2: 1 rows, but"},
        {"hex 2 1\n1 1\n", "grid:1: 'hex 2 1' speaks of a layout"},
        {"square 9000 1\n", "grid:1: the width and height"},
        {"PK\3\4", "grid: this is a workbook"},
        {"type octile\nheight 1\nwidth 2\nmap\n.x\n", "grid:5: column 2: 'x'"},
        {"type octile\nheight 2\nwidth 1\nmap\n.\n", "grid:5: 1 rows, but"},
        {"height 1\nwidth 1\nmap\n@\n", "grid:1: a Moving AI map starts with"},
        {"1,1,\n1,1,1\n", "grid:1: column 3 is empty"},
        {"1,1,,2,2\n1,1,,2,2\n", "grid:1: column 3 is empty"},
        {"1,1\n1,\33[2J\n", "grid:2: column 2: '?[2J' is not"},
        {"<?xml version=\"1.0\"?>\n<map><data encoding=\"csv\">\n1,1,\n1,1\n",
         "grid:1: this is XML"},
        {"\n{ \"data\": [\n1, 1,\n1, 1\n",
         "grid:2: this is JSON, which is not read: export the tiles' costs as CSV"},
        {"[1, 1]\n", "grid:1: this is JSON"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_row_is_never_taken_for_a_title) {
    static const char *const cases[][2] = {
        {"1 1 2 north gate\n1 1 1\n", "grid:1: column 4: 'north' is not a cost: put a #"},
        {"1,1,2,Key\n1,1,1,\n", "grid:1: column 4: 'Key'"},
        {"Key,,1,1,2\n,,1,1,1\n", "grid:1: column 1: 'Key'"},
        {"1 1 o 1\n1 1 1 1 1\n", "grid:1: column 3: 'o'"},
        {"1,x,1\nA note\n1,1,1\n", "grid:1: column 2: 'x'"},
        {"1 1 # short\n1 1 1\n", "grid:2: 3 cells here"},
        {"1\t1 2\n1 1 1\n", "grid:1: column 2: '1 2'"},
        {"X,X,X\n1,1,1\n", "grid:1: column 1: 'X'"},
        {"# # #\n1 1 1\n", "grid:1: column 1: '#'"},
        {"\342\226\210,\342\226\210\n1,1\n",
         "grid:1: column 1: '\?\?\?' is not a cost: it has a character outside"},
        {"#REF!,1,1\n1,1,1\n", "grid:1: column 1: '#REF!'"},
        {"#.@.#\n#...#\n", "grid:1: column 3: '@' is neither"},
        {"~~~~~\n#...#\n", "grid:1: column 1: '~' is neither"},
        {"###  the northern edge\n#.#\n", "grid:1: column 4: ' ' is neither"},
        {"#,#,#,,Key to the tiles\n#,.,#,,\n", "grid:1: column 4: '' is neither"},
        {"###\n# #\n", "grid:2: column 2: ' ' is neither"},
        {" ##\n#.\n", "grid:2: this row starts in another column"},
        {"###\n#.\n", "grid:2: 2 cells here"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, other_numbers_are_never_taken_for_costs) {
    static const char *const cases[][2] = {
        {"3 1\n1 1 1\n", "grid:1: this looks like a size"},
        {"3 1\n#.#\n", "grid:1: this looks like a size"},
        {"101\n110\n", "grid:1: the digits run together"},
        {"x,y,cost\n0,0,5\n", "grid:1: this heads a list of tiles"},
        {"0,0,5\n1,0,5\n0,1,2\n1,1,5\n", "grid:1: this looks like a list"},
        {",0,1\n0,5,5\n1,5,5\n", "grid:1: the first row counts up"},
        {",A,B\n1,5,5\n2,5,5\n", "grid:2: the first column counts up"},
        {"a b\n4 5 5\n3 5 5\n2 5 5\n1 5 5\n", "grid:2: the first column counts down"},
        {"hex-odd-r\n0 1 2 3\n1 1 1 1\n",
         "grid:2: the first row counts up like labels: remove it, or keep the numbers as costs "
         "with a first line 'hex-odd-r 4 2'"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_near_header_never_gives_squares) {
    static const char *const cases[][2] = {
        {"hex-odd-q 4\n1 1 1 1\n", "grid:1: 'hex-odd-q 4' speaks of a layout"},
        {"hex-odd-q 4 1 1\n1 1 1 1\n", "grid:1: 'hex-odd-q 4 1 1' speaks"},
        {"Isle\n# hex-odd-q 4 1\n1 1 1 1\n", "grid:2: 'hex-odd-q 4 1' speaks"},
        {"topology=square8\n1 1 1 1\n", "grid:1: 'square8' speaks"},
        {"square 8\n1 1 1 1\n", "grid:1: 'square 8' speaks"},
        {"A hexagonal isle\n#..#\n", "grid:1: 'hexagonal isle' speaks"},
        {"1,1,,even-r\n", "grid:1: 'even-r' speaks"},
        {"sqare8 4 1\n1 1 1 1\n", "grid:1: 'sqare8' is no layout"},
        {"odd-q\nodd-r\n1 1 1 1\n", "grid:2: line 1 has already named"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_header_names_the_layout) {
    static const char *const forms[] = {
        "hex-even-r 2 1\n3 4\n", "hex-even-r\n3 4\n",  "even-r 2 1\n3 4\n",
        "HEX_EVEN_R 2x1\n3 4\n", "hex even r,\n3,4\n", "Hex isle\nevenr: 2 x 1 # small\n3 4\n",
        "hex-even-r\n#.\n"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct map map;
        struct map_error error = {""};
        const bool read = parse(forms[i], strlen(forms[i]), &map, &error);
        cr_expect(read && map.topology == TAC_HEX_EVEN_R && map.width == 2 && map.height == 1,
                  "%s\n%s", forms[i], error.text);
        free(map.costs);
    }
}

Test(maps, the_largest_side_loads_and_one_more_is_refused) {
    static char text[2 * (TAC_MAX_SIDE + 1)];
    for (const char *form = "1,1\n.,.\n"; *form; form += 2) {
        for (size_t i = 0; i < sizeof text; i++) text[i] = form[i % 2];
        struct map map;
        struct map_error error = {""};
        TRUE(parse(text, sizeof text - 2, &map, &error));
        EQ(map.width * map.height, TAC_MAX_SIDE);
        free(map.costs);
        TRUE(!parse(text, sizeof text, &map, &error) && strstr(error.text, "at most 8192"));
    }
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
