/* Scouts' reports: runs along the edge that narrow round the true tile. */
#include "base/sized.h"
#include "grid/set.h"
#include <tacgrid/scouts.h>

enum { LONGEST_RUN = 13, FURTHEST_ASIDE = 6, NOT_SCOUTED = -1 };

struct expected_arrival {
    tac_arrival truth;
    int32_t quality;
    int32_t before, after; /* the run, in tiles either side of the true one */
};

struct tac_scouts {
    tac_grid grid;
    tac_scouts_options options;
    uint32_t count;
    struct buffer arrivals;
};

static struct expected_arrival *arrival_at(const tac_scouts *scouts, uint32_t index) {
    return (struct expected_arrival *)scouts->arrivals.data + index;
}

static struct expected_arrival *find_arrival(const tac_scouts *scouts, uint32_t id) {
    for (uint32_t i = 0; i < scouts->count; i++)
        if (arrival_at(scouts, i)->truth.id == id) return arrival_at(scouts, i);
    return NULL;
}

static tac_pos along_edge(const tac_grid *grid, tac_pos from, int32_t tiles) {
    const int32_t length = tac__edge_length(grid);
    return tac__edge_tile(grid, (tac__edge_index(grid, from) + tiles % length + length) % length);
}

/* How far a run may stretch from a tile, up to `most`: the edge of a thin grid has two ends. */
static int32_t edge_room(const tac_grid *grid, tac_pos at, bool ahead, int32_t most) {
    if (grid->width > 1 && grid->height > 1) return most;
    const int32_t index = tac__edge_index(grid, at);
    return min32(most, ahead ? tac__edge_length(grid) - 1 - index : index);
}

tac_status tac_scouts_create(const tac_grid *grid, const tac_scouts_options *options,
                             tac_scouts **scouts) {
    REQUIRE(grid && scouts, TAC_ERR_NULL);
    REQUIRE(!grid->wraps, TAC_ERR_UNSUPPORTED);
    tac_scouts value = {.grid = *grid};
    if (options) TRY(READ_FLAGGED(tac_scouts_options, aside_chance, options, &value.options, 0));
    REQUIRE(value.options.kind_quality <= 100 && value.options.aside_chance <= 100,
            TAC_ERR_ARGUMENT);
    tac_scouts *made = tac__allocate(&grid->allocator, sizeof *made);
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    *made = value;
    *scouts = made;
    return TAC_OK;
}

void tac_scouts_destroy(tac_scouts *scouts) {
    if (!scouts) return;
    release_buffer(&scouts->grid.allocator, &scouts->arrivals);
    tac__release(&scouts->grid.allocator, scouts, sizeof *scouts);
}

tac_status tac_scouts_add(tac_scouts *scouts, const tac_arrival *arrival) {
    REQUIRE(scouts && arrival, TAC_ERR_NULL);
    const tac_grid *grid = &scouts->grid;
    REQUIRE(on_grid(grid, arrival->at), TAC_ERR_OUTSIDE);
    REQUIRE(on_edge(grid, arrival->at), TAC_ERR_ARGUMENT);
    REQUIRE(scouts->count < TAC_MAX_ARRIVALS, TAC_ERR_LIMIT);
    REQUIRE(!find_arrival(scouts, arrival->id), TAC_ERR_DUPLICATE_ID);
    TRY(reserve(&grid->allocator, &scouts->arrivals,
                (scouts->count + (uint64_t)1) * sizeof(struct expected_arrival)));
    *arrival_at(scouts, scouts->count++) = (struct expected_arrival){
        *arrival, NOT_SCOUTED, edge_room(grid, arrival->at, false, LONGEST_RUN),
        edge_room(grid, arrival->at, true, LONGEST_RUN)};
    return TAC_OK;
}

static int32_t run_length(int32_t quality) {
    static const struct {
        int32_t up_to, length;
    } runs[] = {{10, LONGEST_RUN}, {30, 11}, {40, 9}, {50, 8}, {60, 7},
                {70, 6},           {80, 5},  {95, 3}, {100, 1}};
    size_t i = 0;
    while (quality > runs[i].up_to) i++;
    return runs[i].length;
}

