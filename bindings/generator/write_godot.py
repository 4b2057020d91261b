"""The Godot add-on's classes: their tables, argument checks, calls and help, from one description.

An answer, the `=` line of an entry, is one of these:

  a value, or one that may be a negative status, as the result's kind has it
  a call that writes `&out`, which is then the result; a new object is on the call's grid
  a call that fills `out`: a list through OUT(out), a map through MAP(out), a set or a path

An entry without one leaves the result to its statements.
"""

import json
import re

from godot_classes import Class, Entry, Method, Property, Value, read_classes
from godot_help import help_xml
from godot_kinds import OWN_SETTINGS, Kind, c_name, kind_of, preset
from headers import Api, version

Classes = dict[str, Class]

TYPES = {
    "Variant": "NIL",
    "bool": "BOOL",
    "int": "INT",
    "Vector2i": "VECTOR2I",
    "Rect2i": "RECT2I",
    "Dictionary": "DICTIONARY",
    "PackedByteArray": "BYTES",
    "PackedInt32Array": "INT32S",
}

EXTENSION = """\
; tacgrid {version}
[configuration]
entry_symbol = "tacgrid_godot_init"
compatibility_minimum = "4.4"

[libraries]
linux.x86_64 = "bin/libtacgrid.linux.x86_64.so"
linux.arm64 = "bin/libtacgrid.linux.arm64.so"
windows.x86_64 = "bin/tacgrid.windows.x86_64.dll"
"""


def function(head: str, lines: list[str]) -> str:
    return "static void " + head + " {\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def reading(kind: Kind, value: Value, variant: str, name: str) -> str:
    optional = "true" if value.default else "false"
    read = kind.read.replace("OPTIONAL", optional).replace("VARIANT", variant)
    return read.replace("FROM", f'call, {variant}, "{name}"')


def writing(kind: Kind, to: str, out: str) -> str:
    return kind.write.replace("TO", to).replace("OUT", out) + ";"


def answering(kind: Kind, answer: str, to: str = "call->result") -> list[str]:
    holds = kind.of.holds if kind.of else ""
    if "&out" in answer and holds:
        made = f"const tac_status status = {answer};"
        return [f"{kind.c_type}out = NULL;", made, "give(call, out, status);"]
    if "&out" in answer:
        return [f"{kind.c_type} out;", f"must(call, {answer});", writing(kind, to, "out")]
    if holds == "tac_set":
        return ["tac_set *out = give_set(call);", f"must(call, trimmed(call, out, {answer}));"]
    if holds == "tac_path":
        return ["tac_path *out = give_path(call);", f"finish_path(call, {answer});"]
    if not (kind.item and re.search(r"\bout\b", answer)):
        return [writing(kind, to, f"must(call, {answer})" if kind.is_status else answer)]
    size = f"sizeof({kind.item})"
    if kind.is_map:
        filled = [f"const struct list out = borrow_map(call, {size}, 0);", f"must(call, {answer});"]
    else:
        asked = f"while (needs_room(call, &out, {size}, {answer})) continue;"
        filled = [f"struct list out = first_room(call, {size});", asked]
    return [*filled, writing(kind, to, "out")]


def body(
    classes: Classes, owner: Class, parameters: list[Value], result: Value, entry: Entry
) -> list[str]:
    code = " ".join([*entry.statements, entry.answer])
    reads = []
    for index, value in enumerate(parameters):
        kind = kind_of(classes, value)
        read = reading(kind, value, f"call->arguments[{index}]", value.name)
        # A grid serves by being read, since that makes it the call's.
        is_named = value.kind != "TacGrid" or "grid->" in code
        reads.append(
            (kind.order, f"{kind.c_type} {value.name} = {read};" if is_named else f"{read};")
        )
    if re.search(r"\bsettings\b", code):
        reads.append((OWN_SETTINGS, f"{owner.fills} *settings = settings_of(call, call->self);"))
    if re.search(r"(?<!>)\bself\b", code):
        reads.append((OWN_SETTINGS, f"{c_name(owner.holds)} *self = call->self->handle;"))
    lines = [line for _, line in sorted(reads, key=lambda read: read[0])] + entry.statements
    return lines + (answering(kind_of(classes, result), entry.answer) if entry.answer else [])


