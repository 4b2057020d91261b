"""Each mistake raises an error that names its cause."""

import numpy as np
import pytest
import tacgrid as tg


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(shape):
    return np.zeros(4 * np.prod(shape) + 1, np.uint8)[1:].view(np.int32).reshape(shape)


def hidden(shape, dtype):
    return np.ma.array(np.ones(shape, dtype), mask=True)


MISTAKES = {
    TypeError: {
        "Grid(1.5, 2)": "width .* float",
        "Grid(3, 3, topologie='square4')": "topologie",
        "Costs('grid')": "grid must be of type Grid",
        "Costs(grid, np.ones((5, 7)))": "cells must hold integers, not float64",
        "Costs(grid, np.ones((5, 7), bool))": "cells must hold integers, not bool",
        "Costs(grid, 'map')": "cells must hold integers",
        "Costs.by_kind(costs, [1])": "terrain must be of type Terrain",
        "TileSet(grid, cells=np.ones((5, 7)))": "booleans or integers, not float64",
        "TileSet(grid, (1, 2))": "tiles must be given as tuples of 2, not int",
        "TileSet(grid, 5)": "tiles must be a sequence",
        "TileSet(grid, np.ones((3, 2)))": "tiles must hold integers",
        "Shape(grid)": "either ranges or offsets",
        "Shape(grid, (1, 2))": "ranges must be given as tuples of 2",
        "Piece((0, 0), float('nan'))": "budget .* float",
        "Piece((0, 0), blocked=[(1, 1)])": "blocked must be of type TileSet",
        "Piece((0, 0), 1, tiles)": "costs must be of type Costs",
        "Piece((0, 0), weapons=[piece.shape])": "weapons must be of type Weapon",
        "Piece((0, 0), footprint=2)": "footprint",
        "costs.set((0, 0), 1.5)": "cost .* float",
        "threats.safe((1.0, 2))": "at .* float",
        "threats.safe(None)": "at .* NoneType",
        "threats.safe({1, 2})": "at .* set",
        "threats.add([piece, 3])": "pieces must be of type Piece",
        "threats.add(3)": "pieces must be a sequence",
        "threats.danger_map([0.5])": "weights .* float",
        "threats.danger_map({10})": "weights must be a list or an array, not set",
        "field.add_influence({0: 9}, field.array())": "weights .* not dict",
        "Reach(grid).add_influence({9}, field.array())": "weights .* not set",
        "field.compute(costs, [(0, 0)], values={0: 9})": "values .* not dict",
        "Costs.by_kind(Terrain(grid, 1), {0: 1})": "table .* not dict",
        "Sight(grid, {0: 1})": "rules .* not dict",
        "Sight(grid, [1], bonuses={2})": "bonuses .* not set",
        "view(Obstacles(tiles), [(1, 1)])": r"an eye is \(\(x, y\), radius\)",
        "view(Obstacles(tiles), ((1, 1), 2))": "eyes are a list",
        "route(costs, (0, 0), None)": "to .* NoneType",
        "field.array(out=np.zeros((5, 7)))": "out must be an array of int32 or int64, not float64",
        "field.array(out=np.zeros((5, 7), '>i4'))": "out must be an array of int32",
        "field.array(out=[])": "out must be an array of int32 or int64, not list",
        "field.add_influence([1], np.zeros((5, 7), np.int16))": "cells .* or int64, not int16",
        "field.compute(costs, [(0, 0)], values=0.5)": "values .* float",
        "field.compute(costs, [(0, 0)], values=0.0)": "values .* float",
        "field.path((0, 0), out=tiles)": "out must be of type Path",
        "tiles.tiles(out=np.zeros((9, 3), np.int32))": r"shape \(n, 2\)",
        "tiles.tiles(out=np.zeros((9, 4), np.int32)[:, :2])": "contiguous",
        "route(costs, (0, 0), (1, 1), out=Path(grid))": "out must be of type Route",
        "route_in_turns(Piece((0, 0)), (1, 1))": "needs costs",
        "view(tiles, [])": "obstacles must be of type Obstacles",
        "route(costs, (0, 0), (1, 1), obstacles=tiles)": "obstacles must be of type Obstacles",
        # Objects that numpy would take for one true value.
        "np.where(Reach(grid), 10, 0)": "Reach is not an array: use its stops",
        "np.argmin(field)": "Field is not an array: use its array",
        "np.where(threats, 10, 0)": "use its zone",
        "np.sum(costs)": "Costs is not an array",
        "np.any(Terrain(grid, 1))": "Terrain is not an array",
        "np.count_nonzero(Walls(grid))": "Walls is not an array",
        "np.ones((5, 7)) * Obstacles(tiles)": "use their opaque tiles",
        "np.where(costs == BLOCKED, 1, 0)": "Costs cannot be compared .* use its array",
        "np.where(field != UNREACHABLE, 1, 0)": "Field cannot be compared",
        "Terrain(grid, 2) == np.uint8(1)": "Terrain cannot be compared",
        "0 == Reach(grid)": "Reach cannot be compared",
        "tiles == False": "~ for the other tiles",
        "len(Reach(grid).list())": "count its tiles",
        "len(Reach(grid).strikes(piece, []))": "count their stops",
        "1 in tiles.tiles()": r"a tile must be \(x, y\)",
        "(1.5, 1) in tiles.tiles()": "tile must hold integers",
        # Booleans as numbers.
        "Costs(grid, [[1] * 6 + [False]] * 5)": "cells must hold integers, not bool",
        "Costs(grid, [[1] * 6 + [np.False_]] * 5)": "not bool",
        "Costs(grid, [[1] * 7] * 4 + [np.ones(7, bool)])": "not bool",
        "Costs(grid, tiles)": "not bool",
        "Costs(grid, diagonal=True)": "diagonal .* not bool",
        "Costs.by_kind(Terrain(grid, 2), [1, False])": "table .* not bool",
        "Costs.by_pair(Terrain(grid, 2), [[1, 1], [False, 1]])": "table .* not bool",
        "costs.set((0, 0), False)": "cost .* not bool",
        "costs.set_edge((1, 1), (2, 1), set=False)": "set .* not bool",
        "costs.set_edge((1, 1), True, closed=True)": "direction .* not bool",
        "costs.set_link(1, [(0, 0), (2, 2)], cost=False)": "cost .* not bool",
        "Terrain(grid, 2).set((0, 0), True)": "kind .* not bool",
        "Sight(grid, [False, True])": "rules .* not bool",
        "Piece((0, 0), np.True_)": "budget .* not numpy.bool",
        "threats.safe((True, False))": "at .* not bool",
        "threats.danger_map([True])": "weights .* not bool",
        "field.compute(costs, [(0, 0)], values=False)": "values .* not bool",
        "field.compute(costs, [(0, 0)], limit=False)": "limit .* not bool",
        "field.compute(costs, seed_cells=tiles)": "seed_cells .* not bool",
        "route(costs, (0, 0), (1, 1), range=True)": "range .* not bool",
        # Tiles where they have no meaning.
        "field.compute(costs, [(0, 0)], occupied=tiles)": "switch on blocked, must be True or",
        "field.compute(costs, from_sources=[(0, 0)])": "from_sources must be True or False",
        "Weapon(piece.shape, from_start=(1, 1))": "from_start must be True or False",
        "Obstacles(tiles, sealed='no')": "sealed must be True or False",
        "field.compute(costs, {(0, 0): 5})": "would lose its values",
        "field.compute(costs, {(0, 0), (1, 0)}, values=[0, 5])": "need an order",
        "Path(grid, tiles)": "need an order",
        "Path(grid, {(0, 0), (1, 0)})": "need an order",
        "Path(grid, tiles.array())": "not a mask",
        "Shape(grid, offsets=tiles.array())": "not a mask",
        "Piece((0, 0), blocked=tiles.array())": "blocked must be of type TileSet",
        # Masks that would be lost.
        "field.array(out=np.ma.zeros((5, 7), np.int64))": "out cannot be a masked array",
        "tiles.array(out=np.ma.zeros((5, 7), bool))": "out cannot be a masked array",
        "field.add_influence([1], np.ma.zeros((5, 7), np.int64))": "cells cannot be a masked",
        "raw.tac_costs_import(costs, hidden((5, 7), np.uint8))": "cells cannot be a masked",
        "Shape(grid, hidden((1, 2), np.uint32))": "ranges cannot be a masked",
        "Piece((0, 0), hidden((), int))": "budget cannot be a masked",
        "costs.set((0, 0), hidden((), int))": "cost .* not MaskedArray",
    },
    ValueError: {
        "Grid(2**40, 2)": "width must be from",
        "Grid(3, 3, 'hex')": "topology must be one of",
        "Costs(grid, corners=1)": "corners must be one of",
        "Costs(grid, np.ones((7, 5), int))": r"\(5, 7\), not \(7, 5\)",
        "Costs(grid, np.ones(35, int))": r"\(height, width\)",
        "Costs(grid, 3)": r"\(height, width\)",
        "Costs(grid, [[1], [1, 2]])": "rows of equal length",
        "Costs(grid, np.full((5, 7), 300))": "cells must be from 0 to 255, not 300",
        "Costs(grid, np.full((5, 7), -1, np.int8))": "not -1",
        "Costs(grid, [[2**70] * 7] * 5)": "cells must be from 0 to 255",
        "Costs.by_pair(Terrain(grid, 2), [1, 1, 1, 1])": r"\(kinds, kinds\)",
        "costs.set((0, 0), 300)": "cost must be from 0 to 255",
        "costs.set_edge((1, 1), Direction.EAST, add=256)": "add must be from 0 to 254",
        "edge(closed=True, set=0)": "only one of",
        "edge(closed=True, drains=True)": "cannot drain",
        "Costs.by_kind(Terrain(grid, 3), [1, 2])": "length of 3, one per kind, not 2",
        "Costs.by_pair(Terrain(grid, 3), [[1]])": r"\(3, 3\), not \(1, 1\)",
        "Sight(grid, [1]).view(Terrain(grid, 3), [])": "length of 3, one per kind, not 1",
        "threats.danger_map([1, 2])": "length of 1, one per threat, not 2",
        "threats.weigh([(0, 0)], {0: 1})": "none for the id 4",
        "sees(Obstacles(tiles), (1, 1, 2), (0, 0))": "an eye is",
        "Piece((0, 0), -1)": "budget must be from 0 to 4294967295, not -1",
        "Piece((0, 2**31))": "at must be from",
        "Piece((0, 0), id=2**100)": "id must be from",
        "Shape(grid, [(-1, 2)])": "ranges must be from 0",
        "Shape(grid, np.array([(-1, 2)], np.int32))": "ranges must be from 0",
        "threats.safe((1, 2, 3))": "tuples of 2, not of 3",
        "threats.safe_all(np.zeros((2, 3), int))": r"\(n, 2\)",
        "threats.safe_all(np.full((2, 2), 2**40))": "tiles must be from",
        "threats.safe_all([(0, 0)] * 3, out=np.zeros(2, bool))": "length of 3, not 2",
        "threats.zone.add((0, 0))": "read-only view",
        "tiles.copy(out=threats.zone)": "read-only view",
        "field.compute(costs, [(0, 0)], values=[1, 2])": "values must have a length of 1, not 2",
        "field.compute(costs, seed_cells=[[0]])": "seed_cells must have the shape",
        "field.array(out=np.zeros((7, 5), np.int32))": "shape",
        "field.array(out=read_only(field.array()))": "read-only",
        "field.array(out=unaligned((5, 7)))": "aligned",
        "tiles.array(out=read_only(tiles.array()))": "read-only",
        "tiles.tiles(out=read_only(tiles.tiles()))": "read-only",
        "view(Obstacles(), [])": "opaque tiles or walls",
        "view(Obstacles(tiles), [((0, 0), -1)])": "eyes must be from 0",
        "view(Obstacles(tiles), [], metric='circle')": "metric must be one of",
        "Sight(grid, ['halve'])": "rule must be one of",
        # Masked cells that could mean anything.
        "Terrain(grid, 2, hidden((5, 7), int))": "cells has masked cells",
        "TileSet(grid, hidden((5, 7), bool))": "tiles has masked cells",
        "TileSet(grid, cells=hidden((5, 7), int))": "cells has masked cells",
        "TileSet(grid, hidden((3, 2), np.int32))": "tiles has masked cells",
        "Walls(grid).load(Direction.EAST, hidden((5, 7), bool))": "masked cells",
        "Costs(grid, list(hidden((5, 7), int)))": "masked cells",
        "costs.load_edges(Direction.EAST, hidden((5, 7), int))": "masked cells",
        "threats.danger_map(hidden(1, int))": "weights has masked cells",
        # Zeros that C reads as its defaults.
        "Costs(Grid(3, 3, 'square8'), diagonal=0)": "diagonal must be at least 1.* square4",
        "Costs.by_kind(Terrain(grid, 1), [1], straight=0)": "straight must be at least 1",
        "Costs.by_pair(Terrain(grid, 1), [[1]], diagonal=np.int8(0))": "at least 1",
        "Piece((0, 0), turns=0)": "turns must be at least 1",
        "piece.turns = 0": "turns must be at least 1",
        "piece.later_budget = 0": "None means the same as budget",
        "piece.footprint = 0, 2": "width must be at least 1",
        "field.compute(costs, footprint=(1, 0))": "height must be at least 1",
        "route(costs, (0, 0), (1, 1), work_limit=0)": "None means no limit",
        "route_in_turns(piece, (1, 1), work_limit=0)": "None means no limit",
        "Sight(grid, [1], max_distance=0)": "None means no limit",
        # Rows and columns.
        "TileSet(grid, np.nonzero(np.eye(2)))": "not rows and columns",
        "field.compute(costs, np.where(tiles))": "not rows and columns",
        "TileSet(grid, np.argwhere(tiles))": "argwhere's .* the mask itself",
        "field.compute(costs, np.argwhere(np.eye(3))[1:])": "seeds .* np.argwhere's",
        "route(costs, (0, 0), np.transpose(np.nonzero(np.eye(2))))": "to .* np.argwhere's",
        "threats.safe_all(list(np.argwhere(np.eye(3))))": "tiles .* np.argwhere's",
        "TileSet(grid, np.array([[1, 2, 3], [0, 0, 0]]).T)": "already, pass its copy",
        "Piece(np.argwhere(tiles)[0])": "at .* np.argwhere's",
        "np.argwhere(np.eye(3))[1] in tiles": "np.argwhere's",
        "np.argwhere(np.eye(3))[1] in tiles.tiles()": "np.argwhere's",
        "TileSet(grid, np.ones((5, 7), int))": "pass it as booleans",
        "TileSet(grid, np.ones((7, 5), bool))": r"\(5, 7\), not \(7, 5\)",
        "field.compute(costs, np.ones((7, 5), bool))": r"seeds .* \(5, 7\), not \(7, 5\)",
        # Arithmetic on BLOCKED and UNREACHABLE.
        "costs.load(Costs(grid, np.full((5, 7), BLOCKED)).array() + 1)": "not 256",
        "field.compute(costs, seed_cells=-Field(grid).array())": "UNREACHABLE out of arithmetic",
        "field.compute(costs, seed_cells=Field(grid).array() // 2)": "UNREACHABLE out of",
        "field.compute(costs, seed_cells=Field(grid).array().astype('i4') + 1)": "UNREACHABLE",
        # Amounts that would spill into an edge's other bits.
        "edge(add=600)": "add must be from 0 to 254, not 600",
        "edge(add=0) + 600": "amount must be from 0 to 254, not 600",
        "costs.set_edge((1, 1), (2, 1), set=-1)": "set must be from 0 to 254, not -1",
        "raw.tac_costs_set_edge(costs, (1, 1), 3, raw.TAC_EDGE_ADD | 600)": "not 600",
        "raw.TAC_EDGE_DRAINS | raw.TAC_EDGE_SET | -1": "not -1",
        "600 + raw.TAC_EDGE_ADD": "not 600",
        "raw.TAC_EDGE_ADD | np.int64(600)": "not 600",
        "np.full((5, 7), 600) | raw.TAC_EDGE_ADD": "not 600",
        "costs.load_edges(Direction.EAST, np.full((5, 7), 600))": r"values of edge\(\).* not 600",
        "costs.load_edges(Direction.EAST, np.full((5, 7), -1))": "not -1",
    },
    AttributeError: {"piece.bugdet = 3": "bugdet", "grid.width = 3": "width"},
    IndexError: {"Path(grid)[0]": "no index 0"},
    tg.Error: {
        "Grid(0, 3)": tg.raw.TAC_ERR_ARGUMENT,
        "Grid(9000, 3)": tg.raw.TAC_ERR_LIMIT,
        "tiles.add((7, 0))": tg.raw.TAC_ERR_OUTSIDE,
        "tiles.union(TileSet(Grid(3, 3)))": tg.raw.TAC_ERR_GRID_MISMATCH,
        "tiles.tiles(out=np.zeros((0, 2), np.int32))": tg.raw.TAC_ERR_BUFFER,
        "Reach(Grid(3, 3)).compute(piece)": tg.raw.TAC_ERR_GRID_MISMATCH,
        "Reach(grid).compute(Piece((0, 0), 3))": tg.raw.TAC_ERR_NULL,
        "Terrain(grid, 2, np.full((5, 7), 2))": tg.raw.TAC_ERR_UNKNOWN_KIND,
        "threats.add(piece)": tg.raw.TAC_ERR_DUPLICATE_ID,
        "costs.set_edge((0, 0), (2, 2), closed=True)": tg.raw.TAC_ERR_NOT_ADJACENT,
        "route(costs, (0, 0), [(7, 0)])": tg.raw.TAC_ERR_OUTSIDE,
        "raw.tac_costs_set_edge(costs, (1, 1), 3, raw.tac_edge_adding(600))": (
            tg.raw.TAC_ERR_ARGUMENT
        ),
        "grid.step((1, 1), Direction.NORTH_EAST)": tg.raw.TAC_ERR_DIRECTION,
        "Path(grid).load(b'TP')": tg.raw.TAC_ERR_TRUNCATED,
        "costs.step((0, 0), (2, 2))": tg.raw.TAC_ERR_NOT_ADJACENT,
    },
}


