/* Derives a cost map's planes from the step rule, whole or around one edit. */
#include "grid/set.h"
#include "move/edged.h"
#include "move/ghosts.h"

/* Prices that together are on less than one in RARE of the steps have no say in the unit. Nor has a
 * price over FINEST times the cheapest, and the cheapest never weighs more than FINEST. */
enum { RARE = 64, FINEST = 4 };

/* The unit is looked at after this many edits, and may change after one for this many tiles. */
enum { EDITS_PER_LOOK = 64, TILES_PER_EDIT = 64 };

static uint64_t count_rarer(const uint32_t *tally, uint32_t than) {
    uint64_t count = 0;
    for (int32_t price = 1; price < TOP_PRICE; price++)
        count += tally[price] < than ? tally[price] : 0;
    return count;
}

static int32_t best_unit(const uint32_t *tally) {
    const uint64_t rare = count_rarer(tally, UINT32_MAX) / RARE;
    uint32_t common = (uint32_t)rare + 1;
    while (count_rarer(tally, common) > rare) common = (common + 1) / 2;
    int32_t cheapest = 0, unit = 0;
    for (int32_t price = 1; price < TOP_PRICE && (!unit || price <= FINEST * cheapest); price++) {
        if (tally[price] < common) continue;
        if (!unit) cheapest = price;
        const int32_t finer = common_divisor(price, unit);
        if (cheapest <= FINEST * finer) unit = finer;
    }
    return max32(unit, 1);
}

/* Notes which prices are in use, and widens the map's bounds to them. */
static void survey_scale(tac_costs *costs, struct scale *scale, int32_t heaviest) {
    const int32_t factor = costs->ground.straight, unit = scale->unit;
    scale->level_cost = (uint32_t)(unit * factor);
    scale->least_dear = UINT32_MAX;
    scale->heaviest = 0;
    scale->has_cheap = false;
    uint64_t steps = 1, paid = 0;
    for (int32_t price = TOP_PRICE; price >= 0; price--) {
        if (!scale->tally[price]) continue;
        steps += scale->tally[price];
        paid += (uint64_t)scale->tally[price] * (uint32_t)min32(price, unit * heaviest);
        costs->cheapest = min32(costs->cheapest, price);
        if (price) costs->cheapest_paid = min32(costs->cheapest_paid, price);
        costs->dearest = max32(costs->dearest, price);
        if (price < unit) scale->has_cheap = true;
        else if (price % unit || price / unit > heaviest || price == TOP_PRICE)
            scale->least_dear = (uint32_t)(price * factor);
        else scale->heaviest = max32(scale->heaviest, price / unit);
    }
    /* A front picks its way, so its pace lies between the mean weight and 1: about halfway, or
     * near the mean if it has only four ways to choose from. */
    const int64_t radius = board_radius(LARGEST_BOARD),
                  mean_levels = radius * (int64_t)paid / ((int64_t)steps * unit),
                  eighths = costs->grid.topology == TAC_SQUARE4 ? 7 : 4;
    scale->board_levels = (uint32_t)clamp32(radius + (mean_levels - radius) * eighths / 8,
                                            (int32_t)radius, MOST_BOARD_LEVELS);
    scale->has_odd = scale->has_cheap || scale->least_dear != UINT32_MAX;
}

static bool has_step_prices(const tac_costs *costs) {
    return prices_each_step(&costs->ground) || costs->ground.tolls;
}

static void survey_prices(tac_costs *costs) {
    struct bit_planes *bits = &costs->bits;
    costs->cheapest = costs->cheapest_pair;
    costs->cheapest_paid = TOP_PRICE;
    costs->dearest = costs->dearest_pair;
    if (bits->open) survey_scale(costs, &bits->by_tile, HEAVIEST_TILE);
    costs->tiles_vary = costs->cheapest != costs->dearest;
    if (has_step_prices(costs)) survey_scale(costs, &bits->by_step, HEAVIEST_STEP);
    /* A step may pay for its tile and its climb, and a diagonal for two doors. */
    const int32_t parts = 1 + (costs->ground.heights ? 1 : 0) + (costs->ground.tolls ? 2 : 0);
    if (parts > 1 && bits->by_step.tally[TOP_PRICE]) costs->dearest = parts * TOP_PRICE;
    tac__survey_needs(costs);
}

