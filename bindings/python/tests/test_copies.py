"""copy, deepcopy, pickle and multiprocessing: what is kept, what is shared, and what is refused."""

import copy
import multiprocessing
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import tacgrid as tg
from conftest import pickled
from tacgrid import Direction, raw

X = tg.BLOCKED
PLACES = [(x, y) for y in range(6) for x in range(-1, 9)]
SIDES = Direction.NORTH, Direction.EAST, Direction.SOUTH, Direction.WEST


def make_game(seed=0):
    """One of everything, with every rule that a copy could lose."""
    random, game = np.random.default_rng(seed), SimpleNamespace()
    grid = game.grid = tg.Grid(8, 6, "square8", wraps="x")
    game.terrain = tg.Terrain(grid, 3, random.integers(0, 3, grid.shape))
    game.heights = tg.Heights(grid, random.integers(0, 3, grid.shape))
    game.pairs = tg.Costs.by_pair(game.terrain, [[1, 2, 3], [2, 1, X], [3, 4, 1]])
    costs = game.costs = tg.Costs.by_kind(game.terrain, [1, 2, 3], diagonal=2, corners="both_open")
    for either in costs, game.pairs:
        either.follow_heights(game.heights, up=[1, 2 + seed], down=[0, 1])
        either.set_edge((7, 2), (0, 2), add=3 + seed, both_ways=True)
        either.set_edge((2, seed), Direction.SOUTH_EAST, closed=True)
        either.set_edge((3, 3), Direction.NORTH, set=0, drains=True)
        either.set_link(seed, [(1, 1)], [(5, 4)], cost=1, pays_exit=either is costs)
    game.walls, game.cover = tg.Walls(grid), tg.Cover(grid)
    game.walls.load(Direction.EAST, random.random(grid.shape) < 0.2)
    game.cover.load(Direction.WEST, random.integers(0, 4, grid.shape))
    game.blocked = tg.TileSet(grid, [(3, seed), (6, 5)])
    game.obstacles = tg.Obstacles(
        game.blocked, game.walls, heights=game.heights, eye_height=1 + seed
    )
    game.shape, game.sight = tg.Shape(grid, [(1, 2)]), tg.Sight(grid, [1, "halves", "ends"])
    rules = {"heights": game.heights, "above": seed, "cover": game.cover, "cover_limit": 1}
    game.weapon = tg.Weapon(game.shape, obstacles=game.obstacles, **rules)
    game.orc = tg.Piece((6, seed), 2, costs, id=7, weapons=[game.weapon])
    game.threats = tg.Threats(grid).add_area(3, [(0, seed)]).add(game.orc)
    gait = tg.Gait(Direction.EAST, turn_cost=1, reverse_cost=0)
    game.tank = tg.Piece((1, 1), 9 + seed, costs, gait=gait, halts=game.threats.zone)
    game.reach = tg.Reach(grid).compute(game.tank)
    game.field = tg.Field(grid).compute(costs, [(5, 4), (0, seed)], owners=True)
    game.regions, game.atlas = tg.Regions(grid).update(costs, blocked=game.blocked), tg.Atlas(grid)
    game.atlas.update(costs)
    game.drive = tg.route(costs, (0, seed), (5, 5), gait=gait, end_facing=Direction.NORTH)
    game.march = tg.route_in_turns(tg.Piece((0, 5), 0, costs, later_budget=5), (4, seed))
    game.cursor = tg.Cursor(backward=bool(seed))
    game.march.follow(game.march[1], game.cursor)
    return game


def step_cost(costs, start, to):
    try:
        return costs.step(start, to)
    except tg.Error:
        return "no step"


