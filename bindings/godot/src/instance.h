/* The tables that describe each class, which are generated, and the objects of those classes. */
#ifndef TACGRID_GODOT_INSTANCE_H
#define TACGRID_GODOT_INSTANCE_H

#include "engine.h"
#include "frame.h"

enum { MOST_PARAMETERS = 8 };

struct call;
struct instance;

/* A parameter, a result or a property. */
struct value {
    const char *name;
    enum type type, element; /* TYPE_NIL is any type, and for an element, no Array */
    const char *type_name;   /* of its class, its enum or its elements */
    const struct class *class;
    bool is_bitfield, has_default;
    int32_t preset[2]; /* the default of a bool, an int or a Vector2i; any other is empty */
};

struct method {
    const struct class *owner;
    const char *name;
    void (*run)(struct call *call);
    const struct value *result; /* null for none */
    const struct value *parameters;
    int parameter_count;
    bool is_static;
};

struct property {
    struct value value;
    const char *setter, *getter;
};

struct constant {
    const char *name, *group;
    int32_t value;
    bool is_bitfield;
};

/* Each list ends with an entry that has no name. */
struct class {
    const char *name, *help;
    const struct method *methods;
    const struct property *properties;
    const struct constant *constants;
    int slot_count;   /* its first properties, which it stores */
    bool is_abstract; /* made by a function, and not by new() */
    void (*destroy)(void *handle);
    /* Fills in the C struct that its properties stand for. */
    void (*read_settings)(struct call *call, struct instance *instance, void *settings);
    size_t settings_size;
};

struct instance {
    const struct class *class;
    void *object;
    void *handle;          /* the library's object, or a grid's frame */
    struct instance *grid; /* a grid is its own */
    variant kept_grid;
    union {
        uint32_t kind_count; /* of terrain */
        struct {
            bool known;
            int32_t cost;
            uint32_t shortfall;
        } outcome; /* of a path */
    };
    variant inputs; /* of threats: by id, the objects that each was computed from */
    variant slots[];
};

/* Null if there is no memory. The first Variant to hold its object owns it. */
struct instance *instance_create(const struct class *class, bool announced);
void instance_destroy(struct instance *instance);

void write_default(variant *to, const struct value *value);

#endif
