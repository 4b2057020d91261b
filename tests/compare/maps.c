/* Random cost maps, each made twice, and edits to both. */
#include "compare.h"

enum palette {
    USUAL,
    UNIFORM,
    DOUBLES,
    TENS,
    UP_TO_SEVEN,
    CROWDED,
    UP_TO_SIXTEEN,
    PAST_SIXTEEN,
    ANY_COST,
    DEAR,
    WITH_FREE,
    PALETTES
};

static int palette_cost(struct dice *dice, enum palette palette) {
    const int usual = noise(dice, 4) ? 1 : 2 + noise(dice, 2);
    switch (palette) {
    case UNIFORM: return 1;
    case DOUBLES: return 2 * usual;
    case TENS: return 10 * usual;
    case UP_TO_SEVEN: return noise(dice, 2) ? 1 : 1 + noise(dice, 7);
    case CROWDED: return 2 + noise(dice, 11);
    case UP_TO_SIXTEEN: return noise(dice, 3) ? 1 : 1 + noise(dice, 16);
    case PAST_SIXTEEN: return noise(dice, 3) ? 1 : 15 + noise(dice, 4);
    case ANY_COST: return 1 + noise(dice, 254);
    case DEAR: return 255 - usual;
    case WITH_FREE: return noise(dice, 3);
    default: return usual;
    }
}

static int palette_unit(enum palette palette) {
    switch (palette) {
    case DOUBLES: return 2;
    case TENS: return 10;
    case CROWDED: return 4;
    case ANY_COST: return 60;
    case DEAR: return 254;
    default: return 1;
    }
}

static uint8_t random_cost(struct dice *dice, enum palette palette, int blocked_percent) {
    return (uint8_t)(noise(dice, 100) < blocked_percent ? TAC_BLOCKED
                                                        : palette_cost(dice, palette));
}

/* Free, or out of step with the common costs of most palettes. */
static uint8_t odd_cost(struct dice *dice) {
    return PICK(dice, uint8_t, 0, 0, 0, 1, 3, 5, 15, 16, 17, 31, 32, 253, 254);
}

static void put_cell(struct twin_map *twin, tac_pos at, uint8_t cell) {
    twin->map.cells[ref_index(twin->map.grid, at)] =
        twin->terrain && !twin->map.pairs ? twin->table[cell] : cell;
}

static void set_cell(struct twin_map *twin, tac_pos at, uint8_t cell) {
    put_cell(twin, at, cell);
    MUST(twin->terrain ? tac_terrain_set(twin->terrain, at, cell)
                       : tac_costs_set(twin->costs, at, cell));
}

tac_pos map_tile(struct arena *arena, const struct twin_map *twin, int near_percent) {
    const ref_grid shape = arena->shape;
    const bool is_near = noise(arena->dice, 100) < near_percent;
    const int x = twin->focus.x + noise(arena->dice, 9) - 4;
    const tac_pos near = {x, twin->focus.y + noise(arena->dice, 9) - 4};
    if (is_near && ref_inside(shape, near)) return ref_wrap(shape, near);
    const int tile = noise(arena->dice, shape.width * shape.height);
    return (tac_pos){tile % shape.width, tile / shape.width};
}

void edit_cells(struct arena *arena, struct twin_map *twin, int edits) {
    const enum palette palette = (enum palette)PICK(arena->dice, int, USUAL, UP_TO_SEVEN, CROWDED);
    for (int i = 0; i < fewer(edits, 12); i++) {
        const tac_pos at = map_tile(arena, twin, i < 3 ? 50 : 0);
        set_cell(twin, at,
                 twin->terrain ? (uint8_t)noise(arena->dice, twin->map.kinds)
                               : random_cost(arena->dice, palette, 20));
    }
}

void edit_map(struct arena *arena, struct twin_map *twin, int edits) {
    edit_cells(arena, twin, edits);
    if (edits) edit_edges_and_links(arena, twin);
    if (edits) edit_climbs(arena, twin, edits);
}

