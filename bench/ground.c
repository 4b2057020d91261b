/* What jobs do to their copy of the map, and drawing tiles from it. */
#include "baseline/board.h"
#include "jobs.h"

static int size_of(const struct map *map) { return map->width * map->height; }

struct map repeat_map(const struct map *map, int copies) {
    struct map repeated = {map->width * copies, map->height * copies, map->topology, NULL};
    repeated.costs = ref_allocate((size_t)size_of(&repeated), 1);
    for (int y = 0; y < repeated.height; y++)
        for (int copy = 0; copy < copies; copy++)
            memcpy(&repeated.costs[y * repeated.width + copy * map->width],
                   &map->costs[y % map->height * map->width], (size_t)map->width);
    return repeated;
}

/* A small map has so few starts that the branch predictor can learn them all. */
struct map repeat_if_small(const struct map *map) {
    enum { COPIES = 4, SMALL = 64 * 64 };
    const bool fits = larger(map->width, map->height) * COPIES <= TAC_MAX_SIDE;
    return repeat_map(map, fits && size_of(map) < SMALL ? COPIES : 1);
}

void draw_open_tiles(const struct map *map, tac_random *random, tac_pos *tiles, int count) {
    bool any_open = false;
    for (int i = 0; i < size_of(map) && !any_open; i++) any_open = map->costs[i] != TAC_BLOCKED;
    for (int i = 0; i < count; i++) {
        int tile;
        do tile = tac_random_below(random, size_of(map));
        while (any_open && map->costs[tile] == TAC_BLOCKED);
        tiles[i] = (tac_pos){tile % map->width, tile / map->width};
    }
}

static void reprice(struct map *map, int times, int plus, int most) {
    for (uint8_t *cost = map->costs; cost < map->costs + size_of(map); cost++)
        if (*cost != TAC_BLOCKED) *cost = (uint8_t)smaller(*cost * times + plus, most);
}

void free_one_tile(struct map *map) { map->costs[0] = 0; }

void price_one_tile_oddly(struct map *map) {
    reprice(map, 10, 0, 250);
    map->costs[0] = 99;
}

void add_one_to_costs(struct map *map) { reprice(map, 1, 1, TAC_BLOCKED - 1); }

void cost_two_to_four(struct map *map) { reprice(map, 1, 1, 4); }

void triple_costs(struct map *map) { reprice(map, 3, 0, TAC_BLOCKED - 1); }

/* Each cost becomes a kind of terrain, and the last kind is the wall. */
void cap_costs_for_pairs(struct map *map) { reprice(map, 1, 0, PAIR_KINDS - 2); }

void draw_costs(struct map *map, int distinct) {
    tac_random random = {10};
    for (uint8_t *cost = map->costs; cost < map->costs + size_of(map); cost++)
        if (*cost != TAC_BLOCKED) *cost = (uint8_t)(1 + tac_random_below(&random, distinct));
}

static int draw_between(tac_random *random, int least, int most) {
    return least + tac_random_below(random, most - least + 1);
}

void add_dear_patches(struct map *map) {
    enum { TILES_PER_PATCH = 400 };
    tac_random random = {11};
    for (int patch = 0; patch <= size_of(map) / TILES_PER_PATCH; patch++) {
        const int x = tac_random_below(&random, map->width);
        const int y = tac_random_below(&random, map->height);
        const int radius = draw_between(&random, 2, 10);
        const uint8_t cost = (uint8_t)draw_between(&random, 2, 5);
        for (int dy = -radius; dy <= radius; dy++)
            for (int dx = -radius; dx <= radius; dx++)
                if (dx * dx + dy * dy <= radius * radius &&
                    map_is_open(map, (tac_pos){x + dx, y + dy}))
                    map->costs[(y + dy) * map->width + x + dx] = cost;
    }
}

/* Opens the rectangle between two opposite corners. */
static void dig(struct map *map, tac_pos a, tac_pos b) {
    for (int y = smaller(a.y, b.y); y <= larger(a.y, b.y); y++)
        for (int x = smaller(a.x, b.x); x <= larger(a.x, b.x); x++)
            map->costs[y * map->width + x] = 1;
}

/* A roguelike's level in place of the map: rooms, each joined to the one before. */
void dig_dungeon(struct map *map) {
    enum { WIDTH = 79, HEIGHT = 29, ROOMS = 14 };
    free(map->costs);
    map->width = WIDTH;
    map->height = HEIGHT;
    map->costs = ref_allocate(WIDTH, HEIGHT);
    memset(map->costs, TAC_BLOCKED, (size_t)size_of(map));
    tac_random random = {12};
    tac_pos before = {0, 0};
    for (int room = 0; room < ROOMS; room++) {
        const int width = draw_between(&random, 4, 14);
        const int height = draw_between(&random, 3, 8);
        const int x = draw_between(&random, 1, WIDTH - 2 - width);
        const int y = draw_between(&random, 1, HEIGHT - 2 - height);
        const tac_pos centre = {x + width / 2, y + height / 2};
        const tac_pos bend = {centre.x, before.y};
        dig(map, (tac_pos){x, y}, (tac_pos){x + width - 1, y + height - 1});
        if (room) dig(map, before, bend);
        if (room) dig(map, bend, centre);
        before = centre;
    }
}
