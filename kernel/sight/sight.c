/* Sight: single lines, and whole visible sets by the method that suits the terrain. */
#include "sight/sight.h"
#include "base/sized.h"
#include "grid/line.h"
#include "sight/unrolled_terrain.h"

static tac_status check_sight_rules(const tac_sight_rule *rules, uint32_t count) {
    REQUIRE(count, TAC_ERR_ARGUMENT);
    REQUIRE(count <= TAC_MAX_KINDS, TAC_ERR_LIMIT);
    for (uint32_t kind = 0; kind < count; kind++) {
        REQUIRE(rules[kind].effect <= TAC_SIGHT_ENDS, TAC_ERR_UNKNOWN_OPTION);
        REQUIRE(rules[kind].effect == TAC_SIGHT_SUBTRACTS || !rules[kind].amount, TAC_ERR_ARGUMENT);
    }
    return TAC_OK;
}

/* Lists the shorter of the marked kinds and the others. */
static void list_kinds(const bool *is_marked, int32_t count, struct kind_list *list) {
    int32_t marked = 0;
    for (int32_t kind = 0; kind < count; kind++) marked += is_marked[kind];
    *list = (struct kind_list){.is_inverted = 2 * marked > count};
    for (int32_t kind = 0; kind < count; kind++)
        if (is_marked[kind] != list->is_inverted) list->kinds[list->count++] = (uint8_t)kind;
    for (int32_t digit = 0; digit < KIND_DIGITS && !list->digit_mask; digit++) {
        int32_t agreeing = 0;
        for (int32_t kind = 0; kind < count; kind++)
            agreeing += is_marked[kind] == (kind >> digit & 1);
        if (marked && agreeing == count) list->digit_mask = 1U << digit;
    }
}

static void sort_kinds(tac_sight *sight) {
    bool dims[TAC_MAX_KINDS], ends[TAC_MAX_KINDS];
    sight->even_sight = sight->halves ? 1 : INT64_MAX;
    for (uint32_t kind = 0; kind < sight->kind_count; kind++) {
        const tac_sight_rule rule = sight->rules[kind];
        ends[kind] = rule.effect == TAC_SIGHT_ENDS;
        dims[kind] = rule.effect != TAC_SIGHT_SUBTRACTS || rule.amount > sight->least_amount;
        if (rule.amount > sight->least_amount)
            sight->even_sight = min64(sight->even_sight, rule.amount);
    }
    list_kinds(dims, (int32_t)sight->kind_count, &sight->dimming);
    list_kinds(ends, (int32_t)sight->kind_count, &sight->ending);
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
        made->has_bonus |= rule.bonus != 0;
        made->halves |= rule.effect == TAC_SIGHT_HALVES;
        if (rule.effect == TAC_SIGHT_SUBTRACTS && rule.amount < made->least_amount)
            made->least_amount = rule.amount;
    }
    sort_kinds(made);
    tac__share_lines(&made->lines, grid);
    tac__plan_glance(&made->glance, grid, rules, count);
    *sight = made;
    return TAC_OK;
}

void tac_sight_destroy(tac_sight *sight) {
    if (sight) tac__release(&sight->grid.allocator, sight, sizeof *sight);
}

