/* Routes by an atlas: the walks at both ends, the tiles of what the search finds, and pieces. */
#include "route/crossing.h"

/* Adds the tiles after a place, down to a seed of some walks, and returns that seed's place. There
 * must be room. */
static int32_t descend_walks(struct route *route, struct cell_walks *walks, tac_pos corner,
                             int32_t place) {
    const int32_t *costs = walk_costs(walks);
    for (uint32_t left = walks->headings; left;) {
        const int32_t heading = lowest_bit(left), next = place + place_offset(heading);
        left &= left - 1;
        if (costs[next] + walks->steps[heading][place] != costs[place]) continue;
        place = next;
        route_tiles(route)[route->count++] = tile_in_cell(corner, (uint32_t)place);
        left = walks->headings;
    }
    return place;
}

static int32_t spent_at_rim(const struct crossing *crossing, struct rim_tile at) {
    return spent_on(crossing, at.cell, at.side)[at.along];
}

static struct rim_tile nth_rim_tile(uint32_t cell, int32_t number) {
    return (struct rim_tile){cell, number / PATCH, number % PATCH};
}

/* This and the next add the tiles of the walk that gave a tile its cost, and return where that
 * began. */
static struct rim_tile trace_past_pieces(const struct crossing *crossing, struct rim_tile end) {
    struct route *route = crossing->route;
    struct cell_walks *walks = crossing->walks + WALKS_PASSING;
    const uint16_t *sources = crossing->marks[end.cell].sources;
    ON_TIER(route->context->tier, pass_pieces)(crossing, end.cell, sources);
    const int32_t place =
        descend_walks(route, walks, corner_of_cell(crossing->atlas->cells.items + end.cell),
                      rim_place(end.side, end.along));
    for (uint64_t left = load_word(sources);; left &= left - 1) {
        ASSERT(left);
        const struct rim_tile at = nth_rim_tile(end.cell, lowest_bit(left));
        if (rim_place(at.side, at.along) == place &&
            spent_at_rim(crossing, at) == walk_costs(walks)[place])
            return at;
    }
}

static struct rim_tile trace_table(const struct crossing *crossing, struct rim_tile end) {
    static const int8_t offsets[HEADINGS] = {-PATCH - 1, -PATCH,    1 - PATCH, -1,
                                             1,          PATCH - 1, PATCH,     PATCH + 1};
    struct route *route = crossing->route;
    const struct atlas_cell *cell = crossing->atlas->cells.items + end.cell;
    const int32_t spent = spent_at_rim(crossing, end);
    for (uint64_t left = load_word(crossing->marks[end.cell].sources);; left &= left - 1) {
        ASSERT(left);
        const struct rim_tile at = nth_rim_tile(end.cell, lowest_bit(left));
        const struct table_row *row = row_from(cell, at.side, at.along);
        if (spent_at_rim(crossing, at) + row->costs[end.side][end.along] != spent) continue;
        const tac_pos corner = corner_of_cell(cell);
        tac_pos *tile = route_tiles(route) + route->count;
        for (uint32_t place = (uint32_t)rim_place(end.side, end.along),
                      first = (uint32_t)rim_place(at.side, at.along);
             place != first;) {
            place = (uint32_t)((int32_t)place +
                               offsets[row->ways[place / 2] >> place % 2 * 4 & (HEADINGS - 1)]);
            *tile++ = tile_in_cell(corner, place);
        }
        route->count = (uint32_t)(tile - route_tiles(route));
        return at;
    }
}

/* The same tile, on the rim of the cell that gave it its cost. */
static struct rim_tile as_lowered(const struct crossing *crossing, struct rim_tile at) {
    const uint32_t holder = line_of(crossing->atlas, at.cell, at.side) / 2;
    const bool by_holder = crossing->marks[holder].lowered[at.side & 1] >> at.along & 1;
    return by_holder == (holder == at.cell)
               ? at
               : (struct rim_tile){cell_beside(crossing->atlas, at.cell, at.side), at.side ^ 2,
                                   at.along};
}

