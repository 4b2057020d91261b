#include "maps.h"
#include "layer.h"
#include "read.h"
#include "write.h"

#include <string.h>

tac_pos nearest_copy(struct call *call, tac_pos from, tac_pos to) {
    must(call, tac_grid_nearest_copy(frame_of(call)->grid, from, to, &to));
    return to;
}

tac_status list_neighbours(struct call *call, tac_pos at, tac_pos *tiles, uint32_t capacity,
                           uint32_t *count) {
    const struct frame *frame = frame_of(call);
    uint32_t around;
    must(call, tac_neighbours(frame->topology, at, tiles, capacity, &around));
    *count = 0;
    for (uint32_t i = 0; i < around; i++)
        if (frame_holds(frame, tiles[i])) tiles[(*count)++] = tiles[i];
    return TAC_OK;
}

tac_pos offset_between(struct call *call, tac_pos from, tac_pos to) {
    const tac_topology topology = frame_of(call)->topology;
    if (topology <= TAC_SQUARE8) return (tac_pos){to.x - from.x, to.y - from.y};
    tac_axial start, end;
    must(call, tac_hex_to_axial(topology, from, &start));
    must(call, tac_hex_to_axial(topology, to, &end));
    return (tac_pos){end.q - start.q, end.r - start.r};
}

tac_status create_shape_of_places(struct call *call, tac_pos origin, struct list places,
                                  uint32_t flags, tac_shape **shape) {
    tac_pos *offsets = places.items;
    for (uint32_t i = 0; i < places.count; i++)
        offsets[i] = offset_between(call, origin, offsets[i]);
    return tac_shape_create_by_offsets(frame_of(call)->grid, LIST(places), flags, shape);
}

tac_status create_shape_of_ranges(struct call *call, struct list pairs, uint32_t flags,
                                  tac_shape **shape) {
    const struct list ranges = borrow_list(call, pairs.count, sizeof(tac_range));
    for (uint32_t i = 0; i < pairs.count; i++) {
        const tac_pos pair = ((tac_pos *)pairs.items)[i];
        if (pair.x < 0 || pair.x > pair.y)
            refuse(call, "a range needs 0 <= min <= max, not (%d, %d)", pair.x, pair.y);
        ((tac_range *)ranges.items)[i] = (tac_range){(uint32_t)pair.x, (uint32_t)pair.y};
    }
    return tac_shape_create(frame_of(call)->grid, LIST(ranges), flags, shape);
}

uint32_t kind_in(struct call *call, const struct instance *terrain, uint32_t kind) {
    if (kind == NO_KIND) return terrain->kind_count;
    if (kind >= terrain->kind_count)
        refuse(call, "there is no kind %u among the terrain's %u", kind, terrain->kind_count);
    return kind;
}

int32_t kind_out(const struct instance *terrain, int32_t kind) {
    return kind == TAC_ERR_OUTSIDE || kind == (int32_t)terrain->kind_count ? NO_KIND : kind;
}

tac_status import_kinds(struct call *call, const struct instance *terrain, struct list map) {
    const struct list kinds = borrow_map(call, 1, 0);
    for (uint32_t i = 0; i < map.count; i++)
        ((uint8_t *)kinds.items)[i] = (uint8_t)kind_in(call, terrain, ((uint8_t *)map.items)[i]);
    return tac_terrain_import(terrain->handle, MAP(kinds));
}

tac_status export_kinds(const struct instance *terrain, struct list map) {
    const tac_status status = tac_terrain_export(terrain->handle, MAP(map));
    uint8_t *kinds = map.items;
    for (uint32_t i = 0; i < map.count; i++) kinds[i] = (uint8_t)kind_out(terrain, kinds[i]);
    return status;
}

static struct list even_map(struct call *call, uint8_t value, uint8_t padding) {
    const struct frame *frame = frame_of(call);
    const struct list map = borrow_map(call, 1, padding);
    for (int32_t i = 0; i < frame->region.width * frame->region.height; i++)
        ((uint8_t *)map.items)[tile_index(frame, i)] = value;
    return map;
}

void give_terrain(struct call *call, uint32_t kind_count, struct list map) {
    tac_terrain *terrain = NULL;
    const tac_status status = tac_terrain_create(frame_of(call)->grid, kind_count + 1, &terrain);
    struct instance *instance = give(call, terrain, status);
    instance->kind_count = kind_count;
    if (!map.count && frame_of(call)->inside) map = even_map(call, 0, NO_KIND);
    if (map.count) must(call, import_kinds(call, instance, map));
}

