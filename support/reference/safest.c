/* The safest walks: a list of all the walks found, from which those that another beats are struck.
 */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

struct found_walk {
    tac_pos at;
    int state;
    ref_safety safety;
    bool is_beaten;
    size_t next; /* to the same tile and state; walk 0 is none */
};

struct found_walks {
    ref_grid grid;
    const uint8_t *penalties;
    struct found_walk *walks, extended;
    size_t count, room;
    size_t *first; /* by tile and state */
};

static bool beats(ref_safety a, ref_safety b) { return a.penalty <= b.penalty && a.cost <= b.cost; }

static void add_walk(struct found_walks *found, tac_pos at, int state, ref_safety safety) {
    size_t *first = &found->first[ref_index(found->grid, at) * REF_STATES + state];
    for (size_t *link = first; *link;) {
        struct found_walk *other = &found->walks[*link];
        if (beats(other->safety, safety)) return;
        other->is_beaten = beats(safety, other->safety);
        if (other->is_beaten) *link = other->next;
        else link = &other->next;
    }
    if (found->count == found->room) {
        struct found_walk *more = ref_allocate(found->room *= 2, sizeof *more);
        memcpy(more, found->walks, found->count * sizeof *more);
        free(found->walks);
        found->walks = more;
    }
    found->walks[found->count] = (struct found_walk){at, state, safety, false, *first};
    *first = found->count++;
}

static void extend_walk(void *watcher, tac_pos to, int state, int64_t spent) {
    struct found_walks *found = watcher;
    const int entered =
        ref_same(to, found->extended.at) ? 0 : found->penalties[ref_index(found->grid, to)];
    add_walk(found, to, state, (ref_safety){found->extended.safety.penalty + entered, spent});
}

void ref_safest(const ref_search *search, const ref_walk *walk, const uint8_t *penalties,
                ref_safety *by_state) {
    const ref_grid grid = search->grid;
    const size_t size = ref_size(grid) * REF_STATES;
    struct found_walks found = {
        grid,       penalties,    ref_allocate(size, sizeof *found.walks),
        .count = 1, .room = size, .first = ref_allocate(size, sizeof(size_t))};
    for (const ref_seed *seed = walk->seeds; seed < walk->seeds + walk->seed_count; seed++)
        for (int state = 0; state < REF_STATES; state++)
            if (ref_inside(grid, seed->at) && !search->value[ref_index(grid, seed->at)] &&
                ref_starts_in(walk, state))
                add_walk(&found, ref_wrap(grid, seed->at), state, (ref_safety){0, 0});
    for (size_t i = 1; i < found.count; i++) {
        found.extended = found.walks[i];
        if (!found.extended.is_beaten)
            ref_each_move(search, walk, found.extended.at, found.extended.state,
                          found.extended.safety.cost, extend_walk, &found);
    }
    for (size_t place = 0; place < size; place++) {
        by_state[place] = (ref_safety){-1, -1};
        for (size_t i = found.first[place]; i; i = found.walks[i].next)
            if (by_state[place].cost < 0 || found.walks[i].safety.penalty < by_state[place].penalty)
                by_state[place] = found.walks[i].safety;
    }
    free(found.walks);
    free(found.first);
}