static void destroy_map(void *object) {
    struct twin_map *twin = object;
    /* Either may go first. */
    if (twin->map.grid.width % 2) {
        tac_costs_destroy(twin->costs);
        twin->costs = NULL;
    }
    tac_terrain_destroy(twin->terrain);
    tac_costs_destroy(twin->costs);
    free(twin->map.cells);
    free(twin->map.edges);
}

static tac_costs_options options_of(const ref_map *map) {
    return (tac_costs_options){sizeof(tac_costs_options), 0, (uint32_t)map->straight,
                               (uint32_t)map->diagonal, (uint32_t)map->corners};
}

static tac_costs_options random_step_rules(struct arena *arena, ref_map *map) {
    static const int factors[][2] = {{1, 1}, {1, 1}, {1, 1}, {2, 3},   {10, 14},    {408, 577},
                                     {3, 3}, {1, 3}, {3, 2}, {16, 15}, {1024, 1024}};
    if (arena->shape.topology == TAC_SQUARE8) {
        const int *chosen = factors[roll(arena->dice, COUNT_OF(factors))];
        map->straight = chosen[0];
        map->diagonal = chosen[1];
        map->corners = roll(arena->dice, 4) % 3;
    }
    return options_of(map);
}

static struct twin_map *new_map(struct arena *arena) {
    struct twin_map *twin = arena_memory(arena, 1, sizeof *twin);
    twin->map = ref_map_create(arena->shape);
    twin->map.links = twin->links;
    twin->focus = grid_tile(arena);
    if (arena->shape.wraps_x && one_in(arena->dice, 2)) twin->focus.x = 0;
    if (arena->shape.wraps_y && one_in(arena->dice, 2)) twin->focus.y = 0;
    twin->unit = 1;
    arena_own(arena, twin, destroy_map);
    return twin;
}

struct twin_map *even_map(struct arena *arena) {
    struct twin_map *twin = new_map(arena);
    ref_map *map = &twin->map;
    map->straight = PICK(arena->dice, int, 408, 2, 3, 10);
    map->diagonal = map->straight + 1 + roll(arena->dice, map->straight - 1);
    /* Either side of the factors for which routes may jump. */
    if (one_in(arena->dice, 3))
        map->diagonal = PICK(arena->dice, int, 5, 4, 2, 2, 1) * map->straight / 2;
    map->corners = PICK(arena->dice, int, TAC_CORNERS_BOTH_OPEN, TAC_CORNERS_BOTH_OPEN, 0, 1);
    const int blocked_percent = roll(arena->dice, one_in(arena->dice, 2) ? 35 : 5),
              cost = 1 + roll(arena->dice, 3);
    REF_EACH_TILE(arena->shape, at)
        put_cell(twin, at,
                 (uint8_t)(noise(arena->dice, 100) < blocked_percent ? TAC_BLOCKED : cost));
    const tac_costs_options options = options_of(map);
    MUST(tac_costs_create(arena->grid, &options, &twin->costs));
    MUST(tac_costs_import(twin->costs, AS_CELLS(arena->shape, map->cells)));
    for (int walls = fewer(roll(arena->dice, 6), 2); walls > 0; walls--) {
        const tac_pos by = PICK(arena->dice, tac_pos, {1, 0}, {0, 1}, {1, 1}, {-1, 1});
        const uint8_t cell = (uint8_t)(one_in(arena->dice, 4) ? cost : TAC_BLOCKED);
        tac_pos at = grid_tile(arena);
        for (int left = roll(arena->dice, 60); left && ref_inside(arena->shape, at); left--) {
            set_cell(twin, at, cell);
            at = (tac_pos){at.x + by.x, at.y + by.y};
        }
    }
    return twin;
}

/* How a map is filled. In a map from terrain, the odd tiles are those of the last kind. */
struct recipe {
    enum palette palette;
    int blocked_percent, odd_tiles;
    bool winding;
};