def settings_reader(classes: Classes, owner: Class) -> str:
    lines = [f"{owner.fills} *self = settings;", "self->size = sizeof *self;"]
    noun = re.sub(r"(?<=.)(?=[A-Z])", "_", owner.name.removeprefix("Tac")).lower()
    slots = sorted(
        enumerate(owner.stored()), key=lambda each: kind_of(classes, each[1].value).order
    )
    for slot, each in slots:
        kind, name = kind_of(classes, each.value), each.value.name
        read = reading(kind, each.value, "given", f"{noun}.{name}")
        stores = " ".join(each.entry.statements) or f"self->{name} = value;"
        given = f"variant *given = &instance->slots[{slot}];"
        lines.append(f"{{ {given} {kind.c_type} value = {read}; {stores} }}")
    head = f"read_{owner.name}(struct call *call, struct instance *instance, void *settings)"
    return function(head, lines + owner.entry.statements)


def record_writers(classes: Classes, owner: Class) -> list[str]:
    lines = [f"struct instance *made = write_instance(call, to, &{owner.name}, NULL, TAC_OK);"]
    for slot, each in enumerate(owner.stored()):
        member = each.entry.answer or f"self->{each.value.name}"
        lines.append(writing(kind_of(classes, each.value), f"&made->slots[{slot}]", member))
    name = owner.name
    writers = [
        function(f"write_{name}(struct call *call, variant *to, const {owner.shows} *self)", lines)
    ]
    if any(
        each.result.kind == f"Array[{name}]" for other in classes.values() for each in other.methods
    ):
        loop = [
            f"const {owner.shows} *items = list.items;",
            "write_array(call, list.count);",
            "for (uint32_t i = 0; i < list.count; i++)",
            f"    write_{name}(call, array_item(call->result, i), items + i);",
        ]
        writers.append(function(f"write_each_{name}(struct call *call, struct list list)", loop))
    return writers


def described(classes: Classes, value: Value) -> str:
    kind = kind_of(classes, value)
    element = re.sub(r"Array\[(\w+)\]|.*", r"\1", kind.shown)
    fields = [f'.name = "{value.name}"']
    if element:
        fields += [".type = TYPE_ARRAY", f".element = TYPE_{TYPES.get(element, 'OBJECT')}"]
    else:
        fields.append(f".type = TYPE_{TYPES.get(kind.shown, 'OBJECT')}")
    if type_name := element or kind.enum or ("" if kind.shown in TYPES else kind.shown):
        fields.append(f'.type_name = "{type_name}"')
    fields += [f".class = &{kind.of.name}"] if kind.of else []
    fields += [".is_bitfield = true"] if kind.is_bitfield else []
    if value.default:
        numbers = ", ".join(map(str, preset(classes, value) or [0]))
        fields += [".has_default = true", f".preset = {{{numbers}}}"]
    return "{" + ", ".join(fields) + "}"


def check_layer_is_safe(method: Method) -> None:
    """Godot passes a freed object as a stale pointer, unless some parameter takes any type."""
    kinds = [each.kind for each in method.parameters]
    if "TileMapLayer" in kinds and "Variant" not in kinds:
        raise ValueError(f"{method.name} takes a layer, and so needs a Variant parameter")


