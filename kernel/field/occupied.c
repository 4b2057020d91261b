/* Gives the tiles under pieces their values, from those of the finished field around them. */
#include "field/field.h"

tac_status tac__gather_occupied(tac_context *context, const struct mover *mover,
                                tac_set **anchors) {
    TRY(borrow_set(context, SET_OCCUPIED, &mover->costs->grid, anchors));
    if (!is_big(mover->size)) return tac_set_union(*anchors, mover->blocked);
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(mover->blocked, &at);)
        tac__add_anchors(*anchors, mover->size, at);
    return TAC_OK;
}

/* A total that overflows stays TAC_UNREACHABLE, but with a way. */
static void offer_way(struct occupant *occupant, int64_t total, tac_direction way, tac_pos next) {
    occupant->value = (int32_t)min64(total, TAC_UNREACHABLE);
    occupant->way = (uint8_t)way;
    occupant->next = pack_tile(next);
}

static void offer_steps(const tac_field *field, const struct field_job *job,
                        struct occupant *occupant) {
    const struct mover bare = without_blocked(&job->mover);
    const tac_pos at = unpack_tile(occupant->tile);
    const struct steps *steps = steps_from(field->grid.topology, at);
    int64_t least = job->limit, least_key = INT64_MAX;
    for (const struct step *step = steps->step; step < steps->step + steps->count; step++) {
        const tac_pos to = tile_after(&field->grid, at, *step);
        const int32_t next = field_value(field, to);
        if (next == TAC_UNREACHABLE) continue;
        const int32_t cost = search_step(&bare, to, reversed_step(*step));
        const int64_t total = (int64_t)next + cost;
        if (cost == FORBIDDEN || total > least) continue;
        /* A free step is taken only if none leads down. */
        const int64_t key = cost ? descent_key(field, *step, next) : INT64_MAX - 1;
        if (total < least) occupant->best = 0;
        occupant->best |= (uint8_t)(1 << heading_of(*step));
        if (total == least && key >= least_key) continue;
        least = total;
        least_key = key;
        offer_way(occupant, total, step->direction, to);
    }
}

/* Of equal offers a step stands, and then the link from the least (y, x), so that the order of the
 * links does not show. */
static bool is_better_link(const struct occupant *occupant, int64_t total, tac_pos near) {
    return !occupant->way || total < occupant->value ||
           (total == occupant->value && occupant->way == TAC_BY_LINK &&
            pack_tile(near) < occupant->next);
}

static void offer_link(const tac_field *field, const struct field_job *job,
                       const struct link *link) {
    const struct mover *mover = &job->mover, back = {.toward = !mover->toward};
    int64_t least = INT64_MAX;
    tac_pos from = {0, 0};
    for (uint32_t i = 0; i < far_count(&back, link); i++) {
        const tac_pos near = far_tile(&back, link, i);
        const int32_t value = field_value(field, near), cost = near_cost(mover, link, near);
        const int64_t total = (int64_t)value + cost;
        if (value == TAC_UNREACHABLE || cost == FORBIDDEN || total > least ||
            (total == least && pack_tile(near) > pack_tile(from)))
            continue;
        least = total;
        from = near;
    }
    for (uint32_t i = 0; least < INT64_MAX && i < far_count(mover, link); i++) {
        const tac_pos far = far_tile(mover, link, i);
        struct occupant *occupant = find_occupant(&field->occupants, far);
        const int32_t cost = far_cost(mover, link, far);
        if (!occupant || occupant->is_seed || cost == FORBIDDEN || least + cost > job->limit ||
            !is_better_link(occupant, least + cost, from))
            continue;
        if (least + cost < occupant->value) occupant->best = 0;
        offer_way(occupant, least + cost, TAC_BY_LINK, from);
    }
}

tac_status tac__list_occupants(tac_field *field, const struct field_job *job) {
    struct occupants *occupants = &field->occupants;
    const struct mover bare = without_blocked(&job->mover);
    for (size_t i = 0; i < job->seed_count; i++)
        if (is_closed(&job->mover, seed_tile(job->seeds[i])))
            set_put(job->occupied, seed_tile(job->seeds[i]));
    TRY(reserve(&field->grid.allocator, &occupants->list,
                (uint64_t)tac_set_count(job->occupied) * sizeof(struct occupant)));
    for (tac_pos at = BEFORE_FIRST_TILE; tac_set_next(job->occupied, &at);) {
        if (is_closed(&bare, at)) continue;
        struct occupant *occupant = occupant_at(occupants, occupants->count++);
        const int32_t own = field_value(field, at);
        *occupant =
            (struct occupant){pack_tile(at), pack_tile(at), own, .is_seed = own != TAC_UNREACHABLE};
        if (!occupant->is_seed) offer_steps(field, job, occupant);
    }
    const struct taken_links *taken = &job->links->offered;
    for (uint32_t entry = taken->first; entry != END_OF_LINKS; entry = taken->next[entry - 1])
        offer_link(field, job, link_list(&job->mover.costs->links)[entry - 1]);
    for (size_t i = 0; i < occupants->count; i++)
        REQUIRE(!occupant_at(occupants, i)->way ||
                    occupant_at(occupants, i)->value != TAC_UNREACHABLE,
                TAC_ERR_OVERFLOW);
    return TAC_OK;
}
