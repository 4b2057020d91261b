"""The kinds of value in bindings/godot/classes: how Godot sees each, and how C handles it."""

import re
from dataclasses import dataclass, replace

from godot_classes import Class, Value

# The order of reading. Objects come first, since they tell the grid that cells need.
OBJECTS, SETTINGS, OWN_SETTINGS, REST = range(4)


@dataclass
class Kind:
    shown: str  # the type in GDScript
    c_type: str
    read: str = ""  # FROM stands for the call, the Variant and its name
    write: str = ""  # TO stands for the Variant, and OUT for the C value
    item: str = ""  # of a list or a map that the library writes
    is_map: bool = False
    is_status: bool = False  # the library returns it, or else a negative status
    order: int = REST
    enum: str = ""
    is_bitfield: bool = False
    of: Class | None = None


def integer(least: str, most: str) -> Kind:
    c_type = "int32_t" if least.startswith(("-", "INT32_MIN")) else "uint32_t"
    read = f"({c_type})read_int(FROM, {least}, {most})"
    return Kind("int", c_type, read, "write_int(TO, OUT)", is_status=True)


def pair(reading: str, write: str = "") -> Kind:
    return Kind("Vector2i", "tac_pos", f"read_pair(FROM, {reading})", write)


def pairs(reading: str) -> Kind:
    read, write = f"read_pairs(FROM, {reading})", "write_cells(call, TO, OUT)"
    return Kind("Array[Vector2i]", "struct list", read, write, "tac_pos")


def integers(item: str, least: str, most: str) -> Kind:
    return Kind("Array[int]", "struct list", f"read_ints(FROM, sizeof({item}), {least}, {most})")


def packed(item: str, out: str = "OUT", padding: str | None = None) -> Kind:
    """A list, or with what its padding holds, a map."""
    is_map = padding is not None
    return Kind(
        "PackedByteArray" if item == "uint8_t" else "PackedInt32Array",
        "struct list",
        f"read_map(FROM, sizeof({item}), {padding}, OPTIONAL)" if is_map else "",
        f"write_{'map' if is_map else 'packed'}(call, TO, {out}, sizeof({item}))",
        item,
        is_map,
    )


KINDS = {
    "Error": Kind("int", "int32_t", write="write_int(TO, OUT)", is_status=True, enum="Error"),
    "bool": Kind("bool", "bool", "read_bool(FROM)", "write_bool(TO, OUT)", is_status=True),
    "int": integer("INT32_MIN", "INT32_MAX"),
    "uint": integer("0", "UINT32_MAX"),
    "byte": integer("0", "UINT8_MAX"),
    "Id": integer("0", "INT32_MAX"),
    "Score": Kind("int", "int64_t", write="write_int(TO, OUT)"),
    "Index": Kind("int", "uint32_t", write="write_index(TO, OUT)"),
    "Direction": Kind(
        "int",
        "tac_direction",
        "read_direction(FROM)",
        "write_int(TO, frame_direction_out(frame_of(call), OUT))",
        is_status=True,
        enum="TacGrid.Direction",
    ),
    "Pair": pair("AS_PAIR", "write_pair(TO, OUT)"),
    "Cell": pair("AS_CELL", "write_cell(call, TO, OUT)"),
    "Inside": pair("AS_INSIDE"),
    "Place": pair("AS_PLACE", "write_pair(TO, frame_cell(frame_of(call), OUT))"),
    "Footprint": Kind("Vector2i", "tac_pos", "read_footprint(FROM)"),
    "Rect": Kind("Rect2i", "struct rect", "read_rect(FROM)", "write_rect(TO, OUT)"),
    "Pairs": pairs("AS_PAIR"),
    "Cells": pairs("AS_CELL"),
    "Insides": pairs("AS_INSIDE"),
    "Places": pairs("AS_PLACE"),
    "Bytes": integers("uint8_t", "0", "UINT8_MAX"),
    "Ints": integers("int32_t", "INT32_MIN", "INT32_MAX"),
    "Uints": integers("uint32_t", "0", "UINT32_MAX"),
    "SightAmounts": integers("int32_t", "SIGHT_ENDS", "INT32_MAX"),
    "IntList": packed("int32_t"),
    "DirectionList": packed("uint8_t", "on_screen(call, OUT)"),
    "ByteMap": packed("uint8_t", padding="0"),
    "CostMap": packed("uint8_t", padding="TAC_BLOCKED"),
    "KindMap": packed("uint8_t", padding="NO_KIND"),
    "DirectionMap": packed("uint8_t", "on_screen(call, OUT)", "0"),
    "IntMap": packed("int32_t", padding="TAC_UNREACHABLE"),
    "Variant": Kind("Variant", "variant *", "VARIANT"),
    "Dictionary": Kind("Dictionary", "variant *", "read_dictionary(FROM)"),
    "TileMapLayer": Kind("TileMapLayer", "variant *", "read_layer(FROM)"),
}


def c_name(holds: str) -> str:
    return holds if holds.startswith("tac_") else f"struct {holds}"


def object_kind(of: Class) -> Kind:
    if of.shows:
        return Kind(of.name, of.shows, write=f"write_{of.name}(call, TO, &OUT)", of=of)
    reader, order = ("handle", OBJECTS) if of.holds else ("settings", SETTINGS)
    read = f"read_{reader}(FROM, &{of.name}, OPTIONAL)"
    return Kind(of.name, f"{c_name(of.holds or of.fills)} *", read, order=order, of=of)


def kind_of(classes: dict[str, Class], value: Value) -> Kind:
    name = value.kind
    if name in KINDS:
        return KINDS[name]
    if name in classes:
        return object_kind(classes[name])
    if parts := re.fullmatch(r"int\((\S+), (\S+)\)", name):
        return integer(parts[1], parts[2])
    if parts := re.fullmatch(r"Array\[(\w+)\]", name):
        of = classes[parts[1]]
        read = f"read_all_settings(FROM, &{of.name})"
        write = f"write_each_{of.name}(call, OUT)"
        return Kind(name, "struct list", read, write, of.shows, order=SETTINGS, of=of)
    for owner in classes.values():
        if members := [each for each in owner.constants if each.group == name]:
            numbers, is_bitfield = [each.value for each in members], members[0].is_bitfield
            bounds = integer("0", str(sum(numbers) if is_bitfield else max(numbers)))
            return replace(bounds, enum=f"{owner.name}.{name}", is_bitfield=is_bitfield)
    raise ValueError(f"{value.name} has the unknown kind {name}")


def preset(classes: dict[str, Class], value: Value) -> list[int]:
    """The numbers in a default: none for one that is null or empty."""
    named = {each.name: each.value for owner in classes.values() for each in owner.constants}
    named |= {"false": 0, "true": 1}
    default = value.default or ""
    if default == "Vector2i.MAX":
        return [2**31 - 1] * 2
    if default in named:
        return [named[default]]
    if not re.fullmatch(r"|null|\[\]|{}|-?\d+|Vector2i\(\d+, \d+\)", default):
        raise ValueError(f"{value.name} has the unknown default {default}")
    return [int(number) for number in re.findall(r"-?\b\d+", default)]
