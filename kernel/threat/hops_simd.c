/* A short move through links, as one patch about the start and one about each exit that it takes.
 * Entries wait in a heap, the most budget left first, so each link is taken once. */
#include "base/heap.h"
#include "move/taken_links.h"
#include "reach/patch_climb.h"
#include "threat/board_threat.h"

struct hops {
    tac_context *context;
    const struct attacker *attacker;
    struct choice choice;
    struct scattering parts;
    struct taken_links links;
    size_t waiting;
};

/* Each returns whether the answer is sure. */
#define DEFINE_HOP(name, style, form)                                            \
    NEVER_INLINE bool name(const struct walk *walk, const struct choice *choice, \
                           struct climbed_patch *climbed) {                      \
        return climb_patch(walk, choice, style, PATCH_COUNTS | (form), climbed); \
    }

DEFINE_HOP(open_four_hop, CLIMB_OPEN, 0)
DEFINE_HOP(open_eight_hop, CLIMB_OPEN, PATCH_SLANTED)
DEFINE_HOP(gated_four_hop, CLIMB_GATED, 0)
DEFINE_HOP(gated_eight_hop, CLIMB_GATED, PATCH_SLANTED)
DEFINE_HOP(priced_four_hop, CLIMB_PRICED, 0)
DEFINE_HOP(priced_eight_hop, CLIMB_PRICED, PATCH_SLANTED)

ALWAYS_INLINE bool climb_hop(const struct walk *walk, const struct choice *choice,
                             struct climbed_patch *climbed) {
    const bool four = walk->costs->grid.topology == TAC_SQUARE4;
    if (choice->needs & NEEDS_PRICES)
        return (four ? priced_four_hop : priced_eight_hop)(walk, choice, climbed);
    if (choice->needs & NEEDS_GATES)
        return (four ? gated_four_hop : gated_eight_hop)(walk, choice, climbed);
    return (four ? open_four_hop : open_eight_hop)(walk, choice, climbed);
}

static tac_status wait_at_entry(struct hops *hops, tac_pos at, uint32_t left) {
    TRY(reserve_scratch(hops->context, SCRATCH_ARRIVALS,
                        ((uint64_t)hops->waiting + 1) * sizeof(uint64_t)));
    heap_push(hops->context->scratch[SCRATCH_ARRIVALS].data, hops->waiting++,
              (uint64_t)left << 32 | pack_tile(at));
    return TAC_OK;
}

/* Of the tiles other than the hop's own start. */
NEVER_INLINE tac_status list_entries(struct hops *hops, const struct walk *walk,
                                     const struct climbed_patch *climbed, const vec *entries) {
    const tac_pos corner = board_corner(walk->at, 1);
    uint16_t rows[PATCH], digits[PATCH_LANE_DIGITS][PATCH];
    vec_store(rows, *entries);
    for (int32_t digit = 0; digit < PATCH_LANE_DIGITS; digit++)
        vec_store(digits[digit], climbed->lanes[digit]);
    for (uint32_t used = lanes_in_use(true, *entries); used; used &= used - 1) {
        const int32_t y = lowest_bit(used);
        for (uint32_t bits = rows[y]; bits; bits &= bits - 1) {
            const int32_t x = lowest_bit(bits);
            int32_t taken = hops->choice.levels + 1;
            for (int32_t digit = 0; digit < PATCH_LANE_DIGITS; digit++)
                taken -= (digits[digit][y] >> x & 1) << digit;
            TRY(wait_at_entry(hops, (tac_pos){corner.x + x, corner.y + y},
                              walk->budget - (uint32_t)taken * hops->choice.scale->level_cost));
        }
    }
    return TAC_OK;
}

ALWAYS_INLINE tac_status strike_from_hop(struct hops *hops, tac_pos at, vec stops) {
    const struct rings rings = hops->attacker->rings;
    const tac_grid *grid = &hops->parts.area->grid;
    const tac_pos corner = board_corner(at, 1);
    const int32_t levels = hops->choice.levels, radius = levels + highest_bit(rings.distances | 1);
    vec struck;
    if (strikes_by_rings(hops->context, rings) && radius <= board_radius(1) &&
        strike_rings(rings, &stops, 1, corner, &struck)) {
        hops->context->used |= TAC_METHOD_DILATION;
        patch_merge(hops->parts.area->bits, corner.x, corner.y,
                    patch_clip(struck, grid, corner.x, corner.y));
        return note_part(hops->context, &hops->parts,
                         box_clip(box_grow(tile_box(at), radius, radius), grid));
    }
    tac_set *firing;
    TRY(borrow_set(hops->context, SET_STOPS, grid, &firing));
    patch_replace(firing, corner.x, corner.y, stops,
                  box_clip(box_grow(tile_box(at), levels, levels), grid));
    return tac__strike_part(hops->context, hops->attacker, firing, &hops->parts);
}

