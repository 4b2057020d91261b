/* What the add-on asks of Godot. This header stands without Godot's own. */
#ifndef TACGRID_GODOT_ENGINE_H
#define TACGRID_GODOT_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Room for a Variant of either precision. All zeros is null. */
typedef struct {
    uint64_t opaque[5];
} variant;

/* Godot's Variant.Type. */
enum type {
    TYPE_NIL = 0,
    TYPE_BOOL = 1,
    TYPE_INT = 2,
    TYPE_FLOAT = 3,
    TYPE_STRING = 4,
    TYPE_VECTOR2I = 6,
    TYPE_RECT2I = 8,
    TYPE_STRING_NAME = 21,
    TYPE_OBJECT = 24,
    TYPE_DICTIONARY = 27,
    TYPE_ARRAY = 28,
    TYPE_BYTES = 29,
    TYPE_INT32S = 30,
    TYPE_INT64S = 31
};

enum type variant_type(variant *value);
/* The value in place, as its type has it: a bool is a byte, an int 64 bits, a float a double. */
void *variant_data(variant *value);
/* Its text and type, for a message. */
void variant_describe(variant *value, char *characters, size_t size);
void variant_clear(variant *value);

/* Each of these replaces what `to` held. */
void variant_copy(variant *to, variant *from);
void variant_wrap(variant *to, enum type type, void *data);
void variant_text(variant *to, const char *characters);
/* Godot's own conversion; without `from`, the type's empty value. */
void variant_convert(variant *to, enum type type, variant *from);
void variant_typed_array(variant *to, enum type element, const char *class_name);
/* Calls a method with one argument or none. `to` is optional. */
void variant_call(variant *to, variant *self, const char *method, variant *argument);

/* Of an Array or a packed array. */
int64_t array_size(variant *array);
bool array_resize(variant *array, int64_t size);
/* In place, so write to it only in an Array that nothing shares yet. */
variant *array_item(variant *array, int64_t index);
/* Of a packed array of bytes or 32-bit integers that is not empty. */
const void *packed_items(variant *array);
void *packed_items_to_write(variant *array);

/* Adds the key if it is missing. */
variant *dictionary_entry(variant *dictionary, variant *key);
bool dictionary_find(variant *to, variant *dictionary, variant *key);

/* A RefCounted of one of the add-on's classes, which nothing refers to yet. */
void *object_create(const char *class_name, void *instance, bool announced);
/* Null for null, for another type, and for an object that has been freed. */
void *object_of(variant *value);
/* What object_create was given, or null for any other object. */
void *object_instance(void *object);

void engine_report(const char *message, const char *function);

#endif
