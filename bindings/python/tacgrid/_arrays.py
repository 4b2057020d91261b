"""The rule for dtypes: an input may hold any integers that fit, and an output is exact."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Tile: TypeAlias = tuple[int, int]
Tiles: TypeAlias = Iterable[Tile] | NDArray[np.integer[Any]]
Ints: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

Cell = TypeVar("Cell", bound=np.generic)
Integer = TypeVar("Integer", bound=np.integer[Any])


def check_ordered(values: object, name: str) -> None:
    """A mapping would give its keys, and a set would give its items in any order."""
    if isinstance(values, Mapping | Set):
        raise TypeError(f"{name} must be a list or an array, not {type(values).__name__}")


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    if type(values) is np.ndarray:
        return values
    check_ordered(values, name)
    try:
        return np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error


def integers(values: ArrayLike, dtype: type[Integer], name: str) -> NDArray[Integer]:
    """Copies only to change the dtype."""
    array = as_array(values, name)
    if array.dtype == dtype:
        return array
    if array.size:
        # numpy keeps integers past 64 bits as objects.
        is_huge = array.dtype == object and all(type(item) is int for item in array.flat)
        if array.dtype.kind not in "iu" and not is_huge:
            raise TypeError(f"{name} must hold integers, not {array.dtype}")
        limits = np.iinfo(dtype)
        for extreme in int(array.min()), int(array.max()):
            if not limits.min <= extreme <= limits.max:
                raise ValueError(f"{name} must be from {limits.min} to {limits.max}, not {extreme}")
    return array.astype(dtype)


def has_cell_per_tile(array: NDArray[Any]) -> bool:
    """Whether tac_strides can express it, as it cannot a broadcast or a sliding window."""
    if array.flags.forc or array.ndim != 2:
        return array.flags.aligned
    (inner, length), (outer, _) = sorted(zip(map(abs, array.strides), array.shape, strict=True))
    return array.flags.aligned and inner > 0 and inner * (length - 1) < outer < 2**31


def whole_map(cells: ArrayLike, dtype: type[Integer], name: str = "cells") -> NDArray[Integer]:
    array = integers(cells, dtype, name)
    return array if has_cell_per_tile(array) else array.copy()


def mask(cells: ArrayLike) -> Bytes:
    """Booleans, or integers of which any but 0 is true."""
    array = as_array(cells, "cells")
    if array.dtype.kind not in "biu":
        raise TypeError(f"cells must hold booleans or integers, not {array.dtype}")
    return whole_map((array if array.itemsize == 1 else array != 0).view(np.uint8), np.uint8)


def int_list(values: Any, name: str) -> Any:
    """The raw layer takes any sequence, but an array is quickest as contiguous int32."""
    if isinstance(values, np.ndarray) and values.ndim:
        return np.ascontiguousarray(integers(values, np.int32, name))
    check_ordered(values, name)
    return values


def gathered(items: Iterable[Any], name: str) -> tuple[Any, ...]:
    """Before the call, so that a generator may itself use the objects that the call will."""
    if not hasattr(items, "__iter__"):
        raise TypeError(f"{name} must be a sequence, not {type(items).__name__}")
    return tuple(items)


def is_one_tile(tiles: Any) -> bool:
    """As opposed to several. What is neither counts as one, for the raw layer to refuse."""
    try:
        return not hasattr(tiles[0], "__len__")
    except (TypeError, LookupError):
        return not hasattr(tiles, "__iter__")


def tile_list(tiles: Any, name: str = "tiles") -> Any:
    """Something with a length, for the raw layer to check."""
    if isinstance(tiles, np.ndarray):
        if tiles.shape[1:] != (2,) and tiles.shape != (0,):
            raise ValueError(f"{name} must have the shape (n, 2), not {tiles.shape}")
        return int_list(tiles, name)
    return gathered(tiles, name)


def output(out: NDArray[Cell] | None, shape: tuple[int, ...], dtype: type[Cell]) -> NDArray[Cell]:
    """The raw layer checks the shape."""
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        given = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be an array of {np.dtype(dtype)}, not {given}")
    return out


def listed(
    fill: Callable[[Any], int], out: NDArray[Cell] | None, dtype: type[Cell], *row: int
) -> NDArray[Cell]:
    """`fill` lists into an array and returns the count. Given None, it only counts."""
    out = output(out, (fill(None) if out is None else 0, *row), dtype)
    return out[: fill(out)]
