"""Checks every file of a configured build with gcc's warnings, and with clang-tidy and clang's.

It also checks that includes point one way, and that public headers stand alone in C99 and C++.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from headers import HEADERS, ROOT

LAYERS = ["base", "simd", "grid", "sight", "area", "move", "search", "path", "reach", "field"]
LAYERS += ["overlay", "route", "threat", "bot", "games"]

# The analyzer's default depth takes minutes on the unrolled kernels and the tests.
ANALYZER = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=10000"]


def differs_by_tier(source: Path) -> bool:
    """Any other kernel is tidied on one tier. The tiers' own helpers come with the field's."""
    return "#if" in source.read_text() or source.name in ("block_simd.c", "owners_simd.c")


def source_commands(build: Path) -> list[list[str]]:
    commands, seen, tidied = [], set(), set()
    # In reverse, the widest tier comes first.
    for entry in reversed(json.loads((build / "compile_commands.json").read_text())):
        source = (build / entry["file"]).resolve()
        words = shlex.split(entry["command"])
        flags = [word for word in words[1 : words.index("-MD")] if "sanitize" not in word]
        flags = [flag for flag in flags if not flag.startswith(("-fcolor", "-Xclang"))]
        tier = next((flag for flag in flags if "TAC_KERNELS" in flag), "")
        if build in source.parents or (source, tier) in seen:
            continue
        seen.add((source, tier))
        gcc = "gcc" if source.suffix == ".c" else "g++"
        # CI builds these with both compilers, and their warnings are then errors.
        is_built = "CI" in os.environ and source.relative_to(ROOT).parts[0] in ("kernel", "tests")
        if not is_built:
            commands.append([gcc, *flags, "-Werror", "-fsyntax-only", str(source)])
        tidy = ["clang-tidy", "--quiet", str(source), "--", *flags, "-Werror", *ANALYZER]
        warn = ["clang", *flags, "-Werror", "-fsyntax-only", str(source)]
        if source not in tidied or differs_by_tier(source):
            commands.append(tidy)
        elif not is_built:
            commands.append(warn)
        tidied.add(source)
    return commands


def header_commands() -> list[list[str]]:
    headers = [str(header) for header in HEADERS.glob("*.h")]
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", "-fsyntax-only"]
    return [
        [compiler, "-x", language, standard, *strict, *headers]
        for compiler in ("gcc", "clang")
        for language, standard in (("c", "-std=c99"), ("c++", "-std=c++11"))
    ]


def upward_includes() -> list[str]:
    return [
        f"{source}: includes from {layer}, which lies above it"
        for source in (ROOT / "kernel").glob("*/*.[ch]")
        for layer in re.findall(r'#include "(\w+)/', source.read_text())
        if LAYERS.index(layer) > LAYERS.index(source.parent.name)
    ]


def shared_names() -> list[str]:
    """Xcode names an object after its source alone, so two of one name would collide."""
    counts = Counter(source.name for source in (ROOT / "kernel").glob("*/*.c"))
    return [
        f"kernel/ has {count} sources named {name}" for name, count in counts.items() if count > 1
    ]


def main() -> int:
    build = Path(sys.argv[1]).resolve()

    def complaint(command: list[str]) -> str:
        done = subprocess.run(command, cwd=build, capture_output=True, text=True, check=False)
        return f"{done.stdout}{done.stderr}{command[0]} failed" if done.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        complaints = list(pool.map(complaint, source_commands(build) + header_commands()))
    complaints = [text for text in complaints if text] + upward_includes() + shared_names()
    for text in complaints:
        print(text)
    return bool(complaints)


if __name__ == "__main__":
    sys.exit(main())
