/* The part of the API that the skirmish uses, on the reference kernels and for its board only. */
#include "naive_api.h"

#include "examples/skirmish/skirmish.h"
#include "reference/reference.h"

#include <string.h>

static const ref_grid board = {BOARD_WIDTH, BOARD_HEIGHT, .topology = TAC_SQUARE4};

/* Bytes to look tiles up in, and a list so that nothing scans the board. */
struct tac_set {
    uint8_t bytes[(BOARD_WIDTH + 2) * (BOARD_HEIGHT + 2)];
    tac_pos tiles[BOARD_TILES];
    int count;
};

struct tac_costs {
    ref_map map;
};

struct tac_shape {
    tac_range range;
    ref_shape shape;
};

struct tac_reach {
    ref_search search;
    tac_set stops;
};

struct tac_threats {
    ref_search search;
    ref_window areas[SIDE_SIZE];
    uint8_t tiles[SIDE_SIZE][BOARD_TILES];
    uint32_t ids[SIDE_SIZE];
    int count;
};

struct tac_field {
    ref_search search;
    const tac_costs *costs;
    bool current;
};

struct tac_goals {
    tac_set tiles;
    tac_field fields[MOVEMENTS];
    int kinds;
};

tac_status tac_set_create(const tac_grid *grid, tac_set **set) {
    return (void)grid, *set = ref_allocate(1, sizeof **set), TAC_OK;
}
void tac_set_destroy(tac_set *set) { free(set); }

tac_status tac_set_clear(tac_set *set) {
    while (set->count) set->bytes[ref_index(board, set->tiles[--set->count])] = 0;
    return TAC_OK;
}

tac_status tac_set_add_all(tac_set *set, const tac_pos *tiles, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        set->bytes[ref_index(board, set->tiles[set->count++] = tiles[i])] = 1;
    return TAC_OK;
}

tac_status tac_set_list(const tac_set *set, tac_pos *tiles, uint32_t capacity, uint32_t *count) {
    int first = INT32_MAX;
    for (int i = 0; i < set->count; i++)
        if (ref_index(board, set->tiles[i]) < first) first = ref_index(board, set->tiles[i]);
    *count = 0;
    for (int index = first; (int)*count < set->count && *count < capacity; index++)
        if (set->bytes[index]) tiles[(*count)++] = ref_tile(board, index);
    return TAC_OK;
}

tac_status tac_costs_create_by_kind(tac_terrain *terrain, const uint8_t *table, uint32_t count,
                                    const tac_costs_options *options, tac_costs **costs) {
    (void)count, (void)options;
    *costs = ref_allocate(1, sizeof **costs);
    (*costs)->map = ref_map_create(board);
    REF_EACH_TILE(board, at)
        (*costs)->map.cells[ref_index(board, at)] = table[tac_terrain_get(terrain, at)];
    return TAC_OK;
}

void tac_costs_destroy(tac_costs *costs) { free(costs->map.cells), free(costs); }

tac_status tac_shape_create(const tac_grid *grid, const tac_range *ranges, uint32_t count,
                            uint32_t flags, tac_shape **shape) {
    (void)grid, (void)count, (void)flags;
    *shape = ref_allocate(1, sizeof **shape);
    **shape = (tac_shape){*ranges, {.metric = TAC_SQUARE4, .ranges = &(*shape)->range, .count = 1}};
    return TAC_OK;
}

void tac_shape_destroy(tac_shape *shape) { free(shape); }

static uint32_t steps_between(tac_pos a, tac_pos b) {
    return (uint32_t)(abs(a.x - b.x) + abs(a.y - b.y));
}

static int find_stops(ref_search *search, const tac_piece *piece, tac_pos *stops) {
    const ref_walk walk = {.map = &piece->costs->map,
                           .seeds = &(ref_seed){piece->at, 0},
                           .seed_count = 1,
                           .limit = piece->budget,
                           .is_piece = true,
                           .blocked = piece->blocked->bytes,
                           .no_stop = piece->no_stop->bytes};
    ref_dijkstra(search, &walk);
    return ref_stops(search, &walk, stops);
}

tac_status tac_reach_create(const tac_grid *grid, tac_reach **reach) {
    (void)grid;
    *reach = ref_allocate(1, sizeof **reach);
    (*reach)->search = ref_search_create(board);
    return TAC_OK;
}

void tac_reach_destroy(tac_reach *reach) { ref_search_destroy(&reach->search), free(reach); }
const tac_set *tac_reach_stops(const tac_reach *reach) { return &reach->stops; }

