"""Terrain and heights: a byte for every tile, which cost maps follow."""

from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Bytes, Integer, Longs, whole_map
from ._base import Handle, byte
from ._grid import Grid, OnGrid
from ._outputs import exported, output
from ._tiles import Tile


class Plane(OnGrid[Handle]):
    __slots__ = ("_is_followed", "_last_cells")
    _array_advice = ": use its array()"
    _last_cells: Bytes

    def __init__(self, grid: Grid, handle: Handle, cells: ArrayLike | None) -> None:
        super().__init__(grid, handle)
        self._is_followed = False
        if cells is not None:
            self._fill(cells)

    def close(self) -> None:
        """Costs that followed it keep their last costs."""
        if self._is_followed and not self.closed:
            self._last_cells = self._contents()
        super().close()

    def _cells(self) -> Bytes:
        """What the costs that follow it were last given, even if it has been closed."""
        is_kept = self.closed and hasattr(self, "_last_cells")
        return self._last_cells if is_kept else self._contents()


class Terrain(Plane[c.tac_terrain]):
    """A kind for every tile, from 0 to kind_count - 1. There may be up to 255 kinds."""

    __slots__ = ("_kind_count",)

    def __init__(self, grid: Grid, kind_count: int, cells: ArrayLike | None = None) -> None:
        super().__init__(grid, c.tac_terrain_create(grid, kind_count), cells)
        self._kind_count = int(kind_count)

    def get(self, at: Tile) -> int:
        return c.tac_terrain_get(self.raw, at)

    def set(self, at: Tile, kind: int) -> None:
        """Also changes every Costs that follows the terrain, as `load` does."""
        c.tac_terrain_set(self.raw, at, kind)

    def load(self, cells: ArrayLike) -> Self:
        self._fill(cells)
        return self

    def array(self, *, out: Bytes | None = None) -> Bytes:
        out = output(out, self._grid.shape, np.uint8)
        c.tac_terrain_export(self.raw, out)
        return out

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | {"kind_count": self._kind_count}

    def _contents(self) -> Bytes:
        return Terrain.array(self)

    def _fill(self, contents: ArrayLike) -> None:
        c.tac_terrain_import(self.raw, whole_map(contents, np.uint8))

    def _take(self, other: Self) -> None:
        c.tac_terrain_copy(self.raw, other.raw)


class Heights(Plane[c.tac_heights]):
    """A height of 0 to 255 for every tile, for Costs.follow_heights, a Weapon and Obstacles."""

    __slots__ = ()

    def __init__(self, grid: Grid, cells: ArrayLike | None = None) -> None:
        """Without `cells` the ground is level, at 0."""
        super().__init__(grid, c.tac_heights_create(grid), cells)

    def get(self, at: Tile) -> int:
        return c.tac_heights_get(self.raw, at)

    def set(self, at: Tile, height: int) -> None:
        """Also changes every Costs that follows the heights, as `load` does."""
        c.tac_heights_set(self.raw, at, byte(height, c.TAC_MAX_HEIGHT, "height"))

    def load(self, cells: ArrayLike) -> Self:
        self._fill(cells)
        return self

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's height as int64, so that a drop can be negative. `out` may also be uint8."""
        return exported(partial(c.tac_heights_export, self.raw), out, self._grid.shape, np.uint8)

    def _contents(self) -> Bytes:
        return Heights.array(self, out=np.empty(self._grid.shape, np.uint8))

    def _fill(self, contents: ArrayLike) -> None:
        c.tac_heights_import(self.raw, whole_map(contents, np.uint8))

    def _take(self, other: Self) -> None:
        c.tac_heights_copy(self.raw, other.raw)
