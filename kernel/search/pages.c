#include "search/pages.h"

/* The tiles of a rim in one word of a page. */
static uint64_t tiles_of_rim(uint32_t rim, int32_t word) {
    static const uint64_t columns[3] = {0x0001000100010001, 0x7FFE7FFE7FFE7FFE, 0x8000800080008000};
    const uint64_t top = word == 0 ? 0xFFFF : 0,
                   bottom = word == PAGE_WORDS - 1 ? UINT64_C(0xFFFF) << 48 : 0;
    return columns[rim % 3] & (rim < 3 ? top : rim < 6 ? ~(top | bottom) : bottom);
}

tac_status tac__join_rim(const struct tile_search *search, uint32_t item) {
    const uint32_t place = item % SEARCH_PAGE_CELLS, rim = rim_of(place);
    /* No step from a side's own tiles passes a corner of the page, so they all have the same ways.
     */
    const tac_pos at = tile_of_place(page_of_item(search, item), place);
    const uint8_t *headings = search->costs->steps.headings;
    for (uint32_t left = headings[0] | headings[1]; left; left &= left - 1) {
        const int32_t next = touch_cell(search, after_heading(at, lowest_bit(left)));
        TRY(next);
        page_of_item(search, item)->ways[rim][lowest_bit(left)] = next - (int32_t)item;
    }
    struct search_page *page = page_of_item(search, item);
    for (int32_t word = 0; word < PAGE_WORDS; word++)
        page->slow[word] &= ~tiles_of_rim(rim, word) | load_word(page->watched + word * WORD_ROWS);
    return TAC_OK;
}
