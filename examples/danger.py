"""Which tiles of a row two swordsmen threaten. docs/python.md says how to install the package."""

import numpy as np
import tacgrid as tg

grid = tg.Grid(12, 3)
cells = np.ones(grid.shape, np.uint8)
cells[:, 2] = tg.BLOCKED
costs, sword = tg.Costs(grid, cells), tg.Shape(grid, [(1, 1)])

# One call adds a whole side, and one more answers for a whole row of tiles.
side = [tg.Piece((x, 1), 2, costs, id=number, shape=sword) for number, x in enumerate((0, 9))]
safe = tg.Threats(grid).add(side).safe_all([(x, 1) for x in range(grid.width)])
print("".join(np.where(safe, ".", "!")))
