"""What a cost map was made from. C reads none of it back, and a pickle needs it all."""

from typing import Any, NamedTuple, Self

import numpy as np

from . import raw as c
from ._arrays import Bytes
from ._base import advise
from ._copies import blank
from ._grid import Grid, OnGrid
from ._planes import Heights, Plane, Terrain
from ._sides import listed_sides, side_maps
from ._tiles import kept_pairs

RESTORE_FIRST = "out follows terrain or heights that differ from these costs', so copy those first"
OTHER_MAKING = "out follows terrain or heights, and these costs have other pairs or no climbs"


class Making(NamedTuple):
    """`kinds` and `heights` are what the map follows, or else the cells that it was left with."""

    options: dict[str, int]
    table: Bytes | None = None
    kinds: Terrain | Bytes | None = None
    heights: Heights | Bytes | None = None
    up: bytes = b""
    down: bytes = b""

    @property
    def has_pairs(self) -> bool:
        return self.table is not None and self.table.ndim == 2


class Link(NamedTuple):
    cost: int
    flags: int
    entries: Any
    exits: Any


def is_followed(plane: object) -> bool:
    return isinstance(plane, Plane) and not plane.closed


def cells_of(plane: Plane[Any] | Bytes | None) -> Bytes | None:
    return plane._cells() if isinstance(plane, Plane) else plane


def after_copy(own: Making, given: Making) -> Making:
    """A copy never changes what its destination follows."""
    heights = own.heights if is_followed(own.heights) else cells_of(given.heights)
    if is_followed(own.kinds):
        table, kinds = own.table, own.kinds
    else:
        table, kinds = (given.table, cells_of(given.kinds)) if given.has_pairs else (None, None)
    return Making(given.options, table, kinds, heights, given.up, given.down)


def follower(terrain: Terrain, table: Bytes, options: dict[str, int]) -> c.tac_costs:
    create = c.tac_costs_create_by_pair if table.ndim == 2 else c.tac_costs_create_by_kind
    terrain._is_followed = True
    return create(terrain, table.ravel(), c.tac_costs_options(**options))


def created(grid: Grid, making: Making) -> c.tac_costs:
    """All but its climbs."""
    if making.table is not None and isinstance(making.kinds, Terrain):
        return follower(making.kinds, making.table, making.options)
    made = c.tac_costs_create(grid, c.tac_costs_options(**making.options))
    if making.table is not None:
        terrain = Terrain(grid, len(making.table), making.kinds)
        c.tac_costs_copy(made, follower(terrain, making.table, making.options))
    return made


class NotedCosts(OnGrid[c.tac_costs]):
    """`_noted` counts the calls that the notes cover, as the C object counts those made on it."""

    __slots__ = ("_links", "_making", "_noted")
    _links: dict[int, Link]
    _making: Making
    _noted: int

    def _make(self, grid: Grid, making: Making) -> None:
        OnGrid.__init__(self, grid, created(grid, making))
        self._making, self._links, self._noted = making, {}, self.raw._noted_calls
        if isinstance(making.heights, Heights):
            self._follow(making.heights, making.up, making.down)
        elif making.heights is not None:
            with Heights(grid, making.heights) as heights:
                self._follow(heights, making.up, making.down)

    def _follow(self, heights: Heights, up: bytes, down: bytes) -> None:
        c.tac_costs_follow_heights(self.raw, heights, up, down)
        heights._is_followed = True
        self._making = self._making._replace(heights=heights, up=up, down=down)
        self._noted += 1

    def _put_link(self, id: int, link: Link) -> None:
        c.tac_costs_set_link(self.raw, c.tac_link(id=id, **link._asdict()))
        exits = None if link.exits is None else kept_pairs(link.exits)
        self._links[int(id)] = Link(int(link.cost), link.flags, kept_pairs(link.entries), exits)
        self._noted += 1

    def _remove_link(self, id: int) -> None:
        c.tac_costs_remove_link(self.raw, id)
        self._links.pop(int(id), None)
        self._noted += 1

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | after_copy(self._making, self._making)._asdict()

    def _start(self, arguments: dict[str, Any]) -> None:
        self._make(arguments["grid"], Making(*(arguments[name] for name in Making._fields)))

    def _blank(self) -> Self:
        """It follows nothing, and so holds a snapshot."""
        made: Self = blank(type(self), super()._arguments() | Making({})._asdict())
        return made

    def _take(self, other: Self) -> None:
        making, links = after_copy(self._making, other._making), other._links.copy()
        try:
            c.tac_costs_copy(self.raw, other.raw)
        except c.Error as error:
            advise(error, c.TAC_ERR_STALE, RESTORE_FIRST)
            advise(error, c.TAC_ERR_UNSUPPORTED, OTHER_MAKING)
            raise
        missed = other.raw._noted_calls - other._noted
        self._making, self._links, self._noted = making, links, self.raw._noted_calls - missed

    def _contents(self) -> Any:
        if self._noted != self.raw._noted_calls:
            raise ValueError(
                "these costs cannot be pickled, since tacgrid.raw gave them links, climbs or a "
                "copy, which cannot be read back: use the methods of Costs for those"
            )
        cells = None
        if not is_followed(self._making.kinds) and not self._making.has_pairs:
            cells = np.empty(self._grid.shape, np.uint8)
            c.tac_costs_export(self.raw, cells)
        return cells, listed_sides(self.raw, self._grid), self._links

    def _fill(self, contents: Any) -> None:
        cells, edges, links = contents
        if cells is not None:
            c.tac_costs_import(self.raw, cells)
        for direction, rules in side_maps(edges, self._grid):
            c.tac_costs_import_edges(self.raw, direction, rules)
        for id, link in links.items():
            self._put_link(id, link)
