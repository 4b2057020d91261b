#!/usr/bin/env python3
"""Runs the benchmark, and writes the manual's tables and chart: figures.py MAPS.

MAPS is a folder with movingai/*.map, tactics/*.costs and wesnoth/*.costs in it.
"""

import json
import math
import re
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from headers import ROOT

Row = dict[str, Any]
BUILD = ROOT / "build"
BENCH = BUILD / "bench/tacgrid-bench"
TIER_JOBS = [("threat", "mixed-32"), ("threat-long", "mixed-64"), ("field", "mixed-256")]
TIER_JOBS += [("turn", "mixed-32")]
HEADLINES = {
    ("threat", "mixed-32"): "A piece's reach and strike area, stored",
    ("threat-hex", "mixed-32"): "The same on hexes",
    ("threat-long", "mixed-64"): "The same with move 8, range 3 to 10",
    ("sight", "mixed-32"): "All that one eye sees",
    ("field", "mixed-256"): "A flow field on 256 x 256",
    ("order", "mixed-32"): "Ordering 500 commands",
    ("turn", "mixed-32"): "A whole bot turn",
}


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


@cache
def run(job: str, grid: str = "mixed-32", isa: str = "best", bench: Path = BENCH) -> list[Row]:
    """The quieter of two runs."""
    print(job, Path(grid).name, isa, file=sys.stderr)
    command = (bench, "--job", job, "--map", grid, "--isa", isa, "--json")
    runs: list[list[Row]] = [json.loads(output_of(*command)) for _ in range(2)]
    return min(runs, key=lambda rows: sum(math.log(row["ns"]) for row in rows))


def time_of(rows: list[Row], method: str, isa: str = "") -> float:
    """0 if the method did not run."""
    matching = (row for row in rows if row["method"] == method and isa in ("", row["isa"]))
    return next((float(row["ns"]) for row in matching), 0)


def duration(ns: float) -> str:
    scale, unit = (1e6, "ms") if ns >= 1e6 else (1e3, "µs") if ns >= 1e3 else (1, "ns")
    return f"{ns / scale:.{1 if ns < 100 * scale else 0}f} {unit}"


def ratio(slow: float, fast: float) -> str:
    return f"{slow / fast:.1f}×" if slow else "–"


def table(head: str, rows: Iterable[Iterable[object]]) -> str:
    lines = [head, "|".join("---" for _ in head.split("|"))]
    lines += [" | ".join(map(str, row)) for row in rows]
    return "".join(f"| {line} |\n" for line in lines)


def against(cases: list[tuple[str, str]], others: list[str], ours: str = "tacgrid") -> str:
    def line(job: str, grid: str) -> list[str]:
        rows = run(job, grid)
        own = time_of(rows, ours)
        times = [duration(time_of(rows, "reference")), duration(own)]
        return [
            f"`{job}`",
            Path(grid).stem,
            *times,
            *(ratio(time_of(rows, n), own) for n in others),
        ]

    head = " | ".join(["Job", "Map", "Reference", ours, *(f"Against {name}" for name in others)])
    return table(head, (line(*case) for case in cases))


def drop_in_bench(name: str, *flags: str) -> Path:
    """The benchmark's own link command, with the drop-in in place of the library."""
    output_of(ROOT / "dev", "dist")
    program, unit = BUILD / f"dist/bench-{name}", BUILD / f"dist/{name}.o"
    output_of("cc", "-O2", *flags, "-c", BUILD / "dist/tacgrid/tacgrid.c", "-o", unit)
    link = output_of("ninja", "-C", BUILD, "-t", "commands", "bench/tacgrid-bench").splitlines()[-1]
    link = link.replace("kernel/libtacgrid.a", f"'{unit}'")
    link = link.replace("-o bench/tacgrid-bench ", f"-o '{program}' ")
    subprocess.run(link, shell=True, cwd=BUILD, check=True)
    return program


def tiers() -> str:
    clang = BUILD / "variants/clang"
    builds = [("gcc", BENCH, ["avx2", "simd128", "plain"])]
    if clang.exists():  # ./dev cross sets it up
        output_of("ninja", "-C", clang, "bench/tacgrid-bench")
        builds.append(("clang", clang / "bench/tacgrid-bench", ["avx2", "simd128"]))
    builds.append(("drop-in", drop_in_bench("simde"), ["simd128"]))
    builds.append(("drop-in", drop_in_bench("plain", "-DTAC_NO_SIMDE"), ["plain"]))

    def cell(rows: list[Row], isa: str) -> str:
        own = time_of(rows, "tacgrid", isa)
        return f"{duration(own)}, {ratio(time_of(rows, 'reference'), own)}"

    head = " | ".join(["Build", "Tier", *(f"`{job}`, {grid}" for job, grid in TIER_JOBS)])
    return table(
        head,
        (
            [name, isa, *(cell(run(job, grid, "all", bench), isa) for job, grid in TIER_JOBS)]
            for name, bench, isas in builds
            for isa in isas
            if (bench, isa) != (BENCH, "avx2")  # the tables above
        ),
    )


