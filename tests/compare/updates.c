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

/* The sets are the case's own, and only the pieces see them as const. */
static void flip_tile(const struct changes *changes, const tac_set *shared, tac_pos at) {
    if (!shared) return;
    tac_set *set = (tac_set *)(uintptr_t)shared; /* NOLINT(performance-no-int-to-ptr) */
    MUST((tac_set_contains(set, at) ? tac_set_remove : tac_set_add)(set, at));
    name_tile(changes, at);
}

/* NOLINTBEGIN(performance-no-int-to-ptr): these too are the case's own */
static void change_cover(const struct changes *changes, const tac_cover *shared, tac_pos at) {
    for (tac_direction side = TAC_NORTH; shared && side <= TAC_NORTH_WEST; side++)
        tac_cover_set((tac_cover *)(uintptr_t)shared, at, side,
                      (uint32_t)noise(changes->arena->dice, 4));
    if (shared) name_tile(changes, at);
}

/* An update sees this by itself. */
static void change_heights(struct arena *arena, const struct twin_map *map,
                           const tac_heights *shared) {
    for (int edits = shared ? PICK(arena->dice, int, 1, 1, 0, 3, fewer(300, 5), fewer(1024, 5)) : 0;
         edits; edits--)
        MUST(tac_heights_set((tac_heights *)(uintptr_t)shared, map_tile(arena, map, 30),
                             (uint32_t)noise(arena->dice, one_in(arena->dice, 2) ? 4 : 256)));
}
/* NOLINTEND(performance-no-int-to-ptr) */

static void reshape_ground(struct arena *arena, const struct twin_map *map,
                           const tac_piece *piece) {
    for (uint32_t i = 0; i < piece->weapon_count; i++) {
        const tac_obstacles *obstacles = piece->weapons[i].obstacles;
        change_heights(arena, map, piece->weapons[i].heights);
        change_heights(arena, map, obstacles ? obstacles->heights : NULL);
        change_heights(arena, map, obstacles ? obstacles->tops : NULL);
    }
}

static void change_piece(const struct changes *changes, const struct twin_map *map,
                         tac_piece *piece) {
    struct arena *arena = changes->arena;
    const tac_pos at = map_tile(arena, map, 50);
    flip_tile(changes, piece->blocked, at);
    flip_tile(changes, piece->no_stop, at);
    flip_tile(changes, piece->halts, at);
    flip_tile(changes, piece->guards, at);
    flip_tile(changes, piece->starts, at);
    for (const tac_weapon *weapon = piece->weapons; weapon < piece->weapons + piece->weapon_count;
         weapon++) {
        flip_tile(changes, weapon->from, at);
        change_cover(changes, weapon->cover, at);
        flip_tile(changes, weapon->obstacles ? weapon->obstacles->opaque : weapon->opaque, at);
    }
}

/* None of this is named to the update. */
static void alter_piece(struct arena *arena, const struct twin_map *map, tac_piece *piece) {
    switch (roll(arena->dice, 8)) {
    case 0: piece->budget = piece->costs ? piece->budget / 2 : 0; break;
    case 1:
        piece->flags ^=
            PICK(arena->dice, uint32_t, TAC_PIECE_OVERSPENDS, TAC_PIECE_STRIKES_FROM_BODY);
        break;
    case 2: piece->shape = small_shape(arena).shape; break;
    case 3: piece->weapon_count -= piece->weapon_count > 0; break;
    case 4: piece->blocked = optional_set(arena, 20).set; break;
    case 6: piece->halts = optional_set(arena, 20).set; break;
    case 5:
        if (piece->gait) piece->gait = random_gait(arena, map);
        else piece->turns = (uint32_t)(piece->turns < 2) * 2;
        break;
    default: piece->at = map_tile(arena, map, 50);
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
        if (one_in(dice, 4)) give_gait(&arena, map, &twin);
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
            if (!are_big && one_in(dice, 3)) edit_map(&arena, map, 1);
            else if (one_in(dice, 2)) alter_piece(&arena, map, &pieces[roll(dice, (int)count)]);
            else change_piece(&changes, map, &pieces[roll(dice, (int)count)]);
            if (one_in(dice, 2)) reshape_ground(&arena, map, &pieces[roll(dice, (int)count)]);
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
