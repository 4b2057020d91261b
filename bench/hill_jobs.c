/* Threats and views over hills, and the tiles that a piece can flank. */
#include "hill_jobs.h"
#include "threat_jobs.h"

static void destroy_heights(void *heights) { tac_heights_destroy(heights); }
static void destroy_cover(void *cover) { tac_cover_destroy(cover); }

/* Random heights this far apart, and even slopes between them. */
enum { HILL_SPACING = 6 };

static int between_posts(int first, int second, int place) {
    return first * (HILL_SPACING - place % HILL_SPACING) + second * (place % HILL_SPACING);
}

/* `bytes` gets the reference's copy. */
static tac_heights *raise_hills(struct workload *work, const uint8_t **bytes) {
    const ref_grid grid = work->reference.grid;
    const int columns = grid.width / HILL_SPACING + 2, rows = grid.height / HILL_SPACING + 2;
    uint8_t *posts = workload_memory(work, (size_t)columns, (size_t)rows);
    tac_random random = {27};
    for (int i = 0; i < columns * rows; i++)
        posts[i] = (uint8_t)tac_random_below(&random, HIGHEST_HILL + 1);
    tac_heights *heights;
    must(tac_heights_create(work->grid, &heights));
    workload_own(work, heights, destroy_heights);
    uint8_t *cells = workload_memory(work, ref_size(grid), 1);
    REF_EACH_TILE(grid, at) {
        const uint8_t *upper = posts + at.y / HILL_SPACING * columns + at.x / HILL_SPACING,
                      *lower = upper + columns;
        const int area = HILL_SPACING * HILL_SPACING,
                  sum = between_posts(between_posts(upper[0], upper[1], at.x),
                                      between_posts(lower[0], lower[1], at.x), at.y);
        cells[ref_index(grid, at)] = (uint8_t)((sum + area / 2) / area);
        must(tac_heights_set(heights, at, cells[ref_index(grid, at)]));
    }
    *bytes = cells;
    return heights;
}

/* Makes the piece's shape its one weapon, and returns that weapon's rules for the reference. */
static ref_targeting *aim_weapon(struct workload *work) {
    struct threat_job *job = work->own;
    ref_targeting *rules = workload_memory(work, 1, sizeof *rules);
    job->arms[0].shape.targeting = rules;
    if (job->piece.shape)
        job->weapons[0] = (tac_weapon){.size = sizeof(tac_weapon), .shape = job->piece.shape};
    job->piece.shape = NULL;
    job->piece.weapons = job->weapons;
    job->piece.weapon_count = 1;
    return rules;
}

void prepare_hill_archer(struct workload *work) {
    enum { ABOVE = 3, RANGE_PER = 2 };
    static const uint8_t up[] = {0, 1}, down[] = {0, 0, 1};
    struct threat_job *job = open_piece(work, (int)work->job->range.max + HIGHEST_HILL / RANGE_PER);
    ref_map *map = &work->reference;
    tac_heights *heights = raise_hills(work, &map->heights);
    map->up = up;
    map->up_count = COUNT_OF(up);
    map->down = down;
    map->down_count = COUNT_OF(down);
    must(tac_costs_follow_heights(work->costs, heights, up, COUNT_OF(up), down, COUNT_OF(down)));
    *aim_weapon(work) = (ref_targeting){
        .heights = map->heights, .above = ABOVE, .below = INT64_MAX, .range_per = RANGE_PER};
    job->weapons[0].flags = TAC_WEAPON_LIMITS_ABOVE;
    job->weapons[0].heights = heights;
    job->weapons[0].above = ABOVE;
    job->weapons[0].range_per = RANGE_PER;
}

void prepare_flanker(struct workload *work) {
    prepare_line_of_fire(work);
    struct threat_job *job = work->own;
    const ref_grid grid = work->reference.grid;
    const struct mask walls = job->arms[0].opaque;
    tac_cover *cover;
    must(tac_cover_create(work->grid, &cover));
    workload_own(work, cover, destroy_cover);
    must(tac_cover_derive(
        cover, &(tac_obstacles){.size = sizeof(tac_obstacles), .opaque = walls.set}, 1, 0));
    ref_cover *levels = workload_memory(work, ref_size(grid), sizeof *levels);
    tac_pos beyond;
    REF_EACH_TILE(grid, at)
        for (tac_direction side = TAC_NORTH; side <= TAC_NORTH_WEST; side++)
            levels[ref_index(grid, at)].toward[side] =
                ref_beyond_side(grid.topology, at, side, &beyond) &&
                ref_has(grid, walls.bytes, beyond);
    aim_weapon(work)->cover = levels;
    job->weapons[0].cover = cover;
    /* The reference takes a millisecond over each. */
    work->calls = smaller(work->calls, 16 * SIDE_THREATS);
}

void prepare_hill_view(struct workload *work) {
    const size_t side = 2 * (size_t)work->job->budget + 1;
    struct hill_view_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_draw_starts(work, 1000);
    job->reference = (ref_obstacles){.eye_height = EYE_HEIGHT, .target_height = TARGET_HEIGHT};
    job->obstacles = (tac_obstacles){.size = sizeof job->obstacles,
                                     .heights = raise_hills(work, &job->reference.heights),
                                     .eye_height = EYE_HEIGHT,
                                     .target_height = TARGET_HEIGHT};
    job->seen.tiles = workload_memory(work, side, side);
}

void hill_view_by_reference(struct workload *work, int call, uint64_t *checksum) {
    struct hill_view_job *job = work->own;
    const ref_grid grid = work->reference.grid;
    const tac_eye eye = {work->starts[call], work->job->budget};
    ref_window_around(&job->seen, grid, eye.at, (int)eye.sight);
    for (int i = 0; i < job->seen.width * job->seen.height; i++) {
        const tac_pos at = {job->seen.x + i % job->seen.width, job->seen.y + i / job->seen.width};
        job->seen.tiles[i] = ref_in_view(grid, &job->reference, eye, TAC_VIEW_ROUND, at);
    }
    job->answer = ref_window_has(&job->seen, work->goals[call]);
    if (checksum) fold_window(checksum, &job->seen);
}

void hill_view_by_library(struct workload *work, int call, uint64_t *checksum) {
    struct hill_view_job *job = work->own;
    const tac_eye eye = {work->starts[call], work->job->budget};
    must(tac_view_visible(work->context, &job->obstacles, &eye, 1, TAC_VIEW_ROUND, work->set));
    job->answer = tac_set_contains(work->set, work->goals[call]);
    if (checksum) fold_set(checksum, work->set);
}
