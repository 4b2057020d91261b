"""Runs the demo on map files that are kept outside the project, if they are there.

TACGRID_DATA names their folder. The tables in its cases/README.md say what each file in cases/ is,
and every maps/*/*.costs must load at the size in its header.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

SKIPPED = 77
DATA = Path(os.getenv("TACGRID_DATA", Path(__file__).resolve().parents[2] / "shared"))
CASES = DATA / "cases"


def demo(file: Path, *options: str) -> tuple[str | None, str]:
    """Returns the picture and the line that says what was read, or None and the refusal."""
    with tempfile.TemporaryDirectory() as folder:
        svg = Path(folder) / "demo.svg"
        command = [sys.argv[1], "--svg", str(svg), *options, str(file)]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            return None, done.stderr
        return svg.read_text(), done.stdout.splitlines()[0].removeprefix(f"Read {file}: ")


def is_as_described(read: tuple[str | None, str], words: str) -> bool:
    picture, said = read
    twin = re.match(r"`(.+?)`", words)
    size = re.search(r"\d+ x \d+", words)
    blocked = re.search(r"(\d+)( of its \d+)? tiles( are)? blocked", words)
    return (
        picture is not None
        and (not twin or read == demo(CASES / twin[1]))
        and (not size or said.startswith(size[0] + ","))
        and (not blocked or f", {blocked[1]} of " in said)
    )


def passes(file: Path, legend: str, words: str) -> bool:
    picture, said = read = demo(file)
    is_refused = picture is None and bool(re.match(re.escape(str(file)) + r":\d+: ", said))
    if legend:
        with_legend = demo(file, "--legend=" + legend)
        return is_refused and "--legend=" in said and is_as_described(with_legend, words)
    return is_as_described(read, words) or (is_refused and "must load" not in words)


def listed_cases() -> Iterator[tuple[Path, str, str]]:
    for readme in CASES.glob("README.md"):
        for row in re.findall(r"^\| (`.*) \|$", readme.read_text(), re.MULTILINE):
            names, *legend, words = row.split(" | ")
            for name in re.findall(r"`(.+?)`", names):
                yield CASES / name, "".join(legend).strip("`"), words
    for file in sorted(DATA.glob("maps/*/*.costs")):
        _, width, height = file.read_text().split()[:3]
        yield file, "", f"{width} x {height}; it must load"


cases = list(listed_cases())
if not cases:
    print("skipped: no outside maps; TACGRID_DATA names their folder")
    sys.exit(SKIPPED)
failures = [f"{case[0]} is not {case[2]}" for case in cases if not passes(*case)]
print(*failures, f"{len(cases) - len(failures)} passed, {len(failures)} failed", sep="\n")
sys.exit(bool(failures))