tac_status tac_reach_compute(tac_context *context, tac_reach *reach, const tac_piece *piece) {
    (void)context;
    tac_pos stops[BOARD_TILES];
    tac_set_clear(&reach->stops);
    return tac_set_add_all(&reach->stops, stops,
                           (uint32_t)find_stops(&reach->search, piece, stops));
}

tac_status tac_reach_strikes(tac_context *context, const tac_reach *reach, const tac_piece *piece,
                             const tac_pos *targets, uint32_t target_count, tac_strike *strikes,
                             uint32_t capacity, uint32_t *count) {
    (void)context, (void)capacity;
    tac_pos stops[BOARD_TILES];
    uint32_t stop_count;
    tac_set_list(&reach->stops, stops, BOARD_TILES, &stop_count);
    *count = 0;
    for (uint32_t target = 0; target < target_count; target++) {
        for (const tac_pos *stop = stops; stop < stops + stop_count; stop++) {
            const uint32_t distance = steps_between(*stop, targets[target]);
            if (distance < piece->shape->range.min || distance > piece->shape->range.max) continue;
            const int32_t cost = reach->search.value[ref_index(board, *stop)];
            strikes[(*count)++] = (tac_strike){*stop, cost, target, TAC_NO_INDEX};
        }
    }
    return TAC_OK;
}

tac_status tac_threats_create(const tac_grid *grid, tac_threats **threats) {
    (void)grid;
    *threats = ref_allocate(1, sizeof **threats);
    (*threats)->search = ref_search_create(board);
    for (int i = 0; i < SIDE_SIZE; i++) (*threats)->areas[i].tiles = (*threats)->tiles[i];
    return TAC_OK;
}

void tac_threats_destroy(tac_threats *threats) {
    ref_search_destroy(&threats->search), free(threats);
}
tac_status tac_threats_clear(tac_threats *threats) { return threats->count = 0; }

static void find_area(tac_threats *threats, uint32_t index, const tac_piece *piece) {
    tac_pos stops[BOARD_TILES];
    ref_window *area = &threats->areas[index];
    threats->ids[index] = piece->id;
    ref_window_around(area, board, piece->at, (int)(piece->budget + piece->shape->range.max));
    ref_area(board, &piece->shape->shape, stops, find_stops(&threats->search, piece, stops), NULL,
             area);
}

tac_status tac_threats_add_all(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                               uint32_t count, uint32_t stride) {
    (void)context, (void)stride;
    for (uint32_t i = 0; i < count; i++) find_area(threats, (uint32_t)threats->count++, &pieces[i]);
    return TAC_OK;
}

/* The skirmish gives all of a side's pieces, in the order of their threats. */
int32_t tac_threats_update(tac_context *context, tac_threats *threats, const tac_piece *pieces,
                           uint32_t count, uint32_t stride, const tac_pos *changed,
                           uint32_t changed_count) {
    (void)context, (void)stride;
    int32_t replaced = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool is_near = false;
        for (uint32_t k = 0; k < changed_count; k++)
            is_near |= steps_between(pieces[i].at, changed[k]) <= pieces[i].budget;
        if (is_near) find_area(threats, i, &pieces[i]);
        replaced += is_near;
    }
    return replaced;
}

tac_status tac_threats_reaches_all(const tac_threats *threats, const tac_pos *tiles,
                                   uint32_t tile_count, uint32_t *ends, uint32_t *ids,
                                   uint32_t capacity, uint32_t *count) {
    (void)capacity;
    *count = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        for (int i = 0; i < threats->count; i++)
            if (ref_window_has(&threats->areas[i], tiles[tile])) ids[(*count)++] = threats->ids[i];
        ends[tile] = *count;
    }
    return TAC_OK;
}

tac_status tac_threats_weigh_all(const tac_threats *threats, const tac_pos *tiles, uint32_t count,
                                 const int32_t *weights, uint32_t weight_count, int64_t *sums) {
    for (uint32_t tile = 0; tile < count; tile++) {
        sums[tile] = 0;
        for (uint32_t i = 0; i < weight_count; i++)
            if (ref_window_has(&threats->areas[i], tiles[tile])) sums[tile] += weights[i];
    }
    return TAC_OK;
}

tac_status tac_goals_create(const tac_grid *grid, tac_goals **goals) {
    return (void)grid, *goals = ref_allocate(1, sizeof **goals), TAC_OK;
}

