/* Puts two sides on a map, and shows the danger zone and one piece's safest step toward the goal.
 */
#include "demo.h"

#include <errno.h>
#include <getopt.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct scene {
    struct map map;
    bool is_own_map;
    struct picture picture;
    tac_context *context;
    tac_grid *grid;
    tac_costs *costs;
    tac_shape *shape;
    tac_set *ours, *theirs;
    tac_threats *threats;
    tac_reach *reach;
    tac_field *field;
    tac_path *path;
    tac_pos hero, goal, step;
    tac_piece enemies[MOST_PIECES];
    uint32_t enemy_count;
};

static struct tile *tile_at(struct picture *picture, tac_pos at) {
    const int x = at.x - picture->corner.x, y = at.y - picture->corner.y;
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height ? &picture->tiles[y][x]
                                                                         : NULL;
}

static void mark(struct scene *scene, tac_pos at, enum mark shown) {
    struct tile *tile = tile_at(&scene->picture, at);
    if (tile && shown > tile->mark) tile->mark = shown;
}

static void flood_toward(struct scene *scene, tac_pos goal) {
    const tac_field_query query = {
        .size = sizeof query, .costs = scene->costs, .seeds = &goal, .seed_count = 1};
    must(tac_field_compute(scene->context, scene->field, &query));
}

static int32_t distance_from(const struct scene *scene, tac_pos at) {
    int32_t distance;
    must(tac_field_get(scene->field, at, &distance));
    return distance;
}

/* The free tile in view whose distance is nearest to `wanted`, and then as far as can be from the
 * other enemies. Returns false if none is left. */
static bool find_tile(struct scene *scene, int64_t wanted, tac_pos *found) {
    const struct picture *picture = &scene->picture;
    int64_t best = INT64_MAX;
    for (int i = 0; i < picture->width * picture->height; i++) {
        const tac_pos at = {picture->corner.x + i % picture->width,
                            picture->corner.y + i / picture->width};
        if (distance_from(scene, at) == TAC_UNREACHABLE || tile_at(&scene->picture, at)->mark)
            continue;
        int32_t room = 99;
        for (uint32_t k = 0; k < scene->enemy_count; k++) {
            const int32_t apart = tac_distance(picture->topology, at, scene->enemies[k].at);
            if (apart < room) room = apart;
        }
        const int64_t miss = 100 * llabs(distance_from(scene, at) - wanted) - room;
        if (miss < best) best = miss, *found = at;
    }
    return best < INT64_MAX;
}

static int view_start(int centre, int view, int side) {
    const int start = centre - view / 2 > side - view ? side - view : centre - view / 2;
    return start < 0 ? 0 : start & ~1;
}

/* Looks at the roomiest of a few open places. Returns false if the map has none. */
static bool choose_view(struct scene *scene) {
    const struct map *map = &scene->map;
    const int tiles = map->width * map->height;
    tac_pos centre = {-1, -1};
    for (int sample = 0, most = 0; sample < 9; sample++) {
        int i = (int)((int64_t)tiles * ((sample + 4) % 9) / 9) + map->width / 2;
        for (int tries = 0; tries < tiles && map->costs[i % tiles] == TAC_BLOCKED; tries++) i++;
        const tac_pos at = {i % tiles % map->width, i % tiles / map->width};
        must(tac_reach_compute(
            scene->context, scene->reach,
            &(tac_piece){
                .size = sizeof(tac_piece), .costs = scene->costs, .at = at, .budget = 24}));
        const int room = tac_set_count(tac_reach_tiles(scene->reach));
        if (map_is_open(map, at) && room > most) most = room, centre = at;
    }
    struct picture *picture = &scene->picture;
    picture->topology = map->topology;
    picture->width = map->width < VIEW_WIDTH ? map->width : VIEW_WIDTH;
    picture->height = map->height < VIEW_HEIGHT ? map->height : VIEW_HEIGHT;
    picture->corner = (tac_pos){view_start(centre.x, picture->width, map->width),
                                view_start(centre.y, picture->height, map->height)};
    flood_toward(scene, centre);
    return find_tile(scene, TAC_UNREACHABLE, &scene->goal);
}

