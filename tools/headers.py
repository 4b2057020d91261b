"""Reads the public headers, for the tools, tests and bindings that are generated from them."""

import ast
import operator
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "tacgrid"

COMMENT = r"/\*.*?\*/"
# One declaration at the top level, after the comment that describes it.
DECLARATION = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<code>#define [^\n]*|(?:TAC_API|typedef|enum)[^;{{]*"
    rf"(?:{{(?:{COMMENT}|[^}}])*}}[^;]*)?;)|(?P<gap>\n\n)|(?P<stray>\S+)",
    re.DOTALL,
)
OPERATORS = {ast.LShift: operator.lshift, ast.Add: operator.add, ast.Mult: operator.mul}


@dataclass
class Function:
    result: str
    name: str
    parameters: list[tuple[str, str]]  # type and name
    comment: str = ""


@dataclass
class Member:
    type: str
    name: str
    length: int = 0  # of an array; 0 for a single value
    hook: Function | None = None  # for a pointer to a function that is declared in place


@dataclass
class Struct:
    name: str
    members: list[Member]
    comment: str


@dataclass
class Api:
    """All that the headers declare, each thing after those that it uses."""

    constants: dict[str, int] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # tac_status is int32_t
    objects: list[str] = field(default_factory=list)  # the opaque types
    structs: dict[str, Struct] = field(default_factory=dict)
    hooks: dict[str, Function] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)

    def layout(self, struct: str, pointer_size: int) -> tuple[list[int], int, int]:
        """The offsets of a struct's members, its size and its alignment."""
        offsets, end, widest = [], 0, 1
        for member in self.structs[struct].members:
            size, alignment = self.size_and_alignment(member.type, pointer_size)
            offsets.append(end + -end % alignment)
            end = offsets[-1] + size * max(member.length, 1)
            widest = max(widest, alignment)
        return offsets, end + -end % widest, widest

    def size_and_alignment(self, kind: str, pointer_size: int) -> tuple[int, int]:
        if kind.endswith("*") or kind in self.hooks:
            return pointer_size, pointer_size
        if kind in self.structs:
            return self.layout(kind, pointer_size)[1:]
        size = int(re.findall(r"^u?int(\d+)_t$", self.aliases.get(kind, kind))[0]) // 8
        return size, size


def evaluate(node: ast.expr, known: dict[str, int]) -> int:
    match node:
        case ast.Constant(value=int(number)):
            return number
        case ast.Name(id=name):
            return {"INT32_MAX": 2**31 - 1, "UINT32_MAX": 2**32 - 1, **known}[name]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -evaluate(operand, known)
        case ast.BinOp(left=left, op=op, right=right):
            return int(OPERATORS[type(op)](evaluate(left, known), evaluate(right, known)))
    raise ValueError(f"cannot evaluate {ast.unparse(node)}")


def parameters(listed: str) -> list[tuple[str, str]]:
    pairs = re.findall(r"\s*([^,]*[\s*])(\w+)\s*(?:,|$)", listed)
    return [(kind.strip(), name) for kind, name in pairs]


def hook(code: str, comment: str = "") -> Function | None:
    found = re.fullmatch(r"(.*?) ?\(\*(\w+)\)\((.*)\)", code)
    return Function(found[1], found[2], parameters(found[3]), comment) if found else None


def members(code: str) -> list[Member]:
    if function := hook(code):
        return [Member("void *", function.name, hook=function)]
    kind, names = re.findall(r"^((?:const )?\w+ \**)(.*)$", code)[0]
    named = re.findall(r"(\w+)(?:\[(\d+)\])?", names)
    return [Member(kind.strip(), name, int(length or 0)) for name, length in named]


def declare(found: Api, code: str, comment: str) -> None:
    if code.startswith(("#define", "enum")):
        for name, value in re.findall(r"(TAC_\w+) (?:= )?([^,}]+)", code):
            found.constants[name] = evaluate(ast.parse(value, mode="eval").body, found.constants)
    elif parts := re.fullmatch(r"TAC_API (.*?) ?(tac_\w+)\((.*)\);", code):
        found.functions.append(Function(parts[1], parts[2], parameters(parts[3]), comment))
    elif parts := re.fullmatch(r"typedef struct (\w+) { (.*); } \1;", code):
        listed = [member for line in parts[2].split("; ") for member in members(line)]
        found.structs[parts[1]] = Struct(parts[1], listed, comment)
    elif parts := re.fullmatch(r"typedef struct (\w+) \1;", code):
        found.objects.append(parts[1])
    elif parts := re.fullmatch(r"typedef (\w+) (\w+);", code):
        found.aliases[parts[2]] = parts[1]
    elif function := hook(code.removeprefix("typedef ").removesuffix(";"), comment):
        found.hooks[function.name] = function
    else:
        raise ValueError(f"cannot read the declaration: {code}")


def read(found: Api, name: str, seen: set[str]) -> None:
    if name in seen:
        return
    seen.add(name)
    text = (HEADERS / name).read_text(encoding="utf-8")
    for included in re.findall(r'#include "(.*)"', text):
        read(found, included, seen)
    comment = ""
    body = text.rpartition("TAC_END_DECLS")[0].rpartition("TAC_BEGIN_DECLS")[2]
    for piece in DECLARATION.finditer(body):
        if piece["stray"]:
            raise ValueError(f"{name}: cannot read {piece['stray']}")
        if piece["code"]:
            code = re.sub(COMMENT, "", piece["code"], flags=re.DOTALL)
            declare(found, " ".join(code.split()), comment)
        else:
            comment = " ".join(re.sub(r"\n \*", " ", piece[0][2:-2]).split())


@cache
def api() -> Api:
    """Raises ValueError for what it cannot read, so that nothing is left out in silence."""
    found = Api()
    read(found, "tacgrid.h", set())
    return found


def functions() -> list[Function]:
    """Every exported function."""
    return api().functions


def version() -> str:
    parts = (api().constants[f"TAC_VERSION_{part}"] for part in ("MAJOR", "MINOR", "PATCH"))
    return ".".join(map(str, parts))
