"""Copying and pickling a reach, which C can neither copy nor be told.

A reach is only ever replaced whole, so copies share one C object until each is next computed. A
pickle holds the query, once that has been seen to give the same reach still.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any, Self
from weakref import ref

from . import raw as c
from ._arrays import Bytes
from ._base import deep_if_open
from ._copies import Memo
from ._grid import Grid, OnGrid
from ._listing import Listing
from ._path_parts import read_parts
from ._piece import Piece
from ._set import TileSet

VIEWS: dict[str, Callable[[c.tac_reach], c.tac_set]] = {
    "stops": c.tac_reach_stops,
    "tiles": c.tac_reach_tiles,
}
SETS = "starts", "blocked", "no_stop", "halts", "guards"


def answers(reach: c.tac_reach, grid: Grid, piece: c.tac_piece, is_safest: bool) -> Iterator[Any]:
    """All that a reach tells, as values to compare."""
    yield TileSet._wrap(grid, c.tac_reach_stops(reach))
    listing = Listing.empty(c.tac_set_count(c.tac_reach_tiles(reach)))
    lists = c.tac_reach_lists(flags=c.TAC_REACH_ALL_TILES, **listing._asdict())
    c.tac_reach_list(reach, lists)
    yield [rows.tobytes() for rows in listing]
    gait: Any = piece.gait
    if gait is None and not is_safest and (piece.turns < 2 or piece.no_stop is None):
        return  # every path is a chain of `previous`
    path = c.tac_path_create(grid._spare)
    facings = [] if gait is None or gait.alternates else grid._directions()
    for to in listing.tiles.tolist():
        yield is_safest and c.tac_reach_penalty(reach, to)
        for facing in c.TAC_NO_DIRECTION, *facings:
            yield (cost := c.tac_reach_facing_cost(reach, to, facing))
            if cost != c.TAC_UNREACHABLE:
                c.tac_reach_facing_path(reach, to, facing, path)
                parts = read_parts(path, None, False)
                yield parts.tiles.tobytes(), parts.turn_ends
                yield parts.facings is None or parts.facings.tobytes()


class SharedReach(OnGrid[c.tac_reach]):
    __slots__ = ("_is_shared", "_penalties", "_piece", "_views")

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_reach_create(grid))
        self._is_shared = False
        self._piece: c.tac_piece | None = None
        self._penalties: Bytes | None = None
        self._views: dict[str, ref[TileSet]] = {}

    def close(self) -> None:
        if self._is_shared:
            self._adopt(self._new_reach(), is_shared=False)
        super().close()
        self._piece = self._penalties = None

    def _view(self, name: str) -> TileSet:
        """There is one of each at a time, so that it can be moved to another C object."""
        view = self._views[name]() if name in self._views else None
        if view is None or view.raw.closed:
            view = TileSet._view_of(self, name, VIEWS[name](self.raw))
            self._views[name] = ref(view)
        return view

    def _new_reach(self) -> c.tac_reach:
        return c.tac_reach_create(self._grid._spare)

    def _adopt(self, reach: c.tac_reach, is_shared: bool) -> None:
        for name, link in self._views.items():
            if (view := link()) is not None and not view.closed:
                view.raw = VIEWS[name](reach)
        self.raw, self._is_shared = reach, is_shared

    def _computed(self, reach: c.tac_reach, piece: Piece, penalties: Bytes | None) -> None:
        if self._is_shared:
            self._adopt(reach, is_shared=False)
        self._piece, self._penalties = piece.raw.__copy__(), penalties

    def _take(self, other: Self) -> None:
        c.tac_reach_tiles(self.raw)  # which raises while a call writes it
        other.raw._freeze()
        other._is_shared = True
        self._adopt(other.raw, is_shared=True)
        self._piece, self._penalties = other._piece, other._penalties

    def _relink(self, memo: Memo) -> None:
        if self._piece is not None:
            self._piece = piece = self._piece.__copy__()
            piece.shape = piece.weapons = None
            for name in "costs", *SETS:
                setattr(piece, name, deep_if_open(getattr(piece, name), memo))
        if self._penalties is not None:
            self._penalties = self._penalties.copy()

    def _query(self) -> tuple[Piece, Bytes | None] | None:
        """Its sets are copies, since one may be a view of this very reach."""
        if self._piece is None:
            return None
        piece = Piece((0, 0))
        piece.raw = self._piece.__copy__()
        piece.shape, piece.weapons = None, ()
        for name in SETS:
            if (tiles := getattr(piece, name)) is not None:
                setattr(piece, name, tiles._own())
        return piece, self._penalties

    def _can_be_pickled(self) -> bool:
        again = SharedReach(self._grid._opened())
        piece, is_safest = self._piece or c.tac_piece(), self._penalties is not None
        try:
            again._fill(self._query())
            both = (answers(one.raw, self._grid, piece, is_safest) for one in (self, again))
            return all(own == other for own, other in zip_longest(*both))
        except (c.Error, ValueError):  # what the piece names has been closed, or no longer fits it
            return False

    def _contents(self) -> Any:
        if not self._can_be_pickled():
            raise ValueError(
                "this Reach cannot be pickled, since the costs, sets or penalties that it came "
                "from have changed: compute it again, or pickle its list(), array() or paths"
            )
        return self._query()

    def _fill(self, contents: Any) -> None:
        if contents is None:
            return
        piece, penalties = contents
        if penalties is None:
            c.tac_reach_compute(None, self.raw, piece)
        else:
            c.tac_reach_compute_safest(None, self.raw, piece, penalties)
        self._computed(self.raw, piece, penalties)
