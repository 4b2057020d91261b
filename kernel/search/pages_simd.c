/* A new page of the tile search, with its masks. */
#include "move/masks.h"
#include "search/pages.h"

/* The tiles that the search may not enter, where the prices of its steps do not say so. */
ALWAYS_INLINE vec cut_closed(const struct tile_search *search, tac_pos corner) {
    const struct mover *mover = search->links->mover;
    const struct bit_planes *bits = &mover->costs->bits;
    if (search->walk) return cut_mask(search->walk, search->walk->blocked, corner.x, corner.y);
    if (!search->by_planes) return vec_zero();
    const vec blocked =
        mover->blocked ? patch_cut(mover->blocked->bits, corner.x, corner.y) : vec_zero();
    return mover->toward && bits->open
               ? vec_or(blocked, vec_not(patch_cut((struct bitmap){bits->open, bits->pitch},
                                                   corner.x, corner.y)))
               : blocked;
}

ALWAYS_INLINE vec cut_watched(const struct tile_search *search, tac_pos corner, vec halts) {
    const struct mover *mover = search->links->mover;
    const struct target *target = search->target;
    if (mover->costs->links.count)
        halts = vec_or(halts,
                       patch_cut(mover->costs->links.tiles[near_end(mover)], corner.x, corner.y));
    if (!target) return halts;
    return vec_or(halts, target->region ? patch_cut(target->region->bits, corner.x, corner.y)
                                        : patch_of_box(target->box, corner.x, corner.y));
}

tac_status TIERED(add_search_page)(const struct tile_search *search, tac_pos at) {
    static const uint16_t rims[PATCH] = {0xFFFF, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
                                         0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
                                         0x8001, 0x8001, 0x8001, 0xFFFF};
    static const int32_t inner_ways[HEADINGS] = {-PATCH - 1, -PATCH,    1 - PATCH, -1,
                                                 1,          PATCH - 1, PATCH,     PATCH + 1};
    struct page *added = NULL;
    TRY(tac__add_page(search->map, at, &added));
    struct search_page *page = (struct search_page *)added;
    const tac_costs *costs = search->links->mover->costs;
    const tac_pos corner = added->corner;
    const bool touches = patch_touches(&costs->grid, corner.x, corner.y);
    const vec unreached = vec_splat64(touches ? cell_of(search->limit + 1) : 0);
    vec_store(added->tiles[0], vec_zero());
    UNROLL
    for (int32_t i = 0; i < PATCH * PATCH; i += VEC_ROWS) vec_store(page->own.cells + i, unreached);
    if (!touches) return TAC_OK;

    if (search->recall) search->recall(search->known, &page->own);
    uint64_t closed[PAGE_WORDS];
    vec_store(closed, cut_closed(search, corner));
    for (int32_t word = 0; word < PAGE_WORDS; word++)
        for (uint64_t bits = closed[word]; bits; bits &= bits - 1)
            page->own.cells[word * WINDOW + lowest_bit(bits)] = 0;
    const vec halts = search->walk ? cut_halts(search->walk, corner.x, corner.y) : vec_zero(),
              watched = cut_watched(search, corner, halts);
    vec_store(page->halts, halts);
    vec_store(page->watched, watched);
    vec_store(page->slow, vec_or(watched, vec_load(rims)));
    memcpy(page->ways[NO_RIM], inner_ways, sizeof inner_ways);
    page->ground = ground_index(&costs->ground, corner);
    return TAC_OK;
}
