/* The one list of comparisons. fuzz/meson.build and tools/fuzz.sh read it too, a line at a time. */
#ifndef TAC_TESTS_COMPARE_COMPARISONS_H
#define TAC_TESTS_COMPARE_COMPARISONS_H

/* Its name; its fuzz target, which small ones share; and whether every rule that it draws is
 * checked against the reference, rather than the library against itself. */
/* clang-format off */
#define COMPARISONS(X) \
    X(geometry, sets, true) \
    X(sets, sets, true) \
    X(steps, steps, true) \
    X(reach, reach, true) \
    X(areas, areas, true) \
    X(weapons, weapons, true) \
    X(strikes, strikes, true) \
    X(threats, threats, true) \
    X(updates, updates, false) \
    X(fields, fields, true) \
    X(goals, fields, true) \
    X(ranks, ranks, true) \
    X(gaits, gaits, true) \
    X(gait_routes, gait_routes, true) \
    X(safest, safest, true) \
    X(repairs, repairs, true) \
    X(routes, routes, true) \
    X(journeys, journeys, true) \
    X(sight, sight, true) \
    X(views, views, true) \
    X(lights, views, true) \
    X(order, bots, true) \
    X(search, bots, true) \
    X(filters, bots, true) \
    X(placing, bots, true) \
    X(scouts, bots, true) \
    X(paths, paths, true) \
    X(rooms, paths, true) \
    X(regions, regions, true) \
    X(atlases, atlases, true) \
    X(copies, copies, false) \
    X(shifts, shifts, false) \
    X(calls, calls, false) \
    X(shots, shots, true) \
    X(cover, lines, true) \
    X(traces, lines, true) \
    X(levels, lines, false)
/* clang-format on */

#endif