def told(thing):
    """All that the thing tells, as plain values."""
    match thing:
        case tg.Costs():
            edges = [
                thing.get_edge(at, way) for at in PLACES for way in map(Direction, range(1, 9))
            ]
            return edges, [step_cost(thing, start, to) for start in PLACES for to in PLACES[::3]]
        case tg.Walls() | tg.Cover():
            return [thing.get(at, side) for at in PLACES for side in SIDES]
        case tg.Terrain() | tg.Heights() | tg.TileSet() | tg.Regions():
            return thing.array().tolist()
        case tg.Shape():
            return list(thing.area([(0, 0)]))
        case tg.Sight():
            return list(thing.view(tg.Terrain(thing.grid, 3), [((0, 0), 3)]))
        case tg.Obstacles():
            return [thing.trace((0, 0), at) for at in PLACES]
        case tg.Weapon():
            return [list(thing.area([at])) for at in PLACES]
        case tg.Piece():
            return told(tg.Reach(thing.costs.grid).compute(thing)), list(map(told, thing.weapons))
        case tg.Threats():
            return [(id, list(thing.area(id))) for id in thing.ids()]
        case tg.Reach():
            return (
                thing.array().tolist(),
                list(thing.stops),
                [told(thing.path(at)) for at in PLACES],
            )
        case tg.Field():
            asks = thing.get, thing.direction, thing.next, thing.owner, thing.path
            maps = thing.directions().tolist(), thing.owners().tolist()
            return maps, [told(ask(at)) for ask in asks for at in [*PLACES, (0, -1)]]
        case tg.Path():
            facings = thing.facings().tolist() if thing._gait else None
            return repr(thing), list(thing), thing.turn_ends().tolist(), facings
        case tg.Cursor():
            return thing.index, thing.backward, thing.off_path
        case tg.Atlas():
            return thing.grid
    return thing


NAMES = list(vars(make_game()))


@pytest.fixture
def game():
    return make_game()


def test_the_game_has_every_class(game):
    classes = {kind for kind in vars(tg).values() if hasattr(kind, "__deepcopy__")}
    ours = {kind for kind in classes if isinstance(kind, type) and hasattr(kind, "_our_class")}
    assert ours - {type(thing) for thing in vars(game).values()} == {tg.Path}


@pytest.mark.parametrize("make_twin", [copy.copy, copy.deepcopy, pickled])
@pytest.mark.parametrize("name", NAMES)
def test_a_copy_tells_the_same_and_outlives_its_source(game, name, make_twin):
    thing = getattr(game, name)
    twin, expected = make_twin(thing), told(thing)
    assert twin is not thing and type(twin) is type(thing)
    getattr(thing, "close", tuple)()
    assert told(twin) == told(pickled(twin)) == expected


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol(game, protocol):
    assert told(pickle.loads(pickle.dumps(game, protocol)).drive) == told(game.drive)


def test_copying_into_existing_objects(game):
    other, zone, stops = make_game(1), game.threats.zone, game.reach.stops
    for name in NAMES:
        live = getattr(game, name)
        assert live.copy(out=live) is getattr(other, name).copy(out=live) is live
    assert zone == other.threats.zone and stops == other.reach.stops
    for name in NAMES:
        expected = told(getattr(other, name))
        assert told(getattr(game, name)) == told(pickled(getattr(game, name))) == expected, name


def after_a_crater(game):
    """Each answer here depends on one object following or naming another."""
    game.terrain.set((2, 1), 2)
    game.heights.set((1, 2), 9)
    game.cover.set((5, 0), Direction.EAST, 3)
    game.blocked.add((0, 0))
    game.orc.at = 3, 2
    game.threats.update([game.orc], [(5, 0), (0, 0)])
    game.reach.compute(game.tank)
    return {name: told(thing) for name, thing in vars(game).items()}


def test_a_twin_keeps_its_own_sharing(game, twin_of):
    twin = twin_of(game)
    assert twin.orc.costs is twin.tank.costs is twin.costs is not game.costs
    assert twin.costs.grid is twin.grid and twin.orc.weapons[0].obstacles.walls is twin.walls
    way = tg.route(twin.costs, (0, 0), (5, 5), blocked=twin.blocked, regions=twin.regions)
    assert way.cost == tg.route(game.costs, (0, 0), (5, 5), blocked=game.blocked).cost
    edited = after_a_crater(twin)
    assert told(game.costs) == told(make_game().costs) != edited["costs"]
    assert edited == after_a_crater(game)


