/* Places an atlas's landmarks, each as far as can be from those before, and takes their potentials
 * from fields. That of a source is the cost from it; that of a goal falls as the cost to it rises.
 */
#include "field/field.h"
#include "overlay/atlas.h"

/* The potential at a goal. The first landmark lies in the largest region among so many tries. */
enum { AT_GOAL = ATLAS_FAR / 2, LANDMARK_TRIES = 7 };

struct placement {
    tac_context *context;
    const tac_atlas *atlas;
    const tac_costs *costs;
    tac_field *field;
};

/* A spot counts the tiles of all the lines. It may lie off the grid. */
static uint32_t spot_count(const tac_atlas *atlas) { return 2 * atlas->cell_count * PATCH; }

static tac_pos tile_of_spot(const tac_atlas *atlas, uint32_t spot) {
    const uint32_t line = spot / PATCH;
    return tile_in_cell(corner_of_cell(atlas->cells.items + line / 2),
                        (uint32_t)rim_place((int32_t)(line % 2), (int32_t)(spot % PATCH)));
}

static int32_t *potential_at(const tac_atlas *atlas, uint32_t spot, int32_t potential) {
    return &atlas->lines.items[spot / PATCH].potentials[potential][spot % PATCH];
}

static bool is_open_spot(const tac_atlas *atlas, uint32_t spot) {
    return atlas->cells.items[spot / PATCH / 2].open[spot / PATCH % 2] >> spot % PATCH & 1;
}

/* Returns how many spots the landmark's field reaches, or a status. */
static int32_t take_potential(const struct placement *placement, uint32_t landmark,
                              int32_t potential) {
    const tac_atlas *atlas = placement->atlas;
    const tac_pos at = tile_of_spot(atlas, landmark);
    const bool is_source = potential >= LANDMARKS;
    const tac_field_query query = {.size = sizeof query,
                                   .flags =
                                       TAC_FIELD_LIMITED | (is_source ? TAC_FIELD_FROM_SOURCES : 0),
                                   .costs = placement->costs,
                                   .seeds = &at,
                                   .seed_count = 1,
                                   .limit = AT_GOAL};
    TRY(tac_field_compute(placement->context, placement->field, &query));
    int32_t reached = 0;
    for (uint32_t spot = 0; spot < spot_count(atlas); spot++) {
        const int32_t value = is_open_spot(atlas, spot)
                                  ? field_value(placement->field, tile_of_spot(atlas, spot))
                                  : TAC_UNREACHABLE;
        *potential_at(atlas, spot, potential) = value == TAC_UNREACHABLE ? ATLAS_FAR
                                                : is_source              ? value
                                                                         : AT_GOAL - value;
        reached += value != TAC_UNREACHABLE;
    }
    return reached;
}

/* Of the spots that lead to the first few goals, the one furthest from its nearest. */
static uint32_t furthest_spot(const tac_atlas *atlas, int32_t goals) {
    uint32_t furthest = 0;
    int32_t least = ATLAS_FAR;
    for (uint32_t spot = 0; spot < spot_count(atlas); spot++) {
        int32_t nearest = 0;
        for (int32_t i = 0; i < goals && nearest < least; i++)
            nearest = max32(nearest, *potential_at(atlas, spot, i));
        if (nearest >= least) continue;
        least = nearest;
        furthest = spot;
    }
    return furthest;
}

/* Leaves in the first potential that of some spot in a large region. */
static tac_status find_large_region(const struct placement *placement) {
    const tac_atlas *atlas = placement->atlas;
    int64_t open = 0;
    for (uint32_t spot = 0; spot < spot_count(atlas); spot++) open += is_open_spot(atlas, spot);
    uint32_t best = 0;
    int32_t most = 0;
    for (int64_t i = 0; open && i < LANDMARK_TRIES; i++) {
        /* Evenly among the open spots, from the middle one on. */
        const int64_t share = (i + LANDMARK_TRIES / 2) % LANDMARK_TRIES;
        uint32_t spot = 0;
        for (int64_t left = open * (2 * share + 1) / LANDMARK_TRIES / 2;
             !is_open_spot(atlas, spot) || left--;)
            spot++;
        const int32_t reached = take_potential(placement, spot, 0);
        TRY(reached);
        if (reached > open / 2) return TAC_OK;
        if (reached > most) best = spot;
        most = max32(most, reached);
    }
    return take_potential(placement, best, 0);
}

static tac_status place_in_turn(const struct placement *placement) {
    TRY(find_large_region(placement));
    for (int32_t i = 0; i < LANDMARKS; i++) {
        const uint32_t landmark = furthest_spot(placement->atlas, max32(i, 1));
        TRY(take_potential(placement, landmark, i));
        if (i < SOURCE_LANDMARKS) TRY(take_potential(placement, landmark, LANDMARKS + i));
    }
    return TAC_OK;
}

tac_status tac__place_landmarks(tac_context *context, const tac_atlas *atlas,
                                const tac_costs *costs) {
    struct placement placement = {context, atlas, costs, NULL};
    TRY(tac_field_create(&atlas->grid, &placement.field));
    const tac_status status = place_in_turn(&placement);
    tac_field_destroy(placement.field);
    return status;
}
