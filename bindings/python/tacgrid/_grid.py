"""Grids, and the objects that belong to one."""

from enum import IntEnum
from typing import Literal, Self, TypeAlias

import numpy as np

from . import raw as c
from ._base import Handle, Resource, choose, expect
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


class Grid(Resource[c.tac_grid]):
    """A size, of 1 to 8,192 a side, and a topology. Objects of equal grids go together."""

    __slots__ = ("_shape", "_spare", "_topology")

    def __init__(self, width: int, height: int, topology: Topology = "square4") -> None:
        number = choose(TOPOLOGIES, topology, "topology")
        self.raw = c.tac_grid_create(width, height, number, None)
        # Objects outlive a closed grid, and make their results from this one.
        self._spare = c.tac_grid_create(width, height, number, None)
        self._shape = int(height), int(width)
        self._topology = topology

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

    def __repr__(self) -> str:
        return f"Grid({self.width}, {self.height}, {self.topology!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self.shape, self.topology) == (other.shape, other.topology)

    def __hash__(self) -> int:
        return hash((self.shape, self.topology))

    def __contains__(self, at: Tile) -> bool:
        return c.tac_grid_contains(self.raw, at) == 1

    def distance(self, start: Tile, to: Tile) -> int:
        """In the topology's metric, whatever lies between."""
        return c.tac_distance(c.tac_grid_topology(self.raw), start, to)

    def neighbours(self, at: Tile) -> list[Tile]:
        """Those that are on the grid, clockwise from up."""
        around, (height, width) = np.empty((8, 2), np.int32), self._shape
        count = c.tac_neighbours(c.tac_grid_topology(self.raw), at, around)
        return [(x, y) for x, y in around[:count].tolist() if 0 <= x < width and 0 <= y < height]

    def step(self, start: Tile, direction: Direction) -> Tile:
        """The neighbour in a direction, on the grid or off it."""
        return c.tac_step(c.tac_grid_topology(self.raw), start, direction)

    def direction(self, start: Tile, to: Tile) -> Direction | None:
        """The direction of a step, or None if the tiles are not neighbours."""
        try:
            return Direction(c.tac_step_direction(c.tac_grid_topology(self.raw), start, to))
        except c.Error as error:
            if error.status != c.TAC_ERR_NOT_ADJACENT:
                raise
            return None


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


def of_tiles(count: int) -> str:
    return " of 1 tile" if count == 1 else f" of {count} tiles"