def in_a_worker(game):
    return {name: told(thing) for name, thing in vars(game).items()}, after_a_crater(game), game


def test_a_spawned_process_takes_and_returns_everything(game):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        before, after, returned = pool.apply_async(in_a_worker, [game]).get(120)
        with pytest.raises(tg.Error) as caught:
            pool.apply_async(game.blocked.add, [(0, 99)]).get(120)
    assert caught.value.status == raw.TAC_ERR_OUTSIDE
    assert (before, after) == in_a_worker(game)[:2]
    assert {name: told(thing) for name, thing in vars(returned).items()} == after != before


def test_values_are_pickled_too(game, twin_of):
    reach = game.reach
    for rows in reach.list(), reach.strikes(game.orc, [(2, 2)]):
        twin = twin_of(rows)
        assert type(twin) is type(rows) and all(map(np.array_equal, twin, rows))
    for value in game.tank.gait, reach.rank(game.orc, most=3), tg.edge(add=2), Direction.EAST:
        assert twin_of(value) == value


@pytest.mark.parametrize("name", ["costs", "pairs"])
def test_a_snapshot_of_costs_follows_nothing(game, name, twin_of):
    costs = getattr(game, name)
    saved, ground, expected = costs.copy(), copy.copy(game.terrain), told(costs)
    hills = game.heights.copy()
    after_a_crater(game)
    costs.remove_link(0)
    assert told(saved) == told(twin_of(saved)) == expected != told(costs)
    with pytest.raises(tg.Error, match="copy those first"):
        saved.copy(out=costs)
    assert told(pickled(costs)) == told(costs)
    ground.copy(out=game.terrain)
    hills.copy(out=game.heights)
    assert told(pickled(twin_of(saved).copy(out=costs))) == expected
    plain = tg.Costs(game.grid)
    assert told(pickled(plain.copy(out=twin_of(saved)))) == told(plain)


def test_an_undone_position_needs_no_update(game):
    live = game.terrain, game.heights, game.costs, game.threats, game.regions, game.orc
    saved = [thing.copy() for thing in live]
    game.heights.set((6, 1), 9)
    game.orc.at = 2, 2
    assert game.threats.update([game.orc], []) == 1
    for spare, thing in zip(saved, live, strict=True):
        spare.copy(out=thing)
    assert game.threats.update([game.orc], []) == 0
    assert tg.route(game.costs, (0, 0), (1, 0), blocked=game.blocked, regions=game.regions)


def test_a_pickle_holds_what_was_given_and_not_what_became_of_it(grid):
    table, tiles, ranges = np.array([1], np.uint8), np.array([(0, 0), (6, 4)], np.int32), [[1, 1]]
    costs, shape = tg.Costs.by_kind(tg.Terrain(grid, 1), table), tg.Shape(grid, iter(ranges))
    costs.set_link(1, tiles, cost=2)
    table[0], tiles[1], ranges[0][1] = 9, (5, 4), 3
    assert (pickled(costs).step((0, 0), (6, 4)), pickled(costs).get((0, 0))) == (2, 1)
    assert len(pickled(shape).area([(3, 2)])) == 5


def test_what_the_raw_layer_did_is_kept_or_refused(grid):
    costs = tg.Costs(grid)
    raw.tac_costs_set_edge(costs, (0, 0), raw.TAC_EAST, raw.tac_edge_adding(4))
    assert pickled(costs).step((0, 0), (1, 0)) == 5
    raw.tac_costs_set_link(costs, raw.tac_link(entries=[(0, 0), (6, 4)]))
    for same in costs, costs.copy(), copy.deepcopy(costs):
        assert same.step((0, 0), (6, 4)) == 0
        with pytest.raises(ValueError, match="tacgrid.raw gave them links"):
            pickle.dumps(same)
    field = pickled(tg.Field(grid).compute(costs, [(0, 1)]))
    raw.tac_field_compute(None, field, raw.tac_field_query(costs=costs, seeds=[(2, 1)]))
    assert field.next((1, 1)) == (2, 1)


