"""How well each side of a tile shields whoever stands there."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Integer, Longs, check_ordered, gathered, whole_map
from ._base import advise, byte
from ._grid import Direction, Grid, OnGrid
from ._obstacles import Obstacles
from ._outputs import exported
from ._sides import Sides, listed_sides, side_maps
from ._tiles import Tile, Tiles, tile_list

LEVELS = f"a level of cover is from 0 to {c.TAC_MAX_COVER}"


class Cover(OnGrid[c.tac_cover]):
    """A level from 0 to 3 on each side of each tile. Two tiles each have their own of a border."""

    __slots__ = ()
    _array_advice = ": use its map(shooters)"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_cover_create(grid))

    def get(self, at: Tile, side: Direction) -> int:
        return c.tac_cover_get(self.raw, at, side)

    def set(self, at: Tile, side: Direction, level: int) -> None:
        c.tac_cover_set(self.raw, at, side, byte(level, c.TAC_MAX_COVER, "level"))

    def load(self, side: Direction, cells: ArrayLike) -> None:
        """Sets one side of every tile from a whole map of levels."""
        try:
            c.tac_cover_import(self.raw, side, whole_map(cells, np.uint8))
        except c.Error as error:
            advise(error, c.TAC_ERR_ARGUMENT, LEVELS)
            raise

    def derive(self, by_level: Iterable[Obstacles]) -> Self:
        """Replaces every side. The first obstacles give level 1, the second 2 and the third 3."""
        check_ordered(by_level, "by_level")
        try:
            c.tac_cover_derive(self.raw, gathered(by_level, "by_level"))
        except c.Error as error:
            advise(error, c.TAC_ERR_LIMIT, LEVELS)
            raise
        return self

    def against(self, at: Tile, shooters: Tiles) -> int:
        """The least, over the shooters, of the highest level that faces each; 3 for none."""
        return c.tac_cover_against(self.raw, at, tile_list(shooters, self._grid.shape, "shooters"))

    @overload
    def map(self, shooters: Tiles, *, out: None = None) -> Longs: ...
    @overload
    def map(self, shooters: Tiles, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def map(self, shooters: Tiles, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """As `against`, for the whole map, as int64. `out` may also be uint8."""
        fill = partial(c.tac_cover_map, self.raw, tile_list(shooters, self._grid.shape, "shooters"))
        return exported(fill, out, self._grid.shape, np.uint8)

    def _contents(self) -> Sides:
        return listed_sides(self.raw, self._grid)

    def _fill(self, contents: Sides) -> None:
        for side, cells in side_maps(contents, self._grid):
            c.tac_cover_import(self.raw, side, cells.astype(np.uint8))

    def _take(self, other: Self) -> None:
        c.tac_cover_copy(self.raw, other.raw)