tac_status create_sight(struct call *call, struct list amounts, struct list bonuses,
                        uint32_t max_distance, tac_sight **sight) {
    require(call, amounts.count > 0, "amounts needs an entry for each kind");
    require(call, !bonuses.count || bonuses.count == amounts.count,
            "bonuses needs an entry for each amount");
    tac_sight_rule *rules = borrow(call, (amounts.count + 1) * sizeof *rules);
    for (uint32_t i = 0; i < amounts.count; i++) {
        const int32_t amount = ((int32_t *)amounts.items)[i];
        if (amount >= 0) rules[i].amount = (uint32_t)amount;
        else rules[i].effect = amount == SIGHT_HALVES ? TAC_SIGHT_HALVES : TAC_SIGHT_ENDS;
        if (bonuses.count) rules[i].bonus = ((uint32_t *)bonuses.items)[i];
    }
    rules[amounts.count].effect = TAC_SIGHT_ENDS;
    const tac_sight_options options = {sizeof options, .max_distance = max_distance};
    return tac_sight_create(frame_of(call)->grid, rules, amounts.count + 1, &options, sight);
}

const tac_costs_options *costs_options(struct call *call, uint32_t straight, uint32_t diagonal,
                                       uint32_t corners) {
    require(call,
            frame_of(call)->topology == TAC_SQUARE8 || (straight == 1 && diagonal == 1 && !corners),
            "straight, diagonal and corners need a grid with diagonals");
    tac_costs_options *options = borrow(call, sizeof *options);
    *options = (tac_costs_options){sizeof *options, 0, straight, diagonal, corners};
    return options;
}

void give_costs(struct call *call, const tac_costs_options *options, struct list map) {
    tac_costs *costs = NULL;
    const tac_status status = tac_costs_create(frame_of(call)->grid, options, &costs);
    give(call, costs, status);
    if (!map.count && frame_of(call)->inside) map = even_map(call, 1, TAC_BLOCKED);
    if (map.count) must(call, tac_costs_import(costs, MAP(map)));
}

tac_status editable(struct call *call, tac_status status) {
    require(call, status != TAC_ERR_UNSUPPORTED,
            "this map follows terrain, or is a copy of one by pair: edit the terrain");
    return status;
}

/* Adds a blocked column, and blocked rows up to `new_rows`. */
static struct list widen(struct call *call, struct list table, uint32_t rows, uint32_t new_rows) {
    const size_t columns = table.count / rows;
    const struct list wide = borrow_list(call, new_rows * ((uint32_t)columns + 1), 1);
    memset(wide.items, TAC_BLOCKED, wide.size);
    for (uint32_t row = 0; row < rows; row++)
        memcpy((char *)wide.items + row * (columns + 1), (char *)table.items + row * columns,
               columns);
    return wide;
}

struct list table_by_kind(struct call *call, struct list table) {
    require(call, table.count > 0, "table needs an entry for each kind");
    return widen(call, table, 1, 1);
}

struct list table_by_pair(struct call *call, struct list table) {
    uint32_t kinds = 1;
    while (kinds < TAC_MAX_KINDS && kinds * kinds < table.count) kinds++;
    require(call, kinds * kinds == table.count, "table needs an entry for each pair of kinds");
    return widen(call, table, kinds, kinds + 1);
}

uint32_t edge_rule(struct call *call, uint32_t edge, uint32_t amount, bool both_ways, bool drains) {
    const bool has_amount = edge == TAC_EDGE_ADD || edge == TAC_EDGE_SET;
    require(call, has_amount || edge == TAC_EDGE_NONE || edge == TAC_EDGE_CLOSED,
            "edge needs one of the EDGE constants alone");
    require(call, has_amount || (!amount && !drains),
            "amount and drains need EDGE_ADD or EDGE_SET");
    return edge | amount | (both_ways ? TAC_EDGE_BOTH_WAYS : 0u) | (drains ? TAC_EDGE_DRAINS : 0u);
}

tac_direction inner_border(struct call *call, tac_pos at, tac_direction side) {
    const struct frame *frame = frame_of(call);
    must(call, tac_step(frame->topology, at, side, &at));
    require(call, frame_holds(frame, at), "the cell in that direction is outside the grid");
    return side;
}