void tac__survey_needs(tac_costs *costs) {
    const bool lacks_digits =
        prices_each_step(&costs->ground) && !costs->bits.step_digits[HEADING_N][0];
    costs->plain_needs = fixed_needs(&costs->grid, &costs->ground) |
                         need_if(costs->cheapest != costs->dearest, NEEDS_VARIED_PRICES) |
                         need_if(has_free_steps(costs), NEEDS_FREE_STEPS) |
                         need_if(costs->dearest > TOP_PRICE, NEEDS_TOP_PRICES) |
                         need_if(lacks_digits, NEEDS_BYTE_PRICES) |
                         need_if(costs->links.count != 0, NEEDS_LINKS);
    costs->needs = costs->plain_needs | need_if(costs->closed_count != 0, NEEDS_CLOSED_EDGES) |
                   need_if(costs->toll_count != 0, NEEDS_TOLLS) |
                   need_if(costs->drain_count != 0, NEEDS_DRAINS) |
                   need_if(costs->steps.omit_edges && has_edges(costs), NEEDS_BYTE_PRICES);
    /* Among many closed edges, gates cost less than looking for them. */
    if (costs->closed_count > (uint32_t)(costs->grid.width * costs->grid.height / RARE))
        costs->plain_needs |= NEEDS_CLOSED_EDGES;
    costs->plain_needs &= ~NEEDS_SEAM;
}

/* Returns whether a price came into use or went out of it. */
static bool retally(struct scale *scale, uint8_t before, uint8_t after, uint32_t count) {
    if (before == after) return false;
    scale->tally[before] -= count;
    scale->tally[after] += count;
    return !scale->tally[before] || scale->tally[after] == count;
}

/* A map with tolls alone tallies each cell for every step that could enter it, and on top of
 * that the steps out of its edged tiles. So no edit or import need look at the others. */
static uint32_t steps_per_tile(const tac_costs *costs) {
    return (uint32_t)tac__steps(costs->grid.topology, 0)->count;
}

static bool tallies_edged(const tac_costs *costs) {
    return costs->ground.tolls && !prices_each_step(&costs->ground);
}

/* Adds 1 or -1 for the edged tiles of a box, and returns as retally does. */
static bool tally_edged(tac_costs *costs, struct box box, uint32_t change) {
    uint32_t *tally = costs->bits.by_step.tally;
    bool resurvey = false;
    for (int32_t x = box.x0 & -PATCH; tallies_edged(costs) && x < box.x1; x += PATCH) {
        const uint32_t columns = columns_between(x, box.x0, box.x1);
        const uint16_t *rows = bitmap_row(costs->edged, x, 0);
        for (int32_t y = box.y0; y < box.y1; y++) {
            for (uint32_t bits = rows[y] & columns; bits; bits &= bits - 1) {
                const tac_pos at = {x + lowest_bit(bits), y};
                const ptrdiff_t from = ground_index(&costs->ground, at);
                const struct steps *steps = steps_from(costs->grid.topology, at);
                for (const struct step *step = steps->step; step < steps->step + steps->count;
                     step++) {
                    const uint8_t price =
                        costs->steps.own
                            ? costs->steps.prices[heading_of(*step)][from]
                            : price_in_plane(tac__step_fare(&costs->ground, from, *step));
                    resurvey |= !tally[price] || !(tally[price] + change);
                    tally[price] += change;
                }
            }
        }
    }
    return resurvey;
}

