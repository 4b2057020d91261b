/* What the tables in jobs.c are made of, by the file that has it. */
#ifndef TAC_BENCH_JOBS_H
#define TAC_BENCH_JOBS_H

#include "bench.h"

typedef void prepare_function(struct workload *work);
typedef const char *method_prepare_function(struct workload *work);
typedef void remake_function(struct map *map);

/* ground.c. The caller frees a repeated map's costs. */
struct map repeat_map(const struct map *map, int copies);
struct map repeat_if_small(const struct map *map);
remake_function free_one_tile, price_one_tile_oddly, add_one_to_costs, cost_two_to_four,
    triple_costs, cap_costs_for_pairs, add_dear_patches, dig_dungeon;
void draw_costs(struct map *map, int distinct);

/* Any tiles, if the map has none open. */
void draw_open_tiles(const struct map *map, tac_random *random, tac_pos *tiles, int count);

/* buildings.c */
prepare_function build_walls, build_roads_and_rivers, build_links;

/* pieces.c */
prepare_function prepare_piece, prepare_two_weapons, prepare_ballista, prepare_artillery,
    prepare_line_of_fire, prepare_footprint, prepare_pairs, prepare_zone_of_control, prepare_turns,
    prepare_civ, prepare_sniper;

/* How far from its start a piece can strike, at most. */
int furthest_strike(const struct workload *work, uint32_t move, int longest_range);

/* threat_jobs.c */
method_function threat_by_reference, threat_by_library;

/* reach_jobs.c */
prepare_function prepare_reach;
method_function reach_by_reference, reach_by_list, reach_by_tile;

/* facing_job.c */
method_function reach_with_facing;

/* area_jobs.c */
prepare_function prepare_area, prepare_dilate;
method_function area_by_reference, area_by_library, dilate_by_reference, dilate_by_library;

/* side_jobs.c */
prepare_function prepare_safe, prepare_large_side, prepare_crowded_tiles;
method_function safe_by_reference, safe_by_library, export_zone, large_side_by_reference,
    large_side_by_library, danger_of_tiles;

/* phase_job.c */
prepare_function prepare_phase;
method_function phase_by_library, phase_by_update;

/* influence_job.c */
prepare_function prepare_influence;
method_function influence_by_reference, influence_by_library, influence_by_field;

/* sight_jobs.c */
prepare_function prepare_dim_sight, prepare_clear_sight;
method_function sight_by_reference, sight_by_library;

/* view_job.c */
prepare_function prepare_view, prepare_long_shot;
method_function view_by_reference, view_by_library, long_shot;

/* hill_jobs.c */
prepare_function prepare_hill_archer, prepare_flanker, prepare_hill_view;
method_function hill_view_by_reference, hill_view_by_library;

/* field_jobs.c */
prepare_function prepare_field, prepare_export;
method_function field_by_reference, field_by_library, field_by_export, build_costs, export_field,
    export_directions;
void reference_field(struct workload *work, tac_pos goal);

/* repair_job.c */
prepare_function prepare_repair;
method_function repair_by_recomputing, repair_by_library;
double worst_repair(struct workload *work, const char *method); /* in percent of recomputing */

/* route_jobs.c */
prepare_function prepare_route, prepare_joined_route, prepare_short_route,
    prepare_route_past_pieces, prepare_walled_in_route;
method_function route_by_reference, route_by_library;

/* atlas_jobs.c */
prepare_function prepare_atlas_route, prepare_atlas_route_past_pieces, prepare_atlas_making,
    prepare_atlas_edits;
method_function route_without_atlas, make_atlas, edit_atlas;
double atlas_bytes(struct workload *work, const char *method); /* per tile */

/* territory_jobs.c */
prepare_function prepare_regions, prepare_owners;
method_function regions_by_library, owners_by_library;

/* undo_job.c */
prepare_function prepare_undo;
method_function undo_by_rebuilding, undo_by_edits, undo_by_copies;

/* march_job.c */
prepare_function prepare_march;
method_function march_by_library;

/* follow_job.c, order_job.c and turn_job.c */
prepare_function prepare_follow, prepare_order, prepare_turn;
method_function follow_by_reference, follow_by_library, order_by_reference, order_by_library,
    turn_by_reference, turn_by_library;
double turn_queries(struct workload *work, const char *method); /* per turn */

/* search_job.c */
prepare_function prepare_search;
method_function search_with_table, search_without_table;
double search_moves(struct workload *work, const char *method); /* per position */

/* baseline/methods, with a copy of each for every tier that the library is built with. */
#define DECLARE_BASELINE(job)                                                    \
    extern const struct method plain_##job##_baseline, simd128_##job##_baseline, \
        avx2_##job##_baseline
DECLARE_BASELINE(area);
DECLARE_BASELINE(threat);
DECLARE_BASELINE(reach);
DECLARE_BASELINE(facing);
DECLARE_BASELINE(safe);
DECLARE_BASELINE(large_side);
DECLARE_BASELINE(phase);
DECLARE_BASELINE(influence);
DECLARE_BASELINE(sight);
DECLARE_BASELINE(view);
DECLARE_BASELINE(hill_archer);
DECLARE_BASELINE(flanker);
DECLARE_BASELINE(hill_view);
DECLARE_BASELINE(field);
DECLARE_BASELINE(owners);
DECLARE_BASELINE(regions);
DECLARE_BASELINE(route);
DECLARE_BASELINE(march);

#if defined(TAC_HAS_AVX2)
#define BASELINE_COPIES(job) \
    { NULL, &plain_##job##_baseline, &simd128_##job##_baseline, &avx2_##job##_baseline }
#elif defined(TAC_HAS_SIMD128)
#define BASELINE_COPIES(job) \
    { NULL, &plain_##job##_baseline, &simd128_##job##_baseline }
#else
#define BASELINE_COPIES(job) \
    { NULL, &plain_##job##_baseline }
#endif

/* Other libraries. */
method_prepare_function prepare_libtcod, prepare_libtcod_view, prepare_boost;
method_function field_by_libtcod, route_by_libtcod, view_by_libtcod, field_by_boost;

void prepare_update(struct workload *work);
method_function update_by_library, update_by_rebuilding;

#endif
