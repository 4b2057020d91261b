/* Reading best steps, directions and paths out of a field. */
#include "field/export.h"
#include "path/path.h"

/* Whether a step from an enterable tile to a neighbour of value `next` lies on a cheapest walk. */
static inline bool is_best_step(const tac_field *field, tac_pos at, int32_t value, struct step step,
                                int32_t next) {
    if (is_noted(field, at)) return *best_at(field, at) >> heading_of(step) & 1;
    if (next > value) return false;
    const int32_t cost = step_cost_either_way(&field->ground, at, step, !field->toward);
    return cost != FORBIDDEN && (int64_t)next + cost == value &&
           !(field->toward && is_closed_seed(field, tile_after(&field->grid, at, step)));
}

tac_status tac_field_best_steps(const tac_field *field, tac_pos at, tac_pos *tiles,
                                uint32_t capacity, uint32_t *count) {
    REQUIRE(field, TAC_ERR_NULL);
    at = wrapped(&field->grid, at);
    const int32_t value = field_value_anywhere(field, at);
    tac_pos best[8];
    uint32_t found = 0;
    if (value != TAC_UNREACHABLE && !is_closed_seed(field, at)) {
        const struct occupant *occupant = find_occupant(&field->occupants, at);
        const struct steps *steps = steps_from(field->grid.topology, at);
        for (int32_t i = 0; i < steps->count; i++) {
            best[found] = tile_after(&field->grid, at, steps->step[i]);
            found += occupant ? occupant->best >> heading_of(steps->step[i]) & 1
                              : is_best_step(field, at, value, steps->step[i],
                                             field_value(field, best[found]));
        }
    }
    TRY(check_room(tiles, capacity, count, found));
    if (found) memcpy(tiles, best, found * sizeof *tiles);
    return TAC_OK;
}

/* The best step to the least (value, y, x). Across a free step only the order of the search itself
 * is sure not to loop. `around` holds the tile's value amid its neighbours', `pitch` to a row. */
static inline tac_direction descend(const tac_field *field, tac_pos at, const int32_t *around,
                                    ptrdiff_t pitch) {
    if (*around == TAC_UNREACHABLE || is_end(field, at)) return TAC_NO_DIRECTION;
    const struct steps *steps = steps_from(field->grid.topology, at);
    tac_direction direction = TAC_NO_DIRECTION;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < steps->count; i++) {
        const struct step step = steps->step[i];
        const int32_t next = around[step.dy * pitch + step.dx];
        if (next < *around && descent_key(field, step, next) < least &&
            is_best_step(field, at, *around, step, next)) {
            least = descent_key(field, step, next);
            direction = step.direction;
        }
    }
    ASSERT(direction || field->noting);
    return direction ? direction : *way_at(field, at);
}

tac_direction tac_field_direction(const tac_field *field, tac_pos at) {
    REQUIRE(field, TAC_ERR_NULL);
    if (!names_tile(&field->grid, &at)) return TAC_NO_DIRECTION;
    const struct occupant *occupant = find_occupant(&field->occupants, at);
    if (occupant) return occupant->way;
    if (is_noted(field, at)) return *way_at(field, at);
    int32_t around[9];
    for (int32_t i = 0; i < 9; i++)
        around[i] = field_value(
            field, wrapped(&field->grid, (tac_pos){at.x + i % 3 - 1, at.y + i / 3 - 1}));
    return descend(field, at, around + 4, 3);
}

/* A wide block's values inside a margin of its neighbours'. */
enum { FRAME = PATCH + 2 };

static void frame_block(const tac_field *field, tac_pos corner, int32_t *values) {
    for (ptrdiff_t row = 0; row < FRAME; row++) {
        const int32_t y = corner.y + (int32_t)row - 1;
        values[row * FRAME] = field_value(field, (tac_pos){corner.x - 1, y});
        const tac_pos first = {corner.x, y};
        memcpy(values + row * FRAME + 1, wide_at(field, slot_at(field, first), first),
               PATCH * sizeof *values);
        values[row * FRAME + PATCH + 1] = field_value(field, (tac_pos){corner.x + PATCH, y});
    }
}

/* Tries one step from 16 tiles at once, as descend does. `names` is the step's direction from each
 * tile, or 0 from those that lack it. */
