"""Which jobs stand for each query, and how their gains make a mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import geometric_mean, median

from figure_runs import Case, Figure, Race, in_each_run, on, races

TACTICS, HEXES = "tactics/*.costs", "wesnoth/*.costs"
WORLDS = "movingai/*.map"
SOME_WORLDS = "movingai/[adr]*.map"  # an arena, a game's caves, and clutter

Kind = dict[str, str]  # near-copies of one job, each with its real maps


def kind(jobs: str, grids: str) -> Kind:
    return dict.fromkeys(jobs.split(), grids)


def each_a_kind(jobs: str, grids: str) -> list[Kind]:
    return [{job: grids} for job in jobs.split()]


@dataclass
class Query:
    label: str
    kinds: list[Kind]

    def average(
        self, average: Callable[[Iterable[float]], float], figure_of: Callable[[Case], Figure]
    ) -> Figure:
        """Over a job's maps, then a kind's jobs, then the kinds, so that each counts once."""

        def of_job(job: str, grids: str) -> Figure:
            return in_each_run(average, map(figure_of, on(job, grids)))

        def of_kind(jobs: Kind) -> Figure:
            return in_each_run(average, (of_job(*job) for job in jobs.items()))

        return in_each_run(average, map(of_kind, self.kinds))

    def time(self) -> Figure:
        return self.average(median, Case.time)

    def gain(self, over: str = "baseline") -> Figure:
        return self.average(geometric_mean, lambda case: case.gain(over))

    def worst(self) -> Race:
        """Of all that has been run so far under these jobs' first words, in a mean or not."""
        words = {job.split("-")[0] for jobs in self.kinds for job in jobs}
        return min(race for race in races() if race.is_headline and race.first_word() in words)


THREAT = Query(
    "A piece's threat",
    [
        kind("threat threat-5 threat-6 threat-move-8", TACTICS)
        | kind("threat-two-weapons threat-one-free-tile threat-one-odd-tile", TACTICS),
        kind("threat-hex threat-hex-control threat-wrap", HEXES),
        *each_a_kind("threat-ballista threat-artillery threat-line-of-fire threat-sniper", TACTICS),
        *each_a_kind("threat-footprint threat-pairs threat-walls threat-links", TACTICS),
        *each_a_kind("threat-height threat-flank", TACTICS),
        *each_a_kind("threat-civ threat-turns", HEXES),
    ],
)
REACH = Query(
    "A move range, listed with its costs",
    [
        kind("reach-list reach-6", TACTICS),
        kind("reach-time-units-60 reach-time-units-80", TACTICS),
        *each_a_kind("reach-octile reach-walls", TACTICS),
        kind("reach-facing", HEXES),
    ],
)
SIGHT = Query(
    "All that one eye sees",
    [
        kind("sight", HEXES),
        kind("sight-8 sight-20 sight-60", SOME_WORLDS),
        kind("view", SOME_WORLDS),
        kind("view-height", TACTICS),
    ],
)
FIELD = Query("A flow field", each_a_kind("field-world field-octile", WORLDS))
ROUTE = Query(
    "A route",
    [
        kind("route", WORLDS) | kind("route-octile", SOME_WORLDS),
        *each_a_kind("route-short route-four-way route-weighted route-past-pieces", SOME_WORLDS),
        kind("march march-wrap", HEXES),
    ],
)
QUERIES = [
    THREAT,
    REACH,
    Query("A whole enemy phase", [kind("phase", TACTICS)]),
    Query("An influence map", [kind("influence", TACTICS)]),
    Query("A move in a side of 2,000", [kind("side-of-2000", SOME_WORLDS)]),
    SIGHT,
    FIELD,
    ROUTE,
]

# The baseline floods the map to learn that there is no route, so this gain is the map's size.
IN_NO_MEAN = kind("route-walled-in", SOME_WORLDS)

KINDS = [jobs for query in QUERIES for jobs in query.kinds]
REAL_JOBS = {job: grids for jobs in [*KINDS, IN_NO_MEAN] for job, grids in jobs.items()}
