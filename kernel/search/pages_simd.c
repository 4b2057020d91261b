/* A new page of the tile search with its masks, and the tiles of a finished one. */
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
    if (mover->costs->grid.wraps)
        halts = vec_or(halts, patch_of_seams(&mover->costs->grid, corner.x, corner.y));
    if (!target) return halts;
    return vec_or(halts, target->region ? patch_cut(target->region->bits, corner.x, corner.y)
                                        : patch_of_box(target->box, corner.x, corner.y));
}

tac_status TIERED(add_search_page)(const struct tile_search *search, tac_pos at) {
    static const uint16_t rims[PATCH] = {0xFFFF, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
                                         0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
                                         0x8001, 0x8001, 0x8001, 0xFFFF};
    struct page *added = NULL;
    TRY(tac__add_page(search->map, at, &added));
    struct search_page *page = (struct search_page *)added;
    const tac_costs *costs = search->costs;
    const tac_pos corner = added->corner;
    const bool touches = patch_touches(&costs->grid, corner.x, corner.y);
    const vec unreached = vec_splat64(touches ? cell_of(search->limit + 1) : 0);

    UNROLL
    for (int32_t i = 0; i < PATCH * PATCH; i += VEC_ROWS) vec_store(page->own.cells + i, unreached);
    if (!touches) return TAC_OK;

    if (search->recall) search->recall(search->known, &page->own);
    /* One loop for all the words, since the end of each is a surprise to the CPU. */
    uint64_t closed[PAGE_WORDS];
    vec_store(closed, cut_closed(search, corner));
    while (closed[0] | closed[1] | closed[2] | closed[3]) {
        UNROLL
        for (int32_t word = 0; word < PAGE_WORDS; word++) {
            const uint64_t last = closed[word] | (uint64_t)1 << (WINDOW - 1);
            page->own.cells[word * WINDOW + lowest_bit(last)] &= 0 - (uint64_t)!closed[word];
            closed[word] &= closed[word] - 1;
        }
    }
    const vec halts = search->walk ? cut_halts(search->walk, corner.x, corner.y) : vec_zero(),
              others = cut_watched(search, corner, halts),
              edged = UNLIKELY(costs->steps.omit_edges) && search->by_planes
                          ? patch_cut(costs->edged, corner.x, corner.y)
                          : vec_zero(),
              watched = vec_or(others, edged);
    vec_store(page->only_edged, vec_without(edged, others));
    vec_store(page->halts, halts);
    vec_store(page->counted, vec_zero());
    vec_store(page->watched, watched);
    vec_store(page->slow, vec_or(watched, vec_load(rims)));
    vec_store(page->unusual, vec_or(watched, vec_load(rims)));
    page->ground = ground_index(&costs->ground, corner);
    return TAC_OK;
}

void TIERED(mark_offered)(const struct distance_map *map) {
    for (uint32_t number = 0; number < map->count; number++) {
        struct cell_page *page = (struct cell_page *)page_at(map, number);
        uint64_t words[PAGE_WORDS][VEC_ROWS];
        for (int32_t word = 0; word < PAGE_WORDS; word++) {
            /* Each lane gathers every fourth tile. */
            vec bits = vec_zero();
            UNROLL
            for (int32_t first = 0; first < WINDOW; first += VEC_ROWS) {
                const vec own = vec_and(vec_load(page->cells + word * WINDOW + first),
                                        vec_splat64(CELL_OFFERED));
                const int32_t up = first - lowest_bit(CELL_OFFERED);
                bits = vec_or(bits, up < 0 ? vec_shr64(own, -up) : vec_shl64(own, up));
            }
            vec_store(words[word], bits);
        }
        for (int32_t word = 0; word < PAGE_WORDS; word++)
            store_word(page->page.tiles[0] + word * WORD_ROWS,
                       words[word][0] | words[word][1] << 1 | words[word][2] << 2 |
                           words[word][3] << 3);
    }
}
