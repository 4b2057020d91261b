"""Flow fields: the cheapest walk between every tile and some seeds."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Bytes, Integer, Ints, Longs, int_list, integers, whole_map
from ._base import allow_no_path, expect, flag, sides
from ._costs import Costs
from ._grid import Direction, Grid, OnGrid
from ._outputs import exported, influenced, output
from ._path import Path, result_path
from ._set import TileSet, as_set
from ._tiles import Tile, Tiles, tile_list

# UNREACHABLE that has been negated, halved or lessened lies past this, as no game's values do.
MOST_SEED = 10**9


def seed_map(cells: ArrayLike) -> Ints:
    values = integers(cells, np.int64, "seed_cells", masked=c.TAC_UNREACHABLE)
    seeds = values[values < c.TAC_UNREACHABLE]
    for extreme in seeds.min(initial=0), seeds.max(initial=0):
        if not -MOST_SEED <= extreme <= MOST_SEED:
            raise ValueError(
                f"seed_cells must be from {-MOST_SEED} to {MOST_SEED}, not {extreme}: keep "
                "UNREACHABLE out of arithmetic, as np.ma.masked_equal(values, UNREACHABLE) does"
            )
    return whole_map(np.minimum(values, c.TAC_UNREACHABLE).astype(np.int32), np.int32, "seed_cells")


def put_seeds(
    grid: Grid, query: c.tac_field_query, seeds: Tiles, values: int | Iterable[int]
) -> None:
    if isinstance(seeds, TileSet) and not isinstance(values, Iterable):
        query.seed_set, query.seed_set_value = seeds.raw, values
        return
    if isinstance(seeds, Mapping) and not isinstance(values, Iterable):
        raise TypeError("seeds as a dict would lose its values: give its keys(), and `values`")
    if isinstance(seeds, set | frozenset) and isinstance(values, Iterable):
        raise TypeError("seeds with a value each need an order, which a set lacks")
    query.seeds = rows = tile_list(seeds, grid._shape, "seeds")
    if isinstance(values, Iterable):
        query.seed_values = int_list(values, "values")
    elif type(values) is not int or values != 0:
        query.seed_values = (values,) * len(rows)


class Field(OnGrid[c.tac_field]):
    """A result to reuse. It stays valid whatever happens to its inputs."""

    __slots__ = ()
    _array_advice = ": use its array()"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_field_create(grid))

    def compute(
        self,
        costs: Costs,
        seeds: Tiles = (),
        *,
        values: int | Iterable[int] = 0,
        seed_cells: ArrayLike | None = None,
        blocked: Tiles | None = None,
        occupied: bool = False,
        from_sources: bool = False,
        limit: int | None = None,
        straight: bool = False,
        repair: bool = False,
        footprint: tuple[int, int] = (1, 1),
    ) -> Self:
        """Gives each tile the least total of a seed's value and a walk to it, or from it.

        `values` is one for all the seeds or one for each, and `seed_cells` is a whole map of more,
        masked or at least UNREACHABLE where there is none. Tiles past `limit` get no value and cost
        no work. With `straight`, a step keeps its row or column if it can. With `repair`, the same
        query again only mends what has changed. With `occupied`, the `blocked` tiles are pieces: a
        walk may begin or end on one, but not pass through.
        """
        query = c.tac_field_query(costs=expect(costs, Costs, "costs").raw)
        if blocked is not None:
            query.blocked = as_set(self._grid, blocked, "blocked")
        query.flags = flag(occupied, c.TAC_FIELD_OCCUPIED, "occupied, a switch on blocked,")
        query.width, query.height = sides(footprint)
        put_seeds(self._grid, query, seeds, values)
        if seed_cells is not None:
            query.seed_cells = seed_map(seed_cells)
        if limit is not None:
            query.flags, query.limit = query.flags | c.TAC_FIELD_LIMITED, limit
        query.flags |= (
            flag(from_sources, c.TAC_FIELD_FROM_SOURCES, "from_sources")
            | flag(straight, c.TAC_FIELD_STRAIGHT, "straight")
            | flag(repair, c.TAC_FIELD_REPAIR, "repair")
        )
        c.tac_field_compute(None, self.raw, query)
        return self

    def get(self, at: Tile) -> int:
        """The tile's value, or UNREACHABLE."""
        return c.tac_field_get(self.raw, at)

    @overload
    def array(self, *, out: None = None) -> Longs: ...
    @overload
    def array(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def array(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's value, or UNREACHABLE, as int64. `out` may also be int32."""
        return exported(partial(c.tac_field_export, self.raw), out, self._grid.shape, np.int32)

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

    def add_influence(self, weights: Iterable[int], cells: NDArray[Integer]) -> NDArray[Integer]:
        """Adds weights[value] to each tile that has one, and returns the int64 or int32 map."""
        add = partial(c.tac_field_add_influence, self.raw, int_list(weights, "weights"))
        return influenced(add, cells)
