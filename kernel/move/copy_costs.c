/* Copying a cost map: by its edits if the two logs share a state, or else whole. */
#include "move/costs.h"

/* An edit takes about as long as copying this many tiles. The smallest map is worth a few. */
enum { TILES_PER_COPIED_EDIT = 512, EDITS_ANYWAY = 4 };

static bool has_same_bytes(const tac_grid *grid, const uint8_t *one, const uint8_t *other) {
    return !memcmp(one - ground_origin(grid), other - ground_origin(grid), ground_size(grid));
}

/* A map agrees with what it follows, and must still do so afterwards. */
static tac_status check_followed(const tac_costs *costs, const tac_costs *other) {
    const struct ground *own = &costs->ground, *given = &other->ground;
    if (costs->from_terrain)
        REQUIRE(costs->pairs_size == other->pairs_size &&
                    (!own->pairs || !memcmp(own->pairs, given->pairs, costs->pairs_size)),
                TAC_ERR_UNSUPPORTED);
    if (costs->climber.heights) {
        REQUIRE(given->heights, TAC_ERR_UNSUPPORTED);
        REQUIRE(has_same_bytes(&costs->grid, own->heights, given->heights), TAC_ERR_STALE);
    }
    return !costs->follower.terrain || has_same_bytes(&costs->grid, own->cells, given->cells)
               ? TAC_OK
               : TAC_ERR_STALE;
}

/* Lists the tiles that either map has edited since the last state of both. Returns their count, or
 * more than FEW_DIFFERENCES. */
static uint32_t list_edits_apart(const tac_costs *one, const tac_costs *other, uint32_t *tiles) {
    const uint32_t most = (uint32_t)min32(
        one->grid.width * one->grid.height / TILES_PER_COPIED_EDIT + EDITS_ANYWAY, FEW_DIFFERENCES);
    uint64_t versions[2] = {one->version, other->version};
    for (uint32_t count = 0; is_logged(one, versions[0]) && is_logged(other, versions[1]);
         count++) {
        if (versions[0] == versions[1] &&
            digest_at(one, versions[0]) == digest_at(other, versions[1]))
            return count;
        if (count == most) break;
        const bool is_other_later = versions[1] > versions[0];
        tiles[count] = pack_tile(edit_at(is_other_later ? other : one, versions[is_other_later]--));
    }
    return FEW_DIFFERENCES + 1;
}

/* Making room for edges is not logged. */
static bool has_same_room(const tac_costs *one, const tac_costs *other) {
    return !one->edged.origin == !other->edged.origin && !one->closed == !other->closed &&
           one->runs_used == other->runs_used && one->derived_size == other->derived_size &&
           one->steps.omit_edges == other->steps.omit_edges;
}

/* Whether tac__put_cell could make a tile of one map what it is in the other, which has the same
 * room. */
static bool differs_in_cell_alone(const tac_costs *costs, const tac_costs *other, tac_pos at) {
    const struct ground *own = &costs->ground, *given = &other->ground;
    const ptrdiff_t index = ground_index(own, at);
    return (!costs->follower.terrain || own->cells[index] == given->cells[index]) &&
           (!own->heights || own->heights[index] == given->heights[index]) &&
           (!own->closed || own->closed[index] == given->closed[index]) &&
           (!own->tolls ||
            !memcmp(tolls_out(own, index), tolls_out(given, index), HEADINGS * sizeof(uint16_t)));
}

/* Returns whether it made the ground and the planes equal. It changes a cell only where a whole
 * copy could not fail afterwards. */
static bool copy_by_edits(tac_costs *costs, const tac_costs *other) {
    uint32_t tiles[FEW_DIFFERENCES];
    const uint32_t count = list_edits_apart(costs, other, tiles);
    if (count > FEW_DIFFERENCES || !has_same_room(costs, other)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!differs_in_cell_alone(costs, other, unpack_tile(tiles[i]))) return false;
    for (uint32_t i = 0; i < count; i++) {
        const tac_pos at = unpack_tile(tiles[i]);
        tac__put_cell(costs, at, other->cells[ground_index(&other->ground, at)]);
    }
    /* The units depend on past edits, and may choose a method, and so among equal routes. */
    return costs->bits.by_tile.unit == other->bits.by_tile.unit &&
           costs->bits.by_step.unit == other->bits.by_step.unit;
}

