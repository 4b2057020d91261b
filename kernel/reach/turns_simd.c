/* From the distance map of one turn to those of a whole reach. */
#include "reach/trail.h"
#include "reach/trail_rows.h"

void TIERED(take_fresh_stops)(const struct distance_map *map, tac_set *fresh, tac_set *stops) {
    set_clear(fresh);
    for (uint32_t i = 0, count = map_patch_count(map); i < count; i++) {
        const struct map_patch patch = map_patch_at(map, i);
        const tac_pos at = patch.corner;
        if (!vec_any(vec_load(patch.stops))) continue;
        const vec found = vec_without(vec_load(patch.stops), patch_cut(stops->bits, at.x, at.y));
        if (!vec_any(found)) continue;
        patch_merge(fresh->bits, at.x, at.y, found);
        patch_merge(stops->bits, at.x, at.y, found);
        fresh->box = box_join(fresh->box, bounds_of_patch(at, found));
    }
    stops->box = box_join(stops->box, fresh->box);
}

/* The tiles of a patch that are no stops and may be open. */
ALWAYS_INLINE vec cut_unexplored(const tac_costs *costs, const tac_set *stops, int32_t x,
                                 int32_t y) {
    const vec open = costs->bits.open
                         ? patch_cut((struct bitmap){costs->bits.open, costs->bits.pitch}, x, y)
                         : vec_ones();
    return vec_without(open, patch_cut(stops->bits, x, y));
}

/* Those that may have such a neighbour: a hex is taken to have all eight. */
ALWAYS_INLINE vec beside_unexplored(const tac_costs *costs, const tac_set *stops, tac_pos corner) {
    vec beside = vec_zero();
    UNROLL
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos next = after_heading(corner, heading);
        if (!is_slanted(heading) || costs->grid.topology != TAC_SQUARE4)
            beside = vec_or(beside, cut_unexplored(costs, stops, next.x, next.y));
    }
    return beside;
}

void TIERED(keep_frontier)(const tac_costs *costs, tac_set *fresh, const tac_set *stops) {
    const struct box box = fresh->box;
    fresh->box = NO_BOX;
    for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
        for (int32_t y = box.y0; y < box.y1; y += PATCH) {
            const vec tiles = vec_load(bitmap_row(fresh->bits, x, y));
            if (!vec_any(tiles)) continue;
            vec useful = beside_unexplored(costs, stops, (tac_pos){x, y});
            if (costs->links.count)
                useful = vec_or(useful, patch_cut(costs->links.tiles[PORT_ENTRY], x, y));
            useful = vec_and(useful, tiles);
            vec_store(bitmap_row(fresh->bits, x, y), useful);
            if (vec_any(useful))
                fresh->box = box_join(fresh->box, bounds_of_patch((tac_pos){x, y}, useful));
        }
    }
}

static inline uint64_t cell_of_turn(int32_t cost, int32_t turn) {
    return cell_of(cost) | (uint32_t)turn;
}

static tac_status keep_one_tile(struct distance_map *all, const struct distance_map *map,
                                int32_t turn, tac_pos at) {
    const tac_pos previous = tac__previous_tile(map, at, 1);
    struct page *page = page_of(all, at);
    if (!page) TRY(tac__add_cell_page(all, at, &page));
    uint64_t *cell = cell_in(page, at);
    *cell = cell_of_turn(map_cost(map, at), turn);
    return same_tile(previous, at) ? TAC_OK : tac__note_previous(all, at, turn, previous);
}

ALWAYS_INLINE tac_status keep_tile_by_tile(struct distance_map *all, const struct distance_map *map,
                                           int32_t turn, tac_pos corner, vec tiles) {
    if (!vec_any(tiles)) return TAC_OK;
    uint64_t words[VEC_ROWS];
    vec_store(words, tiles);
    for (int32_t word = 0; word < VEC_ROWS; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const int32_t place = word * 64 + lowest_bit(bits);
            TRY(keep_one_tile(all, map, turn,
                              (tac_pos){corner.x + place % PATCH, corner.y + place / PATCH}));
        }
    }
    return TAC_OK;
}

/* Keeps the tiles of a trail that lie in one page of the reach, which has `within`. */
ALWAYS_INLINE tac_status keep_in_page(struct distance_map *all, const struct distance_map *map,
                                      int32_t turn, tac_pos corner, const struct patch_trail *trail,
                                      tac_pos within) {
    const vec tiles =
        vec_and(vec_load(trail->found), patch_of_box(patch_box(within), corner.x, corner.y));
    if (!vec_any(tiles)) return TAC_OK;
    struct page *page = page_of(all, within);
    if (!page) TRY(tac__add_cell_page(all, within, &page));
    uint64_t *cells = ((struct cell_page *)page)->cells, words[VEC_ROWS];
    uint8_t *notes = (uint8_t *)page + all->notes_at;
    const ptrdiff_t apart = (corner.y - within.y) * PATCH + corner.x - within.x;
    const uint64_t level = (uint64_t)map->unit << RANK_SHIFT,
                   at_no_lane = cell_of_turn(0, turn) + level * (uint32_t)map->top;
    vec_store(words, tiles);
    UNROLL
    for (ptrdiff_t word = 0; word < VEC_ROWS; word++) {
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const ptrdiff_t place = word * 64 + lowest_bit(bits);
            cells[place + apart] = at_no_lane - level * trail->lanes[place];
            notes[place + apart] = (uint8_t)trail->notes[place];
        }
    }
    return TAC_OK;
}

