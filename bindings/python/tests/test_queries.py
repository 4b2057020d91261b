"""What the seeded cases leave out, on maps small enough to work out by hand."""

import copy

import numpy as np
import pytest
import tacgrid as tg
from tacgrid import Direction

X, U = tg.BLOCKED, tg.UNREACHABLE


def test_grid(grid):
    assert (grid.width, grid.height, grid.shape, grid.topology) == (7, 5, (5, 7), "square4")
    assert (6, 4) in grid and (7, 0) not in grid
    assert grid.distance((0, 0), (3, 4)) == 7
    assert grid.neighbours((0, 0)) == [(1, 0), (0, 1)]
    assert grid.neighbours((6, 4)) == [(6, 3), (5, 4)]
    assert grid.step((0, 0), Direction.NORTH) == (0, -1)
    assert grid.direction((1, 1), (0, 1)) is Direction.WEST
    assert grid.direction((1, 1), (2, 2)) is None
    assert {grid, tg.Grid(7, 5)} == {grid} != {tg.Grid(7, 5, "square8")}


def test_set_algebra(grid):
    left, right = tg.TileSet(grid, [(0, 0), (1, 0)]), tg.TileSet(grid, [(1, 0), (2, 0)])
    assert list(left | right) == [(0, 0), (1, 0), (2, 0)]
    assert (list(left & right), list(left - right), len(~left)) == ([(1, 0)], [(0, 0)], 33)
    same, twin = left, copy.copy(left)
    left |= right
    left -= twin
    assert same is left and list(same) == [(2, 0)] and len(twin) == 2
    assert left.union(left).add((3, 3)).remove((2, 0)) == tg.TileSet(grid, [(3, 3)])
    assert (len(left.zone_of_control()), len(left.dilate())) == (4, 5)
    assert list(left.erode()) == [(3, 3)]
    assert not left.clear()


def test_costs_follow_terrain(grid):
    terrain = tg.Terrain(grid, 2)
    by_kind, by_pair = (
        tg.Costs.by_kind(terrain, [1, 4]),
        tg.Costs.by_pair(terrain, [[1, 5], [X, 2]]),
    )
    terrain.set((1, 0), 1)
    assert (terrain.get((1, 0)), terrain.array().sum(), by_kind.get((1, 0))) == (1, 1, 4)
    assert (by_pair.step((0, 0), (1, 0)), by_pair.step((1, 0), (0, 0))) == (5, None)


def test_edges_and_links(grid):
    costs, edges = tg.Costs(grid), np.zeros(grid.shape, int)
    edges[2, 3] = tg.edge(add=4)
    costs.load_edges(Direction.EAST, edges)
    assert (costs.step((3, 2), (4, 2)), costs.step((4, 2), (3, 2))) == (5, 1)
    costs.set_edge((3, 2), Direction.EAST)
    assert costs.step((3, 2), (4, 2)) == 1
    costs.set((6, 4), 3)
    costs.set_link(1, [(0, 0)], [(6, 4)], cost=2, pays_exit=True)
    assert (tg.route(costs, (0, 0), (6, 4)).cost, tg.route(costs, (6, 4), (0, 0)).cost) == (5, 10)
    costs.remove_link(1)
    assert tg.route(costs, (0, 0), (6, 4)).cost == 12


def test_a_second_link_without_an_id_is_refused(grid):
    costs = tg.Costs(grid)
    costs.set_link(0, [(0, 0), (6, 4)], cost=2)
    with pytest.raises(tg.Error, match="its own from 1 up") as caught:
        costs.set_link(0, [(0, 4), (6, 0)], cost=3)
    assert (caught.value.status, costs.step((0, 0), (6, 4))) == (tg.raw.TAC_ERR_DUPLICATE_ID, 2)
    costs.remove_link(0)
    for id, cost in (0, 3), (1, 9), (1, 1):
        costs.set_link(id, [(0, 4), (6, 0)], cost=cost)
    assert (tg.route(costs, (0, 0), (6, 4)).cost, costs.step((0, 4), (6, 0))) == (9, 1)


