"""Steps that depend on the walk so far."""

from dataclasses import KW_ONLY, dataclass, field, fields
from functools import partial
from typing import Any

from . import raw as c
from ._base import byte, flag
from ._grid import Direction

MOST_COST = c.TAC_BLOCKED - 1


@dataclass(frozen=True)
class Gait:
    """A facing, or diagonals that alternate. It never changes: see Piece.facing.

    The piece steps only the way that it faces, which at first is `facing`, or else whichever suits.
    Turning to the next direction costs `turn_cost`. With a `reverse_cost`, even of 0, it may also
    step straight back for that much more.

    A gait that `alternates`, on square8, has no facing. Every second diagonal costs twice, counting
    on from `diagonals_made`.
    """

    facing: Direction | None = None
    _: KW_ONLY
    turn_cost: int = 0
    reverse_cost: int | None = None
    alternates: bool = False
    diagonals_made: int = 0
    raw: c.tac_gait = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        gait = c.tac_gait(
            flags=flag(self.alternates, c.TAC_GAIT_ALTERNATES, "alternates"),
            facing=c.TAC_NO_DIRECTION if self.facing is None else self.facing,
            turn_cost=byte(self.turn_cost, MOST_COST, "turn_cost"),
            diagonals_made=self.diagonals_made,
        )
        if self.reverse_cost is not None:
            gait.reverse_cost = byte(self.reverse_cost, MOST_COST, "reverse_cost")
            gait.flags |= c.TAC_GAIT_REVERSES
        if self.alternates and (gait.facing or gait.turn_cost or self.reverse_cost is not None):
            raise ValueError("a gait that alternates has no facing, turn_cost or reverse_cost")
        if gait.diagonals_made and not self.alternates:
            raise ValueError("diagonals_made is for a gait that alternates")
        object.__setattr__(self, "facing", Direction(gait.facing) or None)
        object.__setattr__(self, "raw", gait)

    def __reduce__(self) -> tuple[Any, ...]:
        given = {one.name: getattr(self, one.name) for one in fields(self) if one.init}
        return partial(type(self), **given), ()
