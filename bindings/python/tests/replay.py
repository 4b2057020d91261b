"""Reading the cases that tests/bindings prints, whose comments say what each line means."""

import os
from pathlib import Path

import numpy as np
import tacgrid as tg

TOPOLOGIES = ["square4", "square8", "hex_odd_q", "hex_even_q", "hex_odd_r", "hex_even_r"]


def read_cases(variable):
    cases = []
    for line in Path(os.environ[variable]).read_text().splitlines():
        name, *numbers = line.split()
        if name == "case":
            cases.append({})
        else:
            cases[-1][name] = [int(number) for number in numbers]
    assert cases
    return cases


class Replay:
    """Each line is taken as it is used, so that one which no step reads is noticed."""

    def __init__(self, lines):
        self.lines, self.take = lines, lines.pop
        width, height, topology = self.take("grid")
        x, y = self.take("wraps", (0, 0))
        self.grid = tg.Grid(width, height, TOPOLOGIES[topology], wraps="x" * x + "y" * y or None)

    def rows(self, name, length):
        return np.reshape(self.take(name), (-1, length))

    def cells(self, name):
        return self.rows(name, self.grid.width)

    def tile_set(self, name):
        return tg.TileSet(self.grid, cells=self.cells(name))

    def walls(self, name):
        walls = tg.Walls(self.grid)
        for x, y, side in self.rows(name, 3):
            walls.set((x, y), side)
        return walls

    def expect(self, name, answer):
        assert np.ravel(answer).tolist() == self.take(name), name

    def expect_path(self, name, path):
        self.expect(name, [] if path is None else path.tiles())
