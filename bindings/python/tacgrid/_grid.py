"""Grids, and the objects that belong to one."""

from enum import IntEnum
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from . import raw as c
from ._base import Handle, Resource, choose, expect, refusal
from ._copies import Constant
from ._tiles import Tile

Topology: TypeAlias = Literal[
    "square4", "square8", "hex_odd_q", "hex_even_q", "hex_odd_r", "hex_even_r"
]
TOPOLOGIES: dict[Topology, int] = {
    "square4": c.TAC_SQUARE4,
    "square8": c.TAC_SQUARE8,
    "hex_odd_q": c.TAC_HEX_ODD_Q,
    "hex_even_q": c.TAC_HEX_EVEN_Q,
    "hex_odd_r": c.TAC_HEX_ODD_R,
    "hex_even_r": c.TAC_HEX_EVEN_R,
}
Wraps: TypeAlias = Literal["x", "y", "xy"] | None
WRAPS: dict[Wraps, int] = {
    None: 0,
    "x": c.TAC_GRID_WRAPS_X,
    "y": c.TAC_GRID_WRAPS_Y,
    "xy": c.TAC_GRID_WRAPS_X | c.TAC_GRID_WRAPS_Y,
}


class Direction(IntEnum):
    """Clockwise from up. NONE and BY_LINK are only found in a field's directions."""

    NONE = c.TAC_NO_DIRECTION
    NORTH = c.TAC_NORTH
    NORTH_EAST = c.TAC_NORTH_EAST
    EAST = c.TAC_EAST
    SOUTH_EAST = c.TAC_SOUTH_EAST
    SOUTH = c.TAC_SOUTH
    SOUTH_WEST = c.TAC_SOUTH_WEST
    WEST = c.TAC_WEST
    NORTH_WEST = c.TAC_NORTH_WEST
    BY_LINK = c.TAC_BY_LINK


