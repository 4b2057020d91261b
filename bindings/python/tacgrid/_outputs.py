"""Arrays that come out: new ones, or the caller's `out`."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arrays import Integer

Cell = TypeVar("Cell", bound=np.generic)


def check_output(out: object, name: str, *dtypes: type[np.generic]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype not in dtypes:
        given = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        wanted = " or ".join(np.dtype(dtype).name for dtype in dtypes)
        raise TypeError(f"{name} must be an array of {wanted}, not {given}")
    if isinstance(out, np.ma.MaskedArray):
        raise TypeError(f"{name} cannot be a masked array, whose mask would hide the answer")


def output(out: NDArray[Cell] | None, shape: tuple[int, ...], dtype: type[Cell]) -> NDArray[Cell]:
    """The raw layer checks the shape."""
    if out is None:
        return np.empty(shape, dtype)
    if type(out) is not np.ndarray or out.dtype != dtype:
        check_output(out, "out", dtype)
    return out


def listed(
    fill: Callable[[Any], int], out: NDArray[Cell] | None, dtype: type[Cell], *row: int
) -> NDArray[Cell]:
    """`fill` lists into an array and returns the count. Given None, it only counts."""
    out = output(out, (fill(None) if out is None else 0, *row), dtype)
    return out[: fill(out)]


def exported(
    fill: Callable[[Any], None],
    out: NDArray[Any] | None,
    shape: tuple[int, int],
    native: type[Integer],
) -> NDArray[Any]:
    """A map to compute with. BLOCKED and UNREACHABLE top C's types, and would wrap in them."""
    if type(out) is np.ndarray and out.dtype == native:
        fill(out)
        return out
    if out is not None:
        check_output(out, "out", native, np.int64)
    cells = np.empty(shape if out is None else out.shape, native)
    fill(cells)
    if out is None:
        return cells.astype(np.int64)
    out[...] = cells
    return out


def influenced(add: Callable[[Any], None], cells: NDArray[Integer]) -> NDArray[Integer]:
    """`add` adds to a map of int32."""
    check_output(cells, "cells", np.int32, np.int64)
    if cells.dtype == np.int32:
        add(cells)
    else:
        influence = np.zeros(cells.shape, np.int32)
        add(influence)
        np.add(cells, influence, out=cells)
    return cells


def array_of(fresh: NDArray[Any], dtype: Any, copy: bool | None) -> NDArray[Any]:
    """The answer to numpy's __array__."""
    if copy is False:
        raise ValueError("the tiles are not stored as an array, so they must be copied")
    return np.asarray(fresh, dtype)
