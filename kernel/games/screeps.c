/* Screeps rooms, packed positions, and paths made of them. */
#include "games/screeps.h"
#include "base/sized.h"

/* In ASCII the two cases of a letter differ in one bit. */
static int upper_case(char letter) { return letter & ~('a' ^ 'A'); }

/* Reads a letter and a number. Returns what follows them, or null. Large numbers saturate. */
static const char *parse_room_axis(const char *text, char negative, char positive,
                                   int32_t *coordinate) {
    const int letter = upper_case(*text++);
    if ((letter != negative && letter != positive) || *text < '0' || *text > '9') return NULL;
    int32_t number = 0;
    for (; *text >= '0' && *text <= '9'; text++)
        number = min32(number * 10 + (*text - '0'), ROOM_BIAS);
    *coordinate = letter == positive ? number : -number - 1;
    return text;
}

static bool names_simulator(const char *name) {
    return upper_case(name[0]) == 'S' && upper_case(name[1]) == 'I' && upper_case(name[2]) == 'M' &&
           !name[3];
}

tac_status tac_screeps_parse_room(const char *name, tac_pos *room) {
    REQUIRE(name && room, TAC_ERR_NULL);
    if (names_simulator(name)) {
        *room = packed_room(0);
        return TAC_OK;
    }
    tac_pos parsed = {0, 0};
    name = parse_room_axis(name, 'W', 'E', &parsed.x);
    if (name) name = parse_room_axis(name, 'N', 'S', &parsed.y);
    REQUIRE(name && !*name, TAC_ERR_ROOM_NAME);
    REQUIRE(is_room(parsed), TAC_ERR_LIMIT);
    *room = parsed;
    return TAC_OK;
}

static char *print_room_axis(char *text, const char letters[2], int32_t coordinate) {
    const int32_t number = coordinate < 0 ? -coordinate - 1 : coordinate;
    *text++ = letters[coordinate >= 0];
    for (int32_t place = 100; place; place /= 10)
        if (number >= place || place == 1) *text++ = (char)('0' + number / place % 10);
    return text;
}

tac_status tac_screeps_room_name(tac_pos room, char *name, uint32_t capacity, uint32_t *count) {
    REQUIRE(is_room(room), TAC_ERR_LIMIT);
    char text[TAC_SCREEPS_NAME_SIZE] = {0};
    const uint32_t size =
        (uint32_t)(print_room_axis(print_room_axis(text, "WE", room.x), "NS", room.y) - text) + 1;
    TRY(check_room(name, capacity, count, size));
    memcpy(name, text, size);
    return TAC_OK;
}

tac_status tac_screeps_pack(tac_pos room, tac_pos at, uint32_t *packed) {
    REQUIRE(packed, TAC_ERR_NULL);
    REQUIRE(is_room(room), TAC_ERR_LIMIT);
    REQUIRE(in_room(at), TAC_ERR_OUTSIDE);
    *packed = (uint32_t)(room.x + ROOM_BIAS) << 24 |
              (uint32_t)((room.y + ROOM_BIAS) << 16 | at.x << 8 | at.y);
    return TAC_OK;
}

static tac_status check_packed(uint32_t packed) {
    return in_room(packed_tile(packed)) ? TAC_OK : TAC_ERR_ARGUMENT;
}

tac_status tac_screeps_unpack(uint32_t packed, tac_pos *room, tac_pos *at) {
    REQUIRE(room && at, TAC_ERR_NULL);
    TRY(check_packed(packed));
    *room = packed_room(packed);
    *at = packed_tile(packed);
    return TAC_OK;
}

/* A coordinate leaves the top two bits of its byte spare: y's hold the low half of a level, and x's
 * the high half. */
static uint32_t fatigue_as_spare_bits(uint32_t level) {
    return (level & 3) << 6 | (level >> 2) << 14;
}
static uint32_t fatigue_in_spare_bits(uint32_t packed) {
    return (packed >> 6 & 3) | (packed >> 14 & 3) << 2;
}

tac_status tac_screeps_set_fatigue(uint32_t *packed, uint32_t level) {
    REQUIRE(packed, TAC_ERR_NULL);
    TRY(check_packed(*packed));
    REQUIRE(level < 16, TAC_ERR_ARGUMENT);
    *packed = (*packed & ~(uint32_t)FATIGUE_BITS) | fatigue_as_spare_bits(level);
    return TAC_OK;
}

int32_t tac_screeps_get_fatigue(uint32_t packed) {
    TRY(check_packed(packed));
    return (int32_t)fatigue_in_spare_bits(packed);
}

/* One axis of a step: an edge tile, or the tile past it, lies in the next room. */
static void cross_exit(int32_t *room, int32_t *coordinate) {
    const int32_t rooms = (*coordinate >= ROOM_PITCH) - (*coordinate <= 0);
    *room += rooms;
    *coordinate -= rooms * ROOM_PITCH;
}

tac_status tac_screeps_step(uint32_t from, tac_direction direction, uint32_t *to) {
    REQUIRE(to, TAC_ERR_NULL);
    tac_pos room, at;
    TRY(tac_screeps_unpack(from, &room, &at));
    TRY(tac_step(TAC_SQUARE8, at, direction, &at));
    REQUIRE(!on_room_edge(at.x) || !on_room_edge(at.y), TAC_ERR_NO_PATH);
    cross_exit(&room.x, &at.x);
    cross_exit(&room.y, &at.y);
    return tac_screeps_pack(room, at, to);
}

