"""Each mistake raises an error that names its cause."""

import numpy as np
import pytest
import tacgrid as tg


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(shape):
    return np.zeros(4 * np.prod(shape) + 1, np.uint8)[1:].view(np.int32).reshape(shape)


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
        "field.array(out=np.zeros((5, 7)))": "out must be an array of int32, not float64",
        "field.array(out=np.zeros((5, 7), '>i4'))": "out must be an array of int32",
        "field.array(out=[])": "out must be an array of int32, not list",
        "field.add_influence([1], np.zeros((5, 7), np.int64))": "cells .* of int32, not int64",
        "field.compute(costs, [(0, 0)], values=0.5)": "values .* float",
        "field.compute(costs, [(0, 0)], values=0.0)": "values .* float",
        "field.path((0, 0), out=tiles)": "out must be of type Path",
        "tiles.tiles(out=np.zeros((9, 3), np.int32))": r"shape \(n, 2\)",
        "tiles.tiles(out=np.zeros((9, 4), np.int32)[:, :2])": "contiguous",
        "route(costs, (0, 0), (1, 1), out=Path(grid))": "out must be of type Route",
        "route_in_turns(Piece((0, 0)), (1, 1))": "needs costs",
        "view(tiles, [])": "obstacles must be of type Obstacles",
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