/* This and the next two return whether the answer is still sure, or a status. */
static int32_t take_hop(struct hops *hops, const struct walk *walk, bool may_stop) {
    struct climbed_patch climbed;
    hops->choice.levels = (int32_t)levels_of(hops->choice.scale, walk->budget);
    if (!climb_hop(walk, &hops->choice, &climbed)) return false;
    const tac_pos corner = board_corner(walk->at, 1);
    const vec start = board_middle(1, 0);
    const vec entries =
        vec_and(vec_without(climbed.tiles, vec_or(climbed.halts, start)),
                patch_cut(walk->costs->links.tiles[PORT_ENTRY], corner.x, corner.y));
    if (vec_any(entries)) TRY(list_entries(hops, walk, &climbed, &entries));
    TRY(strike_from_hop(hops, walk->at, may_stop ? climbed.stops : vec_xor(climbed.stops, start)));
    return true;
}

ALWAYS_INLINE bool mask_has(const tac_set *mask, tac_pos at) {
    return mask && bitmap_get(mask->bits, at);
}

static bool has_link_left(const struct hops *hops, tac_pos at) {
    for (const struct port *port = first_port(&hops->attacker->walk.costs->links, PORT_ENTRY, at);
         port; port = next_port(port))
        if (!was_taken(&hops->links, port->link)) return true;
    return false;
}

/* The tile that the link is entered by has been walked from with more to spare. */
static int32_t hop_to_exits(struct hops *hops, const struct link *link, tac_pos entry,
                            uint32_t left) {
    const struct walk *first = &hops->attacker->walk;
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
        if (halts) TRY(strike_from_hop(hops, walk.at, may_stop ? board_middle(1, 0) : vec_zero()));
        if (halts) continue;
        if (has_link_left(hops, walk.at)) TRY(wait_at_entry(hops, walk.at, walk.budget));
        const int32_t is_sure = take_hop(hops, &walk, may_stop);
        if (is_sure <= 0) return is_sure;
    }
    return true;
}

static int32_t take_all_hops(struct hops *hops) {
    const struct walk *walk = &hops->attacker->walk;
    TRY(wait_at_entry(hops, walk->at, walk->budget));
    int32_t is_sure = take_hop(hops, walk, true);
    while (is_sure > 0 && hops->waiting) {
        const uint64_t first =
            heap_pop(hops->context->scratch[SCRATCH_ARRIVALS].data, hops->waiting--);
        const tac_pos at = unpack_tile((uint32_t)first);
        for (const struct port *port = first_port(&walk->costs->links, PORT_ENTRY, at);
             is_sure > 0 && port; port = next_port(port))
            if (take_link(&hops->links, port->link))
                is_sure = hop_to_exits(hops, port->link, at, (uint32_t)(first >> 32));
    }
    return is_sure;
}

int32_t TIERED(strike_through_links)(tac_context *context, tac_threats *threats,
                                     const struct attacker *attacker) {
    const struct walk *walk = &attacker->walk;
    struct hops hops = {.context = context, .attacker = attacker};
    choose_for_whole_map(walk, &hops.choice);
    hops.choice.needs |= needs_of_radius(levels_of(hops.choice.scale, walk->budget));
    if (!kernel_serves(KERNEL_HOPS, hops.choice.needs | forced_needs(context))) return false;
    hops.choice.needs &= ~(uint32_t)NEEDS_LINKS;
    TRY(borrow_set(context, SET_AREA, &threats->zone.grid, &hops.parts.area));
    TRY(start_taking_links(context, walk->costs, &hops.links));
    const int32_t is_sure = take_all_hops(&hops);
    stop_taking_links(&hops.links);
    if (is_sure <= 0) return is_sure;
    context->used |= TAC_METHOD_BITBOARDS;
    TRY(tac__store_parts(context, threats, &hops.parts));
    return true;
}