static tac_piece piece_at(const struct scene *scene, tac_pos at, uint32_t move,
                          const tac_set *allies, const tac_set *foes) {
    return (tac_piece){.size = sizeof(tac_piece),
                       .id = scene->enemy_count,
                       .at = at,
                       .budget = move,
                       .costs = scene->costs,
                       .blocked = foes,
                       .no_stop = allies,
                       .shape = scene->shape};
}

/* The hero starts far from the goal, with the enemies on the way and friends close by. */
static bool place_sides(struct scene *scene) {
    if (!choose_view(scene)) return false;
    mark(scene, scene->goal, MARK_GOAL);
    flood_toward(scene, scene->goal);
    if (!find_tile(scene, 26, &scene->hero)) return false;
    const int32_t far = distance_from(scene, scene->hero);
    mark(scene, scene->hero, MARK_HERO);
    must(tac_set_add(scene->ours, scene->hero));
    flood_toward(scene, scene->hero);
    tac_pos at;
    for (int i = 0; i < 2 && find_tile(scene, 2 + i, &at); i++)
        mark(scene, at, MARK_ALLY), must(tac_set_add(scene->ours, at));
    for (int i = 0; i < MOST_PIECES && find_tile(scene, i ? far * (12 + 2 * i) / 20 : 9, &at);
         i++) {
        mark(scene, at, MARK_ENEMY), must(tac_set_add(scene->theirs, at));
        scene->enemies[i] = piece_at(scene, at, 3, scene->theirs, scene->ours);
        scene->enemy_count++;
    }
    return true;
}

static uint32_t threats_at(const struct scene *scene, tac_pos at) {
    uint32_t ids[MOST_PIECES], count;
    must(tac_threats_reaches(scene->threats, at, ids, MOST_PIECES, &count));
    return count;
}

/* The part that a game would run: the stop under the fewest threats, and of those the nearest. */
static void plan_step(struct scene *scene) {
    must(tac_threats_clear(scene->threats));
    must(
        tac_threats_add_all(scene->context, scene->threats, scene->enemies, scene->enemy_count, 0));
    flood_toward(scene, scene->goal);
    const tac_piece hero = piece_at(scene, scene->hero, 5, scene->ours, scene->theirs);
    must(tac_reach_compute(scene->context, scene->reach, &hero));
    int64_t best = INT64_MAX;
    for (tac_pos at = {-1, -1}; tac_set_next(tac_reach_stops(scene->reach), &at);) {
        const int64_t rank = (int64_t)threats_at(scene, at) << 32 | distance_from(scene, at);
        if (rank < best) best = rank, scene->step = at;
    }
    must(tac_reach_path(scene->reach, scene->step, scene->path));
}

static double microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static void show(struct scene *scene) {
    plan_step(scene);
    const double start = microseconds();
    plan_step(scene);
    const double took = microseconds() - start;

    struct picture *picture = &scene->picture;
    for (int i = 0; i < picture->width * picture->height; i++) {
        const tac_pos at = {picture->corner.x + i % picture->width,
                            picture->corner.y + i / picture->width};
        tile_at(picture, at)->cost = scene->map.costs[at.y * scene->map.width + at.x];
        tile_at(picture, at)->threats = (int)threats_at(scene, at);
        if (tac_set_contains(tac_reach_stops(scene->reach), at)) mark(scene, at, MARK_REACH);
    }
    tac_pos at;
    for (uint32_t i = 0; tac_path_get(scene->path, i, &at) == TAC_OK; i++)
        mark(scene, at, MARK_PATH);
    mark(scene, scene->step, MARK_STEP);
    const char *no_colour = getenv("NO_COLOR");
    print_picture(picture, isatty(STDOUT_FILENO) && !(no_colour && *no_colour));
    if (picture->width < scene->map.width || picture->height < scene->map.height)
        printf("Showing %d x %d of %d x %d tiles, from (%d, %d).\n", picture->width,
               picture->height, scene->map.width, scene->map.height, picture->corner.x,
               picture->corner.y);
    printf("Safest step: (%d, %d) to (%d, %d), under %u threats; goal distance %d to %d.\n",
           scene->hero.x, scene->hero.y, scene->step.x, scene->step.y,
           threats_at(scene, scene->step), distance_from(scene, scene->hero),
           distance_from(scene, scene->step));
    printf("%u threats, a field over the whole map and the step took %.1f us on the %s tier.\n",
           scene->enemy_count, took, tac_tier_name(tac_context_tier(scene->context)));
}

