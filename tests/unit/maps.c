/* The map readers, on the forms in which people save a grid. */
#include "maps/maps.h"
#include "unit.h"

static bool parse(const char *text, size_t size, struct map *map, struct map_error *error) {
    return map_parse("grid", text, size, NULL, map, error);
}

/* A text, how its refusal starts, and any legend. */
static void expect_refusals(const char *const (*cases)[3], int count) {
    for (int i = 0; i < count; i++) {
        struct map map;
        struct map_error error = {""};
        const bool read =
            map_parse("grid", cases[i][0], strlen(cases[i][0]), cases[i][2], &map, &error);
        cr_expect(!read && strncmp(error.text, cases[i][1], strlen(cases[i][1])) == 0, "%s\n%s",
                  cases[i][0], error.text);
        free(map.costs);
    }
}

static void expect_sample(const char *text, size_t size, const char *legend) {
    struct map map;
    struct map_error error = {""};
    const bool read = map_parse("grid", text, size, legend, &map, &error);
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
        "\357\273\277\r\n,,\r\n1,1,-1\r\r\n1,-1,1\r\r\n,,\r\n",
        "Chapter 2,,\n,,\n1,1,-1\n1,-1,1\n",
        "Level 3\n1 1 -1\n1 -1 1\n",
        "1,1,-1\n \n,,\n1,-1,1\n",
        "Level 3\n=======\n2024-05-01\n1,1,-1\n1,-1,1\n",
        "sep=;\nA;B;C\n1,0;1,00;-1,0\n1;-1;1\n",
        "\"1\",\"1\",\"-1\"\n1.0,\342\210\2221,+1\n",
        ",1,1,-1\n,1,-1,1\n",
        "square 3 2\n1 1 -1\n1 -1 1\n",
        "square,3,2\n1,1,-1\n1,-1,1\n",
        "square 3 2;;\n1;1;-1\n1;-1;1\n",
        "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.G@\r\nST.\r\n\r\n",
        "type octile\nheight 2\nwidth 3\nmap\nES@\nS@E\n",
        "\t1 1 -1\n1 -1 1\n",
        "Square Garden\nHexham Abbey\n[draft]\n1 1 -1\n1 -1 1\n",
        "// 3 2\n# Level 1 2\n1 1 -1\n1 -1 1\n",
        "# hex-odd-q 3 2\nThe map\nsquare 3 2\n1 1 -1\n1 -1 1\n",
        "|A|B|C|\n|---|---|---|\n|1|1|-1|\n|1|-1|1|\n",
        "|1|1|-1|\n|---|---|---|\n|1|-1|1|\n",
        "## The yard\n\n```csv\n1,1,-1\n1,-1,1\n```\n",
        "For\352t\n1,\2401,-1\n1,-1,1\n",
        "\345\214\227,\344\270\255,\345\215\227\n1,1,-1\n1,-1,1\n",
        "1.000e+00 1.000e+00 -1.000e+00\n1.000e+00 -1.000e+00 1.000e+00\n",
        "..#\n.#.\n",
        "```\n..#\n.#.\n```\n",
        "\357\273\277  ..#\r\n  .#.\r\n",
        "# The yard\nLevel 1\n..#\n.#.\n",
        "'..#',\n'.#.'\n",
        ". . #\n. # .\n",
        "Date: 2024-05-01\n\t..#\n\t.#.\n",
        "square 3 2,,\n.,.,#\n.,#,.\n,,\n",
    };
    for (int i = 0; i < COUNT_OF(forms); i++) expect_sample(forms[i], strlen(forms[i]), NULL);
}