static int64_t full_sight(const tac_sight *sight, const tac_terrain *terrain, tac_eye eye) {
    /* A view reads only the terrain's bits, so the eye's kind is seldom in the cache. */
    return (int64_t)eye.sight +
           (sight->has_bonus ? sight->rules[*kind_at(terrain, eye.at)].bonus : 0);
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

static bool traces_to_copy(const tac_sight *sight, const tac_terrain *terrain, tac_pos from,
                           tac_pos to, int64_t full) {
    for (int32_t halves_down = 0; halves_down < 2; halves_down++) {
        struct line line = line_start(sight->grid.topology, from, to, halves_down);
        if (line.length <= 1) return true;
        int64_t left = (uint32_t)line.length <= sight->max_distance ? full : 0;
        for (int32_t i = 1; i < line.length && left > 0; i++) {
            const uint8_t kind = *kind_at(terrain, wrapped(&terrain->grid, line_next(&line)));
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

static bool traces_through(const tac_sight *sight, const tac_terrain *terrain, tac_pos from,
                           tac_pos to, int64_t full) {
    const struct copies copies = nearest_copies(&terrain->grid, from, to);
    for (int32_t i = 0; i < copies.count; i++)
        if (traces_to_copy(sight, terrain, from, copies.at[i], full)) return true;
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
    return names_tile(&sight->grid, &eye.at) && names_tile(&sight->grid, &target) &&
           traces_through(sight, terrain, eye.at, target, full_sight(sight, terrain, eye));
}

ALWAYS_INLINE struct box box_in_sight(const struct look *look) {
    return box_wrapped(&look->terrain->grid,
                       box_grow(tile_box(look->eye), look->radius, look->radius));
}

/* Adds what the eye would see if some kinds ended its sight, and no other dimmed it. */
static tac_status see_past_kinds(tac_context *context, const struct look *look,
                                 const struct kind_list *kinds, tac_set *visible) {
    const struct view view = {.grid = &visible->grid,
                              .opaque = look->terrain->digits +
                                        (kinds->digit_mask ? lowest_bit(kinds->digit_mask) : 0),
                              .opaque_kinds = kinds->digit_mask ? NULL : kinds,
                              .digit_count = look->terrain->digit_count};
    return ON_TIER(context->tier, cast_view)(context, &view, look->eye, look->radius, visible);
}

/* All that the eye could see, if nothing dimmed its sight. */
static const tac_set *see_undimmed(tac_context *context, const struct look *look) {
    tac_set *in_view = &context->sets[SET_VIEW];
    set_clear(in_view);
    see_past_kinds(context, look, &look->sight->ending, in_view);
    return in_view;
}

static void see_by_tracing(tac_context *context, const struct look *look, tac_set *visible) {
    const tac_set *in_view = chooses(context, KERNEL_CAST, look->needs | NEEDS_OPAQUE, 0)
                                 ? see_undimmed(context, look)
                                 : NULL;
    const struct box box = in_view ? in_view->box : box_in_sight(look);
    for (tac_pos at = {0, box.y0}; at.y < box.y1; at.y++)
        for (at.x = box.x0; at.x < box.x1; at.x++)
            if ((!in_view || bitmap_get(in_view->bits, at)) && !bitmap_get(visible->bits, at) &&
                traces_through(look->sight, look->terrain, look->eye, at, look->full))
                bitmap_put(visible->bits, at);
    visible->box = box_join(visible->box, box);
}

/* Past this radius it pays to find out first how far the walls let an eye see. */
enum { LONG_SIGHT = 48 };

static int32_t furthest_in(struct box box, tac_topology topology, tac_pos eye) {
    int32_t furthest = 1;
    for (int32_t i = 0; i < 4; i++)
        furthest =
            max32(furthest,
                  line_length(topology, eye,
                              (tac_pos){i & 1 ? box.x0 : box.x1 - 1, i & 2 ? box.y0 : box.y1 - 1}));
    return furthest;
}

static bool sees_at_a_glance(const tac_context *context, const struct look *look,
                             tac_set *visible) {
    const struct glance *glance = &look->sight->glance;
    return look->radius <= GLANCE_RADIUS && look->full <= GLANCE_SIGHT && glance->digit_count &&
           ON_TIER(context->tier, glance)(glance, look->terrain,
                                          (tac_eye){look->eye, (uint32_t)max64(look->full, 1)},
                                          look->radius, visible);
}

static void walk_shared_lines(tac_context *context, struct look *look, tac_set *visible) {
    if (look->radius > LONG_SIGHT)
        look->radius = min32(look->radius, furthest_in(see_undimmed(context, look)->box,
                                                       visible->grid.topology, look->eye));
    struct carver carver = {context->pools.workspace.items, 0};
    const struct look_memory memory = carve_look(&carver, &look->sight->lines, look->radius);
    ASSERT(carver.used <= context->pools.workspace.buffer.size);
    if (look->radius <= SHARED_RADIUS) ON_TIER(context->tier, look_near)(look, &memory, visible);
    else ON_TIER(context->tier, look_far)(look, &memory, visible);
    UNPOISON(carver.memory, carver.used);
}

static void see_by_shared_lines(tac_context *context, struct look *look, tac_set *visible) {
    if (!sees_at_a_glance(context, look, visible)) walk_shared_lines(context, look, visible);
    visible->box = box_join(visible->box, box_in_sight(look));
}

/* For an eye on the grid. */
ALWAYS_INLINE void aim_look(tac_eye eye, struct look *look) {
    look->eye = eye.at;
    look->full = full_sight(look->sight, look->terrain, eye);
    look->radius = sight_radius(look->sight, look->full);
    look->needs = look->sight->grid.needs;
}

/* Returns its TAC_METHOD. */
ALWAYS_INLINE uint32_t choose_look(tac_context *context, const struct look *look) {
    const need_bits needs = look->needs |
                            need_if(look->full > look->sight->even_sight, NEEDS_DIMMING) |
                            need_if(look->full > LOSS_ALL, NEEDS_LONG_SIGHT);
    if (chooses(context, KERNEL_EVEN_SIGHT, needs, 0)) return TAC_METHOD_SHADOWCASTING;
    return chooses(context, KERNEL_SHARED_SIGHT, needs, 0) ? TAC_METHOD_SHARED_LINES
                                                           : TAC_METHOD_TRACING;
}

/* Returns the TAC_METHOD for an eye, or 0 if it is off a flat grid. */
ALWAYS_INLINE uint32_t plan_look(tac_context *context, tac_eye eye, struct look *look) {
    if (!on_grid(&look->sight->grid, eye.at)) return 0;
    aim_look(eye, look);
    return choose_look(context, look);
}

ALWAYS_INLINE tac_status reserve_look(tac_context *context, const struct look *look,
                                      uint32_t method) {
    if (method == TAC_METHOD_SHARED_LINES) {
        struct carver carver = {NULL, 0};
        carve_look(&carver, &look->sight->lines, look->radius);
        TRY(RESERVE_POOL(context, workspace, carver.used));
        if (look->radius <= LONG_SIGHT) return TAC_OK;
    }
    if (method == TAC_METHOD_SHADOWCASTING) return reserve_view(context, look->radius);
    return method ? reserve_scratch_view(context, &look->terrain->grid, look->radius) : TAC_OK;
}

ALWAYS_INLINE void add_look(tac_context *context, struct look *look, uint32_t method,
                            tac_set *visible) {
    if (method == TAC_METHOD_SHADOWCASTING)
        see_past_kinds(context, look, &look->sight->dimming, visible);
    if (method == TAC_METHOD_SHARED_LINES) see_by_shared_lines(context, look, visible);
    if (method == TAC_METHOD_TRACING) see_by_tracing(context, look, visible);
    context->used |= method;
}

static tac_status add_aimed_look(tac_context *context, struct look look, tac_set *visible) {
    const uint32_t method = choose_look(context, &look);
    TRY(reserve_look(context, &look, method));
    add_look(context, &look, method, visible);
    return TAC_OK;
}

static tac_status add_unrolled_look(tac_context *context, struct look look, tac_set *visible) {
    const tac_grid *grid = &visible->grid;
    const tac_pos eye = look.eye;
    const struct unrolled flat =
        tac__unroll_grid(grid, box_of_nearest(grid, tile_box(eye), look.radius, LINE_STRAY));
    tac_terrain terrain;
    tac_set *seen;
    TRY(tac__unroll_terrain(context, &flat, look.terrain, &terrain));
    TRY(borrow_unrolled(context, &flat, &seen));
    look.terrain = &terrain;
    look.eye = unrolled_tile(&flat, eye);
    look.needs = flat.grid.needs;
    TRY(add_aimed_look(context, look, seen));
    tac__keep_nearest_copies(&flat, grid, eye, seen);
    tac__wrap_back(context, &flat, seen, visible);
    return TAC_OK;
}

NEVER_INLINE tac_status see_where_grid_wraps(tac_context *context, struct look look,
                                             const tac_eye *eyes, uint32_t count,
                                             tac_set *visible) {
    tac_set *result;
    TRY(borrow_set(context, SET_RESULT, &visible->grid, &result));
    for (uint32_t i = 0; i < count; i++) {
        tac_eye eye = eyes[i];
        if (!names_tile(&visible->grid, &eye.at)) continue;
        aim_look(eye, &look);
        const int32_t reach = look.radius + LINE_STRAY;
        look.needs =
            needs_within(&visible->grid, look.needs, box_grow(tile_box(eye.at), reach, reach));
        TRY((chooses(context, KERNEL_UNROLLED, look.needs, 0) ? add_unrolled_look : add_aimed_look)(
            context, look, result));
    }
    return tac_set_copy(visible, result);
}

tac_status tac_sight_visible(tac_context *context, const tac_sight *sight,
                             const tac_terrain *terrain, const tac_eye *eyes, uint32_t count,
                             tac_set *visible) {
    REQUIRE(context && (eyes || !count), TAC_ERR_NULL);
    TRY(check_sight_call(sight, terrain));
    REQUIRE_ON(&sight->grid, visible);
    struct look look = {.sight = sight, .terrain = terrain};
    if (UNLIKELY(sight->grid.wraps))
        return see_where_grid_wraps(context, look, eyes, count, visible);
    /* Nothing fails after this loop. It runs backward, and so leaves the first eye planned. */
    uint32_t method = 0;
    for (uint32_t i = count; i--;) {
        method = plan_look(context, eyes[i], &look);
        TRY(reserve_look(context, &look, method));
    }
    set_clear(visible);
    for (uint32_t i = 0; i < count; i++) {
        if (i) method = plan_look(context, eyes[i], &look);
        add_look(context, &look, method, visible);
    }
    return TAC_OK;
}