@pytest.mark.parametrize("name", ["field", "regions", "threats", "drive", "march"])
def test_a_result_is_pickled_as_it_is_when_its_map_has_changed(game, name):
    expected = told(getattr(game, name))
    game.heights.load(np.arange(48).reshape(6, 8) * 5)
    assert told(pickled(getattr(game, name))) == expected


def test_an_unpickled_field_is_copied_ranked_and_computed_again(game):
    field, reach = pickled(game.field), game.reach
    assert told(field.copy(out=tg.Field(game.grid))) == told(game.field)
    ranks = (reach.rank(game.tank, most=9, fields=[(one, -1)]) for one in (field, game.field))
    assert next(ranks) == next(ranks)
    for either in field, game.field:
        either.compute(game.pairs, [(2, 2)], owners=True, repair=True)
    assert told(field) == told(game.field)


def test_a_field_of_extreme_values_is_pickled():
    grid = tg.Grid(5, 1)
    costs, values = tg.Costs(grid, [[1, 1, X, 1, 1]]), [-(2**31), tg.UNREACHABLE - 2]
    field = tg.Field(grid).compute(costs, [(0, 0), (4, 0)], values=values)
    assert pickled(field).array().tolist() == field.array().tolist()


def test_an_unpickled_atlas_is_current(twin_of):
    grid = tg.Grid(45, 45)
    costs, atlas = tg.Costs(grid), tg.Atlas(grid)
    assert atlas.update(costs) == tg.Atlas(grid).copy(out=atlas).update(costs) > 0
    twin_costs, twin = twin_of((costs, atlas))
    assert twin.update(twin_costs) == atlas.copy().update(costs) == 0


def test_copies_of_a_reach_part_when_one_is_computed(game):
    reach, expected = game.reach, told(game.reach)
    stops, saved = reach.stops, reach.copy()
    with pytest.raises(ValueError, match="shared with a copy"):
        raw.tac_reach_compute(None, reach, game.orc)
    with pytest.raises(tg.Error):
        reach.compute(tg.Piece((0, 0)))
    assert told(reach) == expected
    for change in (
        reach.compute,
        reach.rank,
        lambda p: reach.compute_safest(p, np.ones((6, 8), int)),
    ):
        change(game.orc)
        assert stops == tg.Reach(game.grid).compute(game.orc).stops != saved.stops
        assert told(saved.copy(out=reach)) == expected and stops == saved.stops
    reach.close()
    assert stops.closed and told(saved) == expected


@pytest.mark.parametrize("edit", ["costs.close()", "threats.clear()", "heights.set((2, 1), 9)"])
def test_a_reach_whose_inputs_have_changed_is_copied_but_not_pickled(game, edit):
    expected = told(game.reach)
    game.tank.at, game.tank.facing = (4, 4), None
    assert told(pickled(game.reach)) == expected
    exec(edit, vars(game).copy())
    assert told(game.reach.copy()) == told(copy.deepcopy(game.reach)) == expected
    with pytest.raises(ValueError, match=r"compute it again, or pickle its list\(\)"):
        pickle.dumps(game.reach)
    assert pickled(game.reach.stops) == game.reach.stops


def test_a_safest_reach_whose_penalties_have_changed_is_not_pickled(grid, piece):
    penalties = np.ones(grid.shape, np.uint8)
    reach = tg.Reach(grid).compute_safest(piece, penalties)
    with pytest.raises(tg.Error, match="safest walk into danger"):
        pickled(reach.path((2, 2))).straighten(piece)
    penalties += 1
    with pytest.raises(ValueError, match="penalties that it came from have changed"):
        pickle.dumps(reach)


def test_a_reach_that_its_own_piece_names(grid, piece, twin_of):
    reach = tg.Reach(grid).compute(piece)
    piece.starts = reach.stops
    expected = reach.copy().compute(piece).stops
    twin_reach, twin_piece = twin_of((reach, piece))
    assert twin_reach.compute(twin_piece).stops == twin_piece.starts == expected
    assert copy.deepcopy(twin_reach).stops == expected != reach.stops


