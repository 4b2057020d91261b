/* Cases of the candidate order, run once through hooks and once through arrays. */
#include "vectors.h"

struct ordering {

    tac_command *commands;
    tac_order_piece *pieces;
    uint32_t piece_count;
    const tac_set *safe;
};

static uint32_t number(struct vector *vector, const json_t *object, const char *key) {
    return (uint32_t)integer(vector, member(vector, object, key));
}

/* A once-key is any JSON value, so it is named by the first command that has it. */
static uint64_t once_key(struct vector *vector, const json_t *once) {
    uint64_t index = 0;
    while (
        !json_equal(json_object_get(item(vector, FIELD("commands"), (size_t)index), "once"), once))
        index++;
    return index;
}

static tac_command read_command(struct vector *vector, const json_t *json) {
    static const char *const kinds[] = {"other", "strike", "extra", "step",
                                        "spare", "",       "end",   "drop"};
    tac_command command = {0};
    while (strcmp(string(vector, member(vector, json, "kind")), kinds[command.kind]) != 0)
        EXPECT(++command.kind <= TAC_COMMAND_DROPPED, "an unknown kind of command");
    if (command.kind == TAC_COMMAND_SPARE && json_is_object(json_object_get(json, "step")))
        command.kind = TAC_COMMAND_SPARE_STEP, json = member(vector, json, "step");
    if (command.kind == TAC_COMMAND_STEP || command.kind == TAC_COMMAND_SPARE_STEP) {
        command.piece = number(vector, json, "piece"),
        command.to = position(vector, member(vector, json, "dest"));
    } else if (command.kind == TAC_COMMAND_STRIKE) {
        command.piece = number(vector, json, "piece"), command.way = number(vector, json, "way");
        if (json_is_null(member(vector, json, "target"))) command.flags = TAC_COMMAND_NO_TARGET;
        else command.target = number(vector, json, "target");
    } else if (command.kind == TAC_COMMAND_EXTRA) {
        command.group = number(vector, json, "group");
        if (!json_is_null(member(vector, json, "once")))
            command.flags = TAC_COMMAND_ONCE,
            command.once = once_key(vector, member(vector, json, "once"));
    }
    for (size_t i = 0; i < 2 && json_object_get(json, "value"); i++)
        command.value[i] = integer(vector, item(vector, member(vector, json, "value"), i));
    return command;
}

/* On a map of walls a field holds its seeds and nothing else, so it can carry any distances. */
static tac_order_piece read_piece(struct vector *vector, const json_t *json,
                                  const tac_costs *walls) {
    const size_t width = (size_t)vector->width, tiles = width * (size_t)vector->height;
    int32_t *cells = vector_memory(vector, tiles, sizeof *cells);
    for (size_t i = 0; i < tiles; i++) {
        const int64_t distance =
            integer(vector, item(vector, item(vector, member(vector, json, "distance"), i / width),
                                 i % width));
        cells[i] = distance < 0 ? TAC_UNREACHABLE : (int32_t)distance;
    }
    tac_field *field = NULL;
    const tac_field_query query = {.size = sizeof query,
                                   .costs = walls,
                                   .seed_cells = cells,
                                   .seed_cells_size = tiles * sizeof *cells};
    good(vector, tac_field_create(vector->grid, &field));
    good(vector, tac_field_compute(vector->context, field, &query));
    const json_t *at = member(vector, json, "at");
    return (tac_order_piece){sizeof(tac_order_piece), number(vector, json, "id"),
                             json_is_null(at) ? (tac_pos){-1, -1} : position(vector, at), field};
}

static const tac_order_piece *piece_with_id(const struct ordering *ordering, uint32_t id) {
    for (uint32_t i = 0; i < ordering->piece_count; i++)
        if (ordering->pieces[i].id == id) return &ordering->pieces[i];
    return NULL;
}

static void classify(void *user, uint32_t index, tac_command *command) {
    *command = ((struct ordering *)user)->commands[index];
}

static int32_t stands(void *user, uint32_t id, tac_pos *at) {
    const tac_order_piece *piece = piece_with_id(user, id);
    if (piece) *at = piece->at;
    return piece && piece->at.x >= 0;
}

static int32_t distance(void *user, uint32_t id, tac_pos from) {
    const tac_order_piece *piece = piece_with_id(user, id);
    int32_t value = TAC_UNREACHABLE;
    if (piece) tac_field_get(piece->distance, from, &value);
    return value;
}

static int32_t safe(void *user, tac_pos at) {
    return tac_set_contains(((struct ordering *)user)->safe, at);
}

static void expect_order(struct vector *vector, const tac_order_query *query) {
    uint32_t *indices = vector_memory(vector, query->command_count, sizeof *indices), count = 0;
    good(vector, tac_order_commands(vector->context, query, indices, query->command_count, &count));
    EXPECT(count == length_of(vector, FIELD("expect")), "%u commands are listed", count);
    for (size_t i = 0; i < count; i++)
        EXPECT(indices[i] == integer(vector, item(vector, FIELD("expect"), i)),
               "entry %zu is command %u", i, indices[i]);
}

void run_order(struct vector *vector) {
    make_grid(vector, false);
    tac_costs *walls = NULL;
    good(vector, tac_costs_create(vector->grid, NULL, &walls));
    for (int i = 0; i < vector->width * vector->height; i++)
        good(vector,
             tac_costs_set(walls, (tac_pos){i % vector->width, i / vector->width}, TAC_BLOCKED));
    const uint32_t count = length_of(vector, FIELD("commands")),
                   piece_count = length_of(vector, FIELD("pieces"));
    struct ordering ordering = {vector_memory(vector, count, sizeof(tac_command)),
                                vector_memory(vector, piece_count, sizeof(tac_order_piece)),
                                piece_count, make_set(vector, FIELD("safe"))};
    for (size_t i = 0; i < count; i++)
        ordering.commands[i] = read_command(vector, item(vector, FIELD("commands"), i));
    for (size_t i = 0; i < piece_count; i++)
        ordering.pieces[i] = read_piece(vector, item(vector, FIELD("pieces"), i), walls);

    const tac_order_hooks hooks = {.size = sizeof hooks,
                                   .user = &ordering,
                                   .classify = classify,
                                   .position = stands,
                                   .distance = distance,
                                   .safe = safe};
    tac_order_query query = {.size = sizeof query,
                             .cap =
                                 NUMBER("cap") > UINT32_MAX ? UINT32_MAX : (uint32_t)NUMBER("cap"),
                             .command_count = count,
                             .hooks = &hooks};
    if (json_is_true(FIELD("targets_after_steps"))) query.flags |= TAC_ORDER_TARGETS_AFTER_STEPS;
    if (!json_is_null(FIELD("pick")))
        query.flags |= TAC_ORDER_HAS_PICK, query.pick = (uint32_t)NUMBER("pick");
    expect_order(vector, &query);

    tac_threats *threats = NULL;
    tac_set *unsafe = make_set(vector, FIELD("safe"));
    good(vector, tac_set_invert(unsafe));
    good(vector, tac_threats_create(vector->grid, &threats));
    good(vector, tac_threats_add_area(vector->context, threats, 0, unsafe));
    query.hooks = NULL, query.commands = ordering.commands, query.pieces = ordering.pieces,
    query.piece_count = piece_count, query.threats = threats;
    expect_order(vector, &query);
}
