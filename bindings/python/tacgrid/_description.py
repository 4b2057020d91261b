"""C structs that the caller edits between calls, and their attributes."""

from copy import deepcopy
from typing import Any, Generic, Self

from ._base import Value, flag
from ._copies import Copyable, Memo


class Description(Copyable):
    """It keeps alive what it names."""

    __slots__ = ("__weakref__", "raw")
    raw: Any

    def _start(self, arguments: dict[str, Any]) -> None:
        pass

    def _contents(self) -> Any:
        members = {name: getattr(self.raw, name) for name in dir(self.raw) if name[0] != "_"}
        return type(self.raw), members

    def _fill(self, contents: Any) -> None:
        struct, members = contents
        self.raw = struct(**members)

    def _take(self, other: Self) -> None:
        self.raw = other.raw.__copy__()

    def _relink(self, memo: Memo) -> None:
        self._fill(deepcopy(self._contents(), memo))


class Member(Generic[Value]):
    """The struct's member of the same name, unless another is given."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.name or name

    def __get__(self, holder: Description | None, owner: type | None = None) -> Value:
        value: Any = self if holder is None else getattr(holder.raw, self.name)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Description, value: Value) -> None:
        setattr(holder.raw, self.name, value)


class Bit:
    def __init__(self, bit: int) -> None:
        self.bit = bit

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name


class Flag(Bit):
    """One bit of the struct's flags, as a boolean attribute."""

    def __get__(self, holder: Description | None, owner: type | None = None) -> bool:
        value: Any = self if holder is None else bool(holder.raw.flags & self.bit)
        return value  # type: ignore[no-any-return]

    def __set__(self, holder: Description, value: bool) -> None:
        holder.raw.flags = holder.raw.flags & ~self.bit | flag(value, self.bit, self.name)


class FlaggedMember(Bit):
    """A member that applies only with its bit of the flags, and is None without it."""

    def __get__(self, holder: Description | None, owner: type | None = None) -> int | None:
        if holder is None:
            return self  # type: ignore[return-value]
        return getattr(holder.raw, self.name) if holder.raw.flags & self.bit else None

    def __set__(self, holder: Description, value: int | None) -> None:
        setattr(holder.raw, self.name, 0 if value is None else value)
        holder.raw.flags = holder.raw.flags & ~self.bit | (0 if value is None else self.bit)
