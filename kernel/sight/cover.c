#include "sight/cover.h"
#include "sight/obstacles.h"

static size_t planes_size(const tac_grid *grid) {
    return (size_t)(TAC_MAX_COVER * side_count(grid->topology)) * bitmap_size(grid);
}

static size_t cover_size(const tac_grid *grid) {
    return sizeof(tac_cover) + planes_size(grid) +
           (size_t)grid->width * (size_t)grid->height * sizeof(uint16_t);
}

tac_status tac_cover_create(const tac_grid *grid, tac_cover **cover) {
    REQUIRE(grid && cover, TAC_ERR_NULL);
    tac_cover *made = tac__allocate_zeroed(&grid->allocator, cover_size(grid));
    REQUIRE(made, TAC_ERR_NO_MEMORY);
    made->grid = *grid;
    char *plane = (char *)(made + 1);
    for (int32_t level = 0; level < TAC_MAX_COVER; level++)
        for (int32_t side = 0; side < side_count(grid->topology);
             side++, plane += bitmap_size(grid))
            made->over[level][side] = bitmap_over(plane, grid);
    made->levels = (void *)plane;
    *cover = made;
    return TAC_OK;
}

void tac_cover_destroy(tac_cover *cover) {
    if (cover) tac__release(&cover->grid.allocator, cover, cover_size(&cover->grid));
}

tac_status tac_cover_copy(tac_cover *cover, const tac_cover *other) {
    REQUIRE(cover, TAC_ERR_NULL);
    REQUIRE_ON(&cover->grid, other);
    if (cover != other) memcpy(cover + 1, other + 1, cover_size(&cover->grid) - sizeof *cover);
    return TAC_OK;
}

/* Returns the side's number, or a status. */
static int32_t find_side(const tac_cover *cover, tac_direction direction) {
    REQUIRE(cover, TAC_ERR_NULL);
    const tac_topology topology = cover->grid.topology;
    const tac_pos origin = {0, 0};
    const struct step *step = tac__step_toward(topology, origin, direction);
    REQUIRE(step && !step->diagonal, TAC_ERR_DIRECTION);
    const tac_pos by = axial_difference(topology, origin, after_step(origin, *step));
    int32_t side = 0;
    while (side < MOST_SIDES - 1 && !same_tile(side_step(side), by)) side++;
    return side;
}

static int32_t level_of_side(const tac_cover *cover, tac_pos at, int32_t side) {
    return *levels_at(cover, at) >> LEVEL_BITS * side & TAC_MAX_COVER;
}

static void put_level(const tac_cover *cover, tac_pos at, int32_t side, int32_t level) {
    const int32_t old = level_of_side(cover, at, side);
    *levels_at(cover, at) ^= (uint16_t)((old ^ level) << LEVEL_BITS * side);
    for (int32_t passed = min32(old, level); passed < max32(old, level); passed++)
        *bitmap_row(cover->over[passed][side], at.x, at.y) ^= column_bit(at.x);
}

tac_status tac_cover_set(tac_cover *cover, tac_pos at, tac_direction side, uint32_t level) {
    const int32_t number = find_side(cover, side);
    TRY(number);
    REQUIRE(names_tile(&cover->grid, &at), TAC_ERR_OUTSIDE);
    REQUIRE(level <= TAC_MAX_COVER, TAC_ERR_ARGUMENT);
    put_level(cover, at, number, (int32_t)level);
    return TAC_OK;
}

int32_t tac_cover_get(const tac_cover *cover, tac_pos at, tac_direction side) {
    const int32_t number = find_side(cover, side);
    TRY(number);
    return names_tile(&cover->grid, &at) ? level_of_side(cover, at, number) : 0;
}

tac_status tac_cover_import(tac_cover *cover, tac_direction side, const uint8_t *cells,
                            uint64_t size, const tac_strides *strides) {
    const int32_t number = find_side(cover, side);
    TRY(number);
    const tac_grid *grid = &cover->grid;
    struct layout layout;
    TRY(READ_LAYOUT(grid, cells, size, strides, &layout));
    for (int32_t y = 0; y < grid->height; y++)
        for (int32_t x = 0; x < grid->width; x++)
            REQUIRE(cells[layout_index(layout, x, y)] <= TAC_MAX_COVER, TAC_ERR_ARGUMENT);
    for (tac_pos at = {0, 0}; at.y < grid->height; at.y++)
        for (at.x = 0; at.x < grid->width; at.x++)
            put_level(cover, at, number, cells[layout_index(layout, at.x, at.y)]);
    return TAC_OK;
}

