"""A class's help, as the XML that Godot's editor loads."""

import re
from xml.sax.saxutils import escape, quoteattr

from godot_classes import Class, Method, Value
from godot_kinds import kind_of


def link(classes: dict[str, Class], owner: Class, parameters: list[Value], word: str) -> str:
    """What is in backticks becomes a link if it names something, and otherwise code."""
    if word in [each.name for each in parameters]:
        return f"[param {word}]"
    if word in classes or word in ("TileMapLayer", "TileSet", "AStarGrid2D"):
        return f"[{word}]"
    class_name, _, name = word.rpartition(".")
    if target := classes.get(class_name or owner.name):
        for tag, names in (
            ("method", [each.name for each in target.methods]),
            ("member", [each.value.name for each in target.properties]),
            ("constant", [each.name for each in target.constants]),
        ):
            if name in names:
                return f"[{tag} {word}]"
    if word.startswith("Tac") and re.fullmatch(r"[\w.]+", word):
        raise ValueError(f"the help of {owner.name} names {word}, which does not exist")
    return f"[code]{word}[/code]"


def help_xml(classes: dict[str, Class], owner: Class) -> str:
    def text(words: str, parameters: list[Value]) -> str:
        paragraphs = "\n".join(" ".join(each.split()) for each in words.split("\n\n"))
        return escape(
            re.sub("`(.*?)`", lambda found: link(classes, owner, parameters, found[1]), paragraphs)
        )

    def typed(value: Value) -> str:
        kind = kind_of(classes, value)
        shown = re.sub(r"Array\[(\w+)\]", r"\1[]", kind.shown)
        return f'type="{shown}"' + (f' enum="{kind.enum}"' if kind.enum else "")

    def method(each: Method) -> str:
        listed = "".join(
            f'<param index="{index}" name="{value.name}" {typed(value)}/>'
            for index, value in enumerate(each.parameters)
        )
        return (
            f'<method name="{each.name}"><return {typed(each.result)}/>{listed}'
            f"<description>{text(each.entry.help, each.parameters)}</description></method>"
        )

    brief, _, rest = owner.entry.help.partition("\n\n")
    members = [
        f'<member name="{each.value.name}" {typed(each.value)}>{text(each.entry.help, [])}</member>'
        for each in owner.properties
    ]
    constants = [
        f'<constant name="{each.name}" value="{each.value}" enum={quoteattr(each.group)}>'
        f"{text(each.help, [])}</constant>"
        for each in owner.constants
    ]
    return "".join([
        f'<?xml version="1.0" encoding="UTF-8"?><class name="{owner.name}" inherits="RefCounted">',
        f"<brief_description>{text(brief, [])}</brief_description>",
        f"<description>{text(rest or brief, [])}</description>",
        "<methods>", *map(method, owner.methods), "</methods>",
        "<members>", *members, "</members>",
        "<constants>", *constants, "</constants></class>",
    ])  # fmt: skip
