/* Every job and its methods. To compare a kernel of your own, write a method_function and add a
 * row. */
#include "jobs.h"

/* clang-format off */
#define REFERENCE(function) {"reference", .run = (function)}
#define LIBRARY(name, function, forced) {name, function, forced, .has_tiers = true}
#define BASELINE(job) {"baseline", .has_tiers = true, .copies = BASELINE_COPIES(job)}
#define PEER(name, function, set_up) {name, function, .prepare = (set_up)}

static const struct method area[] = {
    REFERENCE(area_by_reference),
    BASELINE(area),
    LIBRARY("tacgrid", area_by_library, 0),
    LIBRARY("row-masks", area_by_library, TAC_METHOD_ROW_MASKS),
    LIBRARY("row-shifts", area_by_library, TAC_METHOD_ROW_SHIFTS),
    LIBRARY("dilation", area_by_library, TAC_METHOD_DILATION),
    LIBRARY("spans", area_by_library, TAC_METHOD_SPANS),
    {0},
};

static const struct method threat[] = {
    REFERENCE(threat_by_reference),
    BASELINE(threat),
    LIBRARY("tacgrid", threat_by_library, 0),
    LIBRARY("row-masks", threat_by_library, TAC_METHOD_ROW_MASKS),
    LIBRARY("row-shifts", threat_by_library, TAC_METHOD_ROW_SHIFTS),
    LIBRARY("dilation", threat_by_library, TAC_METHOD_DILATION),
    LIBRARY("buckets", threat_by_library, TAC_METHOD_BUCKETS),
    {0},
};

static const struct method sight[] = {
    REFERENCE(sight_by_reference),
    BASELINE(sight),
    LIBRARY("tacgrid", sight_by_library, 0),
    LIBRARY("tracing", sight_by_library, TAC_METHOD_TRACING),
    {0},
};

static const struct method view[] = {
    REFERENCE(view_by_reference),
    BASELINE(view),
    LIBRARY("tacgrid", view_by_library, 0),
#if defined(WITH_LIBTCOD)
    {"libtcod", view_by_libtcod, .has_own_rules = true, .prepare = prepare_libtcod_view},
#endif
    {0},
};

static const struct method field[] = {
    REFERENCE(field_by_reference),
    BASELINE(field),
    LIBRARY("tacgrid", field_by_library, 0),
    LIBRARY("exported", field_by_export, 0),
    LIBRARY("blocks", field_by_library, TAC_METHOD_BLOCKS),
    LIBRARY("buckets", field_by_library, TAC_METHOD_BUCKETS),
#if defined(WITH_LIBTCOD)
    PEER("libtcod", field_by_libtcod, prepare_libtcod),
#endif
#if defined(WITH_BOOST)
    PEER("boost", field_by_boost, prepare_boost),
#endif
    {0},
};

static const struct method route[] = {
    REFERENCE(route_by_reference),
    BASELINE(route),
    LIBRARY("tacgrid", route_by_library, 0),
#if defined(WITH_LIBTCOD)
    PEER("libtcod", route_by_libtcod, prepare_libtcod),
#endif
    {0},
};

static const struct method march[] = {
    BASELINE(march),
    LIBRARY("tacgrid", march_by_library, 0),
    {0},
};

static const struct method reach_list[] = {
    REFERENCE(reach_by_reference),
    BASELINE(reach),
    LIBRARY("tacgrid", reach_by_list, 0),
    LIBRARY("buckets", reach_by_list, TAC_METHOD_BUCKETS),
    {0},
};

static const struct method reach[] = {
    REFERENCE(reach_by_reference),
    BASELINE(reach),
    LIBRARY("tacgrid", reach_by_tile, 0),
    LIBRARY("listed", reach_by_list, 0),
    LIBRARY("buckets", reach_by_list, TAC_METHOD_BUCKETS),
    {0},
};

static const struct method reach_facing[] = {
    BASELINE(facing),
    LIBRARY("tacgrid", reach_with_facing, 0),
    LIBRARY("buckets", reach_with_facing, TAC_METHOD_BUCKETS),
    {0},
};

static const struct method repair[] = {
    LIBRARY("recompute", repair_by_recomputing, 0),
    LIBRARY("tacgrid", repair_by_library, 0),
    {0},
};

static const struct method regions[] = {
    BASELINE(regions),
    LIBRARY("tacgrid", regions_by_library, 0),
    {0},
};

static const struct method owners[] = {
    BASELINE(owners),
    LIBRARY("tacgrid", owners_by_library, 0),
    {0},
};

