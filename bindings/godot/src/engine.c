#include "interface.h"

#include <stdio.h>

enum { TYPE_COUNT = GDEXTENSION_VARIANT_TYPE_VARIANT_MAX };
/* Godot knows a method by a hash of its signature. This is Object.notification's. */
#define NOTIFICATION_HASH 4023243586

struct godot godot;

static struct {
    GDExtensionVariantGetInternalPtrFunc data;
    GDExtensionVariantFromTypeConstructorFunc wrap;
    GDExtensionTypeFromVariantConstructorFunc unwrap;
    GDExtensionPtrDestructor destroy;
} types[TYPE_COUNT];

/* Making a name takes a lock, so those of every query are kept. */
static text size_name, resize_name, no_name, base_name;
static GDExtensionMethodBindPtr notification;

bool engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool whole = true;
    godot.library = library;
    godot.find = find;
#define LOAD(type, name)                                                  \
    godot.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    whole &= godot.name != NULL;
    GODOT_FUNCTIONS(LOAD)
    return whole;
}

void engine_start(void) {
    for (GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_BOOL; (int)type < TYPE_COUNT;
         type++) {
        types[type].data = godot.variant_get_ptr_internal_getter(type);
        types[type].wrap = godot.get_variant_from_type_constructor(type);
        types[type].unwrap = godot.get_variant_to_type_constructor(type);
        types[type].destroy = godot.variant_get_ptr_destructor(type);
    }
    size_name = name_create("size");
    resize_name = name_create("resize");
    no_name = name_create("");
    base_name = name_create("RefCounted");
    text method = name_create("notification");
    notification = godot.classdb_get_method_bind(&base_name, &method, NOTIFICATION_HASH);
    name_destroy(&method);
}

void engine_stop(void) {
    name_destroy(&size_name);
    name_destroy(&resize_name);
    name_destroy(&no_name);
    name_destroy(&base_name);
}

void engine_report(const char *message, const char *function) {
    godot.print_error(message, function, "addons/tacgrid", 0, false);
}

text name_create(const char *characters) {
    text name;
    godot.string_name_new_with_latin1_chars(&name, characters, false);
    return name;
}

text string_create(const char *characters) {
    text string;
    godot.string_new_with_utf8_chars(&string, characters);
    return string;
}

void name_destroy(text *name) { types[TYPE_STRING_NAME].destroy(name); }
void string_destroy(text *string) { types[TYPE_STRING].destroy(string); }

enum type variant_type(variant *value) { return (enum type)godot.variant_get_type(value); }
void *variant_data(variant *value) { return types[variant_type(value)].data(value); }

void variant_describe(variant *value, char *characters, size_t size) {
    char shown[64] = "", type[32] = "";
    text string = {0}, type_name;
    godot.variant_stringify(value, &string);
    godot.variant_get_type_name(godot.variant_get_type(value), &type_name);
    const bool cut =
        godot.string_to_utf8_chars(&string, shown, sizeof shown - 1) >= (int)sizeof shown;
    godot.string_to_utf8_chars(&type_name, type, sizeof type - 1);
    string_destroy(&string);
    string_destroy(&type_name);
    /* A cut must not leave half a character. */
    size_t end = sizeof shown - 2;
    while (end > 0 && (shown[end] & 0xC0) == 0x80) end--;
    if (cut) shown[end] = 0;
    if (variant_type(value) == TYPE_NIL) (void)snprintf(characters, size, "null");
    else (void)snprintf(characters, size, "the %s %s%s", type, shown, cut ? "..." : "");
}

void variant_clear(variant *value) {
    godot.variant_destroy(value);
    godot.variant_new_nil(value);
}

/* `to` may be Godot's own, and shorter than ours, so only Godot writes it. */
static void replace(variant *to, variant *made) {
    godot.variant_destroy(to);
    godot.variant_new_copy(to, made);
    godot.variant_destroy(made);
}

void variant_copy(variant *to, variant *from) {
    variant made = {0};
    godot.variant_new_copy(&made, from);
    replace(to, &made);
}