def test_a_copied_path_is_cut_as_its_source_is(game, twin_of):
    for path in game.drive, game.march:
        for budget in range(path.cost_on(game.costs), -1, -1):
            twin = twin_of(path)
            assert told(twin.cut(game.costs, budget)) == told(path.cut(game.costs, budget))


@pytest.mark.parametrize("seed", range(12))
def test_walks_among_free_steps_and_links_are_copied_whole(seed):
    """Ties abound here, and some walks cross themselves."""
    random, grid = np.random.default_rng(seed), tg.Grid(8, 6, ["square8", "hex_odd_r"][seed % 2])
    costs = tg.Costs(grid, random.choice([0, 0, 1, 2, 9], grid.shape))
    costs.set_link(1, [(2, 2), (3, 2), (6, 4)], cost=seed % 3)
    gait = tg.Gait(Direction.EAST, turn_cost=1 + seed % 2, reverse_cost=[None, 0, 1][seed % 3])
    halts = tg.TileSet(grid, random.random(grid.shape) < 0.15)
    reach = tg.Reach(grid).compute(
        tg.Piece((3, 3), 5, costs, gait=gait, halts=halts, overspends=True)
    )
    for to in reach.stops:
        for path in filter(None, [reach.path(to), reach.path(to, Direction.WEST)]):
            twin = path.copy()
            assert (told(twin), twin.cost_on(costs)) == (told(path), path.cost_on(costs))


def test_a_patrol_whose_turns_cannot_be_rebuilt_is_refused(grid, piece):
    piece.budget, piece.turns = 3, 2
    patrol = tg.Path(grid, [(x, 1) for x in (1, 2, 3, 2, 1)])
    assert list(pickled(patrol)) == list(patrol)
    out = tg.Path(grid, [(0, 0)])
    with pytest.raises(ValueError, match="crosses the end of one of its turns"):
        patrol.cut_to_stop(piece).copy(out=out)
    assert list(out) == [(0, 0)]


def test_closed_objects_and_other_grids_are_refused(game):
    for name in set(NAMES) - {"grid", "shape", "sight"}:
        thing = getattr(game, name)
        if hasattr(thing, "close"):
            elsewhere = type(thing)(tg.Grid(8, 6, "square8"), *[3] * (name == "terrain"))
            with pytest.raises(tg.Error, match="out is on Grid") as caught:
                thing.copy(out=elsewhere)
            assert caught.value.status == raw.TAC_ERR_GRID_MISMATCH
            with thing.copy() as closed:
                pass
            for use in copy.copy, copy.deepcopy, pickle.dumps, lambda o, t=thing: t.copy(out=o):
                with pytest.raises(ValueError, match="closed"):
                    use(closed)


def test_objects_of_a_closed_grid_are_copied(game, twin_of):
    game.grid.close()
    for name in "costs", "field", "reach", "regions", "drive", "shape", "blocked", "atlas":
        thing = getattr(game, name)
        assert repr(twin_of(thing)) == repr(thing.copy()) == repr(thing)


class Knight(tg.Piece):
    __slots__ = ("health",)

    def __init__(self, costs, health):
        super().__init__((0, 0), 1, costs)
        self.health = health


class Mud(tg.Costs):
    pass


class Land(tg.Terrain):
    pass


def test_subclasses_keep_their_attributes_and_cycles(grid, twin_of):
    land = Land(grid, 2)
    land.mud = mud = Mud.by_kind(land, [1, 5])
    mud.rider = knight = Knight(mud, [9])
    for first in range(3):
        things = [land, mud, knight]
        twins = twin_of([things[first], *things])[1:]
        assert list(map(type, twins)) == [Land, Mud, Knight]
        assert twins[0].mud is twins[1] is twins[2].costs and twins[1].rider is twins[2]
        assert twins[2].health == [9] and twins[2].health is not knight.health
        twins[0].set((1, 0), 1)
        assert (twins[1].get((1, 0)), mud.get((1, 0))) == (5, 1)
    saved, knight.health = knight.copy(), 0
    assert saved.copy(out=knight).health == [9]
