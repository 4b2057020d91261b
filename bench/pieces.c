/* The pieces that jobs move, each described to the library, the reference and the baseline. */
#include "baseline/board.h"
#include "threat_jobs.h"

static struct arm *add_arm(struct workload *work, tac_range range) {
    struct threat_job *job = work->own;
    struct arm *arm = &job->arms[job->arm_count++];
    arm->range = range;
    arm->shape = (ref_shape){.metric = work->map->topology,
                             .ranges = &arm->range,
                             .count = 1,
                             .omit_own_tiles = work->job->shape_flags & TAC_SHAPE_OMIT_OWN_TILES};
    return arm;
}

static tac_weapon *add_weapon(struct workload *work, tac_range range) {
    struct threat_job *job = work->own;
    tac_weapon *weapon = &job->weapons[job->piece.weapon_count++];
    *weapon = (tac_weapon){.size = sizeof *weapon, .shape = workload_shape(work, range)};
    job->piece.weapons = job->weapons;
    return weapon;
}

int furthest_strike(const struct workload *work, uint32_t move, int longest_range) {
    const int steps = move ? (int)move / work->cheapest_step + work->free_tiles : 0;
    return smaller(steps, larger(work->map->width, work->map->height)) + longest_range;
}

static int tiles_within(const struct workload *work, int radius) {
    return smaller(2 * radius + 1, work->map->width) * smaller(2 * radius + 1, work->map->height);
}

void set_move(struct workload *work, uint32_t move) {
    struct threat_job *job = work->own;
    job->piece.budget = move;
    job->walk.limit = move;
    const uint32_t turns = work->job->turns ? work->job->turns : 1;
    job->radius_on_foot = furthest_strike(work, move * turns, job->longest_range);
    job->radius = work->reference.link_count ? larger(work->map->width, work->map->height)
                                             : job->radius_on_foot;
}

struct threat_job *open_threat_job(struct workload *work, uint32_t move, int longest_range,
                                   int windows) {
    struct threat_job *job = work->own = workload_memory(work, 1, sizeof *job);
    workload_add_costs(work);
    job->threats = workload_threats(work);
    job->piece = (tac_piece){.size = sizeof(tac_piece),
                             .costs = work->costs,
                             .shape = workload_shape(work, work->job->range)};
    job->walk =
        (ref_walk){.map = &work->reference, .seeds = &job->seed, .seed_count = 1, .is_piece = true};
    add_arm(work, work->job->range);
    job->longest_range = longest_range;
    set_move(work, move);
    job->most_stops = work->job->wraps ? tile_count(work) : tiles_within(work, job->radius);
    const size_t window = (size_t)job->most_stops;
    job->stops = workload_memory(work, window, sizeof *job->stops);
    job->firing = workload_memory(work, window, sizeof *job->firing);
    job->windows = workload_memory(work, (size_t)windows, sizeof *job->windows);
    for (int i = 0; i < windows; i++) job->windows[i].tiles = workload_memory(work, window, 1);
    return job;
}

static struct mask scatter(struct workload *work, uint64_t seed, int how_many, int out_of) {
    const struct mask mask = workload_mask(work);
    tac_random random = {seed};
    REF_EACH_TILE(work->reference.grid, at)
        if (tac_random_below(&random, out_of) < how_many) mask_add(work, mask, at);
    return mask;
}

void scatter_pieces(struct workload *work) {
    struct threat_job *job = work->own;
    const struct mask enemies = scatter(work, 3, 2, 100);
    const struct mask allies = scatter(work, 4, 2, 100);
    job->piece.blocked = enemies.set;
    job->walk.blocked = enemies.bytes;
    job->piece.no_stop = allies.set;
    job->walk.no_stop = allies.bytes;
}

struct board *board_for_piece(struct workload *work) {
    const struct threat_job *job = work->own;
    struct board *board = board_create(work, job->longest_range);
    board_mark(board, job->piece.blocked, MARK_BLOCKED);
    board_mark(board, job->piece.no_stop, MARK_NO_STOP);
    board_mark(board, job->piece.halts, MARK_HALTS);
    board->pairs = work->reference.pairs;
    if (board->pairs) board->rules |= RULE_PAIRS;
    if (job->piece.halts) board->rules |= RULE_HALTS;
    if (job->piece.guards) board_add_roads_and_guards(work, board);
    if (job->piece.width == 2) board_fit_two_by_two(board);
    return board;
}

/* Across many free tiles a move can cover the map, and then fewer are made. */
struct threat_job *open_piece(struct workload *work, int longest_range) {
    enum { MOST_CALLS = 2048, TILES_PER_PASS = MOST_CALLS * 64 * 64 };
    const int tiles = tiles_within(work, furthest_strike(work, work->job->budget, longest_range));
    workload_draw_starts(work, larger(smaller(TILES_PER_PASS / tiles, MOST_CALLS), SIDE_THREATS));
    struct threat_job *job = open_threat_job(work, work->job->budget, longest_range, SIDE_THREATS);
    scatter_pieces(work);
    return job;
}

static struct threat_job *open_usual_piece(struct workload *work) {
    return open_piece(work, (int)work->job->range.max);
}

