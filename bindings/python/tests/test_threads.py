"""Long calls let go of the GIL, and what other threads then do is safe. Nothing here is timed."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
import tacgrid as tg

SIDE = 700


@pytest.fixture(autouse=True)
def no_forced_switches():
    """Another thread then runs only when this one lets go of the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def meanwhile(call, action, tries=5000):
    """Runs `action` while another thread is inside `call`. False if that always kept the GIL."""
    state = SimpleNamespace(inside=False, seen=False)

    def repeat():
        state.inside = True
        for _ in range(tries):
            if not state.seen:
                call()
        state.inside = False

    thread = threading.Thread(target=repeat)
    thread.start()
    state.seen = state.inside
    try:
        if state.seen:
            action()
    finally:
        thread.join()
    return state.seen


@pytest.fixture
def world():
    grid = tg.Grid(SIDE, SIDE)
    kinds = np.random.default_rng(0).integers(0, 3, grid.shape, np.uint8)
    terrain = tg.Terrain(grid, 3, kinds)
    costs, enemies = tg.Costs.by_kind(terrain, [1, 2, 3]), tg.Threats(grid)
    heights = tg.Heights(grid)
    sword = tg.Shape(grid, [(1, 1)])
    return SimpleNamespace(
        **vars(tg),
        grid=grid,
        kinds=kinds,
        terrain=terrain,
        heights=heights,
        costs=costs,
        enemies=enemies,
        sword=sword,
        side=[
            tg.Piece((i, i), 9, costs, id=i, shape=sword, halts=enemies.zone) for i in range(SIDE)
        ],
        threats=tg.Threats(grid),
        field=tg.Field(grid),
        reach=tg.Reach(grid),
        values=np.zeros(grid.shape, np.int32),
    )


def runner(world, code):
    compiled = compile(code, code, "exec")
    return lambda: exec(compiled, vars(world))


FIELD = "field.compute(costs, [(0, 0)], blocked=enemies.zone)"
SIDE_ADDED = "threats.clear().add(side)"
IMPORT = "terrain.load(kinds)"
RAISE = "heights.load(kinds)"
FAR_REACH = "reach.compute(Piece((0, 0), 900, costs))"
EXPORT = "field.array(out=values)"


@pytest.mark.parametrize(
    "code",
    [
        FIELD,
        SIDE_ADDED,
        IMPORT,
        EXPORT,
        "route(costs, (0, 0), (699, 699))",
        FAR_REACH,
        "reach.rank(Piece((0, 0), 900, costs))",
        "Regions(grid).update(costs)",
        "Atlas(Grid(40, 40)).update(Costs(Grid(40, 40)))",
    ],
)
def test_long_calls_release_the_gil(world, code):
    assert meanwhile(runner(world, code), lambda: None)


def test_short_calls_keep_it(world):
    assert not meanwhile(runner(world, "threats.clear().add(side[0]).safe((1, 1))"), lambda: None)


@pytest.mark.parametrize(
    "code, clash",
    [
        (FIELD, "field.close()"),
        (FIELD, "field.get((0, 0))"),
        (FIELD, "field.compute(costs, [(1, 1)])"),
        (FIELD, "costs.close()"),
        (FIELD, "costs.set_edge((1, 1), Direction.EAST, closed=True)"),
        (FIELD, "terrain.set((0, 0), 1)"),
        (FIELD, "terrain.close()"),
        (FIELD, "enemies.close()"),
        (FIELD, "enemies.add(side[0])"),
        (EXPORT, "field.compute(costs, [(1, 1)])"),
        (SIDE_ADDED, "sword.close()"),
        (SIDE_ADDED, "enemies.clear()"),
        (SIDE_ADDED, "len(threats.zone)"),
        (IMPORT, "costs.get((0, 0))"),
        (IMPORT, "costs.close()"),
        (IMPORT, "Costs.by_kind(terrain, [1, 1, 1])"),
        (IMPORT, "costs.copy()"),
        (FIELD, "field.copy()"),
        (FIELD, "Field(grid).copy(out=field)"),
        (FAR_REACH, "reach.copy()"),
        (FAR_REACH, "Reach(grid).copy(out=reach)"),
        (FIELD, "heights.set((0, 0), 1)"),
        (FIELD, "heights.close()"),
        (IMPORT, "heights.set((0, 0), 1)"),
        (RAISE, "terrain.set((0, 0), 1)"),
        (RAISE, "costs.get((0, 0))"),
        (RAISE, "costs.close()"),
    ],
)
def test_a_clash_raises(world, code, clash):
    if "heights" in code + clash:
        world.costs.follow_heights(world.heights, up=[1, 1], down=[0, 0])
    with pytest.raises(RuntimeError, match="in use"):
        meanwhile(runner(world, code), runner(world, clash))
    runner(world, clash)()


def test_pieces_may_be_edited_and_dropped_during_a_call(world):
    expected = world.threats.add(world.side).zone.copy()

    def drop():
        for piece in world.side:
            piece.at, piece.costs, piece.shape, piece.halts = (0, 0), None, None, None
        del world.costs, world.sword, world.terrain, world.enemies

    assert meanwhile(runner(world, SIDE_ADDED), drop)
    assert world.threats.zone == expected


@pytest.mark.parametrize("edit", [IMPORT, RAISE])
def test_costs_dropped_during_an_edit_of_what_they_follow_are_freed_after_it(world, edit):
    before = sys.getrefcount(world.terrain.raw)
    followers = [tg.Costs.by_kind(world.terrain, [1, 1, 1]) for _ in range(3)]
    followers = [costs.follow_heights(world.heights, up=[], down=[]) for costs in followers]
    during = []

    def drop():
        during.append(sys.getrefcount(world.terrain.raw))
        followers.clear()
        during.append(sys.getrefcount(world.terrain.raw))

    assert meanwhile(runner(world, edit), drop)
    after = sys.getrefcount(world.terrain.raw)
    assert during[0] == during[1] and after == before


def test_threads_share_inputs(world):
    def field_from(x):
        return tg.Field(world.grid).compute(world.costs, [(x, 0)], limit=400).array()

    with ThreadPoolExecutor(4) as pool:
        fields = list(pool.map(field_from, range(12)))
    assert all(np.array_equal(field, field_from(x)) for x, field in enumerate(fields))
