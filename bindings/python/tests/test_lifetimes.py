"""Closing in any order, views, and what Python lets one do to any object."""

import copy
import gc
import itertools
import pickle
import sys
import weakref

import pytest
import tacgrid as tg
from tacgrid import raw

CLASSES = [tg.Grid, tg.TileSet, tg.Terrain, tg.Costs, tg.Walls, tg.Shape, tg.Reach, tg.Threats]
CLASSES += [tg.Field, tg.Path, tg.Route, tg.Sight, tg.Piece, tg.Weapon, tg.Obstacles, tg.Cursor]
CLASSES += [tg.Heights, tg.Cover, tg.Regions, tg.Atlas]


def test_closed_objects_raise(grid):
    with tg.TileSet(grid) as tiles:
        assert not tiles.closed
    tiles.close()
    assert tiles.closed
    with pytest.raises(ValueError, match="set has been closed"):
        len(tiles)


@pytest.mark.parametrize("name", ["costs", "shape", "blocked", "walls"])
def test_a_piece_that_names_a_closed_object(grid, piece, name):
    obstacles = tg.Obstacles(walls=tg.Walls(grid))
    piece.blocked, piece.weapons = tg.TileSet(grid), [tg.Weapon(piece.shape, obstacles=obstacles)]
    getattr(obstacles if name == "walls" else piece, name).close()
    with pytest.raises(ValueError, match=f"{name} has been closed"):
        tg.Threats(grid).add([piece])


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_any_order_of_closing(order):
    grid = tg.Grid(4, 4)
    terrain = tg.Terrain(grid, 1)
    costs, sibling = tg.Costs.by_kind(terrain, [2]), tg.Costs.by_kind(terrain, [3])
    for index in order:
        [grid, terrain, costs, sibling][index].close()
        if not terrain.closed:
            terrain.set((1, 1), 0)
        if not costs.closed:
            assert tg.route(costs, (0, 0), (3, 0)).cost == 6


@pytest.mark.parametrize("order", list(itertools.permutations(range(4))))
def test_any_order_of_closing_with_heights(order, twin_of):
    grid = tg.Grid(4, 1)
    terrain, heights = tg.Terrain(grid, 2, [[0, 1, 0, 0]]), tg.Heights(grid, [[0, 0, 1, 1]])
    costs = tg.Costs.by_pair(terrain, [[1, 2], [3, 1]]).follow_heights(heights, up=[5], down=[])
    sibling = tg.Costs(grid).follow_heights(heights, up=[], down=[])
    for index in order:
        [terrain, heights, costs, sibling][index].close()
        if not heights.closed:
            heights.set((3, 0), 1)
        for same in () if costs.closed else (costs, twin_of(costs), costs.copy()):
            assert tg.route(same, (0, 0), (3, 0)).cost == 2 + 3 + 5 + 1


def test_costs_keep_alive_only_the_heights_that_they_follow(grid):
    costs, heights = tg.Costs(grid), tg.Heights(grid)
    before, alive = sys.getrefcount(heights.raw), weakref.ref(heights)
    for _ in range(2):
        costs.follow_heights(heights, up=[4], down=[])
    handle = heights.raw
    del heights
    alive().set((1, 0), 1)
    assert costs.step((0, 0), (1, 0)) == 5
    costs.follow_heights(tg.Heights(grid), up=[], down=[])
    assert alive() is None and sys.getrefcount(handle) == before


def test_a_view_keeps_its_owner_alive_until_that_is_closed(grid, piece):
    stops = tg.Reach(grid).compute(piece).stops
    gc.collect()
    assert len(stops) == 11
    threats = tg.Threats(grid).add(piece)
    threats.zone.close()
    piece.blocked = zone = threats.zone
    assert not zone.closed
    threats.close()
    for use in lambda: len(zone), lambda: tg.Reach(grid).compute(piece):
        with pytest.raises(ValueError, match="view of an object that has been closed"):
            use()


def test_a_result_may_take_its_own_view(grid, piece):
    reach = tg.Reach(grid).compute(piece)
    piece.starts = reach.stops.copy()
    expected = tg.Reach(grid).compute(piece).stops
    piece.starts = reach.stops
    assert reach.compute(piece).stops == expected


def test_an_argument_cannot_close_the_object_under_its_call(grid):
    tiles = tg.TileSet(grid)

    class Closer:
        def __index__(self):
            tiles.close()
            return 0

    with pytest.raises(RuntimeError, match="in use"):
        tiles.add((Closer(), 0))
    assert len(tiles) == 0


@pytest.mark.parametrize("kind", CLASSES)
def test_an_object_that_was_never_initialised(grid, kind):
    blank = kind.__new__(kind)
    for use in copy.copy, pickle.dumps, getattr(kind, "close", copy.deepcopy):
        with pytest.raises(AttributeError):
            use(blank)
    with pytest.raises(TypeError, match="must be of type"):
        tg.Reach(grid).compute(blank)


def test_initialising_twice(grid, piece):
    reach = tg.Reach(grid).compute(piece)
    stops = reach.stops
    reach.__init__(tg.Grid(2, 2))
    assert (len(stops), reach.array().shape) == (11, (2, 2))
    grid.__init__(90, 90)
    with pytest.raises(ValueError, match="shape"):
        piece.costs.array()


def test_subclasses(grid, piece):
    class Knight(tg.Piece):
        pass

    class Mud(tg.Costs):
        pass

    knight = Knight((0, 0), 1, Mud.by_kind(tg.Terrain(grid, 1), [1]))
    knight.health = 9
    assert len(tg.Reach(grid).compute(copy.copy(knight)).stops) == 3
    assert (copy.copy(knight).health, type(knight.costs)) == (9, Mud)
    knight.costs.rider, alive = knight, weakref.ref(knight)
    del knight
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_raw_objects_are_not_pickled(grid, piece, protocol):
    for thing in grid.raw, piece.raw:
        with pytest.raises(TypeError, match="pickle"):
            pickle.dumps(thing, protocol)
    with pytest.raises(TypeError):
        copy.copy(piece.costs.raw)


def test_raw_objects_cannot_be_forged():
    for kind in raw.Handle, raw.tac_set:
        for forge in kind, lambda kind=kind: object.__new__(kind):
            with pytest.raises(TypeError):
                forge()
    for kind in raw.Handle, raw.tac_set, raw.tac_piece:
        with pytest.raises(TypeError):
            type("Forged", (kind,), {})


def test_calls_keep_no_references(grid, piece):
    threats, cells = tg.Threats(grid).add(piece), piece.costs.array()
    watched = [threats.raw, piece.raw, piece.costs.raw, cells]
    before = [sys.getrefcount(thing) for thing in watched]
    for _ in range(3):
        piece.costs.load(cells)
        threats.replace(piece).zone.tiles()
        with pytest.raises(TypeError):
            threats.add([piece] * 99 + [None])
    gc.collect()
    assert [sys.getrefcount(thing) for thing in watched] == before
