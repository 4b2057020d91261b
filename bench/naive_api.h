/* Included ahead of the skirmish's own sources, this builds the very same bot on the reference
 * kernels in naive_api.c. Grids, terrain and the game search stay the library's. */
#ifndef TAC_BENCH_NAIVE_API_H
#define TAC_BENCH_NAIVE_API_H

/* clang-format off */
#define tac_costs_create_by_kind naive_costs_create_by_kind
#define tac_costs_destroy naive_costs_destroy
#define tac_goals_add_kind naive_goals_add_kind
#define tac_goals_assign naive_goals_assign
#define tac_goals_create naive_goals_create
#define tac_goals_destroy naive_goals_destroy
#define tac_goals_distance naive_goals_distance
#define tac_goals_field naive_goals_field
#define tac_order_commands naive_order_commands
#define tac_rank_choices naive_rank_choices
#define tac_reach_compute naive_reach_compute
#define tac_reach_create naive_reach_create
#define tac_reach_destroy naive_reach_destroy
#define tac_reach_stops naive_reach_stops
#define tac_reach_strikes naive_reach_strikes
#define tac_set_add_all naive_set_add_all
#define tac_set_clear naive_set_clear
#define tac_set_create naive_set_create
#define tac_set_destroy naive_set_destroy
#define tac_set_list naive_set_list
#define tac_shape_create naive_shape_create
#define tac_shape_destroy naive_shape_destroy
#define tac_threats_add_all naive_threats_add_all
#define tac_threats_clear naive_threats_clear
#define tac_threats_create naive_threats_create
#define tac_threats_destroy naive_threats_destroy
#define tac_threats_reaches_all naive_threats_reaches_all
#define tac_threats_update naive_threats_update
#define tac_threats_weigh_all naive_threats_weigh_all

#define skirmish_candidates naive_skirmish_candidates
#define skirmish_close naive_skirmish_close
#define skirmish_commands naive_skirmish_commands
#define skirmish_cover naive_skirmish_cover
#define skirmish_damage naive_skirmish_damage
#define skirmish_first_legal naive_skirmish_first_legal
#define skirmish_give_command naive_skirmish_give_command
#define skirmish_open naive_skirmish_open
#define skirmish_open_bot naive_skirmish_open_bot
#define skirmish_pick naive_skirmish_pick
#define skirmish_piece naive_skirmish_piece
#define skirmish_place_pieces naive_skirmish_place_pieces
#define skirmish_plan naive_skirmish_plan
#define skirmish_play naive_skirmish_play
#define skirmish_result naive_skirmish_result
#define skirmish_roles naive_skirmish_roles
#define skirmish_score naive_skirmish_score
#define skirmish_take_turn naive_skirmish_take_turn
#define skirmish_update_threats naive_skirmish_update_threats
/* clang-format on */

#endif
