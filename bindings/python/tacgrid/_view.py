"""What stops a line, and what eyes see."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NoReturn, TypeAlias

from numpy.typing import ArrayLike

from . import raw as c
from ._arrays import check_ordered, mask
from ._base import Description, Flag, Member, check_length, choose, expect, flag, optional
from ._costs import Terrain
from ._grid import Direction, Grid, OnGrid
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


class Walls(OnGrid[c.tac_walls]):
    """Borders between tiles that stop a line either way. To stop feet, use Costs.set_edge."""

    __slots__ = ()

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_walls_create(grid))

    def get(self, at: Tile, side: Direction) -> bool:
        return c.tac_walls_get(self.raw, at, side) == 1

    def set(self, at: Tile, side: Direction, stands: bool = True) -> None:
        """The tiles on both sides must be on the grid."""
        c.tac_walls_set(self.raw, at, side, flag(stands, 1, "stands"))

    def load(self, side: Direction, cells: ArrayLike) -> None:
        """Sets one side of every tile from a whole map, and passes over the grid's rim."""
        c.tac_walls_import(self.raw, side, mask(cells))


class Obstacles(Description):
    """Opaque tiles, walls, or both. If `sealed`, no line slips between two opaque corners."""

    __slots__ = ()
    raw: c.tac_obstacles
    opaque = Member[TileSet | None]()
    walls = Member[Walls | None]()
    sealed = Flag(c.TAC_OBSTACLES_SEALED)

    def __init__(
        self, opaque: TileSet | None = None, walls: Walls | None = None, *, sealed: bool = False
    ) -> None:
        self.raw = c.tac_obstacles(opaque=opaque, walls=walls)
        self.sealed = sealed

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NoReturn:
        raise TypeError("Obstacles are not an array: use their opaque tiles as a mask")

    @property
    def grid(self) -> Grid:
        if self.opaque is not None:
            return self.opaque.grid
        if self.walls is not None:
            return self.walls.grid
        raise ValueError("obstacles need opaque tiles or walls")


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


class Sight(OnGrid[c.tac_sight]):
    """Seeing across terrain that dims it. Here an eye is (tile, sight to spend)."""

    __slots__ = ("_rule_count",)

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
        self._rule_count = len(rows)

    def _fitting(self, terrain: Terrain) -> Terrain:
        kinds = expect(terrain, Terrain, "terrain")._kind_count
        check_length(self._rule_count, kinds, "rules", "kind")
        return terrain

    def view(self, terrain: Terrain, eyes: Iterable[Eye], *, out: TileSet | None = None) -> TileSet:
        out = result_set(self._grid, out)
        c.tac_sight_visible(None, self.raw, self._fitting(terrain), eyes, out.raw)
        return out

    def sees(self, terrain: Terrain, eye: Eye, target: Tile) -> bool:
        return c.tac_sight_sees(self.raw, self._fitting(terrain), eye, target) == 1
