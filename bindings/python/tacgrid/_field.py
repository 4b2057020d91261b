"""Flow fields: the cheapest walk between every tile and some seeds."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import raw as c
from ._arrays import Bytes, Integer, Ints, Longs, int_list, integers, whole_map
from ._base import advise, allow_no_path, expect, flag, sides
from ._costs import Costs
from ._field_ways import Ways, read_ways, write_values
from ._grid import Direction, Grid, OnGrid
from ._outputs import exported, influenced, output
from ._path import Path, result_path
from ._set import TileSet, as_set
from ._tiles import Tile, Tiles, tile_list

# UNREACHABLE that has been negated, halved or lessened lies past this, as no game's values do.
MOST_SEED = 10**9
ASK_FOR_OWNERS = "compute the field with owners=True"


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


def numbered_seeds(seeds: Tiles, seed_cells: ArrayLike | None) -> Tiles:
    if seed_cells is not None or isinstance(seeds, set | frozenset):
        raise TypeError("an owner is an index into the seeds, which a set and seed_cells lack")
    return seeds.tiles() if isinstance(seeds, TileSet) else seeds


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

    # The ways of an unpickled field hold while its C object has had `_ways_since` noted calls.
    __slots__ = ("_ways", "_ways_since")
    _ways: Ways | None
    _array_advice = ": use its array()"

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid, c.tac_field_create(grid))
        self._keep_ways(None)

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
        extra: ArrayLike | None = None,
        owners: bool = False,
    ) -> Self:
        """Gives each tile the least total of a seed's value and a walk to it, or from it.

        `values` is one for all the seeds or one for each, and `seed_cells` is a whole map of more,
        masked or at least UNREACHABLE where there is none. Tiles past `limit` get no value and cost
        no work. With `straight`, a step keeps its row or column if it can. With `repair`, the same
        query again only mends what has changed. With `occupied`, the `blocked` tiles are pieces: a
        walk may begin or end on one, but not pass through.

        A walk also pays the `extra`, a whole map of 0 to 255, of each tile that it enters. With
        `owners`, the field also tells which seed each tile belongs to.
        """
        query = c.tac_field_query(costs=expect(costs, Costs, "costs").raw)
        if blocked is not None:
            query.blocked = as_set(self._grid, blocked, "blocked")
        query.flags = flag(occupied, c.TAC_FIELD_OCCUPIED, "occupied, a switch on blocked,")
        query.width, query.height = sides(footprint)
        if flag(owners, c.TAC_FIELD_OWNERS, "owners"):
            query.flags |= c.TAC_FIELD_OWNERS
            seeds = numbered_seeds(seeds, seed_cells)
        if extra is not None:
            query.extra = whole_map(extra, np.uint8, "extra")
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
        self._ways = None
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
        if self._ways and (kept := self._ways_at(at)):
            ways, (x, y) = kept
            return Direction(ways.directions[y, x])
        return Direction(c.tac_field_direction(self.raw, at))

    def directions(self, *, out: Bytes | None = None) -> Bytes:
        """The Direction of every tile's best step."""
        out = output(out, self._grid.shape, np.uint8)
        c.tac_field_export_directions(self.raw, out)
        if ways := self._kept_ways():
            out[...] = np.where(self.array() < c.TAC_UNREACHABLE, ways.directions, 0)
        return out

    def next(self, at: Tile) -> Tile | None:
        """Where the best step leads: the same tile if the walk ends, None if it has no value."""
        if self._ways and (kept := self._ways_at(at)):
            return kept[0].next(self._grid, kept[1])
        try:
            return c.tac_field_next(self.raw, at)
        except c.Error as error:
            allow_no_path(error)
            return None

    def path(self, start: Tile, *, out: Path | None = None) -> Path | None:
        """The way down to a seed, or None. In a field from sources, reverse it to get the walk."""
        out = result_path(self._grid, out)
        if self._ways and (kept := self._ways_at(start)):
            c.tac_field_path(self.raw, start, out.raw)  # which refuses a path of another grid
            c.tac_path_assign_with_jumps(out.raw, kept[0].walk(self._grid, kept[1]))
            return out._changed()
        try:
            c.tac_field_path(self.raw, start, out.raw)
        except c.Error as error:
            allow_no_path(error)
            return None
        return out._changed()

    def owner(self, at: Tile) -> int | None:
        """The index of the first seed that gives the tile its value, or None if it has none."""
        if (ways := self._kept_ways()) and ways.owners is not None:
            kept = self._ways_at(at)
            return None if kept is None else int(ways.owners[kept[1][::-1]])
        try:
            index = c.tac_field_owner(self.raw, at)
        except c.Error as error:
            advise(error, c.TAC_ERR_NOT_BUILT, ASK_FOR_OWNERS)
            raise
        return None if index == c.TAC_UNREACHABLE else index

    @overload
    def owners(self, *, out: None = None) -> Longs: ...
    @overload
    def owners(self, *, out: NDArray[Integer]) -> NDArray[Integer]: ...
    def owners(self, *, out: NDArray[Any] | None = None) -> NDArray[Any]:
        """Every tile's owner, or UNREACHABLE, as int64. `out` may also be int32."""
        if (ways := self._kept_ways()) and ways.owners is not None:
            cells = self.array(out=out)
            np.copyto(cells, ways.owners, where=cells < c.TAC_UNREACHABLE)
            return cells
        fill = partial(c.tac_field_export_owners, self.raw)
        try:
            return exported(fill, out, self._grid.shape, np.int32)
        except c.Error as error:
            advise(error, c.TAC_ERR_NOT_BUILT, ASK_FOR_OWNERS)
            raise

    def add_influence(self, weights: Iterable[int], cells: NDArray[Integer]) -> NDArray[Integer]:
        """Adds weights[value] to each tile that has one, and returns the int64 or int32 map."""
        add = partial(c.tac_field_add_influence, self.raw, int_list(weights, "weights"))
        return influenced(add, cells)

    def _keep_ways(self, ways: Ways | None) -> None:
        self._ways, self._ways_since = ways, self.raw._noted_calls

    def _kept_ways(self) -> Ways | None:
        return self._ways if self._ways and self._ways_since == self.raw._noted_calls else None

    def _ways_at(self, at: Tile) -> tuple[Ways, Tile] | None:
        """With the tile of the grid that is meant, if that has a value."""
        if (ways := self._kept_ways()) and c.tac_field_get(self.raw, at) != c.TAC_UNREACHABLE:
            return ways, c.tac_grid_tile(self._grid._spare, at)
        return None

    def _take(self, other: Self) -> None:
        c.tac_field_copy(self.raw, other.raw)
        self._keep_ways(other._kept_ways())

    def _contents(self) -> Any:
        values = Field.array(self, out=np.empty(self._grid.shape, np.int32))
        return values, self._kept_ways() or read_ways(self.raw, self._grid)

    def _fill(self, contents: Any) -> None:
        values, ways = contents
        write_values(self.raw, self._grid, values)
        self._keep_ways(ways)
