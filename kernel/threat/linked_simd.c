/* KERNEL_LINKED: a short move through links, as one patch about the start and one about each exit
 * that it takes. Entries wait in a heap, the most budget left first, so each link is taken once. */
#include "reach/patch_flood.h"
#include "search/taken_links.h"
#include "threat/board_threat.h"

/* Where many links meet, each arrival looks at them all again. The lanes do not, so they take over
 * once the looks outnumber the floods by this much. */
enum { LOOKS_PER_FLOOD = 16 };

struct linked_walk {
    tac_context *context;
    const struct attacker *attacker;
    struct choice choice;
    struct scattering parts;
    struct taken_links links;
    struct heap *waiting; /* packed entries, by what has been spent */
    int64_t looks_left;
};

#define DEFINE_COUNTING_FLOOD(name, style, form)                                     \
    NEVER_INLINE bool name(const struct walk *walk, const struct choice *choice,     \
                           struct flooded_patch *flooded) {                          \
        return flood_one_patch(walk, choice, style, PATCH_COUNTS | (form), flooded); \
    }
DEFINE_COUNTING_FLOOD(count_open_patch, FLOOD_OPEN, PATCH_SLANTED)
DEFINE_COUNTING_FLOOD(count_gated_patch, FLOOD_GATED, PATCH_SLANTED)

static tac_status wait_at_entry(const struct linked_walk *linked, tac_pos at, uint32_t left) {
    return heap_add(linked->waiting, &linked->context->allocator,
                    linked->attacker->walk.budget - left, pack_tile(at));
}

