"""What eyes see."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Literal, TypeAlias

from numpy.typing import NDArray

from . import raw as c
from ._arrays import Integer, check_ordered, int_list
from ._base import check_length, choose, expect, flag, optional
from ._copies import Constant
from ._grid import Grid, OnGrid
from ._obstacles import Obstacles
from ._outputs import influenced
from ._planes import Terrain
from ._set import TileSet, result_set
from ._tiles import Tile

Eye: TypeAlias = tuple[Tile, int]
Metric: TypeAlias = Literal["manhattan", "chebyshev", "round"] | None
METRICS: dict[Metric, int] = {
    None: 0,
    "manhattan": c.TAC_VIEW_MANHATTAN,
    "chebyshev": c.TAC_VIEW_CHEBYSHEV,
    "round": c.TAC_VIEW_ROUND,
}
EFFECTS = {"halves": c.TAC_SIGHT_HALVES, "ends": c.TAC_SIGHT_ENDS}


def view_flags(lit_walls: bool, metric: Metric) -> int:
    return choose(METRICS, metric, "metric") | flag(lit_walls, c.TAC_VIEW_LIT_WALLS, "lit_walls")


def view(
    obstacles: Obstacles,
    eyes: Iterable[Eye],
    *,
    lit_walls: bool = False,
    metric: Metric = None,
    out: TileSet | None = None,
) -> TileSet:
    """All that any eye sees. Each is (tile, radius). On squares `metric` replaces the grid's."""
    out = result_set(expect(obstacles, Obstacles, "obstacles").grid, out)
    c.tac_view_visible(None, obstacles.raw, eyes, view_flags(lit_walls, metric), out.raw)
    return out


def sees(
    obstacles: Obstacles, eye: Eye, target: Tile, *, lit_walls: bool = False, metric: Metric = None
) -> bool:
    """Whether the target is in that eye's view."""
    return c.tac_view_sees(obstacles, eye, target, view_flags(lit_walls, metric)) == 1


def add_view_influence(
    obstacles: Obstacles,
    eyes: Iterable[Eye],
    weights: Iterable[int],
    cells: NDArray[Integer],
    *,
    lit_walls: bool = False,
    metric: Metric = None,
) -> NDArray[Integer]:
    """For each eye, adds weights[distance] to the tiles that it sees. Returns the map."""
    table, flags = int_list(weights, "weights"), view_flags(lit_walls, metric)
    return influenced(partial(c.tac_view_add_influence, None, obstacles, eyes, flags, table), cells)


class Sight(Constant, OnGrid[c.tac_sight]):
    """Seeing across terrain that dims it. Here an eye is (tile, sight to spend)."""

    __slots__ = ("_given",)

    def __init__(
        self,
        grid: Grid,
        rules: Sequence[int | Literal["halves", "ends"]],
        *,
        bonuses: Sequence[int] | None = None,
        max_distance: int | None = None,
    ) -> None:
        """Each kind's rule subtracts from the sight that is left, halves it or ends it.

        A kind's bonus is added for an eye that stands on it. No line is longer than `max_distance`.
        """
        check_ordered(rules, "rules")
        check_ordered(bonuses, "bonuses")
        bonuses = [0] * len(rules) if bonuses is None else bonuses
        check_length(len(bonuses), len(rules), "bonuses", "rule")
        rows = [
            (choose(EFFECTS, rule, "a rule"), 0, bonus)
            if isinstance(rule, str)
            else (c.TAC_SIGHT_SUBTRACTS, rule, bonus)
            for rule, bonus in zip(rules, bonuses, strict=True)
        ]
        options = c.tac_sight_options(
            max_distance=optional(max_distance, "max_distance", "no limit")
        )
        super().__init__(grid, c.tac_sight_create(grid, rows, options))
        self._given: dict[str, Any] = {
            "rules": list(rules),
            "bonuses": list(bonuses),
            "max_distance": max_distance,
        }

    def _arguments(self) -> dict[str, Any]:
        return OnGrid._arguments(self) | self._given

    def _fitting(self, terrain: Terrain) -> Terrain:
        kinds = expect(terrain, Terrain, "terrain")._kind_count
        check_length(len(self._given["rules"]), kinds, "rules", "kind")
        return terrain

    def view(self, terrain: Terrain, eyes: Iterable[Eye], *, out: TileSet | None = None) -> TileSet:
        out = result_set(self._grid, out)
        c.tac_sight_visible(None, self.raw, self._fitting(terrain), eyes, out.raw)
        return out

    def sees(self, terrain: Terrain, eye: Eye, target: Tile) -> bool:
        return c.tac_sight_sees(self.raw, self._fitting(terrain), eye, target) == 1
