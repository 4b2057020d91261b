/* Goal distance: a field per movement kind, kept until its goals or costs change. */
#include "field/field.h"
#include <tacgrid/goals.h>

struct movement_kind {
    const tac_costs *costs;
    tac_field *field; /* a copy may leave one unused, past the last kind too */
    /* What the field was built from. The version is 0 before it is built. */
    struct map_stamp stamp;
    uint64_t goals_version;
};

struct tac_goals {
    tac_set tiles;
    uint64_t version;
    uint32_t kind_count;
    struct movement_kind kinds[TAC_MAX_MOVEMENT_KINDS];
};

tac_status tac_goals_create(const tac_grid *grid, tac_goals **goals) {
    REQUIRE(grid && goals, TAC_ERR_NULL);
    tac_goals *made = tac__allocate_zeroed(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->version = 1;
    if (tac__set_bind(&made->tiles, grid, &grid->allocator) < 0) {
        tac__release(&grid->allocator, made, sizeof *made);
        return TAC_ERR_NO_MEMORY;
    }
    *goals = made;
    return TAC_OK;
}

void tac_goals_destroy(tac_goals *goals) {
    if (!goals) return;
    for (uint32_t kind = 0; kind < TAC_MAX_MOVEMENT_KINDS; kind++)
        tac_field_destroy(goals->kinds[kind].field);
    release_buffer(&goals->tiles.grid.allocator, &goals->tiles.memory);
    tac__release(&goals->tiles.grid.allocator, goals, sizeof *goals);
}

tac_status tac_goals_copy(tac_goals *goals, const tac_goals *other) {
    REQUIRE(goals && other, TAC_ERR_NULL);
    REQUIRE_ON(&goals->tiles.grid, &other->tiles);
    for (uint32_t kind = 0; kind < other->kind_count; kind++) {
        if (!other->kinds[kind].goals_version) continue;
        tac_field **field = &goals->kinds[kind].field;
        if (!*field) TRY(tac_field_create(&goals->tiles.grid, field));
        TRY(tac__reserve_field_copy(*field, other->kinds[kind].field));
    }
    for (uint32_t kind = 0; kind < other->kind_count; kind++) {
        tac_field *field = goals->kinds[kind].field;
        if (other->kinds[kind].goals_version) tac_field_copy(field, other->kinds[kind].field);
        goals->kinds[kind] = other->kinds[kind];
        goals->kinds[kind].field = field;
    }
    goals->kind_count = other->kind_count;
    goals->version = other->version;
    return tac_set_copy(&goals->tiles, &other->tiles);
}

int32_t tac_goals_add_kind(tac_goals *goals, const tac_costs *costs) {
    REQUIRE(goals, TAC_ERR_NULL);
    REQUIRE_ON(&goals->tiles.grid, costs);
    REQUIRE(goals->kind_count < TAC_MAX_MOVEMENT_KINDS, TAC_ERR_LIMIT);
    goals->kinds[goals->kind_count].costs = costs;
    goals->kinds[goals->kind_count].goals_version = 0;
    return (int32_t)goals->kind_count++;
}

tac_status tac_goals_assign(tac_goals *goals, const tac_set *tiles) {
    REQUIRE(goals, TAC_ERR_NULL);
    REQUIRE_ON(&goals->tiles.grid, tiles);
    if (tac_set_equals(&goals->tiles, tiles)) return TAC_OK;
    goals->version++;
    return tac_set_copy(&goals->tiles, tiles);
}

static tac_status check_current(const tac_goals *goals, uint32_t kind) {
    REQUIRE(goals, TAC_ERR_NULL);
    REQUIRE(kind < goals->kind_count, TAC_ERR_UNKNOWN_KIND);
    const struct movement_kind *entry = &goals->kinds[kind];
    REQUIRE(entry->goals_version, TAC_ERR_NOT_BUILT);
    return entry->goals_version == goals->version && is_stamp_of(entry->stamp, entry->costs)
               ? TAC_OK
               : TAC_ERR_STALE;
}

/* Entering a goal is free and always allowed, which is the same as seeding every tile that can
 * step onto one. The field then needs no rule of its own. */
static void seed_around_goals(const tac_set *goals, const struct ground *ground, tac_set *seeds) {
    for (tac_pos goal = BEFORE_FIRST_TILE; tac_set_next(goals, &goal);) {
        set_put(seeds, goal);
        const struct steps *steps = steps_from(goals->grid.topology, goal);
        for (int32_t i = 0; i < steps->count; i++) {
            const tac_pos from = tile_after(&goals->grid, goal, steps->step[i]);
            if (!is_wall(ground, from) &&
                !is_barred(ground, ground_index(ground, from), reversed_step(steps->step[i])))
                set_put(seeds, from);
        }
    }
}

static tac_status seed_links_to_goals(tac_context *context, const tac_set *goals,
                                      const tac_costs *costs, tac_set *seeds) {
    struct taken_links taken;
    TRY(start_taking_links(context, costs, &taken));
    for (tac_pos goal = BEFORE_FIRST_TILE; tac_set_next(goals, &goal);) {
        for (const struct port *port = first_port(&costs->links, PORT_EXIT, goal); port;
             port = next_port(port)) {
            if (!take_link(&taken, link_of(port))) continue;
            for (uint32_t i = 0; i < link_of(port)->entry_count; i++)
                if (!is_wall(&costs->ground, link_entry(link_of(port), i)))
                    set_put(seeds, link_entry(link_of(port), i));
        }
    }
    stop_taking_links(&taken);
    return TAC_OK;
}

static tac_status build_goal_field(tac_context *context, const tac_goals *goals,
                                   struct movement_kind *entry) {
    if (!entry->field) TRY(tac_field_create(&goals->tiles.grid, &entry->field));
    tac_set *seeds;
    TRY(borrow_set(context, SET_STOPS, &goals->tiles.grid, &seeds));
    seed_around_goals(&goals->tiles, &entry->costs->ground, seeds);
    if (entry->costs->links.count)
        TRY(seed_links_to_goals(context, &goals->tiles, entry->costs, seeds));
    const tac_field_query query = {
        .size = sizeof query, .flags = TAC_FIELD_REPAIR, .costs = entry->costs, .seed_set = seeds};
    /* A failure empties the field, and a copy may yet bring the old costs back. */
    entry->stamp = (struct map_stamp){0};
    TRY(tac_field_compute(context, entry->field, &query));
    entry->goals_version = goals->version;
    entry->stamp = map_stamp_of(entry->costs);
    return TAC_OK;
}

tac_status tac_goals_field(tac_context *context, tac_goals *goals, uint32_t kind,
                           const tac_field **field) {
    REQUIRE(context && field, TAC_ERR_NULL);
    const tac_status status = check_current(goals, kind);
    TRY(status == TAC_ERR_NOT_BUILT || status == TAC_ERR_STALE
            ? build_goal_field(context, goals, &goals->kinds[kind])
            : status);
    *field = goals->kinds[kind].field;
    return TAC_OK;
}

int32_t tac_goals_distance(tac_context *context, tac_goals *goals, uint32_t kind, tac_pos from) {
    const tac_field *field = NULL;
    TRY(tac_goals_field(context, goals, kind, &field));
    return field_value_anywhere(field, from);
}

int32_t tac_goals_peek(const tac_goals *goals, uint32_t kind, tac_pos from) {
    TRY(check_current(goals, kind));
    return field_value_anywhere(goals->kinds[kind].field, from);
}
