"""A path as a copy or a pickle holds it.

C assigns only tiles. Turn ends and a gait come from a piece that walks them, so they are put back
on a level stage that is made for the purpose.
"""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from . import raw as c
from ._arrays import Bytes, Ints
from ._costs import Costs
from ._gait import Gait
from ._grid import Direction, Grid
from ._outputs import listed
from ._set import TileSet

AMPLE = c.TAC_UNREACHABLE - 1


class Parts(NamedTuple):
    tiles: Ints
    turn_ends: list[int]
    gait: Gait | None
    facings: Bytes | None
    is_safest: bool

    @property
    def is_plain(self) -> bool:
        has_more = self.gait is not None or self.facings is not None
        return len(self.turn_ends) < 2 and not (has_more and len(self.tiles))

    @property
    def end_facing(self) -> Direction | None:
        return None if self.facings is None else Direction(self.facings[-1])


def read_parts(path: c.tac_path, gait: Gait | None, is_safest: bool) -> Parts:
    try:
        facings = listed(partial(c.tac_path_facings, path), None, np.uint8)
    except c.Error as error:
        if error.status != c.TAC_ERR_EMPTY:
            raise
        facings = None
    tiles = listed(partial(c.tac_path_list, path), None, np.int32, 2)
    turn_ends = listed(partial(c.tac_path_turn_ends, path), None, np.uint32).tolist()
    return Parts(tiles, turn_ends, gait, facings, is_safest)


def stage(grid: Grid, parts: Parts, jumps_only: bool) -> Costs:
    """Tiles that cost 1, with a link for each jump or a free one for every step."""
    wraps, (width, height) = grid.wraps or "", parts.tiles.max(axis=0) + 1
    width, height = grid.width if "x" in wraps else width, grid.height if "y" in wraps else height
    costs = Costs(Grid(width, height, grid.topology, wraps=grid.wraps))
    for id, (start, to) in enumerate(pairwise(parts.tiles.tolist()), 1):
        if not jumps_only or costs.grid.direction(start, to) is None:
            link = c.tac_link(id=id, cost=int(jumps_only), entries=[start], exits=[to])
            c.tac_costs_set_link(costs, link)
    return costs


def write_parts(path: c.tac_path, grid: Grid, parts: Parts) -> None:
    """All but the facings before the last, which C chooses anew and never reads."""
    c.tac_path_assign_with_jumps(path, parts.tiles)
    if parts.is_plain:
        return
    if parts.end_facing:
        # Along free links a piece never turns, and the next cut keeps the last facing.
        gait, links = Gait(parts.end_facing, turn_cost=1), stage(grid, parts, jumps_only=False)
        c.tac_path_cut_to_stop(path, c.tac_piece(at=parts.tiles[0], costs=links, gait=gait))
    costs, ends = stage(grid, parts, jumps_only=True), parts.turn_ends
    piece = c.tac_piece(at=parts.tiles[0], costs=costs, gait=parts.gait, budget=AMPLE)
    if len(ends) > 1:
        piece.budget = AMPLE if ends[0] else 0
        piece.turns, piece.later_budget = min(len(ends), c.TAC_MAX_TURNS), AMPLE
        piece.halts = TileSet(costs.grid, parts.tiles[ends])
    c.tac_path_cut_to_stop(path, piece)


def check_rebuilds(path: c.tac_path, grid: Grid, parts: Parts) -> None:
    if parts.is_plain:
        return
    trial, costs = c.tac_path_create(grid._spare), stage(grid, parts, jumps_only=True)
    write_parts(trial, grid, parts)
    again = read_parts(trial, parts.gait, parts.is_safest)
    is_alike = (again.turn_ends, again.end_facing) == (parts.turn_ends, parts.end_facing)
    if not is_alike or c.tac_path_cost(trial, costs) != c.tac_path_cost(path, costs):
        raise ValueError(
            f"this path cannot be copied or pickled, as it takes over {c.TAC_MAX_TURNS} turns, "
            "crosses the end of one of its turns, or got its gait from tacgrid.raw: use "
            "Path(grid, path.tiles()), with its turn_ends() or facings()"
        )
