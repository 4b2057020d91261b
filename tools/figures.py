#!/usr/bin/env python3
"""Runs the benchmark, and writes the manual's tables and charts: figures.py MAPS.

MAPS is a folder with movingai/*.map, tactics/*.costs and wesnoth/*.costs in it.
"""

import re
import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from pathlib import Path
from statistics import median

import figure_charts
from figure_runs import (
    BENCH,
    BUILD,
    Case,
    Row,
    divided,
    duration,
    in_each_run,
    mean_gain,
    output_of,
    ratio,
    repeat_all,
    run,
    time_of,
    times,
)
from headers import ROOT

TIER_JOBS = [("threat", "mixed-32"), ("threat-long", "mixed-64"), ("field", "mixed-256")]
TIER_JOBS += [("reach-list", "mixed-64"), ("route", "mixed-256")]
TACTICS, HEXES = "tactics/*.costs", "wesnoth/*.costs"
WORLDS = "movingai/*.map"
SOME_WORLDS = "movingai/[adr]*.map"  # an arena, a game's caves, and clutter

# Each kind of query, with the jobs and the real maps that stand for it.
HEADLINES = {
    "A piece's threat, moves of 5 to 8": [("threat threat-5 threat-6 threat-move-8", TACTICS)],
    "The same on hexes": [("threat-hex threat-hex-control", HEXES)],
    "With other weapons, bodies or costs": [
        ("threat-two-weapons threat-ballista threat-artillery threat-line-of-fire", TACTICS),
        ("threat-footprint threat-pairs threat-one-free-tile threat-one-odd-tile", TACTICS),
        ("threat-sniper", TACTICS),
    ],
    "A move range, listed with its costs": [
        ("reach-list reach-6 reach-time-units-60 reach-time-units-80 reach-octile", TACTICS)
    ],
    "With walls, links, roads or turns": [
        ("threat-walls threat-links reach-walls", TACTICS),
        ("threat-civ threat-turns", HEXES),
    ],
    "A whole enemy phase": [("phase", TACTICS)],
    "An influence map": [("influence", TACTICS)],
    "A move in a side of 2,000": [("side-of-2000", SOME_WORLDS)],
    "All that one eye sees": [("sight", HEXES), ("sight-8 sight-20 sight-60 view", SOME_WORLDS)],
    "A flow field, as an array": [("field-world field-octile", WORLDS)],
    "A route": [
        ("route", WORLDS),
        ("route-octile route-short route-four-way route-weighted", SOME_WORLDS),
        ("route-past-pieces route-walled-in", SOME_WORLDS),
    ],
}


def table(head: str, rows: Iterable[Iterable[object]]) -> str:
    lines = [head, "|".join("---" for _ in head.split("|"))]
    lines += [" | ".join(map(str, row)) for row in rows]
    return "".join(f"| {line} |\n" for line in lines)


def on(jobs: str, *grids: str) -> list[Case]:
    """A name with a slash is a pattern in the folder of maps."""
    paths = []
    for name in grids:
        found = sorted(map(str, Path(sys.argv[1]).glob(name))) if "/" in name else [name]
        paths += found or sys.exit(f"{sys.argv[1]} has no {name}")
    return [Case(job, path) for job in jobs.split() for path in paths]


def against(cases: list[Case], others: list[str], ours: str = "tacgrid") -> str:
    def line(case: Case) -> list[str]:
        own = case.time(ours)
        gains = (ratio(divided(case.time(other), own)) for other in others)
        return [f"`{case.job}`", case.name(), duration(own), *gains]

    head = " | ".join(["Job", "Map", ours, *(f"Against {name}" for name in others)])
    return table(head, map(line, cases))


def summary(head: str, groups: dict[str, list[Case]]) -> str:
    def line(label: str, cases: list[Case]) -> list[str]:
        worst = min(cases, key=Case.usual_gain)
        one_job = len({case.job for case in cases}) == 1
        return [
            label,
            duration(in_each_run(median, (case.time() for case in cases))),
            ratio(mean_gain(cases)),
            f"{times(worst.usual_gain())}, " + (worst.name() if one_job else f"`{worst.job}`"),
            ratio(mean_gain(cases, "reference")),
        ]

    head += " | Median time | Against the baseline | At worst | Against the reference"
    return table(head, (line(*group) for group in groups.items()))