class Grid(Constant, Resource[c.tac_grid]):
    """A size, of 1 to 8,192 a side, and a topology. Objects of equal grids go together.

    Along an axis that `wraps`, any coordinate names a tile, and every answer lies within the grid.
    """

    __slots__ = ("_periods", "_shape", "_spare", "_topology", "_wraps")

    def __init__(
        self, width: int, height: int, topology: Topology = "square4", *, wraps: Wraps = None
    ) -> None:
        number = choose(TOPOLOGIES, topology, "topology")
        options = c.tac_grid_options(flags=choose(WRAPS, wraps, "wraps"))
        self.raw = c.tac_grid_create(width, height, number, options)
        # Objects outlive a closed grid, and make their results from this one.
        self._spare = c.tac_grid_create(width, height, number, options)
        self._shape = int(height), int(width)
        self._topology = topology
        self._wraps = wraps
        self._periods = wraps and (self.width * ("x" in wraps), self.height * ("y" in wraps))

    @property
    def width(self) -> int:
        return self._shape[1]

    @property
    def height(self) -> int:
        return self._shape[0]

    @property
    def shape(self) -> tuple[int, int]:
        """(height, width): the shape of a whole map."""
        return self._shape

    @property
    def topology(self) -> Topology:
        return self._topology

    @property
    def wraps(self) -> Wraps:
        return self._wraps

    def __repr__(self) -> str:
        wraps = f", wraps={self._wraps!r}" if self._wraps else ""
        return f"Grid({self.width}, {self.height}, {self.topology!r}{wraps})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self.shape, self.topology, self.wraps) == (other.shape, other.topology, other.wraps)

    def __hash__(self) -> int:
        return hash((self.shape, self.topology, self.wraps))

    def __contains__(self, at: Tile) -> bool:
        return c.tac_grid_contains(self.raw, at) == 1

    def tile(self, at: Tile) -> Tile | None:
        """The tile that a position names, which differs only where the grid wraps, or None."""
        return c.tac_grid_tile(self.raw, at) if at in self else None

    def nearest_copy(self, start: Tile, to: Tile) -> Tile:
        """Where to draw `to` as seen from `start`, which across a seam is off the grid."""
        return c.tac_grid_nearest_copy(self.raw, start, to)

    def distance(self, start: Tile, to: Tile) -> int:
        """In the topology's metric and the shorter way round, whatever lies between."""
        if self._wraps:
            start, to = self._side_by_side(start, to)
        return c.tac_distance(c.tac_grid_topology(self.raw), start, to)

    def neighbours(self, at: Tile) -> list[Tile]:
        """Those that are on the grid, clockwise from up."""
        around, (height, width) = np.empty((8, 2), np.int32), self._shape
        count = c.tac_neighbours(c.tac_grid_topology(self.raw), self._wrapped(at), around)
        tiles = around[:count].tolist()
        if self._wraps:
            tiles = map(self._wrapped, tiles)
        return [(x, y) for x, y in tiles if 0 <= x < width and 0 <= y < height]

    def step(self, start: Tile, direction: Direction) -> Tile:
        """The neighbour in a direction, which is off the grid past a side that does not wrap."""
        topology = c.tac_grid_topology(self.raw)
        return self._wrapped(c.tac_step(topology, self._wrapped(start), direction))

    def direction(self, start: Tile, to: Tile) -> Direction | None:
        """The direction of a step, or None if the tiles are not neighbours."""
        topology = c.tac_grid_topology(self.raw)
        try:
            return Direction(c.tac_step_direction(topology, *self._side_by_side(start, to)))
        except c.Error as error:
            if error.status != c.TAC_ERR_NOT_ADJACENT:
                raise
            return None

    def _wrapped(self, at: Tile) -> Tile:
        """Within the grid along each axis that wraps."""
        if self._periods is None:
            return at
        c.tac_grid_contains(self._spare, at)  # which refuses what is no tile
        (x, y), (width, height) = map(int, at), self._periods
        return x % width if width else x, y % height if height else y

    def _side_by_side(self, start: Tile, to: Tile) -> tuple[Tile, Tile]:
        """For the calls that know only the topology."""
        if not self._wraps:
            return start, to
        start = self._wrapped(start)
        return start, c.tac_grid_nearest_copy(self._spare, start, self._wrapped(to))

    def _directions(self) -> list[int]:
        around, topology = np.empty((8, 2), np.int32), TOPOLOGIES[self._topology]
        count = c.tac_neighbours(topology, (0, 0), around)
        return [c.tac_step_direction(topology, (0, 0), to) for to in around[:count].tolist()]

    def _opened(self) -> "Grid":
        return Grid(**self._arguments()) if self.closed else self

    def _arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("width", "height", "topology", "wraps")}


class OnGrid(Resource[Handle]):
    __slots__ = ("_grid",)

    def __init__(self, grid: Grid, handle: Handle) -> None:
        self._grid = expect(grid, Grid, "grid")
        self.raw = handle

    @classmethod
    def _wrap(cls, grid: Grid, handle: Handle) -> Self:
        made = cls.__new__(cls)
        made._grid, made.raw = grid, handle
        return made

    @property
    def grid(self) -> Grid:
        return self._grid

    def __repr__(self) -> str:
        if self.closed:
            return f"<closed {type(self).__name__} on {self._grid}>"
        return f"<{type(self).__name__}{self._summary()} on {self._grid}>"

    def _summary(self) -> str:
        return ""

    def _arguments(self) -> dict[str, Any]:
        return {"grid": self._grid._opened()}

    def _check_destination(self, out: Self) -> None:
        if out.raw.closed:
            raise ValueError("out has been closed")
        if out._grid is not self._grid and out._grid != self._grid:
            raise refusal(c.TAC_ERR_GRID_MISMATCH, f"out is on {out._grid}, not on {self._grid}")


def of_tiles(count: int) -> str:
    return " of 1 tile" if count == 1 else f" of {count} tiles"
