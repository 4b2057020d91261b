"""Flow fields: the cheapest walk between every tile and some seeds."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import raw as c
from ._arrays import Bytes, Ints, Tile, Tiles, int_list, output, tile_list, whole_map
from ._base import allow_no_path, expect, sides
from ._costs import Costs
from ._grid import Direction, Grid, OnGrid
from ._path import Path, result_path
from ._set import TileSet


def put_seeds(
    query: c.tac_field_query, seeds: Tiles | TileSet, values: int | Iterable[int]
) -> None:
    if isinstance(seeds, TileSet) and not isinstance(values, Iterable):
        query.seed_set, query.seed_set_value = seeds.raw, values
        return
    query.seeds = rows = tile_list(seeds, "seeds")
    if isinstance(values, Iterable):
        query.seed_values = int_list(values, "values")
    elif not isinstance(values, int) or values != 0:
        query.seed_values = (values,) * len(rows)


class Field(OnGrid[c.tac_field]):
    """A result to reuse. It stays valid whatever happens to its inputs."""

    __slots__ = ()

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_field_create(grid))

    def compute(
        self,
        costs: Costs,
        seeds: Tiles | TileSet = (),
        *,
        values: int | Iterable[int] = 0,
        seed_cells: ArrayLike | None = None,
        blocked: TileSet | None = None,
        from_sources: bool = False,
        limit: int | None = None,
        straight: bool = False,
        repair: bool = False,
        footprint: tuple[int, int] = (1, 1),
    ) -> Self:
        """Gives each tile the least total of a seed's value and a walk to it, or from it.

        `values` is one for all the seeds or one for each, and `seed_cells` is a whole map of more,
        with UNREACHABLE where there is none. Tiles past `limit` get no value and cost no work. With
        `straight`, a step keeps its row or column if it can. With `repair`, the same query again
        only mends what has changed.
        """
        query = c.tac_field_query(costs=expect(costs, Costs, "costs").raw, blocked=blocked)
        query.width, query.height = sides(footprint)
        put_seeds(query, seeds, values)
        if seed_cells is not None:
            query.seed_cells = whole_map(seed_cells, np.int32, "seed_cells")
        if limit is not None:
            query.flags, query.limit = c.TAC_FIELD_LIMITED, limit
        query.flags |= (
            (c.TAC_FIELD_FROM_SOURCES if from_sources else 0)
            | (c.TAC_FIELD_STRAIGHT if straight else 0)
            | (c.TAC_FIELD_REPAIR if repair else 0)
        )
        c.tac_field_compute(None, self.raw, query)
        return self

    def get(self, at: Tile) -> int:
        """The tile's value, or UNREACHABLE."""
        return c.tac_field_get(self.raw, at)

    def array(self, *, out: Ints | None = None) -> Ints:
        """Every tile's value, or UNREACHABLE."""
        out = output(out, self._grid.shape, np.int32)
        c.tac_field_export(self.raw, out)
        return out

    def direction(self, at: Tile) -> Direction:
        """Of the tile's best step: NONE where the walk ends or there is no value."""
        return Direction(c.tac_field_direction(self.raw, at))

    def directions(self, *, out: Bytes | None = None) -> Bytes:
        """The Direction of every tile's best step."""
        out = output(out, self._grid.shape, np.uint8)
        c.tac_field_export_directions(self.raw, out)
        return out

    def next(self, at: Tile) -> Tile | None:
        """Where the best step leads: the same tile if the walk ends, None if it has no value."""
        try:
            return c.tac_field_next(self.raw, at)
        except c.Error as error:
            allow_no_path(error)
            return None

    def path(self, start: Tile, *, out: Path | None = None) -> Path | None:
        """The way down to a seed, or None. In a field from sources, reverse it to get the walk."""
        out = result_path(self._grid, out)
        try:
            c.tac_field_path(self.raw, start, out.raw)
        except c.Error as error:
            allow_no_path(error)
            return None
        return out._changed()

    def add_influence(self, weights: Iterable[int], cells: Ints) -> Ints:
        """Adds weights[value] to each tile of an int32 map that has one, and returns the map."""
        c.tac_field_add_influence(self.raw, int_list(weights, "weights"), cells)
        return cells
