"""Arrays that go in: any integers that fit, with no boolean among them and no mask lost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Longs: TypeAlias = NDArray[np.int64]
Ints: TypeAlias = NDArray[np.int32]
Bytes: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

Integer = TypeVar("Integer", bound=np.integer[Any])


def check_ordered(values: object, name: str) -> None:
    """A mapping would give its keys, and a set would give its items in any order."""
    if isinstance(values, Mapping | Set):
        raise TypeError(f"{name} must be a list or an array, not {type(values).__name__}")


def parts(values: Any) -> Iterator[Any]:
    """What nested lists hold, but for plain ints: np.asarray hides booleans and masks in them."""
    if not isinstance(values, Sequence) or isinstance(values, str | bytes | memoryview):
        yield values
    elif set(map(type, values)) != {int}:
        for item in values:
            yield from parts(item)


def as_array(values: Any, name: str) -> NDArray[Any]:
    if type(values) is np.ndarray:
        return values
    check_ordered(values, name)
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must have rows of equal length") from error
    if any(map(np.ma.is_masked, parts(values))):
        raise ValueError(f"{name} has masked cells: say what they are with np.ma.filled")
    return array


def is_boolean(part: Any) -> bool:
    return isinstance(part, bool) or getattr(part, "dtype", None) == np.bool_


def integers(
    values: ArrayLike, dtype: type[Integer], name: str, masked: int | None = None
) -> NDArray[Integer]:
    """Copies only to change the dtype, or to put `masked` in a masked array's hidden cells."""
    if masked is not None and isinstance(values, np.ma.MaskedArray):
        shown = integers(np.ma.filled(values, 0), dtype, name)
        return np.where(np.ma.getmaskarray(values), dtype(masked), shown)
    array = as_array(values, name)
    if array is not values and array.dtype.kind in "iu" and any(map(is_boolean, parts(values))):
        raise TypeError(f"{name} must hold integers, not bool")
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


def whole_map(
    cells: ArrayLike, dtype: type[Integer], name: str = "cells", masked: int | None = None
) -> NDArray[Integer]:
    array = integers(cells, dtype, name, masked)
    return array if has_cell_per_tile(array) else array.copy()


def mask(cells: Any, name: str = "cells") -> Bytes:
    """Booleans, or integers of which any but 0 is true."""
    array = as_array(cells, name)
    if array.dtype.kind not in "biu":
        raise TypeError(f"{name} must hold booleans or integers, not {array.dtype}")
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