void variant_wrap(variant *to, enum type type, void *data) {
    godot.variant_destroy(to);
    types[type].wrap(to, data);
}

void variant_unwrap(void *to, enum type type, variant *from) {
    if (types[type].destroy) types[type].destroy(to);
    types[type].unwrap(to, from);
}

void variant_text(variant *to, const char *characters) {
    text string = string_create(characters);
    variant_wrap(to, TYPE_STRING, &string);
    string_destroy(&string);
}

void variant_convert(variant *to, enum type type, variant *from) {
    variant made = {0};
    GDExtensionCallError error;
    const void *argument = from;
    godot.variant_construct((GDExtensionVariantType)type, &made, &argument, from != NULL, &error);
    replace(to, &made);
}

void variant_typed_array(variant *to, enum type element, const char *class_name) {
    const variant no_script = {0};
    text name = class_name ? name_create(class_name) : no_name;
    variant_convert(to, TYPE_ARRAY, NULL);
    godot.array_set_typed(variant_data(to), (GDExtensionVariantType)element, &name, &no_script);
    if (class_name) name_destroy(&name);
}

static variant call_named(variant *self, const text *method, const void *argument) {
    variant result = {0};
    GDExtensionCallError error;
    godot.variant_call(self, method, &argument, argument != NULL, &result, &error);
    return result;
}

void variant_call(variant *to, variant *self, const char *method, variant *argument) {
    text name = name_create(method);
    variant result = call_named(self, &name, argument);
    name_destroy(&name);
    if (to) replace(to, &result);
    else variant_clear(&result);
}

int64_t array_size(variant *array) {
    variant size = call_named(array, &size_name, NULL);
    return *(int64_t *)variant_data(&size);
}

bool array_resize(variant *array, int64_t size) {
    variant wanted = {0};
    variant_wrap(&wanted, TYPE_INT, &size);
    variant error = call_named(array, &resize_name, &wanted);
    return *(int64_t *)variant_data(&error) == 0;
}

variant *array_item(variant *array, int64_t index) {
    return godot.array_operator_index_const(types[TYPE_ARRAY].data(array), index);
}

const void *packed_items(variant *array) {
    if (variant_type(array) == TYPE_BYTES)
        return godot.packed_byte_array_operator_index_const(variant_data(array), 0);
    return godot.packed_int32_array_operator_index_const(variant_data(array), 0);
}

void *packed_items_to_write(variant *array) {
    if (variant_type(array) == TYPE_BYTES)
        return godot.packed_byte_array_operator_index(variant_data(array), 0);
    return godot.packed_int32_array_operator_index(variant_data(array), 0);
}

variant *dictionary_entry(variant *dictionary, variant *key) {
    return godot.dictionary_operator_index(variant_data(dictionary), key);
}

bool dictionary_find(variant *to, variant *dictionary, variant *key) {
    variant made = {0};
    GDExtensionBool found;
    godot.variant_get_keyed(dictionary, key, &made, &found);
    replace(to, &made);
    return found;
}

void *object_create(const char *class_name, void *instance, bool announced) {
    static const GDExtensionInstanceBindingCallbacks no_callbacks;
    void *object = godot.classdb_construct_object2(&base_name);
    text name = name_create(class_name);
    godot.object_set_instance(object, &name, instance);
    name_destroy(&name);
    godot.object_set_instance_binding(object, godot.library, instance, &no_callbacks);
    const int64_t postinitialize = 0;
    const GDExtensionBool reversed = false;
    const void *arguments[] = {&postinitialize, &reversed};
    if (announced) godot.object_method_bind_ptrcall(notification, object, arguments, NULL);
    return object;
}

void *object_of(variant *value) {
    if (variant_type(value) != TYPE_OBJECT) return NULL;
    return godot.object_get_instance_from_id(godot.variant_get_object_instance_id(value));
}

void *object_instance(void *object) {
    return object ? godot.object_get_instance_binding(object, godot.library, NULL) : NULL;
}
