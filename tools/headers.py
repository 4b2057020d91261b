"""Reads the public headers, for the tools and tests that are generated from them."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "tacgrid"


@dataclass
class Function:
    result: str
    name: str
    parameters: list[tuple[str, str]]  # type and name


def functions() -> list[Function]:
    """Every exported function."""
    found = []
    for header in sorted(HEADERS.glob("*.h")):
        pattern = r"^TAC_API\s+([^(;]*?)(tac_\w+)\(([^;]*)\);"
        for result, name, listed in re.findall(pattern, header.read_text(), re.MULTILINE):
            pairs = re.findall(r"\s*([^,]*[\s*])(\w+)\s*(?:,|$)", listed)
            parameters = [(" ".join(kind.split()), word) for kind, word in pairs]
            found.append(Function(result.strip(), name, parameters))
    return found
