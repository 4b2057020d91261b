"""Writes a wrapper for each public function, and the linker's options that put them in place.

A wrapper notes its call, and each argument, member and constant that it was given.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))
from headers import api

API = api()

# Where each family of constants is given. The first pattern that matches holds.
FLAGS = {
    "GRID_.*": "tac_grid_options.flags",
    "METHOD_.*": "tac_context_options.methods",
    "EDGE_(?!NONE|AMOUNT).*": "tac_costs_set_edge(edge)",
    "LINK_.*": "tac_link.flags",
    "OBSTACLES_.*": "tac_obstacles.flags",
    "SHAPE_.*": "tac_shape_create(flags)",
    "VIEW_.*": "tac_view_visible(flags)",
    "WEAPON_.*": "tac_weapon.flags",
    "GAIT_.*": "tac_gait.flags",
    "PIECE_.*": "tac_piece.flags",
    "REACH_.*": "tac_reach_lists.flags",
    "FIELD_.*": "tac_field_query.flags",
    "ROUTE_.*": "tac_route_query.flags",
    "TERM_.*": "tac_field_term.flags",
    "COMMAND_(NO_TARGET|ONCE)": "tac_command.flags",
    "ORDER_.*": "tac_order_query.flags",
    "PLACING_.*": "tac_placing.flags",
    "SEARCH_.*": "tac_search_query.flags",
}
CHOICES = {
    "SQUARE.|HEX_.*": "tac_grid_create(topology)",
    "LINE_.*": "tac_line(halves)",
    "CORNERS_.*": "tac_costs_options.corners",
    "SIGHT_.*": "tac_sight_rule.effect",
    "FORWARD|BACKWARD": "tac_cursor.heading",
    "FILTER_.*": "tac_filter.rule",
    "COMMAND_.*": "tac_command.kind",
    "ROLE_.*": "tac_placing.piece_role",
}
# Limits, answers and plain values.
NOT_OPTIONS = (
    "(VERSION|MAX|ERR|TIER|NO|TRACE|FOLLOW|VERDICT|SCREEPS|NORTH|SOUTH|WHITE|BLACK)(_.*)?|"
    "OK|EAST|WEST|BY_LINK|UNREACHABLE|BLOCKED|EDGE_NONE|EDGE_AMOUNT|UNKNOWN_KIND|WIN_SCORE|"
    "ONGOING|DRAW"
)
# These say how memory is laid out, or matter by their constants alone.
NOT_NOTED = {"size", "reserved", "flags", "stride", "strides", "user"}
READ_AND_WRITTEN = {"tac_cursor"}

uses = []


def noting(name, condition, call="NULL"):
    uses.append(f'{{"{name}", {call}, false}}')
    return f"uses[{len(uses) - 1}].is_seen |= {condition};"


def place_constants():
    """For each place, its constants and the operator that tests for them."""
    places = {}
    for name in API.constants:
        found = [
            (place, operator)
            for table, operator in ((FLAGS, "&"), (CHOICES, "=="))
            for pattern, place in table.items()
            if re.fullmatch(f"TAC_({pattern})", name)
        ]
        if found:
            places.setdefault(found[0][0], []).append((name, found[0][1]))
        elif not re.fullmatch(f"TAC_({NOT_OPTIONS})", name):
            sys.exit(f"{__file__} must say where {name} is given")
    return places


CONSTANTS = place_constants()


def struct_read_through(kind):
    base = kind.removeprefix("const ").rstrip(" *")
    is_read = kind.startswith("const ") or "*" not in kind or base in READ_AND_WRITTEN
    return base if base in API.structs and is_read else None


def watch(place, kind, name, value, call, count="1", stride="0"):
    """The lines that note one argument or member."""
    lines = [noting(c, f"({value} {test} {c}) != 0") for c, test in CONSTANTS.pop(place, [])]
    struct = struct_read_through(kind)
    if struct and "*" not in kind:
        lines.append(f"watch_{struct}(&{value});")
    elif struct:
        lines.append(f"WATCH_EACH({struct}, {value}, {count}, {stride});")
    if name not in NOT_NOTED and kind != "tac_pos":
        is_plain = "*" in kind or kind not in API.structs and not kind.endswith("]")
        test = f"{value} != 0" if is_plain else f"has_any(&{value}, sizeof {value})"
        lines.append(noting(place, test, call))
    return lines


def struct_watcher(struct):
    lines = [f"static void watch_{struct.name}(const {struct.name} *it) {{"]
    names = {member.name for member in struct.members}
    for member in struct.members:
        listed = {
            word: f"it->{member.name[:-1]}_{word}"
            for word in ("count", "stride")
            if f"{member.name[:-1]}_{word}" in names
        }
        kind = member.type + "[]" * bool(member.length)
        place = f"{struct.name}.{member.name}"
        lines += watch(place, kind, member.name, f"it->{member.name}", "NULL", **listed)
    return [*lines, "}"]


def wrapper(function):
    names = [name for _, name in function.parameters]
    listed = ", ".join(f"{kind} {name}" for kind, name in function.parameters) or "void"
    real, wrap = (f"{function.result} __{w}_{function.name}({listed})" for w in ("real", "wrap"))
    call = f"&uses[{len(uses)}]"
    notes = [noting(function.name, "true", call)]
    for index, (kind, name) in enumerate(function.parameters):
        after = [*function.parameters[index + 1 :], ("", ""), ("", "")]
        is_list = after[0][0] == "uint32_t" and after[0][1].endswith("count")
        count = after[0][1] if is_list else "1"
        stride = "stride" if is_list and after[1][1] == "stride" else "0"
        notes += watch(f"{function.name}({name})", kind, name, name, call, count, stride)
    returns = function.result != "void"
    may_fail = API.aliases.get(function.result, function.result) == "int32_t"
    return [
        f"{real};\n{wrap};\n{wrap} {{\nnesting++;",
        f"{function.result} outcome =" * returns + f" __real_{function.name}({', '.join(names)});",
        f"if (!--nesting{' && outcome >= 0' * may_fail}) {{",
        *notes,
        "}" + " return outcome;" * returns + " }",
    ]


def structs_read():
    """Each comes after those that it holds."""
    kinds = [kind for function in API.functions for kind, _ in function.parameters]
    read = set(map(struct_read_through, kinds))
    for struct in reversed(API.structs.values()):
        if struct.name in read:
            read |= {struct_read_through(member.type) for member in struct.members}
    return [struct for struct in API.structs.values() if struct.name in read]


code = [line for struct in structs_read() for line in struct_watcher(struct)]
code += [line for function in API.functions for line in wrapper(function)]
if CONSTANTS:
    sys.exit(f"{__file__} names places that the API lacks: {' '.join(CONSTANTS)}")
head = ['#include "covers/watchers.h"', "static int nesting;", "struct use uses[] = {"]
head += [",\n".join(uses), "};", f"const int use_count = {len(uses)};"]
Path(sys.argv[1]).write_text("\n".join([*head, *code, ""]))
Path(sys.argv[2]).write_text("".join(f"--wrap={function.name}\n" for function in API.functions))
