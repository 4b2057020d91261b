"""One cheapest path from a tile to a goal."""

from array import array

from . import raw as c
from ._arrays import Tile, Tiles
from ._base import allow_no_path, expect, sides
from ._costs import Costs
from ._grid import Grid
from ._path import Path
from ._piece import Piece
from ._set import TileSet


class Route(Path):
    """A path with what it cost when found, and its `shortfall`: how far out of range it ended."""

    __slots__ = ("cost", "shortfall")

    def __init__(self, grid: Grid, tiles: Tiles = ()) -> None:
        super().__init__(grid, tiles)
        self.cost = self.shortfall = 0


def find(
    grid: Grid, query: c.tac_route_query, to: Tile | TileSet, nearest: bool, out: Route | None
) -> Route | None:
    if out is None:
        out = Route._wrap(grid, c.tac_path_create(grid._spare))
    if isinstance(to, TileSet):
        query.goals = to.raw
    else:
        query.to = to
    shortfall = array("I", (0,)) if nearest else None
    if nearest:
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
    to: Tile | TileSet,
    *,
    range: int = 0,
    blocked: TileSet | None = None,
    nearest: bool = False,
    work_limit: int = 0,
    footprint: tuple[int, int] = (1, 1),
    out: Route | None = None,
) -> Route | None:
    """A cheapest route to within `range` of a tile, or of any in a set; None if there is none.

    With `nearest`, a route that cannot arrive ends as near as it can. A search that would touch
    more tiles than a `work_limit` above 0 raises Error.
    """
    query = c.tac_route_query()
    query.costs, query.blocked = expect(costs, Costs, "costs").raw, blocked
    query.range, query.work_limit = range, work_limit
    query.width, query.height = sides(footprint)
    setattr(query, "from", start)  # noqa: B010 - a keyword
    return find(costs._grid, query, to, nearest, out)


def route_in_turns(
    piece: Piece,
    to: Tile | TileSet,
    *,
    range: int = 0,
    nearest: bool = False,
    work_limit: int = 0,
    out: Route | None = None,
) -> Route | None:
    """As `route`, in the fewest turns under all the piece's rules. `cost` is the last turn's."""
    costs = expect(piece, Piece, "piece").costs
    if not isinstance(costs, Costs):
        raise TypeError("the piece needs costs")
    query = c.tac_route_query(piece=piece.raw, range=range, work_limit=work_limit)
    return find(costs._grid, query, to, nearest, out)
