"""Prints docs/api.md: the public headers, less their boilerplate."""

import re

from headers import HEADERS

READING_ORDER = ["base", "context", "geometry", "grid", "set", "terrain", "heights"]
READING_ORDER += ["costs", "edges", "obstacles", "cover"]
READING_ORDER += ["shape", "piece", "reach", "threats", "sight", "view", "field"]
READING_ORDER += ["goals", "route", "regions", "atlas"]
READING_ORDER += ["path", "screeps", "rank", "order", "search", "random", "filter"]
READING_ORDER += ["placing", "scouts"]


def as_prose(comment: str) -> str:
    return re.sub(r"^ \* ?", "", comment.strip(), flags=re.MULTILINE)


def section(name: str) -> str:
    text = (HEADERS / f"{name}.h").read_text()
    summary = as_prose(text[2 : text.index("*/")])
    body = text[text.rindex("TAC_BEGIN_DECLS\n") : text.rindex("TAC_END_DECLS")]
    body = body.removeprefix("TAC_BEGIN_DECLS").strip()
    # Continued lines lose the indent that the dropped macro gave them.
    body = re.sub(r"\n {8}( {12,}\w)", r"\n\1", body).replace("TAC_API ", "")
    return f"## {name}.h\n\n{summary}\n\n```h\n{body}\n```\n"


if __name__ == "__main__":
    assert {path.stem for path in HEADERS.glob("*.h")} == {*READING_ORDER, "tacgrid"}
    print("# API reference\n")
    print("`<tacgrid/tacgrid.h>` includes all of these. `./dev docs` generates this page.\n")
    print(" · ".join(f"[{name}](#{name}h)" for name in READING_ORDER) + "\n")
    print("\n".join(map(section, READING_ORDER)), end="")
