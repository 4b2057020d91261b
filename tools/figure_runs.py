"""Runs the benchmark several times over, and words a figure with its spread between those runs."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from headers import ROOT

Row = dict[str, Any]
Figure = list[float]  # one value for each run; empty if the method did not run

BUILD = ROOT / "build"
BENCH = BUILD / "bench/tacgrid-bench"
RUNS = 3
SECONDS_PER_JOB = 0.15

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
    return f" ±{(max(figure) - min(figure)) / median(figure) * 50:.0f}%"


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


def mean_gain(cases: list[Case], over: str = "baseline") -> Figure:
    return in_each_run(geometric_mean, (case.gain(over) for case in cases))
