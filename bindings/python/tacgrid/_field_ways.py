"""The ways and owners of a field that was pickled. C can be given back only its values."""

from typing import NamedTuple

import numpy as np

from . import raw as c
from ._arrays import Bytes, Ints
from ._grid import TOPOLOGIES, Grid
from ._tiles import Tile


class Ways(NamedTuple):
    directions: Bytes
    jumps: dict[Tile, Tile]
    owners: Ints | None

    def next(self, grid: Grid, at: Tile) -> Tile:
        """From a tile of the grid that has a value."""
        direction = int(self.directions[at[1], at[0]])
        if direction in (c.TAC_NO_DIRECTION, c.TAC_BY_LINK):
            return self.jumps.get(at, at)
        return grid._wrapped(c.tac_step(TOPOLOGIES[grid.topology], at, direction))

    def walk(self, grid: Grid, start: Tile) -> list[Tile]:
        tiles = [start]
        while (after := self.next(grid, tiles[-1])) != tiles[-1]:
            tiles.append(after)
        return tiles


def read_ways(field: c.tac_field, grid: Grid) -> Ways:
    directions, owners = np.empty(grid.shape, np.uint8), np.empty(grid.shape, np.int32)
    c.tac_field_export_directions(field, directions)
    entries = np.argwhere(directions == c.TAC_BY_LINK).tolist()
    jumps = {(x, y): c.tac_field_next(field, (x, y)) for y, x in entries}
    try:
        c.tac_field_export_owners(field, owners)
    except c.Error as error:
        if error.status != c.TAC_ERR_NOT_BUILT:
            raise
        return Ways(directions, jumps, None)
    return Ways(directions, jumps, owners)


def write_values(field: c.tac_field, grid: Grid, values: Ints) -> None:
    """On a map of walls, each seed keeps its own value and no other tile gets one."""
    walls = c.tac_costs_create(grid._spare, None)
    c.tac_costs_import(walls, np.full(grid.shape, c.TAC_BLOCKED, np.uint8))
    c.tac_field_compute(None, field, c.tac_field_query(costs=walls, seed_cells=values))
