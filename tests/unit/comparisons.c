/* Every kernel on every tier against the reference, and the reference against its cost model. */
#include "unit.h"

#define COMPARISON_TEST(name, target, has_reference) \
    Test(compare, name) { compare_seeds(#name, compare_##name, 1, has_few_seeds() ? 60 : 1000); }
COMPARISONS(COMPARISON_TEST)

Test(compare, reaches_every_method) {
    compare_seeds("threats", compare_threats, 1, 40);
    compare_seeds("fields", compare_fields, 1, 20);
    compare_seeds("sight", compare_sight, 1, 20);
    compare_seeds("routes", compare_routes, 1, 60);
    compare_seeds("repairs", compare_repairs, 1, 20);
    compare_seeds("atlases", compare_atlases, 1, 20);
    EQ(methods_run(), 2 * TAC_METHOD_ATLAS - 1);
}

/* stops x (rows x ranges + tiles in range), for ranges of one outer radius. */
Test(cost_model, counts_the_naive_area) {
    const ref_grid grid = {80, 80, .topology = TAC_SQUARE4};
    ref_window area = {0, 0, 80, 80, ref_allocate(80, 80)};
    tac_pos stops[9];
    for (int count = 1; count <= 9; count += 4) {
        for (uint32_t radius = 3; radius <= 20; radius++) {
            const tac_range ranges[] = {{3, radius}, {radius, radius}};
            for (int i = 0; i < count; i++) stops[i] = (tac_pos){35 + i, 40};
            const uint64_t rows = 2 * radius + 1, thick_ring = 2 * radius * (radius + 1) - 12,
                           thin_ring = 4 * (uint64_t)radius;
            EQ(ref_area(grid, &(ref_shape){TAC_SQUARE4, ranges, NULL, 1, true, NULL}, stops, count,
                        NULL, &area),
               (uint64_t)count * (rows + thick_ring));
            EQ(ref_area(grid, &(ref_shape){TAC_SQUARE4, ranges, NULL, 2, true, NULL}, stops, count,
                        NULL, &area),
               (uint64_t)count * (2 * rows + thick_ring + thin_ring));
        }
    }
    free(area.tiles);
}
