"""Where a piece can go, at what cost, and by which path."""

from collections.abc import Iterable
from functools import partial
from typing import Any, NamedTuple, NoReturn, Self, overload

import numpy as np
from numpy.typing import NDArray

from . import raw as c
from ._arrays import Integer, Ints, Longs, int_list
from ._base import allow_no_path, expect, flag
from ._grid import Grid, OnGrid
from ._outputs import exported, influenced, listed
from ._path import Path, result_path
from ._piece import Piece
from ._set import TileSet
from ._tiles import Tile, TileArray, Tiles, tile_list


class Listing(NamedTuple):
    """One row of each for every tile. `previous` is the tile before it on its path."""

    tiles: Ints
    costs: Ints
    previous: Ints
    turns: Ints

    def __bool__(self) -> bool:
        return len(self.tiles) != 0

    def __contains__(self, at: Any) -> bool:
        return at in self.tiles.view(TileArray)

    def __len__(self) -> NoReturn:
        raise TypeError("a Listing is four arrays: count its tiles")

    @classmethod
    def empty(cls, capacity: int) -> "Listing":
        """Room for Reach.list to fill."""
        pairs, singles = np.empty((2, capacity, 2), np.int32), np.empty((2, capacity), np.int32)
        return cls(pairs[0].view(TileArray), singles[0], pairs[1].view(TileArray), singles[1])


class Strikes(NamedTuple):
    """One row of each for every way to strike. `costs` are those of the `stops`.

    `targets` and `weapons` are indices, and the weapon is -1 for the piece's `shape`.
    """

    stops: Ints
    costs: Ints
    targets: Ints
    weapons: Ints

    def __bool__(self) -> bool:
        return len(self.stops) != 0

    def __contains__(self, at: Any) -> bool:
        return at in self.stops.view(TileArray)

    def __len__(self) -> NoReturn:
        raise TypeError("Strikes are four arrays: count their stops")


class Reach(OnGrid[c.tac_reach]):
    """A result to reuse. It stays valid whatever happens to the piece."""

    __slots__ = ()
    _array_advice = ": use its stops or tiles as a mask, or its array() of costs"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_reach_create(grid))

    def compute(self, piece: Piece) -> Self:
        """Becomes the reach of a piece, which needs `costs`."""
        c.tac_reach_compute(None, self.raw, piece)
        return self

    @property
    def stops(self) -> TileSet:
        """Where the move may end: a read-only view, which follows later computations."""
        return TileSet._wrap(self._grid, c.tac_reach_stops(self.raw))

    @property
    def tiles(self) -> TileSet:
        """As `stops`, with the `no_stop` tiles that were reached."""
        return TileSet._wrap(self._grid, c.tac_reach_tiles(self.raw))

    def cost(self, to: Tile) -> int:
        """Within the first turn that gets there, or UNREACHABLE."""
        return c.tac_reach_cost(self.raw, to)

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
        if count == len(out.tiles) and type(out.tiles) is type(out.previous) is TileArray:
            return out
        tiles, costs, previous, turns = (rows[:count] for rows in out)
        return Listing(tiles.view(TileArray), costs, previous.view(TileArray), turns)

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's cost, or UNREACHABLE, as int64. `out` may also be int32."""
        return exported(partial(c.tac_reach_export, self.raw), out, self._grid.shape, np.int32)

    def path(self, to: Tile, *, out: Path | None = None) -> Path | None:
        """The cheapest walk from the start, or None."""
        out = result_path(self._grid, out)
        try:
            c.tac_reach_path(self.raw, to, out.raw)
        except c.Error as error:
            allow_no_path(error)
            return None
        return out._changed()

    def strikes(self, piece: Piece, targets: Tiles, *, out: Ints | None = None) -> Strikes:
        """Every way to strike the targets. With `out`, of shape (n, 5), they are views of it."""
        tiles = tile_list(targets, self._grid.shape, "targets")
        rows = listed(partial(c.tac_reach_strikes, None, self.raw, piece, tiles), out, np.int32, 5)
        return Strikes(rows[:, :2].view(TileArray), rows[:, 2], rows[:, 3], rows[:, 4])

    def add_influence(self, weights: Iterable[int], cells: NDArray[Integer]) -> NDArray[Integer]:
        """Adds weights[cost] to each reached tile of an int64 or int32 map, and returns it.

        Over several turns, the cost includes the whole budgets of the turns before.
        """
        add = partial(c.tac_reach_add_influence, self.raw, int_list(weights, "weights"))
        return influenced(add, cells)
