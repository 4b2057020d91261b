"""What each step costs."""

from collections.abc import Sized
from functools import partial
from typing import Any, Literal, Self, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Integer, Longs, integers, whole_map
from ._base import advise, allow_no_path, byte, check_length, choose, expect, flag, nonzero
from ._edges import EdgeRule, edge_cells, edge_rule, raw_edge
from ._grid import TOPOLOGIES, Direction, Grid
from ._noted_costs import Link, Making, NotedCosts
from ._outputs import exported
from ._planes import Heights, Terrain
from ._tiles import Tile, Tiles, tile_list

Corners: TypeAlias = Literal["any", "one_open", "both_open"]
CORNERS: dict[Corners, int] = {
    "any": c.TAC_CORNERS_ANY,
    "one_open": c.TAC_CORNERS_ONE_OPEN,
    "both_open": c.TAC_CORNERS_BOTH_OPEN,
}
EDIT_TERRAIN = "these costs follow a terrain, so set or load the terrain instead"
ASK_STEP = "costs by pair have no cost for a tile alone, so use step(start, to)"
NO_DIAGONALS = ": the topology square4 has no diagonal steps"
NUMBER_LINKS = "0 stands for no id, so give each link its own from 1 up, or remove link 0 first"


def options(straight: int, diagonal: int, corners: Corners) -> dict[str, int]:
    rule = choose(CORNERS, corners, "corners")
    straight, diagonal = nonzero(straight, "straight"), nonzero(diagonal, "diagonal", NO_DIAGONALS)
    checked = c.tac_costs_options(straight=straight, diagonal=diagonal)
    return {"straight": checked.straight, "diagonal": checked.diagonal, "corners": rule}


def climbs(costs: ArrayLike, name: str) -> bytes:
    row = integers(costs, np.uint8, name, masked=c.TAC_BLOCKED)
    if row.ndim != 1 or len(row) > c.TAC_MAX_HEIGHT:
        raise ValueError(
            f"{name} must list a cost for each difference in height, from 1 to at most "
            f"{c.TAC_MAX_HEIGHT}, and not have the shape {row.shape}"
        )
    return row.tobytes()