static void descend_row(const tac_field *field, const int32_t *values, const uint8_t *cells,
                        struct step step, const int32_t *names, int32_t *restrict least,
                        int32_t *restrict directions) {
    const struct ground ground = field->ground;
    const int32_t *next = values + (ptrdiff_t)step.dy * FRAME + step.dx;
    const uint8_t *across = cells + step.dx, *along = cells + step.dy * ground.stride,
                  *paid = field->toward ? along + step.dx : cells;
    const uint16_t factor = (uint16_t)(step.diagonal ? ground.diagonal : ground.straight);
    const int32_t sides = step.diagonal ? (int32_t)ground.corners : 0;
    for (int x = 0; x < PATCH; x++) {
        const int32_t open = (across[x] != TAC_BLOCKED) + (along[x] != TAC_BLOCKED) >= sides;
        const int32_t best =
            open & (names[x] != 0) & (next[x] < least[x]) &
            ((uint32_t)values[x] - (uint32_t)next[x] == (uint32_t)paid[x] * factor);
        least[x] = best ? next[x] : least[x];
        directions[x] = best ? names[x] : directions[x];
    }
}

void tac__name_steps(struct step_names *names, tac_topology topology) {
    *names = (struct step_names){0};
    for (int32_t i = 0; i < 8; i++) {
        for (int32_t tile = 0; tile < 4; tile++) {
            const tac_pos at = {tile % 2, tile / 2};
            const struct step *step = tac__step_between(
                topology, at, after_step(at, tac__steps(TAC_SQUARE8, 0)->step[i]));
            if (!step) continue;
            names->exists[i][at.y] = true;
            for (int32_t x = at.x; x < PATCH; x += 2) {
                names->name[i][at.y][x] = step->direction;
                names->wide_name[i][at.y][x] = step->direction;
            }
        }
    }
}

/* Whole rows find each tile's best step down. Only seeds, free steps and steps onto closed goals
 * are left to descend. */
static void export_wide_directions(const tac_field *field, const struct step_names *names,
                                   struct box box, uint8_t *cells, struct layout layout) {
    const tac_pos corner = {box.x0, box.y0};
    int32_t values[FRAME * FRAME];
    frame_block(field, corner, values);
    const uint32_t slot = slot_at(field, corner);
    const bool by_rows = slot && !(field->toward && field->has_closed_seeds);
    for (int32_t y = box.y0; y < box.y1; y++) {
        const int32_t *row = &values[(y - box.y0 + 1) * FRAME + 1];
        int32_t least[PATCH], directions[PATCH] = {0};
        /* Unslanted steps that are preferred have a second round, which overrules the first. */
        for (int32_t round = 0; by_rows && round <= field->prefers_unslanted; round++) {
            memcpy(least, row, sizeof least);
            for (int32_t i = 0; i < HEADINGS; i++)
                if (names->exists[i][y & 1] && !(round && is_slanted(i)))
                    descend_row(field, row,
                                field->cells + ground_index(&field->ground, (tac_pos){box.x0, y}),
                                tac__steps(TAC_SQUARE8, 0)->step[i], names->wide_name[i][y & 1],
                                least, directions);
        }
        const uint32_t ends = field->blocks[slot].ends[y & 15];
        for (int32_t x = 0; x < box_width(box); x++) {
            const int32_t has_value = row[x] != TAC_UNREACHABLE;
            if (UNLIKELY(has_value & ((directions[x] == 0) | (int32_t)(ends >> x)) & 1) &&
                !is_on_seam(&field->grid, (tac_pos){box.x0 + x, y}))
                directions[x] = descend(field, (tac_pos){box.x0 + x, y}, row + x, FRAME);
            cells[layout_index(layout, box.x0 + x, y)] = (uint8_t)(directions[x] & -has_value);
        }
    }
}

static void export_block_directions(const tac_field *field, const struct step_names *names,
                                    struct box box, uint8_t *cells, struct layout layout) {
    uint8_t directions[PATCH][PATCH], *first = cells + layout_index(layout, box.x0, box.y0);
    const bool in_place = takes_whole_rows(layout, box);
    ON_TIER(field->tier, block_directions)
    (field, names, box, in_place ? first : (uint8_t *)directions, in_place ? layout.y : PATCH);
    for (int32_t y = 0; !in_place && y < box_height(box); y++)
        for (int32_t x = 0; x < box_width(box); x++)
            first[y * layout.y + x * layout.x] = directions[y][x];
}

