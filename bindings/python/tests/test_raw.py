"""The raw layer: that it is whole, and the parts of the C API that only it offers."""

import ctypes
import gc
import weakref
from array import array

import numpy as np
import pytest
import tacgrid as tg
from headers import api
from tacgrid import raw


def test_nothing_is_left_out():
    found = api()
    declared = {*found.constants, *found.objects, *found.structs}
    declared |= {function.name for function in found.functions}
    assert {name for name in dir(raw) if name.lower().startswith("tac_")} == declared
    assert {name: getattr(raw, name) for name in found.constants} == found.constants


@pytest.mark.parametrize("name", api().structs)
def test_members_lie_where_the_headers_put_them(name):
    """The extension takes offsets from the C compiler, and headers.py works them out alone."""
    offsets, size, _ = api().layout(name, ctypes.sizeof(ctypes.c_void_p))
    blank = getattr(raw, name)()
    assert len(bytes(blank)) == size
    for member, offset in zip(api().structs[name].members, offsets, strict=True):
        if not hasattr(blank, member.name):
            assert member.name.endswith(("size", "count", "stride", "strides", "user"))
        elif (zero := getattr(blank, member.name)) is not None:
            value = (77, *zero[1:]) if isinstance(zero, tuple) else 77
            assert bytes(getattr(raw, name)(**{member.name: value}))[offset] == 77


@pytest.mark.parametrize("filler", [None, 0, -1, (1, 1), "text", b"", [None], np.zeros((2, 2))])
def test_no_function_crashes_on_nonsense(filler):
    for function in api().functions:
        for count in range(8):
            try:
                getattr(raw, function.name)(*[filler] * count)
            except (TypeError, ValueError, tg.Error) as error:
                assert str(error)


def test_outputs_are_returned_and_lists_are_counted(grid):
    tiles = tg.TileSet(grid, [(2, 1), (0, 3)])
    assert raw.tac_set_next(tiles, (2, 1)) == (1, (0, 3))
    assert raw.tac_set_list(tiles, None) == 2
    room, name = raw.tac_screeps_parse_room("W3N12"), bytearray(9)
    assert name[: raw.tac_screeps_room_name(room, name)] == b"W3N12\0"
    assert raw.tac_screeps_unpack(raw.tac_screeps_pack(room, (4, 5))) == ((-4, -13), (4, 5))
    random = raw.tac_random(state=2**64 - 1)
    assert 0 <= raw.tac_random_below(random, 6) < 6 and random.state != 2**64 - 1


def test_booleans_go_where_c_takes_a_truth(grid):
    walls = tg.Walls(grid)
    raw.tac_walls_set(walls, (1, 1), raw.TAC_EAST, np.True_)
    assert walls.get((1, 1), tg.Direction.EAST)
    assert raw.tac_forecast(declined=True).declined == 1
    assert raw.tac_command(value=(True, 7)).value == (1, 7)


def test_edge_constants_join_amounts_that_fit(grid):
    costs, cells = tg.Costs(grid), np.full(grid.shape, 254, np.uint16)
    cells |= raw.TAC_EDGE_ADD
    raw.tac_costs_import_edges(costs, raw.TAC_EAST, cells | raw.TAC_EDGE_DRAINS)
    assert costs.get_edge((0, 0), (1, 0)) == {"add": 254, "drains": True}
    road = raw.TAC_EDGE_SET | 3 | raw.TAC_EDGE_DRAINS
    assert road == raw.tac_edge_costing(3) | raw.TAC_EDGE_DRAINS


def test_a_context_of_ones_own(grid, piece):
    context = raw.tac_context_create(raw.tac_context_options(tier=raw.TAC_TIER_PLAIN))
    reach = tg.Reach(grid)
    raw.tac_reach_compute(context, reach, piece)
    assert (raw.tac_context_tier(context), reach.cost((2, 2))) == (raw.TAC_TIER_PLAIN, 2)
    raw.tac_context_destroy(context)
    assert context.closed


def test_a_world_lends_its_grid_and_terrain():
    world = raw.tac_screeps_world_create((0, 0), (0, 0), None)
    raw.tac_screeps_world_load(world, (0, 0), b"0" * 2500)
    terrain, table = raw.tac_screeps_world_terrain(world), raw.tac_screeps_fatigue_table()
    costs = raw.tac_costs_create_by_kind(terrain, table, None)
    with pytest.raises(ValueError, match="table must have a length of 5"):
        raw.tac_screeps_world_fill_costs(world, [1], None, None, costs)
    with pytest.raises(ValueError, match=r"\(50, 50\)"):
        raw.tac_terrain_export(terrain, np.zeros((60, 60), np.uint8))
    world.close()
    assert terrain.closed and raw.tac_costs_get(costs, (9, 9)) == table[raw.TAC_SCREEPS_PLAIN]


def test_danger_from_a_hook_and_from_forecasts(grid, piece):
    threats, danger = tg.Threats(grid).add(piece), raw.tac_danger()

    def forecast(id, at, out):
        out.expected = 100 * id + at[0]

    raw.tac_threats_danger(threats, (2, 1), forecast, danger)
    assert (danger.expected, danger.reaching) == (402, 1)
    dangers = np.zeros(1, "i8, i8, i8, u4, u4")
    raw.tac_threats_danger_all(threats, [(2, 1)], [(5, 6, 7, 0)], dangers)
    assert dangers.tolist() == [(5, 6, 7, 1, 1)]
    with pytest.raises(RuntimeError, match="in use"):
        raw.tac_threats_danger(threats, (2, 1), lambda *_: threats.clear(), danger)


