"""What a numpy user would try first does what was meant. test_bad_input.py has the refusals."""

import numpy as np
import pytest
import tacgrid as tg

X, U = tg.BLOCKED, tg.UNREACHABLE
TILES = [(4, 1), (1, 3)]


@pytest.fixture
def mask(grid):
    cells = np.zeros(grid.shape, bool)
    cells[1, 4] = cells[3, 1] = True
    return cells


def painted(where):
    cells = np.zeros((5, 7), int)
    cells[where] = 9
    return cells


@pytest.mark.parametrize(
    "use",
    [
        lambda tiles: np.where(tiles, 10, 0),
        lambda tiles: np.arange(35).reshape(5, 7)[tiles],
        lambda tiles: np.ones((5, 7), int) * tiles,
        lambda tiles: np.sum(np.ones((5, 7)), where=tiles),
        lambda tiles: np.ma.masked_where(tiles, np.ones((5, 7))).filled(0),
        lambda tiles: np.stack([tiles, tiles]),
        lambda tiles: np.asarray(tiles, float),
        np.count_nonzero,
        np.logical_not,
        np.all,
        painted,
    ],
)
def test_a_set_is_a_mask(grid, mask, use):
    assert np.array_equal(use(tg.TileSet(grid, TILES)), use(mask))


def linked(piece, tiles):
    costs = tg.Costs(piece.costs.grid)
    costs.set_link(1, tiles)
    return costs.step(*TILES)


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, np.ndarray.tolist, np.ma.array])
@pytest.mark.parametrize(
    "code",
    [
        "TileSet(grid, tiles)",
        "TileSet(grid, [(0, 0)]).add_all(tiles)",
        "TileSet(grid, [(4, 1), (0, 0)]) & tiles",
        "~TileSet(grid) - tiles",
        "Field(grid).compute(piece.costs, tiles).array()",
        "Field(grid).compute(piece.costs, tiles, values=[0, 3]).array()",
        "Field(grid).compute(piece.costs, [(0, 0)], blocked=tiles).array()",
        "route(piece.costs, (6, 0), tiles)",
        "route(piece.costs, (3, 1), (5, 1), blocked=tiles)",
        "route_in_turns(piece, tiles)",
        "Path(grid, [(3, 1), (4, 1)]).clear_steps(tiles)",
        "piece.shape.area(tiles)",
        "piece.shape.firing_tiles(tiles, (4, 2))",
        "Reach(grid).compute(piece).strikes(piece, tiles).targets",
        "Threats(grid).add_area(1, tiles).zone",
        "Threats(grid).add_area(1, [(4, 1)]).safe_all(tiles)",
        "Threats(grid).add_area(1, [(4, 1)]).weigh(tiles)",
        "linked(piece, tiles)",
    ],
)
def test_a_mask_goes_wherever_tiles_do(grid, piece, mask, code, form):
    names = vars(tg) | {"grid": grid, "piece": piece, "linked": linked}
    answers = [eval(code, names | {"tiles": tiles}) for tiles in (form(mask), TILES)]
    assert np.array_equal(*answers)


def test_a_mask_of_two_columns_is_no_list():
    assert tg.TileSet(tg.Grid(2, 2), [[False, True], [False, True]]) == {(1, 0), (1, 1)}


def test_two_rows_of_an_array_are_two_tiles(grid):
    for rows in np.array(TILES), np.asfortranarray(TILES, np.int32):
        assert tg.TileSet(grid, tuple(rows)) == set(TILES)


def test_pairs_that_state_their_order_are_tiles(grid, mask):
    rows, columns = np.nonzero(mask)
    for pairs in [
        np.argwhere(mask)[..., ::-1],
        np.argwhere(mask)[:, [1, 0]].copy(),
        np.column_stack([columns, rows]),
        np.transpose([columns, rows]).copy(),
        np.array(TILES)[::-1],
        np.asfortranarray(TILES),
    ]:
        assert tg.TileSet(grid, pairs) == tg.TileSet(grid, list(pairs)) == set(TILES)


def test_objects_are_still_keys(grid, piece):
    field = tg.Field(grid)
    assert {field: 1, piece.costs: 2}[field] == 1 and field not in (None, piece.costs)


