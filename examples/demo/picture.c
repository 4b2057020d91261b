/* Draws a picture in the terminal and as an SVG. */
#include "demo.h"

static const struct {
    char letter;
    uint8_t terminal_colour;
    const char *meaning, *fill;
} marks[MARKS] = {
    [MARK_REACH] = {'o', 26, "can stop", "#3b74d9"},   [MARK_PATH] = {'+', 18, "path", "#14306b"},
    [MARK_STEP] = {'X', 28, "safest step", "#0c8a4c"}, [MARK_GOAL] = {'G', 94, "goal", "#b07d00"},
    [MARK_ENEMY] = {'E', 88, "enemy", "#a81818"},      [MARK_ALLY] = {'A', 26, "ally", "#3b74d9"},
    [MARK_HERO] = {'@', 18, "piece", "#14306b"},
};

static bool in_columns(const struct picture *picture) {
    return picture->topology == TAC_HEX_ODD_Q || picture->topology == TAC_HEX_EVEN_Q;
}
static bool in_rows(const struct picture *picture) { return picture->topology >= TAC_HEX_ODD_R; }

/* Whether a hex sits half a tile lower, or half a tile to the right. */
static bool is_shifted(const struct picture *picture, int x, int y) {
    const bool odd = picture->topology == TAC_HEX_ODD_Q || picture->topology == TAC_HEX_ODD_R;
    return (in_columns(picture) || in_rows(picture)) && (in_rows(picture) ? y : x) % 2 == odd;
}

static int letter_of(struct tile tile) {
    if (tile.link && tile.mark <= MARK_PATH) return '0' + tile.link;
    if (tile.mark) return marks[tile.mark].letter;
    return tile.cost == TAC_BLOCKED ? '#' : tile.cost > 1 ? '~' : '.';
}

static void print_tile(struct tile tile, bool coloured) {
    const bool wall = tile.cost == TAC_BLOCKED;
    const int ground = wall               ? 240
                       : tile.threats > 1 ? 210
                       : tile.threats     ? 224
                       : tile.cost > 1    ? 151
                                          : 255;
    if (coloured)
        printf("\33[%d;48;5;%d;38;5;%dm", tile.mark > MARK_REACH || tile.link, ground,
               tile.link   ? 91
               : tile.mark ? marks[tile.mark].terminal_colour
                           : 244);
    printf("%c%c%s", letter_of(tile),
           wall                        ? '#'
           : tile.threats && !coloured ? '!'
                                       : ' ',
           coloured ? "\33[0m" : "");
}

static void print_border(const char *text, bool coloured) {
    printf(coloured ? "\33[1;48;5;255;38;5;16m%s\33[0m" : "%s", text);
}

/* Takes a line only if the row has a wall to its south. */
static void print_south_walls(const struct tile *row, int width, bool coloured) {
    bool has_wall = false;
    for (int x = 0; x < width; x++) has_wall |= row[x].wall_south;
    if (!has_wall) return;
    for (int x = 0; x < width; x++) {
        print_border(row[x].wall_south ? "--" : "  ", coloured);
        print_border(row[x].wall_south ? "-" : row[x].wall_east ? "|" : " ", coloured);
    }
    putchar('\n');
}

/* Hexes in columns take two lines a row: the higher columns, then the lower. */
void print_picture(const struct picture *picture, bool coloured) {
    const int lines = in_columns(picture) ? 2 : 1;
    for (int line = 0; line < picture->height * lines; line++) {
        const int y = line / lines;
        if (in_rows(picture) && is_shifted(picture, 0, y)) putchar(' ');
        for (int x = 0; x < picture->width; x++) {
            if (in_columns(picture) && is_shifted(picture, x, y) != line % 2) fputs("  ", stdout);
            else print_tile(picture->tiles[y][x], coloured);
            if (picture->is_furnished)
                print_border(picture->tiles[y][x].wall_east ? "|" : " ", coloured);
        }
        putchar('\n');
        print_south_walls(picture->tiles[y], picture->width, coloured);
    }
    putchar('\n');
    for (int mark = MARKS - 1; mark > MARK_NONE; mark--)
        print_tile((struct tile){.cost = 1, .mark = (enum mark)mark}, coloured),
            printf("%s%s  ", coloured ? " " : "", marks[mark].meaning);
    putchar('\n');
    print_tile((struct tile){.cost = 1, .threats = 1}, coloured), fputs(" danger zone  ", stdout);
    if (coloured)
        print_tile((struct tile){.cost = 1, .threats = 2}, true),
            fputs(" two threats or more  ", stdout);
    print_tile((struct tile){.cost = 2}, coloured), fputs(" rough  ", stdout);
    print_tile((struct tile){.cost = TAC_BLOCKED}, coloured), puts(" blocked");
    if (!picture->is_furnished) return;
    print_border("| --", coloured);
    fputs(" wall  ", stdout);
    print_tile((struct tile){.cost = 1, .link = 1}, coloured);
    puts(" link, to the tile with the same number");
}

enum { TILE = 24, HEX_PITCH = 21, LEGEND_WIDTH = 95, LEGEND_LINE = 30 };

static const char link_colour[] = "#8a3fc7";