def test_a_diagonal_pays_for_a_door():
    costs = tg.Costs(tg.Grid(2, 2, "square8"))
    costs.load_edges(Direction.EAST, np.full((2, 2), tg.edge(add=5), np.uint16))
    assert costs.step((0, 0), (1, 1)) == 6


def test_an_edge_is_read_back(piece):
    costs = piece.costs
    for rule in {"closed": True}, {"add": 2}, {"set": 0, "drains": True}, {}:
        costs.set_edge((1, 1), (2, 1), **rule)
        assert costs.get_edge((1, 1), Direction.EAST) == rule
    costs.set_edge((1, 1), np.array([2, 1]), drains=True, both_ways=True)
    assert costs.get_edge((2, 1), (1, 1)) == {"add": 0, "drains": True}
    assert tg.Reach(costs.grid).compute(piece).cost((2, 1)) == piece.budget


def test_shapes(grid):
    stops, lance = (
        tg.TileSet(grid, [(0, 0), (0, 1)]),
        tg.Shape(grid, offsets=[(2, 0)], omit_own_tiles=True),
    )
    pillar = tg.Obstacles(tg.TileSet(grid, [(1, 0)]))
    assert list(lance.area(stops)) == [(2, 0), (2, 1)]
    assert list(lance.area(stops, obstacles=pillar)) == [(2, 1)]
    assert list(lance.firing_tiles(stops, (2, 0))) == [(0, 0)]
    assert not lance.firing_tiles(stops, (2, 0), obstacles=pillar)
    assert len(tg.Shape(grid, [(1, 1)], metric="chebyshev").area(tg.TileSet(grid, [(3, 2)]))) == 9


def test_a_piece_is_edited_and_asked_again(grid, piece):
    reach = tg.Reach(grid).compute(piece)
    stops, twin = reach.stops, copy.copy(piece)
    assert (reach.cost((3, 1)), reach.cost((4, 1)), reach.path((4, 1))) == (2, U, None)
    piece.turns, piece.later_budget, piece.no_stop = 2, 1, tg.TileSet(grid, [(0, 1)])
    reach.compute(piece)
    assert [reach.turn((x, 1)) for x in (3, 4, 5)] == [1, 2, 0]
    assert (4, 1) in stops and list(reach.tiles - stops) == [(0, 1)]
    assert len(reach.list(all_tiles=True).tiles) == len(stops) + 1
    assert (twin.turns, twin.no_stop, twin.costs) == (1, None, piece.costs)
    twin.budget, twin.starts = 0, tg.TileSet(grid, [(5, 0)])
    assert list(reach.compute(twin).stops) == [(5, 0)]


def test_bodies_and_weapons(grid, piece):
    piece.at, piece.budget, piece.footprint, piece.strikes_from_body = (2, 1), 0, (2, 2), True
    assert len(tg.Threats(grid).add(piece).zone) == 12
    tower, far = tg.TileSet(grid, [(1, 0)]), tg.Shape(grid, offsets=[(4, 0)], omit_own_tiles=True)
    archer = tg.Piece((0, 0), 2, piece.costs, weapons=[tg.Weapon(far, from_tiles=tower)])
    assert list(tg.Threats(grid).add(archer).zone) == [(5, 0)]


def test_threats(grid, piece):
    threats = tg.Threats(grid).add(piece).add_area(9, tg.TileSet(grid, [(1, 1), (6, 4)]))
    tiles = [(1, 1), (6, 4), (6, 0)]
    assert (len(threats), threats.ids().tolist()) == (2, [4, 9])
    assert [threats.safe(at) for at in tiles] == threats.safe_all(tiles).tolist() == [0, 0, 1]
    assert threats.weigh(tiles).tolist() == [2, 1, 0]
    assert threats.weigh(tiles, np.array([10, -3])).tolist() == [7, -3, 0]
    assert threats.weigh(tiles, {9: -3, 4: 10, 5: 99}).tolist() == [7, -3, 0]
    assert threats.danger_map({9: 50, 4: 10})[4, 6] == 50
    assert threats.danger_map(weight for weight in (10, 50))[4, 6] == 50
    assert list(threats.replace_area(9, tg.TileSet(grid, [(6, 0)])).area(9)) == [(6, 0)]
    piece.costs.set((2, 1), X)
    assert not threats.safe((4, 1))
    assert threats.update([piece], [(2, 1)]) == 1
    assert threats.safe((4, 1))
    assert len(threats.add(one for one in [piece] if one.id not in threats.ids())) == 2
    assert threats.clear().danger_map().sum() == 0


