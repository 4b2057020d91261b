"""The tables from which bindings/python/extension serves tacgrid.raw, and that module's stub."""

import json

from headers import Api, Function, Struct
from python_fields import Field, all_hooks, cell_of, hook_signature, member_fields, signature
from python_stub import stub

INTEGERS = ["uint8_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t"]

# These let go of the GIL however small their arguments are.
LONG_CALLS = {
    "tac_atlas_update",
    "tac_field_compute",
    "tac_goals_field",
    "tac_regions_update",
    "tac_route_find",
}

# The package keeps its own notes of what these do, and counts them to know that it missed none.
NOTED_CALLS = {
    "tac_costs_copy",
    "tac_costs_follow_heights",
    "tac_costs_remove_link",
    "tac_costs_set_link",
    "tac_field_compute",
    "tac_field_copy",
}


def field_table(name: str, holder: str, fields: list[Field]) -> str:
    rows = []
    for one in fields:
        parts = {
            "name": f'"{one.name}"',
            "role": f"ROLE_{one.role}",
            "type": one.type and f"&type_{one.type}",
            "offset": f"offsetof({holder}, {one.name})",
            "writes": "true" * one.writes,
            "takes_bool": "true" * one.takes_bool,
            "length": one.length,
            "counting": one.counting and f"COUNT_{one.counting}",
            "partner": one.partner and f"offsetof({holder}, {one.partner})",
            "strides": one.strides and f"offsetof({holder}, {one.strides})",
            "trampoline": one.hook and f"(void (*)(void))call_{one.hook}",
        }
        rows.append(", ".join(f".{key} = {value}" for key, value in parts.items() if value))
    body = "".join(f"    {{{row}}},\n" for row in rows)
    return f"static const struct field {name}[] = {{\n{body}    {{0}}}};\n"


def frame(name: str, function: Function, by_address: set[str]) -> str:
    """The result leads, so that no partner has the offset 0."""
    members = ["int32_t returned" if function.result == "void" else f"{function.result} returned"]
    for kind, parameter in function.parameters:
        if parameter in by_address:
            kind = kind[:-1] if kind.endswith("**") else kind[:-1].removeprefix("const ")
        members.append(f"{kind} {parameter}")
    return (
        f"struct frame_{name} {{ {'; '.join(members)}; }};\n"
        f'_Static_assert(sizeof(struct frame_{name}) <= FRAME_WORDS * sizeof(uint64_t), "");\n'
    )


def hook_code(api: Api, name: str, given_as: str, hook: Function) -> str:
    found, holder = hook_signature(api, hook), f"struct frame_{name}"
    failure = "NULL" if hook.result.endswith("*") else "TAC_ERR_HOOK"
    if hook.result.startswith("uint"):
        failure = "TAC_NO_INDEX"
    return f"""{frame(name, hook, set())}\
{field_table(f"inputs_{name}", holder, found.inputs)}\
{field_table(f"outputs_{name}", holder, found.outputs)}\
static {hook.result} call_{name}({", ".join(map(" ".join, hook.parameters))}) {{
    static const struct function hook = {{"{given_as}", inputs_{name}, .outputs = outputs_{name}}};
    {holder} frame = {{{failure}, {", ".join(name for _, name in hook.parameters)}}};
    run_hook(&hook, user, &frame);
    {"" if hook.result == "void" else "return frame.returned;"}
}}
"""


def type_code(name: str, comment: str, described: str) -> str:
    """Error messages name the class that most callers will have in hand."""
    title = "TileSet" if name == "tac_set" else name.removeprefix("tac_").title().replace("_", "")
    return f"""static PyTypeObject python_{name} = {{
    .ob_base = {{PyObject_HEAD_INIT(NULL) 0}}, .tp_name = "tacgrid.raw.{name}",
    .tp_flags = Py_TPFLAGS_DEFAULT, .tp_doc = {json.dumps(comment)}}};
struct type type_{name} = {{"{name}", "of type {title} ({name})", .python = &python_{name},
    {described}}};
"""


