"""Copying and pickling, from the few things that each class says about itself."""

from copy import deepcopy
from typing import Any, ClassVar, Self, TypeAlias

Memo: TypeAlias = dict[int, Any]


def is_ours(kind: type) -> bool:
    return kind.__module__.startswith("tacgrid.")


def blank(kind: type["Copyable"], arguments: dict[str, Any]) -> Any:
    """Passes over a subclass's own __init__, as pickle does."""
    made = kind.__new__(kind)
    made._start(arguments)
    return made


def rebuilt(kind: type["Copyable"], arguments: dict[str, Any], contents: Any) -> Any:
    made = blank(kind, arguments)
    made._fill(contents)
    return made


def set_state(twin: Any, state: Any) -> None:
    """Gives a copy the attributes that a subclass has added, in place of those that it had."""
    if hasattr(twin, "__setstate__"):
        if state is not None:
            twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if hasattr(twin, "__dict__"):
        twin.__dict__ = dict(attributes or {})
    for name, value in slots.items():
        setattr(twin, name, value)


class Copyable:
    __slots__ = ()
    _our_class: ClassVar[Any]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if is_ours(cls):
            cls._our_class = cls

    def _arguments(self) -> dict[str, Any]:
        """From which `_start` makes an object that can take this one's contents."""
        return {}

    def _start(self, arguments: dict[str, Any]) -> None:
        self._our_class.__init__(self, **arguments)

    def _contents(self) -> Any:
        """What a pickle holds besides the arguments, for `_fill`."""

    def _fill(self, contents: Any) -> None:
        pass

    def _take(self, other: Self) -> None:
        """Becomes equal to another, or raises and stays as it was."""
        self._fill(other._contents())

    def _check_source(self) -> None:
        pass

    def _check_destination(self, out: Self) -> None:
        pass

    def _blank(self) -> Self:
        made: Self = blank(type(self), self._arguments())
        return made

    def _relink(self, memo: Memo) -> None:
        """In a new deep copy, replaces each object that it still shares with its source."""

    def copy(self, *, out: Self | None = None) -> Self:
        """An equal object, which is `out` if that is given. It shares the objects that it names."""
        self._check_source()
        if out is None:
            out = self._blank()
        elif isinstance(out, type(self)):
            self._check_destination(out)
        else:
            raise TypeError(f"out must be of type {type(self).__name__}, not {type(out).__name__}")
        if out is not self:
            out._take(self)
            if type(self) is not self._our_class:
                set_state(out, self.__getstate__())
        return out

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Memo) -> Self:
        self._check_source()
        arguments = {name: deepcopy(value, memo) for name, value in self._arguments().items()}
        if id(self) not in memo:  # or an argument led back here
            memo[id(self)] = made = blank(type(self), arguments)
            made._take(self)
            made._relink(memo)
            set_state(made, deepcopy(self.__getstate__(), memo))
        twin: Self = memo[id(self)]
        return twin

    def __getstate__(self) -> Any:
        """Only what a subclass has added."""
        kind: Any = type(self)
        if kind is self._our_class:
            return None
        state: Any = object.__getstate__(self)
        attributes, slots = state if isinstance(state, tuple) else (state, {})
        added = {name: slots[name] for name in slots if not hasattr(self._our_class, name)}
        return (attributes, added) if added else attributes

    def __reduce__(self) -> tuple[Any, ...]:
        self._check_source()
        return rebuilt, (type(self), self._arguments(), self._contents()), self.__getstate__()


class Constant(Copyable):
    """All of it is in its arguments, and it never changes."""

    __slots__ = ()

    def _check_destination(self, out: Self) -> None:
        if out._arguments() != self._arguments():
            kind = type(self).__name__
            raise ValueError(f"a {kind} never changes, so out must be equal to it already")
