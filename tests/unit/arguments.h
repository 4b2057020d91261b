/* A valid argument of every type, for the generated checks of null pointers and foreign grids. */
#ifndef TAC_TESTS_UNIT_ARGUMENTS_H
#define TAC_TESTS_UNIT_ARGUMENTS_H

#include "unit.h"

struct arguments {
    struct table table;
    tac_terrain *terrain;
    tac_goals *goals;
    tac_sight *sight;
    tac_walls *walls;
    tac_heights *heights;
    tac_cover *cover;
    tac_regions *regions;
    tac_atlas *atlas;
    tac_regions_query regions_query;
    tac_chain *chain;
    tac_scouts *scouts;
    tac_search *search;
    tac_screeps_world *screeps_world;
    tac_field_query field_query;
    tac_route_query route_query;
    tac_reach_lists reach_lists;
    tac_link link;
    tac_obstacles obstacles;
    tac_weapon weapon;
    tac_order_query order_query;
    tac_search_query search_query;
    tac_screeps_creep screeps_creep;
    tac_placing placing;
    tac_filter filter;
    tac_game game;
    tac_forecast_hook forecast_hook;
    uint64_t plain[64]; /* for any pointer to plain data */
};

/* Two sets of them, on grids of different topology. */
extern struct arguments ours, theirs;
void open_arguments(void);
void close_arguments(void);

#endif