Test(maps, a_legend_gives_names_their_costs) {
    static const char *const forms[][2] = {
        {"Gg, Gg, Xu\nGg, Wo, Gg\n", "Gg=1 Ww=3 *=-1"},
        {"The yard\nGg Rr Xu\n\"Gg\" Xu Rr\n", "Gg=1 Rr=1 Xu=-1"},
        {"border_size=1\n\n1 Kh, Gg, Xu\nGg, Xu, Gg^Vh\n", "Xu=-1 1_Kh=1 *=1"},
        {"0,0,1,\n0,1,0.0\n", "0=1 1=-1"},
        {"001\n010\n", "0=1 1=-1"},
        {"1,1,-1\n1,-1,1\n", "1=1"},
        {"-1,-1,2147483655\n-1,0,-1\n", "-1=1 *=-1"},
        {"1,1,X\n1,255,1\n", "X=-1 255=-1"},
        {"Level 1\n.@#\n.~=\n", "@=1 ==1 *=-1"},
        {"The yard, by night\nGg, Gg, W|w\nGg, W|w, Gg\n", "Gg=1 *=-1"},
        {"..|\n,|,\n", ",=1 |=-1"},
        {"\"Gg\",\" Gg\",\" Xu\"\n\"Gg\",\" Xu\",\" Gg\"\n", "Gg=1 *=-1"},
        {"ggT\ngWg\n", "g=1 *=-1"},
        {". #\n.#.\n", "space=1"},
        {"\302\267\302\267\342\226\210\n\302\267\342\226\210\302\267\n",
         "\302\267=1 \342\226\210=-1"},
        {"type octile\nheight 2\nwidth 3\nmap\n.W@\n.GW\n", "W=1 G=-1"},
    };
    for (int i = 0; i < COUNT_OF(forms); i++)
        expect_sample(forms[i][0], strlen(forms[i][0]), forms[i][1]);
}

