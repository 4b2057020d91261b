/* Advances and holds: the stages of the order that ask where the goals and the threats are. */
#include "bot/order.h"
#include "field/field.h"
#include "threat/threats.h"

/* Returns the piece's entry, a fresh one if it is new. */
static struct stepper *stepper_of(struct order *order, uint32_t piece) {
    const uint32_t known = order->piece_keys.count,
                   number = key_map_number(&order->piece_keys, piece);
    if (number == known)
        order->steppers[number] = (struct stepper){
            .at = {-1, -1}, .best = {{0, TAC_NO_INDEX}, {TAC_UNREACHABLE, TAC_NO_INDEX}}};
    return &order->steppers[number];
}

tac_status tac__order_pieces(struct order *order) {
    const tac_order_query *query = &order->query;
    uint32_t stride = query->piece_stride;
    TRY(check_stride(query->pieces, query->piece_count, &stride));
    key_map_clear(&order->piece_keys, query->piece_count + order->steps.count);
    const tac_grid *grid = query->threats ? &query->threats->zone.grid : NULL;
    for (uint32_t i = 0; i < query->piece_count; i++) {
        tac_order_piece piece;
        TRY(READ_SIZED(tac_order_piece, distance, element_at(query->pieces, stride, i), &piece));
        if (!grid && piece.distance) grid = &piece.distance->grid;
        OPTIONAL_ON(grid, piece.distance);
        struct stepper *stepper = stepper_of(order, piece.id);
        stepper->field = piece.distance;
        stepper->at = piece.at;
        REQUIRE(order->piece_keys.count == i + 1, TAC_ERR_DUPLICATE_ID);
    }
    return TAC_OK;
}

static inline int32_t goal_distance(const struct order *order, const struct stepper *stepper,
                                    uint32_t piece, tac_pos from) {
    if (order->hooks.distance) return order->hooks.distance(order->hooks.user, piece, from);
    return stepper->field ? field_value_anywhere(stepper->field, from) : TAC_UNREACHABLE;
}

static inline bool is_safe(const struct order *order, tac_pos at) {
    if (order->hooks.safe) return order->hooks.safe(order->hooks.user, at);
    return !order->query.threats || !set_has(&order->query.threats->zone, at);
}

static void locate_stepper(const struct order *order, struct stepper *stepper, uint32_t piece) {
    tac_pos at = stepper->at;
    const bool stands = order->hooks.position
                            ? order->hooks.position(order->hooks.user, piece, &at) != 0
                            : at.x >= 0 && at.y >= 0;
    const int32_t distance = stands ? goal_distance(order, stepper, piece, at) : TAC_UNREACHABLE;
    stepper->best[ADVANCE].distance = distance == TAC_UNREACHABLE ? INT32_MIN : distance;
    stepper->located = true;
}

/* A step's distance above its index, so that the least is the nearest and then the first. */
static inline int64_t rank_step(int32_t distance, uint32_t index) {
    return (int64_t)distance * ((int64_t)1 << 32) + index;
}

static inline int32_t ranked_distance(int64_t rank) { return (int32_t)(rank >> 32); }

/* The rank, or else the worst one. By masks, since safe tiles are too scattered for a branch. */
static inline int64_t rank_if_safe(int64_t rank, bool safe) {
    return rank ^ ((rank ^ INT64_MAX) & (safe - 1));
}

static void keep_nearer(struct index_list *pieces, uint32_t number, struct best_step *best,
                        int64_t rank) {
    if (ranked_distance(rank) >= best->distance) return;
    if (best->index == TAC_NO_INDEX) pieces->items[pieces->count++] = number;
    *best = (struct best_step){ranked_distance(rank), (uint32_t)rank};
}

/* Ranks the steps of one piece that stand together in the list, as games list them, and returns
 * the place after them. Read straight from a field and a zone, a step needs no branch. */
ALWAYS_INLINE const uint32_t *rank_steps(const struct order *order, const struct stepper *stepper,
                                         const uint32_t *next, bool direct, int64_t ranks[2]) {
    const uint32_t piece = command_at(order, *next)->piece,
                   *end = order->steps.items + order->steps.count;
    int64_t nearest = INT64_MAX, nearest_safe = INT64_MAX;
    for (; next < end && command_at(order, *next)->piece == piece; next++) {
        tac_pos to = command_at(order, *next)->to;
        if (direct && !names_tile(&stepper->field->grid, &to)) continue;
        const int32_t distance =
            direct ? field_value(stepper->field, to) : goal_distance(order, stepper, piece, to);
        const int64_t rank = rank_step(distance, *next);
        const bool safe =
            direct ? !bitmap_get(order->query.threats->zone.bits, to)
                   : distance != TAC_UNREACHABLE && rank < nearest_safe && is_safe(order, to);
        nearest = min64(nearest, rank);
        nearest_safe = min64(nearest_safe, rank_if_safe(rank, safe));
    }
    ranks[0] = nearest;
    ranks[1] = nearest_safe;
    return next;
}

void tac__order_steps(struct order *order) {
    struct index_list pieces[2] = {{order->spare[2], 0}, {order->spare[3], 0}};
    const bool direct = !order->hooks.distance && !order->hooks.safe && order->query.threats;
    /* Once more pieces advance than there is room for (one advance may be the pick, and listed
     * already), the steps of any other piece cannot matter. */
    const uint32_t room = order->cap - order->result.count;
    for (const uint32_t *next = order->steps.items, *end = next + order->steps.count; next < end;) {
        const uint32_t piece = command_at(order, *next)->piece;
        struct stepper *stepper = stepper_of(order, piece);
        if (pieces[ADVANCE].count > room && stepper->best[ADVANCE].index == TAC_NO_INDEX) {
            while (next < end && command_at(order, *next)->piece == piece) next++;
            continue;
        }
        if (!stepper->located) locate_stepper(order, stepper, piece);
        int64_t ranks[2];
        next = direct && stepper->field ? rank_steps(order, stepper, next, true, ranks)
                                        : rank_steps(order, stepper, next, false, ranks);
        for (int slot = ADVANCE; slot <= HOLD; slot++)
            keep_nearer(&pieces[slot], (uint32_t)(stepper - order->steppers), &stepper->best[slot],
                        ranks[slot]);
    }
    for (int slot = ADVANCE; slot <= HOLD; slot++)
        for (uint32_t i = 0; i < pieces[slot].count; i++)
            list_command(order, order->steppers[pieces[slot].items[i]].best[slot].index);
}
