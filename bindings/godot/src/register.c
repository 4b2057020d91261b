/* The entry point: gives Godot the classes and their help, and takes its calls. */
#include "call.h"
#include "interface.h"

#include <string.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* Godot's PropertyHint and PropertyUsageFlags. */
enum { HINT_ARRAY_TYPE = 31 };
enum { USAGE_DEFAULT = 6, USAGE_BITFIELD = 1 << 9, USAGE_ENUM = 1 << 16, USAGE_VARIANT = 1 << 17 };

/* Generated, and ended by null. */
extern const struct class *const classes[];

/* Godot's interface has no const for what it only passes back, or only reads. */
static void *unconst(const void *pointer) {
    void *same;
    memcpy(&same, &pointer, sizeof same);
    return same;
}

/* The way in for scripts whose types are not all known. */
static void call_with_variants(void *user, void *self, const void *const *given,
                               GDExtensionInt count, void *returned, GDExtensionCallError *error) {
    const struct method *method = user;
    const int most = method->parameter_count;
    if (count > most || (count < most && !method->parameters[count].has_default)) {
        int least = 0;
        while (least < most && !method->parameters[least].has_default) least++;
        error->error = count > most ? GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS
                                    : GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS;
        error->expected = count > most ? most : least;
        return;
    }
    variant defaults[MOST_PARAMETERS], *arguments[MOST_PARAMETERS];
    for (int i = 0; i < most; i++) {
        arguments[i] = i < count ? unconst(given[i]) : memset(&defaults[i], 0, sizeof(variant));
        if (i >= count) write_default(arguments[i], &method->parameters[i]);
    }
    error->error = GDEXTENSION_CALL_OK;
    run_call(method, self, arguments, returned);
    for (int i = (int)count; i < most; i++) variant_clear(arguments[i]);
}

/* The way in for typed scripts. */
static void call_with_values(void *user, void *self, const void *const *given, void *returned) {
    const struct method *method = user;
    variant values[MOST_PARAMETERS], *arguments[MOST_PARAMETERS], result = {0};
    for (int i = 0; i < method->parameter_count; i++) {
        const enum type type = method->parameters[i].type;
        arguments[i] = memset(&values[i], 0, sizeof(variant));
        if (type == TYPE_NIL) variant_copy(arguments[i], unconst(given[i]));
        else if (given[i]) variant_wrap(arguments[i], type, unconst(given[i]));
    }
    run_call(method, self, arguments, &result);
    if (method->result && returned) {
        if (method->result->type == TYPE_OBJECT) godot.ref_set_object(returned, object_of(&result));
        else variant_unwrap(returned, method->result->type, &result);
    }
    variant_clear(&result);
    for (int i = 0; i < method->parameter_count; i++) variant_clear(arguments[i]);
}

struct texts {
    text name, class_name, hint;
};

static GDExtensionPropertyInfo describe_value(const struct value *value, struct texts *texts) {
    const char *type_name = value->type_name ? value->type_name : "";
    *texts = (struct texts){name_create(value->name), name_create(value->element ? "" : type_name),
                            string_create(value->element ? type_name : "")};
    uint32_t usage = USAGE_DEFAULT;
    if (value->type == TYPE_NIL) usage |= USAGE_VARIANT;
    if (value->type == TYPE_INT && *type_name)
        usage |= value->is_bitfield ? USAGE_BITFIELD : USAGE_ENUM;
    return (GDExtensionPropertyInfo){
        (GDExtensionVariantType)value->type,  &texts->name, &texts->class_name,
        value->element ? HINT_ARRAY_TYPE : 0, &texts->hint, usage};
}

static void destroy_texts(struct texts *texts) {
    name_destroy(&texts->name);
    name_destroy(&texts->class_name);
    string_destroy(&texts->hint);
}

