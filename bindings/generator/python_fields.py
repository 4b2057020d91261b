"""What each C parameter or member is to Python, read from its type and its neighbours' names."""

import re
from dataclasses import dataclass, field

from headers import Api, Function, Struct

# What the declarations alone cannot say. Any other list without a count stops the generator.
FIXED_LENGTHS = {
    ("tac_screeps_world_fill_costs", "table"): "TAC_SCREEPS_KINDS",
    ("tac_screeps_fatigue_table", "returned"): "TAC_SCREEPS_KINDS",
    ("tac_route_query", "shortfall"): "1",
    ("tac_search_query", "stop"): "1",
    ("tac_search_stop", "stop"): "1",
}

# The parameters that say how long the list before them is, and so are never the caller's to give.
CAPACITIES = {"capacity", "most"}

# The numbers that may be given as booleans: two truths, a command's rank, and a hook's answer.
TRUTHS = {"stands", "declined", "value", "returned"}


@dataclass
class Field:
    """A `struct field` of the extension. The partner and the strides are given by name."""

    name: str
    role: str
    type: str = ""
    writes: bool = False
    length: str = ""
    counting: str = ""
    partner: str = ""
    strides: str = ""
    hook: str = ""
    takes_bool: bool = False


@dataclass
class Signature:
    inputs: list[Field] = field(default_factory=list)
    outputs: list[Field] = field(default_factory=list)
    least: int = 0  # the inputs after these are outputs too, and start at zero if left out
    capacity: str = ""  # the parameter, if it has one
    by_address: set[str] = field(default_factory=set)  # in the frame itself, and passed with &


def bare(api: Api, kind: str) -> str:
    name = kind.removeprefix("const ").rstrip(" *")
    return "uint8_t" if name == "char" else api.aliases.get(name, name)


def plain_field(api: Api, kind: str, name: str) -> Field:
    """As if it had no neighbours."""
    target, writes = bare(api, kind), not kind.startswith("const")
    if target in api.hooks:
        return Field(name, "HOOK", hook=target, partner="user")
    if not kind.endswith("*"):
        return Field(name, "VALUE", target, takes_bool=name in TRUTHS)
    if target in api.objects:
        return Field(name, "CONTEXT" if target == "tac_context" else "HANDLE", target, writes)
    if target == "void":
        return Field(name, "ADDRESS")
    if kind == "const char *":
        return Field(name, "TEXT")
    return Field(name, "POINTER" if target in api.structs else "LIST", target, writes)


def counted(api: Api, kind: str, name: str, counting: str, partner: str = "") -> Field:
    writes = not kind.startswith("const")
    return Field(name, "LIST", bare(api, kind), writes, counting=counting, partner=partner)


def fixed(api: Api, owner: str, kind: str, name: str) -> Field:
    found = counted(api, kind, name, "FIXED")
    found.length = FIXED_LENGTHS[owner, name]
    found.writes |= name == "stop"  # another thread sets it, so it must not be copied
    return found


def is_array(api: Api, kind: str) -> bool:
    return kind.endswith("*") and bare(api, kind) not in (*api.objects, "void")


def parameter_field(api: Api, function: Function, index: int) -> Field:
    kind, name = function.parameters[index]
    later = [name for _, name in function.parameters[index + 1 :]] + [""]
    found = plain_field(api, kind, name)
    if not is_array(api, kind) or bare(api, kind) == "tac_strides":
        return found
    if later[:2] == ["size", "strides"]:
        return Field(name, "CELLS", found.type, found.writes, partner="size", strides="strides")
    if later[0] == "size":
        return counted(api, kind, name, "SETS_BYTES", "size")
    if later[0] in CAPACITIES and found.writes:
        return counted(api, kind, name, "CAPACITY")
    if later[0].endswith("count"):
        return counted(api, kind, name, "SETS", later[0])
    if function.name.endswith("_all") and name != "count":  # one answer for each of the first list
        first = next(name for _, name in function.parameters if name.endswith("count"))
        return counted(api, kind, name, "MATCHES", first)
    if found.role == "LIST" and (not found.writes or (function.name, name) in FIXED_LENGTHS):
        return fixed(api, function.name, kind, name)
    if found.writes and (found.role == "LIST" or found.type == "tac_pos"):
        return Field(name, "VALUE", found.type, writes=True)
    return found


