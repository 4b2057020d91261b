"""One cheapest path from a tile to a goal."""

from array import array
from typing import Any, Self, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike

from . import raw as c
from ._arrays import whole_map
from ._atlas import Atlas
from ._base import advise, allow_no_path, expect, flag, optional, sides
from ._costs import Costs
from ._gait import Gait
from ._grid import Direction, Grid
from ._obstacles import Obstacles
from ._path import Path
from ._piece import Piece
from ._regions import Regions
from ._set import TileSet, as_set
from ._tiles import Tile, Tiles, is_one_tile

Goal: TypeAlias = Tile | Tiles

UPDATE_REGIONS = "update the regions for these costs and footprint, with no more tiles blocked"


class Route(Path):
    """A path with its `cost`, and its `shortfall`: how far out of range it ended.

    In turns, the cost is the last turn's only. Both are None once the path is changed.
    """

    __slots__ = ("cost", "shortfall")
    cost: int | None
    shortfall: int | None

    def _summary(self) -> str:
        return super()._summary() + ("" if self.cost is None else f" costing {self.cost}")

    def _changed(self, gait: Gait | None = None, is_safest: bool = False) -> Self:
        self.cost = self.shortfall = None
        return super()._changed(gait, is_safest)

    def _contents(self) -> Any:
        return self._parts(), self.cost, self.shortfall

    def _fill(self, contents: Any) -> None:
        parts, cost, shortfall = contents
        self._put_parts(parts)
        self.cost, self.shortfall = cost, shortfall

    def _take(self, other: Self) -> None:
        self._fill(other._contents())


def find(
    grid: Grid,
    query: c.tac_route_query,
    to: Goal,
    nearest: bool,
    out: Route | None,
    gait: Gait | None = None,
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
        advise(error, c.TAC_ERR_STALE, UPDATE_REGIONS)
        allow_no_path(error)
        return None
    out._gait, out._is_safest, out._copied_facings = gait, False, None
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
    extra: ArrayLike | None = None,
    gait: Gait | None = None,
    end_facing: Direction | None = None,
    regions: Regions | None = None,
    atlas: Atlas | None = None,
    out: Route | None = None,
) -> Route | None:
    """A cheapest route to within `range` of a tile, or of any of several, or None.

    With `obstacles`, it ends only where it has a line of fire to the goal. With `nearest`, a route
    that cannot arrive ends as near as it can. A search that would touch more tiles than
    `work_limit` raises Error, as does a listed goal off the grid.

    It also pays the `extra`, a whole map of 0 to 255, of each tile that it enters, and the turning
    of a `gait`, up to an `end_facing`. With `regions`, a goal in another one takes no search, and
    an `atlas` finds a long route sooner.
    """
    query = c.tac_route_query()
    query.costs = expect(costs, Costs, "costs").raw
    if blocked is not None:
        query.blocked = as_set(costs._grid, blocked, "blocked")
    query.range, query.work_limit = range, optional(work_limit, "work_limit", "no limit")
    query.obstacles, query.gait, query.regions, query.atlas = obstacles, gait, regions, atlas
    if extra is not None:
        query.extra = whole_map(extra, np.uint8, "extra")
    if end_facing is not None:
        if gait is None or gait.alternates or nearest:
            raise ValueError("end_facing needs a gait that faces, and does not go with nearest")
        query.end_facing = end_facing
    query.width, query.height = sides(footprint)
    setattr(query, "from", start)  # noqa: B010 - a keyword
    return find(costs._grid, query, to, nearest, out, gait)


def route_in_turns(
    piece: Piece,
    to: Goal,
    *,
    range: int = 0,
    obstacles: Obstacles | None = None,
    nearest: bool = False,
    work_limit: int | None = None,
    regions: Regions | None = None,
    out: Route | None = None,
) -> Route | None:
    """As `route`, in the fewest turns under all the piece's rules. `cost` is the last turn's."""
    costs = expect(piece, Piece, "piece").costs
    if not isinstance(costs, Costs):
        raise TypeError("the piece needs costs")
    if piece.gait is not None:
        raise ValueError("a gait serves one turn: give it to route(), and cut_to_stop() each turn")
    query = c.tac_route_query(piece=piece.raw, range=range, obstacles=obstacles, regions=regions)
    query.work_limit = optional(work_limit, "work_limit", "no limit")
    return find(costs._grid, query, to, nearest, out)
