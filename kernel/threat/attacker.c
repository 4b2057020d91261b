#include "threat/attacker.h"

static uint8_t height_limit(uint32_t applies, uint32_t limit) {
    return (uint8_t)(applies && limit < TAC_MAX_HEIGHT ? limit : TAC_MAX_HEIGHT);
}

/* Leaves out the rules that no target can fail. */
static tac_status read_targeting(const tac_weapon *given, const tac_grid *grid,
                                 struct targeting *targeting) {
    const uint32_t above = given->flags & TAC_WEAPON_LIMITS_ABOVE,
                   below = given->flags & TAC_WEAPON_LIMITS_BELOW;
    REQUIRE((above || !given->above) && (below || !given->below), TAC_ERR_ARGUMENT);
    if (above || below || given->range_per) REQUIRE_ON(grid, given->heights);
    else REQUIRE(!given->heights, TAC_ERR_ARGUMENT);
    REQUIRE(!given->range_per || given->shape->stencil.ranges.words, TAC_ERR_UNSUPPORTED);
    if (given->cover || given->cover_limit) REQUIRE_ON(grid, given->cover);
    REQUIRE(given->cover_limit <= TAC_MAX_COVER, TAC_ERR_ARGUMENT);
    *targeting = (struct targeting){
        .cover = given->cover_limit < TAC_MAX_COVER ? given->cover : NULL,
        .above = height_limit(above, given->above),
        .below = height_limit(below, given->below),
        .range_per = (uint8_t)(given->range_per <= TAC_MAX_HEIGHT ? given->range_per : 0),
        .cover_limit = (uint8_t)given->cover_limit};
    if (targeting->range_per || (targeting->above & targeting->below) < TAC_MAX_HEIGHT)
        targeting->heights = given->heights;
    return TAC_OK;
}

static uint64_t with_shot(uint64_t digest, const struct weapon *weapon) {
    const struct obstacles *obstacles = &weapon->obstacles;
    const struct targeting *targeting = &weapon->targeting;
    const uint8_t numbers[sizeof digest] = {
        obstacles->by_level, obstacles->eye_height, obstacles->target_height, targeting->above,
        targeting->below,    targeting->range_per,  targeting->cover_limit};
    digest = stirred(digest, load_word(numbers));
    digest = with_address(with_address(digest, obstacles->heights), obstacles->tops);
    digest = with_address(with_address(digest, targeting->heights), targeting->cover);
    return stirred(digest, targeting->range_per ? weapon->stencil->ranges.digest : 0);
}

int64_t tac__read_weapon_rules(const tac_weapon *given, const tac_grid *grid,
                               struct weapon *weapon) {
    REQUIRE(given->flags < 2 * TAC_WEAPON_LIMITS_BELOW && !given->reserved, TAC_ERR_UNKNOWN_OPTION);
    OPTIONAL_ON(grid, given->from);
    OPTIONAL_ON(grid, given->opaque);
    REQUIRE(!given->opaque || !given->obstacles, TAC_ERR_UNSUPPORTED);

    weapon->cost = given->cost;
    weapon->obstacles = (struct obstacles){.opaque = given->opaque};
    if (given->obstacles) TRY(tac__read_obstacles(given->obstacles, grid, &weapon->obstacles));
    TRY(read_targeting(given, grid, &weapon->targeting));
    weapon->needs |= need_if(given->cost != 0, NEEDS_WEAPON_COST) |
                     obstacle_needs(&weapon->obstacles) | targeting_needs(&weapon->targeting);
    uint64_t digest = folded(weapon->needs, weapon->cost);
    if (weapon->needs & NEEDS_SHOTS) digest = with_shot(stirred(digest, weapon->needs), weapon);
    return (int64_t)(with_address(with_address(digest, weapon->obstacles.opaque),
                                  weapon->obstacles.walls) >>
                     1);
}

tac_status tac__weapon_firing_tiles(tac_context *context, const struct weapon *weapon,
                                    const tac_set *stops, tac_pos target, tac_set *firing) {
    if (!(weapon->needs & NEEDS_SHOTS))
        return tac__firing_tiles(context, weapon->stencil, stops, target, obstacles_of(weapon),
                                 firing);
    const struct shot shot = shot_of(weapon);
    return tac__firing_tiles_of_shot(context, &shot, stops, target, firing);
}

tac_status tac__read_attacker(tac_context *context, const tac_piece *piece, const tac_grid *grid,
                              struct attacker *attacker) {
    return read_attacker(context, piece, grid, attacker);
}
