"""What one side can strike, and how dangerous each tile is."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from . import raw as c
from ._arrays import Bytes, Integer, Ints, Longs, Mask, gathered, int_list, integers
from ._base import advise, check_length
from ._grid import Grid, OnGrid
from ._outputs import exported, listed, output
from ._piece import Piece, explain
from ._set import TileSet, as_set, result_set
from ._tiles import Tile, Tiles, tile_list

Weights: TypeAlias = Mapping[int, int] | Iterable[int] | None
OWN_IDS = "ids default to 0, so give each piece its own"


class Threats(OnGrid[c.tac_threats]):
    """An area for each id, in the order added. An area does not follow its piece."""

    __slots__ = ()
    _array_advice = ": use its zone as a mask, or its danger_map()"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_threats_create(grid))

    def __len__(self) -> int:
        return c.tac_threats_count(self.raw)

    def add(self, pieces: Piece | Iterable[Piece]) -> Self:
        """Adds all that each piece can strike, under its id. If an id is taken, none is added."""
        try:
            if isinstance(pieces, Piece):
                c.tac_threats_add(None, self.raw, pieces.raw)
            else:
                c.tac_threats_add_all(None, self.raw, gathered(pieces, "pieces"))
        except c.Error as error:
            advise(error, c.TAC_ERR_DUPLICATE_ID, OWN_IDS)
            explain(error, pieces)
            raise
        return self

    def add_area(self, id: int, area: Tiles) -> Self:
        """Adds a copy of the game's own area."""
        c.tac_threats_add_area(None, self.raw, id, as_set(self._grid, area, "area"))
        return self

    def replace(self, piece: Piece) -> Self:
        """Recomputes the threat with the piece's id, which keeps its place."""
        c.tac_threats_replace(None, self.raw, piece)
        return self

    def replace_area(self, id: int, area: Tiles) -> Self:
        c.tac_threats_replace_area(None, self.raw, id, as_set(self._grid, area, "area"))
        return self

    def update(self, pieces: Iterable[Piece], changed: Tiles) -> int:
        """Brings the pieces' threats up to date, and returns how many it replaced.

        It sees edits of the pieces, their costs and heights. `changed` is where their sets, walls
        or cover changed.
        """
        side, tiles = gathered(pieces, "pieces"), tile_list(changed, self._grid.shape, "changed")
        return c.tac_threats_update(None, self.raw, side, tiles)

    def remove(self, id: int) -> Self:
        c.tac_threats_remove(None, self.raw, id)
        return self

    def clear(self) -> Self:
        c.tac_threats_clear(self.raw)
        return self

    def ids(self, *, out: NDArray[np.uint32] | None = None) -> NDArray[np.uint32]:
        return listed(partial(c.tac_threats_list, self.raw), out, np.uint32)

    @property
    def zone(self) -> TileSet:
        """The union of the areas: a read-only view, which follows later edits."""
        return TileSet._view_of(self, "zone", c.tac_threats_zone(self.raw))

    def area(self, id: int, *, out: TileSet | None = None) -> TileSet:
        out = result_set(self._grid, out)
        c.tac_threats_area(None, self.raw, id, out.raw)
        return out

    def safe(self, at: Tile) -> bool:
        """Whether no threat reaches the tile."""
        return c.tac_threats_safe(self.raw, at) == 1

    def safe_all(self, tiles: Tiles, *, out: Mask | None = None) -> Mask:
        rows = tile_list(tiles, self._grid.shape)
        out = output(out, (len(rows),), np.bool_)[: len(rows)]
        c.tac_threats_safe_all(self.raw, rows, out.view(np.uint8))
        return out

    def reaches(self, at: Tile, *, out: NDArray[np.uint32] | None = None) -> NDArray[np.uint32]:
        """The ids of the threats that reach the tile, in order."""
        return listed(partial(c.tac_threats_reaches, self.raw, at), out, np.uint32)

    def _in_order(self, weights: Weights) -> Ints | tuple[int, ...] | None:
        if weights is None:
            return None
        if isinstance(weights, Mapping):
            try:
                return tuple(weights[id] for id in self.ids().tolist())
            except KeyError as error:
                raise ValueError(f"weights has none for the id {error}") from None
        table = int_list(weights, "weights")
        row = table if isinstance(table, np.ndarray) and table.ndim else gathered(table, "weights")
        check_length(len(row), len(self), "weights", "threat")
        return row

    def weigh(
        self, tiles: Tiles, weights: Weights = None, *, out: NDArray[np.int64] | None = None
    ) -> NDArray[np.int64]:
        """For each tile, the number of threats that reach it, or the sum of their weights.

        Give one int32 weight for each threat: in order, or as {id: weight}, which may have more.
        """
        rows = tile_list(tiles, self._grid.shape)
        out = output(out, (len(rows),), np.int64)[: len(rows)]
        c.tac_threats_weigh_all(self.raw, rows, self._in_order(weights), out)
        return out

    @overload
    def danger_map(self, weights: Weights = None, *, out: None = None) -> Longs: ...
    @overload
    def danger_map(self, weights: Weights = None, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def danger_map(
        self, weights: Weights = None, *, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """As `weigh`, for the whole map. `out` may also be int32. A sum past that raises Error."""
        fill = partial(c.tac_threats_danger_map32, self.raw, self._in_order(weights))
        return exported(fill, out, self._grid.shape, np.int32)

    def danger_map8(self, weights: Weights = None, *, out: Bytes | None = None) -> Bytes:
        """The same in bytes, to be `extra` or `penalties`. A weight or a sum is at most 255."""
        table = self._in_order(weights)
        row = None if table is None else integers(table, np.uint8, "weights")
        out = output(out, self._grid.shape, np.uint8)
        c.tac_threats_danger_map8(self.raw, row, out)
        return out

    def _take(self, other: Self) -> None:
        c.tac_threats_copy(self.raw, other.raw)

    def _can_be_pickled(self) -> bool:
        return True

    def _contents(self) -> dict[int, Ints]:
        area = result_set(self._grid)
        return {id: self.area(id, out=area).tiles() for id in self.ids().tolist()}

    def _fill(self, contents: dict[int, Ints]) -> None:
        area = result_set(self._grid)
        for id, tiles in contents.items():
            c.tac_threats_add_area(None, self.raw, id, area.clear().add_all(tiles))
