"""Fails if kernel files use each other in a circle, by includes or by the symbols of a build."""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from headers import ROOT


def includes() -> dict[str, set[str]]:
    kernel = ROOT / "kernel"
    return {
        str(source.relative_to(kernel)): set(re.findall(r'#include "(.+)"', source.read_text()))
        for source in kernel.glob("*/*.[ch]")
    }


def calls(build: Path) -> dict[str, set[str]]:
    """The copies of a source for each tier count as one."""
    objects = sorted(map(str, (build / "kernel").rglob("*.c.o")))
    if not objects:
        sys.exit(f"{build} holds no objects of the kernel")
    listing = subprocess.run(
        ["nm", "-APg", *objects], capture_output=True, text=True, check=True
    ).stdout
    symbols = re.findall(r"([^/\n]+)\.o: (tac_\w+) (\w)", listing)
    homes = {name: source for source, name, kind in symbols if kind != "U"}
    used: dict[str, set[str]] = {}
    for source, name, _ in symbols:
        if homes.get(name, source) != source:
            used.setdefault(source, set()).add(homes[name])
    return used


def main() -> None:
    for graph in (includes(), calls(Path(sys.argv[1]))):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            sys.exit("these use each other in a circle: " + " <- ".join(error.args[1]))


if __name__ == "__main__":
    main()
