"""Where a piece can go, at what cost, and by which path."""

import builtins
from collections.abc import Iterable
from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Integer, Ints, Longs, int_list, whole_map
from ._base import advise, allow_no_path, byte, expect, flag, nonzero
from ._cover import Cover
from ._grid import Direction
from ._listing import Listing, Strikes
from ._outputs import exported, influenced, listed
from ._path import Path, result_path
from ._piece import Piece, explain
from ._rank import Choice, Terms, choices, field_terms, put_strikes, refuse_lone
from ._set import TileSet
from ._shared_reach import SharedReach
from ._threats import Threats, Weights
from ._tiles import Tile, TileArray, Tiles, tile_array, tile_list

NO_FACING = "the piece of this reach had no gait that faces"
NO_PENALTIES = "only compute_safest gives penalties"


class Reach(SharedReach):
    """A result to reuse. It stays valid whatever happens to the piece.

    It can be pickled only while the piece's costs and sets would still give the same reach.
    """

    __slots__ = ()
    _array_advice = ": use its stops or tiles as a mask, or its array() of costs"

    def compute(self, piece: Piece) -> Self:
        """Becomes the reach of a piece, which needs `costs`."""
        reach = self._new_reach() if self._is_shared else self.raw
        try:
            c.tac_reach_compute(None, reach, piece)
        except c.Error as error:
            explain(error, piece)
            raise
        self._computed(reach, piece, None)
        return self

    def compute_safest(self, piece: Piece, penalties: ArrayLike) -> Self:
        """As `compute`, but every cost and path is that of the walk that meets the least penalty.

        `penalties` is a whole map of 0 to 255, such as Threats.danger_map8 gives.
        """
        cells = whole_map(penalties, np.uint8, "penalties")
        reach = self._new_reach() if self._is_shared else self.raw
        try:
            c.tac_reach_compute_safest(None, reach, piece, cells)
        except c.Error as error:
            explain(error, piece, is_safest=True)
            raise
        self._computed(reach, piece, cells)
        return self

    def rank(
        self,
        piece: Piece,
        targets: Tiles | None = None,
        values: ArrayLike | None = None,
        *,
        most: int = 1,
        cost_weight: int = 0,
        threats: Threats | None = None,
        threat_weight: int | None = None,
        threat_weights: Weights = None,
        fields: Terms = (),
        cover: Cover | None = None,
        cover_weight: int | None = None,
        shooters: Tiles | None = None,
        cells: ArrayLike | None = None,
        cell_weight: int | None = None,
    ) -> builtins.list[Choice]:
        """Becomes the piece's reach, and gives its `most` choices that score highest, best first.

        A stop's score is the sum of these, each times its weight: its cost; the `threats` that
        reach it, as Threats.weigh sums `threat_weights`; its value in each of `fields`, which are
        (field, weight) or (field, weight, fallback); its `cover` against the `shooters`; and its
        entry in the whole map `cells`. What the piece should avoid has a negative weight.

        A strike on one of the `targets` adds its value. `values` is one for all, one for each
        target, or a row for each target with one for each weapon, the piece's `shape` first.
        """
        query = c.tac_rank_query(piece=expect(piece, Piece, "piece").raw, cost_weight=cost_weight)
        if targets is not None or values is not None:
            if targets is None or values is None:
                refuse_lone(targets=targets, values=values)
            put_strikes(query, piece, self._grid.shape, targets, values)
        if threats is not None or threat_weight is not None or threat_weights is not None:
            if threats is None or threat_weight is None:
                refuse_lone(threats=threats, threat_weight=threat_weight)
            query.threats, query.threat_weight = threats, threat_weight
            query.threat_weights = expect(threats, Threats, "threats")._in_order(threat_weights)
        if cover is not None or cover_weight is not None or shooters is not None:
            if cover is None or cover_weight is None or shooters is None:
                refuse_lone(cover=cover, cover_weight=cover_weight, shooters=shooters)
            query.cover, query.cover_weight = cover, cover_weight
            query.shooters = tile_list(shooters, self._grid.shape, "shooters")
        if cells is not None or cell_weight is not None:
            if cells is None or cell_weight is None:
                refuse_lone(cells=cells, cell_weight=cell_weight)
            query.cells, query.cell_weight = whole_map(cells, np.int32), cell_weight
        query.fields = tuple(field_terms(fields))
        rows = np.empty((nonzero(byte(most, c.TAC_UNREACHABLE, "most"), "most"), 4), np.int64)
        reach = self._new_reach() if self._is_shared else self.raw
        try:
            count = c.tac_rank_choices(None, reach, query, rows)
        except c.Error as error:
            explain(error, piece)
            raise
        self._computed(reach, piece, None)
        return choices(rows[:count]) if count else []

    @property
    def stops(self) -> TileSet:
        """Where the move may end: a read-only view, which follows later computations."""
        return self._view("stops")

    @property
    def tiles(self) -> TileSet:
        """As `stops`, with the `no_stop` tiles that were reached."""
        return self._view("tiles")

    def cost(self, to: Tile, facing: Direction | None = None) -> int:
        """Within the first turn that gets there, or UNREACHABLE. It may have to end `facing`."""
        if facing is None:
            return c.tac_reach_cost(self.raw, to)
        try:
            return c.tac_reach_facing_cost(self.raw, to, facing)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, NO_FACING)
            raise

    def penalty(self, to: Tile) -> int:
        """The sum of the penalties on the safest walk, or UNREACHABLE."""
        try:
            return c.tac_reach_penalty(self.raw, to)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, NO_PENALTIES)
            raise

    def turn(self, to: Tile) -> int:
        """The first turn that gets there, from 1, or 0 if none does."""
        return c.tac_reach_turn(self.raw, to)

    def list(self, *, all_tiles: bool = False, out: Listing | None = None) -> Listing:
        """The stops, or all the tiles reached, in (y, x) order."""
        lists = c.tac_reach_lists(flags=flag(all_tiles, c.TAC_REACH_ALL_TILES, "all_tiles"))
        if out is None:
            out = Listing.empty(c.tac_reach_list(self.raw, lists))
        lists.tiles, lists.costs, lists.previous, lists.turns = expect(out, Listing, "out")
        count = c.tac_reach_list(self.raw, lists)
        periods, is_whole = self._grid._periods, count == len(out.tiles)
        if is_whole and not periods and type(out.tiles) is type(out.previous) is TileArray:
            return out
        tiles, costs, previous, turns = (rows[:count] for rows in out)
        return Listing(tile_array(tiles, periods), costs, tile_array(previous, periods), turns)

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's cost, or UNREACHABLE, as int64. `out` may also be int32."""
        return exported(partial(c.tac_reach_export, self.raw), out, self._grid.shape, np.int32)

    def path(
        self, to: Tile, facing: Direction | None = None, *, out: Path | None = None
    ) -> Path | None:
        """The walk whose `cost` that is, or None."""
        out = result_path(self._grid, out)
        try:
            c.tac_reach_facing_path(self.raw, to, 0 if facing is None else facing, out.raw)
        except c.Error as error:
            advise(error, c.TAC_ERR_UNSUPPORTED, NO_FACING)
            allow_no_path(error)
            return None
        gait: Any = self._piece and self._piece.gait
        return out._changed(gait, self._penalties is not None)

    def strikes(self, piece: Piece, targets: Tiles, *, out: Ints | None = None) -> Strikes:
        """Every way to strike the targets. With `out`, of shape (n, 5), they are views of it."""
        tiles = tile_list(targets, self._grid.shape, "targets")
        rows = listed(partial(c.tac_reach_strikes, None, self.raw, piece, tiles), out, np.int32, 5)
        return Strikes(
            tile_array(rows[:, :2], self._grid._periods), rows[:, 2], rows[:, 3], rows[:, 4]
        )

    def add_influence(self, weights: Iterable[int], cells: NDArray[Integer]) -> NDArray[Integer]:
        """Adds weights[cost] to each reached tile of an int64 or int32 map, and returns it.

        Over several turns, the cost includes the whole budgets of the turns before.
        """
        add = partial(c.tac_reach_add_influence, self.raw, int_list(weights, "weights"))
        return influenced(add, cells)
