#include "queries.h"
#include "write.h"

#include <string.h>

/* Up to this many choices, room for them all is cheaper than counting the stops. */
enum { FEW_CHOICES = 4096 };

void give_cells_of_path(struct call *call, const tac_path *path, int32_t status) {
    struct list tiles = {0};
    if (status != TAC_ERR_NO_PATH) {
        must(call, status);
        tiles = borrow_list(call, (uint32_t)tac_path_count(path), sizeof(tac_pos));
        must(call, tac_path_list(path, OUT(tiles)));
    }
    write_cells(call, call->result, tiles);
}

void give_route(struct call *call, tac_route_query *query) {
    const bool has_own_rules = query->costs || query->blocked || query->gait || query->width;
    require(
        call, !query->piece || !has_own_rules,
        "in turns the piece gives costs, blocked, footprint and gait, so leave the route's unset");
    require(call, query->piece ? query->piece->costs : query->costs, "costs is not set");
    tac_path *path = give_path(call);
    struct instance *made = object_instance(object_of(call->result));
    query->shortfall = &made->outcome.shortfall;
    made->outcome.cost = tac_route_find(context(call), query, path);
    made->outcome.known = true;
    finish_path(call, made->outcome.cost);
}

tac_status path_changed(struct call *call, tac_status status) {
    if (status == TAC_OK) call->self->outcome.known = false;
    return status;
}

void require_outcome(struct call *call) {
    require(call, call->self->outcome.known,
            "only a path as a TacRoute found it knows this; get_cost_on serves any other");
}

int32_t cost_or_unreachable(struct call *call, int32_t cost) {
    return cost == TAC_ERR_NO_PATH ? TAC_UNREACHABLE : must(call, cost);
}

struct list eyes_of(struct call *call, struct list tiles, struct list sights) {
    require(call, sights.count == 1 || sights.count == tiles.count,
            "sights needs one entry, or one for each eye");
    const struct list eyes = borrow_list(call, tiles.count, sizeof(tac_eye));
    for (uint32_t i = 0; i < tiles.count; i++)
        ((tac_eye *)eyes.items)[i] = (tac_eye){
            ((tac_pos *)tiles.items)[i], ((uint32_t *)sights.items)[sights.count == 1 ? 0 : i]};
    return eyes;
}

struct list line_of(struct call *call, const tac_trace *trace) {
    const tac_topology topology = frame_of(call)->topology;
    struct list tiles = first_room(call, sizeof(tac_pos));
    while (needs_room(call, &tiles, sizeof(tac_pos),
                      tac_line(topology, trace->from, trace->to, trace->halves, OUT(tiles))))
        continue;
    return tiles;
}

int32_t trace_in_region(struct call *call, const tac_obstacles *obstacles, tac_pos from, tac_pos to,
                        tac_trace *trace) {
    const struct frame *frame = frame_of(call);
    const int32_t clear = must(call, tac_obstacles_trace(obstacles, from, to, trace));
    if (!frame->inside || (frame_holds(frame, from) && frame_holds(frame, to))) return clear;
    const struct list line = line_of(call, trace);
    const tac_pos *tiles = line.items;
    for (uint32_t i = 0; i < line.count; i++) {
        if (!frame_holds(frame, tiles[i])) {
            trace->cause = TAC_TRACE_OUTSIDE;
            trace->before = tiles[i ? i - 1 : 0];
            trace->at = tiles[i];
        }
        if (tiles[i].x == trace->at.x && tiles[i].y == trace->at.y) break;
    }
    return trace->cause == TAC_TRACE_CLEAR;
}

int32_t *starting_from(struct list map, struct list onto) {
    return onto.count ? memcpy(map.items, onto.items, map.size) : map.items;
}

static variant *inputs_of(struct instance *threats) {
    if (variant_type(&threats->inputs) == TYPE_NIL)
        variant_convert(&threats->inputs, TYPE_DICTIONARY, NULL);
    return &threats->inputs;
}

int32_t keep_inputs(struct call *call, const tac_piece *pieces, uint32_t count, int32_t status) {
    if (status < 0) return status;
    variant *objects = temporary(call), *id = temporary(call);
    int64_t total = 0;
    for (const struct input *input = call->inputs; input; input = input->next) total++;
    variant_convert(objects, TYPE_ARRAY, NULL);
    if (!array_resize(objects, total)) return TAC_ERR_NO_MEMORY;
    for (const struct input *input = call->inputs; input; input = input->next)
        write_object(array_item(objects, --total), input->instance);
    for (uint32_t i = 0; i < count; i++) {
        write_int(id, pieces[i].id);
        variant_copy(dictionary_entry(inputs_of(call->self), id), objects);
    }
    return status;
}

tac_status drop_inputs(struct call *call, uint32_t id, tac_status status) {
    variant *key = temporary(call);
    write_int(key, id);
    if (status == TAC_OK) variant_call(NULL, inputs_of(call->self), "erase", key);
    return status;
}

tac_status copy_inputs(struct call *call, tac_status status) {
    variant *other = &call->inputs->instance->inputs;
    if (status != TAC_OK) return status;
    if (variant_type(other) == TYPE_NIL) variant_clear(&call->self->inputs);
    else variant_call(&call->self->inputs, other, "duplicate", NULL);
    return status;
}

struct list room_for_choices(struct call *call, tac_reach *reach, const tac_rank_query *query,
                             uint32_t most) {
    if (most > FEW_CHOICES) {
        must(call, tac_reach_compute(context(call), reach, query->piece));
        const uint64_t strikes = (uint64_t)query->target_count * (query->piece->weapon_count + 1);
        const uint64_t all = (uint64_t)tac_set_count(tac_reach_stops(reach)) * (strikes + 1);
        if (all < most) most = (uint32_t)all;
    }
    return borrow_list(call, most, sizeof(tac_choice));
}
