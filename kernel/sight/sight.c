/* Sight: single lines, and whole visible sets by shared lines or by tracing. */
#include "sight/sight.h"
#include "base/sized.h"
#include "grid/line.h"

static tac_status check_sight_rules(const tac_sight_rule *rules, uint32_t count) {
    REQUIRE(count, TAC_ERR_ARGUMENT);
    REQUIRE(count <= TAC_MAX_KINDS, TAC_ERR_LIMIT);
    for (uint32_t kind = 0; kind < count; kind++) {
        REQUIRE(rules[kind].effect <= TAC_SIGHT_ENDS, TAC_ERR_UNKNOWN_OPTION);
        REQUIRE(rules[kind].effect == TAC_SIGHT_SUBTRACTS || !rules[kind].amount, TAC_ERR_ARGUMENT);
    }
    return TAC_OK;
}

tac_status tac_sight_create(const tac_grid *grid, const tac_sight_rule *rules, uint32_t count,
                            const tac_sight_options *options, tac_sight **sight) {
    REQUIRE(grid && rules && sight, TAC_ERR_NULL);
    tac_sight_options own = {0};
    if (options) TRY(READ_FLAGGED(tac_sight_options, max_distance, options, &own, 0));
    TRY(check_sight_rules(rules, count));
    tac_sight *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    made->kind_count = count;
    made->least_amount = UINT32_MAX;
    made->max_distance = own.max_distance ? own.max_distance : UINT32_MAX;
    made->losses[NO_KIND] = LOSS_ALL;
    for (uint32_t kind = 0; kind < count; kind++) {
        const tac_sight_rule rule = made->rules[kind] = rules[kind];
        made->losses[kind] = rule.effect == TAC_SIGHT_HALVES ? LOSS_HALF
                             : rule.effect == TAC_SIGHT_ENDS
                                 ? LOSS_ALL
                                 : (uint16_t)min64(rule.amount, LOSS_ALL);
        made->halves |= rule.effect == TAC_SIGHT_HALVES;
        if (rule.effect == TAC_SIGHT_SUBTRACTS && rule.amount < made->least_amount)
            made->least_amount = rule.amount;
    }
    tac__build_wedge(&made->wedge, grid);
    *sight = made;
    return TAC_OK;
}

void tac_sight_destroy(tac_sight *sight) {
    if (sight) tac__release(&sight->grid.allocator, sight, sizeof *sight);
}

static int64_t full_sight(const tac_sight *sight, const tac_terrain *terrain, tac_eye eye) {
    return (int64_t)eye.sight + sight->rules[*kind_at(terrain, eye.at)].bonus;
}

/* How far an eye can see across the clearest terrain. */
static int32_t sight_radius(const tac_sight *sight, int64_t left) {
    const int64_t amount = sight->least_amount;
    int64_t radius = left && !amount ? INT32_MAX : 0;
    if (amount) {
        /* Subtracting leaves more than halving does, until little is left. */
        radius = max64(left / amount - 2, 0);
        for (left -= radius * amount; left > 0; radius++)
            left = max64(left - amount, sight->halves ? left / 2 : 0);
    }
    return clamp32(min64(radius, sight->max_distance), 1, sight->grid.width + sight->grid.height);
}

static bool traces_through(const tac_sight *sight, const tac_terrain *terrain, tac_pos from,
                           tac_pos to, int64_t full) {
    for (int32_t halves_down = 0; halves_down < 2; halves_down++) {
        struct line line = line_start(sight->grid.topology, from, to, halves_down);
        if (line.length <= 1) return true;
        int64_t left = (uint32_t)line.length <= sight->max_distance ? full : 0;
        for (int32_t i = 1; i < line.length && left > 0; i++) {
            const uint8_t kind = *kind_at(terrain, line_next(&line));
            if (kind == NO_KIND || sight->rules[kind].effect == TAC_SIGHT_ENDS) left = 0;
            else
                left = sight->rules[kind].effect == TAC_SIGHT_HALVES
                           ? left / 2
                           : left - sight->rules[kind].amount;
        }
        if (left > 0) return true;
    }
    return false;
}

static tac_status check_sight_call(const tac_sight *sight, const tac_terrain *terrain) {
    REQUIRE(sight, TAC_ERR_NULL);
    REQUIRE_ON(&sight->grid, terrain);
    return terrain->kind_count == sight->kind_count ? TAC_OK : TAC_ERR_COUNT_MISMATCH;
}

int32_t tac_sight_sees(const tac_sight *sight, const tac_terrain *terrain, tac_eye eye,
                       tac_pos target) {
    TRY(check_sight_call(sight, terrain));
    return on_grid(&sight->grid, eye.at) && on_grid(&sight->grid, target) &&
           traces_through(sight, terrain, eye.at, target, full_sight(sight, terrain, eye));
}