def test_an_update_sees_that_a_piece_has_moved(grid, piece):
    threats = tg.Threats(grid).add(piece)
    piece.at = 6, 4
    assert threats.update([piece], []) == 1
    assert threats.safe((1, 1)) and not threats.safe((5, 4))


def test_fields():
    grid = tg.Grid(4, 1)
    costs, field = tg.Costs(grid, [[1, 5, 2, X]]), tg.Field(grid)

    def values(*seeds, **options):
        return field.compute(costs, *seeds, **options).array()[0].tolist()

    assert values([(0, 0)], from_sources=True) == [0, 5, 7, U]
    assert values([(0, 0)], limit=0) == [0, U, U, U]
    assert (
        values([(0, 0)], values=2) == values(tg.TileSet(grid, [(0, 0)]), values=2) == [2, 3, 8, U]
    )
    assert values([(0, 0)], footprint=(2, 1)) == [0, 5, U, U]
    assert values(seed_cells=[[0, U, U, U]]) == [0, 1, 6, U]
    assert [field.next((x, 0)) for x in range(4)] == [(0, 0), (0, 0), (1, 0), None]
    assert field.direction((1, 0)) is Direction.WEST and field.direction((3, 0)) is Direction.NONE
    assert field.path((3, 0)) is None
    influence = field.add_influence([7, 3], np.ones(grid.shape, np.int32))
    tg.Reach(grid).compute(tg.Piece((2, 0), 0, costs)).add_influence([20], influence)
    assert influence.tolist() == [[8, 4, 21, 1]]


def test_pieces_get_values_in_an_occupied_field():
    grid = tg.Grid(4, 1)
    costs, pieces, field = tg.Costs(grid), tg.TileSet(grid, [(0, 0), (2, 0)]), tg.Field(grid)
    assert field.compute(costs, [(0, 0)], blocked=pieces).array().tolist() == [[0, U, U, U]]
    field.compute(costs, [(0, 0)], blocked=pieces, occupied=True, limit=9)
    assert (field.array().tolist(), field.next((2, 0))) == ([[0, 1, 2, U]], (1, 0))


def test_a_straight_field_points_at_its_goal():
    grid = tg.Grid(5, 5, "square8")
    field = tg.Field(grid).compute(tg.Costs(grid), [(0, 2)], straight=True)
    assert field.directions()[2, 4] == Direction.WEST


def test_a_repair_is_not_fooled_by_new_costs_at_an_old_address(grid):
    field = tg.Field(grid)
    for cost in 1, 2, 3, 4:
        with tg.Costs(grid, np.full(grid.shape, cost)) as costs:
            assert field.compute(costs, [(0, 0)], repair=True).get((2, 0)) == 2 * cost


def test_routes(grid):
    costs, out = tg.Costs(grid), tg.Route(grid)
    wall = tg.TileSet(grid, [(3, y) for y in range(5)])
    assert tg.route(costs, (0, 0), (6, 0), blocked=wall) is None
    assert tg.route(costs, (0, 0), (6, 0), blocked=wall, nearest=True, out=out) is out
    assert (out[-1], out.cost, out.shortfall) == ((2, 0), 2, 4)
    assert tg.route(costs, (0, 2), wall, out=out)[-1] == (3, 2) and out.shortfall == 0
    assert tg.route(costs, (0, 0), (6, 0), footprint=(2, 2)) is None


def test_a_route_with_obstacles_ends_with_a_line_of_fire(grid, piece):
    wall = tg.TileSet(grid, [(3, y) for y in range(4)])
    obstacles, goal, piece.blocked = tg.Obstacles(wall), (4, 1), wall
    for find in (
        lambda **more: tg.route(piece.costs, piece.at, goal, range=3, blocked=wall, **more),
        lambda **more: tg.route_in_turns(piece, goal, range=3, **more),
    ):
        assert (find()[-1], find(obstacles=obstacles)[-1]) == ((1, 1), (4, 4))