/* Notes the way back from a tile for as long as it crosses tiles of earlier turns. Only a `no_stop`
 * tile can be one, since no cheapest walk crosses an older stop. */
static tac_status note_crossing(const struct kept_turns *kept, const struct distance_map *map,
                                int32_t turn, tac_pos at) {
    for (at = tac__previous_tile(map, at, 1); bitmap_get(kept->tiles->bits, at) &&
                                              !bitmap_get(kept->stops->bits, at) &&
                                              !bitmap_get(kept->crossed->bits, at);) {
        const tac_pos previous = tac__previous_tile(map, at, 1);
        set_put(kept->crossed, at);
        TRY(tac__note_detour(kept->all, at, turn, previous));
        at = previous;
    }
    return TAC_OK;
}

/* For the tiles of a patch that the turn is the first to reach. */
static tac_status note_crossings(const struct kept_turns *kept, const struct walk *walk,
                                 const struct distance_map *map, int32_t turn,
                                 const struct map_patch *patch) {
    const tac_pos corner = patch->corner;
    const vec tiles =
        vec_without(vec_load(patch->tiles), patch_cut(kept->tiles->bits, corner.x, corner.y));
    if (!vec_any(tiles)) return TAC_OK;
    const struct links *links = &walk->costs->links;
    vec beside = links->count ? patch_cut(links->tiles[PORT_EXIT], corner.x, corner.y) : vec_zero();
    for (int32_t heading = 0; heading < HEADINGS; heading++) {
        const tac_pos next = after_heading(corner, heading);
        beside = vec_or(beside, vec_without(patch_cut(kept->tiles->bits, next.x, next.y),
                                            patch_cut(kept->stops->bits, next.x, next.y)));
    }
    if (map->grid->wraps) beside = vec_or(beside, patch_of_seams(map->grid, corner.x, corner.y));
    uint64_t words[VEC_ROWS];
    vec_store(words, vec_and(tiles, beside));
    for (int32_t word = 0; word < VEC_ROWS; word++)
        for (uint64_t bits = words[word]; bits; bits &= bits - 1) {
            const int32_t place = word * 64 + lowest_bit(bits);
            TRY(note_crossing(kept, map, turn,
                              (tac_pos){corner.x + place % PATCH, corner.y + place / PATCH}));
        }
    return TAC_OK;
}

static tac_status keep_turn_patch(const struct kept_turns *kept, const struct walk *walk,
                                  const struct distance_map *map, int32_t turn,
                                  const struct map_patch *patch) {
    struct distance_map *all = kept->all;
    const tac_pos corner = patch->corner;
    const vec tiles =
        vec_without(vec_load(patch->tiles), patch_cut(kept->tiles->bits, corner.x, corner.y));
    if (!vec_any(tiles)) return TAC_OK;
    struct patch_trail trail;
    find_patch_trail(walk, map, patch, tiles, &trail);
    patch_merge(kept->tiles->bits, corner.x, corner.y, tiles);
    kept->tiles->box = box_join(kept->tiles->box, bounds_of_patch(corner, tiles));
    const tac_pos first = {corner.x - ((corner.x - all->origin.x) & (PATCH - 1)),
                           corner.y - ((corner.y - all->origin.y) & (PATCH - 1))};
    for (int32_t i = 0; i < 4; i++)
        TRY(keep_in_page(all, map, turn, corner, &trail,
                         (tac_pos){first.x + i % 2 * PATCH, first.y + i / 2 * PATCH}));
    return keep_tile_by_tile(all, map, turn, corner, vec_without(tiles, vec_load(trail.found)));
}

tac_status TIERED(keep_turn)(const struct kept_turns *kept, const struct walk *walk,
                             const struct distance_map *map, int32_t turn) {
    set_clear(kept->crossed);
    for (uint32_t i = 0, count = map_patch_count(map); walk->no_stop && turn > 1 && i < count;
         i++) {
        const struct map_patch patch = map_patch_at(map, i);
        if (vec_any(vec_load(patch.tiles))) TRY(note_crossings(kept, walk, map, turn, &patch));
    }
    for (uint32_t i = 0, count = map_patch_count(map); i < count; i++) {
        const struct map_patch patch = map_patch_at(map, i);
        if (vec_any(vec_load(patch.tiles))) TRY(keep_turn_patch(kept, walk, map, turn, &patch));
    }
    return TAC_OK;
}

void TIERED(mark_kept_turns)(const struct kept_turns *kept) {
    for (uint32_t i = 0; i < kept->all->count; i++) {
        struct page *page = page_at(kept->all, i);
        vec_store(page->tiles[0], patch_cut(kept->tiles->bits, page->corner.x, page->corner.y));
        vec_store(page->stops[0], patch_cut(kept->stops->bits, page->corner.x, page->corner.y));
    }
    kept->all->box = kept->tiles->box;
}