void prepare_piece(struct workload *work) { open_usual_piece(work); }

/* The library gets a weapon for each distance. By hand, they would be merged into one. */
void prepare_two_weapons(struct workload *work) {
    const tac_range both = work->job->range;
    open_usual_piece(work)->piece.shape = NULL;
    add_weapon(work, (tac_range){both.min, both.min});
    add_weapon(work, (tac_range){both.min + 1, both.max});
}

void prepare_ballista(struct workload *work) {
    const tac_range range = {3, 10};
    open_piece(work, (int)range.max);
    const struct mask emplacements = scatter(work, 5, 1, 150);
    add_weapon(work, range)->from = emplacements.set;
    add_arm(work, range)->from = emplacements;
}

void prepare_artillery(struct workload *work) {
    struct threat_job *job = open_usual_piece(work);
    job->piece.shape = NULL;
    add_weapon(work, work->job->range)->flags = TAC_WEAPON_FROM_START;
    job->arms[0].from_start = true;
}

void prepare_line_of_fire(struct workload *work) {
    struct threat_job *job = open_usual_piece(work);
    const struct mask walls = workload_walls(work);
    job->piece.shape = NULL;
    add_weapon(work, work->job->range)->opaque = walls.set;
    job->arms[0].opaque = walls;
}

void prepare_sniper(struct workload *work) {
    prepare_line_of_fire(work);
    struct threat_job *job = work->own;
    job->weapons[0].flags = TAC_WEAPON_FROM_START;
    job->arms[0].from_start = true;
}

static bool has_room(const struct workload *work, const tac_piece *piece, tac_pos anchor) {
    for (tac_pos at = anchor; at.y < anchor.y + (int)piece->height; at.y++)
        for (at.x = anchor.x; at.x < anchor.x + (int)piece->width; at.x++)
            if (!map_is_open(work->map, at) || tac_set_contains(piece->blocked, at)) return false;
    return true;
}

void prepare_footprint(struct workload *work) {
    struct threat_job *job = open_usual_piece(work);
    job->piece.width = job->piece.height = 2;
    job->walk.width = job->walk.height = 2;
    job->piece.no_stop = NULL;
    job->walk.no_stop = NULL;

    struct map anchors = repeat_map(work->map, 1);
    REF_EACH_TILE(work->reference.grid, at)
        if (!has_room(work, &job->piece, at))
            anchors.costs[at.y * anchors.width + at.x] = TAC_BLOCKED;
    draw_open_tiles(&anchors, &(tac_random){6}, work->starts, work->calls);
    if (!map_is_open(&anchors, work->starts[0])) work->refusal = "a 2 x 2 piece fits nowhere";
    free(anchors.costs);
}

static uint8_t kind_for_pairs(uint8_t cost) { return (uint8_t)smaller(cost, PAIR_KINDS - 1); }

/* A step costs one less where it stays on the same kind of rough ground. */
void prepare_pairs(struct workload *work) {
    work->cheapest_step = larger(work->cheapest_step - 1, 1);
    struct threat_job *job = open_usual_piece(work);
    uint8_t *pairs = workload_memory(work, PAIR_KINDS, PAIR_KINDS);
    for (int from = 0; from < PAIR_KINDS; from++)
        for (int to = 0; to < PAIR_KINDS; to++)
            pairs[from * PAIR_KINDS + to] =
                (uint8_t)(to == PAIR_KINDS - 1 ? TAC_BLOCKED : to - (from == to && to > 1));
    tac_terrain *terrain = workload_terrain(work, PAIR_KINDS, kind_for_pairs, NULL);
    must(tac_costs_create_by_pair(terrain, pairs, PAIR_KINDS * PAIR_KINDS, NULL, &work->costs));
    workload_own_costs(work, work->costs);
    job->piece.costs = work->costs;
    work->reference.pairs = pairs;
    work->reference.kinds = PAIR_KINDS;
    if (!map_is_open(work->map, work->starts[0])) work->refusal = "no tile is open";
}

void prepare_zone_of_control(struct workload *work) {
    struct threat_job *job = open_usual_piece(work);
    const struct mask zone = workload_mask(work);
    must(tac_set_zone_of_control(work->context, work->set, job->piece.blocked));
    for (tac_pos at = {-1, -1}; tac_set_next(work->set, &at);) mask_add(work, zone, at);
    job->piece.halts = zone.set;
    job->walk.halts = zone.bytes;
}

void prepare_turns(struct workload *work) {
    prepare_zone_of_control(work);
    struct threat_job *job = work->own;
    job->piece.turns = work->job->turns;
    job->walk.turns = (int)work->job->turns;
    job->walk.later_budget = job->walk.limit;
    job->arrivals = workload_memory(work, ref_size(work->reference.grid), sizeof *job->arrivals);
}

/* The enemies are the guards. No step is cheaper than a road. */
void prepare_civ(struct workload *work) {
    work->cheapest_step = 1;
    struct threat_job *job = open_usual_piece(work);
    job->piece.flags = TAC_PIECE_OVERSPENDS;
    job->walk.overspends = true;
    job->piece.guards = job->piece.blocked;
    job->walk.guards = job->walk.blocked;
}