/* Of the tiles other than the patch's own start. */
NEVER_INLINE tac_status list_entries(struct linked_walk *linked, const struct walk *walk,
                                     const struct flooded_patch *flooded, const vec *entries) {
    const tac_pos corner = board_corner(walk->at, 1);
    uint16_t rows[PATCH], digits[PATCH_LANE_DIGITS][PATCH];
    vec_store(rows, *entries);
    for (int32_t digit = 0; digit < PATCH_LANE_DIGITS; digit++)
        vec_store(digits[digit], flooded->lanes[digit]);
    for (uint32_t used = lanes_in_use(true, *entries); used; used &= used - 1) {
        const int32_t y = lowest_bit(used);
        for (uint32_t bits = rows[y]; bits; bits &= bits - 1) {
            const int32_t x = lowest_bit(bits);
            int32_t taken = linked->choice.levels + 1;
            for (int32_t digit = 0; digit < PATCH_LANE_DIGITS; digit++)
                taken -= (digits[digit][y] >> x & 1) << digit;
            TRY(wait_at_entry(linked, (tac_pos){corner.x + x, corner.y + y},
                              walk->budget - (uint32_t)taken * linked->choice.scale->level_cost));
        }
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status strike_from_patch(struct linked_walk *linked, tac_pos at, vec stops) {
    const struct rings rings = linked->attacker->rings;
    const tac_grid *grid = &linked->parts.area->grid;
    const tac_pos corner = board_corner(at, 1);
    const int32_t levels = linked->choice.levels,
                  radius = levels + highest_bit(rings.distances | 1);
    vec struck;
    if (!(linked->attacker->needs & NEEDS_POSTS) &&
        may_run(linked->context, KERNEL_RINGS, linked->attacker->needs) &&
        radius <= board_radius(1) && strike_rings(rings, &stops, 1, corner, &struck)) {
        note_kernel(linked->context, KERNEL_RINGS, linked->attacker->needs, TAC_METHOD_DILATION);
        patch_merge(linked->parts.area->bits, corner.x, corner.y,
                    patch_clip(struck, grid, corner.x, corner.y));
        return note_part(linked->context, &linked->parts,
                         box_clip(box_grow(tile_box(at), radius, radius), grid));
    }
    tac_set *firing;
    TRY(borrow_set(linked->context, SET_STOPS, grid, &firing));
    patch_replace(firing, corner.x, corner.y, stops,
                  box_clip(box_grow(tile_box(at), levels, levels), grid));
    return tac__strike_part(linked->context, linked->attacker, firing, &linked->parts);
}

/* This and the next two return whether the answer is still exact, or a status. */
static int32_t flood_from_exit(struct linked_walk *linked, const struct walk *walk, bool may_stop) {
    struct flooded_patch flooded;
    linked->looks_left += LOOKS_PER_FLOOD;
    linked->choice.levels = (int32_t)levels_of(linked->choice.scale, walk->budget);
    if (!(linked->choice.needs & NEEDS_GATES ? count_gated_patch
                                             : count_open_patch)(walk, &linked->choice, &flooded))
        return false;
    const tac_pos corner = board_corner(walk->at, 1);
    const vec start = board_middle(1, 0);
    const vec entries =
        vec_and(vec_without(flooded.tiles, vec_or(flooded.halts, start)),
                patch_cut(walk->costs->links.tiles[PORT_ENTRY], corner.x, corner.y));
    if (vec_any(entries)) TRY(list_entries(linked, walk, &flooded, &entries));
    TRY(strike_from_patch(linked, walk->at,
                          may_stop ? flooded.stops : vec_xor(flooded.stops, start)));
    return true;
}

ALWAYS_INLINE bool mask_has(const tac_set *mask, tac_pos at) {
    return mask && bitmap_get(mask->bits, at);
}

static bool has_link_left(struct linked_walk *linked, tac_pos at) {
    for (const struct port *port = first_port(&linked->attacker->walk.costs->links, PORT_ENTRY, at);
         port; port = next_port(port), linked->looks_left--)
        if (!was_taken(&linked->links, link_of(port))) return true;
    return false;
}

/* The tile that the link is entered by has been walked from with more to spare. */
static int32_t take_link_exits(struct linked_walk *linked, const struct link *link, tac_pos entry,
                               uint32_t left) {
    const struct walk *first = &linked->attacker->walk;
    struct walk walk = *first;
    for (uint32_t i = 0; i < link->exit_count; i++) {
        walk.at = link_exit(link, i);
        const int32_t cost = link_cost(&walk.costs->ground, link, walk.at);
        if (cost == FORBIDDEN || (uint32_t)cost > left || same_tile(walk.at, entry) ||
            same_tile(walk.at, first->at) || mask_has(walk.blocked, walk.at))
            continue;
        const bool halts = mask_has(walk.halts, walk.at),
                   may_stop = !mask_has(walk.no_stop, walk.at);
        walk.budget = left - (uint32_t)cost;
        if (halts)
            TRY(strike_from_patch(linked, walk.at, may_stop ? board_middle(1, 0) : vec_zero()));
        if (halts) continue;
        if (has_link_left(linked, walk.at)) TRY(wait_at_entry(linked, walk.at, walk.budget));
        if (linked->looks_left < 0) return false;
        const int32_t is_exact = flood_from_exit(linked, &walk, may_stop);
        if (is_exact <= 0) return is_exact;
    }
    return true;
}

static int32_t flood_all_patches(struct linked_walk *linked) {
    const struct walk *walk = &linked->attacker->walk;
    TRY(wait_at_entry(linked, walk->at, walk->budget));
    int32_t is_exact = flood_from_exit(linked, walk, true);
    while (is_exact > 0 && linked->waiting->count) {
        const uint32_t left = walk->budget - (uint32_t)heap_least(linked->waiting);
        const tac_pos at = unpack_tile(heap_take(linked->waiting));
        for (const struct port *port = first_port(&walk->costs->links, PORT_ENTRY, at);
             is_exact > 0 && port; port = next_port(port))
            if (take_link(&linked->links, link_of(port)))
                is_exact = take_link_exits(linked, link_of(port), at, left);
            else is_exact = --linked->looks_left >= 0;
    }
    return is_exact;
}

int32_t TIERED(strike_through_links)(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker, const struct choice *choice) {
    const struct walk *walk = &attacker->walk;
    /* Past a link it may meet edges that are far from its start. */
    const need_bits needs = choice->needs | walk->costs->needs;
    if (!may_run(context, KERNEL_LINKED, needs)) return false;
    struct linked_walk linked = {context,
                                 attacker,
                                 {needs & ~NEEDS_LINKS, choice->scale, 0},
                                 .waiting = borrow_heap(context, HEAP_ARRIVALS)};
    TRY(borrow_set(context, SET_AREA, &threats->zone.grid, &linked.parts.area));
    TRY(start_taking_links(context, walk->costs, &linked.links));
    const int32_t is_exact = flood_all_patches(&linked);
    stop_taking_links(&linked.links);
    if (is_exact <= 0) return is_exact;
    note_kernel(context, KERNEL_LINKED, needs, TAC_METHOD_BITBOARDS);
    TRY(store_parts(context, threats, &linked.parts));
    return true;
}