class Costs(NotedCosts):
    """What entering each tile costs: 0 to 254, or BLOCKED, as a masked cell is.

    A new `copy` is a snapshot, which follows no terrain or heights. To copy into costs that follow
    some, copy those first. A deep copy or a pickle follows its own copies of them.
    """

    __slots__ = ()
    _array_advice = ": use its array()"

    def __init__(
        self,
        grid: Grid,
        cells: ArrayLike | None = None,
        *,
        straight: int = 1,
        diagonal: int = 1,
        corners: Corners = "any",
    ) -> None:
        """Without `cells` every tile costs 1. The factors and the corner rule are for square8."""
        self._make(grid, Making(options(straight, diagonal, corners)))
        if cells is not None:
            self.load(cells)

    @classmethod
    def by_kind(
        cls,
        terrain: Terrain,
        table: ArrayLike,
        *,
        straight: int = 1,
        diagonal: int = 1,
        corners: Corners = "any",
    ) -> Self:
        """Follows the terrain through every edit: entering a tile costs table[kind]."""
        grid = expect(terrain, Terrain, "terrain").grid
        cells = integers(table, np.uint8, "table", masked=c.TAC_BLOCKED)
        if cells.ndim != 1:
            raise ValueError(f"table must have the shape (kinds,), not {cells.shape}")
        check_length(len(cells), terrain._kind_count, "table", "kind")
        made = cls.__new__(cls)
        made._make(grid, Making(options(straight, diagonal, corners), cells.copy(), terrain))
        return made

    @classmethod
    def by_pair(
        cls,
        terrain: Terrain,
        table: ArrayLike,
        *,
        straight: int = 1,
        diagonal: int = 1,
        corners: Corners = "any",
    ) -> Self:
        """As by_kind, but a step costs table[kind left][kind entered]."""
        grid = expect(terrain, Terrain, "terrain").grid
        cells = integers(table, np.uint8, "table", masked=c.TAC_BLOCKED)
        shape = terrain._kind_count, terrain._kind_count
        if cells.shape != shape:
            raise ValueError(
                f"table must have the shape (kinds, kinds), which is {shape}, not {cells.shape}"
            )
        made = cls.__new__(cls)
        made._make(grid, Making(options(straight, diagonal, corners), cells.copy(), terrain))
        return made

    def follow_heights(self, heights: Heights, *, up: ArrayLike, down: ArrayLike) -> Self:
        """From now on a rise of r costs up[r - 1] more, and a fall of r costs down[r - 1] more.

        A step is forbidden if its entry is BLOCKED or the list is shorter, so [] allows none.
        """
        self._follow(expect(heights, Heights, "heights"), climbs(up, "up"), climbs(down, "down"))
        return self

    def get(self, at: Tile) -> int:
        """BLOCKED off the grid. Raises Error on costs by pair, as `array` does: use `step`."""
        try:
            return c.tac_costs_get(self.raw, at)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, ASK_STEP)
            raise

    def set(self, at: Tile, cost: int) -> None:
        """Raises Error on costs that follow a terrain, as `load` does: edit the terrain."""
        try:
            c.tac_costs_set(self.raw, at, byte(cost, c.TAC_BLOCKED, "cost"))
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, EDIT_TERRAIN)
            raise

    def load(self, cells: ArrayLike) -> Self:
        try:
            c.tac_costs_import(self.raw, whole_map(cells, np.uint8, masked=c.TAC_BLOCKED))
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, EDIT_TERRAIN)
            raise
        return self

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's cost, as int64. `out` may also be uint8."""
        try:
            return exported(partial(c.tac_costs_export, self.raw), out, self._grid.shape, np.uint8)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, ASK_STEP)
            raise

    def step(self, start: Tile, to: Tile) -> int | None:
        """The full cost of a step to a neighbour or along a link, or None if it is forbidden."""
        try:
            return c.tac_costs_step(self.raw, start, to)
        except c.Error as error:
            allow_no_path(error)
            return None

    def _direction(self, start: Tile, toward: Direction | Tile) -> int:
        if isinstance(toward, Sized):
            ends = self._grid._side_by_side(start, toward)
            return c.tac_step_direction(TOPOLOGIES[self._grid.topology], *ends)
        return toward

    def get_edge(self, start: Tile, toward: Direction | Tile) -> EdgeRule:
        """The rule of the step in a direction or to a neighbour, such as {"add": 2}."""
        return edge_rule(c.tac_costs_get_edge(self.raw, start, self._direction(start, toward)))

    def set_edge(
        self,
        start: Tile,
        toward: Direction | Tile,
        *,
        closed: bool = False,
        add: int | None = None,
        set: int | None = None,
        drains: bool = False,
        both_ways: bool = False,
    ) -> None:
        """Closes a step, adds 0 to 254 to its cost, or sets its cost; with none, clears its rule.

        `toward` is a direction or a neighbour. A step that `drains` uses up a piece's budget.
        """
        rule = raw_edge(closed, add, set, drains, both_ways)
        c.tac_costs_set_edge(self.raw, start, self._direction(start, toward), rule)

    def load_edges(self, direction: Direction, cells: ArrayLike) -> None:
        """Sets the step in one direction from every tile, from a whole map of `edge` values."""
        c.tac_costs_import_edges(self.raw, direction, edge_cells(cells))

    def set_link(
        self,
        id: int,
        entries: Tiles,
        exits: Tiles | None = None,
        *,
        cost: int = 0,
        pays_exit: bool = False,
    ) -> None:
        """Adds a step from any entry to any exit. The exits default to the entries.

        It replaces the link with the same id. 0 stands for no id, so a second link 0 raises Error.
        """
        entries = tile_list(entries, self._grid.shape, "entries")
        exits = None if exits is None else tile_list(exits, self._grid.shape, "exits")
        flags = flag(pays_exit, c.TAC_LINK_PAYS_EXIT, "pays_exit")
        try:
            self._put_link(id, Link(cost, flags, entries, exits))
        except c.Error as error:
            advise(error, c.TAC_ERR_DUPLICATE_ID, NUMBER_LINKS)
            raise

    def remove_link(self, id: int) -> None:
        self._remove_link(id)
