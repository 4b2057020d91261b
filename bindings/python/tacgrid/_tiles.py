"""Tiles as they go in, listed or as a mask, and as they come out."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import gathered, int_list, integers, is_boolean, mask

Tile: TypeAlias = tuple[int, int]
Tiles: TypeAlias = Iterable[Tile] | NDArray[np.integer[Any]] | NDArray[np.bool_]

PASS_MASK = "to give the tiles of a whole map, pass it as booleans"


class TileArray(np.ndarray[Any, np.dtype[np.int32]]):
    """Rows of (x, y), in which `in` looks for a whole tile. A plain array matches either number."""

    __array_priority__ = 1.0  # so that joining it to a plain array gives one of these

    def __contains__(self, at: Any) -> bool:
        if self.ndim != 2 or self.shape[1] != 2:
            return super().__contains__(at)
        tile = integers(at, np.int64, "a tile")
        check_not_argwhere(tile, "a tile")
        if tile.shape != (2,):
            raise TypeError(f"a tile must be (x, y), not {at!r}")
        return not self._apart(np.asarray(self) - tile).any(axis=1).all()

    def _apart(self, offsets: NDArray[Any]) -> NDArray[Any]:
        return offsets

    def __array_wrap__(self, array: Any, context: Any = None, scalar: bool = False, /) -> Any:
        """Sums and comparisons are no tiles."""
        if array.shape[1:] == (2,) and array.dtype.kind in "iu":
            return array.view(TileArray)
        return np.asarray(array)[()]


class WrappedTiles(TileArray):
    """Those of a grid that wraps. `periods` has its width and height, or 0 for a side that ends."""

    periods: tuple[int, int]

    def __array_finalize__(self, source: Any, /) -> None:
        self.periods = getattr(source, "periods", (0, 0))

    def _apart(self, offsets: NDArray[Any]) -> NDArray[Any]:
        np.mod(offsets, self.periods, out=offsets, where=np.not_equal(self.periods, 0))
        return offsets

    def __reduce__(self) -> tuple[Any, ...]:
        return tile_array, (np.asarray(self), self.periods)


def tile_array(rows: NDArray[Any], periods: tuple[int, int] | None) -> TileArray:
    if periods is None:
        return rows.view(TileArray)
    tiles = rows.view(WrappedTiles)
    tiles.periods = periods
    return tiles


def is_one_tile(tiles: Any) -> bool:
    """As opposed to several. What is neither counts as one, for the raw layer to refuse."""
    try:
        return not hasattr(tiles[0], "__len__")
    except (TypeError, LookupError):
        return not hasattr(tiles, "__iter__")


def is_mask(tiles: Any) -> bool:
    """Whether it is booleans, in an array or in nested lists."""
    if isinstance(tiles, np.ndarray):
        return tiles.dtype.type is np.bool_
    try:
        first = tiles[0][0] if isinstance(tiles, list | tuple) and tiles else 0
    except (TypeError, LookupError):
        return False
    return type(first) is not int and all(is_boolean(cell) for row in tiles for cell in row)


def is_from_nonzero(tiles: tuple[Any, ...]) -> bool:
    """np.nonzero's (rows, columns) interleave in memory, even when they look like two tiles."""
    rows, columns = tiles
    if not (isinstance(rows, np.ndarray) and isinstance(columns, np.ndarray)):
        return False
    return rows.shape != (2,) or (rows.dtype == np.intp and np.may_share_memory(rows, columns))


def check_not_argwhere(tiles: NDArray[Any], name: str) -> None:
    """np.argwhere's pairs run down the two rows of its base. The raw layer checks single tiles."""
    base = tiles.base
    if not isinstance(base, np.ndarray) or tiles.dtype != np.intp or not base.flags.c_contiguous:
        return
    if base.shape[:-1] == (2,) and tiles.strides[-1:] == base.strides[:1]:
        raise ValueError(
            f"{name} must be (x, y), but is laid out as np.argwhere's (row, column): "
            "if it is (x, y) already, pass its copy(); if not, the mask itself or [..., ::-1]"
        )


def tile_list(tiles: Any, shape: tuple[int, int] | None, name: str = "tiles") -> Any:
    """Something with a length, for the raw layer to check. Only a map's `shape` admits a mask."""
    if is_mask(tiles):
        if shape is None:
            raise TypeError(f"{name} must be a list of (x, y), not a mask")
        cells = mask(tiles, name)
        if cells.shape != shape:
            raise ValueError(
                f"{name} must have the shape (height, width), which is {shape}, not {cells.shape}"
            )
        return np.ascontiguousarray(np.argwhere(cells)[:, ::-1], np.int32)
    if isinstance(tiles, np.ndarray):
        if tiles.shape[1:] != (2,) and tiles.shape != (0,):
            advice = f": {PASS_MASK}" if tiles.shape == shape else ""
            raise ValueError(f"{name} must have the shape (n, 2), not {tiles.shape}{advice}")
        check_not_argwhere(tiles, name)
        return int_list(tiles, name)
    if type(tiles) is tuple and len(tiles) == 2 and is_from_nonzero(tiles):
        raise ValueError(f"{name} must be (x, y) pairs, not rows and columns: {PASS_MASK}")
    return gathered(tiles, name)


def kept_pairs(pairs: Any) -> list[tuple[int, int]]:
    """A copy of pairs that the raw layer has accepted, which the caller can no longer change."""
    rows: Any = pairs.tolist() if isinstance(pairs, np.ndarray | memoryview) else pairs
    return [(int(first), int(second)) for first, second in rows]