static const struct method atlas_route[] = {
    LIBRARY("no-atlas", route_without_atlas, 0),
    LIBRARY("tacgrid", route_by_library, 0),
    {0},
};

static const struct method update[] = {
    LIBRARY("rebuild", update_by_rebuilding, 0),
    LIBRARY("tacgrid", update_by_library, 0),
    {0},
};

static const struct method undo[] = {
    LIBRARY("rebuild", undo_by_rebuilding, 0),
    LIBRARY("edit-back", undo_by_edits, 0),
    LIBRARY("tacgrid", undo_by_copies, 0),
    {0},
};

static const struct method search[] = {
    LIBRARY("no-table", search_without_table, 0),
    LIBRARY("tacgrid", search_with_table, 0),
    {0},
};

static const struct method phase[] = {
    BASELINE(phase),
    LIBRARY("tacgrid", phase_by_library, 0),
    LIBRARY("updated", phase_by_update, 0),
    {0},
};

static const struct method influence[] = {
    REFERENCE(influence_by_reference),
    BASELINE(influence),
    LIBRARY("tacgrid", influence_by_library, 0),
    LIBRARY("field", influence_by_field, 0),
    {0},
};

#define THREE(name, function) {REFERENCE(name##_by_reference), BASELINE(name), LIBRARY("tacgrid", function, 0), {0}}
static const struct method any_threat[] = THREE(threat, threat_by_library);
static const struct method any_sight[] = THREE(sight, sight_by_library);
static const struct method hill_view[] = THREE(hill_view, hill_view_by_library);
static const struct method any_route[] = THREE(route, route_by_library);
static const struct method exported_field[] = THREE(field, field_by_export);
static const struct method wrapping_field[] = THREE(field, field_by_library);
static const struct method safe[] = THREE(safe, safe_by_library);
static const struct method large_side[] = THREE(large_side, large_side_by_library);

#define ARMED(name) {REFERENCE(threat_by_reference), BASELINE(name), LIBRARY("tacgrid", threat_by_library, 0), {0}}
static const struct method hill_archer[] = ARMED(hill_archer);
static const struct method flanker[] = ARMED(flanker);

#define BOTH(name) {REFERENCE(name##_by_reference), LIBRARY("tacgrid", name##_by_library, 0), {0}}
static const struct method dilate[] = BOTH(dilate);
static const struct method follow[] = BOTH(follow);
static const struct method order[] = BOTH(order);
static const struct method turn[] = BOTH(turn);

#define ALONE(function) (const struct method[]){LIBRARY("tacgrid", function, 0), {0}}

/* A game's own piece, which does not strike the tile that it stands on, on a map of some size. */
#define IN_A_GAME .shape_flags = TAC_SHAPE_OMIT_OWN_TILES, .repeats_small_maps = true

#define STEPS(along, across) .steps = {.straight = (along), .diagonal = (across), .corners = TAC_CORNERS_BOTH_OPEN}
#define NO_CUT_CORNERS STEPS(0, 0)
#define TIME_UNITS STEPS(2, 3), .remake = add_one_to_costs
#define OCTILE STEPS(408, 577)

