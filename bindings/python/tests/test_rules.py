"""What the seeded cases leave out of wrapping, gaits, lines, owners, regions and ranking."""

import numpy as np
import tacgrid as tg
from tacgrid import Direction


def test_any_coordinate_names_a_tile_where_the_grid_wraps():
    grid, far = tg.Grid(6, 4, wraps="x"), 6 * 10**8
    assert grid != tg.Grid(6, 4) and eval(repr(grid), vars(tg)) == grid
    assert [grid.tile(at) for at in [(-1, 0), (far, 3), (0, 4)]] == [(5, 0), (0, 3), None]
    assert (grid.distance((far, 0), (5, 1)), grid.nearest_copy((0, 0), (5, 1))) == (2, (-1, 1))
    assert grid.neighbours((far, 0)) == [(1, 0), (0, 1), (5, 0)]
    assert [grid.step((6, 0), way) for way in (Direction.WEST, Direction.NORTH)] == [
        (5, 0),
        (0, -1),
    ]
    assert grid.direction((5, 1), (far, 1)) is Direction.EAST
    costs = tg.Costs(grid)
    costs.set_edge((0, 0), (5, 0), add=1)
    assert costs.get_edge((6, 0), (-1, 0)) == {"add": 1}
    way = tg.route(costs, (0, 0), [(-1, 0)])
    assert (list(way), way.cost) == ([(0, 0), (5, 0)], 2) and (-1, 0) in way


def test_listed_tiles_hold_their_copies_too(twin_of):
    grid = tg.Grid(6, 4, wraps="x")
    piece = tg.Piece((0, 0), 1, tg.Costs(grid), shape=tg.Shape(grid, [(1, 1)]))
    reach = tg.Reach(grid).compute(piece)
    stops = reach.stops.tiles()
    for tiles in stops, stops[1:], reach.list(), reach.strikes(piece, [(4, 0)]):
        for same in tiles, twin_of(tiles):
            assert [at in same for at in [(-1, 0), (11, 0), (5, 4), (-2, 0)]] == [1, 1, 0, 0]
    assert reach.stops == {(6, 0), (1, 0), (-1, 0), (0, 1)}
    assert tg.TileSet(grid, stops + (1, 0)) == {(1, 0), (2, 0), (0, 0), (1, 1)}


def test_hexes_have_six_neighbours_across_every_seam():
    for topology in "hex_odd_q", "hex_even_q", "hex_odd_r", "hex_even_r":
        grid = tg.Grid(4, 4, topology, wraps="xy")
        for at in np.ndindex(4, 4):
            around = grid.neighbours(at)
            assert tg.TileSet(grid, [at]).zone_of_control() == set(around)
            assert [grid.step(at, grid.direction(at, to)) for to in around] == around


def test_turning_one_piece_turns_no_other(grid, piece):
    piece.gait = tg.Gait(Direction.EAST, turn_cost=2)
    twin, reach = piece.copy(), tg.Reach(grid)
    piece.facing = Direction.SOUTH
    assert (twin.facing, piece.gait.turn_cost) == (Direction.EAST, 2)
    assert [list(reach.compute(one).stops)[-1] for one in (twin, piece)] == [(3, 1), (1, 3)]


def test_a_limit_of_zero_differs_from_none(grid):
    heights = tg.Heights(grid)
    heights.set((1, 0), 1)
    spear = tg.Weapon(tg.Shape(grid, [(1, 1)]), heights=heights, above=0, below=3)
    assert (spear.above, (1, 0) in spear.area([(0, 0)])) == (0, False)
    spear.above = None
    assert (spear.above, spear.below, (1, 0) in spear.area([(0, 0)])) == (None, 3, True)
    assert (heights.array()[0, :2] - heights.get((1, 0))).tolist() == [-1, 0]


def test_a_trace_lists_its_line_across_a_seam():
    grid = tg.Grid(8, 1, wraps="x")
    obstacles = tg.Obstacles(tg.TileSet(grid, [(7, 0)]))
    line = obstacles.trace((1, 0), (6, 0))
    assert not line and line.cause == "opaque" and obstacles.trace((1, 0), (7, 0))
    assert line.tiles()[:, 0].tolist() == [1, 0, 7, 6]


def test_owners_count_a_mask_in_order(grid, piece):
    towns = tg.TileSet(grid, [(0, 4), (6, 0)])
    for seeds in towns, towns.array():
        field = tg.Field(grid).compute(piece.costs, seeds, values=1, owners=True, limit=2)
        assert [field.owner(at) for at in [(6, 1), (0, 3), (3, 2)]] == [0, 1, None]


def test_regions(grid, piece):
    river = [(2, y) for y in range(5)]
    regions = tg.Regions(grid).update(piece.costs, blocked=river)
    assert (len(regions), regions.size(1), regions.get((2, 0))) == (2, 10, 0)
    assert regions.tiles(2) == tg.TileSet(grid, regions.array() == 2)
    assert regions.joined((0, 0), (1, 4)) and not regions.joined((2, 0), (2, 1))
    piece.blocked = tg.TileSet(grid, river)
    assert tg.route_in_turns(piece, (6, 0), regions=regions, work_limit=1) is None
    assert regions.update(piece.costs, blocked=river, footprint=(2, 2)).size(1) == 4


def test_a_ranking_leaves_the_path_to_its_choice(grid, piece):
    reach = tg.Reach(grid)
    (best,) = reach.rank(piece, [(6, 4), (4, 1)], 50, cost_weight=-1)
    assert best == tg.Choice(score=48, stop=(3, 1), cost=2, target=1, weapon=None)
    assert list(reach.path(best.stop)) == [(1, 1), (2, 1), (3, 1)]
    assert len(reach.rank(piece, [], [], most=99)) == len(reach.stops)
    nowhere = tg.Field(grid)
    scores = [reach.rank(piece, fields=[(nowhere, -1, *more)])[0].score for more in ([], [0])]
    assert scores == [-tg.UNREACHABLE, 0]
