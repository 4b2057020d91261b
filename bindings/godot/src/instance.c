#include "instance.h"

#include <stdlib.h>

void write_default(variant *to, const struct value *value) {
    if (value->type == TYPE_BOOL) variant_wrap(to, TYPE_BOOL, &(uint8_t){value->preset[0] != 0});
    else if (value->type == TYPE_INT) variant_wrap(to, TYPE_INT, &(int64_t){value->preset[0]});
    else if (value->type == TYPE_VECTOR2I)
        variant_wrap(to, TYPE_VECTOR2I, &(tac_pos){value->preset[0], value->preset[1]});
    else if (value->element)
        variant_typed_array(to, value->element, value->class ? value->class->name : NULL);
    else if (value->type == TYPE_OBJECT || value->type == TYPE_NIL) variant_clear(to);
    else variant_convert(to, value->type, NULL);
}

struct instance *instance_create(const struct class *class, bool announced) {
    struct instance *instance =
        calloc(1, sizeof *instance + (size_t) class->slot_count * sizeof(variant));
    if (!instance) return NULL;
    instance->class = class;
    for (int i = 0; i < class->slot_count; i++)
        write_default(&instance->slots[i], &class->properties[i].value);
    instance->object = object_create(class->name, instance, announced);
    return instance;
}

void instance_destroy(struct instance *instance) {
    if (instance->class->destroy) instance->class->destroy(instance->handle);
    for (int i = 0; i < instance->class->slot_count; i++) variant_clear(&instance->slots[i]);
    variant_clear(&instance->inputs);
    variant_clear(&instance->kept_grid);
    free(instance);
}
