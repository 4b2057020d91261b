"""One cheapest path from a tile to a goal."""

from array import array
from typing import Self, TypeAlias, cast

from . import raw as c
from ._base import allow_no_path, expect, flag, optional, sides
from ._costs import Costs
from ._grid import Grid
from ._path import Path
from ._piece import Piece
from ._set import TileSet, as_set
from ._tiles import Tile, Tiles, is_one_tile
from ._view import Obstacles

Goal: TypeAlias = Tile | Tiles


class Route(Path):
    """A path with its `cost`, and its `shortfall`: how far out of range it ended.

    In turns, the cost is the last turn's only. Both are None once the path is changed.
    """

    __slots__ = ("cost", "shortfall")
    cost: int | None
    shortfall: int | None

    def __init__(self, grid: Grid, tiles: Tiles = ()) -> None:
        super().__init__(grid, tiles)
        self._changed()

    def _summary(self) -> str:
        return super()._summary() + ("" if self.cost is None else f" costing {self.cost}")

    def _changed(self) -> Self:
        self.cost = self.shortfall = None
        return self


def find(
    grid: Grid, query: c.tac_route_query, to: Goal, nearest: bool, out: Route | None
) -> Route | None:
    if out is None:
        out = Route._wrap(grid, c.tac_path_create(grid._spare))
    if isinstance(to, TileSet):
        query.goals = to.raw
    elif is_one_tile(to):
        query.to = cast(Tile, to)
    else:
        query.goals = as_set(grid, cast(Tiles, to), "to")
    shortfall = array("I", (0,)) if flag(nearest, 1, "nearest") else None
    if shortfall:
        query.flags, query.shortfall = c.TAC_ROUTE_NEAREST, shortfall
    try:
        out.cost = c.tac_route_find(None, query, expect(out, Route, "out").raw)
    except c.Error as error:
        allow_no_path(error)
        return None
    out.shortfall = shortfall[0] if shortfall else 0
    return out


def route(
    costs: Costs,
    start: Tile,
    to: Goal,
    *,
    range: int = 0,
    obstacles: Obstacles | None = None,
    blocked: Tiles | None = None,
    nearest: bool = False,
    work_limit: int | None = None,
    footprint: tuple[int, int] = (1, 1),
    out: Route | None = None,
) -> Route | None:
    """A cheapest route to within `range` of a tile, or of any of several, or None.

    With `obstacles`, it ends only where it has a line of fire to the goal. With `nearest`, a route
    that cannot arrive ends as near as it can. A search that would touch more tiles than
    `work_limit` raises Error, as does a listed goal off the grid.
    """
    query = c.tac_route_query()
    query.costs = expect(costs, Costs, "costs").raw
    if blocked is not None:
        query.blocked = as_set(costs._grid, blocked, "blocked")
    query.range, query.work_limit = range, optional(work_limit, "work_limit", "no limit")
    query.obstacles = obstacles
    query.width, query.height = sides(footprint)
    setattr(query, "from", start)  # noqa: B010 - a keyword
    return find(costs._grid, query, to, nearest, out)


def route_in_turns(
    piece: Piece,
    to: Goal,
    *,
    range: int = 0,
    obstacles: Obstacles | None = None,
    nearest: bool = False,
    work_limit: int | None = None,
    out: Route | None = None,
) -> Route | None:
    """As `route`, in the fewest turns under all the piece's rules. `cost` is the last turn's."""
    costs = expect(piece, Piece, "piece").costs
    if not isinstance(costs, Costs):
        raise TypeError("the piece needs costs")
    query = c.tac_route_query(piece=piece.raw, range=range, obstacles=obstacles)
    query.work_limit = optional(work_limit, "work_limit", "no limit")
    return find(costs._grid, query, to, nearest, out)