def other_costs() -> str:
    rows = run("safe", "mixed-1024") + run("follow") + run("threads")
    for job in ("build-costs", "export-zone", "export-field", "export-directions"):
        rows += run(job, "mixed-256")
    named = ((row["method"] if row["job"] == "threads" else row["job"], row) for row in rows)
    return table(
        "Job | Map | Time",
        ([f"`{name}`", r["map"], duration(r["ns"])] for name, r in named if r["isa"] != "none"),
    )


def cost_model() -> str:
    methods = ["reference", "row-masks", "row-shifts", "dilation", "spans"]
    points: dict[str, list[str]] = {}
    for row in run("cost-model"):
        if row["method"] in methods:
            cells = points.setdefault(row["map"], re.findall(r"\d+", row["map"]))
            cells.append(f"{row['predicted_work']:,}: {duration(row['ns'])}")
    return table(" | ".join(["Grid", "Stops", "r", *methods]), points.values())


def turn() -> str:
    row = run("turn", "mixed-32")[-1]
    match = output_of(BUILD / "examples/tacgrid-skirmish", "--match", "100").split(": ")[1].strip()
    return (
        f"A turn asks {row['queries']:,} queries (reaches, threats, firing tiles, dangers, "
        f"distances and orders),\nwhich is {row['queries'] / row['ns'] * 1e3:.0f} million a second "
        "with the game's own code included. Over 50 boards played from both\nsides "
        "(`tacgrid-skirmish --match 100`), the bot with the candidate order has this record against"
        f"\nthe same bot cut to the same cap in legal order: {match}.\n"
    )


def machine() -> str:
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = output_of("cc", "-dumpfullversion").strip()
    return (
        f"Measured on Linux with {len(cpu)} cores of an {cpu[0]}, gcc {compiler} at `-O3`, and the "
        f"{run('turn', 'mixed-32')[-1]['isa']} tier\nunless a table says otherwise.\n"
    )


def chart(bars: list[tuple[str, float, float]]) -> str:
    scale = 340 / max(slow / fast for _, slow, fast in bars)
    parts = [
        f"<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{len(bars) * 28 + 44}' "
        "font-family='sans-serif' font-size='13'><rect width='100%' height='100%' fill='#fff'/>",
        "<text x='280' y='22' font-weight='bold'>Times faster than the reference</text>",
    ]
    for index, (label, slow, fast) in enumerate(bars):
        y, length = 36 + 28 * index, round(scale * slow / fast)
        parts.append(
            f"<text x='272' y='{y + 15}' text-anchor='end'>{label}</text>"
            f"<rect x='280' y='{y}' width='{length}' height='20' fill='#3b74d9'/>"
            f"<text x='{286 + length}' y='{y + 15}'>{ratio(slow, fast)}, {duration(fast)}</text>"
        )
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    def on(job: str, *grids: str) -> list[tuple[str, str]]:
        """A name with a slash is a pattern in the folder of maps."""
        maps = Path(sys.argv[1])
        found = (sorted(map(str, maps.glob(name))) if "/" in name else [name] for name in grids)
        return [(job, path) for paths in found for path in paths]

    threats = on("area", "mixed-32") + on("threat", "mixed-32", "mixed-1024", "tactics/*.costs")
    threats += on("threat-long", "mixed-64") + on("threat-8", "mixed-32")
    threats += on("threat-hex", "mixed-32", "wesnoth/*.costs")
    threats += [(job, "mixed-32") for job in ("sight", "order", "turn")]
    walks = on("field", "mixed-32", "mixed-256", "mixed-1024", "mixed-4096", "movingai/*.map")
    walks += on("field", "maze-511") + on("field-8", "mixed-256") + on("field-hex", "mixed-256")
    walks += on("route", "movingai/*.map")
    bars = [
        (label, time_of(run(*case), "reference"), time_of(run(*case), "tacgrid"))
        for case, label in HEADLINES.items()
    ]
    growth = ([row["map"], duration(row["ns"]), f"{row['peak_bytes']:,}"] for row in run("growth"))
    figures = {
        "headline": table(
            "Query | Time | Faster by",
            ([label, duration(fast), f"{slow / fast:.0f}×"] for label, slow, fast in bars),
        ),
        "machine": machine(),
        "threats": against(threats, ["reference"]),
        "turn": turn(),
        "walks": against(walks, ["reference", "libtcod", "boost"]),
        "buckets": against([TIER_JOBS[0], TIER_JOBS[2]], ["reference"], "buckets"),
        "tiers": tiers(),
        "other": other_costs(),
        "growth": table("Size | Time | Bytes", growth),
        "model": cost_model(),
    }
    (ROOT / "docs/speed.svg").write_text(chart(bars))
    for page in (ROOT / "README.md", ROOT / "docs/benchmarks.md"):
        marked = r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)"
        filled = re.sub(marked, lambda m: m[1] + figures[m[2]] + m[3], page.read_text(), flags=re.S)
        page.write_text(filled)


if __name__ == "__main__":
    main()
