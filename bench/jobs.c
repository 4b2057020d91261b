/* Every job and its methods. To compare a kernel of your own, write a method_function and add a
 * row. */
#include "bench.h"

/* clang-format off */
#define REFERENCE(function) {"reference", function, 0, false, NULL}
#define LIBRARY(name, function, forced) {name, function, forced, true, NULL}
#define PEER(name, function, prepare) {name, function, 0, false, prepare}

static const struct method area[] = {
    REFERENCE(area_by_reference),
    LIBRARY("tacgrid", area_by_library, 0),
    LIBRARY("row-masks", area_by_library, TAC_METHOD_ROW_MASKS),
    LIBRARY("row-shifts", area_by_library, TAC_METHOD_ROW_SHIFTS),
    LIBRARY("dilation", area_by_library, TAC_METHOD_DILATION),
    LIBRARY("spans", area_by_library, TAC_METHOD_SPANS),
    {0},
};

static const struct method threat[] = {
    REFERENCE(threat_by_reference),
    LIBRARY("tacgrid", threat_by_library, 0),
    LIBRARY("row-masks", threat_by_library, TAC_METHOD_ROW_MASKS),
    LIBRARY("row-shifts", threat_by_library, TAC_METHOD_ROW_SHIFTS),
    LIBRARY("dilation", threat_by_library, TAC_METHOD_DILATION),
    LIBRARY("buckets", threat_by_library, TAC_METHOD_BUCKETS),
    {0},
};

static const struct method sight[] = {
    REFERENCE(sight_by_reference),
    LIBRARY("tacgrid", sight_by_library, 0),
    LIBRARY("tracing", sight_by_library, TAC_METHOD_TRACING),
    {0},
};

static const struct method field[] = {
    REFERENCE(field_by_reference),
    LIBRARY("tacgrid", field_by_library, 0),
    LIBRARY("blocks", field_by_library, TAC_METHOD_BLOCKS),
    LIBRARY("buckets", field_by_library, TAC_METHOD_BUCKETS),
#if defined(WITH_LIBTCOD)
    PEER("libtcod", field_by_libtcod, prepare_libtcod),
#endif
#if defined(WITH_BOOST)
    PEER("boost", field_by_boost, prepare_boost),
#endif
    {0},
};

static const struct method route[] = {
    REFERENCE(route_by_reference),
    LIBRARY("tacgrid", route_by_library, 0),
#if defined(WITH_LIBTCOD)
    PEER("libtcod", route_by_libtcod, prepare_libtcod),
#endif
    {0},
};

#define BOTH(name) {REFERENCE(name##_by_reference), LIBRARY("tacgrid", name##_by_library, 0), {0}}
static const struct method safe[] = BOTH(safe);
static const struct method follow[] = BOTH(follow);
static const struct method order[] = BOTH(order);
static const struct method turn[] = BOTH(turn);

#define ALONE(function) (const struct method[]){LIBRARY("tacgrid", function, 0), {0}}

const struct job jobs[] = {
    {"area", prepare_area, area, TAC_SQUARE4, 5, {1, 2}},
    {"threat", prepare_threat, threat, TAC_SQUARE4, 5, {1, 2}},
    {"threat-long", prepare_threat, threat, TAC_SQUARE4, 8, {3, 10}},
    {"threat-8", prepare_threat, threat, TAC_SQUARE8, 5, {1, 2}},
    {"threat-hex", prepare_threat, threat, TAC_HEX_ODD_Q, 5, {1, 2}},
    {"safe-2", prepare_safe, safe, TAC_SQUARE4, 2, {1, 2}},
    {"safe-2000", prepare_safe, safe, TAC_SQUARE4, 2000, {1, 2}},
    {"sight", prepare_sight, sight, TAC_HEX_ODD_Q, 8, {0, 0}},
    {"field", prepare_field, field, TAC_SQUARE4, 0, {0, 0}},
    {"field-8", prepare_field, field, TAC_SQUARE8, 0, {0, 0}},
    {"field-hex", prepare_field, field, TAC_HEX_ODD_Q, 0, {0, 0}},
    {"route", prepare_route, route, TAC_SQUARE8, 0, {0, 0}},
    {"follow-10", prepare_follow, follow, TAC_SQUARE8, 10, {0, 0}},
    {"follow-10000", prepare_follow, follow, TAC_SQUARE8, 10000, {0, 0}},
    {"order", prepare_order, order, TAC_SQUARE4, 500, {1, 2}},
    {"turn", prepare_turn, turn, TAC_SQUARE4, 0, {0, 0}},
    {"build-costs", prepare_export, ALONE(build_costs), TAC_SQUARE4, 0, {0, 0}},
    {"export-zone", prepare_safe, ALONE(export_zone), TAC_SQUARE4, SIDE_THREATS, {1, 2}},
    {"export-field", prepare_export, ALONE(export_field), TAC_SQUARE4, 0, {0, 0}},
    {"export-directions", prepare_export, ALONE(export_directions), TAC_SQUARE4, 0, {0, 0}},
};
/* clang-format on */

const int job_count = COUNT_OF(jobs);