def result_fields(api: Api, function: Function) -> list[Field]:
    if function.result in ("void", "tac_status"):
        return []
    found = plain_field(api, function.result, "returned")
    return [
        fixed(api, function.name, function.result, "returned") if found.role == "LIST" else found
    ]


def signature(api: Api, function: Function) -> Signature:
    found = Signature(outputs=result_fields(api, function))
    implied = {"stride"}
    for index, (kind, name) in enumerate(function.parameters):
        given = parameter_field(api, function, index)
        implied |= {given.partner, given.strides}
        is_output = kind.endswith("**") or (given.role == "VALUE" and given.writes)
        if kind.endswith("**") and given.writes:
            given.role = "MADE"
        if is_output or name == "strides":
            found.by_address.add(name)
        if is_output:
            found.outputs.append(given)
        if name in CAPACITIES:
            found.capacity = name
        elif not (kind.endswith("**") or name in implied or (is_output and name == "count")):
            found.inputs.append(given)
            found.least = found.least if is_output else len(found.inputs)
    if len(found.outputs) > 2:
        raise ValueError(f"{function.name} has more outputs than the extension can return")
    return found


def hook_signature(api: Api, hook: Function) -> Signature:
    """Its outputs go to Python, and its answer comes in."""
    given = [plain_field(api, kind, name) for kind, name in hook.parameters if name != "user"]
    return Signature(
        [] if hook.result == "void" else [plain_field(api, hook.result, "returned")],
        [Field(one.name, "ADDRESS") if one.role == "LIST" else one for one in given],
    )


def array_member(api: Api, struct: Struct, kind: str, name: str) -> Field:
    names = [member.name for member in struct.members]
    found = plain_field(api, kind, name)
    stem = re.sub(r"\d+$", "", name)
    count = re.sub(r"s$", "", re.sub(r"ies$", "y", name)) + "_count"
    shared_count = name.split("_")[0] + "_count"
    if f"{stem}_strides" in names:
        return Field(name, "CELLS", found.type, partner=f"{stem}_size", strides=f"{stem}_strides")
    if count in names:
        return counted(api, kind, name, "SETS", count)
    if shared_count in names:
        return counted(api, kind, name, "MATCHES", shared_count)
    if found.writes and (struct.name, name) not in FIXED_LENGTHS:
        return counted(api, kind, name, "CAPACITY")
    return fixed(api, struct.name, kind, name) if found.role == "LIST" else found


def member_fields(api: Api, struct: Struct) -> list[Field]:
    """Those that Python sets. Sizes, counts, strides and `user` follow from them."""
    has_user = any(member.name == "user" for member in struct.members)
    fields = []
    for member in struct.members:
        if member.hook or member.type in api.hooks:
            hook = f"{struct.name}_{member.name}"
            fields.append(Field(member.name, "HOOK", hook=hook, partner="user" * has_user))
        elif is_array(api, member.type):
            fields.append(array_member(api, struct, member.type, member.name))
        else:
            fields.append(plain_field(api, member.type, member.name))
            fields[-1].length = str(member.length or "")
    implied = {"size"} | {name for one in fields for name in (one.partner, one.strides)}
    return [one for one in fields if one.name not in implied and not one.name.endswith("_stride")]


def all_hooks(api: Api) -> dict[str, tuple[str, Function]]:
    """For each place that takes a hook, the name by which it is given and its declaration."""
    hooks = {
        kind: (name, api.hooks[kind])
        for function in api.functions
        for kind, name in function.parameters
        if kind in api.hooks
    }
    for struct in api.structs.values():
        for member in struct.members:
            if hook := member.hook or api.hooks.get(member.type):
                hooks[f"{struct.name}_{member.name}"] = (member.name, hook)
    return hooks


def cell_of(api: Api, kind: str) -> str:
    """The widest integer of a struct that holds nothing else and never grows; otherwise ""."""
    if kind not in api.structs:
        return kind if re.fullmatch(r"u?int\d+_t", kind) else ""
    members = api.structs[kind].members
    cells = [cell_of(api, api.aliases.get(member.type, member.type)) for member in members]
    if members[0].name == "size" or not all(cells):
        return ""
    return max(cells, key=lambda cell: api.size_and_alignment(cell, 8))