static int run(struct scene *scene, const char *svg) {
    const struct map *map = &scene->map;
    must(tac_context_create(NULL, &scene->context));
    must(tac_grid_create(map->width, map->height, map->topology, NULL, &scene->grid));
    must(tac_costs_create(scene->grid, NULL, &scene->costs));
    must(tac_costs_import(scene->costs, map->costs, (uint64_t)map->width * (uint64_t)map->height,
                          NULL));
    must(tac_shape_create(scene->grid, &(tac_range){1, 2}, 1, 0, &scene->shape));
    must(tac_set_create(scene->grid, &scene->ours));
    must(tac_set_create(scene->grid, &scene->theirs));
    must(tac_threats_create(scene->grid, &scene->threats));
    must(tac_reach_create(scene->grid, &scene->reach));
    must(tac_field_create(scene->grid, &scene->field));
    must(tac_path_create(scene->grid, &scene->path));
    if (!place_sides(scene))
        return fputs("The map needs two open tiles side by side, for a piece and a goal.\n",
                     stderr),
               1;
    if (scene->is_own_map) furnish_own_map(scene->costs, &scene->picture);
    show(scene);
    if (!write_svg(&scene->picture, svg))
        return fprintf(stderr, "%s: %s\n", svg, strerror(errno)), 1;
    return printf("Wrote %s\n", svg), 0;
}

static int usage(FILE *out, int status) {
    fputs("usage: tacgrid-demo [--svg FILE] [--legend WORDS] [MAP]\n"
          "  MAP       mixed-N, maze-N, a Moving AI .map, a grid of costs or names, or a drawing\n"
          "  --legend  what the map's names or tile numbers cost, as in \"Gg=1 Ww=3 *=-1\"\n"
          "  --svg     where to write the picture; by default demo.svg\n",
          out);
    return status;
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"svg", required_argument, NULL, 's'},
                                            {"legend", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {0}};
    const char *svg = "demo.svg", *legend = NULL;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        switch (option) {
        case 's': svg = optarg; break;
        case 'l':
            if (legend) return fputs("give one --legend, with all the names in it\n", stderr), 2;
            legend = optarg;
            break;
        case 'h': return usage(stdout, 0);
        default: return usage(stderr, 2);
        }
    }
    if (legend && optind == argc) return fputs("--legend needs a map\n", stderr), usage(stderr, 2);
    if (argc - optind > 1)
        return fputs("give one map at most, and a legend in quotes\n", stderr), usage(stderr, 2);
    static struct scene scene;
    struct map_error error;
    scene.is_own_map = optind == argc;
    if (!(scene.is_own_map ? parse_own_map(&scene.map, &error)
                           : map_load_with_legend(argv[optind], legend, &scene.map, &error)))
        return fprintf(stderr, "%s\n", error.text), 1;
    if (!scene.is_own_map) map_describe(stdout, argv[optind], &scene.map);
    const int status = run(&scene, svg);
    tac_path_destroy(scene.path), tac_field_destroy(scene.field), tac_reach_destroy(scene.reach),
        tac_threats_destroy(scene.threats);
    tac_set_destroy(scene.ours), tac_set_destroy(scene.theirs), tac_shape_destroy(scene.shape),
        tac_costs_destroy(scene.costs);
    tac_grid_destroy(scene.grid), tac_context_destroy(scene.context);
    free(scene.map.costs);
    return status;
}