static void tally_all_steps(tac_costs *costs) {
    for (int32_t price = 0; price <= TAC_BLOCKED; price++)
        costs->bits.by_step.tally[price] = costs->bits.by_tile.tally[price] * steps_per_tile(costs);
    tally_edged(costs, grid_box(&costs->grid), 1);
}

void tac__tally_steps(tac_costs *costs) {
    tally_all_steps(costs);
    costs->bits.by_step.unit = best_unit(costs->bits.by_step.tally);
    survey_prices(costs);
}

/* Eight tiles to a word, of which `own` has the bytes that are to be written. */
static void copy_prices(uint8_t *prices, const uint8_t *cells, const uint8_t *shut, int32_t heading,
                        int32_t count, uint64_t own) {
    for (int32_t x = 0; x < count; x += 8) {
        const uint64_t barred = (load_word(shut + x) >> heading & UINT64_C(0x0101010101010101)) *
                                TAC_BLOCKED,
                       written = count - x < 8 ? own & low_bits(8 * (count - x)) : own;
        store_word(prices + x, (load_word(prices + x) & ~written) |
                                   ((load_word(cells + x) | barred) & written));
    }
}

/* A row's prices as if it had no tolls. Neighbours differ in form only if columns are shifted. */
static void derive_plain_prices(const tac_costs *costs, tac_pos first, int32_t count) {
    const tac_topology topology = costs->grid.topology;
    const int32_t forms = is_hex(topology) && !shifts_rows(topology) ? 2 : 1;
    memset(costs->steps.drains + ground_index(&costs->ground, first), 0, (size_t)count);
    for (int32_t form = 0; form < forms; form++, first.x++, count--) {
        const ptrdiff_t from = ground_index(&costs->ground, first);
        const struct steps *steps = steps_from(topology, first);
        for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
            copy_prices(costs->steps.prices[heading_of(*step)] + from,
                        costs->cells + from + ground_offset(&costs->ground, *step),
                        costs->steps.shut + from, heading_of(*step), count,
                        forms == 1 ? UINT64_MAX : UINT64_C(0x00FF00FF00FF00FF));
        }
    }
}

/* Only a map that prices each step tallies here. */
ALWAYS_INLINE bool derive_tile_prices(tac_costs *costs, const struct ground *ground, tac_pos at) {
    const ptrdiff_t from = ground_index(ground, at);
    const struct steps *steps = steps_from(costs->grid.topology, at);
    uint32_t drains = 0;
    bool resurvey = false;
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const struct fare fare = step_fare(ground, from, *step);
        uint8_t *stored = &costs->steps.prices[heading_of(*step)][from];
        if (prices_each_step(ground))
            resurvey |= retally(&costs->bits.by_step, *stored, price_in_plane(fare), 1);
        *stored = price_in_plane(fare);
        drains |= (uint32_t)fare.drains << heading_of(*step);
    }
    if (costs->steps.drains) costs->steps.drains[from] = (uint8_t)drains;
    return resurvey;
}

static bool derive_own_prices(tac_costs *costs, struct box box) {
    const struct ground ground = costs->ground;
    const bool prices_all = prices_each_step(&ground);
    bool resurvey = false;
    for (int32_t y = box.y0; y < box.y1; y++) {
        if (!prices_all) derive_plain_prices(costs, (tac_pos){box.x0, y}, box_width(box));
        for (int32_t x = box.x0 & -PATCH; x < box.x1; x += PATCH) {
            uint32_t bits = prices_all ? 0xFFFF : *bitmap_row(costs->edged, x, y);
            for (bits &= columns_between(x, box.x0, box.x1); bits; bits &= bits - 1)
                resurvey |= derive_tile_prices(costs, &ground, (tac_pos){x + lowest_bit(bits), y});
        }
    }
    return resurvey;
}

/* Inlined, so that each ground that a caller narrows down gets a loop that the compiler vectorises.
 */
