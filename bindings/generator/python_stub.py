"""The type hints of tacgrid.raw."""

import keyword

from headers import Api, Function, Struct
from python_fields import Field, all_hooks, cell_of, hook_signature, member_fields, signature

PREAMBLE = '''"""Generated from the public headers by python_stub.py."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final, Protocol, SupportsIndex, TypeAlias, TypeVar, final

from numpy.typing import NDArray
from typing_extensions import Buffer

_T_co = TypeVar("_T_co", covariant=True)

class _Wraps(Protocol[_T_co]):
    @property
    def raw(self) -> _T_co: ...

_Array: TypeAlias = Buffer | NDArray[Any]

class Error(Exception):
    status: int

class Handle:
    @property
    def closed(self) -> bool: ...
    @property
    def _noted_calls(self) -> int: ...
    def close(self) -> None: ...
    def _freeze(self) -> None: ...

def _list_sides(source: Handle, side: int, width: int, values: _Array, /) -> None: ...
'''


def safe(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def value_hint(api: Api, kind: str) -> str:
    if kind not in (*api.structs, *api.objects):
        return "SupportsIndex"
    return f"{kind} | Sequence[Any] | NDArray[Any]" if cell_of(api, kind) else wrapped(kind)


def wrapped(kind: str) -> str:
    return f"{kind} | _Wraps[{kind}]"


def hook_hint(api: Api, name: str) -> str:
    found = hook_signature(api, all_hooks(api)[name][1])
    arguments = ", ".join(output_hint(one) for one in found.outputs)
    return f"Callable[[{arguments}], {'int' if found.inputs else 'object'}]"


def input_hint(api: Api, one: Field) -> str:
    if one.role == "VALUE":
        return "Sequence[int]" if one.length else value_hint(api, one.type)
    if one.role == "HOOK":
        return f"{hook_hint(api, one.hook)} | None"
    if one.role == "LIST" and not one.writes:
        return f"_Array | Iterable[{value_hint(api, one.type)}] | None"
    hints = {"LIST": "_Array", "CELLS": "_Array", "TEXT": "str", "ADDRESS": "int"}
    hint = hints.get(one.role) or (wrapped(one.type) if one.writes else value_hint(api, one.type))
    return f"{hint} | None"


def output_hint(one: Field) -> str:
    if one.length:
        return "tuple[int, ...]"
    if one.role == "VALUE" and one.type == "tac_pos":
        return "tuple[int, int]"
    return one.type if one.type.startswith("tac_") else "str" if one.role == "TEXT" else "int"


def struct_stub(api: Api, struct: Struct) -> str:
    """A member named as a keyword, such as `from`, needs setattr or ** and has no hint."""
    members = member_fields(api, struct)
    named = [one for one in members if not keyword.iskeyword(one.name)]
    parameters = [f"{one.name}: {input_hint(api, one)} = ..." for one in named]
    parameters += ["**reserved_words: Any"] * (named != members)
    lines = [f"@final\nclass {struct.name}:", repr(struct.comment)]
    for one in named:
        hint = output_hint(one) if one.role == "VALUE" else input_hint(api, one)
        lines.append(f"{one.name}: {hint}")
    lines.append(f"def __new__(cls, *, {', '.join(parameters)}) -> {struct.name}: ...")
    lines.append("def __bytes__(self) -> bytes: ...")
    lines.append(f"def __copy__(self) -> {struct.name}: ...")
    return "\n    ".join(lines) + "\n"


def function_stub(api: Api, function: Function) -> str:
    found = signature(api, function)
    parameters = [
        f"{safe(one.name)}: {input_hint(api, one)}{' = ...' * (index >= found.least)}"
        for index, one in enumerate(found.inputs)
    ]
    results = [output_hint(one) for one in found.outputs] or ["None"]
    result = results[0] if len(results) == 1 else f"tuple[{', '.join(results)}]"
    listed = ", ".join(parameters + ["/"] * bool(parameters))
    return f"def {function.name}({listed}) -> {result}:\n    {function.comment!r}\n"


def stub(api: Api) -> str:
    parts = [
        PREAMBLE,
        "".join(f"{name}: Final = {value}\n" for name, value in api.constants.items()),
        *(f"@final\nclass {name}(Handle): ...\n" for name in api.objects),
        *(struct_stub(api, struct) for struct in api.structs.values()),
        *(function_stub(api, function) for function in api.functions),
    ]
    return "\n".join(parts)
