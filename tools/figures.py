#!/usr/bin/env python3
"""Runs the benchmark, and writes the manual's tables and charts: figures.py MAPS.

MAPS is a folder with movingai/*.map, tactics/*.costs and wesnoth/*.costs in it.
"""

import re
import subprocess
from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from pathlib import Path
from statistics import geometric_mean, median

import figure_charts
from figure_kinds import (
    FIELD,
    KINDS,
    QUERIES,
    REAL_JOBS,
    ROUTE,
    SIGHT,
    SOME_WORLDS,
    TACTICS,
    THREAT,
    WORLDS,
    Query,
)
from figure_runs import (
    BENCH,
    BUILD,
    Case,
    Row,
    divided,
    duration,
    in_each_run,
    on,
    output_of,
    races,
    ratio,
    repeat_all,
    run,
    time_of,
    times,
)
from headers import ROOT

TIER_JOBS = [("threat", "mixed-32"), ("threat-long", "mixed-64"), ("field", "mixed-256")]
TIER_JOBS += [("reach-list", "mixed-64"), ("route", "mixed-256")]


def table(head: str, rows: Iterable[Iterable[object]]) -> str:
    lines = [head, "|".join("---" for _ in head.split("|"))]
    lines += [" | ".join(map(str, row)) for row in rows]
    return "".join(f"| {line} |\n" for line in lines)


def against(cases: list[Case], others: list[str], ours: str = "tacgrid") -> str:
    def line(case: Case) -> list[str]:
        own = case.time(ours)
        gains = (ratio(divided(case.time(other), own)) for other in others)
        return [f"`{case.job}`", case.name(), duration(own), *gains]

    head = " | ".join(["Job", "Map", ours, *(f"Against {name}" for name in others)])
    return table(head, map(line, cases))


def summary(head: str, lines: Iterable[tuple[Query, str]]) -> str:
    """Each line is a query, and the words for its worst race."""
    head += " | Median time | Against the baseline | At worst | Against the reference"
    return table(
        head,
        (
            [
                own.label,
                duration(own.time()),
                ratio(own.gain()),
                worst,
                ratio(own.gain("reference")),
            ]
            for own, worst in lines
        ),
    )


def by_job() -> str:
    own_races = [race for race in races() if race.is_headline]

    def line(job: str, grids: str) -> tuple[Query, str]:
        worst = min(race for race in own_races if race.job == job)
        return Query(f"`{job}`", [{job: grids}]), f"{times(worst.gain)}, {worst.place()}"

    return summary("Job", (line(*job) for job in REAL_JOBS.items()))


def headline(real: list[Case]) -> str:
    mean = in_each_run(geometric_mean, (query.gain() for query in QUERIES))
    worst = min(race for race in races() if race.is_headline)
    elsewhere = min(race for race in races() if not race.is_headline)
    return summary("Query", ((query, str(query.worst())) for query in QUERIES)) + (
        f"\nThe geometric mean of these rows is {ratio(mean)}. The baseline is ahead in "
        f"{sum(case.usual_gain() < 1 for case in real)} of the {len(real)} pairs of a job and a "
        f"real map.\nThe worst of all jobs is {worst}.\n"
        f"Of those timed on other tiers and builds, it is {elsewhere}, with {elsewhere.isa}.\n"
    )


def opening() -> str:
    threat, route, field, sight = (times(median(q.gain())) for q in (THREAT, ROUTE, FIELD, SIGHT))
    return (
        f"{threat} for a\npiece's threat, {route} for a route, {field} for a flow field "
        f"and {sight} for sight"
    )


def near_copies() -> str:
    lists = (", ".join(f"`{job}`" for job in jobs) for jobs in KINDS if len(jobs) > 1)
    return "".join(f"- {names}\n" for names in lists)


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