/* Leaves the best route's tiles, from its end back. */
static tac_status trace_crossing(const struct crossing *crossing) {
    struct route *route = crossing->route;
    struct rim_tile at = crossing->last;
    const tac_pos corner = corner_of_cell(crossing->atlas->cells.items + at.cell);
    int32_t place = at.side < 0 ? place_in_cell(route->from) : rim_place(at.side, at.along);
    route->count = 0;
    TRY(reserve_trail(route, CELL_TILES));
    route_tiles(route)[route->count++] = tile_in_cell(corner, (uint32_t)place);
    descend_walks(route, crossing->walks + WALKS_TO_GOAL + crossing->marks[at.cell].goal - 1,
                  corner, place);
    reverse_tiles(route_tiles(route), route->count);
    while (at.side >= 0) {
        TRY(reserve_trail(route, CELL_TILES));
        at = as_lowered(crossing, at);
        if (at.cell == crossing->first_cell &&
            crossing->from_start[at.side][at.along] == spent_at_rim(crossing, at)) {
            descend_walks(route, crossing->walks + WALKS_FIRST,
                          cell_corner(cell_owning(route->from)), rim_place(at.side, at.along));
            break;
        }
        at = is_searched_by_tile(crossing, at.cell) ? trace_past_pieces(crossing, at)
                                                    : trace_table(crossing, at);
    }
    return TAC_OK;
}

static void walk_from_start(struct crossing *crossing) {
    const struct route *route = crossing->route;
    struct cell_walks *walks = crossing->walks + WALKS_FIRST;
    crossing->first_cell = atlas_index(crossing->atlas, cell_owning(route->from));
    ON_TIER(route->context->tier, start_walks)
    (&crossing->mover, cell_corner(cell_owning(route->from)), walks);
    seed_walks(walks, place_in_cell(route->from), 0);
    ON_TIER(route->context->tier, spread_walks)(walks);
    read_rim(walks, crossing->from_start);
    /* Its table must know of no walk that these lack, or it could not stand in for them. */
    mark_cell(crossing, crossing->first_cell)->minds_blocked = crossing->mover.blocked;
}

static void walk_to_goal(struct crossing *crossing, tac_pos cell, struct box goals) {
    const struct route *route = crossing->route;
    const uint32_t number = crossing->goal_count++;
    const tac_pos corner = cell_corner(cell);
    struct cell_walks *walks = crossing->walks + WALKS_TO_GOAL + number;
    struct mover back = crossing->mover;
    back.toward = true;
    ON_TIER(route->context->tier, start_walks)(&back, corner, walks);
    goals = box_meet(
        goals, (struct box){corner.x, corner.y, corner.x + CELL_PITCH, corner.y + CELL_PITCH});
    for (tac_pos at = {0, goals.y0}; at.y < goals.y1; at.y++)
        for (at.x = goals.x0; at.x < goals.x1; at.x++)
            if (is_in_range(route, at) && !is_closed(&back, at))
                seed_walks(walks, place_in_cell(at), 0);
    ON_TIER(route->context->tier, spread_walks)(walks);
    read_rim(walks, crossing->to_goal[number]);
    crossing->goal_cells[number] = atlas_index(crossing->atlas, cell);
    mark_cell(crossing, crossing->goal_cells[number])->goal = (uint8_t)(number + 1);
}

/* Searches afresh, keeping only which cells are goals and which mind `blocked`. */
static tac_status search_atlas(struct crossing *crossing) {
    const tac_context *context = crossing->route->context;
    for (uint32_t i = 0; i < crossing->marked_count; i++) {
        struct cell_marks *marks = crossing->marks + context->pools.marked_cells.items[i];
        *marks = (struct cell_marks){
            .is_listed = true, .minds_blocked = marks->minds_blocked, .goal = marks->goal};
    }
    const uint32_t goal = crossing->marks[crossing->first_cell].goal;
    crossing->last = (struct rim_tile){crossing->first_cell, -1, 0};
    crossing->best = goal ? walk_costs(crossing->walks + WALKS_TO_GOAL + goal -
                                       1)[place_in_cell(crossing->route->from)]
                          : ATLAS_FAR;
    TRY(ON_TIER(context->tier, cross_atlas)(crossing));
    if (crossing->best < ATLAS_FAR) return trace_crossing(crossing);
    const tac_costs *costs = crossing->mover.costs;
    const int64_t dearest_route =
        (int64_t)costs->grid.width * costs->grid.height * dearest_step(costs);
    return dearest_route < ATLAS_FAR ? TAC_ERR_NO_PATH : TAC_ERR_UNSUPPORTED;
}

