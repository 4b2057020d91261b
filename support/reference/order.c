/* The candidate order, one numbered step of the rules at a time: sort, then search plain lists. */
#include "reference.h"

#include <stdlib.h>
#include <string.h>

typedef const tac_command *entry;

struct listing {
    const tac_command *commands;
    int count, length, cap;
    int *order;
    bool *listed;
    entry *sorted, *kept;
};

static bool is_full(const struct listing *listing) { return listing->length == listing->cap; }

static void list(struct listing *listing, entry command) {
    if (is_full(listing)) return;
    const int index = (int)(command - listing->commands);
    if (!listing->listed[index]) listing->order[listing->length++] = index;
    listing->listed[index] = true;
}

static int best_first(const void *first, const void *second) {
    const entry a = *(const entry *)first, b = *(const entry *)second;
    if (a->kind == TAC_COMMAND_EXTRA && a->group != b->group) return a->group < b->group ? -1 : 1;
    for (int i = 0; i < 2; i++)
        if (a->value[i] != b->value[i]) return a->value[i] > b->value[i] ? -1 : 1;
    return (a > b) - (a < b);
}

static int sort_kind(struct listing *listing, uint32_t kind, entry *sorted) {
    if (is_full(listing)) return 0;
    int count = 0;
    for (int i = 0; i < listing->count; i++)
        if (listing->commands[i].kind == kind) sorted[count++] = &listing->commands[i];
    qsort(sorted, (size_t)count, sizeof(entry), best_first);
    return count;
}

static bool same_piece(entry a, entry b) { return a->piece == b->piece; }

static bool same_target(entry a, entry b) {
    const bool none = a->flags & TAC_COMMAND_NO_TARGET;
    return same_piece(a, b) && none == !!(b->flags & TAC_COMMAND_NO_TARGET) &&
           (none || a->target == b->target);
}

static bool same_way(entry a, entry b) { return same_target(a, b) && a->way == b->way; }
static bool same_once(entry a, entry b) {
    return a->flags & b->flags & TAC_COMMAND_ONCE && a->once == b->once;
}

/* Lists the sorted commands, but only the first of any that are alike. */
static inline void list_firsts(struct listing *listing, const entry *sorted, int count,
                               bool (*alike)(entry, entry)) {
    int kept = 0;
    for (int i = 0; i < count && !is_full(listing); i++) {
        int k = 0;
        while (k < kept && !alike(listing->kept[k], sorted[i])) k++;
        if (k == kept) list(listing, listing->kept[kept++] = sorted[i]);
    }
}

static void list_steps(struct listing *listing, const tac_order_hooks *hooks, bool holds) {
    if (is_full(listing)) return;
    int pieces = 0;
    for (entry step = listing->commands; step < listing->commands + listing->count; step++) {
        if (step->kind != TAC_COMMAND_STEP && step->kind != TAC_COMMAND_SPARE_STEP) continue;
        const int32_t distance = hooks->distance(hooks->user, step->piece, step->to);
        if (distance == TAC_UNREACHABLE || (holds && !hooks->safe(hooks->user, step->to))) continue;
        if (!holds) {
            tac_pos at;
            const int32_t standing = hooks->position(hooks->user, step->piece, &at)
                                         ? hooks->distance(hooks->user, step->piece, at)
                                         : TAC_UNREACHABLE;
            if (standing == TAC_UNREACHABLE || distance >= standing) continue;
        }
        int k = 0;
        while (k < pieces && !same_piece(listing->kept[k], step)) k++;
        if (k == pieces) listing->kept[pieces++] = step;
        else if (distance < hooks->distance(hooks->user, step->piece, listing->kept[k]->to))
            listing->kept[k] = step;
    }
    for (int k = 0; k < pieces; k++) list(listing, listing->kept[k]);
}

int ref_order(const tac_command *commands, int count, const tac_order_hooks *hooks, int pick,
              uint32_t cap, bool targets_after_steps, uint32_t *listed) {
    if (!cap) cap = 1;
    const size_t room = (size_t)count;
    entry *memory = ref_allocate(room, 2 * sizeof(entry) + sizeof(int) + sizeof(bool));
    struct listing listing = {.commands = commands,
                              .count = count,
                              .cap = cap < room ? (int)cap : count,
                              .sorted = memory,
                              .kept = memory + room,
                              .order = (int *)(memory + 2 * room)};
    listing.listed = (bool *)(listing.order + room);
    entry *strikes = listing.sorted,
          *extras = strikes + sort_kind(&listing, TAC_COMMAND_STRIKE, strikes);
    const int strike_count = (int)(extras - strikes);

    list_firsts(&listing, strikes, strike_count, targets_after_steps ? same_piece : same_target);
    if (pick >= 0 && commands[pick].kind != TAC_COMMAND_END &&
        commands[pick].kind != TAC_COMMAND_DROPPED)
        list(&listing, &commands[pick]);
    list_firsts(&listing, extras, sort_kind(&listing, TAC_COMMAND_EXTRA, extras), same_once);
    list_steps(&listing, hooks, false);
    list_steps(&listing, hooks, true);
    if (targets_after_steps) list_firsts(&listing, strikes, strike_count, same_target);
    list_firsts(&listing, strikes, strike_count, same_way);
    for (int i = 0; i < count && !is_full(&listing); i++)
        if (commands[i].kind == TAC_COMMAND_OTHER || commands[i].kind == TAC_COMMAND_STEP)
            list(&listing, &commands[i]);

    for (int i = 0; i < count; i++) {
        if (commands[i].kind != TAC_COMMAND_END) continue;
        if (is_full(&listing)) listing.length--;
        list(&listing, &commands[i]);
        break;
    }
    memcpy(listed, listing.order, (size_t)listing.length * sizeof *listed);
    free(memory);
    return listing.length;
}
