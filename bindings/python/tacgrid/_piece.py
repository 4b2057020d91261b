"""How a piece moves and strikes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from . import raw as c
from ._base import advise, expect, flag, nonzero, optional, sides
from ._costs import Costs
from ._description import Description, Flag, Member
from ._gait import Gait
from ._grid import Direction
from ._set import TileSet
from ._shape import Shape
from ._tiles import Tile
from ._weapon import Weapon


class Piece(Description):
    """Every argument is also an attribute, so a game can move the piece and ask again.

    `blocked` tiles cannot be entered, `no_stop` tiles can only be crossed, `halts` end the move,
    and a step between two neighbours of one of the `guards` uses up the budget. The sets are read
    at each query, and do not apply to where the piece starts. `starts` replaces `at`. Turns
    after the first have `later_budget`, or else `budget`. A piece that `overspends` may take any
    step while it has some budget left. A `gait` serves one turn only.
    """

    __slots__ = ()
    raw: c.tac_piece
    at = Member[Tile]()
    budget = Member[int]()
    costs = Member[Costs | None]()
    id = Member[int]()
    shape = Member[Shape | None]()
    blocked = Member[TileSet | None]()
    no_stop = Member[TileSet | None]()
    halts = Member[TileSet | None]()
    guards = Member[TileSet | None]()
    starts = Member[TileSet | None]()
    gait = Member[Gait | None]()
    overspends = Flag(c.TAC_PIECE_OVERSPENDS)
    strikes_from_body = Flag(c.TAC_PIECE_STRIKES_FROM_BODY)

    def __init__(
        self,
        at: Tile,
        budget: int = 0,
        costs: Costs | None = None,
        *,
        id: int = 0,
        shape: Shape | None = None,
        weapons: Iterable[Weapon] = (),
        blocked: TileSet | None = None,
        no_stop: TileSet | None = None,
        halts: TileSet | None = None,
        guards: TileSet | None = None,
        starts: TileSet | None = None,
        footprint: tuple[int, int] = (1, 1),
        turns: int = 1,
        later_budget: int | None = None,
        gait: Gait | None = None,
        overspends: bool = False,
        strikes_from_body: bool = False,
    ) -> None:
        self.raw = piece = c.tac_piece()
        piece.at, piece.budget, piece.costs, piece.id, piece.shape = at, budget, costs, id, shape
        piece.blocked, piece.no_stop, piece.halts = blocked, no_stop, halts
        piece.guards, piece.starts, piece.gait = guards, starts, gait
        self.turns, self.later_budget = turns, later_budget
        piece.width, piece.height = sides(footprint)
        piece.flags = flag(overspends, c.TAC_PIECE_OVERSPENDS, "overspends")
        piece.flags |= flag(strikes_from_body, c.TAC_PIECE_STRIKES_FROM_BODY, "strikes_from_body")
        if weapons != ():
            self.weapons = weapons

    @property
    def turns(self) -> int:
        return self.raw.turns

    @turns.setter
    def turns(self, turns: int) -> None:
        self.raw.turns = nonzero(turns, "turns", ": a piece that stays has a budget of 0")

    @property
    def later_budget(self) -> int | None:
        return self.raw.later_budget or None

    @later_budget.setter
    def later_budget(self, budget: int | None) -> None:
        self.raw.later_budget = optional(budget, "later_budget", "the same as budget")

    @property
    def facing(self) -> Direction | None:
        """Its gait's. Setting it gives this piece a new gait, and turns no other."""
        return None if self.gait is None else self.gait.facing

    @facing.setter
    def facing(self, facing: Direction | None) -> None:
        if self.gait is None:
            raise TypeError("only a piece with a gait has a facing")
        self.gait = replace(self.gait, facing=facing)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return cast(tuple[Weapon, ...], self.raw.weapons or ())

    @weapons.setter
    def weapons(self, weapons: Iterable[Weapon]) -> None:
        self.raw.weapons = tuple(expect(one, Weapon, "each of weapons") for one in weapons) or None

    @property
    def footprint(self) -> tuple[int, int]:
        """(width, height), with `at` as its top-left tile."""
        return self.raw.width, self.raw.height

    @footprint.setter
    def footprint(self, footprint: tuple[int, int]) -> None:
        self.raw.width, self.raw.height = sides(footprint)

    def __repr__(self) -> str:
        return f"<Piece {self.id} at {self.at} with a budget of {self.budget}>"


def explain(error: c.Error, piece: object, is_safest: bool = False) -> None:
    """Names the rules of a piece that do not go together."""
    if not isinstance(piece, Piece):
        return
    if piece.turns > 1 and (is_safest or piece.gait is not None):
        advise(error, c.TAC_ERR_UNSUPPORTED, "a gait or a safest walk serves one turn only")
    elif (
        piece.gait
        and piece.gait.alternates
        and piece.costs
        and piece.costs.grid.topology != "square8"
    ):
        advise(error, c.TAC_ERR_UNSUPPORTED, "diagonals alternate only on square8")
