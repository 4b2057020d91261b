"""Prints the figures of docs/python.md: measure.py CALLS_PROGRAM [MOVING_AI_MAP].

It fails if a peer's field differs from tacgrid's, or takes less than ten times as long, or if a
ranking differs from the loop that it replaces.
"""

import os
import platform
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import median
from time import perf_counter_ns
from typing import Any

import numpy as np
import tacgrid as tg
from numpy.typing import NDArray

# By name, since the peers have no type hints.
scipy, skimage = import_module("scipy"), import_module("skimage")

Cells = NDArray[np.uint8]
Method = Callable[[tg.Tile], NDArray[Any]]

LEAST_LEAD = 10
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def seeded_map(side: int, dearest: int) -> Cells:
    random = np.random.default_rng(side)
    cells = random.integers(1, dearest + 1, (side, side), np.uint8)
    cells[random.random(cells.shape) < 0.1] = tg.BLOCKED
    return cells


def game_map() -> tuple[str, Cells]:
    data = Path(os.getenv("TACGRID_DATA", Path(__file__).resolve().parents[4] / "shared"))
    file = Path(sys.argv[2]) if sys.argv[2:] else data / "maps/movingai/den520d.map"
    if not sys.argv[2:] and not file.exists():
        return "Seeded, cost 1 (den520d was not found)", seeded_map(256, 1)
    rows = file.read_text().splitlines()[4:]
    return file.stem, np.array([[1 if c in ".G" else 255 for c in row] for row in rows], np.uint8)


def joined_tiles(cells: Cells, count: int) -> list[tg.Tile]:
    """Drawn from the largest open region, so that no method gets an easy start."""
    regions, _ = scipy.ndimage.label(cells != tg.BLOCKED)
    largest = np.argmax(np.bincount(regions.ravel())[1:]) + 1
    return [
        (int(x), int(y))
        for y, x in np.random.default_rng(1).choice(np.argwhere(regions == largest), count)
    ]


def with_tacgrid(cells: Cells, ways: int) -> Method:
    grid = tg.Grid(cells.shape[1], cells.shape[0], "square4" if ways == 4 else "square8")
    costs, field = tg.Costs(grid), tg.Field(grid)
    return lambda at: field.compute(costs.load(cells), [at], from_sources=True).array()


def with_scipy(cells: Cells, ways: int) -> Method:
    """The graph is built beforehand, and of the open tiles alone."""
    is_open = cells != tg.BLOCKED
    ys, xs = np.nonzero(is_open)
    nodes = np.full((cells.shape[0] + 2, cells.shape[1] + 2), -1, np.int32)
    nodes[ys + 1, xs + 1] = np.arange(len(ys))
    ends = np.array([nodes[ys + 1 + dy, xs + 1 + dx] for dx, dy in STEPS[:ways]])
    starts, ends = np.nonzero(ends >= 0)[1].astype(np.int32), ends[ends >= 0]
    weights = cells[is_open][ends].astype(float)
    graph = scipy.sparse.csr_array((weights, (starts, ends)), (len(ys), len(ys)))

    def field(at: tg.Tile) -> NDArray[Any]:
        values = np.full(cells.shape, np.inf)
        values[is_open] = scipy.sparse.csgraph.dijkstra(graph, indices=nodes[at[1] + 1, at[0] + 1])
        return values

    return field


def with_skimage(cells: Cells, ways: int) -> Method:
    """Built beforehand too. It charges for the start, which is taken off."""
    graph = skimage.graph.MCP(np.where(cells == tg.BLOCKED, -1.0, cells), fully_connected=ways == 8)
    return lambda at: graph.find_costs([at[::-1]])[0] - cells[at[::-1]]


def duration(nanoseconds: float) -> str:
    scale, unit = (1e6, "ms") if nanoseconds >= 1e6 else (1e3, "µs")
    return f"{nanoseconds:.0f} ns" if nanoseconds < 1e3 else f"{nanoseconds / scale:.1f} {unit}"


def race(name: str, cells: Cells, ways: int) -> float:
    """Prints a row, and returns tacgrid's least lead."""
    methods = [make(cells, ways) for make in (with_tacgrid, with_scipy, with_skimage)]
    times: list[list[int]] = [[] for _ in methods]
    for at in joined_tiles(cells, 25):
        fields = []
        for method, taken in zip(methods, times, strict=True):
            start = perf_counter_ns()
            fields.append(method(at))
            taken.append(perf_counter_ns() - start)
        if not all(np.array_equal(fields[0], np.minimum(one, tg.UNREACHABLE)) for one in fields):
            sys.exit(f"the fields of {name} from {at} differ")
    ours, *peers = (median(taken) for taken in times)
    beside = " | ".join(f"{duration(peer)}, {peer / ours:.0f}×" for peer in peers)
    print(f"| {name} | {ways} | {duration(ours)} | {beside} |")
    return min(peers) / ours


def time_call(statement: str, names: dict[str, Any]) -> float:
    """The best of some rounds. The statement is compiled into its loop, as a user's would be."""
    exec(f"def run():\n    for at, to in pairs: {statement}", names)
    times = []
    for _ in range(200):
        start = perf_counter_ns()
        names["run"]()
        times.append(perf_counter_ns() - start)
    return min(times) / len(names["pairs"])


