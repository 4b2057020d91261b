"""Sets of tiles."""

from collections.abc import Iterator, Set
from copy import deepcopy
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Ints, Mask, mask
from ._base import expect
from ._copies import Memo
from ._grid import Grid, OnGrid, of_tiles
from ._outputs import array_of, listed, output
from ._tiles import Tile, TileArray, Tiles, is_mask, tile_array, tile_list


class TileSet(OnGrid[c.tac_set]):
    """One bit per tile. Named methods edit the set and return it; | & - ~ make a new one.

    To numpy it is a whole map of booleans.
    """

    __slots__ = ("_source",)
    _source: tuple[Any, str]  # of a view: its owner, and that one's attribute
    _array_advice = ": use it as a mask, or ~ for the other tiles"

    def __init__(self, grid: Grid, tiles: Tiles = (), *, cells: ArrayLike | None = None) -> None:
        """Holds `tiles`, a mask or a list, and those that are not 0 in the whole map `cells`."""
        super().__init__(grid, c.tac_set_create(grid))
        if cells is not None:
            self.load(cells)
        self.add_all(tiles)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return array_of(self.array(), dtype, copy)

    def __contains__(self, at: Tile) -> bool:
        return c.tac_set_contains(self.raw, at) == 1

    def __len__(self) -> int:
        return c.tac_set_count(self.raw)

    def __iter__(self) -> Iterator[Tile]:
        return zip(*self.tiles().T.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Set):
            return set(self) == {self._grid._wrapped(at) for at in other}
        if not isinstance(other, TileSet):
            return super().__eq__(other)
        return self._grid == other._grid and c.tac_set_equals(self.raw, other.raw) == 1

    def _summary(self) -> str:
        return of_tiles(len(self))

    def tiles(self, *, out: Ints | None = None) -> TileArray:
        """In (y, x) order."""
        return tile_array(
            listed(partial(c.tac_set_list, self.raw), out, np.int32, 2), self._grid._periods
        )

    def array(self, *, out: Mask | None = None) -> Mask:
        """The whole map, as booleans."""
        out = output(out, self._grid.shape, np.bool_)
        c.tac_set_export(self.raw, out.view(np.uint8))
        return out

    def load(self, cells: ArrayLike) -> Self:
        """Becomes the tiles that are true, or not 0, in a whole map."""
        c.tac_set_import(self.raw, mask(cells))
        return self

    def add(self, at: Tile) -> Self:
        """Writing to a tile off the grid, here or elsewhere, raises Error."""
        c.tac_set_add(self.raw, at)
        return self

    def add_all(self, tiles: Tiles) -> Self:
        """Adds all of them, or none."""
        if is_mask(tiles):
            return self.union(tiles)
        c.tac_set_add_all(self.raw, tile_list(tiles, self._grid.shape))
        return self

    def remove(self, at: Tile) -> Self:
        """Removes the tile if it is there."""
        c.tac_set_remove(self.raw, at)
        return self

    def clear(self) -> Self:
        c.tac_set_clear(self.raw)
        return self

    def union(self, other: Tiles) -> Self:
        c.tac_set_union(self.raw, as_set(self._grid, other, "tiles"))
        return self

    def intersect(self, other: Tiles) -> Self:
        c.tac_set_intersect(self.raw, as_set(self._grid, other, "tiles"))
        return self

    def subtract(self, other: Tiles) -> Self:
        c.tac_set_subtract(self.raw, as_set(self._grid, other, "tiles"))
        return self

    def invert(self) -> Self:
        c.tac_set_invert(self.raw)
        return self

    def dilate(self, steps: int = 1) -> Self:
        """Adds every neighbour of every tile, `steps` times over."""
        c.tac_set_dilate(None, self.raw, steps)
        return self

    def erode(self, steps: int = 1) -> Self:
        """Removes every tile with a neighbour outside the set, `steps` times over."""
        c.tac_set_erode(None, self.raw, steps)
        return self

    def zone_of_control(self, *, out: "TileSet | None" = None) -> "TileSet":
        """Every tile next to one of these, ready to be a piece's `halts`."""
        out = result_set(self._grid, out)
        c.tac_set_zone_of_control(None, out.raw, self.raw)
        return out

    def __or__(self, other: Tiles) -> "TileSet":
        return self._own().union(other)

    def __and__(self, other: Tiles) -> "TileSet":
        return self._own().intersect(other)

    def __sub__(self, other: Tiles) -> "TileSet":
        return self._own().subtract(other)

    def __invert__(self) -> "TileSet":
        return self._own().invert()

    # In place, so that a piece that names the set sees the change.
    __ior__ = union
    __iand__ = intersect
    __isub__ = subtract

    @staticmethod
    def _view_of(owner: OnGrid[Any], name: str, handle: c.tac_set) -> "TileSet":
        view = TileSet._wrap(owner._grid, handle)
        view._source = owner, name
        return view

    def _own(self) -> "TileSet":
        """A copy, by the shortest way."""
        out = result_set(self._grid)
        c.tac_set_copy(out.raw, self.raw)
        return out

    def _blank(self) -> Self:
        return self._wrap(self._grid, c.tac_set_create(self._grid._spare))

    def _take(self, other: Self) -> None:
        c.tac_set_copy(self.raw, other.raw)

    def _contents(self) -> bytes:
        return np.packbits(TileSet.array(self)).tobytes()

    def _fill(self, contents: bytes) -> None:
        height, width = self._grid.shape
        cells = np.unpackbits(np.frombuffer(contents, np.uint8), count=height * width)
        c.tac_set_import(self.raw, cells.reshape(height, width))

    def __deepcopy__(self, memo: Memo) -> Self:
        """A view becomes that of its owner's copy, so that a piece which names it follows that."""
        if self.closed or not hasattr(self, "_source"):
            return super().__deepcopy__(memo)
        owner, name = self._source
        view: Self = getattr(deepcopy(owner, memo), name)
        return view

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.closed and hasattr(self, "_source") and self._source[0]._can_be_pickled():
            return getattr, self._source
        return super().__reduce__()


def result_set(grid: Grid, out: TileSet | None = None) -> TileSet:
    if out is None:
        return TileSet._wrap(grid, c.tac_set_create(grid._spare))
    return expect(out, TileSet, "out")


def as_set(grid: Grid, tiles: Tiles, name: str) -> c.tac_set:
    """For one call. What is read at every later query must be a TileSet, to be seen to change."""
    if isinstance(tiles, TileSet):
        return tiles.raw
    if isinstance(tiles, c.tac_set):
        return tiles
    made = c.tac_set_create(grid._spare)
    if is_mask(tiles):
        c.tac_set_import(made, mask(tiles, name))
    else:
        c.tac_set_add_all(made, tile_list(tiles, grid.shape, name))
    return made