def test_a_repair_sees_a_mask_change(grid, piece, mask):
    field = tg.Field(grid).compute(piece.costs, [(0, 1)], blocked=mask, repair=True)
    assert field.get((5, 1)) == 7
    mask[1, 4] = False
    assert field.compute(piece.costs, [(0, 1)], blocked=mask, repair=True).get((5, 1)) == 5


@pytest.mark.parametrize("beneath", [1, -1, 999])
def test_masked_costs_are_walls(grid, mask, beneath):
    cells = np.ma.array(np.where(mask, beneath, 2), mask=mask)
    assert np.array_equal(tg.Costs(grid, cells).array(), np.where(mask, X, 2))
    terrain = tg.Terrain(grid, 2, mask.astype(int))
    by_kind = tg.Costs.by_kind(terrain, np.ma.array([2, beneath], mask=[0, 1]))
    assert np.array_equal(by_kind.array(), np.where(mask, X, 2))
    by_pair = tg.Costs.by_pair(terrain, np.ma.array([[2, beneath], [3, 3]], mask=[[0, 1], [0, 0]]))
    assert (by_pair.step((3, 1), (4, 1)), by_pair.step((4, 1), (3, 1))) == (None, 3)


def test_in_looks_for_a_whole_tile(grid, piece):
    reach = tg.Reach(grid).compute(piece)
    listing, path, strikes = reach.list(), reach.path((2, 1)), reach.strikes(piece, [(2, 1)])
    room = tg.Listing(*(np.empty(rows.shape, np.int32) for rows in listing))
    stops = reach.stops.tiles()
    for tiles in [
        stops,
        stops[1:],
        stops[stops[:, 0] > 0],
        stops + (0, 0),
        np.concatenate([np.zeros((1, 2), int), stops]),
        reach.stops.tiles(out=np.empty((35, 2), np.int32)),
        listing,
        listing.tiles,
        listing.previous,
        reach.list(out=room).tiles,
        strikes,
        strikes.stops,
        path,
        path.tiles(),
    ]:
        for form in tuple, list, np.array:
            assert form((1, 1)) in tiles and form((9, 1)) not in tiles and form((1, 9)) not in tiles


def test_what_is_made_from_tiles_is_as_numpy_has_it(grid):
    tiles = tg.TileSet(grid, TILES).tiles()
    assert 4 in tiles[:, 0] and 3 not in tiles[:, 0]
    assert isinstance(tiles.max(), np.int32) and type(tiles == 1) is np.ndarray
    assert tiles.sum(axis=1).tolist() == [5, 4]


def test_no_rows_are_false(grid, piece):
    reach = tg.Reach(grid)
    assert not reach.list() and reach.compute(piece).list()
    assert not reach.strikes(piece, [(6, 4)]) and reach.strikes(piece, [(2, 1)])


def test_unreachable_stays_the_worst(grid, piece):
    piece.costs.set((2, 1), X)
    field = tg.Field(grid).compute(piece.costs, [(0, 0)])
    for values in field.array(), tg.Reach(grid).compute(piece).array():
        danger = tg.Threats(grid).add(piece).danger_map()
        danger += values
        influence = field.add_influence([1] * 9, values.copy())
        for changed in values + 1, values * 2, values + values, danger, influence:
            assert changed[1, 2] >= U and 0 <= changed.min() < 9
    assert (piece.costs.array() + 1)[1, 2] > X


def test_a_changed_field_seeds_another():
    grid = tg.Grid(4, 1)
    costs, field = tg.Costs(grid, [[1, 1, X, 1]]), tg.Field(grid)
    values = field.compute(costs, [(0, 0)]).array()
    assert field.compute(costs, seed_cells=values + 1).array().tolist() == [[1, 2, U, U]]
    away = np.ma.masked_equal(values, U) * -3
    assert field.compute(costs, seed_cells=away).array().tolist() == [[-2, -3, U, U]]


def test_influence_adds_to_either_dtype(grid, piece):
    reach = tg.Reach(grid).compute(piece)
    wide, narrow = np.ones(grid.shape, np.int64), np.ones(grid.shape, np.int32)
    assert reach.add_influence([5, -2], wide) is wide and wide[1, :4].tolist() == [-1, 6, -1, 1]
    assert np.array_equal(reach.add_influence([5, -2], narrow), wide)