static bool meets_piece(const struct route *route) {
    bool meets = false;
    for (uint32_t i = 0; route->mover.blocked && i + 1 < route->count; i++)
        meets |= bitmap_get(route->mover.blocked->bits, route_tiles(route)[i]);
    return meets;
}

/* The next route is likely to keep to the cells of the last. */
static void mind_pieces_along_route(struct crossing *crossing) {
    const struct route *route = crossing->route;
    for (uint32_t i = 0; i < route->count; i++) {
        const tac_pos at = route_tiles(route)[i];
        mark_cell(crossing, atlas_index(crossing->atlas, cell_owning(at)))->minds_blocked = true;
        for (int32_t corner = 1; corner < 4 && bitmap_get(route->mover.blocked->bits, at);
             corner++) {
            const tac_pos before = {max32(at.x - corner % 2, 0), max32(at.y - corner / 2, 0)};
            mark_cell(crossing, atlas_index(crossing->atlas, cell_owning(before)))->minds_blocked =
                true;
        }
    }
}

/* After this many routes have met a piece, every cell minds them. */
enum { HOPEFUL_SEARCHES = 2 };

static int32_t cross_past_pieces(struct crossing *crossing) {
    struct route *route = crossing->route;
    for (int32_t searches = 1;; searches++) {
        TRY(search_atlas(crossing));
        if (!meets_piece(route)) break;
        ASSERT(!crossing->all_mind_blocked);
        mind_pieces_along_route(crossing);
        crossing->all_mind_blocked = searches == HOPEFUL_SEARCHES;
    }
    finish_trail(route);
    return crossing->best;
}

/* Within so many tiles the usual methods are as quick. */
enum { SHORTEST_CROSSING = 32 };

/* With a piece to every cell, few tables could be used. */
static bool is_worth_crossing(const struct route *route, struct box goals) {
    const tac_set *pieces = route->mover.blocked;
    return !box_holds(box_grow(goals, SHORTEST_CROSSING, SHORTEST_CROSSING), route->from) &&
           (!pieces || tac_set_count(pieces) <= (int64_t)route->atlas->cell_count);
}

int32_t tac__route_by_atlas(struct route *route) {
    tac_context *context = route->context;
    const tac_atlas *atlas = route->atlas;
    const tac_costs *costs = route->mover.costs;
    /* An atlas is never up to date with a map that it cannot serve. */
    REQUIRE(is_stamp_of(atlas->stamp, costs) && !route->wants_first &&
                !is_wall(&costs->ground, route->from),
            TAC_ERR_UNSUPPORTED);
    const struct box goals =
        box_clip(route->region ? tac__set_bounds(route->region) : goal_box(route), &costs->grid);
    const tac_pos first = cell_owning((tac_pos){goals.x0, goals.y0}),
                  last = cell_owning((tac_pos){goals.x1 - 1, goals.y1 - 1});
    REQUIRE((last.x - first.x + 1) * (last.y - first.y + 1) <= MOST_GOAL_CELLS,
            TAC_ERR_UNSUPPORTED);
    REQUIRE(context->forced & TAC_METHOD_ATLAS || is_worth_crossing(route, goals),
            TAC_ERR_UNSUPPORTED);
    TRY(reserve_cell_marks(context, atlas));
    TRY(RESERVE_POOL(context, line_costs, 2 * (uint64_t)atlas->cell_count));
    TRY(RESERVE_POOL(context, cell_walks, CROSSING_WALKS));

    struct crossing crossing = {route,
                                atlas,
                                route->mover,
                                context->pools.cell_marks.items,
                                context->pools.line_costs.items,
                                .walks = context->pools.cell_walks.items};
    crossing.mover.exempt = tile_box(route->from);
    walk_from_start(&crossing);
    for (int32_t y = first.y; y <= last.y; y++)
        for (int32_t x = first.x; x <= last.x; x++) walk_to_goal(&crossing, (tac_pos){x, y}, goals);
    ON_TIER(context->tier, steer_crossing)(&crossing);
    const int32_t cost = cross_past_pieces(&crossing);
    for (uint32_t i = 0; i < crossing.marked_count; i++)
        crossing.marks[context->pools.marked_cells.items[i]] = (struct cell_marks){0};
    if (cost == TAC_ERR_UNSUPPORTED) route->count = 0;
    else context->used |= TAC_METHOD_ATLAS;
    return cost;
}
