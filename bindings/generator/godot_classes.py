"""Reads bindings/godot/classes, where each class's signatures, C and help stand together.

An entry is a head, and then indented lines. Those that begin with `!` are C statements, one that
begins with `=` is the C expression for the answer, and the rest are its help. The heads are:

  class NAME holds TYPE    owns a library object, which is `self` in its methods
  class NAME fills TYPE    its properties stand for a struct, which is `settings`; it may hold too
  class NAME shows TYPE    a read-only copy of a struct, which is `self`
  [static] func NAME(NAME: KIND [= DEFAULT], ...) -> KIND
  var NAME: KIND = DEFAULT its C has `value`, and by default stores it in the member of that name
  let NAME: KIND           read-only; by default the member of that name
  enum NAME, flags NAME, constants   each line is `NAME[ = VALUE]: help`, by default C's value

godot_kinds.py has the kinds, and write_godot.py says how an answer becomes a result.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from headers import ROOT, Api


@dataclass
class Value:
    name: str
    kind: str
    default: str | None = None


@dataclass
class Entry:
    head: str
    help: str
    statements: list[str]
    answer: str


@dataclass
class Method:
    name: str
    parameters: list[Value]
    result: Value
    is_static: bool
    entry: Entry


@dataclass
class Property:
    value: Value
    writable: bool
    entry: Entry


@dataclass
class Constant:
    name: str
    value: int
    group: str
    is_bitfield: bool
    help: str


@dataclass
class Class:
    name: str
    entry: Entry
    holds: str = ""
    fills: str = ""
    shows: str = ""
    methods: list[Method] = field(default_factory=list)
    properties: list[Property] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)

    def stored(self) -> list[Property]:
        """The properties that have a slot, in the slots' order."""
        return [each for each in self.properties if each.writable or self.shows]


def entries(path: Path) -> list[Entry]:
    found = []
    for head, body in re.findall(
        r"^(\S.*(?:\n {8}.*)*)((?:\n(?: {4}.*)?)*)", path.read_text(), re.M
    ):
        lines = [line.strip() for line in re.sub(r"\n {8,}", " ", body).split("\n")]
        statements = [line[2:] for line in lines if line.startswith("! ")]
        answer = "".join(line[2:] for line in lines if line.startswith("= "))
        text = "\n".join(line for line in lines if not line.startswith(("! ", "= ")))
        found.append(Entry(" ".join(head.split()), text.strip(), statements, answer))
        if not text.strip():
            raise ValueError(f"{path.name}: {head} has no help")
    return found


def value(text: str) -> Value:
    name, kind, default = re.findall(r"^(\w+): (.*?)(?: = (.*))?$", text)[0]
    return Value(name, kind, default or None)


def constants(api: Api, entry: Entry) -> list[Constant]:
    word, _, group = entry.head.partition(" ")
    found = []
    for line in entry.help.split("\n"):
        name, given, text = re.findall(r"^(\w+)(?: = (\S+))?: (.*)$", line)[0]
        number = api.constants.get(given or f"TAC_{name}")
        found.append(
            Constant(name, int(given) if number is None else number, group, word == "flags", text)
        )
    return found


def add(api: Api, owner: Class, entry: Entry) -> None:
    if parts := re.fullmatch(r"(static )?func (\w+)\((.*)\) -> (.*)", entry.head):
        parameters = [value(each) for each in re.split(r", (?=\w+:)", parts[3]) if each]
        owner.methods.append(
            Method(parts[2], parameters, Value("", parts[4]), bool(parts[1]), entry)
        )
    elif parts := re.fullmatch(r"(var|let) (.*)", entry.head):
        owner.properties.append(Property(value(parts[2]), parts[1] == "var", entry))
    elif re.fullmatch(r"(enum|flags) \w+|constants", entry.head):
        owner.constants += constants(api, entry)
    else:
        raise ValueError(f"{owner.name}: cannot read {entry.head}")


def read_classes(api: Api) -> dict[str, Class]:
    classes: dict[str, Class] = {}
    for path in sorted((ROOT / "bindings" / "godot" / "classes").glob("*.txt")):
        for entry in entries(path):
            if entry.head.startswith("class "):
                name, *words = entry.head.split()[1:]
                roles = dict(zip(words[::2], words[1::2], strict=True))
                holds, fills, shows = (roles.get(role, "") for role in ("holds", "fills", "shows"))
                owner = classes[name] = Class(name, entry, holds, fills, shows)
            else:
                add(api, owner, entry)
    grid = Entry(
        "", "The grid that it belongs to.", ["write_object(call->result, call->grid);"], ""
    )
    for owner in classes.values():
        if owner.holds and owner.name != "TacGrid":
            owner.properties.append(Property(Value("grid", "TacGrid"), False, grid))
    return classes