static void see_by_tracing(const tac_sight *sight, const tac_terrain *terrain, tac_pos eye,
                           int64_t full, struct box box, tac_set *visible) {
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++)
        for (at.x = box.x0; at.x < box.x1; at.x++)
            if (!bitmap_get(visible->bits, at) && traces_through(sight, terrain, eye, at, full))
                bitmap_put(visible->bits, at);
}

static uint16_t *carve_lines(struct carver *carver, int32_t count) {
    return carve(carver, (size_t)count, PATCH * sizeof(uint16_t));
}

static void see_by_shared_lines(const tac_context *context, const tac_sight *sight,
                                const tac_terrain *terrain, tac_pos eye, uint32_t full,
                                int32_t radius, tac_set *visible) {
    const struct wedge *wedge = &sight->wedge;
    const int32_t form = is_shifted(sight->grid.topology, eye),
                  targets = wedge->tiles_within[radius];
    uint16_t seen[WEDGE_TILES + 4];
    struct carver carver = {context->scratch[SCRATCH_KERNEL].data, 0};
    uint16_t *tile_losses = carve_lines(&carver, wedge->tiles_within[radius - 1]);
    uint16_t *left_at_nodes = carve_lines(&carver, wedge->nodes_within[radius]);
    ON_TIER(context->tier, look_around)
    (&(struct look){.eye = kind_at(terrain, eye),
                    .losses = sight->losses,
                    .offsets = wedge->offsets[form],
                    .nodes = wedge->nodes,
                    .targets = wedge->targets,
                    .lanes = wedge->lanes,
                    .tile_count = wedge->tiles_within[radius - 1],
                    .node_count = wedge->nodes_within[radius],
                    .target_count = targets,
                    .sight = full,
                    .tile_losses = tile_losses,
                    .left = left_at_nodes,
                    .seen = seen});
    UNPOISON(carver.memory, carver.used);
    store_word(seen + targets, 0);

    /* Rows of 64 bits around the eye take each tile without a check, and the grid's edge after. */
    uint64_t rows[2 * SHARED_RADIUS + 1], *middle = rows + radius;
    memset(rows, 0, (size_t)(2 * radius + 1) * sizeof *rows);
    *middle = (uint64_t)1 << radius;
    for (ptrdiff_t target = 0; target < targets; target += 4) {
        const struct wedge_offset *places = wedge->places[form] + target * PATCH;
        for (uint64_t lanes = load_word(seen + target); lanes; lanes &= lanes - 1) {
            const struct wedge_offset place = places[lowest_bit(lanes)];
            middle[place.dy] |= (uint64_t)1 << (radius + place.dx);
        }
    }
    const struct box box = box_clip(box_grow(tile_box(eye), radius, radius), &sight->grid);
    for (int32_t x = box.x0 & ~15; x < box.x1; x += PATCH) {
        const int32_t by = x - (eye.x - radius), left = max32(-by, 0), right = max32(by, 0);
        const uint16_t columns = columns_between(x, box.x0, box.x1);
        uint16_t *strip = bitmap_row(visible->bits, x, 0);
        for (int32_t y = box.y0; y < box.y1; y++)
            strip[y] |= (uint16_t)(middle[y - eye.y] >> right << left) & columns;
    }
}

tac_status tac_sight_visible(tac_context *context, const tac_sight *sight,
                             const tac_terrain *terrain, const tac_eye *eyes, uint32_t count,
                             tac_set *visible) {
    REQUIRE(context && (eyes || !count), TAC_ERR_NULL);
    TRY(check_sight_call(sight, terrain));
    REQUIRE_ON(&sight->grid, visible);
    struct carver most = {NULL, 0};
    carve_lines(&most, WEDGE_TILES);
    carve_lines(&most, WEDGE_NODES);
    TRY(reserve_scratch(context, SCRATCH_KERNEL, most.used));
    set_clear(visible);
    for (uint32_t i = 0; i < count; i++) {
        if (!on_grid(&sight->grid, eyes[i].at)) continue;
        const int64_t full = full_sight(sight, terrain, eyes[i]);
        const int32_t radius = sight_radius(sight, full);
        const struct box box =
            box_clip(box_grow(tile_box(eyes[i].at), radius, radius), &sight->grid);
        const bool shared =
            radius <= SHARED_RADIUS && full <= LOSS_ALL && !(context->forced & TAC_METHOD_TRACING);
        /* An eye with no sight still sees its neighbours, as one with a sight of 1 does at
         * radius 1. */
        if (shared)
            see_by_shared_lines(context, sight, terrain, eyes[i].at, (uint32_t)max64(full, 1),
                                radius, visible);
        else see_by_tracing(sight, terrain, eyes[i].at, full, box, visible);
        visible->box = box_join(visible->box, box);
        context->used |= shared ? TAC_METHOD_SHARED_LINES : TAC_METHOD_TRACING;
    }
    return TAC_OK;
}