def test_a_chain_keeps_what_it_borrows(grid):
    lent, left = [], tg.TileSet(grid, [(0, 0), (1, 0), (2, 0)])

    def not_the_corner(tiles):
        lent.append(tiles)
        raw.tac_set_remove(tiles, (0, 0))
        return raw.TAC_OK

    filters = [
        raw.tac_filter(rule=raw.TAC_FILTER_INSIDE, set=left),
        raw.tac_filter(rule=raw.TAC_FILTER_HOOK, hook=not_the_corner),
        raw.tac_filter(rule=raw.TAC_FILTER_HIGHEST, cells64=np.arange(35).reshape(5, 7)),
    ]
    with tg.Grid(7, 5) as twin:
        chain = raw.tac_chain_create(twin, filters)
    cells = weakref.ref(filters.pop().cells64)
    assert cells() is not None
    assert raw.tac_chain_choose(None, chain, ~tg.TileSet(grid), None) == (2, 0)
    assert lent[0].closed
    left.close()
    with pytest.raises(ValueError, match="borrowed object has been closed"):
        raw.tac_chain_choose(None, chain, ~tg.TileSet(grid), None)


def test_goals_keep_their_costs(grid):
    goals = raw.tac_goals_create(grid)
    kind = raw.tac_goals_add_kind(goals, tg.Costs(grid))
    raw.tac_goals_assign(goals, tg.TileSet(grid, [(0, 0)]))
    field = raw.tac_goals_field(None, goals, kind)
    del goals
    assert raw.tac_field_get(field, (3, 0)) == 2


def test_copied_goals_borrow_the_costs_and_not_each_other(grid):
    goals, spare, costs = raw.tac_goals_create(grid), raw.tac_goals_create(grid), tg.Costs(grid)
    kind = raw.tac_goals_add_kind(goals, costs)
    raw.tac_goals_assign(goals, tg.TileSet(grid, [(0, 0)]))
    for to, source in (spare, goals), (goals, spare), (goals, goals):
        raw.tac_goals_copy(to, source)
    goals.close()
    assert raw.tac_goals_distance(None, spare, kind, (3, 0)) == 2
    costs.close()
    with pytest.raises(ValueError, match="borrowed object has been closed"):
        raw.tac_goals_distance(None, spare, kind, (3, 0))


def test_a_ranking_writes_no_more_choices_than_the_array_holds(grid, piece):
    rows, query = np.full((4, 4), -7, np.int64), raw.tac_rank_query(piece=piece, cost_weight=1)
    assert raw.tac_rank_choices(None, tg.Reach(grid), query, rows[:3]) == 3
    assert rows[:, 0].tolist() == [2, 2, 2, -7]


def test_the_order_takes_commands_and_hooks():
    def classify(index, command):
        command.kind, command.piece, command.value = raw.TAC_COMMAND_STRIKE, index, (index, 0)

    commands, indices = [raw.tac_command()] * 3, np.zeros(3, np.uint32)
    query = raw.tac_order_query(
        cap=3, commands=commands, hooks=raw.tac_order_hooks(classify=classify)
    )
    assert raw.tac_order_commands(None, query, indices) == 3
    assert indices.tolist() == [2, 1, 0]


class Nim:
    """Take one or two sticks; whoever takes the last wins."""

    def __init__(self, sticks):
        self.sticks, self.turn = sticks, raw.TAC_WHITE
        game = raw.tac_game(move_size=1, moves=self.moves, result=self.result, score=lambda: 0)
        game.side = lambda: self.turn
        game.play = lambda move, _: self.take(ctypes.string_at(move, 1)[0])
        game.undo = lambda move, _: self.take(-ctypes.string_at(move, 1)[0])
        self.search = raw.tac_search_create(game, None)

    def moves(self, address, capacity):
        moves = bytes([1, 2][: self.sticks])
        ctypes.memmove(address, moves, min(len(moves), capacity))
        return len(moves)

    def take(self, sticks):
        self.sticks, self.turn = self.sticks - sticks, 1 - self.turn

    def result(self):
        return raw.TAC_ONGOING if self.sticks else raw.TAC_BLACK_WINS - self.turn


def test_search():
    nim, result, move, asked = Nim(5), raw.tac_search_result(), ctypes.c_uint8(), []
    query = raw.tac_search_query(
        depth=6, order=lambda *_: asked.append(1) or 0, stop=array("i", [0])
    )
    raw.tac_search_alpha_beta(nim.search, query, result)
    raw.tac_search_best_move(nim.search, 0, ctypes.addressof(move))
    assert (result.score, move.value, bool(asked)) == (raw.TAC_WIN_SCORE, 2, True)
    query.order = lambda *_: raw.tac_search_stop(query.stop) or 0
    raw.tac_search_alpha_beta(nim.search, query, result)
    assert result.stopped

    query.stop, query.order = None, lambda *_: 1 // (nim.sticks == 5) - 1
    with pytest.raises(ZeroDivisionError):
        raw.tac_search_alpha_beta(nim.search, query, result)
    assert nim.sticks == 5


def test_a_game_and_its_search_are_collected_together():
    alive = weakref.ref(Nim(3))
    gc.collect()
    assert alive() is None


def test_an_allocator_outlives_its_grid():
    blocks = {}

    def allocate(size, alignment):
        block = np.empty(size + alignment, np.uint8)
        address = block.ctypes.data + -block.ctypes.data % alignment
        blocks[address] = block
        return address

    allocator = raw.tac_allocator(allocate=allocate, release=lambda at, *_: blocks.pop(at))
    options = raw.tac_grid_options(allocator=allocator)
    tiles = raw.tac_set_create(raw.tac_grid_create(3, 3, raw.TAC_SQUARE4, options))
    allocator.release = None
    assert blocks
    del tiles
    assert not blocks
