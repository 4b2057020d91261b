#include "room_dump.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

struct dump {
    const char *name;
    struct room *rooms;
    int count;
};

static bool fail(const struct dump *dump, const char *key, const char *problem) {
    fprintf(stderr, "%s: %s: %s\n", dump->name, key, problem);
    return false;
}

static json_t *get_either(const json_t *object, const char *key, const char *other_key) {
    json_t *value = json_object_get(object, key);
    return value ? value : json_object_get(object, other_key);
}

/* A string of digits, or getRawBuffer() as an array or as the object that JSON.stringify makes. */
static bool read_digits(const json_t *terrain, char digits[DIGITS]) {
    const char *text = json_string_value(terrain);
    if (json_string_length(terrain) + json_array_size(terrain) + json_object_size(terrain) !=
        DIGITS)
        return false;
    for (size_t i = 0; i < DIGITS; i++) {
        char key[8];
        snprintf(key, sizeof key, "%zu", i);
        const json_t *tile =
            json_is_array(terrain) ? json_array_get(terrain, i) : json_object_get(terrain, key);
        const json_int_t digit = text                    ? text[i] - '0'
                                 : json_is_integer(tile) ? json_integer_value(tile)
                                                         : -1;
        if (digit < 0 || digit > 3) return false;
        digits[i] = (char)('0' + digit);
    }
    return true;
}

static bool add_room(struct dump *dump, const char *key, const json_t *value) {
    if (dump->count == MOST_ROOMS) return fail(dump, key, "a file has at most 1,024 rooms");
    struct room *room = &dump->rooms[dump->count++];
    if (tac_screeps_parse_room(key, &room->at) < 0) return fail(dump, key, "not a room name");
    for (const struct room *other = dump->rooms; other < room; other++)
        if (other->at.x == room->at.x && other->at.y == room->at.y)
            return fail(dump, key, "the room is given twice");
    /* The digits may lie inside a record, and that inside the API's list of one. */
    for (const json_t *inner = value; inner; inner = json_array_size(value) == 1
                                                         ? json_array_get(value, 0)
                                                         : get_either(value, "serial", "terrain"))
        value = inner;
    if (json_object_get(json_is_array(value) ? json_array_get(value, 0) : value, "x"))
        return fail(dump, key, "this lists single tiles: ask the API for encoded=1");
    return read_digits(value, room->digits) || fail(dump, key,
                                                    "expected a string of 2,500 digits from 0 to "
                                                    "3, alone or as \"serial\" or \"terrain\"");
}

/* What an API's answer, a map file or a server's database holds its rooms in; or null. */
static json_t *unwrap(json_t *object) {
    const json_t *tables = json_object_get(object, "collections");
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(tables, i), "name"));
        if (name && strcmp(name, "rooms.terrain") == 0)
            return json_object_get(json_array_get(tables, i), "data");
    }
    void *first = json_object_iter(object);
    if (json_object_size(object) == 1 && strncmp(json_object_iter_key(first), "shard", 5) == 0)
        return json_object_iter_value(first);
    return get_either(object, "rooms", "terrain");
}

static bool add_rooms(struct dump *dump, json_t *json) {
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!add_rooms(dump, json_array_get(json, i))) return false;
    if (json_is_array(json)) return true;
    if (!json_is_object(json))
        return fail(dump, "a room has no name", "expected an object of room names");
    const char *key = json_string_value(get_either(json, "room", "roomName"));
    if (!key && get_either(json, "serial", "terrain"))
        key = json_string_value(json_object_get(json, "name"));
    if (key) return add_room(dump, key, json);
    json_t *value = unwrap(json);
    if (value) return add_rooms(dump, value);
    json_object_foreach(json, key, value) {
        if (!add_room(dump, key, value)) return false;
    }
    return true;
}

int read_rooms(const char *name, struct room rooms[MOST_ROOMS]) {
    FILE *file = fopen(name, "rb");
    if (!file) return perror(name), 0;
    /* Some editors write a byte order mark, which jansson refuses. */
    const char *mark = "\xEF\xBB\xBF";
    int byte = getc(file);
    for (; *mark && byte == (uint8_t)*mark; mark++) byte = getc(file);
    ungetc(byte, file);
    json_error_t error;
    json_t *json = json_loadf(file, JSON_REJECT_DUPLICATES, &error);
    fclose(file);
    if (!json) return fprintf(stderr, "%s:%d: %s\n", name, error.line, error.text), 0;
    struct dump dump = {name, rooms, 0};
    const bool is_valid = add_rooms(&dump, json);
    json_decref(json);
    if (is_valid && !dump.count) fprintf(stderr, "%s: no rooms found\n", name);
    return is_valid ? dump.count : 0;
}
