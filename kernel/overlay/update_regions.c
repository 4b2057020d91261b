/* Brings regions up to date, by labelling anew the cells that a change has reached. */
#include "base/sized.h"
#include "field/block.h"
#include "overlay/regions.h"

#define UNUSED_PART ((struct region_part){.first = UINT32_MAX})

struct labelling {
    tac_context *context;
    tac_regions *regions;
    struct mover mover;
    bool keeps_numbers; /* no region has come, gone, or got another first tile so far */
};

static void find_gates_by_rule(const struct mover *mover, tac_pos corner, const uint16_t *open,
                               uint16_t (*gates)[PATCH]) {
    memset(gates, 0, HEADINGS * sizeof *gates);
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = open[y]; bits; bits &= bits - 1) {
            const tac_pos at =
                wrapped(&mover->costs->grid, (tac_pos){corner.x + lowest_bit(bits), corner.y + y});
            const struct steps *steps = steps_from(mover->costs->grid.topology, at);
            for (const struct step *step = steps->step; step < steps->step + steps->count; step++)
                if (search_step(mover, at, *step) != FORBIDDEN)
                    gates[heading_of(*step)][y] |= column_bit(lowest_bit(bits));
        }
    }
}

/* The tiles of a cell where the piece can stand. */
static void find_open_tiles(const struct mover *mover, tac_pos corner, bool by_planes,
                            uint16_t *open) {
    const tac_costs *costs = mover->costs;
    const bool by_rows = by_planes && costs->bits.open && !is_big(mover->size);
    for (int32_t y = 0; y < PATCH; y++) {
        uint32_t row = 0;
        if (by_rows) {
            row = bitmap_row_from((struct bitmap){costs->bits.open, costs->bits.pitch}, corner.x,
                                  corner.y + y);
            if (mover->blocked)
                row &= ~bitmap_row_from(mover->blocked->bits, corner.x, corner.y + y);
        }
        for (int32_t x = 0; !by_rows && x < PATCH; x++) {
            tac_pos at = {corner.x + x, corner.y + y};
            const bool in_cell = at.x <= costs->grid.width && at.y <= costs->grid.height;
            row |= (uint32_t)(in_cell && names_tile(&costs->grid, &at) && !is_closed(mover, at))
                   << x;
        }
        open[y] = (uint16_t)row;
    }
}

/* Returns whether the sides are labelled as they were. */
static bool take_labels(const tac_grid *grid, tac_pos corner, struct region_cell *cell,
                        const uint16_t *labels) {
    bool same = true;
    for (int32_t side = 0; side < CELL_SIDES; side++) {
        uint32_t runs = 0, before = 0;
        for (int32_t i = 0; i < PATCH; i++) {
            const int32_t place = side_place(grid, corner, side, i);
            const uint32_t label = labels[place];
            same &= label == cell->labels[place];
            runs |= (uint32_t)(label && label != before) << i;
            before = label;
        }
        cell->runs[side] = (uint16_t)runs;
    }
    memcpy(cell->labels, labels, sizeof cell->labels);
    return same;
}

/* A cell that outgrows its room moves to the end, and gets twice what it needs. */
static tac_status resize_cell(tac_regions *regions, struct region_cell *cell, uint32_t count) {
    for (uint32_t i = 0; i < cell->count; i++)
        regions->parts.items[cell->first_part + i] = UNUSED_PART;
    cell->count = (uint16_t)count;
    if (count <= cell->room) return TAC_OK;
    cell->room = (uint16_t)(cell->room ? 2 * count : count);
    TRY(RESERVE(&regions->grid.allocator, regions->parts,
                (uint64_t)regions->parts_used + cell->room));
    cell->first_part = regions->parts_used;
    for (uint32_t i = 0; i < cell->room; i++)
        regions->parts.items[regions->parts_used++] = UNUSED_PART;
    return TAC_OK;
}

static void measure_parts(struct labelling *labelling, const struct region_cell *cell,
                          tac_pos corner) {
    tac_regions *regions = labelling->regions;
    const int32_t width = min32(regions->grid.width - corner.x, CELL_PITCH),
                  height = min32(regions->grid.height - corner.y, CELL_PITCH);
    uint8_t sizes[CELL_TILES + 1] = {0}, firsts[CELL_TILES + 1] = {0};
    for (int32_t y = height; y--;) {
        for (int32_t place = y * PATCH + width; place-- > y * PATCH;) {
            sizes[cell->labels[place]]++;
            firsts[cell->labels[place]] = (uint8_t)place;
        }
    }
    for (uint32_t label = 1; label <= cell->count; label++) {
        struct region_part *part = regions->parts.items + cell->first_part + label - 1;
        const uint32_t first =
            sizes[label] ? pack_tile(tile_in_cell(corner, firsts[label])) : UINT32_MAX;
        labelling->keeps_numbers &= first == part->first;
        if (labelling->keeps_numbers)
            regions->sizes.items[part->region - 1] += (uint64_t)sizes[label] - part->size;
        part->first = first;
        part->size = sizes[label];
    }
}