static void register_method(const text *class_name, const struct method *method) {
    struct texts texts[MOST_PARAMETERS], result_texts;
    GDExtensionPropertyInfo parameters[MOST_PARAMETERS];
    GDExtensionClassMethodArgumentMetadata metadata[MOST_PARAMETERS] = {0};
    variant defaults[MOST_PARAMETERS] = {0};
    void *default_pointers[MOST_PARAMETERS];
    uint32_t default_count = 0;
    for (int i = 0; i < method->parameter_count; i++) {
        parameters[i] = describe_value(&method->parameters[i], &texts[i]);
        if (!method->parameters[i].has_default) continue;
        write_default(&defaults[i], &method->parameters[i]);
        default_pointers[default_count++] = &defaults[i];
    }
    GDExtensionPropertyInfo result = describe_value(
        method->result ? method->result : &(struct value){.name = ""}, &result_texts);
    text name = name_create(method->name);
    const GDExtensionClassMethodInfo info = {
        .name = &name,
        .method_userdata = unconst(method),
        .call_func = call_with_variants,
        .ptrcall_func = call_with_values,
        .method_flags = GDEXTENSION_METHOD_FLAG_NORMAL |
                        (method->is_static ? GDEXTENSION_METHOD_FLAG_STATIC : 0),
        .has_return_value = method->result != NULL,
        .return_value_info = &result,
        .argument_count = (uint32_t)method->parameter_count,
        .arguments_info = parameters,
        .arguments_metadata = metadata,
        .default_argument_count = default_count,
        .default_arguments = default_pointers,
    };
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    name_destroy(&name);
    destroy_texts(&result_texts);
    for (int i = 0; i < method->parameter_count; i++) {
        destroy_texts(&texts[i]);
        variant_clear(&defaults[i]);
    }
}

static void register_property(const text *class_name, const struct property *property) {
    struct texts texts;
    const GDExtensionPropertyInfo info = describe_value(&property->value, &texts);
    text setter = name_create(property->setter), getter = name_create(property->getter);
    godot.classdb_register_extension_class_property(godot.library, class_name, &info, &setter,
                                                    &getter);
    name_destroy(&setter);
    name_destroy(&getter);
    destroy_texts(&texts);
}

static void register_constant(const text *class_name, const struct constant *constant) {
    text group = name_create(constant->group), name = name_create(constant->name);
    godot.classdb_register_extension_class_integer_constant(
        godot.library, class_name, &group, &name, constant->value, constant->is_bitfield);
    name_destroy(&group);
    name_destroy(&name);
}

static void *create(void *class, GDExtensionBool announced) {
    const struct instance *instance = instance_create(class, announced);
    return instance ? instance->object : NULL;
}

static void destroy(void *class, void *instance) {
    (void)class;
    instance_destroy(instance);
}

static void register_class(const struct class *class) {
    text name = name_create(class->name), base = name_create("RefCounted");
    const GDExtensionClassCreationInfo4 info = {
        .is_abstract = class->is_abstract,
        .is_exposed = true,
        .create_instance_func = class->is_abstract ? NULL : create,
        .free_instance_func = destroy,
        .class_userdata = unconst(class),
    };
    godot.classdb_register_extension_class4(godot.library, &name, &base, &info);
    for (const struct constant *each = class->constants; each->name; each++)
        register_constant(&name, each);
    for (const struct method *each = class->methods; each->name; each++)
        register_method(&name, each);
    for (const struct property *each = class->properties; each->value.name; each++)
        register_property(&name, each);
    name_destroy(&name);
    name_destroy(&base);
}

/* Only the editor has this function. */
static void load_help(void) {
    const GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars load =
        (GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)godot.find(
            "editor_help_load_xml_from_utf8_chars");
    for (const struct class *const *class = classes; load && *class; class ++) load((*class)->help);
}

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level == GDEXTENSION_INITIALIZATION_EDITOR) load_help();
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    engine_start();
    for (const struct class *const *class = classes; *class; class ++) register_class(*class);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    for (const struct class *const *class = classes; *class; class ++) {
        text name = name_create((*class)->name);
        godot.classdb_unregister_extension_class(godot.library, &name);
        name_destroy(&name);
    }
    free_contexts();
    engine_stop();
}

EXPORTED GDExtensionBool tacgrid_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                            GDExtensionInitialization *initialization);

GDExtensionBool tacgrid_godot_init(GDExtensionInterfaceGetProcAddress find, void *library,
                                   GDExtensionInitialization *initialization) {
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return engine_load(find, library);
}
