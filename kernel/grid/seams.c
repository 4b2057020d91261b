#include "grid/seams.h"

/* Most places are within one lap, which spares them the division. */
static int32_t within_period(int32_t place, int32_t period) {
    if (!period) return place;
    if (place < -period || place >= 2 * period) place %= period;
    return place < 0 ? place + period : place >= period ? place - period : place;
}

tac_pos tac__wrapped(const tac_grid *grid, tac_pos at) {
    return (tac_pos){within_period(at.x, grid->period.x), within_period(at.y, grid->period.y)};
}

struct box tac__box_on_map(const tac_grid *grid, struct box box) {
    const struct box clipped = box_clip(box, grid), across = grid->period.x ? box : clipped,
                     down = grid->period.y ? box : clipped;
    return (struct box){across.x0, down.y0, across.x1, down.y1};
}

struct box tac__box_wrapped(const tac_grid *grid, struct box box) {
    box = box_moved(box, tac__first_copy(grid, box));
    if (grid->period.x && box.x0 < 0) box.x1 = grid->width;
    if (grid->period.y && box.y0 < 0) box.y1 = grid->height;
    return box_clip(box, grid);
}

bool tac__box_holds_copy(const tac_grid *grid, struct box box, tac_pos at) {
    const tac_pos within = tac__wrapped(grid, (tac_pos){at.x - box.x0, at.y - box.y0});
    return box_holds(box, (tac_pos){box.x0 + within.x, box.y0 + within.y});
}

/* The one that brings its last tile onto the grid. */
tac_pos tac__first_copy(const tac_grid *grid, struct box box) {
    const tac_pos last = {box.x1 - 1, box.y1 - 1}, tile = tac__wrapped(grid, last);
    return (tac_pos){tile.x - last.x, tile.y - last.y};
}

tac_pos tac__next_copy(const tac_grid *grid, struct box box, tac_pos by) {
    if (grid->period.x && box.x0 + by.x < 0) return (tac_pos){by.x + grid->period.x, by.y};
    if (!grid->period.y || box.y0 + by.y >= 0) return (tac_pos){NO_MORE_COPIES, 0};
    return (tac_pos){tac__first_copy(grid, box).x, by.y + grid->period.y};
}

/* How much further a shifted hex makes the way from one centre to another, in half tiles. */
static tac_pos half_shift(tac_topology topology, tac_pos from, tac_pos to) {
    const int32_t shift = is_shifted(topology, to) - is_shifted(topology, from);
    return shifts_rows(topology) ? (tac_pos){shift, 0} : (tac_pos){0, shift};
}

bool tac__is_nearest_copy(const tac_grid *grid, tac_pos from, tac_pos to) {
    const tac_pos shift = half_shift(grid->topology, from, to);
    return (!grid->period.x || abs32(2 * (to.x - from.x) + shift.x) <= grid->period.x) &&
           (!grid->period.y || abs32(2 * (to.y - from.y) + shift.y) <= grid->period.y);
}

/* Along one axis: lists where the nearest copies lie, and returns how many they are. */
static int32_t nearest_places(int32_t from, int32_t to, int32_t shift, int32_t period,
                              int32_t places[2]) {
    places[0] = to;
    if (!period) return 1;
    const int32_t apart = within_period(to, period) - within_period(from, period),
                  halves = 2 * apart + shift, lap = halves < 0 ? period : -period;
    places[0] = from + apart + (abs32(halves) > period ? lap : 0);
    places[1] = from + apart + lap;
    return 1 + (abs32(halves) == period);
}

struct copies tac__nearest_copies(const tac_grid *grid, tac_pos from, tac_pos to) {
    const tac_pos shift = half_shift(grid->topology, from, to);
    int32_t x[2], y[2];
    const int32_t columns = nearest_places(from.x, to.x, shift.x, grid->period.x, x),
                  rows = nearest_places(from.y, to.y, shift.y, grid->period.y, y);
    struct copies copies = {0};
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++)
            copies.at[copies.count++] = (tac_pos){x[column], y[row]};
    return copies;
}

tac_status tac_grid_tile(const tac_grid *grid, tac_pos at, tac_pos *tile) {
    REQUIRE(grid && tile, TAC_ERR_NULL);
    REQUIRE(names_tile(grid, &at), TAC_ERR_OUTSIDE);
    *tile = at;
    return TAC_OK;
}

tac_status tac_grid_nearest_copy(const tac_grid *grid, tac_pos from, tac_pos to, tac_pos *copy) {
    REQUIRE(grid && copy, TAC_ERR_NULL);
    REQUIRE(within_plane(from) && within_plane(to), TAC_ERR_LIMIT);
    *copy = nearest_copy(grid, from, to);
    return TAC_OK;
}

int32_t tac_grid_contains(const tac_grid *grid, tac_pos at) {
    return grid ? names_tile(grid, &at) : TAC_ERR_NULL;
}

static tac_status move_origin(const tac_grid *grid, tac_pos from, int32_t sign, tac_pos *to) {
    REQUIRE(grid && to, TAC_ERR_NULL);
    REQUIRE(within_plane(from), TAC_ERR_LIMIT);
    *to = (tac_pos){from.x + sign * (grid->width / 2), from.y + sign * (grid->height / 2)};
    return TAC_OK;
}

tac_status tac_grid_from_centred(const tac_grid *grid, tac_pos centred, tac_pos *at) {
    TRY(move_origin(grid, centred, 1, at));
    *at = wrapped(grid, *at);
    return TAC_OK;
}

tac_status tac_grid_to_centred(const tac_grid *grid, tac_pos at, tac_pos *centred) {
    return move_origin(grid, grid ? wrapped(grid, at) : at, -1, centred);
}