static void follow_terrain(struct arena *arena, struct twin_map *twin, struct recipe recipe,
                           const tac_costs_options *options) {
    const bool by_pair = one_in(arena->dice, 2);
    twin->map.kinds = 1 + roll(arena->dice, 6);
    const uint32_t kinds = (uint32_t)twin->map.kinds;
    for (uint32_t i = 0; i < kinds * kinds; i++)
        twin->table[i] = recipe.odd_tiles && i % kinds == kinds - 1
                             ? odd_cost(arena->dice)
                             : random_cost(arena->dice, recipe.palette, recipe.blocked_percent);
    MUST(tac_terrain_create(arena->grid, kinds, &twin->terrain));
    MUST(by_pair
             ? tac_costs_create_by_pair(twin->terrain, twin->table, kinds * kinds, options,
                                        &twin->costs)
             : tac_costs_create_by_kind(twin->terrain, twin->table, kinds, options, &twin->costs));
    twin->map.pairs = by_pair ? twin->table : NULL;
}

static void fill_cells(struct arena *arena, struct twin_map *twin, struct recipe recipe) {
    struct dice *dice = arena->dice;
    uint8_t *cells = arena_memory(arena, ref_size(arena->shape), 1);
    const int common_kinds = twin->map.kinds - (recipe.odd_tiles > 0);
    REF_EACH_TILE(arena->shape, at) {
        /* Walls with a gap at alternate ends make walks long enough to outgrow 16 bits. */
        const bool wall = at.y % 2 && at.x != (at.y % 4 == 1 ? 0 : arena->shape.width - 1);
        const int blocked_percent = recipe.winding ? 100 * wall : recipe.blocked_percent;
        const uint8_t cell = twin->terrain ? (uint8_t)noise(dice, common_kinds)
                                           : random_cost(dice, recipe.palette, blocked_percent);
        cells[ref_index(arena->shape, at)] = cell;
        put_cell(twin, at, cell);
    }
    MUST(twin->terrain ? tac_terrain_import(twin->terrain, AS_CELLS(arena->shape, cells))
                       : tac_costs_import(twin->costs, AS_CELLS(arena->shape, cells)));
    for (int i = 0; i < recipe.odd_tiles; i++) {
        const tac_pos at = map_tile(arena, twin, i < 3 ? 60 : 0);
        set_cell(twin, at, twin->terrain ? (uint8_t)common_kinds : odd_cost(dice));
    }
}

struct twin_map *random_map(struct arena *arena) {
    struct dice *dice = arena->dice;
    struct twin_map *twin = new_map(arena);
    const tac_costs_options options = random_step_rules(arena, &twin->map);
    struct recipe recipe;
    recipe.palette = (enum palette)roll(dice, one_in(dice, 3) ? TENS + 1 : PALETTES);
    recipe.blocked_percent = PICK(dice, int, 10, 0, 0, 3, 3, 25, 40);
    recipe.odd_tiles = one_in(dice, 4) ? PICK(dice, int, 1, 3, 20) : 0;
    recipe.winding = one_in(dice, recipe.palette == DEAR ? 2 : 8);
    twin->unit = palette_unit(recipe.palette);
    if (one_in(dice, 4)) follow_terrain(arena, twin, recipe, &options);
    else MUST(tac_costs_create(arena->grid, &options, &twin->costs));
    /* Edges that come first must outlast the import of the terrain. */
    const bool edges_first = one_in(dice, 4);
    const int climbs_when = roll(dice, 12);
    if (climbs_when == 10) add_climbs(arena, twin);
    if (edges_first) add_edges_and_links(arena, twin);
    fill_cells(arena, twin, recipe);
    if (!edges_first) add_edges_and_links(arena, twin);
    if (climbs_when == 11) add_climbs(arena, twin);
    if (one_in(dice, 5))
        edit_cells(arena, twin,
                   PICK(dice, int, 1, 12, 300, 2 * arena->shape.width * arena->shape.height));
    return twin;
}