def integer_code(name: str) -> str:
    form = "FORM_UNSIGNED" if name.startswith("u") else "FORM_SIGNED"
    described = f'"{name[:-2]}", .form = {form}, .size = sizeof({name}), .cell = &type_{name}'
    return f"struct type type_{name} = {{{described}}};\n"


def object_code(name: str) -> str:
    destroy = f"static void free_{name}(void *object) {{ {name}_destroy(object); }}\n"
    return destroy + type_code(name, "", f".form = FORM_OPAQUE, .destroy = free_{name}")


def struct_code(api: Api, struct: Struct) -> str:
    name, fields, cell = struct.name, member_fields(api, struct), cell_of(api, struct.name)
    described = (
        f".form = FORM_STRUCT, .size = sizeof({name}), .cell = {f'&type_{cell}' if cell else 0}, "
        f".is_sized = {int(struct.members[0].name == 'size')}, .members = members_{name}, "
        f".member_count = {len(fields)}, .accessors = accessors_{name}"
    )
    return (
        field_table(f"members_{name}", name, fields)
        + f"static PyGetSetDef accessors_{name}[{len(fields) + 1}];\n"
        + type_code(name, struct.comment, described)
    )


def function_code(api: Api, function: Function) -> str:
    name = function.name
    if name.endswith("_destroy"):
        return f"""static PyObject *python_{name}(PyObject *module, PyObject *object) {{
    (void)module;
    return destroy_handle(&type_{name.removesuffix("_destroy")}, object);
}}
"""
    found, holder = signature(api, function), f"struct frame_{name}"
    capacity = [Field(found.capacity, "CAPACITY")] * bool(found.capacity)
    passed = (f"{'&' * (one in found.by_address)}frame->{one}" for _, one in function.parameters)
    is_no_status = function.result.endswith("*") or function.result.startswith("uint")
    return f"""{frame(name, function, found.by_address)}\
{field_table(f"inputs_{name}", holder, found.inputs + capacity)}\
{field_table(f"outputs_{name}", holder, found.outputs)}\
static int32_t run_{name}(void *bytes) {{
    {holder} *frame = bytes;
    {"" if function.result == "void" else "frame->returned = "}{name}({", ".join(passed)});
    return {"TAC_OK" if is_no_status else "frame->returned"};
}}
static PyObject *python_{name}(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {{
    static const struct function function = {{
        "{name}", inputs_{name}, outputs_{name}, {found.least}, {len(found.inputs)},
        {int(name in LONG_CALLS)}, {int("borrows" in function.comment.lower())},
        {int(name in NOTED_CALLS)}, {int(name == "tac_costs_follow_heights")}, run_{name}}};
    (void)module;
    return invoke(&function, arguments, count);
}}
"""


def method_row(function: Function) -> str:
    convention = "METH_O" if function.name.endswith("_destroy") else "METH_FASTCALL"
    address = f"(PyCFunction)(void (*)(void))python_{function.name}"
    return f'{{"{function.name}", {address}, {convention}, {json.dumps(function.comment)}}}'


def tables(api: Api) -> str:
    types = [*api.objects, *api.structs]
    lists = {
        "struct type *const all_types": [*(f"&type_{name}" for name in types), "NULL"],
        "const struct constant all_constants": [*(f'{{"{c}", {c}}}' for c in api.constants), "{0}"],
        "PyMethodDef all_functions": [*map(method_row, api.functions), "{0}"],
    }
    parts = [
        '/* Generated from the public headers by write_python.py. */\n#include "binding.h"\n',
        *map(integer_code, INTEGERS),
        "".join(f"extern struct type type_{name};\n" for name in types),
        *(hook_code(api, name, *hook) for name, hook in all_hooks(api).items()),
        *map(object_code, api.objects),
        *(struct_code(api, struct) for struct in api.structs.values()),
        *(function_code(api, function) for function in api.functions),
        *(f"{name}[] = {{\n    " + ",\n    ".join(rows) + "};\n" for name, rows in lists.items()),
    ]
    return "\n".join(parts)


def files(api: Api) -> dict[str, str]:
    return {"tables.c": tables(api), "raw.pyi": stub(api)}