static bool may_have_links(const tac_costs *costs, tac_pos corner) {
    const struct box box = box_clip(patch_box(corner), &costs->grid);
    return costs->links.count && (bitmap_may_have(costs->links.tiles[PORT_ENTRY], box) ||
                                  bitmap_may_have(costs->links.tiles[PORT_EXIT], box));
}

static tac_status relabel_cell(struct labelling *labelling, tac_pos at) {
    const tac_tier tier = labelling->context->tier;
    const tac_pos corner = cell_corner(at);
    struct region_cell *cell = region_cell_at(labelling->regions, at);
    uint16_t open[PATCH], gates[HEADINGS][PATCH], labels[CELL_TILES];
    const struct mover *mover = &labelling->mover;
    const struct box read =
        box_grow(patch_box(corner), mover->size.width + 1, mover->size.height + 1);
    const need_bits needs =
        mover_needs(mover) & ~need_if(!crosses_seam(&mover->costs->grid, read), NEEDS_SEAM);
    const bool by_planes = chooses(labelling->context, KERNEL_GATES, needs, 0);
    find_open_tiles(mover, corner, by_planes, open);
    if (by_planes) ON_TIER(tier, find_block_gates)(mover, corner, gates);
    else find_gates_by_rule(mover, corner, open, gates);
    const uint32_t count = ON_TIER(tier, label_cell)(gates, open, labels);
    if (!take_labels(&mover->costs->grid, corner, cell, labels) || count != cell->count ||
        may_have_links(mover->costs, corner))
        labelling->keeps_numbers = false;
    if (count != cell->count) TRY(resize_cell(labelling->regions, cell, count));
    measure_parts(labelling, cell, corner);
    return TAC_OK;
}

/* Adds the cells near the tiles of one set that another lacks. Either set is optional. */
static tac_status add_cells_near_others(const struct labelling *labelling, const tac_set *tiles,
                                        const tac_set *kept, tac_set *cells) {
    if (!tiles || box_is_empty(tiles->box)) return TAC_OK;
    tac_set *others;
    TRY(borrow_set(labelling->context, SET_FLOODED, &cells->grid, &others));
    tac_set_union(others, tiles);
    if (kept) tac_set_subtract(others, kept);
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(others, &at);)
        tac__add_cells_near(cells, labelling->mover.size, at);
    return TAC_OK;
}

static tac_status find_stale_cells(struct labelling *labelling, tac_set *cells) {
    tac_regions *regions = labelling->regions;
    const struct mover *mover = &labelling->mover;
    labelling->keeps_numbers =
        regions->size.width == mover->size.width && regions->size.height == mover->size.height &&
        tac__add_edited_cells(cells, mover->size, regions->stamp, mover->costs);
    if (labelling->keeps_numbers) {
        TRY(add_cells_near_others(labelling, mover->blocked, &regions->blocked, cells));
        return add_cells_near_others(labelling, &regions->blocked, mover->blocked, cells);
    }
    tac__add_all_cells(cells);
    memset(regions->cells.items, 0, regions->cells.buffer.size);
    regions->parts_used = 0;
    return TAC_OK;
}

static tac_status relabel_stale_cells(struct labelling *labelling) {
    tac_set *cells;
    TRY(borrow_set(labelling->context, SET_REACHED, &labelling->regions->grid, &cells));
    TRY(find_stale_cells(labelling, cells));
    for (tac_pos cell = BEFORE_FIRST_TILE; tac_set_next(cells, &cell);)
        TRY(relabel_cell(labelling, cell));
    return labelling->keeps_numbers
               ? TAC_OK
               : tac__number_regions(labelling->regions, labelling->mover.costs);
}

tac_status tac_regions_update(tac_context *context, tac_regions *regions,
                              const tac_regions_query *query) {
    REQUIRE(context && regions, TAC_ERR_NULL);
    tac_regions_query own;
    TRY(READ_FLAGGED(tac_regions_query, height, query, &own, 0));
    REQUIRE_ON(&regions->grid, own.costs);
    OPTIONAL_ON(&regions->grid, own.blocked);
    struct labelling labelling = {context, regions,
                                  .mover = {.costs = own.costs, .blocked = own.blocked}};
    TRY(read_footprint(own.width, own.height, &regions->grid, own.costs, &labelling.mover.size));
    const tac_status status = relabel_stale_cells(&labelling);
    if (status < 0) {
        regions->stamp = (struct map_stamp){0};
        regions->count = 0;
        return status;
    }
    regions->stamp = map_stamp_of(own.costs);
    regions->size = labelling.mover.size;
    return own.blocked ? tac_set_copy(&regions->blocked, own.blocked)
                       : tac_set_clear(&regions->blocked);
}
