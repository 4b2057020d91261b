"""What stops a line, and where."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, NoReturn, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import raw as c
from ._arrays import mask
from ._base import byte, check_needed, flag
from ._description import Description, Flag, Member
from ._grid import TOPOLOGIES, Direction, Grid, OnGrid
from ._outputs import listed
from ._planes import Heights
from ._set import TileSet
from ._sides import Sides, listed_sides, side_maps
from ._tiles import Tile, TileArray, tile_array

Cause: TypeAlias = Literal["opaque", "height", "wall", "sealed", "outside"]
CAUSES: dict[int, Cause | None] = {
    c.TAC_TRACE_CLEAR: None,
    c.TAC_TRACE_OPAQUE: "opaque",
    c.TAC_TRACE_HEIGHT: "height",
    c.TAC_TRACE_WALL: "wall",
    c.TAC_TRACE_SEALED: "sealed",
    c.TAC_TRACE_OUTSIDE: "outside",
}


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

    def _contents(self) -> Sides:
        return listed_sides(self.raw, self._grid)

    def _fill(self, contents: Sides) -> None:
        for side, cells in side_maps(contents, self._grid):
            c.tac_walls_import(self.raw, side, mask(cells))

    def _take(self, other: Self) -> None:
        c.tac_walls_copy(self.raw, other.raw)


@dataclass(frozen=True)
class Trace:
    """A line, which is true if it is clear. If not, its `cause` stops it from `before` to `at`.

    `start` and `to` are the ends that were given, unless it leans. Across a seam they may lie off
    the grid, where the line does not break. `halves` is the way that it takes between two tiles.
    """

    start: Tile
    to: Tile
    halves: Literal["up", "down"]
    cause: Cause | None
    before: Tile
    at: Tile
    _grid: Grid = field(repr=False)

    def __bool__(self) -> bool:
        return self.cause is None

    def tiles(self) -> TileArray:
        """The whole line from `start` to `to`, wrapped into the grid."""
        halves = c.TAC_LINE_HALVES_UP if self.halves == "up" else c.TAC_LINE_HALVES_DOWN
        fill = partial(c.tac_line, TOPOLOGIES[self._grid.topology], self.start, self.to, halves)
        line = listed(fill, None, np.int32, 2)
        return tile_array(
            np.array([self._grid._wrapped(at) for at in line], np.int32), self._grid._periods
        )


class Obstacles(Description):
    """Any of opaque tiles, walls and hills. Every argument is also an attribute.

    If `sealed`, no line slips between two opaque corners. With `lean`, on squares, either end may
    step out from behind a corner.

    A line over `heights` runs from `eye_height` above its first tile to `target_height` above its
    last, and must clear the `tops`, or else the heights. By the `level_rule`, only a top that is
    above the eye and no lower than the target stops it.
    """

    __slots__ = ()
    raw: c.tac_obstacles
    opaque = Member[TileSet | None]()
    walls = Member[Walls | None]()
    sealed = Flag(c.TAC_OBSTACLES_SEALED)
    lean = Flag(c.TAC_OBSTACLES_LEAN)
    heights = Member[Heights | None]()
    tops = Member[Heights | None]()
    eye_height = Member[int]()
    target_height = Member[int]()
    level_rule = Flag(c.TAC_OBSTACLES_LEVEL_RULE)

    def __init__(
        self,
        opaque: TileSet | None = None,
        walls: Walls | None = None,
        *,
        sealed: bool = False,
        lean: bool = False,
        heights: Heights | None = None,
        tops: Heights | None = None,
        eye_height: int = 0,
        target_height: int = 0,
        level_rule: bool = False,
    ) -> None:
        self.raw = own = c.tac_obstacles(opaque=opaque, walls=walls, heights=heights, tops=tops)
        own.eye_height = byte(eye_height, c.TAC_MAX_HEIGHT, "eye_height")
        own.target_height = byte(target_height, c.TAC_MAX_HEIGHT, "target_height")
        own.flags = (
            flag(sealed, c.TAC_OBSTACLES_SEALED, "sealed")
            | flag(lean, c.TAC_OBSTACLES_LEAN, "lean")
            | flag(level_rule, c.TAC_OBSTACLES_LEVEL_RULE, "level_rule")
        )
        if tops is not None or eye_height or target_height or level_rule:
            check_needed(heights, "heights", "tops, eye_height, target_height and level_rule")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NoReturn:
        raise TypeError("Obstacles are not an array: use their opaque tiles as a mask")

    @property
    def grid(self) -> Grid:
        if self.opaque is not None:
            return self.opaque.grid
        if self.walls is not None:
            return self.walls.grid
        if self.heights is not None:
            return self.heights.grid
        raise ValueError("obstacles need heights, opaque tiles or walls")

    def trace(self, start: Tile, to: Tile) -> Trace:
        """A clear line between any two tiles, or else the one that gets nearest."""
        grid, line = self.grid, c.tac_trace()
        c.tac_obstacles_trace(self.raw, start, to, line)
        halves: Literal["up", "down"] = "up" if line.halves == c.TAC_LINE_HALVES_UP else "down"
        start = getattr(line, "from")  # noqa: B009 - a keyword
        return Trace(start, line.to, halves, CAUSES[line.cause], line.before, line.at, grid)
