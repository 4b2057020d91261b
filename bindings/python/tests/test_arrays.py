"""Memory orders, views, dtypes and `out`."""

import tracemalloc

import numpy as np
import pytest
import tacgrid as tg
from numpy.lib.stride_tricks import sliding_window_view

LAYOUTS = {
    "rows": lambda h, w, dtype: np.zeros((h, w), dtype),
    "columns": lambda h, w, dtype: np.zeros((h, w), dtype, order="F"),
    "reversed": lambda h, w, dtype: np.zeros((h, w), dtype)[::-1, ::-1],
    "upside down columns": lambda h, w, dtype: np.zeros((w, h), dtype).T[::-1],
    "strided": lambda h, w, dtype: np.zeros((2 * h, 3 * w), dtype)[1::2, ::-3],
    "a field": lambda h, w, dtype: np.zeros((h, w), [("other", "i4"), ("cell", dtype, 4)])["cell"][
        ..., 1
    ],
}


def numbered(height, width):
    return np.arange(height * width).reshape(height, width) % 9 + 1


@pytest.mark.parametrize("shape", [(5, 7), (1, 6), (6, 1), (1, 1), (19, 70)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_goes_in_and_out(layout, shape):
    grid, expected = tg.Grid(*shape[::-1]), numbered(*shape)
    given, out = LAYOUTS[layout](*shape, np.uint8), LAYOUTS[layout](*shape, np.uint8)
    given[...] = expected
    costs = tg.Costs(grid, given)
    assert costs.get((grid.width - 1, 0)) == expected[0, -1]
    assert costs.array(out=out) is out
    assert (out == expected).all()

    field = tg.Field(grid).compute(costs, [(0, 0)])
    values = field.array(out=LAYOUTS[layout](*shape, np.int32))
    assert (field.array(out=LAYOUTS[layout](*shape, np.int64)) == values).all()
    assert all(values[y, x] == field.get((x, y)) for y, x in np.ndindex(shape))
    assert (tg.Field(grid).compute(costs, seed_cells=values).array() == values).all()
    flags = LAYOUTS[layout](*shape, np.bool_)
    assert (tg.TileSet(grid, cells=given > 4).array(out=flags) == (expected > 4)).all()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_layout_is_copied(layout):
    costs, cells = tg.Costs(tg.Grid(300, 200)), LAYOUTS[layout](200, 300, np.uint8)
    tracemalloc.start()
    costs.load(cells).array(out=cells)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < cells.size / 10


def test_a_strided_output_leaves_its_gaps_alone(grid):
    whole = np.full((10, 14), 9, np.uint8)
    tg.Costs(grid).array(out=whole[::2, ::-2])
    assert (whole == 1).sum() == 35
    assert (whole[::2, 1::2] == 1).all()


@pytest.mark.parametrize(
    "cells",
    [
        numbered(5, 7).tolist(),
        numbered(5, 7).astype(np.int8),
        numbered(5, 7).astype(">u4"),
        np.broadcast_to(np.arange(7, dtype=np.uint8), (5, 7)),
        np.broadcast_to(np.uint8(3), (5, 7)),
        sliding_window_view(np.arange(11, dtype=np.uint8), 7),
    ],
)
def test_other_integers_are_converted(grid, cells):
    assert (tg.Costs(grid, cells).array() == cells).all()


def test_a_mask_is_whatever_is_not_zero(grid):
    cells = np.zeros(grid.shape, np.int64)
    cells[1, 2], cells[3, 0] = 256, -1
    assert list(tg.TileSet(grid, cells=cells)) == [(2, 1), (0, 3)]


@pytest.mark.parametrize(
    "convert",
    [list, iter, np.array, np.asfortranarray, lambda tiles: np.array(tiles, np.int32), set],
)
def test_lists_of_tiles(grid, convert):
    tiles = tg.TileSet(grid, convert([(6, 0), (1, 2), (3, 4)])).tiles()
    assert tiles.dtype == np.int32
    assert tiles.tolist() == [[6, 0], [1, 2], [3, 4]]


def test_empty_lists(grid):
    for empty in [], np.array([]), np.empty((0, 2), np.int32):
        assert tg.TileSet(grid, empty).tiles().shape == (0, 2)
        assert tg.Threats(grid).safe_all(empty).shape == (0,)
    assert list(tg.TileSet(grid)) == list(tg.Path(grid)) == []


def test_a_list_fills_the_first_rows_of_out(grid, piece):
    reach, room = tg.Reach(grid).compute(piece), tg.Listing.empty(35)
    for filled, whole, fresh in zip(reach.list(out=room), room, reach.list(), strict=True):
        assert np.shares_memory(filled, whole)
        assert np.array_equal(filled, fresh)
    assert np.array_equal(reach.stops.tiles(out=room.tiles), reach.list().tiles)
    threats = tg.Threats(grid).add(piece)
    assert threats.safe_all([(1, 1), (6, 4)], out=np.ones(9, bool)).tolist() == [False, True]