def overall(cases: list[Case]) -> str:
    worst = min(cases, key=Case.usual_gain)
    return (
        f"Over these {len(cases)} pairs of a job and a map, the geometric mean is "
        f"{ratio(mean_gain(cases))} the baseline's speed,\nand the baseline is ahead in "
        f"{sum(case.usual_gain() < 1 for case in cases)}. The worst is `{worst.job}` "
        f"on {worst.name()}, at {times(worst.usual_gain())}.\n"
    )


def middle_run(row: Row, key: str) -> Row:
    runs: list[Row] = sorted(row["runs"], key=itemgetter(key))
    return runs[len(runs) // 2]


def sweep() -> str:
    *rows, worst, jump = run("sweep")
    worst, jump = middle_run(worst, "gain"), middle_run(jump, "jump")
    budgets = [2, 5, 10, 20, 50, 100]
    series: dict[str, list[str]] = {}
    for theirs, ours in zip(rows[::2], rows[1::2], strict=True):
        name, budget = ours["map"].split(" budget=")
        if int(budget) in budgets and name.startswith(("reach", "threat-1-2")):
            series.setdefault(name, [name]).append(ratio(divided(theirs["ns"], ours["ns"])))
    return (
        f"Among points that reach 10 tiles or more, the worst gain is {worst['gain']}×, at "
        f"`{worst['map']}`.\nThe largest jump in time from one budget to the next is "
        f"{jump['jump']}×, at `{jump['map']}`.\n\n"
    ) + table(" | ".join(["Gain at a budget of", *map(str, budgets)]), series.values())


def repair() -> str:
    def line(case: Case) -> list[str]:
        worst = next(row for row in run(case.job, case.grid) if row["method"] == "tacgrid")
        percent = middle_run(worst, "worst_percent")["worst_percent"]
        return [case.name(), duration(case.time()), ratio(case.gain("recompute")), f"{percent}%"]

    head = "Map | Mean `field-repair` | Against recomputing | The worst edit, of a recomputation"
    return table(head, map(line, on("field-repair", "mixed-256", SOME_WORLDS)))


def radius() -> str:
    series: dict[str, list[str]] = {}
    for row in run("radius", on("radius", "movingai/den520d.map")[0].grid):
        name = row["map"].split(" radius=")[0]
        series.setdefault(name, [name]).append(duration(row["ns"]))
    return table("Time at a radius of | 16 | 31 | 32 | 64", series.values())


@cache
def drop_in_bench(name: str, *flags: str) -> Path:
    """The benchmark's own link command, with the drop-in in place of the library."""
    output_of(ROOT / "dev", "dist")
    program, unit = BUILD / f"dist/bench-{name}", BUILD / f"dist/{name}.o"
    sources = (BUILD / "dist/tacgrid").glob("*.c")
    output_of("cc", "-O2", *flags, "-r", *sources, "-o", unit)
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
    builds.append(("drop-in", drop_in_bench("simd", "-DTAC_WITH_AVX2"), ["avx2", "simd128"]))
    builds.append(("drop-in", drop_in_bench("plain", "-DTAC_NO_SIMDE"), ["plain"]))

    def cell(rows: list[Row], isa: str) -> str:
        own = time_of(rows, "tacgrid", isa)
        baseline = time_of(rows, "baseline")
        return ratio(divided(baseline, own))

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
    for job in ("build-costs", "export-zone", "export-field", "export-directions", "dilate-100"):
        rows += run(job, "mixed-256")
    rows += run("fire-512", "mixed-1024") + run("danger-4096", "mixed-256")
    named = ((row["method"] if row["job"] == "threads" else row["job"], row) for row in rows)
    return table(
        "Job | Map | Time",
        ([f"`{name}`", r["map"], duration(r["ns"])] for name, r in named if r["isa"] != "none"),
    )


def growth() -> str:
    def line(usual: Row, larger: Row) -> list[str]:
        what, size = usual["map"].replace("-", " ").split("=")
        cost = [duration(usual["ns"]), ratio(divided(larger["ns"], usual["ns"]))]
        return [what, f"{int(size):,}", f"O({usual['stated']})", *cost, f"{larger['peak_bytes']:,}"]

    rows = run("growth")
    head = "What grows | n | Stated | Time | At 10 n | Bytes it adds at 10 n"
    return table(head, map(line, rows[::2], rows[1::2]))


def turn() -> str:
    row = run("turn", "mixed-32")[-1]
    millions = row["queries"] / median(row["ns"]) * 1e3
    return (
        f"A turn asks {row['queries']:,} queries (reaches, strikes, threats, dangers, "
        f"distances and orders),\nwhich is {millions:.0f} million a second "
        "with the game's own code included.\n"
    )


@cache
def skirmish(*options: str) -> str:
    return output_of(BUILD / "examples/tacgrid-skirmish", *options)


def search() -> str:
    rows = run("search")
    plain = time_of(rows, "no-table")

    def line(row: Row) -> list[str]:
        gain = ratio(divided(plain, row["ns"]))
        return [f"`{row['method']}`", duration(row["ns"]), f"{row['moves']:,}", gain]

    return table("`search` | Time a position | Moves played | Against no table", map(line, rows))


def machine() -> str:
    cpu = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = output_of("cc", "-dumpfullversion").strip()
    return (
        f"Measured on Linux with {len(cpu)} cores of an {cpu[0]}, gcc {compiler} at `-O3`, and the "
        f"{run('turn', 'mixed-32')[-1]['isa']} tier\nunless a table says otherwise.\n"
    )


def write_pages() -> None:
    kinds = {
        label: [case for jobs, grids in parts for case in on(jobs, grids)]
        for label, parts in HEADLINES.items()
    }
    real = [case for cases in kinds.values() for case in cases]
    by_job = {f"`{case.job}`": [own for own in real if own.job == case.job] for case in real}
    generated = on("area threat", "mixed-32") + on("threat", "mixed-1024")
    generated += on("threat-long threat-walls threat-links threat-civ", "mixed-64")
    generated += on("reach-list reach-walls", "mixed-64") + on("field-walls", "mixed-256")
    generated += on("threat-8 threat-hex sight field-dungeon order turn", "mixed-32")
    peers = on("field", "mixed-32", "mixed-256", "mixed-1024", SOME_WORLDS, "maze-511")
    peers += on("field-8 field-hex", "mixed-256") + on("route", WORLDS)
    peers += on("view", SOME_WORLDS)
    forced = on("threat", "mixed-32") + on("reach-list", "mixed-64") + on("field", "mixed-256")
    figures = {
        "headline": summary("Query", kinds) + "\n" + overall(real),
        "machine": machine(),
        "real": summary("Job", by_job),
        "generated": against(generated, ["baseline", "reference"]),
        "turn": turn(),
        "search": search(),
        "cap": skirmish("--cap", "4000"),
        "match": skirmish("--match", "100"),
        "sweep": sweep(),
        "peers": against(peers, ["baseline", "reference", "libtcod", "boost"]),
        "radius": radius(),
        "repair": repair(),
        "buckets": against(forced, ["baseline", "reference"], "buckets"),
        "tiers": tiers(),
        "other": other_costs(),
        "growth": growth(),
    }
    (ROOT / "docs/speed.svg").write_text(figure_charts.gains(kinds))
    (ROOT / "docs/cost_model.svg").write_text(figure_charts.cost_model(run("cost-model")))
    for page in (ROOT / "README.md", ROOT / "docs/benchmarks.md"):
        marked = r"(<!-- figures: (\w+) -->\n).*?(<!-- end -->)"
        filled = re.sub(marked, lambda m: m[1] + figures[m[2]] + m[3], page.read_text(), flags=re.S)
        page.write_text(filled)


if __name__ == "__main__":
    # The first round finds out which jobs the pages need.
    write_pages()
    repeat_all()
    write_pages()