static void draw_tile(FILE *out, const char *outline, int x, int y, struct tile tile) {
    const char *ground = tile.cost == TAC_BLOCKED ? "#4a4f57"
                         : tile.cost > 2          ? "#9dbb8c"
                         : tile.cost > 1          ? "#c3d8b0"
                                                  : "#f4f1e8";
    fprintf(out, "<path d='M%d %d%s' fill='%s' stroke='#d6d2c4'/>", x, y, outline, ground);
    if (tile.threats && tile.cost != TAC_BLOCKED)
        fprintf(out, "<path d='M%d %d%s' fill='#e02f2f' opacity='.%d'/>", x, y, outline,
                tile.threats > 1 ? 5 : 27);
    if (tile.link)
        fprintf(
            out,
            "<circle class='link' cx='%d' cy='%d' r='9' fill='none' stroke='%s' stroke-width='3'/>",
            x, y, link_colour);
    if (tile.mark)
        fprintf(out, "<circle cx='%d' cy='%d' r='%d' fill='%s'/>", x, y,
                tile.mark == MARK_REACH  ? 2
                : tile.mark == MARK_PATH ? 5
                                         : 10,
                marks[tile.mark].fill);
    if (tile.mark > MARK_PATH)
        fprintf(out, "<text x='%d' y='%d' fill='#fff' text-anchor='middle'>%c</text>", x, y + 4,
                marks[tile.mark].letter);
    fputc('\n', out);
}

static void draw_walls(FILE *out, int x, int y, struct tile tile) {
    static const char wall[] =
        "class='wall' stroke='#23262b' stroke-width='4' stroke-linecap='square'";
    const int right = x + TILE / 2, bottom = y + TILE / 2;
    if (tile.wall_east) fprintf(out, "<path d='M%d %dv-%d' %s/>\n", right, bottom, TILE, wall);
    if (tile.wall_south) fprintf(out, "<path d='M%d %dh-%d' %s/>\n", right, bottom, TILE, wall);
}

/* Joins a link's end to the other, if that comes later in the picture. */
static void draw_link(FILE *out, const struct picture *picture, int x, int y) {
    const int link = picture->tiles[y][x].link;
    for (int i = y * picture->width + x + 1; link && i < picture->width * picture->height; i++) {
        const tac_pos end = {i % picture->width, i / picture->width};
        if (picture->tiles[end.y][end.x].link != link) continue;
        fprintf(
            out, "<path d='M%d %dL%d %d' stroke='%s' stroke-width='1.5' stroke-dasharray='4 4'/>\n",
            (x + 1) * TILE, (y + 1) * TILE, (end.x + 1) * TILE, (end.y + 1) * TILE, link_colour);
    }
}

/* The marks, four kinds of ground, and then perhaps a wall and a link. */
static int legend_entries(const struct picture *picture) {
    return MARKS - 1 + 4 + (picture->is_furnished ? 2 : 0);
}

static void draw_legend(FILE *out, const char *outline, int entries, int top, int columns) {
    static const struct {
        struct tile tile;
        const char *meaning;
    } grounds[] = {{{.cost = 1, .threats = 1}, "danger"},
                   {{.cost = 1, .threats = 2}, "2+ threats"},
                   {{.cost = 2}, "rough"},
                   {{.cost = TAC_BLOCKED}, "blocked"},
                   {{.cost = 1, .wall_east = true}, "wall"},
                   {{.cost = 1, .link = 1}, "link"}};
    for (int i = 0; i < entries; i++) {
        const int x = TILE + i % columns * LEGEND_WIDTH, y = top + i / columns * LEGEND_LINE,
                  mark = MARKS - 1 - i;
        draw_tile(out, outline, x, y,
                  mark > 0 ? (struct tile){.cost = 1, .mark = (enum mark)mark}
                           : grounds[-mark].tile);
        if (mark <= 0) draw_walls(out, x, y, grounds[-mark].tile);
        fprintf(out, "<text x='%d' y='%d'>%s</text>\n", x + 16, y + 4,
                mark > 0 ? marks[mark].meaning : grounds[-mark].meaning);
    }
}

bool write_svg(const struct picture *picture, const char *name) {
    FILE *out = fopen(name, "w");
    if (!out) return false;
    const char *outline = in_columns(picture) ? "m-14 0l7-12h14l7 12l-7 12h-14z"
                          : in_rows(picture)  ? "m0-14l12 7v14l-12 7l-12-7v-14z"
                                              : "m-12-12h24v24h-24z";
    const int across = in_columns(picture) ? HEX_PITCH : TILE,
              down = in_rows(picture) ? HEX_PITCH : TILE;
    const int map_width = picture->width * across + TILE + (in_rows(picture) ? TILE / 2 : 0),
              width = map_width < 4 * LEGEND_WIDTH + TILE ? 4 * LEGEND_WIDTH + TILE : map_width;
    const int columns = (width - TILE) / LEGEND_WIDTH, top = picture->height * down + 2 * TILE,
              height = top + (legend_entries(picture) - 1) / columns * LEGEND_LINE + TILE;
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' "
            "font-family='sans-serif' font-size='11'>\n"
            "<rect width='100%%' height='100%%' fill='#fff'/>\n",
            width, height);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const int shift = is_shifted(picture, x, y) ? TILE / 2 : 0;
            draw_tile(out, outline, TILE + x * across + (in_rows(picture) ? shift : 0),
                      TILE + y * down + (in_rows(picture) ? 0 : shift), picture->tiles[y][x]);
        }
    }
    /* Over all the tiles, so that a later one hides none of them. */
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            draw_walls(out, (x + 1) * TILE, (y + 1) * TILE, picture->tiles[y][x]);
            draw_link(out, picture, x, y);
        }
    }
    draw_legend(out, outline, legend_entries(picture), top, columns);
    fputs("</svg>\n", out);
    const bool written = !ferror(out);
    return fclose(out) == 0 && written;
}
