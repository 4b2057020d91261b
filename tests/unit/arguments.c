#include "arguments.h"
#include "games/games.h"

struct arguments ours, theirs;

static void no_forecast(void *user, uint32_t id, tac_pos at, tac_forecast *forecast) {
    (void)user, (void)id, (void)at, forecast->declined = 1;
}

static void open_on(struct arguments *all, tac_topology topology) {
    static struct board board;
    struct table *table = &all->table;
    table_open(table, 4, 4, topology, NULL);
    all->field_query = (tac_field_query){.size = sizeof all->field_query, .costs = table->costs};
    all->route_query = (tac_route_query){.size = sizeof all->route_query, .costs = table->costs};
    all->reach_lists = (tac_reach_lists){.size = sizeof all->reach_lists};
    all->link = (tac_link){.size = sizeof all->link};
    all->obstacles = (tac_obstacles){.size = sizeof all->obstacles, .opaque = table->set};
    all->order_query = (tac_order_query){.size = sizeof all->order_query};
    all->search_query = (tac_search_query){.size = sizeof all->search_query};
    all->screeps_creep = (tac_screeps_creep){.size = sizeof all->screeps_creep};
    all->placing =
        (tac_placing){.size = sizeof all->placing, .occupied = table->set, .visible = table->set};
    all->filter = (tac_filter){.size = sizeof all->filter, .set = table->set};
    all->game = tic_tac_toe(&board), all->forecast_hook = no_forecast;
    OK(tac_path_assign(table->path, &(tac_pos){1, 1}, 1));
    OK(tac_terrain_create(table->grid, 1, &all->terrain));
    OK(tac_goals_create(table->grid, &all->goals));
    OK(tac_sight_create(table->grid, &(tac_sight_rule){0}, 1, NULL, &all->sight));
    OK(tac_walls_create(table->grid, &all->walls));
    OK(tac_heights_create(table->grid, &all->heights));
    OK(tac_cover_create(table->grid, &all->cover));
    all->weapon = (tac_weapon){.size = sizeof all->weapon, .shape = table->shape};
    OK(tac_regions_create(table->grid, &all->regions));
    OK(tac_atlas_create(table->grid, &all->atlas));
    all->regions_query =
        (tac_regions_query){.size = sizeof all->regions_query, .costs = table->costs};
    OK(tac_chain_create(table->grid, NULL, 0, 0, &all->chain));
    OK(tac_scouts_create(table->grid, NULL, &all->scouts));
    OK(tac_search_create(&all->game, NULL, &all->search));
    OK(tac_screeps_world_create((tac_pos){0, 0}, (tac_pos){0, 0}, NULL, &all->screeps_world));
}

static void close_on(struct arguments *all) {
    tac_terrain_destroy(all->terrain), tac_goals_destroy(all->goals), tac_sight_destroy(all->sight),
        tac_chain_destroy(all->chain);
    tac_scouts_destroy(all->scouts), tac_search_destroy(all->search),
        tac_screeps_world_destroy(all->screeps_world);
    tac_walls_destroy(all->walls);
    tac_heights_destroy(all->heights);
    tac_cover_destroy(all->cover);
    tac_regions_destroy(all->regions);
    tac_atlas_destroy(all->atlas);
    table_close(&all->table);
}

void open_arguments(void) { open_on(&ours, TAC_SQUARE8), open_on(&theirs, TAC_SQUARE4); }
void close_arguments(void) { close_on(&ours), close_on(&theirs); }