def print_calls(program: str) -> None:
    cells, grid = seeded_map(32, 3), tg.Grid(32, 32)
    tiles, costs = joined_tiles(cells, 256), tg.Costs(grid, cells)
    piece = tg.Piece((0, 0), 6, costs, shape=tg.Shape(grid, [(1, 2)]))
    names = {
        **vars(tg),
        "pairs": list(zip(tiles, tiles[1:] + tiles[:1], strict=True)),
        "costs": costs,
        "piece": piece,
        "threats": tg.Threats(grid).add(piece),
        "reach": tg.Reach(grid).compute(piece),
        "field": tg.Field(grid),
        "obstacles": tg.Obstacles(tg.TileSet(grid, cells=cells == tg.BLOCKED)),
        "seen": tg.TileSet(grid),
        "way": tg.Route(grid),
        "values": np.empty(grid.shape, np.int32),
    }
    statements = [
        "threats.safe(at)",
        "reach.cost(at)",
        "piece.at = at; threats.replace(piece)",
        "piece.at = at; reach.compute(piece)",
        "view(obstacles, [(at, 8)], out=seen)",
        "route(costs, at, to, out=way)",
        "field.compute(costs, [at]).array(out=values)",
    ]
    given = cells.tobytes() + np.array(tiles, np.int32).tobytes()
    in_c = subprocess.run([program], input=given, stdout=subprocess.PIPE, check=True).stdout.split()
    print("| On 32 × 32 tiles, with a budget of 6 | Python | C |\n|---|---|---|")
    for statement, time in zip(statements, in_c, strict=True):
        print(
            f"| `{statement}` | {duration(time_call(statement, names))} | {duration(float(time))} |"
        )


def print_ranking() -> None:
    """The loop gets its stops, dangers and strikes by the package's calls for whole lists."""
    cells, grid = seeded_map(32, 3), tg.Grid(32, 32)
    tiles, costs, bow = joined_tiles(cells, 64), tg.Costs(grid, cells), tg.Shape(grid, [(1, 2)])
    targets, values = tiles[:8], list(range(100, 180, 10))
    side = [tg.Piece(at, 4, costs, id=id, shape=bow) for id, at in enumerate(targets)]
    threats, field = tg.Threats(grid).add(side), tg.Field(grid).compute(costs, targets)
    piece, reach = tg.Piece((0, 0), 0, costs, shape=bow), tg.Reach(grid)

    def by_rank(at: tg.Tile) -> tuple[int, tg.Tile, int | None]:
        piece.at = at
        (best,) = reach.rank(
            piece,
            targets,
            values,
            cost_weight=-1,
            threats=threats,
            threat_weight=-20,
            fields=[(field, -3)],
        )
        return best.score, best.stop, best.target

    def by_loop(at: tg.Tile) -> tuple[int, tg.Tile, int | None]:
        piece.at = at
        stops, scores = reach.compute(piece).list(), {}
        dangers = threats.weigh(stops.tiles).tolist()
        for (x, y), cost, danger in zip(
            stops.tiles.tolist(), stops.costs.tolist(), dangers, strict=True
        ):
            scores[x, y] = -cost - 20 * danger - 3 * field.get((x, y))
        choices = [(-score, y, x, -1) for (x, y), score in scores.items()]
        strikes = reach.strikes(piece, targets)
        for (x, y), target in zip(strikes.stops.tolist(), strikes.targets.tolist(), strict=True):
            choices.append((-scores[x, y] - values[target], y, x, target))
        loss, y, x, target = min(choices)
        return -loss, (x, y), None if target < 0 else target

    print("| The best choice, with a budget of | `reach.rank` | A Python loop |\n|---|---|---|")
    for piece.budget in 6, 12:
        if list(map(by_rank, tiles)) != list(map(by_loop, tiles)):
            sys.exit("the ranking and the loop differ")
        pairs = [(at, at) for at in tiles]
        ours, loop = (
            time_call("choose(at)", {"pairs": pairs, "choose": way}) for way in (by_rank, by_loop)
        )
        print(f"| {piece.budget} | {duration(ours)} | {duration(loop)}, {loop / ours:.1f}× |")


def main() -> None:
    print("| A field on | Neighbours | tacgrid | scipy's `dijkstra` | scikit-image's `MCP` |")
    print("|---|---|---|---|---|")
    maps = [game_map(), ("Seeded 256 × 256, costs 1 to 9", seeded_map(256, 9))]
    lead = min(race(name, cells, ways) for name, cells in maps for ways in (4, 8))
    print()
    print_calls(sys.argv[1])
    print()
    print_ranking()
    print(
        f"\nOn {platform.machine()} with the {tg.tier()} tier: CPython {platform.python_version()},"
        f" scipy {scipy.__version__} and scikit-image {skimage.__version__}."
    )
    if lead < LEAST_LEAD:
        sys.exit(f"a peer took only {lead:.1f} times as long")


if __name__ == "__main__":
    main()