const struct job jobs[] = {
    {"area", prepare_area, area, TAC_SQUARE4, 5, .range = {1, 2}},
    {"dilate-100", prepare_dilate, dilate, TAC_SQUARE4, .range = {0, 100}},

    {"threat", prepare_piece, threat, TAC_SQUARE4, 5, .range = {1, 2}},
    {"threat-long", prepare_piece, threat, TAC_SQUARE4, 8, .range = {3, 10}},
    {"threat-8", prepare_piece, threat, TAC_SQUARE8, 5, .range = {1, 2}},
    {"threat-hex", prepare_piece, threat, TAC_HEX_ODD_Q, 5, .range = {1, 2}},
    {"threat-5", prepare_piece, any_threat, TAC_SQUARE4, 5, {1, 2}, IN_A_GAME},
    {"threat-6", prepare_piece, any_threat, TAC_SQUARE4, 6, {1, 2}, IN_A_GAME},
    {"threat-move-8", prepare_piece, any_threat, TAC_SQUARE4, 8, {1, 2}, IN_A_GAME},
    {"threat-two-weapons", prepare_two_weapons, any_threat, TAC_SQUARE4, 5, {1, 2}, IN_A_GAME},
    {"threat-ballista", prepare_ballista, any_threat, TAC_SQUARE4, 5, {2, 2}, IN_A_GAME},
    {"threat-artillery", prepare_artillery, any_threat, TAC_SQUARE4, 5, {3, 5}, IN_A_GAME},
    {"threat-line-of-fire", prepare_line_of_fire, any_threat, TAC_SQUARE4, 5, {1, 5}, IN_A_GAME},
    {"threat-sniper", prepare_sniper, any_threat, TAC_SQUARE4, 5, {1, 12}, IN_A_GAME},
    {"threat-footprint", prepare_footprint, any_threat, TAC_SQUARE4, 5, {1, 1}, IN_A_GAME},
    {"threat-pairs", prepare_pairs, any_threat, TAC_SQUARE4, 6, {1, 1}, IN_A_GAME, .remake = cap_costs_for_pairs},
    {"threat-one-free-tile", prepare_piece, any_threat, TAC_SQUARE4, 5, {1, 2}, IN_A_GAME, .remake = free_one_tile},
    {"threat-one-odd-tile", prepare_piece, any_threat, TAC_SQUARE4, 50, {1, 2}, IN_A_GAME, .remake = price_one_tile_oddly},
    {"threat-hex-control", prepare_zone_of_control, any_threat, TAC_HEX_ODD_Q, 9, {1, 1}, IN_A_GAME},
    {"threat-walls", prepare_piece, any_threat, TAC_SQUARE4, 5, {1, 2}, .build = build_walls},
    {"threat-height", prepare_hill_archer, hill_archer, TAC_SQUARE4, 5, .range = {1, 4}},
    {"threat-flank", prepare_flanker, flanker, TAC_SQUARE8, 5, .range = {1, 8}},
    {"threat-links", prepare_piece, any_threat, TAC_SQUARE4, 5, {1, 2}, .build = build_links},
    {"threat-civ", prepare_civ, any_threat, TAC_HEX_ODD_Q, 6, {1, 1}, .remake = triple_costs, .build = build_roads_and_rivers},
    {"threat-turns", prepare_turns, any_threat, TAC_HEX_ODD_Q, 5, {1, 2}, .turns = 3},

    {"threat-wrap", prepare_piece, any_threat, TAC_HEX_ODD_Q, 5, .range = {1, 2}, .wraps = true},
    {"reach-list", prepare_reach, reach_list, TAC_SQUARE4, .budget = 6},
    {"reach-walls", prepare_reach, reach_list, TAC_SQUARE8, 60, STEPS(2, 3), .remake = cost_two_to_four, .build = build_walls},
    {"reach-facing", prepare_reach, reach_facing, TAC_HEX_ODD_Q, .budget = 8},
    {"reach-6", prepare_reach, reach, TAC_SQUARE4, 6, IN_A_GAME},
    {"reach-time-units-60", prepare_reach, reach, TAC_SQUARE8, 60, IN_A_GAME, TIME_UNITS},
    {"reach-time-units-80", prepare_reach, reach, TAC_SQUARE8, 80, IN_A_GAME, TIME_UNITS},
    {"reach-octile", prepare_reach, reach, TAC_SQUARE8, 6 * 408, IN_A_GAME, OCTILE},

    {"safe-2", prepare_safe, safe, TAC_SQUARE4, 2, .range = {1, 2}},
    {"safe-2000", prepare_safe, safe, TAC_SQUARE4, 2000, .range = {1, 2}},
    {"side-of-2000", prepare_large_side, large_side, TAC_SQUARE4, .range = {1, 2}, IN_A_GAME},
    {"update", prepare_update, update, TAC_SQUARE4, 5, .range = {1, 2}},
    {"update-far", prepare_update, update, TAC_SQUARE4, 12, .range = {1, 2}},
    {"phase", prepare_phase, phase, TAC_SQUARE4, .range = {1, 2}, .shape_flags = TAC_SHAPE_OMIT_OWN_TILES},
    {"influence", prepare_influence, influence, TAC_SQUARE4, 12, .repeats_small_maps = true},

    {"sight", prepare_dim_sight, sight, TAC_HEX_ODD_Q, .budget = 8},
    {"sight-8", prepare_clear_sight, any_sight, TAC_SQUARE8, .budget = 8},
    {"sight-20", prepare_clear_sight, any_sight, TAC_SQUARE8, .budget = 20},
    {"sight-60", prepare_clear_sight, any_sight, TAC_SQUARE8, .budget = 60},
    {"view", prepare_view, view, TAC_SQUARE8, .budget = 20},
    {"view-height", prepare_hill_view, hill_view, TAC_SQUARE8, .budget = 12},

    {"field", prepare_field, field, .topology = TAC_SQUARE4},
    {"field-8", prepare_field, field, .topology = TAC_SQUARE8},
    {"field-hex", prepare_field, field, .topology = TAC_HEX_ODD_Q},
    {"field-wrap", prepare_field, wrapping_field, TAC_SQUARE4, .wraps = true},
    {"field-walls", prepare_field, exported_field, TAC_SQUARE4, .build = build_walls},
    {"field-repair", prepare_repair, repair, .topology = TAC_SQUARE4, .extra_name = "worst_percent", .extra_of = worst_repair},
    {"field-dungeon", prepare_field, exported_field, TAC_SQUARE8, NO_CUT_CORNERS, .remake = dig_dungeon},
    {"field-world", prepare_field, exported_field, TAC_SQUARE8, NO_CUT_CORNERS},
    {"field-octile", prepare_field, exported_field, TAC_SQUARE8, OCTILE},

    {"route", prepare_route, route, TAC_SQUARE8, OCTILE},
    {"route-octile", prepare_joined_route, any_route, TAC_SQUARE8, OCTILE},
    {"route-short", prepare_short_route, any_route, TAC_SQUARE8, 20 * 408, OCTILE},
    {"route-four-way", prepare_joined_route, any_route, .topology = TAC_SQUARE4},
    {"route-weighted", prepare_joined_route, any_route, TAC_SQUARE8, OCTILE, .remake = add_dear_patches},
    {"route-past-pieces", prepare_route_past_pieces, any_route, TAC_SQUARE8, 40, OCTILE},
    {"route-walled-in", prepare_walled_in_route, any_route, TAC_SQUARE8, OCTILE},
    {"march", prepare_march, march, TAC_HEX_ODD_Q, 6, {1, 1}, .remake = triple_costs, .build = build_roads_and_rivers},

    {"march-wrap", prepare_march, march, TAC_HEX_ODD_Q, 6, {1, 1}, .wraps = true, .remake = triple_costs, .build = build_roads_and_rivers},

    {"regions", prepare_regions, regions, .topology = TAC_SQUARE4},
    {"field-owners", prepare_owners, owners, .topology = TAC_SQUARE4},
    {"route-atlas", prepare_atlas_route, atlas_route, TAC_SQUARE8, OCTILE, .remake = add_dear_patches},
    {"route-atlas-pieces", prepare_atlas_route_past_pieces, atlas_route, TAC_SQUARE8, 40, OCTILE, .remake = add_dear_patches},
    {"route-atlas-four-way", prepare_atlas_route, atlas_route, TAC_SQUARE4, .remake = add_dear_patches},
    {"route-atlas-hex", prepare_atlas_route, atlas_route, TAC_HEX_ODD_Q, .remake = add_dear_patches},
    {"atlas-make", prepare_atlas_making, ALONE(make_atlas), TAC_SQUARE8, OCTILE, .remake = add_dear_patches, .extra_name = "bytes_a_tile", .extra_of = atlas_bytes},
    {"atlas-edit", prepare_atlas_edits, ALONE(edit_atlas), TAC_SQUARE8, OCTILE, .remake = add_dear_patches},
    {"undo", prepare_undo, undo, TAC_SQUARE4, 5, .range = {1, 2}},
    {"follow-10", prepare_follow, follow, TAC_SQUARE8, .budget = 10},
    {"follow-10000", prepare_follow, follow, TAC_SQUARE8, .budget = 10000},
    {"order", prepare_order, order, TAC_SQUARE4, 500, .range = {1, 2}},
    {"turn", prepare_turn, turn, .topology = TAC_SQUARE4, .extra_name = "queries", .extra_of = turn_queries},
    {"search", prepare_search, search, TAC_SQUARE4, 12, .extra_name = "moves", .extra_of = search_moves},
    {"build-costs", prepare_export, ALONE(build_costs), .topology = TAC_SQUARE4},
    {"danger-4096", prepare_crowded_tiles, ALONE(danger_of_tiles), TAC_SQUARE4, .range = {1, 2}, IN_A_GAME},
    {"fire-512", prepare_long_shot, ALONE(long_shot), TAC_SQUARE8, .range = {1, 512}},
    {"export-zone", prepare_safe, ALONE(export_zone), TAC_SQUARE4, SIDE_THREATS, .range = {1, 2}},
    {"export-field", prepare_export, ALONE(export_field), .topology = TAC_SQUARE4},
    {"export-directions", prepare_export, ALONE(export_directions), .topology = TAC_SQUARE4},
};
/* clang-format on */

const int job_count = COUNT_OF(jobs);

const struct job *job_named(const char *name) {
    for (const struct job *job = jobs; job < jobs + job_count; job++)
        if (strcmp(job->name, name) == 0) return job;
    return NULL;
}