ALWAYS_INLINE void bar_diagonals(struct ground ground, uint8_t *restrict shut, ptrdiff_t first,
                                 ptrdiff_t end) {
    ground.heights = NULL; /* the prices forbid what they bar */
    for (ptrdiff_t from = first; from < end; from++) {
        uint32_t barred = ground.closed ? ground.closed[from] : 0;
        UNROLL
        for (int32_t corner = 0; corner < 4; corner++) {
            const struct step step = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0, true};
            barred |= (uint32_t)is_barred(&ground, from, step) << heading_of(step);
        }
        shut[from] = (uint8_t)barred;
    }
}

static void derive_shut(const tac_costs *costs, struct box box) {
    const struct ground *ground = &costs->ground;
    const bool holds_closed = ground->closed && !costs->steps.omit_edges;
    const struct ground only_corners = {
        .cells = ground->cells, .stride = ground->stride, .corners = ground->corners};
    for (int32_t y = box.y0; y < box.y1; y++) {
        const ptrdiff_t first = ground_index(ground, (tac_pos){box.x0, y}),
                        end = first + box_width(box);
        if (holds_closed && costs->grid.topology != TAC_SQUARE8)
            memcpy(costs->steps.shut + first, ground->closed + first, (size_t)(end - first));
        else if (holds_closed) bar_diagonals(*ground, costs->steps.shut, first, end);
        else bar_diagonals(only_corners, costs->steps.shut, first, end);
    }
}

static bool derive_steps(tac_costs *costs, struct box box) {
    if (costs->steps.shut) derive_shut(costs, box);
    ASSERT(!costs->steps.own || costs->ground.pairs || costs->steps.shut);
    return costs->steps.own && derive_own_prices(costs, box);
}

static void tally_cells(tac_costs *costs) {
    uint32_t counts[4][256] = {{0}}; /* four, so that equal neighbours don't wait on one counter */
    for (int32_t y = 0; y < costs->grid.height; y++) {
        const uint8_t *row = costs->cells + y * costs->ground.stride;
        int32_t x = 0;
        for (; x + 8 <= costs->grid.width; x += 8) {
            const uint64_t word = load_word(row + x);
            /* Real maps are mostly runs of one cost. */
            if (word == (word << 8 | word >> 56)) {
                counts[x >> 3 & 3][row[x]] += 8;
                continue;
            }
            UNROLL
            for (int32_t i = 0; i < 8; i++) counts[i & 3][word >> 8 * i & UINT8_MAX]++;
        }
        for (; x < costs->grid.width; x++) counts[x & 3][row[x]]++;
    }
    for (int32_t cost = 0; cost <= TAC_BLOCKED; cost++)
        costs->bits.by_tile.tally[cost] =
            counts[0][cost] + counts[1][cost] + counts[2][cost] + counts[3][cost];
}

/* A free step is a cheap one. */
static void deal_box(tac_costs *costs, struct box box) {
    ON_ANY_CPU(deal_bits)(costs, box);
    if (costs->grid.wraps) tac__mirror_planes(costs, box);
    if (!free_step_count(costs)) {
        costs->near_free = NO_BOX;
        return;
    }
    const struct scale *scale = costs->steps.own ? &costs->bits.by_step : &costs->bits.by_tile;
    const tac_set cheap = {
        .grid = costs->grid, .bits = {scale->cheap, costs->bits.pitch}, .box = box};
    costs->near_free = box_join(costs->near_free, tac__set_bounds(&cheap));
}

static void deal_all_bits(tac_costs *costs) {
    costs->edits = 0;
    costs->bits.by_tile.unit = best_unit(costs->bits.by_tile.tally);
    costs->bits.by_step.unit = best_unit(costs->bits.by_step.tally);
    survey_prices(costs);
    costs->near_free = NO_BOX;
    deal_box(costs, grid_box(&costs->grid));
}

