/* Keeping a side current gives what computing it anew would. */
#include "compare.h"

enum { PIECES = 3 };

struct changes {
    struct arena *arena;
    uint8_t *tiles;
};

static void name_tile(const struct changes *changes, tac_pos at) {
    if (ref_inside(changes->arena->shape, at))
        changes->tiles[ref_index(changes->arena->shape, at)] = 1;
}

/* Names the ends of those of one map's links that the other lacks. Each has tiles of its own. */
static void name_links(const struct changes *changes, const struct twin_map *map,
                       const struct twin_map *other) {
    for (const tac_link *link = map->links; link < map->links + map->map.link_count; link++) {
        bool is_kept = false;
        for (int i = 0; i < other->map.link_count; i++)
            is_kept |= other->links[i].entries == link->entries;
        for (uint32_t i = 0; !is_kept && i < link->entry_count; i++)
            name_tile(changes, link->entries[i]);
        for (uint32_t i = 0; !is_kept && link->exits && i < link->exit_count; i++)
            name_tile(changes, link->exits[i]);
    }
}

/* One number for the edges out of a tile and into it. */
static uint64_t edges_at(const ref_map *map, tac_pos at) {
    tac_pos around[8];
    uint64_t hash = 0;
    for (int i = ref_neighbours(map->grid.topology, at, around); i--;)
        if (ref_inside(map->grid, around[i]))
            hash = (hash * 65537 + ref_get_edge(map, at, around[i])) * 65537 +
                   ref_get_edge(map, around[i], at);
    return hash;
}

static void change_map(const struct changes *changes, struct twin_map *map) {
    const ref_grid grid = changes->arena->shape;
    const struct twin_map before = *map;
    uint64_t *ground = arena_memory(changes->arena, ref_size(grid), sizeof *ground);
    REF_EACH_TILE(grid, at)
        ground[ref_index(grid, at)] =
            edges_at(&map->map, at) * 257 + map->map.cells[ref_index(grid, at)];
    edit_map(changes->arena, map, 1);
    REF_EACH_TILE(grid, at)
        if (ground[ref_index(grid, at)] !=
            edges_at(&map->map, at) * 257 + map->map.cells[ref_index(grid, at)])
            name_tile(changes, at);
    name_links(changes, map, &before);
    name_links(changes, &before, map);
}

/* The sets are the case's own, and only the pieces see them as const. */
static void flip_tile(const struct changes *changes, const tac_set *shared, tac_pos at) {
    if (!shared) return;
    tac_set *set = (tac_set *)(uintptr_t)shared; /* NOLINT(performance-no-int-to-ptr) */
    MUST((tac_set_contains(set, at) ? tac_set_remove : tac_set_add)(set, at));
    name_tile(changes, at);
}

static void change_piece(const struct changes *changes, const struct twin_map *map,
                         tac_piece *piece) {
    struct arena *arena = changes->arena;
    const tac_pos at = map_tile(arena, map, 50);
    if (one_in(arena->dice, 8)) name_tile(changes, piece->at = at);
    flip_tile(changes, piece->blocked, at);
    flip_tile(changes, piece->no_stop, at);
    flip_tile(changes, piece->halts, at);
    flip_tile(changes, piece->guards, at);
    flip_tile(changes, piece->starts, at);
    for (const tac_weapon *weapon = piece->weapons; weapon < piece->weapons + piece->weapon_count;
         weapon++) {
        flip_tile(changes, weapon->from, at);
        flip_tile(changes, weapon->obstacles ? weapon->obstacles->opaque : weapon->opaque, at);
    }
}

void compare_updates(struct dice *dice) {
    struct arena arena;
    arena_open(&arena, dice, 900);
    struct twin_map *map = random_map(&arena);
    ref_search *search = new_search(&arena);
    tac_piece pieces[PIECES];
    const uint32_t count = (uint32_t)fewer(PIECES, 1);
    bool are_big = false;
    for (uint32_t id = 0; id < count; id++) {
        struct twin_piece twin = random_piece(&arena, map);
        arm_piece(&arena, search, &twin);
        pieces[id] = twin.piece;
        pieces[id].id = id;
        are_big |= twin.walk.width * twin.walk.height > 1;
    }
    tac_threats *kept = new_threats(&arena), *fresh = new_threats(&arena);
    tac_set *area = new_set(&arena), *expected = new_set(&arena);
    tac_pos *changed = arena_memory(&arena, ref_size(arena.shape), sizeof *changed);
    EACH_CONTEXT(0) {
        if (!tac_threats_count(kept)) MUST(tac_threats_add_all(context, kept, pieces, count, 0));
        for (int round = 0; round < fewer(4, 1); round++) {
            const struct changes changes = {&arena, arena_memory(&arena, ref_size(arena.shape), 1)};
            /* An edit may add a link, which a footprint cannot take. */
            if (!are_big && one_in(dice, 2)) change_map(&changes, map);
            else change_piece(&changes, map, &pieces[roll(dice, (int)count)]);
            MUST(tac_threats_update(context, kept, pieces, count, 0, changed,
                                    (uint32_t)list_bytes(&arena, changes.tiles, changed)));
            MUST(tac_threats_clear(fresh));
            MUST(tac_threats_add_all(context, fresh, pieces, count, 0));
            CHECK(tac_set_equals(tac_threats_zone(kept), tac_threats_zone(fresh)) == 1);
            for (uint32_t id = 0; id < count; id++) {
                MUST(tac_threats_area(context, kept, id, area));
                MUST(tac_threats_area(context, fresh, id, expected));
                CHECK(tac_set_equals(area, expected) == 1);
            }
        }
    }
    arena_close(&arena);
}