class ClassWriter:
    def __init__(self, classes: Classes, owner: Class) -> None:
        self.classes, self.owner = classes, owner
        self.functions: list[str] = []
        self.rows: list[str] = []

    def add(
        self,
        name: str,
        lines: list[str],
        parameters: list[Value],
        result: Value | None,
        is_static: bool = False,
    ) -> None:
        symbol = f"{self.owner.name}_{name}"
        self.functions.append(function(f"{symbol}(struct call *call)", lines))
        listed = ", ".join(described(self.classes, each) for each in parameters)
        given = f"(const struct value[]){{{listed}}}" if listed else "NULL"
        returned = f"&(const struct value){described(self.classes, result)}" if result else "NULL"
        if listed:
            self.functions.append(
                f'_Static_assert({len(parameters)} <= MOST_PARAMETERS, "{symbol}");\n'
            )
        signature = f"{returned}, {given}, {len(parameters)}, {int(is_static)}"
        self.rows.append(f'{{&{self.owner.name}, "{name}", {symbol}, {signature}}}')

    def add_accessors(self, each: Property) -> str:
        """Returns its row of the properties."""
        value, name, stored = each.value, each.value.name, self.owner.stored()
        plain = Value(name, value.kind)
        if each in stored:
            lines = [f"variant_copy(call->result, &call->self->slots[{stored.index(each)}]);"]
        else:
            lines = body(self.classes, self.owner, [], value, each.entry)
        self.add(f"get_{name}", lines, [], plain)
        if each.writable:
            read = reading(kind_of(self.classes, value), value, "call->arguments[0]", name)
            store = f"store_property(call, {stored.index(each)});"
            self.add(
                f"set_{name}", ["call->only_checks = true;", f"(void){read};", store], [plain], None
            )
        setter = f"set_{name}" if each.writable else ""
        return f'{{{described(self.classes, value)}, "{setter}", "get_{name}"}}'

    def write(self) -> str:
        owner, name = self.owner, self.owner.name
        for method in owner.methods:
            check_layer_is_safe(method)
            lines = body(self.classes, owner, method.parameters, method.result, method.entry)
            self.add(method.name, lines, method.parameters, method.result, method.is_static)
        in_order = sorted(owner.properties, key=lambda each: each not in owner.stored())
        properties = [self.add_accessors(each) for each in in_order]
        constants = [
            f'{{"{each.name}", "{each.group}", {each.value}, {int(each.is_bitfield)}}}'
            for each in owner.constants
        ]
        fields = [f'.name = "{name}"', f".help = {json.dumps(help_xml(self.classes, owner))}"]
        fields += [
            f".slot_count = {len(owner.stored())}",
            f".is_abstract = {int(bool(owner.holds or owner.shows))}",
        ]
        for kind, table, rows in (
            ("method", "methods", self.rows),
            ("property", "properties", properties),
            ("constant", "constants", constants),
        ):
            listed = "".join(f"        {row},\n" for row in rows)
            end = "{.setter = NULL}" if kind == "property" else "{.name = NULL}"
            fields.append(f".{table} = (const struct {kind}[]){{\n{listed}        {end}}}")
        if owner.holds:
            self.functions.append(
                function(f"destroy_{name}(void *handle)", [f"{owner.holds}_destroy(handle);"])
            )
            fields.append(f".destroy = destroy_{name}")
        if owner.fills:
            self.functions.append(settings_reader(self.classes, owner))
            fields += [f".read_settings = read_{name}", f".settings_size = sizeof({owner.fills})"]
        table = "".join(f"    {each},\n" for each in fields)
        return "\n".join([*self.functions, f"static const struct class {name} = {{\n{table}}};\n"])


def files(api: Api) -> dict[str, str]:
    classes = read_classes(api)
    source = [
        f"/* Generated from bindings/godot/classes, for tacgrid {version()}. */",
        *(f'#include "{name}.h"' for name in ("layer", "maps", "queries", "read", "write")),
        '#pragma GCC diagnostic ignored "-Woverlength-strings"\n',
        f"static const struct class {', '.join(classes)};\n",
        *(
            text
            for each in classes.values()
            if each.shows
            for text in record_writers(classes, each)
        ),
        *(ClassWriter(classes, each).write() for each in classes.values()),
        f"const struct class *const classes[] = {{&{', &'.join(classes)}, NULL}};\n",
    ]
    return {
        "classes.c": "\n".join(source),
        "tacgrid.gdextension": EXTENSION.format(version=version()),
    }