/* Makes all the room that a whole copy needs, and copies the links. A failure changes nothing that
 * shows; after a success the planes may be gone. */
static tac_status start_whole_copy(tac_costs *costs, const tac_costs *other) {
    const tac_allocator *allocator = &costs->grid.allocator;
    if (other->ground.pairs && costs->own_blocks)
        TRY(reserve(allocator, &costs->copied_pairs, (uint64_t)(TAC_MAX_KINDS + 1) * PAIR_ROW));
    if (other->ground.heights) TRY(tac__reserve_climbs(costs));
    TRY(tac__reserve_edges_of(costs, other));
    struct buffer larger = {NULL, 0};
    if (other->derived_size > costs->derived.size)
        TRY(reserve(allocator, &larger, other->derived_size));
    const tac_status status = costs->links_digest == other->links_digest
                                  ? TAC_OK
                                  : tac__copy_links(&costs->links, &other->links, &costs->grid);
    if (status < 0 || !larger.data) {
        release_buffer(allocator, &larger);
        return status;
    }
    release_buffer(allocator, &costs->derived);
    costs->derived = larger;
    return TAC_OK;
}

/* For a map that was not made by pair. */
static void copy_pairs_or_blocks(tac_costs *costs, const tac_costs *other) {
    struct ground *ground = &costs->ground;
    ground->pairs = ground->least_into = NULL;
    costs->blocks = NULL;
    if (other->ground.pairs) {
        ground->pairs = memcpy(costs->copied_pairs.data, other->ground.pairs, other->pairs_size);
        ground->least_into = ground->pairs + (other->ground.least_into - other->ground.pairs);
    } else {
        costs->blocks = memcpy(costs->own_blocks, other->blocks,
                               blocks_with_margin(&costs->grid) * sizeof *costs->blocks);
    }
    costs->pairs_size = other->pairs_size;
    costs->cheapest_pair = other->cheapest_pair;
    costs->dearest_pair = other->dearest_pair;
}

static tac_status copy_whole_map(tac_costs *costs, const tac_costs *other) {
    TRY(check_followed(costs, other));
    TRY(start_whole_copy(costs, other));
    const ptrdiff_t origin = ground_origin(&costs->grid);
    memcpy(costs->cells - origin, other->cells - origin, ground_size(&costs->grid));
    costs->ground.straight = other->ground.straight;
    costs->ground.diagonal = other->ground.diagonal;
    costs->ground.corners = other->ground.corners;
    if (costs->own_blocks) copy_pairs_or_blocks(costs, other);
    tac__copy_climbs(costs, other);
    tac__copy_edges(costs, other);
    tac__copy_planes(costs, other);
    return TAC_OK;
}

/* Some of this depends on past edits, and not on the ground alone. */
static void copy_survey(tac_costs *costs, const tac_costs *other) {
    costs->needs = other->needs;
    costs->plain_needs = other->plain_needs;
    costs->cheapest = other->cheapest;
    costs->dearest = other->dearest;
    costs->cheapest_paid = other->cheapest_paid;
    costs->tiles_vary = other->tiles_vary;
    costs->near_free = other->near_free;
    costs->edits = other->edits;
    costs->bits.by_tile.board_levels = other->bits.by_tile.board_levels;
    costs->bits.by_step.board_levels = other->bits.by_step.board_levels;
}

static void copy_log(tac_costs *costs, const tac_costs *other) {
    costs->version = other->version;
    costs->logged_since = other->logged_since;
    costs->digest = other->digest;
    costs->links_digest = other->links_digest;
    memcpy(costs->edited, other->edited, sizeof costs->edited);
    memcpy(costs->digest_before, other->digest_before, sizeof costs->digest_before);
}

tac_status tac_costs_copy(tac_costs *costs, const tac_costs *other) {
    REQUIRE(costs, TAC_ERR_NULL);
    REQUIRE_ON(&costs->grid, other);
    if (costs == other) return TAC_OK;
    if (!copy_by_edits(costs, other)) TRY(copy_whole_map(costs, other));
    copy_survey(costs, other);
    copy_log(costs, other);
    return TAC_OK;
}