int32_t tac_goals_add_kind(tac_goals *goals, const tac_costs *costs) {
    goals->fields[goals->kinds] = (tac_field){ref_search_create(board), costs, false};
    return goals->kinds++;
}

void tac_goals_destroy(tac_goals *goals) {
    for (int i = 0; i < MOVEMENTS; i++) ref_search_destroy(&goals->fields[i].search);
    free(goals);
}

tac_status tac_goals_assign(tac_goals *goals, const tac_set *tiles) {
    if (memcmp(goals->tiles.bytes, tiles->bytes, sizeof tiles->bytes) == 0) return TAC_OK;
    goals->tiles = *tiles;
    for (int i = 0; i < MOVEMENTS; i++) goals->fields[i].current = false;
    return TAC_OK;
}

tac_status tac_goals_field(tac_context *context, tac_goals *goals, uint32_t kind,
                           const tac_field **field) {
    (void)context;
    tac_field *kept = &goals->fields[kind];
    *field = kept;
    if (kept->current) return TAC_OK;
    ref_seed seeds[SIDE_SIZE];
    for (int i = 0; i < goals->tiles.count; i++) seeds[i] = (ref_seed){goals->tiles.tiles[i], 0};
    ref_dijkstra(&kept->search, &(ref_walk){.map = &kept->costs->map,
                                            .seeds = seeds,
                                            .seed_count = goals->tiles.count,
                                            .limit = INT64_MAX,
                                            .toward = true,
                                            .goals = goals->tiles.bytes});
    kept->current = true;
    return TAC_OK;
}

int32_t tac_goals_distance(tac_context *context, tac_goals *goals, uint32_t kind, tac_pos from) {
    const tac_field *field;
    tac_goals_field(context, goals, kind, &field);
    return field->search.value[ref_index(board, from)];
}

/* The skirmish asks for one choice, by threats and one field. */
int32_t tac_rank_choices(tac_context *context, tac_reach *reach, const tac_rank_query *query,
                         tac_choice *choices, uint32_t most) {
    tac_pos stops[BOARD_TILES];
    uint32_t count;
    tac_reach_compute(context, reach, query->piece);
    tac_set_list(&reach->stops, stops, BOARD_TILES, &count);
    const tac_range range = query->piece->shape->range;
    *choices = (tac_choice){.score = INT64_MIN};
    for (const tac_pos *stop = stops; stop < stops + count; stop++) {
        int64_t danger;
        tac_threats_weigh_all(query->threats, stop, 1, query->threat_weights,
                              query->threat_weight_count, &danger);
        const int32_t to_go = query->fields->field->search.value[ref_index(board, *stop)];
        const int64_t score = query->threat_weight * danger +
                              (int64_t)query->fields->weight *
                                  (to_go == TAC_UNREACHABLE ? query->fields->fallback : to_go);
        if (score > choices->score) *choices = (tac_choice){score, *stop, .target = TAC_NO_INDEX};
        for (uint32_t i = 0; i < query->target_count; i++) {
            const uint32_t distance = steps_between(*stop, query->targets[i]);
            if (distance >= range.min && distance <= range.max &&
                score + query->values[i] > choices->score)
                *choices = (tac_choice){score + query->values[i], *stop, .target = i};
        }
    }
    return (int32_t)most;
}

static const tac_order_piece *piece_of(const tac_order_query *query, uint32_t id) {
    return &query->pieces[id % SIDE_SIZE];
}
static int32_t position(void *query, uint32_t id, tac_pos *at) {
    return *at = piece_of(query, id)->at, 1;
}
static int32_t distance(void *query, uint32_t id, tac_pos from) {
    return piece_of(query, id)->distance->search.value[ref_index(board, from)];
}

static int32_t safe(void *query, tac_pos at) {
    const tac_threats *threats = ((tac_order_query *)query)->threats;
    return ref_safe(threats->areas, threats->count, at);
}

tac_status tac_order_commands(tac_context *context, const tac_order_query *query, uint32_t *indices,
                              uint32_t capacity, uint32_t *count) {
    (void)context, (void)capacity;
    tac_order_query own = *query;
    const tac_order_hooks hooks = {
        .user = &own, .position = position, .distance = distance, .safe = safe};
    *count = (uint32_t)ref_order(query->commands, (int)query->command_count, &hooks,
                                 (int)query->pick, query->cap, false, indices);
    return TAC_OK;
}
