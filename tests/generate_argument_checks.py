"""Writes a Criterion suite that passes null, and an object of another grid, everywhere it can."""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tools"))
from headers import functions

OPTIONAL = {"options", "allocator", "strides", "opaque", "user"}
ON_TABLE = {"context", "grid", "costs", "shape", "set", "reach", "field", "threats", "path"}
POINTERS = {"terrain", "goals", "sight", "chain", "scouts", "search", "screeps_world", "walls"}
POINTERS |= {"heights", "cover"}
STRUCTS = {"field_query", "route_query", "order_query", "search_query", "screeps_creep"}
STRUCTS |= {"placing", "filter", "game", "reach_lists", "link", "obstacles"}
STRUCTS |= {"weapon"}
POINTERS |= {"regions", "atlas"}
STRUCTS |= {"regions_query"}
WITHOUT_GRID = {"context", "search", "search_query", "order_query", "screeps_creep", "game"}
WITHOUT_GRID |= {"reach_lists", "link"}
BY_VALUE = {"pos": "{1, 1}", "axial": "{0, 0}", "cube": "{0, 0, 0}", "eye": "{{1, 1}, 1}"}
BY_VALUE |= {"body": "{1, 1}"}


def base_of(kind):
    return re.sub(r"const|tac_|[ *]", "", kind)


def is_object(kind):
    return kind.count("*") == 1 and base_of(kind) in ON_TABLE | POINTERS | STRUCTS | {"piece"}


def valid(kind, name, owner="ours"):
    base = base_of(kind)
    if is_object(kind):
        holder = f"{owner}.table" if base in ON_TABLE or base == "piece" else owner
        return f"{'' if base in ON_TABLE | POINTERS else '&'}{holder}.{base}"
    if "*" in kind:
        return "NULL" if name in OPTIONAL else "(void *)ours.plain"
    if base in BY_VALUE:
        return f"({kind}){BY_VALUE[base]}"
    named = {"forecast_hook": "ours.forecast_hook", "topology": "TAC_HEX_ODD_Q"}
    return named.get(base, {"size": "16", "stride": "0", "flags": "0"}.get(name, "1"))


def checks(function):
    def call(index, argument):
        arguments = [valid(*parameter) for parameter in function.parameters]
        arguments[index] = argument
        return f"{function.name}({', '.join(arguments)})"

    with_grid = [
        index
        for index, (kind, _) in enumerate(function.parameters)
        if is_object(kind) and base_of(kind) not in WITHOUT_GRID
    ]
    for index, (kind, name) in enumerate(function.parameters):
        optional = name in OPTIONAL or (function.name, name) == ("tac_chain_choose", "random")
        if ("*" in kind or "hook" in kind) and not optional:
            if function.result == "void":
                yield f"{call(index, 'NULL')};"
            elif "*" in function.result:
                yield f"TRUE(!{call(index, 'NULL')});"
            else:
                yield f"EQ({call(index, 'NULL')}, TAC_ERR_NULL);"
        if index in with_grid and len(with_grid) > 1 and base_of(kind) != "screeps_world":
            yield f"EQ({call(index, valid(kind, name, 'theirs'))}, TAC_ERR_GRID_MISMATCH);"


lines = [f"    {line}\n" for function in functions() for line in checks(function)]
assert len(lines) > 300, "the headers were not read"
Path(sys.argv[1]).write_text(
    '#include "unit/arguments.h"\n\n'
    "Test(arguments, null_and_foreign, .init = open_arguments, .fini = close_arguments) {\n"
    + "".join(lines)
    + "}\n"
)
