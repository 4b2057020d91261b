/* Reading a ranking's query, and choosing its method. */
#include "bot/rank.h"
#include "field/field.h"
#include "sight/cover.h"

static tac_status read_field_terms(const tac_rank_query *query, const tac_grid *grid,
                                   struct ranking *ranking) {
    uint32_t stride = query->field_stride;
    REQUIRE(query->field_count <= TAC_MAX_FIELD_TERMS, TAC_ERR_LIMIT);
    TRY(check_stride(query->fields, query->field_count, &stride));
    ranking->field_count = 0;
    for (uint32_t i = 0; i < query->field_count; i++) {
        tac_field_term term;
        TRY(READ_FLAGGED(tac_field_term, fallback, element_at(query->fields, stride, i), &term,
                         TAC_TERM_FALLS_BACK));
        REQUIRE_ON(grid, term.field);
        REQUIRE(term.flags || !term.fallback, TAC_ERR_ARGUMENT);
        if (term.weight)
            ranking->fields[ranking->field_count++] = (struct field_term){
                term.field, term.weight, term.flags ? term.fallback : TAC_UNREACHABLE};
    }
    return TAC_OK;
}

static tac_status read_terms(const tac_rank_query *query, const tac_grid *grid,
                             struct ranking *ranking) {
    if (query->threats || query->threat_weight || query->threat_weights) {
        const tac_set *zone = query->threats ? &query->threats->zone : NULL;
        REQUIRE_ON(grid, zone);
        REQUIRE(query->threat_weights || !query->threat_weight_count, TAC_ERR_NULL);
        REQUIRE(!query->threat_weights ||
                    query->threat_weight_count == live_threats(query->threats),
                TAC_ERR_COUNT_MISMATCH);
    }
    if (query->cover || query->cover_weight || query->shooters) {
        REQUIRE_ON(grid, query->cover);
        REQUIRE(query->shooters || !query->shooter_count, TAC_ERR_NULL);
    }
    if (query->cells || query->cell_weight)
        TRY(READ_LAYOUT(grid, query->cells, query->cells_size, given_strides(&query->cells_strides),
                        &ranking->layout));
    ranking->cost_weight = query->cost_weight;
    ranking->threat_weight = query->threat_weight;
    ranking->threats = query->threat_weight ? query->threats : NULL;
    ranking->threat_weights = query->threat_weights;
    ranking->cover_weight = query->cover_weight;
    ranking->cover = query->cover_weight ? query->cover : NULL;
    ranking->shooters = query->shooters;
    ranking->shooter_count = query->shooter_count;
    ranking->cell_weight = query->cell_weight;
    ranking->cells = query->cell_weight ? query->cells : NULL;
    return read_field_terms(query, grid, ranking);
}

static tac_status read_targets(const tac_rank_query *query, struct ranking *ranking) {
    const uint32_t weapons = (uint32_t)ranking->attacker.weapon_count;
    const bool by_weapon = query->value_count != query->target_count;
    REQUIRE((query->targets || !query->target_count) && (query->values || !query->value_count),
            TAC_ERR_NULL);
    REQUIRE(!by_weapon || query->value_count == (uint64_t)query->target_count * weapons,
            TAC_ERR_COUNT_MISMATCH);
    ranking->targets = query->targets;
    ranking->target_count = query->target_count;
    ranking->values = query->values;
    ranking->values_per_target = by_weapon ? weapons : 1;
    ranking->values_per_weapon = by_weapon;
    return TAC_OK;
}

static bool is_set_of(const tac_reach *reach, const tac_set *set) {
    return set == &reach->tiles || set == &reach->stops;
}

/* Strikes read these after the reach has changed. */
static bool strikes_by_own_sets(const tac_reach *reach, const struct attacker *attacker) {
    for (const struct weapon *weapon = attacker->weapons;
         weapon < attacker->weapons + attacker->weapon_count; weapon++)
        if (is_set_of(reach, weapon->from) || is_set_of(reach, obstacles_of(weapon)->opaque))
            return true;
    return is_set_of(reach, attacker->walk.starts);
}

/* Along one axis: whole patches within the window, over all the stops. */
static void fit_in_window(int32_t *first, int32_t *end, int32_t corner, int32_t side) {
    *first = max32(*first, corner);
    const int32_t length = patches_for(min32(*end, corner + side) - *first) * PATCH;
    *first = min32(*first, corner + side - length);
    *end = *first + length;
}

static int32_t rank(const struct ranking *ranking, tac_choice *choices, uint32_t most) {
    tac_context *context = ranking->context;
    const struct distance_map *map = ranking->reach->map;
    struct box box = ranking->reach->stops.box;
    if (box_is_empty(box) || !most) return 0;
    if (map->side) {
        fit_in_window(&box.x0, &box.x1, map->window_corner.x, (int32_t)map->side);
        fit_in_window(&box.y0, &box.y1, map->window_corner.y, (int32_t)map->side);
    }
    const int32_t side = max32(box_width(box), box_height(box));
    const need_bits needs =
        map->grid->needs | need_if(!map->side, NEEDS_SHORTS) |
        need_if(map->has_turns, NEEDS_TURNS) | need_if(side > PATCH, NEEDS_BOARD) |
        need_if(side > RANKED_SIDE, NEEDS_WIDE_BOARD) |
        need_if(most > FEW_CHOICES || (ranking->threats && is_indexed(ranking->threats)),
                NEEDS_CROWD);
    if (may_run(context, KERNEL_RANK_LANES, needs)) {
        const int32_t count = ON_TIER(context->tier, rank_in_lanes)(ranking, box, choices, most);
        if (count > 0) note_kernel(context, KERNEL_RANK_LANES, needs, 0);
        if (count) return count;
    }
    return tac__rank_by_lists(ranking, choices, most);
}

int32_t tac_rank_choices(tac_context *context, tac_reach *reach, const tac_rank_query *query,
                         tac_choice *choices, uint32_t most) {
    REQUIRE(context && reach && (choices || !most), TAC_ERR_NULL);
    const tac_grid *grid = &reach->tiles.grid;
    tac_rank_query copy;
    EXTEND_SIZED(tac_rank_query, field_stride, query, &copy);
    REQUIRE(!query->flags, TAC_ERR_UNKNOWN_OPTION);
    struct ranking ranking;
    ranking.context = context;
    ranking.reach = reach;
    TRY(tac__read_attacker(context, query->piece, grid, &ranking.attacker));
    TRY(read_targets(query, &ranking));
    TRY(read_terms(query, grid, &ranking));
    REQUIRE(!strikes_by_own_sets(reach, &ranking.attacker), TAC_ERR_ARGUMENT);
    TRY(tac_reach_compute(context, reach, query->piece));
    return rank(&ranking, choices, most);
}
