"""Edges, walls and cover as a pickle holds them: for each direction, the tiles that have any."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import raw as c
from ._grid import Grid

Values: TypeAlias = NDArray[np.uint16]
Sides: TypeAlias = dict[int, tuple[NDArray[np.int32], Values]]


def listed_sides(source: c.tac_costs | c.tac_walls | c.tac_cover, grid: Grid) -> Sides:
    sides, values = {}, np.empty(grid.width * grid.height, np.uint16)
    for side in grid._directions():
        is_corner = grid.topology == "square8" and side % 2 == 0
        if isinstance(source, c.tac_costs) or not is_corner:
            c._list_sides(source, side, grid.width, values)
            if len(places := np.flatnonzero(values)):
                sides[side] = places.astype(np.int32), values[places]
    return sides


def side_maps(sides: Sides, grid: Grid) -> Iterator[tuple[int, Values]]:
    for side, (places, values) in sides.items():
        cells = np.zeros(grid.shape, np.uint16)
        cells.flat[places] = values
        yield side, cells
