"""The tiles that a weapon covers."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from . import raw as c
from ._base import choose, flag
from ._copies import Constant
from ._grid import Grid, OnGrid
from ._obstacles import Obstacles
from ._set import TileSet, as_set, result_set
from ._tiles import Tile, Tiles, kept_pairs, tile_list

Metric: TypeAlias = Literal["manhattan", "chebyshev"] | None
METRICS: dict[Metric, int] = {
    None: 0,
    "manhattan": c.TAC_SHAPE_MANHATTAN,
    "chebyshev": c.TAC_SHAPE_CHEBYSHEV,
}


class Shape(Constant, OnGrid[c.tac_shape]):
    """Either `ranges` of distance, each (least, most), or `offsets`, which are axial on hexes."""

    __slots__ = ("_given",)

    def __init__(
        self,
        grid: Grid,
        ranges: Iterable[tuple[int, int]] | None = None,
        *,
        offsets: Tiles | None = None,
        metric: Metric = None,
        omit_own_tiles: bool = False,
    ) -> None:
        """Every stop counts as struck, unless `omit_own_tiles` is set."""
        if (ranges is None) == (offsets is None):
            raise TypeError("a shape takes either ranges or offsets")
        flags = choose(METRICS, metric, "metric")
        flags |= flag(omit_own_tiles, c.TAC_SHAPE_OMIT_OWN_TILES, "omit_own_tiles")
        if offsets is None:
            name, pairs = "ranges", tuple(ranges) if isinstance(ranges, Iterator) else ranges
            handle = c.tac_shape_create(grid, pairs, flags)
        else:
            name, pairs = "offsets", tile_list(offsets, None, "offsets")
            handle = c.tac_shape_create_by_offsets(grid, pairs, flags)
        super().__init__(grid, handle)
        self._given = {name: kept_pairs(pairs), "metric": metric, "omit_own_tiles": omit_own_tiles}

    def _arguments(self) -> dict[str, Any]:
        return OnGrid._arguments(self) | self._given

    def area(
        self, stops: Tiles, *, obstacles: Obstacles | None = None, out: TileSet | None = None
    ) -> TileSet:
        """The tiles struck from any of the stops."""
        out, stands = result_set(self._grid, out), as_set(self._grid, stops, "stops")
        if obstacles is None:
            c.tac_shape_area(None, self.raw, stands, None, out.raw)
        else:
            c.tac_shape_area_past(None, self.raw, stands, obstacles, out.raw)
        return out

    def firing_tiles(
        self,
        stops: Tiles,
        target: Tile,
        *,
        obstacles: Obstacles | None = None,
        out: TileSet | None = None,
    ) -> TileSet:
        """Those of the stops from which the target is struck."""
        out, stands = result_set(self._grid, out), as_set(self._grid, stops, "stops")
        if obstacles is None:
            c.tac_shape_firing_tiles(None, self.raw, stands, target, None, out.raw)
        else:
            c.tac_shape_firing_tiles_past(None, self.raw, stands, target, obstacles, out.raw)
        return out