tac_status tac_scouts_observe(tac_scouts *scouts, uint32_t first_round, const uint8_t *qualities,
                              uint32_t count, tac_random *random) {
    REQUIRE(scouts && (qualities || !count) && random, TAC_ERR_NULL);
    for (uint32_t i = 0; i < count; i++) REQUIRE(qualities[i] <= 100, TAC_ERR_ARGUMENT);
    for (uint32_t i = 0; i < scouts->count; i++) {
        struct expected_arrival *arrival = arrival_at(scouts, i);
        const uint32_t ahead = arrival->truth.round - first_round;
        if (arrival->truth.round < first_round || ahead >= count ||
            qualities[ahead] <= arrival->quality)
            continue;
        arrival->quality = qualities[ahead];
        /* Any place within the old run that still holds the true tile. */
        const int32_t others =
            min32(run_length(arrival->quality), tac__edge_length(&scouts->grid)) - 1;
        const int32_t fewest = max32(others - arrival->after, 0),
                      most = min32(others, arrival->before);
        arrival->before = fewest + tac_random_below(random, most - fewest + 1);
        arrival->after = others - arrival->before;
    }
    return TAC_OK;
}

static bool is_reported(const struct expected_arrival *arrival, uint32_t round) {
    return arrival->truth.round == round && arrival->quality != NOT_SCOUTED;
}

tac_status tac_scouts_reports(const tac_scouts *scouts, uint32_t round, tac_report *reports,
                              uint32_t capacity, uint32_t *count) {
    REQUIRE(scouts, TAC_ERR_NULL);
    uint32_t reported = 0;
    for (uint32_t i = 0; i < scouts->count; i++)
        reported += is_reported(arrival_at(scouts, i), round);
    TRY(check_room(reports, capacity, count, reported));
    for (uint32_t i = 0, listed = 0; listed < reported; i++) {
        const struct expected_arrival *arrival = arrival_at(scouts, i);
        const uint32_t quality = (uint32_t)arrival->quality;
        if (is_reported(arrival, round))
            reports[listed++] = (tac_report){
                arrival->truth.id, round,
                quality < scouts->options.kind_quality ? TAC_UNKNOWN_KIND : arrival->truth.kind,
                quality};
    }
    return TAC_OK;
}

tac_status tac_scouts_tiles(const tac_scouts *scouts, uint32_t id, tac_set *tiles) {
    REQUIRE(scouts, TAC_ERR_NULL);
    REQUIRE_ON(&scouts->grid, tiles);
    const struct expected_arrival *arrival = find_arrival(scouts, id);
    REQUIRE(arrival, TAC_ERR_UNKNOWN_ID);
    REQUIRE(arrival->quality != NOT_SCOUTED, TAC_ERR_EMPTY);
    set_clear(tiles);
    for (int32_t i = -arrival->before; i <= arrival->after; i++)
        set_put(tiles, along_edge(&scouts->grid, arrival->truth.at, i));
    return TAC_OK;
}

int32_t tac_scouts_arrive(tac_scouts *scouts, uint32_t id, tac_random *random,
                          tac_arrival *arrival) {
    REQUIRE(scouts && random && arrival, TAC_ERR_NULL);
    struct expected_arrival *found = find_arrival(scouts, id);
    REQUIRE(found, TAC_ERR_UNKNOWN_ID);
    *arrival = found->truth;
    memmove(found, found + 1,
            (size_t)(arrival_at(scouts, --scouts->count) - found) * sizeof *found);

    const tac_grid *grid = &scouts->grid;
    const int32_t furthest = min32(FURTHEST_ASIDE, tac__edge_length(grid) - 1);
    const int32_t before = edge_room(grid, arrival->at, false, furthest),
                  after = edge_room(grid, arrival->at, true, furthest);
    if (!furthest || tac_random_below(random, 100) >= (int32_t)scouts->options.aside_chance)
        return 0;
    const int32_t offset = tac_random_below(random, before + after) - before;
    arrival->at = along_edge(grid, arrival->at, offset < 0 ? offset : offset + 1);
    return 1;
}