static tac_direction packed_direction(uint32_t from, uint32_t to) {
    TRY(check_packed(from));
    TRY(check_packed(to));
    return tac_step_direction(TAC_SQUARE8, packed_point(from), packed_point(to));
}

static tac_status check_creep_step(const uint32_t *packed, uint32_t count, uint32_t index) {
    const tac_direction direction = packed_direction(packed[index - 1], packed[index]);
    TRY(direction);
    uint32_t landing = 0;
    REQUIRE(tac_screeps_step(packed[index - 1], direction, &landing) == TAC_OK,
            TAC_ERR_NOT_ADJACENT);
    if (landing == (packed[index] & ~(uint32_t)FATIGUE_BITS)) return TAC_OK;
    /* This is the face that is stepped on, so only the landing may follow. */
    return index + 1 == count || is_second_face(packed, index + 1) ? TAC_OK : TAC_ERR_NOT_ADJACENT;
}

tac_status tac__count_creep_steps(const uint32_t *packed, uint32_t count, uint32_t *steps) {
    REQUIRE(packed || !count, TAC_ERR_NULL);
    REQUIRE(count, TAC_ERR_EMPTY);
    TRY(check_packed(packed[0]));
    *steps = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (is_second_face(packed, i)) continue;
        TRY(check_creep_step(packed, count, i));
        ++*steps;
    }
    return TAC_OK;
}

tac_status tac_screeps_condense(const uint32_t *packed, uint32_t packed_count, uint8_t *directions,
                                uint32_t capacity, uint32_t *count) {
    uint32_t steps = 0;
    TRY(tac__count_creep_steps(packed, packed_count, &steps));
    TRY(check_room(directions, capacity, count, steps));
    for (uint32_t i = 1, listed = 0; listed < steps; i++)
        if (!is_second_face(packed, i))
            directions[listed++] = (uint8_t)packed_direction(packed[i - 1], packed[i]);
    return TAC_OK;
}

tac_status tac_screeps_expand(uint32_t origin, const uint8_t *directions, uint32_t direction_count,
                              uint32_t *packed, uint32_t capacity, uint32_t *count) {
    REQUIRE((directions || !direction_count) && (packed || !capacity) && count, TAC_ERR_NULL);
    REQUIRE(direction_count < TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    TRY(check_packed(origin));
    for (uint32_t i = 0, at = origin; i < direction_count; i++)
        TRY(tac_screeps_step(at, directions[i], &at));
    TRY(check_room(packed, capacity, count, direction_count + 1));
    packed[0] = origin & ~(uint32_t)FATIGUE_BITS;
    for (uint32_t i = 0; i < direction_count; i++)
        tac_screeps_step(packed[i], directions[i], &packed[i + 1]);
    return TAC_OK;
}

static tac_pos read_packed_tile(const void *packed, uint32_t index) {
    return packed_point(((const uint32_t *)packed)[index]);
}

/* Whether a creep that is sent to the cursor's entry stands on that exit already. */
static bool is_sent_across(const uint32_t *packed, uint32_t at, tac_cursor cursor) {
    const uint32_t index = cursor.index;
    if (!same_tile(packed_point(packed[index]), packed_point(at))) return false;
    return is_second_face(packed, cursor.heading == TAC_BACKWARD ? index + 1 : index);
}

int32_t tac_screeps_follow(const uint32_t *packed, uint32_t count, uint32_t at, tac_cursor *cursor,
                           tac_direction *direction) {
    REQUIRE((packed || !count) && cursor && direction, TAC_ERR_NULL);
    REQUIRE(count <= TAC_MAX_PATH_TILES, TAC_ERR_LIMIT);
    TRY(check_packed(at));
    tac_cursor moved = *cursor;
    int32_t outcome;
    do {
        outcome = follow_tiles(&(const tac_grid){.topology = TAC_SQUARE8}, packed, read_packed_tile,
                               count, packed_point(at), &moved);
    } while (outcome == TAC_FOLLOW_STEP && is_sent_across(packed, at, moved));
    if (outcome == TAC_FOLLOW_STEP) {
        const tac_direction toward = packed_direction(at, packed[moved.index]);
        TRY(toward);
        *direction = toward;
    }
    *cursor = moved;
    return outcome;
}

tac_status tac_screeps_body(const tac_screeps_creep *creep, tac_body *body) {
    REQUIRE(body, TAC_ERR_NULL);
    tac_screeps_creep own;
    TRY(READ_SIZED(tac_screeps_creep, boost, creep, &own));
    REQUIRE((uint64_t)own.move + own.empty_carry <= own.parts, TAC_ERR_ARGUMENT);
    uint64_t counted = own.dead_move, power = 0;
    for (uint32_t boost = 2; boost <= 4; boost++) {
        counted += own.boosted_move[boost - 2];
        power += (uint64_t)own.boosted_move[boost - 2] * boost;
    }
    REQUIRE(counted <= own.move, TAC_ERR_ARGUMENT);
    power += (own.move - counted) * (own.boost ? own.boost : 1);
    REQUIRE(power <= UINT32_MAX / 2, TAC_ERR_OVERFLOW);
    *body = (tac_body){own.parts - own.move - own.empty_carry, 2 * (uint32_t)power};
    return TAC_OK;
}

const uint8_t *tac_screeps_fatigue_table(void) {
    static const uint8_t levels[TAC_SCREEPS_KINDS] = {[TAC_SCREEPS_WALL] = TAC_BLOCKED,
                                                      [TAC_SCREEPS_PLAIN] = 2,
                                                      [TAC_SCREEPS_SWAMP] = 10,
                                                      [TAC_SCREEPS_ROAD] = 1};
    return levels;
}