@pytest.mark.parametrize(
    "code, kind, cause",
    [(code, kind, cause) for kind, rows in MISTAKES.items() for code, cause in rows.items()],
)
def test_mistake(grid, piece, code, kind, cause):
    names = {
        "grid": grid,
        "piece": piece,
        "costs": piece.costs,
        "tiles": tg.TileSet(grid, [(1, 1)]),
        "threats": tg.Threats(grid).add(piece),
        "field": tg.Field(grid).compute(piece.costs, [(0, 0)]),
    }
    message = tg.raw.tac_status_message(cause) if kind is tg.Error else cause
    with pytest.raises(kind, match=message) as caught:
        exec(code, globals() | vars(tg) | names)
    assert kind is not tg.Error or caught.value.status == cause


def test_a_missing_object_is_named(grid):
    with pytest.raises(tg.Error, match="grid is None"):
        tg.Costs(None)
    with pytest.raises(tg.Error, match="costs is None"):
        tg.Threats(grid).add(tg.Piece((0, 0), 3))


def test_a_refusal_says_what_to_do(grid, piece):
    costs = tg.Costs.by_pair(tg.Terrain(grid, 1), [[1]])
    for call, advice in [
        (lambda: costs.get((0, 0)), "use step"),
        (costs.array, "use step"),
        (lambda: costs.set((0, 0), 1), "load the terrain"),
        (lambda: costs.load(piece.costs.array()), "load the terrain"),
        (lambda: tg.Threats(grid).add([piece, piece]), "ids default to 0"),
        (lambda: piece.costs.set((7, 0), 1), "outside the grid$"),
    ]:
        with pytest.raises(tg.Error, match=advice):
            call()


def test_a_refused_edit_changes_nothing(piece):
    with pytest.raises(TypeError):
        piece.at = (5, None)
    assert piece.at == (1, 1)
