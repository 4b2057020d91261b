"""What the package's objects have in common."""

from collections.abc import Mapping
from copy import deepcopy
from types import TracebackType
from typing import Any, Generic, Self, TypeVar

import numpy as np

from . import raw as c
from ._copies import Copyable, Memo

Handle = TypeVar("Handle", bound=c.Handle)
Value = TypeVar("Value")

NO_NUMBERS = bool, np.bool_, np.ma.MaskedArray
TRUTHS = int, np.bool_, np.integer, type(None)


class Resource(Copyable, Generic[Handle]):
    """Frees itself, or is freed early by `close` or a `with` block. `raw` is its C object."""

    __slots__ = ("__weakref__", "raw")
    raw: Handle
    _array_advice = ""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """Or numpy would take it for one true object."""
        raise TypeError(f"a {type(self).__name__} is not an array{self._array_advice}")

    def __eq__(self, other: object) -> bool:
        """Or `costs == BLOCKED` would be False, which numpy takes for a mask of no tiles."""
        if self._array_advice and isinstance(other, int | float | np.number | np.bool_):
            kind = type(self).__name__
            raise TypeError(f"a {kind} cannot be compared with a number{self._array_advice}")
        return NotImplemented

    __hash__ = object.__hash__

    def close(self) -> None:
        """Any later use raises ValueError. Objects may be closed in any order, and twice."""
        self.raw.close()

    @property
    def closed(self) -> bool:
        return self.raw.closed

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.close()

    def _check_source(self) -> None:
        if self.raw.closed:
            raise ValueError(f"a {type(self).__name__} that has been closed cannot be copied")


def choose(options: Mapping[Any, int], given: object, name: str) -> int:
    try:
        return options[given]
    except (KeyError, TypeError):
        raise ValueError(f"{name} must be one of {list(options)}, not {given!r}") from None


def expect(value: Value, kind: type[Value], name: str) -> Value:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")
    return value


def byte(value: int, most: int, name: str) -> int:
    """For the limits that are narrower than a C type's."""
    if type(value) is not int and (
        isinstance(value, NO_NUMBERS) or not hasattr(value, "__index__")
    ):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not 0 <= value <= most:
        raise ValueError(f"{name} must be from 0 to {most}, not {value}")
    return int(value)


def nonzero(value: Value, name: str, advice: str = "") -> Value:
    """For the members in which C reads 0 as the default. The raw layer checks the rest."""
    if hasattr(value, "__index__") and not value:
        raise ValueError(f"{name} must be at least 1, not {value}{advice}")
    return value


def optional(value: int | None, name: str, default: str) -> int:
    """As `nonzero`, with None for the default."""
    return 0 if value is None else nonzero(value, name, f": None means {default}")


def flag(value: object, bit: int, name: str) -> int:
    """Any tiles that were given to a switch by mistake would be true."""
    if value is False:
        return 0
    if not isinstance(value, TRUTHS):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bit if value else 0


def sides(footprint: tuple[int, int]) -> tuple[int, int]:
    try:
        width, height = footprint
    except (TypeError, ValueError):
        raise TypeError(f"footprint must be (width, height), not {footprint!r}") from None
    if type(width) is int is type(height) and width and height:
        return width, height
    return nonzero(width, "a footprint's width"), nonzero(height, "a footprint's height")


def allow_no_path(error: c.Error) -> None:
    """Finding no path is an ordinary outcome, and every other status is an error."""
    if error.status != c.TAC_ERR_NO_PATH:
        raise error


def advise(error: c.Error, status: int, advice: str) -> None:
    """Adds what to do about one status to the library's message."""
    if error.status == status:
        error.args = (f"{error}: {advice}",)


def refusal(status: int, message: str) -> c.Error:
    """For what C refuses too, where the package has to see it first."""
    error = c.Error(message)
    error.status = status
    return error


def check_length(given: int, wanted: int, name: str, each: str) -> None:
    if given != wanted:
        raise ValueError(f"{name} must have a length of {wanted}, one per {each}, not {given}")


def check_needed(value: object, name: str, options: str) -> None:
    if value is None:
        raise TypeError(f"{name} must be given with {options}")


def deep_if_open(named: Value, memo: Memo) -> Value:
    """For what a result remembers having come from, which may since have been closed."""
    return named if getattr(named, "closed", True) else deepcopy(named, memo)