Test(maps, a_refusal_lists_the_names_and_shows_a_legend) {
    static const char *const cases[][3] = {
        {"#####\n#.+@#\n", ": # . + @\n", "--legend=\"#=-1 .=1 +=1 @=1\""},
        {"Xu Gg\nGg Gg\n", ": Xu Gg\n", "--legend=\"Xu=-1 Gg=1\""},
        {"1,1,1\n1,0,1\n", ": 1 0\n", "--legend=\"1=-1 0=1\""},
        {"1,1,2\n1,X,-1\n", ": 1 2 X -1\n", "--legend=\"1=1 2=2 X=-1 -1=-1\""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct map map;
        struct map_error error = {""};
        parse(cases[i][0], strlen(cases[i][0]), &map, &error);
        cr_expect(strstr(error.text, cases[i][1]) && strstr(error.text, cases[i][2]), "%s",
                  error.text);
    }
}

Test(maps, a_legend_never_hides_a_mistake) {
    static const char *const cases[][3] = {
        {"a b\n", "--legend: 'a' is not NAME=COST", "a"},
        {"a b\n", "--legend: 'a=255' is not", "a=255"},
        {"a b\n", "--legend: 'a=1,b=2' is not", "a=1,b=2"},
        {"a b\n", "--legend: 'a' is given twice", "a=1 a=2"},
        {"0,0\n1,2\n", "grid:2: column 2: '2' is not in the legend", "0=1 1=-1"},
        {"-1,-1\n-1,7\n", "grid:1: most tiles are -1", "Gg=1"},
        {"Gg,Gg\nGg,Xu\n", "grid:1: column 1: 'Gg' is not", "gg=1 *=-1"},
        {"north,0,0\nsouth,0,7\n", "grid:1: column 1: 'north'", "0=1 *=-1"},
        {"0,0,0,Key\n0,7,0,wall\n", "grid:1: column 4: 'Key'", "0=1 *=-1"},
        {"[0,0,0],\n[0,7,0],\nend\n", "grid:", "0=1 *=-1"},
        {"west,mid,east\nGg,Xu,Gg\n", "grid:1: this is text", "Gg=1 *=-1"},
        {"A,Gg\nB,Gg\nC,Xu\nD,Gg\n", "grid:1: the first column counts", "Gg=1 *=-1"},
        {"Aa,Bb\nGg,Xu,Gg\n", "grid:1: 2 cells here", "Gg=1 *=-1"},
        {"Caves\n#...#\n", "grid:1: this is text", "*=-1"},
        {"Gg,Gg,Xu\nGg,Xu,Gg\nby,the,author\n", "grid:3: this is text, not a row", "Gg=1 *=-1"},
        {"#####\n#...#\nCaves\n", "grid:3: this is text, not a row", "*=-1"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, utf16_in_either_order) {
    static const uint_least16_t units[] = u"\uFEFFMap \U0001F5FA\n1\t1\t\u22121\r\n1\t-1\t1";
    for (int big = 0; big < 2; big++) {
        char bytes[sizeof units];
        for (int i = 0; i < COUNT_OF(units); i++) {
            bytes[2 * i + big] = (char)(units[i] & 0xFF);
            bytes[2 * i + !big] = (char)(units[i] >> 8);
        }
        expect_sample(bytes, sizeof bytes - 2, NULL);

        struct map map;
        struct map_error error = {""};
        TRUE(!parse(bytes, sizeof bytes - 3, &map, &error) && strstr(error.text, "in UTF-8"));
        TRUE(!parse(bytes + 2, sizeof bytes - 4, &map, &error) && strstr(error.text, "in UTF-8"));
    }
}

Test(maps, refusals_give_file_line_and_cause) {
    static const char *const cases[][3] = {
        {"", "grid: no rows"},
        {"1,2\n1,2\n1\n", "grid:3: 1 cells here, but the other rows have 2"},
        {"1,2\n1,x\n", "grid:2: column 2: 'x' is neither a cost"},
        {"1,1,1\n1,,1\n", "grid:2: column 2 is empty"},
        {"1,1,1\n,1,1,1\n1,1,1\n", "grid:2: column 1 is empty"},
        {"1;2,5\n", "grid:1: column 2: '2,5' is neither"},
        {"1;1.000\n", "grid:1: column 2: '1.000' is neither"},
        {"1 255\n", "grid:1: column 2: '255' is neither"},
        {"1,1\n1,.\n", "grid:1: the map mixes"},
        {"square 2 2\n1 1\n", "grid:2: 1 rows, but"},
        {"square 3 1\n1 1\n", "grid:2: 2 cells here, but the header has 3"},
        {"square 9000 1\n", "grid:1: the width and height"},
        {"{1, 1},\n{1, 1}\n", "grid:1: this is JSON or code"},
        {"type octile\nheight 1\nwidth 2\nmap\n.x\n", "grid:5: column 2: 'x'"},
        {"type octile\nheight 2\nwidth 1\nmap\n.\n", "grid:5: 1 rows, but"},
        {"1,1\n1,\33J\n", "grid:2: column 2: '?J' is"},
        {"<?xml version=\"1.0\"?>\n<map><data>\n1,1,\n1,1\n</data></map>\n", "grid:1: this is XML"},
        {"\n{ \"data\": [\n1, 1,\n1, 1\n]}", "grid:2: this is JSON"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, only_one_rectangle_is_read) {
    static const char *const cases[][3] = {
        {"1,1\n1,1\n\n1,2\n1,2\n", "grid:4: these rows follow a blank line"},
        {"1,1\n1,1\n,\n1,2\n1,2\n1,2\n", "grid:4: these rows follow a blank line"},
        {"```\n##\n..\n```\n```\n..\n##\n", "grid:6: these rows follow a blank line"},
        {"1,1\nLayer two\n1,1\n", "grid:2: this is text, not a row"},
        {"####\n....\nKey: the wall is #\n", "grid:3: this is text, not a row"},
        {"1,1,1\n1,1,1\n# the end\n", "grid:3: this is text, not a row"},
        {"1,1,,Key\n1,1,,\n", "grid:1: column 3 is empty"},
        {"1,1,,2,2\n1,1,,2,2\n", "grid:1: column 3 is empty"},
        {"1 1 # the gate as seen from inside\n1 1\n", "grid:1: a remark beside"},
        {"1,1\n1,1 // south\n", "grid:2: a remark beside"},
        {"..# # north side\n.#.\n", "grid:1: a remark beside"},
        {"1 1 1\n 1 1 1\n1 1 1\n", "grid:1: the rows are indented unevenly"},
        {" ##\n#.\n", "grid:1: the rows are indented unevenly"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_row_is_never_taken_for_a_title) {
    static const char *const cases[][3] = {
        {"1,l,1\n1,1,1\n", "grid:1: column 2: 'l' is"},
        {"1 1 2 by the north gate\n1 1 1\n", "grid:1: 7 cells here"},
        {"1,1,2,Key\n1,1,1,\n", "grid:1: 4 cells here"},
        {"Key,,1,1,2\n,,1,1,1\n", "grid:1: column 2 is empty"},
        {"1,1\n1,1,1\n", "grid:1: 2 cells here"},
        {"wall,wall,wall\n1,1,1\n", "grid:1: column 1: 'wall'"},
        {"X,X,X\n1,1,1\n", "grid:1: column 1: 'X'"},
        {"# # #\n1 1 1\n", "grid:1: the map mixes"},
        {"#REF!,1,1\n1,1,1\n", "grid:1: column 1: '#REF!'"},
        {"~~~~~\n#...#\n", "grid:1: column 1: '~'"},
        {"TTTT\n#...#\n", "grid:1: 4 cells here"},
        {"###  the northern edge\n#.#\n", "grid:1: 22 cells here"},
        {"#####\n#   #\n#   #\n#   #\n#####\n", "grid:2: column 2: 'space'"},
        {"###\n# #\n", "grid:1: "},
        {"1 1\nsquare 2 1\n1 1\n", "grid:2: "},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, other_numbers_are_never_taken_for_costs) {
    static const char *const cases[][3] = {
        {"3 1\n1 1 1\n",
         "grid:1: 2 cells here, but the other rows have 3: mend the row, or remove any size"},
        {"101\n110\n", "grid:1: column 1: '1' is not in the legend"},
        {"square 2 1\n0 1\n", "grid:2: as costs, these block nothing"},
        {"0,0,2\n1,1,1\n", "grid:1: as costs, these block nothing"},
        {"0,0,0\n-1,1,-1\n", "grid:1: as a cost, 0 is a free step"},
        {"-1,-1,-1\n-1,1,9\n", "grid:1: most tiles are -1"},
        {"square 3 1\n-1,-1,9\n", "grid:2: most tiles are -1"},
        {"12,12,12\n-1,30,12\n", "grid:1: no tile costs 1"},
        {"x,y,cost\n0,0,5\n", "grid:1: this is a list of x and y"},
        {"1,1,5\n2,1,5\n1,2,2\n2,2,5\n", "grid:1: this looks like a list"},
        {"0,1,2,3\n1,1,1,1\n", "grid:1: the first row counts"},
        {",0,1\n0,5,5\n1,5,5\n", "grid:1: column 1 is empty"},
        {",A,B\n1,5,5\n2,5,5\n", "grid:2: the first column counts"},
        {"a b\n4 5 5\n3 5 5\n2 5 5\n1 5 5\n", "grid:2: the first column counts"},
        {"hex-odd-r\n0 1 2 3\n1 1 1 1\n",
         "grid:2: the first row counts like labels: write only tiles, or if these are, add the "
         "header 'hex-odd-r 4 2'"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_header_with_the_size_vouches_for_its_rows) {
    static const char *const forms[] = {"square 4 2\n1 2 3 4\n1 1 1 1\n", "square 2 1\n2 10\n",
                                        "square 5 1\n-1 -1 -1 1 2\n",
                                        "square 1 4\n100\n1\n\n1\n1\n"};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct map map;
        struct map_error error = {""};
        cr_expect(parse(forms[i], strlen(forms[i]), &map, &error), "%s", error.text);
        free(map.costs);
    }
}

Test(maps, a_near_header_never_gives_squares) {
    static const char *const cases[][3] = {
        {"hex 2 1\n1 1\n", "grid:1: this speaks of a layout"},
        {"hex-odd-q 4\n1 1 1 1\n", "grid:1: this speaks"},
        {"hex-odd-q 4 1 1\n1 1 1 1\n", "grid:1: this speaks"},
        {"Isle\n# hex-odd-q 4 1\n1 1 1 1\n", "grid:2: this speaks"},
        {"topology=square8\n1 1 1 1\n", "grid:1: this speaks"},
        {"HEX_EVEN_R 2 1\n3 1\n", "grid:1: this speaks"},
        {"square 8\n1 1 1 1\n", "grid:1: this speaks"},
        {"A hexagonal isle\n#..#\n", "grid:1: this speaks"},
        {"sqare8 4 1\n1 1 1 1\n", "grid:1: 3 cells here"},
        {"odd-q\nodd-r\n1 1 1 1\n", "grid:2: line 1 is a header already"},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(maps, a_header_names_the_layout) {
    static const char *const forms[] = {"hex-even-r 2 1\n3 1\n", "hex-even-r\n3 1\n",
                                        "even-r 2 1\n3 1\n",     "HEX-EVEN-R 2x1\n3 1\n",
                                        "hex-even-r,\n3,1\n",    "Hex isle\neven-r 2 x 1\n3 1\n",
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

Test(maps, a_legend_vouches_for_doubtful_costs) {
    static const char text[] = "0,2\n2,3\n";
    struct map map;
    TRUE(map_parse("grid", text, sizeof text - 1, "1=1", &map, &(struct map_error){""}));
    TRUE(memcmp(map.costs, (uint8_t[]){0, 2, 2, 3}, 4) == 0);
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
