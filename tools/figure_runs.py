"""Runs the benchmark several times over, and words a figure with its spread between those runs."""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import ceil
from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Any

from headers import ROOT

Row = dict[str, Any]
Figure = list[float]  # one value for each run; empty if the method did not run

BUILD = ROOT / "build"
BENCH = BUILD / "bench/tacgrid-bench"
RUNS = 3
SECONDS_PER_JOB = 0.15

# The methods that leave the choice of a kernel to the library.
UNFORCED = {"tacgrid", "listed", "exported", "updated", "field"}

results: dict[tuple[object, ...], list[list[Row]]] = {}


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def run_once_more(command: tuple[object, ...]) -> None:
    print(*command[2:7:2], file=sys.stderr)
    results.setdefault(command, []).append(json.loads(output_of(*command)))


def run(job: str, grid: str = "mixed-32", isa: str = "best", bench: Path = BENCH) -> list[Row]:
    """A job's rows, in which "ns" is a Figure and "runs" holds the row of each run."""
    command = (
        bench,
        "--job",
        job,
        "--map",
        grid,
        "--isa",
        isa,
        "--seconds",
        SECONDS_PER_JOB,
        "--json",
    )
    if command not in results:
        run_once_more(command)
    return rows_of(command)


def rows_of(command: tuple[object, ...]) -> list[Row]:
    return [
        {**rows[0], "ns": [row["ns"] for row in rows], "runs": rows}
        for rows in zip(*results[command], strict=True)
    ]


def repeat_all() -> None:
    """Whole rounds, so that one job's runs lie minutes apart."""
    for _ in range(RUNS - 1):
        for command in results:
            run_once_more(command)


def time_of(rows: list[Row], method: str, isa: str = "") -> Figure:
    matching = (row for row in rows if row["method"] == method and isa in ("", row["isa"]))
    return next((row["ns"] for row in matching), [])


def divided(slow: Figure, fast: Figure) -> Figure:
    return [a / b for a, b in zip(slow, fast, strict=False)]


def in_each_run(average: Callable[[Iterable[float]], float], figures: Iterable[Figure]) -> Figure:
    return [average(values) for values in zip(*figures, strict=False)]


def spread(figure: Figure) -> str:
    """Rounded up, so that it covers the runs and never calls a timing exact."""
    return f" ±{ceil((max(figure) - min(figure)) / median(figure) * 50)}%"


def duration(figure: Figure) -> str:
    ns = median(figure)
    scale, unit = (1e6, "ms") if ns >= 1e6 else (1e3, "µs") if ns >= 1e3 else (1, "ns")
    return f"{ns / scale:.{1 if ns < 10 * scale else 0}f} {unit}{spread(figure)}"


def times(gain: float) -> str:
    return f"{gain:,.0f}×" if gain >= 20 else f"{gain:.1f}×" if gain >= 1 else f"{gain:#.2g}×"


def ratio(figure: Figure) -> str:
    return times(median(figure)) + spread(figure) if figure else "–"


@dataclass
class Case:
    """One job on one map."""

    job: str
    grid: str

    def time(self, method: str = "tacgrid") -> Figure:
        return time_of(run(self.job, self.grid), method)

    def gain(self, over: str = "baseline") -> Figure:
        return divided(self.time(over), self.time())

    def usual_gain(self) -> float:
        return median(self.gain())

    def name(self) -> str:
        return Path(self.grid).stem


def on(jobs: str, *grids: str) -> list[Case]:
    """A name with a slash is a pattern in the folder of maps."""
    paths = []
    for name in grids:
        found = sorted(map(str, Path(sys.argv[1]).glob(name))) if "/" in name else [name]
        paths += found or sys.exit(f"{sys.argv[1]} has no {name}")
    return [Case(job, path) for job in jobs.split() for path in paths]


@dataclass(order=True)
class Race:
    """The library against the baseline of the same tier and run. The least is the worst."""

    gain: float
    job: str
    grid: str
    method: str
    isa: str
    is_headline: bool  # on the usual build, and the tier that it picks

    def first_word(self) -> str:
        """The sweep names its query where other jobs name a map."""
        return re.split("[- ]", self.grid if self.job == "sweep" else self.job)[0]

    def place(self) -> str:
        name = f"`{self.grid}`" if self.job == "sweep" else Path(self.grid).stem
        return name if self.method == "tacgrid" else f"{name}, method `{self.method}`"

    def __str__(self) -> str:
        return f"{times(self.gain)}, `{self.job}` on {self.place()}"


def races() -> Iterator[Race]:
    """Every one that has been run so far."""
    race_of = itemgetter("job", "map", "isa")
    best_isa = run("threat")[-1]["isa"]
    for command in results:
        rows = rows_of(command)
        baselines = {race_of(row): row["ns"] for row in rows if row["method"] == "baseline"}
        for row in rows:
            if row["method"] in UNFORCED and race_of(row) in baselines:
                gain = median(divided(baselines[race_of(row)], row["ns"]))
                is_headline = (command[0], row["isa"]) == (BENCH, best_isa)
                yield Race(gain, row["job"], row["map"], row["method"], row["isa"], is_headline)
