"""Paths: reading, trimming, following and saving them."""

from collections.abc import Iterator
from functools import partial
from operator import index as as_index
from typing import Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from . import raw as c
from ._arrays import Bytes, Ints
from ._base import advise, allow_no_path, expect, flag, refusal
from ._costs import Costs
from ._description import Description, Member
from ._gait import Gait
from ._grid import Grid, OnGrid, of_tiles
from ._outputs import array_of, listed
from ._path_parts import Parts, check_rebuilds, read_parts, write_parts
from ._piece import Piece
from ._set import TileSet, as_set
from ._tiles import Tile, TileArray, Tiles, tile_array, tile_list

NO_FACINGS = "only a path that was found or cut with a gait that faces has facings"


class Cursor(Description):
    """A walker's place on a path, for Path.follow. `index` is the tile it was last sent to."""

    __slots__ = ("off_path",)
    raw: c.tac_cursor
    index = Member[int]()

    def __init__(self, *, backward: bool = False) -> None:
        self.raw = c.tac_cursor(index=c.TAC_NO_INDEX)
        self.backward = backward
        self.off_path = False

    @property
    def backward(self) -> bool:
        return self.raw.heading == c.TAC_BACKWARD

    @backward.setter
    def backward(self, backward: bool) -> None:
        self.raw.heading = flag(backward, c.TAC_BACKWARD, "backward") or c.TAC_FORWARD

    def _contents(self) -> Any:
        return super()._contents(), self.off_path

    def _fill(self, contents: Any) -> None:
        members, self.off_path = contents
        super()._fill(members)

    def _take(self, other: Self) -> None:
        super()._take(other)
        self.off_path = other.off_path


class Path(OnGrid[c.tac_path]):
    """A list of tiles, with both ends. Methods that edit it return it."""

    # C does not tell the first two. The third is for a copy, whose facings C may choose otherwise.
    __slots__ = ("_gait", "_is_safest", "_copied_facings")
    _gait: Gait | None
    _is_safest: bool
    _copied_facings: Bytes | None

    def __init__(self, grid: Grid, tiles: Tiles = ()) -> None:
        """A gap between two of `tiles` is a jump, as along a link."""
        super().__init__(grid, c.tac_path_create(grid))
        if isinstance(tiles, TileSet | set | frozenset):
            raise TypeError(f"a path's tiles need an order, which a {type(tiles).__name__} lacks")
        c.tac_path_assign_with_jumps(self.raw, tile_list(tiles, None))
        self._changed()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return array_of(self.tiles(), dtype, copy)

    def __contains__(self, at: Tile) -> bool:
        return at in self.tiles()

    def __len__(self) -> int:
        return c.tac_path_count(self.raw)

    def __iter__(self) -> Iterator[Tile]:
        return zip(*self.tiles().T.tolist(), strict=True)

    @overload
    def __getitem__(self, index: int) -> Tile: ...
    @overload
    def __getitem__(self, index: slice) -> list[Tile]: ...
    def __getitem__(self, index: int | slice) -> Tile | list[Tile]:
        if isinstance(index, slice):
            return list(self)[index]
        index, count = as_index(index), len(self)
        if not -count <= index < count:
            raise IndexError(f"a path of {count} tiles has no index {index}")
        return c.tac_path_get(self.raw, index % count)

    def _summary(self) -> str:
        return of_tiles(len(self)) + (f" from {self[0]} to {self[-1]}" if self else "")

    def _changed(self, gait: Gait | None = None, is_safest: bool = False) -> Self:
        """Follows every edit, with what the path then has."""
        self._gait, self._is_safest, self._copied_facings = gait, is_safest, None
        return self

    def tiles(self, *, out: Ints | None = None) -> TileArray:
        return tile_array(
            listed(partial(c.tac_path_list, self.raw), out, np.int32, 2), self._grid._periods
        )

    def turn_ends(self, *, out: NDArray[np.uint32] | None = None) -> NDArray[np.uint32]:
        """For each turn, the index of the tile on which it ends."""
        return listed(partial(c.tac_path_turn_ends, self.raw), out, np.uint32)

    def facings(self, *, out: Bytes | None = None) -> Bytes:
        """The Direction that the piece faces as it leaves each tile, and on the last as it ends."""
        try:
            facings = listed(partial(c.tac_path_facings, self.raw), out, np.uint8)
        except c.Error as error:
            advise(error, c.TAC_ERR_EMPTY, NO_FACINGS)
            raise
        if self._copied_facings is not None:
            facings[:] = self._copied_facings
        return facings

    def cost_on(self, costs: Costs) -> int | None:
        """What walking it costs a piece of one tile now, in its gait, or None if it cannot."""
        try:
            return c.tac_path_cost(self.raw, costs)
        except c.Error as error:
            allow_no_path(error)
            return None

    def clear_steps(self, blocked: Tiles) -> int:
        """The number of steps before the first that enters `blocked`."""
        return c.tac_path_clear_steps(self.raw, as_set(self._grid, blocked, "blocked"))

    def reverse(self) -> Self:
        c.tac_path_reverse(self.raw)
        return self._changed(None, self._is_safest)

    def cut(self, costs: Costs, budget: int) -> Self:
        """Ends it before the first step that is forbidden or that the budget does not cover."""
        c.tac_path_cut(self.raw, costs, budget)
        return self._changed(self._gait, self._is_safest)

    def cut_to_stop(self, piece: Piece) -> Self:
        """Ends it at the piece's furthest stop along it. It must begin where the piece starts."""
        c.tac_path_cut_to_stop(self.raw, piece)
        return self._changed(piece.gait, self._is_safest)

    def straighten(self, piece: Piece) -> Self:
        """Pulls it toward the taut line, at no cost to the piece, which must be able to walk it."""
        if self._is_safest:
            raise refusal(c.TAC_ERR_UNSUPPORTED, "straightening may pull a safest walk into danger")
        c.tac_path_straighten(self.raw, piece)
        return self._changed(piece.gait)

    def follow(self, at: Tile, cursor: Cursor) -> Tile | None:
        """The next tile for a walker, or None if it has arrived or `cursor.off_path` is set."""
        outcome, to = c.tac_path_follow(self.raw, at, expect(cursor, Cursor, "cursor").raw)
        cursor.off_path = outcome == c.TAC_FOLLOW_OFF_PATH
        return to if outcome == c.TAC_FOLLOW_STEP else None

    def save(self) -> bytes:
        """Its tiles, in a form that every later release reads."""
        return listed(partial(c.tac_path_save, self.raw), None, np.uint8).tobytes()

    def load(self, saved: bytes | bytearray | memoryview) -> Self:
        """Becomes a saved path. Damaged data raises Error."""
        c.tac_path_load(self.raw, saved)
        return self._changed()

    def _parts(self) -> Parts:
        parts = read_parts(self.raw, self._gait, self._is_safest)
        check_rebuilds(self.raw, self._grid, parts)
        return parts if parts.facings is None else parts._replace(facings=Path.facings(self))

    def _put_parts(self, parts: Parts) -> None:
        write_parts(self.raw, self._grid, parts)
        self._changed(parts.gait, parts.is_safest)._copied_facings = parts.facings

    def _contents(self) -> Any:
        return self._parts()

    def _fill(self, contents: Any) -> None:
        self._put_parts(contents)

    def _take(self, other: Self) -> None:
        self._put_parts(other._parts())


def result_path(grid: Grid, out: Path | None) -> Path:
    if out is None:
        return Path._wrap(grid, c.tac_path_create(grid._spare))
    return expect(out, Path, "out")
