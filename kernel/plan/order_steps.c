/* Advances and holds: the stages of the order that ask where the goals and the threats are. */
#include "plan/order.h"
#include "threat/threats.h"
#include "walk/field.h"

/* Returns the piece's entry, a fresh one if it is new. */
static struct stepper *stepper_of(struct order *order, uint32_t piece) {
    const uint32_t known = order->piece_keys.count,
                   number = key_map_number(&order->piece_keys, piece);
    if (number == known)
        order->steppers[number] = (struct stepper){
            .advance = TAC_NO_INDEX, .hold = TAC_NO_INDEX, .hold_distance = TAC_UNREACHABLE};
    return &order->steppers[number];
}

static const tac_order_piece *given_piece(const tac_order_query *query, uint32_t index) {
    return element_at(query->pieces,
                      query->piece_stride ? query->piece_stride : query->pieces->size, index);
}

tac_status tac__order_pieces(struct order *order) {
    const tac_order_query *query = order->query;
    uint32_t stride = query->piece_stride;
    TRY(check_stride(query->pieces, query->piece_count, &stride));
    key_map_clear(&order->piece_keys, query->piece_count + order->steps.count);
    const tac_grid *grid = query->threats ? &query->threats->zone.grid : NULL;
    for (uint32_t i = 0; i < query->piece_count; i++) {
        const tac_order_piece *piece = given_piece(query, i);
        TRY(check_size(piece, sizeof *piece));
        if (!grid && piece->distance) grid = &piece->distance->grid;
        OPTIONAL_ON(grid, piece->distance);
        stepper_of(order, piece->id)->field = piece->distance;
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
    return !order->query->threats || !set_has(&order->query->threats->zone, at);
}

static void locate_stepper(const struct order *order, struct stepper *stepper, uint32_t piece) {
    const uint32_t number = (uint32_t)(stepper - order->steppers);
    tac_pos at = number < order->query->piece_count ? given_piece(order->query, number)->at
                                                    : (tac_pos){-1, -1};
    const bool stands = order->hooks.position
                            ? order->hooks.position(order->hooks.user, piece, &at) != 0
                            : at.x >= 0 && at.y >= 0;
    const int32_t distance = stands ? goal_distance(order, stepper, piece, at) : TAC_UNREACHABLE;
    stepper->advance_distance = distance == TAC_UNREACHABLE ? INT32_MIN : distance;
    stepper->located = true;
}

void tac__order_steps(struct order *order) {
    struct index_list advancing = {order->spare[2], 0}, holding = {order->spare[3], 0};
    struct stepper *stepper = NULL;
    for (uint32_t i = 0, piece = 0; i < order->steps.count; i++) {
        const uint32_t index = order->steps.items[i];
        const tac_command *step = command_at(order, index);
        /* Games list a piece's steps together, so the last piece is usually the next. */
        if (!stepper || step->piece != piece) {
            stepper = stepper_of(order, piece = step->piece);
            if (!stepper->located) locate_stepper(order, stepper, piece);
        }
        const int32_t distance = goal_distance(order, stepper, piece, step->to);
        if (distance < stepper->advance_distance) {
            if (stepper->advance == TAC_NO_INDEX)
                advancing.items[advancing.count++] = (uint32_t)(stepper - order->steppers);
            stepper->advance = index, stepper->advance_distance = distance;
        }
        if (distance < stepper->hold_distance && is_safe(order, step->to)) {
            if (stepper->hold == TAC_NO_INDEX)
                holding.items[holding.count++] = (uint32_t)(stepper - order->steppers);
            stepper->hold = index, stepper->hold_distance = distance;
        }
    }
    for (uint32_t i = 0; i < advancing.count; i++)
        list_command(order, order->steppers[advancing.items[i]].advance);
    for (uint32_t i = 0; i < holding.count; i++)
        list_command(order, order->steppers[holding.items[i]].hold);
}