static void export_noted_directions(const tac_field *field, struct box box, uint8_t *cells,
                                    struct layout layout) {
    const struct noted_block *notes = notes_of(field, slot_at(field, (tac_pos){box.x0, box.y0}));
    for (int32_t y = 0; y < box_height(box); y++) {
        uint8_t ways[PATCH], *first = cells + layout_index(layout, box.x0, box.y0 + y);
        for (int32_t x = 0; x < PATCH; x++) ways[x] = notes->row[y][x].way;
        if (takes_whole_rows(layout, box)) memcpy(first, ways, PATCH);
        else
            for (int32_t x = 0; x < box_width(box); x++) first[x * layout.x] = ways[x];
    }
}

/* Overrules what the cells alone gave the edged tiles of a block. */
static void export_edged_directions(const tac_field *field, uint32_t slot, uint8_t *cells,
                                    struct layout layout) {
    const tac_pos corner = slot_corner(field, slot);
    for (int32_t y = 0; y < PATCH; y++) {
        for (uint32_t bits = notes_of(field, slot)->edged[y]; bits; bits &= bits - 1) {
            const tac_pos at = {corner.x + lowest_bit(bits), corner.y + y};
            cells[layout_index(layout, at.x, at.y)] = *way_at(field, at);
        }
    }
}

/* Blocks are read as if the grid were flat. */
static void export_seam_directions(const tac_field *field, uint8_t *cells, struct layout layout) {
    for (int32_t i = tac__edge_length(&field->grid); i--;) {
        const tac_pos at = tac__edge_tile(&field->grid, i);
        if (is_on_seam(&field->grid, at))
            cells[layout_index(layout, at.x, at.y)] = (uint8_t)tac_field_direction(field, at);
    }
}

tac_status tac_field_export_directions(const tac_field *field, uint8_t *cells, uint64_t size,
                                       const tac_strides *strides) {
    REQUIRE(field, TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&field->grid, cells, size, strides, &layout));
    struct step_names names;
    tac__name_steps(&names, field->grid.topology);
    for (int32_t y = 0; y < field->grid.height; y += PATCH)
        for (int32_t x = 0; x < field->grid.width; x += PATCH) {
            const struct box box = block_box(field, (tac_pos){x, y});
            if (field->noting == NOTES_ALL) export_noted_directions(field, box, cells, layout);
            else if (field->is_wide) export_wide_directions(field, &names, box, cells, layout);
            else export_block_directions(field, &names, box, cells, layout);
        }
    for (uint32_t slot = 1; field->noting == NOTES_EDGED && slot < field->slots_used; slot++)
        if (field->slots[slot].has_edge_notes) export_edged_directions(field, slot, cells, layout);
    if (field->grid.wraps && field->noting != NOTES_ALL)
        export_seam_directions(field, cells, layout);
    for (size_t i = 0; i < field->occupants.count; i++) {
        const struct occupant *occupant = occupant_at(&field->occupants, i);
        cells[packed_index(layout, occupant->tile)] = occupant->way;
    }
    return TAC_OK;
}

static tac_pos jump_from(const tac_field *field, tac_pos at) {
    const uint64_t *first = field->jumps.data;
    for (size_t count = field->jump_count; count > 1; count -= count / 2)
        if (first[count / 2] >> 32 <= pack_tile(at)) first += count / 2;
    ASSERT(*first >> 32 == pack_tile(at));
    return unpack_tile((uint32_t)*first);
}

static tac_pos next_in_field(const void *trail, tac_pos at) {
    const tac_field *field = trail;
    const struct occupant *occupant = find_occupant(&field->occupants, at);
    if (occupant) return unpack_tile(occupant->next);
    const tac_direction direction = tac_field_direction(field, at);
    if (direction == TAC_NO_DIRECTION) return at;
    return direction == TAC_BY_LINK
               ? jump_from(field, at)
               : tile_after(&field->grid, at,
                            *tac__step_toward(field->grid.topology, at, direction));
}

tac_status tac_field_next(const tac_field *field, tac_pos at, tac_pos *next) {
    REQUIRE(field && next, TAC_ERR_NULL);
    REQUIRE(field_value_anywhere(field, at) != TAC_UNREACHABLE, TAC_ERR_NO_PATH);
    *next = next_in_field(field, wrapped(&field->grid, at));
    return TAC_OK;
}

tac_status tac_field_path(const tac_field *field, tac_pos from, tac_path *path) {
    REQUIRE(field, TAC_ERR_NULL);
    TRY(check_path(path, &field->grid));
    REQUIRE(field_value_anywhere(field, from) != TAC_UNREACHABLE, TAC_ERR_NO_PATH);
    return tac__path_trace(path, wrapped(&field->grid, from), next_in_field, field);
}