static bool gives_cover(const struct obstacles *obstacles, tac_pos at, tac_pos beyond) {
    return tac__is_screened(obstacles, at, beyond) ||
           (obstacles->heights && is_on_map(obstacles, beyond) &&
            height_at(obstacles->tops, beyond) >
                height_at(obstacles->heights, at) + obstacles->target_height);
}

tac_status tac_cover_derive(tac_cover *cover, const tac_obstacles *obstacles, uint32_t count,
                            uint32_t stride) {
    REQUIRE(cover, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_COVER, TAC_ERR_LIMIT);
    TRY(check_stride(obstacles, count, &stride));
    const tac_grid *grid = &cover->grid;
    struct obstacles by_level[TAC_MAX_COVER];
    for (uint32_t i = 0; i < count; i++)
        TRY(tac__read_obstacles(element_at(obstacles, stride, i), grid, &by_level[i]));
    for (tac_pos at = {0, 0}; at.y < grid->height; at.y++) {
        for (at.x = 0; at.x < grid->width; at.x++) {
            const tac_pos axial = to_axial(grid->topology, at);
            for (int32_t side = 0; side < side_count(grid->topology); side++) {
                const tac_pos by = side_step(side),
                              beyond = from_axial(grid->topology,
                                                  (tac_pos){axial.x + by.x, axial.y + by.y});
                int32_t level = (int32_t)count;
                while (level && !gives_cover(&by_level[level - 1], at, beyond)) level--;
                put_level(cover, at, side, level);
            }
        }
    }
    return TAC_OK;
}

static int32_t least_cover(const tac_grid *grid, uint32_t levels, tac_pos at,
                           const tac_pos *shooters, uint32_t count) {
    int32_t least = TAC_MAX_COVER;
    for (uint32_t i = 0; i < count && least; i++) {
        tac_pos shooter = shooters[i];
        if (!names_tile(grid, &shooter)) continue;
        const struct copies copies = nearest_copies(grid, at, shooter);
        for (int32_t k = 0; k < copies.count; k++)
            least = min32(least, cover_toward(grid->topology, levels,
                                              axial_difference(grid->topology, at, copies.at[k])));
    }
    return least;
}

int32_t tac__cover_against(const tac_cover *cover, tac_pos at, const tac_pos *shooters,
                           uint32_t count) {
    return least_cover(&cover->grid, *levels_at(cover, at), at, shooters, count);
}

static int32_t cover_in_the_open(const tac_cover *cover, const tac_pos *shooters, uint32_t count) {
    return least_cover(&cover->grid, 0, (tac_pos){0, 0}, shooters, count);
}

int32_t tac_cover_against(const tac_cover *cover, tac_pos at, const tac_pos *shooters,
                          uint32_t count) {
    REQUIRE(cover && (shooters || !count), TAC_ERR_NULL);
    return names_tile(&cover->grid, &at) ? tac__cover_against(cover, at, shooters, count)
                                         : cover_in_the_open(cover, shooters, count);
}

tac_status tac_cover_map(const tac_cover *cover, const tac_pos *shooters, uint32_t count,
                         uint8_t *cells, uint64_t size, const tac_strides *strides) {
    REQUIRE(cover && (shooters || !count), TAC_ERR_NULL);
    struct layout layout;
    TRY(READ_LAYOUT(&cover->grid, cells, size, strides, &layout));
    const int32_t open = cover_in_the_open(cover, shooters, count);
    for (tac_pos at = {0, 0}; at.y < cover->grid.height; at.y++)
        for (at.x = 0; at.x < cover->grid.width; at.x++)
            cells[layout_index(layout, at.x, at.y)] =
                (uint8_t)(*levels_at(cover, at) ? tac__cover_against(cover, at, shooters, count)
                                                : open);
    return TAC_OK;
}