def test_a_route_takes_goals_in_any_form(piece):
    goals = [(6, 4), (3, 1)]
    for to in goals, tuple(goals), set(goals), iter(goals), np.array(goals), np.array(goals[1]):
        assert tg.route(piece.costs, (0, 0), to)[-1] == (3, 1)
    assert tg.route_in_turns(piece, goals)[-1] == (3, 1)
    assert tg.route(piece.costs, (0, 0), []) is None


def test_a_changed_route_has_no_cost(grid, piece):
    for change in [
        lambda way: way.reverse(),
        lambda way: way.cut(piece.costs, 1),
        lambda way: way.cut_to_stop(piece),
        lambda way: way.straighten(piece),
        lambda way: way.load(way.save()),
        lambda way: tg.Reach(grid).compute(piece).path((2, 1), out=way),
        lambda way: tg.Field(grid).compute(piece.costs, [(0, 0)]).path((2, 1), out=way),
    ]:
        way = tg.route(piece.costs, piece.at, (3, 1))
        assert way.cost == 2 and change(way) is way
        assert (way.cost, way.shortfall) == (None, None)


def test_reprs(grid, piece):
    way, on = tg.route(piece.costs, (0, 0), (2, 0)), "on Grid(7, 5, 'square4')>"
    assert repr(way) == f"<Route of 3 tiles from (0, 0) to (2, 0) costing 2 {on}"
    assert repr(way.reverse()) == f"<Route of 3 tiles from (2, 0) to (0, 0) {on}"
    assert repr(tg.Path(grid)) == f"<Path of 0 tiles {on}"
    with tg.Reach(grid).compute(tg.Piece((0, 0), 0, piece.costs)) as reach:
        stops = reach.stops
        assert repr(stops) == f"<TileSet of 1 tile {on}"
    assert repr(stops) == f"<closed TileSet {on}"


def test_paths(grid, piece):
    path = tg.Path(grid, [(x, 1) for x in range(1, 6)])
    assert (len(path), path[0], path[-1], path[1:3]) == (5, (1, 1), (5, 1), [(2, 1), (3, 1)])
    assert path.cost_on(piece.costs) == 4
    assert path.clear_steps(tg.TileSet(grid, [(4, 1)])) == 2
    assert list(tg.Path(grid).load(path.save()).reverse()) == list(path)[::-1]
    cursor = tg.Cursor()
    assert [path.follow(at, cursor) for at in path] == [*path[1:], None] and not cursor.off_path
    assert path.follow((0, 4), cursor) is None and cursor.off_path
    assert path.follow((5, 1), tg.Cursor(backward=True)) == (4, 1)
    assert path.cut(piece.costs, 3)[-1] == (4, 1)
    assert path.cut_to_stop(piece)[-1] == (3, 1)
    piece.costs.set((2, 1), X)
    assert path.cost_on(piece.costs) is None


def test_straightening():
    grid = tg.Grid(5, 5, "square8")
    path = tg.Path(grid, [(0, 0), (1, 1), (2, 0)]).straighten(tg.Piece((0, 0), 9, tg.Costs(grid)))
    assert list(path) == [(0, 0), (1, 0), (2, 0)]


def test_walls_and_sight():
    grid = tg.Grid(6, 1)
    walls = tg.Walls(grid)
    walls.load(Direction.EAST, [[0, 0, 1, 0, 0, 0]])
    assert walls.get((3, 0), Direction.WEST)
    obstacles = tg.Obstacles(walls=walls)
    assert [tg.sees(obstacles, ((0, 0), 9), (x, 0)) for x in (2, 3)] == [True, False]
    terrain = tg.Terrain(grid, 3, [[0, 0, 1, 0, 2, 0]])
    sight = tg.Sight(grid, [1, "halves", "ends"])
    assert [len(sight.view(terrain, [((0, 0), far)])) for far in (2, 3, 99)] == [3, 4, 5]
    assert tg.Sight(grid, [1, 1, 1], bonuses=[9, 0, 0]).sees(terrain, ((0, 0), 0), (5, 0))
