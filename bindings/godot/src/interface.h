/* Godot's functions. Only engine.c and register.c need them, and the header that Godot writes. */
#ifndef TACGRID_GODOT_INTERFACE_H
#define TACGRID_GODOT_INTERFACE_H

#include "engine.h"
#include <gdextension_interface.h>

#define GODOT_FUNCTIONS(X)                                                              \
    X(PrintError, print_error)                                                          \
    X(VariantNewCopy, variant_new_copy)                                                 \
    X(VariantNewNil, variant_new_nil)                                                   \
    X(VariantDestroy, variant_destroy)                                                  \
    X(VariantCall, variant_call)                                                        \
    X(VariantConstruct, variant_construct)                                              \
    X(VariantGetKeyed, variant_get_keyed)                                               \
    X(VariantGetType, variant_get_type)                                                 \
    X(VariantGetTypeName, variant_get_type_name)                                        \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id)                       \
    X(VariantStringify, variant_stringify)                                              \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                              \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter)                    \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                 \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                     \
    X(StringNewWithUtf8Chars, string_new_with_utf8_chars)                               \
    X(StringToUtf8Chars, string_to_utf8_chars)                                          \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                  \
    X(ArrayOperatorIndexConst, array_operator_index_const)                              \
    X(ArraySetTyped, array_set_typed)                                                   \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                   \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)        \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index)                 \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const)      \
    X(DictionaryOperatorIndex, dictionary_operator_index)                               \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                             \
    X(ObjectGetInstanceBinding, object_get_instance_binding)                            \
    X(ObjectSetInstanceBinding, object_set_instance_binding)                            \
    X(ObjectSetInstance, object_set_instance)                                           \
    X(ObjectMethodBindPtrcall, object_method_bind_ptrcall)                              \
    X(RefSetObject, ref_set_object)                                                     \
    X(ClassdbConstructObject2, classdb_construct_object2)                               \
    X(ClassdbGetMethodBind, classdb_get_method_bind)                                    \
    X(ClassdbRegisterExtensionClass4, classdb_register_extension_class4)                \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)     \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property) \
    X(ClassdbRegisterExtensionClassIntegerConstant,                                     \
      classdb_register_extension_class_integer_constant)                                \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)

struct godot {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfaceGetProcAddress find;
#define DECLARE(type, name) GDExtensionInterface##type name;
    GODOT_FUNCTIONS(DECLARE)
#undef DECLARE
};
extern struct godot godot;

/* False if this Godot lacks one of the functions. */
bool engine_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
/* The functions of engine.h work between these two. */
void engine_start(void);
void engine_stop(void);

/* A String or a StringName, each of which is one pointer. */
typedef struct {
    void *opaque;
} text;
text name_create(const char *characters);
text string_create(const char *characters);
void name_destroy(text *name);
void string_destroy(text *string);

/* Replaces a plain value of that type with the Variant's. */
void variant_unwrap(void *to, enum type type, variant *from);

#endif