void tac__derive_all(tac_costs *costs) {
    tac__mirror_bytes(&costs->grid, costs->cells);
    tac__log_new_ground(costs);
    if (costs->blocks) {
        tally_cells(costs);
        ON_ANY_CPU(fill_blocks)(costs);
    }
    derive_steps(costs, grid_box(&costs->grid));
    if (tallies_edged(costs)) tally_all_steps(costs);
    deal_all_bits(costs);
    if (costs->stops.patch_turns) ON_ANY_CPU(deal_stops)(costs, grid_box(&costs->grid));
}

/* Edits can leave the unit ill-suited. Dealing again only after edits in proportion to the grid
 * keeps each of them amortised O(1). */
static bool wants_other_unit(const tac_costs *costs, bool resurvey) {
    const struct bit_planes *bits = &costs->bits;
    return (resurvey || costs->edits % EDITS_PER_LOOK == 0) &&
           costs->edits > (uint32_t)(costs->grid.width * costs->grid.height / TILES_PER_EDIT) &&
           (best_unit(bits->by_tile.tally) != bits->by_tile.unit ||
            (costs->steps.own && best_unit(bits->by_step.tally) != bits->by_step.unit));
}

static void mend_box(tac_costs *costs, tac_pos at, struct box box, bool resurvey) {
    tac__log_edit(costs, at);
    costs->edits++;
    EACH_COPY(&costs->grid, box, by) {
        resurvey |= derive_steps(costs, piece_of_box(&costs->grid, box, by));
        resurvey |= tally_edged(costs, piece_of_box(&costs->grid, box, by), 1);
    }
    if (resurvey) survey_prices(costs);
    if (wants_other_unit(costs, resurvey)) deal_all_bits(costs);
    else EACH_COPY(&costs->grid, box, by) deal_box(costs, piece_of_box(&costs->grid, box, by));
}

/* No step depends on a tile or an edge outside the ring round the tile that it leaves. */
bool tac__forget_steps(tac_costs *costs, tac_pos at) {
    if (!tallies_edged(costs)) return false;
    bool resurvey = false;
    EACH_COPY(&costs->grid, ring_round(at), by)
    resurvey |= tally_edged(costs, piece_of_box(&costs->grid, ring_round(at), by), UINT32_MAX);
    return resurvey;
}

void tac__put_cell(tac_costs *costs, tac_pos at, uint8_t cell) {
    uint8_t *stored = costs->cells + ground_index(&costs->ground, at);
    const uint8_t old = *stored;
    if (old == cell) return;
    bool resurvey = tac__forget_steps(costs, at);
    *stored = cell;
    if (costs->grid.wraps) tac__mirror_byte(&costs->grid, costs->cells, at);
    if (costs->blocks) {
        struct cost_block *block =
            costs->blocks + block_index(&costs->grid, at.x / PATCH, at.y / PATCH);
        const uint16_t lane = cell == TAC_BLOCKED ? LANE_WALL : cell;
        block->row[at.y % PATCH][at.x % PATCH] = lane;
        block->column[at.x % PATCH][at.y % PATCH] = lane;
        resurvey |= retally(&costs->bits.by_tile, old, cell, 1);
        if (tallies_edged(costs))
            resurvey |= retally(&costs->bits.by_step, old, cell, steps_per_tile(costs));
    }
    const bool spreads =
        has_step_prices(costs) || costs->steps.shut || min32(old, cell) < costs->bits.by_tile.unit;
    mend_box(costs, at, spreads ? ring_round(at) : tile_box(at), resurvey);
    if (costs->stops.patch_turns && (old == TAC_BLOCKED || cell == TAC_BLOCKED))
        ON_ANY_CPU(deal_stops)(costs, box_clip(ring_round(at), &costs->grid));
}

void tac__mend_edges(tac_costs *costs, tac_pos at, bool resurvey) {
    mend_box(costs, at, ring_round(at), resurvey);
    tac__survey_needs(costs);
}