def large_maps() -> str:
    def keeping(grid: str) -> list[str]:
        made = run("atlas-make", grid)[0]
        edit = Case("atlas-edit", grid).time()
        return [grid, duration(made["ns"]), duration(edit), made["bytes_a_tile"]]

    territory = on("regions", SOME_WORLDS) + on("field-owners", "mixed-256")
    routes = on("route-atlas route-atlas-pieces", WORLDS)
    routes += on("route-atlas-four-way route-atlas-hex", "movingai/den520d.map")
    head = "An atlas of | Making it | An edit | Bytes a tile"
    atlases = table(head, map(keeping, ["mixed-512", "mixed-2048"]))
    return "\n".join([against(territory, ["baseline"]), against(routes, ["no-atlas"]), atlases])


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
    builds = [("gcc", BENCH, ["avx2", "simd128", "plain"])]
    builds.append(("clang", BUILD / "variants/clang/bench/tacgrid-bench", ["avx2", "simd128"]))
    builds.append(("drop-in", drop_in_bench("simd", "-DTAC_WITH_AVX2"), ["avx2", "simd128"]))
    builds.append(("drop-in", drop_in_bench("plain", "-DTAC_NO_SIMDE"), ["plain"]))

    def cell(rows: list[Row], isa: str) -> str:
        own = time_of(rows, "tacgrid", isa)
        baseline = time_of(rows, "baseline", isa)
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
    ours = ((name, row) for name, row in named if row["method"] not in ("baseline", "reference"))
    return table(
        "Job | Map | Time", ([f"`{name}`", row["map"], duration(row["ns"])] for name, row in ours)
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
        f"Measured on Linux with {len(cpu)} cores of an {cpu[0]}, gcc {compiler}, and the "
        f"{run('turn', 'mixed-32')[-1]['isa']} tier\nunless a table says otherwise.\n"
    )


def write_pages() -> None:
    real = [case for job, grids in REAL_JOBS.items() for case in on(job, grids)]
    for case in real:
        run(case.job, case.grid)
    generated = on("area threat", "mixed-32") + on("threat", "mixed-1024")
    generated += on("threat-long threat-walls threat-links threat-civ", "mixed-64")
    generated += on("reach-list reach-walls", "mixed-64") + on("field-walls", "mixed-256")
    generated += on("threat-height threat-flank view-height", "mixed-64")
    generated += on("threat-wrap reach-facing", "mixed-64") + on("field-wrap", "mixed-256")
    generated += on("march march-wrap", "mixed-128")
    generated += on("threat-8 threat-hex sight field-dungeon order turn", "mixed-32")
    peers = on("field", "mixed-32", "mixed-256", "mixed-1024", SOME_WORLDS, "maze-511")
    peers += on("field-8 field-hex", "mixed-256") + on("route", WORLDS)
    peers += on("view", SOME_WORLDS)
    forced = on("threat", "mixed-32") + on("reach-list reach-walls reach-octile", "mixed-64")
    forced += on("field", "mixed-256")
    figures = {
        "opening": opening(),
        "kinds": near_copies(),
        "machine": machine(),
        "generated": against(generated, ["baseline", "reference"]),
        "turn": turn(),
        "search": search(),
        "cap": skirmish("--cap", "4000"),
        "match": skirmish("--match", "100"),
        "sweep": sweep(),
        "peers": against(peers, ["baseline", "reference", "libtcod", "boost"]),
        "radius": radius(),
        "repair": repair(),
        "large": large_maps(),
        "update": against(on("update update-far", TACTICS, "mixed-128"), ["rebuild"]),
        "undo": against(on("undo", "mixed-20", "mixed-50", "mixed-256"), ["rebuild", "edit-back"]),
        "buckets": against(forced, ["baseline", "reference"], "buckets"),
        "tiers": tiers(),
        "other": other_costs(),
        "growth": growth(),
    }
    (ROOT / "docs/cost_model.svg").write_text(figure_charts.cost_model(run("cost-model")))
    # These come last, since their worst cases are of all that has been run.
    figures |= {"headline": headline(real), "real": by_job()}
    (ROOT / "docs/speed.svg").write_text(figure_charts.gains(QUERIES))
    for page in (ROOT / "README.md", ROOT / "docs/benchmarks.md"):
        marked = r"(<!-- figures: (\w+) -->\n?).*?(<!-- end -->)"
        filled = re.sub(marked, lambda m: m[1] + figures[m[2]] + m[3], page.read_text(), flags=re.S)
        page.write_text(filled)


if __name__ == "__main__":
    # The first round finds out which jobs the pages need.
    write_pages()
    repeat_all()
    write_pages()
