"""Which tiles of a cost map are joined at all."""

from contextlib import suppress
from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from . import raw as c
from ._arrays import Integer, Ints, Longs
from ._base import advise, deep_if_open, expect, sides
from ._copies import Memo
from ._costs import Costs
from ._grid import Grid, OnGrid
from ._outputs import exported
from ._set import TileSet, result_set
from ._tiles import Tile, Tiles

NUMBERED = "regions are numbered from 1 to their len(), and 0 means none"


def islands(grid: Grid, numbers: Ints) -> Costs:
    """A map that has these regions: no step is allowed, and links join the tiles of each."""
    costs = Costs(grid, np.where(numbers, 1, c.TAC_BLOCKED))
    closed = np.full(grid.shape, int(c.TAC_EDGE_CLOSED), np.uint16)
    for direction in grid._directions():
        c.tac_costs_import_edges(costs, direction, closed)
    ys, xs = np.divmod(np.argsort(numbers, axis=None), grid.width)
    tiles = np.stack((xs, ys), axis=1).astype(np.int32)
    ends = np.bincount(numbers.ravel()).cumsum().tolist()
    for first, end in zip(ends, ends[1:], strict=False):
        for start in range(first + 1, end, c.TAC_MAX_LINK_TILES):
            exits = tiles[start : min(start + c.TAC_MAX_LINK_TILES, end)]
            c.tac_costs_set_link(costs, c.tac_link(id=start, entries=[tiles[first]], exits=exits))
    return costs


class Regions(OnGrid[c.tac_regions]):
    """Two tiles are in one region if steps and links join them, each taken in either direction.

    They are numbered from 1 in the (y, x) order of their first tiles, and `len` is their number.
    Between updates they describe the map as it was.
    """

    __slots__ = ("_blocked", "_costs", "_footprint")
    _array_advice = ": use their array()"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_regions_create(grid))
        self._costs: Costs | None = None
        self._blocked: TileSet | None = None
        self._footprint = 1, 1

    def __len__(self) -> int:
        return c.tac_regions_count(self.raw)

    def update(
        self, costs: Costs, *, blocked: Tiles | None = None, footprint: tuple[int, int] = (1, 1)
    ) -> Self:
        """Makes them the regions of a map, or mends them where it and `blocked` have changed."""
        query = c.tac_regions_query(costs=expect(costs, Costs, "costs").raw)
        query.width, query.height = sides(footprint)
        query.blocked = own = None if blocked is None else result_set(self._grid).union(blocked)
        c.tac_regions_update(None, self.raw, query)
        self._costs, self._blocked, self._footprint = costs, own, (query.width, query.height)
        return self

    def get(self, at: Tile) -> int:
        """The tile's region, or 0 if it is in none."""
        return c.tac_regions_get(self.raw, at)

    def joined(self, one: Tile, other: Tile) -> bool:
        """Whether both are in one region. Two tiles that are in none are not."""
        return c.tac_regions_joined(self.raw, one, other) == 1

    def size(self, region: int) -> int:
        """Its number of tiles."""
        try:
            return c.tac_regions_size(self.raw, region)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNKNOWN_ID, NUMBERED)
            raise

    def tiles(self, region: int, *, out: TileSet | None = None) -> TileSet:
        out = result_set(self._grid, out)
        try:
            c.tac_regions_tiles(self.raw, region, out.raw)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNKNOWN_ID, NUMBERED)
            raise
        return out

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's region or 0, as int64. `out` may also be int32."""
        return exported(partial(c.tac_regions_export, self.raw), out, self._grid.shape, np.int32)

    def _take(self, other: Self) -> None:
        c.tac_regions_copy(self.raw, other.raw)
        self._costs, self._blocked, self._footprint = other._costs, other._blocked, other._footprint

    def _relink(self, memo: Memo) -> None:
        self._costs = deep_if_open(self._costs, memo)

    def _contents(self) -> Any:
        """Their query if it still gives them, since routes take only the regions of their map."""
        numbers = self.array(out=np.empty(self._grid.shape, np.int32))
        query = self._costs, self._blocked, self._footprint
        if self._costs is not None and not self._costs.closed:
            again = Regions(self._grid._opened())
            with suppress(c.Error):  # as for links that a footprint cannot take
                again._fill(query)
                if np.array_equal(again.array(), numbers):
                    return query
        return numbers

    def _fill(self, contents: Any) -> None:
        if isinstance(contents, tuple):
            costs, blocked, footprint = contents
            Regions.update(self, costs, blocked=blocked, footprint=footprint)
        else:
            query = c.tac_regions_query(costs=islands(self._grid, contents))
            c.tac_regions_update(None, self.raw, query)
