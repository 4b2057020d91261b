/* Facing and alternating diagonals: every move from every state, again until no total falls. */
#include "step.h"

#include <stdlib.h>

bool ref_has_direction(tac_topology topology, int direction) {
    if (direction < TAC_NORTH || direction > TAC_NORTH_WEST) return false;
    if (topology == TAC_SQUARE4) return direction % 2 == 1;
    if (topology == TAC_SQUARE8) return true;
    if (topology <= TAC_HEX_EVEN_Q) return direction != TAC_EAST && direction != TAC_WEST;
    return direction != TAC_NORTH && direction != TAC_SOUTH;
}

static tac_pos tile_toward(ref_grid grid, tac_pos at, int direction) {
    static const tac_pos on_squares[REF_STATES] = {{0, 0}, {0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                   {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}};
    tac_pos by = on_squares[direction];
    /* In axial form, one of the two diagonals of a hex lies along an axis. */
    if (ref_is_hex(grid.topology) && by.x == by.y)
        *(grid.topology <= TAC_HEX_EVEN_Q ? &by.y : &by.x) = 0;
    const tac_pos axial = ref_axial(grid.topology, at);
    return ref_wrap(grid, ref_offset(grid.topology, (tac_pos){axial.x + by.x, axial.y + by.y}));
}

bool ref_starts_in(const ref_walk *walk, int state) {
    if (!ref_faces(walk)) return state == (walk->gait ? (int)(walk->gait->diagonals_made % 2) : 0);
    return walk->gait->facing ? state == walk->gait->facing
                              : ref_has_direction(walk->map->grid.topology, state);
}

struct mover {
    const ref_search *search;
    const ref_walk *walk;
    tac_pos at;
    int64_t spent;
    ref_move_watch *watch;
    void *watcher;
};

static void pay(const struct mover *mover, tac_pos to, int state, int cost, bool drains) {
    if (affords(mover->walk, mover->spent, cost))
        mover->watch(mover->watcher, to, state,
                     total_after(mover->walk, mover->spent, cost, drains));
}

static void step_toward(const struct mover *mover, int direction, int state, int times, int more) {
    const ref_grid grid = mover->search->grid;
    const tac_pos to = tile_toward(grid, mover->at, direction);
    const int cost = ref_neighbour_step(mover->search, mover->walk, mover->at, to);
    if (cost < 0) return;
    const int extra = extra_of(mover->walk, ref_index(grid, to));
    pay(mover, to, state, (cost - extra) * times + more + extra,
        step_drains(mover->walk, ref_index(grid, mover->at), ref_index(grid, to)));
}

static void move_with_facing(const struct mover *mover, int facing) {
    const tac_gait *gait = mover->walk->gait;
    step_toward(mover, facing, facing, 1, 0);
    if (gait->flags & TAC_GAIT_REVERSES || gait->reverse_cost)
        step_toward(mover, (facing + 3) % 8 + 1, facing, 1, (int)gait->reverse_cost);
    for (int way = -1; way <= 1; way += 2) {
        int next = facing;
        do next = (next + way + 7) % 8 + 1;
        while (!ref_has_direction(mover->search->grid.topology, next));
        pay(mover, mover->at, next, (int)gait->turn_cost, false);
    }
}

void ref_each_move(const ref_search *search, const ref_walk *walk, tac_pos at, int state,
                   int64_t spent, ref_move_watch *watch, void *watcher) {
    const struct mover mover = {search, walk, at, spent, watch, watcher};
    if (meets(search, walk, walk->halts, ref_index(search->grid, at))) return;
    if (ref_faces(walk)) move_with_facing(&mover, state);
    for (int direction = TAC_NORTH; !ref_faces(walk) && direction <= TAC_NORTH_WEST; direction++) {
        if (!ref_has_direction(search->grid.topology, direction)) continue;
        if (walk->gait && direction % 2 == 0) step_toward(&mover, direction, !state, 1 + state, 0);
        else step_toward(&mover, direction, state, 1, 0);
    }
    for (int number = 0; number < walk->map->link_count; number++) {
        const tac_link *link = &walk->map->links[number];
        const struct tile_list exits = exits_of(link);
        if (!lists(search->grid, entries_of(link), at)) continue;
        for (uint32_t i = 0; i < exits.count; i++) {
            const tac_pos exit = ref_wrap(search->grid, exits.tiles[i]);
            const int cost = link_cost(search, walk, link, ref_index(search->grid, exit));
            if (cost >= 0 && !ref_same(exit, at)) pay(&mover, exit, state, cost, false);
        }
    }
}

static bool lowers(int64_t *total, int64_t spent) {
    if (*total >= 0 && *total <= spent) return false;
    *total = spent;
    return true;
}

/* The states whose total has fallen since they were last left, in a ring. */
struct worklist {
    ref_search *search;
    size_t size, first, count;
    size_t *states;
    uint8_t *is_listed;
};

static void note_total(void *watcher, tac_pos to, int state, int64_t spent) {
    struct worklist *list = watcher;
    const size_t place = (size_t)ref_index(list->search->grid, to) * REF_STATES + (size_t)state;
    if (!lowers(&list->search->by_state[place], spent) || list->is_listed[place]) return;
    list->is_listed[place] = 1;
    list->states[(list->first + list->count++) % list->size] = place;
}

static void keep_least_totals(ref_search *search, const ref_walk *walk) {
    for (int tile = 0; tile < (int)ref_size(search->grid); tile++) {
        int64_t least = -1;
        for (int state = 0; state < REF_STATES; state++) {
            const int64_t total = search->by_state[tile * REF_STATES + state];
            if (total >= 0) lowers(&least, total);
            search->overflowed |= ref_faces(walk) && total >= TAC_UNREACHABLE;
        }
        search->overflowed |= least >= TAC_UNREACHABLE;
        if (least < 0 || least >= TAC_UNREACHABLE) continue;
        search->value[tile] = (int32_t)least;
        search->settled[search->settled_count++] = tile;
    }
}

void ref_search_in_gait(ref_search *search, const ref_walk *walk) {
    const size_t size = ref_size(search->grid) * REF_STATES;
    struct worklist list = {search, size, .states = ref_allocate(size, sizeof(size_t)),
                            .is_listed = ref_allocate(size, 1)};
    if (!search->by_state) search->by_state = ref_allocate(size, sizeof *search->by_state);
    for (size_t place = 0; place < size; place++) search->by_state[place] = -1;
    REF_EACH_TILE(search->grid, at)
        for (int state = 0; state < REF_STATES; state++)
            if (!search->value[ref_index(search->grid, at)] && ref_starts_in(walk, state))
                note_total(&list, at, state, 0);
    while (list.count) {
        const size_t place = list.states[list.first];
        list.first = (list.first + 1) % size;
        list.count--;
        list.is_listed[place] = 0;
        ref_each_move(search, walk, ref_tile(search->grid, (int)(place / REF_STATES)),
                      (int)(place % REF_STATES), search->by_state[place], note_total, &list);
    }
    keep_least_totals(search, walk);
    search->heap_count = 0;
    free(list.states);
    free(list.is_listed);
}

/* What a piece has spent in each state on one tile of a path. */
struct stand {
    tac_pos at;
    int64_t spent[REF_STATES];
};

static struct stand stand_on(tac_pos at) {
    return (struct stand){at, {-1, -1, -1, -1, -1, -1, -1, -1, -1}};
}

static void note_arrival(void *watcher, tac_pos to, int state, int64_t spent) {
    struct stand *stand = watcher;
    if (ref_same(to, stand->at)) lowers(&stand->spent[state], spent);
}

static void move_between(const ref_search *search, const ref_walk *walk, const struct stand *from,
                         struct stand *to) {
    for (int state = 0; state < REF_STATES; state++)
        if (from->spent[state] >= 0)
            ref_each_move(search, walk, from->at, state, from->spent[state], note_arrival, to);
}

int64_t ref_spent_in_gait(const ref_search *search, const ref_walk *walk, const tac_pos *tiles,
                          const uint8_t *facings, int count) {
    struct stand here = stand_on(tiles[0]);
    for (int state = 0; state < REF_STATES; state++)
        if (ref_starts_in(walk, state)) here.spent[state] = 0;
    for (int i = 0; i < count; i++) {
        if (i) {
            const struct stand before = here;
            here = stand_on(tiles[i]);
            if (!ref_same(before.at, here.at)) move_between(search, walk, &before, &here);
        }
        for (int turns = 0; ref_faces(walk) && turns < 4; turns++)
            move_between(search, walk, &here, &here);
        for (int state = 0; facings && facings[i] && state < REF_STATES; state++)
            if (state != facings[i]) here.spent[state] = -1;
    }
    int64_t least = -1;
    for (int state = 0; state < REF_STATES; state++)
        if (here.spent[state] >= 0) lowers(&least, here.spent[state]);
    return least;
}
